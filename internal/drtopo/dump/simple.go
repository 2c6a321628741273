package dump

import (
	"encoding/json"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Saved objects are well within these. What is not is left to facts.YAMLToJSON, which knows the real limits.
const simpleDepth, simpleKeys = 50, 1000

// appendSimpleJSON gives the same bytes as facts.YAMLToJSON without building Go values first. It gives up on what
// kubectl never writes: aliases, merges, tags and repeated keys.
func appendSimpleJSON(out []byte, node *yaml.Node, depth int) (_ []byte, ok bool) {
	switch {
	case depth > simpleDepth || node.Style&yaml.TaggedStyle != 0:
	case node.Kind == yaml.DocumentNode && len(node.Content) == 1:
		return appendSimpleJSON(out, node.Content[0], depth+1)
	case node.Kind == yaml.MappingNode && len(node.Content) <= 2*simpleKeys:
		return appendMapping(out, node, depth)
	case node.Kind == yaml.SequenceNode:
		return appendSequence(out, node, depth)
	case node.Kind == yaml.ScalarNode && node.Tag == "!!str":
		return appendString(out, node.Value), true
	case node.Kind == yaml.ScalarNode:
		var value any
		if node.Decode(&value) == nil {
			encoded, err := json.Marshal(value)
			return append(out, encoded...), err == nil
		}
	}
	return nil, false
}

func appendMapping(out []byte, node *yaml.Node, depth int) (_ []byte, ok bool) {
	fields := slices.AppendSeq(make([][]*yaml.Node, 0, len(node.Content)/2), slices.Chunk(node.Content, 2))
	slices.SortFunc(fields, func(a, b []*yaml.Node) int { return strings.Compare(a[0].Value, b[0].Value) })
	out = append(out, '{')
	for i, field := range fields {
		key := field[0]
		if key.Kind != yaml.ScalarNode || key.Value == "<<" || key.Style&yaml.TaggedStyle != 0 ||
			i > 0 && key.Value == fields[i-1][0].Value {
			return nil, false
		}
		if i > 0 {
			out = append(out, ',')
		}
		if out, ok = appendSimpleJSON(append(appendString(out, key.Value), ':'), field[1], depth+1); !ok {
			return nil, false
		}
	}
	return append(out, '}'), true
}

func appendSequence(out []byte, node *yaml.Node, depth int) (_ []byte, ok bool) {
	out = append(out, '[')
	for i, item := range node.Content {
		if i > 0 {
			out = append(out, ',')
		}
		if out, ok = appendSimpleJSON(out, item, depth+1); !ok {
			return nil, false
		}
	}
	return append(out, ']'), true
}

func appendString(out []byte, text string) []byte {
	for _, c := range []byte(text) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' || c == '<' || c == '>' || c == '&' {
			encoded, _ := json.Marshal(text) // A string cannot fail.
			return append(out, encoded...)
		}
	}
	return append(append(append(out, '"'), text...), '"')
}
