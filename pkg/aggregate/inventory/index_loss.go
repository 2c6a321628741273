package inventory

import (
	"slices"

	"github.com/odf-topology/odf-topology/api"
)

// Loss is the clusters that are hit when some are lost.
type Loss struct {
	// Clusters starts with the lost ones.
	Clusters []string
	Causes   map[string]api.Cause
	HubLost  bool
}

// LossOf follows storage and control planes from clusters, each of which is named once.
func (f *Fleet) LossOf(names ...string) Loss {
	l := Loss{Causes: map[string]api.Cause{}}
	hit := func(cluster string, cause api.Cause) {
		if l.Causes[cluster] == "" {
			l.Clusters, l.Causes[cluster] = append(l.Clusters, cluster), cause
		}
	}
	for _, name := range names {
		hit(name, api.CauseSelf)
	}
	for i := 0; i < len(l.Clusters); i++ {
		cluster := f.Cluster(l.Clusters[i])
		if cluster == nil {
			continue
		}
		l.HubLost = l.HubLost || cluster.IsHub()
		if l.StopsServing(cluster) {
			for _, client := range f.RemoteClientsOf(cluster) {
				hit(client, api.CauseClient)
			}
		}
		for _, hosted := range f.clustersByHost.members(cluster.Name) {
			hit(hosted.Name, api.CauseHosted)
		}
	}
	slices.Sort(l.Clusters[len(names):])
	return l
}

func (l Loss) Hits(cluster string) bool { return l.Causes[cluster] != "" }

// StopsServing is false of a hit cluster that only loses its provider, and keeps serving its own clients.
func (l Loss) StopsServing(cluster *Cluster) bool {
	return l.Causes[cluster.Name] != api.CauseClient || l.Hits(cluster.HostedBy)
}

func (l Loss) Interrupts(app *Application) bool {
	return app.IsMoving() && l.Hits(app.Destination()) && !l.Hits(app.RunsOn())
}

// FailedOverFrom is the cluster that Ramen has taken an application from by its last failover, or empty. Once the
// clean-up is through, that counts only while the cluster is out of use.
func (f *Fleet) FailedOverFrom(app *Application) string {
	policy := f.Policy(app.Policy)
	if policy == nil || app.Action != ActionFailover || app.FailoverCluster != app.RunsOn() {
		return ""
	}
	for _, name := range policy.Clusters {
		if name == app.RunsOn() {
			continue
		}
		if app.Is(api.WorkloadStateFailingOver, api.WorkloadStateCleaningUp) {
			return name
		}
		if s, _ := f.SideNamed(name); app.Phase == PhaseFailedOver && app.IsDeployed() &&
			(s.IsCutOff() || f.DRCluster(name).HasFence()) {
			return name
		}
	}
	return ""
}

// IsHit is true until an application serves on a cluster that the loss spares.
func (f *Fleet) IsHit(app *Application, l Loss) bool {
	return l.Hits(app.RunsOn()) || l.Interrupts(app) || app.IsMoving() && l.Hits(f.FailedOverFrom(app))
}
