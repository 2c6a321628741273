//go:build ramen

package ramen

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/odf-topology/odf-topology/test/harness/lab"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
	. "github.com/odf-topology/odf-topology/test/harness/recording"
)

// recorder keeps each state of a lab that differs from the one before.
type recorder struct {
	t   *testing.T
	lab *lab.Lab

	mu     sync.Mutex
	stage  Stage
	states []State
	// last is the essence of the last state, and logged the last line of the log.
	last, logged string
}

func startRecorder(t *testing.T, l *lab.Lab) *recorder {
	r := &recorder{t: t, lab: l}
	var running sync.WaitGroup
	t.Cleanup(running.Wait)
	running.Go(func() {
		for ; t.Context().Err() == nil; time.Sleep(500 * time.Millisecond) {
			r.mu.Lock()
			r.sample()
			r.mu.Unlock()
		}
	})
	return r
}

// enter gives the states from now on a stage.
func (r *recorder) enter(stage Stage) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stage = stage
	r.sample()
}

// mark keeps the present state as a stage of its own. Nothing more is kept until the next stage.
func (r *recorder) mark(stage Stage) State {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stage = stage
	r.sample()
	r.stage = ""
	return r.states[len(r.states)-1]
}

func (r *recorder) recorded() []State {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.states)
}

func (r *recorder) sample() {
	if r.stage == "" {
		return
	}
	state := r.lab.State()
	state.Stage = r.stage
	if essence := essenceOf(state); essence != r.last {
		r.states, r.last = append(r.states, state), essence
		status := r.lab.Status()
		line := fmt.Sprintf("%s: %s/%s %s| %s", state.Stage, status.Phase, status.Progression,
			describeConditions(status), describe(state.Truth))
		if line != r.logged {
			r.logged = line
			r.t.Log(state.Time.Format(time.TimeOnly), line)
		}
	}
}

var (
	times = regexp.MustCompile(`\d{4}-\d\d-\d\dT[\d:.]+Z`)
	// ticking are the fields that change with every write or capture.
	ticking = []string{"managedFields", "resourceVersion", "captureToRecoverFrom", "message"}
	// essences spares the decoding of the objects that have not changed, which most have not.
	essences sync.Map
)

// essenceOf leaves out what changes while nothing happens. Whether a time is set still counts.
func essenceOf(state State) string {
	all := string(state.Stage) + odftest.JSON(state.Truth)
	for _, raw := range state.Hub {
		essence, isKnown := essences.Load(string(raw))
		if !isKnown {
			var object any
			_ = json.Unmarshal(raw, &object) // The lab encoded it.
			dropTicking(object)
			essence = times.ReplaceAllString(odftest.JSON(object), "")
			essences.Store(string(raw), essence)
		}
		all += essence.(string)
	}
	return all
}

func dropTicking(value any) {
	switch value := value.(type) {
	case map[string]any:
		for key, field := range value {
			if slices.Contains(ticking, key) {
				value[key] = nil
			}
			dropTicking(field)
		}
	case []any:
		for _, item := range value {
			dropTicking(item)
		}
	}
}

func describeConditions(status lab.Status) (text string) {
	for _, c := range status.Conditions {
		text += fmt.Sprintf("%s=%s(%s) ", c.Type, c.Status, c.Reason)
	}
	return text
}

func describe(truth Truth) string {
	text := fmt.Sprintf("placement=%s retained=%s", truth.Placement, truth.Retained)
	for _, name := range []string{East, West} {
		c := truth.Clusters[name]
		text += fmt.Sprintf(" | %s up=%t fenced=%t group=%v pod=%s pvcs=%v",
			name, c.Up, c.Fenced, c.Group, c.Workload, c.PVCs)
	}
	return text
}
