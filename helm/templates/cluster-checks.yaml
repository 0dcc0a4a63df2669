{{- /*
What the worker would refuse in the clusters file (worker/src/declared/file/), where one bad entry
keeps all from being applied. Nothing that it accepts is refused here.
*/ -}}

{{- /* Each of these takes where the value is and the value. */ -}}
{{- define "brokerdeck.checkLabel" }}
  {{- $text := last . | default "" | trim }}
  {{- if regexMatch `\p{Cc}` $text }}
    {{- include "brokerdeck.refuse" (list (first .) "contains a control character") }}
  {{- else if regexMatch ".{101}" $text }}
    {{- include "brokerdeck.refuse" (list (first .) "is longer than 100 characters") }}
  {{- end }}
{{- end }}

{{- define "brokerdeck.checkNamespace" }}
  {{- if not (last . | trim | lower | regexMatch "^[-a-z0-9]{1,63}$") }}
    {{- include "brokerdeck.refuse" (list (first .) "is not the name of a namespace") }}
  {{- end }}
{{- end }}

{{- /* A cluster or its `core`. An empty reference passes the schema, and is left out of the file. */ -}}
{{- define "brokerdeck.checkConnection" }}
  {{- $at := first . }}
  {{- $entry := last . }}
  {{- $username := $entry.username }}
  {{- if kindIs "string" $username }}
    {{- include "brokerdeck.checkLabel" (list (print $at "username") $username) }}
    {{- $username = trim $username }}
  {{- end }}
  {{- /* Only Jolokia takes a blank user name with a password. */}}
  {{- $mayBeBlank := and (hasKey $entry "name") (kindIs "string" $username) }}
  {{- if and $username (not $entry.password) }}
    {{- fail (printf "%susername needs a password" $at) }}
  {{- else if and $entry.password (not $username) (not $mayBeBlank) }}
    {{- fail (printf "%spassword needs a username" $at) }}
  {{- end }}
  {{- with $entry.tls }}
    {{- if ne (empty .clientCertificate) (empty .clientKey) }}
      {{- fail (printf "%stls needs both clientCertificate and clientKey, or neither" $at) }}
    {{- else if and .clientKey (has .clientKey (list .clientCertificate .caCertificate)) }}
      {{- fail (printf "%stls.clientKey is also named as a certificate: keep the private key under a key of its own" $at) }}
    {{- end }}
    {{- include "brokerdeck.checkServerName" (list (print $at "tls.serverName") (.serverName | default "")) }}
  {{- end }}
{{- end }}

{{- $clusterDomain := .Values.discovery.clusterDomain | default "cluster.local" | trim | trimAll "." | lower }}
{{- $names := list }}
{{- /* The cluster and the entry that first named each URL or DNS name. */}}
{{- $owners := dict }}
{{- range $position, $cluster := .Values.clusters }}
  {{- $name := trim .name | required (printf "clusters[%d].name is blank" $position) }}
  {{- include "brokerdeck.checkLabel" (list (printf "clusters[%d].name" $position) $name) }}
  {{- if has (lower $name) $names }}
    {{- fail (printf "two clusters are called %s" $name) }}
  {{- else if not (or .urls .services .resources) }}
    {{- fail (printf "cluster %s names no brokers: give it urls, services or resources" $name) }}
  {{- end }}
  {{- $names = append $names (lower $name) }}
  {{- $at := printf "cluster %s: " $name }}

  {{- $claims := dict }}
  {{- $count := 0 }}
  {{- range $index, $typed := .urls }}
    {{- $entry := printf "urls[%d]" $index }}
    {{- range include "brokerdeck.urls" (list (print $at $entry) $typed) | fromJsonArray }}
      {{- $_ := set $claims . $entry }}
      {{- $count = add1 $count }}
    {{- end }}
  {{- end }}
  {{- if gt $count 64 }}
    {{- fail (printf "%surls lists more than 64 brokers" $at) }}
  {{- end }}
  {{- range $index, $typed := .services }}
    {{- $entry := printf "services[%d]" $index }}
    {{- $_ := set $claims (include "brokerdeck.service" (list (print $at $entry) $clusterDomain $typed)) $entry }}
  {{- end }}
  {{- range $index, $typed := .resources }}
    {{- $entry := printf "resources[%d]" $index }}
    {{- $resource := trim $typed | lower }}
    {{- if not (regexMatch `^[-a-z0-9]{1,63}\s*/[-a-z0-9]{1,63}$` $resource) }}
      {{- fail (printf "%s%s is not NAMESPACE/NAME, each of up to 63 letters, digits and dashes" $at $entry) }}
    {{- end }}
    {{- $_ := set $claims (printf "%s-hdls-svc.%s.svc.%s" (base $resource) (dir $resource | trim) $clusterDomain) $entry }}
  {{- end }}
  {{- range $claimed, $entry := $claims }}
    {{- with get $owners $claimed }}
      {{- fail (printf "%s%s repeats %s: a broker belongs to one cluster" $at $entry .) }}
    {{- end }}
    {{- $_ := set $owners $claimed (printf "%s of cluster %s" $entry $name) }}
  {{- end }}

  {{- include "brokerdeck.checkLabel" (list (print $at "environment") .environment) }}
  {{- include "brokerdeck.checkOrigin" (list (print $at "origin") (.origin | default "")) }}
  {{- if and (kindIs "string" .username) (contains ":" .username) }}
    {{- fail (printf "%susername contains a colon, which HTTP Basic authentication cannot carry" $at) }}
  {{- end }}
  {{- include "brokerdeck.checkConnection" (list $at .) }}
  {{- with .core }}
    {{- include "brokerdeck.checkConnection" (list (print $at "core.") .) }}
    {{- if hasKey . "address" }}
      {{- include "brokerdeck.checkCoreAddress" (list (print $at "core.address") (toString .address)) }}
    {{- end }}
    {{- /* Helm reads a bare `off` as false. */}}
    {{- if and (hasKey . "transport") (not (has (toString .transport | trim | lower) (list "auto" "plain" "tls" "off" "false"))) }}
      {{- fail (printf "%score.transport must be auto, plain, tls or off" $at) }}
    {{- end }}
  {{- end }}
{{- end }}

{{- range $index, $watch := .Values.discovery.watch }}
  {{- include "brokerdeck.checkNamespace" (list (printf "discovery.watch[%d].namespace" $index) .namespace) }}
  {{- include "brokerdeck.checkLabel" (list (printf "discovery.watch[%d].environment" $index) .environment) }}
{{- end }}
{{- range $index, $namespace := .Values.discovery.clientNamespaces }}
  {{- if ne (trim .) "*" }}
    {{- include "brokerdeck.checkNamespace" (list (printf "discovery.clientNamespaces[%d]" $index) .) }}
  {{- end }}
{{- end }}
