package aggregate

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/script"
)

// route is the moves from one cluster to another. A cluster in a Metro policy has no other, so it is on one route.
type route struct {
	fleet    *Fleet
	from, to string
	moves    []move
}

// step is a step with the applications that it is for.
type step struct {
	script.Step
	moves []move
}

func routesOf(moves []move) []route {
	byClusters := map[[2]string]route{}
	for _, m := range moves {
		key := [2]string{m.home, m.target}
		byClusters[key] = route{m.fleet, m.home, m.target, append(byClusters[key].moves, m)}
	}
	return slices.SortedFunc(maps.Values(byClusters), func(a, b route) int {
		return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to))
	})
}

// stage makes one step for each route that has something to do.
func stage(routes []route, applies func(move) bool, write func(route) script.Step) (steps []step) {
	for _, r := range routes {
		if applies != nil {
			r.moves = slices.DeleteFunc(slices.Clone(r.moves), func(m move) bool { return !applies(m) })
		}
		if len(r.moves) > 0 {
			steps = append(steps, step{write(r), r.moves})
		}
	}
	return steps
}

// stepsAway asks for every failover before it waits for any. It has no clean-up, which is safe only once they serve.
func stepsAway(moves []move) []step {
	routes := routesOf(moves)
	return slices.Concat(
		stage(routes, move.needsFence, fenceStep),
		stage(routes, nil, failoverStep),
		stage(routes, nil, awaitFailoverStep),
	)
}

func stepsHome(moves []move) []step {
	routes := routesOf(moves)
	return slices.Concat(
		stage(routes, move.awaitsCleanUp, awaitCleanUpHomeStep),
		stage(routes, move.awaitsCleanUp, cleanUpHomeStep),
		stage(routes, move.needsUnfence, stopPodsStep),
		stage(routes, move.needsUnfence, unfenceStep),
		stage(routes, move.wasFenced, rebootStep),
		stage(routes, move.hasFailedOver, awaitPeerStep),
		stage(routes, nil, relocateStep),
		stage(routes, move.leavesWorkload, awaitCleanUpSourceStep),
		stage(routes, move.leavesWorkload, cleanUpSourceStep),
		stage(routes, nil, awaitRelocationStep),
	)
}

func (a *Application) isDiscovered() bool { return a.Workload != nil && a.Workload.Discovered }

func (m move) needsFence() bool    { return m.verdict.has(api.ReasonCodeFenceFirst) }
func (m move) needsUnfence() bool  { return m.verdict.has(api.ReasonCodeTargetFenced) }
func (m move) hasFailedOver() bool { return m.app.Action == actionFailover }

// wasFenced stays true once the fence is lifted, since nothing on the hub shows a reboot.
func (m move) wasFenced() bool { return m.needsUnfence() || m.hasFailedOver() && !m.isRegional() }

func (m move) awaitsCleanUp() bool {
	return m.app.isDiscovered() && m.hasFailedOver() && m.app.is(api.WorkloadStateCleaningUp)
}

func (m move) leavesWorkload() bool { return m.app.isDiscovered() && m.app.runsOn() == m.home }

// forAll gives a task that the route's applications share. With none, it is the cluster's own.
func (r route) forAll(task script.Task) script.Task {
	for _, m := range r.moves {
		task.Subjects = append(task.Subjects, applicationKey(m.app))
	}
	if len(r.moves) == 0 {
		task.Subjects = []string{drClusterKey(r.to)}
	}
	return task
}

// forEach gives each application a task of its own.
func (r route) forEach(write func(move) script.Task) (tasks []script.Task) {
	for _, m := range r.moves {
		task := write(m)
		task.Subjects = []string{applicationKey(m.app)}
		tasks = append(tasks, task)
	}
	return tasks
}

// untilAsked marks tasks that must not be done again once the application's action has been asked for.
func untilAsked(tasks []script.Task) []script.Task {
	for i := range tasks {
		tasks[i].DoneIfAsked = tasks[i].Subjects[0]
	}
	return tasks
}

func (r route) id(name string) string { return name + "/" + r.from + "/" + r.to }

func fenceStep(r route) script.Step {
	s := script.Step{ID: "fence/" + r.from, Title: "Fence " + r.from, Notes: []string{
		"This cuts every workload on " + r.from + " off from its storage, also those that do not fail over.",
	}}
	object, whole := drClusterObject(r.from), field{pathCondition("CIDRsValidated"), "[^,]*"}
	// A fence that was made by hand must stay one, and does not rest on the CIDRs.
	if !r.fleet.drClusters.get(r.from, "").isManuallyFenced() {
		request := r.forAll(object.patch(spec{ClusterFence: "Fenced"}))
		request.DoneIfAsked, whole.pattern = drClusterKey(r.from), "(True)?"
		s.Tasks = append(s.Tasks, request)
	}
	wait := object.await(fenceTimeout, field{"{.status.phase}", "Fenced"}, field{pathCondition("Fenced"), "True"},
		whole, field{pathFenceReason, ".*"})
	wait.Unless = "^Fenced,True,False,"
	s.Tasks = append(s.Tasks, r.forAll(wait))
	return s
}

// request ends a test failover, which would otherwise make the action another test.
func (m move) request() script.Task {
	fields := m.asks
	if m.app.DryRun {
		fields.DryRun = new(false)
	}
	return applicationObject(m.app).patch(fields)
}

func failoverStep(r route) script.Step {
	s := script.Step{
		ID: r.id("failover"), Title: "Fail over from " + r.from + " to " + r.to,
		Tasks: untilAsked(r.forEach(move.request)),
	}
	for _, m := range r.moves {
		if loss := m.describeDataLoss(); loss != "" {
			s.Notes = append(s.Notes, m.app.Key()+": "+loss)
		}
		for _, warning := range m.verdict.warnings {
			if warning.Code != api.ReasonCodeSyncBehind {
				s.Notes = append(s.Notes, m.app.Key()+": "+warning.Message)
			}
		}
	}
	return s
}

var servingProgressions = append([]string{progressionCompleted}, cleanUpProgressions...)

func awaitFailoverStep(r route) script.Step {
	return script.Step{
		ID: r.id("await-failover"), Title: "Wait until the applications of " + r.from + " serve on " + r.to,
		Notes: []string{"When " + r.from + " is back, drtopo runbook --back gives the steps that follow."},
		Tasks: r.forEach(func(m move) script.Task {
			return awaitServing(m.app, r.to, phaseFailedOver, servingProgressions...)
		}),
	}
}

func awaitCleanUpHomeStep(r route) script.Step {
	return script.Step{
		ID:    r.id("await-clean-up-home"),
		Title: "Wait until the applications serve on " + r.from + ", and Ramen has let go of " + r.to,
		Tasks: untilAsked(r.forEach(func(m move) script.Task {
			return awaitServing(m.app, r.from, phaseFailedOver, progressionCleanUp, progressionCompleted)
		})),
	}
}

// cleanUpStep is needless for an application that Ramen is known to have gone on with.
func (r route) cleanUpStep(id, cluster, title string, goneOn ...field) script.Step {
	s := script.Step{ID: r.id(id), Title: title, Manual: true, Notes: []string{
		"ACM does not deploy these, so Ramen cannot remove them. Do this only once the wait before has ended.",
	}}
	s.Tasks = r.forEach(func(m move) script.Task {
		task := applicationObject(m.app).await(0, goneOn...)
		task.Instruction = m.app.Key() + ": On " + cluster + ", delete its workload and " +
			m.app.describeLeftovers().text + "."
		return task
	})
	return s
}

func cleanUpHomeStep(r route) script.Step {
	s := r.cleanUpStep("clean-up-home", r.to, "Clean up "+r.to+": delete what the failover left there",
		field{"{.status.progression}", progressionCompleted})
	untilAsked(s.Tasks)
	return s
}

// pastCleanUp are the progressions of a relocation that no longer waits for a person.
var pastCleanUp = slices.Concat(restoreProgressions, []string{"FinalSyncComplete", progressionCompleted})

func awaitCleanUpSourceStep(r route) script.Step {
	return script.Step{
		ID: r.id("await-clean-up-source"), Title: "Wait until Ramen is ready for the workloads to stop on " + r.from,
		Tasks: r.forEach(func(m move) script.Task {
			task := applicationObject(m.app).await(actionTimeout, field{
				pathProgress, oneOf(phaseRelocating, phaseRelocated) + "," +
					oneOf(append([]string{progressionCleanUp}, pastCleanUp...)...),
			}, field{pathWhyNot, ".*"})
			task.Unless = RefusalPattern
			return task
		}),
	}
}

func cleanUpSourceStep(r route) script.Step {
	return r.cleanUpStep("clean-up-source", r.from,
		"Clean up "+r.from+": delete the discovered workloads there, so that the relocation goes on",
		field{"{.status.progression}", oneOf(pastCleanUp...)})
}

// byHand is a step that a person does once for a whole cluster.
func (r route) byHand(id, title, instruction string) script.Step {
	return script.Step{
		ID: id + "/" + r.to, Title: title, Manual: true,
		Tasks: []script.Task{r.forAll(script.Task{Instruction: instruction})},
	}
}

func stopPodsStep(r route) script.Step {
	s := r.byHand("check-pods", "Check that no pod on "+r.to+" uses the volumes of an application that failed over",
		"Once the fence is lifted, such a pod would write to volumes that the other cluster has in use. The fence is "+
			"the whole cluster's, so check the applications that this runbook leaves out too.")
	if r.fleet.unfenced(r.to) == manuallyUnfenced {
		s.Tasks[0].Instruction += " Then lift the fence that was made by hand: the next step only tells Ramen."
	}
	s.Tasks[0].DoneIfAsked = drClusterKey(r.to)
	return s
}

const manuallyUnfenced = "ManuallyUnfenced"

// unfenced is the value of spec.clusterFence that lifts a cluster's fence.
func (f *Fleet) unfenced(cluster string) string {
	return either(strings.HasPrefix(f.drClusters.get(cluster, "").Fence, "Manually"), manuallyUnfenced, "Unfenced")
}

func unfenceStep(r route) script.Step {
	object := drClusterObject(r.to)
	request := r.forAll(object.patch(spec{ClusterFence: r.fleet.unfenced(r.to)}))
	request.DoneIfAsked = drClusterKey(r.to)
	return script.Step{ID: "unfence/" + r.to, Title: "Unfence " + r.to, Tasks: []script.Task{
		request, r.forAll(object.await(fenceTimeout, field{"{.status.phase}", "Unfenced"}, field{pathFenceReason,
			".*"})),
	}}
}

func rebootStep(r route) script.Step {
	return r.byHand("reboot", "Drain and reboot the nodes of "+r.to,
		"They reach the storage again only if they are rebooted after the fence is lifted.")
}

func awaitPeerStep(r route) script.Step {
	s := script.Step{
		ID: r.id("await-peer"), Title: "Wait until " + r.to + " is ready to take the applications from " + r.from,
	}
	s.Tasks = r.forEach(func(m move) script.Task {
		return applicationObject(m.app).await(actionTimeout, field{pathCondition("PeerReady"), "True"})
	})
	r.moves = slices.DeleteFunc(slices.Clone(r.moves), func(m move) bool {
		return !m.isRegional() || m.policy.period() == 0
	})
	s.Tasks = untilAsked(append(s.Tasks, r.forEach(func(m move) script.Task {
		return awaitFreshSync(m.app, m.policy.period())
	})...))
	return s
}

func relocateStep(r route) script.Step {
	return script.Step{
		ID: r.id("relocate"), Title: "Relocate from " + r.from + " to " + r.to,
		Notes: []string{"Each application is stopped until it runs on " + r.to + "."},
		Tasks: untilAsked(r.forEach(move.request)),
	}
}

func awaitRelocationStep(r route) script.Step {
	return script.Step{
		ID: r.id("await-relocation"), Title: "Wait until the applications from " + r.from + " serve on " + r.to,
		Tasks: r.forEach(func(m move) script.Task {
			return awaitServing(m.app, r.to, phaseRelocated, progressionCompleted)
		}),
	}
}
