package aggregate

import (
	"github.com/odf-topology/odf-topology/api"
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
