package web

import (
	"context"
	"net/http"
	"time"

	"k8s.io/utils/ptr"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/web/routes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/history"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/store"
)

// replayPage is how much of the history is held at a time.
var replayPage = store.PageSize{Events: 2000, Bytes: changesPageBytes}

func (s *server) ListActions(
	ctx context.Context, r routes.ListActionsRequestObject,
) (routes.ListActionsResponseObject, error) {
	replay, err := s.replay(ctx, r.Params.Since, r.Params.Until)
	if err != nil {
		return nil, err
	}
	return pageOf(ctx, s, actionListing, view(ctx).Actions(replay, r.Params.Namespace), r.Params.Limit), nil
}

func (s *server) GetAudit(ctx context.Context, r routes.GetAuditRequestObject) (routes.GetAuditResponseObject, error) {
	replay, err := s.replay(ctx, r.Params.Since, r.Params.Until)
	if err != nil {
		return nil, err
	}
	audit, err := view(ctx).Audit(replay, r.Params.Namespace)
	audit.HistoryStart, audit.HistoryIsFull = ptr.Deref(s.History.HistoryStart(), replay.Start).UTC(),
		s.History.IsFull()
	return routes.GetAudit200JSONResponse(audit), err
}

// readPeriod ends it now at the latest, and starts the replay no earlier than the history does.
func readPeriod(since, until *string, historyStart time.Time) (p history.Period, err error) {
	const expected = "it is not an RFC 3339 time such as 2026-03-01T08:30:00Z, or a span such as 90d"
	switch {
	case since != nil && parseMoment(since) == nil:
		return p, badParameter("since", expected)
	case until != nil && parseMoment(until) == nil:
		return p, badParameter("until", expected)
	}
	p.Since, p.Until = ptr.Deref(parseMoment(since), historyStart), ptr.Deref(parseMoment(until), time.Now())
	if p.Until.After(time.Now()) {
		p.Until = time.Now()
	}
	if p.Start = p.Since; p.Start.Before(historyStart) {
		p.Start = historyStart
	}
	switch {
	case since != nil && p.Until.Before(p.Since):
		return p, badParameter("since", "it is after the period's end")
	case p.Until.Before(p.Start):
		return p, problem(http.StatusGone, "the history does not reach back to that period: it begins at %s",
			historyStart.UTC().Format(time.RFC3339))
	}
	return p, nil
}

// replay takes the fleet through each revision of a period.
func (s *server) replay(ctx context.Context, since, until *string) (*history.Replay, error) {
	e := exchangeOf(ctx)
	if err := s.requirePast(ctx, e); err != nil {
		return nil, err
	}
	if err := e.snapshot.Fleet.CheckApplicationsKnown(); err != nil {
		return nil, err
	}
	period, err := readPeriod(since, until, ptr.Deref(s.History.HistoryStart(), time.Now()))
	if err != nil {
		return nil, err
	}
	first, err := s.History.RevisionAt(ctx, period.Start)
	if err != nil {
		return nil, err
	}
	span := store.Span{After: first.End(), Through: e.snapshot.Revision}
	if period.Gaps, err = s.gapsOf(ctx, span, period); err != nil {
		return nil, err
	}
	start, err := s.History.AtRevision(ctx, first)
	if err != nil {
		return nil, err
	}
	replay := history.NewReplay(start.Fleet, period)
	return replay, s.feed(ctx, replay, span)
}

// gapsOf takes the time before the gaps that are listed for one, if there are more than can be.
func (s *server) gapsOf(ctx context.Context, span store.Span, period history.Period) ([]api.Gap, error) {
	gaps, err := s.findGaps(ctx, span, &period.Start, &period.Until)
	if len(gaps) >= store.MaxGaps {
		gaps[0].From = period.Start
	}
	return gaps, err
}

func (s *server) feed(ctx context.Context, replay *history.Replay, span store.Span) error {
	var changes []inventory.Change
	for more := span.After.Revision.Number < span.Through.Number; more; {
		events, hasMore, err := s.History.Changes(ctx, span, store.Filter{}, replayPage)
		if err != nil {
			return err
		}
		for _, event := range events {
			if event.Time.After(replay.Until) {
				return nil
			}
			changes, span.After = append(changes, event.Change), event.Cursor
			if event.Cursor == event.Cursor.Revision.End() {
				replay.Step(event.Time, changes)
				changes = nil
			}
		}
		more = hasMore
	}
	return nil
}
