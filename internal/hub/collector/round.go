package collector

import (
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/facts"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

// edit is the step of one owner from what is stored to what is to be.
type edit struct {
	owner         facts.Owner
	stored, facts []inventory.Fact
	changes       []inventory.Change
}

// round works out the edits of one revision.
type round struct {
	now, moment time.Time
	held        map[api.FactKind]bool
	// policies has the facts of the policies that the round changes.
	policies map[facts.Owner][]inventory.Fact
	edits    []edit
}

// resolveMarked takes two passes, since applications depend on policies and Placements, and some clusters on MCO's
// entries.
func (l *leader) resolveMarked(r *round) {
	var later []facts.Owner
	sawMCO, placements := false, sets.New[facts.Owner]()
	for _, owner := range l.watches.take(r.held) {
		switch {
		case owner.IsPlacement():
			placements.Insert(owner)
		case owner.Kind == api.FactKindApplication || owner.Kind == api.FactKindCluster:
			later = append(later, owner)
		default:
			l.addEdit(r, owner)
			sawMCO = sawMCO || owner == facts.MCO
		}
	}
	if len(r.policies) > 0 || sawMCO || len(placements) > 0 {
		later = l.withDependents(r, later, placements, sawMCO)
	}
	for _, owner := range later {
		l.addEdit(r, owner)
	}
}

func (l *leader) withDependents(
	r *round, owners []facts.Owner, placements sets.Set[facts.Owner], ofMCO bool,
) []facts.Owner {
	all := sets.New(owners...)
	for owner, stored := range l.stored {
		isDependent := ofMCO && facts.AwaitsClientInfo(stored)
		if app, ok := stored[0].(*inventory.Application); ok {
			_, isDependent = r.policies[facts.Owner{Kind: api.FactKindDRPolicy, Name: app.Policy}]
			isDependent = isDependent || placements.Has(facts.PlacementOf(app))
		}
		if isDependent && r.held[owner.Kind] {
			l.watches.mark(owner)
		} else if isDependent {
			all.Insert(owner)
		}
	}
	return all.UnsortedList()
}

func (l *leader) addEdit(r *round, owner facts.Owner) {
	resolved := l.resolve(owner, r.now)
	switch owner.Kind {
	case api.FactKindApplication:
		resolved = l.timed(owner, resolved, r)
	case api.FactKindCluster:
		resolved = l.timedCluster(owner, resolved, r.now)
	}
	e := edit{owner, l.stored[owner], resolved, inventory.Diff(l.stored[owner], resolved)}
	if l.pace.holds(e, r.now) {
		return
	}
	if owner.Kind == api.FactKindDRPolicy && len(e.changes) > 0 {
		r.policies[owner] = resolved
	}
	r.edits = append(r.edits, e)
}
