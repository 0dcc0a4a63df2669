//! Brokers that are slow, silent or endless. The last figures stay, flagged, and others carry on.

use std::time::Duration;

use anyhow::Result;
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::proxy::{Fault, Proxy};
use brokerdeck_tests::wait;
use serde_json::json;

use crate::deck::{Deck, HA_POLL, LISTING, summary};
use crate::shared_brokers::{frozen, sandbox, sandbox_queue};

const TIMEOUT: &str = "broker.timeout-seconds";
const MAX_REPLY: &str = "broker.max-reply-megabytes";

#[tokio::test]
async fn a_silent_node_delays_no_other() -> Result<()> {
    let (broker, queue) = sandbox_queue("unhindered", 1).await?;
    let (silent, healthy) = (Proxy::to(frozen().await?).await?, Proxy::to(broker).await?);
    let deck = Deck::with(&[(TIMEOUT, 300)]).await?;
    let cluster = deck.watch(&[&silent.url, &healthy.url]).await?;

    silent.inject(Fault::Hang);
    // Were the nodes polled in step, each poll would wait five seconds for the silent one.
    let polls = async { tokio::try_join!(healthy.await_calls(HA_POLL, 5), healthy.await_calls(LISTING, 5)) };
    tokio::time::timeout(Duration::from_secs(12), polls).await??;

    broker.jolokia.send(&queue, 2).await?;
    cluster.await_row(&queue, json!({"messageCount": 3, "stale": false})).await?;
    cluster.await_row(&Queue::anycast("orders"), json!({"messageCount": 40, "stale": true})).await.map(drop)
}

#[tokio::test]
async fn a_stuck_listing_holds_up_neither_ha_polls_nor_a_transaction() -> Result<()> {
    let (proxy, deck) = (Proxy::to(frozen().await?).await?, Deck::with(&[(TIMEOUT, 300)]).await?);
    let cluster = deck.watch(&[&proxy.url]).await?;

    proxy.inject_on(LISTING, Fault::Hang);
    proxy.await_calls(LISTING, 1).await?;
    let listings = proxy.count(LISTING);
    proxy.await_calls(HA_POLL, 5).await?;
    assert_eq!(proxy.count(LISTING), listings, "listings do not pile up behind the stuck one");
    cluster.get("/topology").await?.fits(&json!({"nodes": [{"state": "live"}]}))?;

    let lingering = "SELECT query FROM pg_stat_activity
        WHERE datname = current_database() AND xact_start < now() - interval '3 seconds'";
    assert_eq!(deck.database.sql.query(lingering, &[]).await?.len(), 0);
    // With no answer and no error either, age alone makes the figures stale.
    cluster.await_row(&Queue::anycast("orders"), json!({"messageCount": 40, "stale": true})).await.map(drop)
}

#[tokio::test]
async fn replies_are_bounded_in_bytes_and_in_time() -> Result<()> {
    let proxy = Proxy::to(frozen().await?).await?;
    let deck = Deck::with(&[(TIMEOUT, 3), (MAX_REPLY, 1)]).await?;
    let cluster = deck.watch(&[&proxy.url]).await?;

    let faults = [
        (Fault::Flood(8), "broker-reply-too-large"),
        (Fault::Hang, "broker-timeout"),
        (Fault::Trickle, "broker-timeout"),
    ];
    for (fault, code) in faults {
        proxy.inject_on(LISTING, fault);
        let coverage = json!({"complete": false, "nodes": [{"state": "live", "fault": {"code": code}}]});
        let kept = json!({"total": 10, "items": [{"messageCount": 40, "stale": true}], "coverage": coverage});
        cluster.await_fit("/queues?limit=1", kept).await?;
        proxy.heal();
        cluster.await_complete().await?;
    }
    Ok(())
}

#[tokio::test]
async fn the_overview_puts_the_worst_cluster_first() -> Result<()> {
    let (failing, deck) = (Proxy::to(sandbox().await?).await?, Deck::start().await?);
    let healthy = deck.watch(&[&frozen().await?.url]).await?;
    let down = deck.watch(&[&failing.url]).await?;
    let line = summary(&healthy).await?;
    line.fits(&json!({"health": "ok", "problems": [], "queueCount": 10, "messageCount": 74}))?;
    assert_eq!(line["deepestQueues"][0]["name"], "orders");

    failing.inject(Fault::Disconnect);
    let worst = json!({"id": down.id, "health": "critical", "problems": [{"kind": "nodeDown"}]});
    wait::until("the failure to lead the overview", async || {
        deck.api.get("/clusters").await?["items"].fits(&json!([worst, {"id": healthy.id}]))
    })
    .await
}
