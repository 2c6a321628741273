//go:build integration

package kindwatch_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/odf-topology/odf-topology/internal/kube/kindwatch"
	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

// BenchmarkFirstList times a new watch until it holds 3,500 custom objects of about 3 kB.
func BenchmarkFirstList(b *testing.B) {
	const count = 3500
	server := apiserver.New(b, "drclusters")
	var creating errgroup.Group
	creating.SetLimit(16)
	for i := range count {
		object := story.Fenced(fmt.Sprint("cluster-", i)).Set("metadata.annotations.text", strings.Repeat("x", 2500))
		delete(object, "status")
		creating.Go(func() error { return server.Apply(b.Context(), story.Manifests(object)) })
	}
	require.NoError(b, creating.Wait())
	for b.Loop() {
		changed := make(chan struct{}, 1)
		watch, stop := start(b, server.Config, "drclusters", func(kindwatch.Key) {
			select {
			case changed <- struct{}{}:
			default:
			}
		})
		for !watch.State().Synced {
			<-changed
		}
		require.Len(b, watch.Keys(), count)
		stop()
	}
}
