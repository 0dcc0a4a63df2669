//! What real brokers leave in the charts. Failovers, split brains and lost nodes are checked where they are staged.

use anyhow::{Result, ensure};
use brokerdeck_tests::broker::Broker;
use brokerdeck_tests::cluster::Cluster;
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::proxy::Proxy;
use brokerdeck_tests::wait;
use reqwest::Method;
use serde_json::{Value, json};

use super::{await_count, await_depths, await_gap, chart, count, peak, shape};
use crate::deck::{Deck, LISTING, NEVER, SMALL_NODE_QUEUES, SWEEP_INTERVAL};
use crate::shared_brokers::{frozen, sandbox_queue};

async fn memory(cluster: &Cluster) -> Result<Value> {
    Ok(cluster.get("/history/nodes?lastSeconds=300&points=1000").await?["nodes"][0]["memoryUsedBytes"].take())
}

#[tokio::test]
async fn a_restart_leaves_a_gap_and_a_marker_and_no_false_rate() -> Result<()> {
    let (mut broker, orders) = (Broker::embedded("restarting").await?, Queue::anycast("orders"));
    // Reloading the journal counts all 200 as added again, from a counter that stood at 500.
    broker.jolokia.stage([(orders.clone(), 300)]).await?;
    broker.jolokia.await_depths(&[(&orders, 300)]).await?;
    broker.jolokia.drain(&orders).await?;
    broker.jolokia.send(&orders, 200).await?;
    broker.jolokia.await_depths(&[(&orders, 200)]).await?;
    let deck = Deck::start().await?;
    let cluster = deck.watch(&[&broker.url]).await?;
    cluster.await_row(&orders, json!({"inRate": 0.0})).await?;

    broker.stop().await?;
    wait::until("the node's chart to break off", async || {
        ensure!(shape(&memory(&cluster).await?)?.ends_with('-'));
        Ok(())
    })
    .await?;
    broker.start().await?;
    cluster
        .await_row(&orders, json!({"stale": false, "inRate": 0.0, "nodes": [{"messagesAdded": 200}]}))
        .await?;

    let drawn = await_depths(&cluster, &orders, "200 - 200").await?;
    for rate in ["inRate", "outRate"] {
        for end in ["min", "max"] {
            assert_eq!(shape(&drawn["total"][rate][end])?, "0 - 0", "{rate}");
        }
    }
    drawn["markers"].fits(&json!([{"kind": "restart", "summary": "restarting restarted."}]))?;
    assert!(shape(&memory(&cluster).await?)?.contains(" - "));

    broker.jolokia.send(&orders, 10).await?;
    let rate = peak(&await_depths(&cluster, &orders, "210").await?["total"]["inRate"])?;
    assert!(rate > 0.0 && rate <= 20.0, "10 messages, with reads a second apart, made a rate of {rate}");
    Ok(())
}

#[tokio::test]
async fn an_unchanged_queue_is_stored_once_and_drawn_throughout_even_across_a_takeover() -> Result<()> {
    let proxy = Proxy::to(frozen().await?).await?;
    let mut deck = Deck::with(&[(SMALL_NODE_QUEUES, 0), (SWEEP_INTERVAL, NEVER)]).await?;
    let mut cluster = deck.watch(&[&proxy.url]).await?;
    let (busy, quiet) = (Queue::anycast("orders"), Queue::anycast("idle"));
    cluster.await_row(&busy, json!({"inRate": 0.0})).await?;
    proxy.await_calls(LISTING, 1).await?;
    // Midnight adds a sample of every queue.
    let samples = async |deck: &Deck| {
        let later = "at NOT IN (SELECT first_at FROM metric_coverage)";
        count(&deck.database.sql, "metric_sample", later).await
    };
    let stored = samples(&deck).await?;

    deck.restart().await?;
    cluster.api = deck.api.clone();
    await_count(&deck.database.sql, "metric_coverage", "of_sweeps AND last_at > first_at", 1).await?;
    proxy.await_calls(LISTING, 2).await?;
    assert_eq!(samples(&deck).await?, stored);
    for (queue, depth) in [(&busy, "40"), (&quiet, "0")] {
        let drawn = chart(&cluster, queue).await?;
        assert_eq!(shape(&drawn["total"]["messageCount"]["max"])?, depth);
        assert!(!drawn["total"]["partial"].list()?.contains(&json!(true)));
        drawn.fits(&json!({"markers": [], "nodes": [{"nodeName": "frozen"}]}))?;
    }

    let lines = cluster.get("/history/sparklines?queue=100%25_done&queue=absent&queue=orders").await?;
    let shapes = lines["items"].list()?.iter().map(|line| shape(&line["messageCount"]));
    assert_eq!(shapes.collect::<Result<Vec<_>>>()?, ["1", "", "40"]);
    let all_time = "from=0001-01-01T00:00:00Z&to=9999-01-01T00:00:00Z&points=2";
    let all = cluster.get(&format!("/history/queue?queue=orders&{all_time}")).await?;
    assert_eq!(peak(&all["total"]["messageCount"])?, 40.0);
    cluster
        .get(&format!("/history/nodes?{all_time}"))
        .await?
        .fits(&json!({"nodes": [{"nodeName": "frozen"}]}))?;
    for (query, cause) in [
        ("queue?queue=orders&points=1001", "points"),
        ("queue?queue=orders&from=2999-01-01T00:00:00Z", "empty"),
        ("queue?queue=", "queue"),
        ("nodes?from=2020-01-01T00:00:00Z&lastSeconds=5", "not both"),
        ("sparklines?name=orders", "name"),
        (&format!("sparklines?{}", "queue=q&".repeat(101)), "100"),
    ] {
        let reply =
            deck.api.send(Method::GET, &cluster.path(&format!("/history/{query}")), Value::Null).await?;
        reply.problem("invalid-request")?["detail"].mentions(cause)?;
    }
    Ok(())
}

#[tokio::test]
async fn a_queue_that_is_made_again_keeps_its_history_and_only_auditors_see_who_did_what() -> Result<()> {
    let (broker, queue) = sandbox_queue("history.again", 3).await?;
    let (other, temporary) = (Queue::anycast("history.again.other"), Queue::anycast("history.temporary"));
    broker.jolokia.stage([(other.clone(), 1)]).await?;
    broker.jolokia.create(&temporary, json!({"temporary": true, "durable": false})).await?;
    let deck = Deck::start().await?;
    let cluster = deck.watch(&[&broker.url]).await?;
    await_depths(&cluster, &queue, "3").await?;

    let act = async |route: &str, body: Value| deck.api.post(&cluster.path(route), body).await;
    act("/queues/pause", json!({"queue": other.name})).await?;
    act("/messages/purge?dryRun=true", json!({"queue": queue.name})).await?;
    act("/messages/move", json!({"queue": other.name, "all": true, "target": queue.name})).await?;
    await_depths(&cluster, &queue, "4").await?;
    act("/queues/delete", json!({"queue": queue.name})).await?;
    await_gap(&cluster, &queue).await?;
    broker.jolokia.stage([(queue.clone(), 0)]).await?;
    let drawn = await_depths(&cluster, &queue, "4 - 0").await?;
    assert!(!drawn["total"]["partial"].list()?.contains(&json!(true)), "it was known not to exist");
    let action = json!({"kind": "action", "actor": "admin"});
    drawn["markers"].fits(&json!([action, action]))?;

    deck.api.post("/roles", json!({"name": "reader", "permissions": ["cluster.read"]})).await?;
    let reader =
        Cluster { api: deck.api.with_token(&deck.token(json!([{"role": "reader"}])).await?), ..cluster };
    chart(&reader, &queue).await?.fits(&json!({"markers": []}))?;
    let series = async |mut arguments: Value| {
        arguments["cluster"] = json!(reader.id);
        reader.api.tool("metric_series", &arguments).await
    };
    let lean = series(json!({"queue": queue.name, "byNode": true})).await?;
    assert!(
        lean["total"]["maxMessageCount"].list()?.contains(&json!(4)) && lean.to_string().len() < 2000,
        "{lean}"
    );
    series(json!({})).await?["nodes"].fits(&json!([{"nodeName": "sandbox", "diskLimitPercent": 100}]))?;

    reader.row(&temporary).await?.fits(&json!({"temporary": true}))?;
    series(json!({"queue": temporary.name})).await?["total"]["note"].mentions("Nothing was sampled")
}
