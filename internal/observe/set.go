package observe

import (
	"cmp"
	"maps"
	"slices"

	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/internal/odfinfo"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
)

// SpokeInfo is an odf-info ConfigMap as it lies on its own cluster. Nothing in it names that cluster.
type SpokeInfo struct{ data map[string]string }

// DecodeSpokeInfo reduces a ConfigMap, if it is called odf-info.
func DecodeSpokeInfo(object []byte) (*SpokeInfo, error) {
	raw, err := decode[struct {
		Metadata metadata          `json:"metadata"`
		Data     map[string]string `json:"data"`
	}](object)
	if raw.Metadata.Name != odfinfo.ConfigMapName {
		return nil, ErrIrrelevant
	} else if err != nil {
		return nil, err
	}
	return &SpokeInfo{raw.Data}, nil
}

// Set gathers decoded objects that are all at hand at once, as in files. The zero value is empty.
type Set struct {
	clusters    map[string]*Objects
	spokes      map[string]bool
	operators   []*Operator
	clientInfos []*ClientInfo
	dr          []aggregate.Fact
	hasClusters bool
}

// Add takes what one of the hub's decoders returned.
func (s *Set) Add(decoded any) {
	switch object := decoded.(type) {
	case *ManagedCluster:
		s.about(object.Name).Cluster, s.hasClusters = object, true
	case *Report:
		s.about(object.Cluster).Report = object
	case *View:
		s.about(object.Cluster).View = object
	case *Addon:
		switch object.Name {
		case v1alpha1.ReportName:
			s.about(object.Cluster).Addon = object
		case WorkManager:
			s.about(object.Cluster).WorkManager = object
		}
	case *Operator:
		s.operators = append(s.operators, object)
	case *ClientInfo:
		s.clientInfos = append(s.clientInfos, object)
	case aggregate.Fact:
		s.dr = append(s.dr, object)
	}
}

// AddSpokeInfo puts a cluster's own odf-info in the place of MCO's view of it, which is only a copy.
// Call it after the hub's objects have been added.
func (s *Set) AddSpokeInfo(cluster string, info *SpokeInfo) {
	objects := s.about(cluster)
	objects.View = &View{Cluster: cluster, processing: health{ok: true}, content: parseInfo(cluster, info.data, false)}
	objects.WorkManager = nil
	s.spokes[cluster] = true
}

func (s *Set) about(cluster string) *Objects {
	if s.clusters == nil {
		s.clusters, s.spokes = map[string]*Objects{}, map[string]bool{}
	}
	if s.clusters[cluster] == nil {
		s.clusters[cluster] = &Objects{}
	}
	return s.clusters[cluster]
}

// HasManagedClusters reports whether the set holds any.
func (s *Set) HasManagedClusters() bool { return s.hasClusters }

// HasManagedCluster reports whether the set holds the one of this name.
func (s *Set) HasManagedCluster(name string) bool {
	return s.clusters[name] != nil && s.clusters[name].Cluster != nil
}

// Names reports whether any object in the set names this cluster.
func (s *Set) Names(cluster string) bool {
	return s.clusters[cluster] != nil || slices.ContainsFunc(s.dr, func(fact aggregate.Fact) bool { return slices.Contains(fact.Mentions(), cluster) })
}

// ReportsWithoutAddon counts the reports that are stale for want of their ManagedClusterAddOn.
func (s *Set) ReportsWithoutAddon() (count int) {
	for _, objects := range s.clusters {
		if objects.Report != nil && objects.Report.isAddon && objects.Addon == nil {
			count++
		}
	}
	return count
}

// Facts resolves the set as the collector would on an empty database. A version that is given overrides that of MCO's CSV.
func (s *Set) Facts(mcoVersion string) []aggregate.Fact {
	facts := slices.Concat(s.dr, ResolveMCO(mcoVersion, s.operators, s.clientInfos))
	for _, name := range slices.Sorted(maps.Keys(s.clusters)) {
		objects := *s.clusters[name]
		// Among other ManagedClusters, a missing one was deleted, and what it left behind stays unseen as on the hub.
		if objects.Cluster == nil && (s.spokes[name] || !s.hasClusters && (objects.Report != nil || objects.View != nil)) {
			objects.Cluster = objects.presumeCluster(name)
		}
		facts = append(facts, objects.Resolve(nil, nil)...)
	}
	return facts
}

// presumeCluster stands in for a ManagedCluster that was not gathered.
func (o Objects) presumeCluster(name string) *ManagedCluster {
	var id string
	if o.Report != nil {
		id = o.Report.openShiftID
	}
	if o.View != nil && o.View.content != nil {
		for _, client := range o.View.content.clients {
			// ODF names a provider's local client after its StorageCluster.
			if client.Name == client.ProviderName {
				id = cmp.Or(id, client.ClusterID)
			}
		}
	}
	cluster := &ManagedCluster{Name: name, hasStatus: true, joined: true, available: health{ok: true}}
	if id != "" {
		cluster.labels = map[string]string{"clusterID": id}
	}
	return cluster
}
