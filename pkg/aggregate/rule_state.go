package aggregate

import (
	"cmp"
	"slices"

	"github.com/odf-topology/odf-topology/api"
)

// Ramen's actions, phases and progressions that the rules tell apart.
const (
	actionFailover = "Failover"
	actionRelocate = "Relocate"

	phaseInitiating  = "Initiating"
	phaseFailingOver = "FailingOver"
	phaseFailedOver  = "FailedOver"
	phaseRelocating  = "Relocating"
	phaseRelocated   = "Relocated"

	progressionCompleted    = "Completed"
	progressionPaused       = "Paused"
	progressionCleanUp      = "WaitOnUserToCleanUp"
	progressionFencing      = "WaitForFencing"
	progressionGlobalAction = "WaitOnGlobalAction"
	progressionTest         = "TestingFailover"
)

var (
	// cleanUpProgressions come once the volumes are ready on the new cluster.
	cleanUpProgressions = []string{
		"Cleaning Up", progressionCleanUp, "CleanupReadiness", "EnsuringVolSyncSetup", "SettingUpVolSyncDest",
	}
	// restoreProgressions come before that, though the phase may already say that the action is over.
	restoreProgressions = []string{
		"FailingOverToCluster", "WaitingForResourceRestore", "WaitForReadiness", "CreatingMW", "UpdatingPlRule",
		"UpdatedPlacement",
	}
)

// runsOn is where Ramen last deployed it. The spec is only a request, and phase FailedOver comes before the restore.
func (a *Application) runsOn() string { return cmp.Or(a.LastDeployedOn, a.PreferredCluster) }

// destination is where its last action, or test, asks for it to run. It is empty without one.
func (a *Application) destination() string {
	switch a.Action {
	case actionFailover:
		return a.FailoverCluster
	case actionRelocate:
		return a.PreferredCluster
	}
	return ""
}

// activity is the state as the object alone tells it, so it is never Down.
func (a *Application) activity() api.WorkloadState {
	switch {
	case a.DeletedAt != nil || a.Phase == "Deleting":
		return api.WorkloadStateDeleting
	case a.Action != "" && a.Action != actionFailover && a.Action != actionRelocate:
		return api.WorkloadStateUnknown
	case a.Phase == "" && (a.LastDeployedOn != "" || a.Action != ""):
		return api.WorkloadStateUnknown // A restore of the hub has dropped the status.
	case a.Action != "" && (a.destination() != a.runsOn() || a.Refusal != ""):
		return a.activityOnTheWay()
	}
	switch a.Phase {
	case "", "Deploying":
		return api.WorkloadStateEnrolling
	case "Deployed":
		return api.WorkloadStateRunning
	case "WaitForUser":
		return either(a.PeerReadiness.holds(), api.WorkloadStateRunning, api.WorkloadStateUnknown)
	case phaseInitiating:
		return either(a.Action == "", api.WorkloadStateEnrolling, a.movingState())
	case phaseFailingOver, phaseRelocating:
		return a.movingState()
	case phaseFailedOver, phaseRelocated:
		return a.activityOnArrival()
	}
	return api.WorkloadStateUnknown
}

func (a *Application) movingState() api.WorkloadState {
	switch a.Action {
	case actionFailover:
		return api.WorkloadStateFailingOver
	case actionRelocate:
		return api.WorkloadStateRelocating
	}
	return api.WorkloadStateUnknown
}

// activityOnTheWay is for a spec that names another cluster. Until Ramen begins, the status is that of the last action.
func (a *Application) activityOnTheWay() api.WorkloadState {
	during, after := phaseFailingOver, phaseFailedOver
	if a.Action == actionRelocate {
		during, after = phaseRelocating, phaseRelocated
	}
	isRestoring := slices.Contains(restoreProgressions, a.Progression) || a.DryRun && a.Progression == progressionTest
	switch hasBegun := a.Phase == phaseInitiating || a.Phase == during ||
		a.Phase == after && isRestoring && a.Refusal == ""; {
	case hasBegun && a.DryRun:
		return api.WorkloadStateTesting
	case hasBegun:
		return a.movingState()
	case a.Refusal != "" || a.Available.failsWith(reasonError) || a.Available.failsWith(progressionPaused):
		return api.WorkloadStateRefused
	}
	return api.WorkloadStateRequested
}

// activityOnArrival does not trust Available alone: up to 4.18 it is True before the volumes are ready, and on every
// release before the captured objects are restored.
func (a *Application) activityOnArrival() api.WorkloadState {
	isCleaning := slices.Contains(cleanUpProgressions, a.Progression)
	switch {
	case a.Progression == progressionTest:
		return api.WorkloadStateTesting // Ramen has yet to end it.
	case slices.Contains(restoreProgressions, a.Progression) || a.ObjectsReady.fails() && a.Action != "",
		isCleaning && (a.DataReady.fails() || a.Available.fails() && a.Available.Reason != reasonError):
		return a.movingState()
	case isCleaning:
		return api.WorkloadStateCleaningUp
	case a.Progression == progressionCompleted || a.Progression == "":
		return api.WorkloadStateRunning
	}
	return api.WorkloadStateUnknown
}

func (a *Application) is(states ...api.WorkloadState) bool {
	return slices.Contains(states, a.activity())
}

// isDeployed is true if it serves for as long as its cluster does, and nothing else is asked of it.
func (a *Application) isDeployed() bool {
	return a.is(api.WorkloadStateRunning, api.WorkloadStateCleaningUp)
}

// isKnownWhole needs more than a lack of bad news, since the other copy is then deleted. Ramen names no volume if it
// has restored none.
func (a *Application) isKnownWhole() bool {
	return a.LastDeployedOn != "" && a.Available.holds() && a.DataReady.holds() && !a.ObjectsReady.fails() &&
		len(a.Volumes) > 0
}

// isRestoring is true while the status tells of a failover that is not through, whatever the spec has become since.
func (a *Application) isRestoring() bool {
	return a.Phase == phaseFailingOver ||
		a.Phase == phaseFailedOver && slices.Contains(restoreProgressions, a.Progression)
}

func (a *Application) isMoving() bool {
	return a.is(api.WorkloadStateFailingOver, api.WorkloadStateRelocating)
}

func (a *Application) awaitsStart() bool {
	return a.is(api.WorkloadStateRequested, api.WorkloadStateRefused)
}

// isUnfinished is true of an action or a test that Ramen has begun, until it serves.
func (a *Application) isUnfinished() bool {
	return a.isMoving() || a.is(api.WorkloadStateTesting) && a.Progression != progressionTest
}

// stateOn adds what is known of the cluster that it runs on.
func (f *Fleet) stateOn(home side, app *Application) api.WorkloadState {
	switch {
	case !app.isDeployed():
		return app.activity()
	case app.runsOn() == "":
		return api.WorkloadStateUnknown
	case home.isCutOff() || f.drClusters.get(app.runsOn(), "").hasFence():
		return api.WorkloadStateDown
	case home.hasUnknownAvailability():
		return api.WorkloadStateUnknown
	}
	return app.activity()
}

// isSound is true of a cluster that is known to be up and to reach its storage.
func (f *Fleet) isSound(name string) bool {
	s, exists := f.sideNamed(name)
	return exists && !s.isCutOff() && !s.hasUnknownAvailability() && s.DeletedAt == nil &&
		s.storageFailure().isEmpty() && !f.drClusters.get(name, "").mayBeFenced()
}

// describeAction is nil unless one is asked for or under way.
func (v View) describeAction(app *Application) *api.ApplicationAction {
	if app.Action == "" || app.is(api.WorkloadStateRunning, api.WorkloadStateDeleting, api.WorkloadStateUnknown,
		api.WorkloadStateEnrolling) {
		return nil
	}
	action := &api.ApplicationAction{Type: either(app.DryRun, api.ActionTypeTest, api.ActionType(app.Action))}
	if to := app.destination(); to != "" && v.sees(to) {
		action.To = &to
	}
	if !app.awaitsStart() {
		action.Step = known(app.Progression)
		if app.ActionSeenAt == nil {
			action.StartedAt = app.ActionStartTime
		}
	}
	return action
}
