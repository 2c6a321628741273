package collector

import (
	"slices"
	"time"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/facts"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
	"github.com/odf-topology/odf-topology/pkg/store"
)

// What one cluster may add to the history.
const (
	historyBurst     = 2_000_000
	historyPerSecond = 1_000_000 / 60.0
	// smallEditReserve is the part of the burst that large edits cannot spend.
	smallEditReserve = 500_000
	largeEditBurst   = historyBurst - smallEditReserve
	// smallEdit holds a cluster of real size with its provider and a few clients.
	smallEdit = 16_000
)

// allowance is one cluster's token bucket, in bytes. An edit may overdraw it, so none is too large to be stored.
type allowance struct {
	shared, reserve float64
	refilledAt      time.Time
	// throttled lasts from the first edit that is held back until the bucket is half full again.
	throttled bool
}

func (a *allowance) refill(now time.Time) {
	income := now.Sub(a.refilledAt).Seconds() * historyPerSecond
	// At most half goes to the reserve, so that a stream of small edits cannot keep a large one out for ever.
	toReserve := min(income/2, smallEditReserve-a.reserve)
	a.reserve += toReserve
	a.shared = min(a.shared+income-toReserve, largeEditBurst)
	a.refilledAt = now
	a.throttled = a.throttled && a.shared < largeEditBurst/2
}

func (a *allowance) spend(bytes int) {
	if a.shared > 0 {
		a.shared -= float64(bytes)
	} else {
		a.reserve -= float64(bytes)
	}
}

// throttle limits each cluster's history. It never queues: what is held back is worked out again from the newest
// objects.
type throttle map[string]*allowance

// admit returns the facts about a cluster that may be stored now. Call charge once they are.
func (t throttle) admit(cluster string, stored, wanted []aggregate.Fact, now time.Time) []aggregate.Fact {
	a := t[cluster]
	if a == nil || len(wanted) == 0 {
		return wanted
	}
	a.refill(now)
	stored = slices.DeleteFunc(slices.Clone(stored), isCondition)
	admitted := wanted
	if a.shared <= 0 && !a.fitsReserve(stored, wanted) {
		admitted, a.throttled = stored, true
		if a.reserve > 0 {
			admitted = withHealthOf(stored, wanted)
		}
	}
	if a.throttled {
		return append(admitted, &aggregate.CollectorCondition{Type: aggregate.ConditionThrottled, Subject: cluster})
	}
	return admitted
}

// withHealthOf leaves out the clients if many fail at once. They would overdraw the reserve, and the cluster's own
// availability would then have to wait.
func withHealthOf(stored, wanted []aggregate.Fact) []aggregate.Fact {
	admitted := facts.WithHealthOf(stored, wanted)
	if store.SizeOfChanges(aggregate.Diff(stored, admitted)) <= smallEdit {
		return admitted
	}
	return facts.WithHealthOf(stored, slices.DeleteFunc(slices.Clone(wanted), func(fact aggregate.Fact) bool {
		return fact.Kind() == api.FactKindClient
	}))
}

func (a *allowance) fitsReserve(stored, wanted []aggregate.Fact) bool {
	changes := aggregate.Diff(stored, wanted)
	if len(changes) == 0 {
		return true
	}
	return a.reserve > 0 && store.SizeOfChanges(changes) <= smallEdit && !onlyObservedAt(changes)
}

// onlyObservedAt is true when content has flapped back to what is stored, which is not worth the reserve.
func onlyObservedAt(changes []aggregate.Change) bool {
	return len(changes) == 1 && store.IsObservation(changes[0])
}

func isCondition(fact aggregate.Fact) bool {
	_, ok := fact.(*aggregate.CollectorCondition)
	return ok
}

// charge counts a cluster's changes against it.
func (t throttle) charge(cluster string, changes []aggregate.Change, now time.Time) {
	if t[cluster] == nil {
		t[cluster] = &allowance{shared: largeEditBurst, reserve: smallEditReserve, refilledAt: now}
	}
	t[cluster].spend(store.SizeOfChanges(changes))
}

// due lists the clusters to look at again, and forgets those whose buckets are full.
func (t throttle) due(now time.Time) (clusters []string) {
	for cluster, a := range t {
		if a.throttled {
			clusters = append(clusters, cluster)
		}
		a.refill(now)
		if a.shared == largeEditBurst && a.reserve == smallEditReserve {
			delete(t, cluster)
		}
	}
	return clusters
}
