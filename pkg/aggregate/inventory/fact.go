// Package inventory holds the facts about a fleet, and an immutable snapshot of them with its indexes. A file's prefix
// tells its job: fact_ is what is stored, and index_ joins the facts.
package inventory

import "github.com/odf-topology/odf-topology/api"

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
