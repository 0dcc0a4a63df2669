//! The capability ledger.

use anyhow::Result;
use brokerdeck_tests::broker::Broker;
use brokerdeck_tests::cluster::Cluster;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::proxy::{Fault, Proxy};
use serde_json::{Value, json};

use crate::deck::{Deck, HA_POLL, watch};
use crate::shared_brokers::frozen;

async fn await_ledger(cluster: &Cluster, [read, write, notifications, messages]: [&str; 4]) -> Result<Value> {
    let items = json!([
        {"name": "MANAGEMENT_READ", "state": read},
        {"name": "MANAGEMENT_WRITE", "state": write},
        {"name": "NOTIFICATIONS", "state": notifications},
        {"name": "MESSAGE_IO", "state": messages},
    ]);
    Ok(cluster.await_fit("/capabilities", json!({"items": items})).await?["items"].take())
}

#[tokio::test]
async fn rights_are_learned_without_writing_to_the_broker() -> Result<()> {
    let (proxy, deck) = (Proxy::to(frozen().await?).await?, Deck::start().await?);
    let cluster = deck.watch(&[&proxy.url]).await?;
    await_ledger(&cluster, ["available"; 4]).await?;
    proxy.await_calls(HA_POLL, 2).await?;

    for call in proxy.calls() {
        for request in serde_json::from_str::<Value>(&call.body)?.list()? {
            let only_reads = match request["operation"].as_str() {
                Some(operation) => {
                    ["list", "get", "canInvoke"].iter().any(|verb| operation.starts_with(verb))
                }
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

    let ledger = await_ledger(&cluster, ["available", "unavailable", "unavailable", "available"]).await?;
    ledger[2]["fix"].mentions("createNonDurableQueue")?;
    cluster.get("/events").await?["nodes"][0]["fault"]["fix"].mentions("security-setting")?;
    let write = &ledger[1];
    write["reason"].mentions("role")?;
    write["fix"].mentions("management.xml")
}

#[tokio::test]
async fn a_broker_that_does_not_answer_makes_rights_unknown_not_unavailable() -> Result<()> {
    let (proxy, deck) = (Proxy::to(frozen().await?).await?, Deck::start().await?);
    let cluster = deck.watch(&[&proxy.url]).await?;
    proxy.inject(Fault::Disconnect);
    let ledger = await_ledger(&cluster, ["unknown"; 4]).await?;
    assert!(ledger[0]["reason"].is_string());
    Ok(())
}
