//! Partitions come and go under running scrapes.

use anyhow::Result;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::server::Launch;
use serde_json::json;

use super::{await_count, await_depths, await_gap, count, peak, stage_old_hour};
use crate::deck::Deck;
use crate::shared_brokers::sandbox_queue;

#[tokio::test]
async fn hours_are_packed_and_days_dropped_without_changing_a_chart_or_holding_up_a_scrape() -> Result<()> {
    let (broker, queue) = sandbox_queue("history.partitions", 1).await?;
    let deck = Deck::start().await?;
    let _second_worker = Launch::on(&deck.database, "worker")?.start().await?;
    let (cluster, sql) = (deck.watch(&[&broker.url]).await?, &deck.database.sql);
    let old = "/history/queue?queue=old&lastSeconds=432000&points=2";
    let day = stage_old_hour(sql, 100).await?;
    // From inside the hour, and from long after its last change.
    let charts = async || {
        let from = async |time| {
            cluster.get(&format!("/history/queue?queue=old&from={day}T{time}Z&to={day}T18:00:00Z")).await
        };
        anyhow::Ok([from("12:10:07").await?, from("15:00:00").await?])
    };

    let before = charts().await?;
    assert_eq!(
        before.each_ref().map(|chart| peak(&chart["total"]["messageCount"]).unwrap()),
        [9000.0, 239.0]
    );
    // A long reader, such as a backup, delays the drop. It must not delay a scrape through it.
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
    await_gap(&cluster, &queue).await?;
    await_depths(&cluster, &queue, "2 -").await?;
    sql.batch_execute("ALTER TABLE metric_sample DROP CONSTRAINT refuse").await?;
    await_depths(&cluster, &queue, "2 - 3").await?.fits(&json!({"markers": []}))
}
