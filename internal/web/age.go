package web

import (
	"context"
	"fmt"
	"time"

	"github.com/odf-topology/odf-topology/internal/web/replica"
	"github.com/odf-topology/odf-topology/pkg/store"
)

// age is how old the facts of an answer are.
type age struct {
	CollectedAt *time.Time `json:"collectedAt"`
	Current     bool       `json:"current"`
}

func ageAt(moment time.Time, collectedAt *time.Time) age {
	if collectedAt == nil {
		return age{}
	}
	return age{new(collectedAt.UTC().Truncate(time.Second)), replica.IsCurrent(moment, collectedAt)}
}

// setPresentAge takes files to be current as of their own moment.
func (s *server) setPresentAge(e *exchange) {
	if s.History == nil {
		e.age = age{s.Moment, true}
	} else if e.snapshot != nil {
		e.age = ageAt(time.Now(), e.snapshot.Fleet.DRCollectedAt(e.heartbeat))
	}
}

// warnIfBehind does not wait for the facts to be a minute old: a site can be lost in that minute.
func (s *server) warnIfBehind(e *exchange, collectedAt *time.Time) {
	if s.Problem == nil || collectedAt == nil {
		return
	}
	cause := s.Problem()
	if cause == "" && time.Since(*collectedAt) <= store.MinGap {
		return
	}
	if cause != "" {
		cause = " (" + cause + ")"
	}
	e.warnings = append(e.warnings, fmt.Sprintf(`299 - "the service is not following the hub%s, and its facts are `+
		`from %s: drtopo --direct reads the hub itself"`, cause, collectedAt.UTC().Format(time.RFC3339)))
}

// setPastAge needs the snapshot of that time.
func (s *server) setPastAge(ctx context.Context, e *exchange, at time.Time) error {
	gap, err := s.History.GapAt(ctx, at)
	if e.heartbeat != nil && at.Sub(*e.heartbeat) > store.MinGap {
		gap = e.heartbeat // It is stored only when it ends.
	}
	if gap != nil {
		e.age = age{CollectedAt: ageAt(at, e.snapshot.Fleet.DRCollectedAt(gap)).CollectedAt}
	} else {
		e.age = ageAt(at, e.snapshot.Fleet.DRCollectedAt(&at))
	}
	return err
}
