{{- if not .Values.database.existingSecret }}
{{- $name := "odf-topology-postgres" }}
{{- $bundled := .Values.database.bundled }}
{{- if and (not $bundled.passwordSecret) (include "odf-topology.seesCluster" .) }}
apiVersion: v1
kind: Secret
{{ include "odf-topology.metadata" (list . $name) }}
  annotations:
    # The volume outlives the release, and is of no use without its password.
    helm.sh/resource-policy: keep
data:
  password: {{ lookup "v1" "Secret" .Release.Namespace $name | dig "data" "password" (randAlphaNum 32 | b64enc) | quote }}
---
{{- end }}
apiVersion: v1
kind: Service
{{ include "odf-topology.metadata" (list . $name) }}
spec:
  selector: {{ include "odf-topology.selector" "postgres" }}
  ports:
    - {name: postgres, port: 5432, targetPort: postgres}
---
apiVersion: apps/v1
kind: StatefulSet
{{ include "odf-topology.metadata" (list . $name) }}
spec:
  serviceName: {{ $name }}
  replicas: 1
  persistentVolumeClaimRetentionPolicy: {whenDeleted: Retain, whenScaled: Retain}
  selector:
    matchLabels: {{ include "odf-topology.selector" "postgres" }}
  template:
    metadata:
      labels: {{ include "odf-topology.selector" "postgres" }}
    spec:
      automountServiceAccountToken: false
      {{- include "odf-topology.scheduling" . | nindent 6 }}
      securityContext:
        # PostgreSQL refuses a data folder that a remount has opened to the group.
        fsGroupChangePolicy: OnRootMismatch
        {{- /* OpenShift picks the IDs itself, and refuses others. */}}
        {{- $detected := .Capabilities.APIVersions.Has "security.openshift.io/v1" | ternary "openshift" "kubernetes" }}
        {{- if ne (.Values.platform | default $detected) "openshift" }}
        runAsUser: 999
        runAsGroup: 999
        fsGroup: 999
        {{- end }}
      initContainers:
        # Docker's image and Red Hat's keep the data in different folders. Each would start empty beside the other's.
        - name: check-volume
          image: {{ $bundled.image | quote }}
          command:
            - sh
            - -c
            - |
              own=pgdata other=userdata
              if command -v run-postgresql >/dev/null; then own=userdata other=pgdata; fi
              if [ -e "$VOLUME/$other/PG_VERSION" ] && [ ! -e "$VOLUME/$own/PG_VERSION" ]; then
                echo "Another kind of PostgreSQL image wrote this volume. Set database.bundled.image back." >&2
                exit 1
              fi
          env:
            - {name: VOLUME, value: /data}
          resources: {{ toJson $bundled.resources }}
          {{- include "odf-topology.restricted" . | nindent 10 }}
          volumeMounts:
            - {name: data, mountPath: /data, readOnly: true}
      containers:
        - name: postgres
          image: {{ $bundled.image | quote }}
          env:
            # For Docker's image.
            - {name: POSTGRES_USER, value: odf_topology}
            - {name: POSTGRES_DB, value: odf_topology}
            - {name: PGDATA, value: /var/lib/postgresql/data/pgdata}
            - name: POSTGRES_PASSWORD
              valueFrom:
                secretKeyRef: {name: {{ include "odf-topology.passwordSecret" . }}, key: password}
            # For Red Hat's.
            - {name: POSTGRESQL_USER, value: odf_topology}
            - {name: POSTGRESQL_DATABASE, value: odf_topology}
            - name: POSTGRESQL_PASSWORD
              valueFrom:
                secretKeyRef: {name: {{ include "odf-topology.passwordSecret" . }}, key: password}
          ports:
            - {name: postgres, containerPort: 5432}
          # There is no liveness probe: a restart would only make a crash recovery begin again.
          readinessProbe:
            exec:
              command: [pg_isready, --host=127.0.0.1, --username=odf_topology]
            periodSeconds: 5
            timeoutSeconds: 5
          resources: {{ toJson $bundled.resources }}
          {{- include "odf-topology.restricted" . | nindent 10 }}
          volumeMounts:
            - {name: data, mountPath: /var/lib/postgresql/data}
            - {name: socket, mountPath: /var/run/postgresql}
            - {name: tmp, mountPath: /tmp}
            # Red Hat's image writes its settings into its home folder, and its data below that.
            - {name: home, mountPath: /var/lib/pgsql}
            - {name: data, mountPath: /var/lib/pgsql/data}
      volumes:
        - {name: home, emptyDir: {}}
        - {name: socket, emptyDir: {}}
        - {name: tmp, emptyDir: {}}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        {{- $installed := include "odf-topology.installedClaimTemplate" . | fromJson }}
        {{- if and $installed (ne (get $installed "storageClassName") ($bundled.storageClassName | default "")) }}
        {{- fail "database.bundled.storageClassName cannot change: back up, and delete the StatefulSet and its claim" }}
        {{- end }}
        {{- with $bundled.storageClassName }}
        storageClassName: {{ quote . }}
        {{- end }}
        resources:
          requests: {storage: {{ dig "resources" "requests" "storage" $bundled.storage $installed }}}
{{- end }}
