//! A day's chart, from a day of history that is written with SQL and then packed by a real worker.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use brokerdeck_tests::api::Api;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::postgres::Database;
use brokerdeck_tests::server::{ADMIN_PASSWORD, Launch};
use brokerdeck_tests::wait;
use chrono::{DateTime, DurationRound, TimeDelta, Utc};
use clap::Args;
use reqwest::Method;
use serde_json::Value;
use tokio_postgres::Client;
use uuid::Uuid;

use crate::caller::Caller;
use crate::timings::Timings;
use crate::verdict::Verdict;

const QUEUES: i32 = 10_000;
/// A quiet queue changes at one sweep in this many.
const RARITY: i32 = 50;
const CHARTS: i32 = 200;
const SPARKLINES: i32 = 100;

#[derive(Args)]
pub struct HistoryOptions {
    /// Of the 10,000 queues with history, how many change on every tick
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(i32).range(1..=10_000))]
    busy_queues: i32,
}

pub async fn run(
    binary: &Path,
    HistoryOptions { busy_queues }: HistoryOptions,
    verdict: &mut Verdict,
) -> Result<()> {
    let database = Database::create().await?;
    let server = Launch::of(binary, &database, "api").start().await?;
    let session = Api::sign_in(&server.url, ADMIN_PASSWORD).await?;
    let (api, sql) = (session.with_token(&session.new_token(Value::Null).await?), &database.sql);

    println!("\nStoring a day of {QUEUES} queues on two nodes, of which {busy_queues} are busy...");
    let cluster = Uuid::new_v4();
    let samples = store(sql, cluster, busy_queues).await?;
    let unpacked_bytes = bytes(sql, "metric_sample").await?;
    let peaks = "SELECT max(total)::float8 FROM bench_queue CROSS JOIN LATERAL (
                     SELECT max(message_count) AS total FROM metric_sample
                     WHERE series = bench_queue.series AND at > now() - interval '23 hours') peak
                 WHERE is_busy GROUP BY number ORDER BY number";
    let peaks = Vec::from_iter(sql.query(peaks, &[]).await?.iter().map(|row| row.get::<_, f64>(0)));

    let (start, _worker) = (Instant::now(), Launch::of(binary, &database, "worker").start().await?);
    wait::within(Duration::from_secs(600), "the worker to pack the hours", async || {
        let old =
            "SELECT FROM metric_sample WHERE at < date_trunc('hour', now() - interval '5 minutes') LIMIT 1";
        ensure!(sql.query_opt(old, &[]).await?.is_none());
        Ok(())
    })
    .await?;
    let packing = start.elapsed();
    let packed: i64 = sql.query_one("SELECT sum(cardinality(millis)) FROM metric_block", &[]).await?.get(0);
    let block_bytes = bytes(sql, "metric_block").await?;
    let all_bytes = block_bytes + bytes(sql, "metric_sample").await? + bytes(sql, "metric_coverage").await?;

    let get = |query: &str| {
        Caller::connect(api.request(Method::GET, &format!("/clusters/{cluster}/history/{query}")))
    };
    let (mut busy, mut quiet, mut lines) = (Timings::default(), Timings::default(), Timings::default());
    for round in 0..CHARTS {
        let quiet_one = (busy_queues + round * 47) % QUEUES;
        for (number, timings) in [(round % busy_queues, &mut busy), (quiet_one, &mut quiet)] {
            let mut caller = get(&format!("queue?queue=q{number}&lastSeconds=86400&byNode=true"))?;
            check(&serde_json::from_slice(&timings.take(|| caller.call())?)?, peaks.get(number as usize))?;
        }
    }
    let page = Vec::from_iter((0..SPARKLINES).map(|number| format!("queue=q{number}")));
    let mut caller = get(&format!("sparklines?{}", page.join("&")))?;
    for _ in 0..20 {
        lines.take(|| caller.call())?;
    }

    let readings = f64::from(QUEUES) * 2.0 * 5760.0;
    println!();
    println!("24 hours of a busy queue    {busy}");
    println!("24 hours of a quiet queue   {quiet}");
    println!("Sparklines of {SPARKLINES} queues    {lines}");
    println!(
        "Samples stored              {samples}, {:.1}% of one for each queue, node and tick",
        samples as f64 / readings * 100.0
    );
    println!(
        "Bytes for each, with index  {:.1} packed, {:.1} before",
        block_bytes / packed as f64,
        unpacked_bytes / samples as f64
    );
    println!("The whole day               {:.0} MB, packed in {packing:.1?}", all_bytes / 1e6);
    verdict.below("A day's chart, p95, in ms", busy.percentile(95).max(quiet.percentile(95)), 50.0);
    Ok(())
}

/// Gives the number of samples.
async fn store(sql: &Client, cluster: Uuid, busy_queues: i32) -> Result<i64> {
    let last = Utc::now().duration_trunc(TimeDelta::seconds(15))?;
    let first = last - TimeDelta::days(1);
    sql.batch_execute(include_str!("history.sql")).await?;
    let set_up = format!(
        "INSERT INTO cluster (id, name, username, sealed_password) VALUES ('{cluster}', 'bench', '', '');
         INSERT INTO cluster_state (cluster_id, last_queue_id) VALUES ('{cluster}', 0);
         INSERT INTO bench_queue SELECT number, metric_series('{cluster}', 'q' || number), number < {busy_queues}
         FROM generate_series(0, {QUEUES} - 1) number;
         CREATE INDEX ON bench_queue (is_busy); ANALYZE bench_queue;
         INSERT INTO metric_coverage
         SELECT '{cluster}', md5(source::text)::uuid, greatest(day, '{first}'), least(day + interval '1 day', now() + interval '1 hour'),
                '{first}', source, of_sweeps, true, 'node-' || source, 'node-' || source
         FROM generate_series(date_trunc('day', '{first}'::timestamptz), '{last}', '1 day') day,
              generate_series(1, 2) source, unnest(ARRAY[true, false]) of_sweeps"
    );
    sql.batch_execute(&set_up).await?;
    let (mut hour, mut samples): (DateTime<Utc>, _) = (first.duration_trunc(TimeDelta::hours(1))?, 0);
    while hour <= last {
        let written = sql
            .query_one("SELECT pg_temp.bench_hour($1, $2, $3, $4)", &[&hour, &first, &last, &RARITY])
            .await?;
        (hour, samples) = (hour + TimeDelta::hours(1), samples + written.get::<_, i64>(0));
    }
    Ok(samples)
}

/// With its partitions, indexes and TOAST.
async fn bytes(sql: &Client, table: &str) -> Result<f64> {
    let size = "SELECT sum(pg_total_relation_size(oid))::float8 FROM pg_class WHERE relkind = 'r' AND starts_with(relname, $1)";
    Ok(sql.query_one(size, &[&table]).await?.get(0))
}

/// A fast answer counts only if it is whole, and has kept the highest sample of a busy queue.
fn check(chart: &Value, peak: Option<&f64>) -> Result<()> {
    let depths = chart["total"]["messageCount"]["max"].list()?;
    ensure!(depths.len() >= 288 && depths.iter().all(Value::is_number), "the chart has gaps");
    let nodes = chart["nodes"].list()?;
    let drawn = nodes.iter().filter_map(|node| node["messageCount"]["max"].as_array()).flatten();
    let highest = drawn.filter_map(Value::as_f64).fold(0.0, f64::max);
    ensure!(nodes.len() == 2 && peak.is_none_or(|peak| highest >= *peak), "the peak of {peak:?} is lost");
    Ok(())
}
