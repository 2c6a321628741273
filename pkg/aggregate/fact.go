// Package aggregate holds the facts about a fleet, an immutable snapshot of them, and the DR rules, which are pure
// functions of a snapshot. It must not import a Kubernetes client, SQL or HTTP.
//
// A file's prefix tells its part: fact_ is what is stored, index_ joins the facts, rule_ judges them, and view_ gives
// the answers for one caller.
package aggregate

import (
	"slices"
	"time"

	"github.com/odf-topology/odf-topology/api"
)

// Fact is one stored statement about the fleet. It is never modified once made, and its empty lists and maps are nil,
// so that equal facts are deeply equal. Its JSON is what the change feed shows.
type Fact interface {
	Kind() api.FactKind
	// Key names the fact among those of its kind.
	Key() string
	// Mentions lists the clusters that the fact names.
	Mentions() []string
	// links put the fact in one part with all that the rules join it to. A fact with none is a global.
	links() []link
	// index enters the fact into a fleet under construction, or takes it out.
	index(f *Fleet, present bool)
}

// distinct sorts names and drops empty and repeated ones.
func distinct(names ...string) []string {
	return slices.Compact(slices.DeleteFunc(slices.Sorted(slices.Values(names)), func(name string) bool {
		return name == ""
	}))
}

// earliest is the earlier of two times, or the one that is known.
func earliest(a, b *time.Time) *time.Time {
	if a == nil || b != nil && b.Before(*a) {
		return b
	}
	return a
}
