package inventory

import (
	"cmp"
	"iter"
	"maps"
	"reflect"
	"slices"

	"github.com/odf-topology/odf-topology/api"
)

// shardCount keeps both the shards and the parts in each few, for any fleet that a hub can hold.
const shardCount = 64

// partition divides a fleet's facts into their parts. It is copy-on-write, like an index.
type partition struct {
	ids    index[int] // By link.
	lastID int
	shards [shardCount]*Shard
}

// Shard is some of the parts, so that a change makes the summary add up one shard's parts and not the fleet's.
type Shard struct {
	// parts are sorted by ID.
	parts []*Part
	Memo
}

// Shards divides the fleet's parts.
func (f *Fleet) Shards() []*Shard { return f.parts.shards[:] }

// Mentions lists every cluster that a fact of the shard names.
func (s *Shard) Mentions() []string {
	return Keep(&s.Memo, clustersKey{}, func() (names []string) {
		for _, p := range s.parts {
			names = append(names, p.Mentions()...)
		}
		return names
	})
}

// Parts gives every part of the fleet.
func (f *Fleet) Parts() iter.Seq[*Part] { return f.parts.all() }

// Parts must not be edited.
func (s *Shard) Parts() []*Part { return s.parts }

func (s *Shard) find(id int) (at int, found bool) {
	return slices.BinarySearchFunc(s.parts, id, func(p *Part, id int) int { return cmp.Compare(p.id, id) })
}

func (p *partition) branch() partition {
	next := partition{ids: p.ids.branch(), lastID: p.lastID, shards: p.shards}
	for i := range next.shards {
		if next.shards[i] == nil {
			next.shards[i] = &Shard{}
		}
	}
	return next
}

// at is nil if no fact has the link.
func (p *partition) at(l link) *Part {
	id := p.ids.get(l.kind, l.name)
	if id == nil {
		return nil
	}
	s := p.shards[*id%shardCount]
	at, _ := s.find(*id)
	return s.parts[at]
}

func (p *partition) all() iter.Seq[*Part] {
	return func(yield func(*Part) bool) {
		for _, s := range p.shards {
			for _, member := range s.parts {
				if !yield(member) {
					return
				}
			}
		}
	}
}

// PartsNotIn gives the parts that another snapshot does not share with this one.
func (f *Fleet) PartsNotIn(other *Fleet) (parts []*Part) {
	for i, s := range f.parts.shards {
		if s == other.parts.shards[i] {
			continue
		}
		for _, p := range s.parts {
			if at, found := other.parts.shards[i].find(p.id); !found || other.parts.shards[i].parts[at] != p {
				parts = append(parts, p)
			}
		}
	}
	return parts
}

// Redone counts the facts in the parts that a later snapshot no longer shares with this one. What is known about them
// stays in memory for as long as this one does.
func (f *Fleet) Redone(later *Fleet) (facts int) {
	for _, p := range f.PartsNotIn(later) {
		facts += len(p.facts)
	}
	return facts
}

// put stores parts by ID, and removes those that are nil.
func (p *partition) put(parts map[int]*Part) {
	var isCopied [shardCount]bool
	for _, id := range slices.Sorted(maps.Keys(parts)) {
		i := id % shardCount
		if !isCopied[i] {
			p.shards[i], isCopied[i] = &Shard{parts: slices.Clone(p.shards[i].parts)}, true
		}
		s := p.shards[i]
		switch at, found := s.find(id); {
		case parts[id] == nil:
			s.parts = slices.Delete(s.parts, at, at+1)
		case found:
			s.parts[at] = parts[id]
		default:
			s.parts = slices.Insert(s.parts, at, parts[id])
		}
	}
}

// forgetResults gives every part a fresh start.
func (p *partition) forgetResults() {
	fresh := map[int]*Part{}
	for old := range p.all() {
		fresh[old.id] = newPart(old.id, old.facts)
	}
	p.put(fresh)
}

// apply replaces the parts that the changes touch.
func (p *partition) apply(changes []Change) {
	edited := map[int]*Part{}
	for _, change := range changes {
		old, at := p.placeOfEdit(change)
		if old == nil {
			p.regroup(changes)
			return
		}
		if edited[old.id] == nil {
			edited[old.id] = &Part{id: old.id, facts: slices.Clone(old.facts), Surroundings: old.Surroundings}
		}
		if !change.ConcernsOneApplication() {
			edited[old.id].Surroundings = &Memo{}
		}
		edited[old.id].facts[at] = change.After
	}
	p.put(edited)
}

// placeOfEdit finds the fact that a change replaces with one of the same links. Any other change may join or split
// parts, and gives nil.
func (p *partition) placeOfEdit(c Change) (holder *Part, at int) {
	if c.Before == nil || c.After == nil || compareFacts(c.Before, c.After) != 0 ||
		!slices.Equal(c.Before.links(), c.After.links()) {
		return nil, 0
	}
	return p.placeOf(c.After)
}

// placeOf finds the fact of the same kind and key, if it is in the part of this one's first link.
func (p *partition) placeOf(fact Fact) (holder *Part, at int) {
	links := fact.links()
	if len(links) == 0 {
		return nil, 0
	}
	if holder = p.at(links[0]); holder != nil {
		if at, found := slices.BinarySearchFunc(holder.facts, fact, compareFacts); found {
			return holder, at
		}
	}
	return nil, 0
}

// Own gives the fleet's own fact in place of an equal one, so that a process holds each once. The fleet may be nil.
func (f *Fleet) Own(fact Fact) Fact {
	if f != nil {
		if holder, at := f.parts.placeOf(fact); holder != nil && reflect.DeepEqual(holder.facts[at], fact) {
			return holder.facts[at]
		}
	}
	return fact
}

type factName struct {
	kind api.FactKind
	key  string
}

func nameOf(fact Fact) factName { return factName{fact.Kind(), fact.Key()} }

// regroup takes the touched parts to pieces, and finds the parts among their facts anew.
func (p *partition) regroup(changes []Change) {
	edited, loose := map[int]*Part{}, map[factName]Fact{}
	for _, change := range changes {
		for _, l := range slices.Concat(linksOf(change.Before), linksOf(change.After)) {
			old := p.at(l)
			if old == nil {
				continue
			}
			edited[old.id] = nil
			for _, fact := range old.facts {
				loose[nameOf(fact)] = fact
				p.setID(fact, nil)
			}
		}
	}
	for _, change := range changes {
		if change.Before != nil {
			delete(loose, nameOf(change.Before))
		}
		if change.After != nil {
			loose[nameOf(change.After)] = change.After
		}
	}
	for _, facts := range connected(loose) {
		p.lastID++
		found := newPart(p.lastID, facts)
		edited[found.id] = found
		id := new(found.id) // A pointer into the part would keep it alive.
		for _, fact := range facts {
			p.setID(fact, id)
		}
	}
	p.put(edited)
}

func linksOf(fact Fact) []link {
	if fact == nil {
		return nil
	}
	return fact.links()
}

func (p *partition) setID(fact Fact, id *int) {
	for _, l := range fact.links() {
		p.ids.set(l.kind, l.name, id, id != nil)
	}
}

// connected groups facts by their links, with a union-find, and sorts each group. A fact with no link is in none.
func connected(facts map[factName]Fact) (groups [][]Fact) {
	parents := map[link]link{}
	root := func(l link) link {
		for parent, ok := parents[l]; ok; parent, ok = parents[l] {
			if grandparent, ok := parents[parent]; ok {
				parents[l] = grandparent
			}
			l = parent
		}
		return l
	}
	for _, fact := range facts {
		links := fact.links()
		for _, other := range links {
			if a, b := root(links[0]), root(other); a != b {
				parents[a] = b
			}
		}
	}
	groupAt := map[link]int{}
	for _, name := range slices.SortedFunc(maps.Keys(facts), func(a, b factName) int {
		return cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(a.key, b.key))
	}) {
		links := facts[name].links()
		if len(links) == 0 {
			continue
		}
		at, exists := groupAt[root(links[0])]
		if !exists {
			at, groups = len(groups), append(groups, nil)
			groupAt[root(links[0])] = at
		}
		groups[at] = append(groups[at], facts[name])
	}
	return groups
}
