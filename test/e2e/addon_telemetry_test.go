//go:build integration

package e2e_test

import (
	"crypto/x509/pkix"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	authorizationv1 "k8s.io/api/authorization/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"open-cluster-management.io/addon-framework/pkg/agent"

	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/standin"
)

func awaitEvent(t *testing.T, hub *apiserver.Server, cluster, pattern string) {
	t.Helper()
	eventually.Holds(t, func(c eventually.T) {
		events, err := hub.Events(t.Context(), cluster)
		require.NoError(c, err)
		require.Regexp(c, pattern, strings.Join(events, "\n"))
	})
}

func awaitMetric(t *testing.T, manager *standin.Pod, pattern string) {
	t.Helper()
	eventually.Holds(t, func(t eventually.T) {
		response, err := http.Get("http://" + manager.Address + "/metrics")
		require.NoError(t, err)
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		require.NoError(t, err)
		require.Regexp(t, "\nodf_topology_addon_"+pattern, string(body))
	})
}

func (h loneHub) testTelemetry(t *testing.T) {
	const cluster = "seen"
	h.configure(t, cluster, "agents")
	h.enable(t, cluster, "{}", ownConfig(cluster))
	for _, kind := range []string{"Role", "RoleBinding", "ManifestWork"} {
		awaitEvent(t, h.Hub, cluster, "Normal Created ManagedClusterAddOn/odf-topology: Created the agent's "+kind+" ")
		awaitMetric(t, h.Addon, `writes_total{kind="`+kind+`"} [1-9]`)
	}
	h.configure(t, cluster, "moved")
	awaitEvent(t, h.Hub, cluster, "Normal Updated .*ManifestWork")
	awaitMetric(t, h.Addon, "synced 1")
	awaitMetric(t, h.Addon, "renders_total [1-9]")
	awaitMetric(t, h.Addon, `write_errors_total{kind="ManifestWork"} 0`)
	addon, err := addonsOn(h.Hub, cluster).Get(t.Context(), name, metav1.GetOptions{})
	require.NoError(t, err)
	described, err := h.Hub.Kube.CoreV1().Events(cluster).
		List(t.Context(), metav1.ListOptions{FieldSelector: "involvedObject.uid=" + string(addon.GetUID())})
	require.NoError(t, err)
	require.NotEmpty(t, described.Items, "kubectl describe selects by UID")

	t.Log("Certificate requests")
	subject := pkix.Name{
		CommonName: agent.DefaultUser(cluster, name, name), Organization: agent.DefaultGroups(cluster, name),
	}
	for requester, event := range map[string]string{
		cluster: "Normal ApprovingCertificate .*", "another": "Warning CertificateRefused .*",
	} {
		request, _, err := standin.RequestCertificate(t.Context(), h.Hub, requester, cluster, name, subject)
		require.NoError(t, err)
		awaitEvent(t, h.Hub, cluster, event+request)
	}
	awaitMetric(t, h.Addon, `writes_total{kind="CertificateSigningRequest"} 1\n`)
	awaitMetric(t, h.Addon, `refusals_total{reason="CertificateRefused"} [1-9]`)

	t.Log("A hub that refuses a write")
	roles := h.Hub.Kube.RbacV1().ClusterRoles()
	role, err := roles.Get(t.Context(), "odf-topology-addon", metav1.GetOptions{})
	require.NoError(t, err)
	for i, rule := range role.Rules {
		if slices.Contains(rule.ResourceNames, agentWork) {
			role.Rules[i].Verbs = []string{"get"}
		}
	}
	_, err = roles.Update(t.Context(), role, metav1.UpdateOptions{})
	require.NoError(t, err)
	eventually.Holds(t, func(c eventually.T) {
		review := &authorizationv1.SubjectAccessReview{Spec: authorizationv1.SubjectAccessReviewSpec{
			User: "system:serviceaccount:odf-topology:odf-topology-addon",
			ResourceAttributes: &authorizationv1.ResourceAttributes{
				Verb: "patch", Group: "work.open-cluster-management.io", Resource: "manifestworks", Name: agentWork,
			},
		}}
		review, err := h.Hub.Kube.AuthorizationV1().SubjectAccessReviews().
			Create(t.Context(), review, metav1.CreateOptions{})
		require.NoError(c, err)
		require.False(c, review.Status.Allowed)
	})
	h.configure(t, cluster, "forbidden")
	awaitEvent(t, h.Hub, cluster, "Warning WriteFailed .*ManifestWork: the hub answered 403")
	awaitMetric(t, h.Addon, `write_errors_total{kind="ManifestWork"} [1-9]`)
	require.NoError(t, h.InstallChart(t.Context(), ""))
}
