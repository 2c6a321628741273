//go:build integration

package drtopo

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/standin"
	. "github.com/odf-topology/odf-topology/test/harness/story"
)

// outage is a hub whose clusters east and metro-a are down, with a stand-in for Ramen.
type outage struct {
	user
	*testing.T
	hub   *apiserver.Server
	ramen *standin.Ramen
}

var lostSite = Parts{Provider("east"), External("metro-a", "ceph")}

func regionalApplication(name string) Thing {
	return Application(name, "east", "west").SyncedAt(time.Now().UTC())
}

func metroApplication(name string) Thing {
	return Application(name, "metro-a", "metro-b").SyncedAt(Noon).Set("status.lastGroupSyncTime", nil)
}

func startOutage(t *testing.T, applications ...Part) outage {
	t.Parallel()
	hub := apiserver.New(t, apiserver.HubCRDs...)
	o := outage{user: userOf(t, hub.Config), T: t, hub: hub}
	o.apply(MCO(Version), Provider("east").With(Down), Provider("west"), Regional("east", "west"),
		External("metro-a", "ceph").With(Down), External("metro-b", "ceph"), Metro("metro-a", "metro-b"),
		Parts(applications))
	o.ramen = standin.StartRamen(hub, 500*time.Millisecond, filepath.Join(t.TempDir(), "ramen.log"))
	t.Cleanup(o.ramen.Stop)
	return o
}

func (o outage) apply(parts ...Part) {
	require.NoError(o, o.hub.Apply(o.Context(), Manifests(parts...)))
}

func (o outage) script(arguments string) string {
	script, _ := o.run(o.T, 0, "drtopo --direct runbook -o sh "+arguments)
	return script
}

// sh runs a script from standard input, as a pipe from drtopo does, and wants an exit status.
func (o outage) sh(status int, script string, env ...string) string {
	o.Helper()
	shell := exec.CommandContext(o.Context(), "sh")
	shell.Env = slices.Concat(o.env, env, []string{"PATH=" + filepath.Dir(o.kubectl) + ":" + os.Getenv("PATH")})
	shell.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // On a terminal it would wait for Enter.
	shell.Stdin = strings.NewReader(script)
	text, _ := shell.CombinedOutput()
	require.Equal(o, status, shell.ProcessState.ExitCode(), "%s", text)
	return string(text)
}

// requests gives each application's name, action and failover cluster.
func (o outage) requests() string {
	text, _ := o.run(o.T, 0, `get drplacementcontrols -A -o `+
		`jsonpath={range.items[*]}{.metadata.name}:{.spec.action}:{.spec.failoverCluster},{end}`)
	return text
}

func (o outage) phases() (phases []string) {
	for _, event := range o.ramen.Events() {
		phases = append(phases, event.Name+" "+event.Phase)
	}
	return phases
}

func (o outage) requireOrder(want ...string) {
	o.Helper()
	require.Equal(o, want, slices.Compact(slices.DeleteFunc(o.phases(), func(phase string) bool {
		return !slices.Contains(want, phase)
	})))
}

func TestTheScriptsFailOverAndComeBack(t *testing.T) {
	o := startOutage(t, regionalApplication("shop"), metroApplication("ledger"), metroApplication("payroll"))
	away := o.script("--down")
	require.Regexp(t, "# Made for the hub "+o.hub.Config.Host+", from the facts of 20", away)
	require.Contains(t, o.sh(0, away),
		"apps/ledger: Serves on metro-b\napps/payroll: Serves on metro-b\napps/shop: Serves on west\n")
	o.requireOrder("metro-a Fenced", "ledger FailingOver", "ledger FailedOver")
	require.NotContains(t, o.sh(0, away), "patched", "a second run asks for nothing new")

	tooEarly, _ := o.run(t, 0, "drtopo --direct runbook east metro-a --back")
	require.NotContains(t, tooEarly, "[ ]", "the site is still down")

	o.apply(lostSite)
	require.Contains(t, o.sh(1, away), "The fleet has moved on")
	back := o.script("east metro-a --back")
	output := o.sh(1, back, "MANUAL_STEPS_DONE=yes")
	require.Contains(t, output, "MANUAL_STEPS_DONE=check-pods/metro-a\n")
	require.Contains(t, output, "apps/shop: Serves on east", "it waits for no other site")
	require.NotContains(t, o.phases(), "metro-a Unfencing")

	const both = "MANUAL_STEPS_DONE=check-pods/metro-a,reboot/metro-a"
	require.Contains(t, o.sh(1, back, both), both, "nobody can have rebooted after an unfence that this run made")
	require.NotContains(t, o.phases(), "ledger Initiating")
	o.sh(0, back, both)
	o.requireOrder("metro-a Unfenced", "ledger Relocating", "ledger Relocated")
	home, _ := o.run(t, 0, "drtopo --direct applications")
	require.Regexp(t, `ledger +metro-a .*Protected.*\n.*payroll +metro-a .*Protected.*\n.*shop +east .*Protected`, home)
}

func TestTheScriptGoesOnPastEachFailure(t *testing.T) {
	o := startOutage(t, regionalApplication("blocked").Reports("PeerReady", "False", "Error", "", Noon),
		regionalApplication("gone"), metroApplication("ledger"), regionalApplication("refused"),
		regionalApplication("shop"), regionalApplication("stalled"))
	away := o.script("--down")
	require.NoError(t, o.hub.Delete(t.Context(), Manifests(DRCluster("metro-a"), regionalApplication("gone"))))
	o.ramen.Refuse("refused")
	o.ramen.Stall("stalled", "WaitForReadiness")

	output := o.sh(1, away, "WAIT_SECONDS=20")
	require.Equal(t, "blocked::,ledger::,refused:Failover:west,shop:Failover:west,stalled:Failover:west,", o.requests())
	for _, outcome := range []string{
		`blocked: Skipped \(PeerNotReady`, `gone: Failed at step \d. Fail over .*NotFound`,
		"ledger: Failed at step 1. Fence",
		"refused: Failed at step .*unable to start failover", "shop: Serves on west",
		"stalled: Failed at step .*Not after 20 seconds.*FailedOver,WaitForReadiness",
	} {
		require.Regexp(t, "(?m)^apps/"+outcome, output)
	}
}

func TestTheScriptRefusesAFleetThatItWasNotMadeFor(t *testing.T) {
	shop := regionalApplication("shop")
	o := startOutage(t, shop)
	away := o.script("--down")

	o.apply(regionalApplication("new"))
	require.Contains(t, o.sh(1, away), "moved on since this was made: drplacementcontrol/apps/new")
	require.NoError(t, o.hub.Delete(t.Context(), Manifests(regionalApplication("new"), shop)))
	o.apply(shop)
	require.Contains(t, o.sh(1, away), "This is another hub", "its objects have the same names, and other UIDs")

	away = o.script("--down")
	o.apply(Provider("west").With(Down))
	require.Contains(t, o.sh(1, away), "moved on since this was made: managedcluster/west")
	require.NoError(t, o.hub.Delete(t.Context(), Manifests(Thing(Provider("west").ManagedCluster()))))
	require.Contains(t, o.sh(1, away), "moved on since this was made: managedcluster/west")
	require.Equal(t, "shop::,", o.requests())
}

func TestOneKubectlAsksForApplicationsOfSeveralNamespaces(t *testing.T) {
	in := func(namespace, tier string) Thing {
		return regionalApplication("shop").Set("metadata.namespace", namespace).Set("metadata.labels.tier", tier)
	}
	o := startOutage(t, in("a", "1"), in("b", "2"), in("c", "1"))
	away := o.script("--down --apps tier=1")
	require.Equal(t, 1, strings.Count(away, "\n  run_batch "))
	o.sh(0, away)
	require.Equal(t, "shop:Failover:west,shop::,shop:Failover:west,", o.requests())
}

func TestADiscoveredWorkloadIsDeletedOnlyOnceItsOtherCopyServes(t *testing.T) {
	shop := regionalApplication("shop").Set("spec.protectedNamespaces", []string{"shop"}).Holds("data")
	o := startOutage(t, shop)
	require.NotContains(t, o.sh(0, o.script("--down")), "delete")
	o.apply(lostSite)
	back := o.script("east --back")
	require.Contains(t, o.sh(1, back), "By hand: apps/shop: On east, delete its workload")

	o.ramen.CleanUp("shop")
	const both = "MANUAL_STEPS_DONE=clean-up-home/west/east,clean-up-source/west/east"
	require.Contains(t, o.sh(1, back, both), "By hand: apps/shop: On west, delete its workload")
	o.ramen.CleanUp("shop")
	require.Contains(t, o.sh(0, back, both), "apps/shop: Serves on east")
}

func TestTheWayBackStopsIfAClusterIsLostMeanwhile(t *testing.T) {
	o := startOutage(t, regionalApplication("shop").Set("spec.protectedNamespaces", []string{"shop"}).Holds("data").
		Set("spec.kubeObjectProtection.captureInterval", "5m").
		Set("status.lastKubeObjectProtectionTime", time.Now().UTC()).FailedOverTo("west"))
	o.apply(lostSite)
	back := o.script("east --back")
	o.ramen.Stall("shop", "PreparingFinalSync")
	output := make(chan string, 1)
	go func() {
		defer close(output)
		output <- o.sh(1, back)
	}()
	eventually.Holds(t, func(c eventually.T) { require.Contains(c, o.phases(), "shop Initiating") })
	o.apply(Provider("east").With(Down))
	o.ramen.Stall("shop", "")
	text := <-output
	require.Contains(t, text, "moved on since this was made: managedcluster/east")
	require.NotContains(t, text, "By hand")
}

func TestAWaveWaitsForTheOneBefore(t *testing.T) {
	tiered := func(name, tier, wave string) Thing {
		return regionalApplication(name).Set("metadata.labels.tier", tier).States("wave", wave)
	}
	o := startOutage(t, tiered("web", "1", "1"), tiered("db", "1", "0"), tiered("wiki", "3", "0"))
	away := o.script("--down --apps tier=1")
	o.ramen.Stall("db", "WaitForReadiness")
	require.Regexp(t, "apps/web: Not done: .* waits for a lower wave", o.sh(1, away, "WAIT_SECONDS=6"))
	require.Equal(t, "db:Failover:west,web::,wiki::,", o.requests())
	stalled, _ := o.run(t, 1, "drtopo --direct impact --down --apps tier=1 --watch --timeout 1s")
	require.Regexp(t,
		`(?s)Moving +apps/db on east, FailingOver at WaitForReadiness, \d+s since.*1 down, 0 asked for, 1 moving`,
		stalled)

	o.ramen.Stall("db", "")
	o.sh(0, away)
	o.requireOrder("db FailedOver", "web FailingOver")
	served, _ := o.run(t, 0, "drtopo --direct impact --down --apps tier=1 --watch")
	require.Contains(t, served, "0 down, 0 asked for, 0 moving, 2 serving, 0 stuck")
	listed, _ := o.run(t, 0, "drtopo --direct applications -A -n other -l tier=3 -o name")
	require.Equal(t, "apps/wiki\n", listed)
}

func TestASiteIsEmptiedAndFilledAgain(t *testing.T) {
	o := startOutage(t, regionalApplication("shop"), metroApplication("ledger"),
		regionalApplication("behind").SyncedAt(time.Now().Add(-time.Hour)))
	o.apply(lostSite)
	output := o.sh(1, o.script("east metro-a --relocate"))
	require.Contains(t, output,
		"apps/ledger: Serves on metro-b\napps/shop: Serves on west\napps/behind: Skipped (SyncBehind")
	require.NotContains(t, o.phases(), "metro-a Fencing")

	require.Contains(t, o.sh(0, o.script("east metro-a --back")),
		"apps/ledger: Serves on metro-a\napps/shop: Serves on east")
	nothing, _ := o.run(t, 0, "drtopo --direct runbook west metro-b --back")
	require.NotContains(t, nothing, "[ ]")
}
