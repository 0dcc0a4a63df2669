//! Parked messages come back as they were, and until then are out of everyone's way.

use anyhow::{Result, ensure};
use brokerdeck_tests::clients::{Message, Protocol, noise};
use brokerdeck_tests::cluster::Cluster;
use brokerdeck_tests::jolokia::{Queue, STRING};
use brokerdeck_tests::json::Json;
use brokerdeck_tests::wait;
use nix::sys::signal::Signal;
use serde_json::{Value, json};

use super::{await_end, carry_out, of_kind, start_at, whole};
use crate::scene::{Scene, all, matching, to};

/// Gives the entry's path under the cluster, and its first holding queue.
async fn park(cluster: &Cluster, selection: Value, count: usize) -> Result<(String, Queue)> {
    let run = carry_out(cluster, &of_kind("park", selection)).await?;
    run.fits(&whole(count))?;
    let path = format!("/trash/{}", run["trashId"].text()?);
    let entry = cluster.get(&path).await?;
    entry.fits(&json!({"state": "parked", "messageCount": count}))?;
    Ok((path, Queue::anycast(entry["holders"][0]["queue"].text()?)))
}

async fn restore(cluster: &Cluster, entry: &str, request: Value) -> Result<Value> {
    await_end(cluster, &start_at(cluster, &format!("{entry}/restore"), &request).await?).await
}

async fn await_gone(scene: &Scene, holder: &Queue) -> Result<()> {
    scene.cluster.await_fit("/trash", json!({"items": []})).await?;
    let jolokia = &scene.broker.jolokia;
    ensure!(!jolokia.lists("AddressNames", &holder.address).await?, "the address is left");
    let settings =
        jolokia.invoke(&format!("getAddressSettingsAsJSON({STRING})"), json!([holder.address])).await?;
    ensure!(settings.mentions("\"maxSizeBytes\":10485760").is_err(), "its settings are left");
    Ok(())
}

/// Each message's body and application properties, as the broker's own client reads them.
async fn contents(scene: &Scene, queue: &Queue, count: usize) -> Result<Vec<Value>> {
    let mut messages = scene.broker.receive(Protocol::Core, queue, count).await?.list()?.to_vec();
    for properties in messages.iter_mut().filter_map(|message| message["properties"].as_object_mut()) {
        properties.retain(|name, _| ["n", "tag"].contains(&name.as_str()));
    }
    Ok(messages)
}

#[tokio::test]
async fn five_hundred_messages_of_every_protocol_come_back_identical_after_a_restart() -> Result<()> {
    let mut scene = Scene::start("undo").await?;
    let (orders, twin) = (scene.queue("orders", 0).await?, scene.queue("twin", 0).await?);
    for (index, protocol) in Protocol::ALL.into_iter().enumerate() {
        let message = |number: usize| match number % 100 {
            0 => Message::bytes(noise(300_000 + number)),
            1..50 => Message::bytes(noise(number)),
            _ => Message::text(format!("注文 {number}")),
        };
        let tagged = |number| message(number).with("tag", "string", format!("{protocol:?} {number}"));
        let messages = Vec::from_iter((index * 100..).take(100).map(tagged));
        for queue in [&orders, &twin] {
            scene.broker.produce(protocol, queue, &messages).await?;
        }
    }
    let preview = scene.cluster.preview("/runs", &json!({"kind": "park", "queue": orders.name})).await?;
    assert_eq!(preview["summary"], "Parks 500 messages from undo.orders in the trash for 24 h.");
    for words in
        ["frees no disk", "new ids", "no expiry", "back of their queue", "origin properties", "permanently"]
    {
        preview["warnings"].mentions(words)?;
    }
    let (entry, holder) = park(&scene.cluster, json!({"queue": orders.name}), 500).await?;
    scene.holds(&[(&orders, 0), (&holder, 500)]).await?;

    scene.deck.server.process.end(Signal::SIGKILL).await?;
    scene.restart().await?;
    scene.cluster.await_row(&orders, json!({"messageCount": 0})).await?;
    scene.cluster.grid(&[("q", "brokerdeck.")]).await?["items"].fits(&json!([]))?;
    let listed =
        json!({"channel": "core", "tally": {"ready": 500}, "items": [{"origin": {"queue": orders.name}}]});
    scene.cluster.browse(&holder, &[("limit", "1")]).await?.fits(&listed)?;

    restore(&scene.cluster, &entry, json!({})).await?.fits(&whole(500))?;
    scene.holds(&[(&orders, 500)]).await?;
    assert!(contents(&scene, &orders, 500).await? == contents(&scene, &twin, 500).await?, "they differ");
    await_gone(&scene, &holder).await
}

#[tokio::test]
async fn a_holding_queue_inherits_nothing_that_loses_messages_and_pages_a_large_purge() -> Result<()> {
    let scene = Scene::start("hostile").await?;
    let instance: String =
        scene.deck.database.sql.query_one("SELECT instance_id FROM installation", &[]).await?.get(0);
    let hostile = json!({
        "addressFullMessagePolicy": "DROP", "maxSizeBytes": 200_000, "pageSizeBytes": 100_000, "maxSizeMessages": 5,
        "pageLimitBytes": 300_000, "pageLimitMessages": 5, "pageFullMessagePolicy": "DROP", "expiryDelay": 1,
        "maxExpiryDelay": 1, "autoDeleteQueues": true, "autoDeleteQueuesMessageCount": -1, "defaultRingSize": 3,
        "defaultPurgeOnNoConsumers": true, "defaultLastValueQueue": true, "defaultLastValueKey": "tag",
    });
    scene.broker.jolokia.configure(&format!("brokerdeck.trash.{instance}.#"), hostile).await?;
    let bulky =
        |message: Message| message.with("tag", "string", "same").with("bulk", "string", "x".repeat(20_000));
    let messages = Vec::from_iter(Message::numbered(0..900).into_iter().map(bulky));
    let orders = scene.queue_of("orders", Protocol::Core, &messages).await?;

    let (entry, holder) = park(&scene.cluster, all(&orders), 900).await?;
    assert!(scene.broker.jolokia.is_paging(&holder.address).await?);
    assert!(scene.broker.receive(Protocol::Core, &holder, 1).await.is_err(), "a client could consume");
    assert!(
        scene.broker.produce(Protocol::Core, &holder, &messages[..1]).await.is_err(),
        "a client could send"
    );
    scene
        .cluster
        .refusal("/messages/move", &to(&holder, all(&scene.queue("other", 1).await?)), "unsafe-change")
        .await?;
    scene.cluster.refusal("/queues", &json!({"name": "brokerdeck.trash.mine"}), "reserved-name").await?;
    assert!(
        scene
            .cluster
            .try_change("/queues/delete", &json!({"queue": holder.name}))
            .await?
            .status
            .is_client_error()
    );

    restore(&scene.cluster, &entry, json!({})).await?.fits(&whole(900))?;
    assert_eq!(scene.numbers(&orders).await?, Vec::from_iter(0..900));
    await_gone(&scene, &holder).await?;
    scene.broker.jolokia.destroy(&orders).await
}

#[tokio::test]
async fn a_restored_dead_letter_is_retried_to_its_own_queue_and_never_to_the_trash() -> Result<()> {
    let scene = Scene::start("reborn").await?;
    let (cluster, dead) = (&scene.cluster, scene.dead_letter_queue().await?);
    let orders = scene.failed("orders", Protocol::Core, &Message::numbered(0..3)).await?;
    let refunds = scene.failed("refunds", Protocol::Amqp, &Message::numbered(3..6)).await?;
    scene.broker.produce(Protocol::Core, &dead, &Message::numbered(6..7)).await?;

    // A second time round, and with one message keeping the holding queue in place.
    let (entry, holder) = park(cluster, all(&dead), 7).await?;
    restore(cluster, &entry, json!({})).await?.fits(&whole(7))?;
    await_gone(&scene, &holder).await?;
    let (entry, holder) = park(cluster, all(&dead), 7).await?;
    restore(cluster, &entry, json!({"filter": "n > 0"})).await?.fits(&whole(6))?;
    let groups = json!([{"messageCount": 6, "returnsTo": [orders.name, refunds.name]}]);
    cluster.get(&format!("/dlq?queue={}", dead.name)).await?["items"][0]["groups"].fits(&groups)?;

    let report = cluster.change("/messages/retry", &all(&dead)).await?;
    report.fits(&json!({"affectedCount": 5, "left": [{"reason": "noOrigin", "count": 1}]}))?;
    scene.holds(&[(&orders, 2), (&refunds, 3), (&dead, 1), (&holder, 1)]).await?;
    cluster.api.delete(&cluster.path(&entry)).await?;
    await_gone(&scene, &holder).await
}

#[tokio::test]
async fn each_message_returns_to_its_own_queue_which_is_made_again_if_it_has_gone() -> Result<()> {
    let scene = Scene::start("homes").await?;
    let (cluster, kept, gone) =
        (&scene.cluster, scene.queue("kept", 4).await?, scene.queue("gone", 3).await?);
    let (wild, sibling) =
        (scene.subscription("news.#", "wild").await?, scene.subscription("news.eu", "sibling").await?);
    scene.broker.produce(Protocol::Core, &sibling, &Message::numbered(0..2)).await?;
    let (entry, holder) = park(cluster, json!({"queues": [kept.name, gone.name, wild.name]}), 9).await?;
    scene.broker.jolokia.destroy(&gone).await?;
    cluster.api.send(reqwest::Method::DELETE, &cluster.path(""), json!(null)).await?.problem("conflict")?;

    let elsewhere = scene.queue("elsewhere", 0).await?;
    let mut first = to(&elsewhere, scene.pick(&holder, &[0]).await?);
    first.as_object_mut().map(|fields| fields.remove("queue"));
    restore(cluster, &entry, first).await?.fits(&whole(1))?;
    cluster.preview(&format!("{entry}/restore"), &json!({})).await?["warnings"].mentions("created again")?;
    restore(cluster, &entry, json!({})).await?.fits(&whole(8))?;
    scene.holds(&[(&elsewhere, 1), (&kept, 3), (&gone, 3), (&wild, 2), (&sibling, 2)]).await?;
    assert_eq!(scene.broker.jolokia.browse(&wild).await?[0]["address"], json!(sibling.address));
    await_gone(&scene, &holder).await
}

#[tokio::test]
async fn what_is_parked_on_two_nodes_is_deleted_when_its_time_is_up_and_not_before() -> Result<()> {
    let (scene, west) = Scene::on_pair("expiring").await?;
    let (cluster, orders) = (&scene.cluster, scene.queue("orders", 6).await?);
    west.jolokia.stage([(orders.clone(), 0)]).await?;
    west.jolokia.send(&orders, 2).await?;
    scene.broker.hold("expiring-holder", &orders, 1).await?;
    let depth = scene.broker.jolokia.depth(&orders).await? + west.jolokia.depth(&orders).await?;
    let run = carry_out(cluster, &json!({"kind": "park", "queue": orders.name, "keepHours": 2})).await?;
    run.fits(&json!({"counts": {"done": depth - 1}, "left": [{"reason": "inFlight", "count": 1}]}))?;
    carry_out(cluster, &of_kind("park", matching(&orders, "n = -1")))
        .await?
        .fits(&json!({"trashId": null}))?;
    let entries = cluster.get("/trash").await?["items"].take();
    entries.fits(
        &json!([{"messageCount": depth - 1, "holders": [{"nodeName": "east"}, {"nodeName": "west"}]}]),
    )?;

    let sql = &scene.deck.database.sql;
    assert_eq!(
        sql.execute(
            "UPDATE trash SET expires_at = now() WHERE expires_at > now() + interval '119 minutes'",
            &[]
        )
        .await?,
        1
    );
    scene.deck.api.set("trash.keep-hours", 24).await?;
    let holder = |index: usize| anyhow::Ok(Queue::anycast(entries[0]["holders"][index]["queue"].text()?));
    await_gone(&scene, &holder(0)?).await?;
    wait::until("west's holder to go", async || {
        ensure!(!west.jolokia.lists("AddressNames", &holder(1)?.name).await?);
        Ok(())
    })
    .await?;
    cluster.audit("trash.expire").await?.fits(&json!([{"actor": "system", "affectedCount": depth - 1}]))?;
    scene.broker.release("expiring-holder").await
}
