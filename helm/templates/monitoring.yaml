{{- $metrics := .Values.metrics }}
{{- $labels := include "brokerdeck.labels" (list . "" $metrics.labels) | fromYaml }}
{{- $metadata := dict "name" (include "brokerdeck.name" .) "namespace" .Release.Namespace "labels" $labels }}
{{- if ne $metrics.monitor "none" }}
---
apiVersion: monitoring.coreos.com/v1
kind: {{ $metrics.monitor }}
metadata: {{- toYaml $metadata | nindent 2 }}
spec:
  selector:
    matchLabels: {{- include "brokerdeck.selector" (list . "") | nindent 6 }}
  {{ eq $metrics.monitor "PodMonitor" | ternary "podMetricsEndpoints" "endpoints" }}:
    - port: metrics
      interval: {{ $metrics.interval }}
      # A series' own `cluster` and `node` name brokers, and must win over the target's.
      honorLabels: true
{{- end }}
{{- if $metrics.rules }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata: {{- toYaml $metadata | nindent 2 }}
spec: {{- .Files.Get "files/rules.yaml" | nindent 2 }}
{{- end }}
{{- if $metrics.dashboard }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "brokerdeck.name" . }}-dashboard
  namespace: {{ quote .Release.Namespace }}
  labels: {{- merge (dict) $labels (dict "grafana_dashboard" "1") | toYaml | nindent 4 }}
data:
  brokerdeck.json: {{ .Files.Get "files/dashboard.json" | quote }}
{{- end }}
