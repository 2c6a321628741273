package spoke

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	report "github.com/odf-topology/odf-topology/api/v1alpha1"
	"github.com/odf-topology/odf-topology/internal/kube/kindwatch"
)

// Protection is what protects applications, and the PVCs that it may leave out.
type Protection struct {
	Claims []PVC
	// Groups has the PVCs of each primary VolumeReplicationGroup.
	Groups                          [][]PVC
	Ramen, Velero                   []Deployment
	ObjectStores                    []ObjectStore
	SourceErrors, DestinationErrors []VolSyncError
}

// PVC is one that a user would want protected.
type PVC struct{ Namespace, Name string }

type Deployment struct {
	Namespace                      string
	IsAvailable, HasKubeVirtPlugin bool
}

// ObjectStore is a NooBaa.
type ObjectStore struct {
	Namespace string
	IsReady   bool
}

type VolSyncError struct{ Namespace, Name, Message string }

// FollowProtection adds its watches. Call it before Run.
func (c *Cache) FollowProtection() {
	type kind = kindwatch.Kind
	deployments := func(name string) kind {
		return kind{Group: "apps", Versions: v1, Resource: "deployments", BuiltIn: true, Name: name}
	}
	volSync := func(resource string) kind {
		return kind{Group: "volsync.backube", Versions: v1alpha1, Resource: resource}
	}
	follow(c, kind{Versions: v1, Resource: "persistentvolumeclaims", BuiltIn: true},
		decodePVC, func(s *Snapshot, all []PVC) { s.Protection = &Protection{Claims: all} })
	follow(c, kind{Group: "ramendr.openshift.io", Versions: v1alpha1, Resource: "volumereplicationgroups"},
		decodeGroup, func(s *Snapshot, all [][]PVC) { s.Protection.Groups = all })
	follow(c, deployments("ramen-dr-cluster-operator"),
		decodeDeployment, func(s *Snapshot, all []Deployment) { s.Protection.Ramen = all })
	follow(c, deployments("velero"), decodeDeployment, func(s *Snapshot, all []Deployment) {
		s.Protection.Velero = all
	})
	follow(c, kind{Group: "noobaa.io", Versions: v1alpha1, Resource: "noobaas"},
		decodeObjectStore, func(s *Snapshot, all []ObjectStore) { s.Protection.ObjectStores = all })
	follow(c, volSync("replicationsources"),
		decodeVolSync, func(s *Snapshot, all []VolSyncError) { s.Protection.SourceErrors = all })
	follow(c, volSync("replicationdestinations"),
		decodeVolSync, func(s *Snapshot, all []VolSyncError) { s.Protection.DestinationErrors = all })
}

// decodePVC leaves out those that DR makes for itself, and those that end with their pod.
func decodePVC(object []byte) (PVC, error) {
	o, err := kindwatch.JSON[struct {
		Metadata struct {
			labelled
			DeletionTimestamp string
			OwnerReferences   []owner
		}
	}](object)
	m := o.Metadata
	if m.DeletionTimestamp != "" || report.IsPlatformNamespace(m.Namespace) ||
		m.Labels["app.kubernetes.io/created-by"] == "volsync" ||
		m.Labels["ramendr.openshift.io/created-by-ramen"] == "true" ||
		slices.ContainsFunc(m.OwnerReferences, func(o owner) bool { return o.Kind == "Pod" }) {
		return PVC{}, kindwatch.ErrSkip
	}
	return PVC{m.Namespace, m.Name}, err
}

func decodeGroup(object []byte) ([]PVC, error) {
	o, err := kindwatch.JSON[struct {
		Metadata Object
		Spec     struct {
			ReplicationState string
			VolSync          struct{ RDSpec []struct{ ProtectedPVC PVC } }
		}
		Status struct{ ProtectedPVCs []PVC }
	}](object)
	claims := o.Status.ProtectedPVCs
	if o.Spec.ReplicationState != "primary" {
		// A secondary's own list may be stale. The PVCs that VolSync copies into are not left out, though.
		claims = nil
		for _, destination := range o.Spec.VolSync.RDSpec {
			claims = append(claims, destination.ProtectedPVC)
		}
	}
	for i := range claims {
		claims[i].Namespace = cmp.Or(claims[i].Namespace, o.Metadata.Namespace)
	}
	return claims, err
}

func decodeDeployment(object []byte) (Deployment, error) {
	type container struct{ Name, Image string }
	o, err := kindwatch.JSON[struct {
		Metadata Object
		Spec     struct {
			Template struct {
				Spec struct{ InitContainers []container }
			}
		}
		Status struct{ AvailableReplicas int }
	}](object)
	hasPlugin := slices.ContainsFunc(o.Spec.Template.Spec.InitContainers, func(c container) bool {
		return strings.Contains(c.Name+c.Image, "kubevirt")
	})
	return Deployment{o.Metadata.Namespace, o.Status.AvailableReplicas > 0, hasPlugin}, err
}

func decodeObjectStore(object []byte) (ObjectStore, error) {
	o, err := kindwatch.JSON[struct {
		Metadata Object
		Status   struct{ Phase string }
	}](object)
	return ObjectStore{o.Metadata.Namespace, o.Status.Phase == "Ready"}, err
}

// decodeVolSync does not read a mover's log, which changes with each attempt and could hold anything.
func decodeVolSync(object []byte) (VolSyncError, error) {
	o, err := kindwatch.JSON[struct {
		Metadata Object
		Status   struct {
			LatestMoverStatus struct{ Result string }
			Conditions        []struct{ Type, Reason, Message string }
		}
	}](object)
	failure := VolSyncError{Namespace: o.Metadata.Namespace, Name: o.Metadata.Name}
	for _, condition := range o.Status.Conditions {
		if condition.Type == "Synchronizing" && condition.Reason == "Error" {
			failure.Message = fmt.Sprintf("VolSync has failed: %.300s", condition.Message)
			return failure, err
		}
	}
	if o.Status.LatestMoverStatus.Result != "Failed" {
		return failure, kindwatch.ErrSkip
	}
	failure.Message = "VolSync's last mover has failed, and status.latestMoverStatus has its log"
	return failure, err
}
