package standin

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/api/meta"

	"github.com/odf-topology/odf-topology/test/harness/recording"
)

// recorded gives what the real Ramen wrote, as it reads for an action that leads to a cluster.
func recorded(t *testing.T, scenario, to string) (all []Status) {
	r, err := recording.Load("4.22", scenario)
	require.NoError(t, err)
	for _, state := range r.States {
		for _, raw := range state.Hub {
			var app ramenObject
			if json.Unmarshal(raw, &app) != nil || app.Spec.Action == "" {
				continue
			}
			all = append(all, Status{
				Phase: app.Status.Phase, Progression: app.Status.Progression, Arrived: app.Annotations[deployedOn] == to,
				Available: meta.IsStatusConditionTrue(app.Status.Conditions, "Available"),
				PeerReady: meta.IsStatusConditionTrue(app.Status.Conditions, "PeerReady"),
			})
		}
	}
	return all
}

func TestTheStandInDoesOnlyWhatRamenDidAndInItsOrder(t *testing.T) {
	for scenario, isDiscovered := range map[string]bool{"healthy-managed": false, "healthy-discovered": true} {
		for action, to := range map[string]string{"Failover": recording.West, "Relocate": recording.East} {
			rest := slices.Compact(recorded(t, scenario, to))
			for _, status := range sequence(action, isDiscovered) {
				at := slices.Index(rest, status)
				require.NotEqual(t, -1, at, "%s, %s: %+v is not among %+v", scenario, action, status, rest)
				rest = rest[at:]
			}
		}
	}
}
