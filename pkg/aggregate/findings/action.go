package findings

import (
	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/causes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/codes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/failover"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/phrase"
)

// actionRules need no reason of a failover: an action that lasts is a fault, whatever the checks say.
var actionRules = []rule{
	{code: codes.WaitingForUser, application: findWaiting},
	{code: codes.UnreadableAnnotation, application: findBadApplicationAnnotations},
	{code: codes.ActionStuck, application: findStuck},
	{code: codes.TargetDependsOnHome, application: findDependentTarget},
}

// waitsForPerson is false for a fence that a person has asked for, which Ramen is then to make.
func (a *audit) waitsForPerson(f *failover.Verdict) bool {
	switch f.App.Progression {
	case inventory.ProgressionFencing:
		return !a.fleet.DRCluster(leaves(f)).IsAskedToFence()
	case inventory.ProgressionCleanUp:
		// In any other state, it is left from an earlier action or is not what the action waits for.
		return f.App.Is(api.WorkloadStateCleaningUp) || f.App.Phase == inventory.PhaseRelocating
	}
	return f.App.Progression == inventory.ProgressionPaused || f.App.Progression == inventory.ProgressionGlobalAction
}

// leaves is the cluster that the last action moves the application away from, or empty.
func leaves(f *failover.Verdict) string {
	if f.App.IsDeployed() || f.App.Destination() == f.App.RunsOn() {
		return f.Target
	}
	return f.Home
}

// mayCleanUp is true if the copy that the application keeps is known to be whole, and within reach.
func (a *audit) mayCleanUp(f *failover.Verdict) bool {
	if f.Target == "" || f.App.Progression != inventory.ProgressionCleanUp ||
		!a.fleet.KnowsAll(inventory.KindApplication) {
		return false
	}
	if f.App.Is(api.WorkloadStateRelocating) {
		// The final sync starts only once the workload is gone, so both clusters must last.
		return f.App.Destination() == f.Target && causes.IsSound(a.fleet, f.Home) && causes.IsSound(a.fleet, f.Target)
	}
	return f.App.Is(api.WorkloadStateCleaningUp) && (f.App.IsKnownWhole() || f.App.IsInTest()) &&
		causes.IsSound(a.fleet, f.Home)
}

func findWaiting(a *audit, f *failover.Verdict) {
	app := f.App
	switch isPaused := app.Progression == inventory.ProgressionPaused; {
	case !a.waitsForPerson(f), isPaused && app.Settling && (app.Is(api.WorkloadStateEnrolling) || app.IsNewToRamen()):
		return
	case !isPaused && (app.DryRun || app.ActionMinutes < inventory.WaitingMinutes):
		return
	}
	left, step := phrase.Say("the old home"), phrase.Value("progression", app.Progression)
	if leaves(f) != "" {
		left = phrase.Subject(leaves(f))
	}
	message := phrase.Quote(phrase.Say("Ramen is %s after a hub recovery, and waits for a person", step),
		app.Available).
		Because("Paused")
	remedy := phrase.Say(codes.Paused.Remedy)
	switch {
	case a.mayCleanUp(f):
		message = phrase.Say("Ramen waits at %s for the workload and its PVCs to be deleted on %s", step, left)
		// With the names, no two applications share a finding.
		message = phrase.Naming(phrase.ApplicationRef{Application: app}, phrase.Say("%s: %s", message,
			causes.Leftovers(app)), message)
		message = phrase.Say("%s.", message).Because("CleanUp")
		remedy = phrase.Say("On %s, and nowhere else, delete the workload and its PVCs. Ramen goes on only then.", left)
	case app.Progression == inventory.ProgressionCleanUp:
		message = phrase.Say("Ramen waits at %s, but nothing shows that the copy which would be left is in use and "+
			"whole.", step).Because("CleanUpNotSafe")
		remedy = phrase.Say("Remove nothing yet. First see that both clusters are up, and that the application serves.")
	case app.Progression == inventory.ProgressionFencing:
		message = phrase.Say("Ramen waits at %s for %s to be fenced, which it never does by itself.", step, left).
			Because("Fencing")
		remedy = phrase.Say("If the failover is meant, set spec.clusterFence of the DRCluster of %s to Fenced. "+
			"That cuts every workload there off from its storage.", left)
	case app.Progression == inventory.ProgressionGlobalAction:
		message = phrase.Say("Ramen waits at %s for the other applications of its replication group.", step).
			Because("ReplicationGroup")
		remedy = phrase.Say("On the hub, give every DRPlacementControl with its global-vgr label the same action " +
			"and target.")
	}
	a.reportOwn(f, message).Remedy = remedy
}

func findStuck(a *audit, f *failover.Verdict) {
	app := f.App
	if !app.IsUnfinished() || a.waitsForPerson(f) && !app.DryRun {
		return
	}
	state, step := phrase.Value("state", string(app.Activity())), phrase.Quoted("progression", app.Progression)
	switch {
	case app.ActionMinutes >= inventory.StuckMinutes:
		a.reportOwn(f, phrase.Quote(phrase.Say("Still %s after %s minutes, at step %s", state,
			phrase.Number("minutes", inventory.StuckMinutes), step), app.HoldUp())).errorIf(true)
	case app.ActionSeenAt != nil:
		a.reportOwn(f, phrase.Quote(phrase.Say("%s at step %s, and Ramen gives no usable start time", state, step),
			app.HoldUp()).Because("NoStartTime"))
	}
}
