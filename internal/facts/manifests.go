package facts

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	json "github.com/go-json-experiment/json/v1"
	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// MaxManifestBytes bounds the text that is validated at once.
	MaxManifestBytes = 1 << 20
	// MaxManifests bounds its DR objects, since each may have to be compared with all the others.
	MaxManifests = 2000
)

// ManifestKinds names the kinds that are validated.
const ManifestKinds = "MirrorPeer, DRPolicy, DRCluster or DRPlacementControl"

// RawManifest is the part of a DR object that its author writes.
type RawManifest struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Metadata   struct {
		Name      string `json:"name"`
		Namespace string `json:"namespace,omitempty"`
	} `json:"metadata"`
	Spec json.RawMessage `json:"spec,omitempty"`
}

// ReadManifests finds the DR objects in YAML or JSON documents, and counts the objects of other kinds.
func ReadManifests(text []byte) (manifests []RawManifest, others int, err error) {
	text, _, err = transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), text)
	if err != nil {
		return nil, 0, err
	}
	documents, err := splitJSON(text)
	if err != nil {
		documents, err = splitYAML(text)
	}
	if err != nil {
		return nil, 0, err
	}
	var found manifestList
	for i, document := range documents {
		if err := found.add(document, RawManifest{}, 0); err != nil {
			return nil, 0, fmt.Errorf("document %d: %w", i+1, err)
		}
	}
	return found.manifests, found.others, nil
}

// splitJSON reads values one after another, which is no YAML.
func splitJSON(text []byte) (documents []json.RawMessage, err error) {
	for decoder := json.NewDecoder(bytes.NewReader(text)); ; {
		var document json.RawMessage
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, err
		}
		documents = append(documents, document)
	}
}

func splitYAML(text []byte) (documents []json.RawMessage, err error) {
	budget := MaxManifestBytes + 4*len(text)
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var root yaml.Node
		if err := decoder.Decode(&root); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, fmt.Errorf("it is not valid YAML, or has other text such as a shell prompt or a Markdown "+
				"fence: %s", strings.TrimPrefix(err.Error(), "yaml: "))
		}
		document, err := YAMLToJSON(&root, &budget)
		if err != nil {
			return nil, err
		}
		documents = append(documents, document)
	}
}

type manifestList struct {
	manifests []RawManifest
	others    int
}

// add takes an object or a list. The items of a typed List leave their kind to it.
func (l *manifestList) add(document json.RawMessage, list RawManifest, depth int) error {
	const maxListDepth = 4
	var object struct {
		RawManifest
		Items []json.RawMessage `json:"items"`
	}
	var err error
	if bytes.HasPrefix(document, []byte("[")) {
		err = json.Unmarshal(document, &object.Items)
	} else {
		err = json.Unmarshal(document, &object)
	}
	if object.Kind == "" && object.Items == nil {
		object.Kind = strings.TrimSuffix(list.Kind, "List")
		object.APIVersion = cmp.Or(object.APIVersion, list.APIVersion)
	}
	switch kind := manifestKind(object.RawManifest); {
	case string(document) == "null":
	case kind != nil && err != nil:
		return fmt.Errorf("%s: %w", kind.Name, ExplainType(err))
	case kind != nil:
		object.Kind = kind.Name
		l.manifests = append(l.manifests, object.RawManifest)
	case depth > maxListDepth && (object.Items != nil || IsACMPolicy(object.APIVersion, object.Kind)):
		return fmt.Errorf("lists are nested deeper than the limit of %d", maxListDepth)
	case IsACMPolicy(object.APIVersion, object.Kind):
		if err := l.addPolicy(object.Spec, depth); err != nil {
			return fmt.Errorf("%s %.100q: %w", object.Kind, object.Metadata.Name, err)
		}
	case object.Items != nil:
		for _, item := range object.Items {
			if err := l.add(item, object.RawManifest, depth+1); err != nil {
				return err
			}
		}
	case isMistyped(object.RawManifest):
		return fmt.Errorf("%.60q is no kind of %.100q", object.Kind, object.APIVersion)
	default:
		l.others++
	}
	return nil
}

// addPolicy counts a Policy that wants no DR object as one of another kind.
func (l *manifestList) addPolicy(spec json.RawMessage, depth int) error {
	objects, err := policyObjects(spec)
	if err != nil {
		return err
	}
	if len(objects) == 0 {
		l.others++
	}
	for _, object := range objects {
		if err := l.add(object, RawManifest{}, depth+1); err != nil {
			return err
		}
	}
	return nil
}

var manifestKinds = []*Kind{mirrorPeers, drPolicies, drClusters, PlacementControls}

func manifestKind(object RawManifest) *Kind {
	for _, kind := range manifestKinds {
		if strings.EqualFold(object.Kind, kind.Name) {
			return kind
		}
	}
	return nil
}

// isMistyped catches a DR object with a slip in its kind, which must not pass for one that is not ours.
func isMistyped(object RawManifest) bool {
	group, _, _ := strings.Cut(object.APIVersion, "/")
	isOurs := group == ramenGroup || group == mirrorPeers.Group
	return isOurs && !slices.Contains(otherRamenKinds, object.Kind) && !strings.HasSuffix(object.Kind, "List")
}

var otherRamenKinds = []string{
	"Recipe", "RamenConfig", "VolumeReplicationGroup", "DRClusterConfig", "MaintenanceMode",
	"ReplicationGroupSource", "ReplicationGroupDestination",
}

// ExplainType rewords a decoder's error about a field of the wrong type, which names Go's types.
func ExplainType(err error) error {
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s cannot be of type %s", mismatch.Field, mismatch.Value)
	}
	return err
}
