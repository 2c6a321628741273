package runbook

import (
	"slices"
	"strings"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/causes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/codes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/failover"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

// A script has only what is left to do. A list of steps that a person follows also keeps what is done, so that its
// numbers hold. All of that is read from the facts, and nothing is remembered.

// Done is a move that has been made.
func Done(o *failover.Outage, app *inventory.Application, from string) Move {
	return Move{Verdict: o.From(from, app), fleet: o.Fleet, asks: specOf(app)}
}

// outline gives every step of the plan, done or not.
func (p *Plan) outline() []step {
	moves := slices.Concat(p.Going, p.Done, slices.DeleteFunc(slices.Clone(p.Staying), func(m Move) bool {
		isAgainstThePlan := p.IsOutage() && !slices.Contains(p.Hit, m.Home) || m.needsUnfence()
		return m.Target == "" || !m.isAsked() || m.Obstacles.Has(codes.TargetHidden) || isAgainstThePlan
	}))
	slices.SortFunc(moves, func(a, b Move) int { return inventory.CompareApplications(a.App, b.App) })
	isMetro := func(m Move) bool { return m.Policy != nil && !m.IsRegional() }
	switch {
	case p.IsOutage():
		return slices.Concat(stage(routesOf(moves), isMetro, fenceStep),
			inWaves(moves, writer{write: failoverStep}, writer{write: awaitFailoverStep}))
	case p.Direction != api.DirectionBack && p.Action == api.RunbookActionTest:
		return stepsOfTest(moves)
	}
	tests := slices.DeleteFunc(slices.Clone(moves), func(m Move) bool { return !m.endsTest() })
	moves = slices.DeleteFunc(moves, Move.endsTest)
	isDiscovered := func(m Move) bool { return m.App.IsDiscovered() }
	relocation := inWaves(moves, writer{write: relocateStep}, writer{isDiscovered, awaitCleanUpSourceStep},
		writer{isDiscovered, cleanUpSourceStep}, writer{write: awaitRelocationStep})
	if p.Direction != api.DirectionBack {
		return relocation
	}
	routes := routesOf(moves)
	// Once the relocation is asked for, nothing says whether it had failed over.
	mayHaveFailedOver := func(m Move) bool { return m.hasFailedOver() || m.isAsked() }
	wasLeftBehind := func(m Move) bool { return isDiscovered(m) && mayHaveFailedOver(m) }
	wasFenced := func(m Move) bool {
		record := p.Fleet.DRCluster(m.Target)
		return m.needsUnfence() || record != nil && isMetro(m) && (m.hasFailedOver() || m.isAsked() &&
			record.Fence != "")
	}
	return slices.Concat(stepsEndingTest(tests),
		stage(routes, wasLeftBehind, awaitCleanUpHomeStep), stage(routes, wasLeftBehind, cleanUpHomeStep),
		stage(routes, wasFenced, stopPodsStep), stage(routes, wasFenced, unfenceStep), stage(routes, wasFenced,
			rebootStep),
		stage(routes, nil, awaitPeerStep), relocation)
}

// describeAll gives the outline with the commands that are left, and then the steps that are for no application.
func (p *Plan) describeAll() []api.Step {
	answers, left := []api.Step{}, slices.Clone(p.steps)
	for _, s := range p.outline() {
		answer := s.describe()
		answer.Commands, answer.Notes, answer.State = []string{}, []string{}, s.state()
		at := slices.IndexFunc(left, func(other step) bool { return other.ID == s.ID })
		if at < 0 && answer.State == api.StepStateTodo {
			continue // Even with no command, its title would advise what the script does not do.
		}
		if at >= 0 {
			if rest := left[at].describe(); answer.State != api.StepStateDone {
				answer.Commands, answer.Notes = rest.Commands, rest.Notes
			}
			left = slices.Delete(left, at, at+1)
		}
		answers = append(answers, answer)
	}
	for _, s := range left {
		answers = append(answers, s.describe())
	}
	return answers
}

func (s step) state() api.StepState {
	kind, _, _ := strings.Cut(s.ID, "/")
	counts := map[api.StepState]int{}
	for _, m := range s.moves {
		counts[m.stateIn(kind)]++
	}
	switch {
	case counts[api.StepStateFailed] > 0:
		return api.StepStateFailed
	case counts[api.StepStateTodo] == len(s.moves):
		return api.StepStateTodo
	case counts[api.StepStateDone] == len(s.moves):
		return api.StepStateDone
	}
	return api.StepStateRunning
}

func (m Move) isAsked() bool {
	return m.App.Action == m.asks.Action && m.App.DryRun == generic.IsTrue(m.asks.DryRun) &&
		(m.endsTest() || m.App.Destination() == m.Target)
}

// stateIn says how far one application is in a kind of step.
func (m Move) stateIn(kind string) api.StepState {
	app, isAsked := m.App, m.isAsked()
	hasArrived := isAsked && app.IsDeployed() && app.RunsOn() == m.Target
	isStuck := isAsked && app.IsStuck()
	switch home, target := m.fleet.DRCluster(m.Home), m.fleet.DRCluster(m.Target); kind {
	case "fence":
		return stateOf(!causes.FenceFailure(m.fleet, m.Home).IsEmpty(), home.IsFenced(), home.IsAskedToFence())
	case "failover", "relocate", "probe-test", "test":
		return stateOf(isAsked && app.Is(api.WorkloadStateRefused), isAsked, false)
	case "await-failover", "await-relocation":
		return stateOf(isStuck, hasArrived, isAsked)
	case "await-test":
		return stateOf(isStuck, app.TestServes(), isAsked)
	case "await-clean-up-home":
		return stateOf(false, !m.awaitsCleanUp() || app.Progression == inventory.ProgressionCleanUp, true)
	case "clean-up-home":
		return stateOf(false, !m.awaitsCleanUp(), false)
	case "check-pods":
		return stateOf(false, !target.IsAskedToFence(), false)
	case "unfence":
		return stateOf(target != nil && target.FenceFailure.FailsWith("UnfenceError"), !target.MayBeFenced(),
			!target.IsAskedToFence())
	case "reboot", "await-peer": // Nothing on the hub shows a reboot.
		return stateOf(false, isAsked, false)
	case "await-clean-up-source":
		return stateOf(isStuck, hasArrived || isAsked && app.IsMoving() &&
			(app.Progression == inventory.ProgressionCleanUp || slices.Contains(pastCleanUp, app.Progression)), isAsked)
	case "clean-up-source":
		return stateOf(false, hasArrived || isAsked && app.IsMoving() && slices.Contains(pastCleanUp, app.Progression),
			false)
	case "end-test":
		return stateOf(false, m.endsTest() && isAsked, false)
	case "await-test-end":
		return stateOf(false, false, m.endsTest() && isAsked)
	}
	return api.StepStateTodo
}

func stateOf(hasFailed, isDone, isRunning bool) api.StepState {
	switch {
	case hasFailed:
		return api.StepStateFailed
	case isDone:
		return api.StepStateDone
	}
	return generic.If(isRunning, api.StepStateRunning, api.StepStateTodo)
}
