package client_test

import (
	"context"
	"encoding/pem"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/odf-topology/odf-topology/client"
	"github.com/odf-topology/odf-topology/client/api"
)

func equal[T any](t *testing.T, want, got T) {
	t.Helper()
	if !reflect.DeepEqual(want, got) {
		t.Fatalf("want %+v, got %+v", want, got)
	}
}

func is(t *testing.T, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("want the error %v, got %v", want, err)
	}
}

func connect(t *testing.T, config client.Config, handler http.HandlerFunc) *client.Client {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	config.Server = server.URL + "/"
	c, err := client.New(config)
	is(t, err, nil)
	return c
}

func write(w http.ResponseWriter, format string, args ...any) { _, _ = fmt.Fprintf(w, format, args...) }

func refuse(w http.ResponseWriter, status int) {
	w.Header().Set("Sees-All-Clusters", "true")
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(status)
	write(w, `{"status": %d, "detail": "the cause"}`, status)
}

func TestTheModuleRaisesNoPin(t *testing.T) {
	graph, err := exec.Command("go", "list", "-m", "-f", "{{.Path}} {{.GoVersion}}", "all").Output()
	is(t, err, nil)
	equal(t, "github.com/odf-topology/odf-topology/client 1.24\n", string(graph))
}

func TestEachRefusalIsOneError(t *testing.T) {
	byStatus := map[int]error{
		400: client.ErrInvalid, 401: client.ErrUnauthorized, 403: client.ErrForbidden, 404: client.ErrNotFound,
		410: client.ErrGone, 429: client.ErrTooManyRequests, 503: client.ErrUnavailable,
	}
	for status := range byStatus {
		c := connect(t, client.Config{Attempts: 1}, func(w http.ResponseWriter, _ *http.Request) { refuse(w, status) })
		_, err := c.Cluster(t.Context(), "east")
		equal(t, "get /clusters/east: the cause", err.Error())
		for other, sentinel := range byStatus {
			equal(t, other == status, errors.Is(err, sentinel))
		}
	}
}

func TestWhatIsNotTheServiceGivesNoAnswer(t *testing.T) {
	for name, handler := range map[string]http.HandlerFunc{
		"a proxy's 404":  http.NotFound,
		"a login page":   func(w http.ResponseWriter, _ *http.Request) { write(w, "<html>") },
		"a redirect":     http.RedirectHandler("/login", http.StatusFound).ServeHTTP,
		"an unasked 304": func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNotModified) },
		"other JSON":     func(w http.ResponseWriter, _ *http.Request) { write(w, "{}") },
	} {
		_, err := connect(t, client.Config{}, handler).Findings(t.Context(), api.ListFindingsParams{})
		if err == nil || errors.Is(err, client.ErrNotFound) {
			t.Errorf("%s gave the error %v", name, err)
		}
	}
}

func TestARetryWaitsAsLongAsItIsTold(t *testing.T) {
	var times []time.Time
	c := connect(t, client.Config{}, func(w http.ResponseWriter, _ *http.Request) {
		times = append(times, time.Now())
		if len(times) == 1 {
			w.Header().Set("Retry-After", "1")
			refuse(w, http.StatusTooManyRequests)
			return
		}
		write(w, `{"name": "east"}`)
	})
	answer, err := c.Cluster(t.Context(), "east")
	is(t, err, nil)
	equal(t, "east", answer.Body.Name)
	equal(t, true, answer.CollectedAt.IsZero())
	equal(t, true, times[1].Sub(times[0]) >= time.Second)
}

func TestRetriesEnd(t *testing.T) {
	for name, test := range map[string]struct {
		status     int
		retryAfter string
		attempts   int32
	}{
		"after the last attempt":     {http.StatusServiceUnavailable, "", 2},
		"at once for a final answer": {http.StatusForbidden, "", 1},
		"at once for a long wait":    {http.StatusTooManyRequests, "3600", 1},
		"at once for a far date":     {http.StatusTooManyRequests, "Fri, 01 Jan 2100 00:00:00 GMT", 1},
		"at once past the deadline":  {http.StatusTooManyRequests, "25", 1},
	} {
		t.Run(name, func(t *testing.T) {
			var attempts atomic.Int32
			c := connect(t, client.Config{Attempts: 2}, func(w http.ResponseWriter, _ *http.Request) {
				attempts.Add(1)
				w.Header().Set("Retry-After", test.retryAfter)
				refuse(w, test.status)
			})
			ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
			defer cancel()
			_, err := c.Status(ctx)
			var refused *client.StatusError
			equal(t, true, errors.As(err, &refused))
			equal(t, test.status, refused.Status)
			equal(t, test.retryAfter != "", refused.RetryAfter > 0)
			equal(t, test.attempts, attempts.Load())
			is(t, ctx.Err(), nil)
		})
	}
}

func TestPagesAreJoined(t *testing.T) {
	var queries []string
	c := connect(t, client.Config{}, func(w http.ResponseWriter, r *http.Request) {
		queries = append(queries, r.URL.RawQuery)
		w.Header().Set("Collected-At", "2026-03-01T08:30:00Z")
		if r.URL.Query().Has("continue") {
			write(w, `{"revision": "1-a", "items": [{"name": "west"}], "continue": null}`)
			return
		}
		write(w, `{"revision": "1-a", "items": [{"name": "east"}], "continue": "x+y"}`)
	})
	at, selector, stale := time.Date(2026, 3, 1, 8, 30, 0, 0, time.UTC), "a=b,c", false
	answer, err := c.Clusters(t.Context(), api.ListClustersParams{At: &at, LabelSelector: &selector, Stale: &stale})
	is(t, err, nil)
	equal(t, []api.Cluster{{Name: "east"}, {Name: "west"}}, answer.Body.Items)
	equal(t, at, answer.CollectedAt)
	equal(t, []string{
		"at=2026-03-01T08%3A30%3A00Z&labelSelector=a%3Db%2Cc&limit=5000&stale=false",
		"at=2026-03-01T08%3A30%3A00Z&continue=x%2By&labelSelector=a%3Db%2Cc&limit=5000&stale=false",
	}, queries)
}

func TestANameStaysInItsSegment(t *testing.T) {
	c := connect(t, client.Config{}, func(w http.ResponseWriter, r *http.Request) {
		write(w, `{"name": %q}`, r.RequestURI)
	})
	answer, err := c.Cluster(t.Context(), "a/b?c")
	is(t, err, nil)
	equal(t, "/api/v1/clusters/a%2Fb%3Fc", answer.Body.Name)
	for _, name := range []string{"", ".", ".."} {
		_, err := c.Cluster(t.Context(), name)
		is(t, err, client.ErrInvalid)
	}
}

func TestTheTokenAndTheCAMayRotate(t *testing.T) {
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		write(w, `{"name": %q}`, r.Header.Get("Authorization"))
	}))
	defer server.Close()
	tokenFile, caFile := filepath.Join(t.TempDir(), "token"), filepath.Join(t.TempDir(), "service-ca.crt")
	config := client.Config{Server: server.URL, Token: client.TokenFile(tokenFile), CAFile: caFile, Attempts: 1}
	_, err := client.New(config)
	is(t, err, os.ErrNotExist)

	authority := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
	is(t, os.WriteFile(caFile, authority, 0o600), nil)
	c, err := client.New(config)
	is(t, err, nil)
	for _, token := range []string{"first", "second"} {
		is(t, os.WriteFile(tokenFile, []byte(token+"\r\n"), 0o600), nil)
		answer, err := c.Cluster(t.Context(), "east")
		is(t, err, nil)
		equal(t, "Bearer "+token, answer.Body.Name)
	}

	is(t, os.WriteFile(caFile, nil, 0o600), nil)
	server.CloseClientConnections()
	eventually(t, "a new connection reads the file", func() bool {
		_, err := c.Cluster(t.Context(), "east")
		return strings.Contains(fmt.Sprint(err), "has no PEM certificate")
	})
}

func TestInClusterNamesTheChartsService(t *testing.T) {
	config := client.InCluster("dr")
	equal(t, "https://odf-topology.dr.svc:8443", config.Server)
	equal(t, "/var/run/secrets/kubernetes.io/serviceaccount/service-ca.crt", config.CAFile)
}
