# A hub just after a restore. No cluster has reported, and only MCO's ConfigMap remembers the storage of east.
apiVersion: cluster.open-cluster-management.io/v1
kind: ManagedCluster
metadata: {name: east, labels: {clusterID: id-east}}
---
apiVersion: cluster.open-cluster-management.io/v1
kind: ManagedCluster
metadata:
  name: guest
  annotations:
    import.open-cluster-management.io/klusterlet-deploy-mode: Hosted
    import.open-cluster-management.io/hosting-cluster-name: east
---
apiVersion: v1
kind: ConfigMap
metadata: {namespace: openshift-operators, name: odf-client-info}
data:
  east_ocs-storagecluster: |
    {"clusterId": "id-east", "name": "ocs-storagecluster", "clientManagedClusterName": "east", "clientId": "client-east",
     "providerInfo": {"version": "4.21.2", "deploymentType": "internal", "providerManagedClusterName": "east",
      "namespacedName": {"Namespace": "openshift-storage", "Name": "ocs-storagecluster"}, "cephClusterFSID": "ceph-east"}}
