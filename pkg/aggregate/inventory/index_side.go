package inventory

import (
	"cmp"
	"slices"
	"time"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/odf"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
)

// Resolve joins a client to its cluster. A provider's own ID means its local client, even if another cluster shares it.
func (f *Fleet) Resolve(client *Client) (*Cluster, api.Resolution) {
	holders := f.ClustersWithID(client.ClusterID)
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

// PossibleClustersOf names the clusters that have a client's ID in any way.
func (f *Fleet) PossibleClustersOf(client *Client) (names []string) {
	for _, cluster := range f.clustersByAnyID.members(client.ClusterID) {
		names = append(names, cluster.Name)
	}
	return names
}

// ClustersServedBy names the managed clusters among a provider's clients.
func (f *Fleet) ClustersServedBy(provider *Provider) (names []string) {
	for _, client := range f.ClientsOf(provider.Cluster) {
		if cluster, _ := f.Resolve(client); cluster != nil && provider.Lists(client) {
			names = append(names, cluster.Name)
		}
	}
	return names
}

func (f *Fleet) providerOf(client *Client) *Provider {
	return f.providers.get(client.ProviderCluster, client.ProviderNamespace+"\x00"+client.ProviderName)
}

func (p *Provider) Lists(client *Client) bool {
	return client.ProviderCluster == p.Cluster && client.ProviderNamespace == p.Namespace &&
		client.ProviderName == p.Name
}

func (f *Fleet) HasClients(provider *Provider) bool {
	return slices.ContainsFunc(f.ClientsOf(provider.Cluster), provider.Lists)
}

// Storage is one place where a cluster keeps its data.
type Storage struct {
	Provider *Provider
	// Host is the provider's cluster.
	Host *Cluster
	// Client is how the cluster reaches the provider. It is nil for a provider of its own with no local client.
	Client *Client
}

// Side is a cluster with all its storage, as the rules look at it.
type Side struct {
	*Cluster
	Storage []Storage
	// Twins are the other clusters with the same ID.
	Twins []string
	// providerMayBeDown is true of a side in a MirrorPeer whose provider is not known, while a cluster that could be
	// that provider is away.
	providerMayBeDown bool
	// lacksSources is true if the kinds that would tell of its storage are not at hand.
	lacksSources bool
}

func (f *Fleet) Side(cluster *Cluster) Side {
	s := Side{Cluster: cluster, lacksSources: f.lacksSources()}
	for _, holder := range f.ClustersWithID(cluster.ID) {
		if holder != cluster {
			s.Twins = append(s.Twins, holder.Name)
		}
	}
	for _, provider := range f.ProvidersOn(cluster.Name) {
		s.Storage = append(s.Storage, Storage{Provider: provider, Host: cluster})
	}
	for _, client := range f.ClientsWithID(cluster.ID) {
		if len(s.Twins) > 0 && client.ProviderCluster != cluster.Name {
			continue
		}
		if i := slices.IndexFunc(s.Storage, func(st Storage) bool { return st.Provider.Lists(client) }); i >= 0 {
			if s.Storage[i].Client == nil {
				s.Storage[i].Client = client
			}
		} else if provider, host := f.providerOf(client), f.Cluster(client.ProviderCluster); provider != nil &&
			host != nil {
			s.Storage = append(s.Storage, Storage{provider, host, client})
		}
	}
	return s
}

// SideNamed is the side that DR works with, for a name from a DR object, which may be no cluster's.
func (f *Fleet) SideNamed(name string) (Side, bool) {
	if cluster := f.Cluster(name); cluster != nil {
		return f.Side(cluster).Confirmed(), true
	}
	return Side{}, false
}

// Confirmed leaves out the remote providers that list a client which the cluster's own agent does not see. If that
// leaves nothing though the cluster has a StorageClient, the client was made again and the list is only late.
func (s Side) Confirmed() Side {
	isLeftover := func(st Storage) bool { return st.Host != s.Cluster && generic.IsFalse(s.Confirms(st.Client)) }
	if s.Stale || !s.Has(isLeftover) {
		return s
	}
	if kept := slices.DeleteFunc(slices.Clone(s.Storage), isLeftover); len(kept) > 0 ||
		len(s.Agent.StorageClients) == 0 {
		s.Storage = kept
	}
	return s
}

func (s Side) Has(test func(Storage) bool) bool { return slices.ContainsFunc(s.Storage, test) }

func (s Side) HasStorage() bool { return len(s.Storage) > 0 }
func (s Side) IsProvider() bool { return s.HasStorage() && s.Storage[0].Host == s.Cluster }
func (s Side) IsClient() bool   { return s.Has(func(st Storage) bool { return st.Client != nil }) }

func (s Side) IsExternal() bool {
	return s.HasStorage() && !s.Has(func(st Storage) bool { return st.Provider.DeploymentType != odf.External })
}

// FSID is empty unless all the side's storage is in one known Ceph cluster.
func (s Side) FSID() string {
	if !s.HasStorage() || s.Has(func(st Storage) bool { return st.Provider.FSID != s.Storage[0].Provider.FSID }) {
		return ""
	}
	return s.Storage[0].Provider.FSID
}

// Hosts names the clusters that the side's storage is on.
func (s Side) Hosts() []string {
	names := make([]string, len(s.Storage))
	for i, st := range s.Storage {
		names[i] = st.Host.Name
	}
	return generic.Distinct(names...)
}

// Named finds the storage that a MirrorPeer's side refers to.
func (f *Fleet) Named(s Side, ref PeerRef) (Storage, bool) {
	for _, st := range s.Storage {
		if st.Host == s.Cluster && st.Provider.Name == ref.Name &&
			(ref.Namespace == "" || st.Provider.Namespace == "" || st.Provider.Namespace == ref.Namespace) {
			return st, true
		}
	}
	listers := slices.DeleteFunc(slices.Clone(s.Storage), func(st Storage) bool {
		return !slices.ContainsFunc(f.ClientsWithID(s.ID), func(c *Client) bool {
			return c.Name == ref.Name && st.Provider.Lists(c)
		})
	})
	if len(listers) == 0 {
		return Storage{}, false
	}
	// Of several, the order of their names would tell of one that is hidden.
	return slices.MinFunc(listers, func(a, b Storage) int { return cmp.Compare(a.Host.ID, b.Host.ID) }), true
}

// Age is stale if the cluster's own source is, or a provider's that it is a client of; since is the earliest known
// time.
func (s Side) Age() (stale bool, since *time.Time) {
	stale, since = s.Stale, s.StaleSince
	for _, st := range s.Storage {
		stale, since = stale || st.Host.Stale, generic.Earliest(since, st.Host.StaleSince)
	}
	return stale, since
}

func (s Side) IsStale() bool {
	stale, _ := s.Age()
	return stale
}

func (s Side) Roles() []api.Role {
	roles := []api.Role{}
	if s.IsProvider() {
		roles = append(roles, api.RoleProvider)
	}
	if s.IsClient() {
		roles = append(roles, api.RoleClient)
	}
	return roles
}

func (c *Cluster) HasClaimOnHub() bool { return c.Claims[odf.ClaimName] != "" }

// LacksClaimOnHub needs the ManagedCluster's status as evidence.
func (c *Cluster) LacksClaimOnHub() bool {
	return !c.HasClaimOnHub() && c.Joined && !c.AvailabilityUnknown
}

func (s Side) State() api.State {
	expectsInfo := s.HasClaimOnHub() || s.Agent != nil && (s.Agent.HasClaim || len(s.Agent.StorageClusters) > 0)
	switch {
	case s.IsProvider():
		return api.StateReported
	case len(s.BadKeys) > 0:
		return api.StateUnparsable
	case s.IsClient():
		return api.StateClientOnly
	case s.lacksSources && s.Source == api.SourceNone:
		return api.StateUnknown
	case expectsInfo && s.InfoMissing:
		return api.StateConfigMapMissing
	case s.HasClaimOnHub() && s.Source == api.SourceNone:
		return api.StateAwaitingReport
	}
	return api.StateNoStorage
}

// UnreportedProviders tells of the clusters that may be providers, and have no source to say so.
type UnreportedProviders struct{ Exist, someAreAway bool }

func (f *Fleet) Unreported() UnreportedProviders {
	return UnreportedProviders{f.unreportedClusters.tree.Len() > 0, f.unreportedAway.tree.Len() > 0}
}

func (st Storage) ExportsNoAddress() bool { return st.Provider.PublicEndpoint == "" }
