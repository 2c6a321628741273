{{/* The addon API, or nothing on a hub that has none. `helm template` sees no hub, and gets v1beta1. */}}
{{- define "odf-topology.addonAPI" -}}
{{- $apis := .Capabilities.APIVersions }}
{{- $group := "addon.open-cluster-management.io" }}
{{- if .Values.addon.apiVersion -}}
{{ $group }}/{{ .Values.addon.apiVersion }}
{{- else if $apis.Has (print $group "/v1beta1") -}}
{{ $group }}/v1beta1
{{- else if $apis.Has (print $group "/v1alpha1") -}}
{{ $group }}/v1alpha1
{{- else if not ($apis.Has "cluster.open-cluster-management.io/v1") -}}
{{ $group }}/v1beta1
{{- end }}
{{- end }}

{{- define "odf-topology.hasAddon" -}}
{{- if and .Values.addon.enabled (include "odf-topology.addonAPI" .) }}true{{ end }}
{{- end }}
