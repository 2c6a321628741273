package facts_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/internal/facts"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
)

func TestNoFailureWaitsBehindALargeEdit(t *testing.T) {
	stored := []aggregate.Fact{
		&aggregate.Cluster{Name: "a", Agent: &aggregate.AgentFacts{}},
		&aggregate.Provider{Cluster: "a", Version: "old"},
		&aggregate.Client{ProviderCluster: "a", Name: "fails"},
		&aggregate.Client{ProviderCluster: "a", Name: "heals", MirroringHealth: "ERROR"},
	}
	cluster := &aggregate.Cluster{
		Name: "a", AvailabilityUnknown: true, Network: &aggregate.Condition{Status: "False"},
		Agent: &aggregate.AgentFacts{FailedClients: []string{"client"}},
	}
	provider := aggregate.Provider{
		Cluster: "a", Version: "new", MirroringHealth: "ERROR",
		Peers: []aggregate.StorageClusterPeer{{State: "Failed"}},
	}
	failing := &aggregate.Client{ProviderCluster: "a", Name: "fails", MirroringHealth: "WARNING"}
	got := facts.WithHealthOf(stored, []aggregate.Fact{
		cluster, new(provider), failing, &aggregate.Client{ProviderCluster: "a", Name: "heals", MirroringHealth: "OK"},
	})
	provider.Version = "old"
	require.Equal(t, []aggregate.Fact{cluster, &provider, failing, stored[3]}, got)
}
