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

{{- define "brokerdeck.labels" -}}
{{ include "brokerdeck.selector" . }}
app.kubernetes.io/version: {{ (first .).Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ (first .).Release.Service }}
{{- end -}}

{{/* The name, namespace and labels of a component's object. */}}
{{- define "brokerdeck.metadata" -}}
name: {{ include "brokerdeck.name" (first .) }}-{{ last . }}
namespace: {{ (first .).Release.Namespace | quote }}
labels: {{- include "brokerdeck.labels" . | nindent 2 }}
{{- end -}}

{{- define "brokerdeck.publicUrl" -}}
{{- if .Values.publicUrl -}}
{{ .Values.publicUrl }}
{{- else if .Values.ingress.enabled -}}
http{{ if .Values.ingress.tlsSecret }}s{{ end }}://{{ .Values.ingress.host }}
{{- end -}}
{{- end -}}
