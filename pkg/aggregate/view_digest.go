package aggregate

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"maps"
	"slices"
)

// Digest changes when an answer for this caller does, and for nothing that is hidden from it. Sync times and lags are
// left out, since they change all the time.
func (v View) Digest() string {
	v = v.At(nil, SyncTimes{})
	clusters := v.Clusters(ClusterFilter{})
	// Pairings are too many to list, and rest on these two besides.
	release, _ := v.fleet.mcoRelease()
	peerings := make([]string, len(clusters))
	for i, cluster := range clusters {
		hosts := v.peeredHostsOf(v.fleet.side(v.fleet.cluster(cluster.Name)))
		peerings[i] = v.names("other", slices.Sorted(maps.Keys(hosts))).text
	}
	hash := sha256.New()
	_ = json.NewEncoder(hash).Encode([]any{ // All of it is JSON in some answer.
		clusters, release.String(), peerings, v.Providers(ProviderFilter{}), v.Clients(ClientFilter{}),
		v.Pairs(PairFilter{LinkPairs: new(0)}), v.Findings(FindingFilter{}), v.Applications(ApplicationFilter{}),
		v.Policies(nil), v.Summary(),
	})
	return hex.EncodeToString(hash.Sum(nil)[:12])
}
