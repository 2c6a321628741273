//go:build integration

package e2e_test

import (
	"io"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/process"
)

// This manager may read only its settings, so it cannot disturb the fleet's own. The audit log shows when it starts.
func TestTheAddonWaitsForGoodSettings(t *testing.T) {
	const user = "second-manager"
	settings := "apiVersion: v1\nkind: ConfigMap\n" +
		"metadata: {namespace: typo, name: odf-topology-addon-settings}\ndata: "
	applyOnHub(t, settings+`{agent-image: "odf-topology:pinned", log-levl: debug}`, `
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {namespace: typo, name: settings}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: cluster-admin}
subjects: [{kind: User, name: `+user+`}]`)
	config, err := world.Hub.User(user)
	require.NoError(t, err)
	kubeconfig := t.TempDir() + "/kubeconfig"
	require.NoError(t, apiserver.WriteKubeconfig(kubeconfig, config))
	address, err := process.FreeAddress()
	require.NoError(t, err)
	process.Run(t, "hub", "addon", "--kubeconfig", kubeconfig, "--namespace=typo", "--health-listen", address,
		"--agent-image=odf-topology:flag")
	awaitNotReady := func(cause string) {
		eventually.Holds(t, func(t eventually.T) {
			response, err := http.Get("http://" + address + "/readyz")
			require.NoError(t, err)
			defer response.Body.Close()
			body, err := io.ReadAll(response.Body)
			require.NoError(t, err)
			require.Equal(t, http.StatusServiceUnavailable, response.StatusCode)
			require.Contains(t, string(body), cause)
		})
	}

	awaitNotReady("log-levl")
	applyOnHub(t, settings+`{agent-image: "odf-topology:pinned", another-typo: debug}`)
	awaitNotReady("another-typo")
	requests, err := world.Hub.Requests()
	require.NoError(t, err)
	for _, request := range requests {
		if request.User == user {
			require.Equal(t, "configmaps", request.Resource, request.URI)
		}
	}

	applyOnHub(t, settings+`{agent-image: "odf-topology:pinned"}`)
	awaitNotReady("still reading the hub: watch addondeploymentconfigs")
}
