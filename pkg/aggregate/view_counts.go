package aggregate

import "github.com/odf-topology/odf-topology/api"

// Census counts a fleet's clusters, for monitoring.
type Census struct {
	ByState map[api.State]int
	// StalePaired counts the stale clusters that are in a DR pair, and StaleUnpaired the other stale ones.
	StalePaired, StaleUnpaired int
}

// Census counts the whole fleet.
func (f *Fleet) Census() Census {
	counts := Census{ByState: map[api.State]int{}}
	for cluster := range f.clusters.all() {
		s := f.side(cluster)
		counts.ByState[s.state()]++
		if s.isStale() && f.isPaired(s.Name) {
			counts.StalePaired++
		} else if s.isStale() {
			counts.StaleUnpaired++
		}
	}
	return counts
}
