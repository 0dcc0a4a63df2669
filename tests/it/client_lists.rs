//! The live lists of connections, sessions, consumers and producers, and closing them.

use anyhow::Result;
use brokerdeck_tests::clients::{Message, Protocol};
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::proxy::{Fault, Proxy};
use futures_util::future::try_join_all;
use reqwest::Method;
use serde_json::{Value, json};

use crate::scene::Scene;
use crate::shared_brokers::pair;

#[tokio::test]
async fn rows_of_all_nodes_are_merged_and_a_failed_node_is_named() -> Result<()> {
    let (east, west) = (&pair().await?.east, &pair().await?.west);
    let proxies = [Proxy::to(east).await?, Proxy::to(west).await?];
    let scene = Scene::watching("listed", east, &[&proxies[0].url, &proxies[1].url]).await?;
    let (cluster, queue) = (&scene.cluster, scene.queue("orders", 3).await?);
    east.hold("listed-holder", &queue, 3).await?;
    west.subscribe(Protocol::Amqp, "listed-<b>", &queue, "region = 'eu'").await?;
    east.pace(Protocol::Core, "listed-sender", &scene.queue("paced", 0).await?.address, 1).await?;

    let path = "/consumers?queue=listed.orders&sort=-inFlightCount&limit=1";
    let first = try_join_all((0..10).map(|_| cluster.get(path))).await?.remove(0);
    assert_eq!(
        proxies.each_ref().map(|proxy| proxy.count("listConsumers")),
        [1, 1],
        "ten viewers share a call"
    );
    let holder =
        json!({"nodeName": "east", "clientId": "listed-holder", "protocol": "CORE", "inFlightCount": 3});
    first.fits(&json!({"items": [holder], "total": 2, "complete": true}))?;
    let second = cluster.get(&format!("{path}&cursor={}", first["nextCursor"].text()?)).await?;
    second.fits(&json!({"items": [{"nodeName": "west", "clientId": "listed-<b>", "filter": "region = 'eu'"}], "nextCursor": null}))?;

    let connection = first["items"][0]["connectionId"].text()?;
    let connections = cluster.get(&format!("/connections?connectionId={connection}")).await?;
    connections.fits(&json!({"items": [{"clientId": "listed-holder", "own": false}]}))?;
    assert!(connections["items"][0]["createdAt"].is_string());
    cluster.get(&format!("/sessions?connectionId={connection}")).await?["items"]
        .mentions(first["items"][0]["sessionId"].text()?)?;
    cluster
        .get("/producers?q=LISTED-SENDER")
        .await?
        .fits(&json!({"items": [{"address": "listed.paced"}]}))?;

    scene.deck.api.set("live.max-rows", 1).await?;
    let capped = json!({"capped": true, "rowsRead": 1});
    cluster
        .await_fit("/consumers", json!({"total": 2, "complete": false, "nodes": [capped, capped]}))
        .await?;
    cluster.get("/consumers?queue=listed.orders").await?.fits(&json!({"total": 2}))?;

    proxies[1].inject_on("listProducers", Fault::Disconnect);
    let nodes = json!([{"fault": null}, {"nodeName": "west", "fault": {"code": "broker-unreachable"}}]);
    cluster.await_fit("/producers", json!({"complete": false, "nodes": nodes})).await?;
    proxies.iter().for_each(|proxy| proxy.inject_on("listConnections", Fault::Disconnect));
    let reply = scene.deck.api.send(Method::GET, &cluster.path("/connections"), Value::Null).await?;
    assert!(reply.problem("broker-unreachable")?["advice"].is_string());
    try_join_all(["listed-holder", "listed-<b>", "listed-sender"].map(|client| east.release(client)))
        .await
        .map(drop)
}

#[tokio::test]
async fn closing_says_who_else_is_affected_and_loses_nothing() -> Result<()> {
    let scene = Scene::start("closed").await?;
    let cluster = &scene.cluster;
    for (list, id, others) in [
        ("connections", "connectionId", "sessions"),
        ("sessions", "sessionId", "1 consumer"),
        ("consumers", "id", ""),
    ] {
        let (queue, client) = (scene.queue(list, 5).await?, format!("closed-{list}"));
        scene.broker.hold(&client, &queue, 2).await?;
        let consumers = format!("/consumers?queue={}", queue.name);
        let found = cluster.await_fit(&consumers, json!({"items": [{"inFlightCount": 2}]})).await?;
        let (route, target) =
            (format!("/{list}/close"), json!({"node": "sandbox", "id": found["items"][0][id]}));

        let preview = cluster.preview(&route, &target).await?;
        for words in [
            others,
            "2 messages in flight",
            &format!("No consumer will be left on this node for {}", queue.name),
        ] {
            preview.mentions(words)?;
        }
        scene.broker.jolokia.describe(&queue).await?.fits(&json!({"ConsumerCount": 1}))?;

        cluster.change(&route, &target).await?.fits(&json!({"outcome": "succeeded"}))?;
        cluster.get(&consumers).await?.fits(&json!({"items": []}))?;
        scene.holds(&[(&queue, 5)]).await?;
        cluster.refusal(&route, &target, "not-found").await?;
        let outcomes =
            cluster.audit(&format!("{}.close", list.trim_end_matches('s'))).await?.column("outcome")?;
        outcomes.fits(&json!(["refused", "refused", "succeeded", "previewed"]))?;
    }
    Ok(())
}

#[tokio::test]
async fn closing_the_last_consumer_of_a_purging_queue_counts_its_messages() -> Result<()> {
    let scene = Scene::start("purging").await?;
    let queue = scene.queue_with("orders", json!({"purge-on-no-consumers": true})).await?;
    scene.broker.hold("purging-client", &queue, 0).await?;
    scene.broker.jolokia.send(&queue, 4).await?;
    scene.deck.api.set(crate::deck::BULK_CAP, 3).await?;

    let consumer = scene.cluster.get("/consumers?queue=purging.orders").await?["items"][0].take();
    let reply = scene
        .cluster
        .try_change("/consumers/close", &json!({"node": consumer["node"], "id": consumer["id"]}))
        .await?;
    reply.problem("bulk-cap-exceeded")?.fits(&json!({"affectedCount": 4}))?;
    scene.holds(&[(&queue, 4)]).await?;
    scene.broker.release("purging-client").await
}

#[tokio::test]
async fn closing_an_mqtt_subscriber_counts_its_queue_and_a_cluster_link_is_named() -> Result<()> {
    let (scene, _) = Scene::on_pair("dropped").await?;
    let _unread = scene.broker.subscribe_mqtt("dropped-sensor", "dropped.commands").await?;
    let queue = Queue::subscription("dropped.commands", "dropped-sensor.dropped.commands");
    scene.broker.jolokia.pause(&queue).await?;
    scene.broker.produce(Protocol::Mqtt, &queue, &Message::numbered(0..30)).await?;
    scene.holds(&[(&queue, 30)]).await?;
    let connection_of = async |text: &str| {
        let consumers = scene.cluster.get(&format!("/consumers?node=east&q={text}")).await?;
        anyhow::Ok(json!({"node": "east", "id": consumers["items"][0]["connectionId"]}))
    };

    scene
        .cluster
        .preview("/connections/close", &connection_of("notif.").await?)
        .await?
        .mentions("west's cluster link")?;
    let target = connection_of("dropped-sensor").await?;
    scene
        .cluster
        .preview("/connections/close", &target)
        .await?
        .fits(&json!({"affectedCount": 30, "precision": "atMost"}))?;
    scene.cluster.succeed("/connections/close", &target, 30).await
}

#[tokio::test]
async fn a_temporary_queue_without_a_consumer_may_go_with_any_connection() -> Result<()> {
    let scene = Scene::start("ownerless").await?;
    let (queue, replies) = (
        scene.queue("orders", 0).await?,
        scene.queue_with("replies", json!({"temporary": true, "durable": false})).await?,
    );
    scene.broker.jolokia.send(&replies, 25).await?;
    scene.broker.hold("ownerless-client", &queue, 0).await?;
    let target = json!({"node": "sandbox", "id": scene.cluster.get("/consumers?queue=ownerless.orders").await?["items"][0]["connectionId"]});
    let preview = scene.cluster.preview("/connections/close", &target).await?;
    assert!(preview["affectedCount"].as_i64() >= Some(25) && preview["precision"] == "atMost", "{preview}");
    scene.cluster.change("/connections/close", &target).await?;
    scene.holds(&[(&replies, 25)]).await?;
    scene.broker.jolokia.destroy(&replies).await
}
