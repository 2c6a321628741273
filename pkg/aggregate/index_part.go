package aggregate

import (
	"cmp"
	"sync"
	"sync/atomic"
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

// part is a connected part of the fleet: facts that share links, directly or through others. A rule about one of them
// reads only its part and the fleet's globals, so a part keeps its results for as long as neither changes.
//
// Snapshots share their unchanged parts. So no result may refer to a Fleet, which it would keep alive.
type part struct {
	id int
	// facts are sorted by kind and key.
	facts []Fact

	members      lazy[members]
	obstacles    memo[string, *mcoObstacle]
	mirrorings   memo[string, []mirroring]
	peerings     memo[string, map[string]bool]
	dependents   memo[string, []string]
	neededFences memo[string, bool]
	rivalries    lazy[map[*Application]rivalry]
	// kept are answers for callers who see every cluster: those with all applications, and those with none.
	kept [2]keptAnswers
}

// members are what the rules are run on, each in the order of its key.
type members struct {
	clusters     []*Cluster
	pairs        []pair
	applications []*Application
}

func (f *Fleet) membersOf(p *part) members {
	return p.members.get(func() (m members) {
		for _, fact := range p.facts {
			switch fact := fact.(type) {
			case *Cluster:
				m.clusters = append(m.clusters, fact)
			case *Application:
				m.applications = append(m.applications, fact)
			}
		}
		m.pairs = f.pairsAmong(p.facts)
		return m
	})
}

// partAt is the part with a link. Where there is none, it is an empty one that nothing keeps.
func (f *Fleet) partAt(kind, name string) *part {
	if found := f.parts.at(link{kind, name}); found != nil {
		return found
	}
	return &part{}
}

func (f *Fleet) partOf(cluster string) *part { return f.partAt(linkCluster, cluster) }

func compareFacts(a, b Fact) int {
	if order := cmp.Compare(a.Kind(), b.Kind()); order != 0 {
		return order
	}
	return cmp.Compare(a.Key(), b.Key())
}

// memo keeps results by key. Two callers may both compute one, and get equal results.
type memo[K comparable, T any] struct{ results sync.Map }

func (m *memo[K, T]) get(key K, compute func() T) T {
	if result, ok := m.results.Load(key); ok {
		return result.(T)
	}
	result := compute()
	m.results.Store(key, result)
	return result
}

// lazy is a memo of one result.
type lazy[T any] struct{ result atomic.Pointer[T] }

func (l *lazy[T]) get(compute func() T) T {
	result := l.result.Load()
	if result == nil {
		result = new(compute())
		l.result.Store(result)
	}
	return *result
}
