# A comment first, so that the documents are read as YAML.
{"apiVersion":"cluster.open-cluster-management.io/v1","kind":"ManagedCluster","metadata":{"labels":{"clusterID":"id-reporter"},"name":"reporter"},"spec":{"hubAcceptsClient":true},"status":{"clusterClaims":[{"name":"id.openshift.io","value":"id-reporter"}],"conditions":[{"lastTransitionTime":"2026-03-01T08:00:00Z","message":"","observedGeneration":1,"reason":"Told","status":"True","type":"ManagedClusterJoined"},{"lastTransitionTime":"2026-03-01T08:00:00Z","message":"","observedGeneration":1,"reason":"Told","status":"True","type":"ManagedClusterConditionAvailable"}]}}
---
# A comment first, so that the documents are read as YAML.
{"apiVersion":"addon.open-cluster-management.io/v1beta1","kind":"ManagedClusterAddOn","metadata":{"name":"odf-topology","namespace":"reporter"},"spec":{},"status":{"conditions":[{"lastTransitionTime":"2026-03-01T08:00:00Z","message":"","observedGeneration":1,"reason":"Told","status":"True","type":"Available"}]}}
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
{"apiVersion":"ramendr.openshift.io/v1alpha1","kind":"DRPolicy","metadata":{"name":"policy-east-apps-west-apps"},"spec":{"drClusters":["east-apps","west-apps"],"schedulingInterval":"5m"},"status":{"async":{"peerClasses":[{"replicationID":"replication","storageClassName":"rbd"}]},"conditions":[{"lastTransitionTime":"2026-03-01T08:00:00Z","message":"","observedGeneration":1,"reason":"Told","status":"True","type":"Validated"}]}}
---
# A comment first, so that the documents are read as YAML.
{"apiVersion":"ramendr.openshift.io/v1alpha1","kind":"DRCluster","metadata":{"generation":1,"name":"east-apps"},"spec":{"cidrs":["192.0.2.0/24"],"s3ProfileName":"s3profile-east-apps"},"status":{"conditions":[{"lastTransitionTime":"2026-03-01T08:00:00Z","message":"","observedGeneration":1,"reason":"Told","status":"True","type":"Validated"}],"phase":"Available"}}
---
# A comment first, so that the documents are read as YAML.
{"apiVersion":"ramendr.openshift.io/v1alpha1","kind":"DRCluster","metadata":{"generation":1,"name":"west-apps"},"spec":{"cidrs":["192.0.2.0/24"],"s3ProfileName":"s3profile-west-apps"},"status":{"conditions":[{"lastTransitionTime":"2026-03-01T08:00:00Z","message":"","observedGeneration":1,"reason":"Told","status":"True","type":"Validated"}],"phase":"Available"}}
---
# A comment first, so that the documents are read as YAML.
{"apiVersion":"addon.open-cluster-management.io/v1beta1","kind":"ManagedClusterAddOn","metadata":{"name":"submariner","namespace":"east"},"spec":{},"status":{"conditions":[{"lastTransitionTime":"2026-03-01T08:00:00Z","message":"","observedGeneration":1,"reason":"Told","status":"True","type":"Available"},{"lastTransitionTime":"2026-03-01T08:00:00Z","message":"","observedGeneration":1,"reason":"ConnectionsEstablished","status":"False","type":"SubmarinerConnectionDegraded"}]}}
---
# A comment first, so that the documents are read as YAML.
{"apiVersion":"cluster.open-cluster-management.io/v1","kind":"ManagedCluster","metadata":{"annotations":{"import.open-cluster-management.io/hosting-cluster-name":"east","import.open-cluster-management.io/klusterlet-deploy-mode":"Hosted"},"labels":{"clusterID":"id-guest"},"name":"guest"},"spec":{"hubAcceptsClient":true},"status":{"clusterClaims":[{"name":"id.openshift.io","value":"id-guest"}],"conditions":[{"lastTransitionTime":"2026-03-01T08:00:00Z","message":"","observedGeneration":1,"reason":"Told","status":"True","type":"ManagedClusterJoined"},{"lastTransitionTime":"2026-03-01T08:00:00Z","message":"","observedGeneration":1,"reason":"Told","status":"True","type":"ManagedClusterConditionAvailable"}]}}
---
# A comment first, so that the documents are read as YAML.
{"apiVersion":"ramendr.openshift.io/v1alpha1","kind":"DRPlacementControl","metadata":{"annotations":{"drplacementcontrol.ramendr.openshift.io/last-app-deployment-cluster":"east-apps"},"name":"orders","namespace":"apps"},"spec":{"drPolicyRef":{"name":"policy-east-apps-west-apps"},"placementRef":{"name":"orders"},"preferredCluster":"east-apps","pvcSelector":{}},"status":{"conditions":[{"lastTransitionTime":"2026-03-01T08:00:00Z","message":"","observedGeneration":1,"reason":"Told","status":"True","type":"PeerReady"},{"lastTransitionTime":"2026-03-01T08:00:00Z","message":"","observedGeneration":1,"reason":"Protected","status":"True","type":"Protected"},{"lastTransitionTime":"2026-03-01T08:00:00Z","message":"Initial deployment completed","observedGeneration":1,"reason":"Deployed","status":"True","type":"Available"}],"lastGroupSyncTime":"2026-12-30T07:00:27Z","phase":"Deployed","progression":"Completed"}}
---
# A comment first, so that the documents are read as YAML.
{"apiVersion":"ramendr.openshift.io/v1alpha1","kind":"DRPlacementControl","metadata":{"annotations":{"drplacementcontrol.ramendr.openshift.io/last-app-deployment-cluster":"east-apps"},"name":"machines","namespace":"apps"},"spec":{"drPolicyRef":{"name":"policy-east-apps-west-apps"},"kubeObjectProtection":{"recipeParameters":{"PROTECTED_VMS":["web"]},"recipeRef":{"name":"vm-recipe"}},"placementRef":{"name":"machines"},"preferredCluster":"east-apps","protectedNamespaces":["vms","disks"],"pvcSelector":{"matchLabels":{"app":"machines"}}},"status":{"conditions":[{"lastTransitionTime":"2026-03-01T08:00:00Z","message":"","observedGeneration":1,"reason":"Told","status":"True","type":"PeerReady"},{"lastTransitionTime":"2026-03-01T08:00:00Z","message":"","observedGeneration":1,"reason":"Protected","status":"True","type":"Protected"},{"lastTransitionTime":"2026-03-01T08:00:00Z","message":"Initial deployment completed","observedGeneration":1,"reason":"Deployed","status":"True","type":"Available"}],"lastGroupSyncTime":"2026-03-01T08:00:00Z","phase":"Deployed","progression":"Completed"}}
---
# A comment first, so that the documents are read as YAML.
{"apiVersion":"cluster.open-cluster-management.io/v1","kind":"ManagedCluster","metadata":{"labels":{"clusterID":"id-east-apps"},"name":"east-apps"},"spec":{"hubAcceptsClient":true},"status":{"clusterClaims":[{"name":"id.openshift.io","value":"id-east-apps"}],"conditions":[{"lastTransitionTime":"2026-03-01T08:00:00Z","message":"","observedGeneration":1,"reason":"Told","status":"True","type":"ManagedClusterJoined"},{"lastTransitionTime":"2026-03-01T08:00:00Z","message":"","observedGeneration":1,"reason":"Told","status":"True","type":"ManagedClusterConditionAvailable"}]}}
---
# A comment first, so that the documents are read as YAML.
{"apiVersion":"odftopology.open-cluster-management.io/v1alpha1","kind":"StorageReport","metadata":{"name":"odf-topology","namespace":"east-apps"},"spec":{"changedAt":"2026-03-01T09:00:00Z","openShiftID":"id-east-apps","storageClients":[{"name":"client","uid":"uid-east-apps"}],"storageClasses":[{"name":"rbd","provisioner":"openshift-storage.rbd.csi.ceph.com","storageID":"storage-east-apps"}]}}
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
{"apiVersion":"ramendr.openshift.io/v1alpha1","kind":"DRPlacementControl","metadata":{"annotations":{"drplacementcontrol.ramendr.openshift.io/last-app-deployment-cluster":"west-apps"},"name":"shop","namespace":"apps"},"spec":{"action":"Failover","drPolicyRef":{"name":"policy-east-apps-west-apps"},"failoverCluster":"west-apps","placementRef":{"name":"shop"},"preferredCluster":"east-apps","pvcSelector":{}},"status":{"actionDuration":"2m30s","actionStartTime":"2026-03-01T12:00:00Z","conditions":[{"lastTransitionTime":"2026-03-01T12:00:00Z","message":"Completed","observedGeneration":1,"reason":"FailedOver","status":"True","type":"Available"},{"lastTransitionTime":"2026-03-01T12:00:00Z","message":"Started failover","observedGeneration":1,"reason":"NotStarted","status":"False","type":"PeerReady"},{"lastTransitionTime":"2026-03-01T12:00:00Z","message":"The old primary is not clean","observedGeneration":1,"reason":"Error","status":"False","type":"Protected"}],"phase":"FailedOver","progression":"Cleaning Up"}}
---
# A comment first, so that the documents are read as YAML.
{"apiVersion":"ramendr.openshift.io/v1alpha1","kind":"DRCluster","metadata":{"generation":1,"name":"metro"},"spec":{"cidrs":["192.0.2.0/24"],"clusterFence":"Fenced","s3ProfileName":"s3profile-metro"},"status":{"conditions":[{"lastTransitionTime":"2026-03-01T08:00:00Z","message":"","observedGeneration":1,"reason":"Told","status":"True","type":"Validated"},{"lastTransitionTime":"2026-03-01T08:00:00Z","message":"","observedGeneration":1,"reason":"Fenced","status":"True","type":"Fenced"}],"phase":"Fenced"}}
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
    "changedAt": "2026-12-30T07:00:26Z",
    "claim": "openshift-storage/odf-info",
    "info": {
      "data": {
        "openshift-storage_ocs-storagecluster.config.yaml": "version: 4.16.9-rhodf\ndeploymentType: internal\nclients:\n    - name: client\n      clusterId: id-lab\n      clientId: uid-lab\nstorageCluster:\n    namespacedName:\n        namespace: openshift-storage\n        name: ocs-storagecluster\n    storageProviderEndpoint: 172.30.0.7:50051\n    cephClusterFSID: ceph-reporter\n    storageClusterUID: f97ad961-01ea-4676-a7fc-faeb471cf1b2\n    annotations:\n        uninstall.ocs.openshift.io/mode: graceful\n    infoCephBlockPools:\n        - name: ocs-storagecluster-cephblockpool\n          mirrorEnabled: true\n"
      },
      "name": "odf-info",
      "namespace": "openshift-storage",
      "writtenByAgent": true
    },
    "kubeSystemUID": "cb1f7c4d-d2fb-4936-854c-8eddb8bbc53e",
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
        "uid": "428b760a-9ab7-47f9-b8e0-711f0e2779c0"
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
        "peers": [
          {
            "name": "west",
            "state": "Peered"
          }
        ],
        "phase": "Ready",
        "pools": [
          {
            "mirroringHealth": "OK",
            "name": "ocs-storagecluster-cephblockpool"
          }
        ],
        "radosNamespaces": [
          {
            "consumer": "consumer-0",
            "mirroringHealth": "WARNING",
            "name": "ocs-storagecluster-cephblockpool-consumer-0"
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
        "lastTransitionTime": "2026-12-30T07:00:26Z",
        "message": "The report holds the agent's latest content.",
        "reason": "Reported",
        "status": "True",
        "type": "Available"
      },
      {
        "lastTransitionTime": "2026-12-30T07:00:26Z",
        "message": "",
        "reason": "Settled",
        "status": "False",
        "type": "Progressing"
      },
      {
        "lastTransitionTime": "2026-12-30T07:00:26Z",
        "message": "",
        "reason": "AsExpected",
        "status": "False",
        "type": "Degraded"
      }
    ]
  }
}
