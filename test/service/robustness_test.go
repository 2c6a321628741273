//go:build integration

package service

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/client"
	"github.com/odf-topology/odf-topology/pkg/store"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

var (
	faultCount = flag.Int("faults", 12, "how many faults TestRobustness injects")
	faultSeed  = flag.Uint64("seed", 1, "the seed of TestRobustness")
)

// model is the plain account of what was done to the hub. Each edit of a provider gets a new number, as its patch
// version.
type model struct {
	edits     int
	clusters  map[string]site
	clientsAt map[int][]string
}

type site struct {
	edit int
	down bool
}

func (m *model) change(w *world, random *rand.Rand) {
	name := fmt.Sprint("c", random.IntN(8))
	present, exists := m.clusters[name]
	build := func() *story.Cluster {
		cluster := story.Provider(name, m.clientsAt[present.edit]...).With(story.At(fmt.Sprint("4.21.", present.edit)))
		if present.down {
			story.Down(cluster)
		}
		return cluster
	}
	switch choice := random.IntN(10); {
	case exists && choice == 0:
		w.remove(build())
		delete(m.clusters, name)
		return
	case exists && choice < 3:
		present.down = !present.down
	default:
		m.edits++
		present.edit = m.edits
		for client := range 4 {
			if random.IntN(2) == 0 {
				m.clientsAt[present.edit] = append(m.clientsAt[present.edit], fmt.Sprint("x", client))
			}
		}
	}
	w.apply(build())
	m.clusters[name] = present
}

func (m *model) String() string {
	var words []string
	for _, name := range slices.Sorted(maps.Keys(m.clusters)) {
		word := name + fmt.Sprint(m.clientsAt[m.clusters[name].edit])
		if m.clusters[name].down {
			word += "!"
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

// checkHistory replays a watcher's changes. Each must start from the last one's result, no provider may go back
// to an earlier edit, and after each revision a provider's clients must be those of its edit.
func (m *model) checkHistory(t *testing.T, changes []api.Change) {
	t.Helper()
	facts, edits, newest := map[string]*json.RawMessage{}, map[string]int{}, map[string]int{}
	var last int64
	for i, change := range changes {
		cursor, err := store.ParseCursor(change.Revision)
		require.NoError(t, err)
		require.True(t, i == 0 || cursor.Revision.Number-last == 0 || cursor.Revision.Number-last == 1,
			"revision %s follows %d", change.Revision, last)
		last = cursor.Revision.Number
		key := string(change.Kind) + " " + change.Key
		require.Equal(t, facts[key], change.Before, "%s at %s", key, change.Revision)
		require.NotEqual(t, change.Before, change.After)
		facts[key] = change.After
		if change.After == nil {
			delete(facts, key)
		}

		if cluster := change.Clusters[0]; change.Kind == api.FactKindProvider && change.After == nil {
			delete(edits, cluster)
		} else if change.Kind == api.FactKindProvider {
			var provider struct{ Version string }
			require.NoError(t, json.Unmarshal(*change.After, &provider))
			edits[cluster], err = strconv.Atoi(strings.TrimPrefix(provider.Version, "4.21."))
			require.NoError(t, err)
			require.GreaterOrEqual(t, edits[cluster], newest[cluster], "%s went back at %s", cluster, change.Revision)
			newest[cluster] = edits[cluster]
		}
		if i+1 < len(changes) && changes[i+1].Revision == change.Revision {
			continue
		}
		var want, got []string
		for cluster, edit := range edits {
			for _, client := range append([]string{cluster}, m.clientsAt[edit]...) {
				want = append(want, fmt.Sprintf("Client %s/openshift-storage/ocs-storagecluster/id-%s/client/0",
					cluster, client))
			}
		}
		for key := range facts {
			if strings.HasPrefix(key, "Client ") {
				got = append(got, key)
			}
		}
		require.Equal(t, slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got)), "at %s",
			change.Revision)
	}
	for name, present := range m.clusters {
		require.Equal(t, present.edit, edits[name], name)
	}
	require.Len(t, edits, len(m.clusters))
}

// roundRobin sends each request to the next replica, as a Service would.
type roundRobin struct {
	addresses []string
	turn      atomic.Int64
}

func (r *roundRobin) Do(request *http.Request) (*http.Response, error) {
	request.URL.Host = r.addresses[int(r.turn.Add(1))%len(r.addresses)]
	return http.DefaultClient.Do(request)
}

// TestRobustness changes the fleet at random while replicas and Postgres are killed and frozen.
// The seed fixes the changes and the faults, not their timing. `make soak` runs it long.
func TestRobustness(t *testing.T) {
	w := newWorld(t)
	server := w.ownPostgres()
	random := rand.New(rand.NewPCG(*faultSeed, 0))
	m := &model{clusters: map[string]site{}, clientsAt: map[int][]string{}}
	replicas := []*replica{w.serve(), w.serve(), w.serve()}
	since := replicas[0].revision()

	balancer := &roundRobin{}
	var watchers []*recording
	for _, r := range replicas {
		balancer.addresses = append(balancer.addresses, r.address)
		watchers = append(watchers, record(t.Context(), r.Service, api.WatchChangesParams{Since: &since}))
	}
	roaming, err := client.New(replicas[0].base, client.WithHTTPClient(balancer))
	require.NoError(t, err)
	watchers = append(watchers, record(t.Context(), roaming, api.WatchChangesParams{Since: &since}))

	churn := func() {
		for range 1 + random.IntN(6) {
			m.change(w, random)
		}
	}
	converge := func() {
		for _, r := range replicas {
			eventually.Holds(t, func(t eventually.T) { require.Equal(t, m.String(), r.fleet(t, "")) })
		}
	}
	m.change(w, random)
	for _, watcher := range watchers {
		eventually.Holds(t, func(t eventually.T) {
			changes, _ := watcher.seen()
			require.NotEmpty(t, changes)
		})
	}

	injected := map[string]int{}
	for fault := range *faultCount {
		churn()
		victim := random.IntN(len(replicas))
		kind := []string{"kill", "kill", "stop", "pause", "crash Postgres", "freeze Postgres"}[random.IntN(6)]
		injected[kind]++
		switch r := replicas[victim]; kind {
		case "kill", "stop":
			if kind == "kill" {
				r.Kill()
			} else {
				require.NoError(t, r.Stop())
			}
			churn()
			replicas[victim] = w.startAt(r.address).await("/readyz")
		case "pause":
			require.NoError(t, r.Signal(syscall.SIGSTOP))
			churn()
			// Until another replica has these changes: if the collector was paused, that takes a takeover.
			replicas[(victim+1)%len(replicas)].shows(m.String())
			require.NoError(t, r.Signal(syscall.SIGCONT))
		case "crash Postgres":
			server.Crash()
			churn()
			server.Recover(t)
		case "freeze Postgres":
			server.Signal(syscall.SIGSTOP)
			churn()
			server.Signal(syscall.SIGCONT)
		}
		if fault%4 == 3 {
			converge()
		}
	}
	converge()
	replicas[0].settles()

	stored, err := replicas[0].Changes(t.Context(), api.ListChangesParams{Since: &since})
	require.NoError(t, err)
	m.checkHistory(t, stored.Items)
	for _, watcher := range watchers {
		watcher.equals(t, stored.Items)
	}
	t.Logf("seed %d: faults %v, %d edits, %d changes up to revision %s", *faultSeed, injected, m.edits,
		len(stored.Items), stored.Revision)
}

// BenchmarkRecovery gives the worst times that the guarantees speak of.
func BenchmarkRecovery(b *testing.B) {
	w := newWorld(b)
	server := w.ownPostgres()
	w.apply(story.Provider("a"))
	collector, standby := roles(w.serve(), w.serve())
	worst, edits := map[string]float64{}, 0
	timed := func(name string, wait func()) {
		started := time.Now()
		wait()
		worst[name] = max(worst[name], time.Since(started).Seconds())
	}
	edit := func() (shown string) {
		edits++
		w.apply(story.Provider("a", strconv.Itoa(edits)))
		return fmt.Sprintf("a[%d]", edits)
	}
	for b.Loop() {
		collector.Kill()
		timed("takeover-s", func() { standby.shows(edit()) })
		collector, standby = roles(standby, w.serve())
		for name, fault := range map[string][2]func(){
			"crash": {server.Crash, func() { server.Recover(b) }},
			"hang":  {func() { server.Signal(syscall.SIGSTOP) }, func() { server.Signal(syscall.SIGCONT) }},
		} {
			fault[0]()
			timed(name+"-degraded-s", func() { standby.degraded("DatabaseUnavailable") })
			shown := edit()
			eventually.Holds(b, func(t eventually.T) {
				require.Contains(t, standby.condition(t, "Degraded").Message, "no collector")
			})
			fault[1]()
			timed(name+"-caught-up-s", func() {
				standby.shows(shown)
				standby.degraded(healthy)
				collector.degraded(healthy)
			})
			collector, standby = roles(collector, standby)
		}
	}
	for name, seconds := range worst {
		b.ReportMetric(seconds, name)
	}
}
