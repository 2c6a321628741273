//go:build integration

package bench

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/store"
	"github.com/odf-topology/odf-topology/test/harness/database"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

// ageTheFleet gives revision 1 a month of history: each cluster has changed 75 times, one every ten seconds in all.
const ageTheFleet = `
CREATE TEMP TABLE numbered AS SELECT row_number() OVER (ORDER BY key) AS n, * FROM clusters;
DELETE FROM clusters;
INSERT INTO clusters
SELECT key, CASE WHEN round = 0 THEN 1 ELSE 1 + n + (round - 1) * 3500 END,
       CASE WHEN round < 75 THEN 1 + n + round * 3500 END,
       name, id, labels, claims, joined, available, source, stale, stale_since, observed_at,
       seen_current, keys, bad_keys,
       info_missing, info_writer, foreign_report_id, agent
FROM generate_series(0, 75) round, numbered ORDER BY round, n;
DELETE FROM revisions;
INSERT INTO revisions SELECT n, n, now() - (262502 - n) * interval '10 seconds' FROM generate_series(1, 262501) n;
INSERT INTO changes SELECT valid_from, 0, 'Cluster', key, ARRAY[key], true
FROM clusters WHERE valid_from > 1 ORDER BY valid_from;
ANALYZE`

// BenchmarkAMonthOfHistory times each query, and counts the rows of history that it reads without an index.
func BenchmarkAMonthOfHistory(b *testing.B) {
	ctx, url := b.Context(), database.New(b).NewDatabase(b)
	open := func() *store.Store {
		s, err := store.Open(url)
		require.NoError(b, err)
		return s
	}
	s, bid := open(), store.Bid{Holder: "bench", HubUID: "hub"}
	require.NoError(b, s.Migrate(ctx))
	lease, err := s.Acquire(ctx, bid)
	require.NoError(b, err)
	var parts story.Parts
	for i := range fleetSize {
		parts = append(parts, cluster(i))
	}
	require.NoError(b, lease.Write(ctx, inventory.Diff(nil, story.Fleet(parts).Facts()), nil))
	s.Close()
	database.Exec(b, url, ageTheFleet)

	// A backend reports its counts when it ends, so each query gets a pool of its own.
	observer := database.Connect(b, url)
	scanned := func() (rows int64) {
		require.Eventually(b, func() bool {
			var others int
			return observer.QueryRow(ctx,
				"SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND backend_type = "+
					"'client backend'").Scan(&others) == nil && others == 1
		}, time.Minute, 50*time.Millisecond)
		require.NoError(b,
			observer.QueryRow(ctx,
				"SELECT sum(seq_tup_read) FROM pg_stat_user_tables WHERE relname IN ('clusters', 'changes', "+
					"'revisions')").Scan(&rows))
		return rows
	}
	var size string
	require.NoError(b, observer.QueryRow(ctx, "SELECT pg_size_pretty(pg_database_size(current_database()))").
		Scan(&size))
	fmt.Printf("\n== A month of history: 262,501 revisions in %s\n", size)
	measure := func(query string, run func(*store.Store) error) {
		before, s := scanned(), open()
		_, err := s.Head(ctx)
		require.NoError(b, err)
		took := timed(func() { require.NoError(b, run(s)) })
		s.Close()
		fmt.Printf("%-44s %10v %10d rows read without an index\n", query, round(took), scanned()-before)
	}
	only := func(_ any, err error) error { return err }
	revision := func(n int64) store.Revision { return store.Revision{Number: n, Token: n} }
	head, month := revision(262501), store.Span{After: revision(1).End(), Through: revision(262501)}
	measure("The newest revision", func(s *store.Store) error { return only(s.Head(ctx)) })
	measure("Load the present", func(s *store.Store) error { return only(s.Load(ctx, head, nil)) })
	measure("The revision at a time", func(s *store.Store) error {
		return only(s.RevisionAt(ctx, time.Now().AddDate(0, 0, -15)))
	})
	measure("Load the fleet of an hour ago", func(s *store.Store) error {
		return only(s.Load(ctx, revision(262141), nil))
	})
	measure("Load the fleet of 15 days ago", func(s *store.Store) error {
		return only(s.Load(ctx, revision(130000), nil))
	})
	measure("The last change", func(s *store.Store) error {
		return readChanges(ctx, s, store.Span{After: revision(262500).End(), Through: head}, store.Filter{}, 5000)
	})
	measure("The first 500 changes", func(s *store.Store) error {
		return readChanges(ctx, s, month, store.Filter{}, 500)
	})
	measure("One cluster's changes of the month", func(s *store.Store) error {
		return readChanges(ctx, s, month, store.Filter{Cluster: name(7)}, 500)
	})
	measure("Count all changes of the month", func(s *store.Store) error {
		return only(s.CountChanges(ctx, month, store.Filter{}))
	})
	measure("Take the lease, load, and write a change", func(s *store.Store) error {
		lease, err := s.Acquire(ctx, bid)
		if err != nil {
			return err
		}
		fleet, _ := lease.Stored()
		return lease.Write(ctx, []inventory.Change{{Before: fleet.Facts()[0]}}, nil)
	})
	measure("Prune nine hours", func(s *store.Store) error { return s.Prune(ctx, 30*24*time.Hour) })
}

func readChanges(ctx context.Context, s *store.Store, span store.Span, filter store.Filter, events int32) error {
	_, _, err := s.Changes(ctx, span, filter, store.PageSize{Events: events, Bytes: 1 << 30})
	return err
}
