{{- define "brokerdeck.clustersDirectory" -}}/etc/brokerdeck/declared{{- end -}}

{{/* The clusters file as `content`, and the references that it needs mounted as `files`. */}}
{{- define "brokerdeck.declared" -}}
{{- $content := dict "clusters" (deepCopy (.Values.clusters | default list)) -}}
{{- range $key, $value := pick .Values.discovery "watch" "clientNamespaces" -}}
  {{- if $value }}{{ $_ := set $content $key (deepCopy $value) }}{{ end -}}
{{- end -}}
{{- range $content.clusters }}{{ include "brokerdeck.dropIgnored" . }}{{ end -}}
{{- $files := dict -}}
{{- range concat $content.clusters ($content.watch | default list) -}}
  {{- include "brokerdeck.referencesToFiles" (list . $files) -}}
{{- end -}}
{{- dict "content" $content "files" $files | toJson -}}
{{- end -}}

{{/*
Drops the parts of a cluster's addresses that the worker accepts and ignores. A pasted one may have a
password there, as in `?trustStorePassword=`, and the file is in a ConfigMap.
*/}}
{{- define "brokerdeck.dropIgnored" -}}
{{- range $field, $entries := pick . "urls" "services" -}}
  {{- $kept := list -}}
  {{- range $entries }}{{ $kept = append $kept (regexReplaceAll `\?[^\s\v\x{85}\pZ,;\x{feff}\x{200b}]*` . "") }}{{ end -}}
  {{- $_ := set $ $field $kept -}}
{{- end -}}
{{- with .origin }}{{ $_ := set $ "origin" (regexReplaceAll `^(.*?://)?[^/?#]*@|\?.*` . "${1}") }}{{ end -}}
{{- with dig "core" "address" "" . | toString | regexFind `(?s)\?.*` -}}
  {{- $tls := regexMatch `(?i)(^\?|[&;])sslEnabled=true([&;]|\s*$)` . | ternary "?sslEnabled=true" "" -}}
  {{- $_ := set $.core "address" (print (trimSuffix . $.core.address) $tls) -}}
{{- end -}}
{{- end -}}

{{/*
Turns `password: {secret, key}` into `passwordFile: PATH`, at any depth. The path depends only on the
reference, so adding, renaming or reordering clusters changes no pod unless a new key is needed.
*/}}
{{- define "brokerdeck.referencesToFiles" -}}
{{- $object := first . -}}
{{- $files := last . -}}
{{- range $field, $value := $object -}}
  {{- if kindIs "map" $value -}}
    {{- if hasKey $value "key" -}}
      {{- $kind := hasKey $value "secret" | ternary "secret" "configMap" -}}
      {{- $path := printf "%s/%s/%s" $kind (get $value $kind) $value.key -}}
      {{- $_ := set $files $path $value -}}
      {{- $_ := set $object (print $field "File") (print (include "brokerdeck.clustersDirectory" .) "/" $path) -}}
      {{- $_ := unset $object $field -}}
    {{- else if $value -}}
      {{- include "brokerdeck.referencesToFiles" (list $value $files) -}}
    {{- else -}}
      {{- $_ := unset $object $field -}}
    {{- end -}}
  {{- end -}}
{{- end -}}
{{- end -}}

{{/* What workers read in each namespace, of pods, brokers and secrets. Empty if they never call Kubernetes. */}}
{{- define "brokerdeck.rights" -}}
{{- $rights := dict -}}
{{- range .Values.discovery.clientNamespaces }}{{ $_ := set $rights (trim . | lower) (list "pods") }}{{ end -}}
{{- range .Values.clusters -}}
  {{- range .resources }}{{ $_ := set $rights (splitList "/" . | first | trim | lower) (list "pods" "brokers") }}{{ end -}}
{{- end -}}
{{- range .Values.discovery.watch }}{{ $_ := set $rights (trim .namespace | lower) (list "pods" "brokers" "secrets") }}{{ end -}}
{{- with $rights }}{{ toJson . }}{{ end -}}
{{- end -}}
