//go:build integration

package service

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"net/http"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/util/wait"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/drtopo/service"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
	"github.com/odf-topology/odf-topology/test/harness/database"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
)

// watchLag is how far a watch may be behind the collector's heartbeat, on a machine that is overloaded.
const watchLag = 20 * time.Second

// alarm is one cause for which a cluster is down, or an application is not Protected.
type alarm struct{ route, subject, cause string }

// hubState is the alarms of the hub, from a time until the next state's.
type hubState struct {
	since  time.Time
	alarms map[alarm]bool
}

func (m *model) noteState() {
	now := time.Now()
	view, alarms := aggregate.NewView(m.fleet(now, nil), aggregate.Access{}), map[alarm]bool{}
	for _, app := range view.Applications(aggregate.ApplicationFilter{}) {
		for _, reason := range app.Failover.Reasons {
			if app.Protection != api.ProtectionProtected && reason.Code != api.ReasonCodeFenceFirst {
				alarms[alarm{"/applications", app.Name, string(reason.Code)}] = true
			}
		}
	}
	for _, cluster := range view.Summary().ClustersDown {
		alarms[alarm{"/summary", cluster, "down"}] = true
	}
	m.states = append(m.states, hubState{now, alarms})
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
	return alarms
}

// sighting is an answer that called itself current.
type sighting struct {
	server, route                string
	asked, answered, collectedAt time.Time
	// alarming are the clusters or applications that it gave bad news of.
	alarming []string
}

// lookout asks the replicas all the time, also in the middle of a fault. No answer may be current, and calmer than
// the hub has been for the last minute, or since the time that the answer gives as its own.
type lookout struct {
	mu   sync.Mutex
	seen []sighting
	// current counts the answers that said so, notCurrent the others, and alarms those that were held against them.
	current, notCurrent, alarms int
}

func startLookout(t *testing.T, replicas ...*replica) *lookout {
	l := &lookout{}
	for _, r := range replicas {
		client := &service.Client{Server: r.base, HTTP: &http.Client{Timeout: 5 * time.Second}}
		go wait.JitterUntilWithContext(t.Context(), func(ctx context.Context) { l.look(ctx, client) },
			500*time.Millisecond, 1, true)
	}
	return l
}

func (l *lookout) look(ctx context.Context, client *service.Client) {
	s := sighting{server: client.Server, route: []string{"/applications", "/summary"}[rand.N(2)], asked: time.Now()}
	answer, err := service.Get[struct {
		Current      bool
		CollectedAt  time.Time
		ClustersDown []string
		Items        []api.Application
	}](ctx, client, s.route, nil)
	if err != nil {
		return // A replica that is down gives no all-clear.
	}
	s.answered, s.collectedAt, s.alarming = time.Now(), answer.CollectedAt, answer.ClustersDown
	for _, app := range answer.Items {
		if app.Protection != api.ProtectionProtected {
			s.alarming = append(s.alarming, app.Name)
		}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if answer.Current {
		l.seen = append(l.seen, s)
	} else {
		l.notCurrent++
	}
}

// tooCalm judges the answers since the last call. Call it while the model is at rest.
func (l *lookout) tooCalm(m *model) (faults []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, s := range l.seen {
		from := slices.MaxFunc([]time.Time{s.asked.Add(-time.Minute), s.collectedAt.Add(-watchLag)}, time.Time.Compare)
		for a := range m.lasting(from, s.answered) {
			if a.route != s.route {
				continue
			}
			l.alarms++
			if !slices.Contains(s.alarming, a.subject) {
				faults = append(faults,
					fmt.Sprintf("%s%s was current at %v and calm about %s, which has had %s since %v",
						s.server, s.route, s.answered, a.subject, a.cause, from))
			}
		}
	}
	l.current, l.seen = l.current+len(l.seen), nil
	return faults
}

func TestTheLookoutSeesAHeartbeatThatClaimsTooMuch(t *testing.T) {
	w := newWorld(t)
	m := newModel(w, rand.New(rand.NewPCG(1, 0)))
	r := w.serve()
	l := startLookout(t, r)
	defer database.FillTable(t, w.databaseURL, "revisions")()
	m.loseProvider("c0")
	eventually.Holds(t, func(attempt eventually.T) {
		database.Exec(t, w.databaseURL, "UPDATE collector SET collected_at = now()")
		require.NotEmpty(attempt, l.tooCalm(m))
	})
}
