package observe

import (
	"cmp"
	"encoding/json"

	"github.com/odf-topology/odf-topology/pkg/aggregate"
)

// maxPeers is above the two that the CRDs allow, so that a third still shows the object to be no pair.
const maxPeers = 3

// DecodeMirrorPeer reduces a MirrorPeer.
func DecodeMirrorPeer(object []byte) (aggregate.Fact, error) {
	raw, err := decode[struct {
		Metadata metadata `json:"metadata"`
		Spec     struct {
			Type  text `json:"type"`
			Items []struct {
				ClusterName       text     `json:"clusterName"`
				StorageClusterRef metadata `json:"storageClusterRef"`
			} `json:"items"`
		} `json:"spec"`
		Status struct {
			Phase text `json:"phase"`
		} `json:"status"`
	}](object)
	if err != nil {
		return nil, err
	}
	peering := &aggregate.MirrorPeer{Name: string(raw.Metadata.Name), Type: string(cmp.Or(raw.Spec.Type, "async")), Phase: string(raw.Status.Phase)}
	for _, item := range raw.Spec.Items[:min(len(raw.Spec.Items), maxPeers)] {
		ref := item.StorageClusterRef
		peering.Peers = append(peering.Peers, aggregate.PeerRef{Cluster: string(item.ClusterName), Namespace: string(ref.Namespace), Name: string(ref.Name)})
	}
	return peering, nil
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

// DecodeDRPolicy reduces a DRPolicy.
func DecodeDRPolicy(object []byte) (aggregate.Fact, error) {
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
		Name: string(raw.Metadata.Name), Interval: string(raw.Spec.Interval), Validated: raw.Status.Conditions.find("Validated").answer(),
		HasSyncClasses: len(raw.Status.Sync.PeerClasses) > 0, HasAsyncClasses: len(raw.Status.Async.PeerClasses) > 0,
	}
	for _, cluster := range raw.Spec.DRClusters[:min(len(raw.Spec.DRClusters), maxPeers)] {
		policy.Clusters = append(policy.Clusters, string(cluster))
	}
	return policy, nil
}

// DecodeDRCluster reduces a DRCluster.
func DecodeDRCluster(object []byte) (aggregate.Fact, error) {
	raw, err := decode[struct {
		Metadata struct {
			Name       text  `json:"name"`
			Generation int64 `json:"generation"`
		} `json:"metadata"`
		Spec struct {
			ClusterFence text `json:"clusterFence"`
		} `json:"spec"`
		Status struct {
			Phase      text       `json:"phase"`
			Conditions conditions `json:"conditions"`
		} `json:"status"`
	}](object)
	if err != nil {
		return nil, err
	}
	cluster := &aggregate.DRCluster{Name: string(raw.Metadata.Name), Fence: string(raw.Spec.ClusterFence), Phase: string(raw.Status.Phase)}
	if fenced := raw.Status.Conditions.find("Fenced"); fenced.answer() != nil {
		cluster.Fenced = new(fenced.Status == "True" && fenced.ObservedGeneration == raw.Metadata.Generation)
	}
	return cluster, nil
}

// DecodeApplication reduces a DRPlacementControl.
func DecodeApplication(object []byte) (aggregate.Fact, error) {
	raw, err := decode[struct {
		Metadata struct {
			metadata
			Annotations struct {
				LastDeployedOn text `json:"drplacementcontrol.ramendr.openshift.io/last-app-deployment-cluster"`
			} `json:"annotations"`
		} `json:"metadata"`
		Spec struct {
			DRPolicyRef      metadata `json:"drPolicyRef"`
			PreferredCluster text     `json:"preferredCluster"`
			FailoverCluster  text     `json:"failoverCluster"`
			DryRun           bool     `json:"dryRun"`
		} `json:"spec"`
		Status struct {
			Phase      text       `json:"phase"`
			Conditions conditions `json:"conditions"`
		} `json:"status"`
	}](object)
	if err != nil {
		return nil, err
	}
	return &aggregate.Application{
		Namespace: string(raw.Metadata.Namespace), Name: string(raw.Metadata.Name), Policy: string(raw.Spec.DRPolicyRef.Name),
		PreferredCluster: string(raw.Spec.PreferredCluster), FailoverCluster: string(raw.Spec.FailoverCluster),
		LastDeployedOn: string(raw.Metadata.Annotations.LastDeployedOn), DryRun: raw.Spec.DryRun,
		Phase: string(raw.Status.Phase), PeerReady: raw.Status.Conditions.find("PeerReady").answer(),
	}, nil
}
