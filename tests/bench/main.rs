//! The benchmarks. Each prints its figures beside their targets.

mod caller;
mod clients;
mod console;
mod crowd;
mod estate;
mod events;
mod grid;
mod history;
mod large_pair;
mod population;
mod soak;
mod streams;
mod tap;
mod timings;
mod usage;
mod verdict;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use brokerdeck_tests::server;
use clap::{Parser, ValueEnum};

use self::Benchmark::*;
use self::large_pair::LargePair;
use self::verdict::Verdict;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Benchmark {
    /// The first page against Jolokia, registration, and memory
    Grid,
    /// A hundred users against one
    Crowd,
    /// A broker's CPU against the JMX exporter, and memory over time
    Soak,
    /// Simulated: 200 clusters, and 100,000 queues
    Estate,
    /// The console on 100,000 queues
    Console,
    /// 5,000 event streams
    Streams,
    /// 10,000 broker events a second
    Events,
    /// The client API on a million clients
    Clients,
    /// A day's chart
    History,
    /// What a tap costs a producer
    Tap,
}

/// Measures the release binary beside its baselines.
#[derive(Parser)]
struct Options {
    /// Run only these, separated by commas
    #[arg(long, value_delimiter = ',')]
    only: Vec<Benchmark>,
    /// The brokerdeck binary [default: the one built beside this program]
    #[arg(long)]
    binary: Option<PathBuf>,
    /// Queues on each of the two real brokers
    #[arg(long, default_value_t = 10_000)]
    queues: usize,
    #[command(flatten)]
    grid: grid::GridOptions,
    #[command(flatten)]
    soak: soak::SoakOptions,
    #[command(flatten)]
    clients: clients::ClientOptions,
    #[command(flatten)]
    history: history::HistoryOptions,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let Options { only, binary, queues, grid, soak, clients, history } = Options::parse();
    let (binary, verdict) = (&binary.map_or_else(server::binary, Ok)?, &mut Verdict::default());
    let is_wanted = |benchmark| only.is_empty() || only.contains(&benchmark);
    if is_wanted(History) {
        history::run(binary, history, verdict).await?;
    }
    if is_wanted(Tap) {
        tap::run(binary.clone()).await?;
    }
    if is_wanted(Clients) {
        clients::run(binary, clients, verdict).await?;
    }
    if is_wanted(Streams) {
        streams::run(binary, verdict).await?;
    }
    if is_wanted(Events) {
        events::run(binary, verdict).await?;
    }
    if is_wanted(Estate) {
        estate::run(binary, verdict).await?;
    }
    if is_wanted(Console) {
        console::run(binary, verdict).await?;
    }
    if [Grid, Crowd, Soak].into_iter().any(is_wanted) {
        let pair = LargePair::stage(queues).await?;
        if is_wanted(Grid) {
            grid::run(binary, &pair, grid, verdict).await?;
        }
        if is_wanted(Crowd) {
            crowd::run(binary, &pair, verdict).await?;
        }
        if is_wanted(Soak) {
            soak::run(binary, &pair, soak, verdict).await?;
        }
    }
    ensure!(verdict.missed.is_empty(), "these targets were missed: {}", verdict.missed.join("; "));
    Ok(())
}
