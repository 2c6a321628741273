package store

import (
	"context"
	"time"

	"github.com/odf-topology/odf-topology/pkg/store/internal/queries"
)

// WriteSyncTimes overwrites the sync times of some applications, by key. It makes no revision.
func (l *Lease) WriteSyncTimes(ctx context.Context, times map[string]time.Time) error {
	var rows queries.WriteSyncTimesParams
	for key, at := range times {
		rows.Keys, rows.Times = append(rows.Keys, key), append(rows.Times, at)
	}
	return l.fenced(ctx, "write the sync times", func(ctx context.Context, q *queries.Queries) error {
		return q.WriteSyncTimes(ctx, rows)
	})
}

// SyncTimes reads those that were written after a Head's SyncVersion. After zero, that is all.
func (s *Store) SyncTimes(ctx context.Context, after int64) (map[string]time.Time, error) {
	times := map[string]time.Time{}
	err := s.attempt(ctx, "read the sync times", quickTimeout, func(ctx context.Context) error {
		rows, err := s.queries.ListSyncTimes(ctx, after)
		for _, row := range rows {
			times[row.Key] = row.SyncedAt
		}
		return err
	})
	return times, err
}
