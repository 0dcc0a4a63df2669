//! Queues, from creation to deletion.

use anyhow::Result;
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::proxy::Proxy;
use serde_json::json;

use crate::scene::Scene;
use crate::shared_brokers::{pair, sandbox};

#[tokio::test]
async fn a_queue_is_created_paused_resumed_and_deleted_on_every_node() -> Result<()> {
    let (scene, west) = Scene::on_pair("life").await?;
    let (queue, cluster) = (Queue::anycast(scene.name("orders")), &scene.cluster);
    let (named, new) = (json!({"queue": queue.name}), json!({"name": queue.name}));
    let everywhere = async |expected| {
        scene.broker.jolokia.describe(&queue).await?.fits(&expected)?;
        west.jolokia.describe(&queue).await?.fits(&expected)
    };

    cluster.succeed("/queues", &json!({"name": queue.name, "node": "west"}), 0).await?;
    let nodes = json!([{"nodeName": "east", "status": "done"}, {"nodeName": "west", "status": "skipped"}]);
    cluster.change("/queues", &new).await?.fits(&json!({"outcome": "succeeded", "nodes": nodes}))?;
    everywhere(json!({"RoutingType": "ANYCAST", "Durable": true})).await?;
    cluster.await_row(&queue, json!({"nodesPresent": 2})).await?;
    cluster.refusal("/queues", &new, "conflict").await?;

    cluster.succeed("/queues/pause", &named, 0).await?;
    everywhere(json!({"Paused": true})).await?;
    cluster.succeed("/queues/resume", &named, 0).await?;
    everywhere(json!({"Paused": false})).await?;

    west.jolokia.send(&queue, 2).await?;
    cluster.succeed("/queues/delete", &named, 2).await?;
    for broker in [scene.broker, west] {
        assert!(!broker.jolokia.lists("QueueNames", &queue.name).await?);
    }
    cluster.refusal("/queues/delete", &named, "not-found").await.map(drop)
}

#[tokio::test]
async fn options_are_set_and_an_update_keeps_the_rest() -> Result<()> {
    let scene = Scene::start("options").await?;
    let queue = Queue::subscription(&scene.name("news"), &scene.name("feed"));
    let new = json!({
        "name": queue.name, "address": queue.address, "routingType": "MULTICAST", "lastValueKey": "symbol",
        "options": {"filter": "region = 'eu'", "maxConsumers": 2, "exclusive": true},
    });
    scene.cluster.succeed("/queues", &new, 0).await?;
    let mut expected =
        json!({"Filter": "region = 'eu'", "MaxConsumers": 2, "Exclusive": true, "LastValueKey": "symbol"});
    scene.broker.jolokia.describe(&queue).await?.fits(&expected)?;

    for (options, attribute, value) in [
        (json!({"maxConsumers": 5}), "MaxConsumers", json!(5)),
        (json!({"enabled": false}), "Enabled", json!(false)),
        (json!({"ringSize": 10}), "RingSize", json!(10)),
        (json!({"filter": "n > 1"}), "Filter", json!("n > 1")),
        (json!({"filter": ""}), "Filter", json!(null)),
    ] {
        scene.cluster.succeed("PATCH /queues", &json!({"queue": queue.name, "options": options}), 0).await?;
        expected[attribute] = value;
        scene.broker.jolokia.describe(&queue).await?.fits(&expected)?;
    }
    let broken = json!({"queue": queue.name, "options": {"filter": "n >"}});
    scene.cluster.try_change("PATCH /queues", &broken).await?.problem("invalid-filter")?;
    scene.broker.jolokia.describe(&queue).await?.fits(&expected)
}

#[tokio::test]
async fn a_queue_with_consumers_is_deleted_only_if_they_may_be_disconnected() -> Result<()> {
    let scene = Scene::start("attended").await?;
    // Or else the client would create it again.
    scene.configure("#", json!({"autoCreateQueues": false})).await?;
    let queue = scene.queue("orders", 3).await?;
    scene.broker.hold("attended-worker", &queue, 1).await?;

    scene
        .cluster
        .refusal("/queues/delete", &json!({"queue": queue.name}), "conflict")
        .await?
        .mentions("consumer")?;
    scene.holds(&[(&queue, 3)]).await?;
    scene
        .cluster
        .succeed("/queues/delete", &json!({"queue": queue.name, "disconnectConsumers": true}), 3)
        .await?;
    assert!(!scene.broker.jolokia.lists("QueueNames", &queue.name).await?);
    scene.broker.release("attended-worker").await
}

#[tokio::test]
async fn the_brokers_internal_queues_cannot_be_updated_or_deleted() -> Result<()> {
    let (scene, _) = Scene::on_pair("internal").await?;
    let names = scene.broker.jolokia.attribute("QueueNames").await?;
    let bridge = names.list()?.iter().find(|name| name.mentions("internal.sf.").is_ok()).unwrap();

    scene
        .cluster
        .refusal("/queues/delete", &json!({"queue": bridge, "disconnectConsumers": true}), "unsafe-change")
        .await?;
    let disable = json!({"queue": bridge, "options": {"enabled": false}});
    scene.cluster.refusal("PATCH /queues", &disable, "unsafe-change").await?;
    assert!(scene.broker.jolokia.lists("QueueNames", bridge.text()?).await?);
    Ok(())
}

#[tokio::test]
async fn a_deletion_while_one_of_three_nodes_is_down_is_partial() -> Result<()> {
    let (pair, third) = (pair().await?, sandbox().await?);
    let proxy = Proxy::to(third).await?;
    let scene =
        Scene::watching("one-down", &pair.east, &[&pair.east.url, &pair.west.url, &proxy.url]).await?;
    let queue = scene.queue("orders", 1).await?;
    pair.west.jolokia.stage([(queue.clone(), 2)]).await?;
    third.jolokia.stage([(queue.clone(), 4)]).await?;
    // Its port closes, as a stopped broker's does.
    drop(proxy);

    let page = scene.cluster.browse(&queue, &[]).await?;
    page.fits(&json!({"complete": false, "tally": {"ready": 3}}))?;
    assert!(scene.cluster.export(&queue).await.is_err(), "part of a queue was exported as all of it");
    let report = scene.cluster.change("/queues/delete", &json!({"queue": queue.name})).await?;
    report.fits(&json!({"outcome": "partial", "affectedCount": 3}))?;
    report["summary"].mentions("2 done, 1 unreachable")?;
    scene.cluster.audit("queue.delete").await?.fits(&json!([{"outcome": "partial", "affectedCount": 3}]))?;
    for broker in [&pair.east, &pair.west] {
        assert!(!broker.jolokia.lists("QueueNames", &queue.name).await?);
    }
    third.jolokia.await_depths(&[(&queue, 4)]).await
}
