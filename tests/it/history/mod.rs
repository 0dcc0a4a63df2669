//! Charts, and the storage behind them.

mod charts;
mod partitions;
mod retention;

use anyhow::{Result, ensure};
use brokerdeck_tests::cluster::Cluster;
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::wait;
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

pub fn peak(band: &Value) -> Result<f64> {
    Ok(band["max"].list()?.iter().filter_map(Value::as_f64).fold(f64::NAN, f64::max))
}

async fn count(sql: &Client, table: &str, condition: &str) -> Result<i64> {
    Ok(sql.query_one(&format!("SELECT count(*) FROM {table} WHERE {condition}"), &[]).await?.get(0))
}

async fn await_count(sql: &Client, table: &str, condition: &str, expected: i64) -> Result<()> {
    wait::until(table, async || {
        let found = count(sql, table, condition).await?;
        ensure!(found == expected, "{found} rows where {condition}, not {expected}");
        Ok(())
    })
    .await
}
