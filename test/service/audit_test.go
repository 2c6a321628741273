//go:build integration

package service

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
	"github.com/odf-topology/odf-topology/test/harness/servers"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

func TestTheActionsAndTheAuditComeFromTheHistory(t *testing.T) {
	w := newWorld(t)
	lastSync := ago(4 * time.Minute)
	shop := synced("shop", lastSync).States("rto", "1h").Set("metadata.labels.tier", "1")
	w.apply(protectedPair("1h"), shop, synced("mail", lastSync))
	r := w.serve()
	r.showsSync("shop", api.RPOMet, lastSync)
	reaches := func(state api.WorkloadState) {
		eventually.Holds(t, func(t eventually.T) {
			require.Equal(t, state, read[api.Application](t, r, "/applications/apps/shop").State)
		})
	}
	w.apply(story.Provider("east").With(func(c *story.Cluster) { c.DownSince = lastSync.Add(150 * time.Second) }))
	reaches(api.WorkloadStateDown)
	live := read[api.Impact](t, r, "/impact?down=true&applicationSelector=tier=1")
	require.Equal(t, map[string]int{"Down": 1}, live.Progress)

	// Ramen clears the sync time, which was on time and so is in no revision.
	w.apply(shop.Asked("Failover", "west").At("FailingOver", "WaitingForResourceRestore").
		Set("status.lastGroupSyncTime", nil).Set("status.actionStartTime", ago(0)))
	reaches(api.WorkloadStateFailingOver)
	w.apply(shop.DeployedOn("west").At("FailedOver", "Cleaning Up"))
	reaches(api.WorkloadStateCleaningUp)

	actions := read[api.ActionList](t, w.serve(), "/actions?since=90d").Items
	require.Len(t, actions, 1)
	require.Equal(t, api.ActionOutcomeSucceeded, actions[0].Outcome)
	require.Equal(t, new(180), actions[0].DataLossSeconds)
	require.Equal(t, live.Applications[0].DataLossSeconds, actions[0].DataLossSeconds)
	require.Equal(t, new(true), actions[0].MetRTO)

	audit := read[api.Audit](t, r, "/audit?since=90d&applicationSelector=tier=1")
	require.Len(t, audit.Applications, 1)
	require.Less(t, audit.Applications[0].Covered, 1.0)
	require.Less(t, audit.Applications[0].Seconds, 3600, "it did not exist before")
	require.NotEmpty(t, audit.Applications[0].Causes)
	require.Empty(t, read[api.ActionList](t, r, "/actions?applicationSelector=tier=2").Items)
	r.refuses(t, "/api/v1/audit?applicationSelector=tier=2", http.StatusNotFound, "no application")
	r.refuses(t, "/api/v1/audit?since=lately", http.StatusBadRequest, "since")
	r.refuses(t, "/api/v1/audit?since=90d&until=80d", http.StatusGone, "history")
	guarded := w.serve("--auth=kubernetes")
	guarded.with(w.caller("no-applications", everyCluster)).refuses(t, "/api/v1/actions", http.StatusForbidden,
		"DRPlacementControls")
}

func TestAnAcceptanceEndsWithNoEvent(t *testing.T) {
	w := newWorld(t)
	r := w.serve()
	w.apply(protectedPair("1h"), synced("shop", ago(0)),
		story.Submariner("west").Reports("SubmarinerConnectionDegraded", "True", "Degraded", "", story.Morning),
		story.Thing(story.Provider("west").ManagedCluster()).States("accept", "NetworkDegraded="+ago(-15*time.Second).
			Format(time.RFC3339)))
	for _, want := range []api.Protection{api.ProtectionProtected, api.ProtectionAtRisk} {
		eventually.Holds(t, func(t eventually.T) {
			app := read[api.Application](t, r, "/applications/apps/shop")
			require.Equal(t, want, app.Protection)
			require.Len(t, app.Failover.Reasons, 1)
		})
	}
}

// Each query runs in Prometheus's engine, on what a service exports during an outage.
func TestEveryPanelOfTheDashboardHasData(t *testing.T) {
	w := newWorld(t)
	w.apply(protectedPair("1h"), synced("shop", ago(0)), story.Provider("west").With(story.Down))
	r := w.serve()
	eventually.Holds(t, func(t eventually.T) {
		require.InDelta(t, 1, r.metric(t, `down_clusters{site="west"}`), 0)
		require.Positive(t, r.metric(t, "history_max_bytes"))
	})
	var series, queries []story.Object
	for line := range strings.Lines(r.get(t, "/metrics").body) {
		if name, value, _ := strings.Cut(strings.TrimSpace(line), " "); strings.HasPrefix(name, "odf_topology_") {
			series = append(series, story.Object{"series": name, "values": value})
		}
	}
	text, err := os.ReadFile("../../charts/odf-topology/files/dashboard.json")
	require.NoError(t, err)
	var dashboard struct {
		Panels []struct{ Targets []struct{ Expr string } }
	}
	require.NoError(t, json.Unmarshal(text, &dashboard))
	require.NotEmpty(t, dashboard.Panels)
	for _, panel := range dashboard.Panels {
		queries = append(queries, story.Object{
			"expr": fmt.Sprintf("count(%s) > bool 0", panel.Targets[0].Expr), "eval_time": "0m",
			"exp_samples": []story.Object{{"labels": "{}", "value": 1}},
		})
	}
	file := filepath.Join(t.TempDir(), "dashboard_test.json")
	text, err = json.Marshal(story.Object{"tests": []story.Object{{"input_series": series,
		"promql_expr_test": queries}}})
	require.NoError(t, err)
	require.NoError(t, os.WriteFile(file, text, 0o600))
	promtool, err := servers.Find("promtool")
	require.NoError(t, err)
	output, err := exec.CommandContext(t.Context(), promtool, "test", "rules", file).CombinedOutput()
	require.NoError(t, err, "%s", output)
}
