package aggregate_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/odf-topology/odf-topology/pkg/aggregate"
	. "github.com/odf-topology/odf-topology/test/harness/story"
)

func TestADigestChangesWithATenantsAnswersAndNotWithAnotherSite(t *testing.T) {
	changed := 0
	rapid.Check(t, func(t *rapid.T) {
		parts := Random(t)
		visible := rapid.SliceOfN(rapid.SampledFrom(Names), 1, 3).Draw(t, "visible")
		access := aggregate.Access{Sees: func(name string) bool { return slices.Contains(visible, name) }}
		before := aggregate.NewView(Fleet(parts), access)

		beside := Fleet(parts, Provider("far", "far-apps"), Provider("away").With(Down), Plain("far-apps"),
			Peering("far", "away"), Policy("far", "away", "5m"), Application("other", "far", "away"))
		require.Equal(t, before.Digest(), aggregate.NewView(beside, access).Digest())

		gone := rapid.IntRange(0, len(parts)-1).Draw(t, "gone")
		after := aggregate.NewView(Fleet(slices.Delete(slices.Clone(parts), gone, gone+1)), access)
		if everything(t, before) != everything(t, after) {
			changed++
			require.NotEqual(t, before.Digest(), after.Digest())
		}
	})
	require.Greater(t, changed, 10)
}

func TestAProvidersPeeringIsInTheDigestOnlyOfThoseWhoCanAskForAPairing(t *testing.T) {
	fleet := Parts{
		Provider("host", "mine", "other"), Provider("far", "far-apps"), Provider("free", "wanted"),
		Plain("mine"), Plain("other"), Plain("far-apps"), Plain("wanted"),
	}
	differs := func(visible ...string) bool {
		access := aggregate.Access{Sees: func(name string) bool { return slices.Contains(visible, name) }}
		return aggregate.NewView(Fleet(fleet), access).Digest() != aggregate.NewView(Fleet(fleet,
			Peering("other", "far-apps")), access).Digest()
	}
	require.False(t, differs("mine"))
	require.True(t, differs("mine", "wanted"), "their pairing is now blocked")
}
