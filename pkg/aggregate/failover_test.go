package aggregate_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	"k8s.io/utils/ptr"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
	. "github.com/odf-topology/odf-topology/test/harness/story"
)

func TestLosingAProviderHitsItsClients(t *testing.T) {
	fleet := Fleet(Provider("p", "a", "z", "unmanaged"), Plain("a"), Plain("z"), Provider("q", "b"), Plain("b"),
		Regional("a", "b"), Application("shop", "a", "b").SyncedAt(Noon), Application("elsewhere", "b", "a"))
	unmanaged := api.ResolutionUnmanaged
	impact, err := aggregate.NewView(fleet, aggregate.Access{}).Impact("p")
	require.NoError(t, err)
	require.Equal(t, api.Impact{
		Severity: api.ImpactSeverityNone,
		Clusters: []api.HitCluster{
			{Name: new("p"), Cause: "Self"}, {Name: new("a"), Cause: "Client"}, {Name: new("z"), Cause: "Client"},
		},
		Applications: []api.HitApplication{{
			Namespace: "apps", Name: "shop", Cluster: "a", Policy: new("policy-a-b"), FailoverTo: new("b"),
			State: api.WorkloadStateRunning, Progress: api.ProgressNotMoved, Ready: new(true), Reasons: []api.Reason{},
			LastSyncTime: &Noon,
			Unchecked:    []api.Link{api.LinkTargetServices, api.LinkMirroringHealth, api.LinkNetwork, api.LinkVolumes},
		}},
		Progress:         map[string]int{"NotMoved": 1},
		ApplicationCount: 1, Lost: []string{"p"}, LostState: new(api.LossStateSupposed), MayBeDown: []string{},
		Description: "This loss is supposed. Still available: p.", ApplicationsKnown: true,
		Exposed: []api.ExposedApplication{},
		UnmanagedClients: aggregate.NewView(fleet, aggregate.Access{}).
			Clients(aggregate.ClientFilter{Resolution: &unmanaged}),
	}, impact)
	require.Len(t, impact.UnmanagedClients, 1)

	impact, err = aggregate.NewView(fleet, aggregate.Access{HideApplications: true}).Impact("p")
	require.NoError(t, err)
	require.Empty(t, impact.Applications)
	require.Equal(t, 1, impact.ApplicationCount)
}

func TestWhereAnApplicationCanGo(t *testing.T) {
	a := Provider("a")
	b := Provider("b")
	regional := Regional("a", "b")
	app := func() Thing { return Application("shop", "a", "b") }
	metro := Parts{External("a", "x"), External("b", "x"), Metro("a", "b"), app()}
	for _, c := range []struct {
		name  string
		fleet Parts
		want  string
	}{
		{"ready", Parts{a, b, regional, app().SyncedAt(Noon)}, "b true "},
		{"peer not ready", Parts{a, b, regional, app().Says("PeerReady", "False")}, "b false PeerNotReady@b"},
		{
			"restored with no status", Parts{a, b, regional, Policy("a", "b", "5m").Restored(), app().Restored()},
			"b null ?EvidenceMissing ?EvidenceMissing ?EvidenceMissing",
		},
		{"no policy", Parts{a, b, app()}, "null false PolicyMissing"},
		{"target down", Parts{a, Provider("b").With(Down), regional, app()}, "null false TargetDown@b"},
		{"target gone", Parts{a, regional, app()}, "null false TargetDown@b"},
		{
			"target's provider down", Parts{a, Provider("q", "b").With(Down), Plain("b"), regional, app()},
			"null false TargetProviderDown@q",
		},
		{
			"target is a client of the lost cluster", Parts{Provider("a", "b"), Plain("b"), regional, app()},
			"null false TargetProviderDown@a ?PairModeMismatch",
		},
		{"Metro, not fenced", metro, "b false FenceFirst@a"},
		{"Metro, fenced", Parts{metro, Fenced("a")}, "b true "},
		{
			"Metro, fenced for an earlier spec", Parts{metro, Fenced("a").Set("metadata.generation", 2)},
			"b false FenceFirst@a",
		},
		{"Metro, both fenced", Parts{metro, Fenced("a"), Fenced("b").Restored()}, "b false TargetFenced@b"},
	} {
		t.Run(c.name, func(t *testing.T) {
			impact, err := whole(c.fleet...).Impact("a")
			require.NoError(t, err)
			require.Len(t, impact.Applications, 1)
			got, ready := impact.Applications[0], "null"
			if got.Ready != nil {
				ready = fmt.Sprint(*got.Ready)
			}
			require.Equal(t, c.want, ptr.Deref(got.FailoverTo, "null")+" "+ready+" "+summary(got.Reasons))
		})
	}
}

func TestLosingAHostHitsItsHostedClustersAndTheHub(t *testing.T) {
	hosted := func(cluster *Cluster, host string) Parts {
		return Parts{cluster, Thing(cluster.ManagedCluster()).Set("metadata.annotations", Object{
			"import.open-cluster-management.io/klusterlet-deploy-mode": "Hosted",
			"import.open-cluster-management.io/hosting-cluster-name":   host,
		})}
	}
	fleet := Parts{
		Plain("host"), hosted(Provider("a", "c"), "host"), Plain("c"), Provider("b"), Regional("a", "b"),
		Application("shop", "a", "b").SyncedAt(Noon),
	}
	for want, change := range map[string]Parts{
		"false ":             nil,
		"true HubDown":       {Plain("host").With(isHub)},
		"false TargetDown@b": {hosted(Provider("b"), "host")},
	} {
		impact, err := whole(fleet, change).Impact("host")
		require.NoError(t, err)
		require.Equal(t, want, fmt.Sprint(impact.HubLost, " ", summary(impact.Applications[0].Reasons)))
		require.Subset(t, impact.Clusters,
			[]api.HitCluster{{Name: new("a"), Cause: "Hosted"}, {Name: new("c"), Cause: "Client"}})
	}
}

func TestANewHubLearnsOfALostProviderFromMCO(t *testing.T) {
	lost, live := Provider("p", "a"), Provider("q", "b")
	restored := Parts{
		MCO(Version), clientInfoOf(lost, live, Plain("a"), Plain("b")), Provider("p").With(Silent, Down),
		Plain("a").With(Silent, Down),
		live, Plain("b"), Regional("a", "b"), Application("shop", "a", "b"),
	}
	view := whole(restored)
	impact, err := view.Impact("p")
	require.NoError(t, err)
	require.Equal(t, new(true), impact.Applications[0].Ready)
	cluster, err := view.Cluster("p")
	require.NoError(t, err)
	require.Equal(t, api.SourceClientInfo, cluster.Source)
	require.True(t, cluster.Stale)
	require.Equal(t, []string{"error StaleCluster a,p"}, findings(view))

	for want, provider := range map[api.Source]*Cluster{
		api.SourceAgent: Provider("p").With(Down), api.SourceNone: Provider("p").With(Silent),
	} {
		cluster, err = aggregate.NewView(Then(Fleet(restored), &Noon, restored, provider), aggregate.Access{}).
			Cluster("p")
		require.NoError(t, err)
		require.Equal(t, want, cluster.Source, "MCO's entries give way to any report, and to a cluster that is back")
	}
}
