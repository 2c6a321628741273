package aggregate

import (
	"slices"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/causes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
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
	for _, p := range v.fleet.Pairs() {
		shown := v.visible(p.Names[:])
		if len(shown) == 0 || !passes(filter.Mode, p.Mode()) ||
			filter.Cluster != nil && !slices.Contains(shown, *filter.Cluster) {
			continue
		}
		answer := v.describePair(p, shown)
		if hosts, ok := v.fleet.MirroredHosts(p); ok && len(shown) == 2 && v.seesAll(hosts[:]...) {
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

func (v View) describePair(p inventory.Pair, shown []string) api.Pair {
	answer := api.Pair{
		Clusters: shown, Mode: p.Mode(), Ready: causes.PairReady(v.fleet, p), MirrorPeers: []string{},
		Policies: []string{},
	}
	for _, name := range shown {
		answer.Sides = append(answer.Sides, v.describeSide(p, name))
	}
	for _, policy := range p.Policies {
		answer.Applications += len(v.fleet.ApplicationsUnder(policy.Name))
	}
	if len(shown) < len(p.Names) {
		answer.Sides = append(answer.Sides, api.PairSide{Hidden: true})
		return answer
	}
	for _, peering := range p.MirrorPeers {
		answer.MirrorPeers = append(answer.MirrorPeers, peering.Name)
	}
	for _, policy := range p.Policies {
		answer.Policies = append(answer.Policies, policy.Name)
	}
	return answer
}

func (v View) describeSide(p inventory.Pair, name string) api.PairSide {
	answer := api.PairSide{Cluster: &name}
	if s, exists := v.fleet.SideNamed(name); exists {
		answer.Available, answer.Stale = s.Availability(), new(s.IsStale())
	}
	if record := v.fleet.DRCluster(name); record != nil {
		answer.Fenced = record.Fenced
	}
	if st, ok := v.fleet.StorageIn(p, name); ok {
		answer.Provider = new(v.providerRef(st.Provider.Cluster, st.Provider.Namespace, st.Provider.Name))
	}
	return answer
}

func (v View) describeProviderLink(hosts [2]string, most *int) *api.ProviderLink {
	link := &api.ProviderLink{Providers: hosts[:], Pairs: [][]string{}}
	for _, existing := range v.fleet.MirroringsOf(v.fleet.Cluster(hosts[0])) {
		if existing.Remote == hosts[1] && v.seesAll(existing.Pair[:]...) {
			link.Pairs = append(link.Pairs, existing.Pair[:])
		}
	}
	link.PairCount = len(link.Pairs)
	if most != nil && *most < link.PairCount {
		link.Pairs = link.Pairs[:max(*most, 0)]
	}
	return link
}
