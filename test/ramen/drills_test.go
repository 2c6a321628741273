//go:build ramen

package ramen

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/test/harness/lab"
	. "github.com/odf-topology/odf-topology/test/harness/recording"
)

type action struct {
	Name, Type, From, To, Outcome   string
	StartedAt                       time.Time
	SecondsToServe, DataLossSeconds *int
}

// expectActions takes them oldest first, and gives what the product lists.
func (r *run) expectActions(want ...string) (actions []action) {
	r.t.Helper()
	r.expect(func(t *assert.CollectT) {
		out, complaint := r.drtopo("--server="+r.Hub().Service, "actions", "-o", "json")
		var list struct{ Items []action }
		require.NoError(t, json.Unmarshal(out, &list), complaint)
		slices.Reverse(list.Items)
		var got []string
		for _, a := range list.Items {
			got = append(got, a.Name+" "+a.Type+" "+a.From+" "+a.To+" "+a.Outcome)
			assert.NotNil(t, a.SecondsToServe, a)
			assert.NotNil(t, a.DataLossSeconds, a)
		}
		assert.Equal(t, want, got)
		actions = list.Items
	})
	return actions
}

// isHomeAgain ends a drill.
func (r *run) isHomeAgain() {
	r.awaitProtection(r.West)
	r.mark(Returned)
	require.Equal(r.t, "Running", r.East.Truth().Workload)
	require.False(r.t, slices.ContainsFunc(r.East.Truth().PVCs, func(pvc PVC) bool { return !pvc.HasData }))
	require.Empty(r.t, r.West.Truth().Workload)
	r.expectHealthyOn(r.East)
}

func evacuation(r *run) {
	r.protect()
	r.lastLook()
	r.decide()
	r.followRunbook(East, "--relocate")
	r.ends(Whole)
	r.enter(Returning)
	r.awaitProtection(r.East)
	r.followRunbook(East, "--back")
	r.isHomeAgain()
	r.expectActions("shop Relocate east west Succeeded", "shop Relocate west east Succeeded")
	script, _ := r.drtopo("--server="+r.Hub().Service, "runbook", West, "--back")
	require.NotContains(r.t, string(script), "patch", "it has gone home from there")
}

// testFailover takes its outcome from the target, while the script has yet to end the test.
func testFailover(r *run) {
	r.protect()
	r.lastLook()
	r.decide()
	done := make(chan struct{})
	go func() {
		defer close(done)
		r.followRunbook(East, "--test")
	}()
	r.Await("the test's copy", func() bool {
		copied := r.West.Truth()
		return copied.Group != nil && copied.Group.DryRun && len(copied.PVCs) == len(lab.Claims) &&
			!slices.ContainsFunc(copied.PVCs, func(pvc PVC) bool { return !pvc.HasData })
	})
	require.Equal(r.t, "Running", r.East.Truth().Workload)
	r.outcome = Whole
	if r.scenario.app.Discovered {
		r.Await("Ramen to ask for a clean-up", func() bool { return r.Status().Progression == "WaitOnUserToCleanUp" })
		r.West.DeleteWorkload()
	}
	<-done
	r.mark(Ended)
	r.enter(Returning)
	r.isHomeAgain()
	r.expectActions("shop Test east west Succeeded")
}

func tieredDrill(r *run) {
	r.ProtectDatabase()
	r.protect()
	r.Describe(lab.DatabaseName, "1", -1)
	r.Describe(lab.ApplicationName, "1", 1)
	r.expect(func(t *assert.CollectT) {
		out, _ := r.drtopo("--server="+r.Hub().Service, "applications", "-l", "tier=1", "--protection", "Protected",
			"-o", "name")
		assert.Len(t, strings.Fields(string(out)), 2)
	})
	r.outage()
	r.decide()
	r.followRunbook("--down", "--apps", "tier=1")
	r.ends(Whole)
	require.True(r.t, r.West.RunsDatabase())
	actions := r.expectActions("db Failover east west Succeeded", "shop Failover east west Succeeded")
	served := actions[0].StartedAt.Add(time.Duration(*actions[0].SecondsToServe) * time.Second)
	require.False(r.t, actions[1].StartedAt.Before(served), "the second wave waits for the first")
}

func TestDrills(t *testing.T) {
	discovered := lab.Application{Discovered: true}
	play(t, []scenario{
		{name: "drill-tiered", story: tieredDrill},
		{name: "drill-evacuation", story: evacuation},
		{name: "drill-test", story: testFailover},
		{name: "drill-test-discovered", app: discovered, story: testFailover},
	})
}
