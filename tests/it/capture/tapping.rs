//! What is put on a broker, what is refused, and what is left behind.

use anyhow::Result;
use brokerdeck_tests::clients::{Message, Protocol};
use brokerdeck_tests::cluster::Cluster;
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::server::Launch;
use nix::sys::signal::Signal;
use reqwest::Method;
use serde_json::{Value, json};

use super::{Capture, await_none_under, name_role, names_under, prefix, scene, settings_of};
use crate::scene::Scene;

#[tokio::test]
async fn the_preview_names_the_taps_and_refuses_what_is_unsafe_or_does_not_fit() -> Result<()> {
    let scene = Scene::start("capture.preview").await?;
    let (api, pattern) = (&scene.deck.api, scene.name("#"));
    let (one, two) = (scene.queue("one", 0).await?, scene.queue("two", 0).await?);
    let preview =
        async |body: Value| api.send(Method::POST, &scene.cluster.path("/captures?dryRun=true"), body).await;
    preview(json!({"pattern": pattern})).await?.problem("feature-off")?["advice"]
        .mentions("capture.broker-role")?;

    name_role(api, " amq ").await?;
    let taps = preview(json!({"pattern": pattern})).await?.success()?["taps"].take();
    taps.fits(&json!({"nodes": [{"addresses": [one.name, two.name]}]}))?;
    taps["warnings"][0].mentions("every user of a stock broker")?;
    for (body, code, words) in [
        (json!({"pattern": "brokerdeck.capture.#"}), "reserved-name", "only taps"),
        (json!({"pattern": "artemis-studio.capture.#"}), "reserved-name", "only taps"),
        (json!({"pattern": pattern, "ringBytes": 40 << 20}), "unsafe-change", "80.0 MiB"),
        (json!({"pattern": pattern, "ringBytes": 65 << 20}), "invalid-request", "capture.max-ring-bytes"),
        (json!({"pattern": pattern, "ringSize": 1_000_001}), "invalid-request", "1,000,000"),
        (json!({"pattern": pattern, "filter": "n >"}), "invalid-filter", "filter"),
    ] {
        preview(body).await?.problem(code)?.mentions(words)?;
    }
    scene.configure("two", json!({"sendToDLAOnNoRoute": true})).await?;
    preview(json!({"pattern": pattern}))
        .await?
        .problem("unsafe-change")?
        .mentions("send-to-dla-on-no-route")?;
    assert!(names_under(scene.broker, &prefix(&scene.cluster).await?).await?.is_empty());

    name_role(api, "strangers").await?;
    let path = format!(
        "/captures/{}",
        api.post(&scene.cluster.path("/captures"), json!({"pattern": one.name})).await?["id"].text()?
    );
    let refused = json!({"state": "degraded", "nodes": [{"taps": [{"state": "failed", "fault": {"code": "broker-access-denied"}}]}]});
    scene.cluster.await_fit(&path, refused).await?;
    let names = names_under(scene.broker, &prefix(&scene.cluster).await?).await?;
    assert!(!names.iter().any(|name| name.ends_with(".divert")), "nothing is copied that cannot be drained");
    name_role(api, "amq").await?;
    scene.cluster.await_fit(&path, json!({"state": "running"})).await?;
    api.send(Method::DELETE, &scene.cluster.path(""), Value::Null)
        .await?
        .problem("conflict")?
        .mentions("has taps")
}

#[tokio::test]
async fn a_tap_stops_copying_once_its_address_dead_letters_what_has_no_route() -> Result<()> {
    let scene = scene("capture.unrouted").await?;
    let queue = scene.queue("orders", 0).await?;
    let capture = Capture::start(&scene.cluster, json!({"pattern": queue.name})).await?;

    scene.broker.hold("unrouted-idle", &queue, 0).await?;
    let path = format!("/flow?address={}", queue.name);
    let flow = scene.cluster.await_fit(&path, json!({"pathCount": 1, "nodes": [{"stale": false}]})).await?;
    scene.broker.release("unrouted-idle").await?;
    assert!(flow.mentions("brokerdeck.capture.").is_err(), "a tap is no part of the flow: {flow}");

    scene.configure("orders", json!({"sendToDLAOnNoRoute": true})).await?;
    let stopped = json!({"state": "degraded", "nodes": [{"taps": [{"fault": {"code": "unsafe-change"}}]}]});
    capture.shows(stopped).await?;
    let names = names_under(scene.broker, &prefix(&scene.cluster).await?).await?;
    assert!(!names.iter().any(|name| name.ends_with(".divert")), "{names:?}");

    scene.configure("orders", json!({"sendToDLAOnNoRoute": false})).await?;
    capture.shows(json!({"state": "running"})).await.map(drop)
}

#[tokio::test]
async fn two_installations_capture_together_and_ones_removal_leaves_the_others_settings() -> Result<()> {
    let (ours, theirs) = tokio::try_join!(scene("capture.both"), scene("capture.both"))?;
    let (broker, queue) = (ours.broker, ours.queue("orders", 0).await?);
    let request = json!({"pattern": queue.name});
    let (first, second) = tokio::try_join!(
        Capture::start(&ours.cluster, request.clone()),
        Capture::start(&theirs.cluster, request)
    )?;
    broker.produce(Protocol::Core, &queue, &Message::numbered(0..5)).await?;
    let (our_prefix, their_prefix) = (prefix(&ours.cluster).await?, prefix(&theirs.cluster).await?);
    let (our_tap, their_names) =
        (names_under(broker, &our_prefix).await?.remove(0), names_under(broker, &their_prefix).await?);
    ours.cluster.get("/leftover-taps").await?.fits(&json!({"items": [], "complete": true}))?;

    first.stop().await?;
    first.shows(json!({"state": "ended", "storedCount": 5, "gaps": []})).await?;
    assert!(names_under(broker, &our_prefix).await?.is_empty());
    settings_of(broker, &our_tap).await?.fits(&json!({"policy": "PAGE", "amq": {"send": true}}))?;
    assert_eq!(names_under(broker, &their_prefix).await?, their_names);
    let guarded = json!({"policy": "DROP", "amq": {"send": false, "consume": true, "deleteAddress": false}});
    settings_of(broker, &their_names[0]).await?.fits(&guarded)?;
    broker.produce(Protocol::Core, &queue, &Message::numbered(5..8)).await?;
    second.shows(json!({"state": "running", "storedCount": 8})).await?;
    first.shows(json!({"storedCount": 5})).await?;
    ours.holds(&[(&queue, 8)]).await
}

#[tokio::test]
async fn every_node_and_each_new_address_is_tapped_and_a_message_is_seen_once_where_it_enters() -> Result<()>
{
    let (scene, west) = Scene::on_pair("capture.nodes").await?;
    name_role(&scene.deck.api, "amq").await?;
    let topic = scene.subscription("news", "east").await?;
    west.jolokia.create(&Queue::subscription(&topic.address, &scene.name("west")), json!({})).await?;
    let capture = Capture::start(
        &scene.cluster,
        json!({"pattern": scene.name("#"), "filter": "n < 100", "ringBytes": 1 << 20}),
    )
    .await?;
    scene.broker.produce(Protocol::Core, &topic, &Message::numbered([1, 100])).await?;
    west.produce(Protocol::Amqp, &topic, &Message::numbered([2])).await?;
    scene.holds(&[(&topic, 3)]).await?;

    let later = scene.queue("later", 0).await?;
    capture
        .shows(json!({"state": "running", "gaps": [{"address": later.name, "cause": "newAddress"}]}))
        .await?;
    scene.broker.produce(Protocol::Core, &later, &Message::numbered([3])).await?;
    capture.shows(json!({"storedCount": 3})).await?;
    let mut seen = capture.messages().await?.column("message")?.list()?.to_vec();
    seen.sort_by_key(|message| message["body"].to_string());
    json!(seen).fits(&json!([{"nodeName": "east"}, {"nodeName": "west"}, {"address": later.name}]))?;

    scene.deck.api.delete(&scene.cluster.path(&capture.path)).await?;
    let prefix = prefix(&scene.cluster).await?;
    tokio::try_join!(await_none_under(scene.broker, &prefix), await_none_under(west, &prefix))?;
    assert!(scene.deck.database.sql.query("SELECT FROM captured_message", &[]).await?.is_empty());
    Ok(())
}

#[tokio::test]
async fn leftovers_are_listed_and_removed_but_a_clone_with_a_new_id_leaves_them_alone() -> Result<()> {
    let mut scene = scene("capture.left").await?;
    let queue = scene.queue("orders", 0).await?;
    let request = json!({"pattern": queue.name});
    Capture::start(&scene.cluster, request.clone()).await?;
    let old_prefix = prefix(&scene.cluster).await?;
    // As a restore from before the capture would leave it.
    scene.deck.database.sql.execute("DELETE FROM capture", &[]).await?;
    scene.cluster.get("/leftover-taps").await?.fits(&json!({"items": [{"source": queue.name}]}))?;
    scene
        .deck
        .api
        .delete(&scene.cluster.path("/leftover-taps"))
        .await?
        .fits(&json!({"items": [], "complete": true}))?;
    assert!(names_under(scene.broker, &old_prefix).await?.is_empty());

    let capture = Capture::start(&scene.cluster, request).await?;
    Launch::on(&scene.deck.database, "new-instance-id")?
        .run(&[], "")
        .await?
        .with(1, "stop them all first")?;
    scene.deck.server.process.end(Signal::SIGTERM).await?;
    Launch::on(&scene.deck.database, "new-instance-id")?
        .run(&[], "")
        .await?
        .with(0, "Changes the instance id")?;
    scene.deck.restart().await?;
    let cluster = Cluster { api: scene.deck.api.clone(), id: scene.cluster.id.clone() };
    assert_ne!(prefix(&cluster).await?, old_prefix);
    cluster.await_fit(&capture.path, json!({"state": "ended"})).await?;
    cluster.api.delete(&cluster.path("/leftover-taps")).await?;
    assert_eq!(names_under(scene.broker, &old_prefix).await?.len(), 3);
    Ok(())
}
