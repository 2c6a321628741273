package aggregate_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
	. "github.com/odf-topology/odf-topology/test/harness/story"
)

const ramenPrefix = "drplacementcontrol.ramendr.openshift.io/"

func drill(t *testing.T, view aggregate.View, action api.RunbookAction) api.Runbook {
	runbook, err := view.Runbook(aggregate.RunbookRequest{Site: named("a"), Direction: api.DirectionFailover,
		Action: action})
	require.NoError(t, err)
	return runbook
}

func obstacles(runbook api.Runbook) string {
	return strings.Join(each(runbook.Skipped, func(s api.SkippedApplication) string {
		return string(s.Reasons[0].Code)
	}), " ")
}

func TestWavesAndLabelsChooseAndOrder(t *testing.T) {
	c := healthy(shape{internalStorage, Version})
	tiered := func(name, tier, wave string) Thing {
		return Application(name, "a", "b").SyncedAt(Noon).Set("metadata.labels.tier", tier).States("wave", wave)
	}
	c.more = Parts{
		tiered("web", "1", "10"), tiered("db", "1", "-1"), tiered("cache", "1", "2"), tiered("wiki", "3", "0"),
	}
	view := c.view().Selecting(labels.SelectorFromSet(labels.Set{"tier": "1"}))
	var order []string
	for _, step := range drill(t, view, api.RunbookActionFailover).Steps {
		order = append(order, step.ID+" "+step.Applications[0])
	}
	require.Equal(t, []string{
		"failover/a/b/wave-1 apps/db", "await-failover/a/b/wave-1 apps/db", "failover/a/b/wave2 apps/cache",
		"await-failover/a/b/wave2 apps/cache", "failover/a/b/wave10 apps/web", "await-failover/a/b/wave10 apps/web",
	}, order)
	require.Len(t, view.Applications(aggregate.ApplicationFilter{}), 3)

	_, err := c.view().Selecting(labels.SelectorFromSet(labels.Set{"teir": "1"})).Impact("a")
	require.ErrorIs(t, err, aggregate.ErrNoApplication)
}

func TestAPlannedMoveAndATestTakeOnlyWhatIsProvenInSync(t *testing.T) {
	for name, c := range map[string]struct {
		edit           func(*chain)
		relocate, test string
	}{
		"healthy": {func(*chain) {}, "", ""},
		"behind": {
			func(c *chain) { c.app.SyncedAt(Noon.Add(-11 * time.Minute)) }, "SyncBehind", "NotInSync",
		},
		"no sync time": {
			func(c *chain) { c.app.Set("status.lastGroupSyncTime", nil) }, "NotInSync", "NotInSync",
		},
		"the source is down":    {func(c *chain) { c.a.With(Down) }, "SourceDown", "SourceDown"},
		"the target is down":    {func(c *chain) { c.b.With(Down) }, "TargetDown", "TargetDown"},
		"a PVC is left out":     {func(c *chain) { c.leavesOut("logs") }, "NotInSync", ""},
		"a volume has an error": {(*chain).volumeFails, "NotInSync", "NotInSync"},
		"a failover is asked for": {
			func(c *chain) { c.app.Asked("Failover", "b") }, "ActionInProgress", "ActionInProgress",
		},
		"4.21": {
			func(c *chain) { *c = *healthy(shape{internalStorage, "4.21.2"}) }, "", "CannotTest",
		},
		"no release":            {func(c *chain) { c.mco = nil }, "", "CannotTest"},
		"Metro-DR":              {func(c *chain) { *c = *healthy(shape{metroStorage, "4.22.0"}) }, "", "CannotTest"},
		"the source is the hub": {func(c *chain) { c.a.With(isHub) }, "", ""},
	} {
		chain := healthy(shape{internalStorage, "4.22.0"})
		c.edit(chain)
		for action, want := range map[api.RunbookAction]string{
			api.RunbookActionRelocate: c.relocate, api.RunbookActionTest: c.test,
		} {
			runbook := drill(t, chain.view(), action)
			require.Equal(t, want, obstacles(runbook), "%s: %s", name, action)
			require.Equal(t, want == "", len(runbook.Steps) > 0, name)
			require.NotContains(t, strings.Join(commands(runbook), " "), "clusterFence", name)
			for _, skipped := range runbook.Skipped {
				require.Empty(t, skipped.Commands, name)
			}
		}
	}
}

func TestTheWayBackEndsATestWithTheActionOfBefore(t *testing.T) {
	for last, want := range map[string]string{
		"":         `{"action":null,"dryRun":false,"failoverCluster":null,"preferredCluster":"a"}`,
		"Relocate": `{"action":"Relocate","dryRun":false,"failoverCluster":"b","preferredCluster":"a"}`,
		"Failover": `{"action":"Failover","dryRun":false,"failoverCluster":"a","preferredCluster":"b"}`,
	} {
		c := healthy(shape{internalStorage, "4.22.0"})
		c.failsOver("FailedOver", "TestingFailover", time.Hour)
		c.app.Set("spec.dryRun", true).Annotated(ramenPrefix+"last-action", last).
			Annotated(ramenPrefix+"test-failover-dryrun", "true")
		require.Contains(t, commands(runbookOf(t, c.view(), api.DirectionBack, "a"))[0], want)

		c.a.With(Down)
		require.Equal(t, "SourceDown", obstacles(runbookOf(t, c.view(), api.DirectionBack, "a")),
			"the test's is the only copy")
	}
}

func TestTheWayBackUndoesARelocationUnlessThatWentHome(t *testing.T) {
	for home, steps := range map[string]int{"": 3, "a": 3, "b": 0, "typo": 0} {
		c := healthy(shape{internalStorage, Version})
		c.app.Asked("Relocate", "a").Prefers("b").At("Relocated", "Completed").States("home", home)
		require.Len(t, runbookOf(t, c.view(), api.DirectionBack, "a").Steps, steps, home)
		require.Empty(t, runbookOf(t, c.view(), api.DirectionBack, "b").Steps)
	}
}

func TestNoRelocationDeletesWhatNothingWouldRestore(t *testing.T) {
	c := healthy(shape{internalStorage, Version})
	discovered(c.app, "apps").Set("spec.kubeObjectProtection", nil).Asked("Relocate", "b").At("Relocated", "Completed")
	c.more = Parts{Thing(c.b.ManagedCluster()).States("accept", "ObjectsNotCaptured")}
	require.Equal(t, "NotInSync", obstacles(drill(t, c.view(), api.RunbookActionRelocate)))
	require.Equal(t, "NotInSync", obstacles(runbookOf(t, c.view(), api.DirectionBack, "b")))

	c.app.States("accept", "ObjectsNotCaptured")
	require.Contains(t, drill(t, c.view(), api.RunbookActionRelocate).Steps[0].Notes[1], "only its volumes")
}
