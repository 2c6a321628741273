//go:build integration

package e2e_test

import (
	"fmt"
	"net/http"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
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
	t.Run("an edited config", h.testEditedConfig)
	t.Run("hosted mode", h.testHostedMode)
	t.Run("Events and metrics", h.testTelemetry)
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

func (h loneHub) configure(t *testing.T, cluster, agentNamespace string) {
	t.Helper()
	h.apply(t, fmt.Sprintf("apiVersion: %s\nkind: AddOnDeploymentConfig\nmetadata: {namespace: %s, name: own}\n"+
		"spec: {agentInstallNamespace: %s}", apiserver.AddonAPI, cluster, agentNamespace))
}

func ownConfig(cluster string) string {
	return "{configs: [{" + configKind + ", namespace: " + cluster + ", name: own}]}"
}

func (h loneHub) testEditedConfig(t *testing.T) {
	h.enable(t, "plain", "{}", "{}")
	for _, cluster := range []string{"other", "edited"} {
		h.configure(t, cluster, "agents")
		h.enable(t, cluster, "{}", ownConfig(cluster))
	}
	for _, cluster := range []string{"plain", "other", "edited"} {
		awaitJSON(t, h.works(cluster), agentWork)
	}
	renders := func(cluster string) int {
		return strings.Count(h.Addon.Log(), `Rendering the agent's manifests" cluster=`+cluster+"\n")
	}
	edits := 0
	// Renders start in order. So once the second edit is out, all that the first one caused are in the log.
	editTwice := func() {
		for range 2 {
			edits++
			namespace := fmt.Sprint("agents-", edits)
			h.configure(t, "edited", namespace)
			awaitJSON(t, h.works("edited"), agentWork, "--namespace="+namespace)
		}
	}
	editTwice() // The new addons settle meanwhile.
	plain, other, edited := renders("plain"), renders("other"), renders("edited")
	require.NotZero(t, plain*other)
	editTwice()
	require.Equal(t, []int{plain, other}, []int{renders("plain"), renders("other")})
	require.Greater(t, renders("edited"), edited)
}

func (h loneHub) testHostedMode(t *testing.T) {
	const refusal = "hosted mode is not supported"
	h.enable(t, "annotated", "{addon.open-cluster-management.io/hosting-cluster-name: local-cluster}", "{}")
	h.configure(t, "beside", "klusterlet-beside")
	h.enable(t, "beside", "{}", ownConfig("beside"))
	remedies := map[string]string{"annotated": "remove the annotation", "beside": "another namespace"}
	for cluster, remedy := range remedies {
		eventually.Holds(t, func(c eventually.T) {
			require.Regexp(c, refusal+`[^"]*`+remedy+`[^}]*"status":"False","type":"ManifestApplied"`,
				jsonOf(t, c, addonsOn(h.Hub, cluster), name))
		})
		awaitEvent(t, h.Hub, cluster, "Warning ManifestsRefused ManagedClusterAddOn/odf-topology: "+refusal)
		_, err := h.works(cluster).Get(t.Context(), agentWork, metav1.GetOptions{})
		require.True(t, apierrors.IsNotFound(err), "got %v", err)
	}

	h.enable(t, "annotated", "{}", "{}")
	h.configure(t, "beside", "agents")
	for _, cluster := range []string{"annotated", "beside"} {
		awaitJSON(t, h.works(cluster), agentWork)
		awaitJSONWithout(t, addonsOn(h.Hub, cluster), name, refusal)
	}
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
	awaitMetric(t, first, "leader 1")
	awaitMetric(t, second, "leader 0")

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
