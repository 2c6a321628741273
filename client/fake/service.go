// Package fake stands in for the service in a caller's tests. The real Client and Cache run against it.
package fake

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/odf-topology/odf-topology/client"
	"github.com/odf-topology/odf-topology/client/api"
)

const keepAliveEvery = 10 * time.Second

// Service serves a Fleet on loopback. It does not filter, sort or page, and answers 501 to a request that asks for it.
type Service struct {
	// Client is connected to it, and does not retry.
	Client *client.Client
	server *httptest.Server

	mu      sync.Mutex
	fleet   Fleet
	failure int
	age     time.Duration
	// changed is closed and replaced at each change.
	changed chan struct{}
}

// New starts a Service with the fleet that fill makes.
func New(fill func(*Fleet)) *Service {
	s := &Service{changed: make(chan struct{}), fleet: Fleet{
		Clusters: map[string]*api.Cluster{}, ClientInfo: api.ClientInfo{Data: map[string]string{}},
		Answers: map[string]any{},
	}}
	s.Update(fill)
	s.server = httptest.NewServer(http.StripPrefix("/api/v1", http.HandlerFunc(s.serve)))
	s.Client, _ = client.New(client.Config{Server: s.server.URL, Attempts: 1}) // The URL is valid.
	return s
}

// Close stops the Service, and ends its streams.
func (s *Service) Close() {
	s.Fail(http.StatusServiceUnavailable)
	s.server.Close()
}

// Update changes the fleet, and tells every Cache.
func (s *Service) Update(edit func(*Fleet)) { s.change(func() { edit(&s.fleet) }) }

// Fail has every request answered with an HTTP status, such as 503. Zero ends the failure.
func (s *Service) Fail(status int) { s.change(func() { s.failure = status }) }

// SetAge has the answers be so old, as when the service is cut off from the hub.
func (s *Service) SetAge(age time.Duration) { s.change(func() { s.age = age }) }

func (s *Service) change(edit func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	edit()
	close(s.changed)
	s.changed = make(chan struct{})
}

func (s *Service) serve(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path == "/watch" {
		s.watch(w, r)
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	body := s.fleet.answer(r.URL.Path)
	query := r.URL.Query()
	for _, harmless := range []string{"limit", "view", "linkPairs"} {
		query.Del(harmless)
	}
	w.Header().Set("Sees-All-Clusters", strconv.FormatBool(!s.fleet.HidesClusters))
	switch {
	case s.failure != 0:
		refuse(w, s.failure, "the fake was told to fail")
	case body == nil && path.Dir(r.URL.Path) == "/clusters":
		refuse(w, http.StatusNotFound, fmt.Sprintf("there is no cluster %q", path.Base(r.URL.Path)))
	case body == nil || len(query) > 0 && s.fleet.Answers[r.URL.Path] == nil:
		refuse(w, http.StatusNotImplemented, "the fake has no answer to "+strings.TrimPrefix(r.RequestURI, "/api/v1"))
	default:
		w.Header().Set("Collected-At", time.Now().Add(-s.age).Format(time.RFC3339Nano))
		_ = json.NewEncoder(w).Encode(body) // The caller sees a body that is cut.
	}
}

// watch sends only keep-alives, which are enough to make a Cache list again.
func (s *Service) watch(w http.ResponseWriter, r *http.Request) {
	for r.Context().Err() == nil {
		s.mu.Lock()
		changed, failure := s.changed, s.failure
		s.mu.Unlock()
		if failure != 0 {
			return
		}
		_, _ = fmt.Fprint(w, ": keep-alive\n\n") // A watcher that has gone ends the context.
		_ = http.NewResponseController(w).Flush()
		select {
		case <-changed:
		case <-time.After(keepAliveEvery):
		case <-r.Context().Done():
		}
	}
}

func refuse(w http.ResponseWriter, status int, detail string) {
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(api.Problem{Status: status, Title: http.StatusText(status), Detail: detail})
}
