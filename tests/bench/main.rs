//! The benchmarks. docs/performance.md explains their method. The run fails if a target is missed.

mod caller;
mod clients;
mod grid;
mod history;
mod population;
mod tap;
mod timings;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use brokerdeck_tests::server;
use clap::{Parser, ValueEnum};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Benchmark {
    Grid,
    Clients,
    History,
    Tap,
}

/// Measures the queue grid against Jolokia, the client API on a million clients, a day of history, and what a tap costs.
#[derive(Parser)]
struct Options {
    /// Run this one alone
    #[arg(long)]
    only: Option<Benchmark>,
    /// The brokerdeck binary [default: the one built beside this program]
    #[arg(long)]
    binary: Option<PathBuf>,
    #[command(flatten)]
    grid: grid::GridOptions,
    #[command(flatten)]
    clients: clients::ClientOptions,
    #[command(flatten)]
    history: history::HistoryOptions,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let Options { only, binary, grid, clients, history } = Options::parse();
    let (binary, mut is_met) = (binary.map_or_else(server::binary, Ok)?, true);
    let is_wanted = |benchmark| only.is_none_or(|only| only == benchmark);
    if is_wanted(Benchmark::Grid) {
        is_met &= grid::run(binary.clone(), grid).await?;
    }
    if is_wanted(Benchmark::Clients) {
        is_met &= clients::run(&binary, clients).await?;
    }
    if is_wanted(Benchmark::History) {
        is_met &= history::run(&binary, history).await?;
    }
    if is_wanted(Benchmark::Tap) {
        tap::run(binary).await?;
    }
    ensure!(is_met, "a target was missed");
    Ok(())
}
