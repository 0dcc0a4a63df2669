//! Broker events: heard, stored, streamed and expired.

use anyhow::{Context, Result, ensure};
use brokerdeck_model::event::OWN_QUEUE_PREFIX;
use brokerdeck_tests::broker::{Broker, Role, USERNAME};
use brokerdeck_tests::cluster::{Cluster, registration};
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::relay::Relay;
use brokerdeck_tests::stream::Stream;
use brokerdeck_tests::wait;
use serde_json::{Value, json};
use tokio_util::sync::CancellationToken;

use crate::deck::{Deck, await_listening, watch};
use crate::scene::Scene;

async fn await_types(cluster: &Cluster, queue: &Queue, newest_first: &[&str]) -> Result<Value> {
    let items = Value::from_iter(newest_first.iter().map(|kind| json!({"type": kind})));
    Ok(cluster.await_fit(&format!("/events?queue={}", queue.name), json!({"items": items})).await?["items"]
        .take())
}

/// Two events for each round. Gives the id of the last.
async fn churn(scene: &Scene, name: &str, rounds: usize) -> Result<i64> {
    for _ in 0..rounds {
        scene.broker.jolokia.destroy(&scene.queue(name, 0).await?).await?;
    }
    let last = scene.queue(&format!("{name}.end"), 0).await?;
    Ok(await_types(&scene.cluster, &last, &["BINDING_ADDED"]).await?[0]["id"].as_i64().unwrap_or_default())
}

async fn ids_until(stream: &mut Stream, last_id: i64) -> Result<Vec<i64>> {
    let mut ids = Vec::new();
    while ids.last() < Some(&last_id) {
        let event = stream.next("events").await?;
        ensure!(event.data["id"].as_i64() == event.id, "{event:?}");
        ids.extend(event.id);
    }
    Ok(ids)
}

#[tokio::test]
async fn a_consumer_is_announced_once_with_its_identity_and_we_are_not() -> Result<()> {
    let (scene, west) = Scene::on_pair("heard").await?;
    let Scene { cluster, broker, deck, .. } = &scene;
    await_listening(cluster).await?;
    let mut streams = Vec::new();
    for topic in ["consumers", "sessions", "connections", "queues"] {
        streams
            .push((topic, Stream::open(&deck.api, &[("clusterId", &cluster.id), ("topics", topic)]).await?));
    }

    let queue = scene.queue("orders", 1).await?;
    cluster.browse(&queue, &[]).await?.fits(&json!({"channel": "core"}))?;
    broker.hold("heard-client", &queue, 0).await?;
    broker.release("heard-client").await?;
    // West repeats east's notifications before it announces this.
    await_types(cluster, &queue, &["CONSUMER_CLOSED", "CONSUMER_CREATED", "BINDING_ADDED"]).await?;
    west.jolokia.stage([(queue.clone(), 0)]).await?;
    let events = await_types(
        cluster,
        &queue,
        &["BINDING_ADDED", "CONSUMER_CLOSED", "CONSUMER_CREATED", "BINDING_ADDED"],
    )
    .await?;

    events.column("brokerName")?.fits(&json!(["west", "east", "east", "east"]))?;
    let properties = json!({"_AMQ_ConsumerCount": 1, "_AMQ_NotifType": "CONSUMER_CREATED"});
    let created = &events[2];
    created.fits(&json!({"address": queue.address, "clientId": "heard-client", "user": USERNAME, "properties": properties}))?;
    for field in ["consumer", "sessionId", "connectionId", "remoteAddress", "at"] {
        assert!(created[field].is_string(), "{field} in {created}");
    }
    let of_connection = format!("/events?type=session&node=east&q={}", created["connectionId"].text()?);
    cluster.get(&of_connection).await?["items"].mentions("SESSION_CREATED")?;
    cluster
        .get("/events?q=brokerdeck")
        .await?
        .fits(&json!({"items": [], "droppedCount": 0, "outageCount": 0}))?;
    for (topic, stream) in &mut streams {
        stream.next(topic).await?;
    }
    Ok(())
}

#[tokio::test]
async fn a_stream_resumes_on_another_api_node_and_says_what_it_cannot_replay() -> Result<()> {
    let scene = Scene::start("replayed").await?;
    let (Scene { cluster, deck, .. }, (_node, elsewhere)) = (&scene, scene.deck.another_api_node().await?);
    await_listening(cluster).await?;
    let mut first = Stream::resume(&deck.api, &cluster.id, 0).await?;
    let before_break = churn(&scene, "a", 5).await?;
    assert_eq!(ids_until(&mut first, before_break).await?, Vec::from_iter(1..=before_break));

    churn(&scene, "b", 5).await?;
    let mut resumed = Stream::resume(&elsewhere, &cluster.id, before_break).await?;
    let last_id = churn(&scene, "c", 260).await?;
    assert_eq!(ids_until(&mut resumed, last_id).await?, Vec::from_iter(before_break + 1..=last_id));

    let mut late = Stream::resume(&elsewhere, &cluster.id, before_break).await?;
    let missed = late.next("missed").await?;
    let skipped_to = missed.id.unwrap();
    assert_eq!(missed.data["count"], skipped_to - before_break);
    assert!(skipped_to >= last_id - 500);
    assert_eq!(
        ids_until(&mut late, skipped_to + 500).await?,
        Vec::from_iter(skipped_to + 1..=skipped_to + 500)
    );
    Ok(())
}

#[tokio::test]
async fn events_expire_by_age_and_by_number() -> Result<()> {
    let scene = Scene::start("expired").await?;
    let Scene { cluster, deck, .. } = &scene;
    await_listening(cluster).await?;
    let last_id = churn(&scene, "a", 60).await?;
    let oldest = async || {
        Ok::<i64, anyhow::Error>(
            deck.database.sql.query_one("SELECT min(id) FROM broker_event", &[]).await?.get(0),
        )
    };

    let age = "UPDATE broker_event SET stored_at = now() - make_interval(hours => CASE WHEN id <= 5 THEN 73 ELSE 71 END)";
    deck.database.sql.execute(age, &[]).await?;
    // Any change of settings brings the next round forward.
    deck.api.set("events.max-rows", 1_000_000).await?;
    wait::until("old events to go", async || oldest().await.and_then(|id| json!(id).fits(&json!(6)))).await?;

    deck.api.set("events.max-rows", 100).await?;
    wait::until("surplus events to go", async || {
        ensure!(oldest().await? > last_id - 100);
        Ok(())
    })
    .await?;
    assert!(Stream::resume(&deck.api, &cluster.id, 0).await?.next("missed").await?.id >= Some(last_id - 100));
    Ok(())
}

#[tokio::test]
async fn events_continue_across_a_failover_which_raises_the_epoch() -> Result<()> {
    let [mut primary, backup] =
        Broker::cluster([("primary", Role::Primary), ("backup", Role::Backup)]).await?;
    let (deck, queue) = (Deck::with(&[("clients.interval-seconds", 5)]).await?, Queue::anycast("orders"));
    let cluster = deck.watch(&[&primary.url, &backup.url]).await?;
    await_listening(&cluster).await?;
    let mut stream = Stream::resume(&deck.api, &cluster.id, 0).await?;
    primary.jolokia.stage([(queue.clone(), 0)]).await?;
    await_types(&cluster, &queue, &["BINDING_ADDED"]).await?;
    cluster.get("/clients").await?.fits(&json!({"nodes": [{"epoch": 1, "stale": false}]}))?;

    primary.kill();
    cluster.await_fit("/events", json!({"outageCount": 1})).await?;
    backup.hold("after-failover", &queue, 0).await?;
    let events = await_types(&cluster, &queue, &["CONSUMER_CREATED", "BINDING_ADDED"]).await?;
    events.fits(&json!([{"brokerName": "backup", "node": events[1]["node"]}, {"brokerName": "primary"}]))?;
    let marks = cluster.get("/events?type=subscription").await?["items"].column("type")?;
    marks.fits(&json!(["SUBSCRIPTION_STARTED", "SUBSCRIPTION_LOST", "SUBSCRIPTION_STARTED"]))?;
    let last_id = events[0]["id"].as_i64().unwrap();
    assert_eq!(ids_until(&mut stream, last_id).await?, Vec::from_iter(1..=last_id));

    let endpoint = format!("127.0.0.1:{}", backup.ports().messaging.number);
    let moved =
        json!({"items": [{"epoch": 2, "stale": false}], "nodes": [{"epoch": 2, "endpoint": endpoint}]});
    cluster.await_fit("/clients?queue=orders", moved).await?;
    backup.release("after-failover").await
}

#[tokio::test]
async fn what_the_broker_discards_while_we_cannot_read_is_counted() -> Result<()> {
    let (broker, deck, flowing) =
        (Broker::solo("flooded").await?, Deck::start().await?, CancellationToken::new());
    let (port, relayed) = (broker.ports().messaging.number, broker.ports().spare.number);
    let _relay = Relay::holding(([127, 0, 0, 1], relayed), port, flowing.clone()).await?;
    let mut request = registration("flooded", &[&broker.url]);
    request["core"] = json!({"address": format!("127.0.0.1:{relayed}")});
    await_listening(&watch(&deck.api, request).await?).await?;

    // A smaller ring takes less filling. The rest is more than can be on its way already.
    let names = broker.jolokia.attribute("QueueNames").await?;
    let ours = names.list()?.iter().filter_map(Value::as_str).find(|name| name.starts_with(OWN_QUEUE_PREFIX));
    let ring = Queue::subscription("activemq.notifications", ours.context("we have no queue")?);
    let filter = broker.jolokia.describe(&ring).await?["Filter"].take();
    broker.jolokia.update(&ring, json!({"ring-size": 5000, "filter-string": filter})).await?;
    broker.announce(10_000, 1_000_000).await?;
    flowing.cancel();
    wait::until("every event to be stored or counted", async || {
        let (stored, dropped) = deck.database.announced().await?;
        ensure!(dropped > 0 && (10_000..10_010).contains(&(stored + dropped)), "{stored} and {dropped}");
        Ok(())
    })
    .await
}
