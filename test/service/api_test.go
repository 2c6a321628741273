//go:build integration

package service

import (
	"compress/gzip"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/drtopo/service"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

// everyPath fills in each GET route of the contract, but for the streams.
func everyPath(name, peer string) (paths []string) {
	queries := map[string]string{
		"/impact": "?clusters={name}&down=true", "/runbook": "?clusters={name}", "/diff": "?from=0s",
		"/audit": "?until=" + time.Now().UTC().Format(time.RFC3339Nano),
	}
	for path, item := range contract.Paths.Map() {
		path = strings.Replace(path, "{namespace}/{name}", "apps/shop", 1) + queries[path]
		if item.Get != nil && !strings.HasPrefix(path, "/watch") {
			paths = append(paths, "/api/v1"+
				strings.NewReplacer("{name}", name, "{peer}", peer, "{key}", name+"_client").Replace(path))
		}
	}
	return paths
}

func TestTheAPI(t *testing.T) {
	w := newWorld(t)
	w.apply(drFleet())
	r := w.serve()
	require.Equal(t, drFleetReads, r.fleet(t, ""), "ready means complete")

	t.Run("every route keeps the contract, with its age and ETag", func(t *testing.T) {
		for _, path := range everyPath("east-apps", "west-apps") {
			request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, path, nil)
			require.NoError(t, err)
			_, _, err = router.FindRoute(request)
			require.NoError(t, err, "get would not validate %s", path)

			got := r.get(t, path)
			require.Equal(t, http.StatusOK, got.status, path)
			require.NotEmpty(t, got.header.Get("Collected-At"), path)
			if !strings.HasSuffix(path, "/status") {
				again := r.get(t, path, "If-None-Match", got.header.Get("ETag"))
				require.Equal(t, response{http.StatusNotModified, again.header, ""}, again, path)
				require.NotEmpty(t, again.header.Get("Collected-At"), path)
			}
		}
		require.Equal(t, api.OpenAPI, r.get(t, "/openapi.yaml").body)
		require.True(t, json.Valid([]byte(r.get(t, "/plugin/plugin-manifest.json").body)))
	})

	t.Run("the answers are those of the rules", func(t *testing.T) {
		view := aggregate.NewView(story.Fleet(drFleet()), aggregate.Access{})
		impact, err := view.Impact("east")
		require.NoError(t, err)
		answer := read[api.Impact](t, r, "/clusters/east/impact")
		impact.CollectedAt, impact.Current = answer.CollectedAt, true
		require.Equal(t, impact, answer)
		require.Equal(t, view.Findings(aggregate.FindingFilter{}), read[api.FindingList](t, r, "/findings").Items)
		require.Equal(t, view.Pairs(aggregate.PairFilter{}), read[api.PairList](t, r, "/pairs").Items)
		require.Equal(t, view.Providers(aggregate.ProviderFilter{}), read[api.ProviderList](t, r, "/providers").Items)
		require.Equal(t, view.ClientInfo().Data, read[api.ClientInfo](t, r, "/mco/client-info").Data)
	})

	t.Run("filters", func(t *testing.T) {
		for path, total := range map[string]int{
			"/clusters?role=provider": 5, "/clusters?role=client&stale=true": 2, "/clusters?state=ClientOnly": 2,
			"/clusters?labelSelector=region+in+(north)": 1,
			"/providers?cluster=east":                   1, "/providers?fsid=stretched": 2,
			"/providers?deploymentType=internal": 2, "/providers?cluster=nowhere": 0,
			"/clients?provider=east": 3, "/clients?cluster=west-apps": 1, "/clients?resolution=Unmanaged": 1,
			"/pairs?cluster=east": 1, "/pairs?mode=MDR": 0, "/clusters/metro-a/candidates?mode=MDR": 1,
			"/clusters/metro-a/candidates?mode=RDR":                   0,
			"/findings?code=StaleCluster&severity=error&cluster=west": 1, "/changes?kind=MirrorPeer&cluster=east": 1,
		} {
			list := read[struct {
				Total int
				Items []any
			}](t, r, path)
			require.Equal(t, total, list.Total, path)
			require.Len(t, list.Items, total, path)
		}
		require.Len(t, read[api.Topology](t, r, "/topology?cluster=west-apps").Nodes, 5)
	})

	t.Run("bad requests name the cause", func(t *testing.T) {
		token := *read[api.ClusterList](t, r, "/clusters?limit=1").Continue
		for path, cause := range map[string]string{
			"/clusters?rol=provider": `"rol"`, "/clusters?role=admin": `"role"`, "/clusters?role=": `"role"`,
			"/clusters?role=client&role=provider": "more than once",
			"/clusters?stale=maybe":               `"stale"`, "/clusters?limit=0": `"limit"`,
			"/clusters?limit=5001": "5000", "/clusters?limit=ten": `"limit"`,
			"/clusters?labelSelector=a+in": `"labelSelector"`, "/clusters?continue=x": `"continue"`,
			"/clusters?at=yesterday": `"at"`, "/clusters?a=%zz": "query",
			"/providers?continue=" + url.QueryEscape(token): "another route", "/status?at=2026-01-01T00:00:00Z": `"at"`,
			"/changes?since=7":     `"since"`,
			"/changes?cluster=%00": `"cluster"`, "/clusters/east/pairing/east": "itself",
			"/clusters/east/pairing/west?interval=0m": `"interval"`,
			"/watch?since=x": `"since"`,
		} {
			r.refuses(t, "/api/v1"+path, http.StatusBadRequest, cause)
		}
		for _, path := range []string{
			"/clusters/eest", "/clusters/east/pairing/eest", "/clusters/eest/impact", "/topology?cluster=eest",
			"/mco/client-info/eest", "/eest",
		} {
			r.refuses(t, "/api/v1"+path, http.StatusNotFound, "eest")
		}
		r.refuses(t, "/api/v1/clusters?cluster="+strings.Repeat("x", 9000), http.StatusRequestURITooLong, "limit")
		r.refuses(t, "/api/v1/clusters", http.StatusForbidden, "loopback", "Host", "rebound.example")
		for method, status := range map[string]int{
			http.MethodPost: http.StatusMethodNotAllowed, http.MethodGet: http.StatusRequestEntityTooLarge,
		} {
			request, err := http.NewRequestWithContext(t.Context(), method, r.base+"/api/v1/clusters",
				strings.NewReader("{}"))
			require.NoError(t, err)
			answer, err := r.http.Do(request)
			require.NoError(t, err)
			require.NoError(t, answer.Body.Close())
			require.Equal(t, status, answer.StatusCode)
		}
	})

	t.Run("gzip on request", func(t *testing.T) {
		plain := r.get(t, "/api/v1/topology", "Accept-Encoding", "gzip;q=0")
		packed := r.get(t, "/api/v1/topology", "Accept-Encoding", "br, gzip")
		require.Empty(t, plain.header.Get("Content-Encoding"))
		reader, err := gzip.NewReader(strings.NewReader(packed.body))
		require.NoError(t, err)
		unpacked, err := io.ReadAll(reader)
		require.NoError(t, err)
		require.Equal(t, plain.body, string(unpacked))
	})

	t.Run("metrics", func(t *testing.T) {
		metrics := r.get(t, "/metrics").body
		for _, line := range []string{
			`odf_topology_clusters{state="Reported"} 5`, `odf_topology_stale_clusters{paired="true"} 2`,
			"odf_topology_revision 1\n", "odf_topology_degraded 0",
			`odf_topology_findings{code="StaleCluster",severity="error"} 1`,
			`odf_topology_http_requests_total{code="404",route="/api/v1/clusters/{name}"} 1`,
			`odf_topology_http_request_duration_seconds_count{route="/api/v1/topology"}`,
			"odf_topology_collection_lag_seconds ",
		} {
			require.Contains(t, metrics, line)
		}
		for line := range strings.Lines(metrics) {
			if strings.Contains(line, "east") || strings.Contains(line, "west") {
				require.Regexp(t, `^odf_topology_(down_clusters|unprotected_applications)\{`, line,
					"only what an alert is routed on names a cluster")
			}
		}
	})

	t.Run("what ticks makes no revision", func(t *testing.T) {
		shop := story.Application("shop", "east-apps", "west-apps")
		w.apply(shop.SyncedAt(ago(time.Minute)))
		r.settles()
		before := r.revision()
		later := story.Morning.Add(1e12)
		w.apply(
			story.Thing(story.Plain("east-apps").ManagedCluster()).Set("status.conditions", []story.Object{
				story.Condition("ManagedClusterJoined", "True", later),
				story.Condition("ManagedClusterConditionAvailable", "True", later),
			}),
			shop.SyncedAt(ago(0)), story.Provider("east", "stranger", "east-apps"),
		)
		r.settles()
		require.Equal(t, before, r.revision())
	})

	t.Run("all pages come from one revision, on any replica", func(t *testing.T) {
		first := read[api.ClusterList](t, r, "/clusters?limit=3")
		w.remove(story.Legacy("old"))
		r.shows(strings.Replace(drFleetReads, " old[]", "", 1))
		for _, replica := range []*replica{r, w.serve()} {
			rest, err := service.List[api.ClusterList](t.Context(), replica.Client, "/clusters",
				api.ListClustersParams{Limit: new(2), Continue: first.Continue})
			require.NoError(t, err)
			require.Equal(t, first.Revision, rest.Revision)
			require.Equal(t, 7, rest.Total)
			require.Len(t, rest.Items, 4)
			require.Equal(t, "old", rest.Items[1].Name)
		}
	})

	t.Run("the hub accepts the manifests", func(t *testing.T) {
		w.apply(story.Provider("north"), story.Provider("south"))
		for _, path := range []string{
			"/clusters/south/pairing/north?interval=2h", "/clusters/metro-a/pairing/metro-b",
		} {
			var pairing api.Pairing
			eventually.Holds(t, func(t eventually.T) {
				pairing = read[api.Pairing](t, r, path)
				require.True(t, pairing.Eligible)
			})
			require.NoError(t, w.hub.Apply(t.Context(), odftest.JSON(pairing.MirrorPeer)))
			require.NoError(t, w.hub.Apply(t.Context(), odftest.JSON(pairing.DRPolicy)))
			eventually.Holds(t, func(t eventually.T) {
				pairs := read[api.PairList](t, r, "/pairs?cluster="+pairing.Clusters[0]).Items
				require.Len(t, pairs, 1)
				require.Equal(t, []string{pairing.DRPolicy.Metadata.Name}, pairs[0].Policies)
				require.Equal(t, *pairing.Mode, pairs[0].Mode)
				require.Nil(t, read[api.Pairing](t, r, path).MirrorPeer)
				require.Empty(t, read[api.FindingList](t, r,
					"/findings?severity=error&cluster="+pairing.Clusters[0]).Items)
			})
		}
	})
}
