package aggregate

import (
	"github.com/odf-topology/odf-topology/api"
)

// An application is hit by a loss where it runs, and also by one that catches it between two clusters.

var destinationLostRule = failoverRule{
	code:   api.ReasonCodeActionInProgress,
	remedy: "If it does not run there, fail it over to the cluster that it came from.",
}

// destination is where its last action asks for it to run, or empty.
func (a *Application) destination() string {
	switch {
	case a.DryRun:
	case a.Action == actionFailover:
		return a.FailoverCluster
	case a.Action == actionRelocate:
		return a.PreferredCluster
	}
	return ""
}

// strandedOn is the dead cluster that an application never left, or empty. When Ramen refuses a second action, the
// phase of the first stays, and with the new spec it reads as if the application had moved.
func (f *Fleet) strandedOn(app *Application) string {
	if app.Progression != progressionCompleted || app.LastDeployedOn == app.runsOn() {
		return ""
	}
	if s, exists := f.sideNamed(app.LastDeployedOn); exists && s.isCutOff() {
		return s.Name
	}
	return ""
}

func (l loss) interrupts(app *Application) bool {
	return app.isMoving() && l.hits(app.destination()) && !l.hits(app.runsOn())
}

func (f *Fleet) isHit(app *Application, l loss) bool {
	return l.hits(app.runsOn()) || l.interrupts(app) || l.hits(f.strandedOn(app))
}

// planHit plans the failover of an application that the planner's loss hits.
func (p *planner) planHit(app *Application) *failover {
	if home := p.fleet.strandedOn(app); p.loss.hits(home) && !p.loss.hits(app.runsOn()) {
		return p.planFrom(home, app)
	}
	f := p.plan(app)
	if p.loss.interrupts(app) {
		f.verdict.record(f.View, &destinationLostRule, api.ReasonSeverityBlocker, app.destination(),
			say("It was on its way to %s, and may have been stopped on %s already.",
				f.name("target", app.destination()), f.homeName()).because("DestinationLost"))
	}
	return f
}
