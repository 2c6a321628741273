package inventory

import (
	"slices"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
)

// Pair is two clusters, in the order of their names, with the DR objects that name exactly them.
type Pair struct {
	Names       [2]string
	MirrorPeers []*MirrorPeer
	Policies    []*DRPolicy
}

func (f *Fleet) PairOf(a, b string) Pair {
	p := Pair{Names: [2]string{min(a, b), max(a, b)}}
	for _, peering := range f.MirrorPeersOf(a) {
		if slices.Equal(peering.Mentions(), p.Names[:]) {
			p.MirrorPeers = append(p.MirrorPeers, peering)
		}
	}
	for _, policy := range f.PoliciesOf(a) {
		if slices.Equal(policy.Mentions(), p.Names[:]) {
			p.Policies = append(p.Policies, policy)
		}
	}
	return p
}

// Pairs lists all pairs by name.
func (f *Fleet) Pairs() []Pair {
	return f.pairsAmong(AppendFacts(AppendFacts(nil, slices.Collect(f.mirrorPeers.all())),
		slices.Collect(f.AllPolicies())))
}

// pairsAmong lists the pairs of some facts by name. An object that does not name two different clusters makes none.
func (f *Fleet) pairsAmong(facts []Fact) []Pair {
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
	var pairs []Pair
	for _, two := range slices.Compact(names) {
		pairs = append(pairs, f.PairOf(two[0], two[1]))
	}
	return pairs
}

func (f *Fleet) IsPaired(cluster string) bool {
	return len(f.MirrorPeersOf(cluster)) > 0 || len(f.PoliciesOf(cluster)) > 0
}

// PartnersOf names the other clusters of a cluster's MirrorPeers and policies.
func (f *Fleet) PartnersOf(cluster string) (names []string) {
	peerings := AppendFacts(nil, f.MirrorPeersOf(cluster))
	for _, object := range AppendFacts(peerings, f.PoliciesOf(cluster)) {
		names = append(names, object.Mentions()...)
	}
	return slices.DeleteFunc(generic.Distinct(names...), func(name string) bool { return name == cluster })
}

type usersKey string

// PairedUsers names the clusters in a pair that keep their data on a cluster: itself, and its clients.
func (f *Fleet) PairedUsers(host *Cluster) []string {
	return Keep(&f.PartOf(host.Name).Memo, usersKey(host.Name), func() []string {
		return slices.DeleteFunc(append(f.RemoteClientsOf(host), host.Name), func(name string) bool {
			return !f.IsPaired(name)
		})
	})
}

func (f *Fleet) PoliciesOf(clusters ...string) (policies []*DRPolicy) {
	for _, cluster := range clusters {
		policies = append(policies, f.policiesByCluster.members(cluster)...)
	}
	return policies
}

func (p Pair) Mode() api.Mode {
	for _, policy := range p.Policies {
		if mode := policy.ModeByClasses(); mode != "" {
			return mode
		}
	}
	if len(p.Policies) > 0 {
		return p.Policies[0].ModeByInterval()
	}
	return p.MirrorPeers[0].Mode()
}

// StorageIn finds what one side of a pair protects: what a MirrorPeer names, else the cluster's only storage.
func (f *Fleet) StorageIn(p Pair, cluster string) (Storage, bool) {
	s, exists := f.SideNamed(cluster)
	if !exists {
		return Storage{}, false
	}
	if len(s.Storage) == 1 {
		return s.Storage[0], true
	}
	for _, peering := range p.MirrorPeers {
		for _, ref := range peering.Peers {
			if st, ok := f.Named(s, ref); ok && ref.Cluster == cluster {
				return st, true
			}
		}
	}
	return Storage{}, false
}

// SidesOf gives a pair's sides, each with only the storage that the pair protects, if that is known.
// The Cluster of a side is nil if there is none of that name.
func (f *Fleet) SidesOf(p Pair) (sides [2]Side) {
	for i, name := range p.Names {
		sides[i], _ = f.SideNamed(name)
		if s := &sides[i]; s.Cluster != nil && len(p.MirrorPeers) > 0 && (s.State() == api.StateNoStorage ||
			s.State() == api.StateUnknown) {
			s.providerMayBeDown = f.Unreported().someAreAway
		}
		if len(sides[i].Storage) < 2 {
			continue
		}
		if st, ok := f.StorageIn(p, name); ok {
			sides[i].Storage = []Storage{st}
		}
	}
	return sides
}

// MirroredHosts names, in the order of the sides, the two provider clusters that an async MirrorPeer makes mirror.
func (f *Fleet) MirroredHosts(p Pair) (hosts [2]string, ok bool) {
	if !slices.ContainsFunc(p.MirrorPeers, func(m *MirrorPeer) bool { return m.Mode() == api.ModeRDR }) {
		return hosts, false
	}
	for i, name := range p.Names {
		st, found := f.StorageIn(p, name)
		if !found {
			return hosts, false
		}
		hosts[i] = st.Host.Name
	}
	return hosts, hosts[0] != hosts[1]
}

// Mirroring is a pair that makes one provider cluster mirror to a remote one.
type Mirroring struct {
	Pair   [2]string
	Remote string
}

type mirroringsKey string

func (f *Fleet) MirroringsOf(host *Cluster) []Mirroring {
	return Keep(&f.PartOf(host.Name).Memo, mirroringsKey(host.Name), func() []Mirroring {
		var found []Mirroring
		for _, user := range append(f.RemoteClientsOf(host), host.Name) {
			for _, peering := range f.MirrorPeersOf(user) {
				names := peering.Mentions()
				if len(names) != 2 {
					continue
				}
				hosts, ok := f.MirroredHosts(f.PairOf(names[0], names[1]))
				if ours := slices.Index(hosts[:], host.Name); ok && ours >= 0 {
					found = append(found, Mirroring{[2]string(names), hosts[1-ours]})
				}
			}
		}
		slices.SortFunc(found, func(a, b Mirroring) int { return slices.Compare(a.Pair[:], b.Pair[:]) })
		return slices.Compact(found)
	})
}

// RemoteClientsOf names the other managed clusters that get storage from a cluster's providers.
func (f *Fleet) RemoteClientsOf(host *Cluster) []string {
	var names []string
	for _, client := range f.ClientsOf(host.Name) {
		if cluster, _ := f.Resolve(client); cluster != nil && cluster != host {
			names = append(names, cluster.Name)
		}
	}
	return generic.Distinct(names...)
}

func (f *Fleet) IsRegionalByStorage(p Pair) bool {
	first, second := f.FSIDsOf(p)
	return first != second ||
		slices.ContainsFunc(p.MirrorPeers, func(m *MirrorPeer) bool { return m.Type == TypeAsync })
}

// FSIDsOf gives both FSIDs of a pair, or neither.
func (f *Fleet) FSIDsOf(p Pair) (string, string) {
	first, firstOK := f.StorageIn(p, p.Names[0])
	second, secondOK := f.StorageIn(p, p.Names[1])
	if !firstOK || !secondOK || first.Provider.FSID == "" || second.Provider.FSID == "" {
		return "", ""
	}
	return first.Provider.FSID, second.Provider.FSID
}

// ApplicationsWith gives the applications under a cluster's policies.
func (f *Fleet) ApplicationsWith(cluster string) (apps []*Application) {
	for _, policy := range f.PoliciesOf(cluster) {
		apps = append(apps, f.ApplicationsUnder(policy.Name)...)
	}
	return apps
}

func (p Pair) Objects() []Fact { return AppendFacts(AppendFacts(nil, p.MirrorPeers), p.Policies) }
