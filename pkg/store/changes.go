package store

import (
	"context"
	"fmt"
	"math"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/store/internal/queries"
)

const changesTimeout = 5 * time.Second

// Event is a change in its place in the feed.
type Event struct {
	inventory.Change
	// Cursor resumes the feed just after this event.
	Cursor   Cursor
	Time     time.Time
	Clusters []string
	// Bytes estimates the size of its two facts.
	Bytes int
}

// Filter narrows the feed. An empty field lets all pass.
type Filter struct {
	Cluster    string
	Kind       api.FactKind
	ExceptKind api.FactKind
}

// Span is a stretch of the feed: the changes after a cursor, up to and including a revision.
type Span struct {
	After   Cursor
	Through Revision
}

// inSpan fails with ErrGone unless the database holds both ends, and so everything between them.
func (s *Store) inSpan(
	ctx context.Context, action string, timeout time.Duration, span Span, run func(context.Context, pgx.Tx) error,
) error {
	return s.read(ctx, action, timeout, func(ctx context.Context, tx pgx.Tx) error {
		for _, end := range []Revision{span.After.Revision, span.Through} {
			if end == (Revision{}) {
				continue
			}
			if err := requireRevision(ctx, s.queries.WithTx(tx), end); err != nil {
				return err
			}
		}
		return run(ctx, tx)
	})
}

// PageSize bounds one read of the feed. The first event is read whatever its size.
type PageSize struct {
	Events int32
	Bytes  int
}

// Changes reads the first events of a span, and says whether there are more.
func (s *Store) Changes(
	ctx context.Context, span Span, filter Filter, size PageSize,
) (events []Event, more bool, err error) {
	err = s.inSpan(ctx, "read changes", changesTimeout, span, func(ctx context.Context, tx pgx.Tx) error {
		rows, err := s.queries.WithTx(tx).ListChanges(ctx, queries.ListChangesParams{
			AfterRevision: span.After.Revision.Number, AfterPosition: span.After.Position, Through: span.Through.Number,
			Cluster: filter.Cluster, Kind: string(filter.Kind), ExceptKind: string(filter.ExceptKind),
			Most: min(size.Events, math.MaxInt32-1) + 1,
		})
		if err != nil {
			return err
		}
		page := size.cut(rows)
		more = len(page) < len(rows)
		events, err = s.attachFacts(ctx, tx, page)
		return err
	})
	return events, more, err
}

func (size PageSize) cut(rows []queries.ListChangesRow) []queries.ListChangesRow {
	bytes := 0
	for i, row := range rows {
		bytes += int(row.Bytes)
		if i == int(size.Events) || i > 0 && bytes > size.Bytes {
			return rows[:i]
		}
	}
	return rows
}

// CountChanges counts the events of a span.
func (s *Store) CountChanges(ctx context.Context, span Span, filter Filter) (count int64, err error) {
	err = s.inSpan(ctx, "count changes", 3*changesTimeout, span, func(ctx context.Context, tx pgx.Tx) (err error) {
		count, err = s.queries.WithTx(tx).CountChanges(ctx, queries.CountChangesParams{
			AfterRevision: span.After.Revision.Number, AfterPosition: span.After.Position, Through: span.Through.Number,
			Cluster: filter.Cluster, Kind: string(filter.Kind), ExceptKind: string(filter.ExceptKind),
		})
		return err
	})
	return count, err
}

func (s *Store) attachFacts(ctx context.Context, tx pgx.Tx, rows []queries.ListChangesRow) ([]Event, error) {
	events := make([]Event, len(rows))
	for i, row := range rows {
		events[i] = Event{
			Cursor: Revision{row.Revision, row.Token}.after(row.Position, row.IsLast),
			Time:   row.CommittedAt, Clusters: row.Clusters, Bytes: int(row.Bytes),
		}
	}
	type version struct {
		key      string
		revision int64
	}
	var batch pgx.Batch
	for _, t := range tables {
		var keys []string
		var revisions []int64
		eventOf := map[version]*Event{}
		for i, row := range rows {
			if row.Kind == string(t.kind) {
				keys, revisions = append(keys, row.Key), append(revisions, row.Revision)
				eventOf[version{row.Key, row.Revision}] = &events[i]
			}
		}
		if len(keys) == 0 {
			continue
		}
		batch.Queue(t.sql(selectChanged), keys, revisions).Query(func(found pgx.Rows) error {
			return t.scan(found, func(fact inventory.Fact, revision int64, ended bool) {
				if event := eventOf[version{fact.Key(), revision}]; event != nil && ended {
					event.Before = fact
				} else if event != nil {
					event.After = s.written.Load().Own(fact)
				}
			})
		})
	}
	if err := tx.SendBatch(ctx, &batch).Close(); err != nil {
		return nil, err
	}
	for i, event := range events {
		if event.Fact() == nil {
			return nil, fmt.Errorf("%w: the rows of %s %q are missing", ErrGone, rows[i].Kind, rows[i].Key)
		}
	}
	return events, nil
}
