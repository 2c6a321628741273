package codes

import "github.com/odf-topology/odf-topology/api"

// The codes about an application's groups, volumes and objects, and what its target needs.
var (
	PlacementMissing = declare("PlacementMissing",
		"Do not fail over: Ramen would delete the copy on the target. Make the Placement again, or enrol the "+
			"application anew.",
		blocks(InFailover, "Its Placement is missing, or is being deleted", api.LinkPlacement),
		finding(AboutApplications, api.FindingSeverityError, "As the blocker"),
	)
	TargetGroupNotReady = declare("TargetGroupNotReady",
		"On the target, read the application's VolumeReplicationGroup and the log of Ramen's operator. If there is "+
			"no group, read its ManifestWork on the hub.",
		blocks(InFailover, "The target's VolumeReplicationGroup is missing, cannot be read, or is not `Secondary` "+
			"at its generation", api.LinkTargetGroup),
		finding(AboutApplications, api.FindingSeverityError, "As the blocker, unless `PeerNotReady` tells of it").
			varying("error, or warning for two minutes after an action"),
	)
	TwoPrimaries = declare("TwoPrimaries",
		"Delete nothing. Find out which copy is in use, and read the log of Ramen's operator on the hub.",
		warns(InFailover, "The target's group is primary too, and no action explains it", api.LinkTargetGroup),
		finding(AboutApplications, api.FindingSeverityWarning, "As the reason"),
	)
	TargetServiceDown = declare("TargetServiceDown",
		"Install or repair that service on the target.",
		blocks(InFailover, "On the target, one of these is not available: the `work-manager` addon, Ramen's "+
			"operator, ODF's S3 store, or Velero if objects are captured, with its KubeVirt plugin for VMs",
			api.LinkTargetServices),
		finding(AboutApplications, api.FindingSeverityError, "As the blocker").
			varying("error, or warning while the target is coming back"),
	)
	HubOperatorStopped = declare("HubOperatorStopped",
		"Check that Ramen's operator runs on the hub, and read its log.",
		blocks(InFailover, "The home's group has synced over two intervals later than the application's status says",
			api.LinkHubOperator),
		finding(AboutApplications, api.FindingSeverityError, "As the blocker. It replaces `SyncBehind`"),
	)
	ClassMissingOnTarget = declare("ClassMissingOnTarget",
		"Give the target a StorageClass of that name, with its storage ID and its replication or snapshot class.",
		blocks(InFailover, "The class of a volume is not among the policy's peer classes", api.LinkVolumes),
		finding(AboutApplications, api.FindingSeverityError, "As the blocker"),
	)
	VolumeUnhealthy = declare("VolumeUnhealthy",
		"Read that PVC's VolumeReplication or ReplicationSource on the cluster where it runs.",
		warns(InFailover, "A volume has an error, in its group or in VolSync", api.LinkVolumes),
		finding(AboutApplications, api.FindingSeverityWarning,
			"As the reason, unless `NeverSynced` or `NotProtected` names the volume"),
	)
	VolumeLeftOut = declare("VolumeLeftOut",
		"Label the PVC so that the application's pvcSelector matches it. If it needs no DR, accept this warning.",
		warns(InFailover, "The agent sees a PVC in its namespaces that nothing protects", api.LinkVolumes),
		finding(AboutApplications, api.FindingSeverityWarning, "As the reason"),
	)
	NoVolumes = declare("NoVolumes",
		"Label its PVCs so that its pvcSelector matches them. If it has none that need DR, accept this warning.",
		warns(InFailover, "It protects no volume. That leaves it `Unprotected` if the agent sees PVCs in its "+
			"namespaces, and `Unknown` with no agent", api.LinkVolumes),
		finding(AboutApplications, api.FindingSeverityWarning, "As the reason").
			varying("error if the agent sees PVCs, else warning"),
	)
	NeverCaptured = declare("NeverCaptured",
		"On the cluster where it runs, check Velero, its BackupStorageLocations, and the application's recipe.",
		blocks(InFailover, "Its objects are to be captured, and never have been", api.LinkObjects),
		finding(AboutApplications, api.FindingSeverityError, "As the blocker. It replaces `NotProtected`"),
	)
	CaptureBehind = declare("CaptureBehind",
		NeverCaptured.Remedy,
		warns(InFailover, "The last capture is over two of its intervals old, or is from an earlier generation of "+
			"its group", api.LinkObjects),
		finding(AboutApplications, api.FindingSeverityWarning, "As the reason, unless a side is down"),
	)
	ObjectsNotCaptured = declare("ObjectsNotCaptured",
		"Set spec.kubeObjectProtection. If something else deploys it on the target, accept this warning.",
		warns(InFailover, "A discovered application captures no objects, so only its volumes would come back",
			api.LinkObjects),
		finding(AboutApplications, api.FindingSeverityWarning, "As the reason"),
		warns(InManifests, "As for a failover"),
	)
	ReplicationGroupSplit = declare("ReplicationGroupSplit",
		"Ask for a runbook that has all applications with its global-vgr label, and clear what stops any of them.",
		blocks(InFailover, "Another application of its replication group has a blocker", api.LinkApplicationStatus),
		blocks(InRunbook, "Another application of its replication group would stay, and Ramen moves all or none"),
	)
	UnexpectedAction = declare("UnexpectedAction",
		"Take it out of the manifest, unless it is meant.",
		warns(InManifests, "A new application has an `action`, or a DRCluster fences a cluster that is up"),
	)
)
