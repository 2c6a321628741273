package aggregate

import (
	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

// ProviderFilter narrows Providers.
type ProviderFilter struct{ Cluster, FSID, DeploymentType *string }

// Providers lists the providers by cluster, namespace and name.
func (v View) Providers(filter ProviderFilter) []api.Provider {
	answers := []api.Provider{}
	for p := range v.fleet.AllProviders() {
		if filter.passes(p) && v.sees(p.Cluster) {
			answer := storedProvider(p)
			answer.Stale = v.fleet.HasStaleSource(p.Cluster)
			// A peer is named after the remote cluster.
			if v.seesEveryCluster() {
				for _, peer := range p.Peers {
					answer.Peers = append(answer.Peers,
						api.StorageClusterPeer{Name: peer.Name, State: generic.NilIfEmpty(peer.State)})
				}
			}
			answers = append(answers, answer)
		}
	}
	return answers
}

func (f ProviderFilter) passes(p *inventory.Provider) bool {
	return passes(f.Cluster, p.Cluster) && passes(f.FSID, p.FSID) && passes(f.DeploymentType, p.DeploymentType)
}

// storedProvider gives the fields that an answer shows as they are stored.
func storedProvider(p *inventory.Provider) api.Provider {
	pools := make([]api.Pool, len(p.Pools))
	for i, pool := range p.Pools {
		pools[i] = api.Pool{
			Name: pool.Name, MirrorEnabled: pool.MirrorEnabled,
			MirroringHealth: generic.NilIfEmpty(pool.MirroringHealth),
		}
	}
	return api.Provider{
		Cluster: p.Cluster, Namespace: generic.NilIfEmpty(p.Namespace), Name: p.Name,
		Version:        generic.NilIfEmpty(p.Version),
		DeploymentType: generic.NilIfEmpty(p.DeploymentType), FSID: generic.NilIfEmpty(p.FSID),
		Endpoint: generic.NilIfEmpty(p.Endpoint), PublicEndpoint: generic.NilIfEmpty(p.PublicEndpoint),
		Pools: pools, Phase: generic.NilIfEmpty(p.Phase), Health: generic.NilIfEmpty(p.Health),
		Peers: []api.StorageClusterPeer{},
	}
}
