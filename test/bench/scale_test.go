//go:build integration

package bench

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/test/harness/apiserver"
)

// fedFleet is a service on a feeder, with what has been measured of it.
type fedFleet struct {
	*service
	feeder                   *feeder
	await                    func(mark string)
	change, summary, pairing []time.Duration
}

func feedFleet(at *site, size int) *fedFleet {
	f := &fedFleet{feeder: newFeeder(realFleet(size))}
	f.service = f.feeder.serve(at)
	require.Equal(at, size, read[api.Summary](f.service, "/api/v1/summary").Clusters.Total)
	var stop func()
	f.await, stop = f.watch()
	at.Cleanup(stop)
	return f
}

// sample has a provider with paired clients go down, or come back.
func (f *fedFleet) sample(i int) {
	changed := withAvailability(pairedProvider(i/2), i%2 == 1)
	f.change = append(f.change, timed(func() {
		f.feeder.events <- changed
		f.await(name(pairedProvider(i / 2)))
	}))
	f.summary = append(f.summary, f.time("/api/v1/summary"))
	f.pairing = append(f.pairing, f.time(pairingPath(i)))
}

func BenchmarkTenTimesTheFleet(b *testing.B) {
	at := newSite(b, apiserver.New(b))
	small, large := feedFleet(at, fleetSize), feedFleet(at, 10*fleetSize)
	for i := range 300 {
		small.sample(i)
		large.sample(i)
	}
	fmt.Println("\n== 35,000 clusters beside 3,500, both fed to the collector directly")
	atMost("The first /summary after a change", percentile(large.summary, 50), percentile(small.summary, 50), 2)
	atMost("One change, until it is visible", percentile(large.change, 50), percentile(small.change, 50), 2)
	atMost("One pairing answer", percentile(large.pairing, 50), percentile(small.pairing, 50), 2)
	atMost("Empty database to ready", large.startup, small.startup, 12)
	_, smallPeak := residentMiB(b, small.PID())
	_, largePeak := residentMiB(b, large.PID())
	row("Peak memory", fmt.Sprint(largePeak, " MiB"), fmt.Sprint(smallPeak, " MiB"),
		fmt.Sprintf("%.2fx, at most 12x", float64(largePeak)/float64(smallPeak)), largePeak <= 12*smallPeak)
}
