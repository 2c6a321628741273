{{- if .Values.networkPolicy.enabled }}
{{- $namespaces := list .Release.Namespace }}
{{- if .Values.consolePlugin.enabled }}{{ $namespaces = append $namespaces "openshift-console" }}{{ end }}
{{- if .Values.monitoring.serviceMonitor }}{{ $namespaces = concat $namespaces .Values.monitoring.namespaces }}{{ end }}
# Shuts every pod of the release. The policies below open what is needed.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
{{ include "odf-topology.metadata" (list . "odf-topology") }}
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/name: odf-topology}
  policyTypes: [Ingress]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
{{ include "odf-topology.metadata" (list . "odf-topology-serve") }}
spec:
  podSelector:
    matchLabels: {{ include "odf-topology.selector" "serve" }}
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: 8443}]
      from:
        - namespaceSelector:
            matchExpressions:
              - {key: kubernetes.io/metadata.name, operator: In, values: {{ toJson $namespaces }}}
        {{- if .Values.route.enabled }}
        - namespaceSelector:
            matchLabels: {policy-group.network.openshift.io/ingress: ""}
        {{- end }}
        {{- range .Values.networkPolicy.from }}
        - {{ toJson . }}
        {{- end }}
{{- if and .Values.monitoring.serviceMonitor (include "odf-topology.hasAddon" .) }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
{{ include "odf-topology.metadata" (list . "odf-topology-addon") }}
spec:
  podSelector:
    matchLabels: {{ include "odf-topology.selector" "addon" }}
  policyTypes: [Ingress]
  ingress:
    - ports: [{port: 8081}]
      from:
        - namespaceSelector:
            matchExpressions:
              - key: kubernetes.io/metadata.name
                operator: In
                values: {{ toJson (prepend .Values.monitoring.namespaces .Release.Namespace) }}
{{- end }}
{{- if not .Values.database.existingSecret }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
{{ include "odf-topology.metadata" (list . "odf-topology-postgres") }}
spec:
  podSelector:
    matchLabels: {{ include "odf-topology.selector" "postgres" }}
  policyTypes: [Ingress, Egress]
  ingress:
    - ports: [{port: 5432}]
      from:
        - podSelector:
            matchLabels: {{ include "odf-topology.selector" "serve" }}
{{- end }}
{{- end }}
