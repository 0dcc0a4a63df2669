CREATE INDEX audit_by_time ON audit (started_at);
