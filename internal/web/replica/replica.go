// Package replica keeps a snapshot synced with the store, and gives the past and the change feed.
// It must not import a Kubernetes client or the HTTP layer.
package replica

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/store"
)

const (
	// pollEvery backs up NOTIFY, and is the only signal behind PgBouncer.
	pollEvery = 500 * time.Millisecond
	// silentFor is how long the database may go without answering before that is a problem.
	silentFor = 5 * time.Second
)

// maxStep is the most that is applied change by change. Past it, reading the fleet anew is quicker.
var maxStep = store.PageSize{Events: 5000, Bytes: 16 << 20}

var (
	// ErrNotReady means that there is no snapshot yet.
	ErrNotReady = errors.New("there is no complete snapshot of the fleet yet")
	errSilent   = fmt.Errorf("%w: it does not answer", store.ErrUnavailable)
)

// Snapshot is the fleet at one revision.
type Snapshot struct {
	Fleet    *inventory.Fleet
	Revision store.Revision
}

// Moment is what lags are measured against: the heartbeat, or the time since which the applications cannot be listed.
// The snapshot may be nil.
func (s *Snapshot) Moment(heartbeat *time.Time) *time.Time {
	if s == nil {
		return heartbeat
	}
	for _, condition := range s.Fleet.NotListed() {
		if condition.Subject == "DRPlacementControl" && condition.Since != nil {
			return condition.Since
		}
	}
	return heartbeat
}

// IsCurrent reports whether facts are less than a minute old at a moment. It distrusts a time from the future too.
func IsCurrent(moment time.Time, collectedAt *time.Time) bool {
	return collectedAt != nil && moment.Sub(*collectedAt).Abs() < time.Minute
}

// IsCurrent reports whether all that the snapshot knows about DR is current now.
func (s *Snapshot) IsCurrent(heartbeat *time.Time) bool {
	return IsCurrent(time.Now(), s.Fleet.DRCollectedAt(heartbeat))
}

// present is replaced whole, so that a reader gets a snapshot together with its own age and events.
type present struct {
	snapshot *Snapshot
	head     store.Head
	// syncTimes are as of the head's SyncVersion.
	syncTimes inventory.SyncTimes
	// recent ends at the snapshot's revision.
	recent feed
	// superseded is closed when there is a newer snapshot.
	superseded chan struct{}
}

// Replica follows one database.
type Replica struct {
	store *store.Store
	// checkOwner fails unless the database of that hub may answer.
	checkOwner  func(hubUID string) error
	present     atomic.Pointer[present]
	past        *past
	callerReads *semaphore.Weighted
	wake        chan struct{}

	mu         sync.Mutex
	problem    error
	answeredAt time.Time
}

// New makes a replica that has no snapshot until Run has read one.
func New(s *store.Store, checkOwner func(hubUID string) error) *Replica {
	r := &Replica{
		store: s, past: newPast(), callerReads: semaphore.NewWeighted(maxCallerReads), wake: make(chan struct{}, 1),
		answeredAt: time.Now(), checkOwner: checkOwner,
	}
	r.present.Store(&present{superseded: make(chan struct{})})
	return r
}

// Current gives the newest snapshot, or nil, and when the collector was last synced with the hub.
func (r *Replica) Current() (*Snapshot, *time.Time) {
	now := r.present.Load()
	if r.checkOwner(now.head.HubUID) != nil {
		return nil, nil
	}
	return now.snapshot, now.head.CollectedAt
}

// IsOfAnotherHub reports whether there is a snapshot that Current withholds for that reason.
func (r *Replica) IsOfAnotherHub() bool {
	now := r.present.Load()
	return now.snapshot != nil && errors.Is(r.checkOwner(now.head.HubUID), store.ErrOtherHub)
}

// SyncTimes gives the applications' newest sync times. Read after Current, they are no older than its heartbeat.
func (r *Replica) SyncTimes() inventory.SyncTimes { return r.present.Load().syncTimes }

// SigningKey is a secret that all replicas of the database share.
func (r *Replica) SigningKey() string { return r.present.Load().head.SigningKey }

// HistorySize gives the estimated bytes of the kept history, and the size at which it is pruned.
func (r *Replica) HistorySize() (bytes, limit int64) {
	head := r.present.Load().head
	return head.HistoryBytes, head.MaxHistoryBytes
}

// HistoryStart is the earliest time that can be asked about, or nil while there is no snapshot.
func (r *Replica) HistoryStart() *time.Time {
	if start := r.present.Load().head.HistoryStart; !start.IsZero() {
		return new(start.UTC())
	}
	return nil
}

// Problem says why the replica does not follow the database, or is nil.
func (r *Replica) Problem() error {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.problem == nil && time.Since(r.answeredAt) > silentFor {
		return errSilent
	}
	return r.problem
}

// Wake makes the replica look for a new revision now.
func (r *Replica) Wake() {
	select {
	case r.wake <- struct{}{}:
	default:
	}
}

// Run migrates the database and follows it until ctx ends. It waits for a database that is down, and fails only
// if it finds a newer schema before it has anything to answer from. migrated is called once, when the schema is ready
// and the replica has first tried to read the fleet.
func (r *Replica) Run(ctx context.Context, migrated func()) error {
	var listening sync.WaitGroup
	defer listening.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	listening.Go(func() { r.store.Listen(ctx, r.Wake) })

	migrated = sync.OnceFunc(migrated)
	poll := time.NewTicker(pollEvery)
	defer poll.Stop()
	for hasSchema := false; ; {
		var err error
		if !hasSchema {
			err = r.store.Migrate(ctx)
		}
		if err == nil {
			err = r.advance(ctx)
			hasSchema = !errors.Is(err, store.ErrNoSchema)
			migrated()
		}
		if r.present.Load().snapshot == nil && errors.Is(err, store.ErrNewerSchema) {
			return err
		}
		if ctx.Err() == nil {
			r.note(err)
		}
		select {
		case <-ctx.Done():
			return nil
		case <-r.wake:
		case <-poll.C:
		}
	}
}

func (r *Replica) note(err error) {
	if errors.Is(err, store.ErrEmpty) {
		err = nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if err != nil && r.problem == nil {
		slog.Warn("Cannot follow the database; answering from the last snapshot", "error", err)
	} else if err == nil && r.problem != nil {
		slog.Info("Following the database again")
	}
	r.problem, r.answeredAt = err, time.Now()
}

func (r *Replica) advance(ctx context.Context) error {
	r.past.expire(time.Now())
	head, err := r.store.Head(ctx)
	if err != nil {
		return err
	}
	last := r.present.Load()
	next := *last
	next.head = head
	isNewer := last.snapshot == nil || last.snapshot.Revision != head.Revision
	var events []store.Event
	if isNewer {
		next.snapshot, events, err = r.step(ctx, last.snapshot, head.Revision)
		if err != nil {
			return err
		}
	}
	isReloaded := isNewer && events == nil
	next.syncTimes, err = r.followSyncTimes(ctx, last, head, events, isReloaded)
	if err != nil {
		return err
	}
	if !isNewer {
		r.present.Store(&next)
		return nil
	}
	next.recent, next.superseded = feedFrom(head.Revision.End()), make(chan struct{})
	if !isReloaded {
		next.recent = last.recent.with(events)
	}
	r.present.Store(&next)
	close(last.superseded)
	return nil
}

// followSyncTimes reads the times that were written since the last head, and drops those of deleted applications.
func (r *Replica) followSyncTimes(
	ctx context.Context, last *present, head store.Head, events []store.Event, isReloaded bool,
) (inventory.SyncTimes, error) {
	known, after := last.syncTimes, last.head.SyncVersion
	if isReloaded || head.SyncVersion < after {
		known, after = inventory.SyncTimes{}, 0
	}
	isGone := map[string]bool{}
	for _, event := range events {
		if app, ok := event.Fact().(*inventory.Application); ok {
			isGone[app.Key()] = event.After == nil
		}
	}
	maps.DeleteFunc(isGone, func(_ string, gone bool) bool { return !gone })
	if head.SyncVersion == after && len(isGone) == 0 {
		return known, nil
	}
	times, err := r.store.SyncTimes(ctx, after)
	return known.With(times, slices.Collect(maps.Keys(isGone))), err
}

// step applies the changes up to a revision, and returns them. If they are many, or the snapshot is not in the
// database's history, it loads anew and returns none.
func (r *Replica) step(ctx context.Context, from *Snapshot, to store.Revision) (*Snapshot, []store.Event, error) {
	var like *inventory.Fleet
	if from != nil {
		like = from.Fleet
		span := store.Span{After: from.Revision.End(), Through: to}
		events, _, err := r.store.Changes(ctx, span, store.Filter{}, maxStep)
		if err != nil && !errors.Is(err, store.ErrGone) {
			return nil, nil, err
		}
		if len(events) > 0 && events[len(events)-1].Cursor == to.End() {
			return r.apply(from, events), events, nil
		}
	}
	fleet, err := r.store.Load(ctx, to, like)
	if err != nil {
		return nil, nil, err
	}
	slog.Info("Loaded the fleet", "revision", to.String())
	r.past.diverge(pinnedBytes + 1) // The new snapshot may share nothing with the pinned ones.
	return &Snapshot{fleet, to}, nil, nil
}

func (r *Replica) apply(snapshot *Snapshot, events []store.Event) *Snapshot {
	changes, bytes := make([]inventory.Change, len(events)), 0
	for i, event := range events {
		changes[i] = event.Change
		bytes += event.Bytes + bytesCopiedPerChange
	}
	fleet := snapshot.Fleet.Apply(changes)
	r.past.diverge(bytes + bytesKeptPerFact*snapshot.Fleet.Redone(fleet))
	return &Snapshot{fleet, events[len(events)-1].Cursor.Revision}
}

// IsFull is true once the size limit prunes the history. That takes whole revisions, and so leaves a little room.
func (r *Replica) IsFull() bool {
	bytes, limit := r.HistorySize()
	return limit > 0 && bytes >= limit-limit/20
}
