package aggregate_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	. "github.com/odf-topology/odf-topology/test/harness/story"
)

func objectsNotReady(app Thing) Thing {
	return app.Set("spec.kubeObjectProtection", Object{}).Group("KubeObjectsReady", "False")
}

func refused(app Thing) Thing {
	return app.Reports("Available", "True", "Deployed", "unable to start failover, no secondary", Morning)
}

// The recordings hold the usual states to the real Ramen. These are the combinations around them.
func TestWhereAnApplicationIsAndWhatItDoes(t *testing.T) {
	shop := func() Thing { return Application("shop", "a", "b").SyncedAt(Noon) }
	asked := func() Thing { return shop().Asked("Failover", "b") }
	for name, c := range map[string]struct {
		change Part
		want   string
	}{
		"new":                  {shop().Restored().Set("metadata.annotations", nil), "a Enrolling"},
		"restored with a hub":  {shop().DeployedOn("b").Restored(), "b Unknown"},
		"at rest":              {shop(), "a Running"},
		"its cluster is down":  {Plain("a").With(Down), "a Down"},
		"its provider is down": {Provider("p", "a").With(Down), "a Down"},
		"asked":                {asked(), "a Requested"},
		"refused":              {refused(asked()), "a Refused"},
		"refused where it is":  {refused(shop().Asked("Failover", "a")), "a Refused"},
		"refused while it cleans up": {
			refused(shop().FailedOverTo("b").Asked("Failover", "a").At("FailedOver", "WaitOnUserToCleanUp")),
			"b Refused",
		},
		"restoring":               {asked().At("FailedOver", "WaitForReadiness"), "a FailingOver"},
		"available too early":     {shop().FailedOverTo("b").At("FailedOver", "WaitForReadiness"), "b FailingOver"},
		"its objects are missing": {objectsNotReady(shop().FailedOverTo("b")), "b FailingOver"},
		"serving":                 {shop().FailedOverTo("b").At("FailedOver", "Cleaning Up"), "b CleaningUp"},
		"failed over":             {shop().FailedOverTo("b"), "b Running"},
		"on its way back": {
			shop().DeployedOn("b").Asked("Relocate", "b").At("Relocating", ""), "b Relocating",
		},
		"under test":               {asked().Set("spec.dryRun", true).At("FailedOver", "TestingFailover"), "a Testing"},
		"its Placement is deleted": {shop().At("Deleting", "Deleting"), "a Deleting"},
		"a phase of the future":    {shop().At("Teleporting", ""), "a Unknown"},
	} {
		t.Run(name, func(t *testing.T) {
			view := atNoon(twoSites(), shop(), c.change)
			app, _ := view.Application("apps", "shop")
			require.Equal(t, c.want, fmt.Sprint(*app.Cluster, " ", app.State))
			if app.State != api.WorkloadStateRunning && app.State != api.WorkloadStateRequested &&
				app.State != api.WorkloadStateCleaningUp && app.State != api.WorkloadStateRelocating {
				require.NotEqual(t, api.ProtectionProtected, app.Protection)
			}
		})
	}
}

func TestAnActionThatGetsNowhereBecomesAnError(t *testing.T) {
	shop := func() Thing { return Application("shop", "a", "b").SyncedAt(Noon).Asked("Failover", "b") }
	restoring := func() Thing { return shop().At("FailedOver", "WaitForReadiness") }
	for name, c := range map[string]struct {
		app     Thing
		after   time.Duration
		finding string
	}{
		"never begun": {shop(), 5 * time.Minute, "error ActionNotStarted a,b"},
		"stalled at the restore": {
			restoring().Set("status.actionStartTime", Noon), 30 * time.Minute, "error ActionStuck a,b",
		},
		"with no start time": {restoring(), 30 * time.Minute, "error ActionStuck a,b"},
		"begun in the future": {
			restoring().Set("status.actionStartTime", Noon.Add(240*time.Hour)), 30 * time.Minute,
			"error ActionStuck a,b",
		},
	} {
		t.Run(name, func(t *testing.T) {
			first := Then(inventory.NewFleet(), &Noon, twoSites(), c.app)
			later := func(d time.Duration) []string {
				return findings(aggregate.NewView(Then(first, new(Noon.Add(d)), twoSites(), c.app), aggregate.Access{}))
			}
			require.NotContains(t, later(c.after-time.Second), c.finding)
			require.Contains(t, later(c.after+time.Second), c.finding)
		})
	}
}

func TestImpactShowsTheRecoverysProgress(t *testing.T) {
	view := atNoon(twoSites(), Plain("a").With(Down),
		Application("shop", "a", "b").SyncedAt(Noon).FailedOverTo("b").At("FailedOver", "Cleaning Up"),
		Application("stalled", "a", "b").Asked("Failover", "b").At("FailedOver", "WaitForReadiness"))
	impact, err := view.Impact("a")
	require.NoError(t, err)
	require.Equal(t, []string{"shop CleaningUp", "stalled FailingOver"},
		each(impact.Applications, func(app api.HitApplication) string { return app.Name + " " + string(app.State) }))
	runbook := runbookOf(t, view, api.DirectionFailover, "a")
	require.Equal(t, []string{"Done", "Running"}, states(runbook))
	require.Len(t, commands(runbook), 1)
	require.Contains(t, commands(runbook)[0], "kubectl get drplacementcontrol/stalled ")
}

func TestFactsThatAreNotCurrentGiveNoGoodNews(t *testing.T) {
	view := atNoon(twoSites(), Application("broken", "a", "b").Says("PeerReady", "False"))
	shop, _ := view.Application("apps", "shop")
	require.Equal(t, api.ProtectionProtected, shop.Protection)

	shop, _ = view.NotCurrent().Application("apps", "shop")
	require.Equal(t, api.ProtectionUnknown, shop.Protection)
	require.Nil(t, shop.Failover.Ready)
	impact, err := view.NotCurrent().Impact("a")
	require.NoError(t, err)
	require.Equal(t, new(false), impact.Applications[0].Ready, "bad news stays")
	require.Nil(t, impact.Applications[1].Ready)
}

func TestAFenceIsNotSaidToSufficeOnFactsThatAreNotCurrent(t *testing.T) {
	for protection, home := range map[api.Protection]*Cluster{
		api.ProtectionProtected: External("a", "ceph"), api.ProtectionAtRisk: External("a", "ceph").With(Down),
	} {
		view := atNoon(MCO(Version), home, External("b", "ceph"), Metro("a", "b"), Application("shop", "a", "b"))
		shop, _ := view.Application("apps", "shop")
		require.Equal(t, protection, shop.Protection)
		require.True(t, shop.Failover.AfterFencing)
		shop, _ = view.NotCurrent().Application("apps", "shop")
		require.False(t, shop.Failover.AfterFencing, protection)
	}
}
