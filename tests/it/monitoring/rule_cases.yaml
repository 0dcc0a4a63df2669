# For `promtool test rules`. Each check lists every alert that fires at its time.
rule_files: [../../../helm/files/rules.yaml]
tests:
  - name: a split brain fires once it is critical
    interval: 1m
    input_series:
      - {series: 'brokerdeck_lock_session_up', values: 1x40}
      - {series: 'brokerdeck_node_split_brain{node="a"}', values: 0 1 2}
    promql_expr_test:
      - expr: &firing count by (alertname, node, queue) (ALERTS{alertstate="firing"})
        eval_time: 1m
        exp_samples: []
      - expr: *firing
        eval_time: 2m
        exp_samples:
          - {labels: '{alertname="ArtemisSplitBrain", node="a"}', value: 1}

  - name: a node that is down fires one alert, whose timer outlasts a takeover
    interval: 1m
    input_series:
      - {series: 'brokerdeck_lock_session_up', values: 1x40}
      - {series: 'brokerdeck_node_state{node="a", state="down", instance="w1"}', values: 1 stale}
      - {series: 'brokerdeck_node_state{node="a", state="down", instance="w2"}', values: _ 1x10}
      - {series: 'brokerdeck_node_stale{node="a"}', values: 1x10}
      - {series: 'brokerdeck_node_stale{node="b"}', values: 1x10}
    promql_expr_test:
      - expr: *firing
        eval_time: 0m
        exp_samples: []
      - expr: *firing
        eval_time: 1m
        exp_samples:
          - {labels: '{alertname="ArtemisNodeDown", node="a"}', value: 1}
      - expr: *firing
        eval_time: 6m
        exp_samples:
          - {labels: '{alertname="ArtemisNodeDown", node="a"}', value: 1}
          - {labels: '{alertname="ArtemisNodeUnreadable", node="b"}', value: 1}

  - name: limits are each broker's own
    interval: 1m
    input_series:
      - {series: 'brokerdeck_lock_session_up', values: 1x40}
      - {series: 'brokerdeck_node_replica_in_sync{node="a"}', values: 0x10}
      - {series: 'brokerdeck_node_replica_in_sync{node="b"}', values: 1x10}
      - {series: 'brokerdeck_broker_disk_used_ratio{node="a"}', values: 0.5x10}
      - {series: 'brokerdeck_broker_disk_limit_ratio{node="a"}', values: 0.52x10}
      - {series: 'brokerdeck_broker_disk_used_ratio{node="b"}', values: 0.7x10}
      - {series: 'brokerdeck_broker_disk_limit_ratio{node="b"}', values: 0.9x10}
      - {series: 'brokerdeck_broker_memory_used_bytes{node="b"}', values: 95x10}
      - {series: 'brokerdeck_broker_memory_limit_bytes{node="b"}', values: 100x10}
      - {series: 'brokerdeck_broker_memory_used_bytes{node="a"}', values: 95x10}
    promql_expr_test:
      - expr: *firing
        eval_time: 4m
        exp_samples: []
      - expr: *firing
        eval_time: 10m
        exp_samples:
          - {labels: '{alertname="ArtemisReplicaNotInSync", node="a"}', value: 1}
          - {labels: '{alertname="ArtemisDiskNearLimit", node="a"}', value: 1}
          - {labels: '{alertname="ArtemisMemoryNearLimit", node="b"}', value: 1}

  - name: a queue is unattended only if messages are due, still arrive, and no node has or may have a consumer
    interval: 1m
    input_series:
      - {series: 'brokerdeck_lock_session_up', values: 1x40}
      - {series: 'brokerdeck_queue_messages{cluster="c", node="a", queue="growing"}', values: 1+1x40}
      - {series: 'brokerdeck_queue_scheduled_messages{cluster="c", node="a", queue="growing"}', values: 0x40}
      - {series: 'brokerdeck_queue_consumers{cluster="c", node="a", queue="growing"}', values: 0x40}
      - {series: 'brokerdeck_queue_messages_added_total{cluster="c", node="a", queue="growing"}', values: 1+1x40}
      - {series: 'brokerdeck_queue_messages_acknowledged_total{cluster="c", node="a", queue="growing"}', values: 0x40}
      - {series: 'brokerdeck_queue_messages{cluster="c", node="a", queue="parked"}', values: 5x40}
      - {series: 'brokerdeck_queue_scheduled_messages{cluster="c", node="a", queue="parked"}', values: 0x40}
      - {series: 'brokerdeck_queue_consumers{cluster="c", node="a", queue="parked"}', values: 0x40}
      - {series: 'brokerdeck_queue_messages_added_total{cluster="c", node="a", queue="parked"}', values: 5x40}
      - {series: 'brokerdeck_queue_messages_acknowledged_total{cluster="c", node="a", queue="parked"}', values: 0x40}
      - {series: 'brokerdeck_queue_messages{cluster="c", node="a", queue="scheduled"}', values: 1+1x40}
      - {series: 'brokerdeck_queue_scheduled_messages{cluster="c", node="a", queue="scheduled"}', values: 1+1x40}
      - {series: 'brokerdeck_queue_consumers{cluster="c", node="a", queue="scheduled"}', values: 0x40}
      - {series: 'brokerdeck_queue_messages_added_total{cluster="c", node="a", queue="scheduled"}', values: 1+1x40}
      - {series: 'brokerdeck_queue_messages_acknowledged_total{cluster="c", node="a", queue="scheduled"}', values: 0x40}
      - {series: 'brokerdeck_queue_messages{cluster="c", node="a", queue="half-seen"}', values: 1+1x40}
      - {series: 'brokerdeck_queue_scheduled_messages{cluster="c", node="a", queue="half-seen"}', values: 0x40}
      - {series: 'brokerdeck_queue_consumers{cluster="c", node="a", queue="half-seen"}', values: 0x40}
      - {series: 'brokerdeck_queue_messages_added_total{cluster="c", node="a", queue="half-seen"}', values: 1+1x40}
      - {series: 'brokerdeck_queue_messages_acknowledged_total{cluster="c", node="a", queue="half-seen"}', values: 0x40}
      - {series: 'brokerdeck_queue_stale{cluster="c", node="b", queue="half-seen"}', values: 1x40}
    promql_expr_test:
      - expr: *firing
        eval_time: 10m
        exp_samples: []
      - expr: *firing
        eval_time: 20m
        exp_samples:
          - {labels: '{alertname="ArtemisQueueUnattended", queue="growing"}', value: 1}

  - name: a queue is stalled only if nothing is acknowledged
    interval: 1m
    input_series:
      - {series: 'brokerdeck_lock_session_up', values: 1x40}
      - {series: 'brokerdeck_queue_messages{cluster="c", node="a", queue="stuck"}', values: 5x40}
      - {series: 'brokerdeck_queue_scheduled_messages{cluster="c", node="a", queue="stuck"}', values: 0x40}
      - {series: 'brokerdeck_queue_consumers{cluster="c", node="a", queue="stuck"}', values: 1x40}
      - {series: 'brokerdeck_queue_messages_added_total{cluster="c", node="a", queue="stuck"}', values: 5x40}
      - {series: 'brokerdeck_queue_messages_acknowledged_total{cluster="c", node="a", queue="stuck"}', values: 3x40}
      - {series: 'brokerdeck_queue_messages{cluster="c", node="a", queue="slow"}', values: 5x40}
      - {series: 'brokerdeck_queue_scheduled_messages{cluster="c", node="a", queue="slow"}', values: 0x40}
      - {series: 'brokerdeck_queue_consumers{cluster="c", node="a", queue="slow"}', values: 1x40}
      - {series: 'brokerdeck_queue_messages_added_total{cluster="c", node="a", queue="slow"}', values: 5+1x40}
      - {series: 'brokerdeck_queue_messages_acknowledged_total{cluster="c", node="a", queue="slow"}', values: 0+1x40}
      - {series: 'brokerdeck_queue_messages{cluster="c", node="a", queue="idle"}', values: 0x40}
      - {series: 'brokerdeck_queue_scheduled_messages{cluster="c", node="a", queue="idle"}', values: 0x40}
      - {series: 'brokerdeck_queue_consumers{cluster="c", node="a", queue="idle"}', values: 1x40}
      - {series: 'brokerdeck_queue_messages_added_total{cluster="c", node="a", queue="idle"}', values: 5x40}
      - {series: 'brokerdeck_queue_messages_acknowledged_total{cluster="c", node="a", queue="idle"}', values: 5x40}
    promql_expr_test:
      - expr: *firing
        eval_time: 5m
        exp_samples: []
      - expr: *firing
        eval_time: 15m
        exp_samples:
          - {labels: '{alertname="ArtemisQueueStalled", queue="stuck"}', value: 1}

  - name: one worker with a session is enough
    interval: 1m
    input_series:
      - {series: 'brokerdeck_lock_session_up{instance="w1"}', values: 0x10}
      - {series: 'brokerdeck_lock_session_up{instance="w2"}', values: 1x4 0x5}
    promql_expr_test:
      - expr: *firing
        eval_time: 4m
        exp_samples: []
      - expr: *firing
        eval_time: 8m
        exp_samples:
          - {labels: '{alertname="BrokerdeckNoWorker"}', value: 1}

  - name: a rejected clusters file fires until it is mended, whichever worker reads it
    interval: 1m
    input_series:
      - {series: 'brokerdeck_lock_session_up', values: 1x40}
      - {series: 'brokerdeck_clusters_file_rejected{instance="w1"}', values: 1 0 1 1 1 stale}
      - {series: 'brokerdeck_clusters_file_rejected{instance="w2"}', values: _x5 1 1 1 0}
    promql_expr_test:
      - expr: *firing
        eval_time: 6m
        exp_samples: []
      - expr: *firing
        eval_time: 7m
        exp_samples:
          - {labels: '{alertname="BrokerdeckClustersFileRejected"}', value: 1}
      - expr: *firing
        eval_time: 8m
        exp_samples: []

  - name: discovery fires if it keeps failing, however many faults it has and whichever worker has them
    interval: 1m
    input_series:
      - {series: 'brokerdeck_lock_session_up', values: 1x40}
      - {series: 'brokerdeck_discovery_faults{instance="w1"}', values: 1 0 1 3 2 stale}
      - {series: 'brokerdeck_discovery_faults{instance="w2"}', values: _x5 2x7 0}
    promql_expr_test:
      - expr: *firing
        eval_time: 11m
        exp_samples: []
      - expr: *firing
        eval_time: 12m
        exp_samples:
          - {labels: '{alertname="BrokerdeckDiscoveryFailing"}', value: 1}
      - expr: *firing
        eval_time: 13m
        exp_samples: []

  - name: Brokerdeck's own troubles
    interval: 1m
    input_series:
      - {series: 'brokerdeck_lock_session_up', values: 1x40}
      - {series: 'brokerdeck_clusters_registered{instance="w1"}', values: 3x20}
      - {series: 'brokerdeck_clusters_registered{instance="w2"}', values: 3x20}
      - {series: 'brokerdeck_clusters_owned{instance="w1"}', values: 2x20}
      - {series: 'brokerdeck_clusters_owned{instance="w2"}', values: 1x6 0x14}
      - {series: 'brokerdeck_cluster_brokers', values: 1x6 0x14}
      - {series: 'brokerdeck_scrape_lag_seconds', values: 0x6 90x14}
      - {series: 'brokerdeck_events_dropped_total', values: 0x15 5x5}
      - {series: 'brokerdeck_http_request_duration_seconds_count{status="200"}', values: 0+10x20}
      - {series: 'brokerdeck_http_request_duration_seconds_count{status="500"}', values: 0x6 5+5x14}
      - {series: 'brokerdeck_delivery_attempts_total{outcome="failed"}', values: 0x15 1x5}
      - {series: 'brokerdeck_deliveries_oldest_pending_seconds', values: 0+60x20}
      - {series: 'brokerdeck_database_pool_waiting', values: 0x6 2x14}
      - {series: 'brokerdeck_database_notification_queue_ratio', values: 0x6 0.3x14}
    promql_expr_test:
      - expr: *firing
        eval_time: 6m
        exp_samples: []
      - expr: *firing
        eval_time: 20m
        exp_samples:
          - {labels: '{alertname="BrokerdeckClustersUnowned"}', value: 1}
          - {labels: '{alertname="BrokerdeckNoBrokersFound"}', value: 1}
          - {labels: '{alertname="BrokerdeckScrapeLagging"}', value: 1}
          - {labels: '{alertname="BrokerdeckEventsDropped"}', value: 1}
          - {labels: '{alertname="BrokerdeckDeliveryFailed"}', value: 1}
          - {labels: '{alertname="BrokerdeckDeliveriesStuck"}', value: 1}
          - {labels: '{alertname="BrokerdeckRequestsFailing"}', value: 1}
          - {labels: '{alertname="BrokerdeckDatabasePoolExhausted"}', value: 1}
          - {labels: '{alertname="BrokerdeckNotificationQueueFilling"}', value: 1}
