package facts

import (
	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate"
)

var placementControls = &Kind{
	Name: "DRPlacementControl", Group: ramenGroup, Versions: []string{"v1alpha1"}, Resource: "drplacementcontrols",
	Namespaced: true,
	Gives:      api.FactKindApplication, Decode: erase(decodeApplication),
}

func decodeApplication(object []byte) (aggregate.Fact, error) {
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
		Namespace: string(raw.Metadata.Namespace), Name: string(raw.Metadata.Name),
		Policy:           string(raw.Spec.DRPolicyRef.Name),
		PreferredCluster: string(raw.Spec.PreferredCluster), FailoverCluster: string(raw.Spec.FailoverCluster),
		LastDeployedOn: string(raw.Metadata.Annotations.LastDeployedOn), DryRun: raw.Spec.DryRun,
		Phase: string(raw.Status.Phase), PeerReady: raw.Status.Conditions.find("PeerReady").answer(),
	}, nil
}
