use std::time::Duration;

use anyhow::{Context, Result};
use brokerdeck_tests::broker::{Broker, Role};
use brokerdeck_tests::clients::{Message, Protocol};
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::ports::Port;
use brokerdeck_tests::wait;
use reqwest::Method;
use serde_json::json;

use super::{await_end, await_finding, diagnosing};

#[tokio::test]
async fn a_busy_cluster_has_no_incident_until_messages_are_stranded_or_cannot_be_forwarded() -> Result<()> {
    let [a, mut b] = Broker::cluster([("A", Role::Unreplicated), ("B", Role::Unreplicated)]).await?;
    let [busy, stranded, forwarded] = ["busy", "stranded", "forwarded"].map(Queue::anycast);
    for broker in [&a, &b] {
        broker.jolokia.stage([&busy, &stranded, &forwarded].map(|queue| (queue.clone(), 0))).await?;
    }
    for (broker, protocol) in [(&a, Protocol::Core), (&b, Protocol::Amqp)] {
        broker.subscribe(protocol, &format!("worker-{}", broker.name), &busy, "").await?;
        broker.pace(protocol, &format!("shop-{}", broker.name), "busy", 20).await?;
    }
    wait::until("the consumers to have warmed up", async || {
        anyhow::ensure!(a.jolokia.depth(&busy).await? + b.jolokia.depth(&busy).await? < 3);
        Ok(())
    })
    .await?;
    let (deck, cluster) = diagnosing(&[&a.url, &b.url]).await?;
    // A crowded machine can hold a consumer up for longer than the other tests' window.
    deck.api.set("diagnosis.window-seconds", 4).await?;
    let risk = await_finding(&cluster, "redistributionOff", "messages are stranded when").await?;
    wait::throughout(Duration::from_secs(7), "there is no incident", async || {
        cluster.get("/findings?incidentsOnly=true").await?["items"].fits(&json!([]))
    })
    .await?;
    let acceptance = cluster.path(&format!("/findings/{}/acceptance", risk["id"].text()?));
    deck.api.send(Method::PUT, &acceptance, json!({"reason": "Consumers run on both"})).await?.success()?;
    deck.api.set("diagnosis.window-seconds", 2).await?;
    for client in ["shop-A", "shop-B"] {
        a.release(client).await?;
    }

    b.jolokia.configure("stranded", json!({"maxDeliveryAttempts": 3})).await?;
    a.jolokia.configure("stranded", json!({"redistributionDelay": -1})).await?;
    // Named in full, so that the cluster does not spread them.
    a.produce(Protocol::Core, &Queue::anycast("stranded::stranded"), &Message::numbered(0..100)).await?;
    b.subscribe(Protocol::Core, "far-away", &stranded, "").await?;
    b.subscribe(Protocol::Core, "receiver", &forwarded, "").await?;
    let words = "stranded has 100 stranded on A while its consumers are on B: redistribution-delay is -1";
    await_finding(&cluster, "stranded", words).await?["remedy"]["config"]
        .mentions("<redistribution-delay>")?;
    await_finding(&cluster, "settingsDiffer", "Settings differ between A and B: max-delivery-attempts.")
        .await?;

    let b_id = b.jolokia.attribute("NodeID").await?;
    let queues = a.jolokia.attribute("QueueNames").await?;
    let link = queues
        .list()?
        .iter()
        .filter_map(|name| name.as_str())
        .find(|name| name.starts_with("$.artemis.internal.sf."));
    let link = link.context("no store-and-forward queue")?;
    a.jolokia.pause(&Queue::subscription(link, link)).await?;
    a.produce(Protocol::Core, &forwarded, &Message::numbered(0..500)).await?;
    let backlog = await_finding(&cluster, "forwardBacklog", "A to B: 500 waiting").await?;

    b.stop().await?;
    let down = await_finding(&cluster, "nodeDown", "B is down").await?;
    cluster
        .await_fit(
            &format!("/findings?queue={link}"),
            json!({"items": [{"id": backlog["id"], "partOf": down["id"]}]}),
        )
        .await?;
    deck.api.delete(&cluster.path(&format!("/nodes/{}", b_id.text()?))).await?;
    await_finding(&cluster, "forwardBacklog", "500 waiting, orphaned").await?;
    await_end(&cluster, &down).await
}

#[tokio::test]
async fn a_bridge_and_a_mirror_that_cannot_connect_are_one_incident_each() -> Result<()> {
    let (mut broker, nobody) = (Broker::create_solo("island").await?, Port::reserve()?);
    let url = format!("tcp://127.0.0.1:{}", nobody.number);
    let links = format!(
        "<connectors><connector name='far'>{url}</connector></connectors>
         <bridges><bridge name='export'><queue-name>outbound</queue-name>
           <static-connectors><connector-ref>far</connector-ref></static-connectors></bridge></bridges>
         <broker-connections><amqp-connection uri='{url}' name='dr'><mirror/></amqp-connection></broker-connections>
         <addresses><address name='outbound'><anycast><queue name='outbound'/></anycast></address>"
    );
    broker.edit("broker.xml", "<addresses>", &links)?;
    broker.start().await?;
    broker.jolokia.send(&Queue::anycast("outbound"), 9).await?;
    let (_deck, cluster) = diagnosing(&[&broker.url]).await?;

    let bridge = await_finding(&cluster, "bridgeDown", "The bridge export on island").await?;
    bridge["summary"].mentions("with 9 messages waiting")?;
    await_finding(&cluster, "noConsumer", "outbound").await?.fits(&json!({"partOf": bridge["id"]}))?;
    await_finding(&cluster, "mirrorBacklog", "The mirror dr of island is").await?;
    cluster.await_fit("/findings", json!({"incidentCount": 2})).await.map(drop)
}
