//go:build integration

package service

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/store"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

// checkHistory replays a watcher's changes. Each must start from the last one's result, no provider may go back
// to an earlier edit, and after each revision a provider's clients must be those of its edit.
func (m *model) checkHistory(t *testing.T, changes []api.Change) {
	t.Helper()
	facts, edits, newest := map[string]*json.RawMessage{}, map[string]int{}, map[string]int{}
	for _, fact := range story.Fleet().Facts() { // An empty hub has one fact, that there is no MCO.
		facts[fmt.Sprint(fact.Kind(), " ", fact.Key())] = new(json.RawMessage(odftest.JSON(fact)))
	}
	var last int64
	for i, change := range changes {
		cursor, err := store.ParseCursor(change.Revision)
		require.NoError(t, err)
		require.True(t, i == 0 || cursor.Revision.Number-last == 0 || cursor.Revision.Number-last == 1,
			"revision %s follows %d", change.Revision, last)
		last = cursor.Revision.Number
		key := string(change.Kind) + " " + change.Key
		require.Equal(t, facts[key], change.Before, "%s at %s", key, change.Revision)
		require.NotEqual(t, change.Before, change.After)
		facts[key] = change.After
		if change.After == nil {
			delete(facts, key)
		}

		if change.Kind == api.FactKindProvider && change.After == nil {
			delete(edits, change.Clusters[0])
		} else if change.Kind == api.FactKindProvider {
			cluster := change.Clusters[0]
			var provider struct{ Version string }
			require.NoError(t, json.Unmarshal(*change.After, &provider))
			edits[cluster], err = strconv.Atoi(strings.TrimPrefix(provider.Version, "4.21."))
			require.NoError(t, err)
			require.GreaterOrEqual(t, edits[cluster], newest[cluster], "%s went back at %s", cluster, change.Revision)
			newest[cluster] = edits[cluster]
		}
		if i+1 < len(changes) && changes[i+1].Revision == change.Revision {
			continue
		}
		var want, got []string
		for cluster, edit := range edits {
			for _, client := range append([]string{cluster}, m.clientsAt[edit]...) {
				want = append(want, fmt.Sprintf("Client %s/openshift-storage/ocs-storagecluster/id-%s/client/0",
					cluster, client))
			}
		}
		for key := range facts {
			if strings.HasPrefix(key, "Client ") {
				got = append(got, key)
			}
		}
		require.Equal(t, slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got)), "at %s",
			change.Revision)
	}
	for name, present := range m.clusters {
		require.Equal(t, present.edit, edits[name], name)
	}
	require.Len(t, edits, len(m.clusters))
}
