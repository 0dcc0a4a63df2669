//! A retry returns each dead letter to the queue that failed it, and to no other.

use anyhow::Result;
use brokerdeck_tests::clients::{Message, Protocol, noise};
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::proxy::Proxy;
use serde_json::json;

use crate::scene::{Scene, all, matching};
use crate::shared_brokers::sandbox;

#[tokio::test]
async fn those_whose_queue_is_gone_are_left_and_not_counted() -> Result<()> {
    let scene = Scene::start("orphans").await?;
    let dead = scene.dead_letter_queue().await?;
    let orders = scene.failed("orders", Protocol::Core, &Message::numbered(0..5)).await?;
    let gone = scene.failed("gone", Protocol::Core, &Message::numbered(5..8)).await?;
    let amqp = scene.failed("amqp", Protocol::Amqp, &Message::numbered(8..10)).await?;
    scene.broker.jolokia.destroy(&gone).await?;

    let counts = json!({"affectedCount": 7, "left": [{"count": 3, "reason": "queueGone"}]});
    scene.cluster.preview("/messages/retry", &all(&dead)).await?.fits(&counts)?;
    let report = scene.cluster.change("/messages/retry", &all(&dead)).await?;
    report.fits(&counts)?;
    report.fits(&json!({"outcome": "partial", "summary": "7 retried, 3 left: queue gone."}))?;
    scene.holds(&[(&orders, 5), (&amqp, 2), (&dead, 3)]).await?;
    assert!(!scene.broker.jolokia.lists("QueueNames", &gone.name).await?);
    Ok(())
}

#[tokio::test]
async fn those_with_no_origin_or_an_unsafe_one_are_left() -> Result<()> {
    let scene = Scene::start("stuck").await?;
    let dead = scene.dead_letter_queue().await?;
    let orders = scene.failed("orders", Protocol::Core, &Message::numbered(0..1)).await?;
    let disabled = scene.failed("disabled", Protocol::Core, &Message::numbered(1..3)).await?;
    scene.broker.jolokia.update(&disabled, json!({"enabled": false})).await?;
    scene.broker.jolokia.send(&dead, 3).await?;

    let report = scene.cluster.change("/messages/retry", &all(&dead)).await?;
    report.fits(&json!({"outcome": "partial", "affectedCount": 1}))?;
    report["summary"].mentions("2 left: queue would drop them")?;
    report["summary"].mentions("3 left: no origin")?;
    scene.holds(&[(&orders, 1), (&dead, 5)]).await
}

#[tokio::test]
async fn a_retry_takes_ids_or_a_filter_across_origins() -> Result<()> {
    let scene = Scene::start("some").await?;
    let dead = scene.dead_letter_queue().await?;
    let orders = scene.failed("orders", Protocol::Core, &Message::numbered(0..4)).await?;
    let refunds = scene.failed("refunds", Protocol::Amqp, &Message::numbered(4..8)).await?;

    scene.cluster.succeed("/messages/retry", &scene.pick(&dead, &[1, 6]).await?, 2).await?;
    // An OR must not escape the clause that keeps each origin's messages apart.
    scene.cluster.succeed("/messages/retry", &matching(&dead, "n = 3 OR n = 4"), 2).await?;
    assert_eq!(scene.numbers(&orders).await?, [1, 3]);
    assert_eq!(scene.numbers(&refunds).await?, [6, 4]);
    assert_eq!(scene.numbers(&dead).await?, [0, 2, 5, 7]);
    Ok(())
}

#[tokio::test]
async fn a_duplicate_id_or_a_large_body_survives_a_retry() -> Result<()> {
    let scene = Scene::start("survivors").await?;
    let dead = scene.dead_letter_queue().await?;
    let messages = ["a", "b"].map(|id| Message::bytes(noise(150_000)).with("_AMQ_DUPL_ID", "string", id));
    for protocol in [Protocol::Core, Protocol::Amqp] {
        let queue = scene.failed(&format!("{protocol:?}"), protocol, &messages).await?;
        scene.cluster.succeed("/messages/retry", &scene.pick(&dead, &[0]).await?, 1).await?;
        scene.cluster.succeed("/messages/retry", &all(&dead), 1).await?;
        scene.holds(&[(&dead, 0), (&queue, 2)]).await?;
        for message in scene.cluster.browse(&queue, &[]).await?["items"].list()? {
            assert!(scene.cluster.download(&queue, message).await? == noise(150_000), "over {protocol:?}");
        }
    }
    Ok(())
}

#[tokio::test]
async fn sibling_subscriptions_and_diverts_get_no_copy() -> Result<()> {
    let scene = Scene::start("siblings").await?;
    let (dead, tap) = (scene.dead_letter_queue().await?, scene.subscription("tapped", "tap").await?);
    // The broker's own retry routes afresh to a queue that has its address's name.
    let (namesake, named) =
        (scene.subscription("news", "news").await?, scene.subscription("news", "feed").await?);
    let sibling = scene.subscription("news", "sibling").await?;
    scene.broker.jolokia.divert(&scene.name("divert"), &sibling.address, &tap.address).await?;
    for protocol in [Protocol::Core, Protocol::Amqp] {
        scene.broker.produce(protocol, &sibling, &Message::numbered(0..2)).await?;
    }
    scene.reject(&namesake, 4).await?;
    scene.reject(&named, 4).await?;

    scene.cluster.succeed("/messages/retry", &scene.pick(&dead, &[0, 7]).await?, 2).await?;
    scene.cluster.succeed("/messages/retry", &all(&dead), 6).await?;
    scene.holds(&[(&dead, 0), (&namesake, 4), (&named, 4), (&sibling, 4), (&tap, 4)]).await
}

#[tokio::test]
async fn dead_letters_of_a_wildcard_subscription_get_their_address_back() -> Result<()> {
    let scene = Scene::start("wild").await?;
    let (dead, wildcard) =
        (scene.dead_letter_queue().await?, scene.subscription("news.#", "everything").await?);
    let (uk, us) =
        (scene.subscription("news.uk", "uk").await?, Queue::subscription(&scene.name("news.us"), ""));
    scene.broker.produce(Protocol::Core, &uk, &Message::numbered(0..2)).await?;
    scene.broker.produce(Protocol::Amqp, &us, &Message::numbered(2..3)).await?;
    scene.reject(&wildcard, 3).await?;

    scene.cluster.succeed("/messages/retry", &all(&dead), 3).await?;
    scene.holds(&[(&dead, 0), (&wildcard, 3), (&uk, 2)]).await?;
    let addresses = scene.broker.jolokia.browse(&wildcard).await?.column("address")?;
    assert_eq!(addresses, json!([uk.address, uk.address, us.address]));
    Ok(())
}

#[tokio::test]
async fn a_retry_costs_one_pass_for_each_origin() -> Result<()> {
    let proxy = Proxy::to(sandbox().await?).await?;
    let scene = Scene::watching("linear", sandbox().await?, &[&proxy.url]).await?;
    let (dead, messages) = (scene.dead_letter_queue().await?, Message::numbered(0..300));
    let orders = scene.failed("orders", Protocol::Core, &messages).await?;
    let refunds = scene.failed("refunds", Protocol::Core, &messages).await?;

    scene.cluster.succeed("/messages/retry", &all(&dead), 600).await?;
    scene.holds(&[(&dead, 0), (&orders, 300), (&refunds, 300)]).await?;
    let calls: String = proxy.calls().into_iter().map(|call| call.body).collect();
    let count = |operation| calls.matches(operation).count();
    assert_eq!(["moveMessages(", "moveMessage(", "retryMessage("].map(count), [2, 0, 0]);
    Ok(())
}
