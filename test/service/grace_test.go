//go:build integration

package service

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/web/access"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

func TestRecentCallersOutlastTheHub(t *testing.T) {
	w := newWorld(t)
	w.apply(story.Provider("a"), story.Provider("b"))
	adminToken := w.caller("grace-admin", everyCluster, rule("ramendr.openshift.io", "drplacementcontrols", "list"),
		story.Object{"nonResourceURLs": []string{"/metrics"}, "verbs": []string{"get"}})
	tenantToken, strangerToken := w.caller("grace-tenant", clusters("a")), w.caller("grace-stranger", everyCluster)
	r := w.serve("--auth=kubernetes")
	admin, tenant, stranger := r.with(adminToken), r.with(tenantToken), r.with(strangerToken)
	strict := w.serve("--auth=kubernetes", "--auth-grace=0").with(adminToken)
	admin.shows("a[] b[]")
	strict.shows("a[] b[]")
	watch := admin.open(api.WatchChangesParams{})
	requireSameRights := func() {
		t.Helper()
		require.Equal(t, []string{"a", "b"}, admin.clusterNames(t))
		require.Equal(t, []string{"a"}, tenant.clusterNames(t))
		require.Equal(t, http.StatusOK, admin.get(t, "/metrics").status)
		tenant.refuses(t, "/metrics", http.StatusForbidden, "metrics")
	}
	requireSameRights()

	t.Log("The hub hangs")
	require.NoError(t, w.hub.Pause())
	paused := time.Now()
	for time.Since(paused) < access.TrustFor {
		nextLine(t, watch, ": keep-alive")
	}
	eventually.Holds(t, func(t eventually.T) {
		strict.refuses(t, "/api/v1/clusters", http.StatusServiceUnavailable, "cannot be checked")
	})
	requireSameRights()
	read[api.Impact](t, admin, "/clusters/a/impact")
	stranger.refuses(t, "/api/v1/clusters", http.StatusServiceUnavailable, "cannot be checked")

	t.Log("The hub refuses connections")
	w.hub.Stop()
	requireSameRights()
	stranger.refuses(t, "/api/v1/clusters", http.StatusServiceUnavailable, "cannot be checked")

	t.Log("The hub is back")
	w.restartHub()
	stranger.shows("a[] b[]")
	w.apply(story.Provider("c"))
	require.Contains(t, nextLine(t, watch, "data: "), `"c"`)
}
