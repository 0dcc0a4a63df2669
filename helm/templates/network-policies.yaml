{{- define "brokerdeck.pods" -}}
{{ dict "podSelector" (dict "matchLabels" (include "brokerdeck.selector" . | fromYaml)) | toJson }}
{{- end -}}

{{- if .Values.networkPolicy.enabled }}
{{- $policy := .Values.networkPolicy }}
{{- $ports := .Values.ports }}
{{- range $role := list "api" "worker" }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "brokerdeck.metadata" (list $ $role) | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "brokerdeck.selector" (list $ $role) | nindent 6 }}
  policyTypes: [Ingress, Egress]
  ingress:
    - ports: [{port: {{ int $ports.metrics }}}]
      {{- with $policy.monitoring }}
      from: {{ toJson . }}
      {{- end }}
    {{- if eq $role "api" }}
    - ports:
        - port: {{ int $ports.http }}
        {{- if $.Values.grpc.enabled }}
        - port: {{ int $ports.grpc }}
        {{- end }}
      {{- with $policy.clients }}
      from: {{ toJson . }}
      {{- end }}
    {{- else }}
    - ports: [{port: {{ int $ports.worker }}}]
      from: [{{ include "brokerdeck.pods" (list $ "api") }}]
    {{- end }}
  egress:
    # DNS, which may be a pod or the node. OpenShift's pods answer on 5353.
    - ports: [{port: 53, protocol: UDP}, {port: 53}, {port: 5353, protocol: UDP}, {port: 5353}]
    {{- if $.Values.database.bundled.enabled }}
    - ports: [{port: 5432}]
      to: [{{ include "brokerdeck.pods" (list $ "postgres") }}]
    {{- else }}
    - ports:
        {{- range list $.Values.database.url $.Values.database.directUrl | compact }}
        {{- range regexReplaceAll "^[^@]*@([^/]*).*$" . "${1}" | splitList "," }}
        - port: {{ regexFind ":[0-9]+$" . | trimPrefix ":" | default "5432" }}
        {{- end }}
        {{- end }}
      {{- with $policy.database }}
      to: {{ toJson . }}
      {{- end }}
    {{- end }}
    {{- if eq $role "api" }}
    - ports: [{port: {{ int $ports.worker }}}]
      to: [{{ include "brokerdeck.pods" (list $ "worker") }}]
    {{- end }}
    {{- range get $policy (print $role "Egress") | default list }}
    - {{ toJson . }}
    {{- end }}
{{- end }}
{{- if .Values.database.bundled.enabled }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {{- include "brokerdeck.metadata" (list . "postgres") | nindent 2 }}
spec:
  podSelector:
    matchLabels: {{- include "brokerdeck.selector" (list . "postgres") | nindent 6 }}
  policyTypes: [Ingress, Egress]
  ingress:
    - ports: [{port: 5432}]
      from:
        - {{ include "brokerdeck.pods" (list . "api") }}
        - {{ include "brokerdeck.pods" (list . "worker") }}
{{- end }}
{{- end }}
