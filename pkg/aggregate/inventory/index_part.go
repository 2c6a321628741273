package inventory

import (
	"cmp"
	"reflect"
	"sync"

	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
)

// link is a name by which facts refer to one another. It need not be that of an object that exists.
type link struct{ kind, name string }

const (
	linkCluster = "cluster"
	linkID      = "ID"
	linkPolicy  = "policy"
)

func clusterLinks(names ...string) []link {
	links := make([]link, len(names), len(names)+2)
	for i, name := range names {
		links[i] = link{linkCluster, name}
	}
	return links
}

// withLink leaves out an empty name, on which nothing joins.
func withLink(links []link, kind, name string) []link {
	if name == "" {
		return links
	}
	return append(links, link{kind, name})
}

// Part is a connected part of the fleet: facts that share links, directly or through others. A rule about one of them
// reads only its part and the fleet's globals, so a part keeps its results for as long as neither changes.
//
// Snapshots share their unchanged parts. So no result may refer to a Fleet, which it would keep alive.
type Part struct {
	id int
	// facts are sorted by kind and key.
	facts []Fact

	Memo
	// Surroundings outlasts an edit that bears on no other application. It must keep nothing that rests on the status
	// of one without checking that this is still the same.
	Surroundings *Memo
}

func newPart(id int, facts []Fact) *Part { return &Part{id: id, facts: facts, Surroundings: &Memo{}} }

// ConcernsOneApplication is false of a change that may bear on another: by a conflict, or in a replication group.
func (c Change) ConcernsOneApplication() bool {
	before, _ := c.Before.(*Application)
	after, _ := c.After.(*Application)
	return before != nil && after != nil && before.Policy == after.Policy &&
		before.ReplicationGroup+after.ReplicationGroup == "" && reflect.DeepEqual(before.Workload, after.Workload)
}

// Members are what the rules are run on, each in the order of its key.
type Members struct {
	Clusters     []*Cluster
	Pairs        []Pair
	Applications []*Application
}

type membersKey struct{}

func (f *Fleet) MembersOf(p *Part) Members {
	return Keep(&p.Memo, membersKey{}, func() (m Members) {
		for _, fact := range p.facts {
			switch fact := fact.(type) {
			case *Cluster:
				m.Clusters = append(m.Clusters, fact)
			case *Application:
				m.Applications = append(m.Applications, fact)
			}
		}
		m.Pairs = f.pairsAmong(p.facts)
		return m
	})
}

// partAt is the part with a link. Where there is none, it is an empty one that nothing keeps.
func (f *Fleet) partAt(kind, name string) *Part {
	if found := f.parts.at(link{kind, name}); found != nil {
		return found
	}
	return newPart(0, nil)
}

func (f *Fleet) PartOf(cluster string) *Part { return f.partAt(linkCluster, cluster) }

func (f *Fleet) PartOfApplication(app *Application) *Part { return f.partAt(linkPolicy, app.Policy) }

type clustersKey struct{}

// Mentions lists every cluster that a fact of the part names.
func (p *Part) Mentions() []string {
	return Keep(&p.Memo, clustersKey{}, func() (names []string) {
		for _, fact := range p.facts {
			names = append(names, fact.Mentions()...)
		}
		return generic.Distinct(names...)
	})
}

func compareFacts(a, b Fact) int {
	if order := cmp.Compare(a.Kind(), b.Kind()); order != 0 {
		return order
	}
	return cmp.Compare(a.Key(), b.Key())
}

// Memo keeps results for as long as the facts that they rest on do not change.
type Memo struct{ results sync.Map }

// Keep computes a result once. Each use has a key type of its own. Two callers may both compute, and get equal results.
func Keep[T any](m *Memo, key any, compute func() T) T {
	result, ok := m.results.Load(key)
	if !ok {
		result, _ = m.results.LoadOrStore(key, compute())
	}
	return result.(T)
}

// KeepWhile is Keep for a result that is computed again once it no longer holds.
func KeepWhile[T any](m *Memo, key any, holds func(T) bool, compute func() T) T {
	if result, ok := m.results.Load(key); ok && holds(result.(T)) {
		return result.(T)
	}
	result := compute()
	m.results.Store(key, result)
	return result
}
