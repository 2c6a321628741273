package findings

import (
	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/codes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/failover"
	"github.com/odf-topology/odf-topology/pkg/aggregate/phrase"
)

// reportAtRest waits while an action, an outage or an enrolment explains a fault.
func reportAtRest(a *audit, f *failover.Verdict, r codes.Reason) {
	if !excusesProtection(f) {
		a.reportOwn(f, r.Message)
	}
}

// errorAtRest leaves a warning while a cluster is coming back, or a view may be late.
func (d *Finding) errorAtRest(f *failover.Verdict) {
	if f.App.Settling || f.App.PeerReadiness.Fails() || f.Reasons.Has(codes.TargetFenced) {
		d.Severity = api.FindingSeverityWarning
	}
}

func reportMissingPlacement(a *audit, f *failover.Verdict, r codes.Reason) {
	if !f.Reasons.Has(codes.ApplicationDeleting) {
		a.reportOwn(f, r.Message)
	}
}

// reportUnreadyGroup gives way to Ramen's own word on the peer, and to a service whose loss is the cause.
func reportUnreadyGroup(a *audit, f *failover.Verdict, r codes.Reason) {
	isEnrolling := f.App.Action == "" && f.App.Settling
	if !isEnrolling && !f.Reasons.Has(codes.PeerNotReady) && !f.Reasons.Has(codes.TargetServiceDown) {
		a.reportOwn(f, r.Message).errorAtRest(f)
	}
}

func reportDownService(a *audit, f *failover.Verdict, r codes.Reason) {
	a.report(r.Message, f.Target).hits(f.App).errorAtRest(f)
}

func reportStoppedOperator(a *audit, f *failover.Verdict, _ codes.Reason) {
	a.reportOwn(f, phrase.Say("The syncs or captures go on, and Ramen on the hub has not noted that for over two "+
		"intervals. It would act on no failover."))
}

func reportUnhealthyVolume(a *audit, f *failover.Verdict, r codes.Reason) {
	if !f.Reasons.Has(codes.NeverSynced) && !f.Reasons.Has(codes.NotProtected) {
		reportAtRest(a, f, r)
	}
}

func reportNoVolumes(a *audit, f *failover.Verdict, r codes.Reason) {
	a.reportOwn(f, r.Message).errorIf(f.Protection == api.ProtectionUnprotected && f.HomeSide.LastProtection() != nil &&
		!f.App.Settling)
}
