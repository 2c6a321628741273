package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/web/access"
	"github.com/odf-topology/odf-topology/internal/web/replica"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/store"
)

var (
	errDraining  = problem(http.StatusServiceUnavailable, "this replica is shutting down")
	errNoHistory = problem(http.StatusBadRequest,
		"these answers come from files, which hold one moment: there is no past for \"at\", and there are no changes")
)

func problem(status int, format string, args ...any) *api.Problem {
	return &api.Problem{
		Type: "about:blank", Title: http.StatusText(status), Status: status, Detail: fmt.Sprintf(format, args...),
	}
}

func badParameter(name string, cause any) *api.Problem {
	return problem(http.StatusBadRequest, "parameter %.100q: %.500s", name, fmt.Sprint(cause))
}

// problemFor is the one place where errors become statuses.
func problemFor(err error) *api.Problem {
	if known, ok := errors.AsType[*api.Problem](err); ok {
		return known
	}
	_, noSuchCluster := errors.AsType[*aggregate.NotFoundError](err)
	switch {
	case noSuchCluster, errors.Is(err, aggregate.ErrNoMatch), errors.Is(err, aggregate.ErrNoApplication):
		return problem(http.StatusNotFound, "%v", err)
	case errors.Is(err, aggregate.ErrSameCluster):
		return badParameter("peer", err)
	case errors.Is(err, access.ErrBadImpersonation):
		return problem(http.StatusBadRequest, "%v", err)
	case errors.Is(err, access.ErrUnauthenticated):
		return problem(http.StatusUnauthorized, "%v", err)
	case errors.Is(err, access.ErrRefused):
		return problem(http.StatusForbidden, "%v", err)
	case errors.Is(err, store.ErrGone):
		return problem(http.StatusGone,
			"that revision was pruned, or belongs to a database that was lost or rebuilt: list again, and go on from "+
				"the new revision")
	case errors.Is(err, replica.ErrNotReady), errors.Is(err, replica.ErrBehind),
		errors.Is(err, inventory.ErrNeverListed):
		return problem(http.StatusServiceUnavailable, "%v", err)
	}
	return unexpectedProblem(err)
}

// unexpectedProblem keeps the error's own text in the log.
func unexpectedProblem(err error) *api.Problem {
	level, status := slog.LevelDebug, http.StatusServiceUnavailable
	var detail string
	switch {
	case errors.Is(err, access.ErrUnchecked):
		detail = access.ErrUnchecked.Error() + ": the hub's API server does not answer our reviews"
	case errors.Is(err, store.ErrUnavailable), errors.Is(err, store.ErrNoSchema):
		detail = "this answer needs the database, which does not answer now"
	case errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded):
		detail = "the request ran out of time"
	default:
		level, status = slog.LevelError, http.StatusInternalServerError
		detail = "the service could not make this answer; its log says why"
	}
	slog.Log(context.Background(), level, "Cannot answer a request", "error", err)
	return problem(status, "%s", detail)
}

func fail(w http.ResponseWriter, _ *http.Request, err error) {
	document := problemFor(err)
	switch document.Status {
	case http.StatusUnauthorized:
		w.Header().Set("WWW-Authenticate", "Bearer")
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		w.Header().Set("Retry-After", "1")
	}
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(document.Status)
	_ = json.NewEncoder(w).Encode(document) // It fails only if the caller has gone.
}

func failBinding(w http.ResponseWriter, r *http.Request, err error) {
	fail(w, r, problem(http.StatusBadRequest, "%.500s", err))
}
