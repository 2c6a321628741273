package dump

import (
	"bytes"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/odf-topology/odf-topology/internal/facts"
)

var (
	errorAtLine = regexp.MustCompile(`line (\d+): (.*)`)
	plainWord   = regexp.MustCompile(`^\w+$`)
)

// parsed is a chunk as JSON, which is nil if the chunk is empty, damaged or of another kind.
type parsed struct {
	chunk
	json        []byte
	err         error
	isOtherKind bool
	// isOneItem is false for an item's chunk that holds more: the parser also ends a line at a lone carriage return.
	isOneItem bool
	// ahead is set if the JSON is an item of a List that has been decoded too.
	ahead *reading
}

// parse takes the dash that an item's chunk begins with.
func parse(c chunk, dash string) parsed {
	p := parsed{chunk: c, isOtherKind: isOtherKind(c.text, dash)}
	if !p.isOtherKind {
		var root yaml.Node
		p.json, p.err = toJSON(&c, &root)
		p.isOneItem = p.err == nil && len(root.Content) == 1 && len(root.Content[0].Content) == 1
	}
	return p
}

// accept reports a chunk's damage, and returns false if it holds no object.
func (f *file) accept(p parsed) (located, bool) {
	f.mentions.gaveObject = f.mentions.gaveObject || p.isOtherKind
	if p.err != nil {
		line, message := explainYAMLError(p.err, p.text)
		f.complain(p.lineInFile(min(line, p.lines)), errors.New(message))
	}
	first := p.first
	return located{p.json, func() int { return first }, p.ahead}, p.json != nil
}

// explainYAMLError splits the parser's error into a line of the text and a message that is safe to show.
func explainYAMLError(err error, text []byte) (line int, message string) {
	if at := promptOrFence.FindIndex(text); at != nil {
		return 1 + bytes.Count(text[:at[0]], newline), "it is no part of an object: " + errOtherText.Error()
	}
	line, message = 1, strings.TrimPrefix(err.Error(), "yaml: ")
	if match := errorAtLine.FindStringSubmatch(message); match != nil {
		line, _ = strconv.Atoi(match[1])
		message = match[2]
	}
	switch {
	case bytes.Contains(text, []byte("Secret")) && strings.ContainsAny(message, "`'\""):
		return line, "it is not valid YAML" // The parser's message may quote a value.
	case strings.HasPrefix(err.Error(), "yaml: "):
		return line, "it is not valid YAML: " + message
	}
	return line, message
}

// isOtherKind spares the parser most of a must-gather, its Secrets included. In doubt it says no.
func isOtherKind(text []byte, dash string) (other bool) {
	if bytes.ContainsRune(text, '\r') { // It can hide another item's kind within a line.
		return false
	}
	first, later := []byte("kind: "), []byte("kind: ")
	if dash != "" {
		first, later = []byte(dash+" kind: "), []byte(strings.Repeat(" ", len(dash))+" kind: ")
	}
	for line := range bytes.Lines(text) {
		kind, found := bytes.CutPrefix(line, first)
		if !found {
			kind, found = bytes.CutPrefix(line, later)
		}
		if !found {
			continue
		}
		name := strings.ToLower(string(bytes.TrimSpace(kind)))
		if _, read := kinds[name]; read || strings.HasSuffix(name, "list") || !plainWord.MatchString(name) {
			return false
		}
		if strings.HasSuffix(name, "policy") { // ACM's may hold objects of ours.
			return false
		}
		other = true
	}
	return other
}

// definesAnchor asks the parser, since a ConfigMap's text may only look as if it did.
func definesAnchor(text []byte) bool {
	if !bytes.Contains(text, []byte(": &")) && !bytes.Contains(text, []byte("- &")) {
		return false
	}
	var root yaml.Node
	err := yaml.Unmarshal(text, &root)
	return err == nil && hasAnchor(&root)
}

func hasAnchor(node *yaml.Node) bool {
	return node.Anchor != "" || slices.ContainsFunc(node.Content, hasAnchor)
}

func toJSON(p *chunk, root *yaml.Node) ([]byte, error) {
	if p.tooLarge {
		return nil, errObjectTooLarge
	}
	// The parser takes these for line ends, and would read the first document alone.
	if bytes.Contains(p.text, []byte("\r---")) {
		return nil, errors.New("its lines end in a lone carriage return: save it with LF or CRLF")
	}
	if err := yaml.Unmarshal(p.text, root); err != nil || root.IsZero() {
		return nil, err
	}
	if object, ok := appendSimpleJSON(make([]byte, 0, len(p.text)), root, 0); ok {
		return object, nil
	}
	object, err := facts.YAMLToJSON(root, new(2*maxObjectBytes))
	if errors.Is(err, facts.ErrExpandsTooFar) {
		return nil, errObjectTooLarge
	}
	return object, err
}
