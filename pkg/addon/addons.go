package addon

import (
	"k8s.io/apimachinery/pkg/types"
	"open-cluster-management.io/addon-framework/pkg/utils"
	addonv1beta1 "open-cluster-management.io/api/addon/v1beta1"

	"github.com/odf-topology/odf-topology/internal/kube/kindwatch"
)

// enabledAddon is what the manager's own cache keeps of a ManagedClusterAddOn.
type enabledAddon struct {
	uid types.UID
	// config is the AddOnDeploymentConfig that the cluster's manifests are rendered from, if any.
	config kindwatch.Key
}

func decodeAddon(object []byte) (enabledAddon, error) {
	addon, err := kindwatch.JSON[addonv1beta1.ManagedClusterAddOn](object)
	enabled := enabledAddon{uid: addon.UID}
	if config, _ := desiredConfig(&addon); config != nil {
		enabled.config = kindwatch.Key{Namespace: config.Namespace, Name: config.Name}
	}
	return enabled, err
}

// desiredConfig is nil while OCM has not yet resolved the config that the addon has.
func desiredConfig(addon *addonv1beta1.ManagedClusterAddOn) (config *addonv1beta1.ConfigSpecHash, has bool) {
	kind := utils.AddOnDeploymentConfigGVR
	has, reference := utils.GetAddOnConfigRef(addon.Status.ConfigReferences, kind.Group, kind.Resource)
	return reference.DesiredConfig, has
}
