package findings

import (
	"slices"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/causes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/codes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/phrase"
)

var pairRules = []rule{
	{code: codes.DanglingPeerRef, pair: findDanglingRefs},
	{code: codes.PairModeMismatch, pair: findModeMismatch},
	{code: codes.DuplicateMirrorPeer, pair: findDuplicateMirrorPeers},
	{code: codes.PairNotReady, pair: findNotReady},
	{code: codes.PolicyWithoutPeerClasses, pair: findNoPeerClasses},
	{code: codes.NoPublicEndpoint, pair: findNoPublicEndpoint},
	{code: codes.MirrorPeerMissing, pair: findNoMirrorPeer},
	{code: codes.PolicyConflict, pair: findPolicyConflicts},
	{code: codes.NoReplicationClass, pair: findNoReplicationClass},
	{code: codes.CannotFence, pair: findCannotFence},
	{code: codes.MirroringUnhealthy, pair: findUnhealthyMirroring},
	{code: codes.UnreadableAnnotation, pair: findBadPolicyAnnotations},
	{code: codes.NetworkDegraded, pair: findDegradedNetwork},
}

func (a *audit) reportPair(p inventory.Pair, fault phrase.Phrase) *Finding {
	return a.report(phrase.Say("The pair of %s: %s.", phrase.Clusters("clusters", p.Names[:]), fault), p.Names[:]...).
		about(p.Objects()...).hitsAllOf(p.Policies...)
}

func findDanglingRefs(a *audit, p inventory.Pair) {
	for _, name := range p.Names {
		s, exists := a.fleet.SideNamed(name)
		if !exists {
			for _, object := range p.Objects() {
				a.reportPair(p, phrase.Say("%s names cluster %s, which is not a ManagedCluster", phrase.Object(object),
					phrase.Quoted("cluster", name)).Because("NoSuchCluster")).affects(name)
			}
			continue
		}
		for _, cause := range causes.DanglingStorage(a.fleet, p, s) {
			a.reportPair(p, cause).affects(name)
		}
	}
}

func findModeMismatch(a *audit, p inventory.Pair) {
	if evidence := causes.ModeMismatch(a.fleet, p); !evidence.IsEmpty() {
		a.reportPair(p, evidence)
	}
}

func findDuplicateMirrorPeers(a *audit, p inventory.Pair) {
	if len(p.MirrorPeers) > 1 {
		var names []phrase.Phrase
		for _, peering := range p.MirrorPeers {
			names = append(names, phrase.Object(peering))
		}
		a.reportPair(p, phrase.Say("%s join the same two clusters", phrase.List(names)))
	}
}

func findNotReady(a *audit, p inventory.Pair) {
	faults := causes.UnreadyPeerings(p)
	for _, policy := range p.Policies {
		if causes.PolicyState(a.fleet, policy) != api.PolicyStateNotValidated {
			continue
		}
		fault := phrase.Quoting(phrase.Say("%s is not validated", phrase.Object(policy)), policy.Validation).
			Because("NotValidated")
		// With applications, that is an error of its own.
		if homes := a.homesUnder(policy); len(homes) > 0 {
			a.reportPair(p, fault).CoveredBy = homes
		} else {
			faults = append(faults, fault)
		}
	}
	if len(faults) > 0 {
		a.reportPair(p, phrase.List(faults))
	}
}

func (a *audit) homesUnder(policy *inventory.DRPolicy) (homes []string) {
	for _, app := range a.fleet.ApplicationsUnder(policy.Name) {
		homes = append(homes, app.RunsOn())
	}
	return generic.Distinct(homes...)
}

func findNoPeerClasses(a *audit, p inventory.Pair) {
	st, _ := a.fleet.StorageIn(p, p.Names[0])
	if release, isKnown := a.fleet.ReleaseFor(st); isKnown && release.Before(inventory.FirstPeerClasses) {
		return
	}
	for _, policy := range p.Policies {
		if policy.Validation != nil && policy.ModeByClasses() == "" {
			a.reportPair(inventory.Pair{Names: p.Names, Policies: []*inventory.DRPolicy{policy}}, phrase.Say(
				"%s has no peer classes yet, so Ramen can match volumes only by their provisioner",
				phrase.Object(policy)))
		}
	}
}

func findNoPublicEndpoint(a *audit, p inventory.Pair) {
	first, firstOK := a.fleet.StorageIn(p, p.Names[0])
	second, secondOK := a.fleet.StorageIn(p, p.Names[1])
	if !firstOK || !secondOK || p.Mode() != api.ModeRDR || len(p.MirrorPeers) == 0 {
		return
	}
	for i, st := range []inventory.Storage{first, second} {
		if st.ExportsNoAddress() && causes.NeedsPublicEndpoints(a.fleet, first, second) {
			a.report(causes.NoEndpoint(p.Names[i]), p.Names[:]...).about(p.Objects()...).hitsAllOf(p.Policies...).
				affects(p.Names[i])
		}
	}
}

func findNoMirrorPeer(a *audit, p inventory.Pair) {
	if len(p.MirrorPeers) > 0 {
		return
	}
	sides := a.fleet.SidesOf(p)
	for _, policy := range p.Policies {
		if generic.IsTrue(causes.LacksMirrorPeer(a.fleet, p, policy, sides)) {
			a.report(causes.NoMirrorPeer(p), p.Names[:]...).about(policy).hitsAllOf(policy)
		}
	}
}

func findPolicyConflicts(a *audit, p inventory.Pair) {
	for _, policy := range p.Policies {
		conflict, found := causes.ConflictOf(a.fleet, policy)
		switch {
		case !found:
		case conflict.Other == nil:
			a.report(causes.DescribeConflict(conflict), policy.Clusters...).about(policy).hitsAllOf(policy)
		default:
			a.report(causes.DescribeConflict(conflict), slices.Concat(policy.Clusters, conflict.Other.Clusters)...).
				about(policy, conflict.Other).hitsAllOf(policy)
		}
	}
}

func findNoReplicationClass(a *audit, p inventory.Pair) {
	for _, policy := range p.Policies {
		if message := causes.MissingReplication(policy, a.fleet.SidesOf(p)); !message.IsEmpty() {
			a.report(message, p.Names[:]...).about(policy).hitsAllOf(policy)
		}
	}
}

func findCannotFence(a *audit, p inventory.Pair) {
	for _, policy := range p.Policies {
		for _, name := range p.Names {
			if message := causes.WhyNoFence(a.fleet, name); !message.IsEmpty() && policy.Mode() == api.ModeMDR {
				atHome := slices.DeleteFunc(a.fleet.ApplicationsUnder(policy.Name),
					func(app *inventory.Application) bool {
						return app.RunsOn() != name
					})
				a.report(message, name).about(a.fleet.DRCluster(name)).hits(atHome...).affects(name)
			}
		}
	}
}

// reportOnSide records a fault that lies on a side's cluster or its provider's, once for all the pairs that it hits.
func (a *audit) reportOnSide(p inventory.Pair, cluster string, message phrase.Phrase) *Finding {
	return a.report(message, cluster).hitsAllOf(p.Policies...)
}

func findUnhealthyMirroring(a *audit, p inventory.Pair) {
	if p.Mode() != api.ModeRDR || a.fleet.HasSideDown(p) {
		return
	}
	for _, s := range a.fleet.SidesOf(p) {
		if fault, found := causes.MirroringFaultOf(s); found {
			a.reportOnSide(p, fault.Cluster, fault.Message).errorIf(fault.IsError).affects(s.Name)
		}
	}
}

func findDegradedNetwork(a *audit, p inventory.Pair) {
	if p.Mode() != api.ModeRDR || a.fleet.HasSideDown(p) {
		return
	}
	for _, s := range a.fleet.SidesOf(p) {
		for _, end := range s.NetworkEnds() {
			if end.HasDegradedNetwork() {
				a.reportOnSide(p, end.Name, causes.DegradedNetwork(end)).affects(s.Name)
			}
		}
	}
}
