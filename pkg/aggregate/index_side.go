package aggregate

import (
	"slices"
	"time"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/odf"
)

// resolve joins a client to its cluster. A provider's own ID means its local client, even if another cluster shares it.
func (f *Fleet) resolve(client *Client) (*Cluster, api.Resolution) {
	holders := f.clustersByID.members(client.ClusterID)
	for _, holder := range holders {
		if len(holders) == 1 || holder.Name == client.ProviderCluster {
			return holder, api.ResolutionManaged
		}
	}
	if len(holders) == 0 {
		return nil, api.ResolutionUnmanaged
	}
	return nil, api.ResolutionAmbiguous
}

func (f *Fleet) providerOf(client *Client) *Provider {
	return f.providers.get(client.ProviderCluster, client.ProviderNamespace+"\x00"+client.ProviderName)
}

func (p *Provider) lists(client *Client) bool {
	return client.ProviderCluster == p.Cluster && client.ProviderNamespace == p.Namespace &&
		client.ProviderName == p.Name
}

func (f *Fleet) hasClients(provider *Provider) bool {
	return slices.ContainsFunc(f.clients.members(provider.Cluster), provider.lists)
}

// storage is one place where a cluster keeps its data.
type storage struct {
	provider *Provider
	// host is the provider's cluster.
	host *Cluster
	// client is how the cluster reaches the provider. It is nil for a provider of its own with no local client.
	client *Client
}

// side is a cluster with all its storage, as the rules look at it.
type side struct {
	*Cluster
	storage []storage
	// twins are the other clusters with the same ID.
	twins []string
	// providerMayBeDown is true of a side in a MirrorPeer whose provider is not known, while a cluster that could be
	// that provider is away.
	providerMayBeDown bool
}

func (f *Fleet) side(cluster *Cluster) side {
	s := side{Cluster: cluster}
	for _, holder := range f.clustersByID.members(cluster.ID) {
		if holder != cluster {
			s.twins = append(s.twins, holder.Name)
		}
	}
	for _, provider := range f.providers.members(cluster.Name) {
		s.storage = append(s.storage, storage{provider: provider, host: cluster})
	}
	for _, client := range f.clientsByID.members(cluster.ID) {
		if len(s.twins) > 0 && client.ProviderCluster != cluster.Name {
			continue
		}
		if i := slices.IndexFunc(s.storage, func(st storage) bool { return st.provider.lists(client) }); i >= 0 {
			if s.storage[i].client == nil {
				s.storage[i].client = client
			}
		} else if provider, host := f.providerOf(client), f.cluster(client.ProviderCluster); provider != nil &&
			host != nil {
			s.storage = append(s.storage, storage{provider, host, client})
		}
	}
	return s
}

// sideNamed is the side that DR works with, for a name from a DR object, which may be no cluster's.
func (f *Fleet) sideNamed(name string) (side, bool) {
	if cluster := f.cluster(name); cluster != nil {
		return f.side(cluster).confirmed(), true
	}
	return side{}, false
}

// confirmed leaves out the remote providers that list a client which the cluster's own agent does not see. If that
// leaves nothing though the cluster has a StorageClient, the client was made again and the list is only late.
func (s side) confirmed() side {
	isLeftover := func(st storage) bool { return st.host != s.Cluster && isFalse(s.confirms(st.client)) }
	if s.Stale || !s.has(isLeftover) {
		return s
	}
	if kept := slices.DeleteFunc(slices.Clone(s.storage), isLeftover); len(kept) > 0 ||
		len(s.Agent.StorageClients) == 0 {
		s.storage = kept
	}
	return s
}

func (s side) has(test func(storage) bool) bool { return slices.ContainsFunc(s.storage, test) }

func (s side) hasStorage() bool { return len(s.storage) > 0 }
func (s side) isProvider() bool { return s.hasStorage() && s.storage[0].host == s.Cluster }
func (s side) isClient() bool   { return s.has(func(st storage) bool { return st.client != nil }) }

func (s side) isExternal() bool {
	return s.hasStorage() && !s.has(func(st storage) bool { return st.provider.DeploymentType != odf.External })
}

// fsid is empty unless all the side's storage is in one known Ceph cluster.
func (s side) fsid() string {
	if !s.hasStorage() || s.has(func(st storage) bool { return st.provider.FSID != s.storage[0].provider.FSID }) {
		return ""
	}
	return s.storage[0].provider.FSID
}

// hosts names the clusters that the side's storage is on.
func (s side) hosts() []string {
	names := make([]string, len(s.storage))
	for i, st := range s.storage {
		names[i] = st.host.Name
	}
	return distinct(names...)
}

// named finds the storage that a MirrorPeer's side refers to.
func (f *Fleet) named(s side, ref PeerRef) (storage, bool) {
	for _, st := range s.storage {
		if st.host == s.Cluster && st.provider.Name == ref.Name &&
			(ref.Namespace == "" || st.provider.Namespace == "" || st.provider.Namespace == ref.Namespace) {
			return st, true
		}
	}
	for _, client := range f.clientsByID.members(s.ID) {
		for _, st := range s.storage {
			if client.Name == ref.Name && st.provider.lists(client) {
				return st, true
			}
		}
	}
	return storage{}, false
}

// age is stale if the cluster's own source is, or a provider's that it is a client of; since is the earliest known
// time.
func (s side) age() (stale bool, since *time.Time) {
	stale, since = s.Stale, s.StaleSince
	for _, st := range s.storage {
		stale, since = stale || st.host.Stale, earliest(since, st.host.StaleSince)
	}
	return stale, since
}

func (s side) isStale() bool {
	stale, _ := s.age()
	return stale
}

func (s side) roles() []api.Role {
	roles := []api.Role{}
	if s.isProvider() {
		roles = append(roles, api.RoleProvider)
	}
	if s.isClient() {
		roles = append(roles, api.RoleClient)
	}
	return roles
}

func (c *Cluster) hasClaimOnHub() bool { return c.Claims[odf.ClaimName] != "" }

// lacksClaimOnHub needs the ManagedCluster's status as evidence.
func (c *Cluster) lacksClaimOnHub() bool {
	return !c.hasClaimOnHub() && c.Joined && !c.AvailabilityUnknown
}

func (s side) state() api.State {
	expectsInfo := s.hasClaimOnHub() || s.Agent != nil && (s.Agent.HasClaim || len(s.Agent.StorageClusters) > 0)
	switch {
	case s.isProvider():
		return api.StateReported
	case len(s.BadKeys) > 0:
		return api.StateUnparsable
	case s.isClient():
		return api.StateClientOnly
	case expectsInfo && s.InfoMissing:
		return api.StateConfigMapMissing
	case s.hasClaimOnHub() && s.Source == api.SourceNone:
		return api.StateAwaitingReport
	}
	return api.StateNoStorage
}

// unreported tells of the clusters that may be providers, and have no source to say so.
type unreported struct{ exist, someAreAway bool }

func (f *Fleet) unreported() unreported {
	return unreported{f.unreportedClusters.tree.Len() > 0, f.unreportedAway.tree.Len() > 0}
}
