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
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	clusterv1 "open-cluster-management.io/api/cluster/v1"

	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
)

// Ramen moves the status of DRClusters and DRPlacementControls on as their specs ask, and records each step.
// It waits for no fence, so that the record shows a request that came too early.
type Ramen struct {
	// Stop ends it.
	Stop func()

	hub  *apiserver.Server
	loop *loop

	mu     sync.Mutex
	record []Event
	// By the application's name.
	stalledAt          map[string]string
	refused, isCleaned map[string]bool
}

// Event is a status that the stand-in has written. A DRCluster's has only a phase.
type Event struct {
	Name string
	Status
}

// StartRamen starts one, which appends its failures to logFile. Each status lasts for delay. If that is longer than
// kubectl takes to start, a script that does not wait gets ahead.
func StartRamen(hub *apiserver.Server, delay time.Duration, logFile string) *Ramen {
	r := &Ramen{
		hub: hub, loop: newLoop(),
		stalledAt: map[string]string{}, refused: map[string]bool{}, isCleaned: map[string]bool{},
	}
	for _, plural := range []string{"drclusters", "drplacementcontrols", "managedclusters"} {
		follow[metav1.PartialObjectMetadata](r.loop, hub, apiserver.Resource(plural), "")
	}
	r.Stop = r.loop.start(logFile, func(ctx context.Context) error {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(delay):
		}
		r.mu.Lock()
		defer r.mu.Unlock()
		return errors.Join(r.reconcile(ctx, "drplacementcontrols", r.move), r.reconcile(ctx, "drclusters", r.fence))
	})
	return r
}

// Events are in the order that they came.
func (r *Ramen) Events() []Event {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.record)
}

// Stall keeps an application at a progression, or at none if that is empty.
func (r *Ramen) Stall(name, progression string) { r.set(func() { r.stalledAt[name] = progression }) }

// Refuse has it decline an application's actions, as Ramen does when the target has no group.
func (r *Ramen) Refuse(name string) { r.set(func() { r.refused[name] = true }) }

// CleanUp stands for the person who deletes a discovered workload. It ends one wait.
func (r *Ramen) CleanUp(name string) { r.set(func() { r.isCleaned[name] = true }) }

func (r *Ramen) set(change func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change()
	r.loop.wake()
}

func (r *Ramen) reconcile(
	ctx context.Context, plural string, advance func(context.Context, *ramenObject) (bool, error),
) error {
	list, err := r.hub.Dynamic.Resource(apiserver.Resource(plural)).List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	for _, item := range list.Items {
		var object ramenObject
		if err := convert(&item, &object); err != nil {
			return err
		}
		isNew, err := advance(ctx, &object)
		if isNew && err == nil {
			err = r.patch(ctx, plural, &object, []any{
				map[string]any{"op": "add", "path": "/status", "value": mergeStatus(&item, &object)},
			}, types.JSONPatchType, "status")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func convert(from, to any) error {
	raw, err := json.Marshal(from)
	return errors.Join(err, json.Unmarshal(raw, to))
}

// mergeStatus keeps the fields that the stand-in does not know.
func mergeStatus(stored *unstructured.Unstructured, object *ramenObject) map[string]any {
	status, _, _ := unstructured.NestedMap(stored.Object, "status")
	delete(status, "lastGroupSyncTime")
	_ = convert(object.Status, &status) // Strings and times.
	return status
}

func (r *Ramen) patch(
	ctx context.Context, plural string, object *ramenObject, patch any, kind types.PatchType, subresource ...string,
) error {
	raw, _ := json.Marshal(patch) // As above.
	_, err := r.hub.Dynamic.Resource(apiserver.Resource(plural)).Namespace(object.Namespace).
		Patch(ctx, object.Name, kind, raw, metav1.PatchOptions{}, subresource...)
	return err
}

func (r *Ramen) get(ctx context.Context, plural, name string, into any) error {
	object, err := r.hub.Dynamic.Resource(apiserver.Resource(plural)).Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	return convert(object, into)
}

func (r *Ramen) fence(_ context.Context, cluster *ramenObject) (bool, error) {
	if !cluster.fence() {
		return false, nil
	}
	r.record = append(r.record, Event{cluster.Name, Status{Phase: cluster.Status.Phase}})
	return true, nil
}

func (r *Ramen) move(ctx context.Context, app *ramenObject) (bool, error) {
	next, isFirst, exists := app.next()
	if !exists || !isFirst && r.stalledAt[app.Name] == app.Status.Progression {
		return false, nil
	}
	from, to := app.route()
	switch {
	case isFirst && r.refused[app.Name]:
		app.report("Available", true, app.Status.Phase,
			"unable to start failover, spec.FailoverCluster ("+to+") is not a valid Secondary target")
		return true, nil
	case isFirst:
		app.Status.ActionStartTime = new(metav1.Now())
	case app.Status.Progression == waitsOnUser:
		if !r.isCleaned[app.Name] {
			return false, nil
		}
		r.isCleaned[app.Name] = false
	case app.Status.Progression == cleaningUp:
		var old clusterv1.ManagedCluster
		if err := r.get(ctx, "managedclusters", from, &old); err != nil ||
			!meta.IsStatusConditionTrue(old.Status.Conditions, clusterv1.ManagedClusterConditionAvailable) {
			return false, err
		}
	}
	var policy struct {
		Spec struct{ SchedulingInterval string }
	}
	if err := r.get(ctx, "drpolicies", app.Spec.DRPolicyRef.Name, &policy); err != nil {
		return false, err
	}
	if next.Arrived {
		annotate := map[string]any{"metadata": map[string]any{"annotations": map[string]string{deployedOn: to}}}
		if err := r.patch(ctx, "drplacementcontrols", app, annotate, types.MergePatchType); err != nil {
			return false, err
		}
	}
	if next.Progression == completed {
		views := odftest.Join(odftest.GroupView(app.Namespace, app.Name, to, true),
			odftest.GroupView(app.Namespace, app.Name, from, false))
		if err := r.hub.Apply(ctx, views); err != nil {
			return false, err
		}
	}
	app.enter(next, policy.Spec.SchedulingInterval != "0m" && policy.Spec.SchedulingInterval != "")
	r.record = append(r.record, Event{app.Name, next})
	return true, nil
}
