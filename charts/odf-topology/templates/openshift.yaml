{{- if .Values.route.enabled }}
apiVersion: route.openshift.io/v1
kind: Route
{{ include "odf-topology.metadata" (list . "odf-topology") }}
  annotations:
    # The router's default of 30 s would cut /watch short.
    haproxy.router.openshift.io/timeout: 1h
spec:
  {{- with .Values.route.host }}
  host: {{ quote . }}
  {{- end }}
  to: {kind: Service, name: odf-topology}
  port: {targetPort: https}
  tls:
    {{- /* The router trusts OpenShift's service authority, and no other. */}}
    termination: {{ eq .Values.tls.source "openshift" | ternary "reencrypt" "passthrough" }}
    insecureEdgeTerminationPolicy: None
{{- end }}
{{- if .Values.consolePlugin.enabled }}
{{- if ne .Values.tls.source "openshift" }}
{{- fail "consolePlugin.enabled needs tls.source=openshift: the console trusts no other certificate" }}
{{- end }}
---
apiVersion: console.openshift.io/v1
kind: ConsolePlugin
{{ include "odf-topology.clusterMetadata" (list . "odf-topology") }}
spec:
  displayName: ODF topology
  backend:
    type: Service
    # The console drops the query of what it asks for here, so the path has the plugin's files and no API.
    service: {name: odf-topology, namespace: {{ .Release.Namespace | quote }}, port: 8443, basePath: /plugin/}
  proxy:
    - alias: api
      authorization: UserToken
      endpoint:
        type: Service
        service: {name: odf-topology, namespace: {{ .Release.Namespace | quote }}, port: 8443}
{{- end }}
