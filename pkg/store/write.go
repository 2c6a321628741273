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
	// bytesPerChunk keeps each statement and the pause before it short, since an idle transaction is dropped.
	bytesPerChunk = 2 << 20
	// timePerByte is added to a write's deadline, many times what it takes. A revision that cannot meet its deadline
	// would be tried again for ever.
	timePerByte = 2 * time.Microsecond
	// beginWrite makes the server drop a holder that is paused inside the transaction, and with it the holder's row
	// locks.
	beginWrite = "BEGIN; SET LOCAL idle_in_transaction_session_timeout = '4s'"
)

// write is a revision that is about to be stored.
type write struct {
	revision  Revision
	changes   []inventory.Change
	after     *inventory.Fleet
	chunkEnds []int
	bytes     int64
}

// Write stores changes as one revision, in one transaction. Each fact may change once, and each Before must be
// what is stored. With no changes it only renews. After an error other than ErrLeaseLost it is safe to call again.
func (l *Lease) Write(ctx context.Context, changes []inventory.Change, collectedAt *time.Time) error {
	if len(changes) == 0 {
		return l.Renew(ctx, collectedAt)
	}
	w := write{changes: changes, after: l.fleet.Apply(changes)}
	w.chunkEnds, w.bytes = chunkEnds(changes)
	l.store.written.Store(w.after) // A reader may see the commit before this call does.
	l.mu.Lock()
	defer l.mu.Unlock()
	w.revision = Revision{l.revision.Number + 1, 1 + rand.Int64N(math.MaxInt64)} // The token need only differ.
	err := l.store.attempt(ctx, "write a revision", quickTimeout+time.Duration(w.bytes)*timePerByte,
		func(ctx context.Context) error {
			return pgx.BeginTxFunc(ctx, l.store.pool, pgx.TxOptions{BeginQuery: beginWrite}, func(tx pgx.Tx) error {
				return l.writeIn(ctx, tx, w, collectedAt)
			})
		})
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok && refusal.Code == pgerrcode.UniqueViolation {
		return errors.Join(ErrLeaseLost, err)
	} else if err == nil {
		l.revision, l.fleet = w.revision, w.after
	}
	return err
}

func (l *Lease) writeIn(ctx context.Context, tx pgx.Tx, w write, collectedAt *time.Time) error {
	q := l.store.queries.WithTx(tx)
	// The fence locks the lease row, so no one can take over before this commits or fails.
	if err := l.fence(ctx, q, l.revision, collectedAt); err != nil {
		return err
	}
	first := 0
	for _, end := range w.chunkEnds {
		if err := w.writeChunk(ctx, tx, first, end); err != nil {
			return err
		}
		first = end
	}
	row := queries.AddRevisionParams{Number: w.revision.Number, Token: w.revision.Token, Bytes: w.bytes}
	if _, err := q.AddRevision(ctx, row); err != nil {
		return err
	}
	if len(w.chunkEnds) > 1 {
		return l.fence(ctx, q, w.revision, nil) // A long write must not commit a lease that has run out.
	}
	return nil
}

// chunkEnds gives the position after each chunk of the changes, and the size of them all.
func chunkEnds(changes []inventory.Change) (ends []int, bytes int64) {
	var before int64
	for i := range changes {
		bytes += int64(SizeOfChanges(changes[i : i+1]))
		if bytes-before >= bytesPerChunk || i == len(changes)-1 {
			ends, before = append(ends, i+1), bytes
		}
	}
	return ends, bytes
}
