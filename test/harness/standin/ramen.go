package standin

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/odf-topology/odf-topology/test/harness/apiserver"
)

// ramenObject has what Ramen reads of a DRCluster or a DRPlacementControl.
type ramenObject struct {
	metav1.ObjectMeta `json:"metadata"`

	Spec struct {
		ClusterFence, Action, FailoverCluster, PreferredCluster string
	} `json:"spec"`
	Status struct {
		Phase             string             `json:"phase"`
		Progression       string             `json:"progression,omitempty"`
		ActionStartTime   *metav1.Time       `json:"actionStartTime,omitempty"`
		LastGroupSyncTime *metav1.Time       `json:"lastGroupSyncTime,omitempty"`
		Conditions        []metav1.Condition `json:"conditions"`
	} `json:"status"`
}

func (o *ramenObject) report(conditionType string, status metav1.ConditionStatus) {
	meta.SetStatusCondition(&o.Status.Conditions, metav1.Condition{
		Type: conditionType, Status: status, Reason: o.Status.Phase, ObservedGeneration: o.Generation,
	})
}

// Ramen moves the status of DRClusters and DRPlacementControls on as their specs ask, and records each phase.
// It checks no precondition, so that the record shows a request that came too early.
type Ramen struct {
	// Stop ends it.
	Stop func()

	hub    *apiserver.Server
	mu     sync.Mutex
	phases []string
}

// ramenDelay is how long each phase lasts, which is longer than kubectl takes to start. So a script that does not wait
// gets ahead.
const ramenDelay = 500 * time.Millisecond

// StartRamen starts one, which appends its failures to logFile.
func StartRamen(hub *apiserver.Server, logFile string) *Ramen {
	r, l := &Ramen{hub: hub}, newLoop()
	follow[ramenObject](l, hub, apiserver.Resource("drclusters"), "")
	follow[ramenObject](l, hub, apiserver.Resource("drplacementcontrols"), "")
	r.Stop = l.start(logFile, func(ctx context.Context) error {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(ramenDelay):
		}
		return errors.Join(r.reconcile(ctx, "drplacementcontrols", move), r.reconcile(ctx, "drclusters", fence))
	})
	return r
}

// Phases gives each object's name and new phase, in the order that they came.
func (r *Ramen) Phases() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.phases)
}

func (r *Ramen) reconcile(ctx context.Context, plural string, advance func(*ramenObject) bool) error {
	client := r.hub.Dynamic.Resource(apiserver.Resource(plural))
	list, err := client.List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	for _, item := range list.Items {
		var object ramenObject
		raw, _ := item.MarshalJSON() // It was read from JSON.
		if err := json.Unmarshal(raw, &object); err != nil {
			return err
		}
		if !advance(&object) {
			continue
		}
		r.mu.Lock()
		r.phases = append(r.phases, object.Name+" "+object.Status.Phase)
		r.mu.Unlock()
		patch, _ := json.Marshal(map[string]any{"status": object.Status}) // As above.
		_, err := client.Namespace(object.Namespace).
			Patch(ctx, object.Name, types.MergePatchType, patch, metav1.PatchOptions{}, "status")
		if err != nil {
			return err
		}
	}
	return nil
}

// nextPhase goes through the phase of an action to its end.
func nextPhase(status *string, during, done string) (isNew bool) {
	switch *status {
	case done:
		return false
	case during:
		*status = done
	default:
		*status = during
	}
	return true
}

func fence(cluster *ramenObject) (isNew bool) {
	switch cluster.Spec.ClusterFence {
	case "Fenced":
		isNew = nextPhase(&cluster.Status.Phase, "Fencing", "Fenced")
	case "Unfenced":
		isNew = nextPhase(&cluster.Status.Phase, "Unfencing", "Unfenced")
	}
	cluster.report("Validated", metav1.ConditionTrue)
	cluster.report("Fenced", metav1.ConditionFalse)
	if cluster.Status.Phase == "Fenced" {
		cluster.report("Fenced", metav1.ConditionTrue)
	}
	return isNew
}

func move(app *ramenObject) (isNew bool) {
	status := &app.Status
	switch app.Spec.Action {
	case "Failover":
		isNew = nextPhase(&status.Phase, "FailingOver", "FailedOver")
	case "Relocate":
		isNew = nextPhase(&status.Phase, "Relocating", "Relocated")
	}
	now, isDone := new(metav1.Now()), metav1.ConditionTrue
	status.Progression = "Completed"
	if status.Phase == "FailingOver" || status.Phase == "Relocating" {
		status.Progression, status.ActionStartTime, isDone = "WaitForReadiness", now, metav1.ConditionFalse
	} else if status.LastGroupSyncTime != nil {
		status.LastGroupSyncTime = now
	}
	app.report("Available", isDone)
	app.report("PeerReady", isDone)
	return isNew
}
