{{- with .Values.pullSecret }}
apiVersion: v1
kind: Secret
type: kubernetes.io/dockerconfigjson
metadata:
  name: odf-topology-agent-pull
  namespace: {{ $.Release.Namespace | quote }}
data:
  .dockerconfigjson: {{ . | quote }}
{{- end }}
