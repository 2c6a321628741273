package aggregate

import (
	"cmp"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/moment"
)

// ClusterFilter narrows Clusters. A nil field lets all pass, here and in the other filters.
type ClusterFilter struct {
	Role   *api.Role
	State  *api.State
	Stale  *bool
	Labels labels.Selector
}

// Clusters lists the ManagedClusters by name.
func (v View) Clusters(filter ClusterFilter) []api.Cluster {
	answers := []api.Cluster{}
	for cluster := range v.fleet.clusters.all() {
		if filter.Labels != nil && !filter.Labels.Matches(labels.Set(cluster.Labels)) || !v.sees(cluster.Name) {
			continue
		}
		s := v.fleet.side(cluster)
		if passes(filter.State, s.state()) && passes(filter.Stale, s.isStale()) && (filter.Role == nil || slices.Contains(s.roles(), *filter.Role)) {
			answers = append(answers, v.describeCluster(s))
		}
	}
	return answers
}

// Cluster describes one ManagedCluster.
func (v View) Cluster(name string) (api.Cluster, error) {
	cluster, err := v.find(name)
	if err != nil {
		return api.Cluster{}, err
	}
	return v.describeCluster(v.fleet.side(cluster)), nil
}

func (v View) describeCluster(s side) api.Cluster {
	answer := api.Cluster{
		Name: s.Name, ID: known(s.ID), Labels: orEmpty(s.Labels), Claims: orEmpty(s.Claims), Available: s.Available,
		Roles: s.roles(), State: s.state(), Explanation: known(v.explain(s)), Source: s.Source, ObservedAt: s.ObservedAt,
		StorageClasses: []api.StorageClass{},
	}
	answer.Stale, answer.StaleSince = s.age()
	if s.ObservedAt == nil {
		for _, st := range s.storage {
			answer.ObservedAt = moment.Earliest(answer.ObservedAt, st.host.ObservedAt)
		}
	}
	if s.Agent != nil {
		for _, class := range s.Agent.StorageClasses {
			answer.StorageClasses = append(answer.StorageClasses, api.StorageClass{Name: class.Name, Provisioner: class.Provisioner, StorageID: known(class.StorageID)})
		}
	}
	return answer
}

func orEmpty(values map[string]string) map[string]string {
	if values == nil {
		return map[string]string{}
	}
	return values
}

// explain says why a cluster is shown without a provider of its own.
func (v View) explain(s side) string {
	switch state := s.state(); {
	case state == api.StateReported:
		return ""
	case state == api.StateUnparsable:
		return fmt.Sprintf("No key of its odf-info parses. Key %q: %s.", s.BadKeys[0].Key, s.BadKeys[0].Error)
	case state == api.StateClientOnly:
		return "It has no StorageCluster of its own, and gets its storage from " + v.names(s.hosts()) + "."
	case s.ForeignReportID != "" && s.Source == api.SourceNone:
		return "The StorageReport in its namespace carries another cluster's ID, and is not used."
	case state == api.StateConfigMapMissing:
		return "ODF is installed, and ConfigMap odf-info is not there. ocs-operator writes it only after a StorageCluster has reconciled."
	case state == api.StateAwaitingReport:
		return "It has the odfinfo claim, and neither the agent nor a view of odf-info has reported yet. Enable the odf-topology addon on it."
	case len(s.twins) > 0 && len(v.fleet.clientsByID.members(s.ID)) > 0:
		return "A provider lists a client with its ID, which it shares with " + v.names(s.twins) + ", so the client is given to neither."
	case s.Agent != nil && len(s.Agent.StorageClients) > 0:
		return "It has a StorageClient that no provider known to this hub lists."
	case s.Source != api.SourceNone:
		return "Its source reports no StorageCluster in odf-info, and no provider lists it as a client."
	case s.ID == "":
		return "It has no ODF claim, and no cluster ID by which a provider could list it as a client."
	}
	return "It has no ODF claim on the hub, and no provider lists it as a client. If it does run ODF, enable the odf-topology addon on it."
}

// ProviderFilter narrows Providers.
type ProviderFilter struct{ Cluster, FSID, DeploymentType *string }

// Providers lists the providers by cluster, namespace and name.
func (v View) Providers(filter ProviderFilter) []api.Provider {
	answers := []api.Provider{}
	for p := range v.fleet.providers.all() {
		if !passes(filter.Cluster, p.Cluster) || !passes(filter.FSID, p.FSID) || !passes(filter.DeploymentType, p.DeploymentType) || !v.sees(p.Cluster) {
			continue
		}
		pools := make([]api.Pool, len(p.Pools))
		for i, pool := range p.Pools {
			pools[i] = api.Pool{Name: pool.Name, MirrorEnabled: pool.MirrorEnabled, MirroringHealth: known(pool.MirroringHealth)}
		}
		answers = append(answers, api.Provider{
			Cluster: p.Cluster, Namespace: known(p.Namespace), Name: p.Name, Version: known(p.Version),
			DeploymentType: known(p.DeploymentType), FSID: known(p.FSID), Endpoint: known(p.Endpoint), PublicEndpoint: known(p.PublicEndpoint),
			Pools: pools, Phase: known(p.Phase), Health: known(p.Health), Stale: v.fleet.hasStaleSource(p.Cluster),
		})
	}
	return answers
}

func (f *Fleet) hasStaleSource(name string) bool {
	cluster := f.cluster(name)
	return cluster != nil && cluster.Stale
}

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
		if shown && matches(filter.Cluster, answer.Cluster) && matches(filter.Provider, answer.Provider.Cluster) && passes(filter.Resolution, answer.Resolution) {
			answers = append(answers, answer)
		}
	}
	slices.SortStableFunc(answers, func(a, b api.Client) int {
		return cmp.Or(compareKnown(a.Provider.Cluster, b.Provider.Cluster), compareKnown(a.Provider.Namespace, b.Provider.Namespace),
			compareKnown(a.Provider.Name, b.Provider.Name), compareKnown(a.Cluster, b.Cluster), compareKnown(a.Name, b.Name))
	})
	return answers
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
	answer = api.Client{
		Resolution: resolution, Stale: v.fleet.hasStaleSource(client.ProviderCluster),
		Provider: v.providerRef(client.ProviderCluster, client.ProviderNamespace, client.ProviderName),
		Hidden:   !v.seesClient(client, cluster),
	}
	if answer.Hidden {
		return answer, !answer.Provider.Hidden
	}
	answer.Name, answer.ClientID, answer.ClusterID, answer.State = known(client.Name), known(client.ClientID), known(client.ClusterID), known(client.State)
	if resolution == api.ResolutionUnmanaged && !v.seesEveryCluster() {
		answer.ClusterID = nil
	}
	if cluster == nil {
		return answer, !answer.Provider.Hidden
	}
	answer.Cluster, answer.Local, answer.Confirmed = &cluster.Name, cluster.Name == client.ProviderCluster, cluster.confirms(client)
	return answer, true
}

// seesClient hides an ambiguous or unmanaged client if any cluster that it could be is hidden.
func (v View) seesClient(client *Client, resolved *Cluster) bool {
	if resolved != nil {
		return v.sees(resolved.Name)
	}
	return !slices.ContainsFunc(v.fleet.clustersByAnyID.members(client.ClusterID), func(c *Cluster) bool { return !v.sees(c.Name) })
}

// confirms is nil if there is no agent to ask, or no UID to ask about.
func (c *Cluster) confirms(client *Client) *bool {
	if c.Agent == nil || client.ClientID == "" {
		return nil
	}
	return new(slices.Contains(c.Agent.StorageClients, client.ClientID))
}
