ALTER TABLE audit ADD COLUMN affected_count bigint;

-- CoreSettings, whose secrets are sealed. A broker's override its cluster's.
ALTER TABLE cluster ADD COLUMN core jsonb NOT NULL DEFAULT '{}';
ALTER TABLE broker ADD COLUMN core jsonb NOT NULL DEFAULT '{}';
ALTER TABLE broker_state ADD COLUMN core_status jsonb;
