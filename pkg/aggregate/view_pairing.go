package aggregate

import (
	"cmp"
	"errors"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/codes"
	"github.com/odf-topology/odf-topology/pkg/aggregate/pairing"
)

// ErrSameCluster is the answer to pairing a cluster with itself.
var ErrSameCluster = errors.New("a cluster cannot pair with itself")

// Pairing says whether two clusters can pair. The interval, which may be empty, is that of a Regional-DR policy.
func (v View) Pairing(name, peer, interval string) (api.Pairing, error) {
	a, errA := v.find(name)
	b, errB := v.find(peer)
	if err := cmp.Or(errA, errB); err != nil {
		return api.Pairing{}, err
	}
	if a == b {
		return api.Pairing{}, ErrSameCluster
	}
	c := pairing.Of(v.fleet, v.fleet.Side(a), v.fleet.Side(b))
	c.Judge(false)
	answer := api.Pairing{
		Clusters: []string{c.A.Name, c.B.Name}, Eligible: !c.Reasons.IsBlocked(), Reasons: v.wordReasons(c.Reasons),
		Paired: len(v.fleet.PairOf(name, peer).Objects()) > 0 && !c.Reasons.Has(codes.PairDeleting),
	}
	if c.Mode != "" {
		answer.Mode = &c.Mode
	}
	if answer.Eligible {
		answer.MirrorPeer, answer.DRPolicy = c.Manifests(interval)
	}
	return answer, nil
}
