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
				Phase: app.Status.Phase, Progression: app.Status.Progression,
				Arrived:   app.Annotations[deployedOn] == to,
				Available: meta.IsStatusConditionTrue(app.Status.Conditions, "Available"),
				PeerReady: meta.IsStatusConditionTrue(app.Status.Conditions, "PeerReady"),
			})
		}
	}
	return all
}

// One run may pass a status too fast to be read, so each must be in some run, and in none out of order.
func TestTheStandInDoesOnlyWhatRamenDidAndInItsOrder(t *testing.T) {
	for isDiscovered, scenarios := range map[bool][]string{
		false: {"healthy-managed", "healthy-volsync", "healthy-consistency-group", "healthy-metro"},
		true:  {"healthy-discovered", "healthy-recipe"},
	} {
		for action, to := range map[string]string{"Failover": recording.West, "Relocate": recording.East} {
			var seen []Status
			for _, scenario := range scenarios {
				written, positions := recorded(t, scenario, to), []int{}
				for _, status := range sequence(action, isDiscovered) {
					if at := slices.Index(written, status); at >= 0 {
						seen, positions = append(seen, status), append(positions, at)
					}
				}
				require.IsIncreasing(t, positions, "%s in %s", action, scenario)
			}
			require.Subset(t, seen, sequence(action, isDiscovered), "%s in %s", action, scenarios)
		}
	}
}
