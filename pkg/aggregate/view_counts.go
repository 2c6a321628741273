package aggregate

import (
	"cmp"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/failover"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

// Census counts a fleet's clusters, for monitoring.
type Census struct {
	ByState map[api.State]int
	// StalePaired counts the stale clusters that are in a DR pair, and StaleUnpaired the other stale ones.
	StalePaired, StaleUnpaired int
}

// CensusOf counts the whole fleet.
func CensusOf(f *inventory.Fleet) Census {
	counts := Census{ByState: map[api.State]int{}}
	for cluster := range f.AllClusters() {
		s := f.Side(cluster)
		counts.ByState[s.State()]++
		if s.IsStale() && f.IsPaired(s.Name) {
			counts.StalePaired++
		} else if s.IsStale() {
			counts.StaleUnpaired++
		}
	}
	return counts
}

// Route is what an alert about applications can be routed on.
type Route struct{ Namespace, Cluster, Policy string }

// Unprotected counts such applications.
func (v View) Unprotected() map[Route]int {
	counts := map[Route]int{}
	for app := range v.fleet.AllApplications() {
		if failover.Of(v.fleet, app).Protection == api.ProtectionUnprotected {
			counts[Route{app.Namespace, app.RunsOn(), app.Policy}]++
		}
	}
	return counts
}

// DownBySite counts the clusters that are down and that DR depends on. One with no site stands for itself.
func (v View) DownBySite() map[string]int {
	counts := map[string]int{}
	for site, lost := range v.lostSites() {
		for _, one := range lost {
			if len(v.fleet.PairedUsers(one.Cluster)) > 0 {
				counts[cmp.Or(site, one.Name)]++
			}
		}
	}
	return counts
}
