package aggregate_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/ptr"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
	. "github.com/odf-topology/odf-topology/test/harness/story"
)

func TestMain(m *testing.M) {
	Seed()
	os.Exit(m.Run())
}

func whole(parts ...Part) aggregate.View {
	return aggregate.NewView(Fleet(parts...), aggregate.Access{})
}

// summary reads Code, Code@cluster, and ?Code for a warning.
func summary(reasons []api.Reason) string {
	var words []string
	for _, reason := range reasons {
		word := string(reason.Code)
		if reason.Severity == api.ReasonSeverityWarning {
			word = "?" + word
		}
		if reason.Cluster != nil {
			word += "@" + *reason.Cluster
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

type pairingCase struct {
	name    string
	fleet   Parts
	mode    api.Mode
	reasons string
	says    string
}

// run pairs a with b, under the usual MCO unless the story has its own.
func (c pairingCase) run(t *testing.T) {
	answer, err := whole(append(c.fleet, MCO(Version))...).Pairing("a", "b", "")
	require.NoError(t, err)
	require.Equal(t, c.reasons, summary(answer.Reasons))
	require.Equal(t, c.mode, ptr.Deref(answer.Mode, ""))
	blocked, messages := false, ""
	for _, reason := range answer.Reasons {
		blocked, messages = blocked || reason.Severity == api.ReasonSeverityBlocker, messages+reason.Message
		require.NotEmpty(t, reason.Remedy)
	}
	require.Contains(t, messages, c.says)
	require.Equal(t, !blocked, answer.Eligible)
	require.Equal(t, !blocked, answer.DRPolicy != nil)
	require.Equal(t, !blocked && !strings.Contains(c.reasons, "PairExists"), answer.MirrorPeer != nil)
}

func both(cluster *Cluster) {
	cluster.Storage = append(cluster.Storage, External("", "far").Storage...)
}

func TestPairingRules(t *testing.T) {
	a, b := func(edits ...func(*Cluster)) *Cluster { return Provider("a").With(edits...) }, Provider("b")
	unhealthy := func(phase, health, state string) func(*Cluster) {
		return func(c *Cluster) {
			c.Report.StorageClusters = []v1alpha1.StorageCluster{{
				Namespace: "openshift-storage", Name: "ocs-storagecluster", Phase: phase, CephHealth: health,
				Consumers: []v1alpha1.Consumer{{ClientName: "client", ClusterID: ID("a"), State: state}},
			}}
		}
	}
	full := MCOKnows("b_client").Set("data.filler", strings.Repeat("x", 1<<20-1000))
	for _, c := range []pairingCase{
		{"two providers", Parts{a(), b}, "RDR", "", ""},
		{
			"clients of two providers", Parts{Provider("p", "a"), Provider("q", "b"), Plain("a"), Plain("b")}, "RDR",
			"", "",
		},
		{"two clusters on one external Ceph", Parts{External("a", "ceph"), External("b", "ceph")}, "MDR", "", ""},
		{
			"external clusters need no classes",
			Parts{External("a", "ceph").With(ByView), External("b", "ceph").With(Classes())}, "MDR", "", "",
		},
		{"not joined", Parts{a(func(c *Cluster) { c.NotJoined = true }), b}, "RDR", "NotJoined@a", ""},
		{"no storage", Parts{Plain("a"), b}, "", "NoStorage@a", "no provider known to this hub lists"},
		{"no FSID", Parts{a(OnCeph("")), b}, "", "MissingFSID@a", ""},
		{
			"a stray key counts", Parts{a(Key("notes", "hello")), b}, "RDR", "MultipleStorage@a ?UnknownToMCO@a",
			"does not parse",
		},
		{
			"a twin", Parts{a(), b, Plain("c").With(func(c *Cluster) { c.ID = ID("a") })}, "RDR", "AmbiguousIdentity@a",
			"same cluster ID as c",
		},
		{"older than MCO", Parts{a(At("4.9.0")), b}, "RDR", "VersionMismatch@a", "4.9, which is older"},
		{"a suffix is no older", Parts{a(At("4.21.0-95.stable")), b}, "RDR", "", ""},
		{"newer than an old MCO", Parts{MCO("4.18.2"), a(At("5.0.0")), b}, "RDR", "?VersionSkew", "5.0"},
		{"unreadable version", Parts{a(At("latest")), b}, "RDR", "?MCOVersionUnknown@a", ""},
		{
			"two external Cephs", Parts{External("a", "one"), External("b", "two")}, "RDR",
			"ExternalRDR", "",
		},
		{
			"a provider and its client", Parts{Provider("a", "b"), Plain("b")}, "MDR",
			"StorageIDsDiffer SharedProvider", "",
		},
		{
			"another client pair on the same link",
			Parts{Provider("p", "a"), Provider("q", "b"), Plain("a"), Plain("b"), Peering("p", "q")}, "RDR", "", "",
		},
		{"async policies may overlap", Parts{a(), b, Provider("c"), Policy("a", "c", "5m")}, "RDR", "", ""},
		{
			"Metro beside any policy", Parts{External("a", "ceph"), External("b", "ceph"), Policy("a", "c", "5m")},
			"MDR", "MetroPolicyConflict@a", "policy-a-c",
		},
		{"a class without a storage ID", Parts{a(Classes(Class("rbd", ""))), b}, "RDR", "NoCommonStorageClass", ""},
		{"classes not known", Parts{a(ByView), b}, "RDR", "?StorageClassesUnknown@a", ""},
		{
			"a stale provider", Parts{Provider("p", "a").With(Down), Plain("a"), b}, "RDR", "?Stale@a",
			"since 2026-03-01T09:00:00Z",
		},
		{
			"not ready", Parts{a(unhealthy("Not Ready", "HEALTH_OK", "Ready")), b}, "RDR", "?StorageUnhealthy@a",
			"Not Ready",
		},
		{
			"Ceph in error", Parts{a(unhealthy("Ready", "HEALTH_ERR", "Ready")), b}, "RDR", "?StorageUnhealthy@a",
			"HEALTH_ERR",
		},
		{
			"a failed consumer", Parts{a(unhealthy("Ready", "HEALTH_OK", "Failed")), b}, "RDR", "?StorageUnhealthy@a",
			"Failed",
		},
		{"a Ceph warning is none of ours", Parts{a(unhealthy("Ready", "HEALTH_WARN", "Ready")), b}, "RDR", "", ""},
		{"no exported address", Parts{a(NoEndpoint), b}, "RDR", "?NoPublicEndpoint@a", ""},
		{"already a pair", Parts{a(), b, Peering("b", "a")}, "RDR", "?PairExists", "peer-b-a"},

		{"MCO knows both", Parts{a(), b, MCOKnows("a_client", "b_client")}, "RDR", "", ""},
		{
			"MCO tripped on an unmanaged client", Parts{Provider("a", "gone"), b, MCOKnows("b_client")}, "RDR",
			"UnknownToMCO@a", `unmanaged client ("client", cluster ID "id-gone")`,
		},
		{"MCO would trip on it", Parts{Provider("a", "gone"), b}, "RDR", "?UnknownToMCO@a", "unmanaged client"},
		{
			"MCO has the key from before it tripped", Parts{Provider("a", "gone"), b, MCOKnows("a_client", "b_client")},
			"RDR", "", "",
		},
		{
			"a dropped claim", Parts{a(func(c *Cluster) { c.NoClaim = true }), b, MCOKnows("b_client")}, "RDR",
			"UnknownToMCO@a", "claim of a was dropped",
		},
		{"the size cap", Parts{a(), b, full}, "RDR", "UnknownToMCO@a", "size cap"},
		{
			"a tenant's ConfigMap of that name", Parts{a(), b, MCOKnows().Set("metadata.namespace", "tenant")}, "RDR",
			"", "",
		},
		{
			"MCO 4.18 keeps no keys for external clusters",
			Parts{MCO("4.18.0"), External("a", "ceph"), External("b", "ceph"), MCOKnows()}, "MDR", "", "",
		},
		{"every reason at once", Parts{
			a(At("4.20.0"), NoEndpoint, Down), External("b", "ceph").With(func(c *Cluster) { c.NotJoined = true }),
		}, "RDR",
			"NotJoined@b PeerKindMismatch VersionMismatch@a ExternalRDR ?Stale@a", ""},
	} {
		t.Run(c.name, c.run)
	}
}

// TestWhereTheyDisagree has a case for each way in which the console, MCO and Ramen give different answers.
func TestWhereTheyDisagree(t *testing.T) {
	a, b, c := Provider("a"), Provider("b"), Provider("c")
	metro := func(name string, classes ...v1alpha1.StorageClass) *Cluster {
		return External(name, "ceph").With(Classes(classes...))
	}
	unclassed := func(interval string) Thing { return Policy("a", "c", interval).Set("status.async", nil) }
	cephFS := v1alpha1.StorageClass{Name: "rbd", Provisioner: "openshift-storage.cephfs.csi.ceph.com", StorageID: "x"}
	for _, c := range []pairingCase{
		{"a spoke newer than the hub", Parts{Provider("a").With(At("4.22.0")), b}, "RDR", "VersionMismatch@a", "newer"},
		{
			"two clients of one provider", Parts{Provider("p", "a", "b"), Plain("a"), Plain("b")}, "MDR",
			"StorageIDsDiffer ?SharedProvider", "",
		},
		{
			"one FSID and two RADOS namespaces", Parts{metro("a", Class("rbd", "1")), metro("b", Class("rbd", "2"))},
			"MDR", "StorageIDsDiffer", "",
		},
		{
			"one FSID, with one class sync and one not",
			Parts{metro("a", Class("rbd", "1"), Class("fs", "0")), metro("b", Class("rbd", "2"), Class("fs", "0"))},
			"MDR", "MixedStorageIDs", "",
		},
		{
			"a second client pairs with a third provider",
			Parts{
				Provider("p", "a", "x"), Provider("q", "y"), Provider("r", "b"), Plain("a"), Plain("b"), Plain("x"),
				Plain("y"), Peering("x", "y"),
			},
			"RDR", "ProviderAlreadyPeered@a", "already mirrors to q",
		},
		{
			"async A-C exists", Parts{a, b, c, Peering("a", "c")}, "RDR", "AlreadyPaired@a ProviderAlreadyPeered@a",
			"peer-a-c",
		},
		{"Metro A-C without a MirrorPeer", Parts{a, b, c, Policy("a", "c", "0m")}, "RDR", "MetroPolicyConflict@a", ""},
		{
			"A-B and A-C both exist", Parts{a, b, c, Peering("a", "b"), Peering("c", "a")}, "RDR",
			"AlreadyPaired@a ProviderAlreadyPeered@a ?PairExists", "",
		},
		{
			"no usable view", Parts{Provider("a").With(Silent), Provider("b").With(Silent)}, "",
			"NoStorage@a NoStorage@b", "has reported yet",
		},
		{
			"ODF 4.16", Parts{Legacy("a"), Legacy("b")}, "RDR",
			"VersionMismatch@a VersionMismatch@b ?StorageClassesUnknown@a ?StorageClassesUnknown@b " +
				"?NoPublicEndpoint@a ?NoPublicEndpoint@b", "",
		},
		{
			"a client of two providers", Parts{Provider("p", "a"), Provider("q", "a"), Plain("a"), b}, "",
			"MultipleStorage@a", "p and q",
		},
		{"both provider and client", Parts{Provider("p", "a"), a, b}, "", "MultipleStorage@a", "a and p"},
		{
			"only remote clients", Parts{Provider("a", "x").With(NoLocalClient), Plain("x"), b}, "RDR",
			"NoLocalClient@a PeerKindMismatch", "",
		},
		{
			"no clusterID label",
			Parts{Provider("a").With(func(c *Cluster) { c.NoIDLabel = true }), b, MCOKnows("b_client")}, "RDR",
			"UnknownToMCO@a", "no clusterID label",
		},
		{"internal plus external", Parts{Provider("a").With(both), b}, "", "MultipleStorage@a", ""},
		{
			"a client of such a cluster", Parts{Provider("p", "a").With(both), Plain("a"), b}, "RDR",
			"MultipleStorage@a", "",
		},
		{
			"a client with an external cluster", Parts{a, External("b", "ceph")}, "RDR",
			"PeerKindMismatch ExternalRDR", "",
		},
		{"an offline cluster", Parts{Provider("a").With(Down), b}, "RDR", "?Stale@a", ""},
		{"an empty interval is Metro", Parts{a, b, unclassed("")}, "RDR", "MetroPolicyConflict@a", ""},
		{"0h is Metro", Parts{a, b, unclassed("0h")}, "RDR", "MetroPolicyConflict@a", ""},
		{"0d is Metro", Parts{a, b, unclassed("0d")}, "RDR", "MetroPolicyConflict@a", ""},
		{
			"one class name and two provisioners", Parts{Provider("a").With(Classes(cephFS)), b}, "RDR",
			"NoCommonStorageClass", "",
		},
	} {
		t.Run(c.name, c.run)
	}
	t.Run("a matching class but no replication class", func(t *testing.T) {
		// That cannot be known before peering, so it shows as a finding afterwards.
		view := whole(a, b, Peering("a", "b"), Policy("a", "b", "5m").Set("status.async", nil))
		require.Equal(t, []string{"warning PolicyWithoutPeerClasses a,b"}, findings(view))
	})
}

func TestPairingAcrossReleasesAndLeftovers(t *testing.T) {
	oneNamespace := Classes(Class("rbd", "shared"))
	twoClients := func(version string) Parts {
		return Parts{
			MCO(version), Provider("p", "a", "b").With(At(version)), Plain("a").With(oneNamespace),
			Plain("b").With(oneNamespace),
		}
	}
	unlabelled := func(name, version, optimized string) *Cluster {
		return internal(name, version).With(NoEndpoint, Classes(Class("rbd", "")), func(c *Cluster) {
			c.Storage[0].StorageCluster.DROptimized = optimized
		})
	}
	byAgent := func(c *Cluster) { c.Report.Info = &v1alpha1.Info{WrittenByAgent: true} }
	a, b := Provider("a"), Provider("b")
	recreated := func(c *Cluster) { c.Report.StorageClients[0].UID = "new" }
	for _, c := range []pairingCase{
		{"two clients of one provider", twoClients("4.19.0"), "MDR", "?SharedProvider", ""},
		{"two clients of one provider on 4.18", twoClients("4.18.0"), "MDR", "SharedProvider", ""},
		{
			"a new pair on 4.18", Parts{MCO("4.18.0"), unlabelled("a", "4.18.0", ""), unlabelled("b", "4.18.0", "")},
			"RDR", "", "",
		},
		{
			"4.17", Parts{MCO("4.17.0"), unlabelled("a", "4.17.0", "true"), unlabelled("b", "4.17.0", "true")}, "RDR",
			"", "",
		},
		{
			"4.17 with ordinary OSDs",
			Parts{MCO("4.17.0"), unlabelled("a", "4.17.0", "false"), unlabelled("b", "4.17.0", "")},
			"RDR", "NotDROptimized@a NotDROptimized@b", "",
		},
		{
			"4.17 as the agent wrote it",
			Parts{MCO("4.17.0"), unlabelled("a", "4.17.0", "").With(byAgent), unlabelled("b", "4.17.0", "true")},
			"RDR", "?NotDROptimized@a", "",
		},
		{
			"internal with external on 4.18",
			Parts{MCO("4.18.0"), unlabelled("a", "4.18.0", ""), External("b", "x").With(At("4.18.0"))},
			"RDR", "ExternalRDR", "",
		},
		{
			"providers that are peered need no address",
			Parts{Provider("p", "a").With(NoEndpoint), Provider("q", "b"), Plain("a"), Plain("b"), Peering("p", "q")},
			"RDR", "", "",
		},
		{
			"third-party storage", Parts{Plain("a"), Plain("b")}, "", "NoStorage@a NoStorage@b",
			"Third-party storage cannot be judged",
		},
		{
			"MCO's entry is from before an upgrade", Parts{a, b, clientInfoOf(Provider("a").With(At("4.20.9")), b)},
			"RDR",
			"ClientInfoOutOfDate@a", `version "4.20" for "4.21"`,
		},
		{
			"MCO's entry is a patch behind", Parts{a, b, clientInfoOf(Provider("a").With(At("4.21.0")), b)}, "RDR", "",
			"",
		},
		{
			"MCO's entry lacks the address", Parts{a, b, clientInfoOf(Provider("a").With(NoEndpoint), b)}, "RDR",
			"ClientInfoOutOfDate@a", "public endpoint",
		},
		{
			"a stale provider may be the one that is behind",
			Parts{Provider("a").With(Down), b, clientInfoOf(Provider("a").With(OnCeph("new")), b)}, "RDR", "?Stale@a",
			"",
		},
		{
			"a provider that the client has left",
			Parts{Provider("old", "a").With(Down, func(c *Cluster) { c.Storage[0].Clients[1].ClientID = "old" }), a, b},
			"RDR", "", "",
		},
		{"a client that was made again", Parts{Provider("p", "a"), Plain("a").With(recreated), b}, "RDR", "", ""},
	} {
		t.Run(c.name, c.run)
	}
}

func TestAnExistingPairIsOfferedOnlyWhatItLacks(t *testing.T) {
	view := whole(Provider("a"), Provider("b"), Provider("c"), Peering("a", "b"), Policy("a", "b", "60m"))
	for interval, isOffered := range map[string]bool{"60m": false, "1h": false, "5m": true} {
		answer, err := view.Pairing("a", "b", interval)
		require.NoError(t, err)
		require.True(t, answer.Eligible && answer.Paired)
		require.Nil(t, answer.MirrorPeer)
		require.Equal(t, isOffered, answer.DRPolicy != nil, interval)
	}
	answer, err := view.Pairing("a", "c", "")
	require.NoError(t, err)
	require.False(t, answer.Paired)

	answer, err = whole(MCO(Version), External("a", "x"), External("b", "x"), Metro("a", "b")).Pairing("a", "b", "")
	require.NoError(t, err)
	require.Equal(t, "?PairExists", summary(answer.Reasons), "its own Metro policy is no conflict")
	require.Nil(t, answer.DRPolicy)
}

func TestWithoutMCOTheVersionsAreOnlyCompared(t *testing.T) {
	copied := MCO("4.21.0").Set("metadata.labels", Object{"olm.copiedFrom": "openshift-operators"})
	answer, err := whole(Provider("a").With(At("4.19.1")), Provider("b"), copied).Pairing("a", "b", "")
	require.NoError(t, err)
	require.Equal(t, "?MCOVersionUnknown ?VersionSkew", summary(answer.Reasons))
}

func TestManifests(t *testing.T) {
	long := strings.Repeat("x", 19) + "-" + strings.Repeat("y", 42)
	view := whole(Provider(long+"1"), Provider(long+"2"), Provider(long+"3"), External("a", "ceph"),
		External("b", "ceph"))

	regional, err := view.Pairing(long+"2", long+"1", "999999d")
	require.NoError(t, err)
	require.Equal(t, api.MirrorPeerSpec{Type: "async", ManageS3: true, Items: []api.MirrorPeerItem{
		{ClusterName: long + "1", StorageClusterRef: api.StorageClusterRef{Name: "client"}},
		{ClusterName: long + "2", StorageClusterRef: api.StorageClusterRef{Name: "client"}},
	}}, regional.MirrorPeer.Spec)
	require.Equal(t, "999999d", regional.DRPolicy.Spec.SchedulingInterval)
	require.Empty(t, validation.IsDNS1123Label(regional.DRPolicy.Metadata.Name))
	other, err := view.Pairing(long+"1", long+"3", "")
	require.NoError(t, err)
	require.NotEqual(t, regional.MirrorPeer.Metadata.Name, other.MirrorPeer.Metadata.Name)
	require.Equal(t, "5m", other.DRPolicy.Spec.SchedulingInterval)

	metro, err := view.Pairing("a", "b", "10m")
	require.NoError(t, err)
	require.Equal(t, "sync", metro.MirrorPeer.Spec.Type)
	require.Equal(t, api.StorageClusterRef{Name: "external", Namespace: new("openshift-storage")},
		metro.MirrorPeer.Spec.Items[0].StorageClusterRef)
	require.Equal(t, api.DRPolicySpec{DRClusters: []string{"a", "b"}, SchedulingInterval: "0m"}, metro.DRPolicy.Spec)

	_, err = view.Pairing("a", "a", "")
	require.ErrorIs(t, err, aggregate.ErrSameCluster)
}

func each[T any](items []T, describe func(T) string) []string {
	described := []string{}
	for _, item := range items {
		described = append(described, describe(item))
	}
	return described
}
