package aggregate

import (
	"github.com/odf-topology/odf-topology/api"
)

// A loss hits an application where it runs, and also one that it catches between two clusters.

var destinationLostRule = failoverRule{
	code:   api.ReasonCodeActionInProgress,
	remedy: "If it does not run there, fail it over to the cluster that it came from.",
}

func (l loss) interrupts(app *Application) bool {
	return app.isMoving() && l.hits(app.destination()) && !l.hits(app.runsOn())
}

// failedOverFrom is the cluster that Ramen has taken an application from by its last failover, or empty. Once the
// clean-up is through, that counts only while the cluster is out of use.
func (f *Fleet) failedOverFrom(app *Application) string {
	policy := f.policies.get(app.Policy, "")
	if policy == nil || app.Action != actionFailover || app.FailoverCluster != app.runsOn() {
		return ""
	}
	for _, name := range policy.Clusters {
		if name == app.runsOn() {
			continue
		}
		if app.is(api.WorkloadStateFailingOver, api.WorkloadStateCleaningUp) {
			return name
		}
		if s, _ := f.sideNamed(name); app.Phase == phaseFailedOver && app.isDeployed() &&
			(s.isCutOff() || f.drClusters.get(name, "").hasFence()) {
			return name
		}
	}
	return ""
}

// isHit is true until an application serves on a cluster that the loss spares.
func (f *Fleet) isHit(app *Application, l loss) bool {
	return l.hits(app.runsOn()) || l.interrupts(app) || app.isMoving() && l.hits(f.failedOverFrom(app))
}

// planHit plans the failover of an application that the planner's loss hits.
func (p *planner) planHit(app *Application) *failover {
	if from := p.fleet.failedOverFrom(app); p.loss.hits(from) && !p.loss.hits(app.runsOn()) {
		return p.planFrom(from, app)
	}
	f := p.plan(app)
	if p.loss.interrupts(app) {
		f.verdict.record(f.View, &destinationLostRule, api.ReasonSeverityBlocker, app.destination(),
			say("It was on its way to %s, and may have been stopped on %s already.",
				f.name("target", app.destination()), f.homeName()).because("DestinationLost"))
	}
	return f
}
