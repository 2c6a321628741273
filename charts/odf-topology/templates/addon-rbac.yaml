{{- if include "odf-topology.hasAddon" . }}
{{- $name := "odf-topology-addon" }}
apiVersion: v1
kind: ServiceAccount
{{ include "odf-topology.metadata" (list . $name) }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
{{ include "odf-topology.clusterMetadata" (list . $name) }}
rules:
  - apiGroups: [cluster.open-cluster-management.io]
    resources: [managedclusters]
    verbs: [get, list, watch]
  - apiGroups: [addon.open-cluster-management.io]
    resources: [clustermanagementaddons, managedclusteraddons, addondeploymentconfigs]
    verbs: [list, watch]
  - apiGroups: [addon.open-cluster-management.io]
    resources: [managedclusteraddons]
    resourceNames: [odf-topology]
    verbs: [get]
  - apiGroups: [addon.open-cluster-management.io]
    resources: [clustermanagementaddons/status, managedclusteraddons/status]
    resourceNames: [odf-topology]
    verbs: [patch]
  # OpenShift asks for this before a ManifestWork may name the addon as its owner.
  - apiGroups: [addon.open-cluster-management.io]
    resources: [managedclusteraddons/finalizers]
    resourceNames: [odf-topology]
    verbs: [update]
  - apiGroups: [work.open-cluster-management.io]
    resources: [manifestworks]
    verbs: [list, watch, create]
  - apiGroups: [work.open-cluster-management.io]
    resources: [manifestworks]
    resourceNames: [addon-odf-topology-deploy-0]
    verbs: [get, patch, delete]
  - apiGroups: [certificates.k8s.io]
    resources: [certificatesigningrequests]
    verbs: [list, watch]
  - apiGroups: [certificates.k8s.io]
    resources: [certificatesigningrequests/approval]
    verbs: [update]
  - apiGroups: [certificates.k8s.io]
    resources: [signers]
    resourceNames: [kubernetes.io/kube-apiserver-client]
    verbs: [approve]
  # OpenShift asks for delete before an object may get a new owner.
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [roles, rolebindings]
    resourceNames: ["open-cluster-management:odf-topology:agent"]
    verbs: [list, watch, create, patch, delete]
  # It uses list, watch and delete. It must hold the rest to grant them to agents.
  - apiGroups: [odftopology.open-cluster-management.io]
    resources: [storagereports]
    verbs: [get, list, watch, create, update, delete]
  - apiGroups: [odftopology.open-cluster-management.io]
    resources: [storagereports/status]
    verbs: [update]
  # They go to each cluster's namespace.
  - apiGroups: [""]
    resources: [events]
    verbs: [create, patch]
---
{{ include "odf-topology.binding" (list . "ClusterRole" $name) }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
{{ include "odf-topology.metadata" (list . $name) }}
rules:
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [odf-topology-addon-settings]
    verbs: [list, watch]
  # A rule with names never matches the creation of an object.
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [odf-topology-addon]
    verbs: [get, update]
  {{- with .Values.addon.agentImagePullSecret }}
  - apiGroups: [""]
    resources: [secrets]
    resourceNames: [{{ quote . }}]
    verbs: [list, watch]
  {{- end }}
---
{{ include "odf-topology.binding" (list . "Role" $name) }}
{{- end }}
