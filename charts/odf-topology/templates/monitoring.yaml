{{- if .Values.monitoring.serviceMonitor }}
{{- $name := "odf-topology-metrics" }}
# Prometheus scrapes as an account that can do nothing else: OpenShift's user workload monitoring may not lend its own token.
apiVersion: v1
kind: ServiceAccount
{{ include "odf-topology.metadata" (list . $name) }}
automountServiceAccountToken: false
---
apiVersion: v1
kind: Secret
type: kubernetes.io/service-account-token
{{ include "odf-topology.metadata" (list . $name) }}
  annotations:
    kubernetes.io/service-account.name: {{ $name }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
{{ include "odf-topology.clusterMetadata" (list . $name) }}
rules:
  - nonResourceURLs: [/metrics]
    verbs: [get]
---
{{ include "odf-topology.binding" (list . "ClusterRole" $name) }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
{{ include "odf-topology.metadata" (list . "odf-topology") }}
    {{- with .Values.monitoring.labels }}{{ toYaml . | nindent 4 }}{{ end }}
spec:
  selector:
    matchLabels: {{ include "odf-topology.selector" "serve" }}
  endpoints:
    - port: https
      scheme: https
      authorization:
        credentials: {name: {{ $name }}, key: token}
      tlsConfig:
        serverName: odf-topology.{{ .Release.Namespace }}.svc
        ca:
          {{- if eq .Values.tls.source "openshift" }}
          configMap: {name: openshift-service-ca.crt, key: service-ca.crt}
          {{- else }}
          secret: {name: {{ include "odf-topology.tlsSecret" . }}, key: ca.crt}
          {{- end }}
{{- if include "odf-topology.hasAddon" . }}
---
apiVersion: v1
kind: Service
{{ include "odf-topology.metadata" (list . "odf-topology-addon") }}
    app.kubernetes.io/component: addon
spec:
  clusterIP: None
  selector: {{ include "odf-topology.selector" "addon" }}
  ports:
    - {name: metrics, port: 8081, targetPort: health}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
{{ include "odf-topology.metadata" (list . "odf-topology-addon") }}
    {{- with .Values.monitoring.labels }}{{ toYaml . | nindent 4 }}{{ end }}
spec:
  selector:
    matchLabels: {{ include "odf-topology.selector" "addon" }}
  endpoints:
    - port: metrics
{{- end }}
{{- end }}
{{- if .Values.monitoring.alerts }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
{{ include "odf-topology.metadata" (list . "odf-topology") }}
    {{- with .Values.monitoring.labels }}{{ toYaml . | nindent 4 }}{{ end }}
{{- $manual := "https://github.com/odf-topology/odf-topology/blob/main/docs/" }}
spec: {{- .Files.Get "files/alerts.yaml" | replace $manual (default $manual .Values.monitoring.manualURL) | nindent 2 }}
{{- end }}
{{- if .Values.monitoring.dashboard }}
---
apiVersion: v1
kind: ConfigMap
{{ include "odf-topology.metadata" (list . "odf-topology-dashboard") }}
    grafana_dashboard: "1"
data:
  odf-topology.json: {{ .Files.Get "files/dashboard.json" | quote }}
{{- end }}
