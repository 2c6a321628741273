//go:build integration

package service

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/drtopo/service"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
)

var (
	faultCount = flag.Int("faults", len(faultDeck), "how many faults each run of TestRobustness injects")
	faultSeed  = flag.Uint64("seed", 1, "the seed of the first run of TestRobustness")
	faultRuns  = flag.Uint64("runs", 1, "how many runs TestRobustness makes, each with the next seed")
)

// roundRobin sends each request to the next replica, as a Service would.
type roundRobin struct {
	addresses []string
	turn      atomic.Int64
}

func (r *roundRobin) Do(request *http.Request) (*http.Response, error) {
	request.URL.Host = r.addresses[int(r.turn.Add(1))%len(r.addresses)]
	return http.DefaultClient.Do(request)
}

// watchers follow the change feed on each replica, and one on all of them in turn.
type watchers struct {
	since string
	all   []*recording
}

func watch(t *testing.T, replicas []*replica, since string) *watchers {
	w, balancer := &watchers{since: since}, &roundRobin{}
	for _, r := range replicas {
		balancer.addresses = append(balancer.addresses, r.address)
		w.all = append(w.all, record(t.Context(), r.Client, api.WatchChangesParams{Since: &since}))
	}
	roaming := &service.Client{Server: replicas[0].base, HTTP: balancer}
	w.all = append(w.all, record(t.Context(), roaming, api.WatchChangesParams{Since: &since}))
	return w
}

// check waits until each has had what is stored, no more and no less.
func (w *watchers) check(t *testing.T, r *replica) {
	eventually.Holds(t, func(t eventually.T) {
		stored, err := service.List[api.ChangeList](r.ctx, r.Client, "/changes", api.ListChangesParams{Since: &w.since})
		require.NoError(t, err)
		for _, watcher := range w.all {
			got, err := watcher.seen()
			require.NoError(t, err)
			require.Equal(t, len(stored.Items), len(got))
			require.Equal(t, stored.Items, got)
		}
	})
}

// begin waits until each is connected, since only then does it outlast a replica's restart.
func (w *watchers) begin(t *testing.T) {
	for _, watcher := range w.all {
		eventually.Holds(t, func(t eventually.T) {
			changes, _ := watcher.seen()
			require.NotEmpty(t, changes)
		})
	}
}

// TestRobustness changes the fleet at random while replicas, Postgres and the API server are killed and frozen,
// disks fill up and dumps are restored.
// The seed fixes the changes and the faults, not their timing. `make soak` runs it long.
func TestRobustness(t *testing.T) {
	t.Parallel()
	for run := range *faultRuns {
		t.Run(fmt.Sprint("seed ", *faultSeed+run), func(t *testing.T) { soak(t, *faultSeed+run) })
	}
}

func soak(t *testing.T, seed uint64) {
	w := newWorld(t)
	f := &faults{
		t: t, world: w, postgres: w.ownPostgres(), random: rand.New(rand.NewPCG(seed, 0)), injected: map[string]int{},
		mayBeLong: *faultCount > len(faultDeck),
	}
	f.replicas = []*replica{w.serve(), w.serve(), w.serve()}
	first := f.replicas[0]
	j := newReferee(t, first)
	since := j.revision

	f.watchers = watch(t, f.replicas, since)
	m := newModel(w, f.random)
	f.model, f.referee, j.model = m, j, m
	f.watchers.begin(t)
	l := startLookout(t, f.replicas...)
	f.checkAll()
	started := time.Now()
	for range *faultCount {
		f.inject()
		f.checkAll()
		// Among many changes, one that leaves a kept answer stale is mostly covered by the next.
		asked := pick(f.random, f.replicas...)
		for range 3 {
			m.change()
			j.check(t, asked)
		}
		require.Empty(t, l.tooCalm(m))
	}
	took := time.Since(started)
	// With no applications the clock adds nothing to the history.
	for name := range m.placements {
		m.dropsOneIn(1, "application "+name)
	}
	f.checkAll()
	f.replicas[0].settles()

	stored, err := service.List[api.ChangeList](t.Context(), f.replicas[0].Client, "/changes",
		api.ListChangesParams{Since: &since})
	require.NoError(t, err)
	m.checkHistory(t, stored.Items)
	f.watchers.check(t, f.replicas[0])
	require.Empty(t, l.tooCalm(m))
	require.Positive(t, l.current)
	require.Positive(t, j.verdicts[string(api.ProtectionProtected)])
	require.Positive(t, j.verdicts[string(api.ProtectionUnprotected)])
	t.Logf("%d faults in %v: %v", *faultCount, took.Round(time.Second), f.injected)
	l.mu.Lock()
	defer l.mu.Unlock()
	if f.mayBeLong {
		require.Positive(t, l.alarms, "the lookout has judged nothing")
	}
	t.Logf("on the lookout: %d current answers, held to %d lasting alarms; %d not current", l.current, l.alarms,
		l.notCurrent)
	t.Logf("%d changes up to revision %s; %d answers compared, with %v", len(stored.Items), stored.Revision,
		j.compared, j.verdicts)
}
