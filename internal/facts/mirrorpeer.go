package facts

import (
	"cmp"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

var mirrorPeers = &Kind{
	Name: "MirrorPeer", Group: "multicluster.odf.openshift.io", Versions: []string{"v1alpha1"}, Resource: "mirrorpeers",
	Gives: api.FactKindMirrorPeer, Decode: erase(decodeMirrorPeer),
}

// maxPeers is above the two that the CRDs allow, so that a third still shows the object to be no pair.
const maxPeers = 3

func decodeMirrorPeer(object []byte) (inventory.Fact, error) {
	raw, err := decode[struct {
		Metadata deletable `json:"metadata"`
		Spec     struct {
			Type  text `json:"type"`
			Items []struct {
				ClusterName       text     `json:"clusterName"`
				StorageClusterRef metadata `json:"storageClusterRef"`
			} `json:"items"`
		} `json:"spec"`
		Status struct {
			Phase      text       `json:"phase"`
			Message    text       `json:"message"`
			Conditions conditions `json:"conditions"`
		} `json:"status"`
	}](object)
	if err != nil {
		return nil, err
	}
	peering := &inventory.MirrorPeer{
		Name: string(raw.Metadata.Name), Type: string(cmp.Or(raw.Spec.Type, "async")), Phase: string(raw.Status.Phase),
		DeletedAt: raw.Metadata.DeletedAt.stored(), Message: string(raw.Status.Message),
	}
	for _, conditionType := range []string{"Configured", "Validated"} {
		if condition := raw.Status.Conditions.find(conditionType); condition.Type != "" && condition.Status != "True" {
			peering.Failure = condition.stored()
		}
	}
	for _, item := range raw.Spec.Items[:min(len(raw.Spec.Items), maxPeers)] {
		ref := item.StorageClusterRef
		peering.Peers = append(peering.Peers, inventory.PeerRef{
			Cluster: string(item.ClusterName), Namespace: string(ref.Namespace), Name: string(ref.Name),
		})
	}
	return peering, nil
}
