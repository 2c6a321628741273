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
	const changes = 1400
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
	before, estimateBefore := size()
	started := time.Now().UTC().Truncate(time.Second) // Each change has a time of its own, as real ones do.
	for i := range changes {
		c, health := cluster(providers[i/2%len(providers)]), []string{"WARNING", "OK"}[i%2]
		c.Report.StorageClusters[0].RadosNamespaces[1].MirroringHealth = health
		require.NoError(h, h.patch("storagereports", c.Name, v1alpha1.ReportName, story.Thing{}.
			Set("spec.changedAt", started.Add(time.Duration(i)*time.Second)).
			Set("spec.storageClusters", c.Report.StorageClusters)))
		await(`"mirroringHealth":"` + health + `"`)
	}
	after, estimateAfter := size()
	each := (after - before) / changes
	row("History for one change of mirroring health", fmt.Sprint(each, " B"),
		fmt.Sprint((estimateAfter-estimateBefore)/changes, " B estimated"), "at most 1,500 B", each <= 1500)
}
