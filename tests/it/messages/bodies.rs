//! Bodies and properties, whole and exact.

use anyhow::Result;
use brokerdeck_tests::clients::{Message, Protocol, noise};
use brokerdeck_tests::json::Json;
use serde_json::{Value, json};

use super::{BIG, base64, every_type};
use crate::scene::Scene;

#[tokio::test]
async fn every_type_is_shown_and_exported_exactly() -> Result<()> {
    let scene = Scene::start("types").await?;
    for protocol in [Protocol::Core, Protocol::Amqp, Protocol::OpenWire] {
        let queue = scene.queue_of(&format!("{protocol:?}"), protocol, &every_type()).await?;
        let page = scene.cluster.browse(&queue, &[]).await?;
        let text = json!({
            "type": "text", "channel": "core", "bodyEncoding": "text", "bodyTruncated": false,
            "body": format!(r#"{{"id": {BIG}, "name": "注文 😀"}}"#),
            "properties": {
                "flag": true, "byte": -8, "short": -16, "int": -32, "long": BIG,
                "float": 1.5, "double": -2.25, "string": "é\"",
            },
            "propertyTypes": {
                "flag": "boolean", "byte": "byte", "short": "short", "int": "int", "long": "long",
                "float": "float", "double": "double", "string": "string",
            },
        });
        // OpenWire's client ends the stream with a reset.
        let reset: &[u8] = if protocol == Protocol::OpenWire { b"y" } else { b"" };
        let serialized = [b"\xac\xed\0\x05t\0\x06opaque", reset].concat();
        let items = json!([
            text,
            {"type": "bytes", "body": "AP+A", "bodyEncoding": "base64"},
            {"type": "map"},
            {"type": "stream"},
            {"type": "object", "body": base64(serialized), "bodyEncoding": "base64"},
            {"type": "object", "bodyTruncated": false},
            {"bodyTruncated": false},
        ]);
        page.fits(&json!({"channel": "core", "complete": true, "nextCursor": null, "items": items}))?;
        let parsed = |place: usize| anyhow::Ok(page["items"][place]["body"].text()?.parse::<Value>()?);
        let map = json!({"count": {"type": "long", "value": BIG}, "name": {"type": "string", "value": "é"}});
        assert_eq!(parsed(2)?, map);
        assert_eq!(parsed(3)?, json!([{"type": "int", "value": 7}, {"type": "string", "value": "seven"}]));
        assert_eq!(page["items"].column("id")?, scene.broker.jolokia.ids(&queue).await?);

        let export = scene.cluster.export(&queue).await?;
        export.lines().map(str::parse::<Value>).collect::<Result<Value, _>>()?.fits(&items)?;
    }
    Ok(())
}

/// Lists and downloads a text of 1,000 characters, 2,048 bytes, and `large` between two small ones.
async fn arrives_whole(scene: &Scene, protocol: Protocol, large: Message, expected: &[u8]) -> Result<()> {
    let text = "é".repeat(1000);
    let messages = [Message::text(&text), Message::bytes(noise(2048)), large, Message::text("after")];
    let queue = scene.queue_of(&format!("{protocol:?}.{}", expected.len()), protocol, &messages).await?;

    let pages = scene.cluster.pages(&queue, &[]).await?;
    let items: Vec<_> = pages.iter().filter_map(|page| page["items"].as_array()).flatten().collect();
    assert_eq!(items.len(), 4);
    for (item, body) in items.into_iter().zip([text.as_bytes(), &noise(2048), expected, b"after"]) {
        let what = format!("{} bytes over {protocol:?} ({})", body.len(), item["bodyNote"]);
        assert!(item["channel"] == "core" && item["bodyTruncated"] == false, "{what} were cut");
        let listed = item["body"].text()?;
        assert!(listed.as_bytes() == body || listed == base64(body), "{what} were listed wrong");
        assert!(scene.cluster.download(&queue, item).await? == body, "{what} were downloaded wrong");
    }
    scene.holds(&[(&queue, 4)]).await
}

#[tokio::test]
async fn a_large_core_message_is_whole() -> Result<()> {
    let body = noise(5 << 20);
    arrives_whole(&Scene::start("large-core").await?, Protocol::Core, Message::bytes(&*body), &body).await
}

#[tokio::test]
async fn a_large_amqp_message_is_whole() -> Result<()> {
    let (scene, bytes, text) = (Scene::start("large-amqp").await?, noise(1 << 20), "注文".repeat(50_000));
    arrives_whole(&scene, Protocol::Amqp, Message::bytes(&*bytes), &bytes).await?;
    arrives_whole(&scene, Protocol::Amqp, Message::text(&text), text.as_bytes()).await
}

#[tokio::test]
async fn compressed_messages_are_inflated() -> Result<()> {
    // The text shrinks enough to travel as an ordinary message; the bytes stay large.
    let (scene, bytes, text) = (Scene::start("compressed").await?, noise(300_000), "ab".repeat(200_000));
    arrives_whole(&scene, Protocol::CompressedCore, Message::bytes(&*bytes), &bytes).await?;
    arrives_whole(&scene, Protocol::CompressedCore, Message::text(&text), text.as_bytes()).await
}

#[tokio::test]
async fn a_cut_body_is_labelled_and_never_passed_off_as_whole() -> Result<()> {
    let scene = Scene::start("cut").await?;
    scene.deck.api.set("messages.max-body-megabytes", 1).await?;
    for protocol in [Protocol::Core, Protocol::Amqp] {
        let messages = [Message::text("0123456789"), Message::bytes(noise(3 << 19)), Message::text("end")];
        let queue = scene.queue_of(&format!("{protocol:?}"), protocol, &messages).await?;

        let items = scene.cluster.browse(&queue, &[("maxBodyBytes", "4")]).await?["items"].take();
        items.fits(&json!([
            {"body": "0123", "bodyTruncated": true},
            {"bodyTruncated": true},
            {"body": "end", "bodyTruncated": false, "channel": "core"},
        ]))?;
        items[1]["bodyNote"].text()?;
        assert_eq!(scene.cluster.download(&queue, &items[0]).await?, b"0123456789");
        let download = scene.cluster.download(&queue, &items[1]).await;
        assert!(download.is_err_and(|error| error.to_string().contains("core-unavailable")));

        let export = scene.cluster.export(&queue).await?;
        scene.cluster.import(&queue, export, false).await?.problem("invalid-request")?.mentions("Line 2")?;
        scene.holds(&[(&queue, 3)]).await?;
    }
    Ok(())
}

#[tokio::test]
async fn messages_that_core_cannot_express_are_still_listed_and_left_alone() -> Result<()> {
    let scene = Scene::start("inexpressible").await?;
    let uuid = "123e4567-e89b-12d3-a456-426614174000";
    let foreign = |body: &str| Message::text(body).with("trace", "uuid", uuid);
    let queue =
        scene.queue_of("mixed", Protocol::Core, &[Message::text("first"), Message::object(None)]).await?;
    let amqp = [foreign("one"), foreign("two"), Message::text("ordinary"), foreign("last")];
    scene.broker.produce(Protocol::Amqp, &queue, &amqp).await?;
    let before = scene.broker.jolokia.browse(&queue).await?;

    let items = scene.cluster.browse(&queue, &[]).await?["items"].take();
    items.fits(&json!([
        {"channel": "core", "body": "first"},
        {"channel": "core", "type": "object"},
        {"channel": "jolokia", "body": "one", "protocol": "AMQP"},
        {"channel": "jolokia", "body": "two"},
        {"channel": "core", "body": "ordinary", "protocol": "AMQP"},
        {"channel": "jolokia", "body": "last"},
    ]))?;
    items[2]["bodyNote"].text()?;
    assert_eq!(scene.broker.jolokia.browse(&queue).await?, before);
    let counters =
        json!({"MessageCount": 6, "DeliveringCount": 0, "MessagesKilled": 0, "MessagesAcknowledged": 0});
    scene.broker.jolokia.describe(&queue).await?.fits(&counters)?;
    items[2]["properties"].mentions(uuid)
}

#[tokio::test]
async fn every_control_character_is_read_back_from_a_body_and_a_property() -> Result<()> {
    let (scene, controls) =
        (Scene::start("controls").await?, String::from_iter(('\0'..' ').chain('\u{7f}'..'\u{a1}')));
    let queue = scene
        .queue_of("orders", Protocol::Core, &[Message::text(&controls).with("fix", "string", &controls)])
        .await?;
    scene
        .cluster
        .browse(&queue, &[])
        .await?
        .fits(&json!({"items": [{"body": controls, "properties": {"fix": controls}}]}))
}
