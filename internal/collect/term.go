package collect

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/moment"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
	"github.com/odf-topology/odf-topology/pkg/store"
)

const (
	heartbeatEvery  = time.Second
	retryWriteAfter = 250 * time.Millisecond
	// yieldAfter lets a replica that can reach the hub take over from one that cannot.
	yieldAfter = 10 * time.Second
	// blipFor is how long a watch may fail before it is a problem: a relist is routine.
	blipFor = 2 * time.Second
)

var errOtherHubAnswers = errors.New("another hub now answers at this address")

// term is one holding of the lease. Its watches start with it, from consistent lists,
// so a replica can never write from caches that are older than what another has stored.
type term struct {
	*Collector
	lease    *store.Lease
	hubUID   string
	watches  *watches
	unlisted *unlistedKinds
	throttle throttle

	stored map[unit][]aggregate.Fact
	// inherited stands in for stored in the first write to a wiped database.
	inherited  map[unit][]aggregate.Fact
	mcoVersion string
	syncedAt   time.Time

	lastProbe atomic.Pointer[probeResult]
	// handledProbe is the last probe that flush has seen.
	handledProbe *probeResult
	// beat is the time of the last probe that was recorded as the heartbeat.
	beat *time.Time
}

type probeResult struct {
	startedAt *time.Time
	err       error
	// yielding is true once the hub has been away for so long that the lease is left to run out. The watches go on:
	// if no one else has taken the lease when the hub returns, they resume and nothing is listed again.
	yielding bool
}

func newTerm(c *Collector, lease *store.Lease, hubUID string) *term {
	fleet, hasRevision := lease.Stored()
	t := &term{
		Collector: c, lease: lease, hubUID: hubUID, watches: newWatches(c.Hub), unlisted: newUnlistedKinds(fleet),
		throttle: throttle{}, stored: byUnit(fleet), syncedAt: time.Now(),
	}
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

	for _, watch := range t.watches.all {
		running.Go(func() { watch.Run(ctx) })
	}
	running.Go(func() { end(t.keepProbing(ctx)) })
	running.Go(func() { end(t.keepLease(ctx)) })
	running.Go(func() { (&pruner{store: t.Store, lease: t.lease}).run(ctx, t.Settings) })

	t.report(Status{Collecting: true, Listing: true})
	for {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-t.watches.wake:
		}
		status, err := t.flush(ctx)
		if endsTerm(err) {
			return err
		}
		if ctx.Err() == nil {
			t.report(status)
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

// flush writes the units that have changed, and the heartbeat if the watches are synced.
func (t *term) flush(ctx context.Context) (Status, error) {
	// Read before the changes are taken, so that the heartbeat claims no more than this write holds.
	probe := t.lastProbe.Load()
	if probe != t.handledProbe {
		t.handledProbe = probe
		for _, cluster := range t.throttle.due(time.Now()) {
			t.watches.mark(clusterUnit(cluster))
		}
	}
	readiness := t.assess(probe)
	status := Status{Collecting: !probe.yielding, Listing: t.beat == nil, Problem: probe.err}
	if readiness.synced {
		t.syncedAt = time.Now()
	}
	if status.Problem == nil && time.Since(t.syncedAt) >= blipFor {
		status.Problem = readiness.problem
	}
	_, hasRevision := t.lease.Stored()
	if probe.yielding || !hasRevision && !readiness.synced {
		return status, nil // The first revision is a whole fleet.
	}

	beat := t.beat
	if readiness.synced && probe.err == nil {
		beat = probe.startedAt
	}
	err := t.write(ctx, readiness.ready, beat)
	if err != nil {
		status.Problem = err
	}
	status.Listing = t.beat == nil
	return status, err
}

// assess brings the conditions of the kinds that cannot be listed up to date, and says what can be written.
func (t *term) assess(probe *probeResult) readiness {
	states := t.watches.states()
	_, hasRevision := t.lease.Stored()
	hubAnswers := probe.err == nil && states[kindManagedCluster].Current()
	if !hubAnswers {
		t.unlisted.hubFailed()
	}
	heartbeat := t.beat
	if heartbeat == nil {
		heartbeat = t.lease.LastHeartbeat()
	}
	for kind, state := range states {
		// A first revision without the reports and the views would show every cluster as having no storage.
		isAwaited := !hasRevision && (kind == kindReport || kind == kindView)
		if !state.Current() && (!hubAnswers || isAwaited) {
			continue
		}
		if t.unlisted.update(kind, state, heartbeat, time.Now()) {
			t.watches.markAffectedBy(kind)
		}
	}
	return t.watches.readiness(states, t.unlisted.conditions)
}

// edit is the step of one unit from what is stored to what is to be.
type edit struct {
	unit    unit
	facts   []aggregate.Fact
	changes []aggregate.Change
}

func (t *term) write(ctx context.Context, ready map[api.FactKind]bool, beat *time.Time) error {
	if version := t.Settings().MCOVersion; version != t.mcoVersion {
		t.mcoVersion = version
		t.watches.mark(mcoUnit)
	}
	now := time.Now()
	var edits []edit
	var changes []aggregate.Change
	for _, u := range t.watches.take(ready) {
		facts := t.resolve(u, now)
		next := edit{u, facts, aggregate.Diff(t.stored[u], facts)}
		edits, changes = append(edits, next), append(changes, next.changes...)
	}
	slices.SortFunc(changes, aggregate.Change.Compare)
	if len(changes) > 0 || beat != t.beat {
		if err := t.lease.Write(ctx, changes, beat); err != nil {
			for _, e := range edits {
				t.watches.mark(e.unit)
			}
			return err
		}
		t.Wrote()
	}
	t.beat, t.inherited = beat, nil
	for _, e := range edits {
		t.remember(e, now)
	}
	return nil
}

func (t *term) resolve(u unit, now time.Time) []aggregate.Fact {
	if u == conditionsUnit {
		return t.unlisted.facts()
	}
	memory := t.stored[u]
	if memory == nil {
		memory = t.inherited[u]
	}
	facts := t.watches.resolve(u, memory, t.mcoVersion, t.unlisted.conditions, moment.Of(now))
	if u.kind == api.FactKindCluster && t.stored[u] != nil {
		return t.throttle.admit(u.key.Name, t.stored[u], facts, now)
	}
	return facts
}

func (t *term) remember(e edit, now time.Time) {
	// A cluster's first facts are the present, and no history yet.
	if e.unit.kind == api.FactKindCluster && t.stored[e.unit] != nil && len(e.changes) > 0 {
		t.throttle.charge(e.unit.key.Name, e.changes, now)
	}
	if e.facts == nil {
		delete(t.stored, e.unit)
	} else {
		t.stored[e.unit] = e.facts
	}
}

// keepProbing notices a hub that hangs, which a quiet watch cannot.
func (t *term) keepProbing(ctx context.Context) error {
	answered := time.Now()
	return wait.PollUntilContextCancel(ctx, heartbeatEvery, false, func(ctx context.Context) (bool, error) {
		startedAt := time.Now()
		hubUID, err := t.probe(ctx)
		if err == nil && hubUID != t.hubUID {
			return false, errOtherHubAnswers
		}
		if err == nil {
			answered = time.Now()
		}
		t.lastProbe.Store(&probeResult{moment.Of(startedAt), err, time.Since(answered) > yieldAfter})
		signal(t.watches.wake)
		return false, nil
	})
}

// keepLease renews apart from the writes, so that a slow list or a slow hub does not cost the lease.
func (t *term) keepLease(ctx context.Context) error {
	return wait.PollUntilContextCancel(ctx, heartbeatEvery, true, func(ctx context.Context) (bool, error) {
		if t.lastProbe.Load().yielding {
			return false, nil
		}
		if err := t.lease.Renew(ctx, nil); endsTerm(err) {
			return false, err
		}
		return false, nil
	})
}
