package dump

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	json "github.com/go-json-experiment/json/v1"

	"github.com/odf-topology/odf-topology/internal/facts"
)

// maxListDepth allows a List of Lists, as a loop over kubectl writes.
const maxListDepth = 4

// header is what all objects share.
type header struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Metadata   struct {
		Name            string `json:"name"`
		Namespace       string `json:"namespace"`
		UID             string `json:"uid"`
		ResourceVersion string `json:"resourceVersion"`
	} `json:"metadata"`
	Items []json.RawMessage `json:"items"`
}

// candidates is nil for an object of no kind that is read.
func (h header) candidates() []*facts.Kind {
	if candidates := kinds[strings.ToLower(h.Kind)]; candidates != nil && isOf(candidates[0], h.APIVersion) {
		return candidates
	}
	return nil
}

// reading is all that an object says by itself, whatever came before it.
type reading struct {
	header  header
	kind    *facts.Kind
	decoded any
	err     error
	times   objectTimes
}

// decodeAs uses the first kind that reads an object of that name.
func decodeAs(candidates []*facts.Kind, h header, object []byte) *reading {
	at := slices.IndexFunc(candidates, func(kind *facts.Kind) bool { return kind.Reads(h.Metadata.Name) })
	if at < 0 {
		return &reading{header: h, err: facts.ErrIrrelevant}
	}
	read := &reading{header: h, kind: candidates[at]}
	object = respellTimes(object)
	read.times = timesOf(read.kind, object)
	read.decoded, read.err = read.kind.Decode(object)
	return read
}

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

// addItem takes an item that was cut from its List.
func (f *file) addItem(object located) { f.add(object, 0) }

// addDocument takes a whole object, or what is left of a List. The API server leaves the kind out of a typed List's
// items.
func (f *file) addDocument(object located) {
	list := f.add(object, 0)
	if list.Kind == "" || list.Kind == "List" {
		for _, item := range f.kindless {
			f.complainOfKind(headerOf(item.json), item)
		}
	}
	candidates := kinds[strings.TrimSuffix(strings.ToLower(list.Kind), "list")]
	if candidates != nil && strings.HasSuffix(list.Kind, "List") {
		if f.kindlessBytes > maxObjectBytes {
			f.complain(object.line(),
				fmt.Errorf("the items that name no kind are larger than the limit of %d MiB", maxObjectBytes>>20))
		}
		for _, item := range f.kindless {
			f.keep(candidates, headerOf(item.json), located{json: item.json, line: object.line})
		}
	}
	f.kindless, f.kindlessBytes = nil, 0
}

// headerOf takes the fields that fit. A kind's own decoder complains of the others.
func headerOf(object []byte) (h header) {
	if bytes.HasPrefix(object, []byte("[")) {
		_ = json.Unmarshal(object, &h.Items)
	} else {
		_ = json.Unmarshal(object, &h)
	}
	return h
}

func (f *file) add(object located, depth int) header {
	h := object.header()
	f.mentions.gaveObject = f.mentions.gaveObject || h.Kind != ""
	switch candidates := h.candidates(); {
	case candidates != nil:
		f.keep(candidates, h, object)
	case facts.IsACMPolicy(h.APIVersion, h.Kind):
		if facts.MentionsManifestKind(object.json) {
			f.policies = append(f.policies, h.Metadata.Name+" in "+f.at.name)
			f.mentions.isDone = true
		}
	case h.Kind == "" && h.Metadata.Name != "":
		f.kindlessBytes += len(object.json)
		if f.kindlessBytes <= maxObjectBytes {
			f.kindless = append(f.kindless, object)
		}
	case len(h.Items) > 0 && depth > maxListDepth:
		f.complain(object.line(), fmt.Errorf("lists are nested deeper than the limit of %d", maxListDepth))
	default:
		f.complainOfKind(h, object)
		for _, item := range h.Items {
			f.add(located{json: item, line: object.line}, depth+1)
		}
	}
	return h
}

func (f *file) complainOfKind(h header, object located) {
	if h.Kind != "" {
		return
	}
	if err := lostKind(h, object.json); err != nil {
		f.complain(object.line(), err)
	}
}

// keep holds on to every copy of an object, since which one counts depends on files that may come later.
func (f *file) keep(candidates []*facts.Kind, h header, object located) {
	f.holdsOurs, f.mentions.isDone = true, true
	read := object.ahead
	if read == nil {
		read = decodeAs(candidates, h, object.json)
	}
	k, decoded, err := read.kind, read.decoded, read.err
	switch {
	case errors.Is(err, facts.ErrIrrelevant):
		return
	case err != nil:
		f.complain(object.line(), fmt.Errorf("%s %.100q: %w", k.Name, h.Metadata.Name, facts.ExplainType(err)))
		return
	case h.Metadata.Name == "":
		f.complain(object.line(), fmt.Errorf("a %s has no name", k.Name))
		return
	}
	id := identity{kind: k.Name, name: h.Metadata.Name}
	kept := keptObject{kind: k, decoded: decoded, uid: h.Metadata.UID, times: read.times, at: f.at}
	// A manifest has none, and counts as oldest.
	kept.version, _ = strconv.ParseUint(h.Metadata.ResourceVersion, 10, 64)
	if k.Namespaced {
		id.namespace = h.Metadata.Namespace
	}
	if k == facts.Gathers {
		id.name = "" // Every record is of the one hub.
	}
	if k == facts.SpokeInfos {
		id.origin = f.at.cluster + "=" + f.at.name
	}
	f.copies[id] = append(f.copies[id], kept)
	f.showProgress()
}
