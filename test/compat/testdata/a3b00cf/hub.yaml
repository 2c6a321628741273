# A comment first, so that the documents are read as YAML.
{"apiVersion":"cluster.open-cluster-management.io/v1","kind":"ManagedCluster","metadata":{"labels":{"clusterID":"id-reporter"},"name":"reporter"},"spec":{"hubAcceptsClient":true},"status":{"clusterClaims":[{"name":"id.openshift.io","value":"id-reporter"}],"conditions":[{"lastTransitionTime":"2026-03-01T08:00:00Z","message":"","observedGeneration":1,"reason":"Told","status":"True","type":"ManagedClusterJoined"},{"lastTransitionTime":"2026-03-01T08:00:00Z","message":"","observedGeneration":1,"reason":"Told","status":"True","type":"ManagedClusterConditionAvailable"}]}}
---
# A comment first, so that the documents are read as YAML.
{"apiVersion":"addon.open-cluster-management.io/v1beta1","kind":"ManagedClusterAddOn","metadata":{"name":"odf-topology","namespace":"reporter"},"spec":{},"status":{"conditions":[{"lastTransitionTime":"2026-03-01T08:00:00Z","message":"","observedGeneration":1,"reason":"Told","status":"True","type":"Available"}]}}
---
# A comment first, so that the documents are read as YAML.
{"apiVersion":"cluster.open-cluster-management.io/v1","kind":"ManagedCluster","metadata":{"labels":{"clusterID":"id-east-apps"},"name":"east-apps"},"spec":{"hubAcceptsClient":true},"status":{"clusterClaims":[{"name":"id.openshift.io","value":"id-east-apps"}],"conditions":[{"lastTransitionTime":"2026-03-01T08:00:00Z","message":"","observedGeneration":1,"reason":"Told","status":"True","type":"ManagedClusterJoined"},{"lastTransitionTime":"2026-03-01T08:00:00Z","message":"","observedGeneration":1,"reason":"Told","status":"True","type":"ManagedClusterConditionAvailable"}]}}
---
# A comment first, so that the documents are read as YAML.
{"apiVersion":"odftopology.open-cluster-management.io/v1alpha1","kind":"StorageReport","metadata":{"name":"odf-topology","namespace":"east-apps"},"spec":{"changedAt":"2026-03-01T08:00:00Z","openShiftID":"id-east-apps","storageClients":[{"name":"client","uid":"uid-east-apps"}],"storageClasses":[{"name":"rbd","provisioner":"openshift-storage.rbd.csi.ceph.com","storageID":"storage-east-apps"}]}}
---
# A comment first, so that the documents are read as YAML.
{"apiVersion":"cluster.open-cluster-management.io/v1","kind":"ManagedCluster","metadata":{"labels":{"clusterID":"id-west-apps"},"name":"west-apps"},"spec":{"hubAcceptsClient":true},"status":{"clusterClaims":[{"name":"id.openshift.io","value":"id-west-apps"}],"conditions":[{"lastTransitionTime":"2026-03-01T08:00:00Z","message":"","observedGeneration":1,"reason":"Told","status":"True","type":"ManagedClusterJoined"},{"lastTransitionTime":"2026-03-01T08:00:00Z","message":"","observedGeneration":1,"reason":"Told","status":"True","type":"ManagedClusterConditionAvailable"}]}}
---
# A comment first, so that the documents are read as YAML.
{"apiVersion":"odftopology.open-cluster-management.io/v1alpha1","kind":"StorageReport","metadata":{"name":"odf-topology","namespace":"west-apps"},"spec":{"changedAt":"2026-03-01T08:00:00Z","openShiftID":"id-west-apps","storageClients":[{"name":"client","uid":"uid-west-apps"}],"storageClasses":[{"name":"rbd","provisioner":"openshift-storage.rbd.csi.ceph.com","storageID":"storage-west-apps"}]}}
---
# A comment first, so that the documents are read as YAML.
{"apiVersion":"cluster.open-cluster-management.io/v1","kind":"ManagedCluster","metadata":{"labels":{"clusterID":"id-metro"},"name":"metro"},"spec":{"hubAcceptsClient":true},"status":{"clusterClaims":[{"name":"id.openshift.io","value":"id-metro"},{"name":"odfinfo.odf.openshift.io","value":"openshift-storage/odf-info"}],"conditions":[{"lastTransitionTime":"2026-03-01T08:00:00Z","message":"","observedGeneration":1,"reason":"Told","status":"True","type":"ManagedClusterJoined"},{"lastTransitionTime":"2026-03-01T08:00:00Z","message":"","observedGeneration":1,"reason":"Told","status":"True","type":"ManagedClusterConditionAvailable"}]}}
---
# A comment first, so that the documents are read as YAML.
{"apiVersion":"view.open-cluster-management.io/v1beta1","kind":"ManagedClusterView","metadata":{"labels":{"multicluster.odf.openshift.io/created-by":"odf-multicluster-managedcluster-controller"},"name":"odf-multicluster-mcv-metro","namespace":"metro"},"spec":{"scope":{"name":"odf-info","namespace":"openshift-storage","resource":"ConfigMap"}},"status":{"conditions":[{"lastTransitionTime":"2026-03-01T08:00:00Z","message":"","observedGeneration":1,"reason":"Told","status":"True","type":"Processing"}],"result":{"apiVersion":"v1","data":{"openshift-storage_external.config.yaml":"version: 4.21.2-rhodf\ndeploymentType: external\nclients: []\nstorageCluster:\n    namespacedName:\n        namespace: openshift-storage\n        name: external\n    storageProviderEndpoint: \"\"\n    cephClusterFSID: stretched\n    storageClusterUID: \"\"\n    annotations: {}\n    infoCephBlockPools: []\n"},"kind":"ConfigMap","metadata":{"name":"odf-info","namespace":"openshift-storage"}}}}
---
# A comment first, so that the documents are read as YAML.
{"apiVersion":"multicluster.odf.openshift.io/v1alpha1","kind":"MirrorPeer","metadata":{"name":"peer-east-apps-west-apps"},"spec":{"items":[{"clusterName":"east-apps","storageClusterRef":{"name":"client"}},{"clusterName":"west-apps","storageClusterRef":{"name":"client"}}],"type":"async"},"status":{"phase":"Ready"}}
---
# A comment first, so that the documents are read as YAML.
{"apiVersion":"ramendr.openshift.io/v1alpha1","kind":"DRPolicy","metadata":{"name":"policy-east-apps-west-apps"},"spec":{"drClusters":["east-apps","west-apps"],"schedulingInterval":"5m"},"status":{"async":{"peerClasses":[{"storageClassName":"rbd"}]},"conditions":[{"lastTransitionTime":"2026-03-01T08:00:00Z","message":"","observedGeneration":1,"reason":"Told","status":"True","type":"Validated"}]}}
---
# A comment first, so that the documents are read as YAML.
{"apiVersion":"cluster.open-cluster-management.io/v1","kind":"ManagedCluster","metadata":{"labels":{"clusterID":"id-east","region":"north"},"name":"east"},"spec":{"hubAcceptsClient":true},"status":{"clusterClaims":[{"name":"id.openshift.io","value":"id-east"},{"name":"odfinfo.odf.openshift.io","value":"openshift-storage/odf-info"}],"conditions":[{"lastTransitionTime":"2026-03-01T08:00:00Z","message":"","observedGeneration":1,"reason":"Told","status":"True","type":"ManagedClusterJoined"},{"lastTransitionTime":"2026-03-01T08:00:00Z","message":"","observedGeneration":1,"reason":"Told","status":"True","type":"ManagedClusterConditionAvailable"}]}}
---
# A comment first, so that the documents are read as YAML.
{"apiVersion":"odftopology.open-cluster-management.io/v1alpha1","kind":"StorageReport","metadata":{"name":"odf-topology","namespace":"east"},"spec":{"changedAt":"2026-03-01T08:00:00Z","openShiftID":"id-east","claim":"openshift-storage/odf-info","info":{"namespace":"openshift-storage","name":"odf-info","data":{"openshift-storage_ocs-storagecluster.config.yaml":"version: 4.21.2-rhodf\ndeploymentType: internal\nclients:\n    - name: client\n      clusterId: id-east\n      clientId: uid-east\n    - name: client\n      clusterId: id-east-apps\n      clientId: uid-east-apps\nstorageCluster:\n    namespacedName:\n        namespace: openshift-storage\n        name: ocs-storagecluster\n    storageProviderEndpoint: \"\"\n    cephClusterFSID: ceph-east\n    storageClusterUID: \"\"\n    annotations:\n        ocs.openshift.io/api-server-exported-address: east.example.test:50051\n    infoCephBlockPools:\n        - name: ocs-storagecluster-cephblockpool\n          mirrorEnabled: true\n"}},"storageClusters":[{"namespace":"openshift-storage","name":"ocs-storagecluster","phase":"Ready","cephHealth":"HEALTH_OK"}],"storageClients":[{"name":"client","uid":"uid-east"}],"storageClasses":[{"name":"rbd","provisioner":"openshift-storage.rbd.csi.ceph.com","storageID":"storage-east"}]}}
---
# A comment first, so that the documents are read as YAML.
{"apiVersion":"cluster.open-cluster-management.io/v1","kind":"ManagedCluster","metadata":{"labels":{"clusterID":"id-west"},"name":"west"},"spec":{"hubAcceptsClient":true},"status":{"clusterClaims":[{"name":"id.openshift.io","value":"id-west"},{"name":"odfinfo.odf.openshift.io","value":"openshift-storage/odf-info"}],"conditions":[{"lastTransitionTime":"2026-03-01T08:00:00Z","message":"","observedGeneration":1,"reason":"Told","status":"True","type":"ManagedClusterJoined"},{"lastTransitionTime":"2026-03-01T09:00:00Z","message":"","observedGeneration":1,"reason":"Told","status":"Unknown","type":"ManagedClusterConditionAvailable"}]}}
---
# A comment first, so that the documents are read as YAML.
{"apiVersion":"odftopology.open-cluster-management.io/v1alpha1","kind":"StorageReport","metadata":{"name":"odf-topology","namespace":"west"},"spec":{"changedAt":"2026-03-01T08:00:00Z","openShiftID":"id-west","claim":"openshift-storage/odf-info","info":{"namespace":"openshift-storage","name":"odf-info","data":{"openshift-storage_ocs-storagecluster.config.yaml":"version: 4.21.2-rhodf\ndeploymentType: internal\nclients:\n    - name: client\n      clusterId: id-west\n      clientId: uid-west\n    - name: client\n      clusterId: id-west-apps\n      clientId: uid-west-apps\nstorageCluster:\n    namespacedName:\n        namespace: openshift-storage\n        name: ocs-storagecluster\n    storageProviderEndpoint: \"\"\n    cephClusterFSID: ceph-west\n    storageClusterUID: \"\"\n    annotations:\n        ocs.openshift.io/api-server-exported-address: west.example.test:50051\n    infoCephBlockPools:\n        - name: ocs-storagecluster-cephblockpool\n          mirrorEnabled: true\n"}},"storageClusters":[{"namespace":"openshift-storage","name":"ocs-storagecluster","phase":"Ready","cephHealth":"HEALTH_OK"}],"storageClients":[{"name":"client","uid":"uid-west"}],"storageClasses":[{"name":"rbd","provisioner":"openshift-storage.rbd.csi.ceph.com","storageID":"storage-west"}]}}
---
# A comment first, so that the documents are read as YAML.
{"apiVersion":"ramendr.openshift.io/v1alpha1","kind":"DRPlacementControl","metadata":{"name":"shop","namespace":"apps"},"spec":{"drPolicyRef":{"name":"policy-east-apps-west-apps"},"failoverCluster":"west-apps","placementRef":{"name":"shop"},"preferredCluster":"east-apps","pvcSelector":{}},"status":{"conditions":[{"lastTransitionTime":"2026-03-01T08:00:00Z","message":"","observedGeneration":1,"reason":"Told","status":"False","type":"PeerReady"}],"phase":"FailedOver"}}
---
# A comment first, so that the documents are read as YAML.
{"apiVersion":"ramendr.openshift.io/v1alpha1","kind":"DRCluster","metadata":{"generation":1,"name":"metro"},"spec":{"clusterFence":"Fenced","s3ProfileName":"s3"},"status":{"conditions":[{"lastTransitionTime":"2026-03-01T08:00:00Z","message":"","observedGeneration":1,"reason":"Told","status":"True","type":"Fenced"}],"phase":"Fenced"}}
---
# A comment first, so that the documents are read as YAML.
{"apiVersion":"operators.coreos.com/v1alpha1","kind":"ClusterServiceVersion","metadata":{"name":"odf-multicluster-orchestrator.v4.22.0-rhodf","namespace":"openshift-operators"},"spec":{"version":"4.22.0-rhodf"},"status":{"phase":"Succeeded"}}
---
# A comment first, so that the documents are read as YAML.
{"apiVersion":"v1","data":{"east_client":"{}"},"kind":"ConfigMap","metadata":{"name":"odf-client-info","namespace":"openshift-operators"}}
---
{
  "apiVersion": "odftopology.open-cluster-management.io/v1alpha1",
  "kind": "StorageReport",
  "metadata": {
    "name": "odf-topology",
    "namespace": "reporter"
  },
  "spec": {
    "addon": true,
    "changedAt": "2026-12-26T10:09:43Z",
    "claim": "openshift-storage/odf-info",
    "info": {
      "data": {
        "openshift-storage_ocs-storagecluster.config.yaml": "version: 4.16.9-rhodf\ndeploymentType: internal\nclients:\n    - name: client\n      clusterId: id-lab\n      clientId: uid-lab\nstorageCluster:\n    namespacedName:\n        namespace: openshift-storage\n        name: ocs-storagecluster\n    storageProviderEndpoint: 172.30.0.7:50051\n    cephClusterFSID: ceph-reporter\n    storageClusterUID: ccf827d4-77a2-4f64-bf5d-187d868335f6\n    annotations:\n        uninstall.ocs.openshift.io/mode: graceful\n    infoCephBlockPools:\n        - name: ocs-storagecluster-cephblockpool\n          mirrorEnabled: true\n"
      },
      "name": "odf-info",
      "namespace": "openshift-storage",
      "writtenByAgent": true
    },
    "kubeSystemUID": "befc5ffb-c686-4dc3-80cb-b0f35835265c",
    "openShiftID": "id-reporter",
    "storageClasses": [
      {
        "name": "ocs-storagecluster-ceph-rbd",
        "provisioner": "openshift-storage.rbd.csi.ceph.com",
        "storageID": "storage-reporter"
      }
    ],
    "storageClients": [
      {
        "name": "local",
        "phase": "Connected",
        "uid": "bf7bb3bd-1ebd-4d29-b287-adbda2a9aa48"
      }
    ],
    "storageClusters": [
      {
        "cephHealth": "HEALTH_OK",
        "consumers": [
          {
            "clientName": "client",
            "clusterID": "id-lab",
            "name": "consumer-0",
            "state": "Ready"
          }
        ],
        "name": "ocs-storagecluster",
        "namespace": "openshift-storage",
        "phase": "Ready",
        "pools": [
          {
            "mirroringHealth": "OK",
            "name": "ocs-storagecluster-cephblockpool"
          }
        ]
      },
      {
        "name": "ignored",
        "namespace": "openshift-storage",
        "phase": "Ignored",
        "unlisted": true
      }
    ]
  },
  "status": {
    "conditions": [
      {
        "lastTransitionTime": "2026-12-26T10:09:43Z",
        "message": "The report holds the agent's latest content.",
        "reason": "Reported",
        "status": "True",
        "type": "Available"
      },
      {
        "lastTransitionTime": "2026-12-26T10:09:43Z",
        "message": "",
        "reason": "Settled",
        "status": "False",
        "type": "Progressing"
      },
      {
        "lastTransitionTime": "2026-12-26T10:09:43Z",
        "message": "",
        "reason": "AsExpected",
        "status": "False",
        "type": "Degraded"
      }
    ]
  }
}
