use std::time::Duration;

use anyhow::Result;
use brokerdeck_tests::clients::{Message, Protocol};
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::wait;
use nix::sys::signal::Signal;
use serde_json::json;

use super::{await_finding, clinic, diagnosing};

#[tokio::test]
async fn what_leaves_unprocessed_is_in_the_ledger_once_and_what_is_kept_is_not() -> Result<()> {
    let (broker, topic) = (clinic().await?, Queue::subscription("loss.topic", "absent"));
    let (doomed, kept) = (Queue::anycast("loss.doomed"), Queue::anycast("loss.kept"));
    let (mut deck, mut cluster) = diagnosing(&[&broker.url]).await?;
    broker
        .jolokia
        .invoke("createAddress(java.lang.String,java.lang.String)", json!([topic.address, "MULTICAST"]))
        .await?;
    broker.jolokia.configure(&doomed.address, json!({"expiryAddress": "", "deadLetterAddress": ""})).await?;
    broker.produce(Protocol::Core, &topic, &Message::numbered(0..50)).await?;
    for queue in [&doomed, &kept] {
        broker.jolokia.stage([(queue.clone(), 3)]).await?;
        broker.jolokia.await_depths(&[(queue, 3)]).await?;
        broker.jolokia.invoke_on(queue, "expireMessages(java.lang.String)", json!([""])).await?;
        broker.jolokia.send(queue, 2).await?;
        broker.jolokia.await_depths(&[(queue, 2)]).await?;
        broker
            .jolokia
            .invoke_on(queue, "sendMessagesToDeadLetterAddress(java.lang.String)", json!([""]))
            .await?;
    }

    let unrouted =
        await_finding(&cluster, "messagesLost", "50 messages sent to loss.topic were discarded as unrouted")
            .await?;
    unrouted["remedy"]["config"].mentions("send-to-dla-on-no-route")?;
    await_finding(&cluster, "messagesLost", "3 messages expired from loss.doomed on clinic").await?;
    await_finding(&cluster, "messagesLost", "About 2 messages of loss.doomed").await?;
    await_finding(&cluster, "noDeadLetterAddress", "on loss.doomed").await?;
    await_finding(&cluster, "deadLetters", "DLQ holds 2 messages")
        .await?
        .fits(&json!({"severity": "info"}))?;

    deck.server.process.end(Signal::SIGKILL).await?;
    broker.produce(Protocol::Core, &topic, &Message::numbered(0..5)).await?;
    deck.restart().await?;
    cluster.api = deck.api.clone();
    await_finding(&cluster, "messagesLost", "55 messages sent to loss.topic").await?;
    wait::throughout(Duration::from_secs(2), "nothing is counted twice", async || {
        for (kind, count, estimated) in [("unrouted", 55, false), ("expired", 3, false), ("killed", 2, true)]
        {
            let entry = json!([{"count": count, "estimated": estimated, "nodeName": "clinic"}]);
            cluster.get(&format!("/losses?kind={kind}")).await?["items"].fits(&entry)?;
        }
        Ok(())
    })
    .await
}
