package aggregate

import (
	"slices"

	"github.com/odf-topology/odf-topology/api"
)

// RunbookRequest says which runbook is wanted.
type RunbookRequest struct {
	Site      Site
	Direction api.Direction
	// Namespace narrows the applications.
	Namespace *string
	// Origin, if it is set, asks for the script too. It is a sentence on the hub and the time that the facts are of.
	Origin string
}

// plan is a runbook before it is worded.
type plan struct {
	View
	RunbookRequest
	site           siteLoss
	going, staying []move
	hidden         int
	// unfenced are the clusters whose fences it lifts.
	unfenced []string
	steps    []step
}

// Runbook gives the commands that move a site's applications away or back, and the applications that cannot go.
// The caller fills in the revision and the age.
func (v View) Runbook(request RunbookRequest) (api.Runbook, error) {
	s, err := v.lossOfSite(request.Site)
	if err != nil {
		return api.Runbook{}, err
	}
	if err := v.fleet.CheckApplicationsKnown(); err != nil {
		return api.Runbook{}, err
	}
	p := &plan{View: v, RunbookRequest: request, site: s}
	if request.Direction == api.DirectionBack {
		p.planWayBack()
	} else {
		p.planFailover()
	}
	runbook := api.Runbook{
		Direction: request.Direction, Lost: s.lost, LostState: v.stateOf(s), MayBeDown: s.mayBeDown,
		Steps: []api.Step{}, Skipped: []api.SkippedApplication{}, HiddenApplications: p.hidden,
		ApplicationsKnown: v.fleet.HasApplicationKind(), Description: p.describe(),
	}
	for _, step := range p.steps {
		runbook.Steps = append(runbook.Steps, step.describe())
	}
	for _, m := range p.staying {
		runbook.Skipped = append(runbook.Skipped, m.describeSkipped())
	}
	if request.Origin != "" {
		runbook.Script = new("")
		*runbook.Script, err = p.script(runbook).Write()
	}
	return runbook, err
}

func (p *plan) sort(apps []*Application, judge func(*Application) move) {
	for _, app := range apps {
		if !p.seesApplication(app) {
			p.hidden++
		} else if passes(p.Namespace, app.Namespace) {
			m := judge(app)
			if len(m.obstacles) == 0 {
				p.going = append(p.going, m)
			} else {
				p.staying = append(p.staying, m)
			}
		}
	}
}

func (p *plan) planFailover() {
	apps := slices.DeleteFunc(p.applicationsHitBy(p.site.loss, nil), func(app *Application) bool {
		return !p.fleet.isHit(app, p.site.loss)
	})
	p.sort(apps, p.newPlanner(&p.site.loss).moveAway)
	p.steps = stepsAway(p.going)
}

func (p *plan) planWayBack() {
	p.sort(p.applicationsAwayFrom(p.site.loss), p.newPlanner(&loss{}).moveHome)
	p.steps = stepsHome(p.going)
	for _, m := range p.going {
		if m.needsUnfence() {
			p.unfenced = append(p.unfenced, m.target)
		}
	}
	p.unfenced = distinct(p.unfenced...)
	for _, name := range p.site.lost {
		if p.Namespace == nil && p.hasIdleFence(name) {
			r := route{fleet: p.fleet, to: name}
			p.steps = append(p.steps, step{Step: stopPodsStep(r)}, step{Step: unfenceStep(r)},
				step{Step: rebootStep(r)})
			p.unfenced = append(p.unfenced, name)
		}
	}
}

// hasIdleFence is true of a cluster that is back, and that nothing has failed over from. It has no storage yet.
func (v View) hasIdleFence(name string) bool {
	return v.fleet.cluster(name).Available && v.fleet.drClusters.get(name, "").mayBeFenced() &&
		!v.fleet.needsItsFence(name) && !slices.ContainsFunc(v.fleet.applicationsWith(name),
		func(app *Application) bool {
			return app.PreferredCluster == name && app.isAway()
		})
}

func (v View) applicationsAwayFrom(l loss) (apps []*Application) {
	for app := range v.fleet.applications.all() {
		if home := app.PreferredCluster; app.isAway() && l.hits(home) && v.sees(home) && v.counts(app) {
			apps = append(apps, app)
		}
	}
	slices.SortFunc(apps, compareApplications)
	return apps
}

func (s step) describe() api.Step {
	answer := api.Step{
		ID: s.ID, Title: s.Title, Manual: s.Manual, Notes: append([]string{}, s.Notes...), Commands: []string{},
		Applications: make([]string, len(s.moves)),
	}
	for _, task := range s.Tasks {
		if s.Manual {
			answer.Notes = append(answer.Notes, task.Instruction)
		} else {
			answer.Commands = append(answer.Commands, task.Line())
		}
	}
	for i, m := range s.moves {
		answer.Applications[i] = m.app.Key()
	}
	return answer
}

func (m move) describeSkipped() api.SkippedApplication {
	skipped := api.SkippedApplication{
		Namespace: m.app.Namespace, Name: m.app.Name, Reasons: m.obstacles, Commands: []string{},
	}
	for _, warning := range m.verdict.warnings {
		if !slices.ContainsFunc(m.obstacles, func(r api.Reason) bool { return r.Code == warning.Code }) {
			skipped.Reasons = append(skipped.Reasons, warning)
		}
	}
	// The way back deletes, unfences and stops, and a failover finishes off an application that is being deleted.
	if m.describe().To == nil || m.asks.Action != actionFailover || m.app.is(api.WorkloadStateDeleting) {
		return skipped
	}
	for _, step := range stepsAway([]move{m}) {
		for _, task := range step.Tasks {
			skipped.Commands = append(skipped.Commands, "# "+task.Line())
		}
	}
	return skipped
}
