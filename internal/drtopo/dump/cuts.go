package dump

import (
	"bytes"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// YAML that is cut off often still parses. These are the signs of a cut that a whole file does not show.
var (
	errListLostKind = errors.New("the List has no kind, so the file is probably cut short")
	errNoKind       = errors.New("an object has no kind, so the file is probably cut short")
	errCutShort     = errors.New("the file ends in the middle of an object")
	errNoNewline    = errors.New("the file ends in the middle of a line, which kubectl's output never does; " +
		"if it is whole, add a newline at its end")

	// setByServer tells saved output from a hand-written manifest.
	setByServer = regexp.MustCompile(`(?m)^ +creationTimestamp: ["']?\d`)
	awaitsValue = regexp.MustCompile(`^[ -]*(?:[\w./-]+:(?: [|>][+-]?)?|-) *$`)
	kindLine    = regexp.MustCompile(`^[ -]{0,4}kind: (\w+)$`)
)

// lostKind says why an object with no kind is damaged, or is nil for other YAML, such as a Chart.yaml.
func lostKind(h header, object []byte) error {
	var fields map[string]json.RawMessage
	_ = json.Unmarshal(object, &fields) // What is no mapping has no fields.
	if fields["apiVersion"] == nil {
		return nil
	}
	group, _, grouped := strings.Cut(h.APIVersion, "/")
	switch {
	case fields["items"] != nil:
		return errListLostKind
	case len(fields) == 1, grouped && readsGroup(group), h.APIVersion == "v1" && fields["data"] != nil:
		return errNoKind
	}
	return nil
}

// fileEnd is how a YAML file ends.
type fileEnd struct {
	// text is the last document, or the last item if nothing follows it in its List.
	text   []byte
	isItem bool
	// newline is whether the last line has one.
	newline bool
	// hasKnownKind is whether the file holds a kind that is read. The ends of other files do not matter.
	hasKnownKind bool
}

// truncation says why the file looks cut short, or is nil.
func (e fileEnd) truncation() error {
	text := bytes.TrimRight(e.text, "\n")
	lastLine := string(text[bytes.LastIndexByte(text, '\n')+1:])
	saved := e.hasKnownKind && setByServer.Match(text)
	switch {
	case lastLine == "items:", !e.newline && isPartOfKind(lastLine, e.isItem):
		return errCutShort
	case !e.hasKnownKind:
		return nil
	case !e.newline && isPartOfFirstKey(text), (saved || !e.newline) && awaitsValue.MatchString(lastLine):
		return errCutShort
	case saved && !e.newline:
		return errNoNewline
	case e.lacksFields(saved):
		return errCutShort
	}
	return nil
}

// isPartOfKind matches "kind: Li", which would otherwise pass for some other kind.
func isPartOfKind(line string, isItem bool) bool {
	match := kindLine.FindStringSubmatch(line)
	if match == nil || !isItem && !strings.HasPrefix(line, "kind") {
		return false
	}
	name := strings.ToLower(match[1])
	if _, read := kinds[name]; read || strings.HasSuffix(name, "list") {
		return false
	}
	for whole := range kinds {
		if strings.HasPrefix(whole+"list", name) {
			return true
		}
	}
	return strings.HasPrefix("list", name)
}

// isPartOfFirstKey matches "apiVer", which parses as a string.
func isPartOfFirstKey(text []byte) bool {
	word := string(bytes.Trim(text, "- \n"))
	return word != "" && (strings.HasPrefix("apiVersion", word) || strings.HasPrefix("kind", word))
}

// lacksFields looks for what an API server requires: the name, the spec, and each condition's type.
func (e fileEnd) lacksFields(saved bool) bool {
	object, _ := toJSON(&chunk{text: e.text}, new(yaml.Node)) // Damage was reported when it was first parsed.
	if e.isItem {
		object = bytes.TrimSuffix(bytes.TrimPrefix(object, []byte("[")), []byte("]"))
	}
	type condition struct{ Type string }
	var last struct {
		Kind     string
		Metadata struct{ Name string }
		Spec     json.RawMessage
		Status   struct{ Conditions []condition }
	}
	_ = json.Unmarshal(object, &last) // A field of the wrong type, as a cut leaves it, counts as missing.
	candidates := kinds[strings.ToLower(last.Kind)]
	if candidates == nil {
		return false
	}
	kind := candidates[0].Name
	// The conditions of a ClusterServiceVersion have no type.
	lacksType := kind != "ClusterServiceVersion" && slices.Contains(last.Status.Conditions, condition{})
	lacksSpec := saved && last.Spec == nil && kind != "ConfigMap"
	return last.Metadata.Name == "" || lacksType || lacksSpec
}
