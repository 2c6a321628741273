package facts

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
)

var (
	// manifestKindKey also matches their API groups, so that a misspelt kind is found.
	manifestKindKey = regexp.MustCompile(
		`(?i)\bkind\\?"?: *\\?["']?(?:MirrorPeer|DR(?:Policy|Cluster|PlacementControl))\b` +
			`|\bapiVersion\\?"?: *\\?["']?(?:ramendr|multicluster\.odf)\.openshift\.io/`)

	errTemplate = errors.New("a DR object in it has a template, which only a hub can fill in: validate the result")
)

// IsACMPolicy reports whether an object belongs to ACM's governance, which wraps other objects.
func IsACMPolicy(apiVersion, kind string) bool {
	return strings.HasPrefix(apiVersion, "policy.open-cluster-management.io/") &&
		!strings.HasSuffix(kind, "List")
}

// MentionsManifestKind reports whether JSON holds a DR object, also as YAML in a string.
func MentionsManifestKind(object []byte) bool { return manifestKindKey.Match(object) }

type policyTemplate struct {
	ComplianceType   string          `json:"complianceType"`
	ObjectDefinition json.RawMessage `json:"objectDefinition"`
}

// policyObjects gives the objects that a Policy or a ConfigurationPolicy wants to exist.
func policyObjects(spec json.RawMessage) (objects []json.RawMessage, err error) {
	if !MentionsManifestKind(spec) {
		return nil, nil
	}
	var policy struct {
		Disabled bool             `json:"disabled"`
		Policies []policyTemplate `json:"policy-templates"`
		Objects  []policyTemplate `json:"object-templates"`
		Raw      string           `json:"object-templates-raw"`
	}
	if err := json.Unmarshal(spec, &policy); err != nil {
		return nil, ExplainType(err)
	}
	if policy.Disabled {
		return nil, nil
	}
	raw, err := rawTemplates(policy.Raw)
	if err != nil {
		return nil, err
	}
	for _, template := range policy.Policies {
		objects = append(objects, template.ObjectDefinition)
	}
	for _, template := range append(policy.Objects, raw...) {
		object := template.ObjectDefinition
		switch {
		case strings.EqualFold(template.ComplianceType, "mustnothave") || !MentionsManifestKind(object):
		case strings.Contains(string(object), "{{"):
			return nil, errTemplate
		default:
			objects = append(objects, object)
		}
	}
	return objects, nil
}

func rawTemplates(text string) (templates []policyTemplate, err error) {
	if strings.Contains(text, "{{") {
		return nil, errTemplate
	}
	list, _, err := yamlToJSON([]byte(text), MaxManifestNodes)
	if err == nil {
		err = json.Unmarshal(list, &templates)
	}
	if err != nil {
		return nil, fmt.Errorf("object-templates-raw: %w", ExplainType(err))
	}
	return templates, nil
}
