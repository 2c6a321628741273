//go:build integration

package compat

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func (s *service) items(t *testing.T, route string) (items []object) {
	for _, item := range s.get(t, route)["items"].([]any) {
		items = append(items, item.(object))
	}
	return items
}

// inventsNothing asks about the data of a release that had no /applications, now and at each recorded time.
// What it did not store is unknown: that is neither an all-clear nor a finding.
func (s *service) inventsNothing(t *testing.T, recorded answers, contract string) {
	if strings.Contains(contract, "/applications:") {
		return
	}
	// The recorded fleet does lack its DRClusters, and has a fence, which the release stored and did not judge.
	requireFounded := func(verdict object) {
		if verdict["code"] != "DRClusterMissing" && verdict["code"] != "ClusterFenced" {
			require.Regexp(t, `\b`+verdict["code"].(string)+`[],]`, contract, verdict["message"])
		}
	}
	queries := []string{""}
	for route := range recorded.History {
		if query, isPast := strings.CutPrefix(route, "/clusters"); isPast {
			queries = append(queries, query)
		}
	}
	for _, query := range queries {
		applications := s.items(t, "/applications"+query)
		require.NotEmpty(t, applications, query)
		for _, app := range applications {
			one := s.get(t, "/applications/apps/"+app["name"].(string)+query)
			require.Equal(t, app, without(one, "checks", "volumes", "description"))
			require.Equal(t, "Unknown", app["rpo"], app)
			require.Nil(t, app["lastSyncTime"], app)
			require.NotEqual(t, "Protected", app["protection"], app)
			for _, reason := range app["failover"].(object)["reasons"].([]any) {
				requireFounded(reason.(object))
			}
		}
		require.NotEmpty(t, s.items(t, "/policies"+query), query)
		require.Zero(t, s.get(t, "/summary"+query)["applications"].(object)["Protected"], query)
		for _, finding := range s.items(t, "/findings"+query) {
			requireFounded(finding)
		}
	}
}
