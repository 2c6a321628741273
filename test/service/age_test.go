//go:build integration

package service

import (
	"net/http"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

func TestOldFactsGiveNoGoodNewsAndTheirTimeBecomesAGap(t *testing.T) {
	w := newWorld(t)
	server := w.ownPostgres()
	w.apply(protectedPair("1h"), synced("shop", ago(time.Minute)))
	r := w.serve()
	r.settles()
	shop := func(t require.TestingT, query string) (api.ApplicationList, api.Application) {
		list := read[api.ApplicationList](t, r, "/applications"+query)
		return list, list.Items[0]
	}
	at := func(moment time.Time) string { return "?at=" + moment.UTC().Format(time.RFC3339Nano) }
	list, app := shop(t, "")
	require.True(t, list.Current)
	require.Equal(t, api.ProtectionProtected, app.Protection)
	before := time.Now()
	r.settles()

	server.Crash()
	r.degraded("DatabaseUnavailable")
	require.Contains(t, r.get(t, "/api/v1/impact?down=true").header.Get("Warning"), "--direct")
	eventually.Holds(t, func(t eventually.T) {
		list, app = shop(t, "")
		require.False(t, list.Current)
	})
	require.Equal(t, api.ProtectionUnknown, app.Protection)
	require.Nil(t, app.Failover.Ready)
	require.NotNil(t, app.LastSyncTime)
	require.Zero(t, read[api.Summary](t, r, "/summary").Applications.Protected)
	require.Zero(t, r.metric(t, `applications{protection="Protected"}`))
	require.Empty(t, read[api.Runbook](t, r, "/runbook?clusters=west").Steps)
	during := time.Now()

	server.Recover(t)
	r.degraded(healthy)
	r.settles()
	list, app = shop(t, at(during))
	require.False(t, list.Current)
	require.Equal(t, api.ProtectionUnknown, app.Protection)
	_, app = shop(t, at(before))
	require.Equal(t, api.ProtectionProtected, app.Protection)
	gaps := read[api.ChangeList](t, r, "/changes").Gaps
	require.Len(t, gaps, 1)
	require.WithinRange(t, during, gaps[0].From, *gaps[0].To)
}

func TestADeletedCRDIsNoFleetWithoutApplications(t *testing.T) {
	t.Parallel()
	w := &world{t: t, hub: apiserver.New(t, apiserver.HubCRDs...), databaseURL: postgres.NewDatabase(t)}
	w.apply(protectedPair("1h"), synced("shop", ago(time.Minute)))
	r := w.serve()
	require.NoError(t, w.hub.DeleteCRD(t.Context(), "drplacementcontrols"))
	eventually.Holds(t, func(t eventually.T) {
		require.Contains(t, read[api.Summary](t, r, "/summary").UnknownKinds, "DRPlacementControl")
	})
	require.Equal(t, 1, read[api.FindingList](t, r, "/findings?code=KindNotListed").Total)
	require.False(t, read[api.Impact](t, r, "/clusters/east/impact").ApplicationsKnown)
	require.NotContains(t, r.get(t, "/metrics").body, "odf_topology_applications{")
	for _, path := range []string{"/findings?cluster=typo", "/applications?cluster=typo"} {
		r.refuses(t, "/api/v1"+path, http.StatusNotFound, "typo")
	}
}

func TestAPrivateDatabaseDoesNotFollowAChangeOfKubeconfig(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), "data")
	first := &world{t: t, hub: apiserver.New(t, "managedclusters")}
	first.apply(story.Legacy("first"))
	r := first.serve("--data-dir", dir)
	r.shows("first[]")
	require.NoError(t, r.Stop())

	second := &world{t: t, hub: apiserver.New(t, "managedclusters")}
	isRefused := func() {
		r = second.start("--data-dir", dir).await("/healthz")
		eventually.Holds(t, func(t eventually.T) {
			r.refuses(t, "/api/v1/clusters", http.StatusServiceUnavailable, "another hub")
		})
		require.NoError(t, r.Stop())
	}
	isRefused()
	second.hub.Stop()
	isRefused() // By its address.
}
