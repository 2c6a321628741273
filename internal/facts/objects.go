package facts

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
)

const (
	// MaxFileBytes bounds a text, which is held in memory.
	MaxFileBytes = 256 << 20
	// MaxFileNodes bounds a YAML document, which takes some hundred bytes a node to parse.
	MaxFileNodes = 4_000_000
	// maxObjectNodes is more than an API server stores, and maxObjects more than a hub has.
	maxObjectNodes, maxObjects = 1_000_000, 1_000_000
	// maxListDepth allows a List of Lists, as a loop over kubectl writes.
	maxListDepth = 4
)

// ErrListCutShort is the one sign of a cut in YAML that still parses: kubectl writes a List's kind after its items.
var ErrListCutShort = errors.New("the List has no kind, so the file is probably cut short")

var (
	newline = []byte("\n")
	// directives, such as %YAML 1.1, come before a document's ---, and change nothing that is read.
	directives = regexp.MustCompile(`\A(?:%.*\n)+\z`)
)

// Object is a document or an item of a List. One that is no Kubernetes object has no Kind.
type Object struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Metadata   struct {
		Name            string `json:"name"`
		Namespace       string `json:"namespace"`
		UID             string `json:"uid"`
		ResourceVersion string `json:"resourceVersion"`
	} `json:"metadata"`
	JSON []byte `json:"-"`
	// Line is where its document begins.
	Line int `json:"-"`
}

// ReadText gives UTF-8, also for UTF-16 with a byte order mark. With an error it gives what came before.
func ReadText(content io.Reader) ([]byte, error) {
	decoded := transform.NewReader(content, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	text, err := io.ReadAll(io.LimitReader(decoded, MaxFileBytes+1))
	if len(text) > MaxFileBytes {
		err = fmt.Errorf("it is larger than the limit of %d MiB", MaxFileBytes>>20)
	}
	return text, err
}

// ReadObjects is the one reader of YAML and JSON. It opens Lists, and goes on with the next document after an error.
func ReadObjects(text []byte, maxNodes int) iter.Seq2[Object, error] {
	return func(yield func(Object, error) bool) {
		r := objectReader{yield: yield, maxNodes: maxNodes, line: 1}
		// The splitter loses a last line that fills its buffer and has no newline.
		documents := utilyaml.NewYAMLReader(bufio.NewReader(
			io.MultiReader(bytes.NewReader(text), bytes.NewReader(newline))))
		for !r.stopped {
			document, err := documents.Read()
			if errors.Is(err, io.EOF) {
				return
			} else if err != nil {
				r.fail(errors.New("the next --- has more than a comment after it: give it a line of its own"))
				return
			}
			next := r.line + bytes.Count(document, newline) + 1
			if !directives.Match(document) {
				r.readDocument(document)
			}
			r.line = next
		}
	}
}

type objectReader struct {
	yield                 func(Object, error) bool
	maxNodes, line, count int
	stopped               bool
}

func (r *objectReader) give(object Object, err error) { r.stopped = r.stopped || !r.yield(object, err) }

func (r *objectReader) fail(err error) { r.give(Object{}, fmt.Errorf("line %d: %w", r.line, err)) }

// more counts a document or an item, and says whether to read it.
func (r *objectReader) more() bool {
	r.count++
	if limit := min(r.maxNodes, maxObjects); r.count > limit {
		r.fail(fmt.Errorf("the file has more than the limit of %d documents and items", limit))
		r.stopped = true
	}
	return !r.stopped
}

// readDocument does as kubectl: it takes JSON values, one after another, and else YAML.
func (r *objectReader) readDocument(text []byte) {
	first := r.line
	read, notJSON := r.readJSON(text)
	if notJSON == nil {
		return
	}
	if read == 0 && !errors.Is(notJSON, io.ErrUnexpectedEOF) {
		object, line, err := yamlToJSON(text, r.maxNodes)
		if err == nil {
			r.add(object, Object{}, 0)
			return
		} else if !utilyaml.IsJSONBuffer(text) {
			r.line += line - 1
			r.fail(err)
			return
		}
	}
	// A decoder's offset leaves out the blanks between values, so the value is parsed once more.
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(text[read:], new(struct{}))); ok {
		r.line = first + bytes.Count(text[:min(read+int(syntax.Offset), len(text))-1], newline)
	}
	r.fail(fmt.Errorf("it is not valid JSON: %w", notJSON))
}

// readJSON returns how many bytes were objects or arrays.
func (r *objectReader) readJSON(text []byte) (read int, err error) {
	for values := json.NewDecoder(bytes.NewReader(text)); r.more(); {
		var value json.RawMessage
		switch err := values.Decode(&value); {
		case errors.Is(err, io.EOF):
			return read, nil
		case err != nil:
			return read, err
		case value[0] != '{' && value[0] != '[':
			return read, errors.New("a value is no object")
		}
		end := int(values.InputOffset())
		r.line += bytes.Count(text[read:end-len(value)], newline)
		r.add(value, Object{}, 0)
		r.line, read = r.line+bytes.Count(value, newline), end
	}
	return read, nil
}

// add takes an object, a List or an array. The items of a typed List leave their kind to it.
func (r *objectReader) add(value json.RawMessage, list Object, depth int) {
	var document struct {
		Object
		Items json.RawMessage `json:"items"`
	}
	switch value[0] {
	case 'n':
		return
	case '[':
		document.Kind, document.Items = "List", value
	default:
		_ = json.Unmarshal(value, &document) // A kind's own decoder complains of a field that does not fit.
	}
	object, limit := document.Object, min(r.maxNodes, maxObjectNodes)
	switch {
	case document.Items != nil:
		r.addItems(document.Items, object, depth)
	case countNodes(value) > limit:
		r.fail(fmt.Errorf("an object has more than the limit of %d nodes", limit))
	default:
		if object.Kind == "" {
			object.Kind = strings.TrimSuffix(list.Kind, "List")
			object.APIVersion = cmp.Or(object.APIVersion, list.APIVersion)
		}
		object.JSON, object.Line = value, r.line
		r.give(object, nil)
	}
}

func (r *objectReader) addItems(items json.RawMessage, list Object, depth int) {
	if !strings.HasSuffix(list.Kind, "List") {
		r.fail(ErrListCutShort)
		list = Object{}
	}
	values := json.NewDecoder(bytes.NewReader(items))
	switch start, _ := values.Token(); { // It has been parsed before, so it has no errors.
	case start == nil:
	case start != json.Delim('['):
		r.fail(errors.New("items is not a list"))
	case depth > maxListDepth:
		r.fail(fmt.Errorf("lists are nested deeper than the limit of %d", maxListDepth))
	default:
		for values.More() && r.more() {
			var item json.RawMessage
			_ = values.Decode(&item)
			r.add(item, list, depth+1)
		}
	}
}
