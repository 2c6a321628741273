{{- if and (eq .Values.tls.source "generated") (include "odf-topology.seesCluster" .) }}
{{- $name := include "odf-topology.tlsSecret" . }}
apiVersion: v1
kind: Secret
type: kubernetes.io/tls
{{ include "odf-topology.metadata" (list . $name) }}
data:
  {{- with lookup "v1" "Secret" .Release.Namespace $name }}
  {{- toYaml .data | nindent 2 }}
  {{- else }}
  {{- $hosts := include "odf-topology.hosts" . | fromJsonArray }}
  {{- /* The two names must differ, or OpenSSL takes the certificate for a self-signed one. */}}
  {{- $authority := genCA "odf-topology-ca" 3650 }}
  {{- $certificate := genSignedCert "odf-topology" (list "127.0.0.1") $hosts 3650 $authority }}
  ca.crt: {{ b64enc $authority.Cert }}
  tls.crt: {{ b64enc $certificate.Cert }}
  tls.key: {{ b64enc $certificate.Key }}
  {{- end }}
{{- end }}
