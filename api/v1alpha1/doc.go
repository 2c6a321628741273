// Package v1alpha1 defines the StorageReport, through which a cluster's agent speaks to the hub.
// It imports nothing else of this project.
//
// +kubebuilder:object:generate=true
// +groupName=odftopology.open-cluster-management.io
package v1alpha1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// GroupVersion is the API group and version of StorageReports.
var GroupVersion = schema.GroupVersion{Group: "odftopology.open-cluster-management.io", Version: "v1alpha1"}

// AddToScheme registers StorageReport and its list.
func AddToScheme(scheme *runtime.Scheme) error {
	scheme.AddKnownTypes(GroupVersion, &StorageReport{}, &StorageReportList{})
	metav1.AddToGroupVersion(scheme, GroupVersion)
	return nil
}
