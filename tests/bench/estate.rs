//! Simulated estates: whether every poll stays on time, and how the first page and the cost grow.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use brokerdeck_tests::json::Json;
use brokerdeck_tests::simulator::{Simulator, Tier, simulate};
use brokerdeck_tests::wait;
use reqwest::Method;
use serde_json::json;
use tokio::task::spawn_blocking;

use crate::caller::Caller;
use crate::large_pair::serve;

use crate::timings::Timings;
use crate::usage::{cpu_seconds, megabytes};
use crate::verdict::Verdict;

const SMALL_CLUSTERS: usize = 200;
const SMALL_QUEUES: usize = 200;
/// Five times as often as by default, so that a short run holds whole sweeps.
const SWEEP_SECONDS: u64 = 60;
const WINDOW: Duration = Duration::from_secs(2 * SWEEP_SECONDS);
const TIERS: [(Tier, f64); 3] = [(Tier::Ha, 5.0), (Tier::Busy, 15.0), (Tier::Sweep, SWEEP_SECONDS as f64)];

struct Measured {
    first_page: Timings,
    cpu_seconds: f64,
}

pub async fn run(binary: &Path, verdict: &mut Verdict) -> Result<()> {
    let small = measure(binary, 10_000, 0, verdict).await?;
    let large = measure(binary, 100_000, 0, verdict).await?;
    let estate = measure(binary, 100_000, SMALL_CLUSTERS, verdict).await?;
    let slowdown = estate.first_page.percentile(50) / small.first_page.percentile(50);
    verdict.at_most("First page in the estate, as a multiple of that at 10,000", slowdown, 2.0);
    verdict.at_most(
        "CPU for ten times the queues, as a multiple",
        large.cpu_seconds / small.cpu_seconds,
        10.0,
    );
    Ok(())
}

async fn measure(binary: &Path, queues: usize, others: usize, verdict: &mut Verdict) -> Result<Measured> {
    println!(
        "\nSimulating {queues} queues on 3 nodes, beside {others} clusters of {SMALL_QUEUES} queues on 2..."
    );
    let (server, api) = serve(binary).await?;
    api.set("scrape.sweep-interval-seconds", SWEEP_SECONDS).await?;
    let (start, pid) = (Instant::now(), server.process.pid().as_raw());
    let (cluster, mut nodes) = simulate(&api, "large", 3, queues).await?;
    for number in 0..others {
        nodes.extend(simulate(&api, &format!("small-{number}"), 2, SMALL_QUEUES).await?.1);
    }
    wait::within(Duration::from_secs(300), "every cluster to be read", async || {
        cluster
            .get("/queues?limit=1")
            .await?
            .fits(&json!({"total": queues, "coverage": {"complete": true}}))?;
        let overview = api.get("/clusters").await?;
        ensure!(overview["items"].list()?.iter().all(|line| line["messageCount"].is_number()));
        Ok(())
    })
    .await?;
    println!("All were read after {:.1?}", start.elapsed());

    let mut page = Caller::connect(api.request(Method::GET, &cluster.path("/queues?limit=100")))?;
    let (began_at, cpu_before) = (Instant::now(), cpu_seconds(pid)?);
    let viewing = spawn_blocking(move || {
        let (mut pages, mut overviews) = (Timings::default(), Timings::default());
        while began_at.elapsed() < WINDOW {
            pages.take(|| page.call())?;
            if pages.count() % 10 == 0 {
                // A connection that is kept would be closed as idle in between.
                let mut overview = Caller::connect(api.request(Method::GET, "/clusters"))?;
                overviews.take(|| overview.call())?;
            }
            std::thread::sleep(Duration::from_millis(400));
        }
        anyhow::Ok((pages, overviews))
    });
    let ((first_page, overview), ended_at) = (viewing.await??, Instant::now());
    let cpu_seconds = cpu_seconds(pid)? - cpu_before;
    cluster.get("/queues?limit=1").await?["coverage"].fits(&json!({"complete": true}))?;

    println!("First page: {first_page}; overview: {overview}");
    println!(
        "With PostgreSQL, {:.0}% of a core; peak memory {:.0} MB",
        100.0 * cpu_seconds / WINDOW.as_secs_f64(),
        megabytes(pid, "VmHWM")?
    );
    for (tier, interval) in TIERS {
        let longest_gap = |node: &Simulator| {
            let polls = node.polls(tier).into_iter().filter(|at| (began_at..ended_at).contains(at));
            let times = Vec::from_iter([began_at].into_iter().chain(polls).chain([ended_at]));
            times.windows(2).map(|pair| (pair[1] - pair[0]).as_secs_f64()).fold(0.0, f64::max)
        };
        // On time means that no tick is missed.
        let longest = nodes.iter().map(longest_gap).fold(0.0, f64::max);
        verdict.below(
            &format!("Longest wait for a {tier:?} poll, due every {interval} s"),
            longest,
            interval * 1.5,
        );
    }
    Ok(Measured { first_page, cpu_seconds })
}
