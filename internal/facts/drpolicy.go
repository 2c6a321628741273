package facts

import (
	"encoding/json"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
)

var drPolicies = &Kind{
	Name: "DRPolicy", Group: ramenGroup, Versions: []string{"v1alpha1"}, Resource: "drpolicies",
	Gives: api.FactKindDRPolicy, Decode: erase(decodeDRPolicy),
}

// interval is a policy's schedule. Ramen's own Metro sample writes the empty one as {}.
type interval string

func (i *interval) UnmarshalJSON(raw []byte) error {
	var value text
	if string(raw) == "{}" {
		return nil
	}
	err := json.Unmarshal(raw, &value)
	*i = interval(value)
	return err
}

func decodeDRPolicy(object []byte) (aggregate.Fact, error) {
	type classes struct {
		PeerClasses []struct{} `json:"peerClasses"`
	}
	raw, err := decode[struct {
		Metadata metadata `json:"metadata"`
		Spec     struct {
			DRClusters []text   `json:"drClusters"`
			Interval   interval `json:"schedulingInterval"`
		} `json:"spec"`
		Status struct {
			Conditions conditions `json:"conditions"`
			Sync       classes    `json:"sync"`
			Async      classes    `json:"async"`
		} `json:"status"`
	}](object)
	if err != nil {
		return nil, err
	}
	policy := &aggregate.DRPolicy{
		Name: string(raw.Metadata.Name), Interval: string(raw.Spec.Interval),
		Validated:      raw.Status.Conditions.find("Validated").answer(),
		HasSyncClasses: len(raw.Status.Sync.PeerClasses) > 0, HasAsyncClasses: len(raw.Status.Async.PeerClasses) > 0,
	}
	for _, cluster := range raw.Spec.DRClusters[:min(len(raw.Spec.DRClusters), maxPeers)] {
		policy.Clusters = append(policy.Clusters, string(cluster))
	}
	return policy, nil
}
