//go:build ramen

package ramen

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/test/harness/lab"
	. "github.com/odf-topology/odf-topology/test/harness/recording"
)

// run is one scenario in one lab. Its methods are the verbs of the stories.
type run struct {
	*lab.Lab
	*recorder
	t        *testing.T
	scenario scenario

	// from and to are the clusters of the failover, and before is Ramen's status when it was asked for.
	from, to *lab.Site
	before   lab.Status
	outcome  Outcome
}

func start(t *testing.T, s scenario) *run {
	l := lab.Start(t, s.lab)
	l.Deploy(&s.app)
	return &run{Lab: l, recorder: startRecorder(t, l), t: t, scenario: s, from: l.East, to: l.West}
}

func (r *run) must(err error) {
	r.t.Helper()
	require.NoError(r.t, err)
}

// enrol protects the application, and waits until Ramen has deployed it.
func (r *run) enrol() {
	r.Protect()
	r.enter(Enrolling)
	r.Await("the application's deployment", func() bool { return r.Status().Phase == "Deployed" })
}

// protect enrols an application with which nothing is wrong yet. The product must see that.
func (r *run) protect() {
	r.enrol()
	r.awaitProtection(r.West)
	r.mark(Steady)
	r.expectHealthyOn(r.East)
	if r.scenario.fault != "" {
		r.enter(Breaking)
	}
}

func (r *run) awaitProtection(peer *lab.Site) {
	r.Await("the application's protection", func() bool {
		status, group := r.Status(), peer.Truth().Group
		return status.Progression == "Completed" && status.Is("Protected") && status.Is("PeerReady") &&
			(r.Metro || status.LastGroupSyncTime != nil) && group != nil && group.State == "Secondary"
	})
	r.settle(2 * r.ViewDelay())
}

// settle waits until neither Ramen's phase nor anything on the spokes has changed for a while.
func (r *run) settle(quiet time.Duration) {
	r.settleAt("the fleet to settle", quiet, func() bool { return true })
}

func (r *run) settleAt(what string, quiet time.Duration, holds func() bool) {
	r.t.Helper()
	var last string
	var since time.Time
	r.Await(what, func() bool {
		if now := r.Status().Phase + describe(r.Truth()); now != last || !holds() {
			last, since = now, time.Now()
		}
		return time.Since(since) >= quiet
	})
}

// awaitSyncs lets the application's volumes sync, or fail to, for that many intervals.
func (r *run) awaitSyncs(intervals int) {
	r.settle(time.Duration(intervals)*lab.SyncInterval + 5*r.ViewDelay())
}

// lastLook gives a fault time to show on the hub, and asks the product whether the application would come back.
func (r *run) lastLook() {
	r.settle(5*time.Second + 2*r.ViewDelay())
	r.mark(Broken)
	r.askProduct()
}

// outage takes the application's site down, with its S3 store.
func (r *run) outage() {
	r.lastLook()
	r.from.Break(lab.S3)
	r.loseCluster()
}

func (r *run) loseCluster() {
	r.from.Down()
	r.Await("the hub to mark the cluster", func() bool { return !r.from.IsAvailable() })
	r.enter(Down)
	r.settle(5 * time.Second)
}

// decide asks the product one last time before the failover.
func (r *run) decide() {
	r.askProduct()
	r.mark(Deciding)
	r.before = r.Status()
	r.enter(Asked)
}

// failOver asks Ramen as the console would, whatever the product has advised. Under Metro-DR it fences too.
func (r *run) failOver() {
	r.decide()
	spec := map[string]any{"action": "Failover", "failoverCluster": r.to.Name, "preferredCluster": r.from.Name}
	if release.AtLeast("4.22") {
		spec["dryRun"] = nil
	}
	if r.Metro {
		r.from.AskToFence()
	}
	r.Ask(spec)
}

// readOutcome goes by the target. Ramen's status only tells a refusal from a stall, since neither moves anything.
func (r *run) readOutcome() Outcome {
	target, status := r.to.Truth(), r.Status()
	isPrimary := target.Group != nil && target.Group.Spec == "primary" && !target.Group.DryRun
	hasData := len(target.PVCs) == len(lab.Claims) &&
		!slices.ContainsFunc(target.PVCs, func(pvc PVC) bool { return !pvc.HasData || pvc.Phase != "Bound" })
	switch {
	case isPrimary && target.Workload == "Running" && hasData:
		return Whole
	case isPrimary && target.Workload == "Running":
		return WithoutVolume
	case isPrimary && target.Workload == "" && hasData && r.Truth().Placement == r.to.Name:
		return WithoutWorkload
	case !isPrimary && (status.Phase == "Deleting" ||
		status.IsCurrent && status.ActionStartTime.Equal(r.before.ActionStartTime)):
		return Refused
	}
	return Stalled
}

// stall is how long a failover must rest before it counts as failed. A dr-cluster operator backs off for a minute.
const stall = 65 * time.Second

// ends waits for the outcome that the story expects, and fails the test on any other.
func (r *run) ends(want Outcome) {
	r.t.Helper()
	r.awaitOutcome(want)
	r.outcome = r.readOutcome()
	r.mark(Ended)
	r.askProduct()
}

func (r *run) awaitOutcome(want Outcome) {
	r.t.Helper()
	quiet := stall
	if want == Whole || want == WithoutVolume {
		quiet = 3 * r.ViewDelay()
	}
	r.settleAt("the outcome "+string(want), quiet, func() bool {
		outcome := r.readOutcome()
		if outcome == Whole && want != Whole {
			r.t.Fatalf("the application is back whole, and not %s", want)
		}
		return outcome == want && (want != Whole || r.Status().Is("Available"))
	})
}

// completesAfter proves that the fault was the cause: once it is repaired, the same request goes through.
func (r *run) completesAfter(repair func()) {
	r.t.Helper()
	r.enter(Repairing)
	repair()
	r.awaitOutcome(Whole)
	r.mark(Repaired)
}

func (r *run) finish() {
	require.NotEmpty(r.t, r.outcome, "every story ends with an outcome")
	if !*record {
		return
	}
	r.must((&Recording{
		Scenario: r.scenario.name, Fault: r.scenario.fault, Release: release.Name, Commit: release.Commit,
		Namespace: r.scenario.app.Namespace(), Name: lab.ApplicationName, From: r.from.Name, To: r.to.Name,
		Outcome: r.outcome, States: r.recorded(),
	}).Save())
}
