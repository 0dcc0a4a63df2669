//! The restart gate, as a pipeline uses it.

use anyhow::Result;
use brokerdeck_tests::broker::{Broker, Role};
use brokerdeck_tests::cluster::Cluster;
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::relay::Relay;
use brokerdeck_tests::wait;
use serde_json::{Value, json};
use tokio_util::sync::CancellationToken;

use crate::command_line::Shell;
use crate::deck::Deck;

/// Waits until just these conditions do not pass, each with these words.
async fn await_objections(cluster: &Cluster, check: &str, expected: &[(&str, &str)]) -> Result<()> {
    wait::until(check, async || {
        let readiness = cluster.get(&format!("/checks/{check}")).await?;
        let unmet = readiness["conditions"].list()?.iter().filter(|condition| condition["state"] != "passed");
        let unmet: Value = unmet.cloned().collect();
        unmet.fits(&expected.iter().map(|(name, _)| json!({"name": name})).collect())?;
        expected
            .iter()
            .zip(unmet.list()?)
            .try_for_each(|((_, words), condition)| condition["summary"].mentions(words))?;
        readiness["safe"].fits(&json!(expected.is_empty()))
    })
    .await
}

#[tokio::test]
async fn it_fails_while_the_backup_is_down_or_syncing_and_passes_once_it_is_in_sync() -> Result<()> {
    let [mut primary, mut backup] =
        Broker::create_cluster([("primary", Role::Primary), ("backup", Role::Backup)]).await?;
    // The backup copies the journal through a relay, which holds it up half-way.
    let (port, relayed, flowing) =
        (primary.ports().messaging.number, primary.ports().spare.number, CancellationToken::new());
    let _relay = Relay::holding(([127, 0, 0, 1], relayed), port, flowing.clone()).await?;
    primary.edit("broker.xml", &format!(":{port}</connector>"), &format!(":{relayed}</connector>"))?;
    primary.start().await?;
    primary.jolokia.stage([(Queue::anycast("orders"), 5)]).await?;
    let deck = Deck::start().await?;
    let (cluster, shell) = (deck.watch(&[&primary.url]).await?, Shell::of(&deck, Value::Null).await?);
    shell.run("check restart --node primary").await?.with(5, "No backup is in sync")?;

    backup.start().await?;
    cluster.api.post(&cluster.path("/brokers"), json!({"url": backup.url})).await?;
    cluster
        .await_fit("/topology", json!({"nodes": [{"brokers": [{"state": "active"}, {"state": "standby"}]}]}))
        .await?;
    for name in ["primary", "backup"] {
        let refused = shell
            .run(&format!("check restart --node {name} --wait 1s --json"))
            .await?
            .with(5, "still copying")?;
        refused.stdout.parse::<Value>()?.fits(&json!({"safe": false, "brokerName": name}))?;
    }
    let (waited, ()) =
        tokio::join!(shell.run("check restart --node primary --wait"), async { flowing.cancel() });
    waited?.with(0, "It is safe to restart primary.")?;
    assert_eq!(backup.jolokia.attribute("ReplicaSync").await?, true);
    shell.run("check restart --node backup").await?.with(0, "stands by for primary")?;

    backup.kill();
    await_objections(&cluster, "restart?node=primary", &[("replica", "backup does not answer")]).await?;
    shell.run("check restart --node backup").await?.with(5, "unknown")?;
    shell.run("check restart --node nobody").await?.with(4, "backup, primary").map(drop)
}

#[tokio::test]
async fn it_names_what_a_node_would_take_down_with_it() -> Result<()> {
    let members = [("east", Role::Unreplicated), ("west", Role::Unreplicated)];
    let mut brokers = Broker::create_cluster(members).await?;
    brokers[1].edit("broker.xml", "<persistence-enabled>true", "<persistence-enabled>false")?;
    Broker::start_cluster(&mut brokers).await?;
    let ([east, mut west], deck) = (brokers, Deck::start().await?);
    let (cluster, [orders, quotes]) =
        (deck.watch(&[&east.url, &west.url]).await?, ["orders", "quotes"].map(Queue::anycast));
    let (restart, scale_down) = ("restart?node=east", "scale-down?node=east");
    await_objections(&cluster, scale_down, &[]).await?;

    east.jolokia.stage([(orders.clone(), 7)]).await?;
    await_objections(&cluster, restart, &[]).await?;
    await_objections(&cluster, scale_down, &[("messages", "7 on orders")]).await?;
    east.jolokia.create(&quotes, json!({"durable": false})).await?;
    east.jolokia.send(&quotes, 2).await?;
    east.prepare(&orders).await?;
    let held = [("nonDurable", "2 on quotes"), ("transactions", "1 prepared")];
    await_objections(&cluster, restart, &held).await?;
    assert_eq!(cluster.get("/checks/restart?node=east&accept=nonDurable,transactions").await?["safe"], true);

    let only_west = Queue::anycast("only.west");
    west.jolokia.stage([(only_west.clone(), 1)]).await?;
    let readiness = cluster.get("/checks/restart?node=west&accept=nonDurable").await?;
    readiness["summary"].mentions("Persistence is off, so a restart would lose 1 message")?;

    west.hold("gate-consumer", &only_west, 0).await?;
    let forwarder = Queue::anycast(format!(
        "$.artemis.internal.sf.my-cluster.{}",
        west.jolokia.attribute("NodeID").await?.text()?
    ));
    let forwarder = Queue { routing_type: "MULTICAST", ..forwarder };
    east.jolokia.pause(&forwarder).await?;
    wait::until("a message to be forwarded", async || {
        east.produce(
            brokerdeck_tests::clients::Protocol::Core,
            &only_west,
            &brokerdeck_tests::clients::Message::numbered(0..1),
        )
        .await?;
        anyhow::ensure!(east.jolokia.depth(&forwarder).await? > 0);
        Ok(())
    })
    .await?;
    await_objections(
        &cluster,
        "scale-down?node=west",
        &[("forwarding", "orphaned"), ("messages", "only.west")],
    )
    .await?;
    west.kill();
    await_objections(
        &cluster,
        restart,
        &[[("peers", "west"), ("forwarding", "still to forward")], held].concat(),
    )
    .await
}
