package aggregate

import (
	"slices"

	"k8s.io/utils/ptr"

	"github.com/odf-topology/odf-topology/api"
)

// manifestRemedies has the codes of a validation, apart from those of the pairing rules.
var manifestRemedies = map[api.ReasonCode]string{
	api.ReasonCodeInvalidManifest:     "Correct the manifest.",
	api.ReasonCodeDuplicateManifest:   "Keep one of them.",
	api.ReasonCodeImmutableField:      "Keep the value that is applied, or make a new object under another name.",
	api.ReasonCodeKindUnknown:         "Validate against a service or files that have that kind.",
	api.ReasonCodeDanglingPeerRef:     "Use the names that the pairing answer gives.",
	api.ReasonCodePairModeMismatch:    "Use the type and the interval that the pairing answer gives.",
	api.ReasonCodeDuplicateMirrorPeer: "Keep one MirrorPeer for the pair.",
	api.ReasonCodeMirrorPeerMissing:   "Add the pair's MirrorPeer, as the pairing answer gives it.",
	api.ReasonCodeDRClusterMissing:    "Set manageS3 in the pair's MirrorPeer, or add the DRCluster.",
	api.ReasonCodePolicyConflict:      "Leave each Metro cluster in one policy.",
	api.ReasonCodePolicyMissing:       "Name a policy that exists, or add its manifest.",
	api.ReasonCodePolicyDeleting:      "Name another policy.",
	api.ReasonCodePolicyNotValidated:  remedyPolicyNotValidated,
	api.ReasonCodeClusterNotInPolicy:  "Name a cluster of the policy, or another policy.",
	api.ReasonCodeApplicationConflict: "Protect each namespace, and each Placement, with one DRPlacementControl.",
	api.ReasonCodeApplicationError:    "Put it in Ramen's namespace for discovered applications.",
	api.ReasonCodeCannotFence:         remedyCannotFence,
	api.ReasonCodeActionInProgress:    "Let the failover finish.",
}

func manifestReason(code api.ReasonCode, severity api.ReasonSeverity, cluster string, message phrase) api.Reason {
	return newReason(code, severity, cluster, message, manifestRemedies[code])
}

// review judges one object in a fleet that holds it.
type review struct {
	View
	// peered lacks the batch's other objects, so that a MirrorPeer is not blamed for a wrong policy beside it.
	peered *Fleet
	// promised has the clusters whose DRClusters a MirrorPeer of the batch will bring.
	promised map[string]bool
	reasons  []api.Reason
}

func (r review) reasonsFor(fact Fact) []api.Reason {
	if app, ok := fact.(*Application); ok {
		r.checkApplication(app)
		r.checkWorkload(app)
		return r.reasons
	}
	for _, name := range fact.Mentions() {
		if _, err := r.find(name); err != nil {
			r.block(api.ReasonCodeDanglingPeerRef, "",
				say("There is no ManagedCluster %s%s.", quoted("cluster", name), r.orHidden()).because("NoSuchCluster"))
		}
	}
	if r.reasons != nil {
		return r.reasons
	}
	switch fact := fact.(type) {
	case *MirrorPeer:
		r.checkMirrorPeer(fact)
	case *DRPolicy:
		r.checkPolicy(fact)
	case *DRCluster:
		r.checkDRCluster(fact)
	}
	return r.reasons
}

func (r *review) block(code api.ReasonCode, cluster string, message phrase) {
	r.reasons = append(r.reasons, manifestReason(code, api.ReasonSeverityBlocker, cluster, message))
}

func (r *review) warn(code api.ReasonCode, cluster string, message phrase) {
	r.reasons = append(r.reasons, manifestReason(code, api.ReasonSeverityWarning, cluster, message))
}

func (r *review) orHidden() phrase { return say(either(r.seesEveryCluster(), "", " that you may see")) }

func (r *review) checkMirrorPeer(peering *MirrorPeer) {
	r.fleet = r.peered
	names := peering.Mentions()
	p := r.fleet.pairOf(names[0], names[1])
	if i := slices.IndexFunc(p.mirrorPeers, func(other *MirrorPeer) bool { return other != peering }); i >= 0 {
		r.block(api.ReasonCodeDuplicateMirrorPeer, "",
			say("%s joins the same two clusters.", r.object(p.mirrorPeers[i])).capitalized())
	}
	c := r.newCheck(r.fleet.side(r.fleet.cluster(names[0])), r.fleet.side(r.fleet.cluster(names[1])))
	if c.mode != "" && c.mode != peering.mode() {
		r.block(api.ReasonCodePairModeMismatch, "",
			say("Its type is %s, but %s.", value("type", peering.Type), c.describeFSIDs()))
	}
	for _, s := range []side{c.a, c.b} {
		for _, cause := range r.danglingStorage(pair{mirrorPeers: []*MirrorPeer{peering}}, s) {
			r.block(api.ReasonCodeDanglingPeerRef, s.Name, say("%s.", cause).capitalized())
		}
	}
	c.run(false)
	for i, reason := range c.reasons {
		// A batch may hold thousands of MirrorPeers of one cluster, and one of each reason is enough.
		isRepeat := i > 0 && reason.Code == c.reasons[i-1].Code && ptr.Equal(reason.Cluster, c.reasons[i-1].Cluster)
		if reason.Code != api.ReasonCodePairExists && !isRepeat {
			r.reasons = append(r.reasons, reason)
		}
	}
}

func (c *check) describeFSIDs() phrase {
	if c.mode == api.ModeMDR {
		return say("%s share one Ceph cluster, which makes them Metro-DR", c.bothNames()).because("EqualFSIDs")
	}
	return say("%s have different Ceph clusters, which makes them Regional-DR", c.bothNames()).because("DifferentFSIDs")
}

func (r *review) checkPolicy(policy *DRPolicy) {
	names := policy.Mentions()
	p := r.fleet.pairOf(names[0], names[1])
	sides := r.fleet.sidesOf(p)
	isOnODF := len(p.mirrorPeers) > 0 || isTrue(r.fleet.usesODF(policy, sides))
	if c := r.newCheck(sides[0], sides[1]); isOnODF && c.mode != "" && c.mode != policy.modeByInterval() {
		r.block(api.ReasonCodePairModeMismatch, "",
			say("Its interval is %s, but %s.", quoted("interval", policy.Interval), c.describeFSIDs()))
	}
	if isTrue(r.fleet.lacksMirrorPeer(p, policy, sides)) {
		r.block(api.ReasonCodeMirrorPeerMissing, "", r.describeNoMirrorPeer(p))
	}
	// MCO may yet make them for a MirrorPeer that it has begun to work on.
	report := r.block
	if slices.ContainsFunc(p.mirrorPeers, func(m *MirrorPeer) bool { return m.Phase != "" }) {
		report = r.warn
	}
	for _, name := range names {
		if r.fleet.drClusters.get(name, "") == nil && !r.promised[name] && r.fleet.knowsAll(kindDRCluster) {
			report(api.ReasonCodeDRClusterMissing, name, r.describeNoDRCluster(name))
		}
	}
	// A new policy has no peer classes yet, so its interval says whether it is a Metro policy.
	for _, other := range r.fleet.policiesOf(names...) {
		if other != policy && (policy.mode() == api.ModeMDR || other.mode() == api.ModeMDR) {
			r.block(api.ReasonCodePolicyConflict, "",
				say("It shares a cluster with %s, and a cluster in a Metro policy can be in no other.",
					r.object(other)).
					because("MetroPolicy"))
			break
		}
	}
}

func (r *review) checkDRCluster(record *DRCluster) {
	if record.Spec != nil && !record.cidrFault().isEmpty() {
		r.block(api.ReasonCodeCannotFence, record.Name, say("It %s", record.cidrFault()))
	}
}

// discoveredNamespaces are where ODF and upstream Ramen take discovered applications, unless that is configured.
var discoveredNamespaces = []string{"openshift-dr-ops", "ramen-ops"}

func (r *review) checkWorkload(app *Application) {
	if app.Workload == nil {
		return
	}
	if app.Workload.Discovered && !slices.Contains(discoveredNamespaces, app.Namespace) {
		r.warn(api.ReasonCodeApplicationError, "", say("Ramen takes protectedNamespaces in one namespace only, which "+
			"by default is openshift-dr-ops, and not %s.", value("namespace", app.Namespace)).because("WrongNamespace"))
	}
	for _, other := range r.fleet.applicationsByPlacement()[app.placementKey()] {
		if other != app {
			r.block(api.ReasonCodeApplicationConflict, "", say("Another DRPlacementControl has the placement %s.",
				quoted("placement", app.Workload.Placement)).because("SharedPlacement"))
			return
		}
	}
}

func (a *Application) placementKey() string { return a.Namespace + "/" + a.Workload.Placement }

func (f *Fleet) applicationsByPlacement() map[string][]*Application {
	return f.placements.get(func() map[string][]*Application {
		users := map[string][]*Application{}
		for app := range f.applications.all() {
			if app.Workload != nil {
				users[app.placementKey()] = append(users[app.placementKey()], app)
			}
		}
		return users
	})
}

func (r *review) checkApplication(app *Application) {
	policy := r.fleet.policies.get(app.Policy, "")
	if policy == nil || !r.mayRead(policy) {
		r.block(api.ReasonCodePolicyMissing, "",
			say("There is no DRPolicy %s%s.", quoted("policy", app.Policy), r.orHidden()))
		return
	}
	d := &direction{View: r.View, policy: policy, part: r.fleet.partAt(linkPolicy, policy.Name)}
	f := &failover{direction: d, app: app}
	if _, message := policyDeleting(f.direction); !message.isEmpty() {
		r.block(api.ReasonCodePolicyDeleting, "", message)
	}
	if _, message := policyNotValidated(f.direction); !message.isEmpty() {
		r.warn(api.ReasonCodePolicyNotValidated, "", message)
	}
	clusters := []trait{{"preferredCluster", app.PreferredCluster}, {"failoverCluster", app.FailoverCluster}}
	for _, field := range clusters {
		if field.value != "" && !slices.Contains(policy.Clusters, field.value) {
			r.block(api.ReasonCodeClusterNotInPolicy, "", say("Its %s is %s, and %s is for %s.",
				value("field", field.name), quoted("cluster", field.value), r.object(policy),
				r.names("clusters", policy.Clusters)))
		}
	}
	if app.Action == actionFailover && app.FailoverCluster == "" {
		r.block(api.ReasonCodeInvalidManifest, "", value("detail", "The action Failover needs spec.failoverCluster."))
	}
	if app.Action == actionRelocate && app.PreferredCluster == "" {
		r.block(api.ReasonCodeInvalidManifest, "", value("detail", "The action Relocate needs spec.preferredCluster."))
	}
	if _, message := applicationConflict(f); !message.isEmpty() {
		r.block(api.ReasonCodeApplicationConflict, "", message)
	}
}

// risksOfAction says what stands in the way of a failover, a relocation or an unfence that an edit asks for.
func (r review) risksOfAction(applied, merged Fact) (risks []api.Reason) {
	if record, ok := applied.(*DRCluster); ok && record.isAskedToFence() && !merged.(*DRCluster).isAskedToFence() &&
		r.fleet.needsItsFence(record.Name) {
		r.block(api.ReasonCodeActionInProgress, record.Name, r.describeNeededFence(record.Name))
		return r.reasons
	}
	app, _ := applied.(*Application)
	edited, _ := merged.(*Application)
	if app == nil || !r.counts(app) || edited.DryRun || edited.destination() == "" ||
		edited.destination() == app.runsOn() {
		return nil
	}
	if edited.Action == actionFailover {
		risks = r.newPlanner(nil).plan(app).describe().Reasons
	} else {
		risks = newMove(r.newPlanner(&loss{}).plan(app), nil, &sourceDownRule).obstacles
	}
	for i := range risks {
		risks[i].Severity = api.ReasonSeverityWarning
	}
	return risks
}

// unknownKinds says where the verdict on an object rests on kinds that cannot be seen.
func (r review) unknownKinds(fact Fact) []api.Reason {
	kinds := map[api.FactKind][]string{
		api.FactKindMirrorPeer:  {kindMirrorPeer, kindDRPolicy},
		api.FactKindDRPolicy:    {kindMirrorPeer, kindDRPolicy, kindDRCluster},
		api.FactKindApplication: {kindDRPolicy, kindApplication},
	}[fact.Kind()]
	var absent []phrase
	for _, kind := range kinds {
		if r.fleet.notInFiles(kind) {
			absent = append(absent, value("kind", kind))
		} else if !r.fleet.knowsAll(kind) {
			r.block(api.ReasonCodeKindUnknown, "",
				say("%s objects cannot be listed, so a conflict may go unseen.", value("kind", kind)))
		}
	}
	if len(absent) > 0 {
		r.warn(api.ReasonCodeKindUnknown, "",
			say("The files hold no object of kind %s, so a conflict with one would go unseen.", listOf(absent)).
				because("NotInFiles"))
	}
	return r.reasons
}
