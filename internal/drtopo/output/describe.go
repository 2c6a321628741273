package output

import (
	"maps"
	"slices"

	"k8s.io/utils/ptr"

	"github.com/odf-topology/odf-topology/api"
)

// ClusterDescription is a cluster, and the items of each list that concern it.
type ClusterDescription struct {
	Cluster   api.Cluster    `json:"cluster"`
	Providers []api.Provider `json:"providers"`
	Clients   []api.Client   `json:"clients"`
	Pairs     []api.Pair     `json:"pairs"`
	// Applications is nil if the caller may not list them.
	Applications []api.Application `json:"applications"`
	Findings     []api.Finding     `json:"findings"`
	// UnknownKinds could not be seen, so a list that rests on one proves nothing by being empty.
	UnknownKinds []string `json:"unknownKinds"`
}

// Cluster prints a cluster's fields, and a table for each list.
func (p *Printer) Cluster(d ClusterDescription) {
	c := d.Cluster
	p.fields([][2]any{
		{"Cluster", c.Name},
		{"ID", c.ID},
		{"Available", availability(c)},
		{"Stale", staleness(c)},
		{"State", c.State},
		{"Source", c.Source},
		{"Roles", roleNames(c.Roles)},
		{"ODF version", c.Version},
		{"Provider", providerOf(c)},
		{"Ceph health", ptr.Deref(c.Health, unknown)},
	}...)
	if c.Explanation != nil {
		p.paragraph(0, *c.Explanation)
	}
	ifEmpty := func(kinds ...string) string {
		if slices.ContainsFunc(kinds, func(kind string) bool { return slices.Contains(d.UnknownKinds, kind) }) {
			return unknown
		}
		return none
	}
	noStorage, noApplications := ifEmpty("StorageReport", "ManagedClusterView"), ifEmpty("DRPlacementControl")
	if d.Applications == nil {
		noApplications = hidden
	}
	p.section("Labels", len(c.Labels), ifEmpty("ManagedCluster"), func() {
		for _, key := range slices.Sorted(maps.Keys(c.Labels)) {
			p.paragraph(2, key+"="+c.Labels[key])
		}
	})
	p.section("StorageClusters", len(d.Providers), noStorage, func() {
		p.Providers(api.ProviderList{Items: d.Providers})
	})
	p.section("Clients", len(d.Clients), noStorage, func() { p.Clients(api.ClientList{Items: d.Clients}) })
	p.section("Pairs", len(d.Pairs), ifEmpty("MirrorPeer", "DRPolicy"), func() {
		p.Pairs(api.PairList{Items: d.Pairs})
	})
	p.section("Applications", len(d.Applications), noApplications, func() {
		p.Applications(api.ApplicationList{Items: d.Applications})
	})
	p.section("Findings", len(d.Findings), ifEmpty(d.UnknownKinds...), func() {
		p.Findings(api.FindingList{Items: d.Findings})
	})
}

func (p *Printer) section(title string, items int, ifEmpty string, body func()) {
	p.printf("\n%s", p.paint(cell{title + ":", bold}))
	if items == 0 {
		p.printf(" %s\n", ifEmpty)
		return
	}
	p.printf("\n")
	body()
}

// Explanation says what a code means.
type Explanation struct {
	Code     string   `json:"code"`
	Uses     []Use    `json:"uses"`
	Remedies []string `json:"remedies"`
}

// Use is one place where a code is given.
type Use struct {
	// In is the answer that has it, such as Findings.
	In       string `json:"in"`
	Severity string `json:"severity"`
	When     string `json:"when"`
}

// Explanation prints each use of a code, and its remedies.
func (p *Printer) Explanation(e Explanation) {
	p.printf("%s\n", p.paint(cell{e.Code, bold}))
	for _, use := range e.Uses {
		p.printf("\n%s: %s\n", use.In, p.paint(severity(use.Severity)))
		p.paragraph(2, use.When)
	}
	p.section("Remedy", len(e.Remedies), none, func() {
		for _, remedy := range e.Remedies {
			p.paragraph(2, remedy)
		}
	})
}

// Names prints one on each line.
func (p *Printer) Names(names []string) {
	for _, name := range names {
		p.paragraph(0, name)
	}
}
