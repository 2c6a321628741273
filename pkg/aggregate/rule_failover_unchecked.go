package aggregate

import (
	"slices"

	"github.com/odf-topology/odf-topology/api"
)

// need notes a link that a ready failover rests on.
func (r *verdict) need(link api.Link, isKnown bool) {
	r.look(link, isKnown)
	r.lacksEvidence = r.lacksEvidence || !isKnown
}

// look notes a link that only a fault in it would make count.
func (r *verdict) look(link api.Link, isKnown bool) {
	if !isKnown && !slices.Contains(r.unchecked, link) {
		r.unchecked = append(r.unchecked, link)
	}
}

func (d *direction) noteUnchecked() {
	f, r := d.fleet, &d.verdict
	hasStatus := d.policy == nil || d.policy.Validation != nil
	r.need(api.LinkPolicyStatus, hasStatus && f.knowsAll(kindDRPolicy))
	if d.target == "" {
		r.need(api.LinkTargetAvailability, false)
		return
	}
	record := f.drClusters.get(d.target, "")
	r.need(api.LinkDRClusterStatus, f.knowsAll(kindDRCluster) && (record == nil || record.hasStatus()))
	r.need(api.LinkTargetAvailability, !d.targetSide.hasUnknownAvailability())

	lacksPeering := f.lacksMirrorPeer(d.pair, d.policy, d.sides())
	r.look(api.LinkMirrorPeer, lacksPeering != nil && len(f.notListed(kindMirrorPeer)) == 0 &&
		!slices.ContainsFunc(d.pair.mirrorPeers, func(m *MirrorPeer) bool { return m.ready() == nil }))
	if d.isOnOtherStorage() {
		r.look(api.LinkStorageHealth, false)
	} else {
		r.look(api.LinkCephHealth, d.bothReport(func(st storage) bool {
			return slices.Contains([]string{"HEALTH_OK", "HEALTH_WARN", "HEALTH_ERR"}, st.provider.Health)
		}))
		r.look(api.LinkMirroringHealth, !d.isRegional() || d.bothReport(func(st storage) bool {
			return slices.Contains([]string{mirroringOK, mirroringWarning, mirroringError}, st.mirroringHealth())
		}))
	}
	for _, s := range d.sides() {
		r.look(api.LinkNetwork, !d.isRegional() || slices.ContainsFunc(s.networkEnds(), func(c *Cluster) bool {
			return c.Network != nil && !c.isDown() && len(f.notListed(kindAddon)) == 0
		}))
	}
}

// isOnOtherStorage is true of a policy that is known not to use ODF, whose health then says nothing about it.
func (d *direction) isOnOtherStorage() bool {
	return len(d.pair.mirrorPeers) == 0 && isFalse(d.fleet.usesODF(d.policy, d.sides()))
}

// bothReport is true if all the storage of both sides passes the test, on facts that are current.
func (d *direction) bothReport(test func(storage) bool) bool {
	for _, s := range d.sides() {
		if !s.hasStorage() || s.has(func(st storage) bool { return st.host.Stale || !test(st) }) {
			return false
		}
	}
	return true
}

func (f *failover) noteUnchecked() {
	_, knowsRelease := f.fleet.mcoRelease()
	hasStatus := f.app.PeerReadiness != nil &&
		!f.app.is(api.WorkloadStateUnknown, api.WorkloadStateEnrolling)
	f.verdict.need(api.LinkApplicationStatus, hasStatus && len(f.fleet.notListed(kindApplication)) == 0)
	// One release of Ramen refuses such an application, and this may be the one.
	f.verdict.need(api.LinkRamenRelease, knowsRelease || !f.app.Protected.fails() || f.app.explainsItsConditions())
	f.verdict.look(api.LinkLastSync,
		f.app.RPO != "" && f.app.RPO != api.RPOUnknown || f.policy != nil && !f.isRegional())
	f.verdict.unchecked = append(f.verdict.unchecked, f.direction.verdict.unchecked...)
}
