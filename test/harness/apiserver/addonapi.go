package apiserver

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

// AddonAPI is the apiVersion of a hub's addon kinds. OCM's own programs need v1alpha1 before release 1.3.
var AddonAPI = "addon" + ocm + cmp.Or(os.Getenv("ODF_TOPOLOGY_OCM_ADDON_API"), "v1beta1")

func addonKinds(version string) (all []kind) {
	for _, name := range []string{"ManagedClusterAddOn", "ClusterManagementAddOn", "AddOnDeploymentConfig"} {
		all = append(all, kind{name, "addon" + ocm + version, ocmModule})
	}
	return all
}

// InstallAddonV1alpha1 installs the addon CRDs as a hub before ACM 2.16 has them.
func (s *Server) InstallAddonV1alpha1(ctx context.Context) error {
	return s.install(ctx, addonKinds("v1alpha1"))
}

// DropAddonV1alpha1 stops serving v1alpha1, after AddAddonV1beta1. Stored objects are then read as they are.
func (s *Server) DropAddonV1alpha1(ctx context.Context) error {
	patch := []byte(`[{"op": "replace", "path": "/spec/versions/0/served", "value": false},
		{"op": "replace", "path": "/spec/conversion", "value": {"strategy": "None"}}]`)
	for _, k := range addonKinds("v1alpha1") {
		name := k.resource().GroupResource().String()
		_, err := s.Dynamic.Resource(crdResource).Patch(ctx, name, types.JSONPatchType, patch, metav1.PatchOptions{})
		if err != nil {
			return fmt.Errorf("drop v1alpha1 from CRD %s: %w", name, err)
		}
	}
	return nil
}

// AddAddonV1beta1 upgrades those CRDs as ACM 2.16 does: v1beta1 is served too, through a conversion webhook.
func (s *Server) AddAddonV1beta1(ctx context.Context, webhookURL string) error {
	for _, k := range addonKinds("v1beta1") {
		crd, err := k.definition()
		if err != nil {
			return err
		}
		crd.Spec.Versions[0].Storage = false
		version, err := json.Marshal(crd.Spec.Versions[0])
		if err != nil {
			return err
		}
		patch := fmt.Appendf(nil, `[{"op": "add", "path": "/spec/versions/-", "value": %s},
			{"op": "add", "path": "/spec/conversion", "value": {"strategy": "Webhook",
				"webhook": {"conversionReviewVersions": ["v1"], "clientConfig": {"url": %q}}}}]`, version, webhookURL)
		_, err = s.Dynamic.Resource(crdResource).Patch(ctx, crd.Name, types.JSONPatchType, patch, metav1.PatchOptions{})
		if err != nil {
			return fmt.Errorf("add v1beta1 to CRD %s: %w", crd.Name, err)
		}
		if err := poll(ctx, func(context.Context) bool { return s.advertises(k.resource()) }); err != nil {
			return fmt.Errorf("wait for v1beta1 of CRD %s: %w", crd.Name, err)
		}
	}
	return nil
}
