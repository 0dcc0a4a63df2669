{{- range $role, $values := pick .Values "api" "worker" }}
{{- $this := list $ $role }}
{{- if $values.autoscaling.enabled }}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {{- include "brokerdeck.metadata" $this | nindent 2 }}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: {{ include "brokerdeck.name" $ }}-{{ $role }}}
  minReplicas: {{ int $values.autoscaling.minReplicas }}
  maxReplicas: {{ int $values.autoscaling.maxReplicas }}
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: {{ int $values.autoscaling.targetCpuPercent }}}
{{- end }}
{{- if $values.disruptionBudget.enabled }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "brokerdeck.metadata" $this | nindent 2 }}
spec:
  maxUnavailable: {{ toJson $values.disruptionBudget.maxUnavailable }}
  # No pod is ready during a database outage, which must not block a node's drain.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "brokerdeck.selector" $this | nindent 6 }}
{{- end }}
{{- end }}
