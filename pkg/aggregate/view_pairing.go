package aggregate

import (
	"cmp"
	"errors"
	"slices"

	"github.com/odf-topology/odf-topology/api"
)

// ErrSameCluster is the answer to pairing a cluster with itself.
var ErrSameCluster = errors.New("a cluster cannot pair with itself")

// Pairing says whether two clusters can pair. The interval is that of a Regional-DR policy; empty means 5m.
func (v View) Pairing(name, peer, interval string) (api.Pairing, error) {
	a, errA := v.find(name)
	b, errB := v.find(peer)
	if err := cmp.Or(errA, errB); err != nil {
		return api.Pairing{}, err
	}
	if a == b {
		return api.Pairing{}, ErrSameCluster
	}
	c := v.newCheck(v.fleet.side(a), v.fleet.side(b))
	c.run(false)
	answer := api.Pairing{Clusters: []string{c.a.Name, c.b.Name}, Eligible: !c.blocked, Reasons: c.reasons}
	if c.mode != "" {
		answer.Mode = &c.mode
	}
	existing := v.fleet.pairOf(a.Name, b.Name)
	answer.Paired = len(existing.objects()) > 0
	if !answer.Eligible {
		return answer, nil
	}
	policy := c.drPolicy(c.pairName(), interval)
	period := parseInterval(policy.Spec.SchedulingInterval)
	if !slices.ContainsFunc(existing.policies, func(p *DRPolicy) bool { return p.period() == period }) {
		answer.DRPolicy = policy
	}
	if len(existing.mirrorPeers) == 0 {
		answer.MirrorPeer = c.mirrorPeer(c.pairName())
	}
	return answer, nil
}
