//! Which queues are dead-letter queues, and what is in them.

use anyhow::Result;
use brokerdeck_tests::clients::{Message, Protocol};
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::proxy::{Fault, Proxy};
use chrono::DateTime;
use serde_json::{Value, json};

use crate::deck::SCAN_BUDGET;
use crate::scene::{Scene, matching};
use crate::shared_brokers::pair;

#[tokio::test]
async fn dead_letter_queues_are_found_from_settings_and_not_from_names() -> Result<()> {
    let (scene, _) = Scene::on_pair("found").await?;
    let jolokia = &scene.broker.jolokia;
    let auto_created = json!({"deadLetterAddress": "found.dla", "autoCreateDeadLetterResources": true, "maxDeliveryAttempts": 1});
    jolokia.configure("orders", auto_created).await?;
    jolokia.configure("pay.#", json!({"deadLetterAddress": "graveyard", "maxDeliveryAttempts": 1})).await?;
    let [orders, cards, graveyard, notes] =
        ["orders", "pay.cards", "graveyard", "DLQ.notes"].map(Queue::anycast);
    jolokia.stage([(orders.clone(), 0), (cards.clone(), 2), (graveyard, 0), (notes, 9)]).await?;
    scene.broker.produce(Protocol::Core, &orders, &Message::numbered(0..3)).await?;
    scene.reject(&orders, 3).await?;
    scene.reject(&cards, 2).await?;

    let found = scene.cluster.get("/dlq").await?;
    assert_eq!(found["complete"], true);
    let row = |name: &str| found["items"].as_array().unwrap().iter().find(|row| row["name"] == name);
    let group = |queue: &str, count: u64| json!([{"origin": {"queue": queue}, "messageCount": count}]);
    let expected = json!({"address": "found.dla", "messageCount": 3, "groups": group("orders", 3)});
    row("DLQ.orders").unwrap().fits(&expected)?;
    row("graveyard").unwrap().fits(&json!({"messageCount": 2, "groups": group("pay.cards", 2)}))?;
    assert!(row("DLQ").is_some(), "{found}");
    assert_eq!(["DLQ.notes", "ExpiryQueue", "orders"].map(row), [None; 3]);

    scene.cluster.succeed("/messages/retry", &json!({"queue": "DLQ.orders", "all": true}), 3).await?;
    scene.holds(&[(&orders, 3)]).await
}

#[tokio::test]
async fn a_node_whose_settings_cannot_be_read_says_so_and_nothing_is_guessed() -> Result<()> {
    let (pair, proxy) = (pair().await?, Proxy::to(&pair().await?.west).await?);
    let scene = Scene::watching("unread", &pair.east, &[&pair.east.url, &proxy.url]).await?;
    proxy.inject_on("getAddressSettings", Fault::Garble("getAddressSettings", "getNothing"));

    let found = scene.cluster.get("/dlq").await?;
    found.fits(
        &json!({"complete": false, "nodes": [{"nodeName": "east", "fault": null}, {"nodeName": "west"}]}),
    )?;
    found["nodes"][1]["fault"]["detail"].text()?;
    found["items"].mentions(r#""name":"DLQ""#)?;
    found["items"].list()?.iter().try_for_each(|row| row["nodes"].fits(&json!([{"nodeName": "east"}])))
}

#[tokio::test]
async fn groups_span_nodes_and_their_filters_select_them() -> Result<()> {
    let (scene, west) = Scene::on_pair("grouped").await?;
    let dead = scene.dead_letter_queue().await?;
    let orders = scene.failed("orders", Protocol::Core, &Message::numbered(0..250)).await?;
    let quoted = scene.failed("o'brien", Protocol::Amqp, &Message::numbered(0..3)).await?;
    scene.broker.jolokia.send(&dead, 1).await?;
    let settings = json!({"deadLetterAddress": dead.address, "maxDeliveryAttempts": 1});
    west.jolokia.configure(&scene.name("#"), settings).await?;
    west.jolokia.stage([(dead.clone(), 0), (orders.clone(), 0)]).await?;
    west.produce(Protocol::Core, &orders, &Message::numbered(0..2)).await?;
    west.reject(&orders, 2).await?;
    west.jolokia.await_depths(&[(&dead, 2)]).await?;

    let found = scene.cluster.get(&format!("/dlq?queue={}", dead.name)).await?["items"].take();
    found.fits(&json!([{
        "messageCount": 256,
        "groupedCount": 256,
        "nodes": [{"nodeName": "east", "messageCount": 254}, {"nodeName": "west", "messageCount": 2}],
        "groups": [
            {"origin": {"address": orders.address, "queue": orders.name}, "messageCount": 252},
            {"origin": {"queue": quoted.name}, "messageCount": 3},
            {"origin": null, "messageCount": 1},
        ],
    }]))?;
    let groups = found[0]["groups"].list()?;
    let millis = |time: &Value| anyhow::Ok(DateTime::parse_from_rfc3339(time.text()?)?.timestamp_millis());
    assert_eq!(
        scene.broker.jolokia.browse(&dead).await?[0]["timestamp"],
        millis(&groups[0]["oldestSentAt"])?
    );
    let newest =
        west.jolokia.browse(&dead).await?.column("timestamp")?.list()?.iter().filter_map(Value::as_i64).max();
    assert_eq!(newest, Some(millis(&groups[0]["newestSentAt"])?));
    for group in groups {
        let preview =
            scene.cluster.preview("/messages/delete", &matching(&dead, group["filter"].text()?)).await?;
        assert_eq!(preview["affectedCount"], group["messageCount"], "{group}");
    }

    scene.cluster.succeed("/messages/retry", &matching(&dead, groups[0]["filter"].text()?), 252).await?;
    scene.holds(&[(&dead, 4), (&orders, 250), (&quoted, 0)]).await?;
    west.jolokia.await_depths(&[(&dead, 0), (&orders, 2)]).await?;
    // The operator who has just retried must not be shown the answer from before.
    scene
        .cluster
        .get(&format!("/dlq?queue={}", dead.name))
        .await?
        .fits(&json!({"items": [{"messageCount": 4}]}))
}

#[tokio::test]
async fn groups_say_how_much_of_a_deep_queue_they_cover() -> Result<()> {
    let scene = Scene::start("part-grouped").await?;
    scene.deck.api.set(SCAN_BUDGET, 20).await?;
    let dead = scene.dead_letter_queue().await?;
    scene.failed("orders", Protocol::Core, &Message::numbered(0..50)).await?;

    let row = json!({"messageCount": 50, "groupedCount": 20, "groups": [{"messageCount": 20}]});
    scene.cluster.get(&format!("/dlq?queue={}", dead.name)).await?.fits(&json!({"items": [row]}))
}
