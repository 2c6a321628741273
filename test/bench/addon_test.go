//go:build integration

package bench

import (
	"flag"
	"fmt"
	"io"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	addonv1beta1 "open-cluster-management.io/api/addon/v1beta1"
	addonclient "open-cluster-management.io/api/client/addon/clientset/versioned"

	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/fleet"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

var addonClusters = flag.Int("addon-clusters", 1000, "how many clusters BenchmarkAddon enables")

type addonBench struct {
	*testing.B
	*fleet.Fleet
	size int
}

// BenchmarkAddon times `hub addon` from its start, on addons that OCM has already configured. So neither it nor its
// baseline is padded with writes that others make.
func BenchmarkAddon(b *testing.B) {
	f, err := fleet.Start(b.Context())
	require.NoError(b, err)
	defer f.Close()
	a := &addonBench{b, f, *addonClusters}
	require.NoError(b, f.Addon.Stop())
	configured := a.createAddons()
	f.StopOCM()

	var took, cpu time.Duration
	var peak int
	ours := a.requestsDuring(func() {
		took = timed(a.enable)
		_, peak = residentMiB(b, f.Addon.PID())
		cpu = cpuTime(f.Addon.PID())
		f.Addon.Kill()
	})
	writes := a.takeBack(configured)
	var bare time.Duration
	theirs := a.requestsDuring(func() { bare = a.replay(writes) })

	fmt.Printf("\n== hub addon, enabled on %d clusters at once\n", a.size)
	atMost("Until each has its ManifestWork, beside the bare writes", took, bare, 1.5)
	note("Processor time", round(cpu))
	note("Peak memory", fmt.Sprint(peak, " MiB"))
	a.compareRequests(ours, theirs)
}

// createAddons returns them as OCM leaves them, by cluster.
func (a *addonBench) createAddons() (configured map[string]addonv1beta1.ManagedClusterAddOn) {
	var parts story.Parts
	for i := range a.size {
		parts = append(parts, cluster(i).ManagedCluster(),
			story.Addon(name(i), v1alpha1.ReportName, "", time.Time{}).Restored())
	}
	create(a.B, a.Hub, parts)
	require.Eventually(a, func() bool {
		configured = a.addons()
		maps.DeleteFunc(configured, func(_ string, addon addonv1beta1.ManagedClusterAddOn) bool {
			return !meta.IsStatusConditionTrue(addon.Status.Conditions,
				addonv1beta1.ManagedClusterAddOnConditionConfigured)
		})
		return len(configured) == a.size
	}, 20*time.Minute, time.Second)
	return configured
}

func (a *addonBench) addons() map[string]addonv1beta1.ManagedClusterAddOn {
	list, err := addonclient.NewForConfigOrDie(a.Hub.Config).AddonV1beta1().ManagedClusterAddOns("").
		List(a.Context(), metav1.ListOptions{})
	require.NoError(a, err)
	byCluster := map[string]addonv1beta1.ManagedClusterAddOn{}
	for _, addon := range list.Items {
		byCluster[addon.Namespace] = addon
	}
	return byCluster
}

// enable follows the program's own count, since lists would load the API server. takeBack checks that count.
func (a *addonBench) enable() {
	require.NoError(a, a.StartAddon(a.Context()))
	written := regexp.MustCompile(`writes_total\{kind="ManifestWork"\} (\d+)`)
	require.Eventually(a, func() bool {
		response, err := http.Get("http://" + a.Addon.Address + "/metrics") //nolint:noctx // Eventually bounds it.
		require.NoError(a, err)
		defer response.Body.Close()
		metrics, err := io.ReadAll(response.Body)
		require.NoError(a, err)
		count, err := strconv.Atoi(string(written.FindSubmatch(metrics)[1]))
		return err == nil && count >= a.size
	}, 20*time.Minute, 100*time.Millisecond)
}

func (a *addonBench) requestsDuring(run func()) []apiserver.Request {
	before, err := a.Hub.Requests()
	require.NoError(a, err)
	run()
	after, err := a.Hub.Requests()
	require.NoError(a, err)
	return after[len(before):]
}

// compareRequests fails if the baseline did more than the program, by the API server's audit log.
func (a *addonBench) compareRequests(ours, bare []apiserver.Request) {
	accepted := func(requests []apiserver.Request) map[string]int {
		counts := map[string]int{}
		for _, request := range requests {
			if request.IsWrite() && request.Code < http.StatusMultipleChoices {
				counts[request.Verb+" "+request.Resource]++
			}
		}
		return counts
	}
	ourWrites, bareWrites := accepted(ours), accepted(bare)
	for _, write := range slices.Sorted(maps.Keys(bareWrites)) {
		fmt.Printf("%6d %s, beside %d\n", ourWrites[write], write, bareWrites[write])
		require.LessOrEqual(a, bareWrites[write], ourWrites[write], write)
	}
	refused, reads := 0, 0
	for _, request := range ours {
		if request.IsWrite() && request.Code >= http.StatusMultipleChoices {
			refused++
		} else if !request.IsWrite() && strings.HasPrefix(request.Namespace, "cluster-") {
			reads++
		}
	}
	note("Writes that were refused, as for a conflict", refused)
	row("Reads in a cluster's namespace", reads, fmt.Sprint(a.size, " clusters"), "none", reads == 0)
}
