package dump

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/odf-topology/odf-topology/internal/facts"
)

// identity names an object. Every cluster has an odf-info of one name, so those are told apart by their origin.
type identity struct{ kind, namespace, name, origin string }

func (a identity) compare(b identity) int {
	return cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(a.namespace, b.namespace), cmp.Compare(a.name, b.name),
		cmp.Compare(a.origin, b.origin))
}

type keptObject struct {
	kind    *facts.Kind
	decoded any
	uid     string
	version uint64
	times   objectTimes
	at      place
}

// keep holds on to every copy of an object, since which one counts depends on files that may come later. It uses the
// first of the candidates that reads an object of that name and finds it relevant.
func (r *reader) keep(at place, candidates []*facts.Kind, object facts.Object) error {
	name := object.Metadata.Name
	index := slices.IndexFunc(candidates, func(kind *facts.Kind) bool { return kind.Reads(name) })
	if index < 0 {
		return nil
	}
	kind := candidates[index]
	decoded, err := kind.Decode(object.JSON)
	times, badTime := timesOf(kind, object.JSON)
	switch err := cmp.Or(err, badTime); {
	case errors.Is(err, facts.ErrIrrelevant):
		return r.keep(at, candidates[index+1:], object)
	case err != nil:
		return fmt.Errorf("%s %.100q: %w", kind.Name, name, facts.ExplainType(err))
	case name == "":
		return fmt.Errorf("a %s has no name: %s", kind.Name, whyIncomplete)
	}
	id := identity{kind: kind.Name, name: name}
	kept := keptObject{kind: kind, decoded: decoded, uid: object.Metadata.UID, times: times, at: at}
	// A manifest has none, and counts as oldest.
	kept.version, _ = strconv.ParseUint(object.Metadata.ResourceVersion, 10, 64)
	if kind.Namespaced {
		id.namespace = object.Metadata.Namespace
	}
	if kind == facts.Gathers {
		id.name = "" // Every record is of the one hub.
	}
	if kind == facts.SpokeInfos || kind == facts.SpokeGroups {
		id.origin = at.cluster + "=" + at.name
	}
	r.copies[id] = append(r.copies[id], kept)
	r.showProgress()
	return nil
}
