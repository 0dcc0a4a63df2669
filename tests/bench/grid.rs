//! The grid's first page against the broker's own answer to the same question, on real brokers.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use brokerdeck_tests::broker::Broker;
use brokerdeck_tests::cluster::{Cluster, registration};
use brokerdeck_tests::json::Json;
use chrono::{DateTime, Utc};
use clap::Args;
use reqwest::Method;
use serde_json::{Value, json};

use crate::caller::Caller;
use crate::large_pair::{LargePair, serve};
use crate::timings::Timings;
use crate::usage::megabytes;
use crate::verdict::Verdict;

const PAGE_ROWS: usize = 100;
const WHOLE_LISTINGS: usize = 7;

#[derive(Args)]
pub struct GridOptions {
    /// Untimed requests to each side
    #[arg(long, default_value_t = 200)]
    warm_up: usize,
    /// Timed requests to each side
    #[arg(long, default_value_t = 500)]
    samples: usize,
}

pub async fn run(binary: &Path, pair: &LargePair, options: GridOptions, verdict: &mut Verdict) -> Result<()> {
    let ((server, api), [first, second]) = (serve(binary).await?, &pair.brokers);
    let pid = server.process.pid().as_raw();
    tokio::time::sleep(Duration::from_secs(5)).await;
    let idle = megabytes(pid, "VmRSS")?;
    let mut whole = Timings::default();
    for broker in [second, first] {
        let mut everything = Caller::connect(listing(broker, "id", pair.queues + 100))?;
        whole = Timings::default();
        (0..WHOLE_LISTINGS).try_for_each(|_| whole.take(|| everything.call()).map(drop))?;
    }

    let start = Instant::now();
    let cluster = Cluster::register(&api, registration("bench", &[&first.url, &second.url])).await?;
    let (until_tested, started_at) = (start.elapsed(), Utc::now() - start.elapsed());
    cluster.await_complete().await?;
    let until_complete = start.elapsed().as_secs_f64() * 1000.0;
    let page = cluster.grid(&[("limit", "1")]).await?;
    let rows = &page["total"];
    println!("The connection test ended after {until_tested:.2?}");
    for node in page["coverage"]["nodes"].list()? {
        let until_written = node["sweptAt"].text()?.parse::<DateTime<Utc>>()? - started_at;
        println!("The write of {} began after {} ms", node["name"], until_written.num_milliseconds());
    }
    ensure!(rows.as_u64() >= Some(pair.queues as u64), "the grid has only {rows} rows");

    println!("\nTiming {} requests to each side, after {} to warm up...", options.samples, options.warm_up);
    let mut race = Race::new(&cluster, first)?;
    race.run(options.warm_up)?;
    let (grid, jolokia) = race.run(options.samples)?;

    println!("Grid, first {PAGE_ROWS} rows: {grid}; Jolokia, {PAGE_ROWS} deepest: {jolokia}");
    verdict.at_least("Ratio of their medians", jolokia.percentile(50) / grid.percentile(50), 20.0);
    let mut unshared = Timings::default();
    for rows in (PAGE_ROWS - 30..=PAGE_ROWS + 30).filter(|rows| *rows != PAGE_ROWS) {
        let mut caller =
            Caller::connect(api.request(Method::GET, &cluster.path(&format!("/queues?limit={rows}"))))?;
        unshared.take(|| caller.call())?;
    }
    println!("A page of about that size that nobody has asked for since the last poll: {unshared}");
    println!("Registration to a full grid: {until_complete:.0} ms; one listing of every queue: {whole}");
    verdict.at_most(
        "Registration, as a multiple of that listing",
        until_complete / whole.percentile(50),
        3.0,
    );
    verdict.below("Resident memory when idle, in MB", idle, 40.0);
    verdict.below("Peak memory on this cluster, in MB", megabytes(pid, "VmHWM")?, 150.0);
    Ok(())
}

fn listing(Broker { jolokia, .. }: &Broker, sort: &str, rows: usize) -> reqwest::RequestBuilder {
    let options = json!({"field": "", "operation": "", "value": "", "sortColumn": sort, "sortOrder": "desc"});
    jolokia.request(
        &jolokia
            .broker_operation("listQueues(java.lang.String,int,int)", json!([options.to_string(), 1, rows])),
    )
}

/// The same question for both sides.
struct Race {
    grid: Caller,
    jolokia: Caller,
}

impl Race {
    fn new(cluster: &Cluster, broker: &Broker) -> Result<Self> {
        let first_page = cluster.path(&format!("/queues?limit={PAGE_ROWS}"));
        Ok(Self {
            grid: Caller::connect(cluster.api.request(Method::GET, &first_page))?,
            jolokia: Caller::connect(listing(broker, "messageCount", PAGE_ROWS))?,
        })
    }

    /// The sides take turns, so that whatever else the machine does falls on both alike.
    fn run(&mut self, rounds: usize) -> Result<(Timings, Timings)> {
        let (mut grid, mut jolokia) = (Timings::default(), Timings::default());
        for _ in 0..rounds {
            let page = grid.take(|| self.grid.call())?;
            let reply = jolokia.take(|| self.jolokia.call())?;
            check_agreement(&serde_json::from_slice(&page)?, &serde_json::from_slice(&reply)?)?;
        }
        Ok((grid, jolokia))
    }
}

/// A fast answer counts only if it is right. Both brokers hold the same, so totals are doubled.
fn check_agreement(page: &Value, reply: &Value) -> Result<()> {
    let listing: Value = serde_json::from_str(reply["value"].text()?)?;
    let double = |row: &Value| Ok(2 * row["messageCount"].text()?.parse::<u64>()?);
    let expected = listing["data"].list()?.iter().map(double).collect::<Result<Vec<_>>>()?;
    ensure!(expected.len() == PAGE_ROWS, "the broker listed {} queues", expected.len());
    page["items"].column("messageCount")?.fits(&json!(expected))
}
