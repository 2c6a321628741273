package rest

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/odf-topology/odf-topology/internal/replica"
	"github.com/odf-topology/odf-topology/pkg/store"
)

// requestTimeout bounds the look-ups behind one answer.
const requestTimeout = 30 * time.Second

// routeTraits says how a route's answers are made. A route that is not listed walks the whole fleet.
type routeTraits struct {
	// narrow answers touch a few clusters, and are quicker to make than to keep.
	narrow bool
	// live answers do not come from a snapshot.
	live bool
}

const watchRoute = apiPrefix + "/watch"

var traitsOf = map[string]routeTraits{
	apiPrefix + "/clusters/{name}":                {narrow: true},
	apiPrefix + "/clusters/{name}/pairing/{peer}": {narrow: true},
	apiPrefix + "/clusters/{name}/impact":         {narrow: true},
	apiPrefix + "/mco/client-info/{key}":          {narrow: true},
	apiPrefix + "/status":                         {narrow: true, live: true},
	apiPrefix + "/changes":                        {live: true},
}

// answer chooses the snapshot, has the route render its answer, and sends that with its ETag.
func (s *server) answer(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		route := routeOf(r)
		if route == watchRoute {
			next.ServeHTTP(w, r)
			return
		}
		e, traits := exchangeOf(r.Context()), traitsOf[route]
		// Most requests look nothing up, and a timer would be a good part of their cost.
		if e.query != nil || traits.live || e.caller.Fingerprint() == "" {
			ctx, cancel := context.WithTimeout(r.Context(), requestTimeout)
			defer cancel()
			r = r.WithContext(ctx)
		}
		current := e.snapshot
		if err := s.prepare(r.Context(), e, traits); err != nil {
			fail(w, r, err)
			return
		}
		var body *rendered
		if fingerprint := e.caller.Fingerprint(); traits == (routeTraits{}) && fingerprint != "" && e.snapshot == current {
			body = s.cache.get(current.Revision, fingerprint+" "+r.URL.EscapedPath()+"?"+r.URL.RawQuery, func() *rendered { return render(next, r) })
		} else {
			body = render(next, r)
		}
		if e.unchecked != nil {
			fail(w, r, e.unchecked)
			return
		}
		body.send(w, r, traits.narrow)
	})
}

func (s *server) prepare(ctx context.Context, e *exchange, traits routeTraits) (err error) {
	if e.snapshot == nil && traits != (routeTraits{narrow: true, live: true}) {
		return replica.ErrNotReady
	}
	if e.query.Has("at") {
		if err := s.requirePast(ctx, e); err != nil {
			return err
		}
	}
	if token := e.query.Get("continue"); token != "" {
		if e.resume, err = s.readContinuation(e, token); err != nil {
			return err
		}
	}
	switch resumed := e.resume.revision; {
	case traits.live:
		return nil
	case resumed != store.Revision{} && resumed != e.snapshot.Revision && s.History == nil:
		return store.ErrGone
	case resumed != store.Revision{} && resumed != e.snapshot.Revision:
		e.snapshot, err = s.History.AtRevision(ctx, resumed)
	case resumed == store.Revision{} && e.query.Has("at"):
		at, _ := time.Parse(time.RFC3339, e.query.Get("at")) // It has been checked.
		if e.snapshot, err = s.History.AtTime(ctx, at); errors.Is(err, store.ErrGone) {
			return problem(http.StatusGone, "the history does not reach back to %s: ask for a later time", e.query.Get("at"))
		}
	}
	if err == nil && !traits.narrow && e.caller.Fingerprint() == "" {
		err = e.caller.Prepare(ctx, e.snapshot.Fleet.ClusterNames())
	}
	return err
}
