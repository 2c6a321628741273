//go:build integration

package service

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/drtopo/service"
	"github.com/odf-topology/odf-topology/test/harness/database"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

// recording is what one watcher has seen.
type recording struct {
	mu      sync.Mutex
	changes []api.Change
	err     error
}

func record(ctx context.Context, service *service.Client, params api.WatchChangesParams) *recording {
	r := &recording{changes: []api.Change{}}
	go func() {
		for change, err := range service.Watch(ctx, params) {
			r.mu.Lock()
			r.err = err
			if err == nil {
				r.changes = append(r.changes, change)
			}
			r.mu.Unlock()
		}
	}()
	return r
}

func (r *recording) seen() ([]api.Change, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.changes, r.err
}

func (r *recording) equals(t testing.TB, want []api.Change) {
	t.Helper()
	eventually.Holds(t, func(t eventually.T) {
		got, err := r.seen()
		require.NoError(t, err)
		require.Equal(t, len(want), len(got)) // A diff of megabytes at each attempt would take all the time.
		require.Equal(t, want, got)
	})
}

func (r *recording) endsWith(t testing.TB, status int) {
	t.Helper()
	eventually.Holds(t, func(t eventually.T) {
		_, err := r.seen()
		var problem *api.Problem
		require.ErrorAs(t, err, &problem)
		require.Equal(t, status, problem.Status)
	})
}

// open starts a watch and leaves the reading to the test.
func (r *replica) open(params api.WatchChangesParams) *bufio.Reader {
	r.t.Helper()
	request, err := http.NewRequestWithContext(r.ctx, http.MethodGet,
		r.base+"/api/v1/watch?"+service.Query(params).Encode(), http.NoBody)
	require.NoError(r.t, err)
	stream, err := r.Do(request) // The clean-up closes it.
	require.NoError(r.t, err)
	r.t.Cleanup(func() { _ = stream.Body.Close() })
	require.Equal(r.t, http.StatusOK, stream.StatusCode)
	require.Equal(r.t, "text/event-stream", stream.Header.Get("Content-Type"))
	return bufio.NewReader(stream.Body)
}

func nextLine(t *testing.T, stream *bufio.Reader, prefix string) string {
	t.Helper()
	for {
		line, err := stream.ReadString('\n')
		require.NoError(t, err)
		if rest, ok := strings.CutPrefix(line, prefix); ok {
			return strings.TrimSpace(rest)
		}
	}
}

func TestHistory(t *testing.T) {
	w := newWorld(t)
	w.apply(story.Provider("a", "x"), story.Provider("b"))
	first, second := w.serve(), w.serve()
	since, then := first.revision(), time.Now()
	idle := first.open(api.WatchChangesParams{Cluster: new("nowhere")})
	watchers := []*recording{
		record(t.Context(), first.Client, api.WatchChangesParams{Since: &since}),
		record(t.Context(), second.Client, api.WatchChangesParams{Since: &since}),
	}
	filtered := record(t.Context(), second.Client,
		api.WatchChangesParams{Since: &since, Cluster: new("a"), Kind: new(api.FactKindClient)})

	w.apply(story.Provider("a", "y", "z"), story.Provider("b").With(story.Down))
	first.shows("a[y z] b[]!")
	second.shows("a[y z] b[]!")

	for _, at := range []string{
		then.UTC().Format(time.RFC3339Nano), then.In(time.FixedZone("", 7200)).Format(time.RFC3339Nano),
	} {
		require.Equal(t, "a[x] b[]", second.fleet(t, "?at="+at))
	}
	for _, path := range everyPath("a", "b") {
		route, query, _ := strings.Cut(path, "?")
		switch strings.TrimPrefix(route, "/api/v1/") {
		case "status", "changes", "diff":
		case "actions", "audit":
			first.refuses(t, route+"?until=2020-01-01T00:00:00Z", http.StatusGone, "does not reach back")
		default:
			asOf := route + "?" + query + "&at="
			require.NotContains(t, first.get(t, asOf+url.QueryEscape(then.Format(time.RFC3339Nano))).body, "id-y", path)
			first.refuses(t, asOf+"2020-01-01T00:00:00Z", http.StatusGone, "does not reach back")
		}
	}

	all, err := service.List[api.ChangeList](t.Context(), first.Client, "/changes", api.ListChangesParams{Since: &since,
		Limit: new(1)})
	require.NoError(t, err)
	var told []string
	for _, change := range all.Items {
		told = append(told, fmt.Sprint(change.Action, " ", change.Kind, " ",
			strings.Replace(change.Key, "openshift-storage/ocs-storagecluster", "…", 1)))
	}
	require.Equal(t, []string{
		"Removed Client a/…/id-x/client/0", "Added Client a/…/id-y/client/0", "Added Client a/…/id-z/client/0",
		"Modified Cluster b",
	}, told)
	require.Equal(t, 4, all.Total)
	require.Contains(t, string(*all.Items[3].Before), `"available":true`)
	require.Contains(t, string(*all.Items[3].After), `"available":false`)
	for _, watcher := range watchers {
		watcher.equals(t, all.Items)
	}
	filtered.equals(t, all.Items[:3])

	t.Run("a stream resumes inside a revision, also on a replica that never saw it", func(t *testing.T) {
		id := nextLine(t, first.open(api.WatchChangesParams{Since: &since}), "id: ")
		record(t.Context(), w.serve().Client, api.WatchChangesParams{Since: &id}).equals(t, all.Items[1:])
		resumed := first.with(http.Header{"Last-Event-Id": {id}}).open(api.WatchChangesParams{Since: &since})
		require.JSONEq(t, odftest.JSON(all.Items[1]), nextLine(t, resumed, "data: "))
	})

	t.Run("keep-alives move an idle watcher on", func(t *testing.T) {
		require.Equal(t, since, nextLine(t, idle, "id: "))
		for nextLine(t, idle, "id: ") != all.Revision {
			continue
		}
	})

	t.Run("SIGTERM ends the watches cleanly", func(t *testing.T) {
		require.NoError(t, first.Stop())
		_, err := io.ReadAll(idle)
		require.NoError(t, err)
	})
}

func TestAPrunedRevisionIsGone(t *testing.T) {
	w := newWorld(t)
	w.apply(story.Provider("a", "x"))
	r := w.serve("--retention=1s")
	old := r.revision()
	w.apply(story.Provider("a"))
	eventually.Holds(t, func(t eventually.T) {
		r.refuses(t, "/api/v1/changes?since="+old, http.StatusGone, "list again")
	})
	r.refuses(t, "/api/v1/watch?since="+old, http.StatusGone, "list again")
	require.Equal(t, "a[]", w.serve().fleet(t, ""))
}

func TestAReplicaThatIsBehindNeverSaysGone(t *testing.T) {
	w := newWorld(t)
	w.apply(story.Provider("a"))
	ahead := w.serve()
	// Its role may read the list of revisions and not the facts, so it cannot advance.
	database.Exec(t, w.databaseURL,
		"CREATE ROLE behind LOGIN PASSWORD 'behind'; GRANT SELECT ON ALL TABLES IN SCHEMA public TO behind")
	address, err := url.Parse(w.databaseURL)
	require.NoError(t, err)
	address.User = url.UserPassword("behind", "behind")
	behind := w.serve("--database-url", address.String())
	database.Exec(t, w.databaseURL, "REVOKE SELECT ON clients FROM behind")

	w.apply(story.Provider("a", "x"))
	ahead.shows("a[x]")
	newest := ahead.revision()
	behind.refuses(t, "/api/v1/watch?since="+newest, http.StatusServiceUnavailable, "not reached")
	database.Exec(t, w.databaseURL, "GRANT SELECT ON clients TO behind")
	eventually.Holds(t, func(t eventually.T) {
		require.Empty(t, read[api.ChangeList](t, behind, "/changes?since="+newest).Items)
	})
}

func TestASlowWatcherIsCutOffAndResumes(t *testing.T) {
	w := newWorld(t)
	r := w.serve()
	since := r.revision()
	slow := r.open(api.WatchChangesParams{Since: &since})
	quick := record(t.Context(), r.Client, api.WatchChangesParams{Since: &since})

	// About 20 MB of events, which no socket buffer holds. Each cluster stays within its share of the history.
	for round := range 16 {
		w.apply(story.Plain(fmt.Sprint("c", round/2)).With(func(c *story.Cluster) {
			for i := range 800 {
				c.Report.StorageClasses = append(c.Report.StorageClasses,
					story.Class(fmt.Sprint(round, "-", i), strings.Repeat("x", 1000)))
			}
		}))
		eventually.Holds(t, func(t eventually.T) {
			changes, _ := quick.seen()
			require.NotEmpty(t, changes)
			require.True(t, strings.Contains(string(*changes[len(changes)-1].After), fmt.Sprintf(`"%d-0"`, round)))
		})
	}
	eventually.Holds(t, func(t eventually.T) {
		require.Contains(t, r.get(t, "/metrics").body,
			`odf_topology_http_requests_total{code="200",route="/api/v1/watch"} 1`)
	})

	text, err := io.ReadAll(slow)
	require.Error(t, err)
	whole := strings.Split(string(text), "\n\n")
	// The last event is torn, and a keep-alive may come between any two.
	whole = slices.DeleteFunc(whole[:len(whole)-1], func(event string) bool { return strings.HasPrefix(event, ":") })
	id, _, _ := strings.Cut(strings.TrimPrefix(whole[len(whole)-1], "id: "), "\n")
	all, _ := quick.seen()
	record(t.Context(), r.Client, api.WatchChangesParams{Since: &id}).equals(t, all[len(whole):])
}
