package v1alpha1

import "strings"

// The states of a service that DR needs.
const (
	ServiceAvailable   = "Available"
	ServiceUnavailable = "Unavailable"
	ServiceMissing     = "Missing"
)

// The bounds of a Protection.
const (
	MaxNamespaces    = 2000
	MaxExamples      = 3
	MaxVolSyncErrors = 50
)

// IsPlatformNamespace reports whether a Protection leaves out the PVCs of a namespace.
func IsPlatformNamespace(name string) bool {
	return strings.HasPrefix(name+"-", "openshift-") || strings.HasPrefix(name+"-", "open-cluster-management-") ||
		strings.HasPrefix(name, "kube-") || name == "multicluster-engine"
}

// Protection is what protects the applications on a cluster, and what it leaves out.
type Protection struct {
	// Ramen is the state of its dr-cluster operator: Available, Unavailable or Missing.
	Ramen string `json:"ramen"`
	// Velero is the state of its Deployment.
	Velero string `json:"velero"`
	// KubeVirtPlugin is true if Velero has it.
	// +optional
	KubeVirtPlugin bool `json:"kubeVirtPlugin,omitempty"`
	// ObjectStore is the state of NooBaa, ODF's S3 store.
	ObjectStore string `json:"objectStore"`
	// Namespaces are those with PVCs, but for the platform's own. One with no name sums up those beyond the first 2000.
	// +optional
	// +listType=atomic
	Namespaces []NamespaceVolumes `json:"namespaces,omitempty"`
	// VolSyncErrors are the first 50.
	// +optional
	// +listType=atomic
	VolSyncErrors []VolSyncError `json:"volSyncErrors,omitempty"`
}

// NamespaceVolumes counts the PVCs of one namespace.
type NamespaceVolumes struct {
	// +optional
	Name string `json:"name,omitempty"`
	// +optional
	Protected int32 `json:"protected,omitempty"`
	// +optional
	Unprotected int32 `json:"unprotected,omitempty"`
	// Examples are the first few PVCs that nothing protects.
	// +optional
	// +listType=atomic
	Examples []string `json:"examples,omitempty"`
}

// VolSyncError is a ReplicationSource or a ReplicationDestination that fails. It has the name of its PVC.
type VolSyncError struct {
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	Message   string `json:"message"`
}
