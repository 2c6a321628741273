//go:build integration

package service

import (
	"bufio"
	"encoding/json"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

// column reads one field of each item of a list, page by page.
func (r *replica) column(t *testing.T, list, field string) string {
	var cells []string
	for token := ""; ; {
		page := read[struct {
			Items    []map[string]any
			Continue *string
		}](t, r, list+"&limit=2"+token)
		for _, item := range page.Items {
			cell, err := json.Marshal(item[field])
			require.NoError(t, err)
			cells = append(cells, strings.ReplaceAll(string(cell), `"`, ""))
		}
		if page.Continue == nil {
			return strings.Join(cells, " ")
		}
		token = "&continue=" + url.QueryEscape(*page.Continue)
	}
}

func TestEachScreenOfTheWizardIsOneCall(t *testing.T) {
	w := newWorld(t)
	w.apply(drFleet(), story.Provider("north").With(story.At("4.9.0")), story.Provider("south"),
		story.Provider("spare"))
	r := w.serve()

	row := read[api.ClusterList](t, r, "/clusters?q=EAST-A").Items[0]
	require.Equal(t, []any{"east", "client", story.Version, true, []string{"west-apps"}},
		[]any{*row.Provider.Cluster, *row.ClientName, *row.Version, *row.Paired, row.Partners})

	full := read[api.ClusterList](t, r, "/clusters?labelSelector=region").Items[0]
	require.NotEmpty(t, full.Claims)
	full.Labels, full.Claims = map[string]string{}, map[string]string{}
	require.Equal(t, []api.Cluster{full}, read[api.ClusterList](t, r, "/clusters?labelSelector=region&view=lean").Items)

	for _, test := range [][3]string{
		{"/clusters?q=+id-Metro", "name", "metro-a metro-b"},
		{"/clusters?q=client&order=desc", "name", "west-apps west spare south north east-apps east"},
		{"/clusters?q=%25", "name", ""},
		{"/clusters?sort=version&q=o", "name", "north old metro-a metro-b south"},
		{"/clusters?sort=partner&q=st", "partners", "[east] [east-apps] [west] [west-apps]"},
		{"/clusters?sort=provider&q=apps&order=desc", "name", "west-apps east-apps"},
		{"/providers?q=stretched", "cluster", "metro-a metro-b"},
		{"/clients?q=east&sort=cluster", "cluster", "east east-apps null"},
		{"/pairs?sort=applications&order=desc", "applications", "1 0"},
		{"/policies?q=west", "name", "policy-east-apps-west-apps"},
		{"/applications?q=apps/sh", "name", "shop"},
		{"/findings?q=stranger&sort=code&severity=warning&code=UnmanagedClient", "clusters", "[east]"},
		{"/clusters/south/candidates?eligible=only", "cluster", "spare"},
		{"/clusters/south/candidates?eligible=all&q=p", "eligible", "true false false"},
	} {
		require.Equal(t, test[2], r.column(t, test[0], test[1]), test[0])
	}
	require.Equal(t, 2, read[api.ClusterList](t, r, "/clusters?q=metro&limit=1").Total)
	r.refuses(t, "/api/v1/clusters?sort=size", http.StatusBadRequest, "sort")

	greyed := read[api.CandidateList](t, r, "/clusters/south/candidates?eligible=all&q=north").Items[0]
	require.Equal(t, api.ReasonCodeVersionMismatch, greyed.Reasons[0].Code)
	require.Subset(t, *greyed.Reasons[0].Params, api.Params{"cluster": "north", "cause": "Older"})
	require.Equal(t, "4.9.0", *greyed.Details.Version)
}

func (r *replica) openView(headers ...string) *bufio.Reader {
	request, err := http.NewRequestWithContext(r.ctx, http.MethodGet, r.base+"/api/v1/watch/view", nil)
	require.NoError(r.t, err)
	request.Header = r.header.Clone()
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	stream, err := http.DefaultClient.Do(request)
	require.NoError(r.t, err)
	r.t.Cleanup(func() { _ = stream.Body.Close() })
	require.Equal(r.t, http.StatusOK, stream.StatusCode)
	return bufio.NewReader(stream.Body)
}

func TestATenantHearsOnlyOfItsOwnView(t *testing.T) {
	w := newWorld(t)
	w.apply(story.Provider("mine", "apps"), story.Plain("apps"), story.Provider("theirs"))
	r := w.serve("--auth=kubernetes")
	admin := r.with(w.caller("view-admin", everyCluster))
	tenant := r.with(w.caller("view-tenant", clusters("mine", "apps")))
	r.refuses(t, "/api/v1/watch/view", http.StatusUnauthorized, "token")
	lists := []string{
		"/clusters", "/clusters?limit=1", "/providers", "/clients", "/pairs", "/findings", "/policies", "/topology",
		"/mco/client-info", "/summary", "/clusters/apps/candidates?eligible=all",
	}
	tags := func() map[string]string {
		tags := map[string]string{}
		for _, list := range lists {
			tags[list] = tenant.get(t, "/api/v1"+list).header.Get("ETag")
			require.NotEmpty(t, tags[list], list)
		}
		return tags
	}
	before, view := tags(), nextLine(t, tenant.openView(), "id: ")
	resumed, everything := tenant.openView("Last-Event-ID", view), admin.openView()
	nextLine(t, everything, "id: ")

	w.apply(story.Provider("theirs", "x").With(story.Down))
	admin.shows("apps mine[apps] theirs[x]!")
	nextLine(t, everything, "id: ")
	require.Equal(t, before, tags())
	// The older stream has looked at the view again by the time that a newer one gets a keep-alive.
	nextLine(t, everything, ": keep-alive")

	w.apply(story.Provider("mine", "apps", "y"))
	next := nextLine(t, resumed, "data: ")
	eventually.Holds(t, func(t eventually.T) { require.Len(t, read[api.ClientList](t, tenant, "/clients").Items, 3) })
	require.NotContains(t, next, view)
	require.Equal(t, nextLine(t, tenant.openView(), "data: "), next, "the first event is of the tenant's own change")
	require.NotEqual(t, before["/clients"], tags()["/clients"])

	before = tags()
	w.apply(story.Provider("mine", "apps", "y").With(func(c *story.Cluster) {
		c.Labels = map[string]string{"on": "the-second-page"}
	}))
	eventually.Holds(t, func(t eventually.T) {
		require.NotEqual(t, before["/clusters?limit=1"], tenant.get(t, "/api/v1/clusters?limit=1").header.Get("ETag"))
	})
}
