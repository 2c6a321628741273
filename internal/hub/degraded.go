package hub

import (
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/odf-topology/odf-topology/internal/hub/collector"
	"github.com/odf-topology/odf-topology/internal/hub/copies"
	"github.com/odf-topology/odf-topology/pkg/store"
)

// asExpected is the reason of Degraded while nothing is wrong.
const asExpected = "AsExpected"

// problem is one cause of the Degraded condition. It is none while err is nil.
type problem struct {
	reason string
	err    error
}

// degraded gives the gravest problem as the reason, and all of them in the message.
func (s *service) degraded() metav1.Condition {
	condition := metav1.Condition{Type: "Degraded", Status: metav1.ConditionFalse, Reason: asExpected}
	problems := slices.Concat([]problem{s.pipelineProblem()}, s.stalenessProblems(), []problem{
		{"SettingsNotApplied", s.settings.Problem()},
		{"HistoryNearlyFull", historyProblem(s.replica.HistorySize())},
		copiesProblem(s.copies.Problem()),
	})
	var messages []string
	for _, p := range problems {
		if p.err == nil {
			continue
		}
		if messages == nil {
			condition.Status, condition.Reason = metav1.ConditionTrue, p.reason
		}
		messages = append(messages, p.err.Error())
	}
	condition.Message = strings.Join(messages, "; ")
	return condition
}

// conditionLogger logs each new reason of Degraded. A replica that is not ready gets no request for /status.
func (s *service) conditionLogger() func() {
	last := asExpected
	return func() {
		for _, c := range s.status().Conditions {
			if c.Type == "Degraded" && c.Reason != last {
				last = c.Reason
				slog.Info("The Degraded condition has changed", "status", c.Status, "reason", c.Reason,
					"message", c.Message)
			}
		}
	}
}

func (s *service) isDegraded() bool { return s.degraded().Status == metav1.ConditionTrue }

// pipelineProblem is why facts do not get from the hub to this replica's snapshot.
func (s *service) pipelineProblem() problem {
	replicaErr, collectorErr := s.replica.Problem(), s.collector.Status().Problem
	switch {
	case errors.Is(replicaErr, store.ErrNewerSchema):
		return problem{"NewerSchema", replicaErr}
	case store.IsPermissionDenied(replicaErr):
		return problem{"DatabasePermissionDenied", replicaErr}
	case errors.Is(replicaErr, store.ErrUnavailable), errors.Is(replicaErr, store.ErrNoSchema):
		return problem{"DatabaseUnavailable", replicaErr}
	case replicaErr != nil:
		return problem{"SnapshotFailing", replicaErr}
	case store.IsPermissionDenied(collectorErr):
		return problem{"DatabasePermissionDenied", collectorErr}
	case errors.Is(collectorErr, store.ErrOtherHub):
		return otherHubProblem(collectorErr)
	case s.replica.IsOfAnotherHub():
		return otherHubProblem(store.ErrOtherHub)
	case errors.Is(collectorErr, collector.ErrHubUnreachable):
		return problem{"HubUnreachable", collectorErr}
	}
	return problem{"CollectionFailing", collectorErr}
}

func otherHubProblem(err error) problem {
	const advice = "Its facts are not served; use another database, or start with --adopt-database to take it over"
	return problem{"DatabaseOfAnotherHub", fmt.Errorf("%w. %s", err, advice)}
}

// whyBehind is empty on a standby that cannot reach the hub, for as long as the heartbeat shows that the leader can.
func (s *service) whyBehind() string {
	const beats = 2 * time.Second
	_, collectedAt := s.replica.Current()
	if s.replica.Problem() == nil && (collectedAt == nil || time.Since(*collectedAt) < beats) {
		return ""
	}
	if p := s.pipelineProblem(); p.err != nil {
		return p.reason
	}
	return ""
}

// stalenessProblems are read from the snapshot, so every replica has them.
func (s *service) stalenessProblems() (problems []problem) {
	snapshot, collectedAt := s.replica.Current()
	if snapshot == nil {
		return nil
	}
	for _, kind := range snapshot.Fleet.NotListed() {
		err := fmt.Errorf("the facts that rest on %s objects are stale: %s", kind.Subject, kind.Message)
		problems = append(problems, problem{"CollectionFailing", err})
	}
	if collectedAt != nil && time.Since(*collectedAt) > store.MinGap {
		err := fmt.Errorf("no collector has been synced with the hub since %s", collectedAt.Format(time.RFC3339))
		problems = append(problems, problem{"CollectionStalled", err})
	}
	return problems
}

func copiesProblem(err error) problem {
	switch {
	case errors.Is(err, copies.ErrTooLarge):
		return problem{"CopiesTooLarge", err}
	case errors.Is(err, copies.ErrLeftBehind):
		return problem{"CopiesLeftBehind", err}
	}
	return problem{"CopiesFailing", err}
}
