{{- if include "odf-topology.hasAddon" . }}
{{- $api := include "odf-topology.addonAPI" . }}
apiVersion: {{ $api }}
kind: ClusterManagementAddOn
{{ include "odf-topology.clusterMetadata" (list . "odf-topology") }}
spec:
  addOnMeta:
    displayName: ODF topology
    description: Reports the cluster's ODF storage to the hub.
  {{- if hasSuffix "/v1alpha1" $api }}
  supportedConfigs:
    - group: addon.open-cluster-management.io
      resource: addondeploymentconfigs
      {{- if .Values.addon.deploymentConfig }}
      defaultConfig: {namespace: {{ .Release.Namespace | quote }}, name: odf-topology}
      {{- end }}
  {{- else if .Values.addon.deploymentConfig }}
  defaultConfigs:
    - group: addon.open-cluster-management.io
      resource: addondeploymentconfigs
      namespace: {{ .Release.Namespace | quote }}
      name: odf-topology
  {{- end }}
  installStrategy:
    {{- if .Values.addon.placement.enabled }}
    type: Placements
    placements:
      - {namespace: {{ .Release.Namespace | quote }}, name: odf-topology}
    {{- else }}
    type: Manual
    {{- end }}
{{- with .Values.addon.deploymentConfig }}
---
apiVersion: {{ $api }}
kind: AddOnDeploymentConfig
{{ include "odf-topology.metadata" (list $ "odf-topology") }}
spec: {{ toJson . }}
{{- end }}
---
apiVersion: apps/v1
kind: Deployment
{{ include "odf-topology.metadata" (list . "odf-topology-addon") }}
spec:
  replicas: {{ .Values.addon.replicas | default 1 }}
  # An earlier release takes no lease, and the two would take turns to rewrite every ManifestWork.
  strategy: {type: Recreate}
  selector:
    matchLabels: {{ include "odf-topology.selector" "addon" }}
  template:
    metadata:
      labels: {{ include "odf-topology.selector" "addon" }}
    spec:
      serviceAccountName: odf-topology-addon
      {{- include "odf-topology.scheduling" . | nindent 6 }}
      containers:
        - name: addon
          image: {{ include "odf-topology.image" . | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          command: [hub, addon]
          args:
            - {{ printf "--agent-image=%s" (.Values.addon.agentImage | default (include "odf-topology.image" .)) | quote }}
            {{- with .Values.addon.agentImagePullSecret }}
            - {{ printf "--agent-image-pull-secret=%s" . | quote }}
            {{- end }}
            - --namespace={{ .Release.Namespace }}
            - --log-level={{ .Values.logLevel }}
            - --health-listen=:8081
          ports:
            - {name: health, containerPort: 8081}
          livenessProbe:
            httpGet: {path: /healthz, port: health}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: health}
          resources: {{ toJson .Values.addon.resources }}
          {{- include "odf-topology.restricted" . | nindent 10 }}
{{- end }}
