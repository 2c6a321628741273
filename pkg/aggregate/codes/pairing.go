package codes

// The codes that only a pairing gives.
var (
	AlreadyPaired = declare("AlreadyPaired",
		"Choose another cluster. Taking that pair apart would end the protection of its applications.",
		blocks(InPairing, "A MirrorPeer joins a side to a third cluster"),
	)
	AmbiguousIdentity = declare("AmbiguousIdentity",
		"Detach the ManagedCluster that is a leftover or a second import, or correct its clusterID label.",
		blocks(InPairing, "Another cluster has a side's ID"),
	)
	ExternalRDR = declare("ExternalRDR",
		"Connect both to one stretched Ceph cluster for Metro-DR, or use internal storage.",
		blocks(InPairing, "RDR, and one side or both use an external Ceph"),
	)
	KindUnknown = declare("KindUnknown",
		"Ask a service or files that have that kind.",
		warns(InPairing, "The files hold no MirrorPeer or no DRPolicy, so a pair that exists would go unseen"),
		blocks(InManifests, "A kind that the verdict needs cannot be listed. A warning if files merely hold no "+
			"object of it"),
	)
	MCOVersionUnknown = declare("MCOVersionUnknown",
		"Install MCO on the hub, or give --mco-version.",
		warns(InPairing, "MCO's version, or a side's, is not known"),
	)
	MetroPolicyConflict = declare("MetroPolicyConflict",
		"Use that policy, or choose another cluster.",
		blocks(InPairing, "A side is in another policy, and either that policy or this pairing is Metro"),
	)
	MissingFSID = declare("MissingFSID",
		"Wait until Ceph is up and the StorageCluster has reconciled.",
		blocks(InPairing, "A side's storage reports no FSID"),
	)
	MixedStorageIDs = declare("MixedStorageIDs",
		"Give every common class the same storage ID on both sides, or rename those that differ.",
		blocks(InPairing, "MDR, and only some common classes have equal storage IDs. Ramen refuses a policy with "+
			"both sync and async classes"),
	)
	MultipleStorage = declare("MultipleStorage",
		"Leave the side with one StorageCluster or one provider, and odf-info with one key.",
		blocks(InPairing, "A side has storage on several providers, or its provider's cluster has several "+
			"odf-info keys"),
	)
	NoCommonStorageClass = declare("NoCommonStorageClass",
		"Give both a StorageClass with the same name and provisioner and a ramendr.openshift.io/storageid label.",
		blocks(InPairing, "Both sides' classes are known, and none has the same name and the same supported "+
			"provisioner. A client's class also needs a storage ID. Not for two external clusters"),
	)
	NoLocalClient = declare("NoLocalClient",
		"Pair its clients instead, or onboard a local client.",
		blocks(InPairing, "A side is a provider with only remote clients, for which MCO keeps no key"),
	)
	NoStorage = declare("NoStorage",
		"Install ODF on it, or make it a client of a provider that this hub manages.",
		blocks(InPairing, "A side is neither a provider nor a client. Storage other than ODF cannot be judged"),
	)
	NotDROptimized = declare("NotDROptimized",
		"Migrate its OSDs to bluestore-rdr, or upgrade to ODF 4.18.",
		blocks(InPairing, "RDR on ODF 4.17, and a side's OSDs are not optimized for it"),
		warns(InPairing, "RDR on ODF 4.17, and it is not known whether a side's OSDs are optimized"),
	)
	NotJoined = declare("NotJoined",
		"Finish importing the cluster.",
		blocks(InPairing, "A side has not joined the hub"),
	)
	PairDeleting = declare("PairDeleting",
		"Wait until the deletion is through, and ask again.",
		blocks(InPairing, "Their MirrorPeer is being deleted, or each of their policies is"),
	)
	PairExists = declare("PairExists",
		"Keep that MirrorPeer, and apply only a policy that they lack.",
		warns(InPairing, "These two have a MirrorPeer. No second one is offered, since duplicates share Ramen's "+
			"bucket"),
	)
	PeerKindMismatch = declare("PeerKindMismatch",
		"Pair a client with a client, or an external cluster with an external one.",
		blocks(InPairing, "One side is a client, local or remote, and the other is not"),
	)
	ProviderAlreadyPeered = declare("ProviderAlreadyPeered",
		"Choose a partner on the provider that it already mirrors to.",
		blocks(InPairing, "RDR, and a side's provider already mirrors to a third provider, which MCO would "+
			"overwrite"),
	)
	SharedProvider = declare("SharedProvider",
		"Choose a partner with another provider.",
		blocks(InPairing, "Both sides get their storage from one cluster, and that cluster is one of them, or the "+
			"release is before 4.19 or not known"),
		warns(InPairing, "Two remote clients of one provider, from 4.19. The pair survives the loss of a client, "+
			"but not of the provider"),
	)
	StorageClassesUnknown = declare("StorageClassesUnknown",
		"Enable the odf-topology addon on the cluster.",
		warns(InPairing, "A side has no agent, so its classes could not be compared"),
	)
	StorageIDsDiffer = declare("StorageIDsDiffer",
		"Give both the same RADOS namespace or subvolume group.",
		blocks(InPairing, "MDR, both sides have storage IDs, and no common class has an equal one"),
	)
	VersionSkew = declare("VersionSkew",
		"Upgrade the older side.",
		warns(InPairing, "The sides differ in major.minor, and no blocker says so"),
	)
)
