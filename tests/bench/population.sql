-- Client ids follow the protocol, as in a real fleet. So a filter's matches can all lie far down the order.
CREATE FUNCTION bench_store(numbers int[], generation int) RETURNS void LANGUAGE sql AS $$
    WITH shaped AS (
        SELECT n, node.id AS node_id, node.cluster_id, to_hex(n) || '-' || generation AS connection_id,
               '2026-01-01Z'::timestamptz + make_interval(secs => abs(hashint4(n)::bigint) % 2592000) AS at, kind.*
        FROM unnest(numbers) AS n
        JOIN client_node node ON node.node = 'node-' || n / 100 % 10
        CROSS JOIN LATERAL (
            SELECT 'MQTT' AS protocol, 'sensor-' || md5(n::text) AS client_id, 'device' AS username,
                   'inbox.' || n AS queue, 'commands.' || n / 1000 % 1000 AS address, false AS sends WHERE n % 100 < 60
            UNION ALL
            SELECT 'AMQP', 'ID:' || md5(n::text), 'service-' || n / 1000 % 200, NULL, 'orders.' || n / 1000 % 500, true
            WHERE n % 100 BETWEEN 60 AND 84
            UNION ALL
            SELECT 'CORE', 'worker-' || n, 'service-' || n / 1000 % 20, 'orders.' || n / 1000 % 500, 'orders.' || n / 1000 % 500, n % 2 = 0
            WHERE n % 100 BETWEEN 85 AND 98
            UNION ALL
            SELECT 'STOMP', NULL, 'legacy', 'reports', 'reports', false WHERE n % 100 = 99
        ) kind
    ), described AS (
        INSERT INTO client_profile
        SELECT 0, 0, NULL, node_id, connection_id, jsonb_build_object(
            'connectionId', connection_id, 'clientId', client_id, 'protocol', protocol, 'user', username, 'connectedAt', at,
            'remoteAddress', '10.0.' || n / 250 % 250 || '.' || n % 250 || ':40000', 'origin', 'application', 'sessionCount', 1,
            'subscriptions', CASE WHEN queue IS NULL THEN '[]' ELSE jsonb_build_array(jsonb_build_object(
                'consumerId', n::text, 'queue', queue, 'address', address, 'selector', NULL, 'inFlightCount', 0,
                'deliveredCount', n, 'acknowledgedCount', n, 'lastDeliveredAt', at, 'lastAcknowledgedAt', at)) END,
            'publications', CASE WHEN NOT sends THEN '[]' ELSE jsonb_build_array(jsonb_build_object(
                'address', address, 'sentCount', n, 'sentBytes', n)) END
        ) FROM shaped
    )
    INSERT INTO client_connection
    SELECT cluster_id, at, node_id, connection_id, coalesce(client_id, ''), client_tags(cluster_id, tags),
           client_tag(cluster_id, tags, 'protocol'), client_tag(cluster_id, tags, 'user')
    FROM shaped, array_remove(ARRAY[
        'node:' || node_id, 'connection:' || connection_id, 'client:' || client_id, 'protocol:' || protocol, 'user:' || username,
        CASE WHEN sends THEN 'role:producer' END, CASE WHEN queue IS NOT NULL THEN 'role:consumer' END,
        'queue:' || queue, 'address:' || address
    ], NULL) AS tags
$$;

-- Some clients reconnect, and others have new counters. Each must still be of generation 0.
CREATE FUNCTION bench_churn(reconnecting int[], active int[]) RETURNS void LANGUAGE sql AS $$
    WITH gone AS (
        SELECT node.id, to_hex(n) || '-0' FROM unnest(reconnecting) AS n JOIN client_node node ON node.node = 'node-' || n / 100 % 10
    ), undescribed AS (DELETE FROM client_profile WHERE (node_id, connection_id) IN (TABLE gone))
    DELETE FROM client_connection WHERE (node_id, connection_id) IN (TABLE gone);

    SELECT bench_store(reconnecting, 1);

    UPDATE client_profile SET digest = digest + 1, sent_count = sent_count + 1, sent_at = now(), profile = profile || '{"sessionCount": 2}'
    WHERE (node_id, connection_id) IN (
        SELECT node.id, to_hex(n) || '-0' FROM unnest(active) AS n JOIN client_node node ON node.node = 'node-' || n / 100 % 10
    );
$$;
