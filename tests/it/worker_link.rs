//! The gRPC link from an API node to a worker: who may use it, and over what.

use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use brokerdeck_tests::api::{Api, Reply};
use brokerdeck_tests::certificates::Authority;
use brokerdeck_tests::cluster::registration;
use brokerdeck_tests::guardian::scratch_dir;
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::postgres::Database;
use brokerdeck_tests::proxy::Proxy;
use brokerdeck_tests::server::{ADMIN_PASSWORD, Launch};
use brokerdeck_tests::wait;
use reqwest::Method;
use serde_json::json;

use crate::deck::{poll_fast, watch};
use crate::shared_brokers::frozen;

fn pem_file(text: &str) -> Result<PathBuf> {
    let path = scratch_dir("pem")?.join("file.pem");
    fs::write(&path, text)?;
    Ok(path)
}

fn other_key() -> String {
    BASE64_STANDARD.encode([7; 32])
}

/// Starts an API node, and has it ask a worker to test `proxy`.
async fn probe_through(mut api_node: Launch, proxy: &Proxy) -> Result<Reply> {
    let server = api_node.start().await?;
    let api = Api::sign_in(&server.url, ADMIN_PASSWORD).await?;
    api.send(Method::POST, "/clusters?dryRun=true", registration("probed", &[&proxy.url])).await
}

#[tokio::test]
async fn the_link_runs_over_tls_and_checks_the_workers_certificate() -> Result<()> {
    let (database, authority, proxy) =
        (Database::create().await?, Authority::new()?, Proxy::to(frozen().await?).await?);
    let identity = authority.issue()?;
    let worker = Launch::on(&database, "worker")?
        .flag("--worker-tls-cert", pem_file(&identity.certificate)?)
        .flag("--worker-tls-key", pem_file(&identity.key)?)
        .start()
        .await?;
    assert!(worker.url.starts_with("https://"), "{}", worker.url);
    let trusting = |authority: &Authority| -> Result<Launch> {
        Ok(Launch::on(&database, "api")?.flag("--worker-tls-ca", pem_file(&authority.certificate())?))
    };

    probe_through(trusting(&Authority::new()?)?, &proxy).await?.problem("worker-unavailable")?;
    assert_eq!(proxy.calls().len(), 0);

    let api_node = trusting(&authority)?.start().await?;
    let api = Api::sign_in(&api_node.url, ADMIN_PASSWORD).await?;
    poll_fast(&api).await?;
    let cluster = watch(&api, registration("secured", &[&proxy.url])).await?;
    cluster.live(&Queue::anycast("orders")).await?.fits(&json!({"nodes": [{"queue": {"messageCount": 40}}]}))
}

#[tokio::test]
async fn a_process_with_another_secret_key_does_not_start() -> Result<()> {
    let database = Database::create().await?;
    let _first = Launch::on(&database, "api")?.start().await?;
    for role in ["api", "worker"] {
        let mut process = Launch::on(&database, role)?.env("BROKERDECK_SECRET_KEY", other_key()).spawn()?;
        assert!(!process.exit_within(wait::PATIENCE).await?.success());
        assert!(process.stderr().contains("BROKERDECK_SECRET_KEY"), "{}", process.tail());
    }
    Ok(())
}

#[tokio::test]
async fn a_worker_refuses_an_api_node_of_another_installation() -> Result<()> {
    let (ours, theirs, proxy) =
        (Database::create().await?, Database::create().await?, Proxy::to(frozen().await?).await?);
    let our_worker = Launch::on(&ours, "worker")?.start().await?;
    let their =
        |role| -> Result<Launch> { Ok(Launch::on(&theirs, role)?.env("BROKERDECK_SECRET_KEY", other_key())) };
    // Their worker advertises the wrong address, so their API node calls ours.
    let _their_worker = their("worker")?.flag("--worker-advertise", &our_worker.url).start().await?;

    probe_through(their("api")?, &proxy).await?.problem("worker-unavailable")?.mentions("key")?;
    assert_eq!(proxy.calls().len(), 0);
    probe_through(Launch::on(&ours, "api")?, &proxy).await?.success().map(drop)
}
