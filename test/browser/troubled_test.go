//go:build integration

package browser

import (
	"fmt"
	"strings"
	"time"

	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

// troubled is the fleet of troubled.test.js:
//
//	east, west         a pair whose west is in HEALTH_ERR, with the application shop
//	north, south       a healthy pair, with applications that are on time, late and very late
//	long names         two of 63 characters that differ only in the middle, in a pair
//	star, ray-0…       one cluster in a policy with four others, so that links share their space
//	metro-a, metro-b   a Metro pair that was just applied, and has no status
//	sick               in HEALTH_ERR, and in no pair
//	gone               down, and healthy when it last reported
func troubled() story.Parts {
	failing := func(c *story.Cluster) {
		c.Report.StorageClusters = []v1alpha1.StorageCluster{
			{Namespace: odftest.Namespace, Name: "ocs-storagecluster", Phase: "Ready", CephHealth: "HEALTH_ERR"},
		}
	}
	synced := func(name, home, peer string, ago time.Duration) story.Thing {
		return story.Application(name, home, peer).SyncedAt(story.Noon.Add(-ago))
	}
	long := func(letter string) string { return strings.Repeat("w", 31) + letter + strings.Repeat("w", 31) }
	north := story.Provider("north", "north-apps")
	north.Storage[0].Clients[1].Name = "payments-client"
	parts := story.Parts{
		story.MCO(story.Version),
		story.Provider("east"), story.Provider("west").With(failing), story.Regional("east", "west"),
		synced("shop", "east", "west", 0),
		north, story.Plain("north-apps"), story.Provider("south"), story.Regional("north", "south"),
		synced("on-time", "north", "south", time.Minute), synced("late", "north", "south", 12*time.Minute),
		synced("very-late", "north", "south", 3*time.Hour),
		story.Application("orphan", "north", "nowhere"),
		story.Provider(long("a")), story.Provider(long("b")), story.Regional(long("a"), long("b")),
		story.External("metro-a", "ceph"), story.External("metro-b", "ceph"),
		story.MetroPeering("metro-a", "metro-b").Restored(), story.Policy("metro-a", "metro-b", "0m").Restored(),
		story.Provider("sick").With(failing), story.Provider("gone").With(story.Down), story.Provider("star"),
	}
	for i := range 4 {
		ray := fmt.Sprint("ray-", i)
		parts = append(parts, story.Provider(ray), story.Policy("star", ray, "5m"))
		if i > 0 {
			parts = append(parts, story.Policy(fmt.Sprint("ray-", i-1), ray, "5m"))
		}
	}
	return parts
}
