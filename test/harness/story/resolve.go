package story

import (
	"cmp"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/odf-topology/odf-topology/internal/facts"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

// Parts is several parts as one.
type Parts []Part

// Objects implements Part.
func (parts Parts) Objects() []Object {
	var objects []Object
	for _, part := range parts {
		objects = append(objects, part.Objects()...)
	}
	return objects
}

func encode(object Object) []byte {
	encoded, err := json.Marshal(object)
	if err != nil {
		panic(err)
	}
	return encoded
}

// Manifests renders the parts for an API server.
func Manifests(parts ...Part) string {
	var documents []string
	for _, object := range Parts(parts).Objects() {
		documents = append(documents,
			"# A comment first, so that the documents are read as YAML.\n"+string(encode(object)))
	}
	return strings.Join(documents, "\n---\n")
}

// Fleet is what a collector with an empty database would make of the parts.
func Fleet(parts ...Part) *inventory.Fleet { return Then(inventory.NewFleet(), nil, parts...) }

// Then is what a collector that has stored one fleet would make, at a time, of a hub that now holds the parts.
// Of two parts with the same object, the later counts.
func Then(stored *inventory.Fleet, now *time.Time, parts ...Part) *inventory.Fleet {
	set := facts.Set{Moment: *cmp.Or(now, &Noon)}
	for _, object := range Parts(parts).Objects() {
		metadata := object["metadata"].(Object)
		namespace, _ := metadata["namespace"].(string)
		name := metadata["name"].(string)
		for _, kind := range facts.Kinds {
			if kind.Name != object["kind"] || !kind.Reads(name) {
				continue
			}
			decoded, err := kind.Decode(encode(object))
			if err == nil {
				set.Add(kind, namespace, name, decoded)
			} else if !errors.Is(err, facts.ErrIrrelevant) {
				panic(err)
			}
		}
	}
	return set.Resolve(stored, facts.MCOSettings{}, now)
}
