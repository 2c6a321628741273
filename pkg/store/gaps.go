package store

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/store/internal/queries"
)

// MinGap is the shortest time between two heartbeats that counts as a gap. A takeover fits in.
const MinGap = 8 * time.Second

// MaxGaps is how many Gaps gives: the newest.
const MaxGaps = 1000

// GapAt gives the start of the stored gap that a time lies in, or nil.
func (s *Store) GapAt(ctx context.Context, at time.Time) (start *time.Time, err error) {
	err = s.attempt(ctx, "look for a gap", quickTimeout, func(ctx context.Context) error {
		began, err := s.queries.GapAt(ctx, at)
		if err == nil {
			start = new(began.UTC())
		} else if errors.Is(err, pgx.ErrNoRows) {
			return nil
		}
		return err
	})
	return start, err
}

// Gaps gives the stored gaps of a span, oldest first. Its ends are more exact as times, where those are not nil.
func (s *Store) Gaps(ctx context.Context, span Span, since, until *time.Time) (gaps []api.Gap, err error) {
	err = s.attempt(ctx, "read the gaps", quickTimeout, func(ctx context.Context) error {
		rows, err := s.queries.GapsBetween(ctx, queries.GapsBetweenParams{
			Since: since, Until: until, After: span.After.Revision.Number, Next: span.Through.Number + 1,
		})
		gaps = make([]api.Gap, 0, len(rows))
		for _, row := range slices.Backward(rows) {
			gaps = append(gaps, api.Gap{From: row.BeganAt.UTC(), To: new(row.EndedAt.UTC())})
		}
		return err
	})
	return gaps, err
}
