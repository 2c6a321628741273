//go:build integration

package service

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

// alarm is one cause of a piece of bad news on a route.
type alarm struct{ route, news, cause string }

func isDown(cluster string) string     { return cluster + " is down" }
func isNotProtected(app string) string { return app + " is not Protected" }
func isBlocked(app string) string      { return app + " is Unprotected, and cannot fail over" }
func areNotProtected(atLeast int) string {
	return fmt.Sprint(atLeast, " or more applications are not Protected")
}

// hubState is the alarms of the hub, from a time until the next state's.
type hubState struct {
	since  time.Time
	alarms map[alarm]bool
}

func (m *model) noteState(now time.Time) {
	view, alarms := aggregate.NewView(m.fleet(now, nil), aggregate.Access{}), map[alarm]bool{}
	for _, app := range view.Applications(aggregate.ApplicationFilter{}) {
		for _, reason := range app.Failover.Reasons {
			if app.Protection == api.ProtectionProtected || reason.Code == api.ReasonCodeFenceFirst {
				continue
			}
			alarms[alarm{"/applications", isNotProtected(app.Name), string(reason.Code)}] = true
			if reason.Severity == api.ReasonSeverityBlocker {
				alarms[alarm{"/applications", isBlocked(app.Name), string(reason.Code)}] = true
			}
		}
	}
	for _, cluster := range view.Summary().ClustersDown {
		alarms[alarm{"/summary", isDown(cluster), "its condition"}] = true
	}
	m.states = append(m.states, hubState{now, alarms})
}

// someObjects is a part that has been written or deleted halfway.
type someObjects []story.Object

func (o someObjects) Objects() []story.Object { return o }

func (m *model) noteHalfway(key string, since time.Time, objects someObjects) {
	m.held[key] = &rendered{decoded: story.Decode(objects)}
	m.noteState(since)
}

// noteEachWrite adds the states on the way to a part's new objects. Each is written first, and then its status.
func (m *model) noteEachWrite(key string, since time.Time, wanted []story.Object) {
	var present someObjects
	if m.held[key] != nil {
		present = slices.Clone(m.held[key].Objects())
	}
	for _, object := range wanted {
		i := slices.IndexFunc(present, func(old story.Object) bool { return identify(old) == identify(object) })
		if i < 0 {
			i, present = len(present), append(present, nil)
		}
		halfway := maps.Clone(object)
		delete(halfway, "status")
		if status, had := present[i]["status"]; had {
			halfway["status"] = status
		}
		for _, step := range []story.Object{halfway, object} {
			if odftest.JSON(step) != odftest.JSON(present[i]) {
				present[i] = step
				m.noteHalfway(key, since, present)
			}
		}
	}
}

func identify(object story.Object) [3]any {
	metadata := object["metadata"].(story.Object)
	return [3]any{object["kind"], metadata["namespace"], metadata["name"]}
}

func (m *model) noteEachDeletion(key string, since time.Time) {
	for left := m.held[key].Objects()[1:]; len(left) > 0; left = left[1:] {
		m.noteHalfway(key, since, left)
	}
}

// lasting gives the alarms that the hub had all through a time. The state after it counts too, since it is noted only
// once it has been written.
func (m *model) lasting(from, to time.Time) map[alarm]bool {
	after := func(moment time.Time) int {
		at, _ := slices.BinarySearchFunc(m.states, moment, func(s hubState, t time.Time) int {
			return s.since.Compare(t)
		})
		return at
	}
	if after(from) == 0 {
		return nil
	}
	states := m.states[after(from)-1 : min(after(to)+1, len(m.states))]
	alarms := maps.Clone(states[0].alarms)
	for _, state := range states {
		maps.DeleteFunc(alarms, func(a alarm, _ bool) bool { return !state.alarms[a] })
	}
	troubled := map[string]bool{}
	for a := range alarms {
		if strings.HasSuffix(a.news, isNotProtected("")) {
			troubled[a.news] = true
		}
	}
	if len(troubled) > 0 {
		alarms[alarm{"/summary", areNotProtected(len(troubled)), "their own"}] = true
	}
	return alarms
}

func TestTheModelHasTheStatesBetweenTwoWrites(t *testing.T) {
	m := newModel(newWorld(t), rand.New(rand.NewPCG(1, 0)))
	blocked := alarm{"/applications", isBlocked("app0"), string(api.ReasonCodeTargetDown)}
	m.dropsOneIn(1, "c1")
	gone := time.Now()
	m.putProvider("c2", site{down: true})
	require.Contains(t, m.lasting(gone, time.Now()), blocked)

	m.putProvider("c1", site{down: true})
	down := time.Now()
	require.NotContains(t, m.lasting(gone, down), blocked, "a new cluster has no status at first")
	m.putProvider("c1", site{edit: 1, down: true})
	require.Contains(t, m.lasting(down, time.Now()), blocked)
}
