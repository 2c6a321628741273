package store

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"time"

	"github.com/jackc/pgerrcode"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"golang.org/x/sync/errgroup"

	"github.com/odf-topology/odf-topology/pkg/aggregate"
	"github.com/odf-topology/odf-topology/pkg/store/internal/queries"
)

const (
	// rowsPerStatement keeps each statement, and the pause before it, short.
	rowsPerStatement = 1000
	// timePerChange is added to a write's deadline. A change takes about a twentieth of it.
	timePerChange = 2 * time.Millisecond
	// beginWrite makes the server drop a holder that is paused inside the transaction, and with it the holder's row
	// locks.
	beginWrite = "BEGIN; SET LOCAL idle_in_transaction_session_timeout = '4s'"
)

// Write stores changes as one revision, in one transaction. Each fact may change once, and each Before must be
// what is stored. With no changes it only renews. After an error other than ErrLeaseLost it is safe to call again.
func (l *Lease) Write(ctx context.Context, changes []aggregate.Change, collectedAt *time.Time) error {
	if len(changes) == 0 {
		return l.Renew(ctx, collectedAt)
	}
	fleet := l.fleet.Apply(changes)
	l.mu.Lock()
	defer l.mu.Unlock()
	next := Revision{l.revision.Number + 1, 1 + rand.Int64N(math.MaxInt64)} // It need only differ; it is no secret.
	err := l.store.attempt(ctx, "write a revision", quickTimeout+time.Duration(len(changes))*timePerChange,
		func(ctx context.Context) error {
			return pgx.BeginTxFunc(ctx, l.store.pool, pgx.TxOptions{BeginQuery: beginWrite}, func(tx pgx.Tx) error {
				q := l.store.queries.WithTx(tx)
				// The fence locks the lease row, so no one can take over before this commits or fails.
				if err := l.fence(ctx, q, l.revision, collectedAt); err != nil {
					return err
				}
				events, err := writeRevision(ctx, tx, next, changes, fleet)
				if err != nil {
					return err
				}
				// Before the commit, which wakes the readers. If it fails, no one will ask for this revision.
				l.store.written.Store(&written{fleet, Span{l.revision.End(), next}, events})
				if len(changes) > rowsPerStatement {
					return l.fence(ctx, q, next, nil) // A long write must not commit a lease that has run out.
				}
				return nil
			})
		})
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok && refusal.Code == pgerrcode.UniqueViolation {
		return errors.Join(ErrLeaseLost, err)
	} else if err == nil {
		l.revision, l.fleet = next, fleet
	}
	return err
}

// writeRevision encodes each chunk while Postgres stores the one before. It returns the events if they are one chunk.
func writeRevision(
	ctx context.Context, tx pgx.Tx, revision Revision, changes []aggregate.Change, after *aggregate.Fleet,
) ([]Event, error) {
	group, sending := errgroup.WithContext(ctx)
	chunks := make(chan *chunk)
	group.Go(func() error {
		defer close(chunks)
		for first := 0; first < len(changes) && sending.Err() == nil; first += rowsPerStatement {
			encoded, err := encodeChunk(revision, changes, first, after)
			if err != nil {
				return err
			}
			select {
			case chunks <- encoded:
			case <-sending.Done():
			}
		}
		return sending.Err()
	})
	var events []Event
	row := queries.AddRevisionParams{Number: revision.Number, Token: revision.Token}
	group.Go(func() error {
		for encoded := range chunks {
			if err := encoded.send(ctx, tx); err != nil {
				return err
			}
			events, row.Bytes = encoded.events, row.Bytes+int64(encoded.growth)
		}
		return nil
	})
	if err := group.Wait(); err != nil {
		return nil, err
	}
	committedAt, err := queries.New(tx).AddRevision(ctx, row)
	if err != nil || len(events) < len(changes) {
		return nil, err
	}
	for i := range events {
		events[i].Time = committedAt
	}
	return events, nil
}

type written struct {
	fleet  *aggregate.Fleet
	span   Span
	events []Event
}

// Written gives the fleet that a Lease of this Store has last tried to write, or nil. If the database has that
// revision, there is no need to read it back.
func (s *Store) Written() (*aggregate.Fleet, Revision) {
	if last := s.written.Load(); last != nil {
		return last.fleet, last.span.Through
	}
	return nil, Revision{}
}

// WrittenChanges gives the events of a span with no query, if they are those of that last write and it was small.
// Otherwise it gives nil. The caller must know that the database has the span's end, and must not edit the events.
func (s *Store) WrittenChanges(span Span) []Event {
	if last := s.written.Load(); last != nil && last.span == span {
		return last.events
	}
	return nil
}
