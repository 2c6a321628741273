apiVersion: v1
kind: ServiceAccount
metadata:
  name: odf-topology-agent
  namespace: {{ .Release.Namespace | quote }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: odf-topology-agent
rules:
  {{- $verbs := list "list" "watch" }}
  {{- if ne (get .Values.settings "odf-info") "observe" }}
  {{- $verbs = concat $verbs (list "create" "patch" "delete") }}
  {{- end }}
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [odf-info]
    verbs: {{ toJson $verbs }}
  - apiGroups: [cluster.open-cluster-management.io]
    resources: [clusterclaims]
    resourceNames: [odfinfo.odf.openshift.io]
    verbs: {{ toJson $verbs }}
  - apiGroups: [""]
    resources: [namespaces]
    resourceNames: [kube-system]
    verbs: [list, watch]
  - apiGroups: [config.openshift.io]
    resources: [clusterversions]
    resourceNames: [version]
    verbs: [list, watch]
  - apiGroups: [operators.coreos.com]
    resources: [clusterserviceversions]
    verbs: [list, watch]
  - apiGroups: [ocs.openshift.io]
    resources: [storageclusters, storageconsumers, storageclients, storageclusterpeers]
    verbs: [list, watch]
  - apiGroups: [ceph.rook.io]
    resources: [cephclusters, cephblockpools, cephblockpoolradosnamespaces]
    verbs: [list, watch]
  - apiGroups: [storage.k8s.io]
    resources: [storageclasses]
    verbs: [list, watch]
  {{- if not (get .Values.settings "feature-gates" | toString | contains "ProtectionReport=false") }}
  - apiGroups: [""]
    resources: [persistentvolumeclaims]
    verbs: [list, watch]
  - apiGroups: [apps]
    resources: [deployments]
    resourceNames: [ramen-dr-cluster-operator, velero]
    verbs: [list, watch]
  - apiGroups: [ramendr.openshift.io]
    resources: [volumereplicationgroups]
    verbs: [list, watch]
  - apiGroups: [volsync.backube]
    resources: [replicationsources, replicationdestinations]
    verbs: [list, watch]
  - apiGroups: [noobaa.io]
    resources: [noobaas]
    verbs: [list, watch]
  {{- end }}
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    resourceNames:
      - cephblockpoolradosnamespaces.ceph.rook.io
      - cephblockpools.ceph.rook.io
      - cephclusters.ceph.rook.io
      - clusterclaims.cluster.open-cluster-management.io
      - clusterserviceversions.operators.coreos.com
      - clusterversions.config.openshift.io
      - noobaas.noobaa.io
      - replicationdestinations.volsync.backube
      - replicationsources.volsync.backube
      - storageclients.ocs.openshift.io
      - storageclusterpeers.ocs.openshift.io
      - storageclusters.ocs.openshift.io
      - storageconsumers.ocs.openshift.io
      - volumereplicationgroups.ramendr.openshift.io
    verbs: [list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: odf-topology-agent
  namespace: {{ .Release.Namespace | quote }}
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [odf-topology]
    verbs: [create, patch]
  - apiGroups: [""]
    resources: [events]
    verbs: [create, patch]
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [odf-topology-agent-settings]
    verbs: [list, watch]
{{- range $role := list "ClusterRole" "Role" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $role }}Binding
metadata:
  name: odf-topology-agent
  {{- if eq $role "Role" }}
  namespace: {{ $.Release.Namespace | quote }}
  {{- end }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: {{ $role }}, name: odf-topology-agent}
subjects:
  - {kind: ServiceAccount, name: odf-topology-agent, namespace: {{ $.Release.Namespace | quote }}}
{{- end }}
