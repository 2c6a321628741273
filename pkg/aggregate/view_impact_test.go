package aggregate_test

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	. "github.com/odf-topology/odf-topology/test/harness/story"
)

func named(names ...string) aggregate.Site { return aggregate.Site{Names: names} }

func atNoon(parts ...Part) aggregate.View { return whole(parts...).At(&Noon, inventory.SyncTimes{}) }

func downSince(at time.Time) func(*Cluster) { return func(c *Cluster) { c.DownSince = at } }

// twoSites has p with its client a in the east, and q with its client b in the west.
func twoSites() Parts {
	return Parts{
		MCO(Version), Provider("p", "a", "stranger").With(labelled("site", "east")), Plain("a"),
		Provider("q", "b").With(labelled("site", "west")), Plain("b"), Regional("a", "b"),
		External("m", "ceph").With(labelled("site", "east")), External("n", "ceph"), Metro("m", "n"),
		Application("shop", "a", "b").SyncedAt(Noon.Add(-3 * time.Minute)),
		Application("mail", "a", "b").Prefers("b").SyncedAt(Noon),
		Application("ledger", "m", "n").SyncedAt(Noon).Set("status.lastGroupSyncTime", nil),
	}
}

func TestASiteIsChosenByNamesByLabelsOrByWhatIsDown(t *testing.T) {
	fleet := Parts{twoSites(), Provider("p", "a", "stranger").With(labelled("site", "east"), Down)}
	east := labels.SelectorFromSet(labels.Set{"site": "east"})
	for _, c := range []struct {
		site               aggregate.Site
		state              api.LossState
		lost, applications []string
	}{
		{named("p", "m", "p"), api.LossStatePartial, []string{"m", "p"}, []string{"ledger", "shop"}},
		{aggregate.Site{Labels: east}, api.LossStatePartial, []string{"m", "p"}, []string{"ledger", "shop"}},
		{aggregate.Site{Down: true}, api.LossStateHappened, []string{"p"}, []string{"shop"}},
		{named("m"), api.LossStateSupposed, []string{"m"}, []string{"ledger"}},
		{aggregate.Site{Down: true, Labels: east}, api.LossStateHappened, []string{"p"}, []string{"shop"}},
		{
			aggregate.Site{Names: []string{"m", "n"}, Labels: east}, api.LossStateSupposed, []string{"m"},
			[]string{"ledger"},
		},
	} {
		impact, err := atNoon(fleet).SiteImpact(c.site, nil)
		require.NoError(t, err)
		require.Equal(t, c.lost, impact.Lost)
		require.Equal(t, &c.state, impact.LostState, c.lost)
		require.Equal(t, c.applications, each(impact.Applications, func(a api.HitApplication) string { return a.Name }))
	}

	_, err := atNoon(fleet).SiteImpact(aggregate.Site{Labels: labels.SelectorFromSet(labels.Set{"site": "eats"})}, nil)
	require.ErrorIs(t, err, aggregate.ErrNoMatch)
	_, err = atNoon(fleet).SiteImpact(named("p", "typo"), nil)
	require.ErrorContains(t, err, "typo")

	calm, err := atNoon(twoSites()).SiteImpact(aggregate.Site{Down: true}, nil)
	require.NoError(t, err)
	require.Nil(t, calm.LostState)
	require.Empty(t, calm.Clusters)
}

func TestWhatSurvivesMayHaveNoTargetLeft(t *testing.T) {
	impact, err := atNoon(twoSites()).SiteImpact(named("p", "n"), nil)
	require.NoError(t, err)
	require.Equal(t, []api.ExposedApplication{
		{Namespace: "apps", Name: "ledger", Cluster: "m", Target: new("n")},
		{Namespace: "apps", Name: "mail", Cluster: "b", Target: new("a")},
	}, impact.Exposed)
	require.Equal(t, []string{ID("stranger")},
		each(impact.UnmanagedClients, func(c api.Client) string { return *c.ClusterID }))

	impact, err = atNoon(twoSites()).SiteImpact(named("p", "q"), nil)
	require.NoError(t, err)
	require.Empty(t, impact.Exposed)
	for _, app := range impact.Applications {
		require.Nil(t, app.FailoverTo, "both of its clusters are lost")
		require.Equal(t, new(false), app.Ready)
	}

	impact, err = aggregate.NewView(Fleet(twoSites()), aggregate.Access{HideApplications: true}).
		SiteImpact(named("p", "n"), nil)
	require.NoError(t, err)
	require.Empty(t, impact.Exposed)
	require.Equal(t, 2, impact.ExposedCount)
}

func TestDataLoss(t *testing.T) {
	shop := func(lastSync time.Duration) Thing { return Application("shop", "a", "b").SyncedAt(Noon.Add(lastSync)) }
	lostAt := func(at time.Duration) Part { return Provider("p", "a").With(downSince(Noon.Add(at))) }
	for name, c := range map[string]struct {
		change  Parts
		seconds *int
	}{
		"supposed: up to now":             {Parts{shop(-3 * time.Minute)}, new(180)},
		"it is rounded up":                {Parts{shop(-61 * time.Second)}, new(120)},
		"asynchronous is never nothing":   {Parts{shop(0)}, new(60)},
		"happened: up to the loss":        {Parts{shop(-64 * time.Minute), lostAt(-time.Hour)}, new(240)},
		"it synced after it was cut off":  {Parts{shop(-10 * time.Minute), lostAt(-time.Hour)}, new(600)},
		"never synced":                    {Parts{Application("shop", "a", "b")}, nil},
		"a sync time from a broken clock": {Parts{shop(time.Hour)}, nil},
	} {
		impact, err := atNoon(twoSites(), c.change).Impact("p")
		require.NoError(t, err)
		require.Equal(t, c.seconds, impact.Applications[0].DataLossSeconds, name)
	}
	impact, err := atNoon(twoSites()).Impact("m")
	require.NoError(t, err)
	require.Equal(t, new(0), impact.Applications[0].DataLossSeconds, "Metro-DR is synchronous")
}

func TestATenantDoesNotLearnWhichHiddenClustersAreDown(t *testing.T) {
	tenant := aggregate.Access{Sees: func(name string) bool { return name == "a" || name == "b" }}
	ask := func(parts ...Part) string {
		impact, err := aggregate.NewView(Fleet(parts...), tenant).At(&Noon, inventory.SyncTimes{}).
			SiteImpact(aggregate.Site{Down: true}, nil)
		require.NoError(t, err)
		text, err := json.Marshal(impact)
		require.NoError(t, err)
		return string(text)
	}
	require.Equal(t, ask(twoSites()), ask(twoSites(), External("m", "ceph").With(Down)))

	ownProviderDown := ask(twoSites(), Provider("p", "a", "stranger").With(Down))
	require.Contains(t, ownProviderDown, `"shop"`)
	require.NotRegexp(t, `\bp\b|stranger`, ownProviderDown)

	_, err := aggregate.NewView(Fleet(twoSites()), tenant).
		SiteImpact(aggregate.Site{Labels: labels.SelectorFromSet(labels.Set{"site": "east"})}, nil)
	require.ErrorIs(t, err, aggregate.ErrNoMatch)
}
