package aggregate

import (
	"slices"

	"github.com/odf-topology/odf-topology/api"
)

// move is one application in a runbook. It goes from the direction's home to its target.
type move struct {
	*failover
	// obstacles are the blockers that no step of the runbook removes.
	obstacles []api.Reason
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
	actionInProgressRule = failoverRule{
		code: api.ReasonCodeActionInProgress, application: actionInProgress, remedy: "Let the failover finish.",
	}
)

// passingBlockers hold during every action, and end by themselves once it is through.
var passingBlockers = []api.ReasonCode{
	api.ReasonCodePeerNotReady, api.ReasonCodeNeverSynced, api.ReasonCodeNotProtected,
}

func newMove(f *failover, removed []api.ReasonCode, rules ...*failoverRule) move {
	m := move{f, slices.DeleteFunc(slices.Clone(f.verdict.blockers), func(reason api.Reason) bool {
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

// moveAway plans a failover. One that Ramen has begun is carried on.
func (p *planner) moveAway(app *Application) move {
	f := p.planHit(app)
	var removed []api.ReasonCode
	if app.Action == actionFailover && app.isMoving() && app.destination() == f.target {
		removed = passingBlockers
	}
	m := newMove(f, removed)
	if f.fleet.drClusters.get(f.home, "").isManuallyFenced() {
		return m
	}
	// A fence that fails would stop the runbook for every other application too.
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
	m := newMove(p.planFrom(from, app), removed, &sourceDownRule, &actionInProgressRule)
	if m.target != "" && m.target != app.PreferredCluster {
		// The policy lacks the preferred cluster, which the plan from there says.
		return newMove(p.planFrom(app.PreferredCluster, app), removed)
	}
	return m
}

// isAway is true from a failover until the relocation to the preferred cluster is through.
func (a *Application) isAway() bool {
	if a.Action == actionRelocate {
		return a.Phase != "Relocated" || a.Progression != progressionCompleted
	}
	return a.Action == actionFailover && !a.DryRun && a.FailoverCluster != a.PreferredCluster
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

func sourceDown(f *failover) (cluster string, message phrase) {
	if f.target != "" && f.homeSide.isCutOff() {
		message = say("A relocation needs both clusters, and %s or its provider is not available.", f.homeName())
	}
	return f.home, message
}

func actionInProgress(f *failover) (cluster string, message phrase) {
	switch {
	case f.app.isFailingOver():
		message = say("Its failover has not finished.")
	case f.verdict.has(api.ReasonCodeTargetFenced) && f.fleet.needsItsFence(f.target):
		message = f.describeNeededFence(f.target)
	}
	return "", message
}

func (a *Application) isFailingOver() bool {
	return a.Action == actionFailover && a.Phase != "FailedOver"
}

// needsItsFence is true while any application fails over from a cluster, whoever may see it.
func (f *Fleet) needsItsFence(cluster string) bool {
	return f.partOf(cluster).neededFences.get(cluster, func() bool {
		return slices.ContainsFunc(f.policiesOf(cluster), func(policy *DRPolicy) bool {
			return slices.ContainsFunc(f.applicationsByPolicy.members(policy.Name), func(app *Application) bool {
				return app.isFailingOver() && !app.DryRun && app.FailoverCluster != cluster
			})
		})
	})
}

func (v View) describeNeededFence(cluster string) phrase {
	return say("An application is still failing over from %s, which must stay fenced until then.",
		v.name("cluster", cluster)).because("FenceNeeded")
}
