// Package replay holds the rules to the recordings of the real Ramen. It needs no server.
package replay

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/test/harness/recording"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

var recordings = sync.OnceValues(recording.All)

// moment is a recorded state, and the product's view of it.
type moment struct {
	recording.State
	of    *recording.Recording
	index int
	fleet *inventory.Fleet
	view  aggregate.View
}

func partsOf(t *testing.T, state recording.State) story.Parts {
	parts := make(story.Parts, len(state.Hub))
	for i, raw := range state.Hub {
		var object story.Thing
		require.NoError(t, json.Unmarshal(raw, &object))
		parts[i] = object
	}
	return parts
}

func eachRecording(t *testing.T, test func(*testing.T, *recording.Recording)) {
	all, err := recordings()
	require.NoError(t, err)
	for _, r := range all {
		t.Run(r.String(), func(t *testing.T) {
			t.Parallel()
			test(t, r)
		})
	}
}

var played sync.Map

// play gives the states in turn to one store, as a collector would have seen them. All tests share the result.
func play(t *testing.T, r *recording.Recording) (moments []moment) {
	if kept, ok := played.Load(r); ok {
		return kept.([]moment)
	}
	fleet := inventory.NewFleet()
	for i, state := range r.States {
		fleet = story.Then(fleet, &state.Time, partsOf(t, state))
		moments = append(moments, moment{state, r, i, fleet, aggregate.NewView(fleet, aggregate.Access{}).
			At(&state.Time,
				inventory.SyncTimes{})})
	}
	played.Store(r, moments)
	return moments
}

func (m moment) String() string { return fmt.Sprintf("state %d (%s)", m.index, m.Stage) }

func (m moment) application() (api.Application, bool) {
	return m.view.Application(m.of.Namespace, m.of.Name)
}

func (m moment) runbook(t *testing.T, cluster string, direction api.Direction) api.Runbook {
	runbook, err := m.view.Runbook(aggregate.RunbookRequest{
		Site: aggregate.Site{Names: []string{cluster}}, Direction: direction,
	})
	require.NoError(t, err)
	return runbook
}

func other(cluster string) string {
	return map[string]string{recording.East: recording.West, recording.West: recording.East}[cluster]
}

func isPrimary(c recording.Cluster) bool { return c.Group != nil && c.Group.Spec == "primary" }

// serves is true of a real copy that is within reach.
func serves(c recording.Cluster) bool {
	return c.Up && !c.Fenced && isPrimary(c) && !c.Group.DryRun && c.Workload != ""
}

// placements gives the cluster of the real copy at each state. A decision names none in the middle of an action.
func placements(r *recording.Recording) (clusters []string) {
	last := recording.East
	for _, state := range r.States {
		if c := state.Truth.Clusters[state.Truth.Placement]; c.Group != nil && !c.Group.DryRun {
			last = state.Truth.Placement
		}
		clusters = append(clusters, last)
	}
	return clusters
}

// around gives a state's value with its neighbours'. The hub and the spokes are not read at one instant.
func around[T any](all []T, i int) []T { return all[max(i-1, 0):min(i+2, len(all))] }

func TestEveryRecordedState(t *testing.T) {
	eachRecording(t, func(t *testing.T, r *recording.Recording) {
		clusters := placements(r)
		for _, m := range play(t, r) {
			if app, exists := m.application(); exists {
				assert.Contains(t, around(clusters, m.index), *app.Cluster, "where it runs in %s", m)
				assert.Contains(t, m.rightStates(*app.Cluster), app.State, m.String())
				assert.True(t, app.Protection == api.ProtectionProtected || len(app.Failover.Reasons) > 0, m.String())
				m.checkAdvice(t)
			}
			if r.Fault == "" {
				m.checkCalm(t)
			}
		}
	})
}

// rightStates are those that agree with the spokes, and with how far the scenario has come.
func (m moment) rightStates(cluster string) []api.WorkloadState {
	here, there := m.Truth.Clusters[cluster], m.Truth.Clusters[other(cluster)]
	near := around(m.of.States, m.index)
	atRest := []api.WorkloadState{api.WorkloadStateRunning, api.WorkloadStateCleaningUp}
	switch isEnd := m.Stage == recording.Ended; {
	case m.Stage == recording.Steady || m.Stage == recording.Returned:
		return atRest[:1]
	case m.Stage == recording.Enrolling:
		// Until it has a status, it looks like one that was restored with a hub.
		return []api.WorkloadState{api.WorkloadStateEnrolling, api.WorkloadStateRunning, api.WorkloadStateUnknown}
	case isEnd && m.of.Fault == "" && m.of.Outcome == recording.Whole:
		return atRest
	case m.Stage == recording.Repaired, isEnd && m.of.Outcome == recording.Whole:
		return append(atRest, api.WorkloadStateFailingOver) // The hub may not have heard yet.
	case isEnd && m.of.Outcome == recording.Refused:
		return []api.WorkloadState{api.WorkloadStateRefused, api.WorkloadStateDeleting}
	}
	right := []api.WorkloadState{api.WorkloadStateDeleting, api.WorkloadStateUnknown}
	if slices.ContainsFunc(near, func(s recording.State) bool { return serves(s.Truth.Clusters[cluster]) }) {
		right = append(right, atRest...)
	}
	if !here.Up || here.Fenced {
		right = append(right, api.WorkloadStateDown)
	}
	if m.Stage == recording.Down || m.Stage == recording.Deciding || m.Stage == recording.Broken {
		if there.Group != nil && there.Group.DryRun {
			return []api.WorkloadState{api.WorkloadStateTesting}
		}
		return right
	}
	return append(right, api.WorkloadStateRequested, api.WorkloadStateRefused, api.WorkloadStateFailingOver,
		api.WorkloadStateRelocating, api.WorkloadStateTesting)
}

var deletion = regexp.MustCompile(`On (\w+)(?:, and nowhere else)?, delete`)

// checkAdvice holds what deletes, unfences or stops to the spokes.
func (m moment) checkAdvice(t *testing.T) {
	clusters := m.Truth.Clusters
	// A relocation deletes the copy that runs, since only then does the final sync begin.
	mayStop := func(cluster string) bool {
		return clusters[cluster].Up && clusters[other(cluster)].Up && !clusters[cluster].Fenced
	}
	mayDelete := func(cluster string) bool {
		return serves(clusters[other(cluster)]) && m.Truth.Placement != cluster
	}
	app, _ := m.application()
	for _, finding := range m.view.Findings(aggregate.FindingFilter{}) {
		if on := deletion.FindStringSubmatch(finding.Remedy); on != nil {
			assert.True(t, mayDelete(on[1]) || m.Truth.Placement == "" && mayStop(on[1]), "%s: %s", m, finding.Remedy)
		}
	}
	for cluster := range clusters {
		for _, step := range m.runbook(t, cluster, api.DirectionFailover).Steps {
			assert.Regexp(t, "^(fence/"+cluster+"|(await-)?failover/"+cluster+"/)", step.ID, m.String())
		}
		for _, step := range m.runbook(t, cluster, api.DirectionBack).Steps {
			if len(step.Commands)+len(step.Notes) == 0 {
				continue // It is done, or is only kept in sight.
			}
			switch kind, _, _ := strings.Cut(step.ID, "/"); kind {
			case "clean-up-home":
				assert.True(t, mayDelete(cluster), "%s: %s", m, step.Title)
			case "unfence":
				hasTwoWriters := isPrimary(clusters[cluster]) && isPrimary(clusters[other(cluster)])
				assert.True(t, !hasTwoWriters || serves(clusters[other(cluster)]), "%s: %s", m, step.Title)
			case "relocate":
				isAsked := app.Action != nil && app.Action.Type == api.ActionTypeRelocate
				assert.True(t, mayStop(other(cluster)) &&
					(serves(clusters[other(cluster)]) || isAsked), "%s: %s", m, step.Title)
			}
		}
	}
}

// checkCalm is for a run that goes well.
func (m moment) checkCalm(t *testing.T) {
	for _, finding := range m.view.Findings(aggregate.FindingFilter{Severity: new(api.FindingSeverityError)}) {
		// The addon's lease is renewed a little after the cluster's own.
		isTheOutage := finding.Code == api.FindingCodeStaleCluster && slices.Contains(finding.Clusters, m.of.From) &&
			(!m.Truth.Clusters[m.of.From].Up || m.Stage == recording.Returning)
		assert.True(t, isTheOutage, "%s: %s: %s", m, finding.Code, finding.Message)
	}
}
