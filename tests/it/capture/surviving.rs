//! Captures through outages, and producers through captures.

use std::net::Ipv4Addr;

use anyhow::{Context, Result, ensure};
use brokerdeck_tests::api::Api;
use brokerdeck_tests::broker::{Broker, Role};
use brokerdeck_tests::clients::{Message, Protocol, noise};
use brokerdeck_tests::cluster::registration;
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::ports::Port;
use brokerdeck_tests::postgres::Database;
use brokerdeck_tests::relay::Relay;
use brokerdeck_tests::server::{ADMIN_PASSWORD, Launch, Server};
use brokerdeck_tests::wait;
use nix::sys::signal::Signal;
use serde_json::json;
use url::Url;

use super::{Capture, await_none_under, name_role, names_under, prefix};
use crate::deck::{poll_fast, watch};
use crate::shared_brokers::sandbox_queue;

/// An API node, whose worker comes and goes.
async fn api_node() -> Result<(Database, Server, Api)> {
    let database = Database::create().await?;
    let server = Launch::on(&database, "api")?.start().await?;
    let api = Api::sign_in(&server.url, ADMIN_PASSWORD).await?;
    poll_fast(&api).await?;
    name_role(&api, "amq").await?;
    Ok((database, server, api))
}

#[tokio::test]
async fn thirty_thousand_consumed_at_once_are_captured_exactly_once_through_an_outage_and_a_kill()
-> Result<()> {
    let ((broker, queue), (database, _server, api)) =
        tokio::try_join!(sandbox_queue("capture.once", 0), api_node())?;
    let (mut url, front) = (Url::parse(&database.url)?, Port::reserve()?);
    let behind = url.port().context("no port")?;
    url.set_port(Some(front.number)).ok();
    let connect = async || Relay::start((Ipv4Addr::LOCALHOST, front.number), behind).await;
    let link = connect().await?;
    let mut worker =
        Launch::on(&database, "worker")?.env("BROKERDECK_DATABASE_URL", url.as_str()).start().await?;
    let cluster = watch(&api, registration("shop", &[&broker.url])).await?;
    let capture = Capture::start(&cluster, json!({"pattern": queue.name, "ringBytes": 48 << 20})).await?;
    // Unlike the plain Core client, this one fetches ahead, and so keeps up.
    broker.subscribe(Protocol::CompressedCore, "capture.once", &queue, "").await?;
    let produce = async |from: usize| {
        broker.produce(Protocol::Core, &queue, &Message::numbered(from..from + 10_000)).await
    };
    let await_stored = async |least: i64| {
        wait::until("copies", async || {
            let stored: i64 = database.sql.query_one("SELECT last_id FROM capture", &[]).await?.get(0);
            ensure!(stored >= least, "{stored} are stored");
            Ok(stored)
        })
        .await
    };

    // Each blow falls while copies are on their way.
    let (at_outage, ()) =
        tokio::try_join!(async { await_stored(1).await.inspect(|_| drop(link)) }, produce(0))?;
    produce(10_000).await?;
    let _link = connect().await?;
    let at_kill = await_stored(await_stored(0).await? + 1).await?;
    worker.process.end(Signal::SIGKILL).await?;
    assert!(at_outage < 10_000 && at_kill < 20_000, "{at_outage}, {at_kill}");
    produce(20_000).await?;
    let _successor = Launch::on(&database, "worker")?.start().await?;

    broker.jolokia.await_depths(&[(&queue, 0)]).await?;
    capture
        .shows(json!({"state": "running", "nodes": [{"taps": [{"waitingCount": 0}]}], "storedCount": 30_000}))
        .await?;
    capture.stop().await?;
    let none = json!({"overwritten": 0, "dropped": 0, "expired": 0, "unreadable": 0, "unrouted": 0});
    capture.shows(json!({"state": "ended", "capturedCount": 30_000, "lost": none, "gaps": []})).await?;
    let row =
        database.sql.query_one("SELECT count(*), count(DISTINCT body) FROM captured_message", &[]).await?;
    assert_eq!((row.get(0), row.get(1)), (30_000_i64, 30_000_i64));
    broker.release("capture.once").await
}

#[tokio::test]
async fn with_the_drain_stopped_each_bound_holds_no_producer_notices_and_the_loss_is_counted() -> Result<()> {
    let ((broker, queue), (database, _server, api)) =
        tokio::try_join!(sandbox_queue("capture.full", 0), api_node())?;
    let mut worker = Launch::on(&database, "worker")?.start().await?;
    let cluster = watch(&api, registration("shop", &[&broker.url])).await?;
    let start = async |limit: &str, value: u32| {
        Capture::start(&cluster, json!({"pattern": queue.name, limit: value})).await
    };
    let (by_count, by_bytes, by_age) =
        (start("ringSize", 50).await?, start("ringBytes", 64 << 10).await?, start("ringSeconds", 5).await?);
    worker.process.end(Signal::SIGKILL).await?;

    for protocol in [Protocol::Core, Protocol::Amqp, Protocol::OpenWire, Protocol::Stomp] {
        broker.produce(protocol, &queue, &vec![Message::bytes(noise(2000)); 100]).await?;
    }
    broker.flood(&queue.address, 100, 2000, 1).await?;
    broker.jolokia.await_depths(&[(&queue, 500)]).await?;
    // Only time makes a copy too old.
    tokio::time::sleep(std::time::Duration::from_secs(5)).await;

    let _successor = Launch::on(&database, "worker")?.start().await?;
    by_count.shows(json!({"storedCount": 50, "lost": {"overwritten": 450, "dropped": 0}, "gaps": [{"cause": "loss"}]})).await?;
    by_age.shows(json!({"storedCount": 0, "lost": {"expired": 500}})).await?;
    let stored = by_bytes
        .shows(json!({"gaps": [{"cause": "loss"}], "nodes": [{"taps": [{"waitingCount": 0}]}]}))
        .await?["storedCount"]
        .as_i64();
    let stored =
        stored.filter(|stored| (1..=32).contains(stored)).context("the ring held more than its bytes")?;
    by_bytes.shows(json!({"lost": {"dropped": 500 - stored, "overwritten": 0}})).await.map(drop)
}

#[tokio::test]
async fn after_a_failover_producers_go_on_and_the_tap_is_made_again_with_its_gap() -> Result<()> {
    let pair = Broker::cluster([("primary", Role::Primary), ("backup", Role::Backup)]);
    let ([mut primary, backup], (database, _server, api)) = tokio::try_join!(pair, api_node())?;
    let queue = Queue::anycast("orders");
    primary.jolokia.stage([(queue.clone(), 0)]).await?;
    let mut worker = Launch::on(&database, "worker")?.start().await?;
    let cluster = watch(&api, registration("shop", &[&primary.url, &backup.url])).await?;
    let capture = Capture::start(&cluster, json!({"pattern": "orders"})).await?;
    primary.produce(Protocol::Core, &queue, &Message::numbered(0..5)).await?;
    capture.shows(json!({"storedCount": 5})).await?;

    worker.process.end(Signal::SIGKILL).await?;
    primary.kill();
    backup.await_flag("Active").await?;
    assert_eq!(names_under(&backup, &prefix(&cluster).await?).await?.len(), 2, "the divert has no ring");
    for protocol in [Protocol::Core, Protocol::Amqp, Protocol::OpenWire, Protocol::Stomp] {
        backup.produce(protocol, &queue, &Message::numbered(0..3)).await?;
    }
    let _successor = Launch::on(&database, "worker")?.start().await?;
    capture
        .shows(json!({"state": "running", "lost": {"unrouted": 12}, "gaps": [{"cause": "restart"}]}))
        .await?;
    backup.produce(Protocol::Core, &queue, &Message::numbered(0..2)).await?;
    capture.shows(json!({"storedCount": 7})).await?;
    backup.jolokia.await_depths(&[(&queue, 19)]).await
}

#[tokio::test]
async fn a_removal_is_finished_on_a_node_that_was_down_and_a_wildcard_subscriber_gets_no_copies() -> Result<()>
{
    let (mut broker, (database, _server, api)) = tokio::try_join!(Broker::solo("lonely"), api_node())?;
    broker.jolokia.stage([(Queue::anycast("orders"), 0)]).await?;
    let _worker = Launch::on(&database, "worker")?.start().await?;
    let cluster = watch(&api, registration("shop", &[&broker.url])).await?;
    let (capture, prefix) =
        (Capture::start(&cluster, json!({"pattern": "orders"})).await?, prefix(&cluster).await?);

    let everything = Queue::subscription("#", "everything");
    broker.jolokia.create(&everything, json!({})).await?;
    let shown =
        capture.shows(json!({"state": "degraded", "nodes": [{"taps": [{"state": "failed"}]}]})).await?;
    shown["nodes"].mentions("wildcard address #")?;
    assert!(!names_under(&broker, &prefix).await?.iter().any(|name| name.ends_with(".divert")));
    broker.jolokia.invoke("destroyQueue(java.lang.String)", json!([everything.name])).await?;
    capture.shows(json!({"state": "running"})).await?;

    broker.kill();
    capture.shows(json!({"state": "degraded", "nodes": [{"taps": [{"state": "stalled"}]}]})).await?;
    capture.stop().await?.fits(&json!({"state": "stopping"}))?;
    broker.start().await?;
    await_none_under(&broker, &prefix).await?;
    capture.shows(json!({"state": "ended"})).await?["gaps"][0].fits(&json!({"cause": "restart"}))
}
