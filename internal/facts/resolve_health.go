package facts

import (
	"slices"

	"github.com/odf-topology/odf-topology/pkg/aggregate"
)

// WithHealthOf lays the newer facts' availability, age, labels and storage health over a cluster's stored facts.
// It is what must not wait while the rest of a large edit does.
func WithHealthOf(stored, newer []aggregate.Fact) []aggregate.Fact {
	latest := recall(newer, "")
	clients := map[string]*aggregate.Client{}
	for _, client := range latest.content.clients {
		clients[client.Key()] = client
	}
	facts := slices.Clone(stored)
	for i, fact := range facts {
		switch fact := fact.(type) {
		case *aggregate.Cluster:
			cluster, now := *fact, latest.cluster
			cluster.Labels, cluster.Joined, cluster.Available = now.Labels, now.Joined, now.Available
			cluster.AvailabilityUnknown, cluster.UnavailableSince = now.AvailabilityUnknown, now.UnavailableSince
			cluster.HostedBy, cluster.DeletedAt = now.HostedBy, now.DeletedAt
			cluster.Network = now.Network
			if cluster.Agent != nil && now.Agent != nil {
				cluster.Agent = new(*cluster.Agent)
				cluster.Agent.FailedClients = now.Agent.FailedClients
				cluster.Agent.UnreadyClients = now.Agent.UnreadyClients
				cluster.Agent.HasFailedStorage = now.Agent.HasFailedStorage
			}
			// What is stored came from its own source, and is no fresher because another has taken over.
			if now.Source == fact.Source || now.Stale {
				cluster.Stale, cluster.StaleSince = now.Stale, now.StaleSince
			}
			facts[i] = &cluster
		case *aggregate.Provider:
			for _, now := range latest.content.providers {
				if now.Key() == fact.Key() {
					provider := *fact
					provider.Phase, provider.Health = now.Phase, now.Health
					provider.MirroringHealth, provider.Peers = now.MirroringHealth, now.Peers
					facts[i] = &provider
				}
			}
		case *aggregate.Client:
			// Only a turn for the worse, since a provider has hundreds of clients and all may flap.
			if now := clients[fact.Key()]; now != nil && now.IsFailing() && !fact.IsFailing() {
				facts[i] = now
			}
		}
	}
	return facts
}
