package lab

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/odf-topology/odf-topology/test/harness/odftest"
)

// runVolSync stands in for VolSync, and for ACM's policies, through which Ramen hands out VolSync's key.
func (s *Site) runVolSync(ctx context.Context) error {
	if !s.lab.CephFS {
		return nil
	}
	return errors.Join(
		s.lab.Hub().each("Secret", func(secret object) error {
			name, isKey := strings.CutSuffix(secret.GetName(), "-vs-secret-hub")
			if !isKey {
				return nil
			}
			return s.create(ctx, odftest.JSON(fields{
				"apiVersion": "v1", "kind": "Secret", "data": secret.field("data"),
				"metadata": fields{"namespace": secret.GetNamespace(), "name": name + "-vs-secret"},
			}))
		}),
		s.each("ReplicationDestination", func(destination object) error {
			if destination.field("status") != nil {
				return nil
			}
			address := destination.GetName() + "." + s.Name + ".example.com"
			return s.patchStatus(ctx, destination, fields{"rsyncTLS": fields{"address": address}})
		}),
		s.each("ReplicationSource", func(source object) error { return s.send(ctx, source) }))
}

// send syncs once for each manual trigger, or else at each interval.
func (s *Site) send(ctx context.Context, source object) error {
	namespace, manual := source.GetNamespace(), source.text("spec.trigger.manual")
	isDue := manual != source.text("status.lastManualSync")
	if manual == "" {
		isDue = source.age("status.lastSyncTime") >= SyncInterval
	}
	// A failover rolls the target back to its last snapshot, by a sync within the cluster.
	to := s.peer
	if strings.HasSuffix(source.text("spec.rsyncTLS.address"), "."+s.Name+".example.com") {
		to = s
	}
	destination := to.get("ReplicationDestination", namespace, source.GetName())
	from, into := s.pvc(namespace, source.text("spec.sourcePVC")),
		to.pvc(namespace, destination.text("spec.rsyncTLS.destinationPVC"))
	if !isDue || !to.isUp() || destination.field("status") == nil || destination.field("spec.paused") == true ||
		from.text("status.phase") != "Bound" || into.text("status.phase") != "Bound" {
		return nil
	}
	s.lab.volumes.copy(s.volumeOf(from), to.volumeOf(into))
	synced := fields{
		"lastSyncTime": metav1.Now(), "lastSyncDuration": "1s", "lastManualSync": manual,
		"latestMoverStatus": fields{"result": "Successful"},
	}
	if to == s {
		return s.patchStatus(ctx, source, synced)
	}
	snapshot := fmt.Sprintf("volsync-%s-%d", destination.GetName(), time.Now().Unix())
	err := to.create(ctx, fmt.Sprintf(`apiVersion: %s
kind: VolumeSnapshot
metadata: {namespace: %s, name: %s}
spec: {source: {persistentVolumeClaimName: %s}}`, snapshotAPI, namespace, snapshot, into.GetName()))
	if err != nil {
		return err
	}
	image := fields{"apiGroup": "snapshot.storage.k8s.io", "kind": "VolumeSnapshot", "name": snapshot}
	if err := to.patchStatus(ctx, destination, fields{"lastSyncTime": metav1.Now(), "latestImage": image}); err != nil {
		return err
	}
	// A real sync changes the PVC too, by its snapshot's finalizer. Nothing else makes Ramen read a managed
	// application's sync time.
	touch := fields{"metadata": fields{"annotations": fields{"example.com/snapshot": snapshot}}}
	return errors.Join(s.patchStatus(ctx, source, synced), s.patch(ctx, from, touch))
}
