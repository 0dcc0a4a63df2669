//! A broker's own Core address, TLS and credentials, and what the ledger says of them.

use anyhow::{Context, Result};
use brokerdeck_tests::certificates::Authority;
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::ports::Port;
use serde_json::{Value, json};

use crate::scene::Scene;
use crate::shared_brokers::{COURIER, pair};

async fn on_east(prefix: &'static str) -> Result<(Scene, Queue)> {
    let (scene, _) = Scene::on_pair(prefix).await?;
    let queue = scene.queue("orders", 1).await?;
    Ok((scene, queue))
}

async fn east(scene: &Scene) -> Result<Value> {
    let brokers = scene.cluster.get("").await?["brokers"].take();
    let port = format!(":{}/", scene.broker.ports().console.number);
    brokers.list()?.iter().find(|broker| broker["url"].mentions(&port).is_ok()).cloned().context("no east")
}

/// Changes that broker's Core settings, and gives the ledger's line once it has this state.
async fn edit(scene: &Scene, core: Value, state: &str) -> Result<Value> {
    let broker = east(scene).await?["id"].take();
    scene.cluster.change(&format!("PATCH /brokers/{}", broker.text()?), &json!({"core": core})).await?;
    await_message_io(scene, state).await
}

async fn await_message_io(scene: &Scene, state: &str) -> Result<Value> {
    let ledger = json!({"items": [{}, {}, {}, {"name": "MESSAGE_IO", "state": state}]});
    Ok(scene.cluster.await_fit("/capabilities", ledger).await?["items"][3].take())
}

async fn is_read_over(scene: &Scene, queue: &Queue, channel: &str) -> Result<()> {
    scene.cluster.browse(queue, &[]).await?.fits(&json!({"channel": channel, "items": [{"body": "0"}]}))
}

#[tokio::test]
async fn the_address_is_found_by_itself_and_can_be_edited() -> Result<()> {
    let ((scene, queue), closed) = (on_east("core-address").await?, Port::reserve()?);
    await_message_io(&scene, "available").await?;
    let address = format!("127.0.0.1:{}", scene.broker.ports().messaging.number);
    let status = json!({"address": address, "tls": false, "fault": null});
    east(&scene).await?["coreStatus"].fits(&status)?;

    let address = format!("127.0.0.1:{}", closed.number);
    edit(&scene, json!({"address": address}), "unavailable").await?["reason"].mentions(&address)?;
    is_read_over(&scene, &queue, "jolokia").await?;
    edit(&scene, json!({"address": ""}), "available").await?;
    is_read_over(&scene, &queue, "core").await
}

#[tokio::test]
async fn tls_is_verified_against_the_brokers_own_authority() -> Result<()> {
    let ((scene, queue), pair) = (on_east("core-tls").await?, pair().await?);
    let address = format!("127.0.0.1:{}", pair.tls_port);
    let trusting = |pem: &str| json!({"address": address, "transport": "tls", "tls": {"caCertificate": pem}});

    let stranger = trusting(&Authority::new()?.certificate());
    edit(&scene, stranger, "unavailable").await?["reason"].mentions("certificate")?;
    is_read_over(&scene, &queue, "jolokia").await?;
    edit(&scene, trusting(&pair.authority), "available").await?;
    is_read_over(&scene, &queue, "core").await?;
    east(&scene).await?["coreStatus"].fits(&json!({"address": address, "tls": true}))
}

#[tokio::test]
async fn core_credentials_are_apart_from_jolokias_and_never_shown() -> Result<()> {
    let ((scene, queue), (username, password)) = (on_east("core-login").await?, COURIER);

    edit(&scene, json!({"username": "stranger", "password": "wrong"}), "unavailable").await?;
    is_read_over(&scene, &queue, "jolokia").await?;
    edit(&scene, json!({"username": username, "password": password}), "available").await?;
    is_read_over(&scene, &queue, "core").await?;

    let broker = east(&scene).await?;
    assert_eq!(broker["core"]["username"], username);
    let shown =
        format!("{broker}{}{}", scene.deck.api.get("/audit").await?, scene.deck.server.process.stderr());
    assert!(!shown.contains(password));
    Ok(())
}
