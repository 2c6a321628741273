package facts_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/internal/facts"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

func TestSharingChangesNoContent(t *testing.T) {
	known := story.Fleet(story.Provider("east", "apps"))
	read := func(cluster *story.Cluster) *inventory.Fleet {
		set := facts.Set{Moment: story.Noon}
		for _, object := range cluster.Objects() {
			metadata := object["metadata"].(story.Object)
			name := metadata["name"].(string)
			namespace, _ := metadata["namespace"].(string)
			kind := facts.Kinds[slices.IndexFunc(facts.Kinds, func(k *facts.Kind) bool {
				return k.Name == object["kind"] && k.Reads(name)
			})]
			decoded, err := kind.Decode([]byte(odftest.JSON(object)))
			require.NoError(t, err)
			facts.ShareWith(known, decoded)
			set.Add(kind, namespace, name, decoded)
		}
		fleet := set.Resolve(inventory.NewFleet(), facts.MCOSettings{}, nil)
		require.Equal(t, story.Fleet(cluster).Facts(), fleet.Facts())
		return fleet
	}
	require.Same(t, known.Cluster("east").Agent, read(story.Provider("east", "apps")).Cluster("east").Agent)
	read(story.Provider("west"))
	read(story.Provider("east", "other").With(story.At("4.20.0")).With(func(c *story.Cluster) {
		c.Labels, c.Report.StorageClasses = map[string]string{"site": "north"}, nil
	}))
}
