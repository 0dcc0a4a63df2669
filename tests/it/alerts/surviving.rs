use anyhow::Result;
use brokerdeck_tests::broker::Broker;
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use nix::sys::signal::Signal;
use serde_json::json;

use super::{Rule, SETTLE, deeper_than, start};
use crate::deck::NEVER;
use crate::shared_brokers::sandbox_queue;

#[tokio::test]
async fn a_broker_restart_resolves_no_alert() -> Result<()> {
    let (mut broker, deck) = tokio::try_join!(Broker::solo("restarted"), start())?;
    // It does not outlast the restart, so the first sweep afterwards says that all is well.
    let queue = Queue::anycast("volatile");
    broker.jolokia.create(&queue, json!({"durable": false})).await?;
    broker.jolokia.send(&queue, 3).await?;
    let cluster = deck.watch(&[&broker.url]).await?;
    let rule = Rule::create(&deck.api, deeper_than(0, "volatile")).await?;
    let id = rule.await_open(json!({"firingCount": 1})).await?["items"][0]["id"].take();

    deck.api.set(SETTLE, NEVER).await?;
    broker.kill();
    let firing = |why: &str| json!({"items": [{"id": id, "state": "firing", "missingData": why}]});
    rule.await_open(firing("The figures of restarted are stale.")).await?;
    broker.start().await?;
    cluster.await_fit("/queues?q=volatile", json!({"total": 0, "coverage": {"complete": true}})).await?;
    rule.await_open(firing("restarted has only just started, or come into view.")).await?;
    rule.await_told(&deck, &[(1, 0)]).await?;

    deck.api.set(SETTLE, 0).await?;
    rule.await_ended(&["queueDeleted"]).await?;
    rule.await_told(&deck, &[(1, 0), (0, 1)]).await?["resolved"][0]["summary"].mentions("queue was deleted")
}

#[tokio::test]
async fn a_new_owner_keeps_the_clocks_and_does_not_notify_again() -> Result<()> {
    let ((broker, queue), mut deck) = tokio::try_join!(sandbox_queue("alerts.takeover", 2), start())?;
    let cluster = deck.watch(&[&broker.url]).await?;
    let mut slow = deeper_than(0, &queue.name);
    slow["durationSeconds"] = NEVER.into();
    let mut pending = Rule::create(&deck.api, slow).await?;
    let mut firing = Rule::create(&deck.api, deeper_than(0, &queue.name)).await?;
    firing.await_told(&deck, &[(1, 0)]).await?;
    let before = [pending.await_open(json!({"pendingCount": 1})).await?, firing.await_open(json!({})).await?];

    deck.server.process.end(Signal::SIGKILL).await?;
    deck.restart().await?;
    (pending.api, firing.api) = (deck.api.clone(), deck.api.clone());
    // Once a new rule has fired, the new owner has judged the others too.
    let witness = Rule::create(&deck.api, deeper_than(1, &queue.name)).await?;
    witness.await_told(&deck, &[(1, 0)]).await?;
    pending.await_open(before[0].clone()).await?;
    firing.await_open(before[1].clone()).await?;
    firing.await_told(&deck, &[(1, 0)]).await?;

    deck.api.delete(&cluster.path("")).await?;
    firing.await_ended(&["clusterRemoved"]).await?;
    firing.await_told(&deck, &[(1, 0), (0, 1)]).await?;
    pending.await_ended(&[]).await.map(drop)
}
