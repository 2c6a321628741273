package addon

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	addonv1alpha1 "open-cluster-management.io/api/addon/v1alpha1"
	addonv1beta1 "open-cluster-management.io/api/addon/v1beta1"
)

var (
	alphaAPI = schema.GroupVersion(addonv1alpha1.GroupVersion)
	betaAPI  = schema.GroupVersion(addonv1beta1.GroupVersion)

	// addonScheme has both versions, and the conversions that OCM's own webhook uses.
	addonScheme = runtime.NewScheme()
)

func init() {
	utilruntime.Must(errors.Join(addonv1alpha1.Install(addonScheme), addonv1beta1.Install(addonScheme)))
}

// conversion rewrites one JSON document.
type conversion func(document []byte) ([]byte, error)

// answerToBeta converts a v1alpha1 object, a list of them or a watch event. It leaves a Status as it is.
func answerToBeta(document []byte) ([]byte, error) {
	var answer struct {
		metav1.TypeMeta
		Type   string          `json:"type"`
		Object json.RawMessage `json:"object"`
	}
	if err := json.Unmarshal(document, &answer); err != nil {
		return nil, err
	}
	if answer.Object != nil {
		object, err := answerToBeta(answer.Object)
		if err != nil {
			return nil, err
		}
		return json.Marshal(metav1.WatchEvent{Type: answer.Type, Object: runtime.RawExtension{Raw: object}})
	}
	if answer.APIVersion != alphaAPI.String() {
		return document, nil
	}
	alpha, err := addonScheme.New(answer.GroupVersionKind())
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(document, alpha); err != nil {
		return nil, err
	}
	beta, err := addonScheme.ConvertToVersion(alpha, betaAPI)
	if err != nil {
		return nil, err
	}
	restoreDroppedFields(alpha, beta)
	return json.Marshal(beta)
}

// restoreDroppedFields adds what the api module's conversions leave to their caller.
func restoreDroppedFields(alpha, beta runtime.Object) {
	switch beta := beta.(type) {
	case *addonv1beta1.ManagedClusterAddOn:
		//nolint:staticcheck // Older hubs have the field, and their users set it.
		if namespace := alpha.(*addonv1alpha1.ManagedClusterAddOn).Spec.InstallNamespace; namespace != "" {
			metav1.SetMetaDataAnnotation(&beta.ObjectMeta, addonv1beta1.InstallNamespaceAnnotation, namespace)
		}
	case *addonv1beta1.ManagedClusterAddOnList:
		for i := range beta.Items {
			restoreDroppedFields(&alpha.(*addonv1alpha1.ManagedClusterAddOnList).Items[i], &beta.Items[i])
		}
	case *addonv1beta1.AddOnDeploymentConfigList:
		// A dynamic client takes each item's own word for its version.
		for i := range beta.Items {
			beta.Items[i].APIVersion = betaAPI.String()
		}
	}
}

// statusPatchToAlpha converts a merge patch of either addon kind's status.
// Such a patch replaces a list whole, and only lists differ between the versions.
func statusPatchToAlpha(document []byte) ([]byte, error) {
	var patch struct {
		Metadata json.RawMessage `json:"metadata,omitempty"`
		Status   map[string]any  `json:"status"`
	}
	var beta addonv1beta1.ManagedClusterAddOn
	var alpha addonv1alpha1.ManagedClusterAddOn
	err := errors.Join(json.Unmarshal(document, &patch), json.Unmarshal(document, &beta),
		addonScheme.Convert(&beta, &alpha, nil))
	if err != nil {
		return nil, fmt.Errorf("convert a status patch: %w", err)
	}
	for i, reference := range alpha.Status.ConfigReferences {
		if reference.DesiredConfig != nil { // v1alpha1 requires the name twice.
			alpha.Status.ConfigReferences[i].ConfigReferent = reference.DesiredConfig.ConfigReferent
		}
	}
	for _, list := range []struct {
		beta, alpha string
		converted   any
	}{
		{"registrations", "registrations", alpha.Status.Registrations},
		{"configReferences", "configReferences", alpha.Status.ConfigReferences},
		{"defaultConfigReferences", "defaultconfigReferences", patch.Status["defaultConfigReferences"]},
	} {
		if _, patched := patch.Status[list.beta]; patched {
			delete(patch.Status, list.beta)
			patch.Status[list.alpha] = list.converted
		}
	}
	return json.Marshal(patch)
}

// renameOwners changes the version in owner references. Nothing else in a Role, a RoleBinding or
// the agent's ManifestWork is a JSON string that holds just an addon API version.
func renameOwners(from, to schema.GroupVersion) conversion {
	old, replacement := fmt.Appendf(nil, "%q", from), fmt.Appendf(nil, "%q", to)
	return func(document []byte) ([]byte, error) { return bytes.ReplaceAll(document, old, replacement), nil }
}
