package inventory

import (
	"slices"

	"github.com/odf-topology/odf-topology/api"
)

// Provider is a StorageCluster.
type Provider struct {
	Cluster   string `json:"cluster"`
	Namespace string `json:"namespace"`
	Name      string `json:"name"`
	// InfoKey is its key in odf-info. A provider from legacy claims has none.
	InfoKey        string `json:"infoKey"`
	Version        string `json:"version"`
	DeploymentType string `json:"deploymentType"`
	FSID           string `json:"fsid"`
	Endpoint       string `json:"endpoint"`
	PublicEndpoint string `json:"publicEndpoint"`
	Pools          []Pool `json:"pools"`
	Phase          string `json:"phase"`
	Health         string `json:"health"`
	// MirroringHealth is the worst of its pools. From ODF 4.19 it is not kept up to date, and each client has its own.
	MirroringHealth string               `json:"mirroringHealth"`
	Peers           []StorageClusterPeer `json:"peers"`
	// DROptimized is nil but for odf-info that ODF 4.17 wrote.
	DROptimized *bool `json:"drOptimized"`
}

// StorageClusterPeer is a provider's peering with a remote one.
type StorageClusterPeer struct {
	Name  string `json:"name"`
	State string `json:"state"`
}

func (p *Provider) HasPeerIn(state string) bool {
	return slices.ContainsFunc(p.Peers, func(peer StorageClusterPeer) bool { return peer.State == state })
}

// Pool is a CephBlockPool.
type Pool struct {
	Name            string `json:"name"`
	MirrorEnabled   bool   `json:"mirrorEnabled"`
	MirroringHealth string `json:"mirroringHealth"`
}

func (*Provider) Kind() api.FactKind { return api.FactKindProvider }

func (p *Provider) Key() string { return p.Cluster + "/" + p.Namespace + "/" + p.Name }

func (p *Provider) Mentions() []string { return []string{p.Cluster} }

func (p *Provider) links() []link { return clusterLinks(p.Cluster) }

func (p *Provider) index(f *Fleet, present bool) {
	f.providers.set(p.Cluster, p.Namespace+"\x00"+p.Name, p, present)
}
