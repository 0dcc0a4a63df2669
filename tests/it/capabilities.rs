//! The capability ledger.

use anyhow::Result;
use brokerdeck_tests::broker::Broker;
use brokerdeck_tests::cluster::Cluster;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::proxy::{Fault, Proxy};
use serde_json::{Value, json};

use crate::deck::{Deck, HA_POLL, watch};
use crate::shared_brokers::frozen;

async fn await_ledger(cluster: &Cluster, read: &str, write: &str, messages: &str) -> Result<Value> {
    let items = json!([
        {"name": "MANAGEMENT_READ", "state": read},
        {"name": "MANAGEMENT_WRITE", "state": write},
        {"name": "NOTIFICATIONS", "state": "unknown"},
        {"name": "MESSAGE_IO", "state": messages},
    ]);
    Ok(cluster.await_fit("/capabilities", json!({"items": items})).await?["items"].take())
}

#[tokio::test]
async fn rights_are_learned_without_writing_to_the_broker() -> Result<()> {
    let (proxy, deck) = (Proxy::to(frozen().await?).await?, Deck::start().await?);
    let cluster = deck.watch(&[&proxy.url]).await?;
    await_ledger(&cluster, "available", "available", "available").await?;
    proxy.await_calls(HA_POLL, 2).await?;

    for call in proxy.calls() {
        for request in serde_json::from_str::<Value>(&call.body)?.list()? {
            let only_reads = match request["operation"].as_str() {
                Some(operation) => operation.starts_with("list") || operation.starts_with("canInvoke"),
                None => request["type"] == "read" || request["type"] == "search",
            };
            assert!(only_reads, "{request}");
        }
    }
    Ok(())
}

#[tokio::test]
async fn a_read_only_role_is_told_what_would_let_it_write() -> Result<()> {
    let mut broker = Broker::create_solo("guarded").await?;
    broker.add_read_only_user("viewer", "look-only")?;
    broker.start().await?;
    let deck = Deck::start().await?;
    let request =
        json!({"name": "guarded", "urls": [broker.url], "username": "viewer", "password": "look-only"});
    let cluster = watch(&deck.api, request).await?;

    let write = &await_ledger(&cluster, "available", "unavailable", "available").await?[1];
    write["reason"].mentions("role")?;
    write["fix"].mentions("management.xml")
}

#[tokio::test]
async fn a_broker_that_does_not_answer_makes_rights_unknown_not_unavailable() -> Result<()> {
    let (proxy, deck) = (Proxy::to(frozen().await?).await?, Deck::start().await?);
    let cluster = deck.watch(&[&proxy.url]).await?;
    proxy.inject(Fault::Disconnect);
    let ledger = await_ledger(&cluster, "unknown", "unknown", "unknown").await?;
    assert!(ledger[0]["reason"].is_string());
    Ok(())
}
