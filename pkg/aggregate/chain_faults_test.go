package aggregate_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
	. "github.com/odf-topology/odf-topology/test/harness/story"
)

// fault breaks one link.
type fault struct {
	name string
	// fits are the kinds of storage that have the link. The answers below are for the first, on 4.21.
	fits  []string
	apply func(*chain)
	// verdict is the protection, ready and the reasons.
	verdict, findings string
	// says is in a finding's message or remedy.
	says string
}

var (
	anyStorage  = []string{internalStorage, clientStorage, metroStorage, otherStorage}
	regional    = []string{internalStorage, clientStorage, otherStorage}
	onODF       = []string{internalStorage, clientStorage, metroStorage}
	mirrored    = []string{internalStorage, clientStorage}
	onlyClients = []string{clientStorage}
	onlyMetro   = []string{metroStorage}
)

const upstreamWords = "the words of upstream"

func fails(thing Thing, conditionType, reason string) Thing {
	return thing.Reports(conditionType, "False", reason, upstreamWords, Morning)
}

func discovered(app Thing, namespaces ...string) Thing {
	return app.Set("spec.protectedNamespaces", namespaces)
}

// failsOver puts the application in the middle of a failover to b that began some time ago.
func (c *chain) failsOver(phase, progression string, ago time.Duration) {
	c.app.Set("spec.action", "Failover").Set("spec.failoverCluster", "b").Set("status.lastGroupSyncTime", nil).
		Set("status.phase", phase).Set("status.progression", progression).Set("status.actionStartTime", Noon.Add(-ago)).
		Reports("PeerReady", "False", "NotStarted", "", Noon.Add(-ago))
}

var faults = []fault{
	{
		"F1: the Placement is missing", anyStorage, func(c *chain) { fails(c.app, "Available", "Error") },
		"Unprotected false ApplicationError", "error ApplicationError a,b", upstreamWords,
	},
	{
		"F2: the application is being deleted", anyStorage, func(c *chain) { c.app.Deleting() },
		"Unprotected false ApplicationDeleting", "error ApplicationDeleting a,b", "apps/shop",
	},
	{
		"F3: a discovered application shares its namespace", anyStorage,
		func(c *chain) { c.more = Parts{discovered(Application("rival", "a", "b"), "other", "apps")} },
		"Unprotected false ApplicationConflict", "error ApplicationConflict a,b", "apps/rival and apps/shop",
	},
	{
		"F4: the policy is missing", anyStorage, func(c *chain) { c.policy = nil },
		"Unprotected false PolicyMissing", "error PolicyMissing a", "policy-a-b",
	},
	{
		"F4: the policy is being deleted", anyStorage, func(c *chain) { c.policy.Deleting() },
		"Unprotected false PolicyDeleting", "error PolicyDeleting a,b", "",
	},
	{
		"F4, H2: the policy is not validated, and Ramen says so on the application too", anyStorage,
		func(c *chain) {
			fails(c.policy, "Validated", "DRClustersUnavailable")
			fails(c.app, "Available", "Error")
		},
		"Unprotected false PolicyNotValidated", "error PolicyNotValidated a,b", upstreamWords,
	},
	{
		"F4: the policy's condition is Unknown", anyStorage, func(c *chain) { c.policy.Says("Validated", "Unknown") },
		"Unprotected false PolicyNotValidated", "error PolicyNotValidated a,b", "",
	},
	{
		"the application runs outside its policy", anyStorage,
		func(c *chain) { c.app.Set("spec.preferredCluster", "elsewhere") },
		"Unprotected false ClusterNotInPolicy@elsewhere", "error ClusterNotInPolicy elsewhere", "",
	},
	{
		"F5: paused after a hub recovery", anyStorage,
		func(c *chain) {
			fails(fails(c.app, "PeerReady", "Paused"), "Available", "Paused").Set("status.progression", "Paused")
		},
		"Unprotected false Paused PeerNotReady@b", "error WaitingForUser a,b", upstreamWords,
	},
	{
		"F7: the home's DRCluster is missing", anyStorage, func(c *chain) { c.aDR = nil },
		"Unprotected false DRClusterMissing@a", "error DRClusterMissing a", "",
	},
	{
		"F7: the target's DRCluster is missing", anyStorage, func(c *chain) { c.bDR = nil },
		"Unprotected false DRClusterMissing@b", "error DRClusterMissing b", "",
	},
	{
		"F11: not protected", anyStorage, func(c *chain) { fails(c.app, "Protected", "Error") },
		"Unprotected false NotProtected@a", "error NotProtected a,b", upstreamWords,
	},
	{
		"F11: whether it is protected is Unknown", anyStorage,
		func(c *chain) { c.app.Reports("Protected", "Unknown", "Unknown", "", Morning) },
		"Unprotected false NotProtected@a", "error NotProtected a,b", "",
	},
	{
		"F13: its replication group disagrees", anyStorage,
		func(c *chain) { c.failsOver("Initiating", "WaitOnGlobalAction", time.Hour) },
		"Unprotected false PeerNotReady@b", "error WaitingForUser a,b", "global-vgr",
	},
	{
		"F14: nobody fences", onlyMetro,
		func(c *chain) { c.failsOver("FailingOver", "WaitForFencing", 15*time.Minute) },
		"Unprotected false PeerNotReady@b FenceFirst@a", "error WaitingForUser a,b", "DRCluster of a to Fenced",
	},
	{
		"F14: the fence does not come", onlyMetro,
		func(c *chain) {
			c.failsOver("FailingOver", "WaitForFencing", time.Hour)
			c.aDR.Set("spec.clusterFence", "Fenced")
		},
		"Unprotected false PeerNotReady@b FenceFirst@a", "error ActionStuck a,b", "WaitForFencing",
	},
	{
		"F15, F16: a failover is stuck", anyStorage,
		func(c *chain) { c.failsOver("FailingOver", "WaitForStorageMaintenanceActivation", 30*time.Minute) },
		"Unprotected false PeerNotReady@b", "error ActionStuck a,b", "WaitForStorageMaintenanceActivation",
	},
	{
		"F10, F17: the old home is not cleaned up", anyStorage,
		func(c *chain) { c.failsOver("FailedOver", "WaitOnUserToCleanUp", time.Hour) },
		"Unprotected false PeerNotReady@a", "error WaitingForUser a,b", "Delete the application's workload on a",
	},
	{
		"F17: the peer's condition is Unknown", anyStorage,
		func(c *chain) { c.app.Reports("PeerReady", "Unknown", "Unknown", "", Morning) },
		"Unprotected false PeerNotReady@b", "", "",
	},
	{
		"F18: the target is down, and with it its S3 store and the protection", anyStorage,
		func(c *chain) {
			c.b.With(Down)
			fails(c.bDR, "Validated", "s3ListFailed")
			fails(c.app, "Protected", "Error")
		},
		"Unprotected false NotProtected@a TargetDown@b TargetInvalid@b", "error StaleCluster b", "",
	},
	{
		"the target's provider is down", onlyClients, func(c *chain) { c.bHost.With(Down) },
		"Unprotected false TargetProviderDown@q", "error StaleCluster b; warning StaleCluster q", "",
	},
	{
		"F21: the home is down, and so not validated", anyStorage,
		func(c *chain) {
			c.a.With(Down)
			fails(c.aDR, "Validated", "s3ListFailed")
		},
		"AtRisk true ", "error StaleCluster a", "",
	},
	{
		"F19: the target is fenced", onlyMetro, func(c *chain) { c.bDR = Fenced("b") },
		"Unprotected false FenceFirst@a TargetFenced@b", "", "",
	},
	{
		"F19: the target's fence is not lifted yet", onlyMetro,
		func(c *chain) { c.bDR = Fenced("b").Set("spec.clusterFence", "Unfenced").Set("metadata.generation", 2) },
		"Unprotected false FenceFirst@a TargetFenced@b", "", "",
	},
	{
		"F10: Ramen refuses to start a failover", anyStorage,
		func(c *chain) { fails(c.app, "Available", "Deployed").Set("spec.action", "Failover") },
		"AtRisk true ?ApplicationError", "warning ApplicationError a,b", upstreamWords,
	},
	{
		"F7: a DRCluster is missing, and so the policy is not validated", anyStorage,
		func(c *chain) { c.bDR, c.policy = nil, fails(c.policy, "Validated", "DRClusterNotFound") },
		"Unprotected false PolicyNotValidated DRClusterMissing@b", "error DRClusterMissing b", "",
	},
	{
		"a clean-up takes long after a failover", regional,
		func(c *chain) {
			c.failsOver("FailedOver", "Cleaning Up", 2*time.Hour)
			fails(c.app, "Protected", "Progressing")
		},
		"Unprotected false PeerNotReady@a NeverSynced@a NotProtected@b", "warning NeverSynced a,b", "",
	},
	{
		"ODF and the MirrorPeer are gone from the target", []string{internalStorage},
		func(c *chain) { c.peering, c.b.Silent, c.b.NoClaim = nil, true, true },
		"AtRisk true ?MirrorPeerMissing", "error MirrorPeerMissing a,b", "",
	},
	{
		"the target's Ceph has failed before odf-info was written", []string{internalStorage},
		func(c *chain) { c.b.With(cephHealth("HEALTH_ERR")).Storage = nil },
		"Unprotected false TargetStorageDown@b ?DanglingPeerRef@b",
		"error DanglingPeerRef a,b; error StorageUnhealthy b; warning InfoOutOfDate b", "",
	},
	{
		"F20: a sync is late", regional, func(c *chain) { c.app.SyncedAt(Noon.Add(-11 * time.Minute)) },
		"AtRisk true ?SyncBehind@a", "warning SyncBehind a,b", "11m ago",
	},
	{
		"F20: days behind", regional, func(c *chain) { c.app.SyncedAt(Noon.Add(-72 * time.Hour)) },
		"Unprotected true ?SyncBehind@a", "error SyncBehind a,b", "3d ago",
	},
	{
		"F20: never synced", regional,
		func(c *chain) { fails(c.app, "Protected", "Progressing").Set("status.lastGroupSyncTime", nil) },
		"Unprotected false NeverSynced@b NotProtected@a", "error NeverSynced a,b", upstreamWords,
	},
	{
		"F20: no sync time, though Ramen says Protected", regional,
		func(c *chain) { c.app.Set("status.lastGroupSyncTime", nil) }, "Unknown true ", "", "",
	},
	{
		"F22, H1: the target's bucket is unreachable", anyStorage,
		func(c *chain) { fails(c.bDR, "Validated", "s3ListFailed") },
		"Unprotected false TargetInvalid@b", "error TargetInvalid a,b", upstreamWords,
	},
	{
		"F23: the target's DRCluster is being deleted", anyStorage, func(c *chain) { c.bDR.Deleting() },
		"Unprotected false TargetInvalid@b", "error TargetInvalid a,b", "being deleted",
	},
	{
		"F23: the home's DRCluster is being deleted", onlyMetro, func(c *chain) { c.aDR.Deleting() },
		"AtRisk false FenceFirst@a ?CannotFence@a", "warning CannotFence a", "being deleted",
	},
	{
		"no CIDRs", onlyMetro, func(c *chain) { c.aDR.Set("spec.cidrs", nil) },
		"AtRisk false FenceFirst@a ?CannotFence@a", "warning CannotFence a", "no CIDRs",
	},
	{
		"a malformed CIDR", onlyMetro,
		func(c *chain) { c.aDR.Set("spec.cidrs", []string{"192.0.2.0/24", "192.0.2.9"}) },
		"AtRisk false FenceFirst@a ?CannotFence@a", "warning CannotFence a", `"192.0.2.9"`,
	},
	{
		"H1: CIDRs that miss nodes", onlyMetro,
		func(c *chain) { fails(c.aDR, "CIDRsValidated", "DetectedCIDRsUnconfigured") },
		"AtRisk false FenceFirst@a ?CannotFence@a", "warning CannotFence a", upstreamWords,
	},
	{
		"the target's Ceph has failed", onODF, func(c *chain) { c.bHost.With(cephHealth("HEALTH_ERR")) },
		"Unprotected false TargetStorageDown@b", "error StorageUnhealthy b", "HEALTH_ERR",
	},
	{
		"the StorageCluster of the target's provider has failed", append(onlyClients, onODF...),
		func(c *chain) { reported(c.bHost).Phase = "Error" },
		"Unprotected false TargetStorageDown@b", "error StorageUnhealthy q", "phase Error",
	},
	{
		"the target's StorageClient has failed", onlyClients,
		func(c *chain) { c.b.Report.StorageClients[0].Phase = "Failed" },
		"Unprotected false TargetStorageDown@b", "error StorageUnhealthy b", "StorageClient",
	},
	{
		"the target's consumer has failed", onlyClients,
		func(c *chain) { reported(c.bHost).Consumers[1].State = "Failed" },
		"Unprotected false TargetStorageDown@b", "error StorageUnhealthy b", "StorageConsumer",
	},
	{
		"the home's Ceph has failed", onODF, func(c *chain) { c.aHost.With(cephHealth("HEALTH_ERR")) },
		"AtRisk true ?StorageUnhealthy@a", "error StorageUnhealthy a", "",
	},
	{
		"mirroring warns", mirrored, func(c *chain) { c.bHost.With(mirrors("WARNING")) },
		"AtRisk true ?MirroringUnhealthy@b", "warning MirroringUnhealthy b", "RADOS namespace",
	},
	{
		"mirroring has failed", mirrored, func(c *chain) { c.aHost.With(mirrors("ERROR")) },
		"AtRisk true ?MirroringUnhealthy@a", "error MirroringUnhealthy a", "",
	},
	{
		"the providers' peering has failed", onlyClients,
		func(c *chain) {
			reported(c.aHost).Peers = []v1alpha1.StorageClusterPeer{{Name: "q-peer", State: "Failed"}}
		},
		"AtRisk true ?MirroringUnhealthy@p", "error MirroringUnhealthy p", "StorageClusterPeer",
	},
	{
		"the MirrorPeer is missing", onODF, func(c *chain) { c.peering = nil },
		"AtRisk true ?MirrorPeerMissing", "error MirrorPeerMissing a,b", "",
	},
	{
		"H3: the MirrorPeer is not configured", onODF,
		func(c *chain) { fails(c.peering, "Configured", "PeeringFailed") },
		"AtRisk true ?PairNotReady", "warning PairNotReady a,b", upstreamWords,
	},
	{
		"the target's storage is gone", onlyClients,
		func(c *chain) { c.bHost = Provider("q").With(At(c.version)) },
		"AtRisk true ?DanglingPeerRef@b", "error DanglingPeerRef a,b", "",
	},
	{
		"H4: no tunnel", regional,
		func(c *chain) { c.aNet.Reports("SubmarinerConnectionDegraded", "True", "Down", upstreamWords, Morning) },
		"AtRisk true ?NetworkDegraded@a", "warning NetworkDegraded a", upstreamWords,
	},
	{
		"H4: no gateway", regional, func(c *chain) { fails(c.bNet, "SubmarinerGatewayNodesLabeled", "NotLabeled") },
		"AtRisk true ?NetworkDegraded@b", "warning NetworkDegraded b", upstreamWords,
	},
	{
		"H5: RBD has no replication class", mirrored,
		func(c *chain) {
			c.policy.Set("status.async.peerClasses",
				[]Object{{"storageClassName": "rbd"}, {"storageClassName": "cephfs"}})
		},
		"AtRisk true ?NoReplicationClass", "warning NoReplicationClass a,b", `class "rbd",`,
	},
	{
		"a Metro policy has async classes too", onlyMetro,
		func(c *chain) {
			classes := []Object{{"storageClassName": "rbd"}}
			c.policy.Set("status.sync.peerClasses", classes).Set("status.async.peerClasses", classes)
		},
		"AtRisk false FenceFirst@a ?PolicyConflict", "error PolicyConflict a,b", "both sync and async",
	},
	{
		"an older Metro policy has the same clusters", onlyMetro,
		func(c *chain) {
			c.policy.Set("metadata.creationTimestamp", Noon)
			c.more = Parts{Policy("b", "a", "0m").Set("metadata.creationTimestamp", Morning)}
		},
		"AtRisk false FenceFirst@a ?PolicyConflict", "error PolicyConflict a,b", "policy-b-a",
	},
}

func verdictOf(app api.Application) string {
	ready := "null"
	if app.Failover.Ready != nil {
		ready = fmt.Sprint(*app.Failover.Ready)
	}
	return string(app.Protection) + " " + ready + " " + summary(app.Failover.Reasons)
}

func TestEachBrokenLinkIsOneFinding(t *testing.T) {
	for _, f := range faults {
		t.Run(f.name, func(t *testing.T) {
			c := healthy(shape{f.fits[0], "4.21.2"})
			f.apply(c)
			require.Equal(t, f.verdict, verdictOf(c.shop(t)))
			require.Equal(t, f.findings, strings.Join(findings(c.view()), "; "))
			var text string
			for _, finding := range c.view().Findings(aggregate.FindingFilter{}) {
				if finding.Severity != api.FindingSeverityInfo {
					require.Equal(t, finding.Code != api.FindingCodeInfoOutOfDate, finding.Applications > 0)
					require.NotEmpty(t, finding.Objects)
					require.NotEmpty(t, finding.Remedy)
					text += finding.Message + finding.Remedy
				}
			}
			require.Contains(t, text, f.says)
		})
	}
}

func TestWhatIsNoFault(t *testing.T) {
	vm := func(name, parameter, value string) Thing {
		return discovered(Application(name, "a", "b").SyncedAt(Noon), "vms").Set("spec.kubeObjectProtection", Object{
			"recipeRef": Object{"name": "vm-recipe"}, "recipeParameters": Object{parameter: []string{value, name}},
		})
	}
	for _, f := range []fault{
		{
			"F6: a pause that a failover ends", anyStorage,
			func(c *chain) { c.app.Set("status.phase", "WaitForUser").Set("status.progression", "Paused") },
			"Protected true ", "error WaitingForUser a,b", "",
		},
		{
			"F11: only 4.21 refuses", anyStorage,
			func(c *chain) {
				*c = *healthy(shape{internalStorage, "4.22.0"})
				fails(c.app, "Protected", "Progressing")
			},
			"AtRisk true ?NotProtected@a", "error NotProtected a,b", "",
		},
		{
			"F11: with no release, nobody knows whether it refuses", anyStorage,
			func(c *chain) { c.mco, c.app = nil, fails(c.app, "Protected", "Progressing") },
			"Unknown null ?NotProtected@a", "error NotProtected a,b", "",
		},
		{
			"the target's availability is not known", anyStorage,
			func(c *chain) { c.more = Parts{Thing(c.b.ManagedCluster()).Restored()} },
			"Unknown null ", "warning StaleCluster b", "",
		},
		{
			"a cluster that may be the target's provider is down, and has never reported", onlyClients,
			func(c *chain) { c.bHost.With(Silent, Down) }, "Unknown null ", "warning StaleCluster q", "",
		},
		{
			"F12: a dry run rests", anyStorage,
			func(c *chain) {
				c.failsOver("FailingOver", "TestingFailover", time.Hour)
				c.app.Set("spec.dryRun", true)
			},
			"Unprotected false PeerNotReady@b", "", "",
		},
		{
			"a condition that is absent", anyStorage, func(c *chain) { c.app.Lacks("Protected") }, "Protected true ",
			"", "",
		},
		{
			"a warning of Ceph", anyStorage, func(c *chain) { c.b.With(cephHealth("HEALTH_WARN")) }, "Protected true ",
			"", "",
		},
		{
			"H6: no peer classes", anyStorage, func(c *chain) { c.policy.Set("status.async", nil) },
			"Protected true ", "warning PolicyWithoutPeerClasses a,b", "",
		},
		{
			"other storage on clusters that also have ODF, at its own pace", anyStorage,
			func(c *chain) {
				c.peering = nil
				c.b.With(cephHealth("HEALTH_WARN"))
				c.app.SyncedAt(Morning)
				c.policy.Set("spec.schedulingInterval", "0m").
					Set("status.async.peerClasses", []Object{{"storageClassName": "array", "offloaded": true}})
			},
			"Protected true ", "", "",
		},
		{
			"fenced by hand, with no CIDRs", onlyMetro,
			func(c *chain) { c.aDR = Fenced("a").Set("spec.cidrs", nil).Set("spec.clusterFence", "ManuallyFenced") },
			"Protected true ", "", "",
		},
		{
			"the newer of two Metro policies is at fault", onlyMetro,
			func(c *chain) {
				c.policy.Set("metadata.creationTimestamp", Morning)
				c.more = Parts{Policy("b", "a", "0m").Set("metadata.creationTimestamp", Noon)}
			},
			"Protected false FenceFirst@a", "error PolicyConflict a,b", "",
		},
		{
			"two managed applications in one namespace", anyStorage,
			func(c *chain) { c.more = Parts{Application("mail", "a", "b")} }, "Protected true ", "", "",
		},
		{
			"one namespace on other clusters", anyStorage,
			func(c *chain) {
				c.more = Parts{
					Provider("x"), Provider("y"), Regional("x", "y"), discovered(Application("mail", "x", "y"), "apps"),
				}
			},
			"Protected true ", "", "",
		},
		{
			"separate virtual machines, beside two that overlap", anyStorage,
			func(c *chain) {
				c.app = vm("shop", "PROTECTED_VMS", "one")
				c.more = Parts{vm("x", "PVC_RESOURCE_SELECTOR", "one"), vm("y", "PVC_RESOURCE_SELECTOR", "one")}
			},
			"Protected true ", "error ApplicationConflict a,b", "",
		},
	} {
		t.Run(f.name, func(t *testing.T) {
			c := healthy(shape{f.fits[0], "4.21.2"})
			f.apply(c)
			require.Equal(t, f.verdict, verdictOf(c.shop(t)))
			require.Equal(t, f.findings, strings.Join(findings(c.view()), "; "))
		})
	}
}

// broken draws a healthy chain of any shape, and breaks a link that it has.
func broken(t *rapid.T) *chain {
	f := faults[rapid.IntRange(0, 1<<20).Draw(t, "fault")%len(faults)]
	t.Log(f.name)
	c := healthy(rapid.SampledFrom(slices.DeleteFunc(shapes(), func(s shape) bool {
		return !slices.Contains(f.fits, s.storage)
	})).Draw(t, "shape"))
	f.apply(c)
	return c
}

func TestEveryFaultInEveryShapeEndsTheProtection(t *testing.T) {
	for _, f := range faults {
		for _, s := range shapes() {
			if slices.Contains(f.fits, s.storage) {
				c := healthy(s)
				f.apply(c)
				require.NotEqual(t, api.ProtectionProtected, c.shop(t).Protection, "%s in %v", f.name, s)
			}
		}
	}
}
