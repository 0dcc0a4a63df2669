//! Messages from every protocol, through each thing that an operator does with them.

use anyhow::Result;
use brokerdeck_tests::clients::{Message, Protocol};
use brokerdeck_tests::json::Json;
use serde_json::json;

use super::base64;
use crate::scene::{Scene, all, matching, to};

async fn is_browsed_moved_and_retried(prefix: &'static str, protocol: Protocol) -> Result<()> {
    let scene = Scene::start(prefix).await?;
    let dead = scene.dead_letter_queue().await?;
    let messages = [Message::text("注文").with("region", "string", "eu"), Message::bytes([0, 255, 128])];
    let (inbox, work) = (scene.queue_of("inbox", protocol, &messages).await?, scene.queue("work", 0).await?);
    let (text, consumed) = match protocol {
        Protocol::Mqtt => {
            (json!({"type": "bytes", "body": base64("注文")}), json!({"bytes": base64("注文")}))
        }
        _ => (
            json!({"type": "text", "body": "注文", "properties": {"region": "eu"}}),
            json!({"text": "注文", "properties": {"region": "String:eu"}}),
        ),
    };
    let stored_as = if protocol == Protocol::Amqp { "AMQP" } else { "CORE" };
    let listed = json!([text, {"type": "bytes", "body": "AP+A", "channel": "core", "protocol": stored_as}]);
    scene.cluster.browse(&inbox, &[]).await?["items"].fits(&listed)?;

    scene.cluster.succeed("/messages/move", &to(&work, scene.pick(&inbox, &[0]).await?), 1).await?;
    scene.cluster.succeed("/messages/move", &to(&work, all(&inbox)), 1).await?;
    scene.holds(&[(&inbox, 0), (&work, 2)]).await?;
    scene.reject(&work, 2).await?;
    let items = scene.cluster.browse(&dead, &[]).await?["items"].take();
    items.fits(&listed)?;
    let origin = json!({"address": work.address, "queue": work.name});
    assert_eq!(items.column("origin")?, json!([origin, origin]));

    let group =
        scene.cluster.get(&format!("/dlq?queue={}", dead.name)).await?["items"][0]["groups"][0].take();
    scene.cluster.succeed("/messages/retry", &matching(&dead, group["filter"].text()?), 2).await?;
    scene.holds(&[(&dead, 0), (&work, 2), (&inbox, 0)]).await?;
    let consumer =
        if matches!(protocol, Protocol::Stomp | Protocol::Mqtt) { Protocol::Core } else { protocol };
    scene.broker.receive(consumer, &work, 2).await?.fits(&json!([consumed, {"bytes": "AP+A"}]))
}

#[tokio::test]
async fn core_messages_are_browsed_moved_and_retried() -> Result<()> {
    is_browsed_moved_and_retried("over-core", Protocol::Core).await
}

#[tokio::test]
async fn amqp_messages_are_browsed_moved_and_retried() -> Result<()> {
    is_browsed_moved_and_retried("over-amqp", Protocol::Amqp).await
}

#[tokio::test]
async fn openwire_messages_are_browsed_moved_and_retried() -> Result<()> {
    is_browsed_moved_and_retried("over-openwire", Protocol::OpenWire).await
}

#[tokio::test]
async fn stomp_messages_are_browsed_moved_and_retried() -> Result<()> {
    is_browsed_moved_and_retried("over-stomp", Protocol::Stomp).await
}

#[tokio::test]
async fn mqtt_messages_are_browsed_moved_and_retried() -> Result<()> {
    is_browsed_moved_and_retried("over-mqtt", Protocol::Mqtt).await
}
