-- Older programs would poll retired clusters and let declared ones be edited.
UPDATE schema_floor SET version = 8;

ALTER TABLE cluster ADD COLUMN server_name text, ADD COLUMN declared jsonb;
ALTER TABLE broker ADD COLUMN absent_since timestamptz;

-- One row, once a worker has been given the file. Workers may see different versions of it for a while, so only
-- the holder of this lease applies it.
CREATE TABLE clusters_file (
    singleton    boolean PRIMARY KEY DEFAULT true CHECK (singleton),
    reader_id    uuid NOT NULL,
    lease_until  timestamptz NOT NULL,
    checked_at   timestamptz NOT NULL DEFAULT now(),
    valid_at     timestamptz,
    path         text NOT NULL,
    fault        jsonb,
    watch_faults jsonb NOT NULL DEFAULT '[]'
) WITH (fillfactor = 30, autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 500);

-- The running pods of the watched namespaces, kept by that same worker.
CREATE TABLE client_pod (
    ip  inet PRIMARY KEY,
    pod jsonb NOT NULL
);
