package facts

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/odf-topology/odf-topology/api"
	"github.com/odf-topology/odf-topology/pkg/aggregate/inventory"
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

// classes is the sync or the async part of a policy's status.
type classes struct {
	PeerClasses []struct {
		StorageClass       text `json:"storageClassName"`
		ReplicationID      text `json:"replicationID"`
		GroupReplicationID text `json:"groupreplicationID"`
		Offloaded          bool `json:"offloaded"`
	} `json:"peerClasses"`
}

// stored is sorted, since a new order must not be a change.
func (c classes) stored(isSync bool) (stored []inventory.PeerClass) {
	for _, class := range firstItems(c.PeerClasses) {
		stored = append(stored, inventory.PeerClass{
			StorageClass: string(class.StorageClass), Sync: isSync, Offloaded: class.Offloaded,
			ReplicationID: string(cmp.Or(class.ReplicationID, class.GroupReplicationID)),
		})
	}
	slices.SortStableFunc(stored, func(a, b inventory.PeerClass) int {
		return cmp.Compare(a.StorageClass, b.StorageClass)
	})
	return stored
}

func decodeDRPolicy(object []byte) (inventory.Fact, error) {
	raw, err := decode[struct {
		Metadata struct {
			deletable
			CreatedAt   instant         `json:"creationTimestamp"`
			Labels      map[string]text `json:"labels"`
			Annotations ownAnnotations  `json:"annotations"`
			Generation  int64           `json:"generation"`
		} `json:"metadata"`
		Spec struct {
			DRClusters []text   `json:"drClusters"`
			Interval   interval `json:"schedulingInterval"`

			ReplicationClasses labelSelector `json:"replicationClassSelector"`
			SnapshotClasses    labelSelector `json:"volumeSnapshotClassSelector"`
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
	policy := &inventory.DRPolicy{
		Name: string(raw.Metadata.Name), Interval: string(raw.Spec.Interval),
		HasSyncClasses: len(raw.Status.Sync.PeerClasses) > 0, HasAsyncClasses: len(raw.Status.Async.PeerClasses) > 0,
		CreatedAt: raw.Metadata.CreatedAt.stored(), DeletedAt: raw.Metadata.DeletedAt.stored(),
		Validation:  raw.Status.Conditions.find("Validated").storedFor(raw.Metadata.Generation),
		PeerClasses: append(raw.Status.Sync.stored(true), raw.Status.Async.stored(false)...),
		Labels:      storedLabels(raw.Metadata.Labels), Annotations: raw.Metadata.Annotations.stored(),
		Selectors: &inventory.ClassSelectors{
			Replication: raw.Spec.ReplicationClasses.String(), VolumeSnapshot: raw.Spec.SnapshotClasses.String(),
		},
	}
	for _, cluster := range raw.Spec.DRClusters[:min(len(raw.Spec.DRClusters), maxPeers)] {
		policy.Clusters = append(policy.Clusters, string(cluster))
	}
	return policy, nil
}
