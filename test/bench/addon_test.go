//go:build integration

package bench

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/fleet"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

func BenchmarkAddon(b *testing.B) {
	const size = 1000
	f, err := fleet.Start(b.Context())
	require.NoError(b, err)
	defer f.Close()
	var clusters, addons story.Parts
	for i := range size {
		clusters = append(clusters, story.Thing(cluster(i).ManagedCluster()))
		addons = append(addons, story.Addon(name(i), v1alpha1.ReportName, "", time.Time{}).Restored())
	}
	create(b, f.Hub, clusters)

	took := timed(func() {
		create(b, f.Hub, addons)
		// The last cluster's work comes last, so the whole list is not fetched until it is there.
		works := f.Hub.Dynamic.Resource(apiserver.Resource("manifestworks"))
		for _, want := range []struct {
			namespace string
			count     int
		}{{name(size - 1), 1}, {"", size}} {
			require.Eventually(b, func() bool {
				list, err := works.Namespace(want.namespace).List(b.Context(), metav1.ListOptions{})
				return err == nil && len(list.Items) == want.count
			}, 20*time.Minute, time.Second)
		}
	})
	_, peak := residentMiB(b, f.Addon.PID())
	requests, err := f.Hub.Requests()
	require.NoError(b, err)
	calls, reads := map[string]int{}, 0
	for _, request := range requests {
		if strings.HasPrefix(request.User, "system:serviceaccount:"+fleet.Namespace+":") {
			calls[request.Verb+" "+request.Resource]++
			if !request.IsWrite() && strings.HasPrefix(request.Namespace, "cluster-") {
				reads++
			}
		}
	}
	fmt.Printf("\n== hub addon, enabled on 1,000 clusters at once: %v until each has its ManifestWork, %d MiB "+
		"at the peak\n", round(took), peak)
	for _, call := range slices.Sorted(maps.Keys(calls)) {
		if calls[call] >= size/10 {
			fmt.Printf("%6d %s\n", calls[call], call)
		}
	}
	row("Reads in a cluster's namespace", reads, fmt.Sprint(size, " clusters"), "none", reads == 0)
}
