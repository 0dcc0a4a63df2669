//! Partitions come and go under running scrapes.

use anyhow::Result;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::server::Launch;
use serde_json::json;

use super::{await_count, await_depths, count, peak};
use crate::deck::Deck;
use crate::shared_brokers::sandbox_queue;

/// An hour of samples that began at noon three days ago, with one peak and one unknown rate.
const OLD_HOUR: &str = "
    SET timezone = 'UTC';
    DO $$ DECLARE noon timestamptz := current_date - 3 + time '12:00'; BEGIN
        EXECUTE format('CREATE TABLE %I PARTITION OF metric_sample FOR VALUES FROM (%L) TO (%L)',
            'metric_sample_' || to_char(noon, 'YYYYMMDD_HH24MI'), noon, noon + interval '1 hour');
        INSERT INTO metric_coverage
        SELECT id, gen_random_uuid(), noon, noon + interval '5 hours', noon, 0, false, true, 'old', 'old' FROM cluster;
        INSERT INTO metric_sample
        SELECT metric_series(id, name), noon + tick * interval '15.001 s', CASE tick WHEN 77 THEN 9000 ELSE tick END,
               0, tick % 5, 2, nullif(tick, 9) / 8.0, 1.5, 1
        FROM (SELECT id FROM cluster) cluster, generate_series(0, 239) tick,
             (SELECT 'old' UNION SELECT generate_series(1, 99)::text) names (name);
    END $$";

#[tokio::test]
async fn hours_are_packed_and_days_dropped_without_changing_a_chart_or_holding_up_a_scrape() -> Result<()> {
    let (broker, queue) = sandbox_queue("history.partitions", 1).await?;
    let deck = Deck::start().await?;
    let _second_worker = Launch::on(&deck.database, "worker")?.start().await?;
    let (cluster, sql) = (deck.watch(&[&broker.url]).await?, &deck.database.sql);
    let old = "/history/queue?queue=old&lastSeconds=432000&points=2";
    let day = (chrono::Utc::now() - chrono::TimeDelta::days(3)).date_naive();
    // From inside the hour, and from long after its last change.
    let charts = async || {
        let from = async |time| {
            cluster.get(&format!("/history/queue?queue=old&from={day}T{time}Z&to={day}T18:00:00Z")).await
        };
        anyhow::Ok([from("12:10:07").await?, from("15:00:00").await?])
    };

    // A long reader, such as a backup, delays the drop. It must not delay a scrape through it.
    sql.batch_execute(OLD_HOUR).await?;
    let before = charts().await?;
    assert_eq!(
        before.each_ref().map(|chart| peak(&chart["total"]["messageCount"]).unwrap()),
        [9000.0, 239.0]
    );
    sql.batch_execute("BEGIN; LOCK metric_sample IN ACCESS SHARE MODE").await?;
    deck.api.set("history.retention-days", 6).await?;
    await_count(sql, "pg_inherits", "inhdetachpending", 1).await?;
    broker.jolokia.send(&queue, 1).await?;
    await_depths(&cluster, &queue, "2").await?;
    // Its worker dies halfway, and the next pass finishes the job.
    let end = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity
               WHERE datname = current_database() AND query LIKE 'ALTER TABLE%'; COMMIT";
    sql.batch_execute(end).await?;
    deck.api.set("history.retention-days", 5).await?;
    let partitions = |parent| format!("relname = '{parent}_{}'", day.format("%Y%m%d_1200"));
    await_count(sql, "pg_class", &partitions("metric_sample"), 0).await?;
    assert_eq!(count(sql, "metric_block", "hour < now() - interval '1 day'").await?, 100);
    assert_eq!(charts().await?, before);

    deck.api.set("history.retention-days", 1).await?;
    await_count(sql, "pg_class", &partitions("metric_block").replace("_1200", "_0000"), 0).await?;
    assert!(peak(&cluster.get(old).await?["total"]["messageCount"])?.is_nan());

    // With samples refused, the grid goes on and the chart has a gap.
    sql.batch_execute("ALTER TABLE metric_sample ADD CONSTRAINT refuse CHECK (false) NOT VALID").await?;
    broker.jolokia.send(&queue, 1).await?;
    cluster.await_row(&queue, json!({"messageCount": 3, "stale": false})).await?;
    await_depths(&cluster, &queue, "2 -").await?;
    sql.batch_execute("ALTER TABLE metric_sample DROP CONSTRAINT refuse").await?;
    await_depths(&cluster, &queue, "2 - 3").await?.fits(&json!({"markers": []}))
}
