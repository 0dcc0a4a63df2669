//! What being watched costs a broker, against Prometheus's JMX exporter, and whether Brokerdeck's memory stays flat meanwhile.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use brokerdeck_tests::cluster::{Cluster, registration};
use brokerdeck_tests::http;
use clap::Args;
use nix::sys::signal::Signal;
use tokio::time::{Instant, MissedTickBehavior, interval, sleep};

use crate::large_pair::{LargePair, serve};
use crate::usage::{cpu_seconds, megabytes};
use crate::verdict::Verdict;

const MINUTE: Duration = Duration::from_secs(60);
const SCRAPE_INTERVAL: Duration = Duration::from_secs(15);

#[derive(Args)]
pub struct SoakOptions {
    /// How long Brokerdeck watches the brokers; a sweep comes every 5
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u32).range(4..=1440))]
    soak_minutes: u32,
}

pub async fn run(binary: &Path, pair: &LargePair, options: SoakOptions, verdict: &mut Verdict) -> Result<()> {
    let (broker, minutes) = (pair.brokers[0].pid().context("the broker has stopped")?, options.soak_minutes);
    println!(
        "\nA broker's CPU: left alone, watched for {minutes} minutes, and scraped by the JMX exporter..."
    );
    let (idle, ()) = cpu_per_minute(broker, async {
        sleep(MINUTE).await;
        Ok(())
    })
    .await?;

    let (mut server, api) = serve(binary).await?;
    let pid = server.process.pid().as_raw();
    let cluster =
        Cluster::register(&api, registration("bench", &pair.brokers.each_ref().map(|one| &one.url))).await?;
    cluster.await_complete().await?;
    let soak = async {
        let mut resident = Vec::new();
        for _ in 0..minutes * 12 {
            sleep(MINUTE / 12).await;
            cluster.get("/queues?limit=100").await?["items"].as_array().context("no grid")?;
            resident.push(megabytes(pid, "VmRSS")?);
        }
        Ok(resident)
    };
    let (watched, resident) = cpu_per_minute(broker, soak).await?;

    println!("CPU seconds a minute: {idle:.2} left alone, {watched:.2} with Brokerdeck");
    let quarters = Vec::from_iter(
        resident.chunks(resident.len() / 4).map(|part| part.iter().sum::<f64>() / part.len() as f64),
    );
    println!("Resident MB in each quarter of the soak: {quarters:.0?}");
    verdict.below("Peak memory in the soak, in MB", megabytes(pid, "VmHWM")?, 150.0);
    verdict.below(
        "Growth from its second quarter to its last, in %",
        100.0 * (quarters[3] / quarters[1] - 1.0),
        5.0,
    );

    server.process.end(Signal::SIGTERM).await?;
    scrape(pair, 1).await?;
    let (exporter, scrape_time) = cpu_per_minute(broker, scrape(pair, 2)).await?;
    println!("CPU seconds a minute with the exporter: {exporter:.2}; one scrape takes {scrape_time:.1?}");
    verdict.at_most(
        "Brokerdeck's added CPU, as a part of the exporter's",
        (watched - idle) / (exporter - idle),
        0.2,
    );
    Ok(())
}

async fn cpu_per_minute<T>(pid: i32, work: impl Future<Output = Result<T>>) -> Result<(f64, T)> {
    let (before, start) = (cpu_seconds(pid)?, Instant::now());
    let outcome = work.await?;
    Ok(((cpu_seconds(pid)? - before) / start.elapsed().div_duration_f64(MINUTE), outcome))
}

/// As Prometheus would, though it is let finish however long it takes. Gives the mean time of one.
async fn scrape(pair: &LargePair, times: u32) -> Result<Duration> {
    let (client, mut ticks, mut total) =
        (http::client().read_timeout(5 * MINUTE).build()?, interval(SCRAPE_INTERVAL), Duration::ZERO);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    for _ in 0..times {
        ticks.tick().await;
        let (start, url) = (Instant::now(), format!("http://127.0.0.1:{}/metrics", pair.exporter.number));
        let text = client.get(url).timeout(5 * MINUTE).send().await?.error_for_status()?.text().await?;
        total += start.elapsed();
        let depths = text.lines().filter(|line| line.starts_with("artemis_MessageCount{")).count();
        ensure!(depths >= pair.queues, "the exporter gave {depths} depths");
    }
    ticks.tick().await;
    Ok(total / times)
}
