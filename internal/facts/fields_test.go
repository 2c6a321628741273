package facts_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/internal/facts"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

// eachField gives pairs of facts that differ in one field, also within a struct that they point to.
func eachField(blank inventory.Fact, visit func(path string, before, after inventory.Fact)) {
	var walk func(path []int, name string, of reflect.Type)
	walk = func(path []int, name string, of reflect.Type) {
		for field := range of.Fields() {
			path, name := append(slices.Clone(path), field.Index...), name+"."+field.Name
			if field.Type == reflect.TypeFor[*inventory.AgentFacts]() {
				walk(path, name, field.Type.Elem())
				continue
			}
			fresh := func() reflect.Value {
				fact := reflect.New(reflect.TypeOf(blank).Elem())
				if cluster, ok := fact.Interface().(*inventory.Cluster); ok {
					cluster.Agent = &inventory.AgentFacts{}
				}
				return fact
			}
			before, after := fresh(), fresh()
			fill(after.Elem().FieldByIndex(path))
			visit(name, before.Interface().(inventory.Fact), after.Interface().(inventory.Fact))
		}
	}
	walk(nil, string(blank.Kind()), reflect.TypeOf(blank).Elem())
}

func fill(value reflect.Value) {
	switch value.Kind() {
	case reflect.String:
		value.SetString("Failed")
	case reflect.Bool:
		value.SetBool(true)
	case reflect.Int, reflect.Int64:
		value.SetInt(1)
	case reflect.Pointer:
		value.Set(reflect.New(value.Type().Elem()))
		fill(value.Elem())
	case reflect.Slice:
		value.Set(reflect.MakeSlice(value.Type(), 1, 1))
		fill(value.Index(0))
	case reflect.Map:
		value.Set(reflect.ValueOf(map[string]string{"key": "value"}))
	case reflect.Struct:
		for field, inner := range value.Fields() {
			if field.IsExported() {
				fill(inner)
			}
		}
	}
}

// A new field fails this until it either passes the throttle, or is listed as one that may wait.
func TestTheThrottleHoldsBackOnlyWhatMayWait(t *testing.T) {
	var held []string
	for _, blank := range []inventory.Fact{&inventory.Cluster{}, &inventory.Provider{}, &inventory.Client{}} {
		eachField(blank, func(path string, before, after inventory.Fact) {
			admitted := facts.WithHealthOf([]inventory.Fact{before}, []inventory.Fact{after})
			if before.Key() == after.Key() && !reflect.DeepEqual(admitted[0], after) {
				held = append(held, path)
			}
		})
	}
	require.ElementsMatch(t, strings.Fields(`Cluster.ID Cluster.Claims Cluster.Source Cluster.ObservedAt
		Cluster.SeenCurrent Cluster.Keys Cluster.BadKeys Cluster.InfoMissing Cluster.InfoWriter Cluster.ForeignReportID
		Cluster.Agent.HasClaim Cluster.Agent.StorageClusters Cluster.Agent.StorageClients Cluster.Agent.StorageClasses
		Provider.InfoKey Provider.Version Provider.DeploymentType Provider.FSID Provider.Endpoint
		Provider.PublicEndpoint Provider.Pools Provider.DROptimized Client.ClientID Client.MirroringHealth`), held)
}

// A field with no wording of its own is told by its name, also beside one that has.
func TestASummaryTellsOfEveryField(t *testing.T) {
	for _, blank := range []inventory.Fact{
		&inventory.Cluster{}, &inventory.Provider{}, &inventory.Client{}, &inventory.MirrorPeer{},
		&inventory.DRPolicy{},
		&inventory.DRCluster{}, &inventory.Application{}, &inventory.MCO{}, &inventory.MCOEntry{},
	} {
		eachField(blank, func(path string, before, after inventory.Fact) {
			summary := aggregate.Summarize(inventory.Change{Before: before, After: after}, nil)
			require.NotContains(t, summary, "a message changed", path)
		})
	}
	before, after := &inventory.DRCluster{Name: "a"}, &inventory.DRCluster{Name: "a", Phase: "Available"}
	after.MissingAnnotations = []string{"storage-driver"}
	require.Equal(t, "DRCluster a: phase none → Available; missingAnnotations changed",
		aggregate.Summarize(inventory.Change{Before: before, After: after}, nil))
}
