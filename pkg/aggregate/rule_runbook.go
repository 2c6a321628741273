package aggregate

import (
	"slices"
	"strings"

	"github.com/odf-topology/odf-topology/api"
)

// move is one application in a runbook. It goes from the direction's home to its target.
type move struct {
	*failover
	// obstacles are the blockers that no step of the runbook removes.
	obstacles []api.Reason
	// asks is what the runbook sets in its spec.
	asks spec
}

var (
	targetHiddenRule = failoverRule{
		code: api.ReasonCodeTargetHidden, application: targetHidden,
		remedy: "Ask someone who may see both clusters of its policy.",
	}
	readinessUnknownRule = failoverRule{
		code: api.ReasonCodeReadinessUnknown, application: readinessUnknown,
		remedy: "Check those links by hand, and then run its commands.",
	}
	sourceDownRule = failoverRule{
		code: api.ReasonCodeSourceDown, application: sourceDown,
		remedy: "Bring that cluster back, or fail over from it.",
	}
	notReadyToReturnRule = failoverRule{
		code: api.ReasonCodeActionInProgress, application: notReadyToReturn, remedy: "Let the failover finish.",
	}
	behindRule = failoverRule{code: api.ReasonCodeSyncBehind, application: tooFarBehind, remedy: remedySyncBehind}
)

// passingBlockers hold during every action, and end by themselves once it is through.
var passingBlockers = []api.ReasonCode{
	api.ReasonCodePeerNotReady, api.ReasonCodeNeverSynced, api.ReasonCodeNotProtected,
}

func newMove(f *failover, removed []api.ReasonCode, rules ...*failoverRule) move {
	m := move{failover: f, obstacles: slices.DeleteFunc(slices.Clone(f.verdict.blockers), func(reason api.Reason) bool {
		return reason.Code == api.ReasonCodeFenceFirst || slices.Contains(removed, reason.Code)
	})}
	own := verdict{blockers: m.obstacles}
	for _, rule := range append(rules, &targetHiddenRule) {
		cluster, message := rule.application(f)
		own.record(f.View, rule, api.ReasonSeverityBlocker, cluster, message)
	}
	if len(own.blockers) == 0 {
		cluster, message := readinessUnknown(f)
		own.record(f.View, &readinessUnknownRule, api.ReasonSeverityBlocker, cluster, message)
	}
	m.obstacles = own.blockers
	return m
}

// moveAway plans a failover. One that is asked for or begun is carried on, and a test is promoted.
func (p *planner) moveAway(app *Application) move {
	f := p.planHit(app)
	removed := []api.ReasonCode{api.ReasonCodeActionNotStarted}
	if app.is(api.WorkloadStateFailingOver) && app.destination() == f.target && !p.loss.interrupts(app) {
		removed = append(removed, api.ReasonCodeActionInProgress)
	}
	// What Ramen asks of a relocation, or only of a test, it does not ask of a failover.
	if app.Refusal != "" && (app.Action == actionRelocate || app.DryRun && !strings.Contains(app.Refusal, "target")) {
		removed = append(removed, api.ReasonCodeActionRefused)
	}
	m := newMove(f, removed)
	m.asks = spec{Action: actionFailover, FailoverCluster: f.target, PreferredCluster: f.home}
	if f.fleet.drClusters.get(f.home, "").isManuallyFenced() {
		return m
	}
	// A fence that cannot be made would only be waited for.
	for _, warning := range f.verdict.warnings {
		if warning.Code == api.ReasonCodeCannotFence {
			warning.Severity = api.ReasonSeverityBlocker
			m.obstacles = append(m.obstacles, warning)
		}
	}
	return m
}

// moveHome plans the relocation of an application to its preferred cluster.
func (p *planner) moveHome(app *Application) move {
	from := app.FailoverCluster
	if home := p.directionOf(app.Policy, app.PreferredCluster); home.target != "" {
		from = home.target
	}
	removed := append([]api.ReasonCode{api.ReasonCodeTargetFenced}, passingBlockers...)
	m := newMove(p.planFrom(from, app), removed, &sourceDownRule, &notReadyToReturnRule, &behindRule)
	if m.target != "" && m.target != app.PreferredCluster {
		// The policy lacks the preferred cluster, which the plan from there says.
		m = newMove(p.planFrom(app.PreferredCluster, app), removed)
	}
	m.asks = spec{Action: actionRelocate, FailoverCluster: m.home, PreferredCluster: m.target}
	return m
}

// isAway is true from the request of a failover until the relocation to the preferred cluster is through.
func (a *Application) isAway() bool {
	if a.Action == actionRelocate {
		return !a.is(api.WorkloadStateRunning)
	}
	return a.runsOn() != a.PreferredCluster ||
		a.Action == actionFailover && !a.DryRun && a.FailoverCluster != a.PreferredCluster
}

func targetHidden(f *failover) (cluster string, message phrase) {
	if f.policy != nil && f.hidesPolicy() {
		message = say("The other cluster of its policy is hidden from you, so no command can name it.")
	}
	return "", message
}

func readinessUnknown(f *failover) (cluster string, message phrase) {
	if !f.verdict.lacksEvidence {
		return "", phrase{}
	}
	links := make([]phrase, len(f.verdict.unchecked))
	for i, link := range f.verdict.unchecked {
		links[i] = value("links", string(link))
	}
	return "", say("Whether Ramen would act is not known. These links cannot be seen: %s.", listOf(links))
}

// sourceDown guards the copy that runs: the way back deletes the other one, and stops this one until the move is done.
func sourceDown(f *failover) (cluster string, message phrase) {
	if f.target != "" && !f.fleet.isSound(f.home) {
		message = say("A relocation needs both clusters, and %s is not known to be up and to reach its storage.",
			f.homeName())
	}
	return f.home, message
}

func notReadyToReturn(f *failover) (cluster string, message phrase) {
	switch app := f.app; {
	case f.verdict.has(api.ReasonCodeActionInProgress) || f.verdict.has(api.ReasonCodeActionRefused):
	case app.Action == actionFailover && !app.isDeployed() && !app.is(api.WorkloadStateDeleting):
		message = say("Its failover, or its test, has not finished.")
	case app.is(api.WorkloadStateCleaningUp) && !app.Available.holds():
		message = f.quote(say("Ramen does not call it available"), app.Available).because("NotAvailable")
	case app.is(api.WorkloadStateCleaningUp) && app.isDiscovered() && !app.isKnownWhole():
		message = say("Ramen does not show that its volumes and objects are restored, so the copy on %s must stay.",
			f.targetName()).because("NotKnownWhole")
	case f.verdict.has(api.ReasonCodeTargetFenced) && f.fleet.needsItsFence(f.target):
		message = f.describeNeededFence(f.target)
	}
	return "", message
}

// tooFarBehind lets a relocation that has begun go on, since its application is stopped already.
func tooFarBehind(f *failover) (cluster string, message phrase) {
	if f.app.IsBehind() && f.policy != nil && !f.app.is(api.WorkloadStateRelocating) {
		message = say("The last sync was %s. A relocation would stop it, and then wait for a final sync.",
			f.describeLag(f.app, f.policy)).because("Relocation")
	}
	return f.home, message
}
