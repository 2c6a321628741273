package facts

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"

	yamlv3 "go.yaml.in/yaml/v3"
	"sigs.k8s.io/yaml"
)

var (
	alias       = regexp.MustCompile(`\*[\w-]`)
	errorAtLine = regexp.MustCompile(`line (\d+): (.*)`)
)

// yamlToJSON converts one document with Kubernetes' decoder. An error comes with its line, and quotes no value, which
// could be a Secret's.
func yamlToJSON(text []byte, maxNodes int) (object []byte, line int, err error) {
	switch {
	case countNodes(text) > maxNodes:
		return nil, 1, fmt.Errorf("a YAML document has more than the limit of %d nodes: split it, or save it as JSON",
			maxNodes)
	case isPlain(text):
		object, err = yaml.YAMLToJSONStrict(text)
	default:
		if err = inspect(text, maxNodes); err == nil {
			object, err = yaml.YAMLToJSON(text) // The strict one takes a key that overrides a merge for a repeat.
		}
	}
	if err == nil {
		return object, 1, nil
	}
	line, message := 1, strings.TrimPrefix(err.Error(), "yaml: ")
	if match := errorAtLine.FindStringSubmatch(message); match != nil {
		line, _ = strconv.Atoi(match[1])
		message = match[2]
	} else if end := strings.IndexAny(message, "`':"); end >= 0 {
		message = message[:end]
	}
	if key, isRepeat := strings.CutSuffix(message, " already set in map"); isRepeat {
		return nil, line, fmt.Errorf("the %.100s is repeated: if outputs were joined, add a line --- between them", key)
	}
	return nil, line, fmt.Errorf("it is not valid YAML: %s", message)
}

// countNodes estimates the keys, values and items of YAML or JSON from its punctuation, since a parser would have
// taken their memory before it could count them.
func countNodes(text []byte) (nodes int) {
	for i, c := range text {
		switch c {
		case ',', '{', '[':
			nodes += 2
		case ':', '?', '-':
			if i+1 == len(text) || text[i+1] <= ' ' || text[i+1] > '~' {
				nodes += 2
			}
		}
	}
	return nodes
}

// isPlain is true of what kubectl prints: a mapping that can only end with the text, and has no aliases.
func isPlain(text []byte) bool {
	for _, mark := range []string{"\n.", "\n%", "\r", "\u0085", "\u2028", "\u2029"} {
		if bytes.Contains(text, []byte(mark)) {
			return false
		}
	}
	return bytes.HasPrefix(text, []byte("apiVersion: ")) && (!bytes.Contains(text, []byte("&")) || !alias.Match(text))
}

// inspect refuses what Kubernetes' decoder would drop in silence or expand without bound: text after the first
// document, repeated keys and aliases.
func inspect(text []byte, maxNodes int) error {
	var root, next yamlv3.Node
	decoder := yamlv3.NewDecoder(bytes.NewReader(text))
	err := decoder.Decode(&root)
	if err == nil {
		err = decoder.Decode(&next)
	}
	if err == nil {
		return errors.New("a --- is not on a line that ends in LF or CRLF")
	} else if !errors.Is(err, io.EOF) {
		return err
	}
	return (&budget{nodes: maxNodes, bytes: MaxManifestBytes + 4*len(text)}).spend(&root, 0)
}

type budget struct{ nodes, bytes int }

func (b *budget) spend(node *yamlv3.Node, depth int) error {
	const maxDepth = 200
	b.nodes, b.bytes = b.nodes-1, b.bytes-len(node.Value)
	switch {
	case b.nodes < 0 || b.bytes < 0:
		return errors.New("its aliases expand beyond the limit of size")
	case depth > maxDepth:
		return fmt.Errorf("line %d: it is nested deeper than the limit of %d levels", node.Line, maxDepth)
	case node.Alias != nil:
		return b.spend(node.Alias, depth+1)
	}
	keys := map[string]bool{}
	for i, child := range node.Content {
		if node.Kind == yamlv3.MappingNode && i%2 == 0 && child.Kind == yamlv3.ScalarNode {
			if keys[child.Value] {
				return fmt.Errorf("line %d: key %q already set in map", child.Line, child.Value)
			}
			keys[child.Value] = true
		}
		if err := b.spend(child, depth+1); err != nil {
			return err
		}
	}
	return nil
}
