package codes

import "github.com/odf-topology/odf-topology/api"

// The codes about policies, MirrorPeers and replication.
var (
	ClusterNotInPolicy = declare("ClusterNotInPolicy",
		"Enrol the application under a policy of the cluster that it runs on.",
		blocks(InFailover, "The home is not one of the policy's clusters", api.LinkPolicyStatus),
		finding(AboutApplications, api.FindingSeverityError, "As the blocker"),
		blocks(InManifests, "An application's preferred or failover cluster is not one of its policy's").
			advising("Name a cluster of the policy, or another policy."),
	)
	DanglingPeerRef = declare("DanglingPeerRef",
		"Bring back the cluster or its storage. If it is gone for good, follow Red Hat's guide to replacing a "+
			"cluster.",
		warns(InFailover, "The pair's MirrorPeer names storage that a side does not have", api.LinkMirrorPeer),
		finding(AboutPairs, api.FindingSeverityError, "A MirrorPeer or policy names a cluster, or storage, that "+
			"is known not to be there"),
		blocks(InManifests, "It names a cluster that does not exist, or a `storageClusterRef` that the cluster "+
			"does not have").
			advising("Use the names that the pairing answer gives."),
	)
	DuplicateMirrorPeer = declare("DuplicateMirrorPeer",
		"They share Ramen's bucket, and deleting either can take the bucket away. Leave both until it is backed "+
			"up.",
		finding(AboutPairs, api.FindingSeverityError, "Two MirrorPeers join the same two clusters"),
		blocks(InManifests, "Another MirrorPeer joins the same two clusters").
			advising("Keep one MirrorPeer for the pair."),
	)
	MirrorPeerMissing = declare("MirrorPeerMissing",
		"Make the MirrorPeer again, as the pairing answer gives it.",
		warns(InFailover, "As the finding", api.LinkMirrorPeer),
		finding(AboutPairs, api.FindingSeverityError, "A policy on ODF storage has no MirrorPeer. The peer "+
			"classes and the names of the S3 profiles tell ODF from other storage"),
		blocks(InManifests, "A policy on ODF storage has no MirrorPeer").
			advising("Add the pair's MirrorPeer, as the pairing answer gives it."),
	)
	MirroringUnhealthy = declare("MirroringUnhealthy",
		"On the provider, read the rbd-mirror pod's log, the mirroring status of the pool or RADOS namespace, and "+
			"the StorageClusterPeer.",
		warns(InFailover, "As the finding, on either side", api.LinkMirroringHealth),
		finding(AboutPairs, api.FindingSeverityWarning, "Regional-DR, and Ceph reports `WARNING` or `ERROR` for a "+
			"side's mirroring, or its provider's StorageClusterPeer has failed. From ODF 4.19 the client's RADOS "+
			"namespace counts, and before that the pool").
			varying("error on `ERROR` or a failed peer, else warning"),
	)
	NetworkDegraded = declare("NetworkDegraded",
		"Read the conditions of the cluster's submariner addon, and run subctl diagnose.",
		warns(InFailover, "As the finding, on either side", api.LinkNetwork),
		finding(AboutPairs, api.FindingSeverityWarning, "Regional-DR, and the Submariner addon of a side or of "+
			"its provider reports a fault"),
	)
	NoPublicEndpoint = declare("NoPublicEndpoint",
		"Annotate its StorageCluster with ocs.openshift.io/api-server-exported-address, unless the other site can "+
			"reach its own endpoint.",
		finding(AboutPairs, api.FindingSeverityWarning, "As for pairing"),
		warns(InPairing, "RDR, a provider exports no address, and MCO has yet to peer the two providers over "+
			"their addresses. It does that from 4.19, and on 4.18 for clients"),
	)
	NoReplicationClass = declare("NoReplicationClass",
		"Check that both sides have a VolumeReplicationClass with the policy's interval and one replication ID.",
		warns(InFailover, "As the finding", api.LinkPolicyStatus),
		finding(AboutPairs, api.FindingSeverityWarning, "Regional-DR, and an RBD peer class has no replication "+
			"ID, so Ceph does not mirror its new volumes"),
	)
	PairNotReady = declare("PairNotReady",
		"Read that object's status message or conditions.",
		warns(InFailover, "The pair's MirrorPeer is not ready, or is being deleted", api.LinkMirrorPeer),
		finding(AboutPairs, api.FindingSeverityWarning, "A MirrorPeer is being deleted, has a failed condition, "+
			"or is in a phase other than `Ready`, `ExchangedSecret` or `S3ProfileSynced`. Or a policy with no "+
			"applications is not validated"),
	)
	PolicyConflict = declare("PolicyConflict",
		"Leave each Metro cluster in one policy, and give its common classes equal storage IDs.",
		warns(InFailover, "As the finding", api.LinkPolicyStatus),
		finding(AboutPairs, api.FindingSeverityError, "A cluster is in a Metro policy and in another, or a policy "+
			"has both sync and async classes. Ramen may still call the policy validated"),
		blocks(InManifests, "A cluster would be in a Metro policy and in another").
			advising("Leave each Metro cluster in one policy."),
	)
	PolicyDeleting = declare("PolicyDeleting",
		"A deletion cannot be undone: move its applications to a new policy.",
		blocks(InFailover, "The application's DRPolicy is being deleted", api.LinkPolicyStatus),
		finding(AboutApplications, api.FindingSeverityError, "As the blocker"),
		blocks(InManifests, "An application's policy is being deleted").
			advising("Name another policy."),
	)
	PolicyMissing = declare("PolicyMissing",
		"Make the DRPolicy again, with the same name, clusters and interval.",
		blocks(InFailover, "The application's DRPolicy does not exist", api.LinkPolicyStatus),
		finding(AboutApplications, api.FindingSeverityError, "As the blocker"),
		blocks(InManifests, "An application's policy does not exist").
			advising("Name a policy that exists, or add its manifest."),
	)
	PolicyNotValidated = declare("PolicyNotValidated",
		"Remove the cause that the DRPolicy's condition Validated gives.",
		blocks(InFailover, "The condition `Validated` of the application's DRPolicy is False or Unknown",
			api.LinkPolicyStatus),
		finding(AboutApplications, api.FindingSeverityError, "As the blocker, unless `PolicyConflict` explains it"),
		warns(InManifests, "An application's policy is not validated"),
	)
	PolicyWithoutPeerClasses = declare("PolicyWithoutPeerClasses",
		"Give both sides a StorageClass of one name with a storage ID and, for Regional-DR, a replication or "+
			"snapshot class for it.",
		finding(AboutPairs, api.FindingSeverityWarning, "Ramen 4.18 or later has found no peer class for a "+
			"policy. It can still match volumes by their provisioner"),
	)
)
