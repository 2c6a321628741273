{{- with .Values.proxy.caBundle }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: odf-topology-proxy-ca
  namespace: {{ $.Release.Namespace | quote }}
binaryData:
  ca-bundle.crt: {{ . | quote }}
{{- end }}
