package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/prometheus/common/model"

	"github.com/odf-topology/odf-topology/internal/web/routes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/store"
)

// point is a place in the history.
type point struct {
	cursor store.Cursor
	// time is nil if it was given as a revision, or is now.
	time *time.Time
}

// findPoint reads a revision, a time, or a span back from now.
func (s *server) findPoint(ctx context.Context, e *exchange, parameter, text string) (point, error) {
	if cursor, err := store.ParseCursor(text); err == nil {
		return point{cursor: cursor}, nil
	}
	at := parseMoment(&text)
	if at == nil {
		return point{}, badParameter(parameter, fmt.Sprintf("%.60q is not a revision that this service gave out, "+
			"an RFC 3339 time such as 2026-03-01T08:30:00Z, or a span such as 2h", text))
	}
	return s.pointAt(ctx, e, *at)
}

// parseMoment reads a time, or a span back from now. It is nil for anything else.
func parseMoment(text *string) *time.Time {
	if text == nil {
		return nil
	}
	if span, err := model.ParseDuration(*text); err == nil {
		return new(time.Now().Add(-time.Duration(span)))
	}
	if at, err := time.Parse(time.RFC3339, normalizeTime(*text)); err == nil {
		return &at
	}
	return nil
}

// normalizeTime allows for an offset's plus sign, which arrives as a space unless it was escaped, and for the small t
// and z of RFC 3339.
func normalizeTime(text string) string { return strings.ToUpper(strings.ReplaceAll(text, " ", "+")) }

func (s *server) pointAt(ctx context.Context, e *exchange, at time.Time) (point, error) {
	if e.isFuture(at) {
		return point{cursor: e.snapshot.Revision.End()}, nil
	}
	revision, err := s.History.RevisionAt(ctx, at)
	if start := s.History.HistoryStart(); errors.Is(err, store.ErrGone) && start != nil {
		// Rounded up, so that it can be asked for.
		return point{}, problem(http.StatusGone, "the history does not reach back to %s: it begins at %s",
			at.UTC().Format(time.RFC3339), start.Add(time.Second-1).Format(time.RFC3339))
	}
	return point{revision.End(), &at}, err
}

// isFuture also has the answer say so.
func (e *exchange) isFuture(at time.Time) bool {
	if !at.After(time.Now()) {
		return false
	}
	e.warnings = append(e.warnings,
		fmt.Sprintf(`299 - "%s is in the future, and is taken as now"`, at.UTC().Format(time.RFC3339)))
	return true
}

func (e *exchange) sendWarnings(w http.ResponseWriter) {
	for _, warning := range e.warnings {
		w.Header().Add("Warning", warning)
	}
}

// goTo turns an exchange to a point of the history.
func (s *server) goTo(ctx context.Context, e *exchange, p point) (err error) {
	if p.time == nil && p.cursor.Revision == e.snapshot.Revision {
		return nil
	}
	e.snapshot, err = s.History.AtRevision(ctx, p.cursor.Revision)
	e.setPastMoment(p.time)
	e.age = age{Current: true} // A revision was current when it was made.
	if err == nil && p.time != nil {
		err = s.setPastAge(ctx, e, *p.time)
	}
	return err
}

// setPastMoment takes nil for a moment that is not known.
func (e *exchange) setPastMoment(at *time.Time) {
	e.syncTimes = inventory.SyncTimes{}
	if at == nil || e.moment == nil || at.Before(*e.moment) {
		e.moment = at
	}
}

// prepareDiff loads both ends, before the answer takes a place among those that are being made.
func (s *server) prepareDiff(ctx context.Context, e *exchange) error {
	if err := s.requirePast(ctx, e); err != nil {
		return err
	}
	from, err := s.findPoint(ctx, e, "from", e.query.Get("from"))
	to := point{cursor: e.snapshot.Revision.End()}
	if err == nil && e.query.Has("to") {
		to, err = s.findPoint(ctx, e, "to", e.query.Get("to"))
	}
	if err != nil {
		return err
	}
	if e.query.Has("to") && to.cursor.Revision.Number < from.cursor.Revision.Number {
		return badParameter("to", "it is before from")
	}
	e.earlier = new(*e)
	if err := s.goTo(ctx, e.earlier, from); err != nil {
		return err
	}
	return s.goTo(ctx, e, to)
}

func (*server) GetDiff(ctx context.Context, _ routes.GetDiffRequestObject) (routes.GetDiffResponseObject, error) {
	e := exchangeOf(ctx)
	if err := e.snapshot.Fleet.CheckApplicationsKnown(); err != nil {
		return nil, err
	}
	diff := view(ctx).DiffFrom(e.earlier.viewWith(e.rights(ctx)))
	diff.From, diff.To = e.earlier.snapshot.Revision.String(), revisionOf(ctx)
	return routes.GetDiff200JSONResponse(diff), nil
}
