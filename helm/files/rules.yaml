# Alerts on Brokerdeck and the brokers that it watches.
#
# Each rule aggregates the worker's labels away, so that an alert keeps its identity and its timer
# when a cluster moves to another worker.
groups:
  - name: brokerdeck-brokers
    rules:
      - alert: ArtemisSplitBrain
        expr: max by (cluster, node) (brokerdeck_node_split_brain) == 2
        labels:
          severity: critical
        annotations:
          summary: Two brokers of {{ $labels.node }} in {{ $labels.cluster }} are both active.
      - alert: ArtemisNodeDown
        expr: max by (cluster, node) (brokerdeck_node_state{state="down"}) == 1
        for: 1m
        labels:
          severity: critical
        annotations:
          summary: No broker of {{ $labels.node }} in {{ $labels.cluster }} is active.
      - alert: ArtemisNodeUnreadable
        expr: |
          max by (cluster, node) (brokerdeck_node_stale) == 1
            unless on (cluster, node) brokerdeck_node_state{state=~"down|gone"} == 1
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: The queues of {{ $labels.node }} in {{ $labels.cluster }} cannot be read, so they raise no alerts.
      - alert: ArtemisReplicaNotInSync
        expr: max by (cluster, node) (brokerdeck_node_replica_in_sync) == 0
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.node }} in {{ $labels.cluster }} has no backup in sync, so it cannot fail over."
      - alert: ArtemisDiskNearLimit
        expr: max by (cluster, node, broker) (brokerdeck_broker_disk_used_ratio / brokerdeck_broker_disk_limit_ratio) > 0.9
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: The disk of {{ $labels.broker }} in {{ $labels.cluster }} is near the limit at which producers are blocked.
      - alert: ArtemisMemoryNearLimit
        expr: max by (cluster, node, broker) (brokerdeck_broker_memory_used_bytes / brokerdeck_broker_memory_limit_bytes) > 0.9
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.broker }} in {{ $labels.cluster }} is near the memory limit at which addresses page, block or drop."
      - alert: ArtemisQueueUnattended
        expr: |
          sum by (cluster, queue) (max by (cluster, node, queue) (brokerdeck_queue_messages - brokerdeck_queue_scheduled_messages)) > 0
            and sum by (cluster, queue) (brokerdeck_queue_consumers) == 0
            and sum by (cluster, queue) (rate(brokerdeck_queue_messages_added_total[15m])) > 0
            unless max by (cluster, queue) (brokerdeck_queue_stale) == 1
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: Messages are arriving on {{ $labels.queue }} in {{ $labels.cluster }}, which has no consumer.
      - alert: ArtemisQueueStalled
        expr: |
          sum by (cluster, queue) (max by (cluster, node, queue) (brokerdeck_queue_messages - brokerdeck_queue_scheduled_messages)) > 0
            and sum by (cluster, queue) (brokerdeck_queue_consumers) > 0
            and sum by (cluster, queue) (rate(brokerdeck_queue_messages_acknowledged_total[10m])) == 0
            unless max by (cluster, queue) (brokerdeck_queue_stale) == 1
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.queue }} in {{ $labels.cluster }} has messages and consumers, but nothing is acknowledged."

  - name: brokerdeck
    rules:
      - alert: BrokerdeckNoWorker
        expr: absent(brokerdeck_lock_session_up == 1)
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: No Brokerdeck worker is both running and connected to its database, so no broker is watched.
      - alert: BrokerdeckClustersUnowned
        expr: max(brokerdeck_clusters_registered) - sum(brokerdeck_clusters_owned) > 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "Clusters without an owner that Prometheus scrapes: {{ $value }}."
      - alert: BrokerdeckNoBrokersFound
        expr: max by (cluster) (brokerdeck_cluster_brokers) == 0
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: None of the brokers of {{ $labels.cluster }} has been found.
      - alert: BrokerdeckClustersFileRejected
        expr: max(brokerdeck_clusters_file_rejected) == 1
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: The clusters file is invalid, so no change to it is applied. Brokerdeck's Status screen says why.
      - alert: BrokerdeckDiscoveryFailing
        expr: max(brokerdeck_discovery_faults) > 0
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "Look-ups or declared entries that are failing, so that brokers may be missing: {{ $value }}."
      - alert: BrokerdeckScrapeLagging
        expr: max by (cluster) (brokerdeck_scrape_lag_seconds) > 60
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: Reads of the queues of {{ $labels.cluster }} are more than a minute late.
      - alert: BrokerdeckEventsDropped
        expr: sum by (cluster) (increase(brokerdeck_events_dropped_total[10m])) > 0
        labels:
          severity: warning
        annotations:
          summary: Broker events of {{ $labels.cluster }} arrive faster than they can be stored.
      - alert: BrokerdeckDeliveryFailed
        expr: sum(increase(brokerdeck_delivery_attempts_total{outcome="failed"}[15m])) > 0
        labels:
          severity: warning
        annotations:
          summary: Brokerdeck gave up on a notification. Its delivery log says why.
      - alert: BrokerdeckDeliveriesStuck
        expr: max(brokerdeck_deliveries_oldest_pending_seconds) > 600
        labels:
          severity: warning
        annotations:
          summary: A notification has waited for over 10 minutes. Brokerdeck's delivery log says why.
      - alert: BrokerdeckRequestsFailing
        expr: |
          sum(rate(brokerdeck_http_request_duration_seconds_count{status="500"}[5m]))
            / sum(rate(brokerdeck_http_request_duration_seconds_count[5m])) > 0.05
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: More than 5% of requests to Brokerdeck end in an internal error.
      - alert: BrokerdeckDatabasePoolExhausted
        expr: brokerdeck_database_pool_waiting > 0
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: Work on {{ $labels.instance }} keeps waiting for a database connection.
      - alert: BrokerdeckNotificationQueueFilling
        expr: max(brokerdeck_database_notification_queue_ratio) > 0.25
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: PostgreSQL's notification queue is filling, because a listening session has stopped reading.
