package aggregate

import (
	"github.com/odf-topology/odf-topology/api"
)

// ProviderFilter narrows Providers.
type ProviderFilter struct{ Cluster, FSID, DeploymentType *string }

// Providers lists the providers by cluster, namespace and name.
func (v View) Providers(filter ProviderFilter) []api.Provider {
	answers := []api.Provider{}
	for p := range v.fleet.providers.all() {
		if filter.passes(p) && v.sees(p.Cluster) {
			answer := p.describe()
			answer.Stale = v.fleet.hasStaleSource(p.Cluster)
			// A peer is named after the remote cluster.
			if v.seesEveryCluster() {
				for _, peer := range p.Peers {
					answer.Peers = append(answer.Peers,
						api.StorageClusterPeer{Name: peer.Name, State: known(peer.State)})
				}
			}
			answers = append(answers, answer)
		}
	}
	return answers
}

func (f ProviderFilter) passes(p *Provider) bool {
	return passes(f.Cluster, p.Cluster) && passes(f.FSID, p.FSID) && passes(f.DeploymentType, p.DeploymentType)
}

func (f *Fleet) hasStaleSource(name string) bool {
	cluster := f.cluster(name)
	return cluster != nil && cluster.Stale
}
