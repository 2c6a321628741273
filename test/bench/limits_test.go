//go:build integration

package bench

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/database"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

const floodFor = 2 * time.Minute

// BenchmarkFlood has two spokes rewrite their reports: one with 200 consumers that flap, and one of 344 kB. An
// application is edited as often.
func BenchmarkFlood(b *testing.B) {
	at := newSite(b, apiserver.New(b, apiserver.HubCRDs...))
	hub, url := at.hub, at.postgres.NewDatabase(b)
	require.NoError(b, hub.Apply(b.Context(), story.Manifests(withConsumers(0), withLargeReport(0))))
	s := at.serve(hub.Kubeconfig, url)
	conn := database.Connect(b, url)
	size := func() (bytes float64) {
		require.NoError(b, conn.QueryRow(b.Context(), "SELECT pg_database_size(current_database())").Scan(&bytes))
		return bytes
	}
	estimate := func() (bytes float64) {
		require.NoError(b, conn.QueryRow(b.Context(), "SELECT max(total_bytes) FROM revisions").Scan(&bytes))
		return bytes
	}
	before, estimateBefore, writes := size(), estimate(), 0
	pace := time.NewTicker(100 * time.Millisecond)
	defer pace.Stop()
	for started := time.Now(); time.Since(started) < floodFor; <-pace.C {
		writes++
		reports := story.Parts{
			story.Thing(withConsumers(writes).StorageReport()),
			realApplication("flapping", "a", "b", started).control().Set("metadata.labels.edit", fmt.Sprint(writes)),
		}
		if writes%5 < 3 {
			reports = append(reports, story.Thing(withLargeReport(writes).StorageReport()))
		}
		require.NoError(b, hub.Apply(b.Context(), story.Manifests(reports)))
	}
	_, peak := residentMiB(b, s.PID())
	fmt.Printf("\n== Two spokes and an application flood for %v, %d rounds: %d MiB at the peak\n", floodFor, writes,
		peak)
	fmt.Printf("The database grew by %.1f MB, and the store's estimate by %.1f MB\n", (size()-before)/1e6,
		(estimate()-estimateBefore)/1e6)
}

func withConsumers(round int) *story.Cluster {
	var clients []string
	storage := v1alpha1.StorageCluster{Namespace: odftest.Namespace, Name: odftest.StorageClusterName}
	for i := range 200 {
		clients = append(clients, name(i))
		storage.Consumers = append(storage.Consumers, v1alpha1.Consumer{
			Name: name(i), ClientName: "client", ClusterID: story.ID(name(i)),
			State: []string{"Ready", "Failed"}[round%2],
		})
	}
	return story.Provider("flapping", clients...).With(func(c *story.Cluster) {
		c.Report.StorageClusters = []v1alpha1.StorageCluster{storage}
	})
}

func withLargeReport(round int) *story.Cluster {
	c := story.Plain("large")
	for i := range 320 {
		c.Report.StorageClasses = append(c.Report.StorageClasses,
			story.Class(fmt.Sprint(round, "-", i), strings.Repeat("x", 1000)))
	}
	return c
}

// BenchmarkPairsOnOneLink reads 2,000 client pairs of two providers.
func BenchmarkPairsOnOneLink(b *testing.B) {
	var east, west []string
	var parts story.Parts
	for i := range 2000 {
		a, z := name(2*i), name(2*i+1)
		east, west = append(east, a), append(west, z)
		parts = append(parts, story.Plain(a), story.Plain(z), story.Peering(a, z))
	}
	s := newFeeder(append(parts, story.Provider("east", east...), story.Provider("west", west...))).
		serve(newSite(b, apiserver.New(b)))
	for _, query := range []string{"&linkPairs=0", ""} {
		var bytes int
		took := timed(func() { bytes = len(s.text("/api/v1/pairs?limit=5000" + query)) })
		_, peak := residentMiB(b, s.PID())
		fmt.Printf("== /pairs?limit=5000%s: %.1f MB in %v; %d MiB at the peak\n", query, float64(bytes)/1e6,
			round(took), peak)
	}
}
