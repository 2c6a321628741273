package store

import (
	"context"
	"time"

	"github.com/odf-topology/odf-topology/pkg/store/internal/queries"
)

const pruneBatch = 5000

// Prune forgets what is older than the retention. It never touches the present.
func (s *Store) Prune(ctx context.Context, retention time.Duration) error {
	params := queries.PruneRevisionsParams{Batch: pruneBatch, Seconds: retention.Seconds()}
	return s.prune(ctx, func(ctx context.Context) (int64, error) { return s.queries.PruneRevisions(ctx, params) })
}

// PruneToSize forgets the oldest history, until at most maxBytes are left. It never touches the present.
func (s *Store) PruneToSize(ctx context.Context, maxBytes int64) error {
	params := queries.PruneRevisionsToSizeParams{Batch: pruneBatch, MaxBytes: maxBytes}
	return s.prune(ctx, func(ctx context.Context) (int64, error) { return s.queries.PruneRevisionsToSize(ctx, params) })
}

// prune works in short transactions. Revisions go first, so that a reader gets ErrGone and never a fleet with holes.
func (s *Store) prune(ctx context.Context, pruneRevisions func(context.Context) (int64, error)) error {
	steps := []func(context.Context) (int64, error){
		pruneRevisions,
		s.queries.PruneSyncTimes,
		s.queries.PruneGaps,
		func(ctx context.Context) (int64, error) { return s.queries.PruneChanges(ctx, pruneBatch) },
	}
	for _, t := range tables {
		steps = append(steps, func(ctx context.Context) (int64, error) {
			result, err := s.pool.Exec(ctx, t.sql(pruneRows), pruneBatch)
			return result.RowsAffected(), err
		})
	}
	for _, step := range steps {
		for deleted := int64(pruneBatch); deleted == pruneBatch; {
			err := s.attempt(ctx, "prune the history", bulkTimeout, func(ctx context.Context) (err error) {
				deleted, err = step(ctx)
				return err
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}
