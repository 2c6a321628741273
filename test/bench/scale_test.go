//go:build integration

package bench

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/story"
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
		f.feeder.edit(changed)
		f.await(name(pairedProvider(i / 2)))
	}))
	f.summary = append(f.summary, f.time("/api/v1/summary"))
	f.pairing = append(f.pairing, f.time(pairingPath(i)))
}

func BenchmarkTenTimesTheFleet(b *testing.B) {
	large := feedFleet(newSite(b, apiserver.New(b)), 10*fleetSize)
	for i := range 100 {
		large.sample(i)
	}
	fmt.Println("\n== 35,000 clusters and 50,000 applications, fed to the collector directly")
	note("The first /summary after a change", round(percentile(large.summary, 50)))
	note("One change, until it is visible", round(percentile(large.change, 50)))
	note("One pairing answer", round(percentile(large.pairing, 50)))
	note("Empty database to ready", round(large.startup))
	_, peak := residentMiB(b, large.PID())
	note("Peak memory", fmt.Sprint(peak, " MiB"))
}

// BenchmarkOnePair has all applications in one part of the fleet.
func BenchmarkOnePair(b *testing.B) {
	at := newSite(b, apiserver.New(b))
	for _, count := range []int{2000, 20000} {
		home := atRealSize(story.Provider("east"), 0)
		parts := story.Parts{
			story.MCO(story.Version), home, atRealSize(story.Provider("west"), 1), realPair("east", "west", false),
		}
		app := func(i int) application { return realApplication(applicationName(i), "east", "west", time.Now()) }
		for i := range count {
			parts = append(parts, app(i))
		}
		f := newFeeder(parts)
		s := f.serve(at)
		await, stop := s.watch()
		after := func(edit func(i int, mark string) story.Thing) time.Duration {
			s.time("/api/v1/summary")
			return median(21, func(i int) time.Duration {
				mark := fmt.Sprint("edit-", i, "-x")
				f.edit(edit(i, mark))
				await(mark)
				return s.time("/api/v1/summary")
			})
		}
		fmt.Printf("\n== One pair with %d applications, fed to the collector directly\n", count)
		within("The first /summary after an application has failed", after(func(i int, mark string) story.Thing {
			return app(i).control().Reports("PeerReady", "False", "Error", mark, story.Morning)
		}), 50*time.Millisecond)
		within("The same after an edit of a cluster", after(func(_ int, mark string) story.Thing {
			home.Labels["mark"] = mark
			return home.ManagedCluster()
		}), 50*time.Millisecond)
		counts := read[api.Summary](s, "/api/v1/summary").Applications
		require.Equal(b, api.ProtectionCounts{Protected: count - 21, Unprotected: 21}, counts)
		stop()
		require.NoError(b, s.Stop())
	}
}
