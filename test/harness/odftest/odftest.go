// Package odftest writes the manifests of what ODF keeps on a managed cluster, for tests and the demo.
// They pass the real CRDs. It must not import the agent, whose output is checked against them.
package odftest

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/odf-topology/odf-topology/internal/odf"
)

// Where ODF usually lives.
const (
	Namespace          = "openshift-storage"
	StorageClusterName = "ocs-storagecluster"
	PoolName           = StorageClusterName + "-cephblockpool"
	// Key is the key of the usual StorageCluster in odf-info.
	Key = Namespace + "_" + StorageClusterName + ".config.yaml"
)

// Ticket is the credential that every StorageClient holds. It must show up nowhere else.
const Ticket = "onboarding-ticket-7f3a9c"

// PeerToken is the credential that every StorageClusterPeer holds. It must show up nowhere else.
const PeerToken = "peering-secret-52d8e1"

// Join makes one manifest of several.
func Join(manifests ...string) string { return strings.Join(manifests, "\n---\n") }

// JSON renders a value for use inside a manifest.
func JSON(value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(text)
}

// ClusterVersion gives a cluster its OpenShift ID.
func ClusterVersion(id string) string {
	return fmt.Sprintf(`apiVersion: config.openshift.io/v1
kind: ClusterVersion
metadata: {name: version}
spec: {clusterID: %q}`, id)
}

// CSV is an installed operator.
func CSV(namespace, operator, version string) string {
	return fmt.Sprintf(`apiVersion: operators.coreos.com/v1alpha1
kind: ClusterServiceVersion
metadata: {namespace: %s, name: %s.v%s}
spec: {version: %[3]q, displayName: %[2]s, install: {strategy: deployment}}
status: {phase: Succeeded}`, namespace, operator, version)
}

// StorageCluster is one in the usual namespace. spec is a YAML mapping.
func StorageCluster(name, spec, phase string) string {
	return fmt.Sprintf(`apiVersion: ocs.openshift.io/v1
kind: StorageCluster
metadata:
  namespace: %s
  name: %s
  annotations: {uninstall.ocs.openshift.io/mode: graceful, example.com/owner: storage-team}
spec: %s
status: {phase: %q, storageProviderEndpoint: "172.30.0.7:50051"}`, Namespace, name, spec, phase)
}

// CephCluster is Rook's record for a StorageCluster, as of one poll.
func CephCluster(storageCluster, fsid, health, polled string) string {
	return fmt.Sprintf(`apiVersion: ceph.rook.io/v1
kind: CephCluster
metadata: {namespace: %s, name: %s-cephcluster}
spec: {}
status: {ceph: {fsid: %q, health: %q, lastChecked: %q}}`, Namespace, storageCluster, fsid, health, polled)
}

// Pool is a CephBlockPool, as of one poll. It is mirrored unless the health is empty.
func Pool(name, mirroringHealth, polled string) string {
	return fmt.Sprintf(`apiVersion: ceph.rook.io/v1
kind: CephBlockPool
metadata: {namespace: %s, name: %s}
spec: {mirroring: {enabled: %t, mode: image}}
status: {mirroringStatus: {summary: {health: %q}, lastChecked: %q}}`, Namespace, name, mirroringHealth != "",
		mirroringHealth, polled)
}

// RadosNamespace is a consumer's CephBlockPoolRadosNamespace in the usual pool, as of one poll.
// One that is not mirrored keeps its status, as it does after its client is unpaired.
func RadosNamespace(consumer, consumerUID string, mirrored bool, mirroringHealth, polled string) string {
	mirroring := ""
	if mirrored {
		mirroring = ", mirroring: {mode: image, remoteNamespace: remote}"
	}
	return fmt.Sprintf(`apiVersion: ceph.rook.io/v1
kind: CephBlockPoolRadosNamespace
metadata:
  namespace: %[1]s
  name: %[2]s-%[3]s
  ownerReferences:
  - {apiVersion: ocs.openshift.io/v1alpha1, kind: StorageConsumer, name: %[3]s, uid: %[4]q, controller: true}
spec: {blockPoolName: %[2]s, name: %[3]s%[5]s}
status: {mirroringStatus: {summary: {health: %[6]q}, lastChecked: %[7]q}}`,
		Namespace, PoolName, consumer, consumerUID, mirroring, mirroringHealth, polled)
}

// Peer is a StorageClusterPeer of ODF 4.18 or later, with the annotation that `kubectl apply` leaves.
func Peer(name, state string) string {
	return fmt.Sprintf(`apiVersion: ocs.openshift.io/v1
kind: StorageClusterPeer
metadata:
  namespace: %[1]s
  name: %[2]s
  annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"spec":{"onboardingToken":%[3]q}}'}
spec: {onboardingToken: %[3]s, apiEndpoint: "%[2]s.example.com:50051"}
status: {state: %[4]q, peerInfo: {storageClusterUid: uid-of-%[2]s}}`, Namespace, name, PeerToken, state)
}

// Consumer is a provider's record of a client, as of one heartbeat.
func Consumer(name string, client odf.Client, state, heartbeat string) string {
	return fmt.Sprintf(`apiVersion: ocs.openshift.io/v1alpha1
kind: StorageConsumer
metadata: {namespace: %s, name: %s}
spec: {enable: true}
status: {state: %q, lastHeartbeat: %q, client: {name: %q, clusterId: %q, clientId: %q}}`,
		Namespace, name, state, heartbeat, client.Name, client.ClusterID, client.ClientID)
}

// Client is a connected StorageClient, with the annotation that `kubectl apply` leaves.
func Client(name string) string {
	return fmt.Sprintf(`apiVersion: ocs.openshift.io/v1alpha1
kind: StorageClient
metadata:
  name: %s
  annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"spec":{"onboardingTicket":%[2]q}}'}
spec: {onboardingTicket: %[2]s, storageProviderEndpoint: "172.30.0.7:50051"}
status: {phase: Connected}`, name, Ticket)
}

// RBDClass is the StorageClass that ODF makes for block volumes.
func RBDClass(storageID string) string {
	return fmt.Sprintf(`apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: ocs-storagecluster-ceph-rbd, labels: {ramendr.openshift.io/storageid: %q}}
provisioner: openshift-storage.rbd.csi.ceph.com`, storageID)
}

// Claim is the ClusterClaim that names odf-info.
func Claim(value string) string {
	return fmt.Sprintf(`apiVersion: cluster.open-cluster-management.io/v1alpha1
kind: ClusterClaim
metadata: {name: %s}
spec: {value: %q}`, odf.ClaimName, value)
}

// InfoConfigMap is an odf-info with the given keys.
func InfoConfigMap(namespace string, data map[string]string) string {
	return JSON(map[string]any{
		"apiVersion": "v1", "kind": "ConfigMap", "data": data,
		"metadata": map[string]string{"namespace": namespace, "name": odf.ConfigMapName},
	})
}

// Info is the content that ocs-operator writes for the usual StorageCluster.
func Info(version, fsid, exportedAddress string, clients ...odf.Client) map[string]string {
	text, err := odf.Render(odf.Info{
		Version: version, DeploymentType: odf.Internal, Clients: clients,
		StorageCluster: odf.StorageCluster{
			NamespacedName: odf.NamespacedName{Namespace: Namespace, Name: StorageClusterName},
			Endpoint:       "172.30.0.7:50051",
			FSID:           fsid,
			Annotations:    map[string]string{odf.ExportedAddressAnnotation: exportedAddress},
			Pools:          []odf.Pool{{Name: PoolName, MirrorEnabled: true}},
		},
	})
	if err != nil {
		panic(err)
	}
	return map[string]string{Key: text}
}

// Noon is a time for polls and heartbeats.
const Noon = "2026-01-01T12:00:00Z"

// Provider is a healthy internal StorageCluster with its operator, Ceph, a mirrored pool and a consumer
// for each client, but without odf-info.
func Provider(version, fsid string, clients ...odf.Client) string {
	manifests := []string{
		CSV(Namespace, "ocs-operator", version),
		CephCluster(StorageClusterName, fsid, "HEALTH_OK", Noon),
		Pool(PoolName, "OK", Noon),
	}
	for i, client := range clients {
		manifests = append(manifests, Consumer(fmt.Sprintf("consumer-%d", i), client, "Ready", Noon))
	}
	return Join(append(manifests, StorageCluster(StorageClusterName, "{}", "Ready"))...)
}
