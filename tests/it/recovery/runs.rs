//! A run is paced, can be paused and stopped, and accounts for every message.

use std::time::{Duration, Instant};

use anyhow::Result;
use brokerdeck_tests::broker::{Broker, Role};
use brokerdeck_tests::clients::{Message, Protocol};
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::proxy::{Fault, Proxy};
use brokerdeck_tests::wait;
use serde_json::{Value, json};

use super::{BATCH, await_done, await_end, carry_out, of_kind, start, whole};
use crate::changes::paging::{make_paging, paging_queue};
use crate::deck::{BULK_CAP, Deck};
use crate::scene::{Scene, all, matching, to};
use crate::shared_brokers::sandbox;

fn paced_move(queue: &Queue, target: &Queue, per_second: u32) -> Value {
    json!({"kind": "move", "queue": queue.name, "all": true, "target": target.name, "perSecond": per_second})
}

#[tokio::test]
async fn it_is_paced_pauses_and_stops_and_never_touches_what_came_later() -> Result<()> {
    let scene = Scene::start("steered").await?;
    let (cluster, jolokia) = (&scene.cluster, &scene.broker.jolokia);
    let (queue, target) = (scene.queue("orders", 60).await?, scene.queue("target", 0).await?);
    let (request, began_at) = (paced_move(&queue, &target, 10), Instant::now());
    let run = start(cluster, &request).await?;
    scene.broker.produce(Protocol::Core, &queue, &Message::numbered(60..100)).await?;
    cluster.refusal("/runs", &request, "conflict").await?;

    await_done(cluster, &run, 10).await?;
    cluster.change(&format!("{run}/pause"), &json!({})).await?;
    let moved = cluster.await_fit(&run, json!({"state": "paused"})).await?["counts"]["done"].take();
    wait::throughout(Duration::from_secs(3), "it rests", async || {
        json!(jolokia.depth(&target).await?).fits(&moved)
    })
    .await?;
    cluster.change(&format!("{run}/resume"), &json!({})).await?;
    let ended = await_end(cluster, &run).await?;
    ended.fits(&whole(60))?;
    ended["lanes"].fits(&json!([{"queueDepth": 40, "targetDepth": 60}]))?;
    assert!(began_at.elapsed() > Duration::from_secs(7));
    assert_eq!(scene.numbers(&target).await?, Vec::from_iter(0..60));

    let run = start(cluster, &paced_move(&queue, &target, 2)).await?;
    await_done(cluster, &run, 2).await?;
    cluster.change(&format!("{run}/stop"), &json!({})).await?;
    let (stopped, left) = (await_end(cluster, &run).await?, jolokia.depth(&queue).await?);
    stopped.fits(&json!({"state": "stopped", "counts": {"done": 40 - left, "untouched": left}}))?;
    cluster.refusal(&format!("{run}/resume"), &json!({}), "conflict").await?;
    cluster.get("/runs").await?["items"].fits(&json!([{"state": "stopped"}, {"state": "completed"}]))
}

#[tokio::test]
async fn an_emergency_purge_gets_in_between_its_batches() -> Result<()> {
    let scene = Scene::start("emergency").await?;
    let (queue, target) = (scene.queue("orders", 2000).await?, scene.queue("target", 0).await?);
    let run = start(&scene.cluster, &paced_move(&queue, &target, 100)).await?;
    await_done(&scene.cluster, &run, 100).await?;
    let purge = scene.cluster.change("/messages/purge?override=true", &json!({"queue": queue.name})).await?;
    let moved = scene.broker.jolokia.depth(&target).await?;
    assert_eq!(purge["affectedCount"], 2000 - moved);
    let counts = json!({"done": moved, "skipped": 2000 - moved, "untouched": 0});
    await_end(&scene.cluster, &run)
        .await?
        .fits(&json!({"state": "completed", "counts": counts, "left": [{"reason": "notFound"}]}))
}

#[tokio::test]
async fn many_queues_are_paused_resumed_and_purged_on_every_node() -> Result<()> {
    let (scene, west) = Scene::on_pair("many").await?;
    let (cluster, one, other) =
        (&scene.cluster, scene.queue("one", 3).await?, scene.queue("other", 4).await?);
    scene.broker.produce(Protocol::Core, &other, &[Message::text("later").scheduled()]).await?;
    west.jolokia.stage([(one.clone(), 0)]).await?;
    let request = |kind| json!({"kind": kind, "queues": [one.name, other.name, "many.absent"]});

    for (kind, paused) in [("pause", true), ("resume", false)] {
        carry_out(cluster, &request(kind)).await?.fits(&whole(3))?;
        for (broker, queue) in [(scene.broker, &one), (scene.broker, &other), (west, &one)] {
            assert_eq!(broker.jolokia.describe(queue).await?["Paused"], paused);
        }
    }
    scene.deck.api.set(BULK_CAP, 7).await?;
    let preview = cluster.preview("/runs", &request("purge")).await?;
    preview.fits(&json!({"affectedCount": 8, "capExceeded": true}))?;
    preview["warnings"].mentions("many.absent")?;
    cluster.try_change("/runs", &request("purge")).await?.problem("bulk-cap-exceeded")?;
    scene.holds(&[(&one, 3), (&other, 5)]).await?;
    carry_out(cluster, &request("purge")).await?.fits(&whole(8))?;
    scene.holds(&[(&one, 0), (&other, 0)]).await
}

#[tokio::test]
async fn a_paging_queue_is_moved_in_order_up_to_the_largest_run() -> Result<()> {
    let scene = Scene::start("pagedrun").await?;
    let (queue, target) = (paging_queue(&scene, "orders", 300).await?, scene.queue("target", 0).await?);
    scene.deck.api.set("safety.max-run-messages", 250).await?;
    let request = of_kind("move", to(&target, all(&queue)));
    let left = json!([{"reason": "tooMany", "count": 50}]);
    scene.cluster.preview("/runs", &request).await?.fits(&json!({"affectedCount": 250, "left": left}))?;
    carry_out(&scene.cluster, &request)
        .await?
        .fits(&json!({"counts": {"done": 250, "skipped": 50}, "left": left}))?;
    assert_eq!(scene.numbers(&target).await?, Vec::from_iter(0..250));

    // Before 2.53 the broker cannot reach these by id, and then they must be reported as left.
    let run = carry_out(&scene.cluster, &of_kind("delete", matching(&queue, "n >= 295"))).await?;
    let deleted = 50 - scene.broker.jolokia.depth(&queue).await?;
    run["counts"].fits(&json!({"done": deleted, "skipped": 5 - deleted}))
}

#[tokio::test]
async fn origins_that_alternate_on_a_paging_queue_take_turns() -> Result<()> {
    let scene = Scene::start("alternating").await?;
    make_paging(&scene, "dead").await?;
    let dead = scene.dead_letter_queue().await?;
    let origins = [scene.queue("one", 0).await?, scene.queue("other", 0).await?];
    for round in 0..6 {
        let origin = &origins[round % 2];
        scene.broker.produce(Protocol::Core, origin, &Message::numbered(round * 20..round * 20 + 20)).await?;
        scene.reject(origin, 20).await?;
    }
    assert!(scene.broker.jolokia.is_paging(&dead.address).await?);
    let gate = scene.cluster.get(&format!("/checks/restart?node={}", scene.broker.name)).await?;
    assert_eq!(gate["safe"], false);

    carry_out(&scene.cluster, &of_kind("retry", all(&dead))).await?.fits(&whole(120))?;
    for (place, origin) in origins.iter().enumerate() {
        assert_eq!(
            scene.numbers(origin).await?,
            Vec::from_iter((0..120).filter(|number| number / 20 % 2 == place))
        );
    }
    Ok(())
}

#[tokio::test]
async fn it_halts_when_its_target_turns_unsafe_and_waits_while_the_broker_is_away() -> Result<()> {
    let proxy = Proxy::to(sandbox().await?).await?;
    let scene = Scene::watching("turning", sandbox().await?, &[&proxy.url]).await?;
    let (cluster, jolokia) = (&scene.cluster, &scene.broker.jolokia);
    let (queue, target) = (scene.queue("orders", 30).await?, scene.queue("target", 0).await?);
    proxy.inject_on(BATCH, Fault::Disconnect);
    let run = start(cluster, &paced_move(&queue, &target, 5)).await?;
    cluster.await_fit(&run, json!({"state": "waiting", "counts": {"done": 0}})).await?;
    proxy.heal();
    await_done(cluster, &run, 5).await?;

    cluster.change(&format!("{run}/pause"), &json!({})).await?;
    cluster.await_fit(&run, json!({"state": "paused"})).await?;
    jolokia.update(&target, json!({"enabled": false})).await?;
    cluster.change(&format!("{run}/resume"), &json!({})).await?;
    let (run, moved) = (await_end(cluster, &run).await?, jolokia.depth(&target).await?);
    let counts = json!({"done": moved, "untouched": 30 - moved});
    run.fits(&json!({"state": "halted", "halts": [{"reason": "unsafeTarget"}], "counts": counts}))?;
    scene.holds(&[(&queue, 30 - moved)]).await
}

#[tokio::test]
async fn it_goes_on_after_a_failover_and_moves_each_message_once() -> Result<()> {
    let [mut primary, backup] =
        Broker::cluster([("primary", Role::Primary), ("backup", Role::Backup)]).await?;
    let (deck, [queue, target]) = (Deck::start().await?, ["orders", "target"].map(Queue::anycast));
    primary.jolokia.stage([(queue.clone(), 0), (target.clone(), 0)]).await?;
    primary.produce(Protocol::Core, &queue, &Message::numbered(0..400)).await?;
    let cluster = deck.watch(&[&primary.url, &backup.url]).await?;
    let run = start(&cluster, &paced_move(&queue, &target, 50)).await?;
    await_done(&cluster, &run, 100).await?;
    primary.kill();

    let counts = await_end(&cluster, &run).await?["counts"].take();
    let accounted = ["done", "unconfirmed"].iter().filter_map(|name| counts[name].as_u64()).sum::<u64>();
    assert_eq!((accounted, &counts["skipped"]), (400, &json!(0)), "{counts}");
    assert_eq!(backup.jolokia.numbers(&target).await?, Vec::from_iter(0..400));
    backup.jolokia.await_depths(&[(&queue, 0)]).await
}
