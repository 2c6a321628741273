apiVersion: apps/v1
kind: Deployment
metadata:
  name: odf-topology-agent
  namespace: {{ .Release.Namespace | quote }}
  labels: &labels
    app.kubernetes.io/name: odf-topology
    app.kubernetes.io/component: agent
spec:
  replicas: 1
  # Two agents with different settings would undo each other's writes.
  strategy: {type: Recreate}
  selector:
    matchLabels: *labels
  template:
    metadata:
      labels: *labels
    spec:
      serviceAccountName: odf-topology-agent
      imagePullSecrets:
        {{- if .Values.pullSecret }}
        - name: odf-topology-agent-pull
        {{- end }}
        - name: open-cluster-management-image-pull-credentials
      nodeSelector: {{ toJson .Values.nodeSelector }}
      tolerations: {{ toJson .Values.tolerations }}
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: agent
          image: {{ .Values.image | quote }}
          command: [agent]
          args:
            - --addon
            - --cluster-name={{ .Values.clusterName }}
            - --namespace={{ .Release.Namespace }}
            - --hub-kubeconfig=/var/run/hub/kubeconfig
            - --health-listen=:8081
            {{- if .Values.proxy.caBundle }}
            - --hub-ca-bundle=/etc/proxy-ca/ca-bundle.crt
            {{- end }}
            {{- range $flag, $value := .Values.settings }}
            - {{ printf "--%s=%s" $flag $value | quote }}
            {{- end }}
          env:
            {{- with .Values.proxy.httpProxy }}
            - {name: HTTP_PROXY, value: {{ quote . }}}
            {{- end }}
            {{- with .Values.proxy.httpsProxy }}
            - {name: HTTPS_PROXY, value: {{ quote . }}}
            {{- end }}
            {{- if or .Values.proxy.httpProxy .Values.proxy.httpsProxy }}
            # The proxy is for the hub, never for the cluster's own API server.
            - {name: NO_PROXY, value: {{ list .Values.proxy.noProxy "$(KUBERNETES_SERVICE_HOST)" | compact | join "," | quote }}}
            {{- end }}
            {{- if .Values.proxy.caBundle }}
            # For a hub kubeconfig that names no authority, and so trusts the system's.
            - {name: SSL_CERT_DIR, value: /etc/proxy-ca}
            {{- end }}
          ports:
            - {name: health, containerPort: 8081}
          livenessProbe:
            httpGet: {path: /healthz, port: health}
          readinessProbe:
            httpGet: {path: /readyz, port: health}
          resources: {{ toJson .Values.resources }}
          terminationMessagePolicy: FallbackToLogsOnError
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: hub, mountPath: /var/run/hub, readOnly: true}
            {{- if .Values.proxy.caBundle }}
            - {name: proxy-ca, mountPath: /etc/proxy-ca, readOnly: true}
            {{- end }}
      volumes:
        - name: hub
          secret: {secretName: {{ .Values.hubKubeConfigSecret | quote }}}
        {{- if .Values.proxy.caBundle }}
        - name: proxy-ca
          configMap: {name: odf-topology-proxy-ca}
        {{- end }}
