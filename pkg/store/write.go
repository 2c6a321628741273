package store

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/goccy/go-json"
	"github.com/jackc/pgerrcode"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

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
	size := int64(SizeOfChanges(changes))
	l.mu.Lock()
	defer l.mu.Unlock()
	next := Revision{l.revision.Number + 1, 1 + rand.Int64N(math.MaxInt64)} // It need only differ; it is no secret.
	// Before the commit, which wakes the readers. If it fails, no one will ask for this revision.
	l.store.written.Store(&written{fleet, next})
	err := l.store.attempt(ctx, "write a revision", quickTimeout+time.Duration(len(changes))*timePerChange,
		func(ctx context.Context) error {
			return pgx.BeginTxFunc(ctx, l.store.pool, pgx.TxOptions{BeginQuery: beginWrite}, func(tx pgx.Tx) error {
				q := l.store.queries.WithTx(tx)
				// The fence locks the lease row, so no one can take over before this commits or fails.
				if err := l.fence(ctx, q, l.revision, collectedAt); err != nil {
					return err
				}
				if err := writeChanges(ctx, tx, next.Number, changes, fleet); err != nil {
					return err
				}
				revision := queries.AddRevisionParams{Number: next.Number, Token: next.Token, Bytes: size}
				if err := q.AddRevision(ctx, revision); err != nil {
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

type written struct {
	fleet    *aggregate.Fleet
	revision Revision
}

// Written gives the fleet that a Lease of this Store has last tried to write, or nil. If the database has that
// revision, there is no need to read it back.
func (s *Store) Written() (*aggregate.Fleet, Revision) {
	if last := s.written.Load(); last != nil {
		return last.fleet, last.revision
	}
	return nil, Revision{}
}

type changeRow struct {
	Revision int64    `json:"revision"`
	Position int      `json:"position"`
	Kind     string   `json:"kind"`
	Key      string   `json:"key"`
	Clusters []string `json:"clusters"`
	IsLast   bool     `json:"is_last"`
	Bytes    int      `json:"bytes"`
}

func writeChanges(
	ctx context.Context, tx pgx.Tx, revision int64, changes []aggregate.Change, after *aggregate.Fleet,
) error {
	position := 0
	for chunk := range slices.Chunk(changes, rowsPerStatement) {
		if err := writeFacts(ctx, tx, revision, chunk); err != nil {
			return err
		}
		rows := make([]changeRow, len(chunk))
		for i, change := range chunk {
			fact := change.Fact()
			rows[i] = changeRow{
				Revision: revision, Position: position, Kind: string(fact.Kind()), Key: fact.Key(),
				Clusters: after.Touches(change), IsLast: position == len(changes)-1,
				Bytes: SizeOfFacts(change.Before, change.After),
			}
			position++
		}
		encoded, err := json.Marshal(rows)
		if err == nil {
			err = queries.New(tx).AddChanges(ctx, encoded)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func writeFacts(ctx context.Context, tx pgx.Tx, revision int64, changes []aggregate.Change) error {
	var batch pgx.Batch
	var observed []string
	var times []time.Time
	changes = slices.DeleteFunc(slices.Clone(changes), func(change aggregate.Change) bool {
		if !IsObservation(change) {
			return false
		}
		cluster := change.After.(*aggregate.Cluster)
		observed, times = append(observed, cluster.Name), append(times, *cluster.ObservedAt)
		return true
	})
	if len(observed) > 0 {
		batch.Queue(insertObservations, observed, times, revision)
	}
	for _, t := range tables {
		var ended []string
		var begun []map[string]any
		for _, change := range changes {
			if change.Before != nil && change.Before.Kind() == t.kind {
				ended = append(ended, change.Before.Key())
			}
			if change.After != nil && change.After.Kind() == t.kind {
				begun = append(begun, t.row(change.After, revision))
			}
		}
		if len(ended) > 0 {
			batch.Queue(t.sql(closeRows), revision, ended).Exec(func(result pgconn.CommandTag) error {
				if result.RowsAffected() != int64(len(ended)) {
					return ErrLeaseLost
				}
				return nil
			})
		}
		if len(begun) > 0 {
			rows, err := json.Marshal(begun)
			if err != nil {
				return err
			}
			batch.Queue(t.sql(insertRows), rows)
		}
	}
	return tx.SendBatch(ctx, &batch).Close()
}
