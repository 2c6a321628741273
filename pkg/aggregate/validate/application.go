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
	if app.IsDiscovered() && !app.CapturesObjects() {
		r.warn(codes.ObjectsNotCaptured, "", causes.NoCapture)
	}
	r.checkPlace(app)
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
	if policy == nil && r.refused[app.Policy] {
		r.block(codes.InvalidManifest, "", phrase.Value("detail", "The manifest of its DRPolicy is not valid."))
		return
	} else if policy == nil || r.excluded.has(policy) {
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

// checkPlace refuses what Ramen accepts and then never acts on.
func (r *review) checkPlace(app *inventory.Application) {
	refuseIf := func(holds bool, detail string) {
		if holds {
			r.block(codes.InvalidManifest, "", phrase.Value("detail", detail))
		}
	}
	w, isInOps := app.Workload, slices.Contains(discoveredNamespaces, app.Namespace)
	refuseIf(app.PreferredCluster == "" && w.PlacementKind == inventory.KindPlacement,
		"With a Placement, Ramen needs spec.preferredCluster.")
	refuseIf(isInOps && !w.Discovered,
		"In Ramen's namespace for discovered applications, it needs spec.protectedNamespaces.")
	refuseIf(isInOps && w.Discovered && slices.Contains(w.Namespaces, app.Namespace),
		"Ramen does not protect its own namespace for discovered applications.")
	refuseIf(w.PlacementNamespace != "" && w.PlacementNamespace != app.Namespace,
		"spec.placementRef must be in the namespace of the DRPlacementControl.")
	refuseIf(app.DryRun && r.fleet.MCOIsBefore(inventory.FirstTestFailover),
		"Before 4.22 Ramen has no spec.dryRun, so this would be a real failover.")
	refuseIf(app.DryRun && app.Action == inventory.ActionRelocate, "spec.dryRun goes only with the action Failover.")
}

// surprises are what a manifest would do, or fail to do, that its author may not expect. The applied object may be nil.
func (r review) surprises(applied, merged inventory.Fact) codes.Reasons {
	switch merged := merged.(type) {
	case *inventory.Application:
		old, _ := applied.(*inventory.Application)
		if old == nil && merged.Action != "" {
			r.warn(codes.UnexpectedAction, "",
				phrase.Say("It is new and has the action %s, which Ramen would start at once.",
					phrase.Value("action", merged.Action)))
		}
		if old != nil && merged.Action == "" && old.PreferredCluster != "" &&
			merged.PreferredCluster != old.PreferredCluster {
			r.block(codes.InvalidManifest, "", phrase.Value("detail",
				"An edit of spec.preferredCluster moves nothing without the action Relocate."))
		}
	case *inventory.DRCluster:
		old, _ := applied.(*inventory.DRCluster)
		if merged.IsAskedToFence() && !old.IsAskedToFence() && r.hasCluster(merged.Name) &&
			!r.fleet.IsCutOff(merged.Name) {
			r.warn(codes.UnexpectedAction, merged.Name,
				phrase.Say("It fences %s, which is up. That cuts every workload "+
					"there off from its storage.", phrase.Subject(merged.Name)).Because("FencesLiveCluster"))
		}
	}
	return r.reasons
}
