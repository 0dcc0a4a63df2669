//! Changes that a broker would report as a success while it lost messages.

use anyhow::Result;
use brokerdeck_tests::clients::{Message, Protocol};
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::proxy::{Fault, Proxy};
use serde_json::json;

use crate::scene::{Scene, all, matching, to};
use crate::shared_brokers::sandbox;

#[tokio::test]
async fn a_blank_or_broken_filter_is_refused() -> Result<()> {
    let scene = Scene::start("blank").await?;
    let (queue, target) = (scene.queue("orders", 3).await?, scene.queue("target", 0).await?);
    for (filter, code) in [("", "invalid-request"), (" \t\n", "invalid-request"), ("n >", "invalid-filter")] {
        let selection = matching(&queue, filter);
        for route in ["/messages/delete", "/messages/expire", "/messages/retry", "/messages/purge"] {
            scene.cluster.refusal(route, &selection, code).await?;
        }
        scene.cluster.refusal("/messages/move", &to(&target, selection), code).await?;
    }
    scene.cluster.refusal("/messages/delete", &json!({"queue": queue.name}), "invalid-request").await?;
    scene.holds(&[(&queue, 3), (&target, 0)]).await
}

#[tokio::test]
async fn a_move_to_a_queue_that_would_not_keep_the_messages_is_refused() -> Result<()> {
    let scene = Scene::start("leaky").await?;
    let queue = scene.queue("orders", 5).await?;
    for (name, policy) in [("drops", "DROP"), ("fails", "FAIL")] {
        scene.configure(name, json!({"addressFullMessagePolicy": policy, "maxSizeMessages": 6})).await?;
    }
    let small = json!({"addressFullMessagePolicy": "DROP", "maxSizeBytes": 2000, "pageSizeBytes": 1000});
    scene.configure("small", small).await?;
    let page_limit = json!({"maxSizeMessages": 1, "pageLimitMessages": 2, "pageFullMessagePolicy": "DROP"});
    scene.configure("pages", page_limit).await?;
    let targets = [
        (scene.queue_with("off", json!({"enabled": false})).await?, "disabled"),
        (scene.queue_with("purging", json!({"purge-on-no-consumers": true})).await?, "purge-on-no-consumers"),
        (scene.queue_with("latest", json!({"last-value-key": "n"})).await?, "last-value"),
        (scene.queue_with("short", json!({"ring-size": 4})).await?, "ring"),
        (scene.queue("drops", 3).await?, "full"),
        (scene.queue("fails", 3).await?, "full"),
        (scene.queue("small", 0).await?, "full"),
        (scene.queue("pages", 0).await?, "full"),
    ];
    for (target, reason) in &targets {
        let selection = to(target, all(&queue));
        scene.cluster.refusal("/messages/move", &selection, "unsafe-change").await?["detail"]
            .mentions(reason)?;
        scene
            .cluster
            .try_change("/messages/move?override=true", &selection)
            .await?
            .problem("unsafe-change")?;
    }
    assert_eq!(scene.numbers(&queue).await?, [0, 1, 2, 3, 4]);

    for (target, _) in &targets[3..5] {
        scene.cluster.succeed("/messages/move", &to(target, scene.pick(&queue, &[0, 1]).await?), 2).await?;
    }
    scene.holds(&[(&queue, 1), (&targets[3].0, 2), (&targets[4].0, 5)]).await
}

#[tokio::test]
async fn a_move_to_something_that_is_not_another_queue_is_refused() -> Result<()> {
    let scene = Scene::start("astray").await?;
    let (queue, subscription) = (scene.queue("orders", 2).await?, scene.subscription("news", "feed").await?);
    scene.broker.jolokia.divert(&scene.name("divert"), &subscription.address, &queue.address).await?;
    for (name, code) in [
        ("typo", "unsafe-change"),
        ("news", "unsafe-change"),
        ("divert", "unsafe-change"),
        ("orders", "invalid-request"),
    ] {
        let target = Queue::anycast(scene.name(name));
        scene.cluster.refusal("/messages/move", &to(&target, all(&queue)), code).await?;
    }
    assert!(!scene.broker.jolokia.lists("QueueNames", &scene.name("typo")).await?);
    scene.holds(&[(&queue, 2)]).await
}

#[tokio::test]
async fn a_move_leaves_out_the_node_that_lacks_the_target() -> Result<()> {
    let (scene, west) = Scene::on_pair("lopsided").await?;
    let (queue, target) = (scene.queue("orders", 2).await?, scene.queue("target", 0).await?);
    west.jolokia.stage([(queue.clone(), 3)]).await?;

    let nodes = json!([{"status": "done"}, {"nodeName": "west", "status": "failed"}]);
    let report = scene.cluster.change("/messages/move", &to(&target, all(&queue))).await?;
    report.fits(&json!({"outcome": "partial", "affectedCount": 2, "nodes": nodes}))?;
    scene.holds(&[(&queue, 0), (&target, 2)]).await?;
    west.jolokia.await_depths(&[(&queue, 3)]).await
}

#[tokio::test]
async fn an_expiry_that_would_discard_is_refused() -> Result<()> {
    let scene = Scene::start("nowhere").await?;
    let (empty, off) = (scene.subscription("empty", "gone").await?, json!({"enabled": false}));
    scene.broker.jolokia.destroy(&empty).await?;
    let disabled = scene.queue_with("disabled", off).await?;
    let addresses = [String::new(), scene.name("typo"), empty.address, disabled.address];
    for (number, address) in addresses.into_iter().enumerate() {
        scene.configure(&number.to_string(), json!({"expiryAddress": address})).await?;
        let queue = scene.queue(&number.to_string(), 2).await?;
        scene.cluster.refusal("/messages/expire", &all(&queue), "unsafe-change").await?.mentions("expiry")?;
        scene.holds(&[(&queue, 2)]).await?;
    }
    Ok(())
}

#[tokio::test]
async fn an_expiry_that_an_auto_created_queue_would_not_take_is_refused() -> Result<()> {
    let scene = Scene::start("auto-expiry").await?;
    scene
        .configure("#", json!({"expiryAddress": scene.name("expired"), "autoCreateExpiryResources": true}))
        .await?;
    let queue = scene.queue("orders", 2).await?;
    scene.cluster.succeed("/messages/expire", &all(&queue), 2).await?;
    let expired = Queue::subscription(&scene.name("expired"), &format!("EXP.{}", queue.address));

    // That queue's filter does not match this address.
    let qualified = Queue { address: format!("{0}::{0}", queue.name), ..queue.clone() };
    scene.broker.produce(Protocol::Core, &qualified, &Message::numbered([0])).await?;
    scene.cluster.refusal("/messages/expire", &all(&queue), "unsafe-change").await?;
    scene.holds(&[(&queue, 1), (&expired, 2)]).await
}

#[tokio::test]
async fn messages_that_are_not_seen_to_arrive_are_not_counted_as_moved() -> Result<()> {
    let proxy = Proxy::to(sandbox().await?).await?;
    let scene = Scene::watching("vanishing", sandbox().await?, &[&proxy.url]).await?;
    let (queue, target) = (scene.queue("orders", 3).await?, scene.queue("target", 0).await?);
    // As if the target had been disabled between the plan and the move.
    scene.queue_with("disabled", json!({"enabled": false})).await?;
    proxy.inject_on("moveMessages(", Fault::Garble("\"vanishing.target\"", "\"vanishing.disabled\""));

    let report = scene.cluster.change("/messages/move", &to(&target, all(&queue))).await?;
    report.fits(
        &json!({"outcome": "partial", "affectedCount": 0, "left": [{"count": 3, "reason": "notArrived"}]}),
    )?;
    scene.holds(&[(&queue, 0), (&target, 0)]).await
}

#[tokio::test]
async fn a_message_whose_duplicate_id_the_target_has_seen_is_not_discarded() -> Result<()> {
    let scene = Scene::start("duplicates").await?;
    let messages = ["a", "b"].map(|id| Message::text(id).with("_AMQ_DUPL_ID", "string", id));
    for protocol in [Protocol::Core, Protocol::Amqp] {
        let queue = scene.queue_of(&format!("{protocol:?}"), protocol, &messages).await?;
        let target = scene.queue_of(&format!("{protocol:?}.target"), protocol, &messages).await?;
        scene.cluster.succeed("/messages/move", &to(&target, scene.pick(&queue, &[0]).await?), 1).await?;
        scene.cluster.succeed("/messages/move", &to(&target, all(&queue)), 1).await?;
        scene.holds(&[(&queue, 0), (&target, 4)]).await?;
    }
    Ok(())
}

#[tokio::test]
async fn the_preview_warns_that_a_dead_letter_will_lose_its_origin() -> Result<()> {
    let scene = Scene::start("overwritten").await?;
    let (dead, plain) = (scene.dead_letter_queue().await?, scene.queue("plain", 1).await?);
    scene.failed("orders", Protocol::Core, &Message::numbered(0..2)).await?;
    let parked = scene.queue("parked", 0).await?;

    for (route, selection) in [
        ("/messages/move", to(&parked, all(&dead))),
        ("/messages/move", to(&parked, scene.pick(&dead, &[1]).await?)),
        ("/messages/expire", all(&dead)),
    ] {
        scene.cluster.preview(route, &selection).await?["warnings"].mentions("origin")?;
    }
    scene.cluster.preview("/messages/move", &to(&parked, all(&plain))).await?.fits(&json!({"warnings": []}))
}

#[tokio::test]
async fn an_anycast_dead_letter_can_be_moved_to_one_subscription() -> Result<()> {
    let scene = Scene::start("recast").await?;
    let dead = scene.dead_letter_queue().await?;
    let (target, sibling) =
        (scene.subscription("news", "one").await?, scene.subscription("news", "two").await?);
    for protocol in Protocol::ALL {
        scene.failed(&format!("{protocol:?}"), protocol, &Message::numbered(0..2)).await?;
    }

    scene.cluster.succeed("/messages/move", &to(&target, scene.pick(&dead, &[0, 2]).await?), 2).await?;
    scene.cluster.succeed("/messages/move", &to(&target, all(&dead)), 8).await?;
    scene.holds(&[(&dead, 0), (&target, 10), (&sibling, 0)]).await
}

#[tokio::test]
async fn text_without_single_quotes_is_refused_not_matched_against_nothing() -> Result<()> {
    let scene = Scene::start("unquoted").await?;
    let queue = scene.queue("orders", 3).await?;
    for filter in [r#"region = "eu""#, "region = eu"] {
        scene
            .cluster
            .refusal("/messages/delete", &matching(&queue, filter), "invalid-filter")
            .await?
            .mentions("'eu'")?;
    }
    scene.cluster.succeed("/messages/delete", &matching(&queue, r#"n > 0 AND n = ("n")"#), 2).await
}

#[tokio::test]
async fn nothing_is_put_on_a_queue_that_holds_the_cluster_together() -> Result<()> {
    let (scene, _) = Scene::on_pair("plumbing").await?;
    let (queue, names) =
        (scene.queue("orders", 1).await?, scene.broker.jolokia.attribute("QueueNames").await?);
    for prefix in ["$.artemis.internal.sf.", "notif."] {
        let target = Queue::anycast(
            names
                .list()?
                .iter()
                .filter_map(|name| name.as_str())
                .find(|name| name.starts_with(prefix))
                .unwrap(),
        );
        scene
            .cluster
            .refusal("/messages/move", &to(&target, all(&queue)), "unsafe-change")
            .await?
            .mentions("own queues")?;
        let send = json!({"queue": target.name, "message": {"body": "x"}});
        scene.cluster.refusal("/messages/send", &send, "unsafe-change").await?;
    }
    scene.holds(&[(&queue, 1)]).await
}

#[tokio::test]
async fn what_diverts_and_dead_letters_rely_on_is_guarded() -> Result<()> {
    let scene = Scene::start("relied").await?;
    let (cluster, dead) = (&scene.cluster, scene.dead_letter_queue().await?);
    scene.configure("dead", json!({"deadLetterAddress": "DLQ"})).await?;
    scene.configure("orders", json!({"expiryAddress": scene.name("from")})).await?;
    let (orders, from, to) =
        (scene.queue("orders", 2).await?, scene.queue("from", 0).await?, scene.queue("to", 0).await?);
    let divert = json!({"name": scene.name("take"), "address": from.address, "forwardingAddress": to.address, "exclusive": true});
    cluster.change("/diverts", &divert).await?;

    cluster
        .refusal("/queues/delete", &json!({"queue": to.name}), "unsafe-change")
        .await?
        .mentions("relied.take")?;
    cluster.refusal("/messages/expire", &all(&orders), "unsafe-change").await?.mentions("relied.take")?;
    for queue in [&dead, &from] {
        cluster.preview("/queues/delete", &json!({"queue": queue.name})).await?["warnings"]
            .mentions("takes dead letters")?;
    }
    scene.reject(&orders, 2).await?;
    cluster.preview("/messages/retry", &all(&dead)).await?["summary"].mentions("to relied.orders")?;
    cluster.succeed("/messages/retry", &all(&dead), 2).await?;
    cluster.preview("/messages/retry", &all(&orders)).await?["warnings"].mentions("puts them back there")
}

#[tokio::test]
async fn an_override_can_have_a_ceiling_and_a_ring_takes_no_more_than_fits() -> Result<()> {
    let scene = Scene::start("ceiling").await?;
    let (queue, ring) =
        (scene.queue("orders", 9).await?, scene.queue_with("ring", json!({"ring-size": 2})).await?);
    scene.deck.api.set(crate::deck::BULK_CAP, 3).await?;
    scene
        .cluster
        .try_change("/messages/purge?override=true&upTo=8", &all(&queue))
        .await?
        .problem("bulk-cap-exceeded")?;
    scene.cluster.succeed("/messages/purge?override=true&upTo=9", &all(&queue), 9).await?;
    let reply = scene.cluster.import(&ring, "{\"body\": \"x\"}\n".repeat(3), false).await?;
    reply.problem("unsafe-change")?.mentions("its oldest 1")
}
