//! Recovering an administrator, and rotating the secret key.

use std::fs;

use anyhow::Result;
use brokerdeck_tests::api::Api;
use brokerdeck_tests::broker::{PASSWORD, USERNAME};
use brokerdeck_tests::cluster::{Cluster, registration};
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::server::{Launch, Standalone, binary};
use nix::sys::signal::Signal;
use serde_json::json;

use crate::deck::{Deck, watch};
use crate::shared_brokers::frozen;

/// In base64: "another secret key of 32 bytes..".
pub const NEW_KEY: &str = "YW5vdGhlciBzZWNyZXQga2V5IG9mIDMyIGJ5dGVzLi4=";

#[tokio::test]
async fn a_new_key_opens_every_stored_credential_and_the_old_one_is_refused() -> Result<()> {
    let mut deck = Deck::start().await?;
    let mut request = registration("sealed", &[&frozen().await?.url]);
    request["core"] = json!({"username": USERNAME, "password": PASSWORD});
    let cluster = watch(&deck.api, request).await?;
    let broker = cluster.path(&format!("/brokers/{}", cluster.get("").await?["brokers"][0]["id"].text()?));
    deck.api.patch(&broker, json!({"core": {"username": USERNAME, "password": PASSWORD}})).await?;
    let rotate = async |deck: &Deck| {
        Launch::on(&deck.database, "rotate-key")?.env("BROKERDECK_NEW_SECRET_KEY", NEW_KEY).run(&[], "").await
    };

    rotate(&deck).await?.with(1, "stop them all first")?;
    deck.server.process.end(Signal::SIGTERM).await?;
    for _ in 0..2 {
        rotate(&deck).await?.with(0, "has the new key")?;
    }
    Launch::on(&deck.database, "api")?.run(&[], "").await?.with(1, "is not the key")?;
    let server = Launch::on(&deck.database, "serve")?.env("BROKERDECK_SECRET_KEY", NEW_KEY).start().await?;
    let cluster = Cluster { api: deck.api.at(&server.url), id: cluster.id };
    cluster.browse(&Queue::anycast("orders"), &[]).await?.fits(&json!({"channel": "core"}))?;
    cluster.api.patch(&broker, json!({"core": {"username": "", "password": ""}})).await?;
    cluster.browse(&Queue::anycast("orders"), &[]).await?.fits(&json!({"channel": "core"}))?;
    cluster
        .api
        .get("/audit?action=key")
        .await?
        .fits(&json!({"items": [{"actor": "system", "outcome": "succeeded"}]}))
}

#[tokio::test]
async fn a_private_database_can_be_recovered_while_it_runs_and_given_a_new_key_when_it_does_not() -> Result<()>
{
    let mut standalone = Standalone::new(None)?;
    let (mut server, api) = standalone.start().await?;
    let cluster = watch(&api, registration("kept", &[&frozen().await?.url])).await?;
    let data_dir = standalone.data_dir.clone();
    let run =
        async |command| Launch::new(&binary()?, command).flag("--data-dir", &data_dir).run(&[], "").await;
    for _ in 0..6 {
        api.login("admin", "forgotten").await?;
    }

    let password = run("recover-admin").await?.with(0, "admin is an administrator")?.stdout;
    assert!(api.get("/clusters").await.is_err(), "the old session has ended");
    let api = Api::sign_in(&server.url, password.trim()).await?;

    server.process.end(Signal::SIGTERM).await?;
    let old_key = fs::read(data_dir.join("secret-key"))?;
    run("rotate-key").await?.with(0, "Back it up")?;
    assert_ne!(fs::read(data_dir.join("secret-key"))?, old_key);
    let server = standalone.launch.start().await?;
    let cluster = Cluster { api: api.at(&server.url), id: cluster.id };
    cluster.live(&Queue::anycast("orders")).await?.fits(&json!({"nodes": [{"queue": {"messageCount": 40}}]}))
}
