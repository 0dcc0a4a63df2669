//! Queues whose messages are mostly on disk.

use anyhow::{Result, ensure};
use brokerdeck_tests::broker::Release;
use brokerdeck_tests::clients::{Message, Protocol};
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use serde_json::json;

use crate::scene::{Scene, all, matching, to};
use crate::shared_brokers::pair;

/// The first release whose selections leave the other messages on disk.
const SPARES_THE_HEAP: Release = Release(53);

pub async fn make_paging(scene: &Scene, name: &str) -> Result<()> {
    let settings = json!({
        "maxSizeMessages": 10, "maxReadPageMessages": 10, "prefetchPageMessages": 10, "pageSizeBytes": 20_000,
    });
    scene.configure(name, settings).await
}

pub async fn paging_queue(scene: &Scene, name: &str, depth: usize) -> Result<Queue> {
    make_paging(scene, name).await?;
    // Over STOMP each is sent by itself. A transaction would be paged whole or not at all.
    let queue = scene.queue_of(name, Protocol::Stomp, &Message::numbered(0..20)).await?;
    scene.broker.produce(Protocol::Core, &queue, &Message::numbered(20..depth)).await?;
    ensure!(scene.broker.jolokia.is_paging(&queue.address).await?, "{} is not paging", queue.name);
    Ok(queue)
}

#[tokio::test]
async fn a_paging_queue_is_browsed_filtered_and_purged() -> Result<()> {
    let scene = Scene::start("paged").await?;
    let (queue, target) = (paging_queue(&scene, "orders", 400).await?, scene.queue("target", 0).await?);
    let pages = scene.cluster.pages(&queue, &[("limit", "150")]).await?;
    let items: Vec<_> = pages.iter().filter_map(|page| page["items"].as_array()).flatten().collect();
    json!(items).fits(&(0..400).map(|n| json!({"body": n.to_string(), "channel": "core"})).collect())?;

    let selection = to(&target, matching(&queue, "n >= 350"));
    let preview = scene.cluster.preview("/messages/move", &selection).await?;
    assert_eq!(preview["affectedCount"], 50);
    assert_eq!(
        preview["warnings"].mentions("heap").is_ok(),
        Release::chosen()? < SPARES_THE_HEAP,
        "{preview}"
    );
    scene.cluster.succeed("/messages/move", &selection, 50).await?;
    assert_eq!(scene.numbers(&target).await?, Vec::from_iter(350..400));
    scene.cluster.succeed("/messages/delete", &matching(&queue, "n >= 300"), 50).await?;
    scene.cluster.succeed("/messages/purge", &all(&queue), 300).await?;
    scene.holds(&[(&queue, 0)]).await
}

#[tokio::test]
async fn what_cannot_be_reached_on_disk_is_reported_as_left() -> Result<()> {
    let scene = Scene::start("on-disk").await?;
    for action in ["delete", "move", "expire"] {
        let (queue, target) =
            (paging_queue(&scene, action, 200).await?, scene.queue(&format!("{action}.to"), 0).await?);
        let (selection, selected) = match action {
            "delete" => (scene.pick(&queue, &[0, 199]).await?, 2),
            "move" => (to(&target, scene.pick(&queue, &[0, 199]).await?), 2),
            _ => (all(&queue), 200),
        };

        let report = scene.cluster.change(&format!("/messages/{action}"), &selection).await?;
        let affected = report["affectedCount"].as_u64().unwrap();
        assert!(affected > 0, "{report}");
        if affected < selected {
            report.fits(
                &json!({"outcome": "partial", "left": [{"count": selected - affected, "reason": "paged"}]}),
            )?;
        }
        scene
            .holds(&[(&queue, 200 - affected), (&target, if action == "move" { affected } else { 0 })])
            .await?;
    }
    Ok(())
}

#[tokio::test]
async fn messages_moved_to_a_paging_queue_are_seen_to_arrive() -> Result<()> {
    let scene = Scene::start("to-disk").await?;
    let (target, queue) = (paging_queue(&scene, "target", 100).await?, scene.queue("orders", 0).await?);
    scene.broker.produce(Protocol::Core, &queue, &Message::numbered(100..300)).await?;

    scene.cluster.succeed("/messages/move", &to(&target, all(&queue)), 200).await?;
    scene
        .cluster
        .succeed("/messages/send", &json!({"queue": target.name, "message": {"body": "300"}}), 1)
        .await?;
    scene.holds(&[(&queue, 0), (&target, 301)]).await?;
    assert_eq!(scene.numbers(&target).await?, Vec::from_iter(0..301));
    Ok(())
}

#[tokio::test]
async fn a_paging_dead_letter_queue_is_retried_whole() -> Result<()> {
    let scene = Scene::start("paged-dead").await?;
    make_paging(&scene, "dead").await?;
    let (dead, messages) = (scene.dead_letter_queue().await?, Message::numbered(0..100));
    let orders = scene.failed("orders", Protocol::Core, &messages).await?;
    let refunds = scene.failed("refunds", Protocol::Amqp, &messages).await?;
    assert!(scene.broker.jolokia.is_paging(&dead.address).await?);

    scene.cluster.succeed("/messages/retry", &all(&dead), 200).await?;
    scene.holds(&[(&dead, 0), (&orders, 100), (&refunds, 100)]).await
}

#[tokio::test]
async fn a_selection_that_could_fill_the_heap_is_refused() -> Result<()> {
    let pair = pair().await?;
    let scene = Scene::watching("heavy", &pair.west, &[&pair.east.url, &pair.west.url]).await?;
    let queue = paging_queue(&scene, "orders", 30).await?;
    scene.broker.produce(Protocol::Stomp, &queue, &vec![Message::bytes(vec![1; 1 << 20]); 70]).await?;

    let selection = matching(&queue, "n = 25");
    if Release::chosen()? < SPARES_THE_HEAP {
        scene.cluster.refusal("/messages/delete", &selection, "unsafe-change").await?.mentions("heap")?;
        scene.holds(&[(&queue, 100)]).await?;
    } else {
        scene.cluster.succeed("/messages/delete", &selection, 1).await?;
    }
    // A purge passes over nothing, so it is safe on every release.
    scene.cluster.change("/messages/purge", &all(&queue)).await?;
    scene.holds(&[(&queue, 0)]).await
}
