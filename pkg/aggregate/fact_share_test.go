package aggregate_test

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/odf-topology/odf-topology/pkg/aggregate"
	. "github.com/odf-topology/odf-topology/test/harness/story"
)

func decodedAgain[F aggregate.Fact](t require.TestingT, fact F) F {
	text, err := json.Marshal(fact)
	require.NoError(t, err)
	again := reflect.New(reflect.TypeOf(fact).Elem()).Interface()
	require.NoError(t, json.Unmarshal(text, again))
	return again.(F)
}

func TestSharingChangesNoFact(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		fleet := aggregate.NewFleet(tangled(t)...)
		before, _ := json.Marshal(fleet.Facts())
		for _, fact := range tangled(t) {
			require.Equal(t, fact, aggregate.Share(fleet, decodedAgain(t, fact)))
			require.Equal(t, fact, aggregate.Share(nil, decodedAgain(t, fact)))
		}
		after, _ := json.Marshal(fleet.Facts())
		require.Equal(t, before, after)
	})
}

func TestWhatIsEqualIsHeldOnce(t *testing.T) {
	fleet := Fleet(Provider("a"))
	own := fleet.Facts()[0].(*aggregate.Cluster)
	require.Same(t, own, aggregate.Share(fleet, decodedAgain(t, own)))

	edited := decodedAgain(t, own)
	edited.Available = false
	edited = aggregate.Share(fleet, edited)
	require.Same(t, own.Agent, edited.Agent)
	require.Equal(t, reflect.ValueOf(own.Labels).UnsafePointer(), reflect.ValueOf(edited.Labels).UnsafePointer())

	// With one string to a fact, none can displace another.
	version := func() *byte {
		return unsafe.StringData(aggregate.Share(nil, &aggregate.MCO{Version: strings.Clone("4.21")}).Version)
	}
	first := version()
	require.Same(t, first, version())
}
