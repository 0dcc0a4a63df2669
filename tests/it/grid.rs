//! The queue grid: its rows, and searching, sorting and paging them.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use brokerdeck_tests::broker::Broker;
use brokerdeck_tests::cluster::Cluster;
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::wait;
use reqwest::Method;
use serde_json::{Value, json};
use tokio::time::sleep;

use crate::deck::{BUSY_INTERVAL, Deck};
use crate::shared_brokers::{frozen, sandbox, sandbox_queue};

async fn frozen_grid() -> Result<(Deck, Cluster)> {
    let deck = Deck::start().await?;
    let cluster = deck.watch(&[&frozen().await?.url]).await?;
    Ok((deck, cluster))
}

async fn names(cluster: &Cluster, parameters: &[(&str, &str)]) -> Result<Value> {
    cluster.grid(parameters).await?["items"].column("name")
}

#[tokio::test]
async fn the_deepest_queue_comes_first_and_ties_go_by_name() -> Result<()> {
    let (_deck, cluster) = frozen_grid().await?;
    let page = cluster.grid(&[("limit", "5")]).await?;
    assert_eq!(
        page["items"].column("name")?,
        json!(["orders", "archive", "invoices", "Orders.EU", "refunds"])
    );
    assert_eq!(page["items"].column("messageCount")?, json!([40, 12, 7, 7, 7]));
    assert_eq!(page["total"], 10);
    page["items"][1].fits(&json!({
        "address": "prices",
        "routingType": "MULTICAST",
        "consumerCount": 0,
        "nodesPresent": 1,
        "nodesTotal": 1,
        "stale": false,
        "nodes": [{"nodeName": "frozen", "messageCount": 12, "messagesAdded": 12}],
    }))
}

#[tokio::test]
async fn pages_join_up_in_every_order() -> Result<()> {
    let (_deck, cluster) = frozen_grid().await?;
    let fields =
        ["name", "messageCount", "consumerCount", "deliveringCount", "scheduledCount", "inRate", "outRate"];
    // The first read cannot give rates, and the order by rate settles with the second.
    cluster.await_row(&Queue::anycast("orders"), json!({"inRate": 0.0})).await?;
    for sort in fields.iter().flat_map(|field| [field.to_string(), format!("-{field}")]) {
        let (mut joined, mut cursor) = (Vec::new(), json!(""));
        while let Some(next) = cursor.as_str() {
            let page = cluster.grid(&[("sort", &sort), ("limit", "3"), ("cursor", next)]).await?;
            joined.extend_from_slice(page["items"].column("name")?.list()?);
            assert!(joined.len() <= 10, "sorted by {sort}, the pages repeat: {joined:?}");
            cursor = page["nextCursor"].clone();
        }
        assert_eq!(joined.len(), 10, "sorted by {sort}");
        assert_eq!(json!(joined), names(&cluster, &[("sort", &sort)]).await?, "sorted by {sort}");
    }

    assert_eq!(
        names(&cluster, &[("sort", "name"), ("limit", "3")]).await?,
        json!(["100%_done", "archive", "DLQ"])
    );
    assert_eq!(names(&cluster, &[("sort", "-name"), ("limit", "2")]).await?, json!(["ticker", "refunds"]));
    let shallowest_first =
        cluster.grid(&[("sort", "messageCount")]).await?["items"].column("messageCount")?;
    assert_eq!(shallowest_first, json!([0, 0, 0, 0, 1, 7, 7, 7, 12, 40]));
    Ok(())
}

#[tokio::test]
async fn search_is_literal_ignores_case_and_covers_addresses() -> Result<()> {
    let (_deck, cluster) = frozen_grid().await?;
    let cases = [
        ("ORDERS", json!(["orders", "Orders.EU"])),
        ("prices", json!(["archive", "ticker"])),
        ("%", json!(["100%_done"])),
        ("_", json!(["100%_done"])),
        ("ord*", json!([])),
        ("\\", json!([])),
    ];
    for (text, expected) in cases {
        let page = cluster.grid(&[("q", text)]).await?;
        assert_eq!(page["items"].column("name")?, expected, "searching for {text}");
        assert_eq!(page["total"], expected.list()?.len());
    }
    assert_eq!(names(&cluster, &[("only", "paused")]).await?, json!(["refunds"]));
    assert_eq!(names(&cluster, &[("only", "withMessages"), ("q", "prices")]).await?, json!(["archive"]));
    assert_eq!(cluster.grid(&[("only", "noConsumer")]).await?["total"], 6);
    Ok(())
}

#[tokio::test]
async fn a_bad_query_is_refused_and_not_guessed_at() -> Result<()> {
    let (deck, cluster) = frozen_grid().await?;
    let by_depth = cluster.grid(&[("limit", "1")]).await?;
    let other_order = format!("sort=name&cursor={}", by_depth["nextCursor"].text()?);
    for query in
        ["sort=depth", "limit=0", "limit=1001", "only=busy", "cursor=abc", "search=orders", &other_order]
    {
        let reply =
            deck.api.send(Method::GET, &cluster.path(&format!("/queues?{query}")), Value::Null).await?;
        reply.problem("invalid-request")?;
    }
    let absent = cluster.path("/queues/detail?name=absent&address=absent&routingType=ANYCAST");
    deck.api.send(Method::GET, &absent, Value::Null).await?.problem("not-found").map(drop)
}

#[tokio::test]
async fn awkward_names_are_listed_linked_and_read_exactly() -> Result<()> {
    let names =
        ["ab", "a,b", "a*", "a?b", "a\"b", "a\\b", "a=b", "/a/b", "$sys.x", "a:b", "a b", "注文", "<b>x</b>"];
    // Each has its own depth, so a name that matched another queue would show.
    let queues: Vec<_> = names.map(Queue::anycast).into_iter().zip(1..).collect();
    let broker = sandbox().await?;
    broker.jolokia.stage_through(&Queue::anycast("feeder"), queues.clone()).await?;
    let deck = Deck::start().await?;
    let cluster = deck.watch(&[&broker.url]).await?;

    for (queue, depth) in &queues {
        let expected = json!({"name": queue.name, "messageCount": depth});
        let hits = cluster.grid(&[("q", &queue.name)]).await?;
        assert!(hits["items"].list()?.iter().any(|row| row.fits(&expected).is_ok()), "{expected} in {hits}");
        cluster.row(queue).await?.fits(&expected)?;
        cluster.live(queue).await?.fits(&json!({"nodes": [{"queue": {"messageCount": depth}}]}))?;
    }
    Ok(())
}

#[tokio::test]
async fn a_live_read_says_what_each_node_has() -> Result<()> {
    let deck = Deck::start().await?;
    let cluster = deck.watch(&[&frozen().await?.url, &sandbox().await?.url]).await?;
    let refunds = json!({"messageCount": 7, "paused": true, "deadLetterAddress": "DLQ", "filter": null});
    cluster.live(&Queue::anycast("refunds")).await?["nodes"].fits(&json!([
        {"nodeName": "frozen", "queue": refunds, "fault": null},
        {"nodeName": "sandbox", "queue": null, "fault": null},
    ]))?;
    cluster.row(&Queue::anycast("refunds")).await?.fits(&json!({"nodesPresent": 1, "nodesTotal": 2}))
}

#[tokio::test]
async fn rates_are_measured_on_each_node_and_summed() -> Result<()> {
    let (slow, queue) = sandbox_queue("metered", 0).await?;
    let fast = Broker::solo("fast").await?;
    fast.jolokia.stage([(queue.clone(), 0)]).await?;
    let deck = Deck::with(&[(BUSY_INTERVAL, 3)]).await?;
    let cluster = deck.watch(&[&fast.url, &slow.url]).await?;

    let rates_show = wait::until("the rates to show", async || {
        let row = cluster.row(&queue).await?;
        let rate = |of: &Value, direction: &str| of[direction].as_f64().unwrap_or(f64::NAN);
        let measured =
            [rate(&row["nodes"][0], "inRate"), rate(&row["nodes"][1], "inRate"), rate(&row, "outRate")];
        let is_near = |(rate, goal): (f64, f64)| (rate / goal - 1.0).abs() < 0.2;
        ensure!(measured.into_iter().zip([20.0, 5.0, 20.0]).all(is_near), "they are {measured:?}");
        assert!((rate(&row, "inRate") - measured[0] - measured[1]).abs() < 0.01, "{row}");
        Ok(())
    });
    tokio::select! {
        outcome = rates_show => outcome,
        failure = feed(&fast, &queue, 20.0, true) => failure,
        failure = feed(slow, &queue, 5.0, false) => failure,
    }
}

/// Sends at a steady rate until it is dropped, catching up whenever the machine holds it back.
async fn feed(broker: &Broker, queue: &Queue, per_second: f64, drained: bool) -> Result<()> {
    let (start, mut sent) = (Instant::now(), 0);
    loop {
        sleep(Duration::from_millis(200)).await;
        let due = (start.elapsed().as_secs_f64() * per_second) as usize;
        broker.jolokia.send(queue, due - sent).await?;
        sent = due;
        if drained {
            broker.jolokia.drain(queue).await?;
        }
    }
}
