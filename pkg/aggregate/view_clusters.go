package aggregate

import (
	"slices"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/causes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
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
	for cluster := range v.fleet.AllClusters() {
		if filter.Labels != nil && !filter.Labels.Matches(labels.Set(cluster.Labels)) || !v.sees(cluster.Name) {
			continue
		}
		s := v.fleet.Side(cluster)
		if passes(filter.State, s.State()) && passes(filter.Stale, s.IsStale()) && (filter.Role == nil ||
			slices.Contains(s.Roles(), *filter.Role)) {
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
	return v.describeCluster(v.fleet.Side(cluster), false), nil
}

func (v View) describeCluster(s inventory.Side, isLean bool) api.Cluster {
	answer := storedCluster(s.Cluster)
	answer.Roles, answer.State, answer.Explanation = s.Roles(), s.State(),
		generic.NilIfEmpty(v.word(causes.WhyNoProvider(v.fleet, s)).Text)
	answer.Stale, answer.StaleSince = s.Age()
	if s.ObservedAt == nil {
		for _, st := range s.Storage {
			answer.ObservedAt = generic.Earliest(answer.ObservedAt, st.Host.ObservedAt)
		}
	}
	if isLean {
		answer.Labels, answer.Claims = map[string]string{}, map[string]string{}
	}
	if s = s.Confirmed(); s.HasStorage() {
		// A client that has moved is still listed by its dead provider.
		st := slices.MinFunc(s.Storage, func(a, b inventory.Storage) int {
			return generic.CompareBools(a.Host.Stale, b.Host.Stale)
		})
		answer.Provider = new(v.providerRef(st.Provider.Cluster, st.Provider.Namespace, st.Provider.Name))
		answer.Version = generic.NilIfEmpty(st.Provider.Version)
		if st.Client != nil {
			answer.ClientName = generic.NilIfEmpty(st.Client.Name)
		}
	}
	answer.Health, answer.Partners = generic.NilIfEmpty(healthOf(s)), v.visible(v.fleet.PartnersOf(s.Name))
	isPaired := v.fleet.IsPaired(s.Name)
	if isPaired || v.fleet.KnowsAllPairs() {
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

// storedCluster gives the fields that an answer shows as they are stored.
func storedCluster(c *inventory.Cluster) api.Cluster {
	answer := api.Cluster{
		Name: c.Name, ID: generic.NilIfEmpty(c.ID), Labels: orEmpty(c.Labels), Claims: orEmpty(c.Claims),
		Available:           c.Available,
		AvailabilityUnknown: c.AvailabilityUnknown,
		Source:              c.Source, ObservedAt: c.ObservedAt, StorageClasses: []api.StorageClass{},
	}
	if c.Agent != nil {
		for _, class := range c.Agent.StorageClasses {
			answer.StorageClasses = append(answer.StorageClasses,
				api.StorageClass{
					Name: class.Name, Provisioner: class.Provisioner, StorageID: generic.NilIfEmpty(class.StorageID),
				})
		}
	}
	return answer
}

// healthOf is in Ceph's words, or empty. Stale facts do not show that all is well.
func healthOf(s inventory.Side) string {
	switch {
	case !causes.StorageFailure(s).IsEmpty():
		return "HEALTH_ERR"
	case !s.HasStorage() || s.IsStale() || s.IsCutOff():
		return ""
	}
	return s.Storage[0].Provider.Health
}
