//go:build integration

package e2e_test

import (
	"fmt"
	"net/http"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/dynamic"

	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/fleet"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
	"github.com/odf-topology/odf-topology/test/harness/process"
)

// loneHub has OCM's controllers and `hub addon`, but its clusters have no klusterlet. So only a test changes anything.
type loneHub struct{ *fleet.Fleet }

func TestTheAddonManager(t *testing.T) {
	f, err := fleet.Start(t.Context())
	require.NoError(t, err)
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(f.Logs())
		}
		f.Close()
	})
	require.NoError(t, f.Addon.Stop())
	require.NoError(t, f.StartAddon(t.Context(), "--log-level=debug"))
	h := loneHub{f}
	t.Run("two replicas", h.testTwoReplicas)
}

func (h loneHub) apply(t *testing.T, manifests ...string) {
	t.Helper()
	require.NoError(t, h.Hub.Apply(t.Context(), odftest.Join(manifests...)))
}

// enable makes a cluster and its addon. The annotations and the spec are the addon's, as YAML mappings.
func (h loneHub) enable(t *testing.T, cluster, annotations, spec string) {
	t.Helper()
	h.apply(t, fmt.Sprintf(`apiVersion: cluster.open-cluster-management.io/v1
kind: ManagedCluster
metadata: {name: %[1]s}
spec: {hubAcceptsClient: true}
---
apiVersion: %[2]s
kind: ManagedClusterAddOn
metadata: {namespace: %[1]s, name: odf-topology, annotations: %[3]s}
spec: %[4]s`, cluster, apiserver.AddonAPI, annotations, spec))
}

func (h loneHub) works(cluster string) dynamic.ResourceInterface {
	return h.Hub.Dynamic.Resource(apiserver.Resource("manifestworks")).Namespace(cluster)
}

// Each replica has an image of its own, so a ManifestWork shows who wrote it.
func (h loneHub) testTwoReplicas(t *testing.T) {
	const atWork, shortLease = "Using the hub's addon API", "--leader-elect-lease-duration=6s"
	holder := func(attempt require.TestingT) string {
		lease, err := h.Hub.Kube.CoordinationV1().Leases(fleet.Namespace).
			Get(t.Context(), "odf-topology-addon", metav1.GetOptions{})
		require.NoError(attempt, err)
		return *lease.Spec.HolderIdentity
	}
	require.NotEmpty(t, holder(t))
	require.NoError(t, h.Addon.Stop())
	require.Empty(t, holder(t), "a leader that is told to end gives its lease up")

	require.NoError(t, h.StartAddon(t.Context(), shortLease, "--agent-image=odf-topology:first"))
	first := h.Addon
	require.NoError(t, h.StartAddon(t.Context(), shortLease, "--agent-image=odf-topology:second"))
	second := h.Addon
	h.enable(t, "led", "{}", "{}")
	awaitJSON(t, h.works("led"), agentWork, "odf-topology:first")
	require.NotContains(t, second.Log(), atWork)

	t.Log("A leader that hangs is replaced, and ends when it wakes")
	require.NoError(t, first.Signal(syscall.SIGSTOP))
	awaitJSON(t, h.works("led"), agentWork, "odf-topology:second")
	require.Contains(t, second.Log(), atWork)
	successor := holder(t)
	require.NoError(t, first.Signal(syscall.SIGCONT))
	eventually.Holds(t, func(t eventually.T) { require.True(t, first.Exited()) })
	require.ErrorContains(t, first.Wait(t.Context()), "exit status 1")
	require.True(t, strings.HasSuffix(first.Log(), "lost the leader lease\n"), first.Tail())
	require.Equal(t, successor, holder(t))
	awaitJSON(t, h.works("led"), agentWork, "odf-topology:second")
	require.NoError(t, process.Answers(http.DefaultClient, "http://"+second.Address+"/readyz")(t.Context()))
}
