package codes

import "github.com/odf-topology/odf-topology/api"

// The codes about an application itself.
var (
	ActionInProgress = declare("ActionInProgress",
		"Let it finish. If it lasts, read the DRPlacementControl's conditions.",
		blocks(InFailover, "It is `FailingOver`, or was on its way to a cluster that is lost",
			api.LinkApplicationStatus),
		warns(InFailover, "It is `Requested` or `Relocating`", api.LinkApplicationStatus),
		blocks(InRunbook, "On the way back, its failover has not finished, or another's still needs the fence").
			advising("Let the failover finish."),
		blocks(InManifests, "It lifts a fence while an application is failing over from that cluster").
			advising("Let the failover finish."),
	)
	ActionNotStarted = declare("ActionNotStarted",
		"Check that Ramen's operator runs on the hub, and read its log.",
		blocks(InFailover, "It has been `Requested` for 5 minutes", api.LinkApplicationStatus),
		finding(AboutApplications, api.FindingSeverityError, "As the blocker"),
	)
	ActionRefused = declare("ActionRefused",
		"Remove the cause that the DRPlacementControl's condition Available gives, or withdraw the request. Ramen "+
			"tries again by itself. Delete nothing meanwhile: the application has not moved.",
		blocks(InFailover, "Its [state](concepts.md#what-an-application-is-doing) is `Refused`",
			api.LinkApplicationStatus),
		finding(AboutApplications, api.FindingSeverityError, "As the blocker"),
	)
	ActionStuck = declare("ActionStuck",
		"Read the DRPlacementControl's conditions, and its VolumeReplicationGroup on the target. Leave the old "+
			"home as it is meanwhile.",
		finding(AboutApplications, api.FindingSeverityWarning, "It is still `FailingOver` or `Relocating` after "+
			"30 minutes, and Ramen waits for no person. A warning before that if Ramen gives no usable start time").
			varying("error, or warning"),
	)
	ApplicationConflict = declare("ApplicationConflict",
		"Keep the DRPlacementControl that protects the data, and disable DR for the other as Red Hat's guide "+
			"says.",
		blocks(InFailover, "Another application protects one of its namespaces on a shared cluster, and at least "+
			"one of the two lists `protectedNamespaces`. Two that use `vm-recipe` conflict only if they share a VM "+
			"name or a selector", api.LinkApplicationStatus),
		finding(AboutApplications, api.FindingSeverityError, "As the blocker"),
		blocks(InManifests, "Another application protects one of its namespaces, or has its placement").
			advising("Protect each namespace, and each Placement, with one DRPlacementControl."),
	)
	ApplicationDeleting = declare("ApplicationDeleting",
		"If it should stay protected, enrol it again once the deletion is through.",
		blocks(InFailover, "The DRPlacementControl is being deleted, or is in phase `Deleting` because its "+
			"Placement is", api.LinkApplicationStatus),
		finding(AboutApplications, api.FindingSeverityError, "As the blocker"),
	)
	ApplicationError = declare("ApplicationError",
		"Remove the cause that the DRPlacementControl's condition Available gives.",
		blocks(InFailover, "Its condition `Available` has failed with reason `Error`, and no other blocker "+
			"explains that", api.LinkApplicationStatus),
		warns(InFailover, "Its condition `Available` has failed for another reason, and no action is under way",
			api.LinkApplicationStatus),
		finding(AboutApplications, api.FindingSeverityWarning, "As the blocker or the warning, unless a side is "+
			"down").
			varying("error or warning"),
		warns(InManifests, "It lists `protectedNamespaces` outside Ramen's default namespace for that").
			advising("Put it in Ramen's namespace for discovered applications."),
	)
	EvidenceMissing = declare("EvidenceMissing",
		"Look at the object that the message names. If Ramen is at work on it, wait. In files, include its kind.",
		warns(InFailover, "A [check](concepts.md#how-protection-is-judged) that the verdict needs is `Unknown`: a "+
			"status is missing, or has a value that is not known"),
		finding(AboutApplications, api.FindingSeverityWarning, "As the reason, unless a side is down or stale, an "+
			"action is under way, or a kind cannot be listed"),
	)
	NeverSynced = declare("NeverSynced",
		"Read the conditions of its VolumeReplicationGroup on the cluster where it runs.",
		blocks(InFailover, "Regional-DR, it has no sync time, and its condition `Protected` is False or Unknown",
			api.LinkLastSync),
		finding(AboutApplications, api.FindingSeverityWarning, "As the blocker").
			varying("error, or warning during a clean-up"),
	)
	NotProtected = declare("NotProtected",
		"Read the conditions of its VolumeReplicationGroup on the cluster where it runs.",
		blocks(InFailover, "Its condition `Protected` is False or Unknown, and MCO is 4.21", api.LinkApplicationStatus),
		warns(InFailover, "As the blocker, on any other release", api.LinkApplicationStatus),
		finding(AboutApplications, api.FindingSeverityWarning, "Ramen's `Protected` is False or Unknown, on any "+
			"release, and `NeverSynced` does not apply").
			varying("error, or warning during a clean-up"),
	)
	PairModeMismatch = declare("PairModeMismatch",
		"Type and interval cannot be edited. Make the right object, as the pairing answer gives it, and move the "+
			"applications to it.",
		blocks(InFailover, "Its policy has no interval, though its clusters do not share their storage",
			api.LinkLastSync),
		warns(InFailover, "Its pair's FSIDs, type and interval disagree in another way", api.LinkLastSync),
		finding(AboutPairs, api.FindingSeverityError, "A pair's FSIDs, type and interval do not all agree"),
		blocks(InManifests, "A type or an interval contradicts the FSIDs").
			advising("Use the type and the interval that the pairing answer gives."),
	)
	Paused = declare("Paused",
		"Find the cluster whose VolumeReplicationGroup is primary and has the newest data. Set spec.action and "+
			"its cluster to that one.",
		blocks(InFailover, "Ramen has paused it after a hub recovery, and its peer is not ready",
			api.LinkApplicationStatus),
		warns(InFailover, "The same, but its peer is ready. A failover ends the pause", api.LinkApplicationStatus),
	)
	PeerNotReady = declare("PeerNotReady",
		"Let the clean-up of the last action finish. If there was none, read the VolumeReplicationGroup on the "+
			"peer.",
		blocks(InFailover, "Its condition `PeerReady` is False or Unknown, and no failover or test explains that",
			api.LinkApplicationStatus),
		finding(AboutApplications, api.FindingSeverityWarning, "As the blocker, unless a side is down or fenced").
			varying("error, or warning during a clean-up"),
	)
	SyncBehind = declare("SyncBehind",
		"Check Ceph's mirroring or VolSync, and the network between the sites.",
		warns(InFailover, "Its `rpo` is `Warning` or `Critical`", api.LinkLastSync),
		blocks(InRunbook, "On the way back, its `rpo` is `Warning` or `Critical`. A relocation would stop it, and "+
			"then wait for a final sync"),
		finding(AboutApplications, api.FindingSeverityWarning, "Applications are behind. There is one finding for "+
			"each policy and direction, with the oldest sync").
			varying("error if an `rpo` is `Critical`, else warning"),
	)
	TargetDependsOnHome = declare("TargetDependsOnHome",
		"Protect the applications on a cluster that has its control plane and its storage elsewhere.",
		finding(AboutApplications, api.FindingSeverityError, "The home runs the target's control plane or its "+
			"storage, so both are lost together"),
	)
	TestInProgress = declare("TestInProgress",
		"End the test soon. In an outage the runbook promotes it.",
		warns(InFailover, "It is `Testing`. A real failover would promote the test's copy", api.LinkApplicationStatus),
		finding(AboutApplications, api.FindingSeverityWarning, "A test failover has run for two hours, with "+
			"replication stopped"),
	)
	WaitingForUser = declare("WaitingForUser",
		"Take the step that Ramen waits for. Each finding says which, and on which cluster.",
		finding(AboutApplications, api.FindingSeverityError, "Ramen waits for a person: to end a pause, to delete "+
			"a workload and its PVCs, to fence, or to move the rest of a replication group. It names what to delete "+
			"only if the copy that stays is known to be whole"),
	)
)
