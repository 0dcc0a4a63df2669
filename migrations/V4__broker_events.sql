ALTER TABLE broker_state ADD COLUMN subscription jsonb;

-- A batch raises last_id and holds the row until it commits. So ids have no gaps and become visible in
-- order, which a sequence does not promise.
CREATE TABLE event_log (
    cluster_id    uuid PRIMARY KEY REFERENCES cluster ON DELETE CASCADE,
    last_id       bigint NOT NULL,
    dropped_count bigint NOT NULL,
    outage_count  bigint NOT NULL,
    -- The nodes that have ever been subscribed to. Subscribing to one again ends an outage.
    nodes         text[] NOT NULL
) WITH (fillfactor = 30, autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 500);

CREATE TABLE broker_event (
    cluster_id uuid NOT NULL REFERENCES event_log ON DELETE CASCADE,
    id         bigint NOT NULL,
    stored_at  timestamptz NOT NULL DEFAULT now(),
    event      jsonb NOT NULL,
    PRIMARY KEY (cluster_id, id)
);
