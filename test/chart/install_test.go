//go:build integration

package chart_test

import (
	"context"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"helm.sh/helm/v3/pkg/chart/loader"
	"helm.sh/helm/v3/pkg/chartutil"
	"helm.sh/helm/v3/pkg/engine"
	"helm.sh/helm/v3/pkg/strvals"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"

	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
	"github.com/odf-topology/odf-topology/test/harness/process"
)

const namespace = "topology"

type hub struct{ *apiserver.Server }

func TestChart(t *testing.T) {
	h := hub{apiserver.New(t, "managedclusters")}
	require.NoError(t, h.Apply(t.Context(), `
apiVersion: v1
kind: Namespace
metadata: {name: topology, labels: {pod-security.kubernetes.io/enforce: restricted}}
---
apiVersion: v1
kind: ServiceAccount
metadata: {namespace: topology, name: default}`))
	require.NoError(t, h.EnsureNamespace(t.Context(), "copies"))

	t.Run("on a hub without the addon API", h.testOldHub)
	require.NoError(t, h.InstallCRDs(t.Context(), "clustermanagementaddons", "addondeploymentconfigs", "placements",
		"managedclustersetbindings", "consoleplugins", "routes", "servicemonitors", "prometheusrules"))
	t.Run("upgrade, uninstall and install again", h.testLife)
	t.Run("every combination", h.testCombinations)
}

func (h hub) helm(t *testing.T, args ...string) string {
	t.Helper()
	t.Setenv("KUBECACHEDIR", t.TempDir())
	return mustRun(t, "helm", append(args, "--kubeconfig", h.Kubeconfig, "--namespace", namespace)...)
}

func (h hub) deployments(t *testing.T) (names []string) {
	list, err := h.Kube.AppsV1().Deployments(namespace).List(t.Context(), metav1.ListOptions{})
	require.NoError(t, err)
	for _, deployment := range list.Items {
		names = append(names, deployment.Name)
	}
	return names
}

func (h hub) secret(t *testing.T, name string) map[string][]byte {
	secret, err := h.Kube.CoreV1().Secrets(namespace).Get(t.Context(), name, metav1.GetOptions{})
	require.NoError(t, err)
	require.NotEmpty(t, secret.Data)
	return secret.Data
}

func (h hub) testOldHub(t *testing.T) {
	require.Contains(t, h.helm(t, "install", "main", chart), "The addon was NOT installed")
	require.Equal(t, []string{"odf-topology"}, h.deployments(t))
	h.requireRightsToEveryKind(t)

	manager := process.Run(t, "hub", "addon", "--kubeconfig", h.Kubeconfig, "--agent-image=any")
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	require.ErrorContains(t, manager.Wait(ctx), "exit status 1")
	require.Contains(t, manager.Log(), "does not serve addon.open-cluster-management.io/v1beta1")
}

func (h hub) testLife(t *testing.T) {
	password, certificate := h.secret(t, "odf-topology-postgres"), h.secret(t, "odf-topology-generated-tls")
	h.helm(t, "upgrade", "main", chart, "--set", "addon.placement.enabled=true")
	require.Equal(t, []string{"odf-topology", "odf-topology-addon"}, h.deployments(t))
	require.Equal(t, password, h.secret(t, "odf-topology-postgres"))
	require.Equal(t, certificate, h.secret(t, "odf-topology-generated-tls"))
	database, err := h.Kube.AppsV1().StatefulSets(namespace).
		Get(t.Context(), "odf-topology-postgres", metav1.GetOptions{})
	require.NoError(t, err)
	require.Equal(t, appsv1.RetainPersistentVolumeClaimRetentionPolicyType,
		database.Spec.PersistentVolumeClaimRetentionPolicy.WhenDeleted)

	h.helm(t, "uninstall", "main")
	require.Empty(t, h.deployments(t))
	_, err = h.Dynamic.Resource(apiserver.Resource("storagereports")).List(t.Context(), metav1.ListOptions{})
	require.NoError(t, err, "the CRD stays")
	h.helm(t, "install", "main", chart)
	require.Equal(t, password, h.secret(t, "odf-topology-postgres"))
}

// option is one choice of values, and text that the chart renders with it and never without.
type option struct{ set, renders string }

var axes = [][]option{
	{
		{"tls.source=generated", "type: kubernetes.io/tls"},
		{"tls.source=secret,tls.secretName=own-certificate", "own-certificate"},
		{"tls.source=openshift", ""},
		{"tls.source=openshift,consolePlugin.enabled=true", "openshift-console"},
	},
	{
		{"", "helm.sh/resource-policy"},
		{"database.bundled.passwordSecret=own-password,database.bundled.storageClassName=fast", "own-password"},
		{"database.existingSecret=own-database", "own-database"},
	},
	{
		{"addon.enabled=false", ""},
		{"addon.deploymentConfig.agentInstallNamespace=agents", "kind: AddOnDeploymentConfig"},
		{"addon.agentImagePullSecret=own-login,addon.replicas=2", "own-login"},
		{"addon.placement.enabled=true,addon.placement.labelSelector.matchLabels.vendor=OpenShift", "kind: Placement"},
	},
	{{}, {"route.enabled=true,route.host=topology.example.com", "policy-group.network.openshift.io/ingress"}},
	{{}, {"monitoring.serviceMonitor=true,monitoring.labels.team=storage", "openshift-user-workload-monitoring"}},
	{{}, {"monitoring.alerts=true,monitoring.dashboard=true,monitoring.manualURL=https://example.com/dr/",
		"https://example.com/dr/outage.md"}},
	{{}, {"clientInfoCopies.namespaces={copies}", "ClientInfoCopies=true"}},
}

func combinations(axes [][]option) [][]option {
	if len(axes) == 0 {
		return [][]option{nil}
	}
	var all [][]option
	for _, rest := range combinations(axes[1:]) {
		for _, choice := range axes[0] {
			all = append(all, append([]option{choice}, rest...))
		}
	}
	return all
}

func (h hub) testCombinations(t *testing.T) {
	// The check below could not fail if the profile were not enforced.
	privileged := corev1.PodTemplateSpec{
		Spec: corev1.PodSpec{Containers: []corev1.Container{{Name: "root", Image: "any"}}},
	}
	require.True(t, apierrors.IsForbidden(h.AdmitPod(t.Context(), namespace, privileged)))

	// Each combination is a new install. An installed database would refuse another storage class.
	require.NoError(t, h.Kube.AppsV1().StatefulSets(namespace).
		Delete(t.Context(), "odf-topology-postgres", metav1.DeleteOptions{}))
	loaded, err := loader.Load(chart)
	require.NoError(t, err)
	applied := map[string]bool{}
	for i, chosen := range combinations(axes) {
		given := map[string]any{}
		for _, choice := range chosen {
			require.NoError(t, strvals.ParseInto(choice.set, given))
		}
		// The platform changes only the database's pod, so it need not multiply the rest.
		platform := chartutil.DefaultCapabilities.Copy()
		if i%5 == 0 {
			platform.APIVersions = chartutil.VersionSet{"security.openshift.io/v1"}
		}
		values, err := chartutil.ToRenderValues(loaded, given,
			chartutil.ReleaseOptions{Name: "main", Namespace: namespace}, platform)
		require.NoError(t, err)
		files, err := engine.RenderWithClient(loaded, values, h.Config)
		require.NoError(t, err)
		delete(files, "odf-topology/templates/NOTES.txt")

		text := odftest.Join(slices.Collect(maps.Values(files))...)
		for _, o := range slices.Concat(axes...) {
			if o.renders != "" {
				require.Equal(t, slices.Contains(chosen, o), strings.Contains(text, o.renders), "%q under %v",
					o.renders, chosen)
			}
		}
		for _, file := range files {
			if !applied[file] {
				applied[file] = true
				h.requireAccepted(t, file)
			}
		}
	}
}

// requireAccepted has the server validate each object strictly, as a new one, and admit each workload's pod.
func (h hub) requireAccepted(t *testing.T, manifests string) {
	objects, err := apiserver.Parse(manifests)
	require.NoError(t, err, manifests)
	for _, object := range objects {
		object.SetName(object.GetName() + "-trial")
		body, err := object.MarshalJSON()
		require.NoError(t, err)
		_, err = h.ClientFor(object).Patch(t.Context(), object.GetName(), types.ApplyPatchType, body,
			metav1.PatchOptions{
				FieldManager: "test", FieldValidation: metav1.FieldValidationStrict, DryRun: []string{metav1.DryRunAll},
			})
		require.NoError(t, err, "%s", body)

		if fields, isWorkload, _ := unstructured.NestedMap(object.Object, "spec", "template"); isWorkload {
			var template corev1.PodTemplateSpec
			require.NoError(t, runtime.DefaultUnstructuredConverter.FromUnstructured(fields, &template))
			if object.GetKind() == "StatefulSet" { // Its controller adds the claim's volume.
				claim := corev1.VolumeSource{
					PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: "data"},
				}
				template.Spec.Volumes = append(template.Spec.Volumes, corev1.Volume{Name: "data", VolumeSource: claim})
			}
			require.NoError(t, h.AdmitPod(t.Context(), namespace, template), object.GetName())
		}
	}
}
