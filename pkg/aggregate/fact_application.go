package aggregate

import (
	"github.com/odf-topology/odf-topology/api"
)

// Application is a DRPlacementControl.
type Application struct {
	Namespace        string `json:"namespace"`
	Name             string `json:"name"`
	Policy           string `json:"policy"`
	PreferredCluster string `json:"preferredCluster"`
	FailoverCluster  string `json:"failoverCluster"`
	LastDeployedOn   string `json:"lastDeployedOn"`
	DryRun           bool   `json:"dryRun"`
	Phase            string `json:"phase"`
	// PeerReady is nil while the object has no status.
	PeerReady *bool `json:"peerReady"`
}

func (*Application) Kind() api.FactKind { return api.FactKindApplication }

func (a *Application) Key() string { return a.Namespace + "/" + a.Name }

func (a *Application) Mentions() []string {
	return distinct(a.PreferredCluster, a.FailoverCluster, a.LastDeployedOn)
}

func (a *Application) index(f *Fleet, present bool) {
	key := a.Key()
	f.applications.set(key, "", a, present)
	f.applicationsByPolicy.set(a.Policy, key, a, present)
	f.applicationsByCluster.set(a.runsOn(), key, a, present)
}

// runsOn follows the DR console's rule, and falls back on the preferred cluster where that has no answer.
func (a *Application) runsOn() string {
	switch {
	case !a.DryRun && a.Phase == "FailedOver" && a.FailoverCluster != "":
		return a.FailoverCluster
	case !a.DryRun && a.Phase == "Relocated" && a.PreferredCluster != "":
		return a.PreferredCluster
	case a.LastDeployedOn != "":
		return a.LastDeployedOn
	}
	return a.PreferredCluster
}
