---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.20.1
  name: storagereports.odftopology.open-cluster-management.io
spec:
  group: odftopology.open-cluster-management.io
  names:
    kind: StorageReport
    listKind: StorageReportList
    plural: storagereports
    singular: storagereport
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.storageClusters[0].name
      name: Storage
      type: string
    - jsonPath: .spec.storageClusters[0].phase
      name: Phase
      type: string
    - jsonPath: .spec.storageClusters[0].cephHealth
      name: Ceph
      type: string
    - jsonPath: .status.conditions[?(@.type=="Available")].status
      name: Available
      type: string
    - jsonPath: .status.conditions[?(@.type=="Degraded")].status
      name: Degraded
      type: string
    - jsonPath: .status.conditions[?(@.type=="Degraded")].reason
      name: Reason
      type: string
    - jsonPath: .spec.changedAt
      name: Changed
      type: date
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: |-
          StorageReport is what one managed cluster says about its ODF storage.
          Its namespace, never its content, says which cluster is speaking.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            description: Spec holds the content, because a hub restore drops the status.
            properties:
              addon:
                description: Addon is true when the agent runs as an addon, whose
                  health then says whether this report is current.
                type: boolean
              changedAt:
                description: ChangedAt is when the rest of the spec last changed.
                format: date-time
                type: string
              claim:
                description: Claim is the value of ClusterClaim odfinfo.odf.openshift.io,
                  if the cluster has it.
                type: string
              info:
                description: Info is the odf-info ConfigMap. It is absent when the
                  cluster has none.
                properties:
                  data:
                    additionalProperties:
                      type: string
                    type: object
                  name:
                    type: string
                  namespace:
                    type: string
                  writtenByAgent:
                    description: WrittenByAgent is true when the agent, not ocs-operator,
                      maintains the ConfigMap.
                    type: boolean
                required:
                - name
                - namespace
                type: object
              kubeSystemUID:
                description: KubeSystemUID is the UID of the kube-system namespace.
                type: string
              openShiftID:
                description: OpenShiftID is the ClusterVersion's clusterID, which
                  odf-info uses to name clients.
                type: string
              protection:
                description: Protection is absent while the agent's feature gate ProtectionReport
                  is off.
                properties:
                  kubeVirtPlugin:
                    description: KubeVirtPlugin is true if Velero has it.
                    type: boolean
                  namespaces:
                    description: Namespaces are those with PVCs, but for the platform's
                      own. One with no name sums up those beyond the first 2000.
                    items:
                      description: NamespaceVolumes counts the PVCs of one namespace.
                      properties:
                        examples:
                          description: Examples are the first few PVCs that nothing
                            protects.
                          items:
                            type: string
                          type: array
                          x-kubernetes-list-type: atomic
                        name:
                          type: string
                        protected:
                          format: int32
                          type: integer
                        unprotected:
                          format: int32
                          type: integer
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  objectStore:
                    description: ObjectStore is the state of NooBaa, ODF's S3 store.
                    type: string
                  ramen:
                    description: 'Ramen is the state of its dr-cluster operator: Available,
                      Unavailable or Missing.'
                    type: string
                  velero:
                    description: Velero is the state of its Deployment.
                    type: string
                  volSyncErrors:
                    description: VolSyncErrors are the first 50.
                    items:
                      description: VolSyncError is a ReplicationSource or a ReplicationDestination
                        that fails. It has the name of its PVC.
                      properties:
                        message:
                          type: string
                        name:
                          type: string
                        namespace:
                          type: string
                      required:
                      - message
                      - name
                      - namespace
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                required:
                - objectStore
                - ramen
                - velero
                type: object
              storageClasses:
                description: StorageClasses are those with a provisioner that DR supports,
                  or with a Ramen storage ID.
                items:
                  description: StorageClass is a class that applications could be
                    protected on.
                  properties:
                    name:
                      type: string
                    provisioner:
                      type: string
                    storageID:
                      description: StorageID is the label ramendr.openshift.io/storageid.
                      type: string
                  required:
                  - name
                  - provisioner
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              storageClients:
                items:
                  description: StorageClient is this cluster's connection to a provider.
                  properties:
                    name:
                      type: string
                    phase:
                      type: string
                    uid:
                      description: UID is what the provider's odf-info calls clientId.
                      type: string
                  required:
                  - name
                  - uid
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              storageClusters:
                items:
                  description: StorageCluster is what odf-info lacks about one StorageCluster.
                  properties:
                    cephHealth:
                      description: CephHealth is HEALTH_OK, HEALTH_WARN or HEALTH_ERR.
                      type: string
                    consumers:
                      items:
                        description: Consumer is a provider's record of one client.
                        properties:
                          clientName:
                            description: ClientName is the name of the client's StorageClient.
                            type: string
                          clusterID:
                            description: ClusterID is the OpenShift ID of the client's
                              cluster.
                            type: string
                          name:
                            description: Name is the StorageConsumer's name.
                            type: string
                          state:
                            type: string
                        required:
                        - name
                        type: object
                      type: array
                      x-kubernetes-list-type: atomic
                    name:
                      type: string
                    namespace:
                      type: string
                    peers:
                      items:
                        description: StorageClusterPeer is a provider's peering with
                          a remote one, without its token.
                        properties:
                          name:
                            type: string
                          state:
                            type: string
                        required:
                        - name
                        type: object
                      type: array
                      x-kubernetes-list-type: atomic
                    phase:
                      type: string
                    pools:
                      items:
                        description: Pool is the mirroring health of one CephBlockPool.
                        properties:
                          mirroringHealth:
                            type: string
                          name:
                            type: string
                        required:
                        - name
                        type: object
                      type: array
                      x-kubernetes-list-type: atomic
                    radosNamespaces:
                      description: RadosNamespaces are those that are mirrored. From
                        ODF 4.19 they hold the mirroring health, and the pools do
                        not.
                      items:
                        description: RadosNamespace is the mirroring health of one
                          CephBlockPoolRadosNamespace.
                        properties:
                          consumer:
                            description: Consumer is the name of the StorageConsumer
                              that owns it.
                            type: string
                          mirroringHealth:
                            type: string
                          name:
                            type: string
                        required:
                        - name
                        type: object
                      type: array
                      x-kubernetes-list-type: atomic
                    unlisted:
                      description: 'Unlisted is true for a StorageCluster that gets
                        no key in odf-info: an ignored or NooBaa-only one.'
                      type: boolean
                  required:
                  - name
                  - namespace
                  type: object
                type: array
                x-kubernetes-list-type: atomic
            required:
            - changedAt
            type: object
          status:
            description: StorageReportStatus is the agent's own state.
            properties:
              conditions:
                items:
                  description: Condition contains details for one aspect of the current
                    state of this API Resource.
                  properties:
                    lastTransitionTime:
                      description: |-
                        lastTransitionTime is the last time the condition transitioned from one status to another.
                        This should be when the underlying condition changed.  If that is not known, then using the time when the API field changed is acceptable.
                      format: date-time
                      type: string
                    message:
                      description: |-
                        message is a human readable message indicating details about the transition.
                        This may be an empty string.
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      description: |-
                        observedGeneration represents the .metadata.generation that the condition was set based upon.
                        For instance, if .metadata.generation is currently 12, but the .status.conditions[x].observedGeneration is 9, the condition is out of date
                        with respect to the current state of the instance.
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      description: |-
                        reason contains a programmatic identifier indicating the reason for the condition's last transition.
                        Producers of specific condition types may define expected values and meanings for this field,
                        and whether the values are considered a guaranteed API.
                        The value should be a CamelCase string.
                        This field may not be empty.
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      description: status of the condition, one of True, False, Unknown.
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      description: type of condition in CamelCase or in foo.example.com/CamelCase.
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
            type: object
        required:
        - spec
        type: object
        x-kubernetes-validations:
        - message: a cluster has one report, named odf-topology
          rule: self.metadata.name == 'odf-topology'
    served: true
    storage: true
    subresources:
      status: {}
