package addon

import (
	"fmt"

	addonv1beta1 "open-cluster-management.io/api/addon/v1beta1"
)

// checkNotHosted refuses an addon whose klusterlet would put its credentials, and look for its lease, on a hosting
// cluster. The agent runs on the managed cluster, where it would wait for those credentials for ever.
func checkNotHosted(addon *addonv1beta1.ManagedClusterAddOn) error {
	const refusal, annotation = "hosted mode is not supported", addonv1beta1.HostingClusterNameAnnotationKey
	if addon.Annotations[annotation] != "" {
		return fmt.Errorf("%s: to run the agent on the managed cluster, remove the annotation %s", refusal, annotation)
	}
	// Some klusterlets take this namespace for hosted mode too.
	if namespace := addon.Status.Namespace; namespace == "klusterlet-"+addon.Namespace {
		return fmt.Errorf("%s: give the agent another namespace than %s", refusal, namespace)
	}
	return nil
}
