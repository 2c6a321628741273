{{- $caKey := .Values.database.caSecretKey | default "ca.crt" }}
{{- if and .Values.database.caSecret (not .Values.database.existingSecret) }}
{{- fail "database.caSecret needs database.existingSecret" }}
{{- end -}}
apiVersion: apps/v1
kind: Deployment
{{ include "odf-topology.metadata" (list . "odf-topology") }}
spec:
  replicas: {{ .Values.serve.replicas }}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels: {{ include "odf-topology.selector" "serve" }}
  template:
    metadata:
      labels: {{ include "odf-topology.selector" "serve" }}
    spec:
      serviceAccountName: odf-topology-serve
      {{- include "odf-topology.scheduling" . | nindent 6 }}
      # The shutdown delay, 20 s for the last requests, and some to spare.
      terminationGracePeriodSeconds: 40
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
            - --shutdown-delay=10s
            - --tls-cert-file=/var/run/tls/tls.crt
            - --tls-private-key-file=/var/run/tls/tls.key
            {{- if not .Values.database.existingSecret }}
            {{- $volume := include "odf-topology.volumeSize" . }}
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
            # The heap is nearly all facts that last, so a little processor time saves much memory.
            - {name: GOGC, value: "50"}
            {{- if dig "limits" "memory" "" (.Values.serve.resources | default dict) }}
            # Go collects garbage harder as it nears the container's limit.
            - name: GOMEMLIMIT
              valueFrom:
                resourceFieldRef: {resource: limits.memory, divisor: "1"}
            {{- end }}
            {{- with .Values.database }}
            {{- if .existingSecret }}
            - name: ODF_TOPOLOGY_DATABASE_URL
              valueFrom:
                secretKeyRef: {name: {{ quote .existingSecret }}, key: {{ quote .existingSecretKey }}}
            {{- if .caSecret }}
            - {name: PGSSLMODE, value: verify-full}
            - {name: PGSSLROOTCERT, value: {{ printf "/var/run/database-ca/%s" $caKey | quote }}}
            {{- end }}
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
            {{- if .Values.database.caSecret }}
            - {name: database-ca, mountPath: /var/run/database-ca, readOnly: true}
            {{- end }}
      volumes:
        - name: tls
          secret: {secretName: {{ include "odf-topology.tlsSecret" . }}}
        {{- with .Values.database.caSecret }}
        - name: database-ca
          secret:
            secretName: {{ quote . }}
            # One key only, since the Secret may also hold the authority's private key.
            items: [{key: {{ quote $caKey }}, path: {{ quote $caKey }}}]
        {{- end }}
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
