// Package web serves the REST API. It decides nothing about the fleet: the answers come from pkg/aggregate.
// It must not import the collector.
package web

import (
	"io"
	"net/http"
	"time"

	"github.com/go-chi/chi/v5"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/web/access"
	"github.com/odf-topology/odf-topology/internal/web/replica"
	"github.com/odf-topology/odf-topology/internal/web/routes"
	"github.com/odf-topology/odf-topology/pkg/store"
)

const apiPrefix = "/api/v1"

// Options wires a server. Current and Status are needed; the rest may be left out.
type Options struct {
	// Current gives the newest snapshot, or nil, and when the collector was last synced with the hub.
	Current func() (*replica.Snapshot, *time.Time)
	Status  func() api.Status
	// Problem names why the facts are not following the hub, or is empty.
	Problem func() string
	// Moment is when the facts held, where there is no collector to say so, as for files.
	Moment *time.Time
	// History gives the past and the changes. Without it, as for files, those routes say that there is none.
	History *replica.Replica
	// Reviewer checks callers. Without it everyone sees everything, and only a loopback Host is served.
	Reviewer *access.Reviewer
	// Limits gives the per-caller limits in force. It is needed with a Reviewer.
	Limits func() Limits
	// Page is served at / and at every path that is no route.
	Page    http.Handler
	Metrics http.Handler
	// Observe is told of each answered request to the API.
	Observe func(route string, status int, took time.Duration)
	// Draining is closed when the process begins to shut down: readiness turns false and watches end.
	Draining <-chan struct{}
}

type server struct {
	Options
	routes   map[string]route
	quotas   *quotas
	cache    *answerCache
	inFlight *inFlight
	// rendering has a place for each whole-fleet answer that may be made at once.
	rendering chan struct{}
}

// New builds the handler for all that is served on the port.
func New(options Options) (http.Handler, error) {
	declared, err := loadRoutes()
	if err != nil {
		return nil, err
	}
	s := &server{
		Options: options, routes: declared,
		quotas: newQuotas(options.Limits), inFlight: newInFlight(), cache: newAnswerCache(),
		rendering: make(chan struct{}, parallelRenders),
	}

	router := chi.NewRouter()
	router.Use(s.screen)
	router.NotFound(noSuchRoute)
	router.MethodNotAllowed(noSuchRoute)
	router.Get("/healthz", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "ok\n") })
	router.Get("/readyz", s.readiness)
	router.Get("/openapi.yaml", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/yaml")
		_, _ = io.WriteString(w, api.OpenAPI)
	})
	routePluginFiles(router)
	if s.Metrics != nil {
		router.With(s.admit).Get("/metrics", s.metrics)
	}
	if s.Page != nil {
		router.Get("/*", s.Page.ServeHTTP)
		router.Get("/api/*", noSuchRoute)
	}

	strict := routes.NewStrictHandlerWithOptions(s, nil,
		routes.StrictHTTPServerOptions{RequestErrorHandlerFunc: failBinding, ResponseErrorHandlerFunc: fail})
	routes.HandlerWithOptions(strict, routes.ChiServerOptions{
		BaseURL: apiPrefix, BaseRouter: router.With(s.observe, s.admit, s.checkParameters, s.answer),
		ErrorHandlerFunc: failBinding,
	})
	return router, nil
}

func noSuchRoute(w http.ResponseWriter, r *http.Request) {
	fail(w, r, problem(http.StatusNotFound, "there is no route %.200q; /openapi.yaml lists them", r.URL.Path))
}

func (s *server) whyNotReady() error {
	if s.History != nil && s.History.IsOfAnotherHub() {
		return problem(http.StatusServiceUnavailable, "%v, so it gives no answers: start the service with another "+
			"--data-dir or --database-url, or with --adopt-database", store.ErrOtherHub)
	}
	return replica.ErrNotReady
}

func (s *server) readiness(w http.ResponseWriter, r *http.Request) {
	select {
	case <-s.Draining:
		fail(w, r, errDraining)
		return
	default:
	}
	if snapshot, _ := s.Current(); snapshot == nil {
		fail(w, r, s.whyNotReady())
		return
	}
	_, _ = io.WriteString(w, "ok\n")
}

func (s *server) metrics(w http.ResponseWriter, r *http.Request) {
	if err := exchangeOf(r.Context()).require(r.Context(), access.GetMetrics,
		"the metrics need the right to get the non-resource URL /metrics"); err != nil {
		fail(w, r, err)
		return
	}
	s.Metrics.ServeHTTP(w, r)
}

func routeOf(r *http.Request) string {
	patterns := chi.RouteContext(r.Context()).RoutePatterns
	return patterns[len(patterns)-1]
}

// statusWriter notes the status for the metrics.
type statusWriter struct {
	http.ResponseWriter
	status int
}

func (w *statusWriter) WriteHeader(status int) {
	w.status = status
	w.ResponseWriter.WriteHeader(status)
}

func (w *statusWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

func (s *server) observe(next http.Handler) http.Handler {
	if s.Observe == nil {
		return next
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		started, noted := time.Now(), &statusWriter{w, http.StatusOK}
		next.ServeHTTP(noted, r)
		s.Observe(routeOf(r), noted.status, time.Since(started))
	})
}
