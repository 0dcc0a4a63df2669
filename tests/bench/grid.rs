//! The grid's first page against the broker's own answer to the same question, on real brokers.

use std::fs;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use brokerdeck_tests::broker::{Broker, Release};
use brokerdeck_tests::cluster::{Cluster, registration};
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::server::{Server, Standalone};
use clap::Args;
use reqwest::Method;
use serde_json::{Value, json};

use crate::caller::Caller;
use crate::timings::Timings;

const PAGE_ROWS: usize = 100;
const TARGET_RATIO: f64 = 10.0;
const TARGET_MEGABYTES: f64 = 150.0;

#[derive(Args)]
pub struct GridOptions {
    /// Queues on each broker
    #[arg(long, default_value_t = 10_000)]
    queues: usize,
    /// Untimed requests to each side
    #[arg(long, default_value_t = 200)]
    warm_up: usize,
    /// Timed requests to each side
    #[arg(long, default_value_t = 500)]
    samples: usize,
}

/// Gives whether the targets were met.
pub async fn run(binary: PathBuf, options: GridOptions) -> Result<bool> {
    let (server, session) = Standalone::new(Some(binary))?.start().await?;
    let api = session.with_token(session.post("/tokens", json!({"name": "bench"})).await?["token"].text()?);

    println!("Staging {} queues on each of two Artemis {} brokers...", options.queues, Release::chosen()?);
    let (first, second) =
        tokio::try_join!(staged("first", options.queues), staged("second", options.queues))?;

    let start = Instant::now();
    let cluster = Cluster::register(&api, registration("bench", &[&first.url, &second.url])).await?;
    cluster.await_complete().await?;
    let until_complete = start.elapsed();
    let rows = cluster.grid(&[("limit", "1")]).await?["total"].take();
    ensure!(rows.as_u64() >= Some(options.queues as u64), "the grid has only {rows} rows");

    println!("Timing {} requests to each side, after {} to warm up...", options.samples, options.warm_up);
    let mut race = Race::new(&cluster, &first)?;
    race.run(options.warm_up)?;
    let (grid, jolokia) = race.run(options.samples)?;
    let ratio = jolokia.percentile(50) / grid.percentile(50);
    let (resident, peak) = (megabytes(&server, "VmRSS")?, megabytes(&server, "VmHWM")?);

    println!();
    println!("Grid, first {PAGE_ROWS} rows        {grid}");
    println!("Jolokia, {PAGE_ROWS} deepest        {jolokia}");
    println!("Ratio of medians            {ratio:.1}x (target: at least {TARGET_RATIO}x)");
    println!(
        "Resident memory             {resident:.0} MB, peak {peak:.0} MB (target: under {TARGET_MEGABYTES} MB)"
    );
    println!("Registration to full grid   {until_complete:.1?} for {rows} rows");
    Ok(ratio >= TARGET_RATIO && peak < TARGET_MEGABYTES)
}

/// A broker on the stock JVM options, with `count` queues.
async fn staged(name: &str, count: usize) -> Result<Broker> {
    let mut broker = Broker::create_solo(name).await?;
    broker.use_stock_jvm()?;
    broker.start().await?;
    let queue = |number| Queue::anycast(format!("tenant-{:03}.events.{number:05}", number / 100));
    broker.jolokia.stage((0..count).map(|number| (queue(number), depth(number, count)))).await?;
    Ok(broker)
}

/// A long tail: the deepest queue has 1,000 messages, the nth has an nth of that, and so from the
/// thousandth on they are empty. A prime stride scatters the ranks over the names.
fn depth(number: usize, count: usize) -> usize {
    const STRIDE: usize = 7_919;
    1_000 / (1 + (count - 1 - number) * STRIDE % count)
}

/// The same question for both sides.
struct Race {
    grid: Caller,
    jolokia: Caller,
}

impl Race {
    fn new(cluster: &Cluster, Broker { jolokia, .. }: &Broker) -> Result<Self> {
        let first_page = cluster.path(&format!("/queues?limit={PAGE_ROWS}"));
        let deepest_first = json!({"field": "", "operation": "", "value": "", "sortColumn": "messageCount", "sortOrder": "desc"});
        let arguments = json!([deepest_first.to_string(), 1, PAGE_ROWS]);
        let listing = jolokia.broker_operation("listQueues(java.lang.String,int,int)", arguments);
        Ok(Self {
            grid: Caller::connect(cluster.api.request(Method::GET, &first_page))?,
            jolokia: Caller::connect(jolokia.request(&listing))?,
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

/// A figure of the server's process from Linux's /proc, in millions of bytes.
fn megabytes(server: &Server, field: &str) -> Result<f64> {
    let status = fs::read_to_string(format!("/proc/{}/status", server.process.pid()))?;
    let line = status.lines().find(|line| line.starts_with(field));
    let kibibytes =
        line.and_then(|line| line.split_whitespace().nth(1)).with_context(|| format!("no {field}"))?;
    Ok(kibibytes.parse::<f64>()? * 1024.0 / 1e6)
}
