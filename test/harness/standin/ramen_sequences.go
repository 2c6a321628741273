package standin

import (
	"slices"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const (
	deployedOn  = "drplacementcontrol.ramendr.openshift.io/last-app-deployment-cluster"
	waitsOnUser = "WaitOnUserToCleanUp"
	cleaningUp  = "Cleaning Up"
	completed   = "Completed"
)

// Status is what a DRPlacementControl says at one point of an action.
type Status struct {
	Phase, Progression   string
	Available, PeerReady bool
	// Arrived is true once the annotation names the cluster that the action asks for.
	Arrived bool
}

// sequence is what Ramen goes through for an action. A test holds it to the recordings of the real one.
func sequence(action string, isDiscovered bool) []Status {
	if action == "Failover" {
		return slices.DeleteFunc([]Status{
			{Phase: "FailingOver", Progression: "WaitingForResourceRestore"},
			{Phase: "FailedOver", Progression: "WaitForReadiness"},
			{Phase: "FailedOver", Progression: cleaningUp, Available: true, Arrived: true},
			{Phase: "FailedOver", Progression: waitsOnUser, Available: true, Arrived: true},
			{Phase: "FailedOver", Progression: completed, Available: true, PeerReady: true, Arrived: true},
		}, func(s Status) bool { return s.Progression == waitsOnUser && !isDiscovered })
	}
	stopping := "RunningFinalSync"
	if isDiscovered {
		stopping = waitsOnUser
	}
	return []Status{
		{Phase: "Initiating", Progression: "PreparingFinalSync", Available: !isDiscovered, PeerReady: true},
		{Phase: "Relocating", Progression: stopping, PeerReady: true},
		{Phase: "Relocating", Progression: "WaitingForResourceRestore"},
		{Phase: "Relocating", Progression: "WaitForReadiness"},
		{Phase: "Relocated", Progression: completed, Available: true, PeerReady: true, Arrived: true},
	}
}

// ramenObject has what Ramen reads and writes of a DRCluster or a DRPlacementControl.
type ramenObject struct {
	metav1.ObjectMeta `json:"metadata"`

	Spec struct {
		ClusterFence, Action, FailoverCluster, PreferredCluster string
		ProtectedNamespaces                                     []string
		DRPolicyRef                                             struct{ Name string }
	} `json:"spec"`
	Status struct {
		Phase             string             `json:"phase"`
		Progression       string             `json:"progression,omitempty"`
		ActionStartTime   *metav1.Time       `json:"actionStartTime,omitempty"`
		LastGroupSyncTime *metav1.Time       `json:"lastGroupSyncTime,omitempty"`
		Conditions        []metav1.Condition `json:"conditions"`
	} `json:"status"`
}

func (o *ramenObject) report(conditionType string, holds bool, reason, message string) {
	status := metav1.ConditionFalse
	if holds {
		status = metav1.ConditionTrue
	}
	meta.SetStatusCondition(&o.Status.Conditions, metav1.Condition{
		Type: conditionType, Status: status, Reason: reason, Message: message, ObservedGeneration: o.Generation,
	})
}

// route gives the cluster that an action leaves, and the one that it asks for.
func (o *ramenObject) route() (from, to string) {
	if o.Spec.Action == "Failover" {
		return o.Spec.PreferredCluster, o.Spec.FailoverCluster
	}
	return o.Spec.FailoverCluster, o.Spec.PreferredCluster
}

// next is false for an application that is asked for nothing more.
func (o *ramenObject) next() (next Status, isFirst, exists bool) {
	_, to := o.route()
	hasArrived, all := o.Annotations[deployedOn] == to, sequence(o.Spec.Action, len(o.Spec.ProtectedNamespaces) > 0)
	at := slices.IndexFunc(all, func(s Status) bool {
		return s.Phase == o.Status.Phase && s.Progression == o.Status.Progression && (hasArrived || !s.Arrived)
	})
	if o.Spec.Action == "" || at == len(all)-1 || at < 0 && hasArrived {
		return Status{}, false, false
	}
	return all[at+1], at < 0, true
}

func (o *ramenObject) enter(next Status, isRegional bool) {
	o.Status.Phase, o.Status.Progression = next.Phase, next.Progression
	o.report("Available", next.Available, next.Phase, "")
	if next.PeerReady {
		o.report("PeerReady", true, "Success", "")
	} else {
		o.report("PeerReady", false, "NotStarted", "")
	}
	switch next.Progression {
	case cleaningUp:
		o.Status.LastGroupSyncTime = nil
		o.report("Protected", false, "Progressing", "")
	case completed:
		if isRegional {
			o.Status.LastGroupSyncTime = new(metav1.Now())
		}
		o.report("Protected", true, "Protected", "")
	}
}

// fence moves a DRCluster one phase on.
func (o *ramenObject) fence() (isNew bool) {
	during := map[string]string{"Fenced": "Fencing", "Unfenced": "Unfencing"}[o.Spec.ClusterFence]
	switch {
	case during == "" || o.Status.Phase == o.Spec.ClusterFence:
		return false
	case o.Status.Phase == during:
		o.Status.Phase = o.Spec.ClusterFence
	default:
		o.Status.Phase = during
	}
	o.report("Validated", true, "Succeeded", "")
	o.report("Fenced", o.Status.Phase == "Fenced" || o.Status.Phase == "Unfencing", o.Status.Phase, "")
	return true
}
