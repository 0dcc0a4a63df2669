-- It is in the name of all that this installation makes on a broker.
ALTER TABLE installation ADD COLUMN instance_id text NOT NULL DEFAULT left(gen_random_uuid()::text, 8);

-- A batch holds its capture's row until it commits, so ids have no gaps and become visible in order. Messages are only
-- ever removed from the oldest, so what is stored follows from the first row and these totals.
CREATE TABLE capture (
    id            uuid PRIMARY KEY,
    cluster_id    uuid NOT NULL REFERENCES cluster ON DELETE CASCADE,
    created_at    timestamptz NOT NULL,
    ends_at       timestamptz,
    first_id      bigint NOT NULL DEFAULT 1,
    last_id       bigint NOT NULL DEFAULT 0,
    total_bytes   bigint NOT NULL DEFAULT 0,
    evicted_count bigint NOT NULL DEFAULT 0,
    is_traced     boolean NOT NULL,
    is_deleted    boolean NOT NULL DEFAULT false,
    created_by    text NOT NULL,
    definition    jsonb NOT NULL
) WITH (fillfactor = 30, autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 500);
CREATE INDEX capture_by_cluster ON capture (cluster_id);

-- A row is written before anything is made on its node, so that a removal is never forgotten.
CREATE TABLE capture_node (
    capture_id uuid NOT NULL REFERENCES capture ON DELETE CASCADE,
    node_id    text NOT NULL,
    report     jsonb NOT NULL,
    PRIMARY KEY (capture_id, node_id)
) WITH (fillfactor = 30, autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 500);

CREATE TABLE captured_message (
    capture_id      uuid NOT NULL REFERENCES capture ON DELETE CASCADE,
    id              bigint NOT NULL,
    -- The bytes of all the capture's messages before this one.
    start_offset    bigint NOT NULL,
    copy_id         bigint NOT NULL,
    copy_expiry     bigint NOT NULL,
    arrived_at      timestamptz NOT NULL,
    keep_until      timestamptz NOT NULL,
    is_cut          boolean NOT NULL,
    node_id         text NOT NULL,
    address         text NOT NULL,
    message_key     text,
    correlation_key text,
    -- JSON, but not jsonb, which cannot hold a NUL.
    envelope        text NOT NULL,
    body            bytea,
    PRIMARY KEY (capture_id, id),
    UNIQUE (capture_id, copy_id, copy_expiry, node_id)
);
CREATE INDEX captured_message_by_id ON captured_message (message_key) WHERE message_key IS NOT NULL;
CREATE INDEX captured_message_by_correlation ON captured_message (correlation_key) WHERE correlation_key IS NOT NULL;
CREATE INDEX captured_message_by_end ON captured_message (keep_until);

-- Its taps are the capture with the same id.
CREATE TABLE expectation (
    id         uuid PRIMARY KEY,
    cluster_id uuid NOT NULL REFERENCES cluster ON DELETE CASCADE,
    created_at timestamptz NOT NULL,
    created_by text NOT NULL,
    definition jsonb NOT NULL,
    progress   jsonb NOT NULL
) WITH (fillfactor = 30, autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 500);

CREATE TABLE trace_flow (
    capture_id      uuid NOT NULL REFERENCES capture ON DELETE CASCADE,
    id              bigint NOT NULL,
    started_at      timestamptz NOT NULL,
    due_at          timestamptz,
    latency_millis  bigint,
    broker_id       bigint,
    is_late         boolean NOT NULL,
    is_ambiguous    boolean NOT NULL,
    -- Null while it is not shown.
    state           text,
    message_key     text,
    correlation_key text,
    temporary_queue text,
    flow            jsonb NOT NULL,
    PRIMARY KEY (capture_id, id)
);
CREATE INDEX trace_flow_by_start ON trace_flow (capture_id, started_at, id);
CREATE INDEX trace_flow_due ON trace_flow (capture_id, due_at) WHERE due_at IS NOT NULL;
-- Most calls complete, and nothing more is joined to those.
CREATE INDEX trace_flow_open_by_id ON trace_flow (message_key) WHERE latency_millis IS NULL;
CREATE INDEX trace_flow_open_by_correlation ON trace_flow (correlation_key) WHERE latency_millis IS NULL;
CREATE INDEX trace_flow_open_by_queue ON trace_flow (temporary_queue) WHERE latency_millis IS NULL;

CREATE TABLE trace_sample (
    capture_id uuid NOT NULL,
    flow_id    bigint NOT NULL,
    state      text NOT NULL,
    request    text,
    reply      text,
    PRIMARY KEY (capture_id, flow_id),
    FOREIGN KEY (capture_id, flow_id) REFERENCES trace_flow ON DELETE CASCADE
);
