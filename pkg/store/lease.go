package store

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/store/internal/queries"
)

// LeaseDuration is how long a lease lasts without a write or a renewal, by the database's clock.
const LeaseDuration = 4 * time.Second

var (
	// ErrLeaseHeld means that another replica is collecting.
	ErrLeaseHeld = errors.New("another replica holds the lease")
	// ErrLeaseLost means that the holder must start over: another has taken the lease, or the database is no longer as
	// the holder left it.
	ErrLeaseLost = errors.New("the lease is lost")
	// ErrOtherHub means that the database belongs to another hub.
	ErrOtherHub = errors.New("the database belongs to another hub")
)

// Bid asks for the lease.
type Bid struct {
	// Holder is unique to the process.
	Holder string
	// HubUID is the UID of the hub's kube-system namespace.
	HubUID string
	// Adopt takes the database even if it belongs to another hub.
	Adopt bool
	// Known is the fleet at revision KnownAt, or nil. If that is the newest revision, the fleet is not read again.
	Known   *inventory.Fleet
	KnownAt Revision
}

// Lease is the right to write. Renew and Release may be called from any goroutine, and the other methods from one.
type Lease struct {
	store  *Store
	holder string
	epoch  int64
	fleet  *inventory.Fleet
	// collectedAt is the heartbeat as the lease found it.
	collectedAt *time.Time

	// mu keeps a renewal from checking a revision that a write is just replacing.
	mu       sync.Mutex
	revision Revision
}

// IsLeased reports whether a replica of the given hub is known to hold the lease. It is false after an error.
func (s *Store) IsLeased(ctx context.Context, hubUID string) bool {
	ctx, cancel := context.WithTimeout(ctx, quickTimeout)
	defer cancel()
	present, err := s.queries.GetCollector(ctx)
	return err == nil && present.Held && present.HubUid == hubUID
}

// Acquire takes the lease if it is free, and reads the facts that writes will build on.
func (s *Store) Acquire(ctx context.Context, bid Bid) (*Lease, error) {
	lease := &Lease{store: s, holder: bid.Holder, fleet: inventory.NewFleet()}
	err := s.attempt(ctx, "take the lease", quickTimeout, func(ctx context.Context) error {
		// Looking first keeps standbys from locking the row that the holder needs.
		version, err := s.queries.SchemaVersion(ctx)
		err = errors.Join(err, checkSchemaVersion(version))
		if err != nil {
			return err
		}
		switch present, err := s.queries.GetCollector(ctx); {
		case errors.Is(err, pgx.ErrNoRows):
		case err != nil:
			return err
		case present.HubUid != bid.HubUID && !bid.Adopt:
			return fmt.Errorf("%w, whose kube-system UID is %s; this hub's is %s", ErrOtherHub, present.HubUid,
				bid.HubUID)
		case present.HubUid == bid.HubUID && present.Held && present.Holder != bid.Holder:
			return ErrLeaseHeld
		}
		lease.epoch, err = s.queries.AcquireLease(ctx, queries.AcquireLeaseParams{
			HubUid: bid.HubUID, Holder: bid.Holder, Seconds: LeaseDuration.Seconds(), Adopt: bid.Adopt,
		})
		if errors.Is(err, pgx.ErrNoRows) {
			return ErrLeaseHeld
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	head, err := s.Head(ctx)
	if errors.Is(err, ErrEmpty) {
		return lease, nil
	} else if err != nil {
		return nil, err
	}
	lease.revision, lease.collectedAt = head.Revision, head.CollectedAt
	if bid.Known != nil && bid.KnownAt == head.Revision {
		lease.fleet = bid.Known
		return lease, nil
	}

	// Reading a large fleet can take longer than the lease lasts.
	var renewing sync.WaitGroup
	defer renewing.Wait()
	loaded := make(chan struct{})
	defer close(loaded)
	renewing.Go(func() {
		// A lost lease shows at the first write.
		wait.Until(func() { _ = lease.Renew(ctx, nil) }, LeaseDuration/4, loaded)
	})
	lease.fleet, err = s.Load(ctx, head.Revision, bid.Known)
	if err != nil {
		return nil, err
	}
	return lease, nil
}

// Stored returns the facts as the holder has last read or written them, and whether there is a revision at all.
func (l *Lease) Stored() (*inventory.Fleet, bool) { return l.fleet, l.revision != Revision{} }

// LastHeartbeat is the last heartbeat of the earlier holders, or nil.
func (l *Lease) LastHeartbeat() *time.Time { return l.collectedAt }

// Renew extends the lease. Unless it is nil, collectedAt is recorded as the heartbeat, which makes no revision.
func (l *Lease) Renew(ctx context.Context, collectedAt *time.Time) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.store.attempt(ctx, "renew the lease", quickTimeout, func(ctx context.Context) error {
		return l.fence(ctx, l.store.queries, l.revision, collectedAt)
	})
}

func (l *Lease) fence(ctx context.Context, q *queries.Queries, newest Revision, collectedAt *time.Time) error {
	matched, err := q.RenewLease(ctx, queries.RenewLeaseParams{
		Holder: l.holder, Epoch: l.epoch, Token: newest.Token, SchemaVersion: schemaVersion,
		Seconds: LeaseDuration.Seconds(), CollectedAt: collectedAt, MinGap: MinGap.Seconds(),
	})
	if err == nil && matched == 0 {
		return ErrLeaseLost
	}
	return err
}

// fenced runs statements that make no revision, in a transaction that only the holder can commit.
func (l *Lease) fenced(ctx context.Context, action string, run func(context.Context, *queries.Queries) error) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.store.attempt(ctx, action, quickTimeout, func(ctx context.Context) error {
		return pgx.BeginTxFunc(ctx, l.store.pool, pgx.TxOptions{BeginQuery: beginWrite}, func(tx pgx.Tx) error {
			q := l.store.queries.WithTx(tx)
			if err := l.fence(ctx, q, l.revision, nil); err != nil {
				return err
			}
			return run(ctx, q)
		})
	})
}

// Release lets another replica take over at once.
func (l *Lease) Release(ctx context.Context) error {
	l.store.written.Store(nil)
	return l.store.attempt(ctx, "release the lease", time.Second, func(ctx context.Context) error {
		return l.store.queries.ReleaseLease(ctx, queries.ReleaseLeaseParams{Holder: l.holder, Epoch: l.epoch})
	})
}
