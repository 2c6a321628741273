//go:build integration

package bench

import (
	"fmt"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/test/harness/database"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

// historyOfMirroring has one RADOS namespace change its health at a time, as an agent reports it, and measures the
// files of the database.
func (h *hubBench) historyOfMirroring(s *service) {
	// Autovacuum comes when a fifth of a table is dead, and a new database has 3,150 clients.
	const changesPerVacuum = 700
	conn := database.Connect(h, h.databaseURL)
	size := func() (bytes, estimate int) {
		require.NoError(h, conn.QueryRow(h.Context(),
			"SELECT pg_database_size(current_database()), max(total_bytes) FROM revisions").Scan(&bytes, &estimate))
		return bytes, estimate
	}
	await, stop := s.watch()
	defer stop()
	var providers []int
	for i := 0; i < fleetSize; i += 10 {
		if cluster(i).DownSince.IsZero() {
			providers = append(providers, i)
		}
	}
	started, made := time.Now().UTC().Truncate(time.Second), 0
	change := func() {
		c, health := cluster(providers[made/2%len(providers)]), []string{"WARNING", "OK"}[made%2]
		namespaces := c.Report.StorageClusters[0].RadosNamespaces
		namespaces[made/2/len(providers)%len(namespaces)].MirroringHealth = health
		made++
		require.NoError(h, h.patch("storagereports", c.Name, v1alpha1.ReportName, story.Thing{}.
			Set("spec.changedAt", started.Add(time.Duration(made)*time.Second)).
			Set("spec.storageClusters", c.Report.StorageClusters)))
		await(`"mirroringHealth":"` + health + `"`)
	}
	growth := func(rounds int) (bytes, estimate int) {
		before, estimateBefore := size()
		for range rounds {
			for range changesPerVacuum {
				change()
			}
			database.Exec(h, h.databaseURL, "VACUUM")
		}
		after, estimateAfter := size()
		changes := rounds * changesPerVacuum
		return (after - before) / changes, (estimateAfter - estimateBefore) / changes
	}
	// At first the indexes split their full pages, and the GIN index grows its pending list.
	first, _ := growth(1)
	note("History for each of the first changes of mirroring health", fmt.Sprint(first, " B"))
	each, estimate := growth(1)
	note(fmt.Sprintf("History for each later one, which the store puts at %d B", estimate), fmt.Sprint(each, " B"))
}
