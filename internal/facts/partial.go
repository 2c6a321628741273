package facts

import (
	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/odf"
)

// SpokeInfos is odf-info as it lies on its own cluster, which only files can hold. Nothing in it names that cluster.
var SpokeInfos = &Kind{
	Name: "ConfigMap", Versions: []string{"v1"}, Resource: "configmaps", Namespaced: true,
	ObjectName: odf.ConfigMapName, Decode: erase(decode[infoConfigMap]),
}

// AddSpokeInfo puts a cluster's own odf-info in the place of MCO's view of it, which is only a copy.
// Call it after the hub's objects have been added.
func (s *Set) AddSpokeInfo(cluster string, decoded any) {
	content := parseInfo(cluster, decoded.(*infoConfigMap).Data, false)
	s.Add(views, cluster, viewPrefix+cluster, &view{processing: health{ok: true}, content: content, isOriginal: true})
	delete(s.objects[workManagers], objectKey{cluster, workManagers.ObjectName})
}

// PresumeClusters stands in for the ManagedClusters that a partial dump lacks. Among other ManagedClusters a missing
// one was deleted, so what it left on the hub stays unseen.
func (s *Set) PresumeClusters() {
	hasClusters := s.Has(ManagedClusters)
	for owner := range s.owners {
		if owner.Kind != api.FactKindCluster {
			continue
		}
		o := Resolver{Objects: s}.clusterObjects(owner.Name)
		isFromSpoke, hasSource := o.View != nil && o.View.isOriginal, o.Report != nil || o.View != nil
		if o.Cluster == nil && (isFromSpoke || hasSource && !hasClusters) {
			s.Add(ManagedClusters, "", owner.Name, o.presumeCluster(owner.Name))
		}
	}
}

func (o clusterObjects) presumeCluster(name string) *managedCluster {
	cluster := &managedCluster{Name: name, hasStatus: true, joined: true, available: health{ok: true}}
	if id := o.reportedID(); id != "" {
		cluster.labels = map[string]string{"clusterID": id}
	}
	return cluster
}

func (o clusterObjects) reportedID() string {
	if o.Report != nil && o.Report.openShiftID != "" {
		return o.Report.openShiftID
	}
	if o.View == nil || o.View.content == nil {
		return ""
	}
	for _, client := range o.View.content.clients {
		// ODF names a provider's local client after its StorageCluster.
		if client.Name == client.ProviderName && client.ClusterID != "" {
			return client.ClusterID
		}
	}
	return ""
}
