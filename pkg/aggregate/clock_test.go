package aggregate_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	. "github.com/odf-topology/odf-topology/test/harness/story"
)

func TestRPOHasRamensLimits(t *testing.T) {
	for _, c := range []struct {
		interval string
		lag      time.Duration
		want     api.RPO
	}{
		{"5m", 10 * time.Minute, "Met"},
		{"5m", 10*time.Minute + time.Second, "Warning"},
		{"5m", 15*time.Minute - time.Second, "Warning"},
		{"5m", 15 * time.Minute, "Critical"},
		{"2h", 5 * time.Hour, "Warning"},
		{"1d", 72 * time.Hour, "Critical"},
		{"999999999d", 72 * time.Hour, "Met"},
		{"5m", -time.Minute, "Met"},
		{"5m", -time.Hour, "Unknown"},
		{"5s", time.Hour, "Unknown"},
		{"0m", time.Hour, "Unknown"}, // ODF schedules no mirroring for it.
	} {
		app := &inventory.Application{LastSyncTime: new(Noon.Add(-c.lag))}
		timed, _ := app.At(Noon, &inventory.DRPolicy{Interval: c.interval, HasAsyncClasses: true})
		require.Equal(t, c.want, timed.RPO, c)
	}
}

func TestNothingChangesBeforeTheDeadline(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		around := func(label string) *time.Time {
			return new(Noon.Add(time.Duration(rapid.IntRange(-40, 15).Draw(t, label)) * time.Minute))
		}
		app := &inventory.Application{
			Action: "Relocate", Phase: rapid.SampledFrom([]string{"Relocating", "Relocated"}).Draw(t, "phase"),
			LastSyncTime: around("sync"), ActionStartTime: around("start"), ActionEndTime: around("end"),
			Protected: &inventory.Condition{Status: "False", Reason: "Progressing", Since: around("since")},
		}
		policy := &inventory.DRPolicy{Interval: "5m"}
		timed, deadline := app.At(Noon, policy)
		for moment := Noon; moment.Before(Noon.Add(time.Hour)); moment = moment.Add(30 * time.Second) {
			later, next := app.At(moment, policy)
			if deadline.IsZero() || moment.Before(deadline) {
				require.Equal(t, timed, later)
			} else {
				timed, deadline = later, next
			}
		}
	})
}

func TestOneFindingForEachPolicyAndDirection(t *testing.T) {
	c := healthy(shape{internalStorage, "4.21.2"})
	late := func(name, home string, lag time.Duration) Thing {
		return Application(name, "a", "b").Prefers(home).SyncedAt(Noon.Add(-lag))
	}
	c.more = Parts{
		late("late", "a", 11*time.Minute), late("worst", "a", time.Hour), late("back", "b", 12*time.Minute),
		Application("new", "a", "b"),
	}
	view := c.view()
	found := view.Findings(aggregate.FindingFilter{})
	require.Equal(t, []string{"error SyncBehind a,b", "warning EvidenceMissing a,b", "warning SyncBehind a,b"},
		findings(view))
	require.Equal(t, 2, found[0].Applications)
	require.Contains(t, found[0].Message, "60m ago")

	require.Equal(t, []string{"worst", "back", "late", "new", "shop"},
		each(view.Applications(aggregate.ApplicationFilter{ByLag: true}), func(a api.Application) string {
			return a.Name
		}))
	require.Equal(t, map[string]time.Duration{"policy-a-b": time.Hour}, view.WorstLags())
	counts := api.ProtectionCounts{Protected: 1, AtRisk: 2, Unknown: 1, Unprotected: 1}
	require.Equal(t, counts, view.Policies(nil)[0].Applications)
	require.Equal(t, api.Summary{
		Applications: counts, Pairs: api.PairCounts{Ready: 1}, Clusters: api.ClusterCounts{Total: 2},
		Coverage:     &api.CoverageCounts{},
		ClustersDown: []string{}, States: map[string]int{"Running": 5}, ListsApplications: true,
		Findings: api.FindingCounts{Error: 1, Warning: 2}, WorstFindings: found, UnknownKinds: []string{},
	}, view.Summary())
}
