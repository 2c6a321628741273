package facts

import (
	"errors"
	"fmt"

	json "github.com/go-json-experiment/json/v1"
	"go.yaml.in/yaml/v3"
)

const (
	maxDepth = 200
	// maxMappingKeys bounds the parser's search for repeated keys, which takes quadratic time.
	maxMappingKeys = 20_000
)

// ErrExpandsTooFar means that YAML is over its budget once its aliases are written out.
var ErrExpandsTooFar = errors.New("its aliases expand beyond the limit of size")

// YAMLToJSON converts a document, and takes its size off a budget of bytes.
func YAMLToJSON(root *yaml.Node, budget *int) ([]byte, error) {
	if err := normalize(root, 0, budget); err != nil {
		return nil, err
	}
	var value any
	if err := root.Decode(&value); err != nil {
		return nil, err
	}
	return json.Marshal(value)
}

// normalize holds a tree to the limits with its aliases expanded, and makes its keys strings, as JSON's are.
func normalize(node *yaml.Node, depth int, left *int) error {
	*left -= len(node.Value) + 1
	switch {
	case *left < 0:
		return ErrExpandsTooFar
	case depth > maxDepth:
		return fmt.Errorf("line %d: it is nested deeper than the limit of %d levels", node.Line, maxDepth)
	case node.Kind == yaml.MappingNode && len(node.Content) > 2*maxMappingKeys:
		return fmt.Errorf("line %d: a mapping has more than the limit of %d keys", node.Line, maxMappingKeys)
	case node.Alias != nil:
		return normalize(node.Alias, depth+1, left)
	}
	for i, child := range node.Content {
		if node.Kind == yaml.MappingNode && i%2 == 0 && child.Kind == yaml.ScalarNode && child.Tag != "!!merge" {
			child.Tag = "!!str"
		}
		if err := normalize(child, depth+1, left); err != nil {
			return err
		}
	}
	return nil
}
