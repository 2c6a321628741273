package lab

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/odf-topology/odf-topology/test/harness/odftest"
)

const (
	replicationAPI = "replication.storage.openshift.io/v1alpha1"
	snapshotAPI    = "snapshot.storage.k8s.io/v1"
)

// volume is an image or a snapshot in one Ceph. A mirrored image has the same handle in both.
type volume struct{ ceph, handle string }

// volumes knows which volumes hold the application's data. No bytes move.
type volumes struct{ withData sync.Map }

func (v *volumes) write(to volume) { v.withData.Store(to, true) }

func (v *volumes) hasData(in volume) bool {
	_, has := v.withData.Load(in)
	return has
}

func (v *volumes) copy(from, to volume) {
	if v.hasData(from) {
		v.write(to)
	}
}

// volumeOf has no handle for a PVC that is missing or not bound.
func (s *Site) volumeOf(pvc object) volume {
	return volume{s.ceph(), s.get("PersistentVolume", "", pvc.text("spec.volumeName")).text("spec.csi.volumeHandle")}
}

func (s *Site) pvc(namespace, name string) object {
	return s.get("PersistentVolumeClaim", namespace, name)
}

// provision stands in for the CSI provisioner and snapshotter.
func (s *Site) provision(ctx context.Context) error {
	return errors.Join(
		s.each("PersistentVolumeClaim", func(pvc object) error { return s.createVolume(ctx, pvc) }),
		s.each("PersistentVolume", func(pv object) error {
			if pv.text("status.phase") != "Released" || pv.text("spec.persistentVolumeReclaimPolicy") != "Delete" {
				return nil
			}
			return s.ClientFor(pv.Unstructured).Delete(ctx, pv.GetName(), *metav1.NewRVDeletionPrecondition(
				pv.GetResourceVersion()))
		}),
		s.each("VolumeSnapshot", func(snapshot object) error {
			source := s.pvc(snapshot.GetNamespace(), snapshot.text("spec.source.persistentVolumeClaimName"))
			if snapshot.field("status") != nil || source.text("status.phase") != "Bound" {
				return nil
			}
			s.lab.volumes.copy(s.volumeOf(source), volume{s.ceph(), snapshot.GetName()})
			return s.patchStatus(ctx, snapshot, fields{"readyToUse": true, "restoreSize": "1Gi"})
		}))
}

func (s *Site) createVolume(ctx context.Context, pvc object) error {
	// The controller manager names the driver once it has found no volume to bind.
	driver, name := pvc.GetAnnotations()["volume.kubernetes.io/storage-provisioner"], "pvc-"+string(pvc.GetUID())
	if driver == "" || pvc.text("spec.volumeName") != "" {
		return nil
	}
	s.lab.volumes.copy(volume{s.ceph(), pvc.text("spec.dataSource.name")}, volume{s.ceph(), name})
	return s.create(ctx, fmt.Sprintf(`apiVersion: v1
kind: PersistentVolume
metadata: {name: %[1]s, annotations: {pv.kubernetes.io/provisioned-by: %[2]s}}
spec:
  csi: {driver: %[2]s, volumeHandle: %[1]s}
  capacity: {storage: 1Gi}
  persistentVolumeReclaimPolicy: Delete
  storageClassName: %[3]s
  accessModes: %[4]s
  claimRef: {apiVersion: v1, kind: PersistentVolumeClaim, namespace: %[5]s, name: %[6]s, uid: %[7]s}`,
		name, driver, pvc.text("spec.storageClassName"), odftest.JSON(pvc.field("spec.accessModes")),
		pvc.GetNamespace(), pvc.GetName(), pvc.GetUID()))
}

// mirror stands in for csi-addons and RBD mirroring.
func (s *Site) mirror(ctx context.Context) error {
	return errors.Join(
		s.each("VolumeReplication", func(r object) error {
			return s.replicate(ctx, r, s.pvc(r.GetNamespace(), r.text("spec.dataSource.name")))
		}),
		s.each("VolumeGroupReplication", func(r object) error { return s.replicateGroup(ctx, r) }),
		s.each("VolumeGroupReplicationContent", func(content object) error { return s.bindContent(ctx, content) }))
}

// bindContent gives a restored content its group again, and deletes one whose group is gone.
func (s *Site) bindContent(ctx context.Context, content object) error {
	isBound := content.field("spec.volumeGroupReplicationRef") != nil
	for _, r := range s.list("VolumeGroupReplication") {
		if !isBound && r.text("spec.volumeGroupReplicationContentName") == content.GetName() {
			group := fields{"namespace": r.GetNamespace(), "name": r.GetName(), "uid": r.GetUID()}
			return s.patch(ctx, content, fields{"spec": fields{"volumeGroupReplicationRef": group}})
		}
		if content.text("spec.volumeGroupReplicationRef.uid") == string(r.GetUID()) {
			return nil
		}
	}
	if !isBound {
		return nil
	}
	return s.ClientFor(content.Unstructured).Delete(ctx, content.GetName(), metav1.DeleteOptions{})
}

// replicate promotes or demotes at once. A primary syncs at each interval, unless its peer is down or primary too.
func (s *Site) replicate(ctx context.Context, r object, pvcs ...object) error {
	if !r.isObserved() {
		state, reason := "Primary", "Promoted"
		if r.text("spec.replicationState") != "primary" {
			state, reason = "Secondary", "Demoted"
		}
		return s.patchStatus(ctx, r, r.observed(fields{"state": state, "lastSyncTime": nil},
			newCondition("Completed", "True", reason), newCondition("Validated", "True", "PrerequisiteMet"),
			newCondition("Degraded", "False", "Healthy"), newCondition("Resyncing", "False", "NotResyncing")))
	}
	isStuck := !s.works(LogsSync) && slices.ContainsFunc(pvcs, func(pvc object) bool { return pvc.GetName() == "logs" })
	if r.text("status.state") != "Primary" || r.age("status.lastSyncTime") < SyncInterval || isStuck ||
		!s.peer.isUp() || s.peer.get(r.GetKind(), r.GetNamespace(), r.GetName()).text("status.state") == "Primary" {
		return nil
	}
	for _, pvc := range pvcs {
		image := s.volumeOf(pvc)
		s.lab.volumes.copy(image, volume{s.peer.ceph(), image.handle})
	}
	return s.patchStatus(ctx, r, fields{"lastSyncTime": metav1.Now()})
}

func (s *Site) replicateGroup(ctx context.Context, r object) error {
	selector := labels.Set{}
	for key, value := range r.field("spec.source.selector.matchLabels").(fields) {
		selector[key] = value.(string)
	}
	pvcs := slices.DeleteFunc(s.listIn("PersistentVolumeClaim", r.GetNamespace()), func(pvc object) bool {
		return !selector.AsSelector().Matches(labels.Set(pvc.GetLabels()))
	})
	var handles []string
	var members []fields
	for _, pvc := range pvcs {
		handles, members = append(handles, s.volumeOf(pvc).handle), append(members, fields{"name": pvc.GetName()})
	}
	if len(r.items("status.persistentVolumeClaimsRefList")) != len(members) {
		return s.patchStatus(ctx, r, fields{"persistentVolumeClaimsRefList": members})
	}
	if r.text("spec.volumeGroupReplicationContentName") != "" {
		return s.replicate(ctx, r, pvcs...)
	}
	name := "vgrcontent-" + string(r.GetUID())
	err := s.create(ctx, fmt.Sprintf(`apiVersion: %s
kind: VolumeGroupReplicationContent
metadata: {name: %[2]s}
spec:
  provisioner: %[3]s
  volumeGroupReplicationHandle: %[2]s
  volumeGroupReplicationClassName: %[4]s
  volumeGroupReplicationRef: {namespace: %[5]s, name: %[6]s, uid: %[8]s}
  source: {volumeHandles: %[7]s}`, replicationAPI, name, blockDriver, r.text("spec.volumeGroupReplicationClassName"),
		r.GetNamespace(), r.GetName(), odftest.JSON(handles), r.GetUID()))
	if err != nil {
		return err
	}
	return s.patch(ctx, r, fields{"spec": fields{"volumeGroupReplicationContentName": name}})
}

// maintain stands in for ODF, which stops mirroring before a failover when Ramen asks.
func (s *Site) maintain(ctx context.Context) error {
	return s.each("MaintenanceMode", func(mode object) error {
		if mode.isObserved() {
			return nil
		}
		return s.patchStatus(ctx, mode,
			mode.observed(fields{"state": "Completed"}, newCondition("FailoverActivated", "True", "Activated")))
	})
}

func (s *Site) fence(ctx context.Context) error {
	return s.each("NetworkFence", func(fence object) error {
		result := "Succeeded"
		if !s.works(Fencing) {
			result = "Failed"
		}
		message := fence.text("spec.fenceState") + ": " + result
		if fence.text("status.message") == message {
			return nil
		}
		return s.patchStatus(ctx, fence, fields{"result": result, "message": message})
	})
}

func (s *Site) isFenced() bool {
	return slices.ContainsFunc(s.peer.list("NetworkFence"), func(fence object) bool {
		return fence.text("status.message") == "Fenced: Succeeded"
	})
}
