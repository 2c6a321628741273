package collector

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/facts"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/store"
)

// writer is one object, written at a pace on a clock of its own.
type writer struct {
	pace    pace
	owner   facts.Owner
	now     time.Time
	stored  []inventory.Fact
	written int
}

func newWriter(kind api.FactKind) *writer {
	return &writer{pace: pace{}, owner: facts.Owner{Kind: kind, Name: "a"}, now: time.Unix(0, 0).UTC()}
}

func (w *writer) offer(after time.Duration, wanted ...inventory.Fact) (isStored bool) {
	w.now = w.now.Add(after)
	w.pace.due(w.now)
	e := edit{w.owner, w.stored, wanted, inventory.Diff(w.stored, wanted)}
	if w.pace.holds(e, w.now) {
		return false
	}
	w.pace.charge(e, w.now)
	w.stored, w.written = wanted, w.written+store.SizeOfChanges(e.changes)
	return true
}

func application(edit, bytes int) inventory.Fact {
	return &inventory.Application{Name: "a", Refusal: fmt.Sprint(edit, strings.Repeat("x", bytes))}
}

func TestEveryWriterGetsTheBurstAndThenTheRate(t *testing.T) {
	every := func(fact func(int) inventory.Fact) func(int) []inventory.Fact {
		return func(i int) []inventory.Fact { return []inventory.Fact{fact(i)} }
	}
	comesAndGoes := func(fact inventory.Fact) func(int) []inventory.Fact {
		return func(i int) []inventory.Fact { return [][]inventory.Fact{{fact}, nil}[i%2] }
	}
	for name, version := range map[string]func(int) []inventory.Fact{
		"application": every(func(i int) inventory.Fact { return application(i, 2000) }),
		"policy":      every(func(i int) inventory.Fact { return &inventory.DRPolicy{Interval: fmt.Sprint(i)} }),
		"DRCluster":   every(func(i int) inventory.Fact { return &inventory.DRCluster{Fence: fmt.Sprint(i)} }),
		"MirrorPeer":  every(func(i int) inventory.Fact { return &inventory.MirrorPeer{Message: fmt.Sprint(i)} }),
		"MCO":         every(func(i int) inventory.Fact { return &inventory.MCO{Version: fmt.Sprint(i)} }),

		"an application that comes and goes": comesAndGoes(application(0, 2000)),
		"a cluster that comes and goes":      comesAndGoes(&inventory.Cluster{Name: "a"}),
	} {
		w := newWriter(version(0)[0].Kind())
		for i := range 6000 {
			w.offer(100*time.Millisecond, version(i)...)
		}
		require.InEpsilon(t, 14*objectBytesPerMinute, w.written, 0.02, "%s, after ten minutes", name)
	}
}

func TestANewNameGivesNoNewShare(t *testing.T) {
	for _, c := range []struct{ names, edits int }{{10_000, 0}, {10_000, 20}, {7, 0}, {7, 20}} {
		w := newWriter(api.FactKindApplication)
		for i, end := 0, w.now.Add(10*time.Minute); w.now.Before(end); i++ {
			w.owner.Name = fmt.Sprint("a", i%c.names)
			for edit := range 1 + c.edits {
				w.offer(100*time.Millisecond, application(edit, 2000))
			}
			for isGone := false; !isGone; {
				isGone = w.offer(100 * time.Millisecond)
			}
		}
		require.InEpsilon(t, 14*objectBytesPerMinute, w.written, 0.02, "%+v, after ten minutes", c)
	}
}

func TestANewObjectWaitsOnlyBrieflyAndOnlyBesideAFlood(t *testing.T) {
	w := newWriter(api.FactKindApplication)
	require.True(t, w.offer(0, application(0, 2_000_000)))
	require.True(t, w.offer(0))
	w.owner.Name = "next"
	require.False(t, w.offer(0, application(0, 2000)))
	require.Equal(t, []facts.Owner{w.owner}, w.pace.due(w.now))

	elsewhere := *w
	elsewhere.owner.Namespace = "other"
	require.True(t, elsewhere.offer(0, application(0, 2000)))
	require.True(t, w.offer(maxDelay, application(0, 2000)))
}

func TestAnEditWaitsOnlyBrieflyAndTheHeartbeatWithIt(t *testing.T) {
	w, edits := newWriter(api.FactKindApplication), 0
	for w.offer(0, application(edits, 600_000)) {
		edits++
	}
	heldAt := w.now
	require.False(t, w.offer(time.Second, application(edits, 600_000)))
	require.Equal(t, []facts.Owner{w.owner}, w.pace.due(w.now))
	require.Equal(t, &heldAt, w.pace.limit(new(w.now)))

	require.True(t, w.offer(maxDelay-time.Second, application(edits, 600_000)))
	require.Equal(t, &w.now, w.pace.limit(new(w.now)))
	require.Less(t, maxDelay+2*heartbeatEvery, store.MinGap)

	w.pace.due(w.now.Add(objectBurst + maxDelay + time.Second))
	require.Empty(t, w.pace)
}
