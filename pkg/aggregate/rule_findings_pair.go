package aggregate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/odf-topology/odf-topology/api"
)

var pairFindingRules = []findingRule{
	{
		code: api.FindingCodeDanglingPeerRef, severity: api.FindingSeverityError, pair: findDanglingRefs,
		remedy: "Bring back the cluster or its storage, or delete the pair's policies and then its MirrorPeer.",
	},
	{
		code: api.FindingCodePairModeMismatch, severity: api.FindingSeverityError, pair: findModeMismatch,
		remedy: "Type and interval cannot be edited: make the wrong object again, as the pairing answer gives it.",
	},
	{
		code: api.FindingCodeDuplicateMirrorPeer, severity: api.FindingSeverityError, pair: findDuplicateMirrorPeers,
		remedy: "Keep one, but take care: they share Ramen's bucket, and deleting one can take the bucket away. Back " +
			"it up first.",
	},
	{
		code: api.FindingCodePairNotReady, severity: api.FindingSeverityWarning, pair: findNotReady,
		remedy: "Read that object's status message or conditions.",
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
}

func (a *audit) reportPair(p pair, format string, args ...any) {
	a.report("The pair of "+a.names(p.names[:])+": "+fmt.Sprintf(format, args...)+".", p.names[:]...)
}

func findDanglingRefs(a *audit, p pair) {
	for _, name := range a.visible(p.names[:]) {
		s, exists := a.fleet.sideNamed(name)
		if !exists {
			for _, object := range appendFacts(appendFacts(nil, p.mirrorPeers), p.policies) {
				a.reportPair(p, "%s names cluster %q, which is not a ManagedCluster", a.object(object), name)
			}
			continue
		}
		// A cluster that has not reported, or cannot be read, may well have the storage.
		if !s.Joined || s.state() == api.StateAwaitingReport || len(s.BadKeys) > 0 {
			continue
		}
		for _, peering := range p.mirrorPeers {
			for _, ref := range peering.Peers {
				if _, found := a.fleet.named(s, ref); ref.Cluster == name && !found {
					a.reportPair(p, "%s names storage %q on %s, which has no such client or StorageCluster",
						a.object(peering), ref.Name, name)
				}
			}
		}
	}
}

func findModeMismatch(a *audit, p pair) {
	var modes []api.Mode
	var evidence []string
	note := func(mode api.Mode, what string) {
		modes, evidence = append(modes, mode), append(evidence, what+" ("+string(mode)+")")
	}
	first, firstOK := a.fleet.storageIn(p, p.names[0])
	second, secondOK := a.fleet.storageIn(p, p.names[1])
	switch {
	case !firstOK || !secondOK || first.provider.FSID == "" || second.provider.FSID == "":
	case first.provider.FSID == second.provider.FSID:
		note(api.ModeMDR, "the FSIDs are equal")
	default:
		note(api.ModeRDR, "the FSIDs differ")
	}
	for _, peering := range p.mirrorPeers {
		note(peering.mode(), a.object(peering)+" has type "+peering.Type)
	}
	for _, policy := range p.policies {
		note(policy.modeByInterval(), fmt.Sprintf("%s has interval %q", a.object(policy), policy.Interval))
	}
	if slices.Contains(modes, api.ModeMDR) && slices.Contains(modes, api.ModeRDR) {
		a.reportPair(p, "%s", strings.Join(evidence, "; "))
	}
}

func findDuplicateMirrorPeers(a *audit, p pair) {
	if len(p.mirrorPeers) > 1 {
		var names []string
		for _, peering := range p.mirrorPeers {
			names = append(names, a.object(peering))
		}
		a.reportPair(p, "%s join the same two clusters", joinWithAnd(names))
	}
}

func findNotReady(a *audit, p pair) {
	var causes []string
	for _, peering := range p.mirrorPeers {
		if isFalse(peering.ready()) {
			causes = append(causes, fmt.Sprintf("%s is in phase %q", a.object(peering), peering.Phase))
		}
	}
	for _, policy := range p.policies {
		if isFalse(policy.Validated) {
			causes = append(causes, a.object(policy)+" is not validated")
		}
	}
	if len(causes) > 0 {
		a.reportPair(p, "%s", joinWithAnd(causes))
	}
}

func findNoPeerClasses(a *audit, p pair) {
	for _, policy := range p.policies {
		if policy.Validated != nil && policy.modeByClasses() == "" && !a.fleet.mcoIsBefore(firstPeerClasses) {
			a.reportPair(p, "%s has no peer classes, so it can protect no volume", a.object(policy))
		}
	}
}

func findNoPublicEndpoint(a *audit, p pair) {
	for _, name := range a.visible(p.names[:]) {
		if st, ok := a.fleet.storageIn(p, name); ok && p.mode() == api.ModeRDR && st.exportsNoAddress() {
			a.report(describeNoEndpoint(name), p.names[:]...)
		}
	}
}
