package aggregate_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
	. "github.com/odf-topology/odf-topology/test/harness/story"
)

func runbookOf(t require.TestingT, view aggregate.View, direction api.Direction, names ...string) api.Runbook {
	runbook, err := view.Runbook(aggregate.RunbookRequest{Site: named(names...), Direction: direction})
	require.NoError(t, err)
	return runbook
}

func titles(runbook api.Runbook) []string {
	return each(runbook.Steps, func(step api.Step) string { return step.Title })
}

func states(runbook api.Runbook) []string {
	return each(runbook.Steps, func(step api.Step) string { return string(step.State) })
}

func commands(runbook api.Runbook) (all []string) {
	for _, step := range runbook.Steps {
		all = append(all, step.Commands...)
	}
	return all
}

func stepIDs(runbook api.Runbook) []string {
	return each(runbook.Steps, func(step api.Step) string { return step.ID })
}

func metroApplication(name string) Thing {
	return Application(name, "m", "n").SyncedAt(Noon).Set("status.lastGroupSyncTime", nil)
}

func TestTheWayAway(t *testing.T) {
	runbook := runbookOf(t, atNoon(twoSites(), metroApplication("payroll")), api.DirectionFailover, "p", "m")
	require.Empty(t, runbook.Skipped)
	require.Equal(t, []string{
		"Fence m", "Fail over from a to b", "Fail over from m to n",
		"Wait until the applications of a serve on b", "Wait until the applications of m serve on n",
	}, titles(runbook))
	require.Equal(t, []string{"apps/ledger", "apps/payroll"}, runbook.Steps[0].Applications)
	require.Equal(t, `kubectl patch drcluster/m --type=merge --patch '{"spec":{"clusterFence":"Fenced"}}'`,
		runbook.Steps[0].Commands[0])
	require.Equal(t, []string{
		`kubectl patch drplacementcontrol/shop --namespace=apps --type=merge ` +
			`--patch '{"spec":{"action":"Failover","failoverCluster":"b","preferredCluster":"a"}}'`,
	}, runbook.Steps[1].Commands)
	require.Regexp(t, `^apps/shop: It loses up to 3m of writes, assuming that a stops now`, runbook.Steps[1].Notes[0])

	fenced := runbookOf(t, atNoon(twoSites(), Fenced("m")), api.DirectionFailover, "m")
	require.Equal(t, "Fence m", fenced.Steps[0].Title, "the steps keep their numbers")
	require.Equal(t, []string{"Done", "Todo", "Todo"}, states(fenced))
	require.Empty(t, fenced.Steps[0].Commands)
}

func TestTheWayHome(t *testing.T) {
	ledger := discovered(metroApplication("ledger"), "books").FailedOverTo("n").
		At("FailedOver", "WaitOnUserToCleanUp").Reports("PeerReady", "False", "Cleaning", "", Noon).
		Holds("data", "logs")
	shop := Application("shop", "a", "b").SyncedAt(Noon).FailedOverTo("b")
	view := atNoon(twoSites(), Fenced("m"), ledger, shop)

	metro := runbookOf(t, view, api.DirectionBack, "m")
	require.Empty(t, metro.Skipped)
	require.Equal(t, []string{
		"await-clean-up-home/n/m", "clean-up-home/n/m", "check-pods/m", "unfence/m", "reboot/m", "await-peer/n/m",
		"relocate/n/m", "await-clean-up-source/n/m", "clean-up-source/n/m", "await-relocation/n/m",
	}, stepIDs(metro))
	require.Contains(t, metro.Steps[1].Notes,
		"apps/ledger: On m, delete its workload and PVCs data and logs, in books.")
	require.Contains(t, metro.Steps[3].Commands[0], `"clusterFence":"Unfenced"`)
	require.Contains(t, metro.Steps[6].Commands[0],
		`{"action":"Relocate","failoverCluster":"n","preferredCluster":"m"}`)

	regional := runbookOf(t, view, api.DirectionBack, "p")
	require.Len(t, regional.Steps, 3)
	require.Contains(t, regional.Steps[0].Commands[1], "lastGroupSyncTime")

	require.Empty(t, runbookOf(t, atNoon(twoSites()), api.DirectionBack, "p").Steps, "nothing has failed over")
}

func TestTheWayHomeTouchesNothingWithoutProof(t *testing.T) {
	shop := func() Thing {
		return discovered(Application("shop", "a", "b"), "shop").SyncedAt(Noon).FailedOverTo("b")
	}
	cleaning := func() Thing {
		return fails(shop().At("FailedOver", "WaitOnUserToCleanUp"), "PeerReady", "NotStarted").Holds("data").
			Set("status.actionStartTime", Morning)
	}
	for name, c := range map[string]struct {
		change Parts
		reason string
	}{
		"its home is still down":  {Parts{shop(), Plain("a").With(Down)}, "TargetDown@a"},
		"the copy in use is down": {Parts{cleaning(), Plain("b").With(Down)}, "SourceDown@b"},
		"it is days behind": {
			Parts{shop().Set("status.lastGroupSyncTime", Noon.Add(-72*time.Hour))}, "SyncBehind",
		},
		"its restore has stalled": {
			Parts{fails(shop().DeployedOn("a").At("FailedOver", "WaitForReadiness"), "Available", "FailingOver")},
			"ActionInProgress",
		},
		"its workload is not restored": {Parts{objectsNotReady(cleaning())}, "ActionInProgress"},
		"its data is not ready":        {Parts{cleaning().Group("DataReady", "False")}, "ActionInProgress"},
		"its claims are not restored":  {Parts{cleaning().Group("ClusterDataReady", "False")}, "ActionInProgress"},
		"no volume is restored":        {Parts{cleaning().Holds()}, "ActionInProgress"},
		"its group says nothing":       {Parts{cleaning().Set("status.resourceConditions", nil)}, "ActionInProgress"},
	} {
		t.Run(name, func(t *testing.T) {
			view := atNoon(twoSites(), c.change)
			for _, finding := range view.Findings(aggregate.FindingFilter{}) {
				require.NotContains(t, finding.Remedy, "delete")
			}
			runbook := runbookOf(t, view, api.DirectionBack, "a")
			require.Empty(t, runbook.Steps)
			require.Contains(t, summary(runbook.Skipped[0].Reasons), c.reason)
			require.Empty(t, runbook.Skipped[0].Commands)
		})
	}
}

func TestWhatCannotGoIsListedWithItsReasons(t *testing.T) {
	for name, c := range map[string]struct {
		change      Parts
		lost        string
		reasons     string
		hasCommands bool
	}{
		"a blocker": {Parts{Application("shop", "a", "b").Says("PeerReady", "False")}, "a", "PeerNotReady@b", true},
		"no target": {Parts{Plain("b").With(Down)}, "a", "TargetDown@b", false},
		"no verdict": {
			Parts{Application("shop", "a", "b").Restored()}, "a", "ReadinessUnknown ?EvidenceMissing ?EvidenceMissing",
			true,
		},
		"no fence": {Parts{DRCluster("m").Set("spec.cidrs", nil)}, "m", "CannotFence@m", true},
		"no hub":   {Parts{Plain("a").With(isHub)}, "a", "HubDown", true},
	} {
		t.Run(name, func(t *testing.T) {
			runbook := runbookOf(t, atNoon(twoSites(), c.change), api.DirectionFailover, c.lost)
			require.Empty(t, runbook.Steps)
			require.Len(t, runbook.Skipped, 1)
			require.Equal(t, c.reasons, summary(runbook.Skipped[0].Reasons))
			require.Equal(t, c.hasCommands, len(runbook.Skipped[0].Commands) > 0)
			for _, command := range runbook.Skipped[0].Commands {
				require.Regexp(t, `^# [^\n]+$`, command)
			}
		})
	}
}

func TestAFenceByHandStaysOne(t *testing.T) {
	byHand := DRCluster("m").Set("spec.cidrs", nil).Set("spec.clusterFence", "ManuallyFenced")
	away := runbookOf(t, atNoon(twoSites(), byHand), api.DirectionFailover, "m")
	require.Empty(t, away.Skipped)
	require.NotContains(t, strings.Join(commands(away), "\n"), "clusterFence")

	ledger := metroApplication("ledger").FailedOverTo("n")
	back := runbookOf(t, atNoon(twoSites(), byHand, ledger), api.DirectionBack, "m")
	require.Contains(t, strings.Join(commands(back), "\n"), `"clusterFence":"ManuallyUnfenced"`)
}

func TestATestFailoverIsPromoted(t *testing.T) {
	shop := Application("shop", "a", "b").Asked("Failover", "b").Set("spec.dryRun", true).
		At("FailedOver", "TestingFailover").Reports("PeerReady", "False", "NotStarted", "", Noon)
	runbook := runbookOf(t, atNoon(twoSites(), shop), api.DirectionFailover, "a")
	require.Empty(t, runbook.Skipped)
	require.Contains(t, runbook.Steps[0].Commands[0], `"dryRun":false`)
}

func TestAFailoverThatIsUnderWayIsCarriedOn(t *testing.T) {
	shop := Application("shop", "a", "b").Asked("Failover", "b").Set("status.phase", "FailingOver").
		Reports("PeerReady", "False", "NotStarted", "", Noon)
	runbook := runbookOf(t, atNoon(twoSites(), shop), api.DirectionFailover, "a")
	require.Empty(t, runbook.Skipped)
	require.Len(t, runbook.Steps, 2)

	refused := runbookOf(t, atNoon(twoSites(), shop.Set("status.phase", "Deployed")), api.DirectionFailover, "a")
	require.Equal(t, "PeerNotReady@b ?ActionInProgress", summary(refused.Skipped[0].Reasons), "Ramen has not begun it")
}

func TestAnApplicationBetweenTwoClustersIsHit(t *testing.T) {
	shop := func() Thing { return Application("shop", "a", "b").SyncedAt(Noon) }
	// It had failed over to a, which then died. Ramen has not begun the second failover.
	stranded := atNoon(twoSites(), Plain("a").With(Down), shop().FailedOverTo("b").DeployedOn("a"))
	impact, err := stranded.Impact("a")
	require.NoError(t, err)
	require.Equal(t, "a", impact.Applications[0].Cluster)
	require.Equal(t, 1, impact.ExposedCount, "only mail keeps running")
	require.Contains(t, runbookOf(t, stranded, api.DirectionFailover, "a").Steps[1].Commands[0], "'^b,FailedOver,",
		"the status of the earlier failover does not end the wait")

	relocating := shop().DeployedOn("b").Set("spec.action", "Relocate").Set("status.phase", "Relocating")
	interrupted := runbookOf(t, atNoon(twoSites(), relocating), api.DirectionFailover, "a")
	require.Equal(t, "ActionInProgress@a TargetDown@a", summary(interrupted.Skipped[0].Reasons))
}

func TestAFenceIsLiftedOnlyWhenNothingNeedsIt(t *testing.T) {
	elsewhere := metroApplication("payroll").Asked("Failover", "n").Set("metadata.namespace", "bank").
		At("FailedOver", "WaitForReadiness")
	view := atNoon(twoSites(), Fenced("m"), metroApplication("ledger").FailedOverTo("n"), elsewhere)
	runbook, err := view.Runbook(aggregate.RunbookRequest{
		Site: named("m"), Direction: api.DirectionBack, Namespace: new("apps"),
	})
	require.NoError(t, err)
	require.Empty(t, runbook.Steps)
	require.Contains(t, runbook.Skipped[0].Reasons[0].Message, "must stay fenced")

	stalled := func() Thing { return metroApplication("ledger").At("FailedOver", "WaitForReadiness") }
	for _, givenUp := range []Thing{stalled().Asked("Relocate", "n"), stalled().Asked("Failover", "m"), stalled()} {
		require.Empty(t, runbookOf(t, atNoon(twoSites(), Fenced("m"), givenUp), api.DirectionBack, "m").Steps,
			"the group on n may be primary, whatever the spec says now")
	}

	idle := runbookOf(t, atNoon(twoSites(), Fenced("m")), api.DirectionBack, "m")
	require.Equal(t, "Unfence m", idle.Steps[1].Title, "nothing failed over, and the cluster has no storage")
}

func TestARunbookDropsNoApplicationAndMovesNoneThatIsBlocked(t *testing.T) {
	moved, skipped := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		view := amongOthers(t, broken(t)).view()
		impact, err := view.Impact("a")
		if err != nil {
			return // A fault has removed the cluster.
		}
		runbook := runbookOf(t, view, api.DirectionFailover, "a")
		for _, app := range impact.Applications {
			goes := slices.ContainsFunc(runbook.Steps, func(step api.Step) bool {
				isNamed := slices.ContainsFunc(step.Commands, func(command string) bool {
					return strings.Contains(command, "drplacementcontrol/"+app.Name+" ")
				})
				// One that has been asked for stays in sight, with nothing to run.
				return isNamed || step.State == api.StepStateTodo &&
					slices.Contains(step.Applications, app.Namespace+"/"+app.Name)
			})
			isSkipped := slices.ContainsFunc(runbook.Skipped, func(s api.SkippedApplication) bool {
				return s.Name == app.Name && s.Namespace == app.Namespace && len(s.Reasons) > 0
			})
			if app.HasLeft {
				require.False(t, goes || isSkipped, app.Name)
				continue
			}
			require.NotEqual(t, goes, isSkipped, app.Name)
			if goes {
				moved++
				require.NotNil(t, app.Ready, "it goes with no evidence")
				require.NotNil(t, app.FailoverTo)
			} else {
				skipped++
			}
		}
	})
	require.Greater(t, min(moved, skipped), 10)
}
