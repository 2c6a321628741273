package validate

import (
	"slices"

	"github.com/odf-topology/odf-topology/pkg/aggregate/causes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/codes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/phrase"
)

// discoveredNamespaces are where ODF and upstream Ramen take discovered applications, unless that is configured.
var discoveredNamespaces = []string{"openshift-dr-ops", "ramen-ops"}

func (r *review) checkWorkload(app *inventory.Application) {
	if app.Workload == nil {
		return
	}
	if app.Workload.Discovered && !slices.Contains(discoveredNamespaces, app.Namespace) {
		r.warn(codes.ApplicationError, "", phrase.Say("Ramen takes protectedNamespaces in one namespace only, which "+
			"by default is openshift-dr-ops, and not %s.", phrase.Value("namespace", app.Namespace)).
			Because("WrongNamespace"))
	}
	for _, other := range applicationsByPlacement(r.fleet)[placementKey(app)] {
		if other != app {
			r.block(codes.ApplicationConflict, "", phrase.Say("Another DRPlacementControl has the placement %s.",
				phrase.Quoted("placement", app.Workload.Placement)).Because("SharedPlacement"))
			return
		}
	}
}

func placementKey(a *inventory.Application) string { return a.Namespace + "/" + a.Workload.Placement }

type placementsKey struct{}

func applicationsByPlacement(f *inventory.Fleet) map[string][]*inventory.Application {
	return inventory.Keep(&f.Memo, placementsKey{}, func() map[string][]*inventory.Application {
		users := map[string][]*inventory.Application{}
		for app := range f.AllApplications() {
			if app.Workload != nil {
				users[placementKey(app)] = append(users[placementKey(app)], app)
			}
		}
		return users
	})
}

func (r *review) checkApplication(app *inventory.Application) {
	policy := r.fleet.Policy(app.Policy)
	if policy == nil || r.excluded.has(policy) {
		r.block(codes.PolicyMissing, "",
			phrase.Say("There is no DRPolicy %s%s.", phrase.Quoted("policy", app.Policy), orHidden))
		return
	}
	if message := causes.PolicyDeleting(policy); !message.IsEmpty() {
		r.block(codes.PolicyDeleting, "", message)
	}
	if message := causes.PolicyNotValidated(policy); !message.IsEmpty() {
		r.warn(codes.PolicyNotValidated, "", message)
	}
	clusters := []field{{"preferredCluster", app.PreferredCluster}, {"failoverCluster", app.FailoverCluster}}
	for _, field := range clusters {
		if field.value != "" && !slices.Contains(policy.Clusters, field.value) {
			r.block(codes.ClusterNotInPolicy, "", phrase.Say("Its %s is %s, and %s is for %s.",
				phrase.Value("field", field.name), phrase.Quoted("cluster", field.value), phrase.Object(policy),
				phrase.Clusters("clusters", policy.Clusters)))
		}
	}
	if app.Action == inventory.ActionFailover && app.FailoverCluster == "" {
		r.block(codes.InvalidManifest, "", phrase.Value("detail", "The action Failover needs spec.failoverCluster."))
	}
	if app.Action == inventory.ActionRelocate && app.PreferredCluster == "" {
		r.block(codes.InvalidManifest, "", phrase.Value("detail", "The action Relocate needs spec.preferredCluster."))
	}
	if message := causes.SharedNamespace(r.fleet, app); !message.IsEmpty() {
		r.block(codes.ApplicationConflict, "", message)
	}
}
