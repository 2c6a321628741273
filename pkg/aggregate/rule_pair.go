package aggregate

import (
	"cmp"
	"slices"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/odf"
)

// pairReady is false if any object says no or a side is dead, else nil if any of that is not known.
func (f *Fleet) pairReady(p pair) *bool {
	sides := f.sidesOf(p)
	isKnown := len(f.notListed(kindMirrorPeer, kindDRPolicy)) == 0
	for _, s := range sides {
		if s.isCutOff() || !s.storageFailure().isEmpty() {
			return new(false)
		}
		isKnown = isKnown && !s.hasUnknownAvailability()
	}
	for _, peering := range p.mirrorPeers {
		if isFalse(peering.ready()) {
			return new(false)
		}
		isKnown = isKnown && peering.ready() != nil
	}
	for _, policy := range p.policies {
		state, lacksPeering := f.stateOf(policy), f.lacksMirrorPeer(p, policy, sides)
		if state != api.PolicyStateValidated && state != api.PolicyStateUnknown || isTrue(lacksPeering) {
			return new(false)
		}
		isKnown = isKnown && state == api.PolicyStateValidated && lacksPeering != nil
	}
	if !isKnown {
		return nil
	}
	return new(true)
}

// unreadyPeerings describes the pair's MirrorPeers that are not done, with no full stop.
func (v View) unreadyPeerings(p pair) (causes []phrase) {
	for _, peering := range p.mirrorPeers {
		if !isFalse(peering.ready()) {
			continue
		}
		cause := say("%s is in phase %s", v.object(peering), quoted("phase", peering.Phase)).because("MirrorPeerPhase")
		if peering.DeletedAt != nil {
			cause = say("%s is being deleted", v.object(peering)).because("Deleting")
		}
		message := peering.Message
		if peering.Failure != nil {
			message = cmp.Or(peering.Failure.Message, peering.Failure.Reason)
		}
		if message != "" && v.seesEverything() {
			cause = say("%s (%s)", cause, value("detail", message))
		}
		causes = append(causes, cause)
	}
	return causes
}

// danglingStorage describes the storage that the pair's MirrorPeers name on a side, and that is known not to be there.
func (v View) danglingStorage(p pair, s side) (causes []phrase) {
	f := v.fleet
	for _, peering := range p.mirrorPeers {
		for _, ref := range peering.Peers {
			if ref.Cluster != s.Name {
				continue
			}
			if _, found := f.named(s, ref); !found && f.knowsStorageOf(s) {
				causes = append(causes, say("%s names storage %s on %s, which has no such client or StorageCluster",
					v.object(peering), quoted("storage", ref.Name), s.subject()).because("NoSuchStorage"))
			}
		}
	}
	return causes
}

// knowsStorageOf is false for a cluster that may well have storage which has not been reported, or cannot be read.
func (f *Fleet) knowsStorageOf(s side) bool {
	switch {
	case !s.Joined || s.state() == api.StateAwaitingReport || len(s.BadKeys) > 0:
		return false
	case s.hasStorage():
		return true
	case s.Source == api.SourceNone && (!s.Available || f.notInFiles(kindReport) && f.notInFiles(kindView)):
		return false
	case f.notInFiles(kindCluster):
		return false
	}
	// It could be the client of a provider that has not reported.
	return !f.unreported().exist
}

// needsPublicEndpoints reports whether MCO will point two providers at each other's endpoints, and has yet to succeed.
// Other pairs exchange Rook's secrets through the hub.
func (f *Fleet) needsPublicEndpoints(a, b storage) bool {
	version, isKnown := f.releaseFor(a)
	switch {
	case a.host == b.host || a.provider.DeploymentType == odf.External || b.provider.DeploymentType == odf.External:
		return false
	case isKnown && version.before(firstPeerClasses):
		return false
	case isKnown && version.before(firstLocalClient) && (a.client == nil || b.client == nil):
		return false
	}
	return !f.arePeered(a, b)
}

// arePeered is true if a MirrorPeer makes two providers mirror, and it is done or both agents have seen the peering.
func (f *Fleet) arePeered(a, b storage) bool {
	isDone, mirrors := f.peeringsOf(a.host)[b.host.Name]
	return isDone || mirrors && a.provider.hasPeerIn("Peered") && b.provider.hasPeerIn("Peered")
}

// peeringsOf says, for each remote provider cluster that one mirrors to, whether a MirrorPeer of theirs is done.
func (f *Fleet) peeringsOf(host *Cluster) map[string]bool {
	return f.partOf(host.Name).peerings.get(host.Name, func() map[string]bool {
		isDone := map[string]bool{}
		for _, existing := range f.mirroringsOf(host) {
			isDone[existing.remote] = isDone[existing.remote] ||
				slices.ContainsFunc(f.pairOf(existing.pair[0], existing.pair[1]).mirrorPeers,
					func(m *MirrorPeer) bool { return isTrue(m.ready()) })
		}
		return isDone
	})
}
