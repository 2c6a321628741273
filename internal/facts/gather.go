package facts

import (
	"slices"
	"time"

	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

// Gathers is the record at the end of a file of drtopo gather. No API server has this kind.
var Gathers = &Kind{
	Name: "Gather", Group: reports.Group, Versions: []string{"v1"}, Decode: erase(decode[Gather]),
}

// Gather says how a hub was read. Without it, a kind with no objects could not be told from one that was left out.
type Gather struct {
	// Hub is the address of its API server.
	Hub string `json:"hub"`
	// Time is when the DRPlacementControls had been read.
	Time time.Time `json:"time"`
	// Listed are the kinds that were read whole, and Failed has the error of each other.
	Listed []string          `json:"listed"`
	Failed map[string]string `json:"failed"`
	// NotServed are those of Listed that the hub has no CRD for.
	NotServed []string `json:"notServed,omitempty"`
}

// AddGather notes which kinds are known. Call it before NoteAbsentKinds.
func (s *Set) AddGather(gather *Gather) {
	s.listed, s.notServed, s.unlisted = gather.Listed, gather.NotServed, Unlisted{}
	s.lacksRamen = slices.Contains(gather.NotServed, PlacementControls.Name)
	for kind, cause := range gather.Failed {
		s.unlisted[kind] = &inventory.CollectorCondition{
			Type: inventory.ConditionNotListed, Subject: Clean(kind), Message: Clean(cause),
		}
	}
}
