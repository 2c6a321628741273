package web

import (
	"context"
	"errors"
	"net/http"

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

func parseCursor(parameter string, text *string) (cursor store.Cursor, err error) {
	if text == nil {
		return cursor, nil
	}
	cursor, err = store.ParseCursor(*text)
	if err != nil {
		return cursor, badParameter(parameter, err)
	}
	return cursor, nil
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
		span.After, err = parseCursor("since", r.Params.Since)
		if err != nil {
			return nil, err
		}
		reached, err := s.History.Reach(ctx, span.After)
		if err != nil {
			return nil, err
		}
		span.Through = reached.Revision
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
	page := routes.ListChanges200JSONResponse{Revision: span.Through.String(), Total: int(total), Items: []api.Change{}}
	if more {
		page.Continue = s.writeContinuation(e, continuation{span.Through, page.Total, events[len(events)-1].Cursor})
	}
	for _, event := range events {
		page.Items = append(page.Items, replica.Describe(event, filter))
	}
	return page, nil
}
