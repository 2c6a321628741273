package collect

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/odf-topology/odf-topology/internal/moment"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
	"github.com/odf-topology/odf-topology/pkg/store"
)

const (
	heartbeatEvery  = time.Second
	retryWriteAfter = 250 * time.Millisecond
	// resignAfter lets a replica that can reach the hub take over from one that cannot.
	resignAfter = 10 * time.Second
	// blipFor is how long a watch may fail before it is a problem: a relist is routine.
	blipFor = 2 * time.Second
)

var errOtherHubAnswers = errors.New("another hub now answers at this address")

// term is one holding of the lease. Its watches start with it, from consistent lists,
// so a replica can never write from caches that are older than what another has stored.
type term struct {
	*Collector
	lease   *store.Lease
	hubUID  string
	watches *watches

	stored map[unit][]aggregate.Fact
	// inherited stands in for stored in the first write to a wiped database.
	inherited  map[unit][]aggregate.Fact
	mcoVersion string
	wasInStep  time.Time

	lastProbe atomic.Pointer[probeResult]
	// beat is the time of the last probe that was recorded as the heartbeat.
	beat *time.Time
}

type probeResult struct {
	startedAt *time.Time
	err       error
}

func newTerm(c *Collector, lease *store.Lease, hubUID string) *term {
	t := &term{Collector: c, lease: lease, hubUID: hubUID, watches: newWatches(c.Hub), wasInStep: time.Now()}
	fleet, hasRevision := lease.Stored()
	t.stored = byUnit(fleet)
	if last := c.LastKnown(); last != nil && !hasRevision {
		t.inherited = byUnit(last)
	}
	// What was removed while no one was watching shows only as a stored unit that resolves to nothing.
	for u := range t.stored {
		t.watches.mark(u)
	}
	t.watches.mark(mcoUnit)
	t.lastProbe.Store(&probeResult{startedAt: moment.Of(time.Now())})
	return t
}

func byUnit(fleet *aggregate.Fleet) map[unit][]aggregate.Fact {
	units := map[unit][]aggregate.Fact{}
	for _, fact := range fleet.Facts() {
		u := unitOf(fact)
		units[u] = append(units[u], fact)
	}
	return units
}

func (t *term) run(ctx context.Context) error {
	var running sync.WaitGroup
	defer running.Wait()
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)

	for _, feeders := range t.watches.feeding {
		for _, watch := range feeders {
			running.Go(func() { watch.Run(ctx) })
		}
	}
	running.Go(func() { end(t.keepProbing(ctx)) })
	running.Go(func() { end(t.keepLease(ctx)) })
	running.Go(func() { t.keepPruning(ctx) })

	t.report(Status{Collecting: true, Listing: true})
	for {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-t.watches.wake:
		}
		problem, err := t.flush(ctx)
		if endsTerm(err) {
			return err
		} else if ctx.Err() == nil {
			t.report(Status{Collecting: true, Listing: t.beat == nil, Problem: cmp.Or(err, problem)})
		}
		if err != nil {
			select {
			case <-ctx.Done():
			case <-time.After(retryWriteAfter):
				signal(t.watches.wake)
			}
		}
	}
}

// endsTerm is false for a database that is merely down: if no one else has taken over when it returns, the term goes on.
func endsTerm(err error) bool {
	return errors.Is(err, store.ErrLeaseLost) || errors.Is(err, store.ErrNoSchema)
}

// flush writes the units that have changed, and the heartbeat if all is in step. problem is why it is not.
func (t *term) flush(ctx context.Context) (problem, err error) {
	// Read before the changes are taken, so that the heartbeat claims no more than this write holds.
	probe := t.lastProbe.Load()
	ready, inStep, problem := t.watches.readiness()
	if inStep {
		t.wasInStep = time.Now()
	} else if time.Since(t.wasInStep) < blipFor {
		problem = nil
	}
	problem = cmp.Or(probe.err, problem)
	if _, hasRevision := t.lease.Stored(); !hasRevision && !inStep {
		return problem, nil // The first revision is a whole fleet.
	}
	if version := t.Settings().MCOVersion; version != t.mcoVersion {
		t.mcoVersion = version
		t.watches.mark(mcoUnit)
	}

	units := t.watches.take(ready)
	resolved, changes := t.resolve(units)
	beat := t.beat
	if inStep && probe.err == nil {
		beat = probe.startedAt
	}
	if len(changes) > 0 || beat != t.beat {
		if err := t.lease.Write(ctx, changes, beat); err != nil {
			for _, u := range units {
				t.watches.mark(u)
			}
			return problem, err
		}
		t.Wrote()
	}
	t.beat, t.inherited = beat, nil
	for i, u := range units {
		if t.stored[u] = resolved[i]; resolved[i] == nil {
			delete(t.stored, u)
		}
	}
	return problem, nil
}

func (t *term) resolve(units []unit) (resolved [][]aggregate.Fact, changes []aggregate.Change) {
	now := moment.Of(time.Now())
	var before, after []aggregate.Fact
	for _, u := range units {
		memory := t.stored[u]
		if memory == nil {
			memory = t.inherited[u]
		}
		facts := t.watches.resolve(u, memory, t.mcoVersion, now)
		resolved, before, after = append(resolved, facts), append(before, t.stored[u]...), append(after, facts...)
	}
	return resolved, aggregate.Diff(before, after)
}

// keepProbing notices a hub that hangs, which a quiet watch cannot.
func (t *term) keepProbing(ctx context.Context) error {
	answered := time.Now()
	return wait.PollUntilContextCancel(ctx, heartbeatEvery, false, func(ctx context.Context) (bool, error) {
		startedAt := time.Now()
		hubUID, err := t.probe(ctx)
		switch {
		case err == nil && hubUID != t.hubUID:
			return false, errOtherHubAnswers
		case err == nil:
			answered = startedAt
		case time.Since(answered) > resignAfter:
			return false, err
		}
		t.lastProbe.Store(&probeResult{moment.Of(startedAt), err})
		signal(t.watches.wake)
		return false, nil
	})
}

// keepLease renews apart from the writes, so that a slow list or a slow hub does not cost the lease.
func (t *term) keepLease(ctx context.Context) error {
	return wait.PollUntilContextCancel(ctx, heartbeatEvery, true, func(ctx context.Context) (bool, error) {
		if err := t.lease.Renew(ctx, nil); endsTerm(err) {
			return false, err
		}
		return false, nil
	})
}

func (t *term) keepPruning(ctx context.Context) {
	var prunedAt time.Time
	wait.UntilWithContext(ctx, func(ctx context.Context) {
		retention := t.Settings().Retention
		if retention == 0 || time.Since(prunedAt) < min(retention/4, time.Hour) {
			return
		}
		prunedAt = time.Now()
		if err := t.Store.Prune(ctx, retention); err != nil && ctx.Err() == nil {
			slog.Warn("Cannot prune the history", "error", err)
		}
	}, heartbeatEvery)
}
