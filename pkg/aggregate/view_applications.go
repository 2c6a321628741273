package aggregate

import (
	"cmp"
	"slices"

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
	var apps []*Application
	for app := range v.fleet.applications.all() {
		if passes(filter.Namespace, app.Namespace) && passes(filter.Cluster, app.runsOn()) &&
			passes(filter.Policy, app.Policy) && passes(filter.RPO, cmp.Or(app.RPO, api.RPOUnknown)) &&
			v.seesApplication(app) {
			apps = append(apps, app)
		}
	}
	slices.SortFunc(apps, func(a, b *Application) int {
		if order := compareLag(a, b); filter.ByLag && order != 0 {
			return order
		}
		return compareApplications(a, b)
	})
	planner, answers := v.newPlanner(nil), make([]api.Application, 0, len(apps))
	for _, app := range apps {
		// The policy's filter looks at the answer, so that it tells nothing of a name that is hidden.
		answer := planner.plan(app).describeApplication()
		if passes(filter.Protection, answer.Protection) && matches(filter.Policy, answer.Policy) {
			answers = append(answers, answer)
		}
	}
	return answers
}

func compareApplications(a, b *Application) int {
	return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
}

// Application describes one application. A hidden one is not found.
func (v View) Application(namespace, name string) (answer api.Application, found bool) {
	app := v.fleet.applications.get(namespace+"/"+name, "")
	if app == nil || !v.seesApplication(app) {
		return answer, false
	}
	return v.newPlanner(nil).plan(app).describeApplication(), true
}

func (f *failover) describeApplication() api.Application {
	answer := f.app.describe()
	answer.Hidden, answer.Failover, answer.Protection = f.hidesPolicy(), f.describe(), f.protection()
	answer.LastSyncTime, answer.Unchecked = f.syncTimes.of(f.app), append([]api.Link{}, f.verdict.unchecked...)
	if !answer.Hidden {
		answer.Policy = known(f.policyName)
	}
	if f.policy != nil {
		answer.Mode, answer.Interval = new(f.policy.mode()), known(f.policy.Interval)
	}
	return answer
}
