//! Brokers that fail over, split, restart and go away, for real.

use anyhow::{Result, ensure};
use brokerdeck_tests::broker::{Broker, Role};
use brokerdeck_tests::cluster::Cluster;
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::proxy::Proxy;
use brokerdeck_tests::wait;
use reqwest::Method;
use serde_json::{Value, json};

use crate::deck::{Deck, HA_POLL, summary};
use crate::history::{await_depths, chart, peak};
use crate::shared_brokers::frozen;

/// A replicated pair with 25 messages on `orders`.
struct Pair {
    primary: Broker,
    backup: Broker,
    orders: Queue,
    cluster: Cluster,
}

impl Pair {
    async fn watched_by(deck: &Deck) -> Result<Self> {
        let [primary, backup] =
            Broker::cluster([("primary", Role::Primary), ("backup", Role::Backup)]).await?;
        let orders = Queue::anycast("orders");
        primary.jolokia.stage([(orders.clone(), 25)]).await?;
        let cluster = deck.watch(&[&primary.url, &backup.url]).await?;
        cluster.await_fit("/topology", json!({"nodes": [{"replication": "inSync"}]})).await?;
        Ok(Self { primary, backup, orders, cluster })
    }
}

#[tokio::test]
async fn a_clean_failover_moves_the_node_and_raises_no_split_brain() -> Result<()> {
    let deck = Deck::start().await?;
    let Pair { mut primary, backup, orders, cluster } = Pair::watched_by(&deck).await?;
    let node_id = primary.jolokia.attribute("NodeID").await?;
    let pair = |primary, backup| {
        let brokers = json!([{"role": "primary", "state": primary}, {"role": "backup", "state": backup}]);
        json!({"nodes": [{"id": node_id, "state": "live", "brokers": brokers}], "unregistered": []})
    };
    cluster.get("/topology").await?.fits(&pair("active", "standby"))?;
    summary(&cluster).await?.fits(&json!({"health": "ok", "nodesLive": 1, "nodesTotal": 1}))?;

    primary.kill();
    let mut seen = Vec::new();
    wait::until("the backup to be read", async || {
        let (topology, row) = (cluster.get("/topology").await?, cluster.row(&orders).await?);
        seen.push(json!([topology["splitBrain"], row["messageCount"], row["nodesTotal"]]));
        topology.fits(&pair("unreachable", "active"))?;
        row.fits(&json!({"stale": false, "nodes": [{"brokerName": "backup"}]}))
    })
    .await?;
    seen.dedup();
    assert_eq!(seen, [json!(["none", 25, 1])], "the total is never doubled or lost on the way");

    backup.jolokia.send(&orders, 5).await?;
    cluster.await_row(&orders, json!({"messageCount": 30})).await?;
    let one_line = json!({"nodes": [{}], "markers": [{"kind": "failover", "node": node_id}]});
    await_depths(&cluster, &orders, "30").await?.fits(&one_line)?;
    summary(&cluster).await?.fits(&json!({"health": "warning", "problems": [{"kind": "brokerFault"}]}))
}

#[tokio::test]
async fn two_active_brokers_of_one_node_are_a_critical_split_brain() -> Result<()> {
    let deck = Deck::start().await?;
    let Pair { mut primary, backup, orders, cluster } = Pair::watched_by(&deck).await?;

    // A stock primary does not look for its node id when it comes back.
    primary.kill();
    backup.await_flag("Active").await?;
    backup.jolokia.send(&orders, 10).await?;
    primary.start().await?;

    let both_active = json!([{"brokers": [{"state": "active"}, {"state": "active"}]}]);
    cluster.await_fit("/topology", json!({"splitBrain": "critical", "nodes": both_active})).await?;
    let both_sides = json!({"messageCount": 35, "stale": false, "nodesPresent": 1, "nodes": [{}, {}]});
    let row = cluster.await_row(&orders, both_sides).await?;
    let depth_on =
        |broker| row["nodes"].list().unwrap().iter().find(|cell| cell["brokerName"] == broker).unwrap();
    assert_eq!([&depth_on("primary")["messageCount"], &depth_on("backup")["messageCount"]], [25, 35]);
    let drawn = await_depths(&cluster, &orders, "35").await?;
    assert_eq!(peak(&drawn["total"]["messageCount"])?, 35.0, "the chart does not add the sides up");
    let line = summary(&cluster).await?;
    line["problems"][0].fits(&json!({"kind": "splitBrain", "severity": "critical"}))?;

    primary.kill();
    cluster.await_fit("/topology", json!({"splitBrain": "none"})).await?;
    cluster
        .await_row(&orders, json!({"messageCount": 35, "nodes": [{"brokerName": "backup"}]}))
        .await
        .map(drop)
}

#[tokio::test]
async fn one_broker_behind_two_urls_is_counted_once() -> Result<()> {
    let (broker, deck) = (frozen().await?, Deck::start().await?);
    let second_way = Proxy::to(broker).await?;
    let cluster = deck.watch(&[&broker.url, &second_way.url]).await?;
    second_way.await_calls(HA_POLL, 3).await?;

    let topology = cluster.get("/topology").await?;
    let first = &topology["nodes"][0]["brokers"][0]["id"];
    let brokers = json!([{"duplicateOf": null}, {"duplicateOf": first}]);
    topology.fits(&json!({"splitBrain": "none", "nodes": [{"brokers": brokers}]}))?;
    summary(&cluster).await?.fits(&json!({"health": "ok", "messageCount": 74}))
}

#[tokio::test]
async fn a_stopped_node_keeps_its_messages_as_stale_until_it_is_dismissed() -> Result<()> {
    let members = [
        ("a", Role::Primary),
        ("a-backup", Role::Backup),
        ("b", Role::Unreplicated),
        ("c", Role::Unreplicated),
    ];
    let [a, backup, b, mut c] = Broker::cluster(members).await?;
    let (orders, only_on_c) = (Queue::anycast("orders"), Queue::anycast("exports"));
    for (broker, depth) in [(&a, 10), (&b, 20), (&c, 30)] {
        broker.jolokia.stage([(orders.clone(), depth)]).await?;
    }
    c.jolokia.stage([(only_on_c.clone(), 100)]).await?;
    let deck = Deck::start().await?;
    let cluster = deck.watch(&[&a.url, &backup.url, &b.url, &c.url]).await?;
    let totals = |stale: u64| {
        let cells = json!([
            {"nodeName": "a", "messageCount": 10, "stale": false},
            {"nodeName": "b", "messageCount": 20, "stale": false},
            {"nodeName": "c", "messageCount": 30, "stale": stale > 0},
        ]);
        json!({"messageCount": 60, "staleMessageCount": stale, "nodesPresent": 3, "nodesTotal": 3, "nodes": cells})
    };
    cluster.row(&orders).await?.fits(&totals(0))?;
    let dismissal = cluster.path(&format!("/nodes/{}", c.jolokia.attribute("NodeID").await?.text()?));
    deck.api.send(Method::DELETE, &dismissal, Value::Null).await?.problem("conflict")?;

    c.stop().await?;
    cluster.await_row(&orders, totals(30)).await?;
    await_depths(&cluster, &orders, "60 30").await?;
    assert_eq!(chart(&cluster, &orders).await?["total"]["partial"].list()?.last(), Some(&json!(true)));
    cluster.row(&only_on_c).await?.fits(&json!({"messageCount": 100, "stale": true, "nodesPresent": 1}))?;
    let nodes =
        json!([{"state": "live"}, {"state": "live"}, {"name": "c", "state": "down", "dismissable": true}]);
    cluster.await_fit("/topology", json!({"nodes": nodes})).await?;
    summary(&cluster).await?.fits(&json!({"health": "critical", "nodesLive": 2, "nodesTotal": 3}))?;

    deck.api.delete(&dismissal).await?;
    cluster.await_row(&orders, json!({"messageCount": 30, "stale": false, "nodesTotal": 2})).await?;
    cluster.await_fit("/queues?q=exports", json!({"items": [], "total": 0})).await.map(drop)
}

#[tokio::test]
async fn a_node_whose_url_now_answers_as_another_stays_until_it_is_dismissed() -> Result<()> {
    let (mut broker, orders) = (Broker::solo("replaced").await?, Queue::anycast("orders"));
    broker.jolokia.stage([(orders.clone(), 100)]).await?;
    let old_id = broker.jolokia.attribute("NodeID").await?;
    let deck = Deck::start().await?;
    let cluster = deck.watch(&[&broker.url]).await?;

    broker.wipe()?;
    broker.start().await?;
    broker.jolokia.stage([(orders.clone(), 1)]).await?;
    cluster
        .await_row(&orders, json!({"messageCount": 101, "staleMessageCount": 100, "nodesTotal": 2}))
        .await?;
    let topology = cluster.get("/topology").await?;
    let old_node = topology["nodes"].list()?.iter().find(|node| node["id"] == old_id).unwrap();
    old_node.fits(&json!({"state": "gone", "dismissable": true, "depths": [{"messageCount": 100}]}))?;

    deck.api.delete(&cluster.path(&format!("/nodes/{}", old_id.text()?))).await?;
    cluster.await_row(&orders, json!({"messageCount": 1, "stale": false, "nodesTotal": 1})).await?;
    summary(&cluster).await?.fits(&json!({"health": "ok", "messageCount": 1}))
}

#[tokio::test]
async fn a_restart_reads_as_starting_and_makes_no_false_rate() -> Result<()> {
    let (mut broker, orders) = (Broker::embedded("restarting").await?, Queue::anycast("orders"));
    // The counters will come back lower than they were: 50 added and none gone, from 350 and 300.
    broker.jolokia.stage([(orders.clone(), 300)]).await?;
    // A send returns before its message is on the queue.
    broker.jolokia.await_depths(&[(&orders, 300)]).await?;
    broker.jolokia.drain(&orders).await?;
    broker.jolokia.send(&orders, 50).await?;
    broker.jolokia.await_depths(&[(&orders, 50)]).await?;
    let deck = Deck::start().await?;
    let cluster = deck.watch(&[&broker.url]).await?;

    broker.stop().await?;
    let hold = broker.hold_activation()?;
    let observe = async {
        cluster.await_fit("/topology", json!({"nodes": [{"state": "starting"}]})).await?;
        cluster.row(&orders).await?.fits(&json!({"messageCount": 50, "stale": true}))?;
        drop(hold);
        let mut rates = Vec::new();
        wait::until("the queue to be read twice", async || {
            let row = cluster.row(&orders).await?;
            rates.extend(["inRate", "outRate"].iter().filter_map(|rate| row[rate].as_f64()));
            row.fits(
                &json!({"messageCount": 50, "stale": false, "inRate": 0.0, "nodes": [{"messagesAdded": 50}]}),
            )
        })
        .await?;
        ensure!(rates.iter().all(|&rate| rate == 0.0), "nothing was sent, yet the rates were {rates:?}");
        Ok(())
    };
    tokio::try_join!(broker.start(), observe).map(drop)
}
