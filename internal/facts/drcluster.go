package facts

import (
	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

var drClusters = &Kind{
	Name: "DRCluster", Group: ramenGroup, Versions: []string{"v1alpha1"}, Resource: "drclusters",
	Gives: api.FactKindDRCluster, Decode: erase(decodeDRCluster),
}

// fenceAnnotations tell Ramen which storage to fence, where there is no NetworkFenceClass.
var fenceAnnotations = []string{
	"storage-driver", "storage-secret-name", "storage-secret-namespace", "storage-clusterid",
}

func decodeDRCluster(object []byte) (inventory.Fact, error) {
	raw, err := decode[struct {
		Metadata struct {
			deletable
			Generation  int64             `json:"generation"`
			Annotations map[string]string `json:"annotations"`
		} `json:"metadata"`
		Spec struct {
			ClusterFence text   `json:"clusterFence"`
			CIDRs        []text `json:"cidrs"`
			S3Profile    text   `json:"s3ProfileName"`
			Region       text   `json:"region"`
		} `json:"spec"`
		Status struct {
			Phase            text       `json:"phase"`
			Conditions       conditions `json:"conditions"`
			MaintenanceModes []struct{} `json:"maintenanceModes"`
		} `json:"status"`
	}](object)
	if err != nil {
		return nil, err
	}
	cluster := &inventory.DRCluster{
		Name: string(raw.Metadata.Name), Fence: string(raw.Spec.ClusterFence), Phase: string(raw.Status.Phase),
		DeletedAt: raw.Metadata.DeletedAt.stored(), UID: string(raw.Metadata.UID),
		Generation: raw.Metadata.Generation,
		Spec: &inventory.DRClusterSpec{
			CIDRs: texts(raw.Spec.CIDRs), S3Profile: string(raw.Spec.S3Profile), Region: string(raw.Spec.Region),
		},
		Validation:     raw.Status.Conditions.find("Validated").storedFor(raw.Metadata.Generation),
		InMaintenance:  len(raw.Status.MaintenanceModes) > 0,
		CIDRValidation: raw.Status.Conditions.find("CIDRsValidated").stored(),
	}
	fenced := raw.Status.Conditions.find("Fenced")
	if fenced.answer() != nil {
		cluster.Fenced = new(fenced.Status == "True" && fenced.ObservedGeneration == raw.Metadata.Generation)
	}
	if fenced.Reason == "FenceError" || fenced.Reason == "UnfenceError" || fenced.Type != "" && fenced.answer() == nil {
		cluster.FenceFailure = &inventory.Condition{
			Status: Clean(fenced.Status), Reason: Clean(fenced.Reason), Message: Clean(fenced.Message),
		}
	}
	for _, name := range fenceAnnotations {
		if raw.Metadata.Annotations["drcluster.ramendr.openshift.io/"+name] == "" {
			cluster.MissingAnnotations = append(cluster.MissingAnnotations, name)
		}
	}
	return cluster, nil
}
