package collector

import (
	"time"

	"github.com/odf-topology/odf-topology/internal/facts"
	"github.com/odf-topology/odf-topology/internal/kube/kindwatch"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

// unlistedAfter is how long a kind must keep failing, on a hub that answers, for its facts to be stored as stale.
// Until then the heartbeat waits. It outlasts the errors of an API server that is starting.
const unlistedAfter = 8 * time.Second

// unlistedKinds tracks the kinds that fail while the rest of the hub can be read.
type unlistedKinds struct {
	conditions   facts.Unlisted
	failingSince map[string]time.Time
}

func newUnlistedKinds(stored *inventory.Fleet) *unlistedKinds {
	u := &unlistedKinds{conditions: facts.Unlisted{}, failingSince: map[string]time.Time{}}
	for _, condition := range stored.NotListed() {
		u.conditions[condition.Subject] = condition
	}
	return u
}

// hubFailed starts every kind's count again: an outage of the whole hub shows in the heartbeat alone.
func (u *unlistedKinds) hubFailed() { clear(u.failingSince) }

// update takes a kind's state, and reports whether its condition came or went.
func (u *unlistedKinds) update(kind string, state kindwatch.State, heartbeat *time.Time, now time.Time) bool {
	hadCondition := u.conditions[kind] != nil
	since, wasFailing := u.failingSince[kind]
	switch {
	case state.Current():
		delete(u.conditions, kind)
		delete(u.failingSince, kind)
		return hadCondition
	case hadCondition || state.Err == nil:
		return false
	case !wasFailing:
		u.failingSince[kind] = now
		return false
	case state.FailedAt.Sub(since) < unlistedAfter:
		// A watch that is backing off has an old error, which says nothing of the hub as it is now.
		return false
	}
	u.conditions[kind] = &inventory.CollectorCondition{
		Type: inventory.ConditionNotListed, Subject: kind, Since: heartbeat, Message: facts.Clean(state.Err.Error()),
	}
	return true
}
