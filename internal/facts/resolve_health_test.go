package facts_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/internal/facts"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

func TestNoFailureWaitsBehindALargeEdit(t *testing.T) {
	stored := []inventory.Fact{
		&inventory.Cluster{Name: "a", Agent: &inventory.AgentFacts{}},
		&inventory.Provider{Cluster: "a", Version: "old"},
		&inventory.Client{ProviderCluster: "a", Name: "fails"},
		&inventory.Client{ProviderCluster: "a", Name: "heals", MirroringHealth: "ERROR"},
	}
	cluster := &inventory.Cluster{
		Name: "a", AvailabilityUnknown: true, Network: &inventory.Condition{Status: "False"},
		Agent: &inventory.AgentFacts{FailedClients: []string{"client"}},
	}
	provider := inventory.Provider{
		Cluster: "a", Version: "new", MirroringHealth: "ERROR",
		Peers: []inventory.StorageClusterPeer{{State: "Failed"}},
	}
	failing := &inventory.Client{ProviderCluster: "a", Name: "fails", MirroringHealth: "WARNING"}
	got := facts.WithHealthOf(stored, []inventory.Fact{
		cluster, new(provider), failing, &inventory.Client{ProviderCluster: "a", Name: "heals", MirroringHealth: "OK"},
	})
	provider.Version = "old"
	require.Equal(t, []inventory.Fact{cluster, &provider, failing, stored[3]}, got)
}
