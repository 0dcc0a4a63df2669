-- A queue's history is found by a hash of its name, so no table of names has to be kept or cleaned, and a queue that
-- is made again goes on where it left off.
CREATE FUNCTION metric_series(cluster uuid, name text) RETURNS bigint STABLE PARALLEL SAFE
    RETURN ('x' || left(encode(sha256(uuid_send(cluster) || convert_to(name, 'UTF8')), 'hex'), 16))::bit(64)::bigint;

-- When a source was being read. Inside a span, no sample means no change; outside, nothing is known.
-- A span of reads starts with a sample of every queue, and ends with its day, so that days can be dropped.
CREATE TABLE metric_coverage (
    cluster_id     uuid NOT NULL REFERENCES cluster ON DELETE CASCADE,
    broker_id      uuid NOT NULL,
    first_at       timestamptz NOT NULL,
    last_at        timestamptz NOT NULL,
    -- By the broker's clock. It tells one run from the next.
    run_started_at timestamptz NOT NULL,
    source_id      integer NOT NULL,
    -- Whether it counts only sweeps, which alone read the quiet queues of a large node.
    of_sweeps      boolean NOT NULL,
    -- False once samples were lost, so that it is not continued.
    is_open        boolean NOT NULL DEFAULT true,
    node_id        text NOT NULL,
    broker_name    text NOT NULL,
    PRIMARY KEY (source_id, of_sweeps, first_at)
) WITH (fillfactor = 50, autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 500);
CREATE INDEX metric_coverage_by_cluster ON metric_coverage (cluster_id);

-- One change of one queue on one source. Workers make a partition for each hour, and pack it once it is over.
CREATE TABLE metric_sample (
    series           bigint NOT NULL,
    at               timestamptz NOT NULL,
    message_count    bigint NOT NULL,
    source_id        integer NOT NULL,
    delivering_count integer NOT NULL,
    consumer_count   integer NOT NULL,
    in_rate          real,
    out_rate         real,
    -- As in queue_snapshot: 0 read by sweeps only, 1 by every busy tick, 2 no longer on the broker.
    freshness        smallint NOT NULL,
    PRIMARY KEY (series, source_id, at)
) PARTITION BY RANGE (at);

-- An hour of those, as arrays in time order, which PostgreSQL compresses. A partition for each day.
CREATE TABLE metric_block (
    series           bigint NOT NULL,
    hour             timestamptz NOT NULL,
    source_id        integer NOT NULL,
    -- Since `hour`.
    millis           integer[] NOT NULL,
    message_count    bigint[] NOT NULL,
    delivering_count integer[] NOT NULL,
    consumer_count   integer[] NOT NULL,
    in_rate          real[] NOT NULL,
    out_rate         real[] NOT NULL,
    freshness        smallint[] NOT NULL,
    PRIMARY KEY (series, source_id, hour)
) PARTITION BY RANGE (hour);

-- The highest of a node's HA polls in one busy interval. They stand from `first_at` to `until`.
CREATE TABLE node_sample (
    cluster_id         uuid NOT NULL REFERENCES cluster ON DELETE CASCADE,
    slot               timestamptz NOT NULL,
    first_at           timestamptz NOT NULL,
    until              timestamptz NOT NULL,
    memory_used_bytes  bigint,
    memory_limit_bytes bigint,
    disk_used_percent  real,
    disk_limit_percent real,
    node_id            text NOT NULL,
    PRIMARY KEY (cluster_id, slot, node_id)
);
CREATE INDEX node_sample_by_time ON node_sample (slot);
