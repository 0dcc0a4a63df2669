{{- if .Values.discovery.createRoles }}
{{- range $namespace, $reads := include "brokerdeck.rights" . | default "{}" | fromJson }}
{{- $kind := eq $namespace "*" | ternary "ClusterRole" "Role" }}
{{- /* Releases of one name in two namespaces may watch the same brokers. */}}
{{- $name := printf "%s:%s" (include "brokerdeck.name" $) $.Release.Namespace }}
{{- $metadata := dict "name" $name "labels" (include "brokerdeck.labels" (list $ "worker") | fromYaml) }}
{{- if eq $kind "Role" }}{{ $_ := set $metadata "namespace" $namespace }}{{ end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata: {{- toYaml $metadata | nindent 2 }}
rules:
  - {apiGroups: [""], resources: [pods], verbs: [list, watch]}
  {{- if has "brokers" $reads }}
  - {apiGroups: [broker.arkmq.org], resources: [brokers], verbs: [list, watch]}
  - {apiGroups: [broker.amq.io], resources: [activemqartemises], verbs: [list, watch]}
  {{- end }}
  {{- if has "secrets" $reads }}
  - {apiGroups: [""], resources: [secrets], verbs: [get]}
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata: {{- toYaml $metadata | nindent 2 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: {{ $kind }}, name: {{ quote $name }}}
subjects:
  - {kind: ServiceAccount, name: {{ include "brokerdeck.name" $ }}-worker, namespace: {{ quote $.Release.Namespace }}}
{{- end }}
{{- end }}
