package aggregate

import (
	"cmp"
	"slices"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/pairing"
)

const defaultSiteLabel = "topology.kubernetes.io/region"

// CandidateFilter narrows and orders Candidates.
type CandidateFilter struct {
	Mode *api.Mode
	// SiteLabel is the label or claim that names a cluster's site. Empty means the region label.
	SiteLabel string
	// All adds those that cannot pair, after those that can.
	All bool
}

// rankedCandidate has the keys of the order. A lower one is better.
type rankedCandidate struct {
	api.Candidate
	likeness, separation int
}

// Candidates lists the clusters that one could pair with: like with like, then another site, then fewest warnings.
func (v View) Candidates(name string, filter CandidateFilter) ([]api.Candidate, error) {
	cluster, err := v.find(name)
	if err != nil {
		return nil, err
	}
	own, label := v.fleet.Side(cluster).Confirmed(), cmp.Or(filter.SiteLabel, defaultSiteLabel)
	ownSite, peeredHosts := v.siteOf(own, label), v.peeredHostsOf(own)
	var ranked []rankedCandidate
	for cluster := range v.fleet.AllClusters() {
		if cluster == own.Cluster || !v.sees(cluster.Name) {
			continue
		}
		c := pairing.Of(v.fleet, own, v.fleet.Side(cluster))
		if !passes(filter.Mode, c.Mode) {
			continue
		}
		c.Judge(!filter.All)
		if c.Reasons.IsBlocked() && !filter.All {
			continue
		}
		other := v.fleet.Side(cluster).Confirmed()
		site := v.siteOf(other, label)
		ranked = append(ranked, rankedCandidate{
			api.Candidate{
				Cluster: other.Name, Eligible: !c.Reasons.IsBlocked(), Mode: cmp.Or(c.Mode, api.ModeUnknown),
				Site:    generic.NilIfEmpty(site),
				Reasons: v.wordReasons(c.Reasons), Details: v.describeCluster(v.fleet.Side(cluster), true),
			},
			likeness(own, other, peeredHosts), separation(ownSite, site),
		})
	}
	slices.SortStableFunc(ranked, func(a, b rankedCandidate) int {
		return cmp.Or(generic.CompareBools(b.Eligible, a.Eligible), a.likeness-b.likeness,
			a.separation-b.separation, len(a.Reasons)-len(b.Reasons))
	})
	candidates := make([]api.Candidate, len(ranked))
	for i := range ranked {
		candidates[i] = ranked[i].Candidate
	}
	return candidates, nil
}

// peeredHostsOf names the provider clusters that a side's own provider mirrors to.
func (v View) peeredHostsOf(s inventory.Side) map[string]bool {
	hosts := map[string]bool{}
	for _, st := range s.Storage {
		for _, existing := range v.fleet.MirroringsOf(st.Host) {
			hosts[existing.Remote] = true
		}
	}
	return hosts
}

// likeness puts a remote client with remote clients and a provider with providers, and among those first the ones whose
// storage is peered with its own. A client of its own provider comes last, since the two would fail together.
func likeness(own, other inventory.Side, peeredHosts map[string]bool) (rank int) {
	if other.Has(func(st inventory.Storage) bool { return slices.Contains(own.Hosts(), st.Host.Name) }) {
		return 4
	}
	if own.IsProvider() != other.IsProvider() {
		rank += 2
	}
	if !other.Has(func(st inventory.Storage) bool { return peeredHosts[st.Host.Name] }) {
		rank++
	}
	return rank
}

// separation puts another site first, and one that is not known before the same.
func separation(ownSite, otherSite string) int {
	switch {
	case ownSite == "" || otherSite == "":
		return 1
	case ownSite == otherSite:
		return 2
	}
	return 0
}
