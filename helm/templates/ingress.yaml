{{- if .Values.ingress.enabled }}
{{- $ingress := .Values.ingress }}
{{- /* Event streams must not be buffered, and a bulk change may run for longer than the usual minute. */}}
{{- $annotations := dict
  "nginx.ingress.kubernetes.io/proxy-buffering" "off"
  "nginx.ingress.kubernetes.io/proxy-read-timeout" "3600"
  "nginx.ingress.kubernetes.io/proxy-body-size" "64m"
  "haproxy.router.openshift.io/timeout" "1h" }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {{- include "brokerdeck.metadata" (list . "api") | nindent 2 }}
  annotations: {{- mergeOverwrite $annotations ($ingress.annotations | default dict) | toYaml | nindent 4 }}
spec:
  {{- with $ingress.className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- with $ingress.tlsSecret }}
  tls:
    - {hosts: [{{ quote $ingress.host }}], secretName: {{ quote . }}}
  {{- end }}
  rules:
    - host: {{ quote $ingress.host }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: {name: {{ include "brokerdeck.name" . }}-api, port: {name: http}}
{{- end }}
