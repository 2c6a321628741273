{{/* The spec of the running database's claim template, as JSON, or {}. Kubernetes refuses any change to it. */}}
{{- define "odf-topology.installedClaimTemplate" -}}
{{- $set := lookup "apps/v1" "StatefulSet" .Release.Namespace "odf-topology-postgres" }}
{{- dig "spec" "volumeClaimTemplates" (list dict) $set | first | dig "spec" dict | toJson }}
{{- end }}

{{/* The size that the database's volume has, or else will get. A new value does not resize it. */}}
{{- define "odf-topology.volumeSize" -}}
{{- $claim := lookup "v1" "PersistentVolumeClaim" .Release.Namespace "data-odf-topology-postgres-0" }}
{{- $spec := $claim.spec | default (include "odf-topology.installedClaimTemplate" . | fromJson) }}
{{- dig "resources" "requests" "storage" .Values.database.bundled.storage $spec }}
{{- end }}

{{/* Takes a size. The API server rewrites sizes, such as 1.5Gi to 1536Mi, so their texts cannot be compared. */}}
{{- define "odf-topology.bytes" -}}
{{- $units := dict "" 1 "k" 1e3 "M" 1e6 "G" 1e9 "T" 1e12 "Ki" 1024 "Mi" 1048576 "Gi" 1073741824 "Ti" 1099511627776 }}
{{- mulf (regexFind "^[0-9.]+" .) (get $units (regexFind "[A-Za-z]*$" .)) | int64 }}
{{- end }}
