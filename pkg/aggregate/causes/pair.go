package causes

import (
	"cmp"
	"slices"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/internal/odf"
	"github.com/odf-topology/odf-topology/pkg/aggregate/internal/generic"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
	"github.com/odf-topology/odf-topology/pkg/aggregate/phrase"
)

// PairReady is false if any object says no or a side is dead, else nil if any of that is not known.
func PairReady(f *inventory.Fleet, p inventory.Pair) *bool {
	sides := f.SidesOf(p)
	isKnown := len(f.NotListedAmong(inventory.KindMirrorPeer, inventory.KindDRPolicy)) == 0
	for _, s := range sides {
		if s.IsCutOff() || !StorageFailure(s).IsEmpty() {
			return new(false)
		}
		isKnown = isKnown && !s.HasUnknownAvailability()
	}
	for _, peering := range p.MirrorPeers {
		if generic.IsFalse(peering.Ready()) {
			return new(false)
		}
		isKnown = isKnown && peering.Ready() != nil
	}
	for _, policy := range p.Policies {
		state, lacksPeering := PolicyState(f, policy), LacksMirrorPeer(f, p, policy, sides)
		if state != api.PolicyStateValidated && state != api.PolicyStateUnknown || generic.IsTrue(lacksPeering) {
			return new(false)
		}
		isKnown = isKnown && state == api.PolicyStateValidated && lacksPeering != nil
	}
	if !isKnown {
		return nil
	}
	return new(true)
}

// UnreadyPeerings describes the pair's MirrorPeers that are not done, with no full stop.
func UnreadyPeerings(p inventory.Pair) (causes []phrase.Phrase) {
	for _, peering := range p.MirrorPeers {
		if !generic.IsFalse(peering.Ready()) {
			continue
		}
		cause := phrase.Say("%s is in phase %s", phrase.Object(peering), phrase.Quoted("phase", peering.Phase)).
			Because("MirrorPeerPhase")
		if peering.DeletedAt != nil {
			cause = phrase.Say("%s is being deleted", phrase.Object(peering)).Because("Deleting")
		}
		message := peering.Message
		if peering.Failure != nil {
			message = cmp.Or(peering.Failure.Message, peering.Failure.Reason)
		}
		causes = append(causes, phrase.WithDetail("%s (%s)", cause, message))
	}
	return causes
}

// DanglingStorage describes the storage that the pair's MirrorPeers name on a side, and that is known not to be there.
func DanglingStorage(f *inventory.Fleet, p inventory.Pair, s inventory.Side) (causes []phrase.Phrase) {
	for _, peering := range p.MirrorPeers {
		for _, ref := range peering.Peers {
			if ref.Cluster != s.Name {
				continue
			}
			if _, found := f.Named(s, ref); !found && knowsStorageOf(f, s) {
				causes = append(causes,
					phrase.Say("%s names storage %s on %s, which has no such client or StorageCluster",
						phrase.Object(peering), phrase.Quoted("storage", ref.Name), phrase.Subject(s.Name)).
						Because("NoSuchStorage"))
			}
		}
	}
	return causes
}

// knowsStorageOf is false for a cluster that may well have storage which has not been reported, or cannot be read.
func knowsStorageOf(f *inventory.Fleet, s inventory.Side) bool {
	switch {
	case !s.Joined || s.State() == api.StateAwaitingReport || s.State() == api.StateUnknown || len(s.BadKeys) > 0,
		s.State() == api.StateConfigMapMissing:
		return false
	case s.HasStorage():
		return true
	case s.Source == api.SourceNone && (!s.Available || s.LostReport != nil):
		return false
	case f.NotInFiles(inventory.KindCluster):
		return false
	}
	// It could be the client of a provider that has not reported.
	return !f.Unreported().Exist
}

// NeedsPublicEndpoints reports whether MCO will point two providers at each other's endpoints, and has yet to succeed.
// Other pairs exchange Rook's secrets through the hub.
func NeedsPublicEndpoints(f *inventory.Fleet, a, b inventory.Storage) bool {
	version, isKnown := f.ReleaseFor(a)
	switch {
	case a.Host == b.Host || a.Provider.DeploymentType == odf.External || b.Provider.DeploymentType == odf.External:
		return false
	case isKnown && version.Before(inventory.FirstPeerClasses):
		return false
	case isKnown && version.Before(inventory.FirstLocalClient) && (a.Client == nil || b.Client == nil):
		return false
	}
	return !arePeered(f, a, b)
}

// arePeered is true if a MirrorPeer makes two providers mirror, and it is done or both agents have seen the peering.
func arePeered(f *inventory.Fleet, a, b inventory.Storage) bool {
	isDone, mirrors := peeringsOf(f, a.Host)[b.Host.Name]
	return isDone || mirrors && a.Provider.HasPeerIn("Peered") && b.Provider.HasPeerIn("Peered")
}

type peeringsKey string

// peeringsOf says, for each remote provider cluster that one mirrors to, whether a MirrorPeer of theirs is done.
func peeringsOf(f *inventory.Fleet, host *inventory.Cluster) map[string]bool {
	return inventory.Keep(&f.PartOf(host.Name).Memo, peeringsKey(host.Name), func() map[string]bool {
		isDone := map[string]bool{}
		for _, existing := range f.MirroringsOf(host) {
			isDone[existing.Remote] = isDone[existing.Remote] ||
				slices.ContainsFunc(f.PairOf(existing.Pair[0], existing.Pair[1]).MirrorPeers,
					func(m *inventory.MirrorPeer) bool { return generic.IsTrue(m.Ready()) })
		}
		return isDone
	})
}

func NoMirrorPeer(p inventory.Pair) phrase.Phrase {
	return phrase.Say("No MirrorPeer joins %s, though their policy is on ODF storage, so MCO ignores it.",
		phrase.Clusters("clusters", p.Names[:]))
}

func NoEndpoint(cluster string) phrase.Phrase {
	return phrase.Say("The provider of %s exports no address, so MCO points the other site at its internal endpoint.",
		phrase.Subject(cluster))
}

// ModeMismatch lists what speaks for each mode, with no full stop, if they do not all agree.
func ModeMismatch(f *inventory.Fleet, p inventory.Pair) phrase.Phrase {
	var modes []api.Mode
	var evidence phrase.Phrase
	note := func(mode api.Mode, what phrase.Phrase) {
		modes, what = append(modes, mode), phrase.Say("%s ("+string(mode)+")", what)
		evidence = phrase.Say(generic.If(evidence.IsEmpty(), "%s%s", "%s; %s"), evidence, what)
	}
	switch first, second := f.FSIDsOf(p); first {
	case "":
	case second:
		note(api.ModeMDR, phrase.Say("the FSIDs are equal").Because("EqualFSIDs"))
	default:
		note(api.ModeRDR, phrase.Say("the FSIDs differ").Because("DifferentFSIDs"))
	}
	for _, peering := range p.MirrorPeers {
		if peering.HasKnownType() {
			note(peering.Mode(), phrase.Say("%s has type %s", phrase.Object(peering),
				phrase.Value("type", peering.Type)))
		}
	}
	for _, policy := range p.Policies {
		if policy.IsOffloaded() || !policy.HasKnownInterval() {
			continue
		}
		note(policy.ModeByInterval(), phrase.Say("%s has interval %s", phrase.Object(policy), phrase.Quoted("interval",
			policy.Interval)))
	}
	if slices.Contains(modes, api.ModeMDR) && slices.Contains(modes, api.ModeRDR) {
		return evidence
	}
	return phrase.Phrase{}
}
