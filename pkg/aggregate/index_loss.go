package aggregate

import (
	"slices"

	"github.com/odf-topology/odf-topology/api"
)

// loss is the clusters that are hit when some are lost.
type loss struct {
	// clusters starts with the lost ones.
	clusters []string
	causes   map[string]api.Cause
	hubLost  bool
}

// lossOf follows storage and control planes from clusters, each of which is named once.
func (f *Fleet) lossOf(names ...string) loss {
	l := loss{causes: map[string]api.Cause{}}
	hit := func(cluster string, cause api.Cause) {
		if l.causes[cluster] == "" {
			l.clusters, l.causes[cluster] = append(l.clusters, cluster), cause
		}
	}
	for _, name := range names {
		hit(name, api.CauseSelf)
	}
	for i := 0; i < len(l.clusters); i++ {
		cluster := f.cluster(l.clusters[i])
		if cluster == nil {
			continue
		}
		l.hubLost = l.hubLost || cluster.isHub()
		if l.stopsServing(cluster) {
			for _, client := range f.remoteClientsOf(cluster) {
				hit(client, api.CauseClient)
			}
		}
		for _, hosted := range f.clustersByHost.members(cluster.Name) {
			hit(hosted.Name, api.CauseHosted)
		}
	}
	slices.Sort(l.clusters[len(names):])
	return l
}

func (l loss) hits(cluster string) bool { return l.causes[cluster] != "" }

// stopsServing is false of a hit cluster that only loses its provider, and keeps serving its own clients.
func (l loss) stopsServing(cluster *Cluster) bool {
	return l.causes[cluster.Name] != api.CauseClient || l.hits(cluster.HostedBy)
}
