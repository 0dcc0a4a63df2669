//! The bulk cap, and the count that it rests on.

use anyhow::Result;
use brokerdeck_tests::clients::{Message, Protocol};
use brokerdeck_tests::json::Json;
use serde_json::json;

use crate::deck::{BULK_CAP, SCAN_BUDGET};
use crate::scene::{Scene, all, matching, to};

#[tokio::test]
async fn matches_deep_in_a_queue_are_counted_and_trip_the_cap() -> Result<()> {
    let scene = Scene::start("deep-matches").await?;
    let queue = scene.queue("orders", 5000).await?;
    let selection = matching(&queue, "n >= 2000");

    let preview = scene.cluster.preview("/messages/delete", &selection).await?;
    preview.fits(&json!({"affectedCount": 3000, "precision": "exact", "cap": 1000, "capExceeded": true}))?;
    let problem =
        scene.cluster.try_change("/messages/delete", &selection).await?.problem("bulk-cap-exceeded")?;
    problem.fits(&json!({"status": 422, "affectedCount": 3000, "cap": 1000}))?;
    scene.holds(&[(&queue, 5000)]).await?;

    scene.cluster.succeed("/messages/delete?override=true", &selection, 3000).await?;
    assert_eq!(scene.numbers(&queue).await?, Vec::from_iter(0..2000));
    Ok(())
}

#[tokio::test]
async fn every_destructive_change_is_capped_and_can_be_overridden() -> Result<()> {
    let scene = Scene::start("capped").await?;
    scene.deck.api.set(BULK_CAP, 3).await?;
    let (dead, target) = (scene.dead_letter_queue().await?, scene.queue("target", 0).await?);
    scene.failed("failed", Protocol::Core, &Message::numbered(0..4)).await?;
    let mut queues = Vec::new();
    for name in ["move", "delete", "expire", "purge", "update", "destroy"] {
        queues.push(scene.queue(name, 4).await?);
    }
    scene.configure("expire", json!({"expiryAddress": target.address})).await?;

    for (route, queue, request) in [
        ("/messages/retry", &dead, all(&dead)),
        ("/messages/move", &queues[0], to(&target, all(&queues[0]))),
        ("/messages/delete", &queues[1], scene.pick(&queues[1], &[0, 1, 2, 3]).await?),
        ("/messages/expire", &queues[2], matching(&queues[2], "n >= 0")),
        ("/messages/purge", &queues[3], json!({"queue": queues[3].name})),
        (
            "PATCH /queues",
            &queues[4],
            json!({"queue": queues[4].name, "options": {"purgeOnNoConsumers": true}}),
        ),
        ("/queues/delete", &queues[5], json!({"queue": queues[5].name})),
    ] {
        let problem = scene.cluster.try_change(route, &request).await?.problem("bulk-cap-exceeded")?;
        problem.fits(&json!({"affectedCount": 4, "cap": 3}))?;
        scene.holds(&[(queue, 4)]).await?;
        let report = scene.cluster.change(&format!("{route}?override=true"), &request).await?;
        report.fits(&json!({"outcome": "succeeded"}))?;
    }
    assert!(!scene.broker.jolokia.lists("QueueNames", &queues[5].name).await?);
    scene.holds(&[(&dead, 0), (&queues[1], 0), (&queues[3], 0), (&target, 8)]).await
}

#[tokio::test]
async fn the_cap_is_on_the_sum_over_nodes_and_allows_exactly_that_many() -> Result<()> {
    let (scene, west) = Scene::on_pair("summed").await?;
    let queue = scene.queue("orders", 3).await?;
    west.jolokia.stage([(queue.clone(), 3)]).await?;

    scene.deck.api.set(BULK_CAP, 5).await?;
    scene.cluster.try_change("/messages/purge", &all(&queue)).await?.problem("bulk-cap-exceeded")?;
    scene.deck.api.set(BULK_CAP, 6).await?;
    scene.cluster.succeed("/messages/purge", &all(&queue), 6).await
}

#[tokio::test]
async fn a_count_past_the_scan_budget_says_more_than_and_trips_any_cap() -> Result<()> {
    let scene = Scene::start("budget").await?;
    scene.deck.api.set(SCAN_BUDGET, 50).await?;
    let queue = scene.queue("orders", 300).await?;

    let within = scene.cluster.preview("/messages/delete", &matching(&queue, "n >= 250")).await?;
    within.fits(&json!({"affectedCount": 50, "precision": "exact", "capExceeded": false}))?;
    let selection = matching(&queue, "n >= 100");
    let beyond = scene.cluster.preview("/messages/delete", &selection).await?;
    beyond.fits(&json!({"affectedCount": 50, "precision": "moreThan", "capExceeded": true}))?;
    beyond["summary"].mentions("more than 50")?;
    scene.cluster.try_change("/messages/delete", &selection).await?.problem("bulk-cap-exceeded")?;
    scene.cluster.succeed("/messages/delete?override=true", &selection, 200).await?;
    scene.holds(&[(&queue, 100)]).await
}
