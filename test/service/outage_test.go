//go:build integration

package service

import (
	"errors"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/drtopo/service"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

func TestAnOutageInTheHistory(t *testing.T) {
	w := newWorld(t)
	w.apply(protectedPair("1h"), synced("shop", ago(0)))
	r := w.serve()
	calm, calmTime := r.revision(), url.QueryEscape(time.Now().Format(time.RFC3339Nano))
	w.apply(story.Provider("west").With(story.Down))
	r.shows("east[] west[]!")
	outage, outageTime := r.revision(), url.QueryEscape(time.Now().Format(time.RFC3339Nano))
	w.apply(story.Provider("west"))
	r.shows("east[] west[]")

	t.Run("what is down, now and then", func(t *testing.T) {
		require.Empty(t, read[api.Impact](t, r, "/impact?down=true").Lost)
		then := read[api.Impact](t, r, "/impact?down=true&at="+outageTime)
		require.Equal(t, []string{"west"}, then.Lost)
		require.Equal(t, "shop", then.Exposed[0].Name)
		require.Len(t, read[api.Runbook](t, r, "/runbook?clusters=east").Steps, 2)
		require.Len(t, read[api.Runbook](t, r, "/runbook?clusters=east&at="+outageTime).Skipped, 1)
	})

	t.Run("since and until take a revision, a time or a span", func(t *testing.T) {
		summaries := func(query string) (lines []string) {
			for _, change := range read[api.ChangeList](t, r, "/changes?kind=Cluster&"+query).Items {
				lines = append(lines, strings.Split(change.Summary, ";")[0])
			}
			return lines
		}
		down, up := "west: available → not available", "west: not available → available"
		require.Equal(t, []string{down, up}, summaries("since="+calmTime))
		require.Equal(t, []string{down}, summaries("since="+calm+"&until="+outageTime))
		require.Equal(t, []string{down}, summaries("since="+calmTime+"&until="+outage))
		require.Equal(t, []string{up}, summaries("since="+outageTime+"&until=0s"))
		require.Empty(t, summaries("since=0s"))
		r.refuses(t, "/api/v1/changes?since="+outage+"&until="+calm, http.StatusBadRequest, "before since")
		event := nextLine(t, r.open(api.WatchChangesParams{Since: new(mustUnescape(t, outageTime))}), "data: ")
		require.Contains(t, event, up)
	})

	t.Run("the diff says what got worse and what got better", func(t *testing.T) {
		worse := read[api.Diff](t, r, "/diff?from="+calmTime+"&to="+outageTime)
		require.Equal(t, []string{calm, outage}, []string{worse.From, worse.To})
		require.Equal(t, api.FindingCodeStaleCluster, worse.Appeared[0].Code)
		require.Equal(t, api.TrendWorse, worse.Applications[0].Trend)
		better := read[api.Diff](t, r, "/diff?from="+outage)
		require.Equal(t, worse.Appeared, better.Cleared)
		require.Equal(t, api.TrendBetter, better.Applications[0].Trend)
		same := read[api.Diff](t, r, "/diff?from="+calm)
		require.Zero(t, len(same.Appeared)+len(same.Cleared)+len(same.Applications))
		r.refuses(t, "/api/v1/diff?from="+outage+"&to="+calm, http.StatusBadRequest, "before from")
	})

	t.Run("a time outside the history says so", func(t *testing.T) {
		start := read[api.Status](t, r, "/status").HistoryStart.Add(time.Second - 1).Format(time.RFC3339)
		for _, path := range []string{"/changes?since=30d", "/diff?from=30d", "/summary?at=2020-01-01T00:00:00Z"} {
			r.refuses(t, "/api/v1"+path, http.StatusGone, "it begins at "+start)
		}
		for _, path := range []string{"/changes?since=", "/diff?from=", "/summary?at="} {
			for range 2 { // The second answer comes from the cache.
				got := r.get(t, "/api/v1"+path+"2999-01-01T00:00:00Z")
				require.Equal(t, http.StatusOK, got.status)
				require.Contains(t, got.header.Get("Warning"), "is in the future, and is taken as now")
			}
		}
		require.Empty(t, r.get(t, "/api/v1/summary").header.Get("Warning"))
	})

	t.Run("a site must be chosen", func(t *testing.T) {
		for _, route := range []string{"/api/v1/impact", "/api/v1/runbook"} {
			r.refuses(t, route, http.StatusBadRequest, "say what is lost")
			r.refuses(t, route+"?down=false", http.StatusBadRequest, "say what is lost")
			r.refuses(t, route+"?labelSelector=+", http.StatusBadRequest, "labelSelector")
			r.refuses(t, route+"?labelSelector=a=b", http.StatusNotFound, "no cluster matches")
			r.refuses(t, route+"?clusters=east,wset", http.StatusNotFound, "wset")
		}
	})
}

func mustUnescape(t *testing.T, text string) string {
	plain, err := url.QueryUnescape(text)
	require.NoError(t, err)
	return plain
}

func TestValidation(t *testing.T) {
	w := newWorld(t)
	w.apply(protectedPair("1h"), story.Provider("north"), synced("shop", ago(0)))
	r := w.serve("--auth=kubernetes", "--requests-per-second=0")
	admin := r.with(w.caller("validate-admin", everyCluster, everyApplication))
	team := r.with(w.caller("validate-team", clusters("east", "north")))
	w.grantApplicationsIn("apps", "validate-team")
	send := func(caller *replica, body string) (api.Validation, error) {
		return service.Post[api.Validation](t.Context(), caller.Client, "/validate", api.ValidateManifestsParams{},
			strings.NewReader(body))
	}
	refused := func(t *testing.T, caller *replica, body string, status int, cause string) {
		t.Helper()
		_, err := send(caller, body)
		problem, isProblem := errors.AsType[*api.Problem](err)
		require.True(t, isProblem, err)
		require.Equal(t, status, problem.Status, problem.Detail)
		require.Contains(t, problem.Detail, cause)
	}
	rival := story.Manifests(story.Peering("east", "north"))

	t.Run("each body gets its own verdict, and nothing is written", func(t *testing.T) {
		before := admin.revision()
		for body, valid := range map[string]bool{
			story.Manifests(protectedPair("1h"), synced("shop", ago(0))): true, rival: false,
		} {
			validation, err := send(admin, body)
			require.NoError(t, err)
			require.Equal(t, valid, validation.Valid, validation.Objects)
			require.Equal(t, before, validation.Revision)
		}
		admin.settles()
		require.Equal(t, before, admin.revision())
	})

	t.Run("a tenant", func(t *testing.T) {
		refused(t, r, rival, http.StatusUnauthorized, "token")
		validation, err := send(team, rival)
		require.NoError(t, err)
		require.False(t, validation.Valid)
		require.NotContains(t, odftest.JSON(validation), "west")

		elsewhere := synced("ledger", ago(0)).Set("metadata.namespace", "bank")
		refused(t, team, story.Manifests(elsewhere), http.StatusForbidden, "right to list them")
		refused(t, team, story.Manifests(synced("shop", ago(0)), elsewhere), http.StatusForbidden, "one namespace")
		_, err = send(team, story.Manifests(synced("shop", ago(0))))
		require.NoError(t, err)
		team.refuses(t, "/api/v1/diff?from=0s", http.StatusForbidden, "right")
	})

	t.Run("a runbook needs the right to list its applications", func(t *testing.T) {
		team.refuses(t, "/api/v1/runbook?clusters=east", http.StatusForbidden, "DRPlacementControls")
		runbook := read[api.Runbook](t, team, "/runbook?clusters=east&namespace=apps")
		require.Empty(t, runbook.Steps)
		require.Equal(t, api.ReasonCodeTargetHidden, runbook.Skipped[0].Reasons[0].Code)
		require.NotContains(t, odftest.JSON(runbook), "west")
	})

	t.Run("limits and bad bodies", func(t *testing.T) {
		padded := rival + "\n#" + strings.Repeat("x", 1<<20-len(rival)-2)
		_, err := send(admin, padded)
		require.NoError(t, err)
		refused(t, admin, padded+"x", http.StatusRequestEntityTooLarge, "1 MiB")
		refused(t, admin, strings.Repeat(`{"kind":"DRCluster"}`, 2001), http.StatusRequestEntityTooLarge, "2000")
		refused(t, admin, "a: [", http.StatusBadRequest, "line 1")
		refused(t, admin, story.Manifests(story.MCOKnows()), http.StatusBadRequest, "holds no MirrorPeer")
		admin.refuses(t, "/api/v1/validate", http.StatusMethodNotAllowed, "POST")
	})
}
