//! Faults under load. Nothing may be lost, doubled or misreported, and nobody steps in to mend anything.

mod installation;
mod load;

use std::time::Duration;

use anyhow::Result;
use brokerdeck_tests::proxy::Fault;
use brokerdeck_tests::server::Launch;
use brokerdeck_tests::wait;
use nix::sys::signal::Signal;
use serde_json::json;

use self::installation::Installation;

#[tokio::test]
async fn each_role_is_killed_and_frozen() -> Result<()> {
    let (mut site, load) = Installation::under_load("faults.roles").await?;
    for (signal, limit) in [(Signal::SIGKILL, 5), (Signal::SIGSTOP, 20)] {
        let (owner, other) = site.owner_and_other().await?;
        site.workers[owner].server.process.signal(signal)?;
        site.api_nodes[0].server.process.signal(signal)?;
        site.await_owner(other, Duration::from_secs(limit)).await?;
        load.await_progress().await?;
        for member in [&mut site.workers[owner], &mut site.api_nodes[0]] {
            match signal {
                Signal::SIGSTOP => member.server.process.signal(Signal::SIGCONT)?,
                _ => member.restart(signal).await?,
            }
        }
        load.await_progress().await?;
    }
    load.finish().await
}

#[tokio::test]
async fn the_database_is_cut_off_and_crashes_and_then_everything_is_restarted_in_turn() -> Result<()> {
    let (mut site, load) = Installation::under_load("faults.database").await?;
    let cut = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()";
    for _ in 0..2 {
        site.database.sql.execute(cut, &[]).await?;
        load.await_progress().await?;
    }
    site.postgres.crash_and_restart(&mut site.database).await?;
    load.await_progress().await?;

    let other_key = "YW5vdGhlciBpbnN0YWxsYXRpb24ncyAzMiBieXRlcyE=";
    for role in ["api", "worker"] {
        let stranger = Launch::on(&site.database, role)?.env("BROKERDECK_SECRET_KEY", other_key);
        stranger.run(&[], "").await?.with(1, "BROKERDECK_SECRET_KEY")?;
    }
    for member in site.workers.iter_mut().chain(&mut site.api_nodes) {
        member.restart(Signal::SIGTERM).await?;
    }
    load.await_progress().await?;
    load.finish().await
}

#[tokio::test]
async fn a_broker_hangs_drips_and_answers_with_garbage_or_without_end() -> Result<()> {
    let (site, load) = Installation::under_load("faults.broker").await?;
    site.cluster.api.set("broker.max-reply-megabytes", 8).await?;
    site.cluster.api.set("broker.timeout-seconds", 5).await?;
    let garbage = [r#"<html>502</html>"#, r#"[{"status":200,"value":7}]"#].map(Fault::Answer);
    for fault in [Fault::Hang, Fault::Trickle, Fault::Flood(4096)].into_iter().chain(garbage) {
        site.proxy.inject(fault);
        site.cluster.await_row(&load.still, json!({"stale": true, "messageCount": load::STILL})).await?;
        // Long enough for a run to have tried again several times.
        site.proxy.await_calls("", 3).await?;
        site.proxy.heal();
        wait::until("fresh figures", async || {
            site.cluster.await_row(&load.still, json!({"stale": false})).await
        })
        .await?;
        load.await_progress().await?;
    }
    load.finish().await
}
