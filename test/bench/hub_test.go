//go:build integration

package bench

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/facts"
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
	// hubIsUp is locked while the API server is away, and regionIsLost ends the syncs of that region.
	hubIsUp      sync.RWMutex
	regionIsLost atomic.Bool
	ticksBehind  atomic.Int64
}

func BenchmarkHub(b *testing.B) {
	h := &hubBench{site: newSite(b, apiserver.New(b, apiserver.HubCRDs...))}
	create(b, h.hub, clustersAndPairs(fleetSize))
	// A hundred at a time, so that each has just synced when it is made.
	for first, pairs := 0, pairsOf(fleetSize); first < applicationCount(fleetSize); first += 100 {
		var parts story.Parts
		for i := range 100 {
			parts = append(parts, applicationOf(pairs, first+i))
		}
		create(b, h.hub, parts)
	}
	defer h.keepSyncing()()

	fmt.Println("\n== 3,500 clusters, 600 DR pairs and 5,000 applications")
	s := h.start()
	h.atRest(s)
	h.wholeFleetAnswers(s)
	h.narrowAnswers(s)
	h.everyRoute(s)
	h.stalledReaders(s)
	h.hubOutage(s)
	h.historyOfMirroring(s)
	h.editToVisible(s)
	h.lostRegion(h.recovery(s))
}

func (h *hubBench) start() *service {
	size := 0
	h.lists = h.download(&size)
	note(fmt.Sprintf("The lists (%.0f MB), one after another", float64(size)/1e6), round(h.lists))
	direct := runStatus(h.B, "--direct", "--kubeconfig", h.hub.Kubeconfig)
	atMost(fmt.Sprintf("drtopo --direct status, in %d MiB", direct.peakMiB), direct.took, h.lists, 1.2)

	h.databaseURL = h.postgres.NewDatabase(h)
	s := h.serve(h.hub.Kubeconfig, h.databaseURL)
	var summary api.Summary
	atMost("Empty database to complete answers",
		s.startup+timed(func() { summary = read[api.Summary](s, "/api/v1/summary") }), h.lists, 1.1)
	counts := summary.Applications
	require.Equal(h, direct.summary.Applications, counts)
	require.Equal(h, fleetSize, summary.Clusters.Total)
	require.Equal(h, 5000, counts.Protected+counts.AtRisk+counts.Unprotected+counts.Unknown)
	require.Greater(h, counts.Protected, 4500, "most of the fleet is healthy")
	return s
}

var continueToken = regexp.MustCompile(`"continue":"([^"]+)"`)

// download fetches the lists that the product does, in pages of the same size, and decodes nothing.
func (h *hubBench) download(size *int) time.Duration {
	return timed(func() {
		for _, list := range facts.Lists {
			kind := list[0]
			for query := queryOf(kind); query != nil; {
				request := h.hub.Kube.CoreV1().RESTClient().Get().AbsPath("api", "v1", kind.Resource).
					Param("limit", "500")
				if kind.Group != "" {
					request.AbsPath("apis", kind.Group, apiserver.Resource(kind.Resource).Version, kind.Resource)
				}
				for name, values := range query {
					request.Param(name, values[0])
				}
				page, err := request.DoRaw(h.Context())
				require.NoError(h, err)
				*size += len(page)
				// A list of custom resources ends with its metadata.
				if token := continueToken.FindSubmatch(page[max(len(page)-1024, 0):]); token != nil {
					query.Set("continue", string(token[1]))
				} else {
					query = nil
				}
			}
		}
	})
}

func (h *hubBench) patch(resource, namespace, name string, patch story.Thing, subresource ...string) error {
	_, err := h.hub.Dynamic.Resource(apiserver.Resource(resource)).Namespace(namespace).Patch(h.Context(), name,
		types.MergePatchType, []byte(odftest.JSON(patch)), metav1.PatchOptions{}, subresource...)
	return err
}

// keepSyncing gives each application a sync and a capture once an interval, in its status and in its home's view.
func (h *hubBench) keepSyncing() (stop func()) {
	ctx, cancel := context.WithCancel(h.Context())
	var ticking, writes errgroup.Group
	writes.SetLimit(8)
	ticking.Go(func() error {
		count, pairs, started := applicationCount(fleetSize), pairsOf(fleetSize), time.Now()
		for tick := 0; ctx.Err() == nil; tick++ {
			due := started.Add(time.Duration(tick) * syncEvery / time.Duration(2*count))
			h.ticksBehind.Store(int64(time.Since(due)))
			time.Sleep(time.Until(due))
			// An application's capture comes a minute after its sync.
			i, isCapture := tick/2%count, tick%2 == 1
			if isCapture {
				i = (i + count - count/5) % count
			}
			if !isBehind(i) && (!h.regionIsLost.Load() || !isInRegion(pairs[i%len(pairs)][0])) {
				writes.Go(func() error { return h.tick(applicationOf(pairs, i), isCapture) })
			}
		}
		return writes.Wait()
	})
	return func() {
		cancel()
		require.NoError(h, ticking.Wait())
	}
}

func (h *hubBench) tick(app application, isCapture bool) error {
	h.hubIsUp.RLock()
	defer h.hubIsUp.RUnlock()
	view, field := app.view(app.home), "status.lastGroupSyncTime"
	var group struct{ Status story.Object }
	if err := json.Unmarshal(view["status"].(story.Object)["result"].(json.RawMessage), &group); err != nil {
		return err
	}
	changed := story.Object{
		"lastGroupSyncTime": group.Status["lastGroupSyncTime"], "protectedPVCs": group.Status["protectedPVCs"],
	}
	if isCapture {
		field = "status.lastKubeObjectProtectionTime"
		changed = story.Object{"kubeObjectProtection": group.Status["kubeObjectProtection"]}
	}
	return errors.Join(
		h.patch("managedclusterviews", app.home, view["metadata"].(story.Object)["name"].(string),
			story.Thing{}.Set("status.result.status", changed), "status"),
		h.patch("drplacementcontrols", applicationNamespace, app.name,
			story.Thing{}.Set(field, stamp(app.syncedAt)).Set("status.lastUpdateTime", stamp(app.syncedAt)), "status"))
}

func (h *hubBench) relabel(i int) (mark string, err error) {
	mark = fmt.Sprintf("change-%d-x", time.Now().UnixNano())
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

// atRest has nothing change but the times of syncs and captures.
func (h *hubBench) atRest(s *service) {
	const window = 30 * time.Second
	// The lists have held the ticks back, and these come faster until they have caught up.
	require.Eventually(h, func() bool { return time.Duration(h.ticksBehind.Load()) < time.Second }, syncEvery,
		time.Second)
	postgres := func() []int { return append(h.postgres.Children(), h.postgres.PID()) }
	before := read[api.Summary](s, "/api/v1/summary").Revision
	hubBefore, postgresBefore := cpuTime(s.PID()), cpuTime(postgres()...)
	time.Sleep(window)
	percent := func(used time.Duration) string { return fmt.Sprintf("%.1f%%", 100*used.Seconds()/window.Seconds()) }
	used := cpuTime(s.PID()) - hubBefore
	row("CPU of hub serve while syncs and captures tick", percent(used), "", "at most 8%", used <= window*8/100)
	note("CPU of PostgreSQL", percent(cpuTime(postgres()...)-postgresBefore))
	note("Memory of PostgreSQL", fmt.Sprint(proportionalMiB(postgres()), " MiB"))
	require.Equal(h, before, read[api.Summary](s, "/api/v1/summary").Revision, "a healthy sync makes no revision")
	require.True(h, slices.ContainsFunc(read[api.ApplicationList](s, "/api/v1/applications?limit=5000").Items,
		func(app api.Application) bool {
			return app.LastSyncTime != nil && time.Since(*app.LastSyncTime) < window/3
		}),
		"the sync times tick")
}
