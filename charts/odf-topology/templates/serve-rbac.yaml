{{- $name := "odf-topology-serve" -}}
apiVersion: v1
kind: ServiceAccount
{{ include "odf-topology.metadata" (list . $name) }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
{{ include "odf-topology.clusterMetadata" (list . $name) }}
rules:
  - apiGroups: [""]
    resources: [namespaces]
    resourceNames: [kube-system]
    verbs: [get]
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [odf-client-info]
    verbs: [list, watch]
  - apiGroups: [authentication.k8s.io]
    resources: [tokenreviews]
    verbs: [create]
  # To learn when a caller's OpenShift token expires. The object holds no token, and is named by its hash.
  - apiGroups: [oauth.openshift.io]
    resources: [oauthaccesstokens]
    verbs: [get]
  {{- $crds := list
    "managedclusters.cluster.open-cluster-management.io"
    "managedclusteraddons.addon.open-cluster-management.io"
    "managedclusterviews.view.open-cluster-management.io"
    "placements.cluster.open-cluster-management.io"
    "storagereports.odftopology.open-cluster-management.io"
    "mirrorpeers.multicluster.odf.openshift.io"
    "drpolicies.ramendr.openshift.io"
    "drclusters.ramendr.openshift.io"
    "drplacementcontrols.ramendr.openshift.io"
    "clusterserviceversions.operators.coreos.com" }}
  - apiGroups: [apiextensions.k8s.io]
    resources: [customresourcedefinitions]
    resourceNames: {{ toJson $crds }}
    verbs: [list, watch]
  {{- range $crds }}
  {{- $parts := splitn "." 2 . }}
  - apiGroups: [{{ $parts._1 }}]
    resources: [{{ $parts._0 }}]
    verbs: [list, watch]
  {{- end }}
  # Also with no copies asked for, so that those of an earlier configuration can be removed.
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [odf-topology-client-info]
    verbs: [list, watch, delete]
  {{- if .Values.clientInfoCopies.namespaces }}
  - apiGroups: [""]
    resources: [namespaces]
    verbs: [list, watch]
  {{- end }}
---
{{ include "odf-topology.binding" (list . "ClusterRole" $name) }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
{{ include "odf-topology.metadata" (list . $name) }}
rules:
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [odf-topology-settings]
    verbs: [list, watch]
---
{{ include "odf-topology.binding" (list . "Role" $name) }}
{{- range .Values.clientInfoCopies.namespaces }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: odf-topology-copies
  namespace: {{ quote . }}
  labels: {{- include "odf-topology.labels" $ | nindent 4 }}
rules:
  - apiGroups: [""]
    resources: [configmaps]
    verbs: [create]
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [odf-topology-client-info]
    verbs: [update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: odf-topology-copies
  namespace: {{ quote . }}
  labels: {{- include "odf-topology.labels" $ | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: odf-topology-copies}
subjects:
  - {kind: ServiceAccount, name: {{ $name }}, namespace: {{ $.Release.Namespace | quote }}}
{{- end }}
