package collector

import (
	"slices"
	"time"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/facts"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/store"
)

// What one cluster may add to the history.
const (
	historyBurst     = 1_500_000
	historyPerSecond = 1_000_000 / 60.0
	// healthOverdraft is what changes of health may spend beyond that, so that a loss never waits behind a flood.
	healthOverdraft = 500_000
	// smallEdit holds a cluster of real size with its provider and a few clients.
	smallEdit = 16_000
)

// allowance is one cluster's token bucket, in bytes. An edit may overdraw it, so none is too large to be stored.
type allowance struct {
	// Any edit is stored while bytes is above zero, and a change of health while it is above floor.
	bytes, floor float64
	refilledAt   time.Time
	// throttled lasts from the first edit that is held back until the bucket is half full again.
	throttled bool
}

func (a *allowance) refill(now time.Time) {
	a.bytes = min(a.bytes+now.Sub(a.refilledAt).Seconds()*historyPerSecond, historyBurst)
	a.refilledAt = now
	a.throttled = a.throttled && a.bytes < historyBurst/2
}

func (a *allowance) spend(bytes float64) {
	if a.bytes > 0 {
		a.floor = a.bytes - bytes - healthOverdraft
	}
	a.bytes -= bytes
}

// throttle limits each cluster's history. It never queues: what is held back is worked out again from the newest
// objects.
type throttle map[string]*allowance

// admit returns the facts about a cluster that may be stored now. Call charge once they are.
func (t throttle) admit(cluster string, stored, wanted []inventory.Fact, now time.Time) []inventory.Fact {
	a := t[cluster]
	if a == nil || len(wanted) == 0 {
		return wanted
	}
	a.refill(now)
	stored = slices.DeleteFunc(slices.Clone(stored), isCondition)
	admitted := wanted
	if a.bytes <= 0 && len(inventory.Diff(stored, wanted)) > 0 {
		admitted, a.throttled = stored, true
		if a.bytes > a.floor {
			admitted = withHealthOf(stored, wanted)
		}
	}
	if a.throttled {
		return append(admitted, &inventory.CollectorCondition{Type: inventory.ConditionThrottled, Subject: cluster})
	}
	return admitted
}

// withHealthOf leaves out the clients if many fail at once. They would use up the overdraft, and the cluster's own
// availability would then have to wait.
func withHealthOf(stored, wanted []inventory.Fact) []inventory.Fact {
	admitted := facts.WithHealthOf(stored, wanted)
	if store.SizeOfChanges(inventory.Diff(stored, admitted)) <= smallEdit {
		return admitted
	}
	return facts.WithHealthOf(stored, slices.DeleteFunc(slices.Clone(wanted), func(fact inventory.Fact) bool {
		return fact.Kind() == api.FactKindClient
	}))
}

func isCondition(fact inventory.Fact) bool {
	_, ok := fact.(*inventory.CollectorCondition)
	return ok
}

// charge counts a cluster's changes against it.
func (t throttle) charge(cluster string, changes []inventory.Change, now time.Time) {
	if t[cluster] == nil {
		t[cluster] = &allowance{bytes: historyBurst, refilledAt: now}
	}
	t[cluster].spend(float64(store.SizeOfChanges(changes)))
}

// due lists the clusters to look at again, and forgets those whose buckets are full.
func (t throttle) due(now time.Time) (clusters []string) {
	for cluster, a := range t {
		if a.throttled {
			clusters = append(clusters, cluster)
		}
		a.refill(now)
		if a.bytes == historyBurst {
			delete(t, cluster)
		}
	}
	return clusters
}
