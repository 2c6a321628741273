//go:build integration

package chart_test

import (
	"crypto/tls"
	"crypto/x509"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/process"
)

const (
	passwordSecret = "odf-topology-postgres"
	tlsSecret      = "odf-topology-generated-tls"
)

func TestApplyingARenderAgainKeepsTheSecrets(t *testing.T) {
	h := hub{apiserver.New(t, "managedclusters", "clustermanagementaddons")}
	require.NoError(t, h.Apply(t.Context(), `apiVersion: v1
kind: Namespace
metadata: {name: topology, labels: {pod-security.kubernetes.io/enforce: restricted}}`))
	h.applyRender(t)
	password, certificate := h.secret(t, passwordSecret), h.secret(t, tlsSecret)
	require.Greater(t, len(password["password"]), 20)
	pair, err := tls.X509KeyPair(certificate["tls.crt"], certificate["tls.key"])
	require.NoError(t, err)
	authority := x509.NewCertPool()
	require.True(t, authority.AppendCertsFromPEM(certificate["ca.crt"]))
	for _, host := range []string{"odf-topology.topology.svc", "localhost", "127.0.0.1"} {
		_, err := pair.Leaf.Verify(x509.VerifyOptions{Roots: authority, DNSName: host})
		require.NoError(t, err)
	}

	for _, flags := range [][]string{nil, {"--set", "image.tag=v0.2.0"}} {
		h.applyRender(t, flags...)
		require.Equal(t, password, h.secret(t, passwordSecret))
		require.Equal(t, certificate, h.secret(t, tlsSecret))
	}
}

// applyRender applies what `helm template` gives, and runs each Job as its service account.
func (h hub) applyRender(t *testing.T, flags ...string) {
	require.NoError(t, h.Apply(t.Context(), h.helm(t, append([]string{"template", "main", chart}, flags...)...)))
	jobs, err := h.Kube.BatchV1().Jobs(namespace).List(t.Context(), metav1.ListOptions{})
	require.NoError(t, err)
	for _, job := range jobs.Items {
		pod := job.Spec.Template
		require.NoError(t, h.AdmitPod(t.Context(), namespace, pod))
		account, err := h.ServiceAccount(t.Context(), namespace, pod.Spec.ServiceAccountName)
		require.NoError(t, err)
		kubeconfig := filepath.Join(t.TempDir(), "kubeconfig")
		require.NoError(t, apiserver.WriteKubeconfig(kubeconfig, account))
		command := slices.Concat(pod.Spec.Containers[0].Command, pod.Spec.Containers[0].Args)
		eventually.Holds(t, func(attempt eventually.T) { // The role may not be in force yet.
			container := process.RunWithEnv(t, []string{"KUBECONFIG=" + kubeconfig}, command[0], command[1:]...)
			require.NoError(attempt, container.Wait(t.Context()), container.Log())
		})
	}
}
