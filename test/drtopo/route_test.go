//go:build integration

package drtopo

import (
	"encoding/pem"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/test/harness/apiserver"
)

func TestOnlyAnAdministratorsRouteGetsTheToken(t *testing.T) {
	t.Parallel()
	hub := apiserver.New(t, "routes")
	var requests atomic.Int32
	service := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		w.Header().Set("Content-Type", "application/json")
		_, _ = fmt.Fprint(w, `{"version": "v9"}`)
	}))
	t.Cleanup(service.Close)
	authority := filepath.Join(t.TempDir(), "ca.crt")
	require.NoError(t, os.WriteFile(authority,
		pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: service.Certificate().Raw}), 0o600))
	admin := userOf(t, hub.Config)
	apply := func(format string, args ...any) {
		require.NoError(t, hub.Apply(t.Context(), fmt.Sprintf(format, args...)))
	}
	routeIn := func(namespace, admitted string) {
		apply(`{apiVersion: route.openshift.io/v1, kind: Route, metadata: {namespace: %s, name: odf-topology},
			spec: {host: %q}, status: {ingress: [{conditions: [{type: Admitted, status: %q}]}]}}`,
			namespace, service.Listener.Addr(), admitted)
	}
	requested := func(by string) {
		apply(`{apiVersion: v1, kind: Namespace,
			metadata: {name: odf-topology, annotations: {openshift.io/requester: %q}}}`, by)
	}
	refuses := func(cause string) {
		before := requests.Load()
		_, advice := admin.run(t, 2, "drtopo status --certificate-authority "+authority)
		require.Regexp(t, cause+".*--direct, --server URL, or --from PATH", advice)
		require.Equal(t, before, requests.Load())
	}
	finds := func() {
		versions, notice := admin.run(t, 0, "drtopo version --certificate-authority "+authority)
		require.Contains(t, versions, "Server Version: v9")
		require.Contains(t, notice, service.URL)
	}

	routeIn("tenant", "True")
	refuses(`namespaces "odf-topology" not found`)
	requested("tenant")
	routeIn("odf-topology", "True")
	refuses(`requested by "tenant"`)
	requested("")
	finds()
	routeIn("odf-topology", "False")
	refuses("no router has admitted")

	apply(`{apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding,
		metadata: {name: odf-topology-serve, labels: {app.kubernetes.io/name: odf-topology}},
		roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: odf-topology-serve},
		subjects: [{kind: ServiceAccount, name: odf-topology-serve, namespace: elsewhere}]}`)
	refuses("namespace elsewhere has none")
	routeIn("elsewhere", "True")
	finds()
}
