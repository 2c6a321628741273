package v1alpha1

// The reasons of the Available condition. The false ones are also reasons of Degraded.
const (
	ReasonReported = "Reported"
	// ReasonReportTooLarge means that the hub's API server cannot store the latest content.
	ReasonReportTooLarge = "ReportTooLarge"
	// ReasonClusterUnreadable means that the agent cannot follow some kind on its own cluster.
	ReasonClusterUnreadable = "ClusterUnreadable"
)

// The reasons of the Progressing condition.
const (
	ReasonSettled = "Settled"
	// ReasonAwaitingInfo means that a StorageCluster has no key in odf-info yet.
	ReasonAwaitingInfo = "AwaitingInfo"
	// ReasonAwaitingFSID means that the agent wrote a key before Ceph had reported its FSID.
	ReasonAwaitingFSID = "AwaitingFSID"
)

// The reasons of the Degraded condition.
const (
	ReasonAsExpected = "AsExpected"
	// ReasonClaimMismatch means that the ClusterClaim does not name odf-info, and the agent may not change it.
	ReasonClaimMismatch = "ClaimMismatch"
	// ReasonInfoAmbiguous means that several namespaces hold an odf-info, and nothing says which is ODF's.
	ReasonInfoAmbiguous = "InfoAmbiguous"
	// ReasonInfoUnmaintained means that the agent wrote odf-info, and now only observes.
	ReasonInfoUnmaintained = "InfoUnmaintained"
	// ReasonWriteFailed means that the agent could not write odf-info or the claim.
	ReasonWriteFailed = "WriteFailed"
	// ReasonBadSettings means that the settings ConfigMap is not in force. It also makes Available false
	// if the agent has had no good settings since it started.
	ReasonBadSettings = "BadSettings"
	// ReasonCRDOutdated means that the hub's StorageReport CRD is older than the agent, and refuses its content.
	ReasonCRDOutdated = "CRDOutdated"
)
