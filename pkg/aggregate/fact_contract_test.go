package aggregate_test

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	. "github.com/odf-topology/odf-topology/test/harness/story"
)

// requireSameFields holds a Go type to a schema: the same keys at every level, and null wherever Go can write one.
func requireSameFields(t *testing.T, path string, goType reflect.Type, schema *openapi3.Schema) {
	if goType.Kind() == reflect.Pointer {
		require.True(t, schema.Nullable, path)
		goType = goType.Elem()
	}
	if len(schema.AllOf) == 1 {
		schema = schema.AllOf[0].Value
	}
	switch {
	case goType.Kind() == reflect.Slice:
		requireSameFields(t, path, goType.Elem(), schema.Items.Value)
	case goType.Kind() == reflect.Struct && goType != reflect.TypeFor[time.Time]():
		var names []string
		for _, field := range reflect.VisibleFields(goType) {
			name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			if field.IsExported() && !field.Anonymous && name != "-" {
				require.Contains(t, schema.Properties, name, path)
				requireSameFields(t, path+"."+name, field.Type, schema.Properties[name].Value)
				names = append(names, name)
			}
		}
		require.ElementsMatch(t, names, slices.Collect(maps.Keys(schema.Properties)), path)
	}
}

func TestTheContractDescribesEveryFact(t *testing.T) {
	contract, err := openapi3.NewLoader().LoadFromData([]byte(api.OpenAPI))
	require.NoError(t, err)
	schemas := contract.Components.Schemas["Facts"].Value.Properties
	var kinds []string
	for _, fact := range []inventory.Fact{
		&inventory.Cluster{}, &inventory.Provider{}, &inventory.Client{}, &inventory.MirrorPeer{},
		&inventory.DRPolicy{},
		&inventory.DRCluster{}, &inventory.Application{}, &inventory.MCO{}, &inventory.MCOEntry{},
		&inventory.CollectorCondition{},
	} {
		kinds = append(kinds, string(fact.Kind()))
		requireSameFields(t, string(fact.Kind()), reflect.TypeOf(fact).Elem(), schemas[string(fact.Kind())].Value)
	}
	require.ElementsMatch(t, contract.Components.Schemas["FactKind"].Value.Enum, kinds)

	rapid.Check(t, func(t *rapid.T) {
		for _, fact := range slices.Concat(Fleet(Random(t)).Facts(), Fleet(broken(t)).Facts()) {
			text, err := json.Marshal(fact)
			require.NoError(t, err)
			var value any
			require.NoError(t, json.Unmarshal(text, &value))
			require.NoError(t, schemas[string(fact.Kind())].Value.VisitJSON(value))
		}
	})
}
