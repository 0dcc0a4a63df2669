use std::time::Duration;

use anyhow::{Result, ensure};
use brokerdeck_tests::broker::Broker;
use brokerdeck_tests::clients::{Message, Protocol};
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::proxy::{Fault, Proxy};
use brokerdeck_tests::wait;
use nix::sys::signal::Signal;
use reqwest::Method;
use serde_json::{Value, json};

use super::{await_end, await_finding, clinic, diagnosing, evidence};
use crate::command_line::Shell;
use crate::deck::summary;
use crate::shared_brokers::frozen;

#[tokio::test]
async fn a_consumer_that_fails_every_message_is_an_incident_though_its_queue_is_empty() -> Result<()> {
    let (broker, [refunds, dead]) = (Broker::solo("failing").await?, ["refunds", "dead"].map(Queue::anycast));
    broker
        .jolokia
        .configure("refunds", json!({"deadLetterAddress": "dead", "maxDeliveryAttempts": 1}))
        .await?;
    broker.jolokia.stage([(refunds.clone(), 0), (dead, 0)]).await?;
    broker.work("refunder", &refunds, 0..1000).await?;
    let (deck, cluster) = diagnosing(&[&broker.url]).await?;
    let condition = json!({"type": "finding", "kinds": ["deadLettering"]});
    deck.api.post("/alerts/rules", json!({"name": "Failing", "condition": condition})).await?;

    let shell = Shell::of(&deck, Value::Null).await?;
    let failing = wait::until("it to be told", async || {
        broker.produce(Protocol::Core, &refunds, &Message::numbered(0..2)).await?;
        for command in ["clusters", "findings", "findings refunds --all", "alerts"] {
            shell.run(command).await?.with(0, "refunds is failing")?;
        }
        Ok(cluster.get("/findings?queue=refunds").await?["items"][0].take())
    })
    .await?;
    failing.fits(&json!({"kind": "deadLettering", "remedy": {"action": {"kind": "openDeadLetters"}}}))?;
    await_end(&cluster, &failing).await
}

#[tokio::test]
async fn each_way_of_not_moving_has_its_own_finding_and_ends_with_its_fix() -> Result<()> {
    let broker = clinic().await?;
    let [unwanted, paused, picky, stuck] = ["un<b>wanted", "paused", "picky", "stuck"].map(Queue::anycast);
    broker
        .jolokia
        .stage([(unwanted.clone(), 0), (paused.clone(), 3), (picky.clone(), 4), (stuck.clone(), 0)])
        .await?;
    broker.jolokia.pause(&paused).await?;
    broker.produce(Protocol::Core, &unwanted, &Message::numbered(0..7)).await?;
    broker.produce(Protocol::Core, &stuck, &Message::numbered(0..5)).await?;
    broker.subscribe(Protocol::Core, "picky-app", &picky, "region = 'eu'").await?;
    broker.hold("stuck-app", &stuck, 5).await?;
    let (_deck, cluster) = diagnosing(&[&broker.url]).await?;

    let idle =
        await_finding(&cluster, "noConsumer", "un<b>wanted holds 7 messages and has no consumer.").await?;
    assert!(evidence(&idle, "Oldest waiting message")?.ends_with(" s"));
    await_finding(
        &cluster,
        "selectorMismatch",
        "picky has 4 messages waiting on clinic that no consumer's selector matches: region = 'eu'.",
    )
    .await?;
    let stalled =
        await_finding(&cluster, "stalledConsumer", "by the consumer stuck-app at 127.0.0.1:").await?;
    stalled["summary"].mentions("which has 5 messages and acknowledges none")?;
    assert_eq!(evidence(&stalled, "Last acknowledgement")?, "never");
    let halted = await_finding(&cluster, "paused", "paused is paused on clinic").await?;
    halted["remedy"]["action"].fits(&json!({"kind": "resumeQueue"}))?;
    cluster
        .get("/findings?queue=stuck")
        .await?
        .fits(&json!({"total": 1, "items": [{"id": stalled["id"]}]}))?;

    let close = json!({"node": stalled["nodeId"], "id": stalled["remedy"]["action"]["sessionId"]});
    cluster.try_change("/sessions/close", &close).await?.success()?;
    cluster.try_change("/queues/resume", &json!({"queue": "paused"})).await?.success()?;
    broker.subscribe(Protocol::Core, "late-app", &unwanted, "").await?;
    for finding in [stalled, halted, idle] {
        await_end(&cluster, &finding).await?;
    }
    Ok(())
}

#[tokio::test]
async fn a_queue_falls_behind_and_then_drains_with_a_time_to_empty() -> Result<()> {
    let (broker, queue) = (clinic().await?, Queue::anycast("slow"));
    broker.jolokia.stage([(queue.clone(), 50)]).await?;
    let (_deck, cluster) = diagnosing(&[&broker.url]).await?;
    let trickle = async |sent, taken| -> Result<Value> {
        loop {
            broker.jolokia.send(&queue, sent).await?;
            broker.receive(Protocol::Core, &queue, taken).await?;
            tokio::time::sleep(Duration::from_millis(200)).await;
        }
    };
    let behind = tokio::select! {
        finding = await_finding(&cluster, "fallingBehind", "slow is falling behind") => finding?,
        failure = trickle(20, 1) => failure?,
    };
    broker.jolokia.send(&queue, 1500).await?;
    tokio::select! {
        finding = await_finding(&cluster, "draining", "will be empty in about") => finding?.fits(&json!({"severity": "info"}))?,
        failure = trickle(0, 8) => drop(failure?),
    }
    await_end(&cluster, &behind).await?;
    broker.jolokia.destroy(&queue).await
}

#[tokio::test]
async fn the_overview_the_api_and_mcp_agree_and_findings_outlast_an_outage_and_a_restart() -> Result<()> {
    let proxy = Proxy::to(frozen().await?).await?;
    let (mut deck, mut cluster) = diagnosing(&[&proxy.url]).await?;
    let orders = await_finding(&cluster, "noConsumer", "orders holds 40 messages").await?;
    let incidents = cluster
        .await_fit("/findings?incidentsOnly=true", json!({"total": 6, "incidentCount": 6}))
        .await?["items"]
        .take();
    let ids = incidents.column("id")?;
    summary(&cluster).await?["incidents"].column("id")?.fits(&json!(ids.list()?[..5]))?;
    let agent = deck.api.with_token(&deck.token(Value::Null).await?);
    let told = agent.tool("diagnose", &json!({"cluster": cluster.id, "limit": 6})).await?;
    assert_eq!((told["items"].column("id")?, &told["complete"]), (ids.clone(), &json!(true)));
    let first = cluster.get("/findings?incidentsOnly=true&limit=4").await?;
    let rest =
        cluster.get(&format!("/findings?incidentsOnly=true&cursor={}", first["nextCursor"].text()?)).await?;
    rest["items"].column("id")?.fits(&json!(ids.list()?[4..]))?;

    let acceptance = cluster.path(&format!("/findings/{}/acceptance", orders["id"].text()?));
    deck.api.send(Method::PUT, &acceptance, json!({"reason": " "})).await?.problem("invalid-request")?;
    deck.api
        .send(Method::PUT, &acceptance, json!({"reason": "Read by\nthe nightly job"}))
        .await?
        .success()?;
    cluster
        .get("/findings?queue=orders")
        .await?
        .fits(&json!({"incidentCount": 5, "items": [{"accepted": {"by": "admin"}}]}))?;
    assert_eq!(summary(&cluster).await?["incidentCount"], 5);
    deck.api.delete(&acceptance).await?;

    proxy.inject(Fault::Disconnect);
    await_finding(&cluster, "nodeDown", "frozen is down").await?;
    let kept = json!({"items": [{"id": orders["id"], "since": orders["since"], "stale": true}]});
    cluster.await_fit("/findings?queue=orders", kept).await?;
    deck.server.process.end(Signal::SIGKILL).await?;
    proxy.heal();
    deck.restart().await?;
    cluster.api = deck.api.clone();
    wait::until("it to be checked again, with no moment without it", async || {
        let page = cluster.get("/findings?queue=orders").await?;
        let has_lasted = page.fits(&json!({"items": [{"id": orders["id"], "since": orders["since"]}]}));
        ensure!(has_lasted.is_err() || page["items"][0]["stale"] == false);
        Ok(has_lasted)
    })
    .await??;

    // These are what take the broker's management lock.
    let calls = proxy.calls();
    assert!(calls.iter().any(|call| call.body.contains("UnRoutedMessageCount")));
    for locking in ["listAddresses", "browse", "countMessages", "listMessages", "QueueCount"] {
        assert!(calls.iter().all(|call| !call.body.contains(locking)), "{locking}");
    }
    Ok(())
}
