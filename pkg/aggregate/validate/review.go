package validate

import (
	"slices"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/causes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/codes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/failover"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/pairing"
	"github.com/odf-topology/odf-topology/pkg/aggregate/phrase"
	"github.com/odf-topology/odf-topology/pkg/aggregate/runbook"
)

// review judges one object in a fleet that holds it.
type review struct {
	fleet    *inventory.Fleet
	excluded Excluded
	// peered lacks the batch's other objects, so that a MirrorPeer is not blamed for a wrong policy beside it.
	peered *inventory.Fleet
	// promised has the clusters whose DRClusters a MirrorPeer of the batch will bring.
	promised map[string]bool
	// refused has the policies whose manifests are not valid.
	refused map[string]bool
	reasons codes.Reasons
}

func (r review) reasonsFor(fact inventory.Fact) codes.Reasons {
	if app, ok := fact.(*inventory.Application); ok {
		r.checkApplication(app)
		r.checkWorkload(app)
		return r.reasons
	}
	for _, name := range fact.Mentions() {
		if !r.hasCluster(name) {
			r.block(codes.DanglingPeerRef, "",
				phrase.Say("There is no ManagedCluster %s%s.", phrase.Quoted("cluster", name), orHidden).
					Because("NoSuchCluster"))
		}
	}
	if r.reasons != nil {
		return r.reasons
	}
	switch fact := fact.(type) {
	case *inventory.MirrorPeer:
		r.checkMirrorPeer(fact)
	case *inventory.DRPolicy:
		r.checkPolicy(fact)
	case *inventory.DRCluster:
		r.checkDRCluster(fact)
	}
	return r.reasons
}

func (r *review) block(code *codes.Code, cluster string, message phrase.Phrase) {
	r.reasons = append(r.reasons, code.Blocker(codes.InManifests, cluster, message))
}

func (r *review) warn(code *codes.Code, cluster string, message phrase.Phrase) {
	r.reasons = append(r.reasons, code.Warning(codes.InManifests, cluster, message))
}

// orHidden keeps a reader from telling a missing object from a hidden one.
var orHidden = phrase.Naming(phrase.AnyCluster{}, phrase.Phrase{}, phrase.Say(" that you may see"))

func (r *review) hasCluster(name string) bool {
	return !r.excluded[name] && r.fleet.Cluster(name) != nil
}

func (r *review) checkMirrorPeer(peering *inventory.MirrorPeer) {
	r.fleet = r.peered
	names := peering.Mentions()
	p := r.fleet.PairOf(names[0], names[1])
	if i := slices.IndexFunc(p.MirrorPeers, func(other *inventory.MirrorPeer) bool {
		return other != peering
	}); i >= 0 {
		r.block(codes.DuplicateMirrorPeer, "",
			phrase.Say("%s joins the same two clusters.", phrase.Object(p.MirrorPeers[i])).Capitalized())
	}
	c := pairing.Of(r.fleet, r.fleet.Side(r.fleet.Cluster(names[0])), r.fleet.Side(r.fleet.Cluster(names[1])))
	if c.Mode != "" && c.Mode != peering.Mode() {
		r.block(codes.PairModeMismatch, "",
			phrase.Say("Its type is %s, but %s.", phrase.Value("type", peering.Type), c.DescribeFSIDs()))
	}
	for _, s := range []inventory.Side{c.A, c.B} {
		for _, cause := range causes.DanglingStorage(r.fleet,
			inventory.Pair{MirrorPeers: []*inventory.MirrorPeer{peering}}, s) {
			r.block(codes.DanglingPeerRef, s.Name, phrase.Say("%s.", cause).Capitalized())
		}
	}
	c.Judge(false)
	for i, reason := range c.Reasons {
		// A batch may hold thousands of MirrorPeers of one cluster, and one of each reason is enough.
		isRepeat := i > 0 && reason.Code == c.Reasons[i-1].Code && reason.Cluster == c.Reasons[i-1].Cluster
		if reason.Code != codes.PairExists && !isRepeat {
			r.reasons = append(r.reasons, reason)
		}
	}
}

func (r *review) checkPolicy(policy *inventory.DRPolicy) {
	names := policy.Mentions()
	p := r.fleet.PairOf(names[0], names[1])
	sides := r.fleet.SidesOf(p)
	isOnODF := len(p.MirrorPeers) > 0 || generic.IsTrue(causes.UsesODF(r.fleet, policy, sides))
	if c := pairing.Of(r.fleet, sides[0], sides[1]); isOnODF && c.Mode != "" && c.Mode != policy.ModeByInterval() {
		r.block(codes.PairModeMismatch, "",
			phrase.Say("Its interval is %s, but %s.", phrase.Quoted("interval", policy.Interval), c.DescribeFSIDs()))
	}
	if generic.IsTrue(causes.LacksMirrorPeer(r.fleet, p, policy, sides)) {
		r.block(codes.MirrorPeerMissing, "", causes.NoMirrorPeer(p))
	}
	// MCO may yet make them for a MirrorPeer that it has begun to work on.
	report := r.block
	if slices.ContainsFunc(p.MirrorPeers, func(m *inventory.MirrorPeer) bool { return m.Phase != "" }) {
		report = r.warn
	}
	for _, name := range names {
		if r.fleet.DRCluster(name) == nil && !r.promised[name] && r.fleet.KnowsAll(inventory.KindDRCluster) {
			report(codes.DRClusterMissing, name, causes.NoDRCluster(name))
		}
	}
	// A new policy has no peer classes yet, so its interval says whether it is a Metro policy.
	for _, other := range r.fleet.PoliciesOf(names...) {
		if other != policy && (policy.Mode() == api.ModeMDR || other.Mode() == api.ModeMDR) {
			r.block(codes.PolicyConflict, "",
				phrase.Say("It shares a cluster with %s, and a cluster in a Metro policy can be in no other.",
					phrase.Object(other)).
					Because("MetroPolicy"))
			break
		}
	}
}

func (r *review) checkDRCluster(record *inventory.DRCluster) {
	if record.Spec != nil && !causes.CIDRFault(record).IsEmpty() {
		r.block(codes.CannotFence, record.Name, phrase.Say("It %s", causes.CIDRFault(record)))
	}
}

// risksOfAction says what stands in the way of a failover, a relocation or an unfence that an edit asks for.
func (r review) risksOfAction(applied, merged inventory.Fact) (risks codes.Reasons) {
	if record, ok := applied.(*inventory.DRCluster); ok && record.IsAskedToFence() && !merged.(*inventory.DRCluster).
		IsAskedToFence() &&
		r.fleet.NeedsItsFence(record.Name) {
		r.block(codes.ActionInProgress, record.Name, causes.NeededFence(record.Name))
		return r.reasons
	}
	app, _ := applied.(*inventory.Application)
	edited, _ := merged.(*inventory.Application)
	if app == nil || r.excluded[app.RunsOn()] || edited.DryRun || edited.Destination() == "" ||
		edited.Destination() == app.RunsOn() {
		return nil
	}
	if edited.Action == inventory.ActionFailover {
		risks = slices.Clone(failover.Of(r.fleet, app).Reasons)
	} else {
		risks = runbook.ObstaclesToRelocation(r.fleet, app)
	}
	for i := range risks {
		risks[i].IsBlocker = false
	}
	return risks
}

// unknownKinds says where the verdict on an object rests on kinds that cannot be seen.
func (r review) unknownKinds(fact inventory.Fact) codes.Reasons {
	kinds := map[api.FactKind][]string{
		api.FactKindMirrorPeer:  {inventory.KindMirrorPeer, inventory.KindDRPolicy},
		api.FactKindDRPolicy:    {inventory.KindMirrorPeer, inventory.KindDRPolicy, inventory.KindDRCluster},
		api.FactKindApplication: {inventory.KindDRPolicy, inventory.KindApplication},
	}[fact.Kind()]
	var absent []phrase.Phrase
	for _, kind := range kinds {
		if r.fleet.NotInFiles(kind) {
			absent = append(absent, phrase.Value("kind", kind))
		} else if !r.fleet.KnowsAll(kind) {
			r.block(codes.KindUnknown, "",
				phrase.Say("%s objects cannot be listed, so a conflict may go unseen.", phrase.Value("kind", kind)))
		}
	}
	if len(absent) > 0 {
		r.warn(codes.KindUnknown, "",
			phrase.Say("The files hold no object of kind %s, so a conflict with one would go unseen.",
				phrase.List(absent)).
				Because("NotInFiles"))
	}
	return r.reasons
}
