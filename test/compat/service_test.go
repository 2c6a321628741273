//go:build integration

package compat

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/process"
)

// service is one `hub serve` or `drtopo serve`, read as plain JSON so that today's Go types can hide nothing.
type service struct {
	*process.Process
	t   *testing.T
	url string
}

func serve(t *testing.T, kubeconfig, databaseURL string, flags ...string) *service {
	t.Helper()
	return start(t, "hub", append(flags, "--auth=none", "--kubeconfig", kubeconfig, "--database-url", databaseURL)...)
}

func serveFile(t *testing.T, path string) *service {
	t.Helper()
	return start(t, "drtopo", "--from", path)
}

func start(t *testing.T, program string, flags ...string) *service {
	t.Helper()
	address, err := process.FreeAddress()
	require.NoError(t, err)
	s := &service{
		t: t, url: "http://" + address + "/api/v1",
		Process: process.Run(t, program, append([]string{"serve", "--listen", address}, flags...)...),
	}
	require.NoError(t, s.Await(t.Context(), process.Answers(http.DefaultClient, s.url+"/clusters")))
	return s
}

func (s *service) open(ctx context.Context, t require.TestingT, route string) *http.Response {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.url+route, nil)
	require.NoError(t, err)
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	if response.StatusCode != http.StatusOK {
		defer response.Body.Close()
		problem, _ := io.ReadAll(response.Body) // It only explains the failure.
		require.Failf(t, response.Status, "%s: %s", route, problem)
	}
	return response
}

func (s *service) get(t require.TestingT, route string) object {
	response := s.open(s.t.Context(), t, route)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return decode[object](t, string(body))
}

// watch gives the first events after a cursor, each with its id, event and data.
func (s *service) watch(t *testing.T, since string, count int) (events []any) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	response := s.open(ctx, t, "/watch?since="+since)
	defer response.Body.Close()
	lines, event := bufio.NewScanner(response.Body), object{}
	for len(events) < count && lines.Scan() {
		switch field, value, _ := strings.Cut(lines.Text(), ": "); {
		case field == "data":
			event[field] = decode[any](t, value)
		case field != "":
			event[field] = value
		case event["data"] != nil:
			events, event = append(events, event), object{}
		default:
			event = object{}
		}
	}
	require.Len(t, events, count, "the watch from %s ended early: %v", since, lines.Err())
	return events
}

// awaitSynced waits for two of the collector's heartbeats, so that it has stored what the hub holds now.
func (s *service) awaitSynced() {
	s.t.Helper()
	for range 2 {
		since := time.Now()
		eventually.Holds(s.t, func(t eventually.T) {
			response := s.open(s.t.Context(), t, "/clusters")
			defer response.Body.Close()
			collected, err := time.Parse(time.RFC3339, response.Header.Get("Collected-At"))
			require.NoError(t, err)
			require.True(t, collected.After(since))
		})
	}
}
