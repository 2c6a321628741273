package facts

import (
	"slices"

	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

// WithHealthOf lays the newer facts' availability, age, labels and storage health over a cluster's stored facts.
// It is what must not wait while the rest of a large edit does.
func WithHealthOf(stored, newer []inventory.Fact) []inventory.Fact {
	latest := recall(newer, "")
	clients := map[string]*inventory.Client{}
	for _, client := range latest.content.clients {
		clients[client.Key()] = client
	}
	facts := slices.Clone(stored)
	for i, fact := range facts {
		switch fact := fact.(type) {
		case *inventory.Cluster:
			// All that is not named here passes, so a new field does.
			cluster, now := *latest.cluster, latest.cluster
			cluster.ID, cluster.Claims, cluster.ForeignReportID = fact.ID, fact.Claims, fact.ForeignReportID
			cluster.Keys, cluster.BadKeys = fact.Keys, fact.BadKeys
			cluster.InfoMissing, cluster.InfoWriter = fact.InfoMissing, fact.InfoWriter
			cluster.Source, cluster.ObservedAt, cluster.SeenCurrent = fact.Source, fact.ObservedAt, fact.SeenCurrent
			cluster.Agent = withAgentHealthOf(fact.Agent, now.Agent)
			// What is stored came from its own source, and is no fresher because another has taken over.
			if now.Source != fact.Source && !now.Stale {
				cluster.Stale, cluster.StaleSince = fact.Stale, fact.StaleSince
			}
			facts[i] = &cluster
		case *inventory.Provider:
			for _, now := range latest.content.providers {
				if now.Key() == fact.Key() {
					provider := *fact
					provider.Phase, provider.Health = now.Phase, now.Health
					provider.MirroringHealth, provider.Peers = now.MirroringHealth, now.Peers
					facts[i] = &provider
				}
			}
		case *inventory.Client:
			// Only a turn for the worse, since a provider has hundreds of clients and all may flap.
			if now := clients[fact.Key()]; now != nil && now.IsFailing() && !fact.IsFailing() {
				facts[i] = now
			}
		}
	}
	return facts
}

func withAgentHealthOf(stored, now *inventory.AgentFacts) *inventory.AgentFacts {
	if stored == nil || now == nil {
		return stored
	}
	agent := *now
	agent.HasClaim, agent.StorageClusters = stored.HasClaim, stored.StorageClusters
	agent.StorageClients, agent.StorageClasses = stored.StorageClients, stored.StorageClasses
	if now.Protection != nil && stored.Protection != nil {
		agent.Protection = new(*now.Protection)
		agent.Protection.Namespaces = stored.Protection.Namespaces
	}
	return &agent
}
