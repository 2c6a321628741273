package aggregate_test

import (
	"slices"
	"time"

	"github.com/odf-topology/odf-topology/api/v1alpha1"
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
	return captured(app.Set("spec.protectedNamespaces", namespaces), time.Minute)
}

func captured(app Thing, ago time.Duration) Thing {
	return app.Set("spec.kubeObjectProtection", Object{}).Set("status.lastKubeObjectProtectionTime", Noon.Add(-ago))
}

// failsOver puts the application in the middle of a failover to b that began some time ago.
func (c *chain) failsOver(phase, progression string, ago time.Duration) {
	c.app.Set("spec.action", "Failover").Set("spec.failoverCluster", "b").Set("status.lastGroupSyncTime", nil).
		Set("status.phase", phase).Set("status.progression", progression).Set("status.actionStartTime", Noon.Add(-ago)).
		Reports("PeerReady", "False", "NotStarted", "", Noon.Add(-ago))
	if progression == "Completed" || progression == "Cleaning Up" || progression == "WaitOnUserToCleanUp" {
		c.app.DeployedOn("b").Holds("data")
	}
}

var faults = slices.Concat(objectFaults, groupFaults)

var objectFaults = []fault{
	{
		"Ramen cannot process it", anyStorage, func(c *chain) { fails(c.app, "Available", "Error") },
		"Unprotected false ApplicationError", "error ApplicationError a,b", upstreamWords,
	},
	{
		"the application is being deleted", anyStorage, func(c *chain) { c.app.Deleting() },
		"Unprotected false ApplicationDeleting", "error ApplicationDeleting a,b", "apps/shop",
	},
	{
		"a discovered application shares its namespace", anyStorage,
		func(c *chain) { c.more = Parts{discovered(Application("rival", "a", "b"), "other", "apps")} },
		"Unprotected false ApplicationConflict", "error ApplicationConflict a,b", "apps/rival and apps/shop",
	},
	{
		"the policy is missing", anyStorage, func(c *chain) { c.policy = nil },
		"Unprotected false PolicyMissing", "error PolicyMissing a", "policy-a-b",
	},
	{
		"the policy is being deleted", anyStorage, func(c *chain) { c.policy.Deleting() },
		"Unprotected false PolicyDeleting", "error PolicyDeleting a,b", "",
	},
	{
		"the policy is not validated, and Ramen says so on the application too", anyStorage,
		func(c *chain) {
			fails(c.policy, "Validated", "DRClustersUnavailable")
			fails(c.app, "Available", "Error")
		},
		"Unprotected false PolicyNotValidated", "error PolicyNotValidated a,b", upstreamWords,
	},
	{
		"the policy's condition is Unknown", anyStorage, func(c *chain) { c.policy.Says("Validated", "Unknown") },
		"Unprotected false PolicyNotValidated", "error PolicyNotValidated a,b", "",
	},
	{
		"the application runs outside its policy", anyStorage,
		func(c *chain) { c.app.Prefers("elsewhere") },
		"Unprotected false ClusterNotInPolicy@elsewhere", "error ClusterNotInPolicy elsewhere", "",
	},
	{
		"paused after a hub recovery", anyStorage,
		func(c *chain) {
			fails(fails(c.app, "PeerReady", "Paused"), "Available", "Paused").Set("status.progression", "Paused")
		},
		"Unprotected false Paused PeerNotReady@b", "error WaitingForUser a,b", upstreamWords,
	},
	{
		"the home's DRCluster is missing", anyStorage, func(c *chain) { c.aDR = nil },
		"Unprotected false DRClusterMissing@a", "error DRClusterMissing a", "",
	},
	{
		"the target's DRCluster is missing", anyStorage, func(c *chain) { c.bDR = nil },
		"Unprotected false DRClusterMissing@b", "error DRClusterMissing b", "",
	},
	{
		"not protected", anyStorage, func(c *chain) { fails(c.app, "Protected", "Error") },
		"Unprotected false NotProtected@a", "error NotProtected a,b", upstreamWords,
	},
	{
		"whether it is protected is Unknown", anyStorage,
		func(c *chain) { c.app.Reports("Protected", "Unknown", "Unknown", "", Morning) },
		"Unprotected false NotProtected@a", "error NotProtected a,b", "",
	},
	{
		"its replication group disagrees", anyStorage,
		func(c *chain) { c.failsOver("Initiating", "WaitOnGlobalAction", time.Hour) },
		"Unprotected false ActionInProgress", "error WaitingForUser a,b", "global-vgr",
	},
	{
		"nobody fences", onlyMetro,
		func(c *chain) { c.failsOver("FailingOver", "WaitForFencing", 15*time.Minute) },
		"Unprotected false ActionInProgress FenceFirst@a", "error WaitingForUser a,b", "DRCluster of a to Fenced",
	},
	{
		"the fence does not come", onlyMetro,
		func(c *chain) {
			c.failsOver("FailingOver", "WaitForFencing", time.Hour)
			c.aDR.Set("spec.clusterFence", "Fenced")
		},
		"Unprotected false ActionInProgress FenceFirst@a ?HomeDown@a", "error ActionStuck a,b; warning ClusterFenced a",
		"WaitForFencing",
	},
	{
		"a failover is stuck", anyStorage,
		func(c *chain) { c.failsOver("FailingOver", "WaitForStorageMaintenanceActivation", 30*time.Minute) },
		"Unprotected false ActionInProgress", "error ActionStuck a,b", "WaitForStorageMaintenanceActivation",
	},
	{
		"the old home is not cleaned up", anyStorage,
		func(c *chain) { c.failsOver("FailedOver", "WaitOnUserToCleanUp", time.Hour) },
		"Unprotected false PeerNotReady@a", "error WaitingForUser a,b", "On a, and nowhere else, delete",
	},
	{
		"the peer's condition is Unknown", anyStorage,
		func(c *chain) { c.app.Reports("PeerReady", "Unknown", "Unknown", "", Morning) },
		"Unprotected false PeerNotReady@b", "error PeerNotReady a,b", "",
	},
	{
		"the target is down, and with it its S3 store and the protection", anyStorage,
		func(c *chain) {
			c.b.With(Down)
			fails(c.bDR, "Validated", "s3ListFailed")
			fails(c.app, "Protected", "Error")
		},
		"Unprotected false NotProtected@a TargetInvalid@b TargetDown@b", "error StaleCluster b", "",
	},
	{
		"the target's provider is down", onlyClients, func(c *chain) { c.bHost.With(Down) },
		"Unprotected false TargetProviderDown@q", "error StaleCluster b,q", "",
	},
	{
		"the home is down, and so not validated", anyStorage,
		func(c *chain) {
			c.a.With(Down)
			fails(c.aDR, "Validated", "s3ListFailed")
		},
		"AtRisk true ?HomeDown@a", "error StaleCluster a", "",
	},
	{
		"the home is up, and not validated", anyStorage, func(c *chain) { fails(c.aDR, "Validated", "s3ListFailed") },
		"AtRisk true ?HomeInvalid@a", "warning HomeInvalid a", upstreamWords,
	},
	{
		"the hub denies the target", anyStorage,
		func(c *chain) { c.more = Parts{Thing(c.b.ManagedCluster()).Set("spec.hubAcceptsClient", false)} },
		"Unprotected false ClusterDenied@b", "error ClusterDenied b", "hubAcceptsClient",
	},
	{
		"a condition is absent", anyStorage, func(c *chain) { c.app.Lacks("Protected") },
		"Unknown null ?EvidenceMissing", "warning EvidenceMissing a,b", "no condition Protected",
	},
	{
		"a pause that a failover ends", anyStorage,
		func(c *chain) { c.app.Set("status.phase", "WaitForUser").Set("status.progression", "Paused") },
		"AtRisk true ?Paused", "error WaitingForUser a,b", "",
	},
	{
		"a test is left running", anyStorage,
		func(c *chain) {
			c.failsOver("FailingOver", "TestingFailover", 3*time.Hour)
			c.app.Set("spec.dryRun", true)
		},
		"AtRisk true ?TestInProgress", "warning TestInProgress a,b", "",
	},
	{
		"the target is fenced", onlyMetro, func(c *chain) { c.bDR = Fenced("b") },
		"Unprotected false FenceFirst@a TargetFenced@b", "warning ClusterFenced b", "",
	},
	{
		"the target's fence is not lifted yet", onlyMetro,
		func(c *chain) { c.bDR = Fenced("b").Set("spec.clusterFence", "Unfenced").Set("metadata.generation", 2) },
		"Unprotected false FenceFirst@a TargetFenced@b", "warning ClusterFenced b", "",
	},
	{
		"Ramen refuses to start a failover", anyStorage,
		func(c *chain) { refused(c.app).Asked("Failover", "b") },
		"Unprotected false ActionRefused", "error ActionRefused a,b", "unable to start failover",
	},
	{
		"Ramen does not call it available", anyStorage, func(c *chain) { fails(c.app, "Available", "Deployed") },
		"AtRisk true ?ApplicationError", "warning ApplicationError a,b", upstreamWords,
	},
	{
		"Ramen takes it down, as after the deletion of its Placement", anyStorage,
		func(c *chain) { c.app.At("Deleting", "Deleting") },
		"Unprotected false ApplicationDeleting", "error ApplicationDeleting a,b", "Placement",
	},
	{
		"the target is being detached", anyStorage,
		func(c *chain) { c.more = Parts{Thing(c.b.ManagedCluster()).Deleting()} },
		"Unprotected false ClusterDetaching@b", "error ClusterDetaching b", "",
	},
	{
		"two Ceph clusters under an interval of zero", mirrored,
		func(c *chain) {
			c.policy.Set("spec.schedulingInterval", "0m")
			c.app.Set("status.lastGroupSyncTime", nil)
		},
		"Unprotected false PairModeMismatch", "error PairModeMismatch a,b", "",
	},
	{
		"a fence is left on", onlyMetro, func(c *chain) { c.aDR = Fenced("a") },
		"AtRisk true ?HomeDown@a", "error ClusterFenced a", "--back",
	},
	{
		"the home's fence is being lifted", onlyMetro,
		func(c *chain) { c.aDR = Fenced("a").Set("spec.clusterFence", "Unfenced") },
		"AtRisk false FenceFirst@a ?HomeDown@a", "error ClusterFenced a", "being lifted",
	},
	{
		"the fence leaves a node out", onlyMetro,
		func(c *chain) {
			c.a, c.aDR = c.a.With(Down), fails(Fenced("a"), "CIDRsValidated", "DetectedCIDRsUnconfigured")
		},
		"Unprotected false FenceFailed@a ?HomeDown@a", "error FenceFailed a; error StaleCluster a", upstreamWords,
	},
	{
		"the fence fails", onlyMetro,
		func(c *chain) {
			c.a.With(Down)
			fails(c.aDR, "Fenced", "FenceError").Set("spec.clusterFence", "Fenced").Set("status.phase", "Fencing")
		},
		"Unprotected false FenceFirst@a FenceFailed@a ?HomeDown@a", "error FenceFailed a; error StaleCluster a",
		upstreamWords,
	},
	{
		"no fence annotations on 4.19", onlyMetro,
		func(c *chain) {
			*c = *healthy(shape{metroStorage, "4.19.1"})
			c.aDR.Set("metadata.annotations", nil)
		},
		"AtRisk false FenceFirst@a ?CannotFence@a", "warning CannotFence a", "storage-driver",
	},
	{
		"a DRCluster is missing, and so the policy is not validated", anyStorage,
		func(c *chain) { c.bDR, c.policy = nil, fails(c.policy, "Validated", "DRClusterNotFound") },
		"Unprotected false PolicyNotValidated DRClusterMissing@b", "error DRClusterMissing b", "",
	},
	{
		"a clean-up takes long after a failover", regional,
		func(c *chain) {
			c.failsOver("FailedOver", "Cleaning Up", 2*time.Hour)
			fails(c.app, "Protected", "Progressing")
		},
		"Unprotected false PeerNotReady@a NotProtected@b NeverSynced@a", "warning NeverSynced a,b", "",
	},
	{
		"ODF and the MirrorPeer are gone from the target", []string{internalStorage},
		func(c *chain) { c.peering, c.b.Silent, c.b.NoClaim = nil, true, true },
		"AtRisk true ?MirrorPeerMissing", "error MirrorPeerMissing a,b", "",
	},
	{
		"the target's Ceph has failed before odf-info was written", []string{internalStorage},
		func(c *chain) { c.b.With(cephHealth("HEALTH_ERR")).Storage = nil },
		"Unprotected false TargetStorageDown@b",
		"error StorageUnhealthy b; warning InfoOutOfDate b", "",
	},
	{
		"a sync is late", regional, func(c *chain) { c.app.SyncedAt(Noon.Add(-11 * time.Minute)) },
		"AtRisk true ?SyncBehind@a", "warning SyncBehind a,b", "11m ago",
	},
	{
		"days behind", regional, func(c *chain) { c.app.SyncedAt(Noon.Add(-72 * time.Hour)) },
		"Unprotected true ?SyncBehind@a", "error SyncBehind a,b", "3d ago",
	},
	{
		"never synced", regional,
		func(c *chain) { fails(c.app, "Protected", "Progressing").Set("status.lastGroupSyncTime", nil) },
		"Unprotected false NotProtected@a NeverSynced@b", "error NeverSynced a,b", upstreamWords,
	},
	{
		"no sync time, though Ramen says Protected", regional,
		func(c *chain) { c.app.Set("status.lastGroupSyncTime", nil) }, "Unknown true ?EvidenceMissing",
		"warning EvidenceMissing a,b", "sync time",
	},
	{
		"the target's bucket is unreachable", anyStorage,
		func(c *chain) { fails(c.bDR, "Validated", "s3ListFailed") },
		"Unprotected false TargetInvalid@b", "error TargetInvalid a,b", upstreamWords,
	},
	{
		"the target's DRCluster is being deleted", anyStorage, func(c *chain) { c.bDR.Deleting() },
		"Unprotected false TargetInvalid@b", "error TargetInvalid a,b", "being deleted",
	},
	{
		"the home's DRCluster is being deleted", onlyMetro, func(c *chain) { c.aDR.Deleting() },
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
		"CIDRs that miss nodes", onlyMetro,
		func(c *chain) { fails(c.aDR, "CIDRsValidated", "DetectedCIDRsUnconfigured") },
		"AtRisk false FenceFirst@a ?CannotFence@a", "warning CannotFence a", upstreamWords,
	},
	{
		"the target's Ceph has failed", onODF, func(c *chain) { c.bHost.With(cephHealth("HEALTH_ERR")) },
		"Unprotected false TargetStorageDown@b", "error StorageUnhealthy b", "HEALTH_ERR",
	},
	{
		"a reconcile of the target's StorageCluster has failed", append(onlyClients, onODF...),
		func(c *chain) { reported(c.bHost).Phase = "Error" },
		"AtRisk true ?StorageUnhealthy@b", "warning StorageUnhealthy q", "phase Error",
	},
	{
		"the target's StorageClient is being offboarded", onlyClients,
		func(c *chain) { c.b.Report.StorageClients[0].Phase = "Offboarding" },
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
		"the MirrorPeer is not configured", onODF,
		func(c *chain) { fails(c.peering, "Configured", "PeeringFailed") },
		"AtRisk true ?PairNotReady", "warning PairNotReady a,b", upstreamWords,
	},
	{
		"the target's storage is gone", onlyClients,
		func(c *chain) { c.bHost = Provider("q").With(At(c.version)) },
		"AtRisk true ?DanglingPeerRef@b", "error DanglingPeerRef a,b", "",
	},
	{
		"no tunnel", regional,
		func(c *chain) { c.aNet.Reports("SubmarinerConnectionDegraded", "True", "Down", upstreamWords, Morning) },
		"AtRisk true ?NetworkDegraded@a", "warning NetworkDegraded a", upstreamWords,
	},
	{
		"no gateway", regional, func(c *chain) { fails(c.bNet, "SubmarinerGatewayNodesLabeled", "NotLabeled") },
		"AtRisk true ?NetworkDegraded@b", "warning NetworkDegraded b", upstreamWords,
	},
	{
		"RBD has no replication class", mirrored,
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
