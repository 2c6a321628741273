package fleet

import (
	"fmt"
	"strings"
	"time"

	"github.com/odf-topology/odf-topology/internal/odf"
	"github.com/odf-topology/odf-topology/test/harness/apiserver"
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
		// MCO sets no CIDRs, and the admin has added only those of metro-a.
		drCluster("metro-a", "192.0.2.0/24"), drCluster("metro-b"),
		pair("metro-a", "metro-b", "sync", "S3ProfileSynced",
			fmt.Sprintf("{name: %s, namespace: %s}", externalCluster, odftest.Namespace),
			map[string]any{"storageID": []string{ID("rbd-metro")}}),
	)
}

// intervals has each policy's scheduling interval. The shortest lets a person watch the syncs.
var intervals = map[string]time.Duration{
	"east-west": 5 * time.Minute, "east-apps-west-apps": time.Minute, "metro-a-metro-b": 0,
}

func condition(name, reason string) string { return conditionIs("True", name, reason) }

func conditionIs(status, name, reason string) string {
	return fmt.Sprintf(`{type: %s, status: %q, reason: %s, message: "", observedGeneration: 1, lastTransitionTime: %q}`,
		name, status, reason, odftest.Noon)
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
	return odftest.Join(drCluster(a), drCluster(b), submariner(a), submariner(b),
		pair(a, b, "async", "ExchangedSecret", "{name: "+client+"}", map[string]any{
			"storageID": []string{ID("rbd-" + a), ID("rbd-" + b)}, "replicationID": ID("replication-" + a),
		}))
}

// pair is a MirrorPeer and a DRPolicy, both named a-b. class has the IDs of the policy's one peer class.
func pair(a, b, kind, phase, storage string, class map[string]any) string {
	class["storageClassName"], class["clusterIDs"] = "ocs-storagecluster-ceph-rbd", []string{ID(a), ID(b)}
	return fmt.Sprintf(`apiVersion: multicluster.odf.openshift.io/v1alpha1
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
spec: {drClusters: [%[1]s, %[2]s], schedulingInterval: %[5]dm}
status:
  conditions: [%[8]s]
  %[3]s: {peerClasses: [%[7]s]}`,
		a, b, kind, phase, int(intervals[a+"-"+b].Minutes()), storage, odftest.JSON(class),
		condition("Validated", "Succeeded"))
}

func drCluster(name string, cidrs ...string) string {
	return fmt.Sprintf(`apiVersion: ramendr.openshift.io/v1alpha1
kind: DRCluster
metadata: {name: %s}
spec: {s3ProfileName: s3profile-%[1]s, cidrs: [%s]}
status: {phase: Available, conditions: [%s]}`, name, strings.Join(cidrs, ", "), condition("Validated", "Succeeded"))
}

// submariner is the addon of a cluster that is connected to the other site.
func submariner(cluster string) string {
	return fmt.Sprintf(`apiVersion: `+apiserver.AddonAPI+`
kind: ManagedClusterAddOn
metadata: {namespace: %s, name: submariner}
spec: {}
status: {conditions: [%s, %s]}`, cluster, condition("SubmarinerGatewayNodesLabeled", "Success"),
		conditionIs("False", "SubmarinerConnectionDegraded", "ConnectionsEstablished"))
}
