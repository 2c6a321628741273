package inventory

import (
	"cmp"
	"slices"
	"strings"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
)

// Ramen's actions, phases and progressions that the rules tell apart.
const (
	ActionFailover = "Failover"
	ActionRelocate = "Relocate"

	phaseInitiating  = "Initiating"
	phaseFailingOver = "FailingOver"
	PhaseFailedOver  = "FailedOver"
	PhaseRelocating  = "Relocating"
	PhaseRelocated   = "Relocated"

	ProgressionCompleted    = "Completed"
	ProgressionPaused       = "Paused"
	ProgressionCleanUp      = "WaitOnUserToCleanUp"
	ProgressionFencing      = "WaitForFencing"
	ProgressionGlobalAction = "WaitOnGlobalAction"
	ProgressionTest         = "TestingFailover"
)

var (
	// CleanUpProgressions come once the volumes are ready on the new cluster.
	CleanUpProgressions = []string{
		"Cleaning Up", ProgressionCleanUp, "CleanupReadiness", "EnsuringVolSyncSetup", "SettingUpVolSyncDest",
	}
	// RestoreProgressions come before that, though the phase may already say that the action is over.
	RestoreProgressions = []string{
		"FailingOverToCluster", "WaitingForResourceRestore", "WaitForReadiness", "CreatingMW", "UpdatingPlRule",
		"UpdatedPlacement",
	}
)

// DeployedProgressions are those of an application that serves.
var DeployedProgressions = slices.Concat([]string{ProgressionCompleted}, CleanUpProgressions, RestoreProgressions)

// RefusalPattern matches the messages of Available with which Ramen declines to begin an action. Nothing else marks
// one: the condition keeps its status and its reason.
const RefusalPattern = `(unable to|cannot) start|missing value for|preferred cluster not valid|t relocate|` +
	`multiple primaries`

// RunsOn is where Ramen last deployed it. The spec is only a request, and phase FailedOver comes before the restore.
func (a *Application) RunsOn() string { return cmp.Or(a.LastDeployedOn, a.PreferredCluster) }

// Destination is where its last action, or test, asks for it to run. It is empty without one.
func (a *Application) Destination() string {
	switch a.Action {
	case ActionFailover:
		return a.FailoverCluster
	case ActionRelocate:
		return a.PreferredCluster
	}
	return ""
}

// Activity is the state as the object alone tells it, so it is never Down.
func (a *Application) Activity() api.WorkloadState {
	switch {
	case a.DeletedAt != nil || a.Phase == "Deleting":
		return api.WorkloadStateDeleting
	case a.Action != "" && a.Action != ActionFailover && a.Action != ActionRelocate:
		return api.WorkloadStateUnknown
	case a.Phase == "" && (a.LastDeployedOn != "" || a.Action != ""):
		return api.WorkloadStateUnknown // A restore of the hub has dropped the status.
	case a.LastDeployedOn == "" && a.Action != "" && a.Progression == ProgressionCompleted:
		return api.WorkloadStateUnknown
	case a.IsInTest() && !a.DryRun:
		return api.WorkloadStateCleaningUp // The real copy has served all along.
	case a.Action != "" && (a.Destination() != a.RunsOn() || a.Refusal != ""):
		return a.activityOnTheWay()
	}
	switch a.Phase {
	case "", "Deploying":
		return api.WorkloadStateEnrolling
	case "Deployed":
		return api.WorkloadStateRunning
	case "WaitForUser":
		return generic.If(a.PeerReadiness.Holds(), api.WorkloadStateRunning, api.WorkloadStateUnknown)
	case phaseInitiating:
		return generic.If(a.Action == "", api.WorkloadStateEnrolling, a.movingState())
	case phaseFailingOver, PhaseRelocating:
		return a.movingState()
	case PhaseFailedOver, PhaseRelocated:
		return a.activityOnArrival()
	}
	return api.WorkloadStateUnknown
}

func (a *Application) movingState() api.WorkloadState {
	switch a.Action {
	case ActionFailover:
		return api.WorkloadStateFailingOver
	case ActionRelocate:
		return api.WorkloadStateRelocating
	}
	return api.WorkloadStateUnknown
}

// activityOnTheWay is for a spec that names another cluster. Until Ramen begins, the status is that of the last action.
func (a *Application) activityOnTheWay() api.WorkloadState {
	during, after := phaseFailingOver, PhaseFailedOver
	if a.Action == ActionRelocate {
		during, after = PhaseRelocating, PhaseRelocated
	}
	isRestoring := slices.Contains(RestoreProgressions, a.Progression) || a.DryRun && a.Progression == ProgressionTest
	switch hasBegun := a.Phase == phaseInitiating || a.Phase == during ||
		a.Phase == after && isRestoring && a.Refusal == ""; {
	case hasBegun && a.DryRun:
		return api.WorkloadStateTesting
	case hasBegun:
		return a.movingState()
	case a.Refusal != "" || a.Available.FailsWith(ReasonError) || a.Available.FailsWith(ProgressionPaused):
		return api.WorkloadStateRefused
	}
	return api.WorkloadStateRequested
}

// activityOnArrival does not trust Available alone: up to 4.18 it is True before the volumes are ready, and on every
// release before the captured objects are restored.
func (a *Application) activityOnArrival() api.WorkloadState {
	isCleaning := slices.Contains(CleanUpProgressions, a.Progression)
	switch {
	case a.Progression == ProgressionTest:
		return api.WorkloadStateTesting // Ramen has yet to end it.
	case slices.Contains(RestoreProgressions, a.Progression) || a.ObjectsReady.Fails() && a.Action != "",
		isCleaning && (a.DataReady.Fails() || a.Available.Fails() && a.Available.Reason != ReasonError):
		return a.movingState()
	case isCleaning:
		return api.WorkloadStateCleaningUp
	case a.Progression == ProgressionCompleted || a.Progression == "":
		return api.WorkloadStateRunning
	}
	return api.WorkloadStateUnknown
}

func (a *Application) Is(states ...api.WorkloadState) bool {
	return slices.Contains(states, a.Activity())
}

// IsDeployed is true if it serves for as long as its cluster does, and nothing else is asked of it.
func (a *Application) IsDeployed() bool {
	return a.Is(api.WorkloadStateRunning, api.WorkloadStateCleaningUp)
}

// IsKnownWhole needs more than a lack of bad news, since the other copy is then deleted. Ramen names no volume if it
// has restored none.
func (a *Application) IsKnownWhole() bool {
	return a.LastDeployedOn != "" && a.Available.Holds() && a.DataReady.Holds() && !a.ObjectsReady.Fails() &&
		len(a.Volumes) > 0
}

// isRestoring is true while the status tells of a failover that is not through, whatever the spec has become since.
func (a *Application) isRestoring() bool {
	return a.Phase == phaseFailingOver ||
		a.Phase == PhaseFailedOver && slices.Contains(RestoreProgressions, a.Progression)
}

func (a *Application) IsMoving() bool {
	return a.Is(api.WorkloadStateFailingOver, api.WorkloadStateRelocating)
}

func (a *Application) AwaitsStart() bool {
	return a.Is(api.WorkloadStateRequested, api.WorkloadStateRefused)
}

// IsUnfinished is true of an action or a test that Ramen has begun, until it serves.
func (a *Application) IsUnfinished() bool {
	return a.IsMoving() || a.Is(api.WorkloadStateTesting) && a.Progression != ProgressionTest
}

// StateOn adds what is known of the cluster that it runs on.
func (f *Fleet) StateOn(home Side, app *Application) api.WorkloadState {
	switch {
	case !app.IsDeployed():
		return app.Activity()
	case home.Cluster == nil:
		return api.WorkloadStateUnknown
	case home.IsCutOff() || f.DRCluster(app.RunsOn()).HasFence():
		return api.WorkloadStateDown
	case home.HasUnknownAvailability():
		return api.WorkloadStateUnknown
	}
	return app.Activity()
}

func (a *Application) IsOverdue() bool {
	return a.ActionMinutes >= RequestedMinutes && a.Is(api.WorkloadStateRequested)
}

// IsStuck is true of an action that Ramen refuses, or that has passed its time.
func (a *Application) IsStuck() bool {
	return a.Is(api.WorkloadStateRefused) || a.IsOverdue() || a.IsUnfinished() && a.ActionMinutes >= StuckMinutes
}

// HoldUp is the condition that says why an unfinished action does not serve yet.
func (a *Application) HoldUp() *Condition {
	switch {
	case a.Available.Fails():
		return a.Available
	case a.DataReady.Fails():
		return a.DataReady
	case a.ObjectsReady.Fails():
		return a.ObjectsReady
	case a.Protected.Fails():
		return a.Protected
	}
	return nil
}

// ExplainsItsConditions is true while an action accounts for PeerReady, Protected and the sync time all being bad.
func (a *Application) ExplainsItsConditions() bool {
	return a.Is(api.WorkloadStateFailingOver, api.WorkloadStateTesting) || a.Progression == ProgressionTest
}

type neededFenceKey string

// NeedsItsFence is true unless every application that shares a cluster's storage is known not to be leaving it,
// whoever may see that application.
func (f *Fleet) NeedsItsFence(cluster string) bool {
	return !f.KnowsAll(KindApplication) || Keep(&f.PartOf(cluster).Memo, neededFenceKey(cluster), func() bool {
		return slices.ContainsFunc(f.ApplicationsWith(cluster), func(app *Application) bool {
			isLeaving := app.RunsOn() == cluster || app.Action == ActionFailover && app.FailoverCluster != cluster
			return app.Is(api.WorkloadStateUnknown) || app.isRestoring() ||
				app.Action != "" && !app.IsDeployed() && isLeaving
		})
	})
}

// TestServes is true while the copy of a test failover is ready for use.
func (a *Application) TestServes() bool {
	return a.DryRun && a.Progression == ProgressionTest && a.Available.Holds() && !a.DataReady.Fails() &&
		!a.ObjectsReady.Fails()
}

// IsInTest is true from the request of a test failover until its copy is gone. One that is being promoted is not.
func (a *Application) IsInTest() bool {
	return a.DryRun && a.Action == ActionFailover || a.HasTestCopy && (a.Action == "" || a.Destination() == a.RunsOn())
}

// Left gives the cluster that its way back leads to, or is empty. A relocation makes its target the preferred cluster,
// so only Home tells one that went home from one that left.
func (f *Fleet) Left(app *Application) string {
	policy := f.Policy(app.Policy)
	switch {
	case app.IsAway():
		return app.PreferredCluster
	case app.Action != ActionRelocate || policy == nil || app.Home == app.RunsOn() || app.Home != "" &&
		!slices.Contains(policy.Clusters, app.Home):
		return ""
	}
	others := slices.DeleteFunc(policy.Mentions(), func(name string) bool { return name == app.RunsOn() })
	return strings.Join(generic.FirstOf(others, 1), "")
}

// IsAway is true from the request of a failover until the relocation to the preferred cluster is through.
func (a *Application) IsAway() bool {
	if a.Action == ActionRelocate {
		return !a.Is(api.WorkloadStateRunning)
	}
	return a.RunsOn() != a.PreferredCluster ||
		a.Action == ActionFailover && !a.DryRun && a.FailoverCluster != a.PreferredCluster
}

func (a *Application) IsDiscovered() bool { return a.Workload != nil && a.Workload.Discovered }
