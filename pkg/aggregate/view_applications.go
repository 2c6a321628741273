package aggregate

import (
	"cmp"
	"math"
	"slices"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/failover"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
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
	var apps []*inventory.Application
	for app := range v.fleet.AllApplications() {
		if v.seesApplication(app) && v.lets(filter, app) {
			apps = append(apps, app)
		}
	}
	slices.SortFunc(apps, func(a, b *inventory.Application) int {
		if filter.ByLag {
			return cmp.Or(inventory.CompareLag(a, b), inventory.CompareApplications(a, b))
		}
		return inventory.CompareApplications(a, b)
	})
	chosen := generic.FirstOf(apps[min(max(offset, 0), len(apps)):], max(limit, 0))
	page = make([]api.Application, len(chosen))
	for i, app := range chosen {
		page[i] = v.describeApplication(failover.Of(v.fleet, app))
	}
	return page, len(apps)
}

func (v View) lets(filter ApplicationFilter, app *inventory.Application) bool {
	if filter == (ApplicationFilter{ByLag: filter.ByLag}) {
		return true
	}
	return passes(filter.Namespace, app.Namespace) && passes(filter.Cluster, app.RunsOn()) &&
		passes(filter.RPO, cmp.Or(app.RPO, api.RPOUnknown)) && matches(filter.Policy, generic.NilIfEmpty(app.Policy)) &&
		// The filter must tell nothing of a name that is hidden.
		(filter.Policy == nil || !v.hidesPolicy(app.Policy)) &&
		(filter.Protection == nil || *filter.Protection == v.withAge(failover.Of(v.fleet, app)).Protection)
}

// Application describes one application, with its checks. A hidden one is not found.
func (v View) Application(namespace, name string) (answer api.Application, found bool) {
	app := v.fleet.Application(namespace + "/" + name)
	if app == nil || !v.seesApplication(app) {
		return answer, false
	}
	verdict := failover.Of(v.fleet, app)
	answer = v.describeApplication(verdict)
	for _, check := range verdict.Checks(v.fleet) {
		answer.Checks = append(answer.Checks,
			v.checkWithAge(api.Check{Link: check.Link, Result: check.Result(), Message: v.word(check.Message()).Text}))
	}
	return answer, true
}

func (v View) describeApplication(f *failover.Verdict) api.Application {
	f = v.withAge(f)
	app := f.App
	answer := api.Application{
		Namespace: app.Namespace, Name: app.Name, Cluster: generic.NilIfEmpty(app.RunsOn()),
		Phase: generic.NilIfEmpty(app.Phase), Progression: generic.NilIfEmpty(app.Progression),
		RPO: cmp.Or(app.RPO, api.RPOUnknown), LastSyncTime: v.syncTimes.Of(app),
		WorkloadNamespaces: append([]string{}, app.WorkloadNamespaces()...),
		State:              f.State, Action: v.describeAction(app), Protection: f.Protection,
		Hidden:    v.hidesPolicy(app.Policy),
		Failover:  api.Failover{Ready: f.Ready, Reasons: v.wordReasons(f.Reasons)},
		Unchecked: append([]api.Link{}, f.Unchecked...),
	}
	if !answer.Hidden {
		answer.Policy, answer.Failover.To = generic.NilIfEmpty(app.Policy), generic.NilIfEmpty(f.Destination())
	}
	if f.Policy != nil {
		answer.Mode, answer.Interval = new(f.Policy.Mode()), generic.NilIfEmpty(f.Policy.Interval)
	}
	return answer
}

// describeAction is nil unless one is asked for or under way.
func (v View) describeAction(app *inventory.Application) *api.ApplicationAction {
	if app.Action == "" || app.Is(api.WorkloadStateRunning, api.WorkloadStateDeleting, api.WorkloadStateUnknown,
		api.WorkloadStateEnrolling) {
		return nil
	}
	action := &api.ApplicationAction{Type: generic.If(app.DryRun, api.ActionTypeTest, api.ActionType(app.Action))}
	if to := app.Destination(); to != "" && v.sees(to) {
		action.To = &to
	}
	if !app.AwaitsStart() {
		action.Step = generic.NilIfEmpty(app.Progression)
		if app.ActionSeenAt == nil {
			action.StartedAt = app.ActionStartTime
		}
	}
	return action
}
