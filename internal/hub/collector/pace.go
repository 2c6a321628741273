package collector

import (
	"log/slog"
	"time"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/facts"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/store"
)

// What one object on the hub may add to the history.
const (
	objectBytesPerMinute = 250_000
	objectBurst          = 4 * time.Minute
	// maxDelay bounds the wait of any edit, however large. It is below store.MinGap, since the heartbeat waits too.
	maxDelay = 5 * time.Second
)

// pace limits what the throttle does not: the edits of DR objects, and anything that is deleted and made again. An edit
// has no part that could go first, so it waits whole, and not for long. Later edits replace it meanwhile.
type pace map[facts.Owner]*debt

// deletedBeside keys the greatest debt that a deleted object of the owner's kind and namespace has left. A new object
// there starts with it, or a writer would get a new share with each new name.
func deletedBeside(owner facts.Owner) facts.Owner {
	return facts.Owner{Kind: owner.Kind, Namespace: owner.Namespace, Name: "*"}
}

// debt is a token bucket, kept as the time at which it is full again.
type debt struct {
	paidAt time.Time
	// heldSince is nil unless an edit is waiting.
	heldSince *time.Time
	isLogged  bool
}

func isPaced(e edit) bool {
	isEditOfCluster := e.owner.Kind == api.FactKindCluster && e.stored != nil && e.facts != nil
	return e.owner != facts.Collector && !isEditOfCluster
}

// holds reports whether an edit must wait. Call charge once one is stored.
func (p pace) holds(e edit, now time.Time) bool {
	left := p[deletedBeside(e.owner)]
	if e.stored == nil && e.facts == nil {
		delete(p, e.owner)
	} else if e.stored == nil && p[e.owner] == nil && left != nil {
		p[e.owner] = new(*left)
	}
	d := p[e.owner]
	switch {
	case d == nil:
		return false
	case len(e.changes) == 0 || !isPaced(e) || d.paidAt.Sub(now) <= objectBurst:
		d.heldSince = nil
		return false
	case d.heldSince == nil:
		d.heldSince = facts.Timestamp(now)
	}
	if !d.isLogged {
		slog.Warn("An object changes faster than its share of the history allows; some edits are left out",
			"kind", e.owner.Kind, "namespace", e.owner.Namespace, "name", e.owner.Name)
		d.isLogged = true
		if left != nil {
			left.isLogged = true // Or each new name would be logged.
		}
	}
	return true
}

// charge counts an object's first facts only when they are deleted. Until then they are the present, and no history.
func (p pace) charge(e edit, now time.Time) {
	if e.stored == nil || len(e.changes) == 0 || !isPaced(e) {
		return
	}
	changes := e.changes
	if e.facts == nil {
		changes = append(inventory.Diff(nil, e.stored), changes...)
	}
	if p[e.owner] == nil {
		p[e.owner] = &debt{paidAt: now}
	}
	d := p[e.owner]
	cost := time.Duration(store.SizeOfChanges(changes)) * (time.Minute / objectBytesPerMinute)
	d.paidAt = now.Add(min(max(d.paidAt.Sub(now), 0)+cost, objectBurst+maxDelay))
	if e.facts == nil {
		delete(p, e.owner)
		if left := p[deletedBeside(e.owner)]; left == nil || left.paidAt.Before(d.paidAt) {
			p[deletedBeside(e.owner)] = d
		}
	}
}

// due lists the owners whose edits wait, and forgets those that owe nothing.
func (p pace) due(now time.Time) (owners []facts.Owner) {
	for owner, d := range p {
		if d.heldSince != nil {
			owners = append(owners, owner)
		} else if d.paidAt.Before(now) {
			delete(p, owner)
		}
	}
	return owners
}

// limit keeps a heartbeat from claiming a time whose edits are not all stored.
func (p pace) limit(beat *time.Time) *time.Time {
	for _, d := range p {
		if beat != nil && d.heldSince != nil && d.heldSince.Before(*beat) {
			beat = d.heldSince
		}
	}
	return beat
}
