-- The console's address, noted by each API node as it starts, so that workers can link to it.
ALTER TABLE installation ADD COLUMN public_url text;

-- A worker leases a whole channel, so each is sent one message at a time and a dead one holds up no other.
CREATE TABLE channel (
    id            uuid PRIMARY KEY,
    lease_id      uuid,
    lease_until   timestamptz NOT NULL DEFAULT now(),
    created_at    timestamptz NOT NULL DEFAULT now(),
    is_enabled    boolean NOT NULL,
    is_default    boolean NOT NULL,
    name          text NOT NULL,
    destination   jsonb NOT NULL,
    sealed_url    bytea,
    sealed_secret bytea
) WITH (fillfactor = 50);
CREATE UNIQUE INDEX channel_name_key ON channel (lower(name));

-- The outbox, and afterwards the log. It outlives a channel, and so has its name; and a cluster, whose removal
-- ends alerts.
CREATE TABLE delivery (
    id              bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    message_id      uuid NOT NULL DEFAULT gen_random_uuid(),
    channel_id      uuid REFERENCES channel ON DELETE SET NULL,
    cluster_id      uuid NOT NULL,
    created_at      timestamptz NOT NULL DEFAULT now(),
    -- The next attempt; or, for a channel that forgets, the next reminder. Null when there is nothing to send.
    due_at          timestamptz DEFAULT now(),
    finished_at     timestamptz,
    attempts        integer NOT NULL DEFAULT 0,
    firing_count    integer NOT NULL,
    resolved_count  integer NOT NULL,
    -- The channel's latest word on this group, and it says that alerts fire.
    is_open         boolean NOT NULL,
    -- An open row is needed however old it is.
    closed_at       timestamptz GENERATED ALWAYS AS (CASE WHEN NOT is_open THEN finished_at END) STORED,
    state           text NOT NULL DEFAULT 'pending',
    channel_name    text NOT NULL,
    group_key       text NOT NULL,
    -- The notification less its lists, for the log.
    heading         jsonb NOT NULL,
    notification    jsonb NOT NULL,
    last_error      text
);
CREATE INDEX delivery_due ON delivery (channel_id, due_at) WHERE due_at IS NOT NULL;
CREATE INDEX delivery_pending ON delivery (channel_id, group_key, id) WHERE state = 'pending';
CREATE INDEX delivery_open ON delivery (group_key) WHERE is_open;
CREATE INDEX delivery_by_channel ON delivery (channel_id, id);
CREATE INDEX delivery_by_cluster ON delivery (cluster_id, id);
CREATE INDEX delivery_by_end ON delivery (closed_at);
