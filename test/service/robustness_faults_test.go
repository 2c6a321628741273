//go:build integration

package service

import (
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/test/harness/database"
	"github.com/odf-topology/odf-topology/test/harness/eventually"
)

// faults harm the replicas and their servers, and change the model meanwhile. Each undoes its harm, and does not wait
// for the service to catch up.
type faults struct {
	t        *testing.T
	world    *world
	postgres *database.Server
	replicas []*replica
	model    *model
	referee  *referee
	watchers *watchers
	random   *rand.Rand

	// mayBeLong allows faults that last over a minute.
	mayBeLong bool
	deck      []string
	injected  map[string]int
}

// faultDeck is dealt whole before it is shuffled again, so that a short run has every kind.
var faultDeck = []string{
	"kill the leader", "kill a standby", "kill a standby", "stop the leader", "stop a standby", "pause the leader",
	"pause a standby", "crash Postgres", "crash Postgres", "freeze Postgres", "freeze Postgres", "pause the API server",
	"fill the disk", "fill a table", "restore a dump",
}

// inject strikes while changes are on their way. One time in four it strikes again before the service has caught up.
func (f *faults) inject() {
	if len(f.deck) == 0 {
		f.deck = slices.Clone(faultDeck)
		f.random.Shuffle(len(f.deck), func(a, b int) { f.deck[a], f.deck[b] = f.deck[b], f.deck[a] })
	}
	kind := f.deck[0]
	f.deck = f.deck[1:]
	f.strike(kind)
	f.injected[kind]++
	if f.random.IntN(4) == 0 {
		f.strike(pick(f.random, "kill any", "stop any", "crash Postgres", "freeze Postgres"))
		f.injected["a second blow"]++
	}
}

func (f *faults) strike(kind string) {
	harm, role, _ := strings.Cut(kind, " ")
	victim := f.choose(role)
	f.model.churn()
	switch r := f.replicas[victim]; {
	case harm == "kill":
		r.Kill()
		f.model.churn()
		f.restart(victim)
	case harm == "stop":
		require.NoError(f.t, r.Stop())
		f.model.churn()
		f.restart(victim)
	case kind == "pause the API server":
		f.pauseHub(victim)
		f.model.churn()
	case harm == "pause":
		require.NoError(f.t, r.Signal(syscall.SIGSTOP))
		f.model.churn()
		// Until another replica shows one more change: if the collector was paused, that takes a takeover.
		f.model.changeProvider("c7")
		other := f.replicas[(victim+1)%len(f.replicas)]
		eventually.Holds(f.t, func(t eventually.T) { require.Equal(t, f.model.String(), other.providers(t)) })
		require.NoError(f.t, r.Signal(syscall.SIGCONT))
	case harm == "crash":
		f.postgres.Crash()
		f.model.churn()
		f.postgres.Recover(f.t)
	case harm == "freeze":
		f.freezePostgres(r)
	case kind == "fill the disk":
		f.postgres.FillDisk(f.t)
		f.model.churn()
		eventually.Holds(f.t, func(t eventually.T) {
			require.Equal(t, "DatabaseUnavailable", r.condition(t, "Degraded").Reason)
		})
		f.sometimesOutlastAMinute()
		f.postgres.Crash()
		f.postgres.Recover(f.t)
	case kind == "fill a table":
		free := database.FillTable(f.t, f.world.databaseURL, pick(f.random, "revisions", "changes"))
		f.model.churn()
		f.sometimesOutlastAMinute()
		free()
	case harm == "restore":
		f.restoreDump()
	}
}

// sometimesOutlastAMinute loses a site that the service cannot store, until no replica is current.
func (f *faults) sometimesOutlastAMinute() {
	if !f.mayBeLong || !f.model.oneIn(20) {
		return
	}
	f.injected["over a minute"]++
	f.model.loseProvider("c0")
	eventually.Holds(f.t, func(t eventually.T) {
		for _, r := range f.replicas {
			require.False(t, read[api.Summary](t, r, "/summary").Current)
		}
	})
}

// restoreDump loses revisions that every replica and watcher has had.
func (f *faults) restoreDump() {
	rewind, restore := f.referee.mark(), f.postgres.Dump(f.t, f.world.databaseURL)
	f.model.loseProvider("c7")
	f.model.churn()
	f.checkAll()
	f.watchers.check(f.t, f.replicas[0])
	restore()
	f.model.churn()
	for _, watcher := range f.watchers.all {
		watcher.endsWith(f.t, http.StatusGone)
	}
	rewind()
	f.checkAll()
	f.watchers = watch(f.t, f.replicas, f.referee.revision)
	f.model.loseProvider("c7")
	f.watchers.begin(f.t)
}

func (f *faults) checkAll() {
	for _, r := range f.replicas {
		f.referee.check(f.t, r)
	}
}

// freezePostgres sometimes lasts until statements time out, so that a commit can land after its writer has given up.
func (f *faults) freezePostgres(r *replica) {
	f.postgres.Signal(syscall.SIGSTOP)
	f.model.churn()
	if f.random.IntN(4) == 0 {
		f.injected["freeze until noticed"]++
		eventually.Holds(f.t, func(t eventually.T) {
			require.Equal(t, "DatabaseUnavailable", r.condition(t, "Degraded").Reason)
		})
	}
	f.postgres.Signal(syscall.SIGCONT)
}

// choose finds the leader or a standby. For any other role it waits for nothing, and takes any replica.
func (f *faults) choose(role string) (victim int) {
	victim = f.random.IntN(len(f.replicas))
	if role != "the leader" && role != "a standby" {
		return victim
	}
	var leader int
	eventually.Holds(f.t, func(t eventually.T) {
		leader = slices.IndexFunc(f.replicas, func(r *replica) bool {
			return read[api.Status](t, r, "/status").Collector
		})
		require.NotEqual(t, -1, leader)
	})
	if role == "the leader" {
		return leader
	}
	return (leader + 1 + victim%2) % len(f.replicas)
}

func (f *faults) restart(victim int) {
	f.replicas[victim] = f.world.startAt(f.replicas[victim].address).await("/readyz")
}

// pauseHub lasts while a replica restarts, until a replica has noticed, or until the leader has let its lease run out.
// The longer ones are rarer, for the time that they take.
func (f *faults) pauseHub(victim int) {
	require.NoError(f.t, f.world.hub.Pause())
	switch length := f.random.IntN(10); {
	case length < 6:
		f.injected["API pause over a restart"]++
		f.replicas[victim].Kill()
		f.restart(victim)
	case length < 9:
		f.injected["API pause until noticed"]++
		eventually.Holds(f.t, func(t eventually.T) {
			require.True(t, slices.ContainsFunc(f.replicas, func(r *replica) bool {
				return r.condition(t, "Degraded").Reason == "HubUnreachable"
			}))
		})
	default:
		f.injected["API pause past the lease"]++
		f.world.awaitFreeLease()
	}
	require.NoError(f.t, f.world.hub.Resume())
}
