package collector

import (
	"cmp"
	"context"
	"maps"
	"time"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/facts"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

// clock keeps the applications' time-dependent facts current, and their sync times out of the history.
type clock struct {
	// deadlines say when each owner's facts change though no event comes.
	deadlines map[facts.Owner]time.Time
	// written has the sync times that this leader has stored, and pending those that it has yet to.
	written, pending map[string]time.Time
}

func newClock() *clock {
	return &clock{
		deadlines: map[facts.Owner]time.Time{}, written: map[string]time.Time{}, pending: map[string]time.Time{},
	}
}

// moment is the time up to which the hub's applications are known, so that an outage of the hub is not read as lag.
func (l *leader) moment(beat *time.Time, now time.Time) time.Time {
	if condition := l.unlisted.conditions[facts.PlacementControls.Name]; condition != nil {
		beat = condition.Since
	}
	return *cmp.Or(beat, l.lease.LastHeartbeat(), &now)
}

func (l *leader) markDue(moment time.Time) {
	for owner, deadline := range l.clock.deadlines {
		if !deadline.After(moment) {
			l.watches.mark(owner)
		}
	}
}

// timed sets an application's time-dependent facts, and takes out a sync time that is only a tick.
func (l *leader) timed(owner facts.Owner, resolved []inventory.Fact, round *round) []inventory.Fact {
	c := l.clock
	delete(c.deadlines, owner)
	if len(resolved) == 0 {
		key := owner.Namespace + "/" + owner.Name
		for _, key := range []string{key, inventory.CaptureKey(key)} {
			delete(c.written, key)
			delete(c.pending, key)
		}
		return nil
	}
	app := resolved[0].(*inventory.Application).SeenAt(round.now, l.stored[owner])
	app = app.Remembering(round.now, l.stored[owner], c.lastSyncOf(app))
	policy := l.policyOf(app, round)
	app, deadline := app.At(round.momentOf(app), policy)
	if !deadline.IsZero() {
		c.deadlines[owner] = deadline
	}
	c.note(app.Key(), app.LastSyncTime)
	c.note(inventory.CaptureKey(app.Key()), app.Capture.LastTime)
	app = app.WithoutTicks()
	// Ramen writes no status without a policy, so nothing ticks then.
	if lacksPolicy := policy == nil && !round.held[api.FactKindDRPolicy]; !app.IsBehind() && !lacksPolicy {
		app.LastSyncTime = nil
	}
	return []inventory.Fact{app}
}

// timedCluster drops the acceptances that have ended.
func (l *leader) timedCluster(owner facts.Owner, resolved []inventory.Fact, now time.Time) []inventory.Fact {
	delete(l.clock.deadlines, owner)
	for i, fact := range resolved {
		if cluster, ok := fact.(*inventory.Cluster); ok {
			var deadline *time.Time
			if resolved[i], deadline = cluster.At(now); deadline != nil {
				l.clock.deadlines[owner] = *deadline
			}
		}
	}
	return resolved
}

// lastSyncOf outlasts the status, which a failover clears.
func (c *clock) lastSyncOf(app *inventory.Application) *time.Time {
	return cmp.Or(app.LastSyncTime, facts.Timestamp(cmp.Or(c.pending[app.Key()], c.written[app.Key()])))
}

func (c *clock) note(key string, at *time.Time) {
	delete(c.pending, key)
	if at != nil && !at.Equal(c.written[key]) {
		c.pending[key] = *at
	}
}

// momentOf is no earlier than the application's last sync. After an outage its watch can be back before the heartbeat
// is, and a fresh sync would otherwise count as one from a wrong clock.
func (r *round) momentOf(app *inventory.Application) time.Time {
	switch synced := app.LastSyncTime; {
	case synced == nil || synced.Before(r.moment):
		return r.moment
	case synced.Before(r.now):
		return *synced
	}
	return r.now
}

// policyOf gives the policy as it will be stored after this round, or nil.
func (l *leader) policyOf(app *inventory.Application, round *round) *inventory.DRPolicy {
	owner := facts.Owner{Kind: api.FactKindDRPolicy, Name: app.Policy}
	stored, isEdited := round.policies[owner]
	if !isEdited {
		stored = l.stored[owner]
	}
	if len(stored) == 0 {
		return nil
	}
	return stored[0].(*inventory.DRPolicy)
}

// writeSyncTimes comes before the revision, so that no replica has an application without its time.
func (l *leader) writeSyncTimes(ctx context.Context) error {
	if len(l.clock.pending) == 0 {
		return nil
	}
	if err := l.lease.WriteSyncTimes(ctx, l.clock.pending); err != nil {
		return err
	}
	maps.Copy(l.clock.written, l.clock.pending)
	l.clock.pending = map[string]time.Time{}
	return nil
}
