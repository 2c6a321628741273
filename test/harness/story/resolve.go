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
	return Decode(parts...).Then(stored, now)
}

// Decoded is objects as a collector's watches hold them.
type Decoded []decodedObject

type decodedObject struct {
	kind            *facts.Kind
	namespace, name string
	value           any
}

// Decode is the costly half of Then, for a test that resolves the same objects often.
func Decode(parts ...Part) (decoded Decoded) {
	for _, object := range Parts(parts).Objects() {
		metadata := object["metadata"].(Object)
		namespace, _ := metadata["namespace"].(string)
		name := metadata["name"].(string)
		for _, kind := range facts.Kinds {
			if kind.Name != object["kind"] || !kind.Reads(name) {
				continue
			}
			value, err := kind.Decode(encode(object))
			if err == nil {
				decoded = append(decoded, decodedObject{kind, namespace, name, value})
			} else if !errors.Is(err, facts.ErrIrrelevant) {
				panic(err)
			}
		}
	}
	return decoded
}

// Then is the other half.
func (d Decoded) Then(stored *inventory.Fleet, now *time.Time) *inventory.Fleet {
	set := facts.Set{Moment: *cmp.Or(now, &Noon)}
	for _, object := range d {
		set.Add(object.kind, object.namespace, object.name, object.value)
	}
	return set.Resolve(stored, facts.MCOSettings{}, now)
}
