//go:build integration

package kindwatch_test

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/internal/kube/kindwatch"
	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

func TestCatchingUp(t *testing.T) {
	server := apiserver.New(t)

	t.Run("takes one small list and a new watch", func(t *testing.T) {
		s := newScene(t, server, "a")
		watch := s.followUntilOpen("a")
		watch.CatchUp()
		require.ErrorIs(t, watch.State().Err, kindwatch.ErrCatchingUp)
		holds(t, watch, true, "a")
		lists, watches := s.seen()
		require.Equal(t, "1", lists[1].Get("limit"))
		require.Len(t, watches, 2)
	})

	t.Run("lists again after a restore of etcd", func(t *testing.T) {
		s := newScene(t, server, "a")
		watch := s.followUntilOpen("a")
		s.set(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
			if lists, _ := s.seen(); len(lists) == 2 && r.URL.Query().Get("limit") == "1" {
				_, _ = io.WriteString(w, `{"metadata":{"resourceVersion":"1"},"items":[]}`)
				return
			}
			server.ServeHTTP(w, r)
		})
		watch.CatchUp()
		holds(t, watch, true, "a")
		lists, _ := s.seen()
		require.Equal(t, "500", lists[2].Get("limit"))
	})

	t.Run("does not wait out a backoff", func(t *testing.T) {
		requireEndsBackoff(t, server, (*kindwatch.Watch[named]).CatchUp)
	})

	t.Run("is not done while a kind that was absent is first listed", func(t *testing.T) {
		proxy, isListing, release := apiserver.NewProxy(t, server.Config), make(chan struct{}, 9), make(chan struct{})
		proxy.Set(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
			if strings.HasSuffix(r.URL.Path, "/drclusters") && r.URL.Query().Get("limit") == "500" {
				isListing <- struct{}{}
				select {
				case <-release:
				case <-r.Context().Done():
				}
			}
			server.ServeHTTP(w, r)
		})
		watch, _ := start(t, proxy.Config, "drclusters", func(kindwatch.Key) {})
		holds(t, watch, false)
		watch.CatchUp()
		holds(t, watch, false)

		require.NoError(t, server.InstallCRDs(t.Context(), "drclusters"))
		require.NoError(t, server.Apply(t.Context(), story.Manifests(story.DRCluster("a"))))
		<-isListing
		require.False(t, watch.State().Current())
		close(release)
		holds(t, watch, true, "a")
	})
}
