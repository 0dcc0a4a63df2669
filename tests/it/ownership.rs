//! Two API nodes and two workers as separate processes: who owns what, as workers come and go.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use brokerdeck_tests::api::Api;
use brokerdeck_tests::broker::Broker;
use brokerdeck_tests::cluster::{Cluster, registration};
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::postgres::Database;
use brokerdeck_tests::proxy::{Fault, Proxy};
use brokerdeck_tests::server::{ADMIN_PASSWORD, Launch, Server};
use brokerdeck_tests::stream::Stream;
use brokerdeck_tests::wait;
use nix::sys::signal::Signal;
use serde_json::json;

use crate::deck::{HA_POLL, LISTING, await_announced, poll_fast, show_log, summary, watch};
use crate::shared_brokers::sandbox_queue;

/// The tables that only a cluster's owner writes.
const OBSERVATIONS: [&str; 5] = ["broker_state", "cluster_state", "queue_source", "queue_snapshot", "queue"];

struct Worker {
    server: Server,
    /// Each signs in to PostgreSQL under its own name, which tells their writes apart.
    role: String,
}

/// Clusters that all hold `queue`, since each is the same broker behind a proxy of its own.
struct Fleet {
    workers: Vec<Worker>,
    api_nodes: [Server; 2],
    clusters: Vec<Cluster>,
    proxies: Vec<Proxy>,
    broker: &'static Broker,
    queue: Queue,
    database: Database,
}

impl Fleet {
    async fn start(queue_name: &str, clusters: usize) -> Result<Self> {
        let (broker, queue) = sandbox_queue(queue_name, 1).await?;
        let database = Database::create().await?;
        let start_api = async || Launch::on(&database, "api")?.start().await;
        let api_nodes = tokio::try_join!(start_api(), start_api())?.into();
        let mut fleet =
            Self { workers: vec![], api_nodes, clusters: vec![], proxies: vec![], broker, queue, database };
        let api = Api::sign_in(&fleet.api_nodes[0].url, ADMIN_PASSWORD).await?;
        poll_fast(&api).await?;
        fleet.add_worker().await?;
        fleet.add_worker().await?;
        for _ in 0..clusters {
            let proxy = Proxy::to(broker).await?;
            fleet.clusters.push(watch(&api, registration(&proxy.url, &[&proxy.url])).await?);
            fleet.proxies.push(proxy);
        }
        Ok(fleet)
    }

    async fn add_worker(&mut self) -> Result<()> {
        let (role, url) = self.database.new_role().await?;
        let server =
            Launch::on(&self.database, "worker")?.env("BROKERDECK_DATABASE_URL", url).start().await?;
        self.workers.push(Worker { server, role });
        Ok(())
    }

    /// How many clusters each worker's address has a claim on.
    async fn shares(&self) -> Result<Vec<usize>> {
        let claims = self.database.sql.query("SELECT address FROM cluster_claim", &[]).await?;
        let share =
            |url: &str| claims.iter().filter(|claim| claim.get::<_, Option<&str>>(0) == Some(url)).count();
        Ok(self.workers.iter().map(|worker| share(&worker.server.url)).collect())
    }

    async fn await_shares(&self, limit: Duration, expected: &[usize]) -> Result<()> {
        wait::within(limit, &format!("shares of {expected:?}"), async || {
            let shares = self.shares().await?;
            ensure!(shares == expected, "they are {shares:?}");
            Ok(())
        })
        .await
    }

    async fn epochs(&self) -> Result<i64> {
        Ok(self.database.sql.query_one("SELECT sum(epoch)::bigint FROM cluster_claim", &[]).await?.get(0))
    }

    /// In a fleet with one cluster, moves its owner to the front of `workers`.
    async fn put_owner_first(&mut self) -> Result<()> {
        let owner = self.shares().await?.iter().position(|&share| share == 1).context("nobody owns it")?;
        self.workers.swap(0, owner);
        Ok(())
    }

    /// For each cluster and each API node, a view of the one through the other, with a stream.
    async fn viewers(&self) -> Result<Vec<(Cluster, Stream)>> {
        let mut viewers = Vec::new();
        for cluster in &self.clusters {
            for node in &self.api_nodes {
                let view = Cluster { api: cluster.api.at(&node.url), id: cluster.id.clone() };
                let stream = Stream::open(&view.api, &[("clusterId", &cluster.id)]).await?;
                viewers.push((view, stream));
            }
        }
        Ok(viewers)
    }

    /// Sends a message, and checks that every viewer is told of it.
    async fn assert_reporting(&self, viewers: &mut [(Cluster, Stream)]) -> Result<()> {
        viewers.iter_mut().for_each(|(_, stream)| drop(stream.take()));
        let depth = self.broker.jolokia.depth(&self.queue).await? + 1;
        self.broker.jolokia.send(&self.queue, 1).await?;
        for (view, stream) in viewers {
            await_announced(stream, view, &self.queue, depth).await?;
        }
        Ok(())
    }
}

impl Drop for Fleet {
    fn drop(&mut self) {
        self.api_nodes.iter().chain(self.workers.iter().map(|worker| &worker.server)).for_each(show_log);
    }
}

#[tokio::test]
async fn clusters_spread_evenly_and_are_handed_over_on_shutdown() -> Result<()> {
    let mut fleet = Fleet::start("handed-over", 4).await?;
    fleet.await_shares(wait::PATIENCE, &[2, 2]).await?;
    let mut viewers = fleet.viewers().await?;

    assert!(fleet.workers[0].server.process.end(Signal::SIGTERM).await?.success());
    // Sooner than the ten seconds after which a silent worker would lose its locks anyway.
    fleet.await_shares(Duration::from_secs(8), &[0, 4]).await?;
    fleet.assert_reporting(&mut viewers).await?;

    fleet.add_worker().await?;
    fleet.await_shares(wait::PATIENCE, &[0, 2, 2]).await?;
    let epochs = fleet.epochs().await?;
    fleet.assert_reporting(&mut viewers).await?;
    fleet.proxies[0].await_calls(HA_POLL, 4).await?;
    assert_eq!(fleet.epochs().await?, epochs, "an even spread stays put");
    Ok(())
}

#[tokio::test]
async fn a_killed_workers_clusters_move_and_both_api_nodes_keep_reporting() -> Result<()> {
    let mut fleet = Fleet::start("orphaned", 2).await?;
    fleet.await_shares(wait::PATIENCE, &[1, 1]).await?;
    let mut viewers = fleet.viewers().await?;
    let epochs = fleet.epochs().await?;

    fleet.workers[0].server.process.end(Signal::SIGKILL).await?;
    // Asked at once, so one of these is addressed to the dead worker.
    for cluster in &fleet.clusters {
        cluster.live(&fleet.queue).await?.fits(&json!({"nodes": [{"queue": {"messageCount": 1}}]}))?;
    }
    assert_eq!((fleet.shares().await?, fleet.epochs().await?), (vec![0, 2], epochs + 1));
    fleet.assert_reporting(&mut viewers).await
}

#[tokio::test]
async fn a_frozen_owner_is_replaced_and_commits_nothing_when_it_wakes() -> Result<()> {
    let mut fleet = Fleet::start("fenced", 1).await?;
    fleet.put_owner_first().await?;
    let mut viewers = fleet.viewers().await?;
    let Fleet { workers, clusters, proxies, database, .. } = &fleet;
    let (old_owner, cluster, proxy) = (&workers[0], &clusters[0], &proxies[0]);
    record_writers(database).await?;

    // It freezes with a listing on its way, which will be out of date when it is read.
    proxy.inject_on(LISTING, Fault::Delay(Duration::from_secs(2)));
    proxy.await_calls(LISTING, 1).await?;
    old_owner.server.process.signal(Signal::SIGSTOP)?;
    proxy.heal();

    cluster.live(&fleet.queue).await?.fits(&json!({"nodes": [{"queue": {"messageCount": 1}}]}))?;
    assert_eq!(fleet.shares().await?, [0, 1], "the live read waited out the takeover");
    database.sql.batch_execute("DELETE FROM rig.writer").await?;
    fleet.assert_reporting(&mut viewers).await?;

    old_owner.server.process.signal(Signal::SIGCONT)?;
    let rejoined =
        "SELECT FROM pg_locks JOIN pg_stat_activity USING (pid) WHERE locktype = 'advisory' AND usename = $1";
    wait::until("the old owner to rejoin", async || {
        database.sql.query(rejoined, &[&old_owner.role]).await?.pop().context("it holds no lock")
    })
    .await?;
    proxy.await_calls(LISTING, 3).await?;
    let writers = database.sql.query("SELECT DISTINCT role FROM rig.writer", &[]).await?;
    assert_eq!(writers.iter().map(|row| row.get(0)).collect::<Vec<&str>>(), [&workers[1].role]);
    cluster.row(&fleet.queue).await?.fits(&json!({"messageCount": 2, "stale": false}))
}

#[tokio::test]
async fn an_owner_that_still_holds_its_lock_commits_nothing_under_another_epoch() -> Result<()> {
    let fleet = Fleet::start("superseded", 1).await?;
    let sql = &fleet.database.sql;
    record_writers(&fleet.database).await?;

    // As a successor would, but the owner has no lost connection to warn it: only the fence can.
    let raise = "UPDATE cluster_claim SET epoch = epoch + 1 RETURNING epoch";
    let foreign: i64 = sql.query_one(raise, &[]).await?.get(0);
    let first_write = wait::until("a write", async || {
        let first = sql.query_one("SELECT min(epoch) FROM rig.writer WHERE epoch >= $1", &[&foreign]).await?;
        first.get::<_, Option<i64>>(0).context("there was none")
    });
    assert_eq!(first_write.await?, foreign + 1, "it must claim the cluster again before it writes");
    Ok(())
}

/// Makes PostgreSQL note who commits each change to [`OBSERVATIONS`], and under which epoch, in `rig.writer`.
async fn record_writers(database: &Database) -> Result<()> {
    let recorder = "CREATE SCHEMA rig;
        CREATE TABLE rig.writer (role text, epoch bigint);
        CREATE FUNCTION rig.note() RETURNS trigger LANGUAGE plpgsql
            AS 'BEGIN INSERT INTO rig.writer SELECT session_user, epoch FROM cluster_claim; RETURN NULL; END'";
    database.sql.batch_execute(recorder).await?;
    for table in OBSERVATIONS {
        let trigger = format!(
            "CREATE TRIGGER note AFTER INSERT OR UPDATE OR DELETE ON {table} FOR EACH ROW EXECUTE FUNCTION rig.note()"
        );
        database.sql.batch_execute(&trigger).await?;
    }
    Ok(())
}

#[tokio::test]
async fn with_no_worker_left_the_figures_turn_stale_and_say_why() -> Result<()> {
    let mut fleet = Fleet::start("unwatched", 1).await?;
    let mut stream = Stream::open(&fleet.clusters[0].api, &[("topics", "health")]).await?;
    for worker in &mut fleet.workers {
        worker.server.process.end(Signal::SIGKILL).await?;
    }

    let cluster = &fleet.clusters[0];
    let unwatched = json!({"health": "critical", "problems": [{"kind": "notMonitored"}]});
    // No worker is left to announce this, yet an open console has to learn of it.
    while summary(cluster).await?.fits(&unwatched).is_err() {
        stream.next("health").await?;
    }
    cluster.await_row(&fleet.queue, json!({"messageCount": 1, "stale": true})).await.map(drop)
}
