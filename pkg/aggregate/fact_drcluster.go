package aggregate

import (
	"github.com/odf-topology/odf-topology/api"
)

// DRCluster is Ramen's record of one cluster.
type DRCluster struct {
	Name string `json:"name"`
	// Fence is the desired state, spec.clusterFence.
	Fence string `json:"fence"`
	Phase string `json:"phase"`
	// Fenced is true when Ramen has confirmed the fence for the present spec, and nil while there is no status.
	Fenced *bool `json:"fenced"`
}

func (*DRCluster) Kind() api.FactKind { return api.FactKindDRCluster }

func (c *DRCluster) Key() string { return c.Name }

func (c *DRCluster) Mentions() []string { return []string{c.Name} }

func (c *DRCluster) index(f *Fleet, present bool) { f.drClusters.set(c.Name, "", c, present) }
