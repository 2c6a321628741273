package aggregate

import (
	"fmt"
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
	answer := s.describe()
	answer.Roles, answer.State, answer.Explanation = s.roles(), s.state(), known(v.explain(s))
	answer.Stale, answer.StaleSince = s.age()
	if s.ObservedAt == nil {
		for _, st := range s.storage {
			answer.ObservedAt = earliest(answer.ObservedAt, st.host.ObservedAt)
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
		return "ODF is installed, and ConfigMap odf-info is not there. ocs-operator writes it only after a " +
			"StorageCluster has reconciled."
	case state == api.StateAwaitingReport:
		return "It has the odfinfo claim, and neither the agent nor a view of odf-info has reported yet. Enable the " +
			"odf-topology addon on it."
	case len(s.twins) > 0 && len(v.fleet.clientsByID.members(s.ID)) > 0:
		return "A provider lists a client with its ID, which it shares with " + v.names(s.twins) +
			", so the client is given to neither."
	case s.Agent != nil && len(s.Agent.StorageClients) > 0:
		return "It has a StorageClient that no provider known to this hub lists."
	case s.Source != api.SourceNone:
		return "Its source reports no StorageCluster in odf-info, and no provider lists it as a client."
	case s.ID == "":
		return "It has no ODF claim, and no cluster ID by which a provider could list it as a client."
	}
	return "It has no ODF claim on the hub, and no provider lists it as a client. If it does run ODF, enable the " +
		"odf-topology addon on it."
}
