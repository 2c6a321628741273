package aggregate

import (
	"slices"

	"github.com/odf-topology/odf-topology/api"
)

// loss is the clusters that are hit when one is lost.
type loss struct {
	// clusters starts with the lost one.
	clusters []string
	causes   map[string]api.Cause
	hubLost  bool
}

// lossOf follows storage and control planes. A cluster that only loses its provider keeps serving its own clients.
func (f *Fleet) lossOf(name string) loss {
	l := loss{clusters: []string{name}, causes: map[string]api.Cause{name: api.CauseSelf}}
	hit := func(cluster string, cause api.Cause) {
		if l.causes[cluster] == "" {
			l.clusters, l.causes[cluster] = append(l.clusters, cluster), cause
		}
	}
	for i := 0; i < len(l.clusters); i++ {
		cluster := f.cluster(l.clusters[i])
		if cluster == nil {
			continue
		}
		l.hubLost = l.hubLost || cluster.isHub()
		if l.causes[cluster.Name] != api.CauseClient || l.causes[cluster.HostedBy] != "" {
			for _, client := range f.remoteClientsOf(cluster) {
				hit(client, api.CauseClient)
			}
		}
		for _, hosted := range f.clustersByHost.members(cluster.Name) {
			hit(hosted.Name, api.CauseHosted)
		}
	}
	slices.Sort(l.clusters[1:])
	return l
}

func (l loss) hits(cluster string) bool { return l.causes[cluster] != "" }
