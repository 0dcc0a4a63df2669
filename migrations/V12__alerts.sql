CREATE TABLE alert_rule (
    id         uuid PRIMARY KEY DEFAULT gen_random_uuid(),
    updated_at timestamptz NOT NULL DEFAULT now(),
    definition jsonb NOT NULL,
    cluster_id uuid GENERATED ALWAYS AS ((definition #>> '{scope,clusterId}')::uuid) STORED
               REFERENCES cluster ON DELETE CASCADE,
    updated_by text
);

-- An incident has one category, so no two of these fire for the same one.
INSERT INTO alert_rule (definition)
SELECT jsonb_build_object(
    'name', name, 'durationSeconds', seconds,
    'condition', jsonb_build_object('type', 'incident', 'atLeast', 'warning', 'categories', jsonb_build_array(category)))
FROM (VALUES ('Cluster in trouble', 'cluster', 60),
             ('Producers held up', 'producers', 60),
             ('Messages not moving', 'queue', 300),
             ('Messages lost', 'loss', 0)) AS rules (name, category, seconds);

-- This and `alert` have no foreign keys: they outlive a rule or cluster, to say why its alerts ended.
CREATE TABLE alert_group (
    cluster_id uuid NOT NULL,
    rule_id    uuid NOT NULL,
    state      jsonb NOT NULL,
    PRIMARY KEY (cluster_id, rule_id)
);

-- The owner writes `tracked` and users write `acknowledgement`, so neither overwrites the other.
CREATE TABLE alert (
    id              uuid PRIMARY KEY,
    cluster_id      uuid NOT NULL,
    rule_id         uuid NOT NULL,
    resolved_at     timestamptz,
    tracked         jsonb NOT NULL,
    acknowledgement jsonb
);
CREATE INDEX alert_open ON alert (cluster_id) WHERE resolved_at IS NULL;
CREATE INDEX alert_by_end ON alert (resolved_at, id) WHERE resolved_at IS NOT NULL;

CREATE TABLE alert_silence (
    id         uuid PRIMARY KEY,
    cluster_id uuid REFERENCES cluster ON DELETE CASCADE,
    ends_at    timestamptz NOT NULL,
    silence    jsonb NOT NULL
);
CREATE INDEX alert_silence_by_end ON alert_silence (ends_at);

-- A removed cluster's alerts are resolved afterwards, and its channels must still be told, or their incidents stay open.
ALTER TABLE delivery DROP CONSTRAINT IF EXISTS delivery_cluster_id_fkey;
