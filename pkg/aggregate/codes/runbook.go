package codes

// The codes that only a runbook gives.
var (
	ReadinessUnknown = declare("ReadinessUnknown",
		"Check those links by hand, and then run its commands.",
		blocks(InRunbook, "Nothing blocks the application, but `ready` is null"),
	)
	SourceDown = declare("SourceDown",
		"Bring that cluster back, or fail over from it.",
		blocks(InRunbook, "On the way back, the cluster that it runs on is not known to be up and to reach its "+
			"storage"),
	)
	TargetHidden = declare("TargetHidden",
		"Ask someone who may see both clusters of its policy.",
		blocks(InRunbook, "The caller may not see the other cluster of its policy"),
	)
)
