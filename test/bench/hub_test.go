//go:build integration

package bench

import (
	"context"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/database"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

// hubBench is the fleet on a real API server and Postgres.
type hubBench struct {
	*testing.B
	hub      *apiserver.Server
	postgres *database.Server
	changes  atomic.Int64
}

func BenchmarkHub(b *testing.B) {
	h := &hubBench{B: b, hub: apiserver.New(b, apiserver.HubCRDs...), postgres: database.New(b)}
	create(b, h.hub, realFleet(fleetSize))
	fmt.Println("\n== 3,500 clusters, 600 DR pairs and 5,000 applications")
	h.measure(true)
}

func (h *hubBench) measure(withAgent bool) {
	lists := h.twoLists()
	var url string
	var s *service
	restart := func(fresh bool) func(int) time.Duration {
		return func(int) time.Duration {
			if s != nil {
				require.NoError(h, s.Stop())
			}
			if fresh {
				url = h.postgres.NewDatabase(h)
			}
			s = serve(h.B, h.hub.Kubeconfig, url)
			return s.startup
		}
	}
	atMost("Empty database to complete answers", median(3, restart(true)), lists, 2)
	require.Contains(h, s.text("/api/v1/clusters?limit=1"), fmt.Sprintf(`"total":%d`, fleetSize))
	atMost("Restart on a full database, to ready", median(3, restart(false)), lists, 0.5)

	await, stop := s.watch()
	await(h.change(0))
	var healthz, pairing, single []time.Duration
	for i := range 3000 {
		healthz = append(healthz, s.time("/healthz"))
		pairing = append(pairing, s.time(pairingPath(i)))
		single = append(single, s.time("/api/v1/clusters/"+name(i)))
	}
	atMost("Pairing, median, beside /healthz", percentile(pairing, 50), percentile(healthz, 50), 2)
	atMost("One cluster, median, beside /healthz", percentile(single, 50), percentile(healthz, 50), 2)
	faster(fmt.Sprintf("/topology (%.1f MB), unchanged", float64(len(s.text("/api/v1/topology")))/1e6),
		median(50, func(int) time.Duration { return s.time("/api/v1/topology") }), lists, 200)
	for _, path := range []string{"/topology", "/findings?limit=5000", "/clusters/" + name(5) + "/candidates"} {
		faster(path+", after a change", median(15, func(i int) time.Duration {
			await(h.change(i))
			return s.time("/api/v1" + path)
		}), lists, 50)
	}
	stop()
	h.atRest(s)
	now, peak := residentMiB(h.B, s.PID())
	row("Resident memory at its peak, and now", fmt.Sprint(peak, " MiB"), fmt.Sprint(now, " MiB"), "at most 160 MiB",
		peak <= 160)
	fmt.Printf("PostgreSQL takes %d MiB\n", proportionalMiB(append(h.postgres.Children(), h.postgres.PID())))
	if withAgent {
		h.editToVisible(s)
		_, peak = residentMiB(h.B, s.PID())
		fmt.Printf("With the 1,000 watchers, resident memory peaked at %d MiB\n", peak)
	}
	require.NoError(h, s.Stop())
	h.underLoad(url)
}

// twoLists is what the DR console does: it downloads and decodes every cluster and view.
func (h *hubBench) twoLists() time.Duration {
	kinds, size := []string{"managedclusters", "managedclusterviews"}, 0
	download := median(3, func(int) time.Duration {
		size = 0
		return timed(func() {
			for _, kind := range kinds {
				resource := apiserver.Resource(kind)
				body, err := h.hub.Kube.CoreV1().RESTClient().Get().
					AbsPath("apis", resource.Group, resource.Version, kind).DoRaw(h.Context())
				require.NoError(h, err)
				size += len(body)
			}
		})
	})
	lists := median(3, func(int) time.Duration {
		return timed(func() {
			for _, kind := range kinds {
				_, err := h.hub.Dynamic.Resource(apiserver.Resource(kind)).List(h.Context(), metav1.ListOptions{})
				require.NoError(h, err)
			}
		})
	})
	fmt.Printf("The two lists: %.1f MB in %v through client-go; the download alone takes %v\n", float64(size)/1e6,
		round(lists), round(download))
	return lists
}

func (h *hubBench) patch(i int, patch story.Thing, subresource ...string) error {
	_, err := h.hub.Dynamic.Resource(apiserver.Resource("managedclusters")).
		Patch(h.Context(), name(i), types.MergePatchType, []byte(odftest.JSON(patch)), metav1.PatchOptions{},
			subresource...)
	return err
}

func (h *hubBench) relabel(i int) (mark string, err error) {
	mark = fmt.Sprintf("change-%d-x", h.changes.Add(1))
	return mark, h.patch(i, story.Thing{}.Set("metadata.labels.mark", mark))
}

func (h *hubBench) change(i int) string {
	mark, err := h.relabel(i)
	require.NoError(h, err)
	return mark
}

var revisionNumber = regexp.MustCompile(`"revision":"(\d+)-`)

func (h *hubBench) atRest(s *service) {
	revision := func() int {
		number, err := strconv.Atoi(revisionNumber.FindStringSubmatch(s.text("/api/v1/status"))[1])
		require.NoError(h, err)
		return number
	}
	before := revision()
	await, stop := s.watch()
	defer stop()
	for i := range 200 {
		now := time.Now()
		require.NoError(h, h.patch(i, story.Thing{}.Set("status.conditions", []story.Object{
			story.Condition("ManagedClusterJoined", "True", now),
			story.Condition("ManagedClusterConditionAvailable", "True", now),
			story.Condition("ManagedClusterConditionClockSynced", "True", now),
		}), "status"))
	}
	// One real change marks the end, since the collector sees it after all the ticks.
	await(h.change(0))
	written := revision() - before - 1
	row("Revisions for ticking conditions", written, "200 ticks", "none", written == 0)
}

func (h *hubBench) underLoad(databaseURL string) {
	var visible []string
	for i := range 500 {
		visible = append(visible, name(i))
	}
	account, err := h.hub.ServiceAccount(h.Context(), "callers", "tenant")
	require.NoError(h, err)
	require.NoError(h, h.hub.Apply(h.Context(), fmt.Sprintf(`apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: tenant}
rules: [{apiGroups: [cluster.open-cluster-management.io], resources: [managedclusters], verbs: [get],
  resourceNames: %s}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: tenant}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: tenant}
subjects: [{kind: ServiceAccount, namespace: callers, name: tenant}]`, odftest.JSON(visible))))
	// The limiter stays in the path, with room for all 64 callers, who share one token.
	s := serve(h.B, h.hub.Kubeconfig, databaseURL, "--auth=kubernetes", "--requests-per-second=1000000",
		"--request-burst=1000000")
	tenant := *s
	tenant.token = account.BearerToken
	for mark := h.change(0); !regexp.MustCompile(mark).MatchString(tenant.text("/api/v1/clusters/" + name(0))); {
		time.Sleep(50 * time.Millisecond)
	}

	ctx, stop := context.WithCancel(h.Context())
	var churn errgroup.Group
	changesBefore, started := h.changes.Load(), time.Now()
	churn.Go(func() error {
		for i := 0; ctx.Err() == nil; i++ {
			time.Sleep(time.Until(started.Add(time.Duration(i) * 10 * time.Millisecond)))
			churn.Go(func() error {
				_, err := h.relabel(i % fleetSize)
				return err
			})
		}
		return nil
	})
	var failures atomic.Int64
	hammer := func(s *service, path func(int) string) (answered int64) {
		var callers sync.WaitGroup
		until := time.Now().Add(time.Second)
		for caller := range 64 {
			callers.Go(func() {
				for i := caller; time.Now().Before(until); i++ {
					if s.fetch(path(i%40), io.Discard) != nil {
						failures.Add(1)
					}
					atomic.AddInt64(&answered, 1)
				}
			})
		}
		callers.Wait()
		return answered
	}
	const rounds = 4
	var healthz, pairing, single int64
	for range rounds {
		healthz += hammer(s, func(int) string { return "/healthz" })
		pairing += hammer(&tenant, pairingPath)
		single += hammer(&tenant, func(i int) string { return "/api/v1/clusters/" + name(i) })
	}
	stop()
	require.NoError(h, churn.Wait())
	// The API server shares the cores, and may need longer than the callers ran to take the changes.
	rate := float64(h.changes.Load()-changesBefore) / time.Since(started).Seconds()
	for i, answered := range []int64{pairing, single} {
		row(fmt.Sprintf("%s, tenant, 64 callers, %.0f changes/s", []string{"Pairing", "One cluster"}[i], rate),
			fmt.Sprint(answered/rounds, "/s"), fmt.Sprint(healthz/rounds, "/s"),
			fmt.Sprintf("%.2fx, at least 0.5x; %d errors", float64(answered)/float64(healthz), failures.Load()),
			2*answered >= healthz && failures.Load() == 0)
	}
	require.NoError(h, s.Stop())
}
