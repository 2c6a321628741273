//go:build integration

package compat

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"
)

type object = map[string]any

// A schema is recorded as lines of "PATH has WHAT", which must remain, and "PATH demands WHAT", which may go.
// A recorded path must gain no demand, since what users have written could then be refused.
const has, demands = " has ", " demands "

type outline struct {
	definitions object
	lines       []string
}

func (o *outline) note(path, verb, keyword string, value any) {
	text, _ := json.Marshal(value) // It came from JSON.
	o.lines = append(o.lines, path+verb+keyword+" "+string(text))
}

func (o *outline) walk(path string, schema object) {
	for keyword, value := range schema {
		switch keyword {
		case "$schema", "definitions", "description", "title":
		case "$ref":
			o.walk(path, o.definitions[strings.TrimPrefix(value.(string), "#/definitions/")].(object))
		case "properties":
			for name, property := range value.(object) {
				o.walk(path+"."+name, property.(object))
			}
		case "items", "additionalProperties":
			if inner, ok := value.(object); ok {
				o.walk(path+"[]", inner)
			} else {
				o.note(path, demands, keyword, value)
			}
		case "type", "default", "nullable", "x-kubernetes-preserve-unknown-fields":
			o.note(path, has, keyword, value)
		case "enum":
			o.note(path, demands, keyword, true)
			for _, choice := range value.([]any) {
				o.note(path, has, "choice", choice)
			}
		case "required":
			for _, name := range value.([]any) {
				o.note(path, demands, "field", name)
			}
		case "x-kubernetes-validations":
			for _, validation := range value.([]any) {
				o.note(path, demands, "rule", validation.(object)["rule"])
			}
		default:
			o.note(path, demands, keyword, value)
		}
	}
}

func (o *outline) sorted() []string { return slices.Sorted(slices.Values(o.lines)) }

func outlineOf(schema object) []string {
	o := &outline{}
	o.definitions, _ = schema["definitions"].(object)
	o.walk("values", schema)
	return o.sorted()
}

func chartValues(t *testing.T) []string {
	return outlineOf(decode[object](t, readFile(t, filepath.Join(checkout, "charts/odf-topology/values.schema.json"))))
}

func crds(t *testing.T) []string {
	files, err := filepath.Glob(filepath.Join(checkout, "charts/odf-topology/crds/*.yaml"))
	require.NoError(t, err)
	o := &outline{}
	for _, file := range files {
		var crd struct {
			Spec struct {
				Group, Scope string
				Names        struct{ Kind, Plural, Singular string }
				Versions     []struct {
					Name         string
					Served       bool
					Subresources object
					Schema       struct{ OpenAPIV3Schema object }
				}
			}
		}
		require.NoError(t, yaml.Unmarshal([]byte(readFile(t, file)), &crd))
		kind := crd.Spec.Names.Kind
		o.note(kind, has, "group", crd.Spec.Group)
		o.note(kind, has, "scope", crd.Spec.Scope)
		o.note(kind, has, "names", crd.Spec.Names)
		for _, version := range crd.Spec.Versions {
			path := kind + "/" + version.Name
			o.note(path, has, "served", version.Served)
			for name := range version.Subresources {
				o.note(path, has, "subresource", name)
			}
			o.walk(path, version.Schema.OpenAPIV3Schema)
		}
	}
	return o.sorted()
}

func breaks(recorded, today []string) (found []string) {
	for _, line := range missing(recorded, today) {
		if strings.HasPrefix(line, pathOf(line)+has) {
			found = append(found, "no longer: "+line)
		}
	}
	for _, line := range missing(today, recorded) {
		path := pathOf(line)
		released := slices.ContainsFunc(recorded, func(old string) bool { return pathOf(old) == path })
		if released && strings.HasPrefix(line, path+demands) {
			found = append(found, "new: "+line)
		}
	}
	return found
}

func pathOf(line string) string { return strings.Fields(line)[0] }

func TestReleasedChartValuesAreStillAccepted(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		require.Empty(t, r.unwaived(t, breaks(r.lines(t, valuesFile), chartValues(t))))
	})
}

func TestTheCRDAcceptsWhatItDid(t *testing.T) {
	eachRelease(t, func(t *testing.T, r release) {
		require.Empty(t, r.unwaived(t, breaks(r.lines(t, crdFile), crds(t))))
	})
}

func TestASchemaMayGrowButNotNarrow(t *testing.T) {
	with := func(properties string) []string {
		return outlineOf(decode[object](t, fmt.Sprintf(`{"type": "object", "properties": {%s}}`, properties)))
	}
	recorded := with(`"a": {"enum": ["x"], "minLength": 1}`)
	for properties, want := range map[string][]string{
		`"a": {"enum": ["x", "y"]}, "b": {"minimum": 1}`: nil,
		`"b": {"enum": ["x"]}`:                           {`no longer: values.a has choice "x"`},
		`"a": {"enum": ["x"], "minLength": 2}`:           {"new: values.a demands minLength 2"},
	} {
		require.Equal(t, want, breaks(recorded, with(properties)), properties)
	}
}
