//go:build integration

// Package service tests `hub serve` from outside, as real processes on a real API server and Postgres.
package service

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"maps"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/getkin/kin-openapi/routers/legacy"
	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/drtopo/service"
	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/database"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/process"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

var (
	// postgres is for tests that do it no harm.
	postgres *database.Server
	contract *openapi3.T
	router   routers.Router

	// An API server is costly to start, so a test hands its own on to the next.
	idleHubs   []*apiserver.Server
	idleHubsMu sync.Mutex
	hubsDir    string
)

var hubKinds = []string{
	"managedclusters", "managedclusteraddons", "storagereports", "managedclusterviews",
	"mirrorpeers", "drpolicies", "drclusters", "drplacementcontrols", "placements", "clusterserviceversions",
}

func TestMain(m *testing.M) {
	var err error
	must := func() {
		if err != nil {
			log.Fatal(err)
		}
	}
	contract, err = openapi3.NewLoader().LoadFromData([]byte(api.OpenAPI))
	must()
	router, err = legacy.NewRouter(contract) // It validates the contract and its examples.
	must()
	hubsDir, err = os.MkdirTemp("", "odf-topology-hubs-")
	must()
	postgres, err = database.Start(context.Background())
	must()
	code := m.Run()
	for _, hub := range idleHubs {
		hub.Close()
	}
	postgres.Close()
	_ = os.RemoveAll(hubsDir)
	os.Exit(code)
}

// world is an empty hub and an empty database.
type world struct {
	t           testing.TB
	hub         *apiserver.Server
	databaseURL string
}

func newWorld(t testing.TB) *world {
	t.Helper()
	if t, ok := t.(*testing.T); ok {
		t.Parallel()
	}
	return &world{t: t, hub: borrowHub(t), databaseURL: postgres.NewDatabase(t)}
}

func borrowHub(t testing.TB) (hub *apiserver.Server) {
	t.Helper()
	ctx := context.WithoutCancel(t.Context())
	idleHubsMu.Lock()
	if last := len(idleHubs) - 1; last >= 0 {
		hub, idleHubs = idleHubs[last], idleHubs[:last]
	}
	idleHubsMu.Unlock()
	if hub == nil {
		dir, err := os.MkdirTemp(hubsDir, "")
		require.NoError(t, err)
		hub, err = apiserver.Start(ctx, dir, hubKinds...)
		require.NoError(t, err)
	}
	t.Cleanup(func() {
		if t.Failed() {
			hub.Close()
			return
		}
		for _, kind := range hubKinds {
			objects, err := hub.Dynamic.Resource(apiserver.Resource(kind)).List(ctx, metav1.ListOptions{})
			require.NoError(t, err)
			for _, object := range objects.Items {
				require.NoError(t, hub.ClientFor(&object).Delete(ctx, object.GetName(), metav1.DeleteOptions{}))
			}
		}
		require.NoError(t, hub.Delete(ctx, story.Manifests(story.MCOKnows())))
		idleHubsMu.Lock()
		defer idleHubsMu.Unlock()
		idleHubs = append(idleHubs, hub)
	})
	return hub
}

// ownPostgres gives the world a server that the test may harm.
func (w *world) ownPostgres() *database.Server {
	server := database.New(w.t)
	w.databaseURL = server.NewDatabase(w.t)
	return server
}

func (w *world) apply(parts ...story.Part) {
	w.t.Helper()
	require.NoError(w.t, w.hub.Apply(w.t.Context(), story.Manifests(parts...)))
}

func (w *world) remove(parts ...story.Part) {
	w.t.Helper()
	require.NoError(w.t, w.hub.Delete(w.t.Context(), story.Manifests(parts...)))
}

func (w *world) restartHub() {
	w.t.Helper()
	require.NoError(w.t, w.hub.Restart(w.t.Context()))
	eventually.Holds(w.t, func(t eventually.T) {
		for _, kind := range hubKinds {
			_, err := w.hub.Dynamic.Resource(apiserver.Resource(kind)).List(w.t.Context(), metav1.ListOptions{})
			require.NoError(t, err)
		}
	})
}

// awaitFreeLease waits until the leader's lease has run out.
func (w *world) awaitFreeLease() {
	w.t.Helper()
	conn := database.Connect(w.t, w.databaseURL)
	eventually.Holds(w.t, func(t eventually.T) {
		var held bool
		row := conn.QueryRow(w.t.Context(), "SELECT lease_expires_at > now() FROM collector")
		require.NoError(t, row.Scan(&held))
		require.False(t, held, "a replica that can reach the hub could take over")
	})
}

// replica is one `hub serve`.
type replica struct {
	*process.Process
	*service.Client
	t       testing.TB
	ctx     context.Context
	address string
	base    string
	http    *http.Client
	// header goes with each request.
	header http.Header
}

// start runs a replica with no authentication, unless the arguments say otherwise.
func (w *world) start(args ...string) *replica {
	w.t.Helper()
	address, err := process.FreeAddress()
	require.NoError(w.t, err)
	return w.startAt(address, args...)
}

func (w *world) startAt(address string, args ...string) *replica {
	w.t.Helper()
	args = append([]string{
		"serve", "--auth=none", "--listen", address, "--kubeconfig", w.hub.Kubeconfig, "--database-url", w.databaseURL,
	}, args...)
	r := &replica{
		Process: process.Run(w.t, "hub", args...), t: w.t, ctx: w.t.Context(), address: address,
		base: "http://" + address,
	}
	r.http = &http.Client{Timeout: 40 * time.Second}
	return r.with(nil)
}

// serve starts a replica and waits until it is ready.
func (w *world) serve(args ...string) *replica {
	w.t.Helper()
	return w.start(args...).await("/readyz")
}

func (r *replica) await(path string) *replica {
	r.t.Helper()
	ctx, cancel := context.WithTimeout(r.ctx, 90*time.Second)
	defer cancel()
	require.NoError(r.t, r.Await(ctx, process.Answers(r.http, r.base+path)))
	return r
}

// Do sends a request with the caller's headers.
func (r *replica) Do(request *http.Request) (*http.Response, error) {
	maps.Copy(request.Header, r.header)
	return http.DefaultClient.Do(request)
}

// with is the same replica as a caller with these headers sees it.
func (r *replica) with(header http.Header) *replica {
	caller := *r
	caller.header = header
	caller.Client = &service.Client{Server: r.base, HTTP: &caller}
	return &caller
}

type response struct {
	status int
	header http.Header
	body   string
}

// get fetches a path, and holds every answer of the API to the contract. Headers are given as name, value.
func (r *replica) get(t require.TestingT, path string, headers ...string) response {
	request, err := http.NewRequestWithContext(r.ctx, http.MethodGet, r.base+path, nil)
	require.NoError(t, err)
	for name, values := range r.header {
		request.Header[name] = values
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	answer, err := r.http.Do(request)
	require.NoError(t, err)
	defer answer.Body.Close()
	body, err := io.ReadAll(answer.Body)
	require.NoError(t, err)

	request.URL.Scheme, request.URL.Host = "", ""
	if route, names, err := router.FindRoute(request); err == nil && answer.Header.Get("Content-Encoding") == "" {
		input := &openapi3filter.ResponseValidationInput{
			RequestValidationInput: &openapi3filter.RequestValidationInput{
				Request: request, Route: route, PathParams: names,
			},
			Status: answer.StatusCode, Header: answer.Header,
		}
		require.NoError(t, openapi3filter.ValidateResponse(r.ctx, input.SetBodyBytes(body)), path)
	}
	return response{answer.StatusCode, answer.Header, string(body)}
}

// read fetches an answer of the API that must succeed.
func read[T any](t require.TestingT, r *replica, path string) (answer T) {
	got := r.get(t, "/api/v1"+path)
	require.Equal(t, http.StatusOK, got.status, got.body)
	require.NoError(t, json.Unmarshal([]byte(got.body), &answer))
	return answer
}

func (r *replica) refuses(t require.TestingT, path string, status int, cause string, headers ...string) response {
	got := r.get(t, path, headers...)
	require.Equal(t, status, got.status, "%s: %s", path, got.body)
	require.Equal(t, "application/problem+json", got.header.Get("Content-Type"))
	var problem api.Problem
	require.NoError(t, json.Unmarshal([]byte(got.body), &problem))
	require.Contains(t, problem.Detail, cause)
	return got
}

// fleet reads each cluster as its name, its providers' clients in brackets, and a ! if it is stale.
func (r *replica) fleet(t require.TestingT, query string) string {
	clients := read[api.ClientList](t, r, "/clients"+query).Items
	var words []string
	for _, cluster := range read[api.ClusterList](t, r, "/clusters"+query).Items {
		word := cluster.Name
		if cluster.State == api.StateReported {
			var remote []string
			for _, client := range clients {
				if *client.Provider.Cluster == cluster.Name && !client.Local {
					remote = append(remote, strings.TrimPrefix(*client.ClusterID, "id-"))
				}
			}
			word += fmt.Sprint(remote)
		}
		if cluster.Stale {
			word += "!"
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

// shows waits until the replica's fleet reads as wanted.
func (r *replica) shows(want string) {
	r.t.Helper()
	eventually.Holds(r.t, func(t eventually.T) { require.Equal(t, want, r.fleet(t, "")) })
}

func (r *replica) condition(t require.TestingT, conditionType string) api.Condition {
	for _, condition := range read[api.Status](t, r, "/status").Conditions {
		if condition.Type == conditionType {
			return condition
		}
	}
	require.Fail(t, "no condition "+conditionType)
	return api.Condition{}
}

const healthy = "AsExpected"

// degraded waits for the Degraded condition to have a reason, and returns its message.
func (r *replica) degraded(reason string) (message string) {
	r.t.Helper()
	eventually.Holds(r.t, func(t eventually.T) {
		condition := r.condition(t, "Degraded")
		require.Equal(t, reason, condition.Reason, condition.Message)
		require.Equal(t, reason != healthy, condition.Status == "True")
		message = condition.Message
	})
	return message
}

func (r *replica) revision() string { return read[api.ClusterList](r.t, r, "/clusters").Revision }

func (r *replica) collectedAt(t require.TestingT) time.Time {
	at, err := time.Parse(time.RFC3339, r.get(t, "/api/v1/clusters").header.Get("Collected-At"))
	require.NoError(t, err)
	return at
}

// settles waits until the collector has been synced with the hub for two heartbeats from now.
func (r *replica) settles() {
	r.t.Helper()
	since := time.Now()
	for range 2 {
		eventually.Holds(r.t, func(t eventually.T) { require.True(t, r.collectedAt(t).After(since)) })
		since = r.collectedAt(r.t)
	}
}

// roles waits until exactly one of two replicas collects.
func roles(a, b *replica) (collector, standby *replica) {
	a.t.Helper()
	eventually.Holds(a.t, func(t eventually.T) {
		first, second := read[api.Status](t, a, "/status").Collector, read[api.Status](t, b, "/status").Collector
		require.NotEqual(t, first, second)
		collector, standby = a, b
		if second {
			collector, standby = b, a
		}
	})
	return collector, standby
}

// drFleet has a regional pair of providers, one of their clients, a Metro pair, and something wrong.
func drFleet() story.Parts {
	return story.Parts{
		story.Provider("east", "east-apps", "stranger"), story.Provider("west", "west-apps").With(story.Down),
		story.Plain("east-apps"), story.Plain("west-apps"),
		story.External("metro-a", "stretched").With(story.ByView),
		story.External("metro-b", "stretched").With(story.ByView),
		story.Legacy("old").With(func(c *story.Cluster) { c.Labels = map[string]string{"region": "north"} }),
		story.Peering("east", "west"), story.Peering("east-apps", "west-apps"),
		story.Policy("east-apps", "west-apps", "5m"),
		story.Application("shop", "east-apps", "west-apps"), story.Fenced("metro-a"), story.MCO(story.Version),
	}
}

const drFleetReads = "east[east-apps stranger] east-apps metro-a[] metro-b[] old[] west[west-apps]! west-apps!"
