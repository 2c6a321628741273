package lab

import (
	"cmp"
	"context"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/fleet"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
)

const (
	quickViews = 2 * time.Second
	leaseLife  = 5 * time.Minute
)

// ViewDelay is the longest that a change on a cluster takes to reach the hub.
func (l *Lab) ViewDelay() time.Duration { return cmp.Or(l.ViewInterval, quickViews) + tick }

// workManager is ACM's addon that holds the view agent. The klusterlet judges it by its lease.
func workManager(cluster string) string {
	return fmt.Sprintf(`apiVersion: %s
kind: ManagedClusterAddOn
metadata: {namespace: %s, name: work-manager}
spec: {}
status: {namespace: %s, healthCheck: {mode: Lease}}`, apiserver.AddonAPI, cluster, fleet.AgentNamespace)
}

// refreshViews stands in for ACM's view agent. It answers a new view at once, and then at each interval.
func (s *Site) refreshViews(ctx context.Context) error {
	age := s.get("Lease", fleet.AgentNamespace, "work-manager").age("spec.renewTime")
	switch works := s.works(ViewAgent); {
	case !works && age < leaseLife:
		return s.renewLease(ctx, time.Now().Add(-leaseLife)) // It spares a story the wait.
	case !works:
		return nil
	case age > time.Minute:
		if err := s.renewLease(ctx, time.Now()); err != nil {
			return err
		}
	}
	hub := s.lab.Hub()
	return hub.each("ManagedClusterView", func(view object) error {
		if view.GetNamespace() != s.Name || time.Since(s.viewedAt[view.GetUID()]) < s.lab.ViewDelay()-tick {
			return nil
		}
		s.viewedAt[view.GetUID()] = time.Now()
		return s.refreshView(ctx, hub, view)
	})
}

func (s *Site) renewLease(ctx context.Context, at time.Time) error {
	return s.Apply(ctx, fmt.Sprintf(`apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {namespace: %s, name: work-manager}
spec: {renewTime: %s}`, fleet.AgentNamespace, odftest.JSON(metav1.NewMicroTime(at))))
}

// refreshView keeps the old result of an object that is gone, as ACM does.
func (s *Site) refreshView(ctx context.Context, hub *Hub, view object) error {
	kind, name := view.text("spec.scope.kind"), view.text("spec.scope.name")
	viewed, updated := s.get(kind, view.text("spec.scope.namespace"), name), object{view.DeepCopy()}
	status, _ := updated.field("status").(fields)
	if status == nil {
		status = fields{}
	}
	processing := newCondition("Processing", metav1.ConditionTrue, "GetResourceProcessing")
	if viewed.exists() {
		status["result"] = viewed.Object
	} else {
		// Ramen knows a missing object by the end of this message.
		processing.Status, processing.Reason = metav1.ConditionFalse, "GetResourceFailed"
		processing.Message = "failed to get resource with err: " +
			apierrors.NewNotFound(s.resources[kind].GroupResource(), name).Error()
	}
	if old := view.items("status.conditions"); len(old) == 0 || old[0].text("reason") != processing.Reason {
		status["conditions"] = []metav1.Condition{processing}
	}
	if odftest.JSON(status) == odftest.JSON(view.field("status")) {
		return nil
	}
	updated.Object["status"] = status
	_, err := hub.ClientFor(view.Unstructured).UpdateStatus(ctx, updated.Unstructured, metav1.UpdateOptions{})
	return err
}
