package fleet

import (
	"fmt"

	"github.com/odf-topology/odf-topology/internal/odf"
	"github.com/odf-topology/odf-topology/test/harness/odftest"
)

const externalCluster = "ocs-external-storagecluster"

// sampleDR is what MCO and Ramen keep on the hub for the sample, and the two clusters that only the hub knows.
func sampleDR() string {
	return odftest.Join(
		odftest.CSV("openshift-operators", "odf-multicluster-orchestrator", sampleVersion),
		viewedCluster("metro-a"), viewedCluster("metro-b"),

		regionalPair("east", "west", odftest.StorageClusterName),
		regionalPair("east-apps", "west-apps", "storage-client"),
		pair("metro-a", "metro-b", "sync", "S3ProfileSynced", "0m",
			fmt.Sprintf("{name: %s, namespace: %s}", externalCluster, odftest.Namespace), ID("rbd-metro")),

		application("billing", "east", "west"),
		application("orders", "east-apps", "west-apps"),
		application("catalog", "east-apps", "west-apps"),
		application("ledger", "metro-a", "metro-b"),
	)
}

func condition(name, reason string) string {
	return fmt.Sprintf(
		`{type: %s, status: "True", reason: %s, message: "", observedGeneration: 1, lastTransitionTime: %q}`, name,
		reason, odftest.Noon)
}

// viewedCluster is an Available cluster on the shared external Ceph, and MCO's view of its odf-info.
func viewedCluster(name string) string {
	info := fmt.Sprintf(`version: %s
deploymentType: external
clients: []
storageCluster:
    namespacedName:
        namespace: %s
        name: %s
    storageProviderEndpoint: ""
    cephClusterFSID: %s
`, sampleVersion, odftest.Namespace, externalCluster, ID("ceph-metro"))
	cluster := managedCluster(name) + fmt.Sprintf(
		"\nstatus: {clusterClaims: [{name: %s, value: %s}], conditions: [%s, %s]}", odf.ClaimName, infoPath,
		condition("ManagedClusterJoined", "ManagedClusterJoined"),
		condition("ManagedClusterConditionAvailable", "ManagedClusterAvailable"))
	return odftest.Join(cluster,
		View(name, odftest.InfoConfigMap(odftest.Namespace,
			map[string]string{odf.Key(odftest.Namespace, externalCluster): info})))
}

// View is MCO's view of a cluster's odf-info, which is given as JSON.
func View(cluster, configMap string) string {
	return fmt.Sprintf(`apiVersion: view.open-cluster-management.io/v1beta1
kind: ManagedClusterView
metadata:
  namespace: %[1]s
  name: odf-multicluster-mcv-%[1]s
  labels: {multicluster.odf.openshift.io/created-by: odf-multicluster-managedcluster-controller}
spec: {scope: {resource: ConfigMap, name: odf-info, namespace: %[2]s}}
status:
  conditions: [%[3]s]
  result: %[4]s`, cluster, odftest.Namespace, condition("Processing", "GetResourceProcessing"), configMap)
}

func regionalPair(a, b, client string) string {
	return pair(a, b, "async", "ExchangedSecret", "5m", "{name: "+client+"}", ID("rbd-"+a), ID("rbd-"+b))
}

// pair is a MirrorPeer and a DRPolicy, both named a-b, with their DRClusters.
func pair(a, b, kind, phase, interval, storage string, storageIDs ...string) string {
	return odftest.Join(drCluster(a), drCluster(b), fmt.Sprintf(`apiVersion: multicluster.odf.openshift.io/v1alpha1
kind: MirrorPeer
metadata: {name: %[1]s-%[2]s}
spec:
  type: %[3]s
  manageS3: true
  items: [{clusterName: %[1]s, storageClusterRef: %[6]s}, {clusterName: %[2]s, storageClusterRef: %[6]s}]
status: {phase: %[4]s}
---
apiVersion: ramendr.openshift.io/v1alpha1
kind: DRPolicy
metadata: {name: %[1]s-%[2]s}
spec: {drClusters: [%[1]s, %[2]s], schedulingInterval: %[5]s}
status:
  conditions: [%[8]s]
  %[3]s:
    peerClasses: [{storageClassName: ocs-storagecluster-ceph-rbd, storageID: %[7]s, clusterIDs: [%[9]s, %[10]s]}]`,
		a, b, kind, phase, interval, storage, odftest.JSON(storageIDs), condition("Validated", "Succeeded"), ID(a),
		ID(b)))
}

func drCluster(name string) string {
	return fmt.Sprintf(`apiVersion: ramendr.openshift.io/v1alpha1
kind: DRCluster
metadata: {name: %s}
spec: {s3ProfileName: s3-%[1]s}
status: {phase: Available, conditions: [%s]}`, name, condition("Validated", "Succeeded"))
}

// application runs on home, and is protected by the policy of home and peer.
func application(name, home, peer string) string {
	return fmt.Sprintf(`apiVersion: ramendr.openshift.io/v1alpha1
kind: DRPlacementControl
metadata:
  namespace: %[1]s
  name: %[1]s
  annotations: {drplacementcontrol.ramendr.openshift.io/last-app-deployment-cluster: %[2]s}
spec:
  drPolicyRef: {name: %[2]s-%[3]s}
  placementRef: {kind: Placement, name: %[1]s}
  pvcSelector: {}
  preferredCluster: %[2]s
status: {phase: Deployed, progression: Completed, conditions: [%[4]s, %[5]s]}`,
		name, home, peer, condition("Available", "Deployed"), condition("PeerReady", "Success"))
}
