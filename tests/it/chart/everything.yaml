# Values that turn every optional part on, except the bundled database and discovery.
image: {repository: example.test/brokerdeck, tag: "1.10", pullSecrets: [pull]}
database:
  url: postgres://brokerdeck@pooler.example.test:6432/brokerdeck
  directUrl: postgres://brokerdeck@db.example.test/brokerdeck?connect_timeout=5
  password: {secret: database, key: password}
  caCertificate: {configMap: trust, key: ca.crt}
clusters:
  - name: "2024"
    services: [orders-hdls-svc.brokers.svc]
    username: {secret: orders, key: AMQ_USER}
    password: {secret: orders, key: AMQ_PASSWORD}
    tls:
      caCertificate: {configMap: trust, key: ca.crt}
      clientCertificate: {secret: client, key: tls.crt}
      clientKey: {secret: client, key: tls.key}
    core: {address: ":61617", username: courier, password: {secret: orders, key: AMQ_PASSWORD}}
trustedProxies: [10.0.0.0/8, "::1"]
oidc:
  issuer: https://id.example.test
  clientId: "123456789012345678"
  clientSecret: {secret: oidc, key: secret}
ingress: {enabled: true, className: nginx, host: deck.example.test, tlsSecret: deck-tls}
grpc: {enabled: true, tlsSecret: grpc-tls}
workerTls: {secret: worker-tls}
networkPolicy:
  clients: [{podSelector: {matchLabels: {app: ingress}}}]
  monitoring: [{podSelector: {matchLabels: {app: prometheus}}}]
  database: [{podSelector: {matchLabels: {app: database}}}]
  apiEgress:
    - {to: [{podSelector: {matchLabels: {app: provider}}}], ports: [{port: 443}]}
  workerEgress:
    - {to: [{podSelector: {matchLabels: {app: broker}}}], ports: [{port: 8161}]}
metrics:
  monitor: ServiceMonitor
  rules: true
  dashboard: true
  labels: {release: prometheus}
  maxQueues: 1000000
otel:
  OTEL_EXPORTER_OTLP_ENDPOINT: http://$(NODE_IP):4318
  OTEL_EXPORTER_OTLP_HEADERS: {secret: otlp, key: headers}
  OTEL_METRIC_EXPORT_INTERVAL: 1200000
api:
  autoscaling: {enabled: true}
  podLabels: {team: platform}
  podAnnotations: {example.test/note: kept}
  nodeSelector: {pool: tools}
  tolerations: [{key: tools, operator: Exists}]
worker:
  replicas: 3
  disruptionBudget: {maxUnavailable: 50%}
  extraEnv: [{name: OTEL_RESOURCE_ATTRIBUTES, value: team=platform}]
  extraVolumes: [{name: scratch, emptyDir: {}}]
  extraVolumeMounts: [{name: scratch, mountPath: /scratch}]
