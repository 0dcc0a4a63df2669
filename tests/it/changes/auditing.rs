//! What the audit trail says of changes to brokers.

use anyhow::Result;
use brokerdeck_tests::json::Json;
use serde_json::json;

use crate::deck::BULK_CAP;
use crate::scene::{Scene, all, to};

#[tokio::test]
async fn each_attempt_is_recorded_with_its_count_and_outcome() -> Result<()> {
    let scene = Scene::start("audited").await?;
    scene.deck.api.set(BULK_CAP, 3).await?;
    let (queue, target) = (scene.queue("orders", 5).await?, scene.queue("target", 0).await?);
    let selection = to(&target, all(&queue));
    scene.cluster.preview("/messages/move", &selection).await?;
    scene.cluster.try_change("/messages/move", &selection).await?.problem("bulk-cap-exceeded")?;
    scene.cluster.succeed("/messages/move?override=true", &selection, 5).await?;
    scene.broker.hold("audited-worker", &target, 3).await?;
    scene.cluster.change("/messages/purge", &all(&target)).await?;
    scene.broker.release("audited-worker").await?;

    let entries = scene.cluster.audit("messages").await?;
    entries.fits(&json!([
        {"action": "messages.purge", "outcome": "partial", "affectedCount": 2, "target": target.name},
        {"action": "messages.move", "outcome": "succeeded", "affectedCount": 5, "actor": "admin", "dryRun": false},
        {"outcome": "refused", "affectedCount": 5, "errorCode": "bulk-cap-exceeded"},
        {"outcome": "previewed", "affectedCount": 5, "dryRun": true, "sourceIp": "127.0.0.1"},
    ]))?;
    entries[1]["target"].mentions(&format!("{} to {}", queue.name, target.name))?;
    entries[1]["summary"].mentions("overridden")
}

#[tokio::test]
async fn no_body_or_property_value_is_recorded_or_logged() -> Result<()> {
    const SECRET: &str = "card-4111111111111111";
    let scene = Scene::start("discreet").await?;
    let queue = scene.queue("orders", 0).await?;
    let messages = [
        json!({"body": SECRET, "properties": {"card": SECRET}}),
        json!({"body": format!("{SECRET}!"), "bodyEncoding": "base64"}),
        json!({"body": format!("{{\"card\": \"{SECRET}\"}}"), "type": "map"}),
        json!({"body": {"card": SECRET}}),
        json!({"body": "", "properties": {"card": SECRET}, "propertyTypes": {"card": "long"}}),
    ];
    for message in &messages {
        scene.cluster.try_change("/messages/send", &json!({"queue": queue.name, "message": message})).await?;
        scene.cluster.import(&queue, message.to_string(), false).await?;
    }
    scene.cluster.import(&queue, SECRET, false).await?;
    scene.cluster.export(&queue).await?;
    scene.cluster.succeed("/messages/purge", &all(&queue), 2).await?;

    let imports = scene.cluster.audit("messages.import").await?.column("outcome")?;
    assert_eq!(imports, json!(["refused", "refused", "refused", "refused", "refused", "succeeded"]));
    let process = &scene.deck.server.process;
    let written = format!("{}{}{}", scene.deck.api.get("/audit").await?, process.stdout(), process.stderr());
    assert!(!written.contains(SECRET), "{written}");
    Ok(())
}
