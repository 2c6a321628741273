//go:build integration

// Package bench measures the service at scale, each figure beside its baseline from the same run.
package bench

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

const (
	fleetSize = 3500
	// syncEvery is the interval of the Regional policies.
	syncEvery = 5 * time.Minute
)

func name(i int) string { return fmt.Sprintf("cluster-%05d", i) }

func applicationName(i int) string { return fmt.Sprintf("app-%05d", i) }

// applicationCount is 5,000 for 3,500 clusters.
func applicationCount(size int) int { return size * 10 / 7 }

// isBehind is true of the one application in a hundred that is no longer synced or captured.
func isBehind(application int) bool { return application%101 == 100 }

// cluster is one of the fleet. Of every ten: a provider, its four remote clients, three internal, and two external on
// one Ceph. One in a hundred is down.
func cluster(i int) realCluster {
	var c *story.Cluster
	switch place := i % 10; {
	case place == 0:
		c = story.Provider(name(i), name(i+1), name(i+2), name(i+3), name(i+4))
	case place <= 4:
		c = story.Plain(name(i))
	case place <= 7:
		c = story.Provider(name(i))
	default:
		c = story.External(name(i), fmt.Sprint("stretched-", i/10))
	}
	if i%101 == 100 {
		story.Down(c)
	}
	return atRealSize(c, i)
}

// pairsOf pairs every other ten with the next: two or three pairs of clients on one provider link, and a Metro pair.
// That is 600 for 3,500 clusters.
func pairsOf(size int) (pairs [][2]int) {
	for i := 0; i+20 <= size; i += 20 {
		pairs = append(pairs, [2]int{i + 1, i + 11}, [2]int{i + 2, i + 12}, [2]int{i + 8, i + 9})
		if i/20%7 < 3 {
			pairs = append(pairs, [2]int{i + 3, i + 13})
		}
	}
	return pairs
}

// realFleet is all that a hub of that many clusters holds for us. Its applications have just synced.
func realFleet(size int) story.Parts { return append(clustersAndPairs(size), applications(size)...) }

func clustersAndPairs(size int) story.Parts {
	parts, pairs := story.Parts{story.MCO(story.Version)}, pairsOf(size)
	for i := range size {
		parts = append(parts, cluster(i))
	}
	for _, pair := range pairs {
		parts = append(parts, realPair(name(pair[0]), name(pair[1]), pair[0]%10 == 8))
	}
	return parts
}

func applications(size int) (parts story.Parts) {
	pairs := pairsOf(size)
	for i := range applicationCount(size) {
		parts = append(parts, applicationOf(pairs, i))
	}
	return parts
}

func applicationOf(pairs [][2]int, i int) application {
	pair, syncedAt := pairs[i%len(pairs)], time.Now()
	if isBehind(i) {
		syncedAt = syncedAt.Add(-time.Hour)
	}
	return realApplication(applicationName(i), name(pair[0]), name(pair[1]), syncedAt)
}

// create is quicker than apply, which matters for thousands of objects.
func create(b *testing.B, hub *apiserver.Server, parts story.Parts) {
	var group errgroup.Group
	group.SetLimit(8)
	var namespaces sync.Map
	for _, part := range parts {
		group.Go(func() error {
			for _, described := range part.Objects() {
				object := &unstructured.Unstructured{}
				if err := object.UnmarshalJSON([]byte(odftest.JSON(described))); err != nil {
					return err
				}
				if _, exists := namespaces.Load(object.GetNamespace()); !exists && object.GetNamespace() != "" {
					if err := hub.EnsureNamespace(b.Context(), object.GetNamespace()); err != nil {
						return err
					}
					namespaces.Store(object.GetNamespace(), true)
				}
				created, err := hub.ClientFor(object).Create(b.Context(), object, metav1.CreateOptions{})
				if err == nil && object.Object["status"] != nil {
					created.Object["status"] = object.Object["status"]
					_, err = hub.ClientFor(object).UpdateStatus(b.Context(), created, metav1.UpdateOptions{})
				}
				if err != nil {
					return err
				}
			}
			return nil
		})
	}
	require.NoError(b, group.Wait())
}

// pairedProvider is one whose clients are in pairs, and that is not down.
func pairedProvider(i int) int { return 120 + i%100*20 }

func withAvailability(i int, isAvailable bool) story.Thing {
	c := cluster(i)
	if !isAvailable {
		story.Down(c.Cluster)
	}
	return c.ManagedCluster()
}
