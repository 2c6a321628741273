package aggregate

import (
	"cmp"
	"slices"

	"github.com/odf-topology/odf-topology/api"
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
		Lost: s.lost, LostState: v.stateOf(s), MayBeDown: s.mayBeDown, HubLost: s.hubLost,
		Clusters: v.describeHitClusters(s), UnmanagedClients: v.unmanagedClientsHitBy(s.loss),
		Applications: []api.HitApplication{}, ApplicationsKnown: v.fleet.HasApplicationKind(),
	}
	planner := v.newPlanner(&s.loss)
	for _, app := range v.applicationsHitBy(s.loss, namespace) {
		impact.ApplicationCount++
		switch {
		case !v.seesApplication(app):
		case v.fleet.isHit(app, s.loss):
			impact.Applications = append(impact.Applications, planner.planHit(app).describeHit())
		default:
			impact.Applications = append(impact.Applications, planner.plan(app).describeLeft())
		}
	}
	impact.Description = v.describeLoss(s)
	if impact.ApplicationCount == 0 && len(impact.Clusters) > 0 {
		impact.Description += v.describeNoApplication(namespace, "runs on these clusters")
	}
	impact.Exposed, impact.ExposedCount = v.exposedBy(s.loss, namespace)
	return impact, nil
}

func (v View) describeHitClusters(s siteLoss) []api.HitCluster {
	visible, hidden := []api.HitCluster{}, []api.HitCluster{}
	for _, cluster := range s.clusters {
		if v.sees(cluster) {
			visible = append(visible, api.HitCluster{Name: &cluster, Cause: s.causes[cluster]})
		} else if s.shown.hits(cluster) {
			hidden = append(hidden, api.HitCluster{Cause: s.shown.causes[cluster], Hidden: true})
		}
	}
	// Their order must tell nothing of their names.
	slices.SortFunc(hidden, func(a, b api.HitCluster) int { return cmp.Compare(a.Cause, b.Cause) })
	return append(visible, hidden...)
}

func (v View) unmanagedClientsHitBy(l loss) []api.Client {
	clients := []api.Client{}
	for _, name := range l.clusters {
		if host := v.fleet.cluster(name); host == nil || !l.stopsServing(host) {
			continue
		}
		for _, client := range v.fleet.clients.members(name) {
			if cluster, _ := v.fleet.resolve(client); cluster != nil {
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
func (v View) exposedBy(l loss, namespace *string) (exposed []api.ExposedApplication, count int) {
	exposed = []api.ExposedApplication{}
	for _, target := range l.clusters {
		for _, policy := range v.fleet.policiesByCluster.members(target) {
			for _, app := range v.applicationsUnder(policy) {
				home := app.runsOn()
				if v.fleet.isHit(app, l) || !slices.Contains(policy.Clusters, home) ||
					!passes(namespace, app.Namespace) {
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

func (f *failover) describeHit() api.HitApplication {
	app := f.withAge(f.describeApplication())
	hit := api.HitApplication{
		State: app.State, Action: app.Action,
		Namespace: app.Namespace, Name: app.Name, Cluster: f.app.runsOn(), Policy: app.Policy, Hidden: app.Hidden,
		FailoverTo: app.Failover.To, Ready: app.Failover.Ready, Reasons: app.Failover.Reasons,
		LastSyncTime: app.LastSyncTime, Unchecked: app.Unchecked,
	}
	if lost, isKnown := f.dataLoss(); isKnown {
		hit.DataLossSeconds = new(int(lost.Seconds()))
	}
	return hit
}

// describeLeft is for an application that has come through the loss.
func (f *failover) describeLeft() api.HitApplication {
	hit := f.describeHit()
	hit.HasLeft, hit.FailoverTo, hit.Ready, hit.DataLossSeconds = true, nil, nil, nil
	hit.Reasons, hit.Unchecked = []api.Reason{}, []api.Link{}
	return hit
}
