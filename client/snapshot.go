package client

import (
	"context"
	"fmt"
	"maps"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/odf-topology/odf-topology/client/api"
)

// Cluster is all that a Cache knows of one cluster. Its slices and maps are shared: do not change them.
type Cluster struct {
	// Cluster has no labels and no claims, which the ManagedCluster has.
	api.Cluster
	// Providers are its own StorageClusters, and then the remote ones that it is a client of, the stale ones last.
	Providers []api.Provider
	// Clients are its entries in those providers' lists of clients.
	Clients []api.Client
	// Consumers are the clients that its own StorageClusters list.
	Consumers []api.Client
	// Pairs do not list the other pairs of their providerLink.
	Pairs []api.Pair
	// ClientInfo has its keys of MCO's odf-client-info.
	ClientInfo map[string]ClientInfoEntry
}

// ClientInfoEntry is one value of MCO's odf-client-info.
type ClientInfoEntry struct {
	// Value is the JSON that the ConfigMap would have.
	Value string
	// Stale is set if it comes from a provider whose facts are out of date.
	Stale bool
}

// lists are the answers that a Cache follows.
type lists struct {
	clusters   Answer[List[api.Cluster]]
	providers  Answer[List[api.Provider]]
	clients    Answer[List[api.Client]]
	pairs      Answer[List[api.Pair]]
	clientInfo Answer[api.ClientInfo]
}

// refreshed downloads only what has changed. The clusters come first, so theirs is the revision to watch from.
func (l lists) refreshed(ctx context.Context, c *Client) (next lists, err error) {
	if next.clusters, err = listIfChanged(ctx, c, "/clusters", url.Values{"view": {"lean"}}, l.clusters); err != nil {
		return l, err
	}
	if next.providers, err = listIfChanged(ctx, c, "/providers", nil, l.providers); err != nil {
		return l, err
	}
	if next.clients, err = listIfChanged(ctx, c, "/clients", nil, l.clients); err != nil {
		return l, err
	}
	if next.pairs, err = listIfChanged(ctx, c, "/pairs", url.Values{"linkPairs": {"0"}}, l.pairs); err != nil {
		return l, err
	}
	if next.clientInfo, err = getIfChanged(ctx, c, "/mco/client-info", nil, l.clientInfo); err != nil {
		return l, err
	}
	if next.isBehind(l) {
		return l, fmt.Errorf("%w: a replica answered with older facts than the cache has", ErrUnavailable)
	}
	return next, nil
}

// isBehind leaves the pairs out, whose age also goes back when one of their kinds can no longer be listed.
func (l lists) isBehind(known lists) bool {
	return isOlderList(l.clusters, known.clusters) || isOlderList(l.providers, known.providers) ||
		isOlderList(l.clients, known.clients) || l.clientInfo.Body.Revision != known.clientInfo.Body.Revision &&
		l.clientInfo.CollectedAt.Before(known.clientInfo.CollectedAt)
}

func isOlderList[T any](list, known Answer[List[T]]) bool {
	return list.Body.Revision != known.Body.Revision && list.CollectedAt.Before(known.CollectedAt)
}

// unread names the clusters that run ODF, and whose odf-info the service does not have.
func (l lists) unread() (names []string) {
	states := []api.State{api.StateAwaitingReport, api.StateConfigMapMissing, api.StateUnparsable}
	for _, cluster := range l.clusters.Body.Items {
		if slices.Contains(states, cluster.State) {
			names = append(names, cluster.Name)
		}
	}
	return names
}

// hidesClusters is true unless the service said of each answer that a look-up rests on that it is whole.
func (l lists) hidesClusters() bool { return !l.clusters.isWhole || !l.clientInfo.isWhole }

// collectedAt is that of the oldest list.
func (l lists) collectedAt() time.Time {
	return slices.MinFunc([]time.Time{
		l.clusters.CollectedAt, l.providers.CollectedAt, l.clients.CollectedAt, l.pairs.CollectedAt,
		l.clientInfo.CollectedAt,
	}, time.Time.Compare)
}

type snapshot map[string]*Cluster

func (l lists) byCluster() snapshot {
	s := snapshot{}
	for _, cluster := range l.clusters.Body.Items {
		s[cluster.Name] = &Cluster{Cluster: cluster}
	}
	for _, provider := range l.providers.Body.Items {
		s.edit(&provider.Cluster, func(c *Cluster) { c.Providers = append(c.Providers, provider) })
	}
	// A client that has moved is still listed by its dead provider, so the stale entries come last.
	for _, isStale := range []bool{false, true} {
		for _, client := range l.clients.Body.Items {
			if client.Stale == isStale {
				s.addClient(client)
			}
		}
	}
	for _, pair := range l.pairs.Body.Items {
		for _, side := range pair.Sides {
			s.edit(side.Cluster, func(c *Cluster) { c.Pairs = append(c.Pairs, pair) })
		}
	}
	info := l.clientInfo.Body
	for key, value := range info.Data {
		_, isStale := slices.BinarySearch(info.StaleKeys, key)
		s.edit(clusterOfKey(key), func(c *Cluster) {
			if c.ClientInfo == nil {
				c.ClientInfo = map[string]ClientInfoEntry{}
			}
			c.ClientInfo[key] = ClientInfoEntry{Value: value, Stale: isStale}
		})
	}
	return s
}

// clusterOfKey relies on a cluster's name having no underscore.
func clusterOfKey(key string) *string {
	cluster, _, _ := strings.Cut(key, "_")
	return &cluster
}

// edit passes over a cluster that is hidden, unmanaged, or newer than the list of clusters.
func (s snapshot) edit(name *string, edit func(*Cluster)) {
	if name != nil && s[*name] != nil {
		edit(s[*name])
	}
}

func (s snapshot) addClient(client api.Client) {
	var provider []api.Provider
	s.edit(client.Provider.Cluster, func(host *Cluster) {
		host.Consumers = append(host.Consumers, client)
		if i := slices.IndexFunc(host.Providers, referredBy(client.Provider)); i >= 0 {
			provider = host.Providers[i : i+1]
		}
	})
	s.edit(client.Cluster, func(c *Cluster) {
		c.Clients = append(c.Clients, client)
		if !slices.ContainsFunc(c.Providers, referredBy(client.Provider)) {
			c.Providers = append(c.Providers, provider...)
		}
	})
}

func referredBy(ref api.ProviderRef) func(api.Provider) bool {
	return func(p api.Provider) bool {
		return reflect.DeepEqual(ref, api.ProviderRef{Cluster: &p.Cluster, Namespace: p.Namespace, Name: &p.Name})
	}
}

func (s snapshot) names() []string { return slices.Sorted(maps.Keys(s)) }

// changedSince names the clusters that were added, changed or removed.
func (s snapshot) changedSince(old snapshot) []string {
	either := snapshot{}
	maps.Copy(either, old)
	maps.Copy(either, s)
	return slices.DeleteFunc(either.names(), func(name string) bool { return reflect.DeepEqual(s[name], old[name]) })
}
