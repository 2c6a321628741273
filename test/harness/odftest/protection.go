package odftest

import (
	"fmt"
	"strings"
)

// GroupView is Ramen's view of an application's VolumeReplicationGroup on a cluster. The group is at rest.
func GroupView(namespace, application, cluster string, isPrimary bool) string {
	state := "Secondary"
	if isPrimary {
		state = "Primary"
	}
	return fmt.Sprintf(`apiVersion: view.open-cluster-management.io/v1beta1
kind: ManagedClusterView
metadata:
  namespace: %[3]q
  name: "%[2]s-%[1]s-vrg-mcv"
  annotations:
    drplacementcontrol.ramendr.openshift.io/drpc-namespace: %[1]q
    drplacementcontrol.ramendr.openshift.io/drpc-name: %[2]q
spec: {scope: {kind: VolumeReplicationGroup, namespace: %[1]q, name: %[2]q}}
status:
  conditions:
  - {type: Processing, status: "True", reason: GetResourceProcessing, message: "", lastTransitionTime: %[6]q}
  result:
    apiVersion: ramendr.openshift.io/v1alpha1
    kind: VolumeReplicationGroup
    metadata: {namespace: %[1]q, name: %[2]q, generation: 1}
    spec: {replicationState: %[4]s}
    status: {state: %[5]s, observedGeneration: 1}`,
		namespace, application, cluster, strings.ToLower(state), state, Noon)
}

// Placement is one that selects nothing.
func Placement(namespace, name string) string {
	return fmt.Sprintf(`apiVersion: cluster.open-cluster-management.io/v1beta1
kind: Placement
metadata: {namespace: %s, name: %s}
spec: {}`, namespace, name)
}

// RamenOperator is the Deployment of Ramen on a managed cluster.
func RamenOperator(isAvailable bool) string {
	return deployment("openshift-dr-system", "ramen-dr-cluster-operator", isAvailable)
}

// Velero is OADP's Deployment.
func Velero(isAvailable bool) string { return deployment("openshift-adp", "velero", isAvailable) }

// deployment is paused, so that the stand-in for the kubelet runs no pod for it.
func deployment(namespace, name string, isAvailable bool) string {
	return fmt.Sprintf(`apiVersion: apps/v1
kind: Deployment
metadata: {namespace: %s, name: %s}
spec:
  paused: true
  selector: {matchLabels: {app: %[2]s}}
  template: {metadata: {labels: {app: %[2]s}}, spec: {containers: [{name: main, image: %[2]s}]}}
status: {replicas: 1, readyReplicas: %[3]d, availableReplicas: %[3]d}`,
		namespace, name, map[bool]int{true: 1}[isAvailable])
}

// NooBaa is ODF's S3 store.
func NooBaa(isReady bool) string {
	return fmt.Sprintf(`apiVersion: noobaa.io/v1alpha1
kind: NooBaa
metadata: {namespace: %s, name: noobaa}
spec: {}
status: {phase: %s}`, Namespace, map[bool]string{true: "Ready", false: "Connecting"}[isReady])
}

// PVC is a claim of the usual class.
func PVC(namespace, name string) string {
	return fmt.Sprintf(`apiVersion: v1
kind: PersistentVolumeClaim
metadata: {namespace: %s, name: %s}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: ocs-storagecluster-ceph-rbd
  resources: {requests: {storage: 1Gi}}`, namespace, name)
}

// Group is a primary VolumeReplicationGroup that protects PVCs of its namespace.
func Group(namespace, name string, claims ...string) string {
	protected := []map[string]string{}
	for _, claim := range claims {
		protected = append(protected, map[string]string{"name": claim})
	}
	return fmt.Sprintf(`apiVersion: ramendr.openshift.io/v1alpha1
kind: VolumeReplicationGroup
metadata: {namespace: %s, name: %s}
spec: {replicationState: primary, pvcSelector: {}, s3Profiles: []}
status: {state: Primary, protectedPVCs: %s}`, namespace, name, JSON(protected))
}
