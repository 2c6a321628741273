package addon

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/utils/lru"
	"open-cluster-management.io/addon-framework/pkg/addonfactory"
	"open-cluster-management.io/addon-framework/pkg/agent"
	addonv1beta1 "open-cluster-management.io/api/addon/v1beta1"
	clusterv1 "open-cluster-management.io/api/cluster/v1"
)

// keptRenders bounds the memory where each cluster has a config of its own.
const keptRenders = 64

const clusterNameFlag = "--cluster-name="

// sharedRenders runs Helm once for all clusters with the same values. The framework asks for a cluster's manifests
// twice at each change of its addon, and they differ from the next cluster's only in one flag.
type sharedRenders struct {
	agent.AgentAddon
	// values must be all that the chart is given, apart from its namespace.
	values   []addonfactory.GetValuesFunc
	rendered *lru.Cache
}

func (s sharedRenders) Manifests(
	ctx context.Context, cluster *clusterv1.ManagedCluster, addon *addonv1beta1.ManagedClusterAddOn,
) ([]runtime.Object, error) {
	key, err := s.inputs(ctx, cluster, addon)
	if err != nil {
		return nil, err
	}
	if objects, found := s.rendered.Get(key); found {
		return copyFor(cluster.Name, objects.([]runtime.Object)), nil
	}
	objects, err := s.AgentAddon.Manifests(ctx, cluster, addon)
	if err != nil {
		return nil, err
	}
	// A config, the image or the pull secret can change during a render.
	if after, err := s.inputs(ctx, cluster, addon); err == nil && after == key {
		s.rendered.Add(key, objects)
	}
	return copyFor(cluster.Name, objects), nil
}

// inputs is a digest of what a render depends on.
func (s sharedRenders) inputs(
	ctx context.Context, cluster *clusterv1.ManagedCluster, addon *addonv1beta1.ManagedClusterAddOn,
) (digest [sha256.Size]byte, err error) {
	inputs := []any{addon.Annotations[addonv1beta1.InstallNamespaceAnnotation]}
	for _, get := range s.values {
		values, err := get(cluster, addon)
		if err != nil {
			return digest, err
		}
		inputs = append(inputs, values)
	}
	namespace, err := s.GetAgentAddonOptions().AgentInstallNamespace(ctx, addon)
	if err != nil {
		return digest, err
	}
	encoded, err := json.Marshal(append(inputs, namespace))
	return sha256.Sum256(encoded), err
}

func copyFor(cluster string, objects []runtime.Object) []runtime.Object {
	copies := make([]runtime.Object, len(objects))
	for i, object := range objects {
		copies[i] = object.DeepCopyObject()
		if deployment, isDeployment := copies[i].(*appsv1.Deployment); isDeployment {
			args := deployment.Spec.Template.Spec.Containers[0].Args
			args[slices.IndexFunc(args, namesCluster)] = clusterNameFlag + cluster
		}
	}
	return copies
}

func namesCluster(arg string) bool { return strings.HasPrefix(arg, clusterNameFlag) }
