package facts

import (
	"strconv"
	"strings"
	"time"

	"k8s.io/utils/ptr"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
)

// ManagedClusters is the one kind that must be there: a hub without it is an error, not an empty fleet.
var ManagedClusters = &Kind{
	Name: "ManagedCluster", Group: "cluster.open-cluster-management.io", Versions: []string{"v1"},
	Resource: "managedclusters", AlwaysServed: true, Essential: true,
	Gives: api.FactKindCluster, Decode: erase(decodeManagedCluster),
}

// managedCluster is what the rules use of one.
type managedCluster struct {
	Name           string
	labels, claims map[string]string
	annotations    *inventory.Annotations
	hasStatus      bool
	joined, denied bool
	available      health
	// availabilityUnknown is true without the condition, or with a status that is not known. A presumed cluster has it
	// too, and counts as available for the choice of its source.
	availabilityUnknown bool
	hostedBy            string
	deletedAt           *time.Time
}

func decodeManagedCluster(object []byte) (*managedCluster, error) {
	raw, err := decode[struct {
		Metadata struct {
			Name        text              `json:"name"`
			DeletedAt   instant           `json:"deletionTimestamp"`
			Labels      map[string]string `json:"labels"`
			Annotations struct {
				ownAnnotations
				DeployMode text `json:"import.open-cluster-management.io/klusterlet-deploy-mode"`
				HostedBy   text `json:"import.open-cluster-management.io/hosting-cluster-name"`
			} `json:"annotations"`
		} `json:"metadata"`
		Spec struct {
			IsAccepted *bool `json:"hubAcceptsClient"`
		} `json:"spec"`
		Status struct {
			Conditions    conditions `json:"conditions"`
			ClusterClaims []struct {
				Name  text `json:"name"`
				Value text `json:"value"`
			} `json:"clusterClaims"`
		} `json:"status"`
	}](object)
	if err != nil {
		return nil, err
	}
	joined := raw.Status.Conditions.find("ManagedClusterJoined")
	available := raw.Status.Conditions.find("ManagedClusterConditionAvailable")
	cluster := &managedCluster{
		Name: string(raw.Metadata.Name), annotations: raw.Metadata.Annotations.stored(),
		joined: joined.Status == "True", deletedAt: raw.Metadata.DeletedAt.stored(),
		// The hub sets other conditions by itself; these two come only from a cluster that has reported.
		hasStatus: joined.Type != "" || len(raw.Status.ClusterClaims) > 0,
		available: available.health(), availabilityUnknown: available.answer() == nil && available.Status != "Unknown",
		denied: !ptr.Deref(raw.Spec.IsAccepted, true) ||
			raw.Status.Conditions.find("HubAcceptedManagedCluster").Status == "False",
	}
	if annotations := raw.Metadata.Annotations; strings.EqualFold(string(annotations.DeployMode), "Hosted") {
		cluster.hostedBy = string(annotations.HostedBy)
	}
	if len(raw.Metadata.Labels) > 0 {
		cluster.labels = inventory.Interned(raw.Metadata.Labels)
	}
	if len(raw.Status.ClusterClaims) > 0 {
		cluster.claims = make(map[string]string, len(raw.Status.ClusterClaims))
	}
	for _, claim := range raw.Status.ClusterClaims {
		cluster.claims[string(claim.Name)] = string(claim.Value)
	}
	return cluster, nil
}

// legacyContent reads the claims of ODF 4.16 and older, or is nil. The count claim outlives an uninstall, and the name
// does not.
func legacyContent(cluster string, claims map[string]string) *content {
	name, namespace, _ := strings.Cut(claims["storageclustername.odf.openshift.io"], "/")
	if name == "" {
		return nil
	}
	count, _ := strconv.ParseInt(claims["count.storageclusters.odf.openshift.io"], 10, 16)
	return &content{keys: max(int(count), 1), providers: []*inventory.Provider{{
		Cluster: cluster, Namespace: namespace, Name: name,
		Version: claims["version.odf.openshift.io"], FSID: claims["cephfsid.odf.openshift.io"],
	}}}
}

// IdentifyCluster gives a decoded ManagedCluster's ID, and whether it is the hub's own. Other objects have neither.
func IdentifyCluster(decoded any) (id string, isHub bool) {
	cluster, ok := decoded.(*managedCluster)
	if !ok {
		return "", false
	}
	return idOnHub(cluster.labels, cluster.claims), strings.EqualFold(cluster.labels["local-cluster"], "true")
}
