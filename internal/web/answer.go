package web

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/odf-topology/odf-topology/internal/web/replica"
	"github.com/odf-topology/odf-topology/pkg/store"
)

const (
	// requestTimeout bounds the look-ups behind one answer.
	requestTimeout = 30 * time.Second
	// parallelRenders bounds the memory of answers that are being made, which is several times their size.
	parallelRenders = 2
)

const (
	statusRoute   = apiPrefix + "/status"
	validateRoute = apiPrefix + "/validate"
	diffRoute     = apiPrefix + "/diff"
)

// answer chooses the snapshot, has the route render its answer, and sends that with its ETag.
func (s *server) answer(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		e := exchangeOf(r.Context())
		traits := e.traits
		if traits.stream {
			next.ServeHTTP(w, r)
			return
		}
		// Most requests look nothing up, and a timer would be a good part of their cost.
		if e.query != nil || traits.live || traits.applications != isUnused || e.caller.Fingerprint() == "" {
			ctx, cancel := context.WithTimeout(r.Context(), requestTimeout)
			defer cancel()
			r = r.WithContext(ctx)
		}
		if r.Method == http.MethodPost {
			release, err := s.bufferBody(w, r)
			if err != nil {
				fail(w, r, err)
				return
			}
			defer release()
		}
		body, err := s.produce(next, r, traits)
		if err != nil {
			fail(w, r, err)
			return
		}
		e.sendWarnings(w)
		e.snapshot, e.earlier = nil, nil // A caller that is slow to read must not keep a whole fleet alive.
		s.send(w, r, body)
	})
}

func (s *server) produce(next http.Handler, r *http.Request, traits routeTraits) (body *rendered, err error) {
	e := exchangeOf(r.Context())
	if e.snapshot == nil && routeOf(r) != statusRoute {
		return nil, s.whyNotReady()
	}
	current, isWholeFleet := e.snapshot, !traits.narrow && !traits.live
	// The turn comes before the past is loaded, or each request that waits would hold a fleet of its own.
	needsTurn := isWholeFleet && (traits.unshared || e.query.Has("at") || e.caller.Fingerprint() == "")
	if needsTurn {
		release, err := s.inFlight.takeTurn(r.Context(), e.callerName())
		if err != nil {
			return nil, err
		}
		defer release()
	}
	if err := s.prepare(r.Context(), e, traits); err != nil {
		return nil, err
	}
	switch {
	case !isWholeFleet:
		body = render(next, r)
	case needsTurn:
		body = s.renderWholeFleet(next, r)
	default:
		body, err = s.renderShared(next, r, current, traits)
	}
	if e.unchecked != nil {
		return nil, e.unchecked
	}
	return body, err
}

// renderShared gives one body to all who ask the same of one revision with the same rights.
func (s *server) renderShared(
	next http.Handler, r *http.Request, current *replica.Snapshot, traits routeTraits,
) (*rendered, error) {
	e := exchangeOf(r.Context())
	key := cacheKey{
		revision: e.snapshot.Revision,
		question: e.caller.Fingerprint() + e.applicationRights() + " " + r.URL.RequestURI() + " " +
			strings.Join(r.Header["Accept-Encoding"], ","),
		isCurrent: e.age.Current,
	}
	if !traits.steady && e.moment != nil {
		key.moment = e.moment.UnixNano()
	}
	if cached := s.cache.get(key); cached != nil {
		return cached, nil
	}
	release, err := s.inFlight.takeTurn(r.Context(), e.callerName())
	if err != nil {
		return nil, err
	}
	defer release()
	if e.snapshot != current {
		return s.renderWholeFleet(next, r), nil // The cache is the present's.
	}
	return s.cache.getOrRender(key, func() *rendered { return s.renderWholeFleet(next, r) }), nil
}

func (s *server) renderWholeFleet(next http.Handler, r *http.Request) *rendered {
	s.rendering <- struct{}{}
	defer func() { <-s.rendering }()
	return render(next, r)
}

func (s *server) prepare(ctx context.Context, e *exchange, traits routeTraits) (err error) {
	var past *time.Time
	if e.query.Has("at") {
		if err := s.requirePast(ctx, e); err != nil {
			return err
		}
		at, _ := time.Parse(time.RFC3339, e.query.Get("at")) // It has been checked.
		if !e.isFuture(at) {
			past = &at
			e.setPastMoment(past)
		}
	}
	if err := e.reviewApplications(ctx, traits.applications); err != nil {
		return err
	}
	if err := e.readSelector(); err != nil {
		return err
	}
	if token := e.query.Get("continue"); token != "" {
		e.resume, err = s.readContinuation(e, token)
		if err != nil {
			return err
		}
	}
	switch resumed := e.resume.revision; {
	case traits.live:
		return nil
	case routeOf(e.request) == diffRoute:
		err = s.prepareDiff(ctx, e)
	case resumed != store.Revision{} && resumed != e.snapshot.Revision && s.History == nil:
		return store.ErrGone
	case resumed != store.Revision{} && resumed != e.snapshot.Revision:
		e.snapshot, err = s.History.AtRevision(ctx, resumed)
	case resumed == store.Revision{} && past != nil:
		var p point
		p, err = s.pointAt(ctx, e, *past)
		if err == nil {
			err = s.goTo(ctx, e, p)
		}
	}
	if err == nil && past != nil && e.resume.revision != (store.Revision{}) {
		err = s.setPastAge(ctx, e, *past)
	}
	if err == nil && !traits.narrow && e.caller.Fingerprint() == "" {
		err = e.caller.Prepare(ctx, e.snapshot.Fleet.ClusterNames())
	}
	return err
}
