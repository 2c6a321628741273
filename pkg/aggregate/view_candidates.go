package aggregate

import (
	"cmp"
	"slices"

	"github.com/odf-topology/odf-topology/api"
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
	own, label := v.fleet.side(cluster).confirmed(), cmp.Or(filter.SiteLabel, defaultSiteLabel)
	ownSite, peeredHosts := v.siteOf(own, label), v.peeredHostsOf(own)
	var ranked []rankedCandidate
	for cluster := range v.fleet.clusters.all() {
		if cluster == own.Cluster || !v.sees(cluster.Name) {
			continue
		}
		c := v.newCheck(own, v.fleet.side(cluster))
		if !passes(filter.Mode, c.mode) {
			continue
		}
		c.run(!filter.All)
		if c.blocked && !filter.All {
			continue
		}
		other := c.other(own)
		site := v.siteOf(other, label)
		ranked = append(ranked, rankedCandidate{
			api.Candidate{
				Cluster: other.Name, Eligible: !c.blocked, Mode: cmp.Or(c.mode, api.ModeUnknown), Site: known(site),
				Reasons: c.reasons, Details: v.describeCluster(v.fleet.side(cluster), true),
			},
			likeness(own, other, peeredHosts), separation(ownSite, site),
		})
	}
	slices.SortStableFunc(ranked, func(a, b rankedCandidate) int {
		return cmp.Or(compareBools(b.Eligible, a.Eligible), a.likeness-b.likeness,
			a.separation-b.separation, len(a.Reasons)-len(b.Reasons))
	})
	candidates := make([]api.Candidate, len(ranked))
	for i := range ranked {
		candidates[i] = ranked[i].Candidate
	}
	return candidates, nil
}

// siteOf falls back on the provider's site, since that is where a client's data lies.
func (v View) siteOf(s side, label string) string {
	if site := cmp.Or(s.Labels[label], s.Claims[label]); site != "" || !s.hasStorage() {
		return site
	}
	if host := s.storage[0].host; v.sees(host.Name) {
		return cmp.Or(host.Labels[label], host.Claims[label])
	}
	return ""
}

// peeredHostsOf names the provider clusters that a side's own provider mirrors to.
func (v View) peeredHostsOf(s side) map[string]bool {
	hosts := map[string]bool{}
	for _, st := range s.storage {
		for _, existing := range v.fleet.mirroringsOf(st.host) {
			hosts[existing.remote] = true
		}
	}
	return hosts
}

// likeness puts a remote client with remote clients and a provider with providers, and among those first the ones whose
// storage is peered with its own. A client of its own provider comes last, since the two would fail together.
func likeness(own, other side, peeredHosts map[string]bool) (rank int) {
	if other.has(func(st storage) bool { return slices.Contains(own.hosts(), st.host.Name) }) {
		return 4
	}
	if own.isProvider() != other.isProvider() {
		rank += 2
	}
	if !other.has(func(st storage) bool { return peeredHosts[st.host.Name] }) {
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
