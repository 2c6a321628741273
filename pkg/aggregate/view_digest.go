package aggregate

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"maps"
	"slices"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/phrase"
)

// Digest changes when an answer for this caller does, and for nothing that it could not learn by asking. Sync times and
// lags are left out, since they change all the time.
func (v View) Digest() string {
	v = v.At(nil, inventory.SyncTimes{})
	clusters := v.Clusters(ClusterFilter{})
	hash := sha256.New()
	_ = json.NewEncoder(hash).Encode([]any{ // All of it is JSON in some answer.
		clusters, v.pairingInputs(clusters), v.Providers(ProviderFilter{}), v.Clients(ClientFilter{}),
		v.Pairs(PairFilter{LinkPairs: new(0)}), v.Findings(FindingFilter{}), v.Applications(ApplicationFilter{}),
		v.Policies(nil), v.Summary(),
	})
	return hex.EncodeToString(hash.Sum(nil)[:12])
}

// pairingInputs stands in for the pairings, which are too many to list. It has what they rest on besides the lists.
func (v View) pairingInputs(clusters []api.Cluster) []string {
	if len(clusters) < 2 {
		return nil
	}
	release, _ := v.fleet.MCORelease()
	inputs := []string{release.String()}
	for _, cluster := range clusters {
		hosts := v.peeredHostsOf(v.fleet.Side(v.fleet.Cluster(cluster.Name)))
		inputs = append(inputs, v.word(phrase.Clusters("other", slices.Sorted(maps.Keys(hosts)))).Text)
	}
	return inputs
}
