//go:build integration

package service

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/internal/drtopo/service"
	"github.com/odf-topology/odf-topology/test/harness/database"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

// withOldHistory stores two revisions of 100 days ago, and returns the first.
func (w *world) withOldHistory() (oldest string) {
	w.apply(story.Provider("a", "x"))
	r := w.serve()
	oldest = r.revision()
	w.apply(story.Provider("a"))
	r.shows("a[]")
	require.NoError(w.t, r.Stop())
	database.Exec(w.t, w.databaseURL, "UPDATE revisions SET committed_at = committed_at - interval '100 days'")
	return oldest
}

// keeps waits for a pass of the pruner, which runs with each heartbeat, and looks for a revision.
func (r *replica) keeps(revision string) {
	r.t.Helper()
	r.settles()
	require.Equal(r.t, http.StatusOK, r.get(r.t, "/api/v1/changes?since="+revision).status)
}

func (r *replica) prunes(revision string) {
	r.t.Helper()
	eventually.Holds(r.t, func(t eventually.T) {
		r.refuses(t, "/api/v1/changes?since="+revision, http.StatusGone, "list again")
	})
}

func TestTheHistoryShortensOnlyWhenSomeoneSaysSo(t *testing.T) {
	w := newWorld(t)
	oldest := w.withOldHistory()
	set := func(data story.Object) { w.apply(configMap("retention", settingsName, data)) }

	set(story.Object{"retention": "365d", "log-levl": "debug"})
	r := w.serve("--namespace=retention", "--retention=1s")
	r.degraded("SettingsNotApplied")
	r.keeps(oldest)
	set(story.Object{"retention": "365d"})
	r.degraded(healthy)
	r.keeps(oldest)
	require.NoError(t, r.Stop())

	// A restored hub has the flags and the database, and no ConfigMap.
	w.remove(configMap("retention", settingsName, nil))
	for _, flags := range [][]string{{"--namespace=retention", "--retention=1s"}, {"--adopt-database"}} {
		r = w.serve(flags...)
		r.keeps(oldest)
		require.NoError(t, r.Stop())
	}
	w.serve("--retention=30d").prunes(oldest)
}

// flapping is a provider whose 200 consumers are all in one state.
func flapping(state string) *story.Cluster {
	var clients []string
	storage := v1alpha1.StorageCluster{Namespace: odftest.Namespace, Name: odftest.StorageClusterName, Phase: "Ready"}
	for i := range 200 {
		name := fmt.Sprint("client-", i)
		clients = append(clients, name)
		storage.Consumers = append(storage.Consumers, v1alpha1.Consumer{
			Name: name, ClientName: "client", ClusterID: story.ID(name), State: state,
		})
	}
	return story.Provider("noisy", clients...).With(func(c *story.Cluster) {
		c.Report.StorageClusters = []v1alpha1.StorageCluster{storage}
	})
}

func TestOneSpokeCannotFillTheDatabase(t *testing.T) {
	w := newWorld(t)
	w.apply(flapping("start"))
	r := w.serve("--max-history-size=1Mi")
	start := r.revision()
	throttled := func(t require.TestingT) bool {
		return read[api.FindingList](t, r, "/findings?code=HistoryThrottled&cluster=noisy").Total > 0
	}
	var round int
	eventually.Holds(t, func(t eventually.T) {
		round++
		w.apply(story.Thing(flapping(fmt.Sprint("state-", round)).StorageReport()))
		require.True(t, throttled(t))
	})
	state := func(t require.TestingT) string {
		return *read[api.ClientList](t, r, "/clients?provider=noisy&resolution=Unmanaged").Items[0].State
	}

	w.apply(flapping("newest").With(story.Down), story.Provider("quiet"))
	eventually.Holds(t, func(t eventually.T) {
		require.False(t, read[api.Cluster](t, r, "/clusters/noisy").Available)
		require.Contains(t, r.get(t, "/api/v1/findings?code=StaleCluster").body, "since 2026-03-01T09:00:00Z")
		require.Equal(t, api.StateReported, read[api.Cluster](t, r, "/clusters/quiet").State)
	})
	eventually.Holds(t, func(t eventually.T) { require.Equal(t, "newest", state(t)) })

	require.Contains(t, r.degraded("HistoryNearlyFull"), "max-history-size")
	r.prunes(start)
}

func TestCallersThatDoNotReadAreRefusedOnlyLargeAnswers(t *testing.T) {
	w := newWorld(t)
	// About 8 MB in all, which no socket buffer holds.
	for i := range 10 {
		w.apply(story.Plain(fmt.Sprint("c", i)).With(func(c *story.Cluster) {
			for class := range 800 {
				c.Report.StorageClasses = append(c.Report.StorageClasses,
					story.Class(fmt.Sprint(class), strings.Repeat("x", 1000)))
			}
		}))
	}
	r := w.serve("--auth=kubernetes")
	greedy, other := r.with(w.caller("greedy", everyCluster)), r.with(w.caller("other", everyCluster))
	stall := func(limit int) int {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet,
			fmt.Sprint(r.base, "/api/v1/clusters?limit=", limit), http.NoBody)
		require.NoError(t, err)
		request.Header.Set("Accept-Encoding", "identity")
		answer, err := greedy.Do(request)
		require.NoError(t, err)
		t.Cleanup(func() { _ = answer.Body.Close() })
		return answer.StatusCode
	}

	for range 20 {
		require.Equal(t, http.StatusOK, stall(100), "those who ask the same share one body")
	}
	var statuses []int
	for i := range 5 {
		statuses = append(statuses, stall(101+i))
	}
	require.Equal(t, http.StatusTooManyRequests, statuses[4], statuses)
	greedy.refuses(t, "/api/v1/clusters?limit=200", http.StatusTooManyRequests, "unread answers",
		"Accept-Encoding", "identity")
	read[api.Cluster](t, greedy, "/clusters/c0")
	require.Len(t, read[api.ClusterList](t, other, "/clusters?limit=200").Items, 10)

	require.NotNil(t, read[api.ChangeList](t, other, "/changes").Continue, "a page of changes ends at its size")
	all, err := service.List[api.ChangeList](t.Context(), other.Client, "/changes",
		api.ListChangesParams{Kind: new(api.FactKindCluster)})
	require.NoError(t, err)
	require.Len(t, all.Items, 10)
}
