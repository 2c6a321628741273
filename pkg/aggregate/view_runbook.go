package aggregate

import (
	"cmp"
	"maps"
	"slices"

	"github.com/odf-topology/odf-topology/api"
)

// Runbook gives the commands that move a site's applications away or back, and the applications that cannot go.
// A namespace narrows the applications. The caller fills in the revision.
func (v View) Runbook(site Site, direction api.Direction, namespace *string) (api.Runbook, error) {
	s, err := v.lossOfSite(site)
	if err != nil {
		return api.Runbook{}, err
	}
	if err := v.fleet.CheckApplicationsKnown(); err != nil {
		return api.Runbook{}, err
	}
	runbook := api.Runbook{
		Direction: direction, Lost: s.lost, LostState: v.stateOf(s), MayBeDown: s.mayBeDown,
		Skipped: []api.SkippedApplication{},
	}
	apps, plan, stepsOf := v.applicationsHitBy(s.loss, namespace), v.newPlanner(&s.loss).moveAway, stepsAway
	if direction == api.DirectionBack {
		apps, plan, stepsOf = v.applicationsAwayFrom(s.loss, namespace), v.newPlanner(&loss{}).moveHome, stepsHome
	}
	var going []move
	for _, app := range apps {
		if !v.seesApplication(app) {
			continue
		}
		if m := plan(app); len(m.obstacles) == 0 {
			going = append(going, m)
		} else {
			runbook.Skipped = append(runbook.Skipped, m.describeSkipped(stepsOf))
		}
	}
	runbook.Steps = append([]api.Step{}, stepsOf(going)...)
	if direction == api.DirectionBack && namespace == nil {
		runbook.Steps = append(runbook.Steps, v.liftIdleFences(s.lost)...)
	}
	return runbook, nil
}

// liftIdleFences is for the clusters that are back, and that nothing has failed over from. They have no storage yet.
func (v View) liftIdleFences(clusters []string) (steps []api.Step) {
	for _, name := range clusters {
		if !v.fleet.cluster(name).Available || !v.fleet.drClusters.get(name, "").mayBeFenced() ||
			v.fleet.needsItsFence(name) || len(v.applicationsAwayFrom(v.fleet.lossOf(name), nil)) > 0 {
			continue
		}
		r := route{fleet: v.fleet, to: name}
		steps = append(steps, r.step(stopPodsStep), r.step(unfenceStep), r.step(rebootStep))
	}
	return steps
}

func (v View) applicationsAwayFrom(l loss, namespace *string) (apps []*Application) {
	for app := range v.fleet.applications.all() {
		home := app.PreferredCluster
		if app.isAway() && l.hits(home) && passes(namespace, app.Namespace) && v.sees(home) {
			apps = append(apps, app)
		}
	}
	slices.SortFunc(apps, compareApplications)
	return apps
}

func (m move) describeSkipped(stepsOf func([]move) []api.Step) api.SkippedApplication {
	skipped := api.SkippedApplication{
		Namespace: m.app.Namespace, Name: m.app.Name, Reasons: m.obstacles, Commands: []string{},
	}
	for _, warning := range m.verdict.warnings {
		if !slices.ContainsFunc(m.obstacles, func(r api.Reason) bool { return r.Code == warning.Code }) {
			skipped.Reasons = append(skipped.Reasons, warning)
		}
	}
	if m.describe().To == nil {
		return skipped
	}
	for _, step := range stepsOf([]move{m}) {
		if step.Manual {
			skipped.Commands = append(skipped.Commands, "# # By hand: "+printable(step.Title))
		}
		for _, command := range step.Commands {
			skipped.Commands = append(skipped.Commands, "# "+command)
		}
	}
	return skipped
}

// route is the moves from one cluster to another. A cluster in a Metro policy has no other, so it is on one route.
type route struct {
	fleet    *Fleet
	from, to string
	moves    []move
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

// only narrows a route.
func (r route) only(test func(move) bool) route {
	r.moves = slices.DeleteFunc(slices.Clone(r.moves), func(m move) bool { return !test(m) })
	return r
}

func (m move) isDiscovered() bool { return m.app.Workload != nil && m.app.Workload.Discovered }

// stage makes one step for each route that has something to do.
func stage(routes []route, applies func(move) bool, step func(route) api.Step) (steps []api.Step) {
	for _, r := range routes {
		if applies != nil {
			r = r.only(applies)
		}
		if len(r.moves) > 0 {
			steps = append(steps, r.step(step))
		}
	}
	return steps
}

func (r route) step(write func(route) api.Step) api.Step {
	s := write(r)
	s.Commands, s.Notes = append([]string{}, s.Commands...), append([]string{}, s.Notes...)
	s.Applications = make([]string, len(r.moves))
	for i, m := range r.moves {
		s.Applications[i] = m.app.Key()
	}
	return s
}

// stepsAway asks for every failover before it waits for any, so that they run side by side.
func stepsAway(moves []move) []api.Step {
	routes := routesOf(moves)
	return slices.Concat(
		stage(routes, move.needsFence, fenceStep),
		stage(routes, nil, failoverStep),
		stage(routes, nil, awaitFailoverStep),
		stage(routes, move.isDiscovered, cleanUpLaterStep),
	)
}

func stepsHome(moves []move) []api.Step {
	routes := routesOf(moves)
	return slices.Concat(
		stage(routes, move.awaitsCleanUp, cleanUpHomeStep),
		stage(routes, move.needsUnfence, stopPodsStep),
		stage(routes, move.needsUnfence, unfenceStep),
		stage(routes, move.needsUnfence, rebootStep),
		stage(routes, move.hasFailedOver, awaitPeerStep),
		stage(routes, nil, relocateStep),
		stage(routes, move.isDiscovered, cleanUpSourceStep),
		stage(routes, nil, awaitRelocationStep),
	)
}

func (m move) needsFence() bool    { return m.verdict.has(api.ReasonCodeFenceFirst) }
func (m move) needsUnfence() bool  { return m.verdict.has(api.ReasonCodeTargetFenced) }
func (m move) hasFailedOver() bool { return m.app.Action == actionFailover }

func (m move) awaitsCleanUp() bool {
	return m.isDiscovered() && m.hasFailedOver() && m.app.Progression != progressionCompleted
}
