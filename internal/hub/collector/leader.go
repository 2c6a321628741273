package collector

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/odf-topology/odf-topology/internal/facts"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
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

// leader is the collector while it holds the lease. Another may have stored newer facts than its caches
// hold, so its watches start from consistent lists, or catch up after it has taken the lease.
type leader struct {
	*Collector
	lease    *store.Lease
	hubUID   string
	watches  *watches
	unlisted *unlistedKinds
	throttle throttle
	pace     pace
	clock    *clock

	stored map[facts.Owner][]inventory.Fact
	// inherited stands in for stored in the first write to a wiped database.
	inherited map[facts.Owner][]inventory.Fact
	mco       facts.MCOSettings
	// lacksRamen is true while the hub is known not to serve DRPlacementControls.
	lacksRamen bool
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

func newLeader(c *Collector, lease *store.Lease, hubUID string) *leader {
	fleet, hasRevision := lease.Stored()
	l := &leader{
		Collector: c, lease: lease, hubUID: hubUID, watches: c.following.watches, unlisted: newUnlistedKinds(fleet),
		throttle: throttle{}, pace: pace{}, clock: newClock(), stored: facts.ByOwner(fleet), syncedAt: time.Now(),
		lacksRamen: !fleet.HasApplicationKind(),
	}
	if last := c.lastFleet(); last != nil && !hasRevision {
		l.inherited = facts.ByOwner(last)
	}
	// What was removed while no one was watching shows only as a stored owner that resolves to nothing.
	for owner := range l.stored {
		l.watches.mark(owner)
	}
	l.watches.mark(facts.MCO)
	l.lastProbe.Store(&probeResult{startedAt: facts.Timestamp(time.Now())})
	return l
}

func (l *leader) run(ctx context.Context) error {
	var running sync.WaitGroup
	defer running.Wait()
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)

	running.Go(func() { end(l.keepProbing(ctx)) })
	running.Go(func() { end(l.keepLease(ctx)) })
	running.Go(func() { (&pruner{store: l.Store, lease: l.lease}).run(ctx, l.Settings) })

	l.report(Status{Collecting: true, Listing: true})
	for {
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-l.watches.wake:
		}
		status, err := l.flush(ctx)
		if endsLeadership(err) {
			return err
		}
		if ctx.Err() == nil {
			l.report(status)
		}
		if err != nil {
			select {
			case <-ctx.Done():
			case <-time.After(retryWriteAfter):
				signal(l.watches.wake)
			}
		}
	}
}

// endsLeadership is false for a database that is merely down: if no one else has taken over when it returns, the leader
// goes on.
func endsLeadership(err error) bool {
	return errors.Is(err, store.ErrLeaseLost) || errors.Is(err, store.ErrNoSchema)
}

// keepProbing notices a hub that hangs, which a quiet watch cannot.
func (l *leader) keepProbing(ctx context.Context) error {
	answered := time.Now()
	return wait.PollUntilContextCancel(ctx, heartbeatEvery, false, func(ctx context.Context) (bool, error) {
		startedAt := time.Now()
		hubUID, err := l.Probe(ctx)
		if err == nil && hubUID != l.hubUID {
			return false, errOtherHubAnswers
		}
		if err == nil {
			answered = time.Now()
		}
		if err == nil && l.lastProbe.Load().err != nil {
			l.watches.retry()
		}
		l.lastProbe.Store(&probeResult{facts.Timestamp(startedAt), err, time.Since(answered) > yieldAfter})
		signal(l.watches.wake)
		return false, nil
	})
}

// keepLease renews apart from the writes, so that a slow list or a slow hub does not cost the lease.
func (l *leader) keepLease(ctx context.Context) error {
	return wait.PollUntilContextCancel(ctx, heartbeatEvery, true, func(ctx context.Context) (bool, error) {
		if l.lastProbe.Load().yielding {
			return false, nil
		}
		if err := l.lease.Renew(ctx, nil); endsLeadership(err) {
			return false, err
		}
		return false, nil
	})
}
