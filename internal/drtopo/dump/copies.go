package dump

import (
	"cmp"
	"slices"
	"time"

	"github.com/odf-topology/odf-topology/internal/facts"
)

// sortCopies puts the copies of each object in an order that does not depend on that of the sources, the newest last.
func (r *reader) sortCopies(moments map[string]fileMoment) {
	for _, copies := range r.copies {
		slices.SortStableFunc(copies, func(a, b keptObject) int {
			return cmp.Or(cmp.Compare(a.version, b.version), moments[a.at.name].time.Compare(moments[b.at.name].time),
				a.gatherTime().Compare(b.gatherTime()), cmp.Compare(a.at.name, b.at.name))
		})
	}
}

// newestCopies takes sorted copies. It leaves out what an older gather has of the kinds that the newest one listed,
// since an object that is missing there has been deleted.
func (r *reader) newestCopies() map[identity]keptObject {
	newest, gathered := &facts.Gather{}, map[string]time.Time{}
	for _, record := range r.copies[identity{kind: facts.Gathers.Name}] {
		newest, gathered[record.at.name] = record.decoded.(*facts.Gather), record.gatherTime()
	}
	kept := map[identity]keptObject{}
	for id, copies := range r.copies {
		for _, object := range copies {
			at, isOfGather := gathered[object.at.name]
			if !isOfGather || !at.Before(newest.Time) || !slices.Contains(newest.Listed, id.kind) {
				kept[id] = object
			}
		}
	}
	return kept
}

// gatherTime is zero but for the record of a gather.
func (o keptObject) gatherTime() time.Time {
	if gather, ok := o.decoded.(*facts.Gather); ok {
		return gather.Time
	}
	return time.Time{}
}
