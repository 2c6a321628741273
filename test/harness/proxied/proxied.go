// Package proxied runs the service as people meet it: with authentication, on a real API server and Postgres, behind a
// proxy that strips a path prefix as the console's does. Only tests may import it.
package proxied

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"testing"

	"github.com/stretchr/testify/require"
	"k8s.io/client-go/transport"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/drtopo/service"
	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/database"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/process"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

const prefix = "/api/proxy/plugin/odf-topology/api"

// Service is a running `hub serve`.
type Service struct {
	Hub      *apiserver.Server
	Postgres *database.Server
	Process  *process.Process
	// URL is the proxy's, with the prefix. Anything outside the prefix is a 404.
	URL string
	// AdminToken may read everything.
	AdminToken string
}

// Start returns once the service has collected the story.
func Start(t *testing.T, parts ...story.Part) *Service {
	t.Helper()
	s := &Service{Hub: apiserver.New(t, apiserver.HubCRDs...)}
	require.NoError(t, s.Hub.Apply(t.Context(), story.Manifests(parts...)))
	s.AdminToken = s.Token(t, "admin", `{apiGroups: ["*"], resources: ["*"], verbs: [get, list]}`)

	address, err := process.FreeAddress()
	require.NoError(t, err)
	s.Postgres = database.New(t)
	s.Process = process.Run(t, "hub", "serve", "--kubeconfig", s.Hub.Kubeconfig,
		"--database-url", s.Postgres.NewDatabase(t), "--listen", address)
	forward := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: address})
	forward.ErrorHandler = func(w http.ResponseWriter, _ *http.Request, _ error) {
		w.WriteHeader(http.StatusBadGateway)
	}
	proxy := httptest.NewServer(http.StripPrefix(prefix, forward))
	t.Cleanup(func() {
		proxy.CloseClientConnections()
		proxy.Close()
	})
	s.URL = proxy.URL + prefix

	admin := &service.Client{
		Server: s.URL, HTTP: &http.Client{
			Transport: transport.NewBearerAuthRoundTripper(s.AdminToken, http.DefaultTransport),
		},
	}
	eventually.Holds(t, func(c eventually.T) {
		clusters, err := service.List[api.ClusterList](t.Context(), admin, "/clusters", api.ListClustersParams{})
		require.NoError(c, err)
		require.Len(c, clusters.Items, len(story.Fleet(parts...).ClusterNames()))
	})
	return s
}

// Token makes a user whose rights are one RBAC rule, given as a YAML mapping.
func (s *Service) Token(t *testing.T, user, rule string) string {
	t.Helper()
	account, err := s.Hub.ServiceAccount(t.Context(), "people", user)
	require.NoError(t, err)
	require.NoError(t, s.Hub.Apply(t.Context(), fmt.Sprintf(`apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: people-%[1]s}
rules: [%[2]s]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: people-%[1]s}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: people-%[1]s}
subjects: [{kind: ServiceAccount, namespace: people, name: %[1]s}]`, user, rule)))
	return account.BearerToken
}
