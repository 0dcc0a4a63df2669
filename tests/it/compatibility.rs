//! Other releases, and Jolokia's own agent in place of the web console.

use anyhow::Result;
use brokerdeck_tests::broker::{Broker, Release};
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use serde_json::json;

use crate::deck::{Deck, NEVER, SMALL_NODE_QUEUES, SWEEP_INTERVAL};

#[tokio::test]
async fn a_recent_embedded_broker_is_read_through_the_jvm_agent() -> Result<()> {
    let broker = Broker::embedded("embedded").await?;
    let (orders, awkward) = (Queue::anycast("orders"), Queue::subscription("a,b", "注文\"?"));
    broker.jolokia.stage([(orders.clone(), 9), (awkward.clone(), 4)]).await?;
    let deck = Deck::with(&[(SMALL_NODE_QUEUES, 0), (SWEEP_INTERVAL, NEVER)]).await?;

    // The agent's path differs from the console's, and the operator need not know that.
    let cluster = deck.watch(&[&format!("127.0.0.1:{}", broker.ports().console.number)]).await?;
    let status = json!({"state": "active", "role": "standalone", "version": Release::NEWEST.to_string()});
    cluster.get("/topology").await?.fits(&json!({"nodes": [{"brokers": [status]}]}))?;
    assert_eq!(cluster.grid(&[("limit", "2")]).await?["items"].column("messageCount")?, json!([9, 4]));
    cluster.live(&awkward).await?.fits(&json!({"nodes": [{"queue": {"messageCount": 4}}]}))?;

    broker.jolokia.drain(&orders).await?;
    broker.jolokia.send(&awkward, 2).await?;
    cluster.await_row(&awkward, json!({"messageCount": 6})).await?;
    cluster.await_row(&orders, json!({"messageCount": 0})).await.map(drop)
}
