//! The restart gate, as a pipeline uses it.

use anyhow::{Result, ensure};
use brokerdeck_tests::broker::{Broker, PASSWORD, Role, USERNAME};
use brokerdeck_tests::clients::{Message, Protocol};
use brokerdeck_tests::cluster::Cluster;
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::relay::Relay;
use brokerdeck_tests::wait;
use serde_json::{Value, json};
use tokio_util::sync::CancellationToken;

use crate::command_line::Shell;
use crate::deck::Deck;
use crate::diagnosis::{await_end, await_finding};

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
    let behind = await_finding(&cluster, "replicaOutOfSync", "has no backup in sync").await?;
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
    await_end(&cluster, &behind).await?;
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
        east.produce(Protocol::Core, &only_west, &Message::numbered(0..1)).await?;
        ensure!(east.jolokia.depth(&forwarder).await? > 0);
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

#[tokio::test]
async fn a_mirror_that_is_behind_fails_it_and_paged_messages_make_it_unknown() -> Result<()> {
    let (mut source, mut mirror) =
        tokio::try_join!(Broker::create_solo("source"), Broker::create_solo("mirror"))?;
    let link = format!(
        "<broker-connections>
           <amqp-connection uri='{}' name='dr' user='{USERNAME}' password='{PASSWORD}' retry-interval='200'>
             <mirror/>
           </amqp-connection>
         </broker-connections>",
        mirror.messaging_url()
    );
    source.add_core_xml(&link)?;
    source.start().await?;
    let (deck, restart) = (Deck::start().await?, "restart?node=source");
    let (cluster, orders) = (deck.watch(&[&source.url]).await?, Queue::anycast("orders"));
    source.jolokia.stage([(orders.clone(), 0)]).await?;
    source.produce(Protocol::Amqp, &orders, &Message::numbered(0..40)).await?;
    await_objections(&cluster, restart, &[("mirrors", "Its mirrors are 4")]).await?;

    mirror.start().await?;
    await_objections(&cluster, restart, &[]).await?;
    mirror.jolokia.await_depths(&[(&orders, 40)]).await?;

    source.jolokia.configure("orders", json!({"maxSizeMessages": 10})).await?;
    source.produce(Protocol::Stomp, &orders, &Message::numbered(40..60)).await?;
    ensure!(source.jolokia.is_paging("orders").await?);
    await_objections(&cluster, restart, &[("nonDurable", "These may be paged: 60 on orders")]).await?;
    cluster.get(&format!("/checks/{restart}")).await?["safe"].fits(&json!(false))
}

#[tokio::test]
async fn a_member_that_gives_no_vote_makes_it_unknown() -> Result<()> {
    let members = [("primary", Role::Primary), ("backup", Role::Backup), ("bystander", Role::Unreplicated)];
    let (brokers, deck) = tokio::try_join!(Broker::cluster(members), Deck::start())?;
    let cluster = deck.watch(&brokers.each_ref().map(|broker| broker.url.as_str())).await?;
    await_objections(&cluster, "restart?node=primary", &[("quorum", "It needs the vote of bystander")])
        .await?;
    assert_eq!(cluster.get("/checks/restart?node=primary&accept=quorum").await?["safe"], true);
    await_objections(&cluster, "restart?node=bystander", &[]).await
}
