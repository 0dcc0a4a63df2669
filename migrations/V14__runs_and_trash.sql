-- People write `wish`. The cluster's owner writes the rest.
CREATE TABLE run (
    id         uuid PRIMARY KEY,
    cluster_id uuid NOT NULL REFERENCES cluster ON DELETE CASCADE,
    trash_id   uuid,
    created_at timestamptz NOT NULL,
    updated_at timestamptz NOT NULL,
    ended_at   timestamptz,
    wish       jsonb NOT NULL,
    created_by text NOT NULL,
    definition jsonb NOT NULL,
    progress   jsonb NOT NULL
) WITH (fillfactor = 50);
CREATE INDEX run_by_cluster ON run (cluster_id, created_at, id);
CREATE INDEX run_open ON run (cluster_id) WHERE ended_at IS NULL;

-- The selection never changes, and is dropped when the run ends.
CREATE TABLE run_lane (
    run_id uuid NOT NULL REFERENCES run ON DELETE CASCADE,
    place  integer NOT NULL,
    lane   jsonb NOT NULL,
    ids    bigint[] NOT NULL,
    marks  bigint[] NOT NULL,
    PRIMARY KEY (run_id, place)
) WITH (fillfactor = 50);

-- Its rows are written before anything is made on a broker, and go only when that is seen to be gone.
CREATE TABLE trash (
    id          uuid PRIMARY KEY,
    cluster_id  uuid NOT NULL REFERENCES cluster ON DELETE CASCADE,
    created_at  timestamptz NOT NULL,
    expires_at  timestamptz NOT NULL,
    is_emptying boolean NOT NULL DEFAULT false,
    created_by  text NOT NULL,
    filter      text,
    queues      text[] NOT NULL
);
CREATE INDEX trash_by_cluster ON trash (cluster_id);

CREATE TABLE trash_holder (
    trash_id uuid NOT NULL REFERENCES trash ON DELETE CASCADE,
    queue    text NOT NULL,
    holder   jsonb NOT NULL,
    PRIMARY KEY (trash_id, queue)
) WITH (fillfactor = 50);

-- Where the message that had this id on this queue came from.
CREATE TABLE message_origin (
    cluster_id     uuid NOT NULL REFERENCES cluster ON DELETE CASCADE,
    message_id     bigint NOT NULL,
    -- A hash of the node and the queue, since a name can be longer than an index entry may be.
    place          bigint NOT NULL,
    noted_at       timestamptz NOT NULL DEFAULT now(),
    origin_address text NOT NULL,
    origin_queue   text NOT NULL,
    PRIMARY KEY (cluster_id, place, message_id)
);
CREATE INDEX message_origin_by_age ON message_origin (noted_at);
