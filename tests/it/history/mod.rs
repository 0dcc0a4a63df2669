//! Charts, and the storage behind them.

mod charts;
mod partitions;
mod retention;

use anyhow::{Result, ensure};
use brokerdeck_tests::cluster::Cluster;
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::wait;
use chrono::NaiveDate;
use serde_json::Value;
use tokio_postgres::Client;

/// The last five minutes, a point a second.
pub async fn chart(cluster: &Cluster, queue: &Queue) -> Result<Value> {
    let query = [("queue", &*queue.name), ("lastSeconds", "300"), ("points", "1000"), ("byNode", "true")];
    cluster.api.query(&cluster.path("/history/queue"), &query).await
}

/// The values that a line passes through, with `-` for a gap. What is before its first value is left out.
fn shape(values: &Value) -> Result<String> {
    let drawn = values.list()?.iter().skip_while(|value| value.is_null());
    let mut points =
        Vec::from_iter(drawn.map(|value| value.as_f64().map_or("-".into(), |value| value.to_string())));
    points.dedup();
    Ok(points.join(" "))
}

/// Waits until the line of a queue's depth ends so, and gives the chart.
pub async fn await_depths(cluster: &Cluster, queue: &Queue, ending: &str) -> Result<Value> {
    wait::until("the chart", async || {
        let chart = chart(cluster, queue).await?;
        let drawn = shape(&chart["total"]["messageCount"]["max"])?;
        ensure!(format!(" {drawn}").ends_with(&format!(" {ending}")), "{drawn} does not end in {ending}");
        Ok(chart)
    })
    .await
}

/// Waits until the line of a queue's depth has been broken for several steps. A gap within one would not show.
async fn await_gap(cluster: &Cluster, queue: &Queue) -> Result<()> {
    wait::until("a gap", async || {
        let depths = chart(cluster, queue).await?["total"]["messageCount"]["max"].take();
        ensure!(depths.list()?.ends_with(&[const { Value::Null }; 4]));
        Ok(())
    })
    .await
}

pub fn peak(band: &Value) -> Result<f64> {
    Ok(band["max"].list()?.iter().filter_map(Value::as_f64).fold(f64::NAN, f64::max))
}

/// An hour of samples that began at noon three days ago, with one peak and one unknown rate. The first queue is `old`.
/// Gives that day.
pub async fn stage_old_hour(sql: &Client, queues: u32) -> Result<NaiveDate> {
    let day = (chrono::Utc::now() - chrono::TimeDelta::days(3)).date_naive();
    let staging = format!(
        "SET timezone = 'UTC';
        DO $$ DECLARE noon timestamptz := '{day} 12:00'; BEGIN
            EXECUTE format('CREATE TABLE %I PARTITION OF metric_sample FOR VALUES FROM (%L) TO (%L)',
                'metric_sample_' || to_char(noon, 'YYYYMMDD_HH24MI'), noon, noon + interval '1 hour');
            INSERT INTO metric_coverage
            SELECT id, gen_random_uuid(), noon, noon + interval '5 hours', noon, 0, false, true, 'old', 'old' FROM cluster;
            INSERT INTO metric_sample
            SELECT metric_series(id, name), noon + tick * interval '15.001 s', CASE tick WHEN 77 THEN 9000 ELSE tick END,
                   0, tick % 5, 2, nullif(tick, 9) / 8.0, 1.5, 1
            FROM (SELECT id FROM cluster) cluster, generate_series(0, 239) tick,
                 (SELECT 'old' UNION SELECT generate_series(2, {queues})::text) names (name);
        END $$"
    );
    sql.batch_execute(&staging).await?;
    Ok(day)
}

async fn count(sql: &Client, table: &str, condition: &str) -> Result<i64> {
    Ok(sql.query_one(&format!("SELECT count(*) FROM {table} WHERE {condition}"), &[]).await?.get(0))
}

pub async fn await_count(sql: &Client, table: &str, condition: &str, expected: i64) -> Result<()> {
    wait::until(table, async || {
        let found = count(sql, table, condition).await?;
        ensure!(found == expected, "{found} rows where {condition}, not {expected}");
        Ok(())
    })
    .await
}
