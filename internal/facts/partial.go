package facts

import (
	"maps"
	"slices"

	"github.com/odf-topology/odf-topology/internal/odf"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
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

// NoteAbsentKinds marks as unknown the kinds that findings rest on and that the set has no object of, and names them.
// Call it before PresumeClusters.
func (s *Set) NoteAbsentKinds() (names []string) {
	for _, kind := range []*Kind{
		ManagedClusters, reports, views, mirrorPeers, drPolicies, drClusters, PlacementControls, groupViews,
	} {
		if slices.Contains(s.listed, kind.ID()) || s.unlisted[kind.ID()] != nil {
			continue
		}
		if kind == groupViews && !s.Has(PlacementControls) {
			continue
		}
		// Either of the two sources will do.
		if s.Has(kind) || (kind == reports || kind == views) && (s.Has(reports) || s.Has(views)) {
			continue
		}
		s.absent = append(s.absent,
			&inventory.CollectorCondition{Type: inventory.ConditionNotInFiles, Subject: kind.ID()})
		names = append(names, kind.ID())
	}
	return names
}

// PresumeClusters stands in for the ManagedClusters that a partial dump lacks. Among other ManagedClusters a missing
// one was deleted, so what it left on the hub stays unseen.
func (s *Set) PresumeClusters() {
	hasClusters := s.Has(ManagedClusters)
	for _, name := range slices.Collect(maps.Keys(s.named)) {
		o := Resolver{Objects: s}.clusterObjects(name)
		if isFromSpoke := o.View != nil && o.View.isOriginal; o.Cluster == nil && (isFromSpoke || !hasClusters) {
			s.Add(ManagedClusters, "", name, o.presumeCluster(name))
		}
	}
}

func (o clusterObjects) presumeCluster(name string) *managedCluster {
	cluster := &managedCluster{
		Name: name, hasStatus: true, joined: true, available: health{ok: true}, availabilityUnknown: true,
	}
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
