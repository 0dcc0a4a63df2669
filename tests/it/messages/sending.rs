//! Sending one message, as a consumer then sees it.

use anyhow::{Context, Result};
use brokerdeck_tests::clients::{Message, Protocol, noise};
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use serde_json::json;

use super::{BIG, base64};
use crate::scene::{Scene, all};

#[tokio::test]
async fn typed_properties_reach_consumers_of_each_protocol() -> Result<()> {
    let scene = Scene::start("typed").await?;
    let text = json!({
        "body": "注文 😀",
        "priority": 7,
        "properties": {
            "flag": true, "byte": -8, "short": "-16", "int": -32, "long": BIG,
            "float": 1.5, "double": -2.25, "string": "007",
        },
        "propertyTypes": {"byte": "byte", "short": "short", "long": "long", "float": "float"},
    });
    let properties = json!({
        "flag": "Boolean:true", "byte": "Byte:-8", "short": "Short:-16", "int": "Integer:-32",
        "long": format!("Long:{BIG}"), "float": "Float:1.5", "double": "Double:-2.25", "string": "String:007",
    });
    let large = base64(noise(300_000));
    for protocol in [Protocol::Core, Protocol::Amqp, Protocol::OpenWire] {
        let queue = scene.queue(&format!("{protocol:?}"), 0).await?;
        for message in [text.clone(), json!({"body": large, "bodyEncoding": "base64"})] {
            scene
                .cluster
                .succeed("/messages/send", &json!({"queue": queue.name, "message": message}), 1)
                .await?;
        }
        let received = scene.broker.receive(protocol, &queue, 2).await?;
        received[0].fits(&json!({"text": "注文 😀", "priority": 7, "properties": properties}))?;
        assert!(received[1]["bytes"] == large, "the bytes changed on the way to {protocol:?}");
    }
    Ok(())
}

#[tokio::test]
async fn a_send_reaches_one_queue_on_one_node() -> Result<()> {
    let (scene, west) = Scene::on_pair("aimed").await?;
    let (queue, sibling) =
        (scene.subscription("news", "one").await?, scene.subscription("news", "two").await?);
    west.jolokia.stage([(queue.clone(), 0), (sibling.clone(), 0)]).await?;

    let send = json!({"queue": queue.name, "node": "west", "message": {"body": "hello"}});
    scene.cluster.succeed("/messages/send", &send, 1).await?;
    west.jolokia.await_depths(&[(&queue, 1), (&sibling, 0)]).await?;
    scene.holds(&[(&queue, 0), (&sibling, 0)]).await
}

#[tokio::test]
async fn a_send_stays_on_its_node_though_the_consumer_is_on_another() -> Result<()> {
    let (scene, west) = Scene::on_pair("balanced").await?;
    let queue = scene.queue("orders", 0).await?;
    west.jolokia.create(&queue, json!({})).await?;
    west.hold("balanced-worker", &queue, 0).await?;

    let send = json!({"queue": queue.name, "message": {"body": "to the consumer"}});
    scene.cluster.succeed("/messages/send", &send, 1).await?;
    west.jolokia.await_depths(&[(&queue, 1)]).await?;
    let send = json!({"queue": queue.name, "node": "east", "message": {"body": "to east"}});
    scene.cluster.succeed("/messages/send", &send, 1).await?;
    scene.holds(&[(&queue, 1)]).await?;
    west.release("balanced-worker").await
}

#[tokio::test]
async fn a_send_that_would_be_dropped_is_refused_or_reported() -> Result<()> {
    let scene = Scene::start("dropped").await?;
    let send = |queue: &str| json!({"queue": scene.name(queue), "message": {"body": "hello"}});
    scene.cluster.refusal("/messages/send", &send("typo"), "not-found").await?;
    assert!(!scene.broker.jolokia.lists("AddressNames", &scene.name("typo")).await?);
    scene.queue_with("disabled", json!({"enabled": false})).await?;
    scene
        .cluster
        .refusal("/messages/send", &send("disabled"), "unsafe-change")
        .await?
        .mentions("disabled")?;

    // Only the broker can tell whether its filter takes a message.
    let picky = scene.queue_with("picky", json!({"filter-string": "region = 'eu'"})).await?;
    let report = scene.cluster.change("/messages/send", &send("picky")).await?;
    let arrived = scene.broker.jolokia.depth(&picky).await?;
    assert_eq!(report["affectedCount"], arrived, "{report}");
    assert_eq!(report["outcome"] == "succeeded", arrived == 1, "{report}");
    Ok(())
}

#[tokio::test]
async fn a_resent_message_is_not_dropped_as_a_duplicate() -> Result<()> {
    let scene = Scene::start("resent").await?;
    let original = Message::text("0").with("_AMQ_DUPL_ID", "string", "order-1");
    let queue = scene.queue_of("orders", Protocol::Core, &[original]).await?;
    let listed = scene.cluster.browse(&queue, &[]).await?["items"][0].take();

    let message =
        json!({"body": "1", "properties": listed["properties"], "propertyTypes": listed["propertyTypes"]});
    let send = json!({"queue": queue.name, "message": message});
    scene.cluster.preview("/messages/send", &send).await?["warnings"].mentions("_AMQ_DUPL_ID")?;
    scene.cluster.succeed("/messages/send", &send, 1).await?;
    assert_eq!(scene.numbers(&queue).await?, [0, 1]);
    Ok(())
}

#[tokio::test]
async fn a_message_can_be_scheduled_or_given_a_lifetime() -> Result<()> {
    let scene = Scene::start("timed").await?;
    let (queue, now) = (scene.queue("orders", 0).await?, chrono::Utc::now());
    let later = json!({"body": "later", "deliverAt": (now + chrono::Days::new(1)).to_rfc3339()});
    for message in [later, json!({"body": "brief", "timeToLiveSeconds": 3600, "durable": false})] {
        scene.cluster.succeed("/messages/send", &json!({"queue": queue.name, "message": message}), 1).await?;
    }

    scene.broker.jolokia.describe(&queue).await?.fits(&json!({"MessageCount": 2, "ScheduledCount": 1}))?;
    let rows = scene.broker.jolokia.browse(&queue).await?;
    rows.fits(&json!([{"text": "brief", "durable": false}]))?;
    let lifetime = rows[0]["expiration"].as_i64().unwrap() - now.timestamp_millis();
    assert!((3_600_000..3_700_000).contains(&lifetime), "it lives for {lifetime} ms");
    Ok(())
}

#[tokio::test]
async fn a_sent_message_that_fails_reaches_an_auto_created_dead_letter_queue() -> Result<()> {
    let scene = Scene::start("sent-to-fail").await?;
    let settings = json!({"deadLetterAddress": scene.name("dla"), "autoCreateDeadLetterResources": true, "maxDeliveryAttempts": 1});
    scene.configure("#", settings).await?;
    for transport in ["auto", "off"] {
        scene.deck.api.patch(&scene.cluster.path(""), json!({"core": {"transport": transport}})).await?;
        let queue = scene.queue(transport, 0).await?;
        scene
            .cluster
            .succeed("/messages/send", &json!({"queue": queue.name, "message": {"body": "0"}}), 1)
            .await?;
        let address = scene.broker.jolokia.browse(&queue).await?[0]["address"].take();
        scene.reject(&queue, 1).await?;

        // That queue takes only messages whose original address is exactly this one.
        let dead = Queue::subscription(&scene.name("dla"), &format!("DLQ.{}", queue.address));
        scene.holds(&[(&dead, 1)]).await.with_context(|| format!("it was addressed to {address}"))?;
        scene.cluster.succeed("/messages/retry", &all(&dead), 1).await?;
    }
    Ok(())
}
