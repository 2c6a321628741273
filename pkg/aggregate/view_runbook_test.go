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
	runbook, err := view.Runbook(named(names...), direction, nil)
	require.NoError(t, err)
	return runbook
}

func titles(runbook api.Runbook) []string {
	return each(runbook.Steps, func(step api.Step) string { return step.Title })
}

func commands(runbook api.Runbook) (all []string) {
	for _, step := range runbook.Steps {
		all = append(all, step.Commands...)
	}
	return all
}

func failedOver(app Thing, target string) Thing {
	return app.Set("spec.action", "Failover").Set("spec.failoverCluster", target).Set("status.phase", "FailedOver").
		Set("status.actionStartTime", Noon.Add(-time.Minute))
}

func metroApplication(name string) Thing {
	return Application(name, "m", "n").SyncedAt(Noon).Set("status.lastGroupSyncTime", nil)
}

func TestTheWayAway(t *testing.T) {
	runbook := runbookOf(t, atNoon(twoSites(), metroApplication("payroll")), api.DirectionFailover, "p", "m")
	require.Empty(t, runbook.Skipped)
	require.Equal(t, []string{
		"Fence m", "Fail over from a to b", "Fail over from m to n",
		"Wait until the applications of a are available on b", "Wait until the applications of m are available on n",
	}, titles(runbook))
	require.Equal(t, []string{"apps/ledger", "apps/payroll"}, runbook.Steps[0].Applications)
	require.Equal(t, []string{
		`kubectl patch drcluster/m --type=merge --patch '{"spec":{"clusterFence":"Fenced"}}'`,
		`kubectl wait drcluster/m --for=condition=Fenced --timeout=10m`,
	}, runbook.Steps[0].Commands)
	require.Equal(t, []string{
		`kubectl patch drplacementcontrol/shop --namespace=apps --type=merge ` +
			`--patch '{"spec":{"action":"Failover","failoverCluster":"b","preferredCluster":"a"}}'`,
	}, runbook.Steps[1].Commands)
	require.Equal(t, []string{"apps/shop: It loses up to 3m of writes."}, runbook.Steps[1].Notes)
	require.Equal(t, []string{
		`kubectl wait drplacementcontrol/shop --namespace=apps ` +
			`--for='jsonpath={.status.phase}=FailedOver' --timeout=30m`,
		`kubectl wait drplacementcontrol/shop --namespace=apps --for=condition=Available --timeout=30m`,
	}, runbook.Steps[3].Commands)

	require.NotContains(t, titles(runbookOf(t, atNoon(twoSites(), Fenced("m")), api.DirectionFailover, "m")), "Fence m")
}

func TestTheWayHome(t *testing.T) {
	discovered := failedOver(metroApplication("ledger"), "n").Set("spec.protectedNamespaces", []string{"books"}).
		Set("status.progression", "WaitOnUserToCleanUp").Reports("PeerReady", "False", "Cleaning", "", Noon)
	shop := failedOver(Application("shop", "a", "b").SyncedAt(Noon), "b")
	view := atNoon(twoSites(), Fenced("m"), discovered, shop)

	metro := runbookOf(t, view, api.DirectionBack, "m")
	require.Empty(t, metro.Skipped)
	require.Equal(t, []string{"Clean", "Check", "Unfence", "Drain", "Wait", "Relocate", "Clean", "Wait"},
		each(titles(metro), func(title string) string { return strings.Fields(title)[0] }))
	require.Contains(t, metro.Steps[0].Notes, "apps/ledger: Its workload is in books.")
	require.Contains(t, metro.Steps[2].Commands[0], `"clusterFence":"Unfenced"`)
	require.Contains(t, metro.Steps[5].Commands[0],
		`{"action":"Relocate","failoverCluster":"n","preferredCluster":"m"}`)

	regional := runbookOf(t, view, api.DirectionBack, "p")
	require.Len(t, regional.Steps, 3)
	require.Contains(t, regional.Steps[0].Commands[1], "lastGroupSyncTime")

	stillDown := runbookOf(t, atNoon(twoSites(), shop, Plain("a").With(Down)), api.DirectionBack, "a")
	require.Empty(t, stillDown.Steps)
	require.Contains(t, summary(stillDown.Skipped[0].Reasons), "TargetDown@a")

	require.Empty(t, runbookOf(t, atNoon(twoSites()), api.DirectionBack, "p").Steps, "nothing has failed over")
}

func TestWhatCannotGoIsListedWithItsReasons(t *testing.T) {
	for name, c := range map[string]struct {
		change      Parts
		lost        string
		reasons     string
		hasCommands bool
	}{
		"a blocker":  {Parts{Application("shop", "a", "b").Says("PeerReady", "False")}, "a", "PeerNotReady@b", true},
		"no target":  {Parts{Plain("b").With(Down)}, "a", "TargetDown@b", false},
		"no verdict": {Parts{Application("shop", "a", "b").Restored()}, "a", "ReadinessUnknown", true},
		"no fence":   {Parts{DRCluster("m").Set("spec.cidrs", nil)}, "m", "CannotFence@m", true},
		"no hub":     {Parts{Plain("a").With(isHub)}, "a", "HubDown", true},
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

	ledger := failedOver(metroApplication("ledger"), "n")
	back := runbookOf(t, atNoon(twoSites(), byHand, ledger), api.DirectionBack, "m")
	require.Contains(t, strings.Join(commands(back), "\n"), `"clusterFence":"ManuallyUnfenced"`)
}

func TestAnEarlierFailoversStatusDoesNotEndTheWait(t *testing.T) {
	shop := failedOver(Application("shop", "a", "b").SyncedAt(Noon), "b")
	runbook := runbookOf(t, atNoon(twoSites(), shop), api.DirectionFailover, "b")
	wait := runbook.Steps[len(runbook.Steps)-1]
	require.Equal(t, []string{"apps/mail", "apps/shop"}, wait.Applications)
	require.Regexp(t, `drplacementcontrol/shop .*actionStartTime.* = 2026-03-01T11:59:00Z `, wait.Commands[2])
}

func TestAFailoverThatIsUnderWayIsCarriedOn(t *testing.T) {
	shop := failedOver(Application("shop", "a", "b"), "b").Set("status.phase", "FailingOver").
		Reports("PeerReady", "False", "NotStarted", "", Noon)
	runbook := runbookOf(t, atNoon(twoSites(), shop), api.DirectionFailover, "a")
	require.Empty(t, runbook.Skipped)
	require.Len(t, runbook.Steps, 2)

	refused := runbookOf(t, atNoon(twoSites(), shop.Set("status.phase", "Deployed")), api.DirectionFailover, "a")
	require.Equal(t, "PeerNotReady@b", summary(refused.Skipped[0].Reasons), "Ramen has not begun it")
}

func deployedOn(app Thing, cluster string) Thing {
	return app.Set("metadata.annotations",
		Object{"drplacementcontrol.ramendr.openshift.io/last-app-deployment-cluster": cluster})
}

func TestAnApplicationBetweenTwoClustersIsHit(t *testing.T) {
	shop := func() Thing { return Application("shop", "a", "b").SyncedAt(Noon) }
	// It had failed over to a, which then died. Ramen has not begun the second failover.
	stranded := atNoon(twoSites(), Plain("a").With(Down), deployedOn(failedOver(shop(), "b"), "a"))
	impact, err := stranded.Impact("a")
	require.NoError(t, err)
	require.Equal(t, "a", impact.Applications[0].Cluster)
	require.Equal(t, 1, impact.ExposedCount, "only mail keeps running")
	require.Contains(t, runbookOf(t, stranded, api.DirectionFailover, "a").Steps[1].Commands[0], "actionStartTime")

	relocating := deployedOn(shop(), "b").Set("spec.action", "Relocate").Set("status.phase", "Relocating")
	interrupted := runbookOf(t, atNoon(twoSites(), relocating), api.DirectionFailover, "a")
	require.Equal(t, "TargetDown@a ActionInProgress@a", summary(interrupted.Skipped[0].Reasons))
}

func TestAFenceIsLiftedOnlyWhenNothingNeedsIt(t *testing.T) {
	elsewhere := failedOver(metroApplication("payroll"), "n").Set("metadata.namespace", "bank").
		Set("status.phase", "FailingOver")
	view := atNoon(twoSites(), Fenced("m"), failedOver(metroApplication("ledger"), "n"), elsewhere)
	runbook, err := view.Runbook(named("m"), api.DirectionBack, new("apps"))
	require.NoError(t, err)
	require.Empty(t, runbook.Steps)
	require.Contains(t, runbook.Skipped[0].Reasons[0].Message, "must stay fenced")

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
				return slices.Contains(step.Applications, app.Namespace+"/"+app.Name)
			})
			isSkipped := slices.ContainsFunc(runbook.Skipped, func(s api.SkippedApplication) bool {
				return s.Name == app.Name && s.Namespace == app.Namespace && len(s.Reasons) > 0
			})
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
