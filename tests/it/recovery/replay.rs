//! A replay sends one message first, and goes on only while the consumer keeps them.

use anyhow::Result;
use brokerdeck_tests::clients::{Message, Protocol};
use brokerdeck_tests::json::Json;
use brokerdeck_tests::proxy::{Fault, Proxy};
use brokerdeck_tests::wait::PATIENCE;
use nix::sys::signal::Signal;
use serde_json::{Value, json};

use super::{BATCH, await_done, await_end, carry_out, of_kind, start, whole};
use crate::scene::{Scene, all, matching, to};
use crate::shared_brokers::sandbox;

fn halted(reason: &str, counts: Value) -> Value {
    json!({"state": "halted", "halts": [{"reason": reason}], "counts": counts})
}

#[tokio::test]
async fn a_thousand_dead_letters_wait_for_a_mended_consumer_and_then_arrive_once_through_a_kill() -> Result<()>
{
    let proxy = Proxy::to(sandbox().await?).await?;
    let mut scene = Scene::watching("canary", sandbox().await?, &[&proxy.url]).await?;
    let (broker, dead) = (scene.broker, scene.dead_letter_queue().await?);
    let orders = scene.queue_of("orders", Protocol::Amqp, &Message::numbered(0..500)).await?;
    broker.produce(Protocol::Core, &orders, &Message::numbered(500..1000)).await?;
    scene.reject(&orders, 1000).await?;
    let (replay, ids) = (of_kind("replay", all(&dead)), broker.jolokia.ids(&dead).await?);

    broker.work("canary-broken", &orders, 0..1000).await?;
    let run = carry_out(&scene.cluster, &replay).await?;
    run.fits(&halted(
        "bounced",
        json!({"done": 1, "delivered": 0, "bounced": 1, "skipped": 0, "untouched": 999}),
    ))?;
    assert_eq!(run["summary"], "1 of 1,000 messages replayed: 0 delivered, 1 bounced, 999 untouched.");
    scene.holds(&[(&dead, 1000), (&orders, 0)]).await?;
    assert_eq!(broker.jolokia.ids(&dead).await?.list()?[..999], ids.list()?[1..]);
    broker.release("canary-broken").await?;

    broker.work("canary-mended", &orders, 0..0).await?;
    let run = start(&scene.cluster, &replay).await?;
    await_done(&scene.cluster, &run, 111).await?;
    // The broker takes a batch, and the worker dies without hearing so.
    proxy.inject_on(BATCH, Fault::Delay(PATIENCE));
    proxy.await_calls(BATCH, 1).await?;
    scene.deck.server.process.end(Signal::SIGKILL).await?;
    proxy.heal();
    scene.restart().await?;

    let run = await_end(&scene.cluster, &run).await?;
    run.fits(&whole(1000))?;
    run["counts"].fits(&json!({"delivered": 1000, "bounced": 0}))?;
    let mut consumed = broker.worked("canary-mended").await?;
    consumed.sort_unstable();
    assert_eq!(consumed, Vec::from_iter(0..1000));
    scene.holds(&[(&dead, 0), (&orders, 0)]).await?;
    let endings =
        json!([{"outcome": "succeeded", "affectedCount": 1000}, {"outcome": "partial", "affectedCount": 1}]);
    scene.cluster.audit("run.finish").await?.fits(&endings)?;
    broker.release("canary-mended").await
}

#[tokio::test]
async fn it_halts_for_a_target_with_no_consumer_a_backlog_or_a_stuck_one() -> Result<()> {
    let scene = Scene::start("halting").await?;
    let (broker, dead) = (scene.broker, scene.dead_letter_queue().await?);
    let orders = scene.failed("orders", Protocol::Amqp, &Message::numbered(0..20)).await?;
    let replay =
        json!({"kind": "replay", "queue": dead.name, "all": true, "waitSeconds": 1, "maxBacklog": 5});
    let nothing = json!({"done": 0, "untouched": 20});

    scene.cluster.preview("/runs", &replay).await?["warnings"].mentions("has no consumer")?;
    carry_out(&scene.cluster, &replay).await?.fits(&halted("noConsumer", nothing.clone()))?;

    broker.hold("halting-idle", &orders, 0).await?;
    broker.jolokia.send(&orders, 6).await?;
    carry_out(&scene.cluster, &replay).await?.fits(&halted("backedUp", nothing))?;

    broker.jolokia.drain(&orders).await?;
    let run = carry_out(&scene.cluster, &replay).await?;
    run.fits(&halted("backedUp", json!({"done": 1, "delivered": 0, "bounced": 0, "untouched": 19})))?;
    run["summary"].mentions("1 not consumed yet")?;
    scene.holds(&[(&dead, 19), (&orders, 1)]).await?;
    broker.release("halting-idle").await
}

#[tokio::test]
async fn it_waits_out_redeliveries_and_counts_only_its_own_bounces_on_a_busy_queue() -> Result<()> {
    let scene = Scene::start("crowded").await?;
    let (broker, dead) = (scene.broker, scene.dead_letter_queue().await?);
    let orders = scene.failed("orders", Protocol::Amqp, &Message::numbered(0..30)).await?;
    broker.jolokia.send(&dead, 2).await?;
    scene.configure("orders", json!({"maxDeliveryAttempts": 2, "redeliveryDelay": 1500})).await?;
    broker.work("crowded-worker", &orders, 10..5000).await?;

    let run = start(&scene.cluster, &of_kind("replay", all(&dead))).await?;
    // Others are consumed and fail meanwhile, so the queue's counters say nothing of the step.
    broker.produce(Protocol::Core, &orders, &Message::numbered((100..105).chain(5000..5050))).await?;
    let counts =
        json!({"selected": 32, "done": 11, "delivered": 10, "bounced": 1, "skipped": 2, "untouched": 19});
    let run = await_end(&scene.cluster, &run).await?;
    run.fits(&halted("bounced", counts))?;
    run["left"].fits(&json!([{"reason": "noOrigin", "count": 2}]))?;
    scene.holds(&[(&dead, 19 + 2 + 1 + 5), (&orders, 0)]).await?;
    broker.release("crowded-worker").await
}

#[tokio::test]
async fn what_the_cluster_may_have_redistributed_is_not_counted_as_delivered() -> Result<()> {
    let (scene, west) = Scene::on_pair("wandering").await?;
    let (east, dead) = (scene.broker, scene.dead_letter_queue().await?);
    let orders = scene.failed("orders", Protocol::Core, &Message::numbered(0..5)).await?;
    scene.configure("orders", json!({"redistributionDelay": 0, "maxDeliveryAttempts": 10})).await?;
    west.jolokia.stage([(orders.clone(), 0)]).await?;
    west.hold("wandering-far", &orders, 0).await?;
    east.hold("wandering-near", &orders, 0).await?;

    let run = start(&scene.cluster, &of_kind("replay", all(&dead))).await?;
    await_done(&scene.cluster, &run, 1).await?;
    east.release("wandering-near").await?;
    let run = await_end(&scene.cluster, &run).await?;
    run.fits(&halted("noConsumer", json!({"done": 1, "delivered": 0, "untouched": 4})))?;
    run["halts"].mentions("may have passed 1 replayed message")?;

    east.work("wandering-steady", &orders, 0..0).await?;
    let run = carry_out(&scene.cluster, &of_kind("replay", all(&dead))).await?;
    run.fits(&json!({"state": "completed", "counts": {"delivered": 4}}))?;
    east.release("wandering-steady").await?;
    west.release("wandering-far").await
}

#[tokio::test]
async fn one_broken_subscription_holds_up_no_other_and_no_sibling_gets_a_copy() -> Result<()> {
    let scene = Scene::start("subscribers").await?;
    let (broker, dead) = (scene.broker, scene.dead_letter_queue().await?);
    let (broken, mended) =
        (scene.subscription("news", "broken").await?, scene.subscription("news", "mended").await?);
    let bystander = scene.subscription("news", "bystander").await?;
    broker.produce(Protocol::Core, &broken, &Message::numbered(0..15)).await?;
    for (queue, failing) in [(&broken, 0..15), (&mended, 0..0)] {
        scene.reject(queue, 15).await?;
        broker.work(&queue.name, queue, failing).await?;
    }

    let run = carry_out(&scene.cluster, &of_kind("replay", all(&dead))).await?;
    run.fits(&halted("bounced", json!({"delivered": 15, "bounced": 1, "untouched": 14})))?;
    assert_eq!(broker.worked(&mended.name).await?, Vec::from_iter(0..15));
    scene.holds(&[(&bystander, 15), (&dead, 15)]).await?;
    broker.release(&broken.name).await?;
    broker.release(&mended.name).await
}

#[tokio::test]
async fn a_dead_letter_that_was_moved_twice_still_finds_its_origin() -> Result<()> {
    let scene = Scene::start("relocated").await?;
    let (dead, cluster) = (scene.dead_letter_queue().await?, &scene.cluster);
    let orders = scene.failed("orders", Protocol::Core, &Message::numbered(0..3)).await?;
    let refunds = scene.failed("refunds", Protocol::Amqp, &Message::numbered(3..6)).await?;
    let (aside, further) = (scene.queue("aside", 0).await?, scene.queue("further", 0).await?);
    let plain = scene.queue_of("plain", Protocol::Core, &Message::numbered(6..7)).await?;

    cluster.succeed("/messages/move", &to(&aside, all(&dead)), 6).await?;
    cluster.succeed("/messages/move", &to(&aside, all(&plain)), 1).await?;
    carry_out(cluster, &of_kind("move", to(&further, all(&aside)))).await?.fits(&whole(7))?;
    let first = json!({"origin": {"queue": aside.name}, "recordedOrigin": {"queue": orders.name}});
    cluster.browse(&further, &[]).await?["items"][0].fits(&first)?;

    scene.broker.work("relocated-worker", &refunds, 0..0).await?;
    carry_out(cluster, &of_kind("replay", matching(&further, "n BETWEEN 3 AND 5"))).await?.fits(&whole(3))?;
    assert_eq!(scene.broker.worked("relocated-worker").await?, [3, 4, 5]);
    cluster.succeed("/messages/retry", &all(&further), 4).await?;
    assert_eq!(scene.numbers(&orders).await?, [0, 1, 2]);
    assert_eq!(scene.numbers(&aside).await?, [6], "what never failed goes back one step, as the broker says");
    scene.broker.release("relocated-worker").await
}
