package aggregate

import (
	"cmp"
	"strings"

	"github.com/odf-topology/odf-topology/api"
)

// DRPolicy is Ramen's policy over two clusters.
type DRPolicy struct {
	Name     string   `json:"name"`
	Clusters []string `json:"clusters"`
	Interval string   `json:"interval" db:"scheduling_interval"`
	// Validated is nil while the object has no status.
	Validated       *bool `json:"validated"`
	HasSyncClasses  bool  `json:"hasSyncClasses"`
	HasAsyncClasses bool  `json:"hasAsyncClasses"`
}

func (*DRPolicy) Kind() api.FactKind { return api.FactKindDRPolicy }

func (p *DRPolicy) Key() string { return p.Name }

func (p *DRPolicy) Mentions() []string { return distinct(p.Clusters...) }

func (p *DRPolicy) index(f *Fleet, present bool) {
	f.policies.set(p.Name, "", p, present)
	for _, cluster := range p.Clusters {
		f.policiesByCluster.set(cluster, p.Name, p, present)
	}
}

func (p *DRPolicy) modeByClasses() api.Mode {
	switch {
	case p.HasSyncClasses:
		return api.ModeMDR
	case p.HasAsyncClasses:
		return api.ModeRDR
	}
	return ""
}

func (p *DRPolicy) modeByInterval() api.Mode {
	if strings.ContainsAny(p.Interval, "123456789") {
		return api.ModeRDR
	}
	return api.ModeMDR
}

func (p *DRPolicy) mode() api.Mode { return cmp.Or(p.modeByClasses(), p.modeByInterval()) }
