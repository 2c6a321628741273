package codes

import "github.com/odf-topology/odf-topology/api"

// The codes about clusters and their storage.
var (
	AgentNotReporting = declare("AgentNotReporting",
		"Check the cluster's odf-topology addon and the StorageReport CRD. If the addon was disabled, enable it "+
			"again.",
		warns(InFailover, "As the finding, on either side", api.LinkHomeAvailability, api.LinkTargetAvailability),
		finding(AboutClusters, api.FindingSeverityWarning, "A paired cluster is up, and the agent that used to "+
			"report on it does not. A failure that it last reported still counts"),
	)
	CannotFence = declare("CannotFence",
		"Complete its DRCluster: the addresses of all nodes in spec.cidrs and, up to 4.19, the four storage "+
			"annotations. In an outage, fence it by hand and set spec.clusterFence to ManuallyFenced.",
		warns(InFailover, "As the finding, for the home", api.LinkFencing),
		finding(AboutPairs, api.FindingSeverityWarning, "Metro-DR, and a DRCluster that is not fenced has no "+
			"CIDRs, has one that is not valid, or is being deleted. Up to 4.19 also if it lacks one of the four "+
			"storage annotations"),
		blocks(InManifests, "A DRCluster has a malformed CIDR"),
	)
	ClaimMissingOnHub = declare("ClaimMissingOnHub",
		"Only the first 20 custom claims by name reach the hub: remove some, or raise the klusterlet's "+
			"maxCustomClusterClaims.",
		finding(AboutClusters, api.FindingSeverityWarning, "The odfinfo claim is on the spoke and not on the hub"),
	)
	ClientInfoOutOfDate = declare("ClientInfoOutOfDate",
		"Read MCO's log. One client without a ManagedCluster, or one bad key in odf-info, stops its updates for "+
			"the whole provider.",
		finding(AboutClusters, api.FindingSeverityWarning, "As for pairing").
			varying("error if paired, else warning"),
		blocks(InPairing, "MCO's entry for a side has another major.minor, FSID or endpoint than its provider "+
			"reports now"),
	)
	ClusterDenied = declare("ClusterDenied",
		"Set spec.hubAcceptsClient of the ManagedCluster to true.",
		blocks(InFailover, "The hub does not accept the target, so its agents get no work", api.LinkTargetAvailability),
		warns(InFailover, "The same, for the home", api.LinkHomeAvailability),
		finding(AboutClusters, api.FindingSeverityError, "The hub does not accept a paired cluster that has "+
			"joined"),
	)
	ClusterDetaching = declare("ClusterDetaching",
		"A detach cannot be undone. Import the cluster again once it is through.",
		blocks(InFailover, "The target's ManagedCluster is being deleted", api.LinkTargetAvailability),
		warns(InFailover, "The home's ManagedCluster is being deleted", api.LinkHomeAvailability),
		finding(AboutClusters, api.FindingSeverityError, "A paired cluster's ManagedCluster is being deleted"),
	)
	ClusterFenced = declare("ClusterFenced",
		"Do not lift the fence by hand. drtopo runbook --back, with that cluster's name, gives the steps once it "+
			"is safe.",
		finding(AboutClusters, api.FindingSeverityWarning, "A cluster that is up is fenced, or its fence is being "+
			"made or lifted").
			varying("error if applications run there, else warning"),
	)
	DRClusterMissing = declare("DRClusterMissing",
		"Make the DRCluster again. On ODF, MCO does so for a MirrorPeer with manageS3.",
		blocks(InFailover, "The home or the target has no DRCluster", api.LinkDRClusterStatus),
		finding(AboutApplications, api.FindingSeverityError, "As the blocker"),
		blocks(InManifests, "A policy's cluster has no DRCluster, and no MirrorPeer will bring one. A warning "+
			"while MCO may still make it").
			advising("Set manageS3 in the pair's MirrorPeer, or add the DRCluster."),
	)
	DuplicateClusterID = declare("DuplicateClusterID",
		"Detach the ManagedCluster that is a leftover or a second import, or correct its clusterID label.",
		finding(AboutClusters, api.FindingSeverityError, "Two ManagedClusters share an ID"),
	)
	FenceFailed = declare("FenceFailed",
		"Fail nothing over until the fence is whole. Correct spec.cidrs, or read the NetworkFence on the peer. Or "+
			"fence every node by hand, and set spec.clusterFence to ManuallyFenced.",
		blocks(InFailover, "As the finding, for the home", api.LinkFencing),
		finding(AboutClusters, api.FindingSeverityError, "Ramen has failed to fence a cluster, or its fence "+
			"leaves out a node"),
	)
	FenceFirst = declare("FenceFirst",
		"None while the cluster is in use. The fence is a step of an outage: it cuts every workload there off "+
			"from its storage. drtopo runbook then gives the commands.",
		blocks(InFailover, "Metro-DR, and the home is not fenced yet. A fence that is being lifted does not "+
			"count. This is a step, and no fault", api.LinkFencing),
	)
	ForeignReport = declare("ForeignReport",
		"Check the agent's --cluster-name and the cluster's clusterID label. An agent on this cluster replaces a "+
			"report that an earlier one left.",
		finding(AboutClusters, api.FindingSeverityWarning, "A report's cluster ID contradicts its "+
			"ManagedCluster's"),
	)
	HistoryThrottled = declare("HistoryThrottled",
		"Read the cluster's changes to see what flaps, and fix that on the cluster.",
		finding(AboutClusters, api.FindingSeverityWarning, "A cluster changes faster than [its share of the "+
			"history](operations.md#history) allows"),
	)
	HomeDown = declare("HomeDown",
		"Run drtopo impact --down to see what is hit, and drtopo runbook --down for the failover.",
		warns(InFailover, "Its cluster is down or fenced, or that cluster's provider is down. Not in `impact`, "+
			"which takes that as given", api.LinkHomeAvailability),
	)
	HomeInvalid = declare("HomeInvalid",
		"Remove the cause that the DRCluster's condition Validated gives, or make it again once it is deleted.",
		warns(InFailover, "The home is up, and its DRCluster is not validated or is being deleted. New volumes "+
			"are not protected, and there is no way back", api.LinkDRClusterStatus),
		finding(AboutApplications, api.FindingSeverityWarning, "As the reason"),
	)
	HubDown = declare("HubDown",
		"Recover the hub from its backup on another cluster, and then fail over from there.",
		blocks(InFailover, "The hub is hit too, so it must be recovered first. Only in `impact` and a runbook",
			api.LinkHomeAvailability),
	)
	HubOnProtectedCluster = declare("HubOnProtectedCluster",
		"Run the hub at a third site, or keep a backup and a standby hub at the other one.",
		finding(AboutClusters, api.FindingSeverityWarning, "The hub is a side of a pair, or would be lost "+
			"together with one"),
	)
	InfoOutOfDate = declare("InfoOutOfDate",
		"Look at the StorageCluster's conditions: ocs-operator writes odf-info only at the end of a good "+
			"reconcile.",
		finding(AboutClusters, api.FindingSeverityWarning, "The agent sees a StorageCluster with no key, or a key "+
			"with no StorageCluster"),
	)
	KindNotListed = declare("KindNotListed",
		"Give the service the right to list and watch that kind, or fix its CRD or conversion webhook.",
		finding(AboutClusters, api.FindingSeverityError, "The collector cannot list a kind, so [the facts that "+
			"rest on it are stale](operations.md#a-kind-that-cannot-be-listed). A warning if the hub has pairs and "+
			"the CRD of DRPlacementControls is gone").
			varying("error, or warning"),
	)
	NoDRPartner = declare("NoDRPartner",
		"If it needs DR, choose one of its candidates.",
		finding(AboutClusters, api.FindingSeverityInfo, "A cluster with storage is known to be in no pair, and so "+
			"is each client of it"),
	)
	Stale = declare("Stale",
		"Check the cluster's connection to the hub, and the health of its odf-topology and work-manager addons.",
		warns(InFailover, "The facts about a side are stale, or the answer is not "+
			"[current](api.md#how-old-an-answer-is)", api.LinkHomeAvailability, api.LinkTargetAvailability),
		warns(InPairing, "A side's facts are stale, it is not known to be Available, or a kind that the verdict "+
			"needs cannot be listed"),
	)
	StaleCluster = declare("StaleCluster",
		"Check the cluster's connection to the hub, and the health of its odf-topology and work-manager addons.",
		finding(AboutClusters, api.FindingSeverityWarning, "Clusters with a part in storage or DR are down: one "+
			"finding for each site, with the clients that lose their storage. Or a cluster with storage is stale. It "+
			"is a warning while availability is not known").
			varying("error if paired, else warning"),
	)
	StorageUnhealthy = declare("StorageUnhealthy",
		"Read the Ceph status, and the conditions of the StorageCluster and StorageClient.",
		warns(InFailover, "As `TargetStorageDown`, for the home. Or a side's StorageCluster is in phase `Error`, "+
			"or its client is not ready", api.LinkCephHealth),
		finding(AboutClusters, api.FindingSeverityWarning, "As `TargetStorageDown`. Phase `Error`, which any "+
			"failed reconcile sets, and a client that is not ready are only warnings. Not while the cluster is down").
			varying("error if paired, else warning"),
		warns(InPairing, "A side's StorageCluster or StorageConsumer is not Ready, its StorageClient has failed, "+
			"or Ceph reports `HEALTH_ERR`").
			advising("Repair the storage before you pair it."),
	)
	TargetDown = declare("TargetDown",
		"Bring that cluster back.",
		blocks(InFailover, "The target is lost too, is not Available, or loses its control plane. No target is "+
			"given", api.LinkTargetAvailability),
	)
	TargetFenced = declare("TargetFenced",
		"Do not lift the fence by hand. drtopo runbook --back, with that cluster's name, gives the steps once it "+
			"is safe.",
		blocks(InFailover, "The target is fenced, is meant to be, or has a fence that Ramen has yet to lift",
			api.LinkFencing),
	)
	TargetInvalid = declare("TargetInvalid",
		"Remove the cause that the DRCluster's condition Validated gives, or make it again once it is deleted.",
		blocks(InFailover, "The target's DRCluster is being deleted, or its `Validated` is False or Unknown",
			api.LinkDRClusterStatus),
		finding(AboutApplications, api.FindingSeverityWarning, "As the blocker. A failed validation is not "+
			"reported while the target is down").
			varying("error, or warning until a clean-up or a fence ends"),
	)
	TargetProviderDown = declare("TargetProviderDown",
		"Bring that provider back.",
		blocks(InFailover, "The target's provider is hit too, or is not Available. No target is given",
			api.LinkTargetAvailability),
	)
	TargetStorageDown = declare("TargetStorageDown",
		"Read the Ceph status, and the conditions of the StorageCluster and StorageClient.",
		blocks(InFailover, "The target's provider is in `HEALTH_ERR`, its StorageConsumer is out of service, or "+
			"its StorageClient is `Offboarding` or has failed", api.LinkCephHealth),
	)
	UnconfirmedClient = declare("UnconfirmedClient",
		"Find out whether the client was removed or made again. Its old StorageConsumer may still hold data.",
		finding(AboutClusters, api.FindingSeverityWarning, "The agent on a client's cluster sees no StorageClient "+
			"with its UID"),
	)
	UnknownToMCO = declare("UnknownToMCO",
		"Remove the cause; MCO rejects a MirrorPeer until odf-client-info has the key.",
		finding(AboutClusters, api.FindingSeverityWarning, "As for pairing").
			varying("error if paired, else warning"),
		blocks(InPairing, "MCO's `odf-client-info` lacks a side's key. The message names the cause: an unmanaged "+
			"client of that provider, no `clusterID` label, a dropped claim, a bad odf-info key, or the size cap. "+
			"Before 4.19, MCO needs keys only for clients"),
		warns(InPairing, "MCO's ConfigMap is not at hand, and one of those causes, other than the size cap, is "+
			"seen"),
	)
	UnmanagedClient = declare("UnmanagedClient",
		"Import the client's cluster. It may be in use, and its StorageConsumer holds its data.",
		finding(AboutClusters, api.FindingSeverityWarning, "No ManagedCluster has a client's ID"),
	)
	UnparsableInfo = declare("UnparsableInfo",
		"Repair that key of ConfigMap odf-info; MCO drops the whole cluster over it.",
		finding(AboutClusters, api.FindingSeverityError, "A key of odf-info does not parse, or is past a "+
			"[limit](security.md#limits)"),
	)
	VersionMismatch = declare("VersionMismatch",
		"Upgrade ODF or MCO until both have the same major and minor version.",
		finding(AboutClusters, api.FindingSeverityWarning, "As for pairing. An existing pair goes on replicating, "+
			"and under MCO 4.18 or older it gets no finding").
			varying("error if paired, else warning"),
		blocks(InPairing, "A side's major.minor is below MCO's, or above it where MCO is 4.19 or later"),
	)
)
