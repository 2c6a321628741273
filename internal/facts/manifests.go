package facts

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
)

const (
	// MaxManifestBytes bounds the text that is validated at once.
	MaxManifestBytes = 1 << 20
	// MaxManifestNodes bounds the memory that it takes to parse.
	MaxManifestNodes = 100_000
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

// ReadManifests finds the DR objects in a text, and counts the objects of other kinds.
func ReadManifests(text []byte, maxNodes int) (manifests []RawManifest, others int, err error) {
	var found manifestList
	if err := found.read(text, maxNodes, 0); err != nil {
		return nil, 0, err
	}
	return found.manifests, found.others, nil
}

type manifestList struct {
	manifests []RawManifest
	others    int
}

func (l *manifestList) read(text []byte, maxNodes, depth int) error {
	for object, err := range ReadObjects(text, maxNodes) {
		if err != nil {
			return err
		}
		if err := l.add(object, depth); err != nil && depth == 0 {
			return fmt.Errorf("line %d: %w", object.Line, err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (l *manifestList) add(object Object, depth int) error {
	var manifest RawManifest
	err := json.Unmarshal(object.JSON, &manifest)
	manifest.APIVersion, manifest.Kind = object.APIVersion, object.Kind
	switch kind := manifestKind(manifest); {
	case kind != nil && err != nil:
		return fmt.Errorf("%s: %w", kind.Name, ExplainType(err))
	case kind != nil:
		manifest.Kind = kind.Name
		l.manifests = append(l.manifests, manifest)
	case IsACMPolicy(object.APIVersion, object.Kind):
		if err := l.addPolicy(manifest.Spec, depth); err != nil {
			return fmt.Errorf("%s %.100q: %w", object.Kind, object.Metadata.Name, err)
		}
	case isMistyped(manifest):
		return fmt.Errorf("%.60q is no kind of %.100q", object.Kind, object.APIVersion)
	default:
		l.others++
	}
	return nil
}

// addPolicy counts a Policy that wants no DR object as one of another kind.
func (l *manifestList) addPolicy(spec json.RawMessage, depth int) error {
	if depth > maxListDepth {
		return fmt.Errorf("policies are nested deeper than the limit of %d", maxListDepth)
	}
	objects, err := policyObjects(spec)
	if err != nil {
		return err
	}
	if len(objects) == 0 {
		l.others++
	}
	for _, object := range objects {
		if err := l.read(object, MaxManifestNodes, depth+1); err != nil {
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

// embeddedType is a step that the decoder adds to a path, and that no object has.
var embeddedType = regexp.MustCompile(`\.(?:[A-Z]\w*|deletable|metadata)\b`)

// ExplainType rewords a decoder's error about a field of the wrong type, which names Go's types.
func ExplainType(err error) error {
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s cannot be of type %s", embeddedType.ReplaceAllString(mismatch.Field, ""), mismatch.Value)
	}
	if spelling, ok := errors.AsType[*time.ParseError](err); ok {
		return fmt.Errorf("the time %.60q must be written as 2026-03-01T08:30:00Z", spelling.Value)
	}
	return err
}
