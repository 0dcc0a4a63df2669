//! Reading and sending over Jolokia, where Core cannot or must not be used.

use anyhow::Result;
use brokerdeck_tests::clients::{Message, Protocol, noise};
use brokerdeck_tests::json::Json;
use brokerdeck_tests::ports::Port;
use serde_json::{Value, json};

use super::{BIG, base64};
use crate::deck::SCAN_BUDGET;
use crate::scene::{Scene, all, matching, to};

async fn set_core(scene: &Scene, core: Value) -> Result<()> {
    scene.deck.api.patch(&scene.cluster.path(""), json!({"core": core})).await.map(drop)
}

#[tokio::test]
async fn without_core_previews_say_that_they_are_cut_and_how_to_lift_the_limit() -> Result<()> {
    let (scene, closed) = (Scene::start("previews").await?, Port::reserve()?);
    let messages = [
        Message::text("short").with("long", "long", BIG),
        Message::text("x".repeat(1000)),
        Message::bytes(noise(100)),
        Message::bytes(noise(2048)),
        Message::bytes(noise(200_000)),
    ];
    let closed_port = json!({"transport": "auto", "address": format!("127.0.0.1:{}", closed.number)});
    for (protocol, core) in [(Protocol::Core, json!({"transport": "off"})), (Protocol::Amqp, closed_port)] {
        let queue = scene.queue_of(&format!("{protocol:?}"), protocol, &messages).await?;
        set_core(&scene, core).await?;

        let page = scene.cluster.browse(&queue, &[]).await?;
        let items = json!([
            {"channel": "jolokia", "body": "short", "bodyTruncated": false, "properties": {"long": BIG}},
            {"body": "x".repeat(256), "bodyTruncated": true},
            {},
            {"bodyTruncated": true},
            {"bodyTruncated": true},
        ]);
        page.fits(&json!({"channel": "jolokia", "complete": true, "items": items}))?;
        // The broker previews an AMQP message's bytes as text, which is no whole body either.
        let small = &page["items"][2];
        assert!(small["body"] == base64(noise(100)) || small["bodyTruncated"] == true, "{small}");
        let fix = &page["nodes"][0]["fallback"]["fix"];
        fix["file"].mentions("broker.xml")?;
        fix["snippet"].mentions("management-message-attribute-size-limit")?;

        let export = scene.cluster.export(&queue).await?;
        scene.cluster.import(&queue, export, false).await?.problem("invalid-request")?.mentions("preview")?;
        scene.holds(&[(&queue, 5)]).await?;
    }
    Ok(())
}

#[tokio::test]
async fn the_suggested_limit_makes_previews_whole() -> Result<()> {
    let scene = Scene::start("lifted").await?;
    scene.configure("#", json!({"managementMessageAttributeSizeLimit": -1})).await?;
    let messages = [Message::text("x".repeat(1000)), Message::bytes(noise(2048))];
    let queue = scene.queue_of("orders", Protocol::Core, &messages).await?;
    set_core(&scene, json!({"transport": "off"})).await?;

    scene.cluster.browse(&queue, &[]).await?["items"].fits(&json!([
        {"channel": "jolokia", "body": "x".repeat(1000), "bodyTruncated": false},
        {"channel": "jolokia", "body": base64(noise(2048)), "bodyTruncated": false},
    ]))
}

#[tokio::test]
async fn without_core_plain_messages_are_sent_and_moved_and_typed_ones_refused() -> Result<()> {
    let scene = Scene::start("coreless").await?;
    let (queue, target) = (scene.queue("orders", 0).await?, scene.queue("target", 0).await?);
    set_core(&scene, json!({"transport": "off"})).await?;
    let send = |message: Value| json!({"queue": queue.name, "message": message});

    let typed = send(json!({"body": "typed", "properties": {"n": 1}}));
    scene.cluster.refusal("/messages/send", &typed, "core-unavailable").await?;
    let text = send(json!({"body": "注文", "properties": {"region": "eu"}}));
    scene.cluster.succeed("/messages/send", &text, 1).await?;
    scene
        .cluster
        .succeed("/messages/send", &send(json!({"body": "AP+A", "bodyEncoding": "base64"})), 1)
        .await?;
    scene.cluster.succeed("/messages/move", &to(&target, all(&queue)), 2).await?;
    let expected = json!([{"text": "注文", "properties": {"region": "String:eu"}}, {"bytes": "AP+A"}]);
    scene.broker.receive(Protocol::Core, &target, 2).await?.fits(&expected)
}

#[tokio::test]
async fn a_page_beyond_the_scan_budget_is_still_listed() -> Result<()> {
    let scene = Scene::start("deep").await?;
    scene.deck.api.set(SCAN_BUDGET, 10).await?;
    // Without a time or an id of their own, Core can reach them only by walking from the head.
    let queue = scene.queue("orders", 0).await?;
    scene.broker.jolokia.send(&queue, 60).await?;

    let pages = scene.cluster.pages(&queue, &[("limit", "10")]).await?;
    let items: Value = pages.iter().filter_map(|page| page["items"].as_array()).flatten().cloned().collect();
    assert_eq!(items.column("id")?, scene.broker.jolokia.ids(&queue).await?);
    items.fits(&json!(vec![json!({"body": "staged"}); 60]))?;
    assert_eq!(pages[0]["channel"], "core");
    for page in pages.iter().filter(|page| page["channel"] != "core") {
        page["nodes"][0]["fallback"]["detail"].text()?;
    }
    Ok(())
}

#[tokio::test]
async fn reading_a_purge_on_no_consumers_queue_leaves_its_backlog() -> Result<()> {
    let scene = Scene::start("fragile").await?;
    let queue = scene.queue("orders", 5).await?;
    scene.broker.jolokia.update(&queue, json!({"purge-on-no-consumers": true})).await?;

    let page = scene.cluster.browse(&queue, &[]).await?;
    assert_eq!(page["items"].column("body")?, json!(["0", "1", "2", "3", "4"]));
    assert_eq!(page["channel"], "jolokia");
    page["nodes"][0]["fallback"].mentions("would empty")?;
    assert_eq!(scene.cluster.download(&queue, &page["items"][1]).await?, b"1");
    assert_eq!(scene.cluster.export(&queue).await?.lines().count(), 5);
    let preview = scene.cluster.preview("/messages/delete", &matching(&queue, "n < 2")).await?;
    assert_eq!(preview["affectedCount"], 2);
    assert_eq!(scene.numbers(&queue).await?, [0, 1, 2, 3, 4]);
    Ok(())
}
