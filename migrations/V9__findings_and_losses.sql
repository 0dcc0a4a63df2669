-- The owner's latest diagnosis.
CREATE TABLE finding (
    cluster_id  uuid NOT NULL REFERENCES cluster ON DELETE CASCADE,
    since       timestamptz NOT NULL,
    -- Before any acceptance, which the owner may not have seen yet.
    is_incident boolean NOT NULL,
    weight      smallint NOT NULL,
    id          text NOT NULL,
    finding     jsonb NOT NULL,
    PRIMARY KEY (cluster_id, id)
) WITH (fillfactor = 50, autovacuum_vacuum_scale_factor = 0.1, autovacuum_vacuum_threshold = 500);

CREATE TABLE diagnosis_state (
    cluster_id uuid PRIMARY KEY REFERENCES cluster ON DELETE CASCADE,
    state      jsonb NOT NULL
) WITH (fillfactor = 30, autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 500);

-- It outlives its finding, so that one which comes and goes stays accepted.
CREATE TABLE finding_acceptance (
    cluster_id  uuid NOT NULL REFERENCES cluster ON DELETE CASCADE,
    accepted_at timestamptz NOT NULL DEFAULT now(),
    finding_id  text NOT NULL,
    accepted_by text NOT NULL,
    reason      text NOT NULL,
    PRIMARY KEY (cluster_id, finding_id)
);

CREATE TABLE lost_message (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    cluster_id uuid NOT NULL REFERENCES cluster ON DELETE CASCADE,
    opened_at  timestamptz NOT NULL DEFAULT now(),
    counted_at timestamptz NOT NULL DEFAULT now(),
    -- A hash of its kind, node and name, since a name can be longer than an index entry may be.
    subject    bigint NOT NULL,
    loss       jsonb NOT NULL
);
CREATE INDEX lost_message_by_cluster ON lost_message (cluster_id, id);
CREATE INDEX lost_message_by_subject ON lost_message (cluster_id, subject, id);
CREATE INDEX lost_message_by_time ON lost_message (cluster_id, opened_at);
