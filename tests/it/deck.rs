//! One `brokerdeck serve` on a database of its own, signed in and polling fast.

use anyhow::{Context, Result, ensure};
use brokerdeck_tests::api::{Api, Reply};
use brokerdeck_tests::cluster::{Cluster, registration};
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::postgres::Database;
use brokerdeck_tests::server::{ADMIN_PASSWORD, Launch, Server};
use brokerdeck_tests::stream::{Event, Stream};
use brokerdeck_tests::wait;
use reqwest::Method;
use serde_json::{Value, json};

pub const HA_INTERVAL: &str = "scrape.ha-interval-seconds";
pub const BUSY_INTERVAL: &str = "scrape.busy-interval-seconds";
pub const SWEEP_INTERVAL: &str = "scrape.sweep-interval-seconds";
pub const SMALL_NODE_QUEUES: &str = "scrape.small-node-queues";
pub const CALLS_PER_SECOND: &str = "broker.calls-per-second";
pub const EVIDENCE_INTERVAL: &str = "diagnosis.interval-seconds";
pub const BULK_CAP: &str = "safety.bulk-cap";
pub const SCAN_BUDGET: &str = "safety.scan-budget";

pub const USER_PASSWORD: &str = "a-users-password";
/// An interval that no test lasts.
pub const NEVER: u64 = 3600;

/// Text found in the body of every HA poll, and of no other call to a broker.
pub const HA_POLL: &str = "ReplicaSync";
/// The same for busy ticks and sweeps.
pub const LISTING: &str = "listQueues";

pub struct Deck {
    pub api: Api,
    pub server: Server,
    pub database: Database,
}

impl Deck {
    pub async fn start() -> Result<Self> {
        Self::with(&[]).await
    }

    pub async fn with(settings: &[(&str, u64)]) -> Result<Self> {
        let database = Database::create().await?;
        let server = Launch::on(&database, "serve")?.flag("--grpc-listen", "127.0.0.1:0").start().await?;
        let api = Api::sign_in(&server.url, ADMIN_PASSWORD).await?;
        poll_fast(&api).await?;
        for (key, value) in settings {
            api.set(key, *value).await?;
        }
        Ok(Self { api, server, database })
    }

    /// Starts a new process on the same database. The session carries over.
    pub async fn restart(&mut self) -> Result<()> {
        self.server = Launch::on(&self.database, "serve")?.start().await?;
        self.api = self.api.at(&self.server.url);
        Ok(())
    }

    /// Starts a second API node, and gives the same caller there.
    pub async fn another_api_node(&self) -> Result<(Server, Api)> {
        let server = Launch::on(&self.database, "api")?.start().await?;
        let api = self.api.at(&server.url);
        Ok((server, api))
    }

    /// Creates a user, and signs them in.
    pub async fn user(&self, name: &str, grants: Value) -> Result<(String, Api)> {
        let user = self
            .api
            .post("/users", json!({"username": name, "password": USER_PASSWORD, "grants": grants}))
            .await?;
        Ok((
            format!("/users/{}", user["id"].text()?),
            Api::sign_in_as(&self.server.url, name, USER_PASSWORD).await?,
        ))
    }

    pub async fn token(&self, grants: Value) -> Result<String> {
        self.api.new_token(grants).await
    }

    /// Registers `urls` as one cluster, and waits until all of it has been read.
    pub async fn watch(&self, urls: &[&str]) -> Result<Cluster> {
        watch(&self.api, registration(urls[0], urls)).await
    }

    pub async fn try_register(&self, registration: Value) -> Result<Reply> {
        self.api.send(Method::POST, "/clusters", registration).await
    }

    /// The connection test of a registration, which saves nothing.
    pub async fn probe(&self, registration: Value) -> Result<Value> {
        Ok(self.api.post("/clusters?dryRun=true", registration).await?["probe"].take())
    }
}

impl Drop for Deck {
    fn drop(&mut self) {
        show_log(&self.server);
    }
}

/// The test harness prints this only for a test that fails.
pub fn show_log(server: &Server) {
    println!("--- the log of {}\n{}", server.url, server.process.tail());
}

pub async fn poll_fast(api: &Api) -> Result<()> {
    api.set(HA_INTERVAL, 1).await?;
    api.set(BUSY_INTERVAL, 1).await?;
    api.set(CALLS_PER_SECOND, 20).await
}

pub async fn watch(api: &Api, registration: Value) -> Result<Cluster> {
    let cluster = Cluster::register(api, registration).await?;
    cluster.await_complete().await?;
    Ok(cluster)
}

/// Waits for `queue` to reach `depth`, but like the console, looks only when `stream` says to.
pub async fn await_announced(
    stream: &mut Stream,
    cluster: &Cluster,
    queue: &Queue,
    depth: u64,
) -> Result<Event> {
    loop {
        let event = stream.next("queues").await?;
        if cluster.row(queue).await?["messageCount"] == depth {
            return Ok(event);
        }
        ensure!(event.after < 3 * wait::PATIENCE, "{} never reached {depth}", queue.name);
    }
}

/// Waits until every node's notifications are arriving, which is the last call that an owner's start-up makes.
pub async fn await_listening(cluster: &Cluster) -> Result<()> {
    wait::until("the subscriptions", async || {
        let nodes = cluster.get("/events?limit=1").await?["nodes"].take();
        ensure!(nodes.list()?.iter().all(|node| node["listeningSince"].is_string()), "{nodes}");
        Ok(())
    })
    .await
}

/// The cluster's line in the overview.
pub async fn summary(cluster: &Cluster) -> Result<Value> {
    let overview = cluster.api.get("/clusters").await?;
    let line = overview["items"].list()?.iter().find(|line| line["id"] == cluster.id);
    line.cloned().context("the cluster is not in the overview")
}
