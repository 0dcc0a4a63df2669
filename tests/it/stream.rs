//! The event stream.

use std::time::Duration;

use anyhow::{Result, ensure};
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::proxy::{Fault, Proxy};
use brokerdeck_tests::stream::Stream;
use brokerdeck_tests::wait;
use chrono::DateTime;
use reqwest::Method;
use serde_json::{Value, json};

use crate::deck::{Deck, LISTING, await_announced};
use crate::shared_brokers::{frozen, sandbox_queue};

#[tokio::test]
async fn a_change_is_announced_once_it_can_be_read() -> Result<()> {
    let (broker, queue) = sandbox_queue("announced", 0).await?;
    let (proxy, deck) = (Proxy::to(broker).await?, Deck::start().await?);
    let cluster = deck.watch(&[&proxy.url]).await?;
    let mut stream = Stream::open(&deck.api, &[("clusterId", &cluster.id)]).await?;
    assert_eq!(stream.headers["content-type"], "text/event-stream");
    assert_eq!(stream.headers["x-accel-buffering"], "no");
    assert!(stream.headers["cache-control"].to_str()?.contains("no-"));

    broker.jolokia.send(&queue, 3).await?;
    let event = await_announced(&mut stream, &cluster, &queue, 3).await?;
    DateTime::parse_from_rfc3339(event.data["ts"].text()?)?;
    assert_eq!(event.data, json!({"topic": "queues", "clusterId": cluster.id, "ts": event.data["ts"]}));

    let mut health = Stream::open(&deck.api, &[("topics", "health")]).await?;
    proxy.inject(Fault::Disconnect);
    assert_eq!(stream.next("topology").await?.data["clusterId"], cluster.id);
    assert_eq!(health.next("health").await?.data["clusterId"], cluster.id);
    Ok(())
}

#[tokio::test]
async fn a_quiet_cluster_sends_only_pings() -> Result<()> {
    let (busy_broker, queue) = sandbox_queue("elsewhere", 0).await?;
    let (proxy, deck) = (Proxy::to(frozen().await?).await?, Deck::start().await?);
    let (quiet, busy) = (deck.watch(&[&proxy.url]).await?, deck.watch(&[&busy_broker.url]).await?);
    // Its first rates are the last change, and their event may be held back for a second.
    quiet.await_row(&Queue::anycast("orders"), json!({"inRate": 0.0})).await?;
    proxy.await_calls(LISTING, 3).await?;

    let mut other_cluster = Stream::open(&deck.api, &[("clusterId", &quiet.id)]).await?;
    let mut other_topic = Stream::open(&deck.api, &[("clusterId", &busy.id), ("topics", "topology")]).await?;
    busy_broker.jolokia.send(&queue, 1).await?;
    for stream in [&mut other_cluster, &mut other_topic] {
        let mut events = Vec::new();
        wait::within(Duration::from_secs(30), "a ping after the opening one", async || {
            events.extend(stream.take());
            ensure!(events.iter().any(|event| event.after > Duration::from_secs(15)), "{events:?}");
            Ok(())
        })
        .await?;
        assert!(events.iter().all(|event| event.name == "ping" || event.name.is_empty()), "{events:?}");
    }
    Ok(())
}

#[tokio::test]
async fn a_burst_of_changes_gives_at_most_an_event_a_second() -> Result<()> {
    let deck = Deck::start().await?;
    let cluster = deck.watch(&[&frozen().await?.url]).await?;
    let mut stream = Stream::open(&deck.api, &[("topics", "health")]).await?;

    let mut renames = 0;
    let mut events = Vec::new();
    wait::until("four events", async || {
        for _ in 0..3 {
            renames += 1;
            deck.api.patch(&cluster.path(""), json!({"name": format!("name-{renames}")})).await?;
        }
        events.extend(stream.take().into_iter().filter(|event| event.name == "health"));
        ensure!(events.len() >= 4, "there were {}", events.len());
        Ok(())
    })
    .await?;
    let took = events[3].after - events[0].after;
    assert!(took > Duration::from_millis(2_500), "{renames} changes gave four events in {took:?}");
    Ok(())
}

#[tokio::test]
async fn events_resume_after_the_database_drops_every_connection() -> Result<()> {
    let (broker, queue) = sandbox_queue("reconnected", 0).await?;
    let deck = Deck::start().await?;
    let cluster = deck.watch(&[&broker.url]).await?;
    let mut stream = Stream::open(&deck.api, &[("topics", "queues")]).await?;

    let others = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity
        WHERE datname = current_database() AND pid <> pg_backend_pid()";
    assert!(!deck.database.sql.query(others, &[]).await?.is_empty());
    broker.jolokia.send(&queue, 1).await?;
    cluster.await_row(&queue, json!({"messageCount": 1})).await?;

    stream.take();
    broker.jolokia.send(&queue, 1).await?;
    await_announced(&mut stream, &cluster, &queue, 2).await.map(drop)
}

#[tokio::test]
async fn an_unknown_topic_is_refused() -> Result<()> {
    let deck = Deck::start().await?;
    let reply = deck.api.send(Method::GET, "/stream?topics=queues,weather", Value::Null).await?;
    reply.problem("invalid-request")?.mentions("weather")
}
