package aggregate

import (
	"slices"

	"github.com/odf-topology/odf-topology/api"
)

// PairFilter narrows Pairs.
type PairFilter struct {
	Cluster *string
	Mode    *api.Mode
	// LinkPairs cuts each provider link's list of pairs.
	LinkPairs *int
}

// Pairs lists the DR pairs that exist, by their clusters' names.
func (v View) Pairs(filter PairFilter) []api.Pair {
	answers := []api.Pair{}
	links := map[[2]string]*api.ProviderLink{}
	for _, p := range v.fleet.pairs() {
		shown := v.visible(p.names[:])
		if len(shown) == 0 || !passes(filter.Mode, p.mode()) ||
			filter.Cluster != nil && !slices.Contains(shown, *filter.Cluster) {
			continue
		}
		answer := v.describePair(p, shown)
		if hosts, ok := v.fleet.mirroredHosts(p); ok && len(shown) == 2 && v.seesAll(hosts[:]...) {
			slices.Sort(hosts[:])
			if links[hosts] == nil {
				links[hosts] = v.describeProviderLink(hosts, filter.LinkPairs)
			}
			answer.ProviderLink = links[hosts]
		}
		answers = append(answers, answer)
	}
	slices.SortStableFunc(answers, func(a, b api.Pair) int { return slices.Compare(a.Clusters, b.Clusters) })
	return answers
}

func (v View) describePair(p pair, shown []string) api.Pair {
	answer := api.Pair{
		Clusters: shown, Mode: p.mode(), Ready: v.fleet.pairReady(p), MirrorPeers: []string{}, Policies: []string{},
	}
	for _, name := range shown {
		answer.Sides = append(answer.Sides, v.describeSide(p, name))
	}
	for _, policy := range p.policies {
		answer.Applications += len(v.fleet.applicationsByPolicy.members(policy.Name))
	}
	if len(shown) < len(p.names) {
		answer.Sides = append(answer.Sides, api.PairSide{Hidden: true})
		return answer
	}
	for _, peering := range p.mirrorPeers {
		answer.MirrorPeers = append(answer.MirrorPeers, peering.Name)
	}
	for _, policy := range p.policies {
		answer.Policies = append(answer.Policies, policy.Name)
	}
	return answer
}

func (v View) describeSide(p pair, name string) api.PairSide {
	answer := api.PairSide{Cluster: &name}
	if s, exists := v.fleet.sideNamed(name); exists {
		answer.Available, answer.Stale = s.availability(), new(s.isStale())
	}
	if record := v.fleet.drClusters.get(name, ""); record != nil {
		answer.Fenced = record.Fenced
	}
	if st, ok := v.fleet.storageIn(p, name); ok {
		answer.Provider = new(v.providerRef(st.provider.Cluster, st.provider.Namespace, st.provider.Name))
	}
	return answer
}

func (v View) describeProviderLink(hosts [2]string, most *int) *api.ProviderLink {
	link := &api.ProviderLink{Providers: hosts[:], Pairs: [][]string{}}
	for _, existing := range v.fleet.mirroringsOf(v.fleet.cluster(hosts[0])) {
		if existing.remote == hosts[1] && v.seesAll(existing.pair[:]...) {
			link.Pairs = append(link.Pairs, existing.pair[:])
		}
	}
	link.PairCount = len(link.Pairs)
	if most != nil && *most < link.PairCount {
		link.Pairs = link.Pairs[:max(*most, 0)]
	}
	return link
}
