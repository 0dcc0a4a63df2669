//! Editing and removing clusters, brokers and settings.

use std::time::Duration;

use anyhow::{Result, ensure};
use brokerdeck_tests::cluster::Cluster;
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::proxy::{Fault, Proxy};
use brokerdeck_tests::wait;
use reqwest::Method;
use serde_json::{Value, json};

use crate::deck::{BUSY_INTERVAL, Deck, HA_INTERVAL, HA_POLL};
use crate::shared_brokers::{frozen, sandbox};

async fn broker_path(cluster: &Cluster, index: usize) -> Result<String> {
    Ok(cluster.path(&format!("/brokers/{}", cluster.get("").await?["brokers"][index]["id"].text()?)))
}

/// Waits until the broker has gone uncalled for longer than two polls.
async fn await_no_more_calls(proxy: &Proxy) -> Result<()> {
    wait::until("polling to stop", async || {
        let quiet_for = proxy.calls().last().map(|call| call.arrived.elapsed());
        ensure!(quiet_for > Some(Duration::from_secs(3)), "the last call was {quiet_for:?} ago");
        Ok(())
    })
    .await
}

#[tokio::test]
async fn an_edit_keeps_what_it_leaves_out_and_is_tested_before_it_is_saved() -> Result<()> {
    let (proxy, deck) = (Proxy::to(frozen().await?).await?, Deck::start().await?);
    let cluster = deck.watch(&[&proxy.url]).await?;
    let path = cluster.path("");

    let mut expected = cluster.await_fit("", json!({"brokers": [{"coreStatus": {"fault": null}}]})).await?;
    deck.api.patch(&format!("{path}?dryRun=true"), json!({"name": "rehearsed"})).await?["dryRun"]
        .fits(&json!(true))?;
    let mistake = deck.api.send(Method::PATCH, &path, json!({"username": "intruder"})).await?;
    mistake.problem("broker-credentials-refused")?;
    assert_eq!(cluster.get("").await?, expected);

    deck.api.patch(&path, json!({"name": "renamed"})).await?;
    expected["name"] = json!("renamed");
    assert_eq!(cluster.get("").await?, expected);
    proxy.await_calls(HA_POLL, 2).await?;
    cluster.await_complete().await
}

#[tokio::test]
async fn correcting_a_url_keeps_the_node_and_leaves_the_old_address_alone() -> Result<()> {
    let (broker, deck) = (frozen().await?, Deck::start().await?);
    let (old, new) = (Proxy::to(broker).await?, Proxy::to(broker).await?);
    let cluster = deck.watch(&[&old.url]).await?;
    let path = broker_path(&cluster, 0).await?;

    new.inject(Fault::Disconnect);
    assert!(!deck.api.send(Method::PATCH, &path, json!({"url": new.url})).await?.status.is_success());
    assert_eq!(cluster.get("").await?["brokers"].column("url")?, json!([old.url]));

    new.heal();
    deck.api.patch(&path, json!({"url": new.url})).await?;
    await_no_more_calls(&old).await?;
    cluster
        .await_fit("/topology", json!({"nodes": [{"state": "live", "brokers": [{"url": new.url}]}]}))
        .await?;
    let orders = json!({"messageCount": 40, "stale": false, "nodesTotal": 1});
    cluster.await_row(&Queue::anycast("orders"), orders).await.map(drop)
}

#[tokio::test]
async fn a_command_right_after_an_edit_waits_for_the_owner_to_reload() -> Result<()> {
    let deck = Deck::start().await?;
    let cluster = deck.watch(&[&frozen().await?.url]).await?;
    for _ in 0..20 {
        deck.api.post(&cluster.path("/retry"), json!({})).await?;
        deck.api.post(&cluster.path("/queues/refresh"), json!({})).await?;
    }
    let done = deck.api.get("/audit?action=queues.refresh&outcome=succeeded").await?;
    assert_eq!(done["items"].list()?.len(), 20);
    Ok(())
}

#[tokio::test]
async fn a_broker_can_be_added_and_removed() -> Result<()> {
    let (added, deck) = (Proxy::to(sandbox().await?).await?, Deck::start().await?);
    let cluster = deck.watch(&[&frozen().await?.url]).await?;
    let in_both = Queue::anycast("DLQ");

    deck.api.post(&cluster.path("/brokers"), json!({"url": added.url})).await?;
    cluster.await_row(&in_both, json!({"nodesPresent": 2, "nodesTotal": 2})).await?;
    deck.api
        .send(Method::POST, &cluster.path("/brokers"), json!({"url": added.url}))
        .await?
        .problem("conflict")?;

    deck.api.delete(&broker_path(&cluster, 1).await?).await?;
    cluster.await_row(&in_both, json!({"nodesPresent": 1, "nodesTotal": 1})).await?;
    cluster.await_fit("/queues", json!({"total": 10, "coverage": {"complete": true}})).await?;
    await_no_more_calls(&added).await?;

    let last_one = deck.api.send(Method::DELETE, &broker_path(&cluster, 0).await?, Value::Null).await?;
    assert!(last_one.status.is_client_error(), "{last_one:?}");
    Ok(())
}

#[tokio::test]
async fn a_removed_cluster_leaves_nothing_and_can_be_registered_again() -> Result<()> {
    let (proxy, deck) = (Proxy::to(frozen().await?).await?, Deck::start().await?);
    let cluster = deck.watch(&[&proxy.url]).await?;

    deck.api.delete(&cluster.path("")).await?;
    for rest in ["", "/queues", "/topology", "/capabilities"] {
        deck.api.send(Method::GET, &cluster.path(rest), Value::Null).await?.problem("not-found")?;
    }
    await_no_more_calls(&proxy).await?;
    assert_eq!(deck.database.sql.query("SELECT FROM queue_snapshot", &[]).await?.len(), 0);

    assert_eq!(deck.watch(&[&proxy.url]).await?.grid(&[]).await?["total"], 10);
    Ok(())
}

#[tokio::test]
async fn a_setting_is_checked_and_applies_without_a_restart() -> Result<()> {
    let (proxy, deck) = (Proxy::to(frozen().await?).await?, Deck::start().await?);
    deck.watch(&[&proxy.url]).await?;
    let put = async |key, value| {
        deck.api.send(Method::PUT, &format!("/settings/{key}"), json!({"value": value})).await
    };
    for bad in [json!(0), json!(-1), json!(1.5), json!("soon"), json!(1_000_000)] {
        put(HA_INTERVAL, bad).await?.problem("invalid-request")?;
    }
    put("scrape.unheard-of", json!(1)).await?.problem("not-found")?;

    deck.api.set(HA_INTERVAL, 300).await?;
    deck.api.set(BUSY_INTERVAL, 300).await?;
    await_no_more_calls(&proxy).await?;

    put(HA_INTERVAL, Value::Null).await?.success()?;
    let settings = deck.api.get("/settings").await?;
    settings["items"][0].fits(&json!({"key": HA_INTERVAL, "value": 5, "default": 5}))?;
    proxy.await_calls(HA_POLL, 1).await
}
