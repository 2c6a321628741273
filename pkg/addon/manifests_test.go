package addon

import (
	"context"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	addonv1beta1 "open-cluster-management.io/api/addon/v1beta1"
	clusterv1 "open-cluster-management.io/api/cluster/v1"
	"sigs.k8s.io/yaml"
)

type oneConfig addonv1beta1.AddOnDeploymentConfigSpec

func (c oneConfig) Get(context.Context, string, string) (*addonv1beta1.AddOnDeploymentConfig, error) {
	return &addonv1beta1.AddOnDeploymentConfig{Spec: addonv1beta1.AddOnDeploymentConfigSpec(c)}, nil
}

// render renders the agent under the spec of an AddOnDeploymentConfig, or under none.
func render(t *testing.T, spec string) ([]runtime.Object, error) {
	var config oneConfig
	require.NoError(t, yaml.UnmarshalStrict([]byte(spec), &config))
	addon := &addonv1beta1.ManagedClusterAddOn{ObjectMeta: metav1.ObjectMeta{Namespace: "123", Name: Name}}
	if spec != "" {
		addon.Status.ConfigReferences = []addonv1beta1.ConfigReference{{
			ConfigGroupResource: addonv1beta1.ConfigGroupResource{
				Group: addonv1beta1.GroupName, Resource: "addondeploymentconfigs",
			},
			DesiredConfig: &addonv1beta1.ConfigSpecHash{SpecHash: "any"},
		}}
	}
	agent, err := newAgentAddon(config, func() string { return "upstream/odf-topology:v1" }, nil, nil, nil)
	require.NoError(t, err)
	return agent.Manifests(t.Context(), &clusterv1.ManagedCluster{ObjectMeta: metav1.ObjectMeta{Name: "123"}}, addon)
}

func find[T runtime.Object](objects []runtime.Object) (found T) {
	for _, object := range objects {
		if typed, ok := object.(T); ok {
			return typed
		}
	}
	return found
}

func TestDefaultManifests(t *testing.T) {
	objects, err := render(t, "")
	require.NoError(t, err)
	require.Nil(t, find[*corev1.Namespace](objects), "the default namespace is shared, and must not go with the addon")
	pod := find[*appsv1.Deployment](objects).Spec.Template.Spec
	require.Equal(t, []corev1.Toleration{storageNodes}, pod.Tolerations)
	require.Equal(t, "upstream/odf-topology:v1", pod.Containers[0].Image)
	require.Equal(t, defaultResources.Limits.Memory().String(), pod.Containers[0].Resources.Limits.Memory().String())
	require.Empty(t, pod.Containers[0].Env)
	require.Contains(t, pod.Containers[0].Args, "--cluster-name=123")
	for _, rule := range slices.Concat(find[*rbacv1.ClusterRole](objects).Rules, find[*rbacv1.Role](objects).Rules) {
		require.NotContains(t, rule.Resources, "secrets")
		require.NotContains(t, rule.Resources, "*")
	}
}

func TestEveryFieldOfTheDeploymentConfigApplies(t *testing.T) {
	objects, err := render(t, `
agentInstallNamespace: "2026"
nodePlacement:
  nodeSelector: {infra: "true"}
  tolerations: [{key: infra, operator: Exists}]
proxyConfig: {httpProxy: "http://proxy:1", httpsProxy: "https://proxy:2", noProxy: ".local", caBundle: YnVuZGxl}
registries: [{source: upstream, mirror: mirror/team}]
resourceRequirements:
  - {containerID: "*:*:*", resources: {limits: {memory: 1Gi}}}
  - {containerID: "deployments:odf-topology-agent:*", resources: {limits: {memory: 2Gi}}}
  - {containerID: "deployments:other:*", resources: {limits: {memory: 3Gi}}}
customizedVariables:
  - {name: odfInfo, value: observe}
  - {name: provisioners, value: "a.example.com\nb.example.com\n"}
  - {name: image, value: meant-for-another-addon}`)
	require.NoError(t, err)

	require.Contains(t, find[*corev1.Namespace](objects).Annotations, addonv1beta1.DeletionOrphanAnnotationKey)
	require.Equal(t, "bundle", string(find[*corev1.ConfigMap](objects).BinaryData["ca-bundle.crt"]))
	deployment := find[*appsv1.Deployment](objects)
	require.Equal(t, "2026", deployment.Namespace)
	pod := deployment.Spec.Template.Spec
	require.Equal(t, map[string]string{"infra": "true"}, pod.NodeSelector)
	require.Equal(t, []corev1.Toleration{{Key: "infra", Operator: corev1.TolerationOpExists}}, pod.Tolerations)
	agent := pod.Containers[0]
	require.Equal(t, "mirror/team/odf-topology:v1", agent.Image)
	require.Equal(t, "2Gi", agent.Resources.Limits.Memory().String())
	require.Empty(t, agent.Resources.Requests)
	require.Subset(t, agent.Args, []string{
		"--namespace=2026", "--odf-info=observe", "--provisioners=a.example.com,b.example.com",
		"--hub-ca-bundle=/etc/proxy-ca/ca-bundle.crt",
	})
	require.Subset(t, agent.Env, []corev1.EnvVar{
		{Name: "HTTP_PROXY", Value: "http://proxy:1"}, {Name: "HTTPS_PROXY", Value: "https://proxy:2"},
		{Name: "NO_PROXY", Value: ".local,$(KUBERNETES_SERVICE_HOST)"},
	})
	for _, rule := range find[*rbacv1.ClusterRole](objects).Rules {
		require.Equal(t, []string{"list", "watch"}, rule.Verbs, "an observer needs no right to write %v",
			rule.Resources)
	}
}

func TestBadVariableIsNamed(t *testing.T) {
	for name, value := range map[string]string{
		"odfInfo": "sometimes", "logLevel": "", "odfNamespaces": "Storage", "provisioners": "$(HOME)",
	} {
		_, err := render(t, "customizedVariables: [{name: "+name+", value: '"+value+"'}]")
		require.ErrorContains(t, err, "customized variable "+name)
	}
}
