package collector

import (
	"context"
	"slices"
	"time"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/facts"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

// flush writes the facts that have changed, and the heartbeat if the watches are synced.
func (l *leader) flush(ctx context.Context) (Status, error) {
	// Read before the changes are taken, so that the heartbeat claims no more than this write holds.
	probe := l.lastProbe.Load()
	if probe != l.handledProbe {
		l.handledProbe = probe
		for _, cluster := range l.throttle.due(time.Now()) {
			l.watches.mark(facts.ClusterOwner(cluster))
		}
		for _, owner := range l.pace.due(time.Now()) {
			l.watches.mark(owner)
		}
	}
	readiness := l.assess(probe)
	status := Status{Collecting: !probe.yielding, Listing: l.beat == nil, Problem: probe.err}
	if readiness.synced {
		l.syncedAt = time.Now()
	}
	if status.Problem == nil && time.Since(l.syncedAt) >= blipFor {
		status.Problem = readiness.problem
	}
	_, hasRevision := l.lease.Stored()
	if probe.yielding || !hasRevision && !readiness.synced {
		return status, nil // The first revision is a whole fleet.
	}

	beat := l.beat
	if readiness.synced && probe.err == nil {
		beat = probe.startedAt
	}
	err := l.write(ctx, readiness.held, beat)
	if err != nil {
		status.Problem = err
	}
	status.Listing = l.beat == nil
	return status, err
}

// assess brings the conditions of the kinds that cannot be listed up to date, and says what can be written.
func (l *leader) assess(probe *probeResult) readiness {
	states := l.watches.states()
	_, hasRevision := l.lease.Stored()
	hubAnswers := probe.err == nil && states[facts.ManagedClusters.Name].Current()
	if !hubAnswers {
		l.unlisted.hubFailed()
	}
	heartbeat := l.beat
	if heartbeat == nil {
		heartbeat = l.lease.LastHeartbeat()
	}
	for _, kind := range facts.Kinds {
		state, isAwaited := states[kind.ID()], kind.Essential && !hasRevision
		if !state.Current() && (!hubAnswers || isAwaited) {
			continue
		}
		changed := l.unlisted.update(kind.ID(), state, heartbeat, time.Now())
		if changed {
			l.watches.markAffectedBy(kind)
		}
	}
	if state := states[facts.PlacementControls.Name]; state.Current() && l.lacksRamen == state.Installed {
		l.lacksRamen = !state.Installed
		l.watches.mark(facts.Collector)
	}
	return readinessOf(states, l.unlisted.conditions)
}

func (l *leader) write(ctx context.Context, held map[api.FactKind]bool, beat *time.Time) error {
	if mco := l.Settings().MCO; mco != l.mco {
		l.mco = mco
		l.watches.mark(facts.MCO)
	}
	now := time.Now()
	r := &round{now: now, moment: l.moment(beat, now), held: held, policies: map[facts.Owner][]inventory.Fact{}}
	if beat != l.beat {
		l.markDue(r.moment)
	}
	l.resolveMarked(r)
	beat = l.pace.limit(beat)
	var changes []inventory.Change
	for _, e := range r.edits {
		changes = append(changes, e.changes...)
	}
	slices.SortFunc(changes, inventory.Change.Compare)
	if len(changes) > 0 || beat != l.beat {
		var err error
		// Sync times wait for a heartbeat or an application's change, so that ticks cost one write a second.
		if beat != l.beat || slices.ContainsFunc(changes, isOfApplication) {
			err = l.writeSyncTimes(ctx)
		}
		if err == nil {
			err = l.lease.Write(ctx, changes, beat)
		}
		if err != nil {
			for _, e := range r.edits {
				l.watches.mark(e.owner)
			}
			return err
		}
		l.Wrote()
	}
	l.beat, l.inherited = beat, nil
	for _, e := range r.edits {
		l.remember(e, now)
	}
	return nil
}

func isOfApplication(c inventory.Change) bool { return c.Fact().Kind() == api.FactKindApplication }

func (l *leader) resolve(owner facts.Owner, now time.Time) []inventory.Fact {
	resolver := facts.Resolver{
		Objects: l.watches, Unlisted: l.unlisted.conditions, LacksRamen: l.lacksRamen, MCO: l.mco,
		Now: facts.Timestamp(now),
	}
	stored := l.stored[owner]
	if stored == nil {
		return resolver.Resolve(owner, l.inherited[owner])
	}
	resolved := resolver.Resolve(owner, stored)
	if owner.Kind == api.FactKindCluster {
		return l.throttle.admit(owner.Name, stored, resolved, now)
	}
	return resolved
}

func (l *leader) remember(e edit, now time.Time) {
	// A cluster's first facts are the present, and no history yet.
	if e.owner.Kind == api.FactKindCluster && e.stored != nil && len(e.changes) > 0 {
		l.throttle.charge(e.owner.Name, e.changes, now)
	}
	l.pace.charge(e, now)
	if e.facts == nil {
		delete(l.stored, e.owner)
	} else if len(e.changes) > 0 { // Otherwise the stored ones are equal, and shared with the snapshot.
		l.stored[e.owner] = e.facts
	}
}
