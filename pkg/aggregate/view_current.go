package aggregate

import (
	"slices"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/codes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/failover"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/phrase"
)

// NotCurrent returns the view of facts that may no longer hold. Good news then reads as unknown, and bad news stays.
func (v View) NotCurrent() View {
	v.notCurrent = true
	return v
}

var notCurrentReason = codes.Reason{
	Code:    codes.Stale,
	Message: phrase.Say("Nothing was being collected from the hub at this time.").Because("NotCurrent"),
	Remedy:  "Read the service's /status, or ask the hub itself with drtopo --direct.",
}

// withAge gives a copy, since what a part keeps outlives its being current.
func (v View) withAge(verdict *failover.Verdict) *failover.Verdict {
	if !v.notCurrent || verdict.Protection != api.ProtectionProtected && !verdict.CouldFailOver() {
		return verdict
	}
	aged := *verdict
	aged.Reasons, aged.NeedsOnlyFence = append(slices.Clone(aged.Reasons), notCurrentReason), false
	if aged.Protection == api.ProtectionProtected {
		aged.Protection = api.ProtectionUnknown
	}
	if generic.IsTrue(aged.Ready) {
		aged.Ready = nil
	}
	return &aged
}

func (v View) checkWithAge(check api.Check) api.Check {
	if v.notCurrent && check.Result == api.CheckResultPassed {
		check.Result, check.Message = api.CheckResultUnknown, "Not current. When last seen: "+check.Message
	}
	return check
}

func (v View) countsWithAge(counts api.ProtectionCounts) api.ProtectionCounts {
	if v.notCurrent {
		counts.Unknown, counts.Protected = counts.Unknown+counts.Protected, 0
	}
	return counts
}
