//go:build integration

package kindwatch_test

import (
	"context"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"k8s.io/client-go/rest"

	"github.com/odf-topology/odf-topology/internal/kube/kindwatch"
	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

type named struct{ Metadata struct{ Name string } }

var samples = map[string]func(name string) story.Thing{
	"drclusters":  story.Fenced,
	"drpolicies":  func(name string) story.Thing { return story.Policy("a", "b", "5m").Set("metadata.name", name) },
	"mirrorpeers": func(name string) story.Thing { return story.Peering("a", "b").Set("metadata.name", name) },
}

func start(
	t testing.TB, config *rest.Config, resource string, onChange func(kindwatch.Key),
) (watch *kindwatch.Watch[named], stop func()) {
	t.Helper()
	kind := kindwatch.Kind{
		Group: apiserver.Resource(resource).Group, Versions: []string{"v2", "v1alpha1"}, Resource: resource,
	}
	return startKind[named](t, config, kind, onChange)
}

func startKind[T any](
	t testing.TB, config *rest.Config, kind kindwatch.Kind, onChange func(kindwatch.Key),
) (watch *kindwatch.Watch[T], stop func()) {
	t.Helper()
	client, err := kindwatch.NewClient(config)
	require.NoError(t, err)
	watch = kindwatch.New(client, kind, kindwatch.JSON[T], onChange)
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { watch.Run(ctx) })
	stop = func() {
		cancel()
		running.Wait()
	}
	t.Cleanup(stop)
	return watch, stop
}

func holds(t *testing.T, watch *kindwatch.Watch[named], installed bool, names ...string) {
	t.Helper()
	eventually.Holds(t, func(t eventually.T) {
		require.Equal(t, kindwatch.State{Synced: true, Installed: installed}, watch.State())
		var got []string
		for _, object := range watch.List() {
			got = append(got, object.Metadata.Name)
		}
		require.Equal(t, names, got)
	})
}

type warningCounter struct {
	slog.Handler
	count atomic.Int32
}

func (*warningCounter) Enabled(_ context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn
}

func (c *warningCounter) Handle(context.Context, slog.Record) error {
	c.count.Add(1)
	return nil
}

func TestWatch(t *testing.T) {
	server, ctx := apiserver.New(t), t.Context()
	warnings := &warningCounter{}
	slog.SetDefault(slog.New(warnings))

	t.Run("CRDs come and go in any order", func(t *testing.T) {
		resources := []string{"drclusters", "drpolicies", "mirrorpeers"}
		watches, installed := map[string]*kindwatch.Watch[named]{}, map[string]bool{}
		for _, resource := range resources {
			watches[resource], _ = start(t, server.Config, resource, func(kindwatch.Key) {})
			holds(t, watches[resource], false)
		}
		atRest := watchGoroutines()
		toggle := func(resource, name string) {
			installed[resource] = !installed[resource]
			if !installed[resource] {
				require.NoError(t, server.DeleteCRD(ctx, resource))
				holds(t, watches[resource], false)
				return
			}
			require.NoError(t, server.InstallCRDs(ctx, resource))
			require.NoError(t, server.Apply(ctx, story.Manifests(samples[resource](name))))
			holds(t, watches[resource], true, name)
		}
		random := rand.New(rand.NewPCG(1, 2))
		for step := range 10 {
			toggle(resources[random.IntN(len(resources))], fmt.Sprint("step", step))
		}
		for _, resource := range resources {
			if installed[resource] {
				toggle(resource, "")
			}
		}
		eventually.Holds(t, func(t eventually.T) { require.Equal(t, atRest, watchGoroutines()) })
		require.Zero(t, warnings.count.Load())
	})
	require.Zero(t, watchGoroutines())
	require.NoError(t, server.InstallCRDs(ctx, "drclusters"))
	require.NoError(t, server.Apply(ctx, story.Manifests(story.Fenced("first"))))

	t.Run("a field that is not kept is no change", func(t *testing.T) {
		var changes atomic.Int32
		watch, _ := start(t, server.Config, "drclusters", func(key kindwatch.Key) {
			if key.Name == "first" {
				changes.Add(1)
			}
		})
		holds(t, watch, true, "first")
		require.NoError(t, server.Apply(ctx,
			story.Manifests(story.Fenced("first").Set("status.phase", "Available"), story.Fenced("second"))))
		holds(t, watch, true, "first", "second")
		require.EqualValues(t, 1, changes.Load())
	})

	t.Run("forbidden is not empty", func(t *testing.T) {
		nobody, err := server.User("nobody")
		require.NoError(t, err)
		watch, _ := start(t, nobody, "drclusters", func(kindwatch.Key) {})
		eventually.Holds(t, func(t eventually.T) { require.ErrorContains(t, watch.State().Err, "forbidden") })
		require.False(t, watch.State().Synced)
	})

	t.Run("an outage keeps the cache, and is logged once", func(t *testing.T) {
		watch, _ := start(t, server.Config, "drclusters", func(kindwatch.Key) {})
		holds(t, watch, true, "first", "second")
		warnings.count.Store(0)
		server.Stop()
		eventually.Holds(t, func(t eventually.T) { require.Error(t, watch.State().Err) })
		require.Len(t, watch.List(), 2)
		require.NoError(t, server.Restart(ctx))
		eventually.Holds(t, func(t eventually.T) {
			require.NoError(t, server.Apply(ctx, story.Manifests(story.Fenced("third"))))
		})
		require.NoError(t, server.Delete(ctx, story.Manifests(story.Fenced("first"))))
		holds(t, watch, true, "second", "third")
		require.LessOrEqual(t, warnings.count.Load(), int32(2), "one for the kind and one for its CRD")
	})
}

func watchGoroutines() (count int) {
	stacks := make([]byte, 4<<20)
	for stack := range strings.SplitSeq(string(stacks[:runtime.Stack(stacks, true)]), "\n\n") {
		if strings.Contains(stack, "internal/kube/kindwatch.") && !strings.Contains(stack, "kindwatch.TestMain") {
			count++
		}
	}
	return count
}

// BenchmarkReaction times from asking the server to install or delete a CRD until the watch has followed.
func BenchmarkReaction(b *testing.B) {
	server := apiserver.New(b)
	seen := make(chan time.Time, 100)
	var watch atomic.Pointer[kindwatch.Watch[named]]
	var installed atomic.Bool
	started, _ := start(b, server.Config, "drclusters", func(kindwatch.Key) {
		if w := watch.Load(); w != nil && w.State().Current() &&
			installed.Swap(w.State().Installed) != w.State().Installed {
			seen <- time.Now()
		}
	})
	watch.Store(started)
	var worst time.Duration
	for b.Loop() {
		for _, change := range []func() error{
			func() error { return server.InstallCRDs(b.Context(), "drclusters") },
			func() error { return server.DeleteCRD(b.Context(), "drclusters") },
		} {
			asked := time.Now()
			require.NoError(b, change())
			worst = max(worst, (<-seen).Sub(asked))
		}
	}
	b.ReportMetric(float64(worst.Milliseconds()), "worst-ms")
}
