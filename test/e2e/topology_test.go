//go:build integration

package e2e_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"
	"k8s.io/client-go/rest"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/fleet"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
	"github.com/odf-topology/odf-topology/test/harness/process"
)

func TestSampleFleet(t *testing.T) {
	eventually.Holds(t, func(t eventually.T) {
		var clusters []string
		for _, c := range get[api.ClusterList](t, "/clusters").Items {
			clusters = append(clusters, fmt.Sprintf("%s %s %s stale=%t", c.Name, c.State, c.Source, c.Stale))
		}
		require.Subset(t, clusters, []string{
			"east Reported Agent stale=false", "east-apps ClientOnly Agent stale=false",
			"west Reported Agent stale=false", "west-apps ClientOnly Agent stale=false",
			"metro-a Reported View stale=false", "metro-b Reported View stale=false",
			"edge Reported Agent stale=true",
		})
	})

	clients := get[api.ClientList](t, "/clients?cluster=east-apps").Items
	require.Len(t, clients, 1)
	require.Equal(t, new("east"), clients[0].Provider.Cluster)
	require.Equal(t, new(true), clients[0].Confirmed)
	require.Equal(t, new("Ready"), clients[0].State)
	require.Len(t, get[api.Cluster](t, "/clusters/east-apps").StorageClasses, 1)

	var pairs, findings []string
	for _, pair := range get[api.PairList](t, "/pairs").Items {
		pairs = append(pairs, fmt.Sprint(pair.Clusters, " ", pair.Mode, " ", pair.Applications))
	}
	require.ElementsMatch(t, []string{"[east west] RDR 2", "[east-apps west-apps] RDR 2", "[metro-a metro-b] MDR 2"},
		pairs)
	for _, finding := range get[api.FindingList](t, "/findings?cluster=edge").Items {
		findings = append(findings, string(finding.Code))
	}
	require.Subset(t, findings, []string{"StaleCluster", "UnmanagedClient"})
}

func TestAnEditOnASpokeReachesTheAnswers(t *testing.T) {
	for _, health := range [][2]string{{"HEALTH_ERR", "WARNING"}, {"HEALTH_OK", "OK"}} {
		require.NoError(t, spokes["east"].Apply(t.Context(), odftest.Join(
			odftest.CephCluster(odftest.StorageClusterName, fleet.ID("ceph-east"), health[0], odftest.Noon),
			odftest.Pool(odftest.PoolName, health[1], odftest.Noon))))
		eventually.Holds(t, func(t eventually.T) {
			provider := get[api.ProviderList](t, "/providers?cluster=east").Items[0]
			require.Equal(t, new("Ready"), provider.Phase)
			require.Equal(t, &health[0], provider.Health)
			require.Equal(t, &health[1], provider.Pools[0].MirroringHealth)
		})
	}
}

// A second replica runs with nothing overridden but its port and database.
func TestServesAsTheChartHasIt(t *testing.T) {
	replica, err := world.Serve(t.Context())
	require.NoError(t, err)
	defer func() { require.NoError(t, replica.Stop()) }()
	authority, err := os.ReadFile(filepath.Join(replica.Volume("tls"), "ca.crt"))
	require.NoError(t, err)
	as := func(token string) *http.Client {
		client, err := rest.HTTPClientFor(&rest.Config{
			BearerToken: token,
			TLSClientConfig: rest.TLSClientConfig{
				CAData: authority, ServerName: "odf-topology." + fleet.Namespace + ".svc",
			},
		})
		require.NoError(t, err)
		return client
	}
	answers := func(token, path string) error {
		return process.Answers(as(token), "https://"+replica.Address+path)(t.Context())
	}
	require.NoError(t, replica.Await(t.Context(), process.Answers(as(""), "https://"+replica.Address+"/readyz")))

	require.NoError(t, world.Hub.InstallCRDs(t.Context(), "servicemonitors"))
	require.NoError(t, world.InstallChart(t.Context(), "monitoring: {serviceMonitor: true}"))
	applyOnHub(t, `
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: sees-east}
rules: [{apiGroups: [cluster.open-cluster-management.io], resources: [managedclusters], resourceNames: [east],
  verbs: [get]}]`, `
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: sees-east}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: sees-east}
subjects: [{kind: ServiceAccount, namespace: users, name: tenant}]`)
	tenant, err := world.Hub.ServiceAccount(t.Context(), "users", "tenant")
	require.NoError(t, err)
	prometheus, err := world.Hub.ServiceAccount(t.Context(), fleet.Namespace, "odf-topology-metrics")
	require.NoError(t, err)

	require.ErrorContains(t, answers("", "/api/v1/clusters/east"), "401")
	require.NoError(t, answers(tenant.BearerToken, "/api/v1/clusters/east"))
	require.ErrorContains(t, answers(tenant.BearerToken, "/api/v1/clusters/west"), "404")
	require.ErrorContains(t, answers(tenant.BearerToken, "/metrics"), "403")
	require.NoError(t, answers(prometheus.BearerToken, "/metrics"))
}

func TestTheChartsGrantEveryRightThatIsUsed(t *testing.T) {
	for _, server := range []*fleet.Spoke{{Server: world.Hub}, spokes["east"], spokes["edge"]} {
		requests, err := server.Requests()
		require.NoError(t, err)
		ours := 0
		for _, r := range requests {
			if isOurAccount.MatchString(r.User) {
				ours++
				require.NotEqual(t, http.StatusForbidden, r.Code, "%s: %s %s", r.User, r.Verb, r.URI)
			}
		}
		require.NotZero(t, ours)
	}
}

var isOurAccount = regexp.MustCompile(
	`^system:serviceaccount:(odf-topology:odf-topology-(serve|addon)|` + fleet.AgentNamespace + `:odf-topology-agent)$`)
