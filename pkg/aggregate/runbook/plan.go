// Package runbook decides from their checks which applications can be moved, and gives the steps and the script.
package runbook

import (
	"slices"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/codes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/phrase"
)

// Plan is a runbook before its steps are made.
type Plan struct {
	Fleet     *inventory.Fleet
	Direction api.Direction
	// Action is how the applications leave.
	Action api.RunbookAction
	// Lost are the clusters that were asked about, and Hit also has those that depend on them.
	Lost, Hit []string
	// Namespace, which may be nil, and Selector, which may be empty, are what the applications were narrowed to.
	Namespace      *string
	Selector       string
	Going, Staying []Move
	// Done have no steps left.
	Done []Move
	// Listable narrows applications to those that the script will find when it lists them.
	Listable func([]*inventory.Application) []*inventory.Application

	// unfenced are the clusters whose fences it lifts.
	unfenced []string
	steps    []step
}

// KeepGroupsWhole holds back the members of a replication group of which another would stay. Call it before Steps.
func (p *Plan) KeepGroupsWhole() {
	isGoing, isSplit := map[*inventory.Application]bool{}, map[string]bool{}
	var grouped []Move
	for _, m := range p.Going {
		if isGoing[m.App] = true; m.App.ReplicationGroup != "" {
			grouped = append(grouped, m)
		}
	}
	for _, m := range grouped {
		if _, isJudged := isSplit[m.App.ReplicationGroup]; !isJudged {
			isSplit[m.App.ReplicationGroup] = slices.ContainsFunc(p.Fleet.ApplicationsWith(m.Home),
				func(other *inventory.Application) bool {
					isAsked := other.Action == m.asks.Action && other.Destination() == m.Target
					return other.ReplicationGroup == m.App.ReplicationGroup && !isGoing[other] && !isAsked
				})
		}
		if isSplit[m.App.ReplicationGroup] {
			m.block(codes.ReplicationGroupSplit, "", phrase.Say("Ramen moves its replication group only whole, and "+
				"this runbook would leave another of its applications behind."))
			p.Staying = append(p.Staying, m)
		}
	}
	p.Going = slices.DeleteFunc(p.Going, func(m Move) bool { return isSplit[m.App.ReplicationGroup] })
}

// Steps makes the steps. Call it once, before Script.
func (p *Plan) Steps() []api.Step {
	switch {
	case p.Direction == api.DirectionBack:
		p.planWayBack()
	case p.Action == api.RunbookActionRelocate:
		p.steps = stepsOfRelocation(p.Going)
	case p.Action == api.RunbookActionTest:
		p.steps = stepsOfTest(p.Going)
	default:
		p.steps = stepsAway(p.Going)
	}
	return p.describeAll()
}

func (p *Plan) planWayBack() {
	p.steps = stepsHome(p.Going)
	for _, m := range p.Going {
		if m.needsUnfence() && !m.endsTest() {
			p.unfenced = append(p.unfenced, m.Target)
		}
	}
	p.unfenced = generic.Distinct(p.unfenced...)
	for _, name := range p.Lost {
		if p.Namespace == nil && p.Selector == "" && p.Action != api.RunbookActionTest && p.hasIdleFence(name) {
			r := route{fleet: p.Fleet, to: name}
			p.steps = append(p.steps, step{Step: stopPodsStep(r)}, step{Step: unfenceStep(r)},
				step{Step: rebootStep(r)})
			p.unfenced = append(p.unfenced, name)
		}
	}
}

// hasIdleFence is true of a cluster that is back, and that nothing has failed over from. It has no storage yet.
func (p *Plan) hasIdleFence(name string) bool {
	return p.Fleet.Cluster(name).Available && p.Fleet.DRCluster(name).MayBeFenced() &&
		!p.Fleet.NeedsItsFence(name) && !slices.ContainsFunc(p.Fleet.ApplicationsWith(name),
		func(app *inventory.Application) bool {
			return app.PreferredCluster == name && app.IsAway()
		})
}

// IsOutage is true of the one plan that neither stops nor deletes anything.
func (p *Plan) IsOutage() bool {
	return p.Direction != api.DirectionBack && p.Action == api.RunbookActionFailover
}

func (s step) describe() api.Step {
	answer := api.Step{
		ID: s.ID, Title: s.Title, State: api.StepStateTodo, Manual: s.Manual, Notes: append([]string{}, s.Notes...),
		Commands:     []string{},
		Applications: make([]string, len(s.moves)),
	}
	for _, task := range s.Tasks {
		if s.Manual {
			answer.Notes = append(answer.Notes, task.Instruction)
		} else {
			answer.Commands = append(answer.Commands, task.Line())
		}
	}
	answer.Notes = slices.Compact(answer.Notes)
	for i, m := range s.moves {
		answer.Applications[i] = m.App.Key()
	}
	return answer
}

// Commands gives, as comments, what a person could try for an application that stays. The way back deletes, unfences
// and stops, and a failover finishes off an application that is being deleted, so those have none.
func (m Move) Commands() []string {
	commands := []string{}
	if m.Destination() == "" || m.Obstacles.Has(codes.TargetHidden) || m.Obstacles.Has(codes.PlacementMissing) ||
		!m.failsOver() ||
		m.App.Is(api.WorkloadStateDeleting) {
		return commands
	}
	for _, step := range stepsAway([]Move{m}) {
		for _, task := range step.Tasks {
			commands = append(commands, "# "+task.Line())
		}
	}
	return commands
}

func (m Move) failsOver() bool {
	return m.asks.Action == inventory.ActionFailover && m.asks.DryRun == nil
}
