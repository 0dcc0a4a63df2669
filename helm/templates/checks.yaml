{{- /* Mistakes that the schema cannot see, or cannot explain. */ -}}
{{- with .Values.image }}
  {{- if regexMatch "@sha[0-9]+:" .repository }}
    {{- fail "image.repository holds a digest: put that in image.digest" }}
  {{- else if regexMatch ":[^/]*$" .repository }}
    {{- fail "image.repository holds a tag: put that in image.tag" }}
  {{- else if not (regexMatch `^(([-.a-zA-Z0-9]+|\[[0-9a-fA-F:]+\])(:[0-9]+)?/)?[a-z0-9]+(([./]|__?|-+)[a-z0-9]+)*$` .repository) }}
    {{- fail "image.repository must look like REGISTRY/NAME, with no scheme and the name in lower case" }}
  {{- else if and .tag (not (regexMatch `^\w[-.\w]{0,127}(@sha256:[0-9a-f]{64})?$` .tag)) }}
    {{- fail "image.tag is not a tag: use letters, digits, dots, dashes and underscores, and image.digest for a digest" }}
  {{- else if and .digest (not (regexMatch "^(sha256:[0-9a-f]{64}|sha512:[0-9a-f]{128})$" .digest)) }}
    {{- fail "image.digest must be sha256: and 64 hexadecimal digits" }}
  {{- else if and .digest (contains "@" (.tag | default "")) }}
    {{- fail "image.tag holds a digest, and so does image.digest: keep one" }}
  {{- end }}
{{- end }}

{{- $database := .Values.database }}
{{- if $database.bundled.enabled }}
  {{- if or $database.url $database.directUrl $database.caCertificate }}
    {{- fail "database.bundled.enabled cannot go with database.url, directUrl or caCertificate: keep one database" }}
  {{- end }}
{{- else if not $database.url }}
  {{- fail "there is no database: set database.url, or database.bundled.enabled=true for a trial" }}
{{- end }}
{{- range $name, $url := pick $database "url" "directUrl" }}
  {{- if regexMatch "://[^/@]*:.*@|[?&]password=" $url }}
    {{- fail (printf "database.%s holds a password: put it in a Secret, and name that in database.password" $name) }}
  {{- else if regexMatch "[?&]ssl(mode|rootcert)=" $url }}
    {{- fail (printf "database.%s sets TLS options: use database.sslMode and database.caCertificate" $name) }}
  {{- else if and $url (not (regexMatch "^postgres(ql)?://[^/@]+@[^/@]+/[^/?]+" $url)) }}
    {{- fail (printf "database.%s must look like postgres://USER@HOST:PORT/DATABASE" $name) }}
  {{- end }}
{{- end }}
{{- if and $database.caCertificate (ne $database.sslMode "verify-full") }}
  {{- fail "database.caCertificate needs database.sslMode=verify-full" }}
{{- end }}

{{- if and .Values.ingress.enabled (not .Values.ingress.host) }}
  {{- fail "ingress.enabled needs ingress.host" }}
{{- end }}
{{- with .Values.oidc }}
  {{- if and (or .issuer .clientId .clientSecret .caCertificate) (not (and .issuer .clientId)) }}
    {{- fail "single sign-on needs both oidc.issuer and oidc.clientId" }}
  {{- else if and .issuer (not (include "brokerdeck.publicUrl" $)) }}
    {{- fail "oidc.issuer needs publicUrl or an Ingress, for the provider to send users back to" }}
  {{- end }}
{{- end }}

{{- if and .Values.networkPolicy.enabled (not .Values.networkPolicy.apiEgress) }}
  {{- if .Values.oidc.issuer }}
    {{- fail "the NetworkPolicy would keep API nodes from oidc.issuer: add a rule for it to networkPolicy.apiEgress" }}
  {{- end }}
  {{- range $name, $value := .Values.otel }}
    {{- if and $value (hasSuffix "_ENDPOINT" $name) }}
      {{- fail (printf "the NetworkPolicy would keep API nodes from %s: add a rule for it to networkPolicy.apiEgress" $name) }}
    {{- end }}
  {{- end }}
{{- end }}

{{- if ne (len .Values.ports) (values .Values.ports | toStrings | uniq | len) }}
  {{- fail "two of ports.http, grpc, worker and metrics are the same" }}
{{- end }}
{{- range $role, $values := pick .Values "api" "worker" }}
  {{- if and $values.autoscaling.enabled (not (dig "requests" "cpu" "" ($values.resources | default dict))) }}
    {{- fail (printf "%s.autoscaling needs %s.resources.requests.cpu, of which its target is a share" $role $role) }}
  {{- end }}
  {{- with $values.autoscaling }}
    {{- if and .enabled (gt (int .minReplicas) (int .maxReplicas)) }}
      {{- fail (printf "%s.autoscaling.minReplicas, %d, is above maxReplicas, %d" $role (int .minReplicas) (int .maxReplicas)) }}
    {{- end }}
  {{- end }}
{{- end }}
