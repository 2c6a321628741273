//go:build integration

package bench

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/test/harness/database"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

type scaleFigures struct {
	load, change, pairing time.Duration
	peakMiB               int
}

func measureAtSize(b *testing.B, postgres *database.Server, size int) (figures scaleFigures) {
	var parts story.Parts
	for i := range size {
		parts = append(parts, cluster(i))
	}
	f := newFeeder(parts)
	s := f.serve(b, postgres)
	defer s.Kill()
	require.Contains(b, s.text("/api/v1/providers?limit=1"), fmt.Sprintf(`"total":%d`, size*6/10))

	await, stop := s.watch()
	defer stop()
	figures.load = s.startup
	figures.change = median(300, func(i int) time.Duration {
		changed, mark := cluster(i*size/300), fmt.Sprint("change-", i)
		changed.Labels["mark"] = mark
		return timed(func() {
			f.events <- changed.ManagedCluster()
			await(mark)
		})
	})
	figures.pairing = median(3000, func(i int) time.Duration { return s.time(pairingPath(i)) })
	_, figures.peakMiB = residentMiB(b, s.PID())
	return figures
}

func BenchmarkTenTimesTheFleet(b *testing.B) {
	postgres := database.New(b)
	small, large := measureAtSize(b, postgres, fleetSize), measureAtSize(b, postgres, 10*fleetSize)
	fmt.Println("\n== 35,000 clusters beside 3,500, both fed to the collector directly")
	atMost("Empty database to ready", large.load, small.load, 12)
	row("Resident memory at its peak", fmt.Sprint(large.peakMiB, " MiB"), fmt.Sprint(small.peakMiB, " MiB"),
		fmt.Sprintf("%.2fx, at most 12x", float64(large.peakMiB)/float64(small.peakMiB)),
		large.peakMiB <= 12*small.peakMiB)
	atMost("One change, until it is visible", large.change, small.change, 2)
	atMost("One pairing answer", large.pairing, small.pairing, 2)
}
