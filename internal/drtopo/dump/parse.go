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

// parse turns a chunk into JSON. An item's chunk begins with dash.
// It returns false for a chunk that is empty, damaged or of another kind.
func (f *file) parse(p *chunk, dash string) (located, bool) {
	if isOtherKind(p.text, dash) {
		f.mentions.gaveObject = true
		return located{}, false
	}
	object, err := toJSON(p)
	if err != nil {
		line, message := explainYAMLError(err, p.text)
		f.complain(p.lineInFile(min(line, p.lines)), errors.New(message))
	}
	return located{object, func() int { return p.first }}, object != nil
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

func toJSON(p *chunk) ([]byte, error) {
	if p.tooLarge {
		return nil, errObjectTooLarge
	}
	// The parser takes these for line ends, and would read the first document alone.
	if bytes.Contains(p.text, []byte("\r---")) {
		return nil, errors.New("its lines end in a lone carriage return: save it with LF or CRLF")
	}
	var root yaml.Node
	if err := yaml.Unmarshal(p.text, &root); err != nil || root.IsZero() {
		return nil, err
	}
	object, err := facts.YAMLToJSON(&root, new(2*maxObjectBytes))
	if errors.Is(err, facts.ErrExpandsTooFar) {
		return nil, errObjectTooLarge
	}
	return object, err
}
