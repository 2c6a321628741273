{{- if and (include "odf-topology.hasAddon" .) .Values.addon.placement.enabled }}
{{- with .Values.addon.placement }}
apiVersion: cluster.open-cluster-management.io/v1beta1
kind: Placement
{{ include "odf-topology.metadata" (list $ "odf-topology") }}
spec:
  clusterSets: {{ toJson .clusterSets }}
  predicates:
    - requiredClusterSelector:
        labelSelector: {{ toJson .labelSelector }}
  # Without these, a cluster that goes down would lose its addon.
  tolerations:
    - {key: cluster.open-cluster-management.io/unreachable, operator: Exists}
    - {key: cluster.open-cluster-management.io/unavailable, operator: Exists}
{{- range .clusterSets }}
---
apiVersion: cluster.open-cluster-management.io/v1beta2
kind: ManagedClusterSetBinding
{{ include "odf-topology.metadata" (list $ (quote .)) }}
spec:
  clusterSet: {{ quote . }}
{{- end }}
{{- end }}
{{- end }}
