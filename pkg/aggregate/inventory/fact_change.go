package inventory

import (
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
func (c Change) Compare(other Change) int { return compareFacts(c.Fact(), other.Fact()) }

// Diff lists the changes that turn one set of facts into another, sorted by kind and key.
func Diff(before, after []Fact) []Change {
	byName := map[factName]Change{}
	for _, fact := range before {
		byName[nameOf(fact)] = Change{Before: fact}
	}
	for _, fact := range after {
		id := nameOf(fact)
		byName[id] = Change{Before: byName[id].Before, After: fact}
	}
	maps.DeleteFunc(byName, func(_ factName, c Change) bool { return reflect.DeepEqual(c.Before, c.After) })
	return slices.SortedFunc(maps.Values(byName), Change.Compare)
}
