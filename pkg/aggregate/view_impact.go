package aggregate

import (
	"cmp"
	"slices"

	"github.com/odf-topology/odf-topology/api"
)

// Impact says what is hit if a cluster is lost, and where each application could go.
func (v View) Impact(name string) (api.Impact, error) {
	if _, err := v.find(name); err != nil {
		return api.Impact{}, err
	}
	if err := v.fleet.CheckApplicationsKnown(); err != nil {
		return api.Impact{}, err
	}
	lost := v.fleet.lossOf(name)
	planner := v.newPlanner(&lost)
	impact := api.Impact{Applications: []api.HitApplication{}, HubLost: lost.hubLost}
	var hidden []api.HitCluster
	for _, cluster := range lost.clusters {
		if !v.sees(cluster) {
			hidden = append(hidden, api.HitCluster{Cause: lost.causes[cluster], Hidden: true})
			continue
		}
		impact.Clusters = append(impact.Clusters, api.HitCluster{Name: &cluster, Cause: lost.causes[cluster]})
		for _, app := range v.fleet.applicationsByCluster.members(cluster) {
			impact.ApplicationCount++
			if v.seesApplication(app) {
				impact.Applications = append(impact.Applications, planner.plan(app).describeHit())
			}
		}
	}
	// Their order must tell nothing of their names.
	slices.SortFunc(hidden, func(a, b api.HitCluster) int { return cmp.Compare(a.Cause, b.Cause) })
	impact.Clusters = append(impact.Clusters, hidden...)
	slices.SortFunc(impact.Applications, func(a, b api.HitApplication) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
	return impact, nil
}

func (f *failover) describeHit() api.HitApplication {
	app := f.describeApplication()
	return api.HitApplication{
		Namespace: app.Namespace, Name: app.Name, Cluster: f.home, Policy: app.Policy, Hidden: app.Hidden,
		FailoverTo: app.Failover.To, Ready: app.Failover.Ready, Reasons: app.Failover.Reasons,
		LastSyncTime: app.LastSyncTime, Unchecked: app.Unchecked,
	}
}
