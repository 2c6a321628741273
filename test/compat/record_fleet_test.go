//go:build integration && record

package compat

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
	"github.com/odf-topology/odf-topology/test/harness/process"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

// history gives the hub's objects at four times. Each kind of fact is there, and they are added, edited and removed.
func history() []story.Parts {
	always := story.Parts{
		story.Plain(reporter).With(story.Silent), story.Addon(reporter, "odf-topology", "True", story.Morning),
		story.Plain("east-apps"), story.Plain("west-apps"), story.External("metro", "stretched").With(story.ByView),
		story.Peering("east-apps", "west-apps"), story.Policy("east-apps", "west-apps", "5m"),
	}
	labelled := func(c *story.Cluster) { c.Labels = map[string]string{"region": "north"} }
	east := func(clients ...string) *story.Cluster { return story.Provider("east", clients...) }
	west := story.Provider("west", "west-apps")
	shop := func() story.Thing { return story.Application("shop", "east-apps", "west-apps") }
	upgraded := east("east-apps", "stranger").
		With(labelled, story.At("4.22.0-rhodf"), story.Key("openshift-storage_bad.config.yaml", "clients: ["))
	westDown := story.Provider("west", "west-apps").With(story.Down)
	failedOver := shop().Set("spec.failoverCluster", "west-apps").Set("status.phase", "FailedOver").
		Says("PeerReady", "False")
	leaving := story.Parts{
		story.Legacy("old"), story.Application("blog", "east-apps", "west-apps"), story.Fenced("old"),
		story.Peering("east", "west"), story.Policy("east", "west", "10m"),
	}
	firstMCO := story.Parts{story.MCO(story.Version), story.MCOKnows("east_client", "gone_client")}
	newerMCO := story.Parts{story.MCO("4.22.0-rhodf"), story.MCOKnows("east_client")}
	return []story.Parts{
		{always, east("east-apps"), west, shop(), firstMCO},
		{always, upgraded, west, shop(), leaving, story.MCO(story.Version), story.MCOKnows("east_client")},
		{always, upgraded, westDown, failedOver, leaving, newerMCO},
		{always, east("east-apps").With(labelled), westDown, failedOver, story.Fenced("metro"), newerMCO},
	}
}

// removed gives the objects of one time that the next lacks.
func removed(before, after story.Parts) (gone story.Parts) {
	identity := func(o story.Object) string {
		return fmt.Sprint(o["kind"], o["metadata"].(story.Object)["namespace"], o["metadata"].(story.Object)["name"])
	}
	for _, old := range before.Objects() {
		if !slices.ContainsFunc(after.Objects(), func(o story.Object) bool { return identity(o) == identity(old) }) {
			gone = append(gone, story.Thing(old))
		}
	}
	return gone
}

// runAgent lets the agent report a cluster that fills every field of a report, and returns that report.
func runAgent(t *testing.T, hub *apiserver.Server) string {
	spoke := apiserver.New(t, apiserver.SpokeCRDs...)
	require.NoError(t, spoke.Apply(t.Context(), odftest.Join(
		odftest.ClusterVersion(story.ID(reporter)), odftest.Provider("4.16.9-rhodf", "ceph-reporter",
			story.Client("lab")),
		odftest.StorageCluster("ignored", "{}", "Ignored"), odftest.Client("local"),
		odftest.RBDClass("storage-reporter"))))
	require.NoError(t, hub.EnsureNamespace(t.Context(), reporter))
	agent := process.Run(t, "agent", "--kubeconfig", spoke.Kubeconfig, "--hub-kubeconfig", hub.Kubeconfig,
		"--cluster-name", reporter, "--addon", "--namespace", "default")
	client := hub.Dynamic.Resource(apiserver.Resource("storagereports"))
	eventually.Holds(t, func(c eventually.T) {
		reports, err := client.List(t.Context(), metav1.ListOptions{})
		require.NoError(c, err)
		for _, field := range []string{"writtenByAgent:true", "claim:", "conditions:"} {
			require.Contains(c, fmt.Sprint(without(reports.UnstructuredContent(), "metadata")), field)
		}
	})
	require.NoError(t, agent.Stop())

	report := storedReport(t, hub)
	report.Object["metadata"] = object{"namespace": report.GetNamespace(), "name": report.GetName()}
	text, err := json.MarshalIndent(report.Object, "", "  ")
	require.NoError(t, err)
	return string(text)
}
