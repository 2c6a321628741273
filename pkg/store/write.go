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

	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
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
func (l *Lease) Write(ctx context.Context, changes []inventory.Change, collectedAt *time.Time) error {
	if len(changes) == 0 {
		return l.Renew(ctx, collectedAt)
	}
	fleet := l.fleet.Apply(changes)
	l.store.written.Store(fleet) // A reader may see the commit before this call does.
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
				if err := writeRevision(ctx, tx, next, changes, fleet); err != nil {
					return err
				}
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

func writeRevision(
	ctx context.Context, tx pgx.Tx, revision Revision, changes []inventory.Change, after *inventory.Fleet,
) error {
	row := queries.AddRevisionParams{Number: revision.Number, Token: revision.Token}
	for first := 0; first < len(changes); first += rowsPerStatement {
		// Chunk by chunk, since a transaction that is idle for long is dropped.
		row.Bytes += int64(SizeOfChanges(changes[first:min(first+rowsPerStatement, len(changes))]))
		if err := writeChunk(ctx, tx, revision, changes, first, after); err != nil {
			return err
		}
	}
	_, err := queries.New(tx).AddRevision(ctx, row)
	return err
}
