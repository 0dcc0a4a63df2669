apiVersion: v1
kind: ConfigMap
metadata: {{- include "brokerdeck.metadata" (list . "clusters") | nindent 2 }}
data:
  clusters.yaml: |
    {{- (include "brokerdeck.declared" . | fromJson).content | toYaml | nindent 4 }}
