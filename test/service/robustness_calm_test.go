//go:build integration

package service

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/utils/ptr"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/drtopo/service"
	"github.com/odf-topology/odf-topology/test/harness/database"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
)

// watchLag is how far a watch may be behind the collector's heartbeat, on a machine that is overloaded.
const watchLag = 20 * time.Second

// sighting is an answer that called itself current.
type sighting struct {
	server, route                string
	asked, answered, collectedAt time.Time
	news                         []string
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
		Applications api.ProtectionCounts
		Items        []api.Application
	}](ctx, client, s.route, nil)
	if err != nil {
		return // A replica that is down gives no all-clear.
	}
	s.answered, s.collectedAt = time.Now(), answer.CollectedAt
	for _, cluster := range answer.ClustersDown {
		s.news = append(s.news, isDown(cluster))
	}
	for count := range answer.Applications.AtRisk + answer.Applications.Unprotected + answer.Applications.Unknown {
		s.news = append(s.news, areNotProtected(count+1))
	}
	for _, app := range answer.Items {
		if app.Protection != api.ProtectionProtected {
			s.news = append(s.news, isNotProtected(app.Name))
		}
		couldGo := ptr.Deref(app.Failover.Ready, false) || app.Failover.AfterFencing
		if app.Protection == api.ProtectionUnprotected && !couldGo {
			s.news = append(s.news, isBlocked(app.Name))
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
			if !slices.Contains(s.news, a.news) {
				faults = append(faults,
					fmt.Sprintf("%s%s was current at %v and did not say that %s (cause: %s, since %v)",
						s.server, s.route, s.answered, a.news, a.cause, from))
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
	eventually.Holds(t, func(t eventually.T) {
		require.Equal(t, 2, read[api.Summary](t, r, "/summary").Applications.Protected)
	})
	defer database.FillTable(t, w.databaseURL, "revisions")()
	m.loseProvider("c1")
	var faults []string
	eventually.Holds(t, func(attempt eventually.T) {
		database.Exec(t, w.databaseURL, "UPDATE collector SET collected_at = now()")
		faults = append(faults, l.tooCalm(m)...)
		for _, news := range []string{isDown("c1"), isNotProtected("app0"), isBlocked("app0"), areNotProtected(2)} {
			require.Contains(attempt, strings.Join(faults, "\n"), news)
		}
	})
}
