package runbook

import (
	"cmp"
	"regexp"
	"slices"
	"time"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/causes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/codes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/failover"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/phrase"
	"github.com/odf-topology/odf-topology/pkg/aggregate/runbook/script"
)

// Test plans a test failover and its end. One that has begun is carried on.
func Test(o *failover.Outage, app *inventory.Application) Move {
	rules := []func(*Move){canTest, sourceDown}
	if !app.Is(api.WorkloadStateTesting) {
		rules = append(rules, func(m *Move) { m.blockOn(codes.SyncBehind) }, notInSync)
	}
	m := newMove(o.Fleet, o.From(app.RunsOn(), app), []*codes.Code{codes.HubDown}, rules...)
	m.asks = spec{
		Action: inventory.ActionFailover, FailoverCluster: m.Target, PreferredCluster: m.Home, DryRun: new(true),
	}
	if !app.Is(api.WorkloadStateRunning) && !app.DryRun {
		m.mustRest()
	}
	return m
}

func canTest(m *Move) {
	switch release, isKnown := m.fleet.MCORelease(); {
	case m.Policy != nil && !m.IsRegional():
		m.block(codes.CannotTest, "", phrase.Say("Under Metro-DR there is no second copy to test with.").
			Because("Metro"))
	case !isKnown || release.Before(inventory.FirstTestFailover):
		m.block(codes.CannotTest, "",
			phrase.Say("Ramen is not known to be 4.22 or later, and an older one would fail over for real."))
	}
}

// endTest throws the test's copy away, so it asks only that the real one be sound, and the other cluster be known.
func endTest(o *failover.Outage, app *inventory.Application) Move {
	m := Move{Verdict: o.From(app.RunsOn(), app), fleet: o.Fleet}
	if !causes.IsSound(m.fleet, m.Home) {
		m.block(codes.SourceDown, m.Home, phrase.Say("The real copy is on %s, which is not known to be up and to "+
			"reach its storage. A failover would promote the test's copy.", m.HomeName()).Because("Test"))
	} else if m.Target == "" {
		m.block(codes.ReadinessUnknown, "", phrase.Say("Where its test runs is not known.").Because("Test"))
	}
	m.asks = m.beforeTest()
	return m
}

// beforeTest is the spec with which Ramen takes a test back: it must ask for the last real action again.
func (m Move) beforeTest() spec {
	before := specOf(m.App)
	if m.App.DryRun {
		before = spec{Action: m.App.LastAction, PreferredCluster: m.Home}
		switch before.Action {
		case inventory.ActionFailover:
			before.FailoverCluster, before.PreferredCluster = m.Home, m.Target
		case inventory.ActionRelocate:
			before.FailoverCluster = m.Target
		}
	}
	before.DryRun = new(false)
	return before
}

func (m Move) endsTest() bool { return m.asks.DryRun != nil && !*m.asks.DryRun }

func stepsOfTest(moves []Move) []step {
	started := slices.Concat(stage(routesOf(moves), nil, probeStep),
		inWaves(moves, writer{write: startTestStep}, writer{write: awaitTestStep}))
	pause := step{moves: moves, Step: script.Step{
		ID: "check-test", Title: "Check the copies of the test", Manual: true, IsPause: true, After: keysOf(moves),
		Tasks: route{moves: moves}.forEach(func(Move) script.Task {
			return script.Task{
				Instruction: "The copies serve beside the real ones. Nothing is replicated until the test ends.",
			}
		}),
	}}
	if len(moves) == 0 {
		return nil
	}
	return slices.Concat(started, []step{pause}, stepsEndingTest(moves))
}

func stepsEndingTest(moves []Move) []step {
	routes, isDiscovered := routesOf(moves), func(m Move) bool { return m.App.IsDiscovered() }
	return slices.Concat(
		stage(routes, nil, endTestStep),
		stage(routes, isDiscovered, awaitCleanUpTestStep),
		stage(routes, isDiscovered, cleanUpTestStep),
		stage(routes, nil, awaitTestEndStep),
	)
}

// probeStep guards against a CRD that is older than MCO, which would drop dryRun and leave a real failover.
func probeStep(r route) script.Step {
	return script.Step{
		ID: r.id("probe-test"), Title: "Make sure that the hub knows test failovers",
		Tasks: untilAsked(r.forEach(func(m Move) script.Task {
			task := applicationObject(m.App).patch(m.asks)
			task.Command += " --dry-run=server --output=" + script.Word("jsonpath=dryRun={.spec.dryRun}")
			task.Until, task.Unless, task.Timeout = "^dryRun=true$", "dryRun=$", time.Minute
			return task
		})),
	}
}

func startTestStep(r route) script.Step {
	return script.Step{
		ID: r.id("test"), Title: "Start a test of the applications of " + r.from + " on " + r.to,
		Notes: []string{
			"They go on serving on " + r.from + ". If this is cut short, end the test with drtopo runbook --back.",
		},
		Tasks: untilAsked(r.forEach(func(m Move) script.Task { return applicationObject(m.App).patch(m.asks) })),
	}
}

func awaitTestStep(r route) script.Step {
	return script.Step{
		ID: r.id("await-test"), Title: "Wait until the copies serve on " + r.to,
		Tasks: r.forEach(func(m Move) script.Task {
			return awaitServing(m.App, r.from, inventory.PhaseFailedOver, inventory.ProgressionTest)
		}),
	}
}

func endTestStep(r route) script.Step {
	return script.Step{
		ID: r.id("end-test"), Title: "End the test on " + r.to,
		Notes: []string{"What the copies have written is lost."},
		Tasks: r.forEach(func(m Move) script.Task {
			before := m.beforeTest()
			return applicationObject(m.App).merge(map[string]any{"spec": map[string]any{
				"action":           generic.NilIfEmpty(before.Action),
				"failoverCluster":  generic.NilIfEmpty(before.FailoverCluster),
				"preferredCluster": cmp.Or(before.PreferredCluster, m.Home), "dryRun": false,
			}})
		}),
	}
}

// testIsOver holds once Ramen has dropped its mark of a test, with the application at rest where it was.
func testIsOver(home string) []field {
	return []field{
		{pathTest, ""}, {pathDeployedOn, regexp.QuoteMeta(home)}, {
			"{.status.progression}", inventory.ProgressionCompleted,
		},
	}
}

func awaitCleanUpTestStep(r route) script.Step {
	return script.Step{
		ID: r.id("await-clean-up-test"), Title: "Wait until Ramen has let go of the copies on " + r.to,
		Tasks: r.forEach(func(m Move) script.Task {
			return applicationObject(m.App).await(actionTimeout, field{pathDeployedOn, regexp.QuoteMeta(r.from)},
				field{"{.status.progression}", oneOf(inventory.ProgressionCleanUp, inventory.ProgressionCompleted)})
		}),
	}
}

func cleanUpTestStep(r route) script.Step {
	s := r.cleanUpStep("clean-up-test", r.to, "Clean up "+r.to+": delete the copies of the test", testIsOver(r.from)...)
	for i := range s.Tasks {
		s.Tasks[i].Timeout = actionTimeout
	}
	return s
}

func awaitTestEndStep(r route) script.Step {
	return script.Step{
		ID: r.id("await-test-end"), Title: "Wait until the copies are gone from " + r.to,
		Tasks: r.forEach(func(m Move) script.Task {
			return applicationObject(m.App).await(actionTimeout, testIsOver(r.from)...)
		}),
	}
}
