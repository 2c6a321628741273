//go:build integration

package bench

import (
	"context"
	"fmt"
	"io"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

// hubBench is the fleet on a real API server and Postgres.
type hubBench struct {
	*site
	// lists is the main baseline.
	lists       time.Duration
	databaseURL string
	changes     atomic.Int64
}

var listed = []string{
	"managedclusters", "storagereports", "managedclusterviews", "mirrorpeers", "drpolicies", "drclusters",
	"drplacementcontrols", "placements",
}

func BenchmarkHub(b *testing.B) {
	h := &hubBench{site: newSite(b, apiserver.New(b, apiserver.HubCRDs...))}
	create(b, h.hub, clustersAndPairs(fleetSize))
	create(b, h.hub, applications(fleetSize))
	defer h.keepSyncing()()

	fmt.Println("\n== 3,500 clusters, 600 DR pairs and 5,000 applications")
	s := h.start()
	h.atRest(s)
	h.wholeFleetAnswers(s)
	h.narrowAnswers(s, "", pairingPath, impactPath)
	h.everyRoute(s)
	h.stalledReaders(s)
	require.NoError(h, s.Stop())

	s = h.serve(h.hub.Kubeconfig, h.databaseURL)
	note("Restart on a full database, to ready", round(s.startup))
	h.historyOfMirroring(s)
	h.editToVisible(s)
	h.underLoad(s)
	s = h.recovery(s)
	h.besideLargeProvider(s)
}

// start times first starts in turn with their baseline, so that both meet the same noise.
func (h *hubBench) start() (s *service) {
	var inTurn, atOnce, starts []time.Duration
	var bytes atomic.Int64
	for range 5 {
		if s != nil {
			require.NoError(h, s.Stop())
		}
		bytes.Store(0)
		inTurn = append(inTurn, h.download(1, &bytes))
		atOnce = append(atOnce, h.download(len(listed), new(atomic.Int64)))
		h.databaseURL = h.postgres.NewDatabase(h)
		s = h.serve(h.hub.Kubeconfig, h.databaseURL)
		var summary api.Summary
		starts = append(starts, s.startup+timed(func() { summary = read[api.Summary](s, "/api/v1/summary") }))
		counts := summary.Applications
		require.Equal(h, fleetSize, summary.Clusters.Total)
		require.Equal(h, 5000, counts.Protected+counts.AtRisk+counts.Unprotected+counts.Unknown)
		require.Greater(h, counts.Protected, 4500, "most of the fleet is healthy")
	}
	h.lists = percentile(inTurn, 50)
	note(fmt.Sprintf("The lists (%.0f MB), one after another", float64(bytes.Load())/1e6), round(h.lists))
	note("The lists, all at once", round(percentile(atOnce, 50)))
	atMost("Empty database to complete answers", percentile(starts, 50), h.lists, 1)
	atMost("The same, beside the lists all at once", percentile(starts, 50), percentile(atOnce, 50), 1)
	return s
}

// download fetches the lists whole, and decodes nothing.
func (h *hubBench) download(parallel int, bytes *atomic.Int64) time.Duration {
	var group errgroup.Group
	group.SetLimit(parallel)
	return timed(func() {
		for _, kind := range listed {
			group.Go(func() error {
				resource := apiserver.Resource(kind)
				body, err := h.hub.Kube.CoreV1().RESTClient().Get().
					AbsPath("apis", resource.Group, resource.Version, kind).Stream(h.Context())
				if err != nil {
					return err
				}
				defer body.Close()
				count, err := io.Copy(io.Discard, body)
				bytes.Add(count)
				return err
			})
		}
		require.NoError(h, group.Wait())
	})
}

func (h *hubBench) patch(resource, namespace, name string, patch story.Thing, subresource ...string) error {
	_, err := h.hub.Dynamic.Resource(apiserver.Resource(resource)).Namespace(namespace).Patch(h.Context(), name,
		types.MergePatchType, []byte(odftest.JSON(patch)), metav1.PatchOptions{}, subresource...)
	return err
}

// keepSyncing gives each application a new sync time once an interval, as Ramen does.
func (h *hubBench) keepSyncing() (stop func()) {
	ctx, cancel := context.WithCancel(h.Context())
	var writes errgroup.Group
	writes.Go(func() error {
		count, started := applicationCount(fleetSize), time.Now()
		for tick := 0; ctx.Err() == nil; tick++ {
			time.Sleep(time.Until(started.Add(time.Duration(tick) * syncEvery / time.Duration(count))))
			if i, at := tick%count, time.Now().UTC().Format(time.RFC3339); !isBehind(i) {
				writes.Go(func() error {
					return h.patch("drplacementcontrols", applicationNamespace, applicationName(i),
						story.Thing{}.Set("status.lastGroupSyncTime", at).Set("status.lastUpdateTime", at), "status")
				})
			}
		}
		return nil
	})
	return func() {
		cancel()
		require.NoError(h, writes.Wait())
	}
}

func (h *hubBench) relabel(i int) (mark string, err error) {
	mark = fmt.Sprintf("change-%d-x", time.Now().UnixNano())
	h.changes.Add(1)
	return mark, h.patch("managedclusters", "", name(i), story.Thing{}.Set("metadata.labels.mark", mark))
}

func (h *hubBench) change(i int) string {
	mark, err := h.relabel(i)
	require.NoError(h, err)
	return mark
}

// setAvailable changes the findings, the graph and the protection of a cluster's part of the fleet.
func (h *hubBench) setAvailable(i int, isAvailable bool) (mark string) {
	status := withAvailability(i, isAvailable)["status"].(story.Object)
	require.NoError(h, h.patch("managedclusters", "", name(i),
		story.Thing{}.Set("status.conditions", status["conditions"]), "status"))
	return name(i)
}

// atRest has nothing change but the sync times.
func (h *hubBench) atRest(s *service) {
	const window = 30 * time.Second
	postgres := func() []int { return append(h.postgres.Children(), h.postgres.PID()) }
	before := read[api.Summary](s, "/api/v1/summary").Revision
	hubBefore, postgresBefore := cpuTime(s.PID()), cpuTime(postgres()...)
	time.Sleep(window)
	percent := func(used time.Duration) string { return fmt.Sprintf("%.1f%%", 100*used.Seconds()/window.Seconds()) }
	note("CPU of hub serve while applications sync", percent(cpuTime(s.PID())-hubBefore))
	note("CPU of PostgreSQL", percent(cpuTime(postgres()...)-postgresBefore))
	note("Memory of PostgreSQL", fmt.Sprint(proportionalMiB(postgres()), " MiB"))
	require.Equal(h, before, read[api.Summary](s, "/api/v1/summary").Revision, "a healthy sync makes no revision")
	require.True(h, slices.ContainsFunc(read[api.ApplicationList](s, "/api/v1/applications?limit=5000").Items,
		func(app api.Application) bool {
			return app.LastSyncTime != nil && time.Since(*app.LastSyncTime) < window/3
		}),
		"the sync times tick")
}
