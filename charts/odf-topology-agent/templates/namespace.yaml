{{- /* The klusterlet makes the default namespace. Any other may be shared too, so it is never deleted. */}}
{{- if ne .Release.Namespace "open-cluster-management-agent-addon" }}
apiVersion: v1
kind: Namespace
metadata:
  name: {{ .Release.Namespace | quote }}
  labels:
    # Asks the klusterlet for its image pull secret.
    addon.open-cluster-management.io/namespace: "true"
  annotations:
    addon.open-cluster-management.io/deletion-orphan: ""
{{- end }}
