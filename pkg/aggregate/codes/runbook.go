package codes

// The codes that only a runbook gives.
var (
	ReadinessUnknown = declare("ReadinessUnknown",
		"Check those links by hand, and then run its commands.",
		blocks(InRunbook, "Nothing blocks the application, but `ready` is null"),
	)
	SourceDown = declare("SourceDown",
		"Bring that cluster back, or fail over from it.",
		blocks(InRunbook,
			"In a relocation or a test, the cluster that it runs on is not known to be up and to reach its "+
				"storage"),
	)
	NotInSync = declare("NotInSync",
		"Put that right first. If the cluster must be left now and the loss is bearable, fail over instead.",
		blocks(InRunbook, "A relocation or a test would not find all its data and objects on the target, or nothing "+
			"shows that it would"),
	)
	CannotTest = declare("CannotTest",
		"Drill with a relocation, or with a real failover.",
		blocks(InRunbook, "Ramen has test failovers from 4.22, for Regional-DR. An older one would fail over for real"),
	)
	TargetHidden = declare("TargetHidden",
		"Ask someone who may see both clusters of its policy.",
		blocks(InRunbook, "The caller may not see the other cluster of its policy"),
	)
)
