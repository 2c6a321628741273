package addon

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation"
	"open-cluster-management.io/addon-framework/pkg/addonfactory"
	"open-cluster-management.io/addon-framework/pkg/agent"
	"open-cluster-management.io/addon-framework/pkg/utils"
	addonv1beta1 "open-cluster-management.io/api/addon/v1beta1"
	clusterv1 "open-cluster-management.io/api/cluster/v1"

	"github.com/odf-topology/odf-topology/charts"
	"github.com/odf-topology/odf-topology/internal/kube/kindwatch"
)

// agentContainer is how an AddOnDeploymentConfig's resourceRequirements name the agent.
var agentContainer = []string{"deployments", "odf-topology-agent", "agent"}

// storageNodes is tolerated by default because some ODF clusters have no other workers.
var storageNodes = corev1.Toleration{
	Key: "node.ocs.openshift.io/storage", Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoSchedule,
}

var defaultResources = corev1.ResourceRequirements{
	Requests: corev1.ResourceList{
		corev1.ResourceCPU: resource.MustParse("5m"), corev1.ResourceMemory: resource.MustParse("40Mi"),
	},
	Limits: corev1.ResourceList{corev1.ResourceMemory: resource.MustParse("192Mi")},
}

// variable is a customized variable that sets one of the agent's flags. It is checked here,
// so that a typing error shows on the addon and leaves the running agent alone.
type variable struct {
	flag  string
	check func(item string) bool
	list  bool
}

func (v variable) accepts(items []string) bool {
	if !v.list && len(items) != 1 {
		return false
	}
	return !slices.ContainsFunc(items, func(item string) bool { return !v.check(item) })
}

var variables = map[string]variable{
	"odfInfo":      {flag: "odf-info", check: oneOf("auto", "observe")},
	"logLevel":     {flag: "log-level", check: oneOf("debug", "info", "warn", "error")},
	"featureGates": {flag: "feature-gates", check: oneOf("ProtectionReport=true", "ProtectionReport=false")},
	"odfNamespaces": {
		flag: "odf-namespaces", list: true,
		check: func(item string) bool { return len(validation.IsDNS1123Label(item)) == 0 },
	},
	"provisioners": {
		flag: "provisioners", list: true, check: func(item string) bool { return !strings.ContainsAny(item, `"$`) },
	},
}

func oneOf(allowed ...string) func(string) bool {
	return func(item string) bool { return slices.Contains(allowed, item) }
}

func newAgentAddon(
	configs utils.AddOnDeploymentConfigGetter, image func() string, pullSecret addonfactory.GetValuesFunc,
	approve agent.CSRApproveFunc, grant agent.PermissionConfigFunc,
) (agent.AgentAddon, error) {
	values := []addonfactory.GetValuesFunc{imageValues(configs, image), configValues(configs)}
	if pullSecret != nil {
		values = append(values, pullSecret)
	}
	return addonfactory.NewAgentAddonFactory(Name, charts.Agent, charts.AgentDir).
		WithConfigGVRs(utils.AddOnDeploymentConfigGVR).
		WithConfigCheckEnabledOption().
		WithAgentInstallNamespace(utils.AgentInstallNamespaceFromDeploymentConfigFunc(configs)).
		WithGetValuesFuncs(values...).
		WithAgentDeployTriggerClusterFilter(func(before, after *clusterv1.ManagedCluster) bool {
			const mirrors = clusterv1.ClusterImageRegistriesAnnotationKey
			return before == nil || after == nil || before.Annotations[mirrors] != after.Annotations[mirrors]
		}).
		WithAgentHealthProber(&agent.HealthProber{Type: agent.HealthProberTypeLease}).
		WithAgentRegistrationOption(&agent.RegistrationOption{
			Configurations:   agent.KubeClientSignerConfigurations(Name, Name),
			CSRApproveCheck:  approve,
			PermissionConfig: grant,
		}).
		BuildHelmAgentAddon()
}

// imageValues asks for the image at each render, since a setting can change it.
func imageValues(configs utils.AddOnDeploymentConfigGetter, image func() string) addonfactory.GetValuesFunc {
	return func(
		cluster *clusterv1.ManagedCluster, addon *addonv1beta1.ManagedClusterAddOn,
	) (addonfactory.Values, error) {
		return addonfactory.GetAgentImageValues(configs, "image", image())(cluster, addon)
	}
}

func configValues(configs utils.AddOnDeploymentConfigGetter) addonfactory.GetValuesFunc {
	return func(_ *clusterv1.ManagedCluster, addon *addonv1beta1.ManagedClusterAddOn) (addonfactory.Values, error) {
		if err := checkNotHosted(addon); err != nil {
			return nil, err
		}
		config, err := utils.GetDesiredAddOnDeploymentConfig(addon, configs)
		if err != nil {
			return nil, err
		}
		if config == nil {
			config = &addonv1beta1.AddOnDeploymentConfig{}
		}
		return chartValues(config.Spec)
	}
}

func chartValues(config addonv1beta1.AddOnDeploymentConfigSpec) (addonfactory.Values, error) {
	settings, err := agentSettings(config.CustomizedVariables)
	if err != nil {
		return nil, err
	}
	values := map[string]any{
		"settings":    settings,
		"proxy":       config.ProxyConfig,
		"resources":   agentResources(config.ResourceRequirements),
		"tolerations": []corev1.Toleration{storageNodes},
	}
	if placement := config.NodePlacement; placement != nil {
		if len(placement.NodeSelector) > 0 {
			values["nodeSelector"] = placement.NodeSelector
		}
		if len(placement.Tolerations) > 0 {
			values["tolerations"] = placement.Tolerations
		}
	}
	return addonfactory.JsonStructToValues(values)
}

// agentSettings skips variables that it does not know, since several addons can share one config.
func agentSettings(given []addonv1beta1.CustomizedVariable) (map[string]string, error) {
	settings := map[string]string{}
	for _, v := range given {
		known, ok := variables[v.Name]
		if !ok {
			continue
		}
		items := strings.FieldsFunc(v.Value, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
		if !known.accepts(items) {
			return nil, fmt.Errorf("customized variable %s: %q is not a value for the agent's --%s",
				v.Name, v.Value, known.flag)
		}
		settings[known.flag] = strings.Join(items, ",")
	}
	return settings, nil
}

// agentResources takes the last entry that matches, as the API documents.
func agentResources(requirements []addonv1beta1.ContainerResourceRequirements) corev1.ResourceRequirements {
	for _, entry := range slices.Backward(requirements) {
		matches := func(pattern, part string) bool { return pattern == "*" || pattern == part }
		if slices.EqualFunc(strings.Split(entry.ContainerID, ":"), agentContainer, matches) {
			return entry.Resources
		}
	}
	return defaultResources
}

// cachedConfigs spares the hub the stock getter's request for each use.
type cachedConfigs struct {
	watch *kindwatch.Watch[addonv1beta1.AddOnDeploymentConfig]
}

func (c cachedConfigs) Get(_ context.Context, namespace, name string) (*addonv1beta1.AddOnDeploymentConfig, error) {
	config, found := c.watch.Get(namespace, name)
	if !found {
		return nil, fmt.Errorf("there is no AddOnDeploymentConfig %q in namespace %q", name, namespace)
	}
	return &config, nil
}

func decodeConfig(object []byte) (addonv1beta1.AddOnDeploymentConfig, error) {
	config, err := kindwatch.JSON[addonv1beta1.AddOnDeploymentConfig](object)
	return addonv1beta1.AddOnDeploymentConfig{Spec: config.Spec}, err
}
