//go:build integration

package service

import (
	"net/http"
	"path"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

func (r *replica) isWarm() {
	eventually.Holds(r.t, func(t eventually.T) { require.Contains(t, r.Log(), "Following the hub as a standby") })
}

// silenced is a stream that stays open, and loses all that is sent once it has been told to.
type silenced struct {
	http.ResponseWriter
	isSilent *atomic.Bool
}

func (s silenced) Write(chunk []byte) (int, error) {
	if s.isSilent.Load() {
		return len(chunk), nil
	}
	return s.ResponseWriter.Write(chunk)
}

func (s silenced) Unwrap() http.ResponseWriter { return s.ResponseWriter }

// standbyThatFellBehind has missed an edit and a deletion on watches that look healthy. Its later requests go to after.
func standbyThatFellBehind(t *testing.T, after apiserver.Fault) (w *world, standby *replica, revision string) {
	w = newWorld(t)
	w.apply(story.Provider("a", "v1"), story.Provider("gone"))
	leader := w.serve()
	proxy, kubeconfig := apiserver.NewProxy(t, w.hub.Config), filepath.Join(t.TempDir(), "kubeconfig")
	require.NoError(t, apiserver.WriteKubeconfig(kubeconfig, proxy.Config))
	var isSilent atomic.Bool
	var watched atomic.Int32
	proxy.Set(func(out http.ResponseWriter, r *http.Request, server http.Handler) {
		if resource := path.Base(r.URL.Path); r.URL.Query().Has("watch") &&
			(resource == "managedclusters" || resource == "storagereports") {
			out = silenced{out, &isSilent}
			watched.Add(1)
		}
		server.ServeHTTP(out, r)
	})
	standby = w.serve("--kubeconfig", kubeconfig)
	standby.isWarm()
	eventually.Holds(t, func(t eventually.T) { require.EqualValues(t, 2, watched.Load()) })
	isSilent.Store(true)
	proxy.Set(after)

	w.apply(story.Provider("a", "v2"))
	w.remove(story.Provider("gone"))
	standby.shows("a[v2]")
	standby.settles()
	revision = standby.revision()
	require.NoError(t, leader.Stop())
	return w, standby, revision
}

func TestAStandbyTakesOverWithNoFullListAndWritesNothingOld(t *testing.T) {
	var fullLists atomic.Int32
	countLists := func(out http.ResponseWriter, r *http.Request, server http.Handler) {
		if limit := r.URL.Query().Get("limit"); limit != "" && limit != "1" {
			fullLists.Add(1)
		}
		server.ServeHTTP(out, r)
	}
	w, standby, revision := standbyThatFellBehind(t, countLists)
	standby.settles()
	require.Equal(t, revision, standby.revision())
	w.apply(story.Provider("a", "v3"))
	standby.shows("a[v3]")
	require.Zero(t, fullLists.Load())
}

func TestAKindThatCannotCatchUpCountsAsNotListed(t *testing.T) {
	_, standby, _ := standbyThatFellBehind(t, func(out http.ResponseWriter, r *http.Request, server http.Handler) {
		if strings.HasSuffix(r.URL.Path, "/storagereports") {
			http.Error(out, "refused", http.StatusForbidden)
			return
		}
		server.ServeHTTP(out, r)
	})
	eventually.Holds(t, func(t eventually.T) {
		require.Contains(t, standby.get(t, "/api/v1/findings").body, "KindNotListed")
	})
	fleet := standby.fleet(t, "")
	require.Contains(t, fleet, "v2", "the cache's older report is not used")
	require.NotContains(t, fleet, "gone")
}
