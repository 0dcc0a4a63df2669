//! Brokerdeck on a real cluster with real traffic: a replicated pair and a second live node.

mod shop;

use std::fs;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use brokerdeck_tests::api::Api;
use brokerdeck_tests::broker::{self, Broker, Role};
use brokerdeck_tests::cluster::{Cluster, registration};
use brokerdeck_tests::server::{ADMIN_USERNAME, Server, Standalone};
use brokerdeck_tests::simulator::simulate;
use clap::Parser;
use reqwest::Method;
use serde_json::json;
use tokio::signal::unix::{SignalKind, signal};

/// Starts brokers, traffic and Brokerdeck on loopback. Ctrl-C stops them and removes their files.
#[derive(Parser)]
struct Options {
    /// Where the console listens; port 0 picks a free one
    #[arg(long, default_value = "127.0.0.1:8080")]
    listen: SocketAddr,
    /// Leave registering the cluster to you
    #[arg(long)]
    no_register: bool,
    /// Add a simulated cluster of three nodes with this many queues
    #[arg(long, value_name = "QUEUES")]
    simulate: Option<usize>,
    /// The brokerdeck binary [default: the one built beside this program]
    #[arg(long)]
    binary: Option<PathBuf>,
    /// A file that gets the addresses and passwords as JSON, once everything is up
    #[arg(long)]
    ready_file: Option<PathBuf>,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let options = Options::parse();
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    // Dropping `run` at any point stops whatever it has started so far.
    tokio::select! {
        failure = run(options) => failure,
        _ = interrupt.recv() => Ok(()),
        _ = terminate.recv() => Ok(()),
    }
}

async fn run(options: Options) -> Result<()> {
    // The server comes first, so that a busy port is reported before the slow part.
    println!("Starting Brokerdeck and its PostgreSQL...");
    let mut standalone = Standalone::new(options.binary)?;
    standalone.launch =
        standalone.launch.flag("--listen", options.listen.to_string()).flag("--grpc-listen", "127.0.0.1:0");
    if options.listen.port() != 0 && !options.listen.ip().is_unspecified() {
        standalone.launch = standalone.launch.flag("--public-url", format!("http://{}", options.listen));
    }
    let (mut server, api) = standalone.start().await?;
    let password = standalone.admin_password()?;

    println!("Starting three Artemis {} brokers...", broker::Release::chosen()?);
    let brokers = start_brokers().await?;
    println!("Starting producers and consumers...");
    let _traffic = shop::open(&brokers[0], &brokers[2]).await?;
    if !options.no_register {
        register(&api, &brokers).await?;
    }

    let _simulated = match options.simulate {
        Some(queues) => Some(simulate(&api, "simulated", 3, queues).await?),
        None => None,
    };
    print_directions(&server, &password, &brokers)?;
    if let Some(path) = &options.ready_file {
        write_ready_file(path, &server.url, &password, &brokers)?;
    }
    let status = server.process.exit().await?;
    bail!("Brokerdeck ended ({status}):\n{}", server.process.tail())
}

async fn start_brokers() -> Result<[Broker; 3]> {
    Broker::cluster([("east", Role::Primary), ("east-backup", Role::Backup), ("west", Role::Unreplicated)])
        .await
}

async fn register(api: &Api, brokers: &[Broker]) -> Result<()> {
    let urls: Vec<_> = brokers.iter().map(|broker| broker.url.as_str()).collect();
    let cluster = Cluster::register(api, registration("shop-production", &urls)).await?;
    cluster.await_complete().await?;
    api.send(Method::PUT, "/settings/capture.broker-role", json!({"value": "amq"})).await?.success()?;
    let capture = json!({"pattern": "orders.placed, payments.refunds", "durationSeconds": 12 * 3600, "ringBytes": 2 << 20});
    api.post(&cluster.path("/captures"), capture).await?;
    let [requests, replies] = shop::QUOTES;
    let expectation = json!({"requestAddress": requests, "replyAddress": replies, "deadlineMillis": 2000, "ringBytes": 2 << 20});
    api.post(&cluster.path("/expectations"), expectation).await.map(drop)
}

fn print_directions(server: &Server, password: &str, brokers: &[Broker]) -> Result<()> {
    let (url, grpc) = (&server.url, server.grpc_address()?);
    println!("\n  Open     {url}\n  Sign in  {ADMIN_USERNAME} / {password}\n  gRPC     {grpc}\n");
    println!("  Brokers ({} / {}). Kill the first to watch a failover.", broker::USERNAME, broker::PASSWORD);
    for broker in brokers {
        println!("    {:<12} {}  pid {}", broker.name, broker.url, broker.pid().unwrap_or_default());
    }
    println!("\nCtrl-C stops everything.");
    Ok(())
}

/// Written by a rename, so that whoever waits for the file never reads half of it.
fn write_ready_file(path: &Path, url: &str, password: &str, brokers: &[Broker]) -> Result<()> {
    let brokers: Vec<_> = brokers
        .iter()
        .map(|broker| json!({"name": broker.name, "url": broker.url, "pid": broker.pid()}))
        .collect();
    let ready = json!({
        "url": url,
        "username": ADMIN_USERNAME,
        "password": password,
        "brokerUsername": broker::USERNAME,
        "brokerPassword": broker::PASSWORD,
        "brokers": brokers,
        "deepestQueue": shop::BACKLOG,
    });
    let partial = path.with_added_extension("partial");
    fs::write(&partial, ready.to_string())?;
    Ok(fs::rename(partial, path)?)
}
