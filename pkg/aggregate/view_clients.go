package aggregate

import (
	"cmp"
	"slices"

	"k8s.io/utils/ptr"

	"github.com/odf-topology/odf-topology/api"
)

// ClientFilter narrows Clients. Provider is the provider's cluster.
type ClientFilter struct {
	Cluster, Provider *string
	Resolution        *api.Resolution
}

// Clients lists the clients by provider, cluster and name.
func (v View) Clients(filter ClientFilter) []api.Client {
	clients := v.fleet.clients.all()
	if filter.Provider != nil {
		clients = slices.Values(v.fleet.clients.members(*filter.Provider))
	} else if filter.Cluster != nil {
		id := ptr.Deref(v.fleet.cluster(*filter.Cluster), Cluster{}).ID
		clients = slices.Values(v.fleet.clientsByID.members(id))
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

func (v View) describeClient(client *Client) (answer api.Client, shown bool) {
	cluster, resolution := v.fleet.resolve(client)
	if v.seesClient(client, cluster) {
		answer = client.describe()
	} else {
		answer.Hidden = true
	}
	answer.Resolution, answer.Stale = resolution, v.fleet.hasStaleSource(client.ProviderCluster)
	answer.Provider = v.providerRef(client.ProviderCluster, client.ProviderNamespace, client.ProviderName)
	if resolution == api.ResolutionUnmanaged && !v.seesEveryCluster() {
		answer.ClusterID = nil
	}
	if answer.Hidden || cluster == nil {
		return answer, !answer.Provider.Hidden
	}
	answer.Cluster, answer.Local = &cluster.Name, cluster.Name == client.ProviderCluster
	answer.Confirmed = cluster.confirms(client)
	return answer, true
}

// seesClient hides an ambiguous or unmanaged client if any cluster that it could be is hidden.
func (v View) seesClient(client *Client, resolved *Cluster) bool {
	if resolved != nil {
		return v.sees(resolved.Name)
	}
	return !slices.ContainsFunc(v.fleet.clustersByAnyID.members(client.ClusterID), func(c *Cluster) bool {
		return !v.sees(c.Name)
	})
}
