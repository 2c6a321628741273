package apiserver

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// HubCRDs names the kinds that a hub with ACM, MCO and Ramen serves, and our own.
var HubCRDs = []string{
	"managedclusters", "managedclusteraddons", "clustermanagementaddons", "addondeploymentconfigs", "manifestworks",
	"placements", "placementdecisions", "managedclustersets", "managedclustersetbindings",
	"storagereports", "managedclusterviews", "mirrorpeers", "drpolicies", "drclusters", "drplacementcontrols",
	"clusterserviceversions",
}

// SpokeCRDs names the kinds that a managed OpenShift cluster with ODF serves.
var SpokeCRDs = []string{
	"clusterclaims", "clusterversions", "clusterserviceversions",
	"storageclusters", "storageconsumers", "storageclients", "storageclusterpeers",
	"cephclusters", "cephblockpools", "cephblockpoolradosnamespaces",
	"volumereplicationgroups", "noobaas", "replicationsources", "replicationdestinations",
}

// source is where a kind's CRD comes from.
type source int

const (
	// Sketches have no schema. ODF_TOPOLOGY_CRDS replaces them with the real ones.
	namespacedSketch source = iota
	clusterSketch
	ocmModule
	ourChart
)

type kind struct {
	name, groupVersion string
	source             source
}

const ocm = ".open-cluster-management.io/"

var kinds = []kind{
	{"StorageReport", "odftopology" + ocm + "v1alpha1", ourChart},

	{"ManagedCluster", "cluster" + ocm + "v1", ocmModule},
	{"ClusterClaim", "cluster" + ocm + "v1alpha1", ocmModule},
	{"AddOnPlacementScore", "cluster" + ocm + "v1alpha1", ocmModule},
	{"Placement", "cluster" + ocm + "v1beta1", ocmModule},
	{"PlacementDecision", "cluster" + ocm + "v1beta1", ocmModule},
	{"ManagedClusterSet", "cluster" + ocm + "v1beta2", ocmModule},
	{"ManagedClusterSetBinding", "cluster" + ocm + "v1beta2", ocmModule},
	{"ManagedClusterAddOn", AddonAPI, ocmModule},
	{"ClusterManagementAddOn", AddonAPI, ocmModule},
	{"AddOnDeploymentConfig", AddonAPI, ocmModule},
	{"AddOnTemplate", "addon" + ocm + "v1alpha1", ocmModule},
	{"ManifestWork", "work" + ocm + "v1", ocmModule},
	{"AppliedManifestWork", "work" + ocm + "v1", ocmModule},

	{"ManagedClusterView", "view" + ocm + "v1beta1", namespacedSketch},
	{"MirrorPeer", "multicluster.odf.openshift.io/v1alpha1", clusterSketch},
	{"DRPolicy", "ramendr.openshift.io/v1alpha1", clusterSketch},
	{"DRCluster", "ramendr.openshift.io/v1alpha1", clusterSketch},
	{"DRPlacementControl", "ramendr.openshift.io/v1alpha1", namespacedSketch},

	{"VolumeReplicationGroup", "ramendr.openshift.io/v1alpha1", namespacedSketch},
	{"ReplicationSource", "volsync.backube/v1alpha1", namespacedSketch},
	{"ReplicationDestination", "volsync.backube/v1alpha1", namespacedSketch},
	{"NooBaa", "noobaa.io/v1alpha1", namespacedSketch},
	{"StorageCluster", "ocs.openshift.io/v1", namespacedSketch},
	{"StorageClusterPeer", "ocs.openshift.io/v1", namespacedSketch},
	{"StorageConsumer", "ocs.openshift.io/v1alpha1", namespacedSketch},
	{"StorageClient", "ocs.openshift.io/v1alpha1", clusterSketch},
	{"CephCluster", "ceph.rook.io/v1", namespacedSketch},
	{"CephBlockPool", "ceph.rook.io/v1", namespacedSketch},
	{"CephBlockPoolRadosNamespace", "ceph.rook.io/v1", namespacedSketch},

	{"ClusterServiceVersion", "operators.coreos.com/v1alpha1", namespacedSketch},
	{"ClusterVersion", "config.openshift.io/v1", clusterSketch},
	{"ConsolePlugin", "console.openshift.io/v1", clusterSketch},
	{"Route", "route.openshift.io/v1", namespacedSketch},
	{"ServiceMonitor", "monitoring.coreos.com/v1", namespacedSketch},
	{"PrometheusRule", "monitoring.coreos.com/v1", namespacedSketch},
}

func (k kind) resource() schema.GroupVersionResource {
	group, version, _ := strings.Cut(k.groupVersion, "/")
	return resourceOf(schema.GroupVersionKind{Group: group, Version: version, Kind: k.name})
}

func resourceOf(gvk schema.GroupVersionKind) schema.GroupVersionResource {
	plural, _ := meta.UnsafeGuessKindToResource(gvk)
	return plural
}

// kindNamed takes a plural, with or without its group.
func kindNamed(name string) (kind, error) {
	for _, k := range kinds {
		if r := k.resource(); r.Resource == name || r.GroupResource().String() == name {
			return k, nil
		}
	}
	return kind{}, fmt.Errorf("no CRD is known as %q: add it to test/harness/apiserver/kinds.go", name)
}

// Resource returns the resource of a known CRD, such as "storageclusters". It panics on any other name.
func Resource(name string) schema.GroupVersionResource {
	k, err := kindNamed(name)
	if err != nil {
		panic(err)
	}
	return k.resource()
}
