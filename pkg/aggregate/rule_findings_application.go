package aggregate

import (
	"strconv"

	"github.com/odf-topology/odf-topology/api"
)

// maxNamed is how many applications a message names.
const maxNamed = 3

var applicationFindingRules = []findingRule{
	{
		code: api.FindingCodePolicyMissing, severity: api.FindingSeverityError, application: findMissingPolicy,
		remedy: remedyPolicyMissing,
	},
	{
		code: api.FindingCodePolicyDeleting, severity: api.FindingSeverityError, application: findDeletingPolicy,
		remedy: remedyPolicyDeleting,
	},
	{
		code: api.FindingCodePolicyNotValidated, severity: api.FindingSeverityError, application: findRefusedPolicy,
		remedy: remedyPolicyNotValidated,
	},
	{
		code: api.FindingCodeClusterNotInPolicy, severity: api.FindingSeverityError, application: findOutsidePolicy,
		remedy: remedyClusterNotInPolicy,
	},
	{
		code: api.FindingCodeDRClusterMissing, severity: api.FindingSeverityError, application: findMissingDRCluster,
		remedy: remedyDRClusterMissing,
	},
	{
		code: api.FindingCodeTargetInvalid, severity: api.FindingSeverityWarning, application: findInvalidTarget,
		remedy: remedyTargetInvalid,
	},
	{
		code: api.FindingCodeApplicationDeleting, severity: api.FindingSeverityError, remedy: remedyApplicationDeleting,
		application: findBlocker(api.ReasonCodeApplicationDeleting),
	},
	{
		code: api.FindingCodeApplicationConflict, severity: api.FindingSeverityError, application: findSharedNamespace,
		remedy: remedyApplicationConflict,
	},
	{
		code: api.FindingCodeApplicationError, severity: api.FindingSeverityWarning, application: findApplicationError,
		remedy: remedyApplicationError,
	},
	{
		code: api.FindingCodeNeverSynced, severity: api.FindingSeverityWarning, application: findNeverSynced,
		remedy: remedyNeverSynced,
	},
	{
		code: api.FindingCodeNotProtected, severity: api.FindingSeverityWarning, application: findNotProtected,
		remedy: remedyNotProtected,
	},
	{
		code: api.FindingCodePeerNotReady, severity: api.FindingSeverityWarning, application: findUnreadyPeer,
		remedy: remedyPeerNotReady,
	},
	{
		code: api.FindingCodeTargetDependsOnHome, severity: api.FindingSeverityError, application: findDependentTarget,
		remedy: "Protect the applications on a cluster that has its control plane and its storage elsewhere.",
	},
}

// reportOwn records a fault of the application itself. Those with the same fault and cluster share one finding.
func (a *audit) reportOwn(f *failover, message phrase) *draft {
	d := a.report(message, f.home, f.target).hits(f.app).about(f.app)
	d.namesApplications = true
	return d
}

func (v View) listApplications(apps []*Application) phrase {
	var names []phrase
	for _, app := range apps {
		if len(names) < maxNamed && v.seesApplication(app) {
			names = append(names, value("applications", app.Key()))
		}
	}
	rest := value("moreApplications", strconv.Itoa(len(apps)-len(names)))
	switch {
	case len(names) == len(apps):
	case len(apps) == 1:
		return phrase{"One application", rest.params}
	case len(names) == 0:
		return say("%s applications", rest)
	default:
		names = append(names, say("%s more", rest))
	}
	return listOf(names)
}

// blocker gives the message of one of the failover's blockers.
func (f *failover) blocker(code api.ReasonCode) (message phrase, found bool) {
	for _, reason := range f.verdict.blockers {
		if reason.Code == code {
			return messageOf(reason), true
		}
	}
	return phrase{}, false
}

func findMissingPolicy(a *audit, f *failover) {
	if message, found := f.blocker(api.ReasonCodePolicyMissing); found {
		a.report(message, f.home).hits(f.app).about(f.app)
	}
}

func findDeletingPolicy(a *audit, f *failover) {
	if message, found := f.blocker(api.ReasonCodePolicyDeleting); found {
		a.report(message, f.policy.Clusters...).hits(f.app).about(f.policy)
	}
}

func findRefusedPolicy(a *audit, f *failover) {
	message, found := f.blocker(api.ReasonCodePolicyNotValidated)
	if !found || f.policy.Validation.failsWith(reasonNoDRCluster) && f.verdict.has(api.ReasonCodeDRClusterMissing) {
		return
	}
	// A conflict has a finding of its own.
	if _, conflicts := a.fleet.conflictOf(f.policy); !conflicts || f.target == "" {
		a.report(message, f.policy.Clusters...).hits(f.app).about(f.policy)
	}
}

func findOutsidePolicy(a *audit, f *failover) {
	if message, found := f.blocker(api.ReasonCodeClusterNotInPolicy); found {
		a.reportOwn(f, message).about(f.policy)
	}
}

func findMissingDRCluster(a *audit, f *failover) {
	if !f.verdict.has(api.ReasonCodeDRClusterMissing) {
		return
	}
	for _, name := range f.pair.names {
		if a.fleet.drClusters.get(name, "") == nil {
			clusters := []string{name}
			if !a.sees(name) {
				clusters = append(clusters, f.home)
			}
			a.report(a.describeNoDRCluster(name), clusters...).hits(f.app).about(f.policy)
		}
	}
}

// findInvalidTarget yields while the target is down, since its S3 store is then down too.
func findInvalidTarget(a *audit, f *failover) {
	message, found := f.blocker(api.ReasonCodeTargetInvalid)
	if !found {
		return
	}
	if record := a.fleet.drClusters.get(f.target, ""); record.DeletedAt != nil || !f.targetSide.isCutOff() {
		// An old home that is back keeps the failure of the outage until Ramen looks again.
		isReturning := f.app.is(api.WorkloadStateCleaningUp) || f.verdict.has(api.ReasonCodeTargetFenced)
		a.report(message, f.home, f.target).hits(f.app).about(record).errorIf(record.DeletedAt != nil || !isReturning)
	}
}

// findBlocker reports a blocker as it stands.
func findBlocker(code api.ReasonCode) func(*audit, *failover) {
	return func(a *audit, f *failover) {
		if message, found := f.blocker(code); found {
			a.reportOwn(f, message)
		}
	}
}

func findSharedNamespace(a *audit, f *failover) {
	if !f.verdict.has(api.ReasonCodeApplicationConflict) {
		return
	}
	what := say("one namespace")
	if a.seesApplication(f.app) {
		what = say("namespace %s", quoted("namespace", a.fleet.rivalryOf(f.part, f.app).namespace))
	}
	a.reportOwn(f, say("Several DRPlacementControls protect %s, so Ramen acts on none of them.", what))
}

func (f *failover) hasSideDown() bool {
	return f.target != "" && (f.homeSide.isCutOff() || f.targetSide.isCutOff())
}

func findApplicationError(a *audit, f *failover) {
	isError := f.verdict.has(api.ReasonCodeApplicationError)
	if _, message := applicationError(f); !message.isEmpty() && !f.hasSideDown() && (isError || !f.isBlocked()) {
		a.reportOwn(f, message).errorIf(isError)
	}
}

// excusesProtection is true while something else explains why Ramen does not call the application protected.
func (f *failover) excusesProtection() bool {
	isUnderWay := f.app.Settling ||
		(f.app.isMoving() || f.app.Progression == progressionCleanUp) && !f.app.Protected.failsWith(reasonError)
	return isUnderWay || f.hasSideDown() || f.verdict.has(api.ReasonCodeTargetFenced) ||
		f.app.is(api.WorkloadStateDeleting)
}

// isCleaningUp is true while Ramen takes the old home back after a failover. That starts only when the old home has
// returned, which may be hours after the action, so a long one is no proof of a fault.
func (f *failover) isCleaningUp() bool {
	return f.app.Phase == phaseFailedOver && f.app.PeerReadiness.fails() && f.app.Protected.failsWith(reasonProgressing)
}

func findNeverSynced(a *audit, f *failover) {
	if message, found := f.blocker(api.ReasonCodeNeverSynced); found && !f.excusesProtection() {
		a.reportOwn(f, message).errorIf(!f.isCleaningUp())
	}
}

func findNotProtected(a *audit, f *failover) {
	if _, message := notProtected(f); !message.isEmpty() && !f.excusesProtection() &&
		!f.verdict.has(api.ReasonCodeNeverSynced) {
		a.reportOwn(f, message).errorIf(!f.isCleaningUp())
	}
}

// findUnreadyPeer is a warning during a clean-up, whose length proves no fault. It gives way to any other finding with
// the same cause.
func findUnreadyPeer(a *audit, f *failover) {
	message, found := f.blocker(api.ReasonCodePeerNotReady)
	if !found || !f.app.isDeployed() || f.hasSideDown() || f.verdict.has(api.ReasonCodeTargetFenced) ||
		f.verdict.has(api.ReasonCodePaused) || f.waitsForPerson() && f.app.ActionMinutes >= waitingMinutes ||
		f.isCleaningUp() && f.app.is(api.WorkloadStateCleaningUp) {
		return
	}
	a.reportOwn(f, message).errorIf(f.app.is(api.WorkloadStateRunning) && !f.app.Settling)
}

// findDependentTarget sees a target that is up, and would be lost together with the home.
func findDependentTarget(a *audit, f *failover) {
	if f.verdict.hasNoTarget && !f.targetSide.isCutOff() {
		a.report(say("The loss of %s would also hit %s, the target of its applications.", f.homeName(),
			f.targetName()), f.home, f.target).hits(f.app).about(f.policy)
	}
}
