package aggregate

import (
	"slices"

	"github.com/odf-topology/odf-topology/api"
)

// NotCurrent returns the view of facts that may no longer hold. Good news then reads as unknown, and bad news stays.
func (v View) NotCurrent() View {
	v.notCurrent = true
	return v
}

var notCurrentReason = newReason(api.ReasonCodeStale, api.ReasonSeverityWarning, "",
	say("Nothing was being collected from the hub at this time.").because("NotCurrent"),
	"Read the service's /status, or ask the hub itself with drtopo --direct.")

// withAge is applied to an answer last, since what is kept of a part outlives its being current.
func (v View) withAge(app api.Application) api.Application {
	if !v.notCurrent {
		return app
	}
	if app.Protection == api.ProtectionProtected || isTrue(app.Failover.Ready) {
		app.Failover.Reasons = append(slices.Clone(app.Failover.Reasons), notCurrentReason)
	}
	if app.Protection == api.ProtectionProtected {
		app.Protection = api.ProtectionUnknown
	}
	if isTrue(app.Failover.Ready) {
		app.Failover.Ready = nil
	}
	return app
}

func (v View) countsWithAge(counts api.ProtectionCounts) api.ProtectionCounts {
	if v.notCurrent {
		counts.Unknown, counts.Protected = counts.Unknown+counts.Protected, 0
	}
	return counts
}
