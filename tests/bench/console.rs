//! The console on a simulated cluster of 100,000 queues. Chromium does the measuring.

use std::path::Path;

use anyhow::Result;
use brokerdeck_tests::server::Standalone;
use brokerdeck_tests::simulator::simulate;
use tokio::process::Command;

use crate::verdict::Verdict;

pub async fn run(binary: &Path, verdict: &mut Verdict) -> Result<()> {
    println!("\nScrolling through 100,000 simulated queues...");
    let mut standalone = Standalone::new(Some(binary.to_owned()))?;
    let (server, api) = standalone.start().await?;
    let (cluster, _nodes) = simulate(&api, "large", 3, 100_000).await?;
    cluster.await_complete().await?;
    let mut browser = Command::new("npm");
    browser.args(["--silent", "--prefix", concat!(env!("CARGO_MANIFEST_DIR"), "/browser"), "run", "bench"]);
    browser.env("BENCH_URL", &server.url).env("BENCH_CLUSTER", &cluster.id);
    let status =
        browser.env("BENCH_PASSWORD", standalone.admin_password()?).kill_on_drop(true).status().await?;
    verdict.missed.extend((!status.success()).then(|| "The console".to_owned()));
    Ok(())
}
