//go:build integration

package agent_test

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
	"github.com/odf-topology/odf-topology/test/harness/process"
)

func (s *site) awaitEvent(pattern string) {
	s.t.Helper()
	eventually.Holds(s.t, func(t eventually.T) { require.Regexp(t, pattern, strings.Join(s.events(t), "\n")) })
}

func TestEventsAndMetricsShowWhatTheAgentDoes(t *testing.T) {
	address, err := process.FreeAddress()
	require.NoError(t, err)
	metrics := func(t require.TestingT) string {
		response, err := http.Get("http://" + address + "/metrics")
		require.NoError(t, err)
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		require.NoError(t, err)
		return string(body)
	}
	awaitMetric := func(pattern string) {
		t.Helper()
		eventually.Holds(t, func(t eventually.T) { require.Regexp(t, "\nodf_topology_agent_"+pattern, metrics(t)) })
	}

	s := newSite(t, odftest.Provider("4.16.3", fsid)).start("--health-listen=" + address)
	s.awaitEvent(`Normal Created Deployment/odf-topology-agent: Created ConfigMap "openshift-storage/odf-info"`)
	s.awaitEvent(`Normal Created .*ClusterClaim "odfinfo.odf.openshift.io"`)
	s.awaitEvent(`Normal Reported .*generation 1 `)
	for _, kind := range []string{"ConfigMap", "ClusterClaim", "StorageReport"} {
		awaitMetric(`writes_total{kind="` + kind + `"} 1\n`)
	}
	awaitMetric("synced 1")
	awaitMetric("reconcile_errors_total 0")

	t.Log("A refused setting")
	s.apply(settings(map[string]string{"odf-info": "100%s"}))
	s.awaitEvent(`Warning BadSettings .*"100%s"`)
	awaitMetric(`degraded{reason="BadSettings"} 1`)
	s.requireQuiet(s.poke)
	s.apply(settings(map[string]string{"odf-info": "auto"}))
	eventually.Holds(t, func(t eventually.T) { require.NotContains(t, metrics(t), "odf_topology_agent_degraded") })

	t.Log("A hub that refuses the report, and so cannot show a condition")
	require.NoError(t, hub.Delete(t.Context(),
		"apiVersion: rbac.authorization.k8s.io/v1\nkind: RoleBinding\nmetadata: {name: agent, namespace: "+s.name+"}"))
	s.apply(odftest.CephCluster(odftest.StorageClusterName, fsid, "HEALTH_ERR", odftest.Noon))
	s.awaitEvent("Warning ReconcileFailed .*forbidden")
	awaitMetric("synced 0")
	awaitMetric("reconcile_errors_total [1-9]")
}
