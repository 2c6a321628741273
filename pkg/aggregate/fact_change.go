package aggregate

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
)

// Change replaces one fact. Before is nil if the fact is new, and After is nil if it is gone.
type Change struct{ Before, After Fact }

// Fact is the newer of the change's two facts.
func (c Change) Fact() Fact {
	if c.After != nil {
		return c.After
	}
	return c.Before
}

// Compare orders changes by kind and key.
func (c Change) Compare(other Change) int {
	if order := cmp.Compare(c.Fact().Kind(), other.Fact().Kind()); order != 0 {
		return order
	}
	return cmp.Compare(c.Fact().Key(), other.Fact().Key())
}

// Diff lists the changes that turn one set of facts into another, sorted by kind and key.
func Diff(before, after []Fact) []Change {
	type name struct{ kind, key string }
	byName := map[name]Change{}
	for _, fact := range before {
		byName[name{string(fact.Kind()), fact.Key()}] = Change{Before: fact}
	}
	for _, fact := range after {
		id := name{string(fact.Kind()), fact.Key()}
		byName[id] = Change{Before: byName[id].Before, After: fact}
	}
	maps.DeleteFunc(byName, func(_ name, c Change) bool { return reflect.DeepEqual(c.Before, c.After) })
	return slices.SortedFunc(maps.Values(byName), Change.Compare)
}
