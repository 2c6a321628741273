//go:build integration

package service

import (
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"strconv"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/internal/drtopo/service"
	"github.com/odf-topology/odf-topology/test/harness/database"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

// protectedPair is a healthy Regional pair, east and west, with a policy of this interval.
func protectedPair(interval string) story.Parts {
	return story.Parts{
		story.Provider("east"), story.Provider("west"), story.MCO(story.Version), story.Peering("east", "west"),
		story.Policy("east", "west", interval), story.DRCluster("east"), story.DRCluster("west"),
	}
}

// ago has whole seconds, as Ramen's times do.
func ago(d time.Duration) time.Time { return time.Now().Add(-d).UTC().Truncate(time.Second) }

func synced(name string, at time.Time) story.Thing {
	return story.Application(name, "east", "west").SyncedAt(at)
}

// showsSync waits until an application has this rpo and sync time.
func (r *replica) showsSync(name string, rpo api.RPO, at time.Time) (app api.Application) {
	r.t.Helper()
	eventually.Holds(r.t, func(t eventually.T) {
		app = read[api.Application](t, r, "/applications/apps/"+name)
		require.Equal(t, rpo, app.RPO)
		require.Equal(t, &at, app.LastSyncTime)
	})
	return app
}

func (r *replica) metric(t require.TestingT, series string) float64 {
	match := regexp.MustCompile(`(?m)^odf_topology_` + regexp.QuoteMeta(series) + ` (.*)$`).
		FindStringSubmatch(r.get(t, "/metrics").body)
	require.NotNil(t, match, series)
	value, err := strconv.ParseFloat(match[1], 64)
	require.NoError(t, err)
	return value
}

func namesOf(apps []api.Application) (names []string) {
	for _, app := range apps {
		names = append(names, app.Name)
	}
	return names
}

func TestTickingViewsMakeNoRevision(t *testing.T) {
	w := newWorld(t)
	ticked := func(at time.Time) story.Thing {
		return synced("shop", at).Set("spec.kubeObjectProtection", story.Object{}).
			Set("status.lastKubeObjectProtectionTime", at).
			ViewOn("east", func(view story.Thing) {
				view.Set("status.result.status.lastGroupSyncTime", at).
					Set("status.result.status.protectedPVCs", []story.Thing{story.Volume("data").Set("lastSyncTime",
						at)})
			})
	}
	w.apply(protectedPair("1h"), ticked(ago(3*time.Minute)))
	r := w.serve()
	r.settles()
	revision := r.revision()
	for _, at := range []time.Time{ago(2 * time.Minute), ago(time.Minute)} {
		w.apply(ticked(at))
		eventually.Holds(t, func(t eventually.T) {
			app := read[api.Application](t, r, "/applications/apps/shop")
			require.Equal(t, api.ProtectionProtected, app.Protection)
			require.Equal(t, &at, app.LastCaptureTime)
			require.Len(t, app.Volumes, 1)
		})
	}
	r.settles()
	require.Equal(t, revision, r.revision())

	w.apply(synced("shop", ago(0)).ViewOn("west", func(view story.Thing) {
		view.Set("status.result.status.state", "Unknown")
	}))
	eventually.Holds(t, func(t eventually.T) {
		require.Equal(t, api.ProtectionUnprotected, read[api.Application](t, r, "/applications/apps/shop").Protection)
	})
}

func TestAHealthySyncMakesNoRevision(t *testing.T) {
	w := newWorld(t)
	first, second, third := ago(3*time.Minute), ago(2*time.Minute), ago(time.Minute)
	w.apply(protectedPair("1h"), synced("shop", first), synced("mail", first))
	collector, standby := roles(w.serve(), w.serve())
	require.Equal(t, api.ProtectionProtected, standby.showsSync("shop", api.RPOMet, first).Protection)
	revision, tags := standby.revision(), map[string]string{}
	for _, path := range []string{"/applications", "/applications/apps/shop", "/clusters/east/impact"} {
		tags["/api/v1"+path] = standby.get(t, "/api/v1"+path).header.Get("ETag")
	}
	standby.settles()
	for path, tag := range tags {
		require.Equal(t, http.StatusNotModified, standby.get(t, path, "If-None-Match", tag).status, path)
	}

	w.apply(synced("shop", second))
	standby.showsSync("shop", api.RPOMet, second)
	standby.settles()
	for path, tag := range tags {
		got := standby.get(t, path, "If-None-Match", tag)
		require.Equal(t, http.StatusOK, got.status, path)
		require.Contains(t, got.body, second.Format(time.RFC3339), path)
		require.Equal(t, got.header.Get("ETag"), collector.get(t, path).header.Get("ETag"), path)
	}
	require.Equal(t, revision, standby.revision())

	t.Run("nor does a new leader, which loses no time", func(t *testing.T) {
		require.NoError(t, collector.Stop())
		standby.settles()
		standby.showsSync("shop", api.RPOMet, second)
		require.NoError(t, standby.Stop())

		w.apply(synced("shop", third))
		database.Exec(t, w.databaseURL, "UPDATE collector SET collected_at = collected_at - interval '1 hour'")
		collector = w.serve()
		collector.showsSync("mail", api.RPOMet, first)
		collector.showsSync("shop", api.RPOMet, third)
		collector.settles()
		require.Equal(t, revision, collector.revision())
	})

	t.Run("a deleted application's time goes", func(t *testing.T) {
		w.remove(synced("mail", first))
		eventually.Holds(t, func(t eventually.T) {
			collector.refuses(t, "/api/v1/applications/apps/mail", http.StatusNotFound, "mail")
		})
		w.apply(story.Application("mail", "east", "west"))
		eventually.Holds(t, func(t eventually.T) {
			require.Nil(t, read[api.Application](t, collector, "/applications/apps/mail").LastSyncTime)
		})
		w.apply(synced("mail", first))
		collector.showsSync("mail", api.RPOMet, first)

		w.remove(synced("mail", first))
		collector.settles()
		require.NoError(t, collector.Stop())
		database.Exec(t, w.databaseURL, "UPDATE sync_times SET version = version - 120e6")
		w.serve().showsSync("shop", api.RPOMet, third) // A new leader prunes at once.
		conn := database.Connect(t, w.databaseURL)
		eventually.Holds(t, func(c eventually.T) {
			var keys []string
			require.NoError(c, conn.QueryRow(t.Context(), "SELECT array_agg(key) FROM sync_times").Scan(&keys))
			require.Equal(c, []string{"apps/shop"}, keys)
		})
	})
}

func TestTheClockNoticesALagWithNoEvent(t *testing.T) {
	w := newWorld(t)
	w.apply(protectedPair("1m"))
	r := w.serve()
	since, last := r.revision(), ago(110*time.Second)
	w.apply(synced("shop", last))
	r.showsSync("shop", api.RPOMet, last)
	past := map[api.RPO]time.Time{api.RPOMet: time.Now()}
	require.Empty(t, read[api.FindingList](t, r, "/findings?code=SyncBehind").Items)

	require.Equal(t, api.ProtectionAtRisk, r.showsSync("shop", api.RPOWarning, last).Protection)
	past[api.RPOWarning] = time.Now()
	require.Len(t, read[api.FindingList](t, r, "/findings?code=SyncBehind&severity=warning").Items, 1)
	require.Equal(t, api.ProtectionUnprotected, r.showsSync("shop", api.RPOCritical, last).Protection)
	past[api.RPOCritical] = time.Now()
	require.Len(t, read[api.FindingList](t, r, "/findings?code=SyncBehind&severity=error").Items, 1)

	fresh := ago(0)
	w.apply(synced("shop", fresh))
	require.Equal(t, api.ProtectionProtected, r.showsSync("shop", api.RPOMet, fresh).Protection)

	var steps []string
	times := map[string]time.Time{}
	for _, change := range read[api.ChangeList](t, r, "/changes?since="+since).Items {
		rpo := regexp.MustCompile(`"rpo":"(\w+)"`).FindStringSubmatch(string(*change.After))[1]
		if rpo != string(api.RPOUnknown) { // The object is made before its status is.
			steps, times[rpo] = append(steps, rpo), change.Time
		}
	}
	require.Equal(t, []string{"Met", "Warning", "Critical", "Met"}, steps)
	require.WithinRange(t, times["Warning"], last.Add(2*time.Minute), last.Add(150*time.Second))
	require.WithinRange(t, times["Critical"], last.Add(3*time.Minute), last.Add(210*time.Second))

	for rpo, want := range map[api.RPO]*time.Time{api.RPOMet: nil, api.RPOWarning: &last, api.RPOCritical: &last} {
		at := "?at=" + url.QueryEscape(past[rpo].Format(time.RFC3339Nano))
		app := read[api.Application](t, r, "/applications/apps/shop"+at)
		require.Equal(t, rpo, app.RPO)
		require.Equal(t, want, app.LastSyncTime, rpo)
		app.Checks, app.Description = nil, "" // A list has neither.
		require.Equal(t, []api.Application{app}, read[api.ApplicationList](t, r, "/applications"+at).Items)
	}
}

func TestAPolicyChangeRetimesItsApplications(t *testing.T) {
	w := newWorld(t)
	last := ago(time.Hour)
	w.apply(protectedPair("1h"), synced("shop", last))
	r := w.serve()
	r.showsSync("shop", api.RPOMet, last)

	// Ramen's CRD lets no interval be edited.
	for interval, rpo := range map[string]api.RPO{
		"25m": api.RPOWarning, "5m": api.RPOCritical, "0m": api.RPONotApplicable, "1d": api.RPOMet,
	} {
		policy := story.Policy("east", "west", interval)
		w.remove(policy)
		require.Equal(t, api.ProtectionUnprotected, r.showsSync("shop", api.RPOUnknown, last).Protection)
		since := r.revision()
		w.apply(policy)
		r.showsSync("shop", rpo, last)
		require.Equal(t, read[api.ChangeList](t, r, "/changes?kind=DRPolicy&since="+since).Items[0].Revision,
			read[api.ChangeList](t, r, "/changes?kind=Application&since="+since).Items[0].Revision)
	}
}

func TestAFleetOfApplications(t *testing.T) {
	w := newWorld(t)
	worst := ago(10 * time.Hour)
	w.apply(protectedPair("1h"), synced("a", ago(time.Minute)), synced("b", ago(time.Hour)),
		synced("c", ago(150*time.Minute)), synced("d", worst), synced("e", ago(30*time.Minute)),
		story.Application("f", "east", "west").Restored())
	r := w.serve()

	t.Run("filters and counts", func(t *testing.T) {
		for query, want := range map[string][]string{
			"rpo=Met": {"a", "b", "e"}, "protection=AtRisk": {"c"}, "protection=Unknown": {"f"},
			"cluster=east&rpo=Critical": {"d"}, "cluster=west": nil, "namespace=other": nil, "policy=other": nil,
		} {
			require.Equal(t, want, namesOf(read[api.ApplicationList](t, r, "/applications?"+query).Items), query)
		}
		counts := api.ProtectionCounts{Protected: 3, AtRisk: 1, Unknown: 1, Unprotected: 1}
		summary, err := service.Get[api.Summary](t.Context(), r.Client, "/summary", api.GetSummaryParams{})
		require.NoError(t, err)
		require.Equal(t, counts, summary.Applications)
		policies, err := service.List[api.PolicyList](t.Context(), r.Client, "/policies", api.ListPoliciesParams{})
		require.NoError(t, err)
		require.Equal(t, counts, policies.Items[0].Applications)
		app, err := service.Get[api.Application](t.Context(), r.Client,
			service.Route("applications", "apps", "d"), api.GetApplicationParams{})
		require.NoError(t, err)
		require.Equal(t, &worst, app.LastSyncTime)
	})

	t.Run("metrics", func(t *testing.T) {
		for series, want := range map[string]float64{
			`applications{protection="Protected"}`: 3, `applications{protection="AtRisk"}`: 1,
			`applications{protection="Unknown"}`: 1, `applications{protection="Unprotected"}`: 1,
			`findings{code="SyncBehind",severity="error"}`:             1,
			`finding_applications{code="SyncBehind",severity="error"}`: 2,
		} {
			require.InDelta(t, want, r.metric(t, series), 0, series)
		}
		require.InDelta(t, time.Since(worst).Seconds(),
			r.metric(t, `policy_sync_lag_seconds{policy="policy-east-west"}`), 30)
	})

	t.Run("pages by lag keep the members and order of their revision", func(t *testing.T) {
		page := read[api.ApplicationList](t, r, "/applications?sort=lag&limit=4")
		require.Equal(t, []string{"d", "c", "f", "a"}, namesOf(page.Items))
		fresh, stale := ago(0), ago(20*time.Hour)
		w.apply(synced("b", fresh), synced("d", fresh), synced("aa", fresh), synced("e", stale))
		r.showsSync("e", api.RPOCritical, stale)
		byLag := new(api.ListApplicationsParamsSortLag)
		for _, replica := range []*replica{r, w.serve()} {
			rest, err := service.List[api.ApplicationList](t.Context(), replica.Client, "/applications",
				api.ListApplicationsParams{Sort: byLag, Limit: new(1), Continue: page.Continue})
			require.NoError(t, err)
			require.Equal(t, page.Revision, rest.Revision)
			require.Equal(t, []string{"b", "e"}, namesOf(rest.Items))
			require.Equal(t, &fresh, rest.Items[0].LastSyncTime)
		}
		require.Equal(t, []string{"e", "c", "f", "a", "aa", "b", "d"},
			namesOf(read[api.ApplicationList](t, r, "/applications?sort=lag").Items))
	})

	t.Run("the SQL view agrees", func(t *testing.T) {
		moved := func(name, phase string) story.Thing {
			return synced(name, ago(0)).Set("spec.failoverCluster", "west").Set("status.phase", phase)
		}
		w.apply(story.Metro("m1", "m2"), story.Application("metro", "m1", "m2"),
			story.Policy("n1", "n2", "10m").Restored(), story.Application("new", "n1", "n2"),
			story.Policy("o1", "o2", "0m").Restored(), story.Application("zero", "o1", "o2"),
			story.Application("orphan", "x", "y").SyncedAt(worst), moved("over", "FailedOver"),
			moved("back", "Relocated"), moved("moving", "FailingOver"),
			synced("found", ago(0)).Set("spec.protectedNamespaces", []string{"one", "two"}))
		var want []string
		eventually.Holds(t, func(t eventually.T) {
			require.Equal(t, api.RPOMet, read[api.Application](t, r, "/applications/apps/found").RPO)
		})
		r.settles()
		for _, a := range read[api.ApplicationList](t, r, "/applications").Items {
			want = append(want, odftest.JSON([]any{
				a.Namespace, a.Name, a.Policy, a.Mode, a.Phase, a.Progression, a.WorkloadNamespaces, a.Cluster,
				a.LastSyncTime, a.Interval, a.RPO,
			}))
		}
		rows, err := database.Connect(t, w.databaseURL).Query(t.Context(), `
			SELECT namespace, name, policy, mode, phase, progression, workload_namespaces, cluster,
			       last_sync_time AT TIME ZONE 'UTC', scheduling_interval, rpo FROM current_applications`)
		require.NoError(t, err)
		got, err := pgx.CollectRows(rows, func(row pgx.CollectableRow) (string, error) {
			values, err := row.Values()
			return odftest.JSON(values), err
		})
		require.NoError(t, err)
		require.Len(t, got, 15)
		require.ElementsMatch(t, want, got)
	})
}

func TestApplicationsThatCannotBeListed(t *testing.T) {
	w := newWorld(t)
	w.apply(protectedPair("1h"), synced("shop", ago(time.Minute)))
	full := w.serve()
	full.settles()
	require.NoError(t, full.Stop())

	kubeconfig := w.kubeconfigOf("no-ramen")
	w.allowGroups("no-ramen", v1alpha1.GroupVersion.Group, "multicluster.odf.openshift.io",
		"addon.open-cluster-management.io")
	r := w.start("--kubeconfig", kubeconfig)
	fresh := w.serve("--kubeconfig", kubeconfig, "--database-url", postgres.NewDatabase(t))

	t.Run("are not an empty list", func(t *testing.T) {
		for path, kind := range map[string]string{
			"/applications": "DRPlacementControl", "/applications/apps/shop": "DRPlacementControl",
			"/policies": "DRPolicy",
		} {
			fresh.refuses(t, "/api/v1"+path, http.StatusServiceUnavailable, "never been able to list "+kind)
		}
		require.Contains(t, read[api.Summary](t, fresh, "/summary").UnknownKinds, "DRPlacementControl")
		require.NotContains(t, fresh.get(t, "/metrics").body, "odf_topology_applications{")
	})

	t.Run("are not protected, and do not fall behind", func(t *testing.T) {
		require.Contains(t, r.await("/readyz").degraded("CollectionFailing"), "forbidden")
		r.settles()
		require.Equal(t, api.ProtectionUnknown, read[api.Application](t, r, "/applications/apps/shop").Protection)
		const lag = `policy_sync_lag_seconds{policy="policy-east-west"}`
		before := r.metric(t, lag)
		r.settles()
		require.InDelta(t, before, r.metric(t, lag), 0)
	})
}

func TestClientInfoThatArrivesAfterTheClusterStandsInForIt(t *testing.T) {
	w := newWorld(t)
	w.apply(story.Provider("dead", "tenant").With(story.Down, story.Silent), story.Plain("tenant"))
	r := w.serve()
	require.Equal(t, api.SourceNone, read[api.Cluster](t, r, "/clusters/dead").Source)

	w.apply(story.MCOKnows().Set("data.tenant_client", fmt.Sprintf(`{"clusterId": %q, "name": "client",
		"providerInfo": {"version": %q, "deploymentType": "internal", "providerManagedClusterName": "dead",
		"namespacedName": {"Namespace": %q, "Name": %q}, "cephClusterFSID": "ceph-dead"}}`,
		story.ID("tenant"), story.Version, odftest.Namespace, odftest.StorageClusterName)))
	r.shows("dead[tenant]! tenant!")
	require.Equal(t, api.SourceClientInfo, read[api.Cluster](t, r, "/clusters/dead").Source)
	require.Equal(t, "ceph-dead", *read[api.ProviderList](t, r, "/providers").Items[0].FSID)

	w.apply(story.Provider("dead"))
	r.shows("dead[] tenant")
}
