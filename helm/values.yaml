# Nothing secret goes in here. Where a value is a reference, it names a key of a Secret in the
# release's namespace, as {secret: NAME, key: KEY}. A CA may also be {configMap: NAME, key: KEY}.

image:
  # No image is published: build the Dockerfile, push it, and name it here.
  repository: brokerdeck
  # Empty means the chart's appVersion, or none if there is a digest.
  tag: ""
  # As sha256:HEX. It decides what is pulled, whatever the tag.
  digest: ""
  pullPolicy: IfNotPresent
  # Names of Secrets.
  pullSecrets: []

# Labels for every object and pod. They are in no selector, and do not replace the chart's own.
commonLabels: {}

# References. Each is generated if it is left empty, which GitOps tools cannot do: set them there.
secretKey: {}
adminPassword: {}

database:
  # As postgres://USER@HOST:PORT/DATABASE, with no password.
  url: ""
  # The same database with no pooler in between, if `url` is a transaction-mode pooler.
  directUrl: ""
  # A reference.
  password: {}
  # verify-full, require (which does not check the server) or disable.
  sslMode: verify-full
  # A reference. Empty means the public authorities.
  caCertificate: {}
  # In place of `url`, for trials: one instance, with no TLS, replica or backup.
  bundled:
    enabled: false
    image: postgres:17-bookworm
    storage: 5Gi
    storageClass: ""
    resources:
      requests: {cpu: 100m, memory: 256Mi}

# As in a clusters file, with references in place of files.
clusters: []
#  - name: orders
#    environment: prod
#    services: [orders-hdls-svc.brokers.svc]
#    username: {secret: orders-credentials, key: AMQ_USER}
#    password: {secret: orders-credentials, key: AMQ_PASSWORD}

discovery:
  # Every broker resource in these namespaces becomes a cluster. Workers may then get Secrets there.
  watch: []
  #  - namespace: brokers
  #    selector: tier=prod
  # Namespaces whose pods give clients their names; "*" is all.
  clientNamespaces: []
  # Turn this off to grant the workers' service account its rights yourself.
  createRoles: true
  clusterDomain: cluster.local

# Where users open the console. Empty means the Ingress's host.
publicUrl: ""
# Addresses or ranges whose X-Forwarded-For is believed, such as the ingress controller's.
trustedProxies: []

oidc:
  issuer: ""
  clientId: ""
  # A reference. A public client has none.
  clientSecret: {}
  # Empty means Brokerdeck's own default.
  name: ""
  scopes: []
  groupsClaim: ""
  caCertificate: {}

service:
  type: ClusterIP
  annotations: {}

ingress:
  enabled: false
  className: ""
  host: ""
  # The name of a TLS Secret.
  tlsSecret: ""
  annotations: {}

# The client API.
grpc:
  enabled: false
  # The name of a TLS Secret.
  tlsSecret: ""

# TLS from API nodes to workers.
workerTls:
  # The name of a Secret with tls.crt, tls.key and ca.crt.
  secret: ""
  # A name in that certificate. It need not resolve.
  serverName: brokerdeck-worker

networkPolicy:
  enabled: true
  # Lists of peers; empty means any. Who may call the API, who may read metrics, and where PostgreSQL is.
  clients: []
  monitoring: []
  database: []
  # Egress rules, beyond DNS, PostgreSQL and workers. API nodes need them for the OIDC provider and
  # the OTLP collector. Workers need brokers, alert channels, the collector, and Kubernetes if they watch it.
  apiEgress: []
  workerEgress:
    - {}

metrics:
  # none, ServiceMonitor or PodMonitor.
  monitor: none
  interval: 30s
  # A PrometheusRule with alerts.
  rules: false
  # A ConfigMap for Grafana's dashboard sidecar.
  dashboard: false
  # For those three, so that they are selected.
  labels: {}
  # Patterns of the queues to export, such as ["orders.*", "!*.tmp"], and how many for each cluster.
  queues: []
  maxQueues: null

# OTEL_* variables, each a value or a reference. Values may use $(POD_NAME), $(POD_IP) and $(NODE_IP).
otel: {}

log:
  # json or text.
  format: json
  # As in warn,brokerdeck=debug.
  filter: ""

api:
  replicas: 2
  autoscaling: {enabled: false, minReplicas: 2, maxReplicas: 6, targetCpuPercent: 75}
  disruptionBudget: {enabled: true, maxUnavailable: 1}
  resources:
    requests: {cpu: 100m, memory: 128Mi}
    limits: {memory: 512Mi}
  podLabels: {}
  podAnnotations: {}
  serviceAccountAnnotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  # Empty means spread over nodes where that is possible.
  topologySpreadConstraints: []
  priorityClassName: ""
  extraEnv: []
  extraVolumes: []
  extraVolumeMounts: []

worker:
  replicas: 2
  autoscaling: {enabled: false, minReplicas: 2, maxReplicas: 6, targetCpuPercent: 75}
  disruptionBudget: {enabled: true, maxUnavailable: 1}
  resources:
    requests: {cpu: 100m, memory: 256Mi}
    limits: {memory: 1Gi}
  podLabels: {}
  podAnnotations: {}
  serviceAccountAnnotations: {}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  topologySpreadConstraints: []
  priorityClassName: ""
  extraEnv: []
  extraVolumes: []
  extraVolumeMounts: []

# Where the platform assigns ids, as OpenShift does, set the three ids to null.
podSecurityContext:
  runAsNonRoot: true
  runAsUser: 10001
  runAsGroup: 10001
  fsGroup: 10001
  seccompProfile: {type: RuntimeDefault}

# 0.0.0.0, "::" for IPv6, or $(POD_IP), which `kubectl port-forward` cannot reach.
listenAddress: 0.0.0.0
ports: {http: 8080, grpc: 8081, worker: 8082, metrics: 9090}

# The prefix of every object's name, in place of one made from the release's.
fullnameOverride: ""
