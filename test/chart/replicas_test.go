//go:build integration

package chart_test

import (
	"crypto/tls"
	"crypto/x509"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	applycorev1 "k8s.io/client-go/applyconfigurations/core/v1"

	"github.com/odf-topology/odf-topology/test/harness/process"
	"github.com/odf-topology/odf-topology/test/harness/standin"
)

// serviceHost is the name that each of the chart's certificates must have.
const serviceHost = "odf-topology." + manualNamespace + ".svc"

// startPod runs the release's `hub serve` for the length of a test.
func (r reader) startPod(t *testing.T, env ...string) *standin.Pod {
	pod, err := standin.StartPod(t.Context(), r.Server, r.deployment(t), t.TempDir(), standin.Overrides{Env: env})
	require.NoError(t, err)
	t.Cleanup(func() {
		pod.Kill()
		if t.Failed() {
			t.Logf("log of the pod at %s:\n%s", pod.Address, pod.Tail())
		}
	})
	return pod
}

// startReplica puts a database in the place of the bundled one, and waits until the pod is ready.
func (r reader) startReplica(t *testing.T, databaseURL string) *standin.Pod {
	pod := r.startPod(t, "ODF_TOPOLOGY_DATABASE_URL="+databaseURL)
	awaitReady(t, pod)
	return pod
}

func awaitReady(t *testing.T, pod *standin.Pod) {
	require.NoError(t, pod.Await(t.Context(), process.Answers(clientOf(t, pod), "https://"+pod.Address+"/readyz")))
}

// clientOf trusts only the pod's own certificate, under the Service's name.
func clientOf(t *testing.T, pod *standin.Pod) *http.Client {
	certificate, err := os.ReadFile(filepath.Join(pod.Volume("tls"), "tls.crt"))
	require.NoError(t, err)
	trusted := x509.NewCertPool()
	require.True(t, trusted.AppendCertsFromPEM(certificate))
	return &http.Client{Transport: &http.Transport{
		TLSClientConfig: &tls.Config{RootCAs: trusted, ServerName: serviceHost}, DisableKeepAlives: true,
	}}
}

// markRolledOut writes the status that the Deployment's controller would.
func (r reader) markRolledOut(t *testing.T) {
	deployment := r.deployment(t)
	all := *deployment.Spec.Replicas
	deployment.Status = appsv1.DeploymentStatus{
		ObservedGeneration: deployment.Generation,
		Replicas:           all, UpdatedReplicas: all, ReadyReplicas: all, AvailableReplicas: all,
	}
	_, err := r.Kube.AppsV1().Deployments(manualNamespace).UpdateStatus(t.Context(), deployment, metav1.UpdateOptions{})
	require.NoError(t, err)
}

func (r reader) applySecret(t *testing.T, name string, data map[string][]byte) {
	_, err := r.Kube.CoreV1().Secrets(manualNamespace).Apply(t.Context(),
		applycorev1.Secret(name, manualNamespace).WithData(data), metav1.ApplyOptions{FieldManager: "test"})
	require.NoError(t, err)
}
