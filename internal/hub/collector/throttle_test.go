package collector

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/store"
)

// spoke is one cluster's facts, written through a throttle on a clock of its own.
type spoke struct {
	throttle throttle
	now      time.Time
	stored   []inventory.Fact
	written  int
}

type content struct {
	clients       int
	state, health string
	down          bool
}

func (c content) facts(at time.Time) []inventory.Fact {
	facts := []inventory.Fact{
		&inventory.Cluster{Name: "a", Available: !c.down, Stale: c.down, ObservedAt: &at},
		&inventory.Provider{Cluster: "a", Name: "storage", Health: c.health},
	}
	for i := range c.clients {
		facts = append(facts, &inventory.Client{ProviderCluster: "a", ClusterID: fmt.Sprint(i), State: c.state})
	}
	return facts
}

func newSpoke(first content) *spoke {
	s := &spoke{throttle: throttle{}, now: time.Unix(0, 0)}
	s.stored = first.facts(s.now)
	return s
}

// offer lets time pass, and reports whether the facts are then stored whole.
func (s *spoke) offer(after time.Duration, wanted []inventory.Fact) bool {
	s.now = s.now.Add(after)
	s.throttle.due(s.now)
	admitted := s.throttle.admit("a", s.stored, wanted, s.now)
	if changes := inventory.Diff(s.stored, admitted); len(changes) > 0 {
		s.throttle.charge("a", changes, s.now)
		s.written += store.SizeOfChanges(changes)
	}
	s.stored = admitted
	return len(inventory.Diff(slices.DeleteFunc(slices.Clone(admitted), isCondition), wanted)) == 0
}

func (s *spoke) isThrottled() bool { return slices.ContainsFunc(s.stored, isCondition) }

func (s *spoke) flap(clients int, during time.Duration) {
	for i := range int(during / (100 * time.Millisecond)) {
		s.offer(100*time.Millisecond, content{clients: clients, state: fmt.Sprint(i % 2)}.facts(s.now))
	}
}

func TestAFloodGetsTheBurstAndThenTheRate(t *testing.T) {
	for _, clients := range []int{5, 200} {
		s := newSpoke(content{clients: clients})
		s.flap(clients, 3*time.Minute)
		oneEdit := store.SizeOfChanges(inventory.Diff(nil, content{clients: clients}.facts(s.now)))
		require.LessOrEqual(t, s.written, 2_000_000+3*1_000_000+2*oneEdit,
			"the bucket and its overdraft can each be passed by one edit")
		require.Greater(t, s.written, 4_000_000, "%d clients", clients)
		require.True(t, s.isThrottled())
	}
}

func TestHealthIsNotDelayedByAFloodAndTheNewestContentWins(t *testing.T) {
	s := newSpoke(content{clients: 200})
	s.flap(200, 10*time.Second)

	newest := content{clients: 200, state: "newest", health: "HEALTH_ERR", down: true}.facts(s.now)
	require.False(t, s.offer(0, newest))
	require.True(t, s.stored[0].(*inventory.Cluster).Stale)
	require.Equal(t, "HEALTH_ERR", s.stored[1].(*inventory.Provider).Health)

	require.True(t, s.offer(30*time.Second, newest))
	require.True(t, s.isThrottled(), "the finding does not flap with each edit that gets through")
	require.True(t, s.offer(2*time.Minute, newest))
	require.False(t, s.isThrottled())
	s.offer(time.Minute, newest)
	require.Empty(t, s.throttle)
}

func TestClientsThatKeepFailingDoNotDelayTheLossOfTheirProvider(t *testing.T) {
	s := newSpoke(content{clients: 500})
	for i := range 200 {
		now := content{clients: 500, state: []string{"Ready", "Failed"}[i%2], down: i/50%2 == 1}
		s.offer(100*time.Millisecond, now.facts(s.now))
		require.Equal(t, now.down, s.stored[0].(*inventory.Cluster).Stale, "at edit %d", i)
	}
	require.True(t, s.isThrottled())
}

func TestAnEditPastTheBurstIsStoredAndHealthFollowsAtOnce(t *testing.T) {
	s := newSpoke(content{clients: 5000})
	s.offer(0, content{clients: 5000, health: "HEALTH_WARN"}.facts(s.now))
	require.True(t, s.offer(0, content{clients: 5000, state: "Ready"}.facts(s.now)))
	require.True(t, s.offer(0, content{clients: 5000, state: "Ready", health: "HEALTH_ERR"}.facts(s.now)))
	require.False(t, s.offer(0, content{clients: 5000, state: "Failed"}.facts(s.now)))
	require.True(t, s.offer(0, nil), "a deleted cluster goes at once")
}
