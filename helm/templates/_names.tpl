{{/* Short enough for every suffix, and for the label that a StatefulSet adds to its pods. */}}
{{- define "brokerdeck.name" -}}
{{- $name := contains "brokerdeck" .Release.Name | ternary .Release.Name (print .Release.Name "-brokerdeck") -}}
{{- .Values.fullnameOverride | default $name | replace "." "-" | trunc 40 | trimSuffix "-" -}}
{{- end -}}

{{/* Takes the root and a component, which may be empty. */}}
{{- define "brokerdeck.selector" -}}
app.kubernetes.io/name: brokerdeck
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
{{- with last . }}
app.kubernetes.io/component: {{ . }}
{{- end }}
{{- end -}}

{{/* Takes the root, a component and, if it has any, the object's extra labels, which win over the common ones. */}}
{{- define "brokerdeck.labels" -}}
{{- $root := first . -}}
{{- $own := include "brokerdeck.selector" (slice . 0 2) | fromYaml -}}
{{- $release := dict "app.kubernetes.io/version" $root.Chart.AppVersion "app.kubernetes.io/managed-by" $root.Release.Service -}}
{{- merge $own $release (slice . 2 | first | default dict) ($root.Values.commonLabels | default dict) | toYaml -}}
{{- end -}}

{{/* The name, namespace and labels of a component's object. */}}
{{- define "brokerdeck.metadata" -}}
name: {{ include "brokerdeck.name" (first .) }}-{{ last . }}
namespace: {{ (first .).Release.Namespace | quote }}
labels: {{- include "brokerdeck.labels" . | nindent 2 }}
{{- end -}}

{{- define "brokerdeck.image" -}}
{{- $image := .Values.image -}}
{{- $image.repository -}}
{{- if or $image.tag (not $image.digest) }}:{{ $image.tag | default .Chart.AppVersion }}{{ end -}}
{{- with $image.digest }}@{{ . }}{{ end -}}
{{- end -}}

{{- define "brokerdeck.publicUrl" -}}
{{- if .Values.publicUrl -}}
{{ .Values.publicUrl }}
{{- else if .Values.ingress.enabled -}}
http{{ if .Values.ingress.tlsSecret }}s{{ end }}://{{ .Values.ingress.host }}
{{- end -}}
{{- end -}}
