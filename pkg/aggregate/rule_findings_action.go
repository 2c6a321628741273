package aggregate

import (
	"strconv"

	"github.com/odf-topology/odf-topology/api"
)

var actionFindingRules = []findingRule{
	{
		code: api.FindingCodeActionRefused, severity: api.FindingSeverityError, remedy: remedyActionRefused,
		application: findBlocker(api.ReasonCodeActionRefused),
	},
	{
		code: api.FindingCodeActionNotStarted, severity: api.FindingSeverityError, remedy: remedyActionNotStarted,
		application: findBlocker(api.ReasonCodeActionNotStarted),
	},
	{
		code: api.FindingCodeWaitingForUser, severity: api.FindingSeverityError, application: findWaiting,
		remedy: "Take the step that Ramen waits for. Each finding says which, and on which cluster.",
	},
	{
		code: api.FindingCodeActionStuck, severity: api.FindingSeverityWarning, application: findStuck,
		remedy: "Read the DRPlacementControl's conditions, and its VolumeReplicationGroup on the target. Leave the " +
			"old home as it is meanwhile.",
	},
}

// waitsForPerson is false for a fence that a person has asked for, which Ramen is then to make.
func (f *failover) waitsForPerson() bool {
	switch f.app.Progression {
	case progressionFencing:
		return !f.fleet.drClusters.get(f.leaves(), "").isAskedToFence()
	case progressionCleanUp:
		// In any other state, it is left from an earlier action or is not what the action waits for.
		return f.app.is(api.WorkloadStateCleaningUp) || f.app.Phase == phaseRelocating
	}
	return f.app.Progression == progressionPaused || f.app.Progression == progressionGlobalAction
}

// leaves is the cluster that the last action moves the application away from, or empty.
func (f *failover) leaves() string {
	if f.app.isDeployed() || f.app.destination() == f.app.runsOn() {
		return f.target
	}
	return f.home
}

// mayCleanUp is true if the copy that the application keeps is known to be whole, and within reach.
func (f *failover) mayCleanUp() bool {
	if f.target == "" || f.app.Progression != progressionCleanUp || !f.fleet.knowsAll(kindApplication) {
		return false
	}
	if f.app.is(api.WorkloadStateRelocating) {
		// The final sync starts only once the workload is gone, so both clusters must last.
		return f.app.destination() == f.target && f.fleet.isSound(f.home) && f.fleet.isSound(f.target)
	}
	return f.app.is(api.WorkloadStateCleaningUp) && f.app.isKnownWhole() && f.fleet.isSound(f.home)
}

func findWaiting(a *audit, f *failover) {
	app := f.app
	switch isPaused := app.Progression == progressionPaused; {
	case !f.waitsForPerson(), isPaused && app.Settling && (app.is(api.WorkloadStateEnrolling) || app.isNewToRamen()):
		return
	case !isPaused && (app.DryRun || app.ActionMinutes < waitingMinutes):
		return
	}
	left, step := say("the old home"), value("progression", app.Progression)
	if f.leaves() != "" {
		left = a.name("cluster", f.leaves())
	}
	message := a.quote(say("Ramen is %s after a hub recovery, and waits for a person", step), app.Available).
		because("Paused")
	remedy := remedyPaused
	switch {
	case f.mayCleanUp():
		message = say("Ramen waits at %s for the workload and its PVCs to be deleted on %s", step, left)
		// With the names, no two applications share a finding.
		if a.seesApplication(app) {
			message = say("%s: %s", message, app.describeLeftovers())
		}
		message = say("%s.", message).because("CleanUp")
		remedy = "On " + left.text + ", and nowhere else, delete the workload and its PVCs. Ramen goes on only then."
	case app.Progression == progressionCleanUp:
		message = say("Ramen waits at %s, but nothing shows that the copy which would be left is in use and "+
			"whole.", step).because("CleanUpNotSafe")
		remedy = "Remove nothing yet. First see that both clusters are up, and that the application serves."
	case app.Progression == progressionFencing:
		message = say("Ramen waits at %s for %s to be fenced, which it never does by itself.", step, left).
			because("Fencing")
		remedy = "If the failover is meant, set spec.clusterFence of the DRCluster of " + left.text + " to Fenced. " +
			"That cuts every workload there off from its storage."
	case app.Progression == progressionGlobalAction:
		message = say("Ramen waits at %s for the other applications of its replication group.", step).
			because("ReplicationGroup")
		remedy = "On the hub, give every DRPlacementControl with its global-vgr label the same action and target."
	}
	a.reportOwn(f, message).Remedy = remedy
}

// describeLeftovers names what a clean-up removes.
func (a *Application) describeLeftovers() phrase {
	volumes := say("the PVCs that it protects")
	if len(a.Volumes) > 0 {
		volumes = say(either(len(a.Volumes) == 1, "PVC %s", "PVCs %s"), value("volumes", joinWithAnd(a.Volumes)))
	}
	return say("%s, in %s", volumes, value("namespaces", joinWithAnd(a.workloadNamespaces())))
}

func findStuck(a *audit, f *failover) {
	app := f.app
	if !app.isUnfinished() || f.waitsForPerson() && !app.DryRun {
		return
	}
	state, step := value("state", string(app.activity())), quoted("progression", app.Progression)
	switch {
	case app.ActionMinutes >= stuckMinutes:
		a.reportOwn(f, a.quote(say("Still %s after %s minutes, at step %s", state,
			value("minutes", strconv.Itoa(stuckMinutes)), step), app.holdUp())).errorIf(true)
	case app.ActionSeenAt != nil:
		a.reportOwn(f, a.quote(say("%s at step %s, and Ramen gives no usable start time", state, step),
			app.holdUp()).because("NoStartTime"))
	}
}
