package findings

import (
	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/causes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/codes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/failover"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/phrase"
)

// reporters have the reasons whose findings wait, give way to another, or are shared with other applications. Any other
// reason with a finding about applications is reported as it stands.
var reporters = map[*codes.Code]func(*audit, *failover.Verdict, codes.Reason){
	codes.PolicyMissing:       reportMissingPolicy,
	codes.PolicyDeleting:      reportOnPolicy,
	codes.PolicyNotValidated:  reportRefusedPolicy,
	codes.ClusterNotInPolicy:  reportOutsidePolicy,
	codes.DRClusterMissing:    reportMissingDRCluster,
	codes.TargetInvalid:       reportInvalidTarget,
	codes.HomeInvalid:         reportInvalidHome,
	codes.ApplicationConflict: reportSharedNamespace,
	codes.ApplicationError:    reportApplicationError,
	codes.NeverSynced:         reportUnprotected,
	codes.NotProtected:        reportUnprotected,
	codes.PeerNotReady:        reportUnreadyPeer,
	codes.TestInProgress:      reportLongTest,
	codes.EvidenceMissing:     reportMissingEvidence,
	codes.PlacementMissing:    reportMissingPlacement,
	codes.TargetGroupNotReady: reportUnreadyGroup,
	codes.TwoPrimaries:        reportAtRest,
	codes.TargetServiceDown:   reportDownService,
	codes.HubOperatorStopped:  reportStoppedOperator,
	codes.VolumeUnhealthy:     reportUnhealthyVolume,
	codes.NoVolumes:           reportNoVolumes,
	codes.NeverCaptured:       reportAtRest,
	codes.CaptureBehind:       reportAtRest,
	codes.SyncBehind:          noteSyncBehind,
	codes.TargetDown:          reportLostTarget,
	codes.TargetProviderDown:  reportLostTarget,
}

// reportReasons makes the findings about an application from its checks.
func (a *audit) reportReasons(f *failover.Verdict) {
	for _, reason := range f.Reasons {
		a.rule = rule{code: reason.Code}
		before := len(a.found)
		if report := reporters[reason.Code]; report != nil {
			report(a, f, reason)
		} else if reason.Code.Finding().In == codes.AboutApplications {
			a.reportOwn(f, reason.Message)
		}
		for i := before; i < len(a.found) && reason.IsAccepted; i++ {
			a.found[i].accept()
		}
	}
}

// reportOwn records a fault of the application itself. Those with the same fault and clusters share one finding.
func (a *audit) reportOwn(f *failover.Verdict, message phrase.Phrase) *Finding {
	d := a.report(message, f.Home, f.Target).hits(f.App).about(f.App)
	d.NamesApplications = true
	return d
}

func reportMissingPolicy(a *audit, f *failover.Verdict, r codes.Reason) {
	a.report(r.Message, f.Home).hits(f.App).about(f.App)
}

func reportOnPolicy(a *audit, f *failover.Verdict, r codes.Reason) {
	a.report(r.Message, f.Policy.Clusters...).hits(f.App).about(f.Policy)
}

// reportRefusedPolicy gives way to a missing DRCluster or a conflict, which are its causes.
func reportRefusedPolicy(a *audit, f *failover.Verdict, r codes.Reason) {
	lacksRecord := f.Policy.Validation.FailsWith(inventory.ReasonNoDRCluster) && f.Reasons.Has(codes.DRClusterMissing)
	if !lacksRecord && !f.Reasons.Has(codes.PolicyConflict) {
		reportOnPolicy(a, f, r)
	}
}

func reportOutsidePolicy(a *audit, f *failover.Verdict, r codes.Reason) {
	a.reportOwn(f, r.Message).about(f.Policy)
}

func reportMissingDRCluster(a *audit, f *failover.Verdict, _ codes.Reason) {
	for _, name := range f.Pair.Names {
		if a.fleet.DRCluster(name) == nil {
			a.report(causes.NoDRCluster(name), name).hits(f.App).about(f.Policy)
		}
	}
}

// reportInvalidTarget yields while the target is down, since its S3 store is then down too.
func reportInvalidTarget(a *audit, f *failover.Verdict, r codes.Reason) {
	if record := a.fleet.DRCluster(f.Target); record.DeletedAt != nil || !f.TargetSide.IsCutOff() {
		// An old home that is back keeps the failure of the outage until Ramen looks again.
		isReturning := f.App.Is(api.WorkloadStateCleaningUp) || f.Reasons.Has(codes.TargetFenced)
		a.report(r.Message, f.Home, f.Target).hits(f.App).about(record).errorIf(record.DeletedAt != nil || !isReturning)
	}
}

// reportLostTarget is for those who do not get the finding about the target's site.
func reportLostTarget(a *audit, f *failover.Verdict, r codes.Reason) {
	if f.TargetSide.Cluster != nil && f.TargetSide.IsCutOff() {
		a.rule = rule{code: codes.StaleCluster}
		a.report(r.Message, f.Target).hits(f.App).errorIf(true).CoveredBy = []string{f.Target, r.Cluster}
	}
}

func reportInvalidHome(a *audit, f *failover.Verdict, r codes.Reason) {
	a.report(r.Message, f.Home).hits(f.App).about(a.fleet.DRCluster(f.Home))
}

func reportSharedNamespace(a *audit, f *failover.Verdict, _ codes.Reason) {
	what := phrase.Naming(phrase.ApplicationRef{Application: f.App},
		phrase.Say("namespace %s", phrase.Quoted("namespace", a.fleet.RivalryOf(f.App).Namespace)),
		phrase.Say("one namespace"))
	a.reportOwn(f, phrase.Say("Several DRPlacementControls protect %s, so Ramen acts on none of them.", what))
}

func reportApplicationError(a *audit, f *failover.Verdict, r codes.Reason) {
	if !hasSideDown(f) {
		a.reportOwn(f, r.Message).errorIf(r.IsBlocker)
	}
}

// reportUnprotected gives way to a finding that names the cause, and itself names a volume that has an error.
func reportUnprotected(a *audit, f *failover.Verdict, r codes.Reason) {
	isExplained := f.Reasons.Has(codes.ClassMissingOnTarget) ||
		r.Code == codes.NotProtected && (f.Reasons.Has(codes.NeverSynced) || f.Reasons.Has(codes.NeverCaptured))
	if isExplained || excusesProtection(f) {
		return
	}
	if volume, found := f.Reasons.Find(codes.VolumeUnhealthy); found {
		r.Message = phrase.Say("%s %s", r.Message, volume.Message)
	}
	a.reportOwn(f, r.Message).errorIf(!isCleaningUp(f))
}

// reportUnreadyPeer is a warning during a clean-up, whose length proves no fault. It gives way to any other finding
// with the same cause.
func reportUnreadyPeer(a *audit, f *failover.Verdict, r codes.Reason) {
	if !f.App.IsDeployed() || hasSideDown(f) || f.Reasons.Has(codes.TargetFenced) ||
		f.Reasons.HasBlocker(codes.Paused) ||
		a.waitsForPerson(f) && f.App.ActionMinutes >= inventory.WaitingMinutes ||
		isCleaningUp(f) && f.App.Is(api.WorkloadStateCleaningUp) {
		return
	}
	a.reportOwn(f, r.Message).errorIf(f.App.Is(api.WorkloadStateRunning) && !f.App.Settling)
}

func reportLongTest(a *audit, f *failover.Verdict, r codes.Reason) {
	if f.App.ActionMinutes >= inventory.TestMinutes {
		a.reportOwn(f, r.Message)
	}
}

// reportMissingEvidence gives way to the findings about a side that is down or stale, and about a kind that cannot be
// listed. Of several gaps, the first in the chain is reported.
func reportMissingEvidence(a *audit, f *failover.Verdict, r codes.Reason) {
	isStale := func(s inventory.Side) bool { return s.HasStorage() && s.IsStale() }
	first, _ := f.Reasons.Find(codes.EvidenceMissing)
	if r.Message.Equal(first.Message) && !excusesProtection(f) && !isStale(f.HomeSide) && !isStale(f.TargetSide) &&
		len(a.fleet.NotListed()) == 0 {
		a.reportOwn(f, r.Message)
	}
}

func hasSideDown(f *failover.Verdict) bool {
	return f.Target != "" && (f.HomeSide.IsCutOff() || f.TargetSide.IsCutOff())
}

// excusesProtection is true while something else explains why Ramen does not call the application protected.
func excusesProtection(f *failover.Verdict) bool {
	isUnderWay := f.App.Settling ||
		(f.App.IsMoving() || f.App.Progression == inventory.ProgressionCleanUp) &&
			!f.App.Protected.FailsWith(inventory.ReasonError)
	return isUnderWay || hasSideDown(f) || f.Reasons.HasBlocker(codes.TargetFenced) ||
		f.App.Is(api.WorkloadStateDeleting)
}

// isCleaningUp is true while Ramen takes the old home back after a failover. That starts only when the old home has
// returned, which may be hours after the action, so a long one is no proof of a fault.
func isCleaningUp(f *failover.Verdict) bool {
	return f.App.Phase == inventory.PhaseFailedOver && f.App.PeerReadiness.Fails() &&
		f.App.Protected.FailsWith(inventory.ReasonProgressing)
}

// findDependentTarget sees a target that is up, and would be lost together with the home.
func findDependentTarget(a *audit, f *failover.Verdict) {
	if f.HasNoTarget() && !f.TargetSide.IsCutOff() {
		a.report(phrase.Say("The loss of %s would also hit %s, the target of its applications.", f.HomeName(),
			f.TargetName()), f.Home, f.Target).hits(f.App).about(f.Policy)
	}
}
