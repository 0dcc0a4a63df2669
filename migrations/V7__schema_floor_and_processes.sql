-- One row: the oldest schema version whose program can still use this database. A migration that would break
-- older programs raises it to its own number. One that only adds leaves it, so that old and new run side by side.
CREATE TABLE schema_floor (
    singleton boolean PRIMARY KEY DEFAULT true CHECK (singleton),
    version   integer NOT NULL
);
INSERT INTO schema_floor (version) VALUES (7);

ALTER TABLE worker ADD COLUMN process jsonb;
