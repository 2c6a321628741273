package codes

import (
	"github.com/odf-topology/odf-topology/api"
)

// The codes about what an owner has stated.
var (
	IntervalTooLong = declare("IntervalTooLong",
		"Move the application to a policy with a shorter interval, or state an objective that it can meet.",
		warns(InFailover, "Its policy's interval is no shorter than its `rpo` objective", api.LinkLastSync),
		finding(AboutApplications, api.FindingSeverityWarning, "As the reason"),
	)
	UnreadableAnnotation = declare("UnreadableAnnotation",
		"Correct it: wave takes an integer, rpo and rto a span such as 15m, and accept the codes of warnings, each "+
			"with an optional =2027-03-31.",
		warns(InFailover, "Its `rpo` objective cannot be read, so nothing shows that it is met", api.LinkLastSync),
		finding(AboutClusters, api.FindingSeverityWarning, "An [annotation](drills.md#annotations) of an "+
			"application, a policy or a cluster cannot be read, or accepts what is no warning"),
	)
)
