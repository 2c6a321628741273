package store

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/store/internal/queries"
)

// Head is the newest revision.
type Head struct {
	Revision Revision
	// CollectedAt is when the collector was last known to be synced with the hub.
	CollectedAt *time.Time
	// HubUID names the hub that the database belongs to.
	HubUID string
	// HistoryStart is the time of the oldest revision that is kept.
	HistoryStart time.Time
	// SigningKey is a secret that all replicas of one database share.
	SigningKey string
	// SyncVersion rises with each write of sync times.
	SyncVersion int64
	// HistoryBytes estimates the size of the kept history, and MaxHistoryBytes is the size at which it is pruned.
	HistoryBytes, MaxHistoryBytes int64
}

// Head reads the newest revision, or fails with ErrEmpty.
func (s *Store) Head(ctx context.Context) (head Head, err error) {
	err = s.attempt(ctx, "read the newest revision", quickTimeout, func(ctx context.Context) error {
		row, err := s.queries.Head(ctx)
		if errors.Is(err, pgx.ErrNoRows) {
			return ErrEmpty
		} else if err != nil {
			return err
		}
		head = Head{
			Revision: Revision{row.Number, row.Token}, CollectedAt: row.CollectedAt, SigningKey: row.SigningKey,
			SyncVersion: row.SyncVersion, HistoryStart: row.HistoryStart, HubUID: row.HubUid,
			HistoryBytes: row.HistoryBytes, MaxHistoryBytes: cmp.Or(row.MaxHistoryBytes, DefaultMaxHistoryBytes),
		}
		return checkSchemaVersion(row.SchemaVersion)
	})
	return head, err
}

// RevisionAt finds the revision that held at a time, or fails with ErrGone.
func (s *Store) RevisionAt(ctx context.Context, at time.Time) (revision Revision, err error) {
	err = s.attempt(ctx, "find a past revision", quickTimeout, func(ctx context.Context) error {
		row, err := s.queries.RevisionAt(ctx, at)
		if errors.Is(err, pgx.ErrNoRows) {
			return ErrGone
		}
		revision = Revision(row)
		return err
	})
	return revision, err
}

// Check fails with ErrGone unless the database holds the revision.
func (s *Store) Check(ctx context.Context, revision Revision) error {
	return s.attempt(ctx, "look for a revision", quickTimeout, func(ctx context.Context) error {
		return requireRevision(ctx, s.queries, revision)
	})
}

func requireRevision(ctx context.Context, q *queries.Queries, revision Revision) error {
	exists, err := q.RevisionExists(ctx, queries.RevisionExistsParams(revision))
	if err == nil && !exists {
		return ErrGone
	}
	return err
}

// Load reads the whole fleet as it was at a revision, or fails with ErrGone. It shares all that it can with like, or if
// that is nil, with what this process has written.
func (s *Store) Load(ctx context.Context, revision Revision, like *inventory.Fleet) (*inventory.Fleet, error) {
	var facts []inventory.Fact
	like = cmp.Or(like, s.written.Load())
	err := s.read(ctx, "load the fleet", bulkTimeout, func(ctx context.Context, tx pgx.Tx) error {
		if err := requireRevision(ctx, s.queries.WithTx(tx), revision); err != nil {
			return err
		}
		var batch pgx.Batch
		for _, t := range tables {
			batch.Queue(t.sql(selectAsOf), revision.Number).Query(func(rows pgx.Rows) error {
				return t.scan(rows, func(fact inventory.Fact, _ int64, _ bool) {
					facts = append(facts, like.Own(s.written.Load().Own(fact)))
				})
			})
		}
		return tx.SendBatch(ctx, &batch).Close()
	})
	if err != nil {
		return nil, err
	}
	if like == nil {
		return inventory.NewFleet(facts...), nil
	}
	return like.Apply(inventory.Diff(like.Facts(), facts)), nil
}
