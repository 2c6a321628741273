//go:build integration

package store

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/test/harness/database"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

func reportedAt(minute int) func(*story.Cluster) {
	return func(c *story.Cluster) {
		c.Report.ChangedAt.Time = story.Morning.Add(time.Duration(minute) * time.Minute)
	}
}

func (f fixture) count(t require.TestingT, table string) (rows int) {
	require.NoError(t, f.pool.QueryRow(f.ctx, "SELECT count(*) FROM "+table).Scan(&rows))
	return rows
}

func TestANewReportTimeDoesNotStoreItsClusterAgain(t *testing.T) {
	f := setup(t)
	for minute := range 5 {
		f.become(t, story.Provider("a", "b").With(reportedAt(minute)), story.Plain("b").With(story.Silent))
	}
	require.Equal(t, 2, f.count(t, "clusters"))
	for _, name := range []string{"a", "b"} {
		var observed time.Time
		require.NoError(t, f.pool.QueryRow(f.ctx, "SELECT observed_at FROM current_clusters WHERE name = $1", name).
			Scan(&observed))
		require.Equal(t, story.Morning.Add(4*time.Minute), observed, "a client has its provider's time")
	}

	f.become(t, story.Plain("other"))
	f.become(t, story.Plain("another"))
	require.NoError(t, f.Prune(f.ctx, 0))
	require.Zero(t, f.count(t, "cluster_observations"))
}

func TestReportTimesSurviveInThePastTheFeedAndPruning(t *testing.T) {
	f := setup(t)
	type state struct {
		Revision
		fleet *inventory.Fleet
	}
	rapid.Check(t, func(attempt *rapid.T) {
		var states []state
		for range 4 {
			parts := story.Parts{story.Plain("always")}
			if rapid.IntRange(0, 5).Draw(attempt, "absent") != 3 {
				parts = append(parts, story.Provider("a").With(reportedAt(rapid.IntRange(0, 3).Draw(attempt, "minute")),
					func(c *story.Cluster) { c.NoClaim = rapid.IntRange(0, 5).Draw(attempt, "edited") == 3 }))
			}
			revision, fleet := f.become(attempt, parts...)
			states = append(states, state{revision, fleet})
		}
		kept := rapid.IntRange(0, len(states)-1).Draw(attempt, "first kept")
		_, err := f.pool.Exec(f.ctx, "DELETE FROM revisions WHERE number < $1", states[kept].Number)
		require.NoError(attempt, err)
		require.NoError(attempt, f.Prune(f.ctx, time.Hour))

		present := states[len(states)-1].fleet
		for i := kept; i < len(states); i++ {
			for _, like := range []*inventory.Fleet{nil, present} {
				loaded, err := f.Load(f.ctx, states[i].Revision, like)
				require.NoError(attempt, err)
				require.Equal(attempt, states[i].fleet.Facts(), loaded.Facts())
			}
			if i == 0 || states[i].Revision == states[i-1].Revision {
				continue
			}
			span := Span{Through: states[i].Revision}
			if i > kept {
				span.After = states[i-1].End()
			}
			events, _, err := f.Changes(f.ctx, span, Filter{}, atMost(100))
			require.NoError(attempt, err)
			var changes []inventory.Change
			for _, event := range events {
				changes = append(changes, event.Change)
			}
			require.Equal(attempt, inventory.Diff(states[i-1].fleet.Facts(), states[i].fleet.Facts()), changes)
		}
	})
}

func TestAKnownFleetIsUsedOnlyAtItsOwnRevision(t *testing.T) {
	f := setup(t)
	old, oldFleet := f.become(t, story.Plain("a"))
	newest, fleet := f.become(t, story.Plain("b"))
	lease, err := f.Acquire(f.ctx, Bid{Holder: "first", HubUID: "hub", Known: oldFleet, KnownAt: old})
	require.NoError(t, err)
	stored, _ := lease.Stored()
	require.Equal(t, fleet.Facts(), stored.Facts())

	database.Exec(t, f.url, "DROP TABLE clusters CASCADE")
	lease, err = f.Acquire(f.ctx, Bid{Holder: "first", HubUID: "hub", Known: fleet, KnownAt: newest})
	require.NoError(t, err, "the fleet is not read again")
	stored, _ = lease.Stored()
	require.Same(t, fleet, stored)
}
