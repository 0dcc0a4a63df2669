//! The PostgreSQL that `serve` runs for itself, through kills, hangs and reboots.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::Command;

use anyhow::{Context, Result};
use brokerdeck_tests::cluster::{Cluster, registration};
use brokerdeck_tests::guardian::Watch;
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::process::Process;
use brokerdeck_tests::server::{Launch, Standalone, binary};
use brokerdeck_tests::wait;
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use reqwest::Method;
use serde_json::json;

use crate::deck::{poll_fast, watch};
use crate::shared_brokers::{frozen, sandbox_queue};

/// The process id that the private PostgreSQL has written into its own directory.
fn postgres_of(standalone: &Standalone) -> Result<Pid> {
    let file = fs::read_to_string(standalone.data_dir.join("postgres/data/postmaster.pid"))?;
    let pid = file.lines().next().context("the file is empty")?;
    Ok(Pid::from_raw(pid.parse()?))
}

#[tokio::test]
async fn the_private_database_survives_kill_9_of_the_server_and_of_postgres() -> Result<()> {
    let (broker, queue) = sandbox_queue("durable", 1).await?;
    let mut standalone = Standalone::new(None)?;
    let (mut server, api) = standalone.start().await?;
    poll_fast(&api).await?;
    let id = watch(&api, registration("durable", &[&broker.url])).await?.id;

    for (kill_postgres_too, depth) in [(false, 2), (true, 3)] {
        let _orphan = Watch::new(postgres_of(&standalone)?, Signal::SIGQUIT)?;
        if kill_postgres_too {
            server.process.signal(Signal::SIGSTOP)?;
            kill(postgres_of(&standalone)?, Signal::SIGKILL)?;
        }
        server.process.end(Signal::SIGKILL).await?;
        broker.jolokia.send(&queue, 1).await?;

        // A fresh figure shows that the stored broker password can still be decrypted.
        let api;
        (server, api) = standalone.start().await?;
        Cluster { api, id: id.clone() }
            .await_row(&queue, json!({"messageCount": depth, "stale": false}))
            .await?;
    }

    assert!(server.process.end(Signal::SIGINT).await?.success());
    assert!(postgres_of(&standalone).is_err(), "PostgreSQL stops with the server");
    Ok(())
}

#[tokio::test]
async fn a_data_directory_is_private_and_serves_one_process() -> Result<()> {
    let mut standalone = Standalone::new(None)?;
    let (_server, api) = standalone.start().await?;
    for secret in ["secret-key", "admin-password"] {
        assert_eq!(
            fs::metadata(standalone.data_dir.join(secret))?.permissions().mode() & 0o077,
            0,
            "{secret}"
        );
    }

    let mut second = standalone.launch.spawn()?;
    assert!(!second.exit_within(wait::PATIENCE).await?.success());
    api.get("/clusters").await.map(drop)
}

#[tokio::test]
async fn a_database_that_hangs_is_reported_and_one_that_dies_is_restarted() -> Result<()> {
    let mut standalone = Standalone::new(None)?;
    let (_server, api) = standalone.start().await?;
    let postgres = postgres_of(&standalone)?;
    let children = fs::read_to_string(format!("/proc/{postgres}/task/{postgres}/children"))?;
    let family = children.split_whitespace().filter_map(|pid| pid.parse().ok()).map(Pid::from_raw);
    let family: Vec<_> = family.chain([postgres]).collect();
    let signal_all = |signal| family.iter().for_each(|pid| kill(*pid, signal).unwrap_or_default());

    signal_all(Signal::SIGSTOP);
    let reply = api.request(Method::GET, "/clusters").timeout(wait::PATIENCE).send().await;
    signal_all(Signal::SIGKILL);
    assert_eq!(reply?.status(), 503);
    wait::until("the database to come back", async || api.get("/clusters").await).await.map(drop)
}

#[tokio::test]
async fn a_process_id_that_is_someone_elses_after_a_reboot_is_left_alone() -> Result<()> {
    let mut standalone = Standalone::new(None)?;
    let (mut server, _) = standalone.start().await?;
    let pid_file = standalone.data_dir.join("postgres/data/postmaster.pid");
    let (pid, recorded) = (postgres_of(&standalone)?, fs::read_to_string(&pid_file)?);
    let owner = fs::metadata(&pid_file)?.uid();
    server.process.end(Signal::SIGINT).await?;

    let mut bystander =
        Process::spawn("bystander", Command::new("sleep").arg("300").uid(owner), Signal::SIGKILL)?;
    fs::write(&pid_file, recorded.replacen(&pid.to_string(), &bystander.pid().to_string(), 1))?;
    let (_server, api) = standalone.start().await?;
    api.get("/clusters").await?;
    assert_eq!(bystander.exit_status()?, None);
    Ok(())
}

#[tokio::test]
async fn a_backup_of_a_running_server_restores_into_a_new_data_directory() -> Result<()> {
    let (mut old, mut new) = (Standalone::new(None)?, Standalone::new(None)?);
    let (_server, api) = old.start().await?;
    let cluster = watch(&api, registration("shop", &[&frozen().await?.url])).await?;
    let dump = old.data_dir.join("backup").display().to_string();
    let run = async |command, on: &Standalone, file: &str| {
        Launch::new(&binary()?, command).flag("--data-dir", &on.data_dir).run(&[file], "").await
    };
    run("backup", &old, &dump).await?.with(0, "secret key")?;
    run("restore", &old, &dump).await?.with(1, "already holds a database")?;
    run("restore", &new, &old.data_dir.join("secret-key").display().to_string())
        .await?
        .with(1, "cannot restore")?;
    run("restore", &new, &dump).await?.with(0, "Restored")?;

    fs::copy(old.data_dir.join("secret-key"), new.data_dir.join("secret-key"))?;
    let server = new.launch.start().await?;
    let restored = Cluster { api: api.at(&server.url), ..cluster };
    restored.live(&Queue::anycast("orders")).await?.fits(&json!({"nodes": [{"fault": null}]}))
}
