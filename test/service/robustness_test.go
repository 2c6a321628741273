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
	faultCount = flag.Int("faults", 12, "how many faults each run of TestRobustness injects")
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

// TestRobustness changes the fleet at random while replicas, Postgres and the API server are killed and frozen.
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
	}
	f.replicas = []*replica{w.serve(), w.serve(), w.serve()}
	first := f.replicas[0]
	j := newReferee(t, first)
	since := j.revision

	balancer := &roundRobin{}
	var watchers []*recording
	for _, r := range f.replicas {
		balancer.addresses = append(balancer.addresses, r.address)
		watchers = append(watchers, record(t.Context(), r.Client, api.WatchChangesParams{Since: &since}))
	}
	roaming := &service.Client{Server: first.base, HTTP: balancer}
	watchers = append(watchers, record(t.Context(), roaming, api.WatchChangesParams{Since: &since}))

	m := newModel(w, f.random)
	f.model, j.model = m, m
	for _, watcher := range watchers {
		eventually.Holds(t, func(t eventually.T) {
			changes, _ := watcher.seen()
			require.NotEmpty(t, changes)
		})
	}

	checkAll := func() {
		for _, r := range f.replicas {
			j.check(t, r)
		}
	}
	checkAll()
	started := time.Now()
	for range *faultCount {
		f.inject()
		checkAll()
		// Among many changes, one that leaves a kept answer stale is mostly covered by the next.
		asked := pick(f.random, f.replicas...)
		for range 3 {
			m.change()
			j.check(t, asked)
		}
	}
	took := time.Since(started)
	// With no applications the clock adds nothing to the history.
	for name := range m.placements {
		m.dropsOneIn(1, "application "+name)
	}
	checkAll()
	f.replicas[0].settles()

	stored, err := service.List[api.ChangeList](t.Context(), f.replicas[0].Client, "/changes",
		api.ListChangesParams{Since: &since})
	require.NoError(t, err)
	m.checkHistory(t, stored.Items)
	for _, watcher := range watchers {
		watcher.equals(t, stored.Items)
	}
	require.Positive(t, j.verdicts[string(api.ProtectionProtected)])
	require.Positive(t, j.verdicts[string(api.ProtectionUnprotected)])
	t.Logf("%d faults in %v: %v", *faultCount, took.Round(time.Second), f.injected)
	t.Logf("%d changes up to revision %s; %d answers compared, with %v", len(stored.Items), stored.Revision,
		j.compared, j.verdicts)
}
