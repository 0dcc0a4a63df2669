-- Null is every right of the token's owner.
ALTER TABLE api_token ADD COLUMN grants jsonb;

-- API nodes renew the lease: the first two columns. The rest is the sampler's lock, which the owner
-- takes for one sweep. It is a row and not an advisory lock, so that it also spaces sweeps across a takeover.
CREATE TABLE flow_demand (
    since        timestamptz NOT NULL,
    expires_at   timestamptz NOT NULL,
    started_at   timestamptz NOT NULL DEFAULT 'epoch',
    finished_at  timestamptz NOT NULL DEFAULT 'epoch',
    locked_until timestamptz NOT NULL DEFAULT 'epoch',
    locked_epoch bigint NOT NULL DEFAULT 0,
    cluster_id   uuid PRIMARY KEY REFERENCES cluster ON DELETE CASCADE
) WITH (fillfactor = 30, autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 500);

CREATE TABLE client_demand (
    LIKE flow_demand INCLUDING ALL,
    FOREIGN KEY (cluster_id) REFERENCES cluster ON DELETE CASCADE
) WITH (fillfactor = 30, autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 500);

-- The remaining tables are caches of the latest sweep.

CREATE TABLE flow_node_sample (
    cluster_id uuid NOT NULL REFERENCES cluster ON DELETE CASCADE,
    node       text NOT NULL,
    sample     jsonb NOT NULL,
    routes     jsonb NOT NULL,
    PRIMARY KEY (cluster_id, node)
) WITH (fillfactor = 50, autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 500);

-- One row for each node, kind, client, address and queue. Names can be longer than an index entry may be.
CREATE TABLE flow_client_edge (
    cluster_id      uuid NOT NULL,
    member_count    bigint NOT NULL,
    in_flight_count bigint NOT NULL,
    is_orphaned     boolean NOT NULL,
    node            text NOT NULL,
    kind            text NOT NULL,
    client          jsonb NOT NULL,
    address         text,
    queue           text,
    rate            jsonb NOT NULL,
    FOREIGN KEY (cluster_id, node) REFERENCES flow_node_sample ON DELETE CASCADE
) WITH (autovacuum_vacuum_scale_factor = 0.5);
CREATE INDEX flow_client_edge_by_node ON flow_client_edge (cluster_id, node);

-- Freshness is stamped here, so that a sweep writes only the connections that changed.
CREATE TABLE client_node (
    cluster_id uuid NOT NULL REFERENCES cluster ON DELETE CASCADE,
    epoch      bigint NOT NULL DEFAULT 0,
    rows_held  bigint NOT NULL DEFAULT 0,
    rows_total bigint NOT NULL DEFAULT 0,
    -- With broker_id, the run of the broker that the epoch stands for.
    started_at timestamptz,
    broker_id  uuid,
    id         integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    node       text NOT NULL,
    endpoint   text,
    sample     jsonb NOT NULL,
    UNIQUE (cluster_id, node)
) WITH (fillfactor = 30, autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 500);

-- Hashed, because a name can be longer than an index entry may be.
CREATE FUNCTION client_tags(cluster uuid, tags text[]) RETURNS bigint[] IMMUTABLE PARALLEL SAFE
    RETURN array(SELECT hashtextextended(tag, uuid_hash_extended(cluster, 0)) FROM unnest(tags) AS tag);

CREATE FUNCTION client_tag(cluster uuid, tags text[], kind text) RETURNS bigint IMMUTABLE PARALLEL SAFE
    RETURN (client_tags(cluster, array(SELECT tag FROM unnest(tags) AS tag WHERE starts_with(tag, kind || ':'))))[1];

-- What clients are found by. It is narrow, and traffic does not change it.
CREATE TABLE client_connection (
    cluster_id    uuid NOT NULL,
    connected_at  timestamptz,
    node_id       integer NOT NULL REFERENCES client_node ON DELETE CASCADE,
    connection_id text COLLATE "C" NOT NULL,
    client_key    text COLLATE "C" NOT NULL,
    tags          bigint[] NOT NULL,
    protocol_tag  bigint,
    user_tag      bigint,
    PRIMARY KEY (node_id, connection_id)
) WITH (autovacuum_vacuum_scale_factor = 0.05);
CREATE INDEX client_connection_in_order ON client_connection (cluster_id, client_key, node_id, connection_id);
CREATE INDEX client_connection_by_protocol ON client_connection (protocol_tag, client_key);
CREATE INDEX client_connection_by_user ON client_connection (user_tag, client_key);
CREATE INDEX client_connection_by_time ON client_connection (cluster_id, connected_at);
CREATE INDEX client_connection_by_tag ON client_connection USING gin (tags) WITH (gin_pending_list_limit = 512);

CREATE TABLE client_profile (
    digest        bigint NOT NULL,
    sent_count    bigint NOT NULL,
    sent_at       timestamptz,
    node_id       integer NOT NULL REFERENCES client_node ON DELETE CASCADE,
    connection_id text COLLATE "C" NOT NULL,
    profile       jsonb NOT NULL,
    PRIMARY KEY (node_id, connection_id)
) WITH (fillfactor = 80, autovacuum_vacuum_scale_factor = 0.05);
