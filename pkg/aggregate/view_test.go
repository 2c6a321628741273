package aggregate_test

import (
	"encoding/json"
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/require"
	"k8s.io/utils/ptr"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/odf"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
	. "github.com/odf-topology/odf-topology/test/harness/story"
)

func TestStatesAndRoles(t *testing.T) {
	view := whole(
		Provider("reported", "client-only"), External("external", "x").With(ByView), Legacy("legacy"),
		Plain("unparsable").With(Key("k", "{")), Plain("client-only").With(Silent),
		Plain("missing").With(func(c *Cluster) { c.Report.Claim = "openshift-storage/odf-info" }),
		Provider("awaiting").With(Silent), Plain("none"), Plain("unknown").With(Silent),
	)
	clusters := view.Clusters(aggregate.ClusterFilter{})
	require.Equal(t, []string{
		"awaiting AwaitingReport None []", "client-only ClientOnly None [client]", "external Reported View [provider]",
		"legacy Reported Claims [provider]", "missing ConfigMapMissing Agent []", "none NoStorage Agent []",
		"reported Reported Agent [provider client]", "unknown NoStorage None []", "unparsable Unparsable Agent []",
	}, each(clusters, func(c api.Cluster) string {
		return fmt.Sprintf("%s %s %s %v", c.Name, c.State, c.Source, c.Roles)
	}))
	for _, cluster := range clusters {
		require.Equal(t, cluster.State == api.StateReported, cluster.Explanation == nil, cluster.Name)
	}
}

func TestIdentity(t *testing.T) {
	as := func(name string) func(*Cluster) { return func(c *Cluster) { c.ID = ID(name) } }
	view := whole(
		Provider("p", "by-label", "by-claim", "by-agent", "twin", "stranger").With(func(c *Cluster) {
			c.Storage[0].Clients = append(c.Storage[0].Clients, odf.Client{}, odf.Client{})
		}),
		Plain("clone-of-p").With(as("p")), Plain("by-label").With(Silent),
		Plain("by-claim").With(func(c *Cluster) { c.NoIDLabel, c.Report.StorageClients = true, nil }),
		Plain("by-agent").With(func(c *Cluster) { c.ID, c.Report.OpenShiftID = "", ID("by-agent") }),
		Plain("twin"), Plain("other-twin").With(as("twin")), &Cluster{Name: "no-id"},
	)
	describe := func(c api.Client) string {
		confirmed, _ := json.Marshal(c.Confirmed)
		return fmt.Sprintf("%s %s %s local=%t confirmed=%s", ptr.Deref(c.ClusterID, "-"), c.Resolution,
			ptr.Deref(c.Cluster, "-"), c.Local, confirmed)
	}
	require.Equal(t, []string{
		"id-by-agent Managed by-agent local=false confirmed=true",
		"id-by-claim Managed by-claim local=false confirmed=false",
		"id-by-label Managed by-label local=false confirmed=null",
		"id-p Managed p local=true confirmed=true",
		"id-stranger Unmanaged - local=false confirmed=null",
		"id-twin Ambiguous - local=false confirmed=null",
		"- Unmanaged - local=false confirmed=null",
		"- Unmanaged - local=false confirmed=null",
	}, each(view.Clients(aggregate.ClientFilter{}), describe))
	require.Empty(t, view.Clients(aggregate.ClientFilter{Cluster: new("clone-of-p")}))
	require.Len(t, view.Clients(aggregate.ClientFilter{Cluster: new("by-claim")}), 1)
	require.Len(t, view.Clusters(aggregate.ClusterFilter{Role: new(api.RoleClient)}), 4)
}

func TestPairsAndTheirLinks(t *testing.T) {
	view := whole(
		Provider("p", "a", "stranger"), Provider("q", "b").
			With(Down), Plain("a"), Plain("b"), External("m", "x"), External("n", "x"), Plain("alone"),
		Peering("p", "q").Restored(), Peering("b", "a"), Policy("a", "b", "5m"), Application("shop", "a",
			"b"), Application("mail", "a", "b"),
		MetroPeering("m", "n").Set("status.phase", "Configuring"), Fenced("m"), Policy("m", "gone", "0m").
			Set("spec.schedulingInterval", "5m"),
	)
	pairs := view.Pairs(aggregate.PairFilter{})
	require.Equal(t, []string{"[a b] RDR", "[gone m] MDR", "[m n] MDR", "[p q] RDR"},
		each(pairs, func(p api.Pair) string { return fmt.Sprintf("%v %s", p.Clusters, p.Mode) }))
	provider := func(cluster string) *api.ProviderRef {
		return &api.ProviderRef{Cluster: &cluster, Namespace: new("openshift-storage"), Name: new("ocs-storagecluster")}
	}
	require.Equal(t, api.Pair{
		Clusters: []string{"a", "b"}, Mode: "RDR", Ready: new(false), MirrorPeers: []string{"peer-b-a"},
		Policies: []string{"policy-a-b"}, Applications: 2,
		Sides: []api.PairSide{
			{Cluster: new("a"), Available: new(true), Stale: new(false), Provider: provider("p")},
			{Cluster: new("b"), Available: new(true), Stale: new(true), Provider: provider("q")},
		},
		ProviderLink: &api.ProviderLink{
			PairCount: 2, Providers: []string{"p", "q"}, Pairs: [][]string{{"a", "b"}, {"p", "q"}},
		},
	}, pairs[0])
	require.Equal(t, new(false), pairs[2].Ready)
	require.Equal(t, new(true), pairs[2].Sides[0].Fenced)
	require.Equal(t, new(false), pairs[3].Ready, "q is down")
	restored := whole(Provider("p"), Provider("q"), Peering("p", "q").Restored())
	require.Nil(t, restored.Pairs(aggregate.PairFilter{})[0].Ready)
	require.Len(t, view.Pairs(aggregate.PairFilter{Cluster: new("m"), Mode: new(api.ModeMDR)}), 2)

	part, err := view.Topology(new("a"))
	require.NoError(t, err)
	require.Equal(t, []string{"Cluster a", "Cluster b", "Cluster p", "UnmanagedClient client", "Cluster q"},
		each(part.Nodes, func(n api.Node) string { return string(n.Kind) + " " + *n.Name }))
	require.Equal(t, []string{
		"Client p a", "Client p " + part.Nodes[3].ID, "Client q b", "Pair a b", "ProviderLink p q", "Pair p q",
	},
		each(part.Edges, func(e api.Edge) string { return string(e.Kind) + " " + e.From + " " + e.To }))
}

func readJSON[T any](t *testing.T, path string) (value T) {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(text, &value))
	return value
}

func TestClientInfoIsByteForByteWhatMCOWrites(t *testing.T) {
	var parts Parts
	for _, item := range readJSON[struct{ Items []Thing }](t, "testdata/fleet.json").Items {
		parts = append(parts, item)
	}
	view, want := whole(parts...), readJSON[map[string]string](t, "testdata/client-info.json")
	require.Equal(t, want, view.ClientInfo().Data)
	for key, value := range want {
		require.Equal(t, map[string]string{key: value}, view.ClientInfoEntry(key).Data)
	}
}

func TestClientInfoLacksMCOsFaults(t *testing.T) {
	info := whole(Provider("dead", "moved").With(Down),
		Provider("live", "moved", "stranger").With(Key("bad.yaml", "{")), Plain("moved"), Legacy("old")).ClientInfo()
	require.Len(t, info.Data, 3)
	require.Contains(t, info.Data, "live_client")
	require.Contains(t, info.Data["moved_client"], `"providerManagedClusterName":"live"`)
	require.Equal(t, []string{"dead_client"}, info.StaleKeys)
}

func TestAClientThatHasMovedShowsItsLiveProvider(t *testing.T) {
	row, err := whole(Provider("a-old", "apps").With(Down, At("4.19.1")), Provider("b-new", "apps"),
		Plain("apps").With(Silent)).Cluster("apps")
	require.NoError(t, err)
	require.Equal(t, []string{"b-new", Version}, []string{*row.Provider.Cluster, *row.Version})
}
