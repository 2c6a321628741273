package aggregate

import (
	"slices"
	"strings"

	"github.com/odf-topology/odf-topology/api"
)

var pairFindingRules = []findingRule{
	{
		code: api.FindingCodeDanglingPeerRef, severity: api.FindingSeverityError, pair: findDanglingRefs,
		remedy: remedyDanglingRef,
	},
	{
		code: api.FindingCodePairModeMismatch, severity: api.FindingSeverityError, pair: findModeMismatch,
		remedy: remedyModeMismatch,
	},
	{
		code: api.FindingCodeDuplicateMirrorPeer, severity: api.FindingSeverityError, pair: findDuplicateMirrorPeers,
		remedy: "They share Ramen's bucket, and deleting either can take the bucket away. Leave both until it is " +
			"backed up.",
	},
	{
		code: api.FindingCodePairNotReady, severity: api.FindingSeverityWarning, pair: findNotReady,
		remedy: remedyPairNotReady,
	},
	{
		code: api.FindingCodePolicyWithoutPeerClasses, severity: api.FindingSeverityWarning, pair: findNoPeerClasses,
		remedy: "Give both sides a StorageClass of one name with a storage ID and, for Regional-DR, a replication or " +
			"snapshot class for it.",
	},
	{
		code: api.FindingCodeNoPublicEndpoint, severity: api.FindingSeverityWarning, pair: findNoPublicEndpoint,
		remedy: remedyNoPublicEndpoint,
	},
	{
		code: api.FindingCodeMirrorPeerMissing, severity: api.FindingSeverityError, pair: findNoMirrorPeer,
		remedy: remedyMirrorPeerMissing,
	},
	{
		code: api.FindingCodePolicyConflict, severity: api.FindingSeverityError, pair: findPolicyConflicts,
		remedy: remedyPolicyConflict,
	},
	{
		code: api.FindingCodeNoReplicationClass, severity: api.FindingSeverityWarning, pair: findNoReplicationClass,
		remedy: remedyNoReplicationClass,
	},
	{
		code: api.FindingCodeCannotFence, severity: api.FindingSeverityWarning, pair: findCannotFence,
		remedy: remedyCannotFence,
	},
	{
		code: api.FindingCodeMirroringUnhealthy, severity: api.FindingSeverityWarning, pair: findUnhealthyMirroring,
		remedy: remedyMirroringUnhealthy,
	},
	{
		code: api.FindingCodeNetworkDegraded, severity: api.FindingSeverityWarning, pair: findDegradedNetwork,
		remedy: remedyNetworkDegraded,
	},
}

func (a *audit) reportPair(p pair, fault phrase) *draft {
	return a.report(say("The pair of %s: %s.", a.names("clusters", p.names[:]), fault), p.names[:]...).
		about(p.objects()...).hitsAllOf(p.policies...)
}

func (p pair) objects() []Fact { return appendFacts(appendFacts(nil, p.mirrorPeers), p.policies) }

func findDanglingRefs(a *audit, p pair) {
	for _, name := range a.visible(p.names[:]) {
		s, exists := a.fleet.sideNamed(name)
		if !exists {
			for _, object := range p.objects() {
				a.reportPair(p, say("%s names cluster %s, which is not a ManagedCluster", a.object(object),
					quoted("cluster", name)).because("NoSuchCluster"))
			}
			continue
		}
		for _, cause := range a.danglingStorage(p, s) {
			a.reportPair(p, cause)
		}
	}
}

func findModeMismatch(a *audit, p pair) {
	var modes []api.Mode
	var evidence phrase
	note := func(mode api.Mode, what phrase) {
		modes, what = append(modes, mode), say("%s ("+string(mode)+")", what)
		evidence = say(either(evidence.isEmpty(), "%s%s", "%s; %s"), evidence, what)
	}
	switch first, second := a.fleet.fsidsOf(p); first {
	case "":
	case second:
		note(api.ModeMDR, say("the FSIDs are equal").because("EqualFSIDs"))
	default:
		note(api.ModeRDR, say("the FSIDs differ").because("DifferentFSIDs"))
	}
	for _, peering := range p.mirrorPeers {
		note(peering.mode(), say("%s has type %s", a.object(peering), value("type", peering.Type)))
	}
	for _, policy := range p.policies {
		if policy.isOffloaded() {
			continue
		}
		note(policy.modeByInterval(), say("%s has interval %s", a.object(policy), quoted("interval", policy.Interval)))
	}
	if slices.Contains(modes, api.ModeMDR) && slices.Contains(modes, api.ModeRDR) {
		a.reportPair(p, evidence)
	}
}

func findDuplicateMirrorPeers(a *audit, p pair) {
	if len(p.mirrorPeers) > 1 {
		var names []phrase
		for _, peering := range p.mirrorPeers {
			names = append(names, a.object(peering))
		}
		a.reportPair(p, say("%s join the same two clusters", listOf(names)))
	}
}

func findNotReady(a *audit, p pair) {
	causes := a.unreadyPeerings(p)
	for _, policy := range p.policies {
		// With applications, that is an error of its own.
		if a.fleet.stateOf(policy) == api.PolicyStateNotValidated && len(a.applicationsUnder(policy)) == 0 {
			cause := a.quote(say("%s is not validated", a.object(policy)), policy.Validation).because("NotValidated")
			cause.text = strings.TrimSuffix(cause.text, ".")
			causes = append(causes, cause)
		}
	}
	if len(causes) > 0 {
		a.reportPair(p, listOf(causes))
	}
}

func findNoPeerClasses(a *audit, p pair) {
	st, _ := a.fleet.storageIn(p, p.names[0])
	if release, isKnown := a.fleet.releaseFor(st); isKnown && release.before(firstPeerClasses) {
		return
	}
	for _, policy := range p.policies {
		if policy.Validation != nil && policy.modeByClasses() == "" {
			a.reportPair(pair{names: p.names, policies: []*DRPolicy{policy}}, say(
				"%s has no peer classes yet, so Ramen can match volumes only by their provisioner", a.object(policy)))
		}
	}
}

func findNoPublicEndpoint(a *audit, p pair) {
	first, firstOK := a.fleet.storageIn(p, p.names[0])
	second, secondOK := a.fleet.storageIn(p, p.names[1])
	if !firstOK || !secondOK || p.mode() != api.ModeRDR || len(p.mirrorPeers) == 0 {
		return
	}
	for i, st := range []storage{first, second} {
		if a.sees(p.names[i]) && st.exportsNoAddress() && a.fleet.needsPublicEndpoints(first, second) {
			a.report(describeNoEndpoint(p.names[i]), p.names[:]...).about(p.objects()...).hitsAllOf(p.policies...)
		}
	}
}

func findNoMirrorPeer(a *audit, p pair) {
	if len(p.mirrorPeers) > 0 {
		return
	}
	sides := a.fleet.sidesOf(p)
	for _, policy := range p.policies {
		if isTrue(a.fleet.lacksMirrorPeer(p, policy, sides)) {
			a.report(a.describeNoMirrorPeer(p), p.names[:]...).about(policy).hitsAllOf(policy)
		}
	}
}

func findPolicyConflicts(a *audit, p pair) {
	for _, policy := range p.policies {
		conflict, found := a.fleet.conflictOf(policy)
		switch {
		case !found:
		case conflict.other == nil:
			a.report(a.describeConflict(conflict), policy.Clusters...).about(policy).hitsAllOf(policy)
		default:
			a.report(a.describeConflict(conflict), slices.Concat(policy.Clusters, conflict.other.Clusters)...).
				about(policy, conflict.other).hitsAllOf(policy)
		}
	}
}

func findNoReplicationClass(a *audit, p pair) {
	for _, policy := range p.policies {
		if message := a.missingReplication(policy, a.fleet.sidesOf(p)); !message.isEmpty() {
			a.report(message, p.names[:]...).about(policy).hitsAllOf(policy)
		}
	}
}

func findCannotFence(a *audit, p pair) {
	for _, policy := range p.policies {
		for _, name := range a.visible(p.names[:]) {
			if message := a.whyNoFence(name); !message.isEmpty() && policy.mode() == api.ModeMDR {
				atHome := slices.DeleteFunc(a.applicationsUnder(policy), func(app *Application) bool {
					return app.runsOn() != name
				})
				a.report(message, name).about(a.fleet.drClusters.get(name, "")).hits(atHome...)
			}
		}
	}
}

// reportOnSide records a fault that lies on a side's cluster or its provider's, once for all the pairs that it hits.
func (a *audit) reportOnSide(p pair, cluster string, message phrase) *draft {
	clusters := []string{cluster}
	if !a.sees(cluster) {
		clusters = append(clusters, p.names[:]...)
	}
	return a.report(message, clusters...).hitsAllOf(p.policies...)
}

// hasSideDown explains why nothing is replicated, which is then no finding of its own.
func (f *Fleet) hasSideDown(p pair) bool { return slices.ContainsFunc(p.names[:], f.isCutOff) }

func findUnhealthyMirroring(a *audit, p pair) {
	if p.mode() != api.ModeRDR || a.fleet.hasSideDown(p) {
		return
	}
	for _, s := range a.fleet.sidesOf(p) {
		if fault, found := a.mirroringFaultOf(s); found && a.sees(s.Name) {
			a.reportOnSide(p, fault.cluster, fault.message).errorIf(fault.isError)
		}
	}
}

func findDegradedNetwork(a *audit, p pair) {
	if p.mode() != api.ModeRDR || a.fleet.hasSideDown(p) {
		return
	}
	for _, s := range a.fleet.sidesOf(p) {
		for _, end := range s.networkEnds() {
			if end.hasDegradedNetwork() && a.sees(s.Name) {
				a.reportOnSide(p, end.Name, a.describeNetwork(end))
			}
		}
	}
}
