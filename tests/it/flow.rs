//! The flow, and what sampling it costs the brokers.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use brokerdeck_tests::broker::Broker;
use brokerdeck_tests::clients::{Message, Protocol};
use brokerdeck_tests::cluster::Cluster;
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::proxy::{Fault, Proxy};
use brokerdeck_tests::stream::Stream;
use brokerdeck_tests::wait;
use futures_util::future::try_join_all;
use nix::sys::signal::Signal;
use serde_json::{Value, json};

use crate::deck::{BUSY_INTERVAL, Deck, HA_INTERVAL, HA_POLL};
use crate::scene::Scene;
use crate::shared_brokers::pair;

const INTERVAL: (&str, u64) = ("flow.interval-seconds", 10);
/// Text in the body of a flow sample.
const SAMPLE: &str = "listProducers";

fn vertex<'a>(flow: &'a Value, kind: &str, name: &str) -> Result<&'a Value> {
    let found =
        flow["vertices"].list()?.iter().find(|vertex| vertex["kind"] == kind && vertex["name"] == name);
    found.with_context(|| format!("no {kind} {name} in {flow}"))
}

fn edge<'a>(flow: &'a Value, from: (&str, &str), to: (&str, &str)) -> Result<&'a Value> {
    let ends = (&vertex(flow, from.0, from.1)?["id"], &vertex(flow, to.0, to.1)?["id"]);
    let found = flow["edges"].list()?.iter().find(|edge| (&edge["from"], &edge["to"]) == ends);
    found.with_context(|| format!("no edge from {from:?} to {to:?} in {flow}"))
}

#[tokio::test]
async fn twenty_viewers_on_two_api_nodes_cost_one_post_an_interval_and_none_cost_nothing() -> Result<()> {
    let (east, west) = (&pair().await?.east, &pair().await?.west);
    let proxies = [Proxy::to(east).await?, Proxy::to(west).await?];
    let mut scene = Scene::watching("paced", east, &[&proxies[0].url, &proxies[1].url]).await?;
    for (key, value) in [INTERVAL, ("flow.lease-seconds", 5), (HA_INTERVAL, 1), (BUSY_INTERVAL, 5)] {
        scene.deck.api.set(key, value).await?;
    }
    let (_node, elsewhere) = scene.deck.another_api_node().await?;
    let queue = scene.queue("orders", 0).await?;
    west.jolokia.stage([(queue.clone(), 0)]).await?;
    west.subscribe(Protocol::Core, "paced-reader", &queue, "").await?;
    east.pace(Protocol::Core, "paced-writer", &queue.address, 50).await?;

    let _not_demand = Stream::open(&elsewhere, &[("clusterId", &scene.cluster.id)]).await?;
    proxies[0].await_calls(HA_POLL, 3).await?;
    assert_eq!(proxies.each_ref().map(|proxy| proxy.count(SAMPLE)), [0, 0]);

    let path = "/flow?address=paced.orders";
    let sent = |flow: &Value| {
        Ok::<_, anyhow::Error>(
            edge(flow, ("producer", "paced-writer"), ("address", "paced.orders"))?["rate"].clone(),
        )
    };
    let measuring = json!({"perSecond": null, "measuring": true});
    let views = [scene.cluster.clone(), Cluster { api: elsewhere, id: scene.cluster.id.clone() }];
    sent(&views[0].get(path).await?)?.fits(&measuring)?;
    let flows = wait::until("three samples", async || {
        let flows = try_join_all(views.iter().cycle().take(20).map(|view| view.get(path))).await?;
        tokio::time::sleep(Duration::from_millis(500)).await;
        ensure!(proxies.iter().all(|proxy| proxy.count(SAMPLE) >= 3), "there were fewer");
        Ok(flows)
    })
    .await?;

    for flow in &flows[..2] {
        let consumed = &edge(flow, ("queue", "paced.orders"), ("consumer", "paced-reader"))?["rate"];
        for rate in [&sent(flow)?, consumed] {
            assert!(rate["perSecond"].as_f64().is_some_and(|rate| (45.0..=55.0).contains(&rate)), "{rate}");
        }
        edge(flow, ("hop", "east → west"), ("queue", "paced.orders"))?
            .fits(&json!({"rate": {"estimated": true}}))?;
        flow["links"].fits(
            &json!([{"from": "east", "to": "west", "connected": true}, {"from": "west", "to": "east"}]),
        )?;
    }
    for proxy in &proxies {
        let samples = Vec::from_iter(proxy.calls().into_iter().filter(|call| call.body.contains(SAMPLE)));
        assert_eq!(samples.len(), 3);
        assert!(!samples[0].body.contains("listSessions") && proxy.count("listConnections") == 0);
        // Calls are timed on arrival, and a busy machine can bunch them a little.
        assert!(samples.windows(2).all(|pair| pair[1].arrived - pair[0].arrived > Duration::from_secs(8)));
    }

    proxies[0].await_calls(HA_POLL, 12).await?;
    assert_eq!(proxies.each_ref().map(|proxy| proxy.count(SAMPLE)), [3, 3], "the lease has run out");
    scene.deck.server.process.end(Signal::SIGTERM).await?;
    scene.deck.restart().await?;
    wait::until("the new owner's first sample", async || sent(&views[1].get(path).await?)?.fits(&measuring))
        .await?;
    try_join_all(["paced-writer", "paced-reader"].map(|client| east.release(client))).await.map(drop)
}

#[tokio::test]
async fn diverts_bridges_filters_and_dead_letters_are_drawn_with_their_faults() -> Result<()> {
    let broker = Broker::solo("drawn").await?;
    let (jolokia, [orders, export, poison]) =
        (&broker.jolokia, ["orders", "export", "poison"].map(Queue::anycast));
    jolokia.stage([(orders.clone(), 0), (export.clone(), 0), (poison.clone(), 0)]).await?;
    jolokia.create(&Queue::anycast("archive"), json!({"filter-string": "region = 'eu'"})).await?;
    jolokia.divert("copy", "orders", "archive").await?;
    jolokia.configure("poison", json!({"maxDeliveryAttempts": 1})).await?;
    broker.produce(Protocol::Core, &poison, &Message::numbered(0..2)).await?;
    broker.reject(&poison, 2).await?;
    // The broker's spare port is reserved, and nothing listens on it.
    let nowhere = format!("tcp://127.0.0.1:{}", broker.ports().spare.number);
    jolokia.invoke("addConnector(java.lang.String,java.lang.String)", json!(["far", nowhere])).await?;
    let bridge = json!({"name": "to-far", "queue-name": "export", "forwarding-address": "import", "static-connectors": ["far"]});
    jolokia.invoke("createBridge(java.lang.String)", json!([bridge.to_string()])).await?;
    broker.pace(Protocol::Amqp, "drawn-shop", "orders", 5).await?;
    broker.pace(Protocol::Core, "drawn-kiosk", "orders", 1).await?;

    let (proxy, deck) = (Proxy::to(&broker).await?, Deck::with(&[INTERVAL]).await?);
    let cluster = deck.watch(&[&proxy.url]).await?;
    let flow = cluster.get("/flow").await?;
    flow.fits(&json!({"complete": true, "nodes": [{"nodeName": "drawn", "stale": false}]}))?;
    vertex(&flow, "producer", "drawn-shop")?
        .fits(&json!({"client": {"protocol": "AMQP", "host": "127.0.0.1"}}))?;
    edge(&flow, ("address", "orders"), ("divert", "copy"))?;
    edge(&flow, ("divert", "copy"), ("address", "archive"))?;
    edge(&flow, ("queue", "export"), ("bridge", "to-far"))?;
    edge(&flow, ("queue", "poison"), ("address", "DLQ"))?.fits(&json!({"kind": "deadLetter"}))?;
    vertex(&flow, "queue", "archive")?.fits(&json!({"notes": ["Where region = 'eu'"]}))?;
    vertex(&flow, "bridge", "to-far")?
        .fits(&json!({"notes": ["To import"], "faults": ["Not connected on drawn."]}))?;
    vertex(&flow, "queue", "orders")?["faults"].mentions("No consumer")?;
    assert!(!flow.to_string().to_lowercase().contains("brokerdeck"), "{flow}");
    cluster.get("/flow?queue=DLQ").await?.fits(&json!({"pathCount": 2}))?;
    cluster.get("/flow?client=nobody").await?.fits(&json!({"paths": []}))?;

    deck.api.set("flow.max-rows", 1).await?;
    let capped = cluster.await_fit("/flow", json!({"complete": false})).await?;
    assert!(
        capped["nodes"][0]["truncated"]
            .list()?
            .contains(&json!({"listing": "producers", "rowsRead": 1, "rowsTotal": 2}))
    );
    proxy.inject(Fault::Disconnect);
    let flow = cluster
        .await_fit("/flow", json!({"nodes": [{"stale": true, "fault": {"code": "broker-unreachable"}}]}))
        .await?;
    assert!(!flow.to_string().contains("drawn-"), "{flow}");
    try_join_all(["drawn-shop", "drawn-kiosk"].map(|client| broker.release(client))).await.map(drop)
}
