-- A day of history for a cluster called `bench`, of two nodes, as the owner would have written it at the default
-- intervals. `bench_hour` writes one hour, and needs `bench_queue` filled.
SET timezone = 'UTC';
SELECT setseed(0.5);

-- A busy queue changes on every tick. The others change on one sweep of `rarity`.
CREATE TEMPORARY TABLE bench_queue (number int, series bigint, is_busy boolean);

CREATE FUNCTION pg_temp.bench_hour(hour timestamptz, first_at timestamptz, last_at timestamptz, rarity int)
RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
    name text := 'metric_sample_' || to_char(hour, 'YYYYMMDD_HH24MI');
    written bigint;
BEGIN
    -- The key is added afterwards, which is quicker. The hours that stay unpacked already have their partitions.
    EXECUTE format('CREATE TABLE IF NOT EXISTS %I (LIKE metric_sample)', name);
    EXECUTE format($sql$
        INSERT INTO %I
        SELECT series, at + source * interval '1 ms' * (NOT is_keyframe)::int * floor(random() * 40),
               -- A slow wave, with noise on it.
               (number %% 200 * 25 * (1 + sin(date_part('epoch', at) / 5000 + number)) + random() * 50)::int * is_busy::int
                   + (random() * 5)::int,
               source, (random() * 20)::int * is_busy::int, (1 + number %% 4) * is_busy::int,
               floor(random() * 100000) / 1000, floor(random() * 100000) / 1000, is_busy::int
        FROM (SELECT at, source, at = $2 OR at = date_trunc('day', at) AS is_keyframe,
                     date_part('epoch', at)::bigint / 15 AS tick
              FROM generate_series(greatest($1, $2), least($1 + interval '3599 s', $3), '15 s') at, generate_series(1, 2) source
              ORDER BY at, source OFFSET 0) ticks
        CROSS JOIN LATERAL (
            SELECT * FROM bench_queue WHERE is_busy
            UNION ALL SELECT * FROM bench_queue WHERE NOT is_busy AND (is_keyframe OR tick %% 20 = 0)
                AND (is_keyframe OR (hashint8(tick * 100003 + number) & 65535) %% $4 = 0)
            OFFSET 0
        ) queues$sql$, name) USING hour, first_at, last_at, rarity;
    GET DIAGNOSTICS written = ROW_COUNT;
    IF NOT (SELECT relispartition FROM pg_class WHERE oid = name::regclass) THEN
        EXECUTE format('ALTER TABLE metric_sample ATTACH PARTITION %I FOR VALUES FROM (%L) TO (%L)',
            name, hour, hour + interval '1 hour');
    END IF;
    RETURN written;
END $$;
