//! Which messages are listed: pages, nodes, selectors and states.

use anyhow::Result;
use brokerdeck_tests::clients::{Message, Protocol};
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use serde_json::{Value, json};

use crate::scene::Scene;

fn numbers(pages: &[Value]) -> Result<Vec<usize>> {
    let items = pages.iter().filter_map(|page| page["items"].as_array()).flatten();
    items.map(|item| Ok(item["body"].text()?.parse()?)).collect()
}

#[tokio::test]
async fn pages_across_two_nodes_neither_lose_nor_repeat() -> Result<()> {
    let (scene, west) = Scene::on_pair("spread").await?;
    let queue = scene.queue("orders", 130).await?;
    west.jolokia.create(&queue, json!({})).await?;
    west.produce(Protocol::Amqp, &queue, &Message::numbered(130..250)).await?;
    scene.broker.produce(Protocol::Core, &queue, &Message::numbered(250..330)).await?;

    let pages = scene.cluster.pages(&queue, &[("limit", "47")]).await?;
    for page in &pages {
        let nodes = json!([
            {"nodeName": "east", "tally": {"ready": 210}, "shifted": false},
            {"nodeName": "west", "tally": {"ready": 120}, "shifted": false},
        ]);
        page.fits(&json!({"channel": "core", "complete": true, "tally": {"ready": 330}, "nodes": nodes}))?;
    }
    assert_eq!(pages.len(), 8);
    assert_eq!(numbers(&pages)?, Vec::from_iter(0..330));

    let on_west = scene.cluster.pages(&queue, &[("node", "west"), ("filter", "n >= 200"), ("limit", "20")]);
    assert_eq!(numbers(&on_west.await?)?, Vec::from_iter(200..250));
    assert_eq!(scene.cluster.export(&queue).await?.lines().count(), 330);
    Ok(())
}

#[tokio::test]
async fn a_cursor_finds_its_place_after_earlier_messages_have_gone() -> Result<()> {
    let scene = Scene::start("cursor").await?;
    let queue = scene.queue("orders", 30).await?;
    let first = scene.cluster.browse(&queue, &[("limit", "10")]).await?;
    scene.broker.receive(Protocol::Core, &queue, 4).await?;

    let second =
        scene.cluster.browse(&queue, &[("limit", "10"), ("cursor", first["nextCursor"].text()?)]).await?;
    second.fits(&json!({"nodes": [{"shifted": false}]}))?;
    assert_eq!(numbers(&[second])?, Vec::from_iter(10..20));
    Ok(())
}

#[tokio::test]
async fn selectors_reach_the_whole_queue_and_take_jms_names() -> Result<()> {
    let scene = Scene::start("selectors").await?;
    let queue = scene.queue("orders", 400).await?;
    let quoted = Message::text("400").with("name", "string", "O'Brien 注文");
    scene.broker.produce(Protocol::Amqp, &queue, &[quoted]).await?;
    let user_id = scene.broker.jolokia.browse(&queue).await?[300]["userID"].take();

    for (filter, expected) in [
        ("n BETWEEN 397 AND 398 OR n = 1", vec![1, 397, 398]),
        ("name = 'O''Brien 注文'", vec![400]),
        (&format!("JMSMessageID = '{}'", user_id.text()?), vec![300]),
        ("JMSPriority = 4 AND n < 2", vec![0, 1]),
        ("n < 0", vec![]),
    ] {
        let page = scene.cluster.browse(&queue, &[("filter", filter)]).await?;
        page.fits(&json!({"channel": "core", "tally": {"ready": 401}}))?;
        assert_eq!(numbers(&[page])?, expected, "{filter}");
    }
    scene.cluster.try_browse(&queue, &[("filter", "n >")]).await?.problem("invalid-filter").map(drop)
}

#[tokio::test]
async fn browsing_a_missing_queue_creates_nothing() -> Result<()> {
    let scene = Scene::start("absent").await?;
    let queue = Queue::anycast(scene.name("typo"));
    scene.cluster.try_browse(&queue, &[]).await?.problem("not-found")?;
    assert!(!scene.broker.jolokia.lists("AddressNames", &queue.name).await?);
    Ok(())
}

#[tokio::test]
async fn messages_in_flight_and_scheduled_are_shown_apart_and_a_purge_says_what_it_left() -> Result<()> {
    let scene = Scene::start("states").await?;
    let queue = scene.queue("orders", 5).await?;
    scene.broker.hold("slow-worker", &queue, 5).await?;
    scene.broker.produce(Protocol::Core, &queue, &vec![Message::text("later").scheduled(); 3]).await?;

    let tally = json!({"ready": 0, "inFlight": 5, "scheduled": 3});
    scene.cluster.browse(&queue, &[]).await?.fits(&json!({"items": [], "tally": tally}))?;
    let page = scene.cluster.browse(&queue, &[("state", "inFlight")]).await?;
    let holders = &page["nodes"][0]["holders"];
    holders.fits(&json!([{"clientId": "slow-worker", "messageCount": 5, "protocol": "CORE"}]))?;
    holders[0]["remoteAddress"].mentions("127.0.0.1")?;
    page["items"].fits(&json!(vec![json!({"state": "inFlight", "heldBy": holders[0]["id"]}); 5]))?;
    let scheduled = scene.cluster.browse(&queue, &[("state", "scheduled")]).await?["items"].take();
    scheduled.fits(&json!(vec![json!({"state": "scheduled"}); 3]))?;
    scheduled[0]["scheduledAt"].text()?;

    let (purge, left) = (json!({"queue": queue.name}), json!([{"count": 5, "reason": "inFlight"}]));
    scene
        .cluster
        .preview("/messages/purge", &purge)
        .await?
        .fits(&json!({"affectedCount": 3, "left": left}))?;
    let report = scene.cluster.change("/messages/purge", &purge).await?;
    report.fits(&json!({"outcome": "partial", "summary": "3 purged, 5 left: in flight.", "left": left}))?;
    scene.broker.release("slow-worker").await?;
    scene.holds(&[(&queue, 5)]).await
}
