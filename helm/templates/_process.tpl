{{/* What each role's process is given: flags, variables and TLS files. Each takes the root and the role. */}}

{{- define "brokerdeck.flags" -}}
{{- $root := first . }}
{{- $values := $root.Values }}
{{- $host := $values.listenAddress | replace "::" "[::]" }}
metrics-listen: "{{ $host }}:{{ int $values.ports.metrics }}"
log-format: {{ $values.log.format }}
{{- if eq (last .) "api" }}
listen: "{{ $host }}:{{ int $values.ports.http }}"
public-url: {{ include "brokerdeck.publicUrl" $root | quote }}
trusted-proxies: {{ join "," $values.trustedProxies | quote }}
{{- if $values.grpc.enabled }}
grpc-listen: "{{ $host }}:{{ int $values.ports.grpc }}"
{{- end }}
{{- if $values.workerTls.secret }}
worker-tls-name: {{ quote $values.workerTls.serverName }}
{{- end }}
{{- if $values.oidc.issuer }}
oidc-issuer: {{ quote $values.oidc.issuer }}
oidc-client-id: {{ quote $values.oidc.clientId }}
oidc-name: {{ quote $values.oidc.name }}
oidc-scopes: {{ join "," $values.oidc.scopes | quote }}
oidc-groups-claim: {{ quote $values.oidc.groupsClaim }}
{{- end }}
{{- else }}
worker-listen: "{{ $host }}:{{ int $values.ports.worker }}"
worker-advertise: $(POD_IP)
clusters-file: {{ include "brokerdeck.clustersDirectory" . }}/clusters.yaml
cluster-domain: {{ quote $values.discovery.clusterDomain }}
metrics-queues: {{ join "," $values.metrics.queues | quote }}
{{- if not (kindIs "invalid" $values.metrics.maxQueues) }}
metrics-max-queues: "{{ int64 $values.metrics.maxQueues }}"
{{- end }}
{{- end }}
{{- range $flag, $_ := omit (include "brokerdeck.tlsFiles" . | fromYaml) "database-ca" }}
{{ $flag }}: {{ include "brokerdeck.tlsDirectory" $ }}/{{ $flag }}
{{- end }}
{{- end -}}

{{/* Each is a value, a reference, or empty. */}}
{{- define "brokerdeck.variables" -}}
{{- $root := first . }}
{{- $values := $root.Values }}
{{- $secrets := include "brokerdeck.secrets" $root | fromYaml }}
BROKERDECK_LOG: {{ quote $values.log.filter }}
BROKERDECK_SECRET_KEY: {{ toJson $secrets.secretKey }}
BROKERDECK_DATABASE_PASSWORD: {{ toJson $secrets.databasePassword }}
{{- if $values.database.bundled.enabled }}
BROKERDECK_DATABASE_URL: postgres://brokerdeck@{{ include "brokerdeck.name" $root }}-postgres:5432/brokerdeck?sslmode=disable
{{- else }}
BROKERDECK_DATABASE_URL: {{ include "brokerdeck.withTls" (list $root $values.database.url) | quote }}
BROKERDECK_DATABASE_DIRECT_URL: {{ include "brokerdeck.withTls" (list $root $values.database.directUrl) | quote }}
{{- end }}
{{- if eq (last .) "api" }}
BROKERDECK_ADMIN_PASSWORD: {{ toJson $secrets.adminPassword }}
BROKERDECK_OIDC_CLIENT_SECRET: {{ toJson $values.oidc.clientSecret }}
{{- end }}
{{- if and $values.otel (not $values.otel.OTEL_RESOURCE_ATTRIBUTES) }}
OTEL_RESOURCE_ATTRIBUTES: k8s.namespace.name={{ $root.Release.Namespace }},k8s.pod.name=$(POD_NAME)
{{- end }}
{{- range $name, $value := $values.otel }}
{{- /* As JSON, since a template would print a million as 1e+06. */}}
{{ $name }}: {{ if or (kindIs "map" $value) (kindIs "string" $value) }}{{ toJson $value }}{{ else }}{{ toJson $value | quote }}{{ end }}
{{- end }}
{{- end -}}

{{- define "brokerdeck.tlsDirectory" -}}/etc/brokerdeck/tls{{- end -}}

{{/* References, each under the flag that takes its file. */}}
{{- define "brokerdeck.tlsFiles" -}}
{{- $values := (first .).Values }}
{{- with $values.database.caCertificate }}
database-ca: {{ toJson . }}
{{- end }}
{{- if eq (last .) "api" }}
{{- with $values.workerTls.secret }}
worker-tls-ca: {secret: {{ quote . }}, key: ca.crt}
{{- end }}
{{- with and $values.grpc.enabled $values.grpc.tlsSecret }}
grpc-tls-cert: {secret: {{ quote . }}, key: tls.crt}
grpc-tls-key: {secret: {{ quote . }}, key: tls.key}
{{- end }}
{{- with $values.oidc.caCertificate }}
oidc-ca: {{ toJson . }}
{{- end }}
{{- else }}
{{- with $values.workerTls.secret }}
worker-tls-cert: {secret: {{ quote . }}, key: tls.crt}
worker-tls-key: {secret: {{ quote . }}, key: tls.key}
{{- end }}
{{- end }}
{{- end -}}

{{/* Takes the root and a database URL, which may be empty. */}}
{{- define "brokerdeck.withTls" -}}
{{- $database := (first .).Values.database -}}
{{- with last . -}}
{{ . }}{{ contains "?" . | ternary "&" "?" }}sslmode={{ $database.sslMode }}
{{- if $database.caCertificate }}&sslrootcert={{ include "brokerdeck.tlsDirectory" . }}/database-ca{{ end }}
{{- end -}}
{{- end -}}

{{/* The references in force: those given, or else to the generated Secret. */}}
{{- define "brokerdeck.secrets" -}}
{{- $generated := print (include "brokerdeck.name" .) "-generated" }}
secretKey: {{ .Values.secretKey | default (dict "secret" $generated "key" "secret-key") | toJson }}
adminPassword: {{ .Values.adminPassword | default (dict "secret" $generated "key" "admin-password") | toJson }}
{{- if .Values.database.bundled.enabled }}
databasePassword: {{ .Values.database.password | default (dict "secret" $generated "key" "database-password") | toJson }}
{{- else }}
databasePassword: {{ toJson .Values.database.password }}
{{- end }}
{{- end -}}

{{- define "brokerdeck.generatesSecrets" -}}
{{- $bundledPassword := and .Values.database.bundled.enabled (not .Values.database.password) -}}
{{- if or (not .Values.secretKey) (not .Values.adminPassword) $bundledPassword }}true{{ end -}}
{{- end -}}

{{/* The sources of a projected volume, from references by path. Only the named keys are mounted. */}}
{{- define "brokerdeck.sources" -}}
{{- range $path, $reference := .files }}
- {{ hasKey $reference "secret" | ternary "secret" "configMap" }}:
    name: {{ $reference.secret | default $reference.configMap | quote }}
    optional: {{ $.optional }}
    items: [{key: {{ quote $reference.key }}, path: {{ quote $path }}}]
{{- end }}
{{- end -}}

{{- define "brokerdeck.containerSecurity" -}}
allowPrivilegeEscalation: false
readOnlyRootFilesystem: true
capabilities: {drop: [ALL]}
{{- end -}}
