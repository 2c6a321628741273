package aggregate

import (
	"cmp"
	"slices"

	"k8s.io/utils/ptr"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/failover"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

// Impact says what is hit if a cluster is lost, and where each application could go.
func (v View) Impact(name string) (api.Impact, error) {
	return v.SiteImpact(Site{Names: []string{name}}, nil)
}

// SiteImpact is Impact for several clusters at once. A namespace narrows the applications.
func (v View) SiteImpact(site Site, namespace *string) (api.Impact, error) {
	s, err := v.lossOfSite(site)
	if err != nil {
		return api.Impact{}, err
	}
	if err := v.fleet.CheckApplicationsKnown(); err != nil {
		return api.Impact{}, err
	}
	impact := api.Impact{
		Lost: s.lost, LostState: v.stateOf(s), MayBeDown: s.mayBeDown, HubLost: s.HubLost,
		Clusters: v.describeHitClusters(s), UnmanagedClients: v.unmanagedClientsHitBy(s.Loss),
		Applications: []api.HitApplication{}, ApplicationsKnown: v.fleet.HasApplicationKind(),
		Progress: map[string]int{},
	}
	outage := failover.NewOutage(v.fleet, s.Loss)
	for _, app := range v.applicationsHitBy(s.Loss, namespace) {
		impact.ApplicationCount++
		impact.Progress[string(v.progressOf(app, s.Loss))]++
		switch {
		case !v.seesApplication(app):
		case v.fleet.IsHit(app, s.Loss):
			impact.Applications = append(impact.Applications, v.describeHit(outage.Hit(app), s.Loss))
		default:
			impact.Applications = append(impact.Applications, v.describeLeft(outage.From(app.RunsOn(), app), s.Loss))
		}
	}
	impact.Description = v.describeLoss(s)
	sumUp(&impact)
	if impact.ApplicationCount == 0 && len(impact.Clusters) > 0 {
		impact.Description += v.describeNoApplication(namespace, "runs on these clusters")
	}
	impact.Exposed, impact.ExposedCount = v.exposedBy(s.Loss, namespace)
	return impact, nil
}

func (v View) describeHitClusters(s siteLoss) []api.HitCluster {
	visible, hidden := []api.HitCluster{}, []api.HitCluster{}
	for _, cluster := range s.Clusters {
		if v.sees(cluster) {
			visible = append(visible, api.HitCluster{Name: &cluster, Cause: s.Causes[cluster]})
		} else if s.shown.Hits(cluster) {
			hidden = append(hidden, api.HitCluster{Cause: s.shown.Causes[cluster], Hidden: true})
		}
	}
	// Their order must tell nothing of their names.
	slices.SortFunc(hidden, func(a, b api.HitCluster) int { return cmp.Compare(a.Cause, b.Cause) })
	return append(visible, hidden...)
}

func (v View) unmanagedClientsHitBy(l inventory.Loss) []api.Client {
	clients := []api.Client{}
	for _, name := range l.Clusters {
		if host := v.fleet.Cluster(name); host == nil || !l.StopsServing(host) {
			continue
		}
		for _, client := range v.fleet.ClientsOf(name) {
			if cluster, _ := v.fleet.Resolve(client); cluster != nil {
				continue
			}
			if answer, shown := v.describeClient(client); shown {
				clients = append(clients, answer)
			}
		}
	}
	slices.SortStableFunc(clients, compareClients)
	return clients
}

// exposedBy gives the applications that keep running, and whose policy's other cluster is hit.
func (v View) exposedBy(l inventory.Loss, namespace *string) (exposed []api.ExposedApplication, count int) {
	exposed = []api.ExposedApplication{}
	for _, target := range l.Clusters {
		for _, policy := range v.fleet.PoliciesOf(target) {
			for _, app := range v.counted(v.fleet.ApplicationsUnder(policy.Name)) {
				home := app.RunsOn()
				if v.fleet.IsHit(app, l) || !slices.Contains(policy.Clusters, home) ||
					!passes(namespace, app.Namespace) || !v.selects(app) {
					continue
				}
				count++
				if !v.seesApplication(app) {
					continue
				}
				answer := api.ExposedApplication{Namespace: app.Namespace, Name: app.Name, Cluster: home}
				if v.sees(target) {
					answer.Target = &target
				}
				exposed = append(exposed, answer)
			}
		}
	}
	slices.SortFunc(exposed, func(a, b api.ExposedApplication) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
	return exposed, count
}

// sumUp calls a loss bearable only if it is supposed, and each application is known to be ready with no warning.
func sumUp(impact *api.Impact) {
	isFailing, isClear := impact.HubLost, impact.ApplicationsKnown &&
		impact.ApplicationCount == len(impact.Applications)
	worst, isKnown := 0, isClear
	for _, app := range impact.Applications {
		isUnderWay := app.Progress == api.ProgressRequested || app.Progress == api.ProgressMoving
		isFailing = isFailing || app.Progress == api.ProgressDown || app.Progress == api.ProgressStuck ||
			!isUnderWay && generic.IsFalse(app.Ready) && !app.AfterFencing
		isClear = isClear && generic.IsTrue(app.Ready) && len(app.Reasons) == 0
		worst, isKnown = max(worst, ptr.Deref(app.DataLossSeconds, 0)), isKnown &&
			(app.HasLeft || app.DataLossSeconds != nil)
	}
	impact.WorstDataLossSeconds = generic.If(isKnown, &worst, nil)
	switch {
	case isFailing:
		impact.Severity = api.ImpactSeverityError
	case isClear && impact.ApplicationCount > 0 && ptr.Deref(impact.LostState, "") == api.LossStateSupposed:
		impact.Severity = api.ImpactSeverityNone
	default:
		impact.Severity = api.ImpactSeverityWarning
	}
}

// progressOf says how far an application that a loss hits has come.
func (v View) progressOf(app *inventory.Application, l inventory.Loss) api.Progress {
	switch state := failover.Of(v.fleet, app).State; {
	case app.IsStuck():
		return api.ProgressStuck
	case state == api.WorkloadStateRequested:
		return api.ProgressRequested
	case app.IsMoving() || app.IsUnfinished() || state == api.WorkloadStateTesting && !app.TestServes():
		return api.ProgressMoving
	case state == api.WorkloadStateDown || v.fleet.IsCutOff(app.RunsOn()):
		return api.ProgressDown
	case state == api.WorkloadStateUnknown || v.notCurrent:
		return api.ProgressUnknown
	case app.TestServes() || !v.fleet.IsHit(app, l) && app.IsDeployed():
		return api.ProgressServing
	}
	return api.ProgressNotMoved
}

func (v View) describeHit(f *failover.Verdict, l inventory.Loss) api.HitApplication {
	app := v.describeApplication(f)
	hit := api.HitApplication{
		State: app.State, Action: app.Action, Wave: app.Wave, Progress: v.progressOf(f.App, l),
		Namespace: app.Namespace, Name: app.Name, Cluster: f.App.RunsOn(), Policy: app.Policy, Hidden: app.Hidden,
		FailoverTo: app.Failover.To, AfterFencing: app.Failover.AfterFencing, Ready: app.Failover.Ready,
		Reasons:      app.Failover.Reasons,
		LastSyncTime: app.LastSyncTime, LastCaptureTime: app.LastCaptureTime, Unchecked: app.Unchecked,
	}
	if loss := f.DataLoss(app.LastSyncTime, v.moment); loss.IsKnown {
		hit.DataLossSeconds, hit.DataLossIsBound = new(int(loss.Span.Seconds())), loss.IsBound
	}
	return hit
}

// describeLeft is for an application that has come through the loss.
func (v View) describeLeft(f *failover.Verdict, l inventory.Loss) api.HitApplication {
	hit := v.describeHit(f, l)
	hit.DataLossIsBound, hit.AfterFencing = false, false
	hit.HasLeft, hit.FailoverTo, hit.Ready, hit.DataLossSeconds = true, nil, nil, nil
	hit.Reasons, hit.Unchecked = []api.Reason{}, []api.Link{}
	return hit
}
