package aggregate

import (
	"cmp"
	"slices"

	"github.com/odf-topology/odf-topology/api"
)

// Impact says what is hit if a cluster is lost, and where each application could go.
func (v View) Impact(name string) (api.Impact, error) {
	lost, err := v.find(name)
	if err != nil {
		return api.Impact{}, err
	}
	if err := v.fleet.neverListed(kindApplication); err != nil {
		return api.Impact{}, err
	}
	hit := append([]string{name}, v.fleet.remoteClientsOf(lost)...)
	shown := v.visible(hit)
	impact := api.Impact{Applications: []api.HitApplication{}}
	for _, cluster := range shown {
		cause := api.CauseClient
		if cluster == name {
			cause = api.CauseSelf
		}
		impact.Clusters = append(impact.Clusters, api.HitCluster{Name: &cluster, Cause: cause})
		for _, app := range v.fleet.applicationsByCluster.members(cluster) {
			impact.ApplicationCount++
			if !v.access.HideApplications {
				impact.Applications = append(impact.Applications, v.planFailover(app, hit))
			}
		}
	}
	for range len(hit) - len(shown) {
		impact.Clusters = append(impact.Clusters, api.HitCluster{Cause: api.CauseClient, Hidden: true})
	}
	slices.SortFunc(impact.Applications, func(a, b api.HitApplication) int {
		return cmp.Or(cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
	return impact, nil
}
