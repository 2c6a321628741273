package aggregate

import (
	"cmp"
	"slices"

	"k8s.io/utils/ptr"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

// ClientFilter narrows Clients. Provider is the provider's cluster.
type ClientFilter struct {
	Cluster, Provider *string
	Resolution        *api.Resolution
}

// Clients lists the clients by provider, cluster and name.
func (v View) Clients(filter ClientFilter) []api.Client {
	clients := v.fleet.AllClients()
	if filter.Provider != nil {
		clients = slices.Values(v.fleet.ClientsOf(*filter.Provider))
	} else if filter.Cluster != nil {
		id := ptr.Deref(v.fleet.Cluster(*filter.Cluster), inventory.Cluster{}).ID
		clients = slices.Values(v.fleet.ClientsWithID(id))
	}
	answers := []api.Client{}
	for client := range clients {
		// Filters and order look at the answer, not the fact, so they tell nothing of what is hidden.
		answer, shown := v.describeClient(client)
		if shown && filter.passes(answer) {
			answers = append(answers, answer)
		}
	}
	slices.SortStableFunc(answers, compareClients)
	return answers
}

func compareClients(a, b api.Client) int {
	return slices.CompareFunc(sortKeyOf(a), sortKeyOf(b), compareKnown)
}

func (f ClientFilter) passes(c api.Client) bool {
	return matches(f.Cluster, c.Cluster) && matches(f.Provider, c.Provider.Cluster) &&
		passes(f.Resolution, c.Resolution)
}

func sortKeyOf(c api.Client) []*string {
	return []*string{c.Provider.Cluster, c.Provider.Namespace, c.Provider.Name, c.Cluster, c.Name}
}

// compareKnown sorts null last.
func compareKnown(a, b *string) int {
	switch {
	case a != nil && b != nil:
		return cmp.Compare(*a, *b)
	case a != nil:
		return -1
	case b != nil:
		return 1
	}
	return 0
}

func (v View) describeClient(client *inventory.Client) (answer api.Client, shown bool) {
	cluster, resolution := v.fleet.Resolve(client)
	if v.seesClient(client, cluster) {
		answer = storedClient(client)
	} else {
		answer.Hidden = true
	}
	answer.Resolution, answer.Stale = resolution, v.fleet.HasStaleSource(client.ProviderCluster)
	answer.Provider = v.providerRef(client.ProviderCluster, client.ProviderNamespace, client.ProviderName)
	if resolution == api.ResolutionUnmanaged && !v.seesEveryCluster() {
		answer.ClusterID = nil
	}
	if answer.Hidden || cluster == nil {
		return answer, !answer.Provider.Hidden
	}
	answer.Cluster, answer.Local = &cluster.Name, cluster.Name == client.ProviderCluster
	answer.Confirmed = cluster.Confirms(client)
	return answer, true
}

// storedClient gives the fields that an answer shows as they are stored.
func storedClient(c *inventory.Client) api.Client {
	return api.Client{
		Name: generic.NilIfEmpty(c.Name), ClientID: generic.NilIfEmpty(c.ClientID),
		ClusterID: generic.NilIfEmpty(c.ClusterID), State: generic.NilIfEmpty(c.State),
		MirroringHealth: generic.NilIfEmpty(c.MirroringHealth),
	}
}
