//go:build integration

package apiserver_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/kubernetes"

	"github.com/odf-topology/odf-topology/test/harness/apiserver"
)

// Other tests prove things by the absence of a right or of a request, which means something only if this holds.
func TestServerEnforcesRBACAuditsAndKeepsItsData(t *testing.T) {
	ctx := t.Context()
	server := apiserver.New(t, "storageclusters", "managedclusteraddons")
	require.NoError(t, server.Apply(ctx, `
# A document with only a comment.
---
{apiVersion: ocs.openshift.io/v1, kind: StorageCluster, metadata: {namespace: storage, name: main},
  status: {phase: Ready}}`))

	config, err := server.ServiceAccount(ctx, "users", "nobody")
	require.NoError(t, err)
	err = kubernetes.NewForConfigOrDie(config).CoreV1().Secrets("storage").Delete(ctx, "key", metav1.DeleteOptions{})
	require.True(t, apierrors.IsForbidden(err), "got %v", err)

	require.NoError(t, server.Restart(ctx))
	kept, err := server.Dynamic.Resource(apiserver.Resource("storageclusters")).Namespace("storage").
		Get(ctx, "main", metav1.GetOptions{})
	require.NoError(t, err)
	require.Equal(t, map[string]any{"phase": "Ready"}, kept.Object["status"])

	requests, err := server.Requests()
	require.NoError(t, err)
	require.True(t, slices.ContainsFunc(requests, func(r apiserver.Request) bool {
		return r.User == "system:serviceaccount:users:nobody" && r.IsWrite() && r.Resource == "secrets" && r.Code == 403
	}), "got %v", requests)
}

func TestRightsAreInForceOnceWritten(t *testing.T) {
	ctx, server := t.Context(), apiserver.New(t)
	config, err := server.User("reader")
	require.NoError(t, err)
	secrets := kubernetes.NewForConfigOrDie(config).CoreV1().Secrets("default")
	for _, kind := range slices.Repeat([]string{"ClusterRole", "Role"}, 10) {
		binding := fmt.Sprintf(`
apiVersion: rbac.authorization.k8s.io/v1
kind: %[1]s
metadata: {name: reader, namespace: %[2]q}
rules: [{apiGroups: [""], resources: [secrets], verbs: [list]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: %[1]sBinding
metadata: {name: reader, namespace: %[2]q}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: %[1]s, name: reader}
subjects: [{kind: User, name: reader}]`, kind, map[string]string{"Role": "default"}[kind])
		require.NoError(t, server.Apply(ctx, binding))
		_, err = secrets.List(ctx, metav1.ListOptions{})
		require.NoError(t, err)
		require.NoError(t, server.Delete(ctx, binding))
		_, err = secrets.List(ctx, metav1.ListOptions{})
		require.True(t, apierrors.IsForbidden(err), "got %v", err)
	}
}
