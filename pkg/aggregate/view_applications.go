package aggregate

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/causes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/failover"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/phrase"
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
		if v.seesApplication(app) && v.selects(app) && v.lets(filter, app) {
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
	answer.Volumes, answer.Description = v.describeVolumes(verdict), v.describeOutlook(v.withAge(verdict))
	return answer, true
}

func (v View) describeApplication(f *failover.Verdict) api.Application {
	f = v.withAge(f)
	app := f.App
	answer := api.Application{
		Namespace: app.Namespace, Name: app.Name, Cluster: generic.NilIfEmpty(app.RunsOn()),
		Phase: generic.NilIfEmpty(app.Phase), Progression: generic.NilIfEmpty(app.Progression),
		RPO: cmp.Or(app.RPO, api.RPOUnknown), LastSyncTime: v.syncTimes.Of(app),
		LastCaptureTime: v.syncTimes.CaptureOf(app), VirtualMachines: app.VirtualMachines(),
		WorkloadNamespaces: append([]string{}, app.WorkloadNamespaces()...),
		State:              f.State, Action: v.describeAction(app), Protection: f.Protection,
		Hidden:    v.hidesPolicy(app.Policy),
		Failover:  api.Failover{Ready: f.Ready, Reasons: v.wordReasons(f.Reasons), AfterFencing: f.NeedsOnlyFence},
		Unchecked: append([]api.Link{}, f.Unchecked...),
	}
	answer.Labels, answer.Wave, answer.LastTestedAt = map[string]string{}, app.Wave(), app.LastTestedAt
	if answer.Objectives = objectivesOf(app, f.Policy); app.Labels != nil {
		answer.Labels = app.Labels
	}
	if !answer.Hidden {
		answer.Policy, answer.Failover.To = generic.NilIfEmpty(app.Policy), generic.NilIfEmpty(f.Destination())
	}
	if f.Policy != nil {
		answer.Mode, answer.Interval = new(f.Policy.Mode()), generic.NilIfEmpty(f.Policy.Interval)
	}
	return answer
}

// describeOutlook says in words whether an application could fail over.
func (v View) describeOutlook(f *failover.Verdict) (text string) {
	switch {
	case f.App.IsMoving():
		return "It is being moved."
	case f.NeedsOnlyFence:
		text = "A failover would begin with fencing its cluster."
	case f.Ready == nil:
		text = "Whether it could fail over is not known."
	case !*f.Ready:
		return "It could not fail over now."
	default:
		text = "It could fail over now."
	}
	if f.State != api.WorkloadStateDown && v.fleet.LossOf(f.Home).HubLost {
		return "The hub would be lost with its cluster, and it could not fail over until a hub is recovered."
	}
	return text
}

func objectivesOf(app *inventory.Application, policy *inventory.DRPolicy) api.Objectives {
	rpo, rto := app.Objectives(policy)
	return api.Objectives{RPOSeconds: secondsOrNil(rpo, rpo > 0), RTOSeconds: secondsOrNil(rto, rto > 0)}
}

func secondsOrNil(span time.Duration, isKnown bool) *int {
	return generic.If(isKnown, new(int(span.Seconds())), nil)
}

// describeAction is nil unless one is asked for or under way.
func (v View) describeAction(app *inventory.Application) *api.ApplicationAction {
	if app.Action == "" || app.IsInTest() && !app.DryRun || app.Is(api.WorkloadStateRunning, api.WorkloadStateDeleting,
		api.WorkloadStateUnknown,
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

// describeVolumes gives one that is on time the application's sync time, since its own is not stored.
func (v View) describeVolumes(f *failover.Verdict) (volumes []api.Volume) {
	for _, volume := range f.App.HomeVolumes() {
		answer := api.Volume{
			Namespace: volume.Namespace, Name: volume.Name, StorageClass: generic.NilIfEmpty(volume.StorageClass),
			LastSyncTime: volume.LastSyncTime,
		}
		if answer.LastSyncTime == nil && !f.App.IsBehind() {
			answer.LastSyncTime = v.syncTimes.Of(f.App)
		}
		if fault := causes.VolumeFault(volume, f.HomeSide, f.TargetSide); fault != nil {
			answer.Problem = new(v.word(phrase.Quote(phrase.Say("It is not replicated"), fault)).Text)
		} else if volume.IsBehind {
			answer.Problem = new("Its last sync is over two intervals old.")
		}
		volumes = append(volumes, answer)
	}
	return volumes
}
