package codes

// The codes that only a validation gives.
var (
	DuplicateManifest = declare("DuplicateManifest",
		"Keep one of them.",
		blocks(InManifests, "An earlier manifest has the same kind and name, and another spec"),
	)
	ImmutableField = declare("ImmutableField",
		"Keep the value that is applied, or make a new object under another name.",
		blocks(InManifests, "It edits a MirrorPeer's type or items; a policy's clusters, interval or class "+
			"selectors; or a DRCluster's S3 profile or region; or an application's policy, placement or PVC selector"),
	)
	InvalidManifest = declare("InvalidManifest",
		"Correct the manifest.",
		blocks(InManifests, "The API server or Ramen would refuse it or never act on it, or its spec has an unknown "+
			"field. Or more than 50 "+
			"new MirrorPeers and policies name one cluster"),
	)
)
