//go:build integration

package chart_test

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/process"
	"github.com/odf-topology/odf-topology/test/harness/standin"
)

// endpoints plays a Service: each new connection goes to the next address, and an open one is never moved.
type endpoints struct {
	mu        sync.Mutex
	addresses []string
	turn      int
	dialed    map[string]int
}

func (e *endpoints) set(pods ...*standin.Pod) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.addresses, e.dialed = nil, map[string]int{}
	for _, pod := range pods {
		e.addresses = append(e.addresses, pod.Address)
	}
}

// connections counts those to a pod since the last set.
func (e *endpoints) connections(pod *standin.Pod) int {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.dialed[pod.Address]
}

func (e *endpoints) next() string {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.turn++
	address := e.addresses[e.turn%len(e.addresses)]
	e.dialed[address]++
	return address
}

// caller asks for the clusters through the Service, again and again.
type caller struct {
	client *http.Client
	// peer is the address of its newest connection.
	peer     atomic.Value
	answers  atomic.Int64
	failures []error
}

func newCaller(service *endpoints, transport *http.Transport) *caller {
	c := &caller{client: &http.Client{Transport: transport}}
	transport.DialContext = func(ctx context.Context, network, _ string) (net.Conn, error) {
		address := service.next()
		c.peer.Store(address)
		return new(net.Dialer).DialContext(ctx, network, address)
	}
	return c
}

func (c *caller) clusters(token string) (string, error) {
	request, err := http.NewRequest(http.MethodGet, "https://"+serviceHost+"/api/v1/clusters", nil)
	if err != nil {
		return "", err
	}
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := c.client.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err == nil && (response.StatusCode != http.StatusOK || !strings.Contains(string(body), `"east"`)) {
		err = fmt.Errorf("%s: %s", response.Status, body)
	}
	return string(body), err
}

func (c *caller) ask(token string) {
	if _, err := c.clusters(token); err != nil {
		c.failures = append(c.failures, err)
	} else {
		c.answers.Add(1)
	}
}

func (r reader) testRollingRestart(t *testing.T) {
	update := r.deployment(t).Spec.Strategy.RollingUpdate
	require.Equal(t, "1 0", update.MaxSurge.String()+" "+update.MaxUnavailable.String(),
		"the order that is played here")
	databaseURL := r.postgres.NewDatabase(t)
	old := []*standin.Pod{r.startReplica(t, databaseURL), r.startReplica(t, databaseURL)}
	service := &endpoints{}
	service.set(old...)

	transport := func(keepAlive, http2 bool) *http.Transport {
		transport := clientOf(t, old[0]).Transport.(*http.Transport)
		transport.DisableKeepAlives, transport.ForceAttemptHTTP2 = !keepAlive, http2
		return transport
	}
	callers := []*caller{
		newCaller(service, transport(false, false)),
		newCaller(service, transport(true, false)),
		newCaller(service, transport(true, true)),
	}
	var calling sync.WaitGroup
	ctx, stop := context.WithCancel(t.Context())
	defer calling.Wait()
	defer stop()
	for _, c := range callers {
		c.ask(r.token)
		calling.Go(func() { wait.Until(func() { c.ask(r.token) }, 20*time.Millisecond, ctx.Done()) })
	}

	ready := slices.Clone(old)
	for _, leaving := range old {
		ready = append(ready, r.startReplica(t, databaseURL))
		require.NoError(t, leaving.Signal(syscall.SIGTERM))
		probe := process.Answers(clientOf(t, leaving), "https://"+leaving.Address+"/readyz")
		eventually.Holds(t, func(t eventually.T) { require.ErrorContains(t, probe(ctx), "503") })
		// The Service lags: it still sends new connections to the pod that is not ready.
		service.set(ready...)
		eventually.Holds(t, func(t eventually.T) { require.GreaterOrEqual(t, service.connections(leaving), 3) })
		ready = ready[1:]
		service.set(ready...)
		eventually.Holds(t, func(t eventually.T) {
			for _, c := range callers {
				require.NotEqual(t, leaving.Address, c.peer.Load())
			}
		})
		require.ErrorContains(t, probe(ctx), "503", "the callers must leave while the pod still listens")
	}
	for _, pod := range old {
		eventually.Holds(t, func(t eventually.T) { require.True(t, pod.Exited()) })
		require.NoError(t, pod.Wait(ctx))
	}
	stop()
	calling.Wait()
	for _, c := range callers {
		require.Empty(t, c.failures)
		t.Logf("%d requests were answered", c.answers.Load())
	}

	r.addCluster(t, "west")
	eventually.Holds(t, func(t eventually.T) {
		clusters, err := callers[0].clusters(r.token)
		require.NoError(t, err)
		require.Contains(t, clusters, `"west"`, "a new replica collects")
	})
}
