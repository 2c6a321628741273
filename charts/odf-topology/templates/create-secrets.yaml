{{- /* A render that cannot read the Secrets would replace them each time. So it has none, and this Job makes them. */}}
{{- define "odf-topology.createSecretsPod" -}}
metadata:
  labels: {{ include "odf-topology.selector" "create-secrets" }}
spec:
  serviceAccountName: odf-topology-create-secrets
  restartPolicy: OnFailure
  {{- include "odf-topology.scheduling" . | nindent 2 }}
  containers:
    - name: create-secrets
      image: {{ include "odf-topology.image" . | quote }}
      imagePullPolicy: {{ .Values.image.pullPolicy }}
      command: [hub, create-secrets]
      args:
        - --namespace={{ .Release.Namespace }}
        {{- if not (or .Values.database.existingSecret .Values.database.bundled.passwordSecret) }}
        - --password-secret=odf-topology-postgres
        {{- end }}
        {{- if eq .Values.tls.source "generated" }}
        - --tls-secret={{ include "odf-topology.tlsSecret" . }}
        - --hosts={{ include "odf-topology.hosts" . | fromJsonArray | join "," }}
        {{- end }}
      resources:
        requests: {cpu: 10m, memory: 64Mi}
        limits: {memory: 256Mi}
      {{- include "odf-topology.restricted" . | nindent 6 }}
{{- end }}

{{- $name := "odf-topology-create-secrets" }}
{{- $needsPassword := not (or .Values.database.existingSecret .Values.database.bundled.passwordSecret) }}
{{- if and (or $needsPassword (eq .Values.tls.source "generated")) (not (include "odf-topology.seesCluster" .)) }}
{{- $pod := include "odf-topology.createSecretsPod" . }}
apiVersion: v1
kind: ServiceAccount
{{ include "odf-topology.metadata" (list . $name) }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
{{ include "odf-topology.metadata" (list . $name) }}
rules:
  - apiGroups: [""]
    resources: [secrets]
    verbs: [create]
---
{{ include "odf-topology.binding" (list . "Role" $name) }}
---
apiVersion: batch/v1
kind: Job
{{- /* A Job's pod cannot change, so another pod takes another name. */}}
{{ include "odf-topology.metadata" (list . (printf "%s-%s" $name (sha256sum $pod | trunc 8))) }}
spec:
  template: {{- $pod | nindent 4 }}
{{- end }}
