apiVersion: apps/v1
kind: Deployment
{{ include "odf-topology.metadata" (list . "odf-topology") }}
spec:
  replicas: {{ .Values.serve.replicas }}
  selector:
    matchLabels: {{ include "odf-topology.selector" "serve" }}
  template:
    metadata:
      labels: {{ include "odf-topology.selector" "serve" }}
    spec:
      serviceAccountName: odf-topology-serve
      {{- include "odf-topology.scheduling" . | nindent 6 }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{ include "odf-topology.selector" "serve" }}
      containers:
        - name: serve
          image: {{ include "odf-topology.image" . | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          command: [hub, serve]
          args:
            - --listen=:8443
            - --namespace={{ .Release.Namespace }}
            - --log-level={{ .Values.logLevel }}
            - --tls-cert-file=/var/run/tls/tls.crt
            - --tls-private-key-file=/var/run/tls/tls.key
            {{- if not .Values.database.existingSecret }}
            {{- $volume := .Values.database.bundled.storage }}
            # Half of the volume. The rest is for the present, the WAL and dead rows.
            - --max-history-size={{ printf "%.3f" (divf (regexFind "^[0-9.]+" $volume) 2) }}{{ regexFind "[A-Za-z]+$" $volume }}
            {{- end }}
            {{- with .Values.clientInfoCopies.namespaces }}
            - --feature-gates=ClientInfoCopies=true
            - --copy-namespaces={{ join "," . }}
            {{- end }}
            {{- range .Values.serve.extraArgs }}
            - {{ quote . }}
            {{- end }}
          env:
            {{- with .Values.database }}
            {{- if .existingSecret }}
            - name: ODF_TOPOLOGY_DATABASE_URL
              valueFrom:
                secretKeyRef: {name: {{ quote .existingSecret }}, key: {{ quote .existingSecretKey }}}
            {{- else }}
            - name: ODF_TOPOLOGY_DATABASE_URL
              value: postgres://odf_topology@odf-topology-postgres:5432/odf_topology?sslmode=disable
            - name: PGPASSWORD
              valueFrom:
                secretKeyRef: {name: {{ include "odf-topology.passwordSecret" $ }}, key: password}
            {{- end }}
            {{- end }}
          ports:
            - {name: https, containerPort: 8443}
          # A first start waits for the database's volume and for migrations.
          startupProbe:
            httpGet: {path: /healthz, port: https, scheme: HTTPS}
            periodSeconds: 2
            failureThreshold: 150
          livenessProbe:
            httpGet: {path: /healthz, port: https, scheme: HTTPS}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: https, scheme: HTTPS}
            periodSeconds: 5
            timeoutSeconds: 5
          resources: {{ toJson .Values.serve.resources }}
          {{- include "odf-topology.restricted" . | nindent 10 }}
          volumeMounts:
            - {name: tls, mountPath: /var/run/tls, readOnly: true}
      volumes:
        - name: tls
          secret: {secretName: {{ include "odf-topology.tlsSecret" . }}}
---
apiVersion: v1
kind: Service
{{ include "odf-topology.metadata" (list . "odf-topology") }}
    app.kubernetes.io/component: serve
  {{- if eq .Values.tls.source "openshift" }}
  annotations:
    service.beta.openshift.io/serving-cert-secret-name: {{ include "odf-topology.tlsSecret" . }}
  {{- end }}
spec:
  selector: {{ include "odf-topology.selector" "serve" }}
  ports:
    - {name: https, port: 8443, targetPort: https}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
{{ include "odf-topology.metadata" (list . "odf-topology") }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{ include "odf-topology.selector" "serve" }}
