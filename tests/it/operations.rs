//! Running it: outages, shutdowns, poolers and upgrades.

use std::net::Ipv4Addr;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use brokerdeck_tests::api::Api;
use brokerdeck_tests::cluster::{Cluster, registration};
use brokerdeck_tests::json::Json;
use brokerdeck_tests::pgbouncer::PgBouncer;
use brokerdeck_tests::ports::Port;
use brokerdeck_tests::postgres::Database;
use brokerdeck_tests::proxy::{Fault, Proxy};
use brokerdeck_tests::relay::Relay;
use brokerdeck_tests::server::{ADMIN_PASSWORD, Launch};
use brokerdeck_tests::stream::Stream;
use brokerdeck_tests::{http, wait};
use nix::sys::signal::Signal;
use serde_json::json;
use url::Url;

use crate::deck::{await_announced, poll_fast, watch};
use crate::scene::{all, to};
use crate::shared_brokers::sandbox_queue;

struct Probes(Port);

impl Probes {
    fn of(&self, launch: Launch) -> Launch {
        launch.flag("--metrics-listen", self.0.number.to_string())
    }

    /// Waits until it is alive, and `/readyz` says this.
    async fn await_answer(&self, expected: &str) -> Result<()> {
        let client = http::client().build()?;
        let get = |path| client.get(format!("http://127.0.0.1:{}/{path}", self.0.number)).send();
        wait::until(expected, async || {
            get("livez").await?.error_for_status()?;
            let ready = get("readyz").await?;
            ensure!(ready.status().is_success() == (expected == "ok"), "{ready:?}");
            json!(ready.text().await?).mentions(expected)
        })
        .await
    }
}

#[tokio::test]
async fn a_database_outage_fails_only_readiness_and_a_broker_outage_fails_nothing() -> Result<()> {
    let ((broker, queue), database) = (sandbox_queue("outage", 1).await?, Database::create().await?);
    let (mut url, front, api_port) = (Url::parse(&database.url)?, Port::reserve()?, Port::reserve()?);
    let (behind, password) = (url.port().context("no port")?, url.password().unwrap_or_default().to_owned());
    url.set_port(Some(front.number)).and(url.set_password(None)).ok();
    let restore = async || Relay::start((Ipv4Addr::LOCALHOST, front.number), behind).await;
    let probes = [Probes(Port::reserve()?), Probes(Port::reserve()?)];
    let await_both =
        async |answer| tokio::try_join!(probes[0].await_answer(answer), probes[1].await_answer(answer));
    let mut processes = Vec::new();
    for (role, probes) in ["api", "worker"].into_iter().zip(&probes) {
        let launch =
            (probes.of(Launch::on(&database, role)?).env("BROKERDECK_LISTEN", api_port.number.to_string()))
                .env("BROKERDECK_DATABASE_URL", url.as_str())
                .env("BROKERDECK_DATABASE_PASSWORD", &password);
        processes.push(launch.env("BROKERDECK_WAIT_FOR_DATABASE", "true").spawn()?);
    }
    await_both("waiting for the database").await?;
    let link = restore().await?;
    await_both("ok").await?;

    let (api, proxy) = (
        Api::sign_in(&format!("http://127.0.0.1:{}", api_port.number), ADMIN_PASSWORD).await?,
        Proxy::to(broker).await?,
    );
    poll_fast(&api).await?;
    let cluster = watch(&api, registration("shop", &[&proxy.url])).await?;
    let mut stream = Stream::open(&api, &[]).await?;
    proxy.inject(Fault::Disconnect);
    cluster.await_fit("/topology", json!({"nodes": [{"state": "down"}]})).await?;
    await_both("ok").await?;
    proxy.heal();

    drop(link);
    await_both("the database cannot be reached").await?;
    broker.jolokia.send(&queue, 4).await?;
    let _link = restore().await?;
    await_both("ok").await?;
    wait::until("the API", async || cluster.row(&queue).await).await?;
    await_announced(&mut stream, &cluster, &queue, 5).await.map(drop)
}

#[tokio::test]
async fn sigterm_ends_streams_and_hands_over_but_lets_a_change_finish() -> Result<()> {
    let ((broker, queue), (_, target)) =
        (sandbox_queue("drain", 3).await?, sandbox_queue("drain.target", 0).await?);
    let (database, proxy, probes) =
        (Database::create().await?, Proxy::to(broker).await?, Probes(Port::reserve()?));
    let mut leaving = probes.of(Launch::on(&database, "serve")?).start().await?;
    let api = Api::sign_in(&leaving.url, ADMIN_PASSWORD).await?;
    poll_fast(&api).await?;
    let cluster = watch(&api, registration("shop", &[&proxy.url])).await?;
    let staying = Launch::on(&database, "serve")?.start().await?;
    let (mut stream, successor) =
        (Stream::open(&api, &[]).await?, Cluster { api: api.at(&staying.url), ..cluster.clone() });

    proxy.inject_on("moveMessages(", Fault::Delay(Duration::from_secs(7)));
    let terminate = async {
        proxy.await_calls("moveMessages(", 1).await?;
        leaving.process.signal(Signal::SIGTERM)?;
        probes.await_answer("shutting down").await?;
        stream.end().await?;
        let handed_over = json!({"workers": [{"clusterIds": [cluster.id]}]});
        wait::until("the handover", async || successor.api.get("/status").await?.fits(&handed_over)).await
    };
    let selection = to(&target, all(&queue));
    let (reply, ()) = tokio::try_join!(cluster.try_change("/messages/move", &selection), terminate)?;
    reply.success()?.fits(&json!({"affectedCount": 3}))?;
    assert!(leaving.process.exit_within(wait::PATIENCE).await?.success());
    successor.await_row(&target, json!({"messageCount": 3})).await.map(drop)
}

#[tokio::test]
async fn a_transaction_mode_pooler_is_refused_or_bypassed() -> Result<()> {
    let database = Database::create().await?;
    let through = |pooler: &PgBouncer, role| {
        anyhow::Ok(Launch::on(&database, role)?.env("BROKERDECK_DATABASE_URL", &pooler.url))
    };
    for settings in
        ["pool_mode = statement", "pool_mode = transaction\nserver_round_robin = 1\nmin_pool_size = 3"]
    {
        let pooler = PgBouncer::start(&database, settings).await?;
        through(&pooler, "migrate")?.run(&[], "").await?.with(1, "set --database-direct-url")?;
    }
    for (mode, is_bypassed) in [("transaction", true), ("session", false)] {
        let pooler = PgBouncer::start(&database, &format!("pool_mode = {mode}")).await?;
        let mut launch = through(&pooler, "serve")?;
        if is_bypassed {
            through(&pooler, "worker")?.run(&[], "").await?.with(1, "transaction or statement mode")?;
            through(&pooler, "api")?
                .run(&["--database-direct-url", &pooler.url], "")
                .await?
                .with(1, "PostgreSQL itself")?;
            launch = launch.flag("--database-direct-url", &database.url);
        }
        let server = launch.start().await?;
        let status = Api::sign_in(&server.url, ADMIN_PASSWORD).await?.get("/status").await?;
        status.fits(&json!({"database": {"bypassesPooler": is_bypassed}, "workers": [{}]}))?;
    }
    Ok(())
}

#[tokio::test]
async fn a_newer_schema_is_used_until_its_floor_rises() -> Result<()> {
    let database = Database::create().await?;
    Launch::on(&database, "migrate")?.run(&[], "").await?.with(0, "")?;
    let later = "INSERT INTO refinery_schema_history SELECT 9000, 'later', applied_on, checksum FROM refinery_schema_history LIMIT 1";
    database.sql.batch_execute(later).await?;
    let mut running = Launch::on(&database, "serve")?.start().await?;
    Api::sign_in(&running.url, ADMIN_PASSWORD).await?;

    database.sql.batch_execute("UPDATE schema_floor SET version = 9000").await?;
    Launch::on(&database, "api")?
        .run(&["--wait-for-database"], "")
        .await?
        .with(1, "needs schema version 9000")?;
    assert_eq!(running.process.exit_within(wait::PATIENCE).await?.code(), Some(1));
    json!(running.process.stderr()).mentions("a later release")
}
