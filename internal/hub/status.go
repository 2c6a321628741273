package hub

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/hub/collector"
	"github.com/odf-topology/odf-topology/internal/hub/copies"
	"github.com/odf-topology/odf-topology/internal/kube/version"
	"github.com/odf-topology/odf-topology/internal/web/replica"
	"github.com/odf-topology/odf-topology/pkg/store"
)

// stalledAfter is how old the heartbeat may be. It beats each second, and a takeover fits in.
const stalledAfter = 8 * time.Second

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
			Type: condition.Type, Status: string(condition.Status), Reason: condition.Reason, Message: condition.Message,
			LastTransitionTime: condition.LastTransitionTime.UTC().Truncate(time.Second),
		}
	}
	return described
}

func (s *service) status() api.Status {
	snapshot, collectedAt := s.replica.Current()
	collecting := s.collector.Status()
	status := api.Status{Version: version.String(), CollectedAt: collectedAt, Collector: collecting.Collecting}

	available := metav1.Condition{Type: "Available", Status: metav1.ConditionTrue, Reason: "SnapshotLoaded"}
	progressing := metav1.Condition{Type: "Progressing", Status: metav1.ConditionFalse, Reason: "Settled"}
	if snapshot != nil {
		status.Revision = new(snapshot.Revision.String())
	} else {
		available.Status, available.Reason, available.Message = metav1.ConditionFalse, "NoSnapshot", replica.ErrNotReady.Error()
	}
	if snapshot == nil || collecting.Listing {
		progressing.Status, progressing.Reason, progressing.Message = metav1.ConditionTrue, "Loading", "the fleet is being read"
	}
	status.Conditions = s.conditions.update(available, progressing, s.degraded())
	return status
}

func (s *service) isDegraded() bool { return s.degraded().Status == metav1.ConditionTrue }

// degraded gives the gravest problem as the reason, and all of them in the message.
func (s *service) degraded() metav1.Condition {
	condition := metav1.Condition{Type: "Degraded", Status: metav1.ConditionFalse, Reason: "AsExpected"}
	var messages []string
	note := func(reason string, err error) {
		if err == nil {
			return
		}
		if messages = append(messages, err.Error()); len(messages) == 1 {
			condition.Status, condition.Reason = metav1.ConditionTrue, reason
		}
	}

	databaseErr, collectErr := s.replica.Problem(), s.collector.Status().Problem
	switch {
	case errors.Is(databaseErr, store.ErrNewerSchema):
		note("NewerSchema", databaseErr)
	case databaseErr != nil:
		note("DatabaseUnavailable", databaseErr)
	case errors.Is(collectErr, store.ErrOtherHub):
		note("DatabaseOfAnotherHub", fmt.Errorf("%w. Its facts are served and not updated; start with --adopt-database to take it over", collectErr))
	case errors.Is(collectErr, collector.ErrHubUnreachable):
		note("HubUnreachable", collectErr)
	default:
		note("CollectionFailing", collectErr)
	}
	if fleet := s.fleet(); fleet != nil {
		for _, kind := range fleet.NotListed() {
			note("CollectionFailing", fmt.Errorf("the facts that rest on %s objects are stale: %s", kind.Subject, kind.Message))
		}
	}
	if _, collectedAt := s.replica.Current(); collectedAt != nil && time.Since(*collectedAt) > stalledAfter {
		note("CollectionStalled", fmt.Errorf("no collector has been in step with the hub since %s", collectedAt.Format(time.RFC3339)))
	}
	note("SettingsNotApplied", s.settings.Problem())
	note("HistoryNearlyFull", historyProblem(s.replica.HistorySize()))
	switch err := s.copies.Problem(); {
	case errors.Is(err, copies.ErrTooLarge):
		note("CopiesTooLarge", err)
	case errors.Is(err, copies.ErrLeftBehind):
		note("CopiesLeftBehind", err)
	default:
		note("CopiesFailing", err)
	}
	condition.Message = strings.Join(messages, "; ")
	return condition
}
