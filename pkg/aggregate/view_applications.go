package aggregate

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/odf-topology/odf-topology/api"
)

// ApplicationFilter narrows Applications.
type ApplicationFilter struct {
	Cluster, Policy, Namespace *string
	Protection                 *api.Protection
	RPO                        *api.RPO
	// ByLag puts those that are furthest behind first.
	ByLag bool
}

// Applications lists the protected applications by namespace and name.
func (v View) Applications(filter ApplicationFilter) []api.Application {
	answers, _ := v.ApplicationPage(filter, 0, math.MaxInt)
	return answers
}

// ApplicationPage gives some of Applications, and how many there are. It describes only those that it gives.
func (v View) ApplicationPage(filter ApplicationFilter, offset, limit int) (page []api.Application, total int) {
	planner, apps := v.newPlanner(nil), make([]*Application, 0, v.fleet.applications.tree.Len())
	for app := range v.fleet.applications.all() {
		if v.seesApplication(app) && planner.passes(filter, app) {
			apps = append(apps, app)
		}
	}
	slices.SortFunc(apps, func(a, b *Application) int {
		if filter.ByLag {
			return cmp.Or(compareLag(a, b), compareApplications(a, b))
		}
		return compareApplications(a, b)
	})
	chosen := firstOf(apps[min(max(offset, 0), len(apps)):], max(limit, 0))
	page = make([]api.Application, len(chosen))
	for i, app := range chosen {
		page[i] = planner.describeKept(app)
	}
	return page, len(apps)
}

func (p *planner) passes(filter ApplicationFilter, app *Application) bool {
	if filter == (ApplicationFilter{ByLag: filter.ByLag}) {
		return true
	}
	return passes(filter.Namespace, app.Namespace) && passes(filter.Cluster, app.runsOn()) &&
		passes(filter.RPO, cmp.Or(app.RPO, api.RPOUnknown)) && matches(filter.Policy, known(app.Policy)) &&
		// The filter must tell nothing of a name that is hidden.
		(filter.Policy == nil || !p.directionOf(app.Policy, app.runsOn()).hidesPolicy()) &&
		(filter.Protection == nil || *filter.Protection == p.describeKept(app).Protection)
}

func compareApplications(a, b *Application) int {
	if a.Namespace != b.Namespace {
		return strings.Compare(a.Namespace, b.Namespace)
	}
	return strings.Compare(a.Name, b.Name)
}

// Application describes one application. A hidden one is not found.
func (v View) Application(namespace, name string) (answer api.Application, found bool) {
	app := v.fleet.applications.get(namespace+"/"+name, "")
	if app == nil || !v.seesApplication(app) {
		return answer, false
	}
	return v.withAge(v.newPlanner(nil).plan(app).describeApplication()), true
}

// describeKept does not keep the answer about an application that is behind, whose reasons give its lag.
func (p *planner) describeKept(app *Application) api.Application {
	if !p.keepsAnswers() || app.IsBehind() {
		return p.withAge(p.plan(app).describeApplication())
	}
	kept := &p.fleet.partAt(linkPolicy, app.Policy).kept[p.keptAt()]
	answer := *kept.applications.get(app, func() *api.Application { return new(p.plan(app).describeApplication()) })
	answer.LastSyncTime = p.syncTimes.of(app)
	return p.withAge(answer)
}

func (f *failover) describeApplication() api.Application {
	answer := f.app.describe()
	answer.Hidden, answer.Failover, answer.Protection = f.hidesPolicy(), f.describe(), f.protection()
	answer.LastSyncTime, answer.Unchecked = f.syncTimes.of(f.app), append([]api.Link{}, f.verdict.unchecked...)
	answer.State, answer.Action = f.state(), f.describeAction(f.app)
	if !answer.Hidden {
		answer.Policy = known(f.policyName)
	}
	if f.policy != nil {
		answer.Mode, answer.Interval = new(f.policy.mode()), known(f.policy.Interval)
	}
	return answer
}
