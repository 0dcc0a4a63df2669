//! A change takes the messages that were selected, and no others.

use anyhow::Result;
use brokerdeck_tests::clients::{Message, Protocol};
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use serde_json::json;

use crate::scene::{Scene, all, matching, to};

#[tokio::test]
async fn messages_are_moved_deleted_and_expired_by_ids_by_filter_and_all() -> Result<()> {
    let scene = Scene::start("picked").await?;
    for action in ["move", "delete", "expire"] {
        let target = scene.queue(&format!("{action}.target"), 0).await?;
        scene.configure(action, json!({"expiryAddress": target.address})).await?;
        let (queue, route) = (scene.queue(action, 10).await?, format!("/messages/{action}"));
        let aimed = |selection| if action == "move" { to(&target, selection) } else { selection };

        scene.cluster.succeed(&route, &aimed(scene.pick(&queue, &[1, 3]).await?), 2).await?;
        scene.cluster.succeed(&route, &aimed(matching(&queue, "n >= 7")), 3).await?;
        assert_eq!(scene.numbers(&queue).await?, [0, 2, 4, 5, 6], "{action}");
        scene.cluster.succeed(&route, &aimed(all(&queue)), 5).await?;
        let arrived = if action == "delete" { vec![] } else { vec![1, 3, 7, 8, 9, 0, 2, 4, 5, 6] };
        scene.holds(&[(&queue, 0), (&target, arrived.len() as u64)]).await?;
        assert_eq!(scene.numbers(&target).await?, arrived, "{action}");
    }
    Ok(())
}

#[tokio::test]
async fn an_id_that_has_gone_is_reported_and_not_counted() -> Result<()> {
    let scene = Scene::start("stale-id").await?;
    let (queue, target) = (scene.queue("orders", 3).await?, scene.queue("target", 0).await?);
    let selection = to(&target, scene.pick(&queue, &[0, 2]).await?);
    scene.broker.receive(Protocol::Core, &queue, 1).await?;

    let expected =
        json!({"outcome": "partial", "affectedCount": 1, "left": [{"count": 1, "reason": "notFound"}]});
    scene.cluster.change("/messages/move", &selection).await?.fits(&expected)?;
    assert_eq!((scene.numbers(&queue).await?, scene.numbers(&target).await?), (vec![1], vec![2]));
    Ok(())
}

#[tokio::test]
async fn a_move_takes_scheduled_messages_and_leaves_those_in_flight() -> Result<()> {
    let scene = Scene::start("busy").await?;
    let (queue, target) = (scene.queue("orders", 6).await?, scene.queue("target", 0).await?);
    scene.broker.hold("busy-worker", &queue, 2).await?;
    let later = [6, -1].map(|number| Message::text("later").with("n", "int", number).scheduled());
    scene.broker.produce(Protocol::Core, &queue, &later).await?;

    let selection = to(&target, matching(&queue, "n >= 0"));
    let preview = scene.cluster.preview("/messages/move", &selection).await?;
    preview.fits(&json!({"affectedCount": 6, "precision": "atMost"}))?;
    let report = scene.cluster.change("/messages/move", &selection).await?;
    report.fits(&json!({"affectedCount": 5, "left": [{"count": 2, "reason": "inFlight"}]}))?;
    scene.broker.release("busy-worker").await?;
    scene.holds(&[(&queue, 3), (&target, 5)]).await
}

#[tokio::test]
async fn a_change_covers_every_node_unless_it_names_one() -> Result<()> {
    let (scene, west) = Scene::on_pair("everywhere").await?;
    let (queue, target) = (scene.queue("orders", 4).await?, scene.queue("target", 0).await?);
    west.jolokia.stage([(queue.clone(), 0), (target.clone(), 0)]).await?;
    west.produce(Protocol::Core, &queue, &Message::numbered(0..6)).await?;

    let nodes = json!([
        {"nodeName": "east", "status": "done", "affectedCount": 2},
        {"nodeName": "west", "status": "done", "affectedCount": 4},
    ]);
    let report = scene.cluster.change("/messages/move", &to(&target, matching(&queue, "n >= 2"))).await?;
    report.fits(&json!({"outcome": "succeeded", "affectedCount": 6, "nodes": nodes}))?;
    scene
        .cluster
        .refusal("/messages/delete", &json!({"queue": queue.name, "ids": ["1"]}), "invalid-request")
        .await?;
    scene.cluster.succeed("/messages/purge", &json!({"queue": queue.name, "node": "west"}), 2).await?;
    scene.holds(&[(&queue, 2), (&target, 2)]).await?;
    west.jolokia.await_depths(&[(&queue, 0), (&target, 4)]).await
}

#[tokio::test]
async fn awkward_names_are_browsed_and_purged_one_at_a_time() -> Result<()> {
    let (scene, _) = Scene::on_pair("awkward").await?;
    let names =
        ["a*", "a?b", "a,b", "a\"b", "a\\b", "/a/b", "$sys.x", "a:b", "a b", "注文", "<b>x</b>", "ab"];
    // Each has its own depth, so a name that matched another queue would show.
    let queues = names.map(Queue::anycast);
    let mut depths: Vec<_> = queues.iter().zip(1..).collect();
    scene
        .broker
        .jolokia
        .stage_through(&Queue::anycast(scene.name("feeder")), queues.iter().cloned().zip(1..))
        .await?;

    for place in 0..queues.len() {
        let (queue, depth) = (&queues[place], place + 1);
        let page = scene.cluster.browse(queue, &[]).await?;
        page.fits(&json!({"channel": "core", "items": vec![json!({"body": "staged"}); depth]}))?;
        scene.cluster.succeed("/messages/purge", &json!({"queue": queue.name}), depth).await?;
        depths[place].1 = 0;
        scene.holds(&depths).await?;
    }
    Ok(())
}
