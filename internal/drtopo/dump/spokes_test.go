package dump_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
	"github.com/odf-topology/odf-topology/test/harness/story"
)

func TestASpokesOwnInfoFindsItsCluster(t *testing.T) {
	east := story.Provider("east")
	east.Storage[0].Clients[0].Name = east.Storage[0].StorageCluster.NamespacedName.Name // As ODF names a local client.
	kindless := story.Object{
		"metadata": story.Object{"name": "odf-info", "namespace": "openshift-storage"}, "data": east.Info(),
	}
	info := story.Object{"apiVersion": "v1", "kind": "ConfigMap", "metadata": kindless["metadata"], "data": east.Info()}
	single, inList := asYAML(info), asYAML(list("ConfigMapList", info))
	const (
		byOC     = "/namespaces/openshift-storage/core/configmaps.yaml"
		byGather = "/namespaces/openshift-storage/configmaps/odf-info.yaml"
		image    = "must-gather.local.5310/odf-must-gather-rhel9-sha256-0a1b"
	)
	hub := asYAML(east.ManagedCluster())
	for name, c := range map[string]struct {
		files   tree
		sources string
		asks    bool
	}{
		"kubectl-gather":         {files: tree{"gather.1/east" + byGather: single}, sources: "gather.1"},
		"from inside the folder": {files: tree{"east" + byGather: single}, sources: "east/namespaces"},
		"in an archive": {
			files: tree{"a.tgz": tree{"./gather.1/east" + byGather: single}.tarGz()}, sources: "a.tgz",
		},
		"oc adm inspect --dest-dir": {files: tree{"east" + byOC: inList}, sources: "east"},
		"items with no kind": {
			files: tree{"east" + byOC: asYAML(list("ConfigMapList", kindless))}, sources: "east",
		},
		"a must-gather in its folder": {
			files: tree{"case/east/" + image + byOC: inList, "case/hub.yaml": hub}, sources: "case",
		},
		"a name wins over the folder": {files: tree{"west" + byGather: single}, sources: "east=west"},
		"a named file":                {files: tree{"info": single}, sources: "east=info"},
		"a path with an equals sign":  {files: tree{"day=1/east" + byGather: single}, sources: "day=1"},
		"a bare file":                 {files: tree{"info": single}, sources: "info", asks: true},
		"a must-gather": {
			files: tree{image + byOC: inList}, sources: "must-gather.local.5310", asks: true,
		},
		"a folder that the hub lacks": {
			files: tree{"dump" + byOC: inList, "hub.yaml": hub}, sources: "dump hub.yaml", asks: true,
		},
		"a namespace is not its origin": {
			files: tree{"dump/namespaces/east/core/configmaps.yaml": inList, "hub.yaml": hub}, sources: "dump hub.yaml",
			asks: true,
		},
	} {
		t.Run(name, func(t *testing.T) {
			c.files.enter(t)
			result, warnings, err := read(t, "", strings.Fields(c.sources)...)
			if c.asks {
				require.Contains(t, warnings[0], "give it as --from NAME=PATH")
				require.Zero(t, result.Objects["ConfigMap"])
				return
			}
			require.NoError(t, err)
			clients := aggregate.NewView(result.Fleet, aggregate.Access{}).Clients(aggregate.ClientFilter{})
			require.Len(t, clients, 1)
			require.Equal(t, "east", *clients[0].Provider.Cluster)
			require.Equal(t, api.ResolutionManaged, clients[0].Resolution)
			require.True(t, clients[0].Local)
			require.False(t, clients[0].Stale)
		})
	}
}

func TestAPartialDumpGivesWhatItCan(t *testing.T) {
	view := story.Provider("east").View()
	result, warnings, err := read(t,
		asYAML(list("List", story.Peering("east", "west"), story.Policy("east", "west", "5m"), view)), "-")
	require.NoError(t, err)
	require.Contains(t, warnings[0], "no ManagedCluster")
	fleet := aggregate.NewView(result.Fleet, aggregate.Access{})
	require.Equal(t, []string{"east", "west"}, fleet.Pairs(aggregate.PairFilter{})[0].Clusters)
	require.Len(t, fleet.Providers(aggregate.ProviderFilter{}), 1)

	result, _, err = read(t, asYAML(list("List", story.Plain("lab").ManagedCluster(), view)), "-")
	require.NoError(t, err)
	require.Equal(t, []string{"lab"}, result.Fleet.ClusterNames(),
		"beside ManagedClusters, a view without one is a leftover")
}

func TestAClusterMayBeNamedLikeAViewOfAGroup(t *testing.T) {
	result, _, err := read(t, asYAML(story.Provider("east-vrg-mcv").View()), "-")
	require.NoError(t, err)
	require.Len(t, aggregate.NewView(result.Fleet, aggregate.Access{}).Providers(aggregate.ProviderFilter{}), 1)
}
