//go:build integration

package e2e_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/fleet"
)

// reinstall upgrades the fleet's chart, and replaces `hub addon` as its Deployment would.
func reinstall(t *testing.T, values string) {
	t.Helper()
	require.NoError(t, world.Addon.Stop())
	require.NoError(t, world.InstallChart(t.Context(), values))
	require.NoError(t, world.StartAddon(t.Context()))
}

func TestTheAgentGetsItsPullSecret(t *testing.T) {
	const copyName, missing = "odf-topology-agent-pull", `there is no Secret \"mirror\" of type`
	west := spokes["west"]
	copies := west.Kube.CoreV1().Secrets(fleet.AgentNamespace)
	login := func(password string) string {
		return `{"auths":{"mirror.example.com":{"username":"fleet","password":"` + password + `"}}}`
	}
	secret := func(secretType corev1.SecretType, password string) string {
		return fmt.Sprintf("apiVersion: v1\nkind: Secret\nmetadata: {namespace: odf-topology, name: mirror}\n"+
			"type: %s\nstringData: {.dockerconfigjson: '%s', other: for-the-hub}", secretType, login(password))
	}
	awaitCopy := func(password string) {
		t.Helper()
		eventually.Holds(t, func(c eventually.T) {
			copied, err := copies.Get(t.Context(), copyName, metav1.GetOptions{})
			require.NoError(c, err)
			require.Equal(c, corev1.SecretTypeDockerConfigJson, copied.Type)
			require.Equal(c, map[string][]byte{corev1.DockerConfigJsonKey: []byte(login(password))}, copied.Data)
		})
	}
	awaitPullSecrets := func(own ...corev1.LocalObjectReference) {
		t.Helper()
		eventually.Holds(t, func(c eventually.T) {
			agent, err := west.Kube.AppsV1().Deployments(fleet.AgentNamespace).
				Get(t.Context(), agentDeployment, metav1.GetOptions{})
			require.NoError(c, err)
			klusterlets := corev1.LocalObjectReference{Name: "open-cluster-management-image-pull-credentials"}
			require.Equal(c, append(own, klusterlets), agent.Spec.Template.Spec.ImagePullSecrets)
		})
	}
	addons := addonsOn(world.Hub, "west")

	t.Log("A Secret of another type is not sent")
	applyOnHub(t, secret(corev1.SecretTypeOpaque, "first"))
	reinstall(t, "addon: {agentImagePullSecret: mirror}")
	awaitJSON(t, addons, name, missing)
	deleteOnHub(t, secret(corev1.SecretTypeOpaque, "first"))

	for _, password := range []string{"first", "rotated"} {
		applyOnHub(t, secret(corev1.SecretTypeDockerConfigJson, password))
		awaitCopy(password)
	}
	awaitPullSecrets(corev1.LocalObjectReference{Name: copyName})
	awaitJSONWithout(t, addons, name, missing)

	t.Log("The copy outlasts the hub's Secret, and goes with the value")
	deleteOnHub(t, secret(corev1.SecretTypeDockerConfigJson, "rotated"))
	awaitJSON(t, addons, name, missing)
	awaitCopy("rotated")
	reinstall(t, "")
	awaitPullSecrets()
	eventually.Holds(t, func(c eventually.T) {
		_, err := copies.Get(t.Context(), copyName, metav1.GetOptions{})
		require.True(c, apierrors.IsNotFound(err), "got %v", err)
	})
}
