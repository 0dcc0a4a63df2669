//! One search over captures and live queues.

use anyhow::Result;
use brokerdeck_tests::clients::{Message, Protocol};
use brokerdeck_tests::json::Json;
use reqwest::Method;
use serde_json::{Value, json};

use crate::capture::{Capture, scene};
use crate::deck::SCAN_BUDGET;
use crate::scene::Scene;

async fn search(scene: &Scene, parameters: &[(&str, &str)]) -> Result<Value> {
    let queues = scene.name("orders*");
    scene.deck.api.query(&scene.cluster.path("/search"), &[parameters, &[("queues", &queues)]].concat()).await
}

fn order(number: u32) -> Message {
    let body = format!(r#"{{"note": "{}", "order": {{"id": {number}}}}}"#, "x".repeat(400));
    Message::text(body).with("order", "int", number).with(
        "JMSCorrelationID",
        "string",
        format!("c'{number}%"),
    )
}

#[tokio::test]
async fn a_message_is_followed_from_its_capture_to_where_it_is_now() -> Result<()> {
    let scene = scene("search.follow").await?;
    let (dead, queue) = (scene.dead_letter_queue().await?, scene.queue("orders", 0).await?);
    let capture = Capture::start(&scene.cluster, json!({"pattern": queue.name})).await?;
    scene.broker.produce(Protocol::Core, &queue, &[4470, 4471, 4472, 4473].map(order)).await?;
    scene.broker.receive(Protocol::Core, &queue, 1).await?;
    scene.broker.reject(&queue, 1).await?;
    scene.holds(&[(&dead, 1), (&queue, 2)]).await?;
    scene.broker.hold("search.follow", &queue, 1).await?;
    capture.shows(json!({"storedCount": 4})).await?;

    for (number, kinds) in [
        (4470, &["captured"][..]),
        (4471, &["captured", "deadLettered"]),
        (4472, &["captured", "inFlight"]),
        (4473, &["captured", "waiting"]),
    ] {
        let found = search(&scene, &[("property", &format!("order={number}"))]).await?;
        found.fits(&json!({"items": [{}], "coverage": {"complete": true}}))?;
        assert_eq!(found["items"][0]["sightings"].column("kind")?, json!(kinds));
    }
    let by_text = search(&scene, &[("text", "\"ID\": 4471")]).await?;
    let hit =
        json!({"items": [{"correlationId": "c'4471%", "sightings": [{}, {"queue": {"name": dead.name}}]}]});
    by_text.fits(&hit)?;
    by_text["coverage"]["summary"].mentions("Not searched: 1 body that could not be read whole")?;
    let id = by_text["items"][0]["messageId"].text()?;
    for parameter in [
        ("messageId", id),
        ("messageId", &id[3..]),
        ("correlationId", "c'4471%"),
        ("jsonField", "$.order.id=4471"),
    ] {
        search(&scene, &[parameter]).await?.fits(&hit)?;
    }
    search(&scene, &[("property", "order=4471"), ("to", "2020-01-01T00:00:00Z")])
        .await?
        .fits(&json!({"items": []}))?;
    search(&scene, &[("property", "order"), ("limit", "2")])
        .await?
        .fits(&json!({"items": [{}, {}], "coverage": {"limitReached": true, "complete": false}}))?;

    let agent = scene.deck.api.with_token(&scene.deck.token(Value::Null).await?);
    let told = agent
        .tool("search", &json!({"cluster": scene.cluster.id, "messageId": id, "queues": queue.name}))
        .await?;
    told.fits(&json!({"items": [{"sightings": [{"kind": "captured"}, {"queue": dead.name}]}], "coverage": {"complete": true}}))?;
    scene.broker.release("search.follow").await
}

#[tokio::test]
async fn ids_and_properties_are_pushed_down_whichever_protocol_brought_the_message() -> Result<()> {
    let scene = Scene::start("search.protocols").await?;
    // The stock exits are searched too, and other tests fill them.
    scene.configure("#", json!({"expiryAddress": "", "deadLetterAddress": ""})).await?;
    let queue = scene.queue("orders", 300).await?;
    for (number, protocol) in (1..).zip([Protocol::Core, Protocol::Amqp, Protocol::OpenWire]) {
        scene.broker.produce(protocol, &queue, &[order(number)]).await?;
    }
    let odd = Message::text("needle").with("id", "uuid", "123e4567-e89b-12d3-a456-426614174000");
    scene.broker.produce(Protocol::Amqp, &queue, &[odd]).await?;
    search(&scene, &[("text", "NEEDLE")])
        .await?
        .fits(&json!({"items": [{}], "coverage": {"complete": true}}))?;
    let mut ids = Vec::new();
    for number in 1..=3 {
        ids.push(
            search(&scene, &[("jsonField", &format!("order.id={number}"))]).await?["items"][0]["messageId"]
                .take(),
        );
    }

    // They lie past the budget now, where only a selector reaches.
    scene.deck.api.set(SCAN_BUDGET, 100).await?;
    for (number, id) in (1..).zip(&ids) {
        for parameter in [
            ("messageId", id.text()?),
            ("correlationId", &format!("c'{number}%")),
            ("property", &format!("order={number}")),
        ] {
            let coverage = json!({"complete": true, "queues": [{"searchedCount": 304}]});
            let found = search(&scene, &[parameter]).await?;
            assert!(
                found.fits(&json!({"items": [{}], "coverage": coverage})).is_ok(),
                "{parameter:?}: {found}"
            );
        }
    }
    let missed = search(&scene, &[("text", "needle")]).await?;
    missed.fits(&json!({"items": [], "coverage": {"complete": false}}))?;
    missed["coverage"]["summary"]
        .mentions("Not searched: 204 messages in search.protocols.orders. Nothing is captured")
}

#[tokio::test]
async fn a_stream_reports_each_nodes_hits_as_they_come_and_ends_with_its_coverage() -> Result<()> {
    let (scene, west) = Scene::on_pair("search.stream").await?;
    scene.configure("#", json!({"expiryAddress": scene.name("expired")})).await?;
    let (queue, _) =
        (scene.queue_of("orders", Protocol::Core, &[order(7)]).await?, scene.queue("expired", 0).await?);
    scene.broker.jolokia.invoke_on(&queue, "expireMessages(java.lang.String)", json!([""])).await?;
    for name in ["orders.a", "orders.b", "orders.c"] {
        let other = brokerdeck_tests::jolokia::Queue::anycast(scene.name(name));
        west.jolokia.create(&other, json!({})).await?;
        west.produce(Protocol::Core, &other, &[order(7)]).await?;
    }
    let path =
        scene.cluster.path(&format!("/search/stream?property=order%3D7&queues={}", scene.name("orders*")));
    let text = scene.deck.api.request(Method::GET, &path).send().await?.error_for_status()?.text().await?;
    let lines = text.lines().map(serde_json::from_str).collect::<Result<Vec<Value>, _>>()?;
    let hits = lines.iter().flat_map(|line| line["items"].as_array().into_iter().flatten());
    let mut places = Vec::from_iter(hits.map(|hit| {
        format!("{} {}", hit["sightings"][0]["kind"], hit["sightings"][0]["message"]["nodeName"])
    }));
    places.sort();
    assert_eq!(
        places,
        [r#""expired" "east""#, r#""waiting" "west""#, r#""waiting" "west""#, r#""waiting" "west""#]
    );
    assert!(lines.len() > 2 && lines[0]["done"] == false, "{text}");
    lines[lines.len() - 1].fits(&json!({"done": true, "coverage": {"complete": true}}))?;
    scene
        .deck
        .api
        .send(Method::GET, &scene.cluster.path("/search?text=+"), Value::Null)
        .await?
        .problem("invalid-request")
        .map(drop)
}
