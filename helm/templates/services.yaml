apiVersion: v1
kind: Service
metadata: {{- include "brokerdeck.metadata" (list . "api") | nindent 2 }}
  {{- with .Values.service.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  type: {{ .Values.service.type }}
  selector: {{- include "brokerdeck.selector" (list . "api") | nindent 4 }}
  ports:
    - {name: http, port: {{ int .Values.ports.http }}, targetPort: http}
    {{- if .Values.grpc.enabled }}
    - name: {{ if .Values.grpc.tlsSecret }}tls-{{ end }}grpc
      port: {{ int .Values.ports.grpc }}
      targetPort: grpc
    {{- end }}
{{- range $role := list "api" "worker" }}
---
# Apart from the API's Service, so that a load balancer never publishes metrics.
apiVersion: v1
kind: Service
metadata:
  name: {{ include "brokerdeck.name" $ }}-{{ $role }}-metrics
  namespace: {{ quote $.Release.Namespace }}
  labels: {{- include "brokerdeck.labels" (list $ $role) | nindent 4 }}
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {{- include "brokerdeck.selector" (list $ $role) | nindent 4 }}
  ports:
    - {name: metrics, port: {{ int $.Values.ports.metrics }}, targetPort: metrics}
{{- end }}
