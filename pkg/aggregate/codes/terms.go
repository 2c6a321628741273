package codes

import (
	"github.com/odf-topology/odf-topology/api"
)

// Verdicts says what each value of protection, rpo and state means.
var Verdicts = []Term{
	{
		"Protection", string(api.ProtectionProtected), "Every check that is needed has passed, and none warns. Read " +
			"it together with the links that are unchecked",
	},
	{
		"Protection", string(api.ProtectionAtRisk),
		"It would come back, and a check has a warning that nobody has accepted",
	},
	{
		"Protection", string(api.ProtectionUnknown),
		"Nothing has failed, and a check that is needed has no evidence, or the answer is not current",
	},
	{
		"Protection", string(api.ProtectionUnprotected),
		"A check has failed: it could not fail over, or would lose too much",
	},
	{"RPO", string(api.RPOMet), "Its last sync is at most two intervals old, and within its objective"},
	{"RPO", string(api.RPOWarning), "Its last sync is over two intervals old"},
	{"RPO", string(api.RPOCritical), "Its last sync is older than its objective, or with none three intervals old"},
	{"RPO", string(api.RPONotApplicable), "Nothing is synced at an interval, as in Metro-DR"},
	{"RPO", string(api.RPOUnknown), "It has no usable sync time, or no policy"},
	{"State", string(api.WorkloadStateEnrolling), "Ramen has yet to deploy it"},
	{"State", string(api.WorkloadStateRunning), "It is at rest on a cluster that is up"},
	{"State", string(api.WorkloadStateDown), "Its cluster is down or fenced, or its provider is down"},
	{"State", string(api.WorkloadStateRequested), "Ramen has not begun the action that is asked for"},
	{"State", string(api.WorkloadStateRefused), "Ramen says that it cannot begin the action"},
	{"State", string(api.WorkloadStateFailingOver), "It does not serve on the new cluster yet"},
	{"State", string(api.WorkloadStateRelocating), "It is being moved, and does not serve on the new cluster yet"},
	{"State", string(api.WorkloadStateCleaningUp), "It serves, and the other cluster is not clean yet"},
	{"State", string(api.WorkloadStateTesting), "A test failover runs beside the real copy, and nothing is replicated"},
	{"State", string(api.WorkloadStateDeleting), "Ramen is removing its protection"},
	{"State", string(api.WorkloadStateUnknown), "Its status is missing or new, or nothing says that its cluster is up"},
}

// Links says when the check of each passes.
var Links = map[api.Link]string{
	api.LinkApplicationStatus:  "it is at rest, and Available, PeerReady and Protected are True for its present spec",
	api.LinkRamenRelease:       "MCO's version is known",
	api.LinkPlacement:          "its Placement exists, and is not being deleted",
	api.LinkHubOperator:        "Ramen on the hub has noted the last syncs of the home's group",
	api.LinkPolicyStatus:       "its policy is validated",
	api.LinkDRClusterStatus:    "both DRClusters are validated. That of a home which is down need only exist",
	api.LinkFencing:            "a Metro home is fenced. Nothing shows beforehand whether a fence will work",
	api.LinkHomeAvailability:   "the home and its provider are up, accepted and reported on",
	api.LinkTargetAvailability: "the target and its provider are up, accepted and reported on",
	api.LinkTargetGroup:        "the target's VolumeReplicationGroup is Secondary at its generation",
	api.LinkTargetServices: "the target's agent finds Ramen's operator and ODF's S3 store available, and Velero " +
		"if objects are captured",
	api.LinkMirrorPeer:      "MCO has set up the MirrorPeer",
	api.LinkCephHealth:      "both agents report HEALTH_OK or HEALTH_WARN",
	api.LinkStorageHealth:   "the health of storage other than ODF is known, which it never is",
	api.LinkMirroringHealth: "both agents report OK for Ceph's mirroring",
	api.LinkNetwork:         "Submariner reports a connection on both sides",
	api.LinkVolumes:         "each volume has a peer class and no error, and the agent sees no PVC that is left out",
	api.LinkObjects:         "the last capture is at most two of its intervals old, and of the group's present spec",
	api.LinkLastSync:        "its rpo is Met",
}

// Term is one value of a field.
type Term struct{ Field, Name, Means string }
