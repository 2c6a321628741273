package aggregate

import (
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/odf-topology/odf-topology/api"
)

// ClusterFilter narrows Clusters. A nil field lets all pass, here and in the other filters.
type ClusterFilter struct {
	Role   *api.Role
	State  *api.State
	Stale  *bool
	Labels labels.Selector
	// Lean leaves the labels and the claims empty.
	Lean bool
}

// Clusters lists the ManagedClusters by name.
func (v View) Clusters(filter ClusterFilter) []api.Cluster {
	answers := []api.Cluster{}
	for cluster := range v.fleet.clusters.all() {
		if filter.Labels != nil && !filter.Labels.Matches(labels.Set(cluster.Labels)) || !v.sees(cluster.Name) {
			continue
		}
		s := v.fleet.side(cluster)
		if passes(filter.State, s.state()) && passes(filter.Stale, s.isStale()) && (filter.Role == nil ||
			slices.Contains(s.roles(), *filter.Role)) {
			answers = append(answers, v.describeCluster(s, filter.Lean))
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
	return v.describeCluster(v.fleet.side(cluster), false), nil
}

func (v View) describeCluster(s side, isLean bool) api.Cluster {
	answer := s.describe()
	answer.Roles, answer.State, answer.Explanation = s.roles(), s.state(), known(v.explain(s).text)
	answer.Stale, answer.StaleSince = s.age()
	if s.ObservedAt == nil {
		for _, st := range s.storage {
			answer.ObservedAt = earliest(answer.ObservedAt, st.host.ObservedAt)
		}
	}
	if isLean {
		answer.Labels, answer.Claims = map[string]string{}, map[string]string{}
	}
	if s = s.confirmed(); s.hasStorage() {
		// A client that has moved is still listed by its dead provider.
		st := slices.MinFunc(s.storage, func(a, b storage) int { return compareBools(a.host.Stale, b.host.Stale) })
		answer.Provider = new(v.providerRef(st.provider.Cluster, st.provider.Namespace, st.provider.Name))
		answer.Version = known(st.provider.Version)
		if st.client != nil {
			answer.ClientName = known(st.client.Name)
		}
	}
	answer.Health, answer.Partners = known(s.health()), v.visible(v.fleet.partnersOf(s.Name))
	isPaired := v.fleet.isPaired(s.Name)
	if isPaired || v.fleet.knowsAll(kindMirrorPeer) && v.fleet.knowsAll(kindDRPolicy) {
		answer.Paired = &isPaired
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
func (v View) explain(s side) phrase {
	switch state := s.state(); {
	case state == api.StateReported:
		return phrase{}
	case state == api.StateUnparsable:
		return say("No key of its odf-info parses. Key %s: %s.", quoted("key", s.BadKeys[0].Key),
			value("detail", s.BadKeys[0].Error)).because("Unparsable")
	case state == api.StateClientOnly:
		return say("It has no StorageCluster of its own, and gets its storage from %s.",
			v.names("provider", s.hosts())).because("ClientOnly")
	case s.ForeignReportID != "" && s.Source == api.SourceNone:
		return say("The StorageReport in its namespace carries another cluster's ID, and is not used.").
			because("ForeignReport")
	case state == api.StateConfigMapMissing:
		return say("ODF is installed, and ConfigMap odf-info is not there. ocs-operator writes it only after a " +
			"StorageCluster has reconciled.").because("ConfigMapMissing")
	case state == api.StateAwaitingReport:
		return say("It has the odfinfo claim, and neither the agent nor a view of odf-info has reported yet. Enable " +
			"the odf-topology addon on it.").because("AwaitingReport")
	case len(s.twins) > 0 && len(v.fleet.clientsByID.members(s.ID)) > 0:
		return say("A provider lists a client with its ID, which it shares with %s, so the client is given to neither.",
			v.names("other", s.twins)).because("AmbiguousIdentity")
	case s.Agent != nil && len(s.Agent.StorageClients) > 0:
		return say("It has a StorageClient that no provider known to this hub lists.").because("ProviderUnknown")
	case s.Source != api.SourceNone:
		return say("Its source reports no StorageCluster in odf-info, and no provider lists it as a client.").
			because("NoneReported")
	case s.ID == "":
		return say("It has no ODF claim, and no cluster ID by which a provider could list it as a client.").
			because("NoClusterID")
	}
	return say("It has no ODF claim on the hub, and no provider lists it as a client. If it does run ODF, enable the " +
		"odf-topology addon on it.").because("NoClaim")
}
