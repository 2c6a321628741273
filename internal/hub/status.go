package hub

import (
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/kube/version"
	"github.com/odf-topology/odf-topology/internal/web/replica"
)

// conditions remembers when each condition last changed.
type conditions struct {
	mu   sync.Mutex
	list []metav1.Condition
}

func (c *conditions) update(latest ...metav1.Condition) []api.Condition {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, condition := range latest {
		meta.SetStatusCondition(&c.list, condition)
	}
	described := make([]api.Condition, len(c.list))
	for i, condition := range c.list {
		described[i] = api.Condition{
			Type: condition.Type, Status: string(condition.Status), Reason: condition.Reason,
			Message:            condition.Message,
			LastTransitionTime: condition.LastTransitionTime.UTC().Truncate(time.Second),
		}
	}
	return described
}

func (s *service) status() api.Status {
	snapshot, collectedAt := s.replica.Current()
	collecting := s.collector.Status()
	status := api.Status{Version: version.String(), CollectedAt: collectedAt, Collector: collecting.Collecting}
	status.Hub, status.HistoryStart = &s.hubConfig.Host, s.replica.HistoryStart()
	status.HistoryIsFull = s.replica.IsFull()
	// From within a cluster every API server has the same address, which the hub's own claim tells apart.
	if snapshot != nil && snapshot.Fleet.HubAddress() != "" {
		status.Hub = new(snapshot.Fleet.HubAddress())
	}

	available := metav1.Condition{Type: "Available", Status: metav1.ConditionTrue, Reason: "SnapshotLoaded"}
	progressing := metav1.Condition{Type: "Progressing", Status: metav1.ConditionFalse, Reason: "Settled"}
	if snapshot != nil {
		status.Revision = new(snapshot.Revision.String())
	} else {
		available.Status = metav1.ConditionFalse
		available.Reason = "NoSnapshot"
		available.Message = replica.ErrNotReady.Error()
	}
	if snapshot == nil || collecting.Listing {
		progressing.Status = metav1.ConditionTrue
		progressing.Reason = "Loading"
		progressing.Message = "the fleet is being read"
	}
	status.Conditions = s.conditions.update(available, progressing, s.degraded())
	return status
}
