-- One row. The fingerprint lets a process refuse a secret key that cannot open what is stored.
CREATE TABLE installation (
    singleton       boolean PRIMARY KEY DEFAULT true CHECK (singleton),
    key_fingerprint bytea NOT NULL
);

-- Only values that differ from their default.
CREATE TABLE setting (
    key   text PRIMARY KEY,
    value jsonb NOT NULL
);

-- Access ------------------------------------------------------------------------------------------

CREATE TABLE app_user (
    id            uuid PRIMARY KEY,
    created_at    timestamptz NOT NULL DEFAULT now(),
    username      text NOT NULL,
    password_hash text NOT NULL
);
CREATE UNIQUE INDEX app_user_name_key ON app_user (lower(username));

CREATE TABLE login_session (
    expires_at  timestamptz NOT NULL,
    user_id     uuid NOT NULL REFERENCES app_user ON DELETE CASCADE,
    secret_hash bytea PRIMARY KEY
);

CREATE TABLE login_throttle (
    resets_at timestamptz NOT NULL,
    attempts  integer NOT NULL,
    key       text PRIMARY KEY
);

CREATE TABLE api_token (
    id          uuid PRIMARY KEY,
    user_id     uuid NOT NULL REFERENCES app_user ON DELETE CASCADE,
    created_at  timestamptz NOT NULL DEFAULT now(),
    expires_at  timestamptz,
    name        text NOT NULL,
    secret_hash bytea NOT NULL UNIQUE
);

-- No foreign keys: the record outlives what it is about.
CREATE TABLE audit (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    started_at  timestamptz NOT NULL DEFAULT now(),
    finished_at timestamptz,
    cluster_id  uuid,
    dry_run     boolean NOT NULL,
    actor       text NOT NULL,
    token_name  text,
    source_ip   text,
    request_id  text NOT NULL,
    action      text NOT NULL,
    target      text NOT NULL,
    outcome     text NOT NULL DEFAULT 'unknown',
    error_code  text,
    summary     text
);
CREATE INDEX audit_by_cluster ON audit (cluster_id, id);

-- Registration, written by API nodes --------------------------------------------------------------

CREATE TABLE cluster (
    id                 uuid PRIMARY KEY,
    created_at         timestamptz NOT NULL DEFAULT now(),
    -- The key of its advisory lock, and the top bits of its queue ids.
    number             integer GENERATED ALWAYS AS IDENTITY (MAXVALUE 8388607) UNIQUE,
    name               text NOT NULL,
    username           text NOT NULL,
    sealed_password    bytea NOT NULL,
    origin             text,
    ca_certificate     text,
    client_certificate text,
    sealed_client_key  bytea
);
CREATE UNIQUE INDEX cluster_name_key ON cluster (lower(name));

-- A URL belongs to one cluster, so that one worker's limiter sees all calls to it.
CREATE TABLE broker (
    id         uuid PRIMARY KEY,
    cluster_id uuid NOT NULL REFERENCES cluster ON DELETE CASCADE,
    position   integer GENERATED ALWAYS AS IDENTITY,
    url        text NOT NULL CONSTRAINT broker_url_key UNIQUE,
    origin     text
);
CREATE INDEX broker_by_cluster ON broker (cluster_id);

-- Ownership ---------------------------------------------------------------------------------------

-- A worker is alive while the backend `pid` holds its presence lock.
CREATE TABLE worker (
    id      uuid NOT NULL,
    pid     integer PRIMARY KEY,
    address text NOT NULL
);

-- The fence. Every worker write locks this row and checks both counters.
CREATE TABLE cluster_claim (
    cluster_id uuid PRIMARY KEY REFERENCES cluster ON DELETE CASCADE,
    -- Raised by each new owner.
    epoch      bigint NOT NULL DEFAULT 0,
    -- Raised by each change to the registration.
    revision   bigint NOT NULL DEFAULT 0,
    worker_id  uuid,
    address    text
);

-- Observations, written by the owner --------------------------------------------------------------
-- These churn. Half-empty pages let updates stay in place, vacuum runs early, and fixed-width
-- columns come widest first so that rows have no padding.

CREATE TABLE broker_state (
    broker_id     uuid PRIMARY KEY REFERENCES broker ON DELETE CASCADE,
    state         jsonb NOT NULL DEFAULT '{}',
    listing_fault jsonb
) WITH (fillfactor = 30, autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 500);

CREATE TABLE cluster_state (
    cluster_id    uuid PRIMARY KEY REFERENCES cluster ON DELETE CASCADE,
    queue_count   bigint NOT NULL DEFAULT 0,
    last_queue_id bigint NOT NULL
) WITH (fillfactor = 50, autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 500);

-- The queues read from one broker while it served one node. Freshness is stamped here, not on them.
CREATE TABLE queue_source (
    read_at        timestamptz NOT NULL,
    swept_at       timestamptz NOT NULL,
    queue_count    bigint NOT NULL,
    message_count  bigint NOT NULL,
    consumer_count bigint NOT NULL,
    cluster_id     uuid NOT NULL REFERENCES cluster ON DELETE CASCADE,
    broker_id      uuid REFERENCES broker ON DELETE SET NULL,
    id             serial PRIMARY KEY,
    -- Set by an API node. The owner then deletes it, since only the owner writes totals.
    dismissed      boolean NOT NULL DEFAULT false,
    node_id        text NOT NULL,
    broker_name    text NOT NULL
) WITH (fillfactor = 50, autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 500);
CREATE INDEX queue_source_by_cluster ON queue_source (cluster_id);

-- One queue on one broker. No index covers a figure, so its updates touch no index.
CREATE TABLE queue_snapshot (
    queue_id              bigint NOT NULL,
    message_count         bigint NOT NULL,
    delivering_count      bigint NOT NULL,
    scheduled_count       bigint NOT NULL,
    consumer_count        bigint NOT NULL,
    messages_added        bigint NOT NULL,
    messages_acknowledged bigint NOT NULL,
    messages_expired      bigint NOT NULL,
    messages_killed       bigint NOT NULL,
    source_id             integer NOT NULL REFERENCES queue_source ON DELETE CASCADE,
    in_rate               real,
    out_rate              real,
    -- 0 read by the last sweep, 1 also by the last busy tick, 2 no longer on the broker.
    freshness             smallint NOT NULL,
    durable               boolean NOT NULL,
    paused                boolean NOT NULL,
    temporary             boolean NOT NULL,
    internal              boolean NOT NULL,
    PRIMARY KEY (queue_id, source_id)
) WITH (fillfactor = 50, autovacuum_vacuum_scale_factor = 0.05, autovacuum_analyze_scale_factor = 0.2);
CREATE INDEX queue_snapshot_by_source ON queue_snapshot (source_id);

-- A row of the grid, with the cluster-wide totals that it is sorted and filtered by.
CREATE TABLE queue (
    id               bigint PRIMARY KEY,
    message_count    bigint NOT NULL,
    delivering_count bigint NOT NULL,
    scheduled_count  bigint NOT NULL,
    consumer_count   bigint NOT NULL,
    cluster_id       uuid NOT NULL REFERENCES cluster ON DELETE CASCADE,
    in_rate          real,
    out_rate         real,
    multicast        boolean NOT NULL,
    paused           boolean NOT NULL,
    temporary        boolean NOT NULL,
    internal         boolean NOT NULL,
    name             text COLLATE "C" NOT NULL,
    address          text COLLATE "C" NOT NULL,
    search_text      text COLLATE "C" NOT NULL
) WITH (fillfactor = 70, autovacuum_vacuum_scale_factor = 0.02, autovacuum_analyze_scale_factor = 0.05);
-- A name can be longer than an index entry may be, so only its start is indexed.
CREATE INDEX queue_by_depth ON queue (cluster_id, (-message_count), left(search_text, 200), id);
CREATE INDEX queue_by_name ON queue (cluster_id, left(search_text, 200), id);
