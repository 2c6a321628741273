package runbook

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/codes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/runbook/script"
)

// route is the moves from one cluster to another. A cluster in a Metro policy has no other, so it is on one route.
type route struct {
	fleet    *inventory.Fleet
	from, to string
	moves    []Move
}

// step is a step with the applications that it is for.
type step struct {
	script.Step
	moves []Move
}

func routesOf(moves []Move) []route {
	byClusters := map[[2]string]route{}
	for _, m := range moves {
		key := [2]string{m.Home, m.Target}
		byClusters[key] = route{m.fleet, m.Home, m.Target, append(byClusters[key].moves, m)}
	}
	return slices.SortedFunc(maps.Values(byClusters), func(a, b route) int {
		return cmp.Or(cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to))
	})
}

// stage makes one step for each route that has something to do.
func stage(routes []route, applies func(Move) bool, write func(route) script.Step) (steps []step) {
	for _, r := range routes {
		if applies != nil {
			r.moves = slices.DeleteFunc(slices.Clone(r.moves), func(m Move) bool { return !applies(m) })
		}
		if len(r.moves) > 0 {
			steps = append(steps, step{write(r), r.moves})
		}
	}
	return steps
}

// stepsAway asks for every failover of a wave before it waits for any. It has no clean-up, which is safe only once they
// serve.
func stepsAway(moves []Move) []step {
	return slices.Concat(stage(routesOf(moves), Move.needsFence, fenceStep),
		inWaves(moves, writer{write: failoverStep}, writer{write: awaitFailoverStep}))
}

func stepsHome(moves []Move) []step {
	tests := slices.DeleteFunc(slices.Clone(moves), func(m Move) bool { return !m.endsTest() })
	moves = slices.DeleteFunc(slices.Clone(moves), Move.endsTest)
	routes := routesOf(moves)
	return slices.Concat(
		stepsEndingTest(tests),
		stage(routes, Move.awaitsCleanUp, awaitCleanUpHomeStep),
		stage(routes, Move.awaitsCleanUp, cleanUpHomeStep),
		stage(routes, Move.needsUnfence, stopPodsStep),
		stage(routes, Move.needsUnfence, unfenceStep),
		stage(routes, Move.wasFenced, rebootStep),
		stage(routes, Move.needsPeer, awaitPeerStep),
		stepsOfRelocation(moves),
	)
}

func stepsOfRelocation(moves []Move) []step {
	return inWaves(moves, writer{write: relocateStep}, writer{Move.leavesWorkload, awaitCleanUpSourceStep},
		writer{Move.leavesWorkload, cleanUpSourceStep}, writer{write: awaitRelocationStep})
}

// needsPeer is false once the relocation is asked for.
func (m Move) needsPeer() bool { return m.hasFailedOver() || m.App.IsDeployed() }

func (m Move) needsFence() bool    { return m.Reasons.HasBlocker(codes.FenceFirst) }
func (m Move) needsUnfence() bool  { return m.Reasons.HasBlocker(codes.TargetFenced) }
func (m Move) hasFailedOver() bool { return m.App.Action == inventory.ActionFailover }

// wasFenced stays true once the fence is lifted, since nothing on the hub shows a reboot.
func (m Move) wasFenced() bool { return m.needsUnfence() || m.hasFailedOver() && !m.IsRegional() }

func (m Move) awaitsCleanUp() bool {
	return m.App.IsDiscovered() && m.hasFailedOver() && m.App.Is(api.WorkloadStateCleaningUp)
}

func (m Move) leavesWorkload() bool { return m.App.IsDiscovered() && m.App.RunsOn() == m.Home }

// forAll gives a task that the route's applications share. With none, it is the cluster's own.
func (r route) forAll(task script.Task) script.Task {
	for _, m := range r.moves {
		task.Subjects = append(task.Subjects, applicationKey(m.App))
	}
	if len(r.moves) == 0 {
		task.Subjects = []string{drClusterKey(r.to)}
	}
	return task
}

// forEach gives each application a task of its own.
func (r route) forEach(write func(Move) script.Task) (tasks []script.Task) {
	for _, m := range r.moves {
		task := write(m)
		task.Subjects = []string{applicationKey(m.App)}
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
	if !r.fleet.DRCluster(r.from).IsManuallyFenced() {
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
func (m Move) request() script.Task {
	fields := m.asks
	if m.App.DryRun {
		fields.DryRun = new(false)
	}
	if m.belongsOn == "" {
		return batched(m.App, applicationObject(m.App).patch(fields))
	}
	return batched(m.App, applicationObject(m.App).merge(map[string]any{
		"metadata": map[string]any{"annotations": map[string]string{inventory.AnnotationPrefix + "home": m.belongsOn}},
		"spec":     fields,
	}))
}

func failoverStep(r route) script.Step {
	return script.Step{
		ID: r.id("failover"), Title: "Fail over from " + r.from + " to " + r.to, Notes: r.notes(),
		Tasks: untilAsked(r.forEach(Move.request)),
	}
}

func (r route) notes() (notes []string) {
	for _, m := range r.moves {
		for _, note := range m.Notes {
			notes = append(notes, m.App.Key()+": "+note)
		}
	}
	return notes
}

var servingProgressions = append([]string{inventory.ProgressionCompleted}, inventory.CleanUpProgressions...)

func awaitFailoverStep(r route) script.Step {
	return script.Step{
		ID: r.id("await-failover"), Title: "Wait until the applications of " + r.from + " serve on " + r.to,
		Notes: []string{"When " + r.from + " is back, drtopo runbook --back gives the steps that follow."},
		Tasks: r.forEach(func(m Move) script.Task {
			return awaitServing(m.App, r.to, inventory.PhaseFailedOver, servingProgressions...)
		}),
	}
}

func awaitCleanUpHomeStep(r route) script.Step {
	return script.Step{
		ID:    r.id("await-clean-up-home"),
		Title: "Wait until the applications serve on " + r.from + ", and Ramen has let go of " + r.to,
		Tasks: untilAsked(r.forEach(func(m Move) script.Task {
			return awaitServing(m.App, r.from, inventory.PhaseFailedOver, inventory.ProgressionCleanUp,
				inventory.ProgressionCompleted)
		})),
	}
}

// cleanUpStep is needless for an application that Ramen is known to have gone on with.
func (r route) cleanUpStep(id, cluster, title string, goneOn ...field) script.Step {
	s := script.Step{ID: r.id(id), Title: title, Manual: true, Notes: []string{
		"ACM does not deploy these, so Ramen cannot remove them. Do this only once the wait before has ended.",
	}}
	s.Tasks = r.forEach(func(m Move) script.Task {
		task := applicationObject(m.App).await(0, goneOn...)
		task.Instruction = m.App.Key() + ": On " + cluster + ", delete its workload and " +
			m.Leftovers + "."
		return task
	})
	return s
}

func cleanUpHomeStep(r route) script.Step {
	s := r.cleanUpStep("clean-up-home", r.to, "Clean up "+r.to+": delete what the failover left there",
		field{"{.status.progression}", inventory.ProgressionCompleted})
	untilAsked(s.Tasks)
	return s
}

// pastCleanUp are the progressions of a relocation that no longer waits for a person.
var pastCleanUp = slices.Concat(inventory.RestoreProgressions, []string{"FinalSyncComplete",
	inventory.ProgressionCompleted})

// relocatingAt does not match the status of an earlier relocation, which names the other cluster.
func (r route) relocatingAt(progressions []string) field {
	return field{
		pathDeployedOn + "," + pathProgress,
		oneOf("[^,]*,"+inventory.PhaseRelocating, regexp.QuoteMeta(r.to)+","+inventory.PhaseRelocated) + "," +
			oneOf(progressions...),
	}
}

func awaitCleanUpSourceStep(r route) script.Step {
	return script.Step{
		ID: r.id("await-clean-up-source"), Title: "Wait until Ramen is ready for the workloads to stop on " + r.from,
		Tasks: r.forEach(func(m Move) script.Task {
			task := applicationObject(m.App).await(actionTimeout,
				r.relocatingAt(append([]string{inventory.ProgressionCleanUp}, pastCleanUp...)), field{pathWhyNot, ".*"})
			task.Unless = inventory.RefusalPattern
			return task
		}),
	}
}

func cleanUpSourceStep(r route) script.Step {
	return r.cleanUpStep("clean-up-source", r.from,
		"Clean up "+r.from+": delete the discovered workloads there, so that the relocation goes on",
		r.relocatingAt(pastCleanUp))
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
	if unfencedValue(r.fleet, r.to) == manuallyUnfenced {
		s.Tasks[0].Instruction += " Then lift the fence that was made by hand: the next step only tells Ramen."
	}
	s.Tasks[0].DoneIfAsked = drClusterKey(r.to)
	return s
}

const manuallyUnfenced = "ManuallyUnfenced"

// unfencedValue is the value of spec.clusterFence that lifts a cluster's fence.
func unfencedValue(f *inventory.Fleet, cluster string) string {
	return generic.If(strings.HasPrefix(f.DRCluster(cluster).Fence, "Manually"), manuallyUnfenced, "Unfenced")
}

func unfenceStep(r route) script.Step {
	object := drClusterObject(r.to)
	request := r.forAll(object.patch(spec{ClusterFence: unfencedValue(r.fleet, r.to)}))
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
	s.Tasks = r.forEach(func(m Move) script.Task {
		return applicationObject(m.App).await(actionTimeout, field{pathCondition("PeerReady"), "True"})
	})
	r.moves = slices.DeleteFunc(slices.Clone(r.moves), func(m Move) bool {
		return !m.IsRegional() || m.Policy.Period() == 0
	})
	s.Tasks = untilAsked(append(s.Tasks, r.forEach(func(m Move) script.Task {
		return awaitFreshSync(m.App, m.Policy.Period())
	})...))
	return s
}

func relocateStep(r route) script.Step {
	return script.Step{
		ID: r.id("relocate"), Title: "Relocate from " + r.from + " to " + r.to,
		Notes: append([]string{"Each application is stopped until it runs on " + r.to + "."}, r.notes()...),
		Tasks: untilAsked(r.forEach(Move.request)),
	}
}

func awaitRelocationStep(r route) script.Step {
	return script.Step{
		ID: r.id("await-relocation"), Title: "Wait until the applications from " + r.from + " serve on " + r.to,
		Tasks: r.forEach(func(m Move) script.Task {
			return awaitServing(m.App, r.to, inventory.PhaseRelocated, inventory.ProgressionCompleted)
		}),
	}
}
