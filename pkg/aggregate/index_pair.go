package aggregate

import (
	"slices"

	"github.com/odf-topology/odf-topology/api"
)

// pair is two clusters, in the order of their names, with the DR objects that name exactly them.
type pair struct {
	names       [2]string
	mirrorPeers []*MirrorPeer
	policies    []*DRPolicy
}

func (f *Fleet) pairOf(a, b string) pair {
	p := pair{names: [2]string{min(a, b), max(a, b)}}
	for _, peering := range f.mirrorPeersByCluster.members(a) {
		if slices.Equal(peering.Mentions(), p.names[:]) {
			p.mirrorPeers = append(p.mirrorPeers, peering)
		}
	}
	for _, policy := range f.policiesByCluster.members(a) {
		if slices.Equal(policy.Mentions(), p.names[:]) {
			p.policies = append(p.policies, policy)
		}
	}
	return p
}

// pairs lists all pairs by name.
func (f *Fleet) pairs() []pair {
	return f.pairsAmong(appendFacts(appendFacts(nil, slices.Collect(f.mirrorPeers.all())),
		slices.Collect(f.policies.all())))
}

// pairsAmong lists the pairs of some facts by name. An object that does not name two different clusters makes none.
func (f *Fleet) pairsAmong(facts []Fact) []pair {
	var names [][2]string
	for _, fact := range facts {
		if kind := fact.Kind(); kind != api.FactKindMirrorPeer && kind != api.FactKindDRPolicy {
			continue
		}
		if clusters := fact.Mentions(); len(clusters) == 2 {
			names = append(names, [2]string(clusters))
		}
	}
	slices.SortFunc(names, func(a, b [2]string) int { return slices.Compare(a[:], b[:]) })
	var pairs []pair
	for _, two := range slices.Compact(names) {
		pairs = append(pairs, f.pairOf(two[0], two[1]))
	}
	return pairs
}

func (f *Fleet) isPaired(cluster string) bool {
	return len(f.mirrorPeersByCluster.members(cluster)) > 0 || len(f.policiesByCluster.members(cluster)) > 0
}

// partnersOf names the other clusters of a cluster's MirrorPeers and policies.
func (f *Fleet) partnersOf(cluster string) (names []string) {
	peerings := appendFacts(nil, f.mirrorPeersByCluster.members(cluster))
	for _, object := range appendFacts(peerings, f.policiesOf(cluster)) {
		names = append(names, object.Mentions()...)
	}
	return slices.DeleteFunc(distinct(names...), func(name string) bool { return name == cluster })
}

// pairedUsers names the clusters in a pair that keep their data on a cluster: itself, and its clients.
func (f *Fleet) pairedUsers(host *Cluster) []string {
	return f.partOf(host.Name).dependents.get(host.Name, func() []string {
		return slices.DeleteFunc(append(f.remoteClientsOf(host), host.Name), func(name string) bool {
			return !f.isPaired(name)
		})
	})
}

func (f *Fleet) policiesOf(clusters ...string) (policies []*DRPolicy) {
	for _, cluster := range clusters {
		policies = append(policies, f.policiesByCluster.members(cluster)...)
	}
	return policies
}

func (p pair) mode() api.Mode {
	for _, policy := range p.policies {
		if mode := policy.modeByClasses(); mode != "" {
			return mode
		}
	}
	if len(p.policies) > 0 {
		return p.policies[0].modeByInterval()
	}
	return p.mirrorPeers[0].mode()
}

// storageIn finds what one side of a pair protects: what a MirrorPeer names, else the cluster's only storage.
func (f *Fleet) storageIn(p pair, cluster string) (storage, bool) {
	s, exists := f.sideNamed(cluster)
	if !exists {
		return storage{}, false
	}
	if len(s.storage) == 1 {
		return s.storage[0], true
	}
	for _, peering := range p.mirrorPeers {
		for _, ref := range peering.Peers {
			if st, ok := f.named(s, ref); ok && ref.Cluster == cluster {
				return st, true
			}
		}
	}
	return storage{}, false
}

// sidesOf gives a pair's sides, each with only the storage that the pair protects, if that is known.
// The Cluster of a side is nil if there is none of that name.
func (f *Fleet) sidesOf(p pair) (sides [2]side) {
	for i, name := range p.names {
		sides[i], _ = f.sideNamed(name)
		if s := &sides[i]; s.Cluster != nil && len(p.mirrorPeers) > 0 && s.state() == api.StateNoStorage {
			s.providerMayBeDown = f.unreported().someAreAway
		}
		if len(sides[i].storage) < 2 {
			continue
		}
		if st, ok := f.storageIn(p, name); ok {
			sides[i].storage = []storage{st}
		}
	}
	return sides
}

// mirroredHosts names, in the order of the sides, the two provider clusters that an async MirrorPeer makes mirror.
func (f *Fleet) mirroredHosts(p pair) (hosts [2]string, ok bool) {
	if !slices.ContainsFunc(p.mirrorPeers, func(m *MirrorPeer) bool { return m.mode() == api.ModeRDR }) {
		return hosts, false
	}
	for i, name := range p.names {
		st, found := f.storageIn(p, name)
		if !found {
			return hosts, false
		}
		hosts[i] = st.host.Name
	}
	return hosts, hosts[0] != hosts[1]
}

// mirroring is a pair that makes one provider cluster mirror to a remote one.
type mirroring struct {
	pair   [2]string
	remote string
}

func (f *Fleet) mirroringsOf(host *Cluster) []mirroring {
	return f.partOf(host.Name).mirrorings.get(host.Name, func() []mirroring {
		var found []mirroring
		for _, user := range append(f.remoteClientsOf(host), host.Name) {
			for _, peering := range f.mirrorPeersByCluster.members(user) {
				names := peering.Mentions()
				if len(names) != 2 {
					continue
				}
				hosts, ok := f.mirroredHosts(f.pairOf(names[0], names[1]))
				if ours := slices.Index(hosts[:], host.Name); ok && ours >= 0 {
					found = append(found, mirroring{[2]string(names), hosts[1-ours]})
				}
			}
		}
		slices.SortFunc(found, func(a, b mirroring) int { return slices.Compare(a.pair[:], b.pair[:]) })
		return slices.Compact(found)
	})
}

// remoteClientsOf names the other managed clusters that get storage from a cluster's providers.
func (f *Fleet) remoteClientsOf(host *Cluster) []string {
	var names []string
	for _, client := range f.clients.members(host.Name) {
		if cluster, _ := f.resolve(client); cluster != nil && cluster != host {
			names = append(names, cluster.Name)
		}
	}
	return distinct(names...)
}
