//! Runs, canary replay, the trash and the restart gate.

mod edges;
mod gate;
mod replay;
mod runs;
mod trash;

use anyhow::{Result, ensure};
use brokerdeck_tests::cluster::Cluster;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::wait;
use serde_json::{Value, json};

/// Found in the call that moves a batch, and in no other.
const BATCH: &str = "moveMessage(long";

fn of_kind(kind: &str, mut selection: Value) -> Value {
    selection["kind"] = json!(kind);
    selection
}

/// Gives the run's path under the cluster.
async fn start_at(cluster: &Cluster, route: &str, request: &Value) -> Result<String> {
    let run = cluster.change(&format!("{route}?override=true"), request).await?;
    Ok(format!("/runs/{}", run["id"].text()?))
}

async fn start(cluster: &Cluster, request: &Value) -> Result<String> {
    start_at(cluster, "/runs", request).await
}

async fn await_end(cluster: &Cluster, run: &str) -> Result<Value> {
    wait::within(3 * wait::PATIENCE, "the run to end", async || {
        let run = cluster.get(run).await?;
        ensure!(run["endedAt"].is_string(), "{run}");
        Ok(run)
    })
    .await
}

async fn carry_out(cluster: &Cluster, request: &Value) -> Result<Value> {
    await_end(cluster, &start(cluster, request).await?).await
}

async fn await_done(cluster: &Cluster, run: &str, at_least: u64) -> Result<()> {
    wait::until("progress", async || {
        let run = cluster.get(run).await?;
        ensure!(run["counts"]["done"].as_u64() >= Some(at_least), "{run}");
        Ok(())
    })
    .await
}

/// A run that did all of `count` and nothing else.
fn whole(count: usize) -> Value {
    json!({"state": "completed", "counts": {"selected": count, "done": count, "untouched": 0}, "left": []})
}
