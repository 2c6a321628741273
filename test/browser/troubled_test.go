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

// crowded is the fleet of crowded.test.js:
//
//	north, south      a pair with 120 applications, of which the last by name is blocked
//	east, west        a pair with one, and east is the hub
//	big               a provider of edge-1 to edge-300, and edge-7 is a client of other too
//	lone-250…         in parts of their own, which are larger than that of lone-25
//	x, y, z           three sites in three pairs, of which one is not ready
//	metro-a, metro-b  a pair with an application, whose cluster cannot be fenced
//	dark              down, with no storage
func crowded() story.Parts {
	parts := story.Parts{
		story.MCO(story.Version), story.Provider("west"), story.Regional("east", "west"),
		story.Provider("east").With(func(c *story.Cluster) { c.Labels = map[string]string{"local-cluster": "true"} }),
		story.Provider("x"), story.Provider("y"), story.Provider("z"), story.Regional("x", "y"),
		story.Regional("y", "z"),
		story.Regional("x", "z"), story.Peering("x", "z").Set("status.phase", "Failed"),
		story.External("metro-a", "ceph"), story.External("metro-b", "ceph"), story.Metro("metro-a", "metro-b"),
		story.DRCluster("metro-a").Set("spec.cidrs", nil), story.Application("ledger", "metro-a", "metro-b"),
		story.Plain("dark").With(story.Down), story.Provider("lone-25"), story.Provider("other", "edge-7"),
	}
	for i := range 120 {
		app := story.Application(fmt.Sprintf("app-%03d", i), "north", "south").SyncedAt(story.Noon)
		if i == 119 {
			app.Reports("PeerReady", "False", "Error", "", story.Morning).Set("metadata.labels.tier", "1")
		}
		parts = append(parts, app)
	}
	parts = append(parts, story.Provider("north"), story.Provider("south"), story.Regional("north", "south"),
		story.Application("on-hub", "east", "west").SyncedAt(story.Noon).States("rpo", "15m").
			ViewOn("east", func(view story.Thing) {
				view.Set("status.result.status.protectedPVCs", []story.Thing{story.Volume("data")})
			}))
	var clients []string
	for i := 1; i <= 300; i++ {
		clients, parts = append(clients, fmt.Sprint("edge-", i)), append(parts, story.Plain(fmt.Sprint("edge-", i)))
	}
	for i := range 30 {
		name := fmt.Sprint("lone-25", i)
		parts = append(parts, story.Provider(name, name+"-apps"), story.Plain(name+"-apps"))
	}
	return append(parts, story.Provider("big", clients...))
}
