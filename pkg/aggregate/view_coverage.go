package aggregate

import (
	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

// Coverage lists, by cluster, each namespace that has PVCs. A cluster with no agent to count them has one item with no
// counts. The caller must have checked the right to list all applications.
func (v View) Coverage(cluster *string) []api.Coverage {
	items := []api.Coverage{}
	for c := range v.fleet.AllClusters() {
		if !v.sees(c.Name) || !passes(cluster, c.Name) {
			continue
		}
		if c.Protection() == nil {
			items = append(items, api.Coverage{Cluster: c.Name, Applications: []string{}, Examples: []string{}})
			continue
		}
		applications := map[string][]string{}
		for _, app := range v.fleet.ApplicationsOn(c.Name) {
			for _, namespace := range app.WorkloadNamespaces() {
				applications[namespace] = append(applications[namespace], app.Key())
			}
		}
		for _, n := range c.Protection().Namespaces {
			items = append(items, api.Coverage{
				Cluster: c.Name, Namespace: generic.NilIfEmpty(n.Name), Protected: &n.Protected,
				Unprotected:  &n.Unprotected,
				Applications: append([]string{}, applications[n.Name]...), Examples: append([]string{}, n.Examples...),
				Stale: c.Stale,
			})
		}
	}
	return items
}

func (t *tally) countCoverage(cluster *inventory.Cluster) {
	if cluster.Protection() == nil || cluster.Stale {
		t.coverage.UnknownClusters++
		return
	}
	for _, n := range cluster.Protection().Namespaces {
		t.coverage.Protected += n.Protected
		t.coverage.Unprotected += n.Unprotected
	}
}
