//! The tiers of reading: busy ticks, sweeps, and what each may and may not change.

use std::time::Duration;

use anyhow::{Result, bail, ensure};
use brokerdeck_tests::broker::Broker;
use brokerdeck_tests::cluster::Cluster;
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::proxy::{Fault, Proxy};
use brokerdeck_tests::wait;
use serde_json::{Value, json};

use crate::deck::{BUSY_INTERVAL, Deck, LISTING, NEVER, SMALL_NODE_QUEUES, SWEEP_INTERVAL};
use crate::shared_brokers::{frozen, large, sandbox_queue};

const SWEEP_PAGE_SIZE: &str = "scrape.sweep-page-size";

/// Every node counts as large, and is swept only at registration or on request.
const BUSY_TICKS_ONLY: [(&str, u64); 2] = [(SMALL_NODE_QUEUES, 0), (SWEEP_INTERVAL, NEVER)];

async fn swept_at(cluster: &Cluster) -> Result<Value> {
    Ok(cluster.grid(&[("limit", "1")]).await?["coverage"]["nodes"][0]["sweptAt"].take())
}

async fn sweep_now(cluster: &Cluster) -> Result<()> {
    cluster.api.post(&cluster.path("/queues/refresh"), json!({})).await.map(drop)
}

#[tokio::test]
async fn the_deepest_of_ten_thousand_queues_is_first_though_last_by_name() -> Result<()> {
    let broker = large().await?;
    let deck = Deck::with(&[(BUSY_INTERVAL, 2)]).await?;
    let cluster = deck.watch(&[&broker.url]).await?;
    let first = json!({"items": [{"name": "q09999", "messageCount": 50}]});
    assert_eq!(cluster.grid(&[("q", "q0")]).await?["total"], 10_000);
    cluster.grid(&[("limit", "1")]).await?.fits(&first)?;

    // More queues hold messages than a busy tick lists, so only the broker's sorting finds this one.
    let first_sweep = swept_at(&cluster).await?;
    broker.jolokia.send(&Queue::anycast("q09998"), 80).await?;
    cluster.await_fit("/queues?limit=1", json!({"items": [{"name": "q09998", "messageCount": 80}]})).await?;
    assert_eq!(swept_at(&cluster).await?, first_sweep);
    Ok(())
}

#[tokio::test]
async fn a_large_node_is_swept_however_fast_its_queues_come_and_go() -> Result<()> {
    let broker = large().await?;
    let deck = Deck::with(&[(BUSY_INTERVAL, 2), (SWEEP_INTERVAL, 2)]).await?;
    // The broker's listing fails whenever a queue is deleted while it runs, and this one takes long.
    let churn = async {
        for number in 0..10_000 {
            let reply_queue = Queue::anycast(format!("reply-{number}"));
            broker.jolokia.stage([(reply_queue.clone(), 0)]).await?;
            broker.jolokia.destroy(&reply_queue).await?;
        }
        bail!("the churn ran out before the sweeps were done")
    };
    let sweeps = async {
        let cluster = deck.watch(&[&broker.url]).await?;
        let first_sweep = swept_at(&cluster).await?;
        wait::until("a second sweep", async || {
            ensure!(swept_at(&cluster).await? != first_sweep, "there was none");
            Ok(())
        })
        .await?;
        cluster
            .grid(&[("q", "q0")])
            .await?
            .fits(&json!({"total": 10_000, "coverage": {"nodes": [{"fault": null}]}}))
    };
    tokio::select! {
        outcome = sweeps => outcome,
        failure = churn => failure,
    }
}

#[tokio::test]
async fn when_listings_keep_throwing_a_sweep_reads_the_same_queues_from_their_mbeans() -> Result<()> {
    let (proxy, deck) = (Proxy::to(frozen().await?).await?, Deck::start().await?);
    let cluster = deck.watch(&[&proxy.url]).await?;
    let figures = async || -> Result<Vec<Value>> {
        let rows = cluster.grid(&[]).await?["items"].take();
        let columns = ["name", "address", "routingType", "messageCount", "paused", "durable", "stale"];
        columns.into_iter().map(|column| rows.column(column)).collect()
    };
    let listed = figures().await?;

    // The broker then fails with the name of what it throws for a queue that vanishes mid-listing.
    proxy.inject_on(LISTING, Fault::Garble(LISTING, "NullPointerException"));
    proxy.await_calls("queue=*", 1).await?;
    let before = swept_at(&cluster).await?;
    proxy.await_calls("queue=*", 2).await?;
    assert_ne!(swept_at(&cluster).await?, before);
    assert_eq!(figures().await?, listed);
    Ok(())
}

#[tokio::test]
async fn a_drained_queue_drops_to_zero_without_a_sweep() -> Result<()> {
    let (broker, queue) = sandbox_queue("draining", 30).await?;
    let deck = Deck::with(&BUSY_TICKS_ONLY).await?;
    let cluster = deck.watch(&[&broker.url]).await?;
    let first_sweep = swept_at(&cluster).await?;
    cluster.row(&queue).await?.fits(&json!({"messageCount": 30}))?;

    broker.jolokia.drain(&queue).await?;
    cluster.await_row(&queue, json!({"messageCount": 0, "stale": false})).await?;
    assert_eq!(swept_at(&cluster).await?, first_sweep);
    Ok(())
}

#[tokio::test]
async fn a_quiet_queue_is_read_again_on_request() -> Result<()> {
    let (broker, queue) = sandbox_queue("quiet", 0).await?;
    let deck = Deck::with(&BUSY_TICKS_ONLY).await?;
    let cluster = deck.watch(&[&broker.url]).await?;
    let first_sweep = swept_at(&cluster).await?;

    broker.jolokia.pause(&queue).await?;
    let key = json!({"name": queue.name, "address": queue.address, "routingType": queue.routing_type});
    deck.api.post(&cluster.path("/queues/refresh"), json!({"queues": [key]})).await?;
    cluster.await_row(&queue, json!({"paused": true})).await?;
    assert_eq!(swept_at(&cluster).await?, first_sweep);
    Ok(())
}

#[tokio::test]
async fn only_a_sweep_removes_a_queue() -> Result<()> {
    let (broker, queue) = sandbox_queue("doomed", 0).await?;
    let (proxy, deck) = (Proxy::to(broker).await?, Deck::with(&BUSY_TICKS_ONLY).await?);
    let cluster = deck.watch(&[&proxy.url]).await?;

    broker.jolokia.destroy(&queue).await?;
    proxy.await_calls(LISTING, 3).await?;
    assert_eq!(cluster.grid(&[("q", "doomed")]).await?["total"], 1);

    // The new interval applies at once, not when the old one runs out.
    deck.api.set(SWEEP_INTERVAL, 1).await?;
    cluster.await_fit("/queues?q=doomed", json!({"total": 0})).await.map(drop)
}

#[tokio::test]
async fn a_sweep_that_is_cut_short_removes_nothing() -> Result<()> {
    let proxy = Proxy::to(frozen().await?).await?;
    let deck = Deck::with(&[(SWEEP_PAGE_SIZE, 3), (BUSY_INTERVAL, NEVER), (SWEEP_INTERVAL, NEVER)]).await?;
    let cluster = deck.watch(&[&proxy.url]).await?;
    assert_eq!(cluster.grid(&[]).await?["total"], 10);
    assert!(proxy.count(LISTING) >= 4, "ten queues take four pages of three");
    let first_sweep = swept_at(&cluster).await?;

    // The first page is let through, and the connection is lost on a later one.
    proxy.inject_on(LISTING, Fault::Delay(Duration::from_secs(1)));
    tokio::try_join!(proxy.await_calls(LISTING, 1), sweep_now(&cluster))?;
    proxy.inject_on(LISTING, Fault::Disconnect);
    let kept = json!({"total": 10, "coverage": {"complete": false, "nodes": [{"sweptAt": first_sweep}]}});
    cluster.await_fit("/queues", kept).await.map(drop)
}

#[tokio::test]
async fn paged_sweeps_lose_nothing_while_queues_come_and_go() -> Result<()> {
    let broker = Broker::solo("churning").await?;
    let passing = |number: usize| Queue::anycast(format!("passing-{number}"));
    // Deleting a queue from an early page shifts every later one, under paging by offset.
    broker.jolokia.stage((0..100).map(|number| (passing(number), 0))).await?;
    broker.jolokia.stage((0..40).map(|number| (Queue::anycast(format!("lasting-{number}")), 0))).await?;
    let deck = Deck::with(&[(SWEEP_PAGE_SIZE, 15)]).await?;
    let cluster = deck.watch(&[&broker.url]).await?;

    let (mut sweeps, mut pages, mut churned) = (Vec::new(), Vec::new(), 0);
    wait::until("five sweeps", async || {
        broker.jolokia.destroy(&passing(churned)).await?;
        broker.jolokia.stage([(passing(churned + 100), 0)]).await?;
        churned += 1;
        let page = cluster.grid(&[("q", "lasting"), ("limit", "1")]).await?;
        pages.push(json!({"total": page["total"], "complete": page["coverage"]["complete"]}));
        sweeps.push(page["coverage"]["nodes"][0]["sweptAt"].clone());
        sweeps.dedup();
        ensure!(sweeps.len() > 5, "there were {}", sweeps.len() - 1);
        Ok(())
    })
    .await?;
    pages.dedup();
    assert_eq!(pages, [json!({"total": 40, "complete": true})]);
    cluster.await_fit("/queues?q=passing&limit=1", json!({"total": 100})).await.map(drop)
}

#[tokio::test]
async fn unchanged_rows_are_not_written_again() -> Result<()> {
    let (proxy, deck) = (Proxy::to(frozen().await?).await?, Deck::start().await?);
    let cluster = deck.watch(&[&proxy.url]).await?;
    cluster.await_row(&Queue::anycast("orders"), json!({"inRate": 0.0})).await?;
    // `xmin` changes when a row is written, and `xmax` when it is so much as locked.
    let row_versions = async || -> Result<Vec<String>> {
        let versions = "SELECT concat_ws(' ', ctid, xmin, xmax) FROM queue_snapshot ORDER BY 1";
        Ok(deck.database.sql.query(versions, &[]).await?.iter().map(|row| row.get(0)).collect())
    };

    let (before, first_sweep) = (row_versions().await?, swept_at(&cluster).await?);
    proxy.await_calls(LISTING, 3).await?;
    assert_ne!(swept_at(&cluster).await?, first_sweep);
    assert_eq!(before.len(), 10);
    assert_eq!(row_versions().await?, before);
    Ok(())
}
