//go:build integration && record

package compat

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"testing"
	"time"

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
		story.Plain("west-apps"), story.External("metro", "stretched").With(story.ByView),
		story.Regional("east-apps", "west-apps"), story.Submariner("east"), hosted("guest", "east"), applications(),
	}
	labelled := func(c *story.Cluster) { c.Labels = map[string]string{"region": "north"} }
	east := func(clients ...string) *story.Cluster { return story.Provider("east", clients...) }
	west := story.Provider("west", "west-apps")
	// A report that changes in nothing but its time is stored as an observation.
	eastApps := func(changedAfter time.Duration) *story.Cluster {
		return story.Plain("east-apps").
			With(func(c *story.Cluster) { c.Report.ChangedAt.Time = story.Morning.Add(changedAfter) })
	}
	shop := func() story.Thing { return story.Application("shop", "east-apps", "west-apps") }
	upgraded := east("east-apps", "stranger").
		With(labelled, story.At("4.22.0-rhodf"), story.Key("openshift-storage_bad.config.yaml", "clients: ["))
	westDown := story.Provider("west", "west-apps").With(story.Down)
	failedOver := shop().Set("spec.action", "Failover").Set("spec.failoverCluster", "west-apps").
		Set("metadata.annotations", story.Object{lastDeployedOn: "west-apps"}).
		Set("status.phase", "FailedOver").Set("status.progression", "Cleaning Up").
		Set("status.actionStartTime", story.Noon).Set("status.actionDuration", "2m30s").
		Reports("Available", "True", "FailedOver", "Completed", story.Noon).
		Reports("PeerReady", "False", "NotStarted", "Started failover", story.Noon).
		Reports("Protected", "False", "Error", "The old primary is not clean", story.Noon)
	leaving := story.Parts{
		story.Legacy("old"), story.Application("blog", "east-apps", "west-apps"), story.Fenced("old"),
		story.Peering("east", "west"), story.Policy("east", "west", "10m"),
	}
	firstMCO := story.Parts{story.MCO(story.Version), story.MCOKnows("east_client", "gone_client")}
	newerMCO := story.Parts{story.MCO("4.22.0-rhodf"), story.MCOKnows("east_client")}
	return []story.Parts{
		{always, eastApps(0), east("east-apps"), west, shop(), firstMCO},
		{
			always, eastApps(time.Minute), upgraded, west, shop(), leaving,
			story.MCO(story.Version), story.MCOKnows("east_client"),
		},
		{always, eastApps(time.Minute), upgraded, westDown, failedOver, leaving, newerMCO},
		{
			always, eastApps(time.Hour), east("east-apps").With(labelled), westDown, failedOver,
			story.Fenced("metro"), newerMCO,
		},
	}
}

const lastDeployedOn = "drplacementcontrol.ramendr.openshift.io/last-app-deployment-cluster"

// applications are one whose sync time is kept apart from the history, and one that is behind and so has it there.
func applications() story.Parts {
	synced := func(name string, at time.Time) story.Thing {
		return story.Application(name, "east-apps", "west-apps").SyncedAt(at).
			Set("metadata.annotations", story.Object{lastDeployedOn: "east-apps"}).
			Reports("Available", "True", "Deployed", "Initial deployment completed", story.Morning)
	}
	return story.Parts{
		synced("orders", time.Now().UTC().Truncate(time.Second)),
		synced("machines", story.Morning).Set("spec.protectedNamespaces", []string{"vms", "disks"}).
			Set("spec.pvcSelector.matchLabels", story.Object{"app": "machines"}).
			Set("spec.kubeObjectProtection", story.Object{
				"recipeRef":        story.Object{"name": "vm-recipe"},
				"recipeParameters": story.Object{"PROTECTED_VMS": []string{"web"}},
			}),
	}
}

func hosted(name, host string) story.Thing {
	return story.Thing(story.Plain(name).ManagedCluster()).Set("metadata.annotations", story.Object{
		"import.open-cluster-management.io/klusterlet-deploy-mode": "Hosted",
		"import.open-cluster-management.io/hosting-cluster-name":   host,
	})
}

// withoutDRClusters gives the kubeconfig of a user who may read all else, so that the collector stores a condition.
func withoutDRClusters(t *testing.T, hub *apiserver.Server) (kubeconfig string) {
	require.NoError(t, hub.Apply(t.Context(), `apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: limited}
rules:
- {apiGroups: [ramendr.openshift.io], resources: [drpolicies, drplacementcontrols], verbs: [get, list, watch]}
- apiGroups: ["", apiextensions.k8s.io, operators.coreos.com, multicluster.odf.openshift.io,
    addon.open-cluster-management.io, cluster.open-cluster-management.io, view.open-cluster-management.io,
    odftopology.open-cluster-management.io]
  resources: ["*"]
  verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: limited}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: limited}
subjects: [{apiGroup: rbac.authorization.k8s.io, kind: User, name: limited}]`))
	user, err := hub.User("limited")
	require.NoError(t, err)
	kubeconfig = filepath.Join(t.TempDir(), "kubeconfig")
	require.NoError(t, apiserver.WriteKubeconfig(kubeconfig, user))
	return kubeconfig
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
		odftest.RadosNamespace("consumer-0", "uid-0", true, "WARNING", odftest.Noon), odftest.Peer("west", "Peered"),
		odftest.RBDClass("storage-reporter"))))
	require.NoError(t, hub.EnsureNamespace(t.Context(), reporter))
	agent := process.Run(t, "agent", "--kubeconfig", spoke.Kubeconfig, "--hub-kubeconfig", hub.Kubeconfig,
		"--cluster-name", reporter, "--addon", "--namespace", "default")
	client := hub.Dynamic.Resource(apiserver.Resource("storagereports"))
	eventually.Holds(t, func(c eventually.T) {
		reports, err := client.List(t.Context(), metav1.ListOptions{})
		require.NoError(c, err)
		for _, field := range []string{"writtenByAgent:true", "claim:", "conditions:", "radosNamespaces:", "peers:"} {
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
