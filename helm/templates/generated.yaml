{{- if include "brokerdeck.generatesSecrets" . }}
{{- $kept := (lookup "v1" "Secret" .Release.Namespace (print (include "brokerdeck.name" .) "-generated")).data }}
apiVersion: v1
kind: Secret
metadata: {{- include "brokerdeck.metadata" (list . "generated") | nindent 2 }}
  annotations:
    # The database outlives the release, and does not open without these.
    helm.sh/resource-policy: keep
# Where `lookup` sees nothing, as under `helm template`, applying new values fails and the key is not lost.
immutable: true
data:
  {{- if $kept }}
  {{- toYaml $kept | nindent 2 }}
  {{- else }}
  secret-key: {{ randBytes 32 | b64enc | quote }}
  admin-password: {{ randAlphaNum 24 | b64enc | quote }}
  database-password: {{ randAlphaNum 32 | b64enc | quote }}
  {{- end }}
{{- end }}
