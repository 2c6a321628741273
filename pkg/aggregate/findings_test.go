package aggregate_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
	. "github.com/odf-topology/odf-topology/test/harness/story"
)

// findings leaves out NoDRPartner, which nearly every story has.
func findings(view aggregate.View) []string {
	found := slices.DeleteFunc(view.Findings(aggregate.FindingFilter{}), func(f api.Finding) bool {
		return f.Code == api.FindingCodeNoDRPartner
	})
	return each(found, func(f api.Finding) string {
		return fmt.Sprint(f.Severity, " ", f.Code, " ", strings.Join(f.Clusters, ","))
	})
}

func TestFindings(t *testing.T) {
	a, b := Provider("a"), Provider("b")
	edited := func(edit func(*Cluster)) *Cluster { return Provider("a").With(edit) }
	restored := Thing(Provider("a").ManagedCluster()).Restored()
	for _, c := range []struct {
		name  string
		fleet Parts
		want  string
		says  string
	}{
		{
			"a sound fleet",
			Parts{
				a, b, Peering("a", "b"), Policy("a", "b", "5m"), External("c", "x"), External("d", "x"),
				MetroPeering("c", "d"),
			}, "", "",
		},
		{
			"objects with no status say nothing",
			Parts{restored, b, Peering("a", "b").Restored(), Policy("a", "b", "5m").Restored()}, "", "",
		},
		{
			"twins with no storage", Parts{Plain("a"), Plain("b").With(func(c *Cluster) { c.ID = ID("a") })},
			"error DuplicateClusterID a,b", `"id-a"`,
		},
		{"no IDs are no twins", Parts{&Cluster{Name: "a"}, &Cluster{Name: "b"}}, "", ""},
		{
			"a bad key", Parts{Plain("a").With(Key("x.config.yaml", "clients: {"))}, "error UnparsableInfo a",
			`"x.config.yaml"`,
		},
		{"a missing cluster", Parts{a, Policy("a", "b", "5m")}, "error DanglingPeerRef a,b", "policy-a-b"},
		{
			"missing storage", Parts{a, Plain("b"), Peering("a", "b")}, "error DanglingPeerRef a,b",
			`storage "client" on b`,
		},
		{"a cluster that has not reported", Parts{a, Provider("b").With(Silent), Peering("a", "b")}, "", ""},
		{
			"a type against the FSIDs", Parts{a, b, Peering("a", "b").Set("spec.type", "sync")},
			"error PairModeMismatch a,b", "the FSIDs differ",
		},
		{
			"an interval against the FSIDs",
			Parts{
				External("a", "x"), External("b", "x"), MetroPeering("a", "b"),
				Policy("a", "b", "0m").Set("spec.schedulingInterval", "5m"),
			},
			"error PairModeMismatch a,b", `"5m"`,
		},
		{
			"an interval against the type", Parts{edited(OnCeph("")), b, Peering("a", "b"), Policy("a", "b", "0m")},
			"error PairModeMismatch a,b", "",
		},
		{
			"two MirrorPeers", Parts{a, b, Peering("a", "b"), Peering("b", "a")}, "error DuplicateMirrorPeer a,b",
			"bucket",
		},
		{"a version, unpaired", Parts{edited(At("4.20.0"))}, "warning VersionMismatch a", ""},
		{
			"a version, paired", Parts{edited(At("4.20.0")), b, Peering("a", "b")}, "error VersionMismatch a",
			"failover go on",
		},
		{"unknown to MCO, unpaired", Parts{a, MCOKnows()}, "warning UnknownToMCO a", `"a_client"`},
		{"unknown to MCO, paired", Parts{a, b, Peering("a", "b"), MCOKnows("b_client")}, "error UnknownToMCO a", ""},
		{
			"stale, with its client", Parts{Provider("a", "c").With(Down), Plain("c"), b, Peering("c", "b")},
			"error StaleCluster a,c", "",
		},
		{"down with no storage", Parts{Plain("a").With(Down)}, "", ""},
		{
			"still peering", Parts{a, b, Peering("a", "b").Set("status.phase", "ExchangingSecret")},
			"warning PairNotReady a,b", "ExchangingSecret",
		},
		{"done, as 4.21 says it", Parts{a, b, Peering("a", "b").Set("status.phase", "ExchangedSecret")}, "", ""},
		{
			"Metro done, as 4.21 says it",
			Parts{
				External("a", "x"), External("b", "x"), MetroPeering("a", "b").Set("status.phase", "S3ProfileSynced"),
			}, "", "",
		},
		{
			"not validated", Parts{a, b, Peering("a", "b"), Policy("a", "b", "5m").Says("Validated", "False")},
			"warning PairNotReady a,b",
			"policy-a-b",
		},
		{
			"4.17 lists no peer classes",
			Parts{MCO("4.17.0"), a, b, Peering("a", "b"), Policy("a", "b", "5m").Set("status.async", nil)},
			"", "",
		},
		{
			"no endpoint, and not peered",
			Parts{edited(NoEndpoint), b, Peering("a", "b").Set("status.phase", "Configuring")},
			"warning NoPublicEndpoint a,b; warning PairNotReady a,b", "",
		},
		{"no endpoint, but peered", Parts{edited(NoEndpoint), b, Peering("a", "b")}, "", ""},
		{"MCO 4.18 has no version rule", Parts{MCO("4.18.0"), edited(At("4.17.0")), b, Peering("a", "b")}, "", ""},
		{"failed Ceph, unpaired", Parts{edited(cephHealth("HEALTH_ERR"))}, "warning StorageUnhealthy a", "HEALTH_ERR"},
		{
			"an old entry of MCO, unpaired", Parts{a, clientInfoOf(edited(OnCeph("old")))},
			"warning ClientInfoOutOfDate a",
			`FSID "old" for "ceph-a"`,
		},
		{
			"an old entry of MCO, paired", Parts{a, b, Peering("a", "b"), clientInfoOf(edited(At("4.20.0")), b)},
			"error ClientInfoOutOfDate a", "",
		},
		{"a hub at a third site", Parts{a, b, Peering("a", "b"), Provider("hub").With(isHub)}, "", ""},
		{
			"a hub on a side's provider", Parts{Provider("a", "hub"), b, Peering("a", "b"), Plain("hub").With(isHub)},
			"warning HubOnProtectedCluster hub", "",
		},
		{
			"an unmanaged client", Parts{Provider("a", "gone"), MCOKnows("a_client")}, "warning UnmanagedClient a",
			`"id-gone"`,
		},
		{
			"an unconfirmed client",
			Parts{Provider("a", "b"), Plain("b").With(func(c *Cluster) { c.Report.StorageClients = nil })},
			"warning UnconfirmedClient a,b", `"uid-b"`,
		},
		{"a client with no agent", Parts{Provider("a", "b"), Plain("b").With(Silent)}, "", ""},
		{
			"a StorageCluster and a key that miss each other",
			Parts{edited(func(c *Cluster) {
				c.Report.StorageClusters = []v1alpha1.StorageCluster{
					{Namespace: "n", Name: "new"}, {Namespace: "n", Name: "ignored", Unlisted: true},
				}
			})},
			"warning InfoOutOfDate a; warning InfoOutOfDate a", `"n/new"`,
		},
		{
			"a dropped claim", Parts{edited(func(c *Cluster) { c.NoClaim = true })},
			"warning ClaimMissingOnHub a; warning UnknownToMCO a", "",
		},
		{
			"another cluster's report", Parts{edited(func(c *Cluster) { c.Report.OpenShiftID = "other" })},
			"warning ForeignReport a", `"other"`,
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			view := whole(append(c.fleet, MCO(Version))...)
			require.Equal(t, c.want, strings.Join(findings(view), "; "))
			var text string
			for _, finding := range view.Findings(aggregate.FindingFilter{}) {
				require.NotEmpty(t, finding.Remedy)
				text += finding.Message + finding.Remedy
			}
			require.Contains(t, text, c.says)
		})
	}
}

func TestFindingFilters(t *testing.T) {
	view := whole(Provider("a"), Provider("b"), Provider("c").With(Down), Plain("d"), Peering("a", "b"),
		Peering("b", "a"))
	codes := func(filter aggregate.FindingFilter) []string {
		return each(view.Findings(filter), func(f api.Finding) string { return string(f.Code) })
	}
	require.Equal(t, []string{"DuplicateMirrorPeer", "StaleCluster", "NoDRPartner"}, codes(aggregate.FindingFilter{}))
	require.Equal(t, []string{"DuplicateMirrorPeer"}, codes(aggregate.FindingFilter{Cluster: new("b")}))
	require.Equal(t, []string{"NoDRPartner"}, codes(aggregate.FindingFilter{Severity: new(api.FindingSeverityInfo)}))
	require.Equal(t, []string{"StaleCluster"}, codes(aggregate.FindingFilter{Code: new(api.FindingCodeStaleCluster)}))
}

func TestAProviderThatMirrorsForItsClientsHasAPartner(t *testing.T) {
	view := whole(Provider("p", "a"), Provider("q", "b"), Plain("a"), Plain("b"), Peering("a", "b"), Provider("alone"))
	found := view.Findings(aggregate.FindingFilter{})
	require.Equal(t, []string{"alone"}, each(found, func(f api.Finding) string { return f.Clusters[0] }))
}
