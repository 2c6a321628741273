package lab

import (
	"context"
	"fmt"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/odf-topology/odf-topology/internal/odf"
	"github.com/odf-topology/odf-topology/test/harness/apiserver"
	"github.com/odf-topology/odf-topology/test/harness/fleet"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
)

const (
	// BlockClass is mirrored by the storage, and FileClass copied by VolSync.
	BlockClass = "ocs-storagecluster-ceph-rbd"
	FileClass  = "ocs-storagecluster-cephfs"
	// SyncInterval is the Regional policy's, and the shortest that Ramen takes.
	SyncInterval = time.Minute

	ramenAPI        = "ramendr.openshift.io/v1alpha1"
	ramenPrefix     = "ramendr.openshift.io/"
	blockDriver     = "openshift-storage.rbd.csi.ceph.com"
	fileDriver      = "openshift-storage.cephfs.csi.ceph.com"
	policyName      = "east-west"
	externalCluster = "ocs-external-storagecluster"
)

func (l *Lab) storageClasses() []string {
	if l.CephFS {
		return []string{BlockClass, FileClass}
	}
	return []string{BlockClass}
}

// ceph names the site's Ceph, which both sites share under Metro-DR.
func (s *Site) ceph() string {
	if s.lab.Metro {
		return "metro"
	}
	return s.Name
}

// installODF writes what ODF's operators would, for our agent and for Ramen.
func (s *Site) installODF(ctx context.Context) error {
	storage := s.externalStorage
	if !s.lab.Metro {
		storage = s.internalStorage
	}
	info, err := storage(ctx)
	if err != nil {
		return err
	}
	written, err := apiserver.Parse(odftest.Join(
		odftest.InfoConfigMap(odftest.Namespace, info), odftest.Claim(odftest.Namespace+"/"+odf.ConfigMapName),
		strings.Replace(odftest.Claim(fleet.ID(s.Name)), odf.ClaimName, "id.k8s.io", 1),
		s.StorageClass(), s.otherClasses()))
	if err != nil {
		return err
	}
	return s.ApplyAs(ctx, "ocs-operator", written...)
}

// internalStorage makes the cluster a provider with a client of its own, and returns its odf-info.
func (s *Site) internalStorage(ctx context.Context) (map[string]string, error) {
	version, fsid, name := s.lab.Release.odfVersion(), fleet.ID("ceph-"+s.ceph()), odftest.StorageClusterName
	if err := s.Apply(ctx, odftest.Client(name)); err != nil {
		return nil, err
	}
	created, err := s.Dynamic.Resource(s.resources["StorageClient"]).Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return nil, err
	}
	client := odf.Client{Name: name, ClusterID: fleet.ID(s.Name), ClientID: string(created.GetUID())}
	return odftest.Info(version, fsid, s.Name+".example.com:50051", client),
		s.Apply(ctx, odftest.Join(odftest.Provider(version, fsid, client), odftest.Peer(s.peer.Name, "Peered")))
}

func (s *Site) externalStorage(ctx context.Context) (map[string]string, error) {
	version, fsid := s.lab.Release.odfVersion(), fleet.ID("ceph-"+s.ceph())
	info, err := odf.Render(odf.Info{Version: version, DeploymentType: odf.External, StorageCluster: odf.StorageCluster{
		NamespacedName: odf.NamespacedName{Namespace: odftest.Namespace, Name: externalCluster}, FSID: fsid,
	}})
	if err != nil {
		return nil, err
	}
	return map[string]string{odf.Key(odftest.Namespace, externalCluster): info}, s.Apply(ctx, odftest.Join(
		odftest.CSV(odftest.Namespace, "ocs-operator", version),
		odftest.CephCluster(externalCluster, fsid, "HEALTH_OK", odftest.Noon),
		odftest.StorageCluster(externalCluster, "{externalStorage: {enable: true}}", "Ready")))
}

// blockLabels tell Ramen which storage a class is of, and what it is mirrored with.
func (s *Site) blockLabels() map[string]string {
	labels := map[string]string{ramenPrefix + "storageid": "rbd-" + s.ceph()}
	if !s.lab.Metro {
		labels[ramenPrefix+"replicationid"] = "rbd-mirror"
	}
	if s.lab.ConsistencyGroups {
		labels[ramenPrefix+"groupreplicationid"] = "rbd-group-mirror"
	}
	return labels
}

func class(apiVersion, kind, name string, labels map[string]string, rest string) string {
	return fmt.Sprintf("apiVersion: %s\nkind: %s\nmetadata: {name: %s, labels: %s}\n%s",
		apiVersion, kind, name, odftest.JSON(labels), rest)
}

// StorageClass is the manifest of the site's BlockClass.
func (s *Site) StorageClass() string {
	return class("storage.k8s.io/v1", "StorageClass", BlockClass, s.blockLabels(), "provisioner: "+blockDriver)
}

func (s *Site) otherClasses() (manifests string) {
	add := func(manifest string) { manifests = odftest.Join(manifests, manifest) }
	snapshots := func(name, driver, storageID string) {
		add(class(snapshotAPI, "VolumeSnapshotClass", name, map[string]string{ramenPrefix + "storageid": storageID},
			"deletionPolicy: Delete\ndriver: "+driver))
	}
	labels := s.blockLabels()
	if !s.lab.NoMaintenanceMode {
		labels[ramenPrefix+"maintenancemodes"] = "Failover"
	}
	const mirroring = "spec: {provisioner: " + blockDriver + ", parameters: {schedulingInterval: 1m}}"
	if !s.lab.Metro {
		add(class(replicationAPI, "VolumeReplicationClass", "rbd-1m", labels, mirroring))
		snapshots("rbd", blockDriver, "rbd-"+s.ceph())
	}
	if s.lab.ConsistencyGroups {
		add(class(replicationAPI, "VolumeGroupReplicationClass", "rbd-group-1m", labels, mirroring))
	}
	if s.lab.CephFS {
		id := "cephfs-" + s.ceph()
		add(class("storage.k8s.io/v1", "StorageClass", FileClass, map[string]string{ramenPrefix + "storageid": id},
			"provisioner: "+fileDriver))
		snapshots("cephfs", fileDriver, id)
	}
	if s.lab.FenceClass {
		add(fmt.Sprintf(`apiVersion: csiaddons.openshift.io/v1alpha1
kind: NetworkFenceClass
metadata: {name: rbd, annotations: {%sstorageid: rbd-%s}}
spec: {provisioner: %s, parameters: {clusterID: openshift-storage}}`, ramenPrefix, s.ceph(), blockDriver))
	}
	return manifests
}

// mirrorPeer has the status that MCO would give it.
func (l *Lab) mirrorPeer() string {
	kind, phase, storage := "async", "ExchangedSecret", fields{"name": odftest.StorageClusterName}
	if l.Metro {
		kind, phase = "sync", "S3ProfileSynced"
		storage = fields{"name": externalCluster, "namespace": odftest.Namespace}
	}
	var items []fields
	for _, site := range l.sites() {
		items = append(items, fields{"clusterName": site.Name, "storageClusterRef": storage})
	}
	return odftest.JSON(fields{
		"apiVersion": "multicluster.odf.openshift.io/v1alpha1", "kind": "MirrorPeer",
		"metadata": fields{"name": policyName},
		"spec":     fields{"type": kind, "manageS3": true, "items": items}, "status": fields{"phase": phase},
	})
}

// pairing is what MCO and an admin put on the hub.
func (l *Lab) pairing() string {
	interval := "1m"
	if l.Metro {
		interval = "0m"
	}
	fences := l.Metro && !l.NoFenceAnnotations
	return odftest.Join(l.East.DRCluster(fences), l.West.DRCluster(fences), l.mirrorPeer(), fmt.Sprintf(`apiVersion: %s
kind: DRPolicy
metadata: {name: %s}
spec: {drClusters: [%s, %s], schedulingInterval: %s}`, ramenAPI, policyName, l.East.Name, l.West.Name, interval))
}

// DRCluster is the manifest of the site's, with or without the annotations that tell Ramen how to fence it.
func (s *Site) DRCluster(withFenceAnnotations bool) string {
	annotations, spec := fields{}, fields{"s3ProfileName": "s3profile-" + s.Name, "region": s.ceph()}
	if s.lab.Metro {
		spec["cidrs"] = []string{s.cidr}
	}
	if withFenceAnnotations {
		const prefix = "drcluster." + ramenPrefix + "storage-"
		annotations = fields{
			prefix + "driver": blockDriver, prefix + "clusterid": odftest.Namespace,
			prefix + "secret-name": "rook-csi-rbd-provisioner", prefix + "secret-namespace": odftest.Namespace,
		}
	}
	return odftest.JSON(fields{
		"apiVersion": ramenAPI, "kind": "DRCluster", "metadata": fields{"name": s.Name, "annotations": annotations},
		"spec": spec,
	})
}
