package aggregate

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/causes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/codes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/failover"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/runbook"
)

// RunbookRequest says which runbook is wanted.
type RunbookRequest struct {
	Site      Site
	Direction api.Direction
	// Action is a failover unless it is set. On the way back, only a test narrows the applications.
	Action api.RunbookAction
	// Namespace narrows the applications.
	Namespace *string
	// Origin, if it is set, asks for the script too. It is a sentence on the hub and the time that the facts are of.
	Origin string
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
	plan, hidden := v.plan(s, request)
	answer := api.Runbook{
		Direction: request.Direction, Action: plan.Action, Lost: s.lost, LostState: v.stateOf(s),
		MayBeDown: s.mayBeDown,
		Steps:     plan.Steps(), Skipped: []api.SkippedApplication{}, HiddenApplications: hidden,
		ApplicationsKnown: v.fleet.HasApplicationKind(), Description: v.describePlan(s, plan),
	}
	for _, m := range plan.Staying {
		answer.Skipped = append(answer.Skipped, v.describeSkipped(m))
	}
	if request.Origin == "" {
		return answer, nil
	}
	preamble := []string{answer.Description, request.Origin}
	if hidden > 0 {
		preamble = append(preamble, fmt.Sprintf("Applications that your rights hide, and that this leaves out: %d.",
			hidden))
	}
	script, err := plan.Script(preamble, answer.Skipped)
	answer.Script = &script
	return answer, err
}

// plan also counts the applications that the caller may not list.
func (v View) plan(s siteLoss, request RunbookRequest) (plan *runbook.Plan, hidden int) {
	plan = &runbook.Plan{
		Fleet: v.fleet, Direction: request.Direction, Lost: s.lost, Hit: v.visible(s.Clusters),
		Action: cmp.Or(request.Action, api.RunbookActionFailover), Namespace: request.Namespace, Listable: v.listable,
	}
	if v.selector != nil {
		plan.Selector = v.selector.String()
	}
	choose, judge, loss := v.applicationsToMove, runbook.Away, s.Loss
	switch {
	case request.Direction == api.DirectionBack:
		choose, judge, loss = v.applicationsAwayFrom, runbook.Back, inventory.Loss{}
	case plan.Action == api.RunbookActionRelocate:
		choose, judge = v.applicationsOn, runbook.Relocation
	case plan.Action == api.RunbookActionTest:
		choose, judge = v.applicationsOn, runbook.Test
	}
	outage := failover.NewOutage(v.fleet, loss)
	for _, app := range choose(s.Loss) {
		if request.Direction == api.DirectionBack && plan.Action == api.RunbookActionTest && !app.IsInTest() {
			continue
		}
		if !v.seesApplication(app) {
			hidden++
		} else if passes(request.Namespace, app.Namespace) {
			m := judge(outage, app)
			v.holdBack(&m)
			if len(m.Obstacles) == 0 {
				plan.Going = append(plan.Going, v.withNotes(m, plan.IsOutage()))
			} else {
				plan.Staying = append(plan.Staying, m)
			}
		}
	}
	plan.KeepGroupsWhole()
	plan.Done = v.movesMade(plan, s.Loss, failover.NewOutage(v.fleet, inventory.Loss{}))
	return plan, hidden
}

// doneFor is how long a relocation stays in its runbook.
const doneFor = 24 * time.Hour

func (v View) movesMade(plan *runbook.Plan, l inventory.Loss, o *failover.Outage) (done []runbook.Move) {
	isBack := plan.Direction == api.DirectionBack
	for app := range v.fleet.AllApplications() {
		if app.Action == "" || !app.IsDeployed() || app.IsInTest() || !v.shows(app, plan.Namespace) ||
			v.hidesPolicy(app.Policy) {
			continue
		}
		isRecent := app.Action == inventory.ActionRelocate && v.moment != nil && app.ActionStartTime != nil &&
			v.moment.Sub(*app.ActionStartTime) < doneFor
		other := failover.Of(v.fleet, app).Target
		switch {
		case other == "" || plan.Action == api.RunbookActionTest || l.Hits(app.RunsOn()) != isBack:
		case isBack && isRecent && v.fleet.Left(app) == "",
			!isBack && plan.Action == api.RunbookActionRelocate && isRecent && l.Hits(v.fleet.Left(app)),
			!isBack && plan.Action == api.RunbookActionFailover && l.Hits(v.fleet.FailedOverFrom(app)):
			done = append(done, runbook.Done(o, app, other))
		}
	}
	return done
}

func (v View) withNotes(m runbook.Move, isOutage bool) runbook.Move {
	if loss := m.DataLoss(v.syncTimes.Of(m.App), v.moment).Describe(); isOutage && !loss.IsEmpty() {
		m.Notes = append(m.Notes, v.word(loss).Text)
	}
	if captured := v.syncTimes.CaptureOf(m.App); isOutage && captured != nil {
		m.Notes = append(m.Notes, "Its objects come back as they were captured at "+captured.Format(time.RFC3339)+".")
	}
	for _, reason := range m.Reasons {
		if !reason.IsBlocker && reason.Code != codes.SyncBehind {
			m.Notes = append(m.Notes, v.word(reason.Message).Text)
		}
	}
	m.Leftovers = v.word(causes.Leftovers(m.App)).Text
	return m
}

func (v View) applicationsToMove(l inventory.Loss) []*inventory.Application {
	return slices.DeleteFunc(v.applicationsHitBy(l, nil), func(app *inventory.Application) bool {
		return !v.fleet.IsHit(app, l)
	})
}

func (v View) applicationsOn(l inventory.Loss) []*inventory.Application {
	return slices.DeleteFunc(v.applicationsHitBy(l, nil), func(app *inventory.Application) bool {
		return !l.Hits(app.RunsOn())
	})
}

func (v View) applicationsAwayFrom(l inventory.Loss) (apps []*inventory.Application) {
	for app := range v.fleet.AllApplications() {
		home := generic.If(app.IsInTest(), app.RunsOn(), v.fleet.Left(app))
		if l.Hits(home) && v.sees(home) && v.counts(app) && v.selects(app) {
			apps = append(apps, app)
		}
	}
	slices.SortFunc(apps, inventory.CompareApplications)
	return apps
}

func (v View) describeSkipped(m runbook.Move) api.SkippedApplication {
	warnings := m.Reasons.Without(func(r codes.Reason) bool { return r.IsBlocker || m.Obstacles.Has(r.Code) })
	return api.SkippedApplication{
		Namespace: m.App.Namespace, Name: m.App.Name, Reasons: v.wordReasons(slices.Concat(m.Obstacles, warnings)),
		Commands: m.Commands(),
	}
}
