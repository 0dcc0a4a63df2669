//! What is kept of a message, for how long, and for whom.

use anyhow::Result;
use brokerdeck_tests::clients::{Message, Protocol, noise};
use brokerdeck_tests::cluster::Cluster;
use brokerdeck_tests::json::Json;
use reqwest::Method;
use serde_json::{Value, json};

use super::{Capture, scene};

#[tokio::test]
async fn messages_are_stored_exactly_and_resent_through_the_gate_unless_they_are_cut() -> Result<()> {
    let scene = scene("capture.resend").await?;
    let (source, target) = (scene.queue("source", 0).await?, scene.queue("target", 0).await?);
    let capture =
        Capture::start(&scene.cluster, json!({"pattern": source.name, "maxBodyBytes": 2000})).await?;
    let exact = Message::text("a\0 注文").with("big", "long", "9007199254740993").with("nul", "string", "\0");
    let large = Message::bytes(noise(300_000));
    let sent = [
        exact,
        Message::bytes(noise(2000)),
        Message::map(&[("k", "int", "1")]),
        Message::text("x".repeat(2001)),
        large,
    ];
    scene.broker.produce(Protocol::Core, &source, &sent).await?;
    for protocol in [Protocol::Amqp, Protocol::OpenWire, Protocol::Stomp] {
        scene.broker.produce(protocol, &source, &[Message::text("other")]).await?;
    }
    capture.shows(json!({"storedCount": 7})).await?["blindSpots"].mentions("Large messages")?;
    let mut stored = capture.messages().await?.list()?.to_vec();
    stored.reverse();
    stored[0].fits(&json!({"id": "1", "arrivalEstimated": false, "message": {
        "body": "a\0 注文", "address": source.name, "origin": null, "expiresAt": null, "properties": {"big": "9007199254740993", "nul": "\0"},
    }}))?;
    assert_eq!(stored[0]["message"]["id"], json!(scene.broker.jolokia.ids(&source).await?[0]));
    stored[3]["message"].fits(&json!({"bodyTruncated": true, "sizeBytes": 2001}))?;

    let route = format!("{}/resend", capture.path);
    let resend = async |cluster: &Cluster, ids: Value| {
        cluster.api.send(Method::POST, &cluster.path(&route), json!({"ids": ids, "queue": target.name})).await
    };
    resend(&scene.cluster, json!(["1", "4"]))
        .await?
        .problem("unsafe-change")?
        .mentions("Message 4 is cut")?;
    resend(&scene.cluster, json!(["1", "99"])).await?.problem("not-found")?;
    scene
        .deck
        .api
        .post("/roles", json!({"name": "sender", "permissions": ["cluster.read", "messages.send"]}))
        .await?;
    let sender = Cluster {
        api: scene.deck.api.with_token(&scene.deck.token(json!([{"role": "sender"}])).await?),
        id: scene.cluster.id.clone(),
    };
    resend(&sender, json!(["1"])).await?.problem("forbidden")?;
    let preview = scene.cluster.preview(&route, &json!({"ids": ["1"], "queue": target.name})).await?;
    preview.fits(&json!({"dryRun": true, "affectedCount": 1}))?;
    scene.holds(&[(&target, 0)]).await?;

    resend(&scene.cluster, json!([3, "1", "2"]))
        .await?
        .success()?
        .fits(&json!({"outcome": "succeeded", "affectedCount": 3}))?;
    let arrived = scene.cluster.browse(&target, &[]).await?["items"].take();
    for field in ["type", "body"] {
        assert_eq!(arrived.column(field)?, json!(stored[..3]).column("message")?.column(field)?);
    }
    arrived[0]["propertyTypes"].fits(&json!({"big": "long"}))?;
    scene
        .deck
        .api
        .get("/audit?action=messages.resend&limit=1")
        .await?
        .fits(&json!({"items": [{"outcome": "succeeded"}]}))
}

#[tokio::test]
async fn the_quota_the_retention_and_the_end_time_each_bound_what_is_stored() -> Result<()> {
    let scene = scene("capture.bounds").await?;
    let queue = scene.queue("orders", 0).await?;
    let capture = Capture::start(&scene.cluster, json!({"pattern": queue.name, "quotaMegabytes": 1})).await?;
    scene.broker.produce(Protocol::Core, &queue, &vec![Message::bytes(noise(50_000)); 30]).await?;
    let shown = capture.shows(json!({"capturedCount": 30, "storedCount": 20, "evictedCount": 10})).await?;
    assert!(shown["storedBytes"].as_u64() <= Some(1 << 20));
    capture.messages().await?[19].fits(&json!({"id": "11"}))?;

    let sql = &scene.deck.database.sql;
    sql.execute("UPDATE captured_message SET keep_until = now() WHERE id <= 25", &[]).await?;
    capture.shows(json!({"storedCount": 5})).await?;
    assert_eq!(capture.messages().await?.list()?.len(), 5);
    sql.execute("UPDATE capture SET ends_at = now()", &[]).await?;
    capture.shows(json!({"state": "ended", "storedCount": 5})).await.map(drop)
}

#[tokio::test]
async fn a_copy_that_core_cannot_express_is_counted_and_holds_up_no_other() -> Result<()> {
    let scene = scene("capture.poison").await?;
    let queue = scene.queue("orders", 0).await?;
    let capture = Capture::start(&scene.cluster, json!({"pattern": queue.name})).await?;
    let mut sent = Message::numbered(0..6);
    sent.insert(3, Message::text("odd").with("id", "uuid", "123e4567-e89b-12d3-a456-426614174000"));
    scene.broker.produce(Protocol::Amqp, &queue, &sent).await?;
    let shown =
        capture.shows(json!({"state": "running", "storedCount": 6, "gaps": [{"cause": "loss"}]})).await?;
    // It is exact unless a close overtakes the copies that came before it.
    assert!((1..=7).contains(&shown["lost"]["unreadable"].as_i64().unwrap_or(0)), "{shown}");
    scene.holds(&[(&queue, 7)]).await
}
