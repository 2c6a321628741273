//go:build integration

package e2e_test

import (
	"crypto/x509/pkix"
	"fmt"
	"net/http"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/tools/clientcmd"
	"open-cluster-management.io/addon-framework/pkg/agent"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/fleet"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
	"github.com/odf-topology/odf-topology/test/harness/process"
	"github.com/odf-topology/odf-topology/test/harness/standin"
)

const name, agentDeployment = "odf-topology", "odf-topology-agent"

func onHub(t *testing.T, resource, cluster string) (*unstructured.Unstructured, error) {
	return world.Hub.Dynamic.Resource(apiserver.Resource(resource)).Namespace(cluster).
		Get(t.Context(), name, metav1.GetOptions{})
}

// startManager runs `hub addon` as the chart on a hub has it, for the length of a test.
func startManager(t *testing.T, hub *apiserver.Server) *standin.Pod {
	t.Helper()
	deployment, err := hub.Kube.AppsV1().Deployments(fleet.Namespace).
		Get(t.Context(), "odf-topology-addon", metav1.GetOptions{})
	require.NoError(t, err)
	pod, err := standin.StartPod(t.Context(), hub, deployment, t.TempDir(), standin.Overrides{})
	require.NoError(t, err)
	t.Cleanup(func() {
		_ = pod.Stop()
		if t.Failed() {
			t.Log(pod.Tail())
		}
	})
	return pod
}

func addonsOn(hub *apiserver.Server, cluster string) dynamic.ResourceInterface {
	return hub.Dynamic.Resource(apiserver.Resource("managedclusteraddons")).Namespace(cluster)
}

func jsonOf(t *testing.T, attempt require.TestingT, objects dynamic.ResourceInterface, name string) string {
	object, err := objects.Get(t.Context(), name, metav1.GetOptions{})
	require.NoError(attempt, err)
	object.SetManagedFields(nil)
	return odftest.JSON(object)
}

// awaitJSON waits until an object's JSON holds each of the texts.
func awaitJSON(t *testing.T, objects dynamic.ResourceInterface, name string, texts ...string) {
	t.Helper()
	eventually.Holds(t, func(c eventually.T) {
		object := jsonOf(t, c, objects, name)
		for _, text := range texts {
			require.Contains(c, object, text)
		}
	})
}

func awaitJSONWithout(t *testing.T, objects dynamic.ResourceInterface, name, text string) {
	t.Helper()
	eventually.Holds(t, func(c eventually.T) { require.NotContains(c, jsonOf(t, c, objects, name), text) })
}

func awaitGone(t *testing.T, resource, cluster string) {
	t.Helper()
	eventually.Holds(t, func(c eventually.T) {
		_, err := onHub(t, resource, cluster)
		require.True(c, apierrors.IsNotFound(err), "got %v", err)
	})
}

func awaitCluster(t *testing.T, cluster, wanted string) {
	t.Helper()
	eventually.Holds(t, func(t eventually.T) {
		c := get[api.Cluster](t, "/clusters/"+cluster)
		require.Equal(t, wanted, fmt.Sprintf("%s %s stale=%t", c.State, c.Source, c.Stale))
	})
}

// requireConfined uses the credentials that registration gave to a running agent.
func requireConfined(t *testing.T, spoke *fleet.Spoke, other string) {
	t.Helper()
	config, err := clientcmd.BuildConfigFromFlags("",
		filepath.Join(spoke.Kubelet.Pod(fleet.AgentNamespace, agentDeployment).Volume("hub"), "kubeconfig"))
	require.NoError(t, err)
	reports := dynamic.NewForConfigOrDie(config).Resource(apiserver.Resource("storagereports"))
	dryRun := []string{metav1.DryRunAll}

	own, err := reports.Namespace(spoke.Name).Get(t.Context(), name, metav1.GetOptions{})
	require.NoError(t, err)
	own.SetResourceVersion("")
	_, err = reports.Namespace(spoke.Name).Create(t.Context(), own, metav1.CreateOptions{DryRun: dryRun})
	require.True(t, apierrors.IsAlreadyExists(err), "got %v", err)
	own.SetName("second")
	_, err = reports.Namespace(spoke.Name).Create(t.Context(), own, metav1.CreateOptions{DryRun: dryRun})
	require.True(t, apierrors.IsInvalid(err), "got %v", err)

	theirs, err := onHub(t, "storagereports", other)
	require.NoError(t, err)
	_, getErr := reports.Namespace(other).Get(t.Context(), name, metav1.GetOptions{})
	_, createErr := reports.Namespace(other).Create(t.Context(), theirs, metav1.CreateOptions{DryRun: dryRun})
	_, updateErr := reports.Namespace(other).Update(t.Context(), theirs, metav1.UpdateOptions{DryRun: dryRun})
	_, statusErr := reports.Namespace(other).UpdateStatus(t.Context(), theirs, metav1.UpdateOptions{DryRun: dryRun})
	deleteErr := reports.Namespace(other).Delete(t.Context(), name, metav1.DeleteOptions{DryRun: dryRun})
	for _, err := range []error{getErr, createErr, updateErr, statusErr, deleteErr} {
		require.True(t, apierrors.IsForbidden(err), "got %v", err)
	}
}

func TestACertificateWritesOnlyItsOwnReport(t *testing.T) {
	requireConfined(t, spokes["east"], "east-apps")

	subject := pkix.Name{
		CommonName: agent.DefaultUser("east", name, name), Organization: agent.DefaultGroups("east", name),
	}
	request, _, err := standin.RequestCertificate(t.Context(), world.Hub, "east-apps", "east", name, subject)
	require.NoError(t, err)
	eventually.Holds(t, func(t eventually.T) { require.Regexp(t, "Not approving.*"+request, world.Addon.Log()) })
	pending, err := world.Hub.Kube.CertificatesV1().CertificateSigningRequests().
		Get(t.Context(), request, metav1.GetOptions{})
	require.NoError(t, err)
	require.Empty(t, pending.Status.Conditions)
}

func TestADeletedRoleBindingComesBack(t *testing.T) {
	bindings := world.Hub.Kube.RbacV1().RoleBindings("west")
	require.NoError(t, bindings.Delete(t.Context(), agentRole, metav1.DeleteOptions{}))
	eventually.Holds(t, func(c eventually.T) {
		_, err := bindings.Get(t.Context(), agentRole, metav1.GetOptions{})
		require.NoError(c, err)
	})
}

func TestSettingsRollOutAnotherAgentImage(t *testing.T) {
	awaitImage := func(image string) {
		eventually.Holds(t, func(c eventually.T) {
			deployment, err := spokes["west"].Kube.AppsV1().Deployments(fleet.AgentNamespace).
				Get(t.Context(), agentDeployment, metav1.GetOptions{})
			require.NoError(c, err)
			require.Equal(c, image, deployment.Spec.Template.Spec.Containers[0].Image)
		})
	}
	settings := "apiVersion: v1\nkind: ConfigMap\nmetadata: {namespace: odf-topology, name: " +
		"odf-topology-addon-settings}\ndata: "
	applyOnHub(t, settings+`{agent-image: "odf-topology:next"}`)
	awaitImage("odf-topology:next")
	applyOnHub(t, settings+`{agent-image: ""}`)
	eventually.Holds(t, func(t eventually.T) {
		require.Contains(t, world.Addon.Log(), "Keeping the last good settings")
	})
	awaitImage("odf-topology:next")
	deleteOnHub(t, settings+"{}")
	awaitImage("odf-topology:dev")
}

// The cluster has the longest name there can be, registers by token, and runs ODF 4.16.
func TestLifeOfAnAddon(t *testing.T) {
	spoke, err := world.Join(t.Context(), world.LongestName(), fleet.Token)
	require.NoError(t, err)
	require.NoError(t, spoke.Apply(t.Context(), odftest.Provider("4.16.3", fleet.ID("ceph-long"))))
	awaitCluster(t, spoke.Name, "NoStorage None stale=false")

	require.NoError(t, spoke.Enable(t.Context()))
	awaitCluster(t, spoke.Name, "Reported Agent stale=false")
	requireConfined(t, spoke, "east")

	t.Log("Deleting the addon removes the agent and the report, but not odf-info or the claim")
	pod := spoke.Kubelet.Pod(fleet.AgentNamespace, agentDeployment)
	deleteOnHub(t, spoke.Addon("{}"))
	eventually.Holds(t, func(t eventually.T) { require.True(t, pod.Exited()) })
	awaitGone(t, "storagereports", spoke.Name)
	awaitEvent(t, world.Hub, spoke.Name, "Normal Deleted .*StorageReport")
	awaitCluster(t, spoke.Name, "AwaitingReport None stale=false")
	info, err := spoke.Kube.CoreV1().ConfigMaps(odftest.Namespace).Get(t.Context(), "odf-info", metav1.GetOptions{})
	require.NoError(t, err)

	t.Log("A view of what the agent wrote is stale")
	info.APIVersion, info.Kind, info.ManagedFields = "v1", "ConfigMap", nil
	view := fleet.View(spoke.Name, odftest.JSON(info))
	applyOnHub(t, view)
	awaitCluster(t, spoke.Name, "Reported View stale=true")
	deleteOnHub(t, view)

	t.Log("On a dead cluster the addon goes at once, and the report stays until the cluster is back")
	require.NoError(t, spoke.Enable(t.Context()))
	awaitCluster(t, spoke.Name, "Reported Agent stale=false")
	require.NoError(t, spoke.Disconnect(t.Context()))
	deleteOnHub(t, spoke.Addon("{}"))
	awaitGone(t, "managedclusteraddons", spoke.Name)
	requireSweeperHasPassed(t)
	_, err = onHub(t, "storagereports", spoke.Name)
	require.NoError(t, err)
	awaitCluster(t, spoke.Name, "Reported Agent stale=true")
	require.NoError(t, spoke.Connect(t.Context()))
	awaitGone(t, "storagereports", spoke.Name)
}

// requireSweeperHasPassed gives the sweeper something later to do, and waits until it has done that.
func requireSweeperHasPassed(t *testing.T) {
	t.Helper()
	applyOnHub(t, report("metro-a", true))
	awaitGone(t, "storagereports", "metro-a")
}

func report(cluster string, addon bool) string {
	return fmt.Sprintf(`apiVersion: odftopology.open-cluster-management.io/v1alpha1
kind: StorageReport
metadata: {namespace: %s, name: odf-topology}
spec: {changedAt: %q, addon: %t}`, cluster, odftest.Noon, addon)
}

func TestReportsThatNeverHadAnAddonStay(t *testing.T) {
	kept := map[string]string{"not-restored-yet": report("not-restored-yet", true), "metro-b": report("metro-b", false)}
	for _, manifest := range kept {
		applyOnHub(t, manifest)
		defer deleteOnHub(t, manifest)
	}
	requireSweeperHasPassed(t)
	for cluster := range kept {
		_, err := onHub(t, "storagereports", cluster)
		require.NoError(t, err)
	}
}

func TestDeploymentConfigMovesTheAgent(t *testing.T) {
	spoke := spokes["west-apps"]
	config := func(level string) string {
		return `apiVersion: ` + apiserver.AddonAPI + `
kind: AddOnDeploymentConfig
metadata: {namespace: west-apps, name: moved}
spec: {agentInstallNamespace: storage-agents, customizedVariables: [{name: logLevel, value: ` + level + `}]}`
	}
	require.NoError(t, spoke.Apply(t.Context(),
		"apiVersion: v1\nkind: Namespace\nmetadata: {name: storage-agents, labels: "+
			"{pod-security.kubernetes.io/enforce: restricted}}"))
	applyOnHub(t, config("info"),
		spoke.Addon("{configs: [{group: addon.open-cluster-management.io, resource: addondeploymentconfigs, "+
			"namespace: west-apps, name: moved}]}"))
	awaitAgent := func(namespace, logged string) {
		eventually.Holds(t, func(c eventually.T) {
			pod := spoke.Kubelet.Pod(namespace, agentDeployment)
			require.NotNil(c, pod)
			require.NoError(c, process.Answers(http.DefaultClient, "http://"+pod.Address+"/readyz")(t.Context()))
			require.Contains(c, pod.Log(), logged)
		})
	}
	awaitAgent("storage-agents", "level=INFO")
	eventually.Holds(t, func(t eventually.T) {
		require.Nil(t, spoke.Kubelet.Pod(fleet.AgentNamespace, agentDeployment))
	})
	applyOnHub(t, config("debug"))
	awaitAgent("storage-agents", "level=DEBUG")

	deployment, err := spoke.Kube.AppsV1().Deployments("storage-agents").
		Get(t.Context(), agentDeployment, metav1.GetOptions{})
	require.NoError(t, err)
	require.NoError(t, spoke.AdmitPod(t.Context(), "storage-agents", deployment.Spec.Template))

	applyOnHub(t, config("loud"))
	eventually.Holds(t, func(c eventually.T) {
		addon, err := onHub(t, "managedclusteraddons", spoke.Name)
		require.NoError(c, err)
		require.Contains(c, odftest.JSON(addon.Object["status"]), "customized variable logLevel")
	})

	applyOnHub(t, spoke.Addon("{configs: []}"))
	awaitAgent(fleet.AgentNamespace, "level=INFO")
	namespace, err := spoke.Kube.CoreV1().Namespaces().Get(t.Context(), "storage-agents", metav1.GetOptions{})
	require.NoError(t, err)
	require.Nil(t, namespace.DeletionTimestamp)
}

func TestPlacementOutlastsAnOutage(t *testing.T) {
	spoke := spokes["east-apps"]
	deleteOnHub(t, spoke.Addon("{}"))
	awaitGone(t, "storagereports", spoke.Name)
	require.NoError(t, world.InstallChart(t.Context(), fmt.Sprintf(
		"addon: {placement: {enabled: true, labelSelector: {matchExpressions: [{key: clusterID, operator: NotIn, "+
			"values: [%s, %s, %s]}]}}}",
		fleet.ID("metro-a"), fleet.ID("metro-b"), fleet.ID(world.LongestName()))))
	require.NoError(t, spoke.AwaitAgent(t.Context()))
	placed, err := onHub(t, "managedclusteraddons", spoke.Name)
	require.NoError(t, err)

	require.NoError(t, spoke.Disconnect(t.Context()))
	eventually.Holds(t, func(c eventually.T) {
		addon, err := onHub(t, "managedclusteraddons", spoke.Name)
		require.NoError(c, err)
		require.Equal(c, placed.GetUID(), addon.GetUID())
		require.Contains(c, odftest.JSON(addon.Object["status"]), "ManagedClusterLeaseUpdateStopped")
	})

	t.Log("Without the tolerations the addon goes, but the report and the facts stay")
	before, err := onHub(t, "storagereports", spoke.Name)
	require.NoError(t, err)
	_, err = world.Hub.Dynamic.Resource(apiserver.Resource("placements")).Namespace(fleet.Namespace).
		Patch(t.Context(), name, types.MergePatchType, []byte(`{"spec":{"tolerations":null}}`), metav1.PatchOptions{})
	require.NoError(t, err)
	awaitGone(t, "managedclusteraddons", spoke.Name)
	awaitGone(t, "managedclusteraddons", "edge")
	requireSweeperHasPassed(t)
	awaitCluster(t, "edge", "Reported Agent stale=true")

	require.NoError(t, spoke.Connect(t.Context()))
	require.NoError(t, spoke.AwaitAgent(t.Context()))
	after, err := onHub(t, "storagereports", spoke.Name)
	require.NoError(t, err)
	require.Equal(t, before.GetUID(), after.GetUID(), "the report must bridge the time until the addon is back")
	require.NoError(t, world.InstallChart(t.Context(), ""))
}
