{{/* Names are fixed: a hub has one ClusterManagementAddOn, and so one release. */}}

{{- define "odf-topology.labels" -}}
app.kubernetes.io/name: odf-topology
app.kubernetes.io/instance: {{ .Release.Name | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{/* Takes a component's name. */}}
{{- define "odf-topology.selector" -}}
{app.kubernetes.io/name: odf-topology, app.kubernetes.io/component: {{ . }}}
{{- end }}

{{/* Takes a list: the context and the object's name. */}}
{{- define "odf-topology.metadata" -}}
{{- $ := first . -}}
metadata:
  name: {{ last . }}
  namespace: {{ $.Release.Namespace | quote }}
  labels: {{- include "odf-topology.labels" $ | nindent 4 }}
{{- end }}

{{- define "odf-topology.clusterMetadata" -}}
metadata:
  name: {{ last . }}
  labels: {{- include "odf-topology.labels" (first .) | nindent 4 }}
{{- end }}

{{/* Takes a list: the context, Role or ClusterRole, and the name that the role and its service account share. */}}
{{- define "odf-topology.binding" -}}
{{- $ := first . }}
{{- $kind := index . 1 -}}
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
{{ include (eq $kind "Role" | ternary "odf-topology.metadata" "odf-topology.clusterMetadata") (list $ (last .)) }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: {{ $kind }}, name: {{ last . }}}
subjects:
  - {kind: ServiceAccount, name: {{ last . }}, namespace: {{ $.Release.Namespace | quote }}}
{{- end }}

{{- define "odf-topology.image" -}}
{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}
{{- end }}

{{- define "odf-topology.scheduling" -}}
imagePullSecrets: {{ toJson .Values.imagePullSecrets }}
nodeSelector: {{ toJson .Values.nodeSelector }}
tolerations: {{ toJson .Values.tolerations }}
{{- end }}

{{- define "odf-topology.restricted" -}}
terminationMessagePolicy: FallbackToLogsOnError
securityContext:
  runAsNonRoot: true
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
  seccompProfile: {type: RuntimeDefault}
{{- end }}

{{- define "odf-topology.tlsSecret" -}}
{{- if eq .Values.tls.source "secret" -}}
{{ required "tls.source=secret needs tls.secretName" .Values.tls.secretName | quote }}
{{- else if .Values.tls.secretName -}}
{{ fail "tls.secretName needs tls.source=secret" }}
{{- else -}}
odf-topology-{{ .Values.tls.source }}-tls
{{- end }}
{{- end }}

{{- define "odf-topology.passwordSecret" -}}
{{ .Values.database.bundled.passwordSecret | default "odf-topology-postgres" | quote }}
{{- end }}

{{/* Empty under `helm template` and Argo CD, where lookup finds nothing. */}}
{{- define "odf-topology.seesCluster" -}}
{{ if lookup "v1" "Namespace" "" "kube-system" }}true{{ end }}
{{- end }}

{{/* The generated certificate's names, as JSON. localhost is for kubectl port-forward. */}}
{{- define "odf-topology.hosts" -}}
{{- $service := printf "odf-topology.%s.svc" .Release.Namespace }}
{{- compact (list $service (printf "%s.cluster.local" $service) "localhost" .Values.route.host) | toJson }}
{{- end }}
