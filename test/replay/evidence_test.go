package replay

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/utils/ptr"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
	"github.com/odf-topology/odf-topology/test/harness/recording"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

// place is a field of the recorded objects of one kind. A step such as type=Available picks an item of a list.
type place struct{ kind, path string }

func conditionsOf(kind, list string, types ...string) (places []place) {
	for _, conditionType := range types {
		places = append(places, place{kind, list + " type=" + conditionType + " status"})
	}
	return places
}

const application = "DRPlacementControl"

// needed are the enums that a verdict rests on. Each is also dropped, and so is all that holds it.
var needed = slices.Concat(
	[]place{{application, "status phase"}, {application, "status progression"}},
	conditionsOf(application, "status conditions", "Available", "PeerReady", "Protected"),
	conditionsOf("DRPolicy", "status conditions", "Validated"),
	conditionsOf("DRCluster", "status conditions", "Validated"),
	conditionsOf("ManagedCluster", "status conditions", "ManagedClusterJoined", "ManagedClusterConditionAvailable"),
)

// enums may be absent, but not strange.
var enums = slices.Concat(
	[]place{
		{application, "spec action"}, {"DRCluster", "status phase"}, {"DRCluster", "spec clusterFence"},
		{"MirrorPeer", "status phase"}, {"MirrorPeer", "spec type"},
	},
	conditionsOf(application, "status resourceConditions conditions", "DataReady"),
	conditionsOf("DRCluster", "status conditions", "Fenced"),
)

// edit sets what is at a path, or with nil drops it.
func edit(node any, path []string, value any) any {
	if len(path) == 0 {
		return value
	}
	switch node := node.(type) {
	case map[string]any:
		if node[path[0]] = edit(node[path[0]], path[1:], value); node[path[0]] == nil {
			delete(node, path[0])
		}
	case []any:
		key, wanted, _ := strings.Cut(path[0], "=")
		for i, item := range node {
			if item.(map[string]any)[key] == wanted {
				node[i] = edit(item, path[1:], value)
			}
		}
		return slices.DeleteFunc(node, func(item any) bool { return item == nil })
	}
	return node
}

// eachEdit judges a state once for each object that an edit changes, and returns how many those were.
func (m moment) eachEdit(t *testing.T, at place, value any, judge func(name string, view aggregate.View)) (edits int) {
	parts := partsOf(t, m.State)
	for i, part := range parts {
		// The tiered drill has a second application.
		name := part.(story.Thing)["metadata"].(map[string]any)["name"].(string)
		if part.(story.Thing)["kind"] != at.kind || name == "db" || strings.HasPrefix(name, "db-") {
			continue
		}
		var object map[string]any
		require.NoError(t, json.Unmarshal(m.Hub[i], &object))
		if edit(object, strings.Fields(at.path), value); !reflect.DeepEqual(story.Thing(object), part) {
			edited := slices.Clone(parts)
			edited[i], edits = story.Thing(object), edits+1
			metadata := object["metadata"].(map[string]any)
			judge(fmt.Sprint(at, " = ", value, " in ", metadata["name"], " of ", metadata["namespace"]),
				aggregate.NewView(story.Then(m.fleet, &m.Time, edited), aggregate.Access{}))
		}
	}
	return edits
}

// removals gives each needed field, and all that holds it.
func removals() []place {
	places := []place{{application, "metadata annotations"}}
	for _, at := range needed {
		for steps := strings.Fields(at.path); len(steps) > 0; steps = steps[:len(steps)-1] {
			if outer := (place{at.kind, strings.Join(steps, " ")}); !slices.Contains(places, outer) {
				places = append(places, outer)
			}
		}
	}
	return places
}

func TestProtectedNeedsEveryPieceOfItsEvidence(t *testing.T) {
	eachRecording(t, func(t *testing.T, r *recording.Recording) {
		for _, m := range play(t, r) {
			if r.Fault != "" || m.Stage != recording.Steady && m.Stage != recording.Returned {
				continue
			}
			app, _ := m.application()
			require.Equal(t, api.ProtectionProtected, app.Protection, "%s: %v", m, app.Failover.Reasons)
			judge := func(name string, view aggregate.View) {
				app, _ := view.Application(r.Namespace, r.Name)
				assert.NotEqual(t, api.ProtectionProtected, app.Protection, name)
				assert.NotEmpty(t, app.Failover.Reasons, name)
				assert.Empty(t, view.Findings(aggregate.FindingFilter{Severity: new(api.FindingSeverityError)}), name)
				assert.NotZero(t, view.Summary().Findings.Warning, name)
			}
			for _, at := range removals() {
				require.Positive(t, m.eachEdit(t, at, nil, judge), at)
			}
			for _, at := range slices.Concat(needed, enums) {
				require.Positive(t, m.eachEdit(t, at, "Novel", judge), at)
			}
		}
	})
}

// What was known to be bad may become unknown, and nothing else may change for the better.
func TestRemovingEvidenceNeverMakesAVerdictBetter(t *testing.T) {
	eachRecording(t, func(t *testing.T, r *recording.Recording) {
		moments := play(t, r)
		for _, stage := range []recording.Stage{recording.Broken, recording.Deciding, recording.Ended} {
			m := last(moments, stage)
			before, _ := m.application()
			for _, at := range removals() {
				m.eachEdit(t, at, nil, func(name string, view aggregate.View) {
					after, _ := view.Application(r.Namespace, r.Name)
					allowed := []api.Protection{before.Protection, api.ProtectionUnknown, api.ProtectionUnprotected}
					assert.Contains(t, allowed, after.Protection, "%s: %s", m, name)
					assert.False(t, ptr.Deref(after.Failover.Ready, false) && !ptr.Deref(before.Failover.Ready, false),
						"%s: %s", m, name)
				})
			}
		}
	})
}

func TestProtectedNeedsTheTargetsGroup(t *testing.T) {
	eachRecording(t, func(t *testing.T, r *recording.Recording) {
		if r.Fault != "" {
			return
		}
		m := last(play(t, r), recording.Steady)
		for _, path := range []string{
			"status", "status conditions", "status result", "status result status", "status result status state",
			"status result spec replicationState", "status result status observedGeneration",
		} {
			judged := 0
			m.eachEdit(t, place{"ManagedClusterView", path}, nil, func(name string, view aggregate.View) {
				if strings.HasSuffix(name, "-vrg-mcv of "+r.To) {
					app, _ := view.Application(r.Namespace, r.Name)
					assert.NotEqual(t, api.ProtectionProtected, app.Protection, name)
					judged++
				}
			})
			require.Equal(t, 1, judged, path)
		}
	})
}
