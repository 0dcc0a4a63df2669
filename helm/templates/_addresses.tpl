{{/*
Addresses, read as the worker reads them (shared/model/src/broker/url.rs and its users).

Each takes where the value is and the value, and fails or prints one canonical spelling. No failure
quotes the value, in which a password could be anywhere. What a template cannot judge, such as an
international host name, passes.
*/}}

{{- define "brokerdeck.refuse" -}}{{ join " " . | fail }}{{- end -}}

{{- define "brokerdeck.refuseLogin" -}}
{{- include "brokerdeck.refuse" (list . "holds a user name or password: give them as username and password, from a Secret") -}}
{{- end -}}

{{/* One entry of `urls`, which may hold several. Prints them as a JSON list. */}}
{{- define "brokerdeck.urls" -}}
{{- $at := first . -}}
{{- $words := list -}}
{{- range regexSplit `[\s\v\x{85}\pZ,;\x{feff}\x{200b}]` (last .) -1 -}}
  {{- $words = append $words (trimAll "\"'`<>" .) -}}
  {{- /* Before any is read, since a comma in a password would be blamed on the port. */ -}}
  {{- if regexReplaceAll "^.*?://" . "" | regexMatch "^[^?]*@" }}{{ include "brokerdeck.refuseLogin" $at }}{{ end -}}
{{- end -}}
{{- $urls := list -}}
{{- range without $words "" "-" }}{{ $urls = append $urls (include "brokerdeck.url" (list $at .)) }}{{ end -}}
{{- if not $urls }}{{ include "brokerdeck.refuse" (list $at "holds no URL") }}{{ end -}}
{{- uniq $urls | toJson -}}
{{- end -}}

{{- define "brokerdeck.url" -}}
{{- $at := first . -}}
{{- $typed := last . -}}
{{- $scheme := contains "://" $typed | ternary (regexFind "^[^:]*:" $typed | lower) "" -}}
{{- if gt (len $typed) 1000 -}}
  {{- include "brokerdeck.refuse" (list $at "is longer than 1000 bytes") -}}
{{- else if regexMatch `(?i)^\(*(tcp|ssl|nio|amqps?|mqtts?|stomp|wss?|failover|udp)(\+[^:]*)?:(\D|$)` $typed -}}
  {{- include "brokerdeck.refuse" (list $at "is a messaging URL: give the web console's, such as http://broker:8161") -}}
{{- else if not (has $scheme (list "" "http:" "https:")) -}}
  {{- include "brokerdeck.refuse" (list $at "is not an http or https URL") -}}
{{- end -}}
{{- $rest := regexReplaceAll `[?#].*` (substr (len $scheme) -1 $typed) "" | replace `\` "/" | trimAll "/" -}}
{{- $authority := regexFind "^[^/]*" $rest -}}
{{- $server := include "brokerdeck.server" (list $at $authority) | fromJson -}}
{{- include "brokerdeck.dialable" (list $at $server.host) -}}
{{- $usualPort := get (dict "" (hasSuffix ":" $authority | ternary "80" "8161") "http:" "80" "https:" "443") $scheme -}}
{{- /* Any page of the console names the same endpoint. What comes before it is a proxy's prefix. */ -}}
{{- $path := trimPrefix $authority $rest | print "/" | clean | trimSuffix "/" -}}
{{- $page := regexFind "(?i)/(console|jolokia)(/.*)?$" $path -}}
{{- $scheme | default "http:" }}//{{ $server.host }}:{{ $server.port | default $usualPort }}{{ trimSuffix $page $path -}}
{{- lower $page | hasPrefix "/jolokia" | ternary "/jolokia" "/console/jolokia" -}}
{{- end -}}

{{/* HOST or HOST:PORT. Prints both as JSON. */}}
{{- define "brokerdeck.server" -}}
{{- $host := regexFind `^(\[.*\]|[^:]*)` (last .) -}}
{{- $port := trimPrefix $host (last .) -}}
{{- $number := trimPrefix ":" $port -}}
{{- if or (not (regexMatch `^(:0*\d{0,5})?$` $port)) (gt (atoi $number) 65535) -}}
  {{- include "brokerdeck.refuse" (list (first .) "has an invalid port") -}}
{{- end -}}
{{- dict "host" (include "brokerdeck.host" (list (first .) $host)) "port" (and $number (atoi $number | toString)) | toJson -}}
{{- end -}}

{{- define "brokerdeck.host" -}}
{{- $host := last . | lower -}}
{{- $canonical := $host -}}
{{- if regexMatch `^\[.*\]$` $host -}}
  {{- $canonical = include "brokerdeck.ipv6" (substr 1 (sub (len $host) 1 | int) $host) -}}
{{- else if regexReplaceAll "%[0-9a-f]{2}" $host "" | regexMatch `[\x00-\x20\x7f#%/:<>?@[\\\]^|]` -}}
  {{- $canonical = "" -}}
{{- else if regexMatch `^([^%[:^ascii:]]*\.)?(\d+|0x[0-9a-f]*)\.?$` $host -}}
  {{- $canonical = include "brokerdeck.ipv4" (trimSuffix "." $host) -}}
{{- end -}}
{{- $canonical | required (print (first .) " has no valid host name or address") -}}
{{- end -}}

{{/* Takes one to four numbers, each decimal, octal or hexadecimal. Prints nothing if they are no address. */}}
{{- define "brokerdeck.ipv4" -}}
{{- $parts := splitList "." . -}}
{{- $isValid := le (len $parts) 4 -}}
{{- $address := 0 -}}
{{- $room := 4294967296 -}}
{{- range $index, $part := $parts -}}
  {{- $limit := eq (add1 $index) (len $parts) | ternary $room 256 -}}
  {{- $isValid = and $isValid (regexMatch `^(0x0*[0-9a-f]{0,8}|0+[0-7]{0,11}|[1-9]\d{0,9})$` $part) (lt (int64 $part) $limit) -}}
  {{- $address = add (mul $address $limit) (int64 $part) -}}
  {{- $room = div $room 256 -}}
{{- end -}}
{{- if $isValid -}}
  {{- div $address 16777216 }}.{{ mod (div $address 65536) 256 }}.{{ mod (div $address 256) 256 }}.{{ mod $address 256 -}}
{{- end -}}
{{- end -}}

{{/* Takes what is between the brackets. Prints all eight groups, or nothing if it is no address. */}}
{{- define "brokerdeck.ipv6" -}}
{{- $text := . -}}
{{- with regexFind `:((0|[1-9]\d{0,2})\.){3}(0|[1-9]\d{0,2})$` $text -}}
  {{- $bytes := trimPrefix ":" . | splitList "." -}}
  {{- $groups := printf ":%02x%02x:%02x%02x" (index $bytes 0 | atoi) (index $bytes 1 | atoi) (index $bytes 2 | atoi) (index $bytes 3 | atoi) -}}
  {{- if include "brokerdeck.ipv4" (trimPrefix ":" .) }}{{ $text = print (trimSuffix . $text) $groups }}{{ end -}}
{{- end -}}
{{- $missing := splitList ":" $text | compact | len | sub 8 | int -}}
{{- if and (gt $missing 0) (regexMatch `^([^:]+(:[^:]+)*)?::([^:]+(:[^:]+)*)?$` $text) -}}
  {{- $text = replace "::" (print (repeat $missing ":0") ":") $text | trimAll ":" -}}
{{- end -}}
{{- if regexMatch "^([0-9a-f]{1,4}:){7}[0-9a-f]{1,4}$" $text -}}
  [{{ regexReplaceAll `\b0+([0-9a-f])` $text "${1}" }}]
{{- end -}}
{{- end -}}

{{/* Takes a canonical host, and prints nothing. */}}
{{- define "brokerdeck.dialable" -}}
{{- if regexMatch `^(169\.254\.\d+\.\d+$|\[(fe[89ab]\w:|(0:){5}ffff:a9fe:|fd00:ec2:(0:){5}254\]))` (last .) -}}
  {{- include "brokerdeck.refuse" (list (first .) "is a link-local address, which Brokerdeck never dials") -}}
{{- end -}}
{{- end -}}

{{/* Takes the cluster's domain too, in the middle. Prints the full DNS name. */}}
{{- define "brokerdeck.service" -}}
{{- $at := first . -}}
{{- $typed := last . | trim -}}
{{- $scheme := regexFind "^.*?://" $typed -}}
{{- $name := trimPrefix $scheme $typed | regexFind "^[^/]*" -}}
{{- $domain := regexReplaceAll `^_.*?\._tcp\.` (regexReplaceAll `\.+$` (lower $name) "") "" -}}
{{- if not (regexMatch `^[-a-z0-9]{1,63}(\.[-a-z0-9]{1,63})+$` $domain) -}}
  {{- if contains "@" $typed -}}
    {{- include "brokerdeck.refuseLogin" $at -}}
  {{- else if contains ":" $domain -}}
    {{- include "brokerdeck.refuse" (list $at "has a port: give the DNS name alone, since the port comes from DNS") -}}
  {{- end -}}
  {{- include "brokerdeck.refuse" (list $at "is not a service's full DNS name, such as NAME-hdls-svc.NAMESPACE.svc") -}}
{{- end -}}
{{- if hasSuffix ".svc" $domain -}}
  {{- $domain = print $domain "." (index . 1) -}}
  {{- $_ := include "brokerdeck.host" (list (print $at ", with discovery.clusterDomain,") $domain) -}}
{{- end -}}
{{- $url := print ($scheme | default "http://") $domain (trimPrefix (print $scheme $name) $typed) -}}
{{- if gt (include "brokerdeck.urls" (list $at $url) | fromJsonArray | len) 1 -}}
  {{- include "brokerdeck.refuse" (list $at "holds several services: give each an entry") -}}
{{- end -}}
{{- $domain -}}
{{- end -}}

{{/* The rest print nothing. */}}

{{- define "brokerdeck.checkOrigin" -}}
{{- with regexReplaceAll `[\t\r\n]` (last . | trim) "" -}}
  {{- if or (gt (len .) 1000) (and (contains "://" .) (not (regexMatch "(?i)^(blob:)?(https?|wss?|ftp):" .))) -}}
    {{- include "brokerdeck.refuse" (list (first $) "is not a scheme and host, such as http://localhost") -}}
  {{- end -}}
  {{- $authority := regexReplaceAll `^(.*?://)?[/\\]*([^/\\?#]*@)?([^/\\?#]*).*` . "${3}" -}}
  {{- $_ := include "brokerdeck.server" (list (first $) $authority) -}}
{{- end -}}
{{- end -}}

{{- define "brokerdeck.checkCoreAddress" -}}
{{- $at := first . -}}
{{- $authority := regexReplaceAll `(?s)^tcp://|/*(\?.*)?$` (last . | trim | lower) "" -}}
{{- $port := regexFind `^\d*$|:(\+?\d+)?$` $authority -}}
{{- $host := trimSuffix $port $authority -}}
{{- if contains "@" $authority -}}
  {{- include "brokerdeck.refuseLogin" $at -}}
{{- else if regexMatch `[,(/]|^[^[]*:` $host -}}
  {{- include "brokerdeck.refuse" (list $at "is not one HOST:PORT, such as broker-1:61616") -}}
{{- end -}}
{{- with trimPrefix ":" $port -}}
  {{- if or (lt (atoi .) 1) (gt (atoi .) 65535) }}{{ include "brokerdeck.refuse" (list $at "has an invalid port") }}{{ end -}}
{{- end -}}
{{- with $host }}{{ include "brokerdeck.dialable" (list $at (include "brokerdeck.host" (list $at .))) }}{{ end -}}
{{- end -}}

{{/* Stricter than a URL's host, since a certificate must be able to hold it. */}}
{{- define "brokerdeck.checkServerName" -}}
{{- with last . | trim -}}
  {{- $host := include "brokerdeck.host" (list (first $) .) | trimSuffix "." -}}
  {{- $isName := and (regexMatch `^(\w([-\w]{0,61}\w)?\.)+$` (print $host ".")) (le (len $host) 253) -}}
  {{- if or (contains "*" $host) (not (or $isName (regexMatch `^\[|%|[[:^ascii:]]` $host))) -}}
    {{- include "brokerdeck.refuse" (list (first $) "is not a host name") -}}
  {{- end -}}
{{- end -}}
{{- end -}}
