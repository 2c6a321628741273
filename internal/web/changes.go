package web

import (
	"context"
	"errors"
	"net/http"
	"time"

	"k8s.io/utils/ptr"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/web/access"
	"github.com/odf-topology/odf-topology/internal/web/replica"
	"github.com/odf-topology/odf-topology/internal/web/routes"
	"github.com/odf-topology/odf-topology/pkg/store"
)

// changesPageBytes ends a page early, since one change may be of a megabyte.
const changesPageBytes = 3 << 20

// feedFilter checks the caller's right to the feed, and leaves out the applications whose names it may not see.
func (s *server) feedFilter(
	ctx context.Context, e *exchange, cluster *string, kind *api.FactKind,
) (store.Filter, error) {
	filter := store.Filter{Cluster: ptr.Deref(cluster, ""), Kind: ptr.Deref(kind, "")}
	if err := s.requirePast(ctx, e); err != nil {
		return filter, err
	}
	if !e.caller.SeesAll() {
		// Facts are shown whole, with every name in them.
		return filter, problem(http.StatusForbidden,
			"the changes need the rights to get and to list all ManagedClusters")
	}
	mayList, err := e.caller.May(ctx, access.ListApplications)
	if !mayList {
		filter.ExceptKind = api.FactKindApplication
	}
	return filter, err
}

// findCursor gives the zero cursor for a parameter that is not set.
func (s *server) findCursor(ctx context.Context, parameter string, text *string) (store.Cursor, error) {
	if text == nil {
		return store.Cursor{}, nil
	}
	found, err := s.findPoint(ctx, exchangeOf(ctx), parameter, *text)
	return found.cursor, err
}

// findGaps adds the gap that has yet to end.
func (s *server) findGaps(ctx context.Context, span store.Span, since, until *time.Time) ([]api.Gap, error) {
	e := exchangeOf(ctx)
	gaps, err := s.History.Gaps(ctx, span, since, until)
	if e.heartbeat != nil && span.Through == e.snapshot.Revision &&
		ptr.Deref(until, time.Now()).Sub(*e.heartbeat) > store.MinGap && time.Since(*e.heartbeat) > store.MinGap {
		gaps = append(gaps, api.Gap{From: e.heartbeat.UTC()})
	}
	return gaps, err
}

func (s *server) findSpan(ctx context.Context, params api.ListChangesParams) (span store.Span, err error) {
	span.After, err = s.findCursor(ctx, "since", params.Since)
	if err != nil {
		return span, err
	}
	until, err := s.findCursor(ctx, "until", params.Until)
	switch {
	case err != nil:
		return span, err
	case params.Until == nil:
		reached, err := s.History.Reach(ctx, span.After)
		if err != nil {
			return span, err
		}
		span.Through = reached.Revision
		return span, nil
	case until.Revision.Number < span.After.Revision.Number:
		return span, badParameter("until", "it is before since")
	}
	span.Through = until.Revision
	_, err = s.History.Reach(ctx, until)
	return span, err
}

func (s *server) ListChanges(
	ctx context.Context, r routes.ListChangesRequestObject,
) (routes.ListChangesResponseObject, error) {
	e := exchangeOf(ctx)
	filter, err := s.feedFilter(ctx, e, r.Params.Cluster, r.Params.Kind)
	if err != nil {
		return nil, err
	}
	span := store.Span{After: e.resume.after, Through: e.resume.revision}
	total := int64(e.resume.offset)
	first := e.resume == continuation{}
	if first {
		span, err = s.findSpan(ctx, r.Params)
		if err != nil {
			return nil, err
		}
	}
	// The limit has been checked.
	size := store.PageSize{Events: int32(ptr.Deref(r.Params.Limit, defaultLimit)), Bytes: changesPageBytes}
	events, more, err := s.History.Changes(ctx, span, filter, size)
	if !first && errors.Is(err, replica.ErrBehind) {
		err = store.ErrGone // The token fixes the end of the list, so trying again cannot help.
	}
	if first {
		total = int64(len(events))
		if more {
			total, err = s.History.CountChanges(ctx, span, filter)
		}
	}
	if err != nil {
		return nil, err
	}
	gaps := []api.Gap{}
	if first {
		if gaps, err = s.findGaps(ctx, span, parseMoment(r.Params.Since), parseMoment(r.Params.Until)); err != nil {
			return nil, err
		}
	}
	page := list[api.Change]{
		Revision: span.Through.String(), Total: int(total), more: map[string][]api.Gap{"gaps": gaps},
	}
	if more {
		page.Continue = s.writeContinuation(e, continuation{span.Through, page.Total, events[len(events)-1].Cursor})
	}
	for _, event := range events {
		page.Items = append(page.Items, replica.Describe(event, filter))
	}
	return page, nil
}
