//! The benchmarks. docs/performance.md explains their method. The run fails if a target is missed.

mod caller;
mod clients;
mod grid;
mod population;
mod timings;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use brokerdeck_tests::server;
use clap::{Parser, ValueEnum};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Benchmark {
    Grid,
    Clients,
}

/// Measures the queue grid against Jolokia, and the client API on a million clients.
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
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let Options { only, binary, grid, clients } = Options::parse();
    let (binary, mut is_met) = (binary.map_or_else(server::binary, Ok)?, true);
    if only != Some(Benchmark::Clients) {
        is_met &= grid::run(binary.clone(), grid).await?;
    }
    if only != Some(Benchmark::Grid) {
        is_met &= clients::run(&binary, clients).await?;
    }
    ensure!(is_met, "a target was missed");
    Ok(())
}
