//! Addresses and diverts.

use anyhow::Result;
use brokerdeck_tests::clients::{Message, Protocol};
use brokerdeck_tests::json::Json;
use serde_json::json;

use crate::scene::Scene;

#[tokio::test]
async fn an_address_is_created_listed_and_deleted_on_every_node() -> Result<()> {
    let (scene, west) = Scene::on_pair("addressed").await?;
    let (name, cluster) = (scene.name("注文/eu"), &scene.cluster);
    let new = json!({"name": name, "routingTypes": ["ANYCAST", "MULTICAST"]});
    let exists = async || {
        let east = scene.broker.jolokia.lists("AddressNames", &name).await?;
        anyhow::Ok([east, west.jolokia.lists("AddressNames", &name).await?])
    };

    cluster.succeed("/addresses", &new, 0).await?;
    assert_eq!(exists().await?, [true, true]);
    let row = json!({"name": name, "routingTypes": ["ANYCAST", "MULTICAST"], "queueCount": 0});
    cluster.get("/addresses?q=ADDRESSED.").await?.fits(&json!({"items": [row, row], "complete": true}))?;
    cluster.refusal("/addresses", &new, "conflict").await?;

    cluster.succeed("/addresses/delete", &json!({"name": name}), 0).await?;
    assert_eq!(exists().await?, [false, false]);
    cluster.get("/addresses?q=addressed.").await?.fits(&json!({"items": []}))
}

#[tokio::test]
async fn an_address_with_a_queue_or_a_divert_is_not_deleted() -> Result<()> {
    let scene = Scene::start("bound").await?;
    let (queue, diverted) = (scene.queue("orders", 2).await?, scene.subscription("diverted", "gone").await?);
    scene.broker.jolokia.divert(&scene.name("divert"), &diverted.address, &queue.address).await?;
    scene.broker.jolokia.destroy(&diverted).await?;

    for address in [&queue.address, &diverted.address] {
        scene.cluster.refusal("/addresses/delete", &json!({"name": address}), "conflict").await?;
        assert!(scene.broker.jolokia.lists("AddressNames", address).await?);
    }
    scene.holds(&[(&queue, 2)]).await
}

#[tokio::test]
async fn a_divert_takes_or_copies_messages_until_it_is_deleted() -> Result<()> {
    let scene = Scene::start("diverting").await?;
    for (exclusive, kept) in [(true, 2), (false, 5)] {
        let name = scene.name(&format!("{exclusive}.divert"));
        let from = scene.queue(&format!("{exclusive}.from"), 0).await?;
        let to = scene.queue(&format!("{exclusive}.to"), 0).await?;
        let divert = json!({
            "name": name, "address": from.address, "forwardingAddress": to.address,
            "exclusive": exclusive, "filter": "n >= 2",
        });
        scene.cluster.succeed("/diverts", &divert, 0).await?;
        scene.cluster.get(&format!("/diverts?q={name}")).await?.fits(&json!({"items": [divert]}))?;
        scene.broker.produce(Protocol::Core, &from, &Message::numbered(0..5)).await?;
        scene.holds(&[(&from, kept), (&to, 3)]).await?;

        scene.cluster.succeed("/diverts/delete", &json!({"name": name}), 0).await?;
        scene.broker.produce(Protocol::Core, &from, &Message::numbered(5..6)).await?;
        scene.holds(&[(&from, kept + 1), (&to, 3)]).await?;
    }
    Ok(())
}

#[tokio::test]
async fn a_divert_that_the_broker_would_ignore_or_that_leads_nowhere_is_refused() -> Result<()> {
    let scene = Scene::start("futile").await?;
    scene.queue("from", 0).await?;
    scene.queue("to", 0).await?;
    scene.broker.jolokia.destroy(&scene.subscription("bare", "gone").await?).await?;
    scene.broker.jolokia.divert(&scene.name("taken"), &scene.name("to"), &scene.name("bare")).await?;

    for (name, target, code) in [
        ("to", "to", "conflict"),
        ("taken", "to", "conflict"),
        ("new", "bare", "unsafe-change"),
        ("new", "typo", "unsafe-change"),
    ] {
        let divert = json!({
            "name": scene.name(name), "address": scene.name("from"), "forwardingAddress": scene.name(target),
            "exclusive": true,
        });
        scene.cluster.refusal("/diverts", &divert, code).await?;
    }
    assert!(!scene.broker.jolokia.lists("DivertNames", &scene.name("new")).await?);
    Ok(())
}

#[tokio::test]
async fn a_divert_that_closes_a_loop_is_refused() -> Result<()> {
    let scene = Scene::start("looped").await?;
    let (a, b, c) = (scene.queue("a", 0).await?, scene.queue("b", 0).await?, scene.queue("c", 0).await?);
    scene.broker.jolokia.divert(&scene.name("a-b"), &a.address, &b.address).await?;
    scene.broker.jolokia.divert(&scene.name("b-c"), &b.address, &c.address).await?;

    let divert = json!({"name": scene.name("c-a"), "address": c.address, "forwardingAddress": a.address});
    scene.cluster.refusal("/diverts", &divert, "unsafe-change").await?.mentions("for ever")
}

#[tokio::test]
async fn a_divert_across_routing_types_must_name_one_to_keep_amqp_messages() -> Result<()> {
    let scene = Scene::start("crossed").await?;
    let (from, to) = (scene.subscription("news", "feed").await?, scene.queue("archive", 0).await?);
    let mut divert =
        json!({"name": scene.name("divert"), "address": from.address, "forwardingAddress": to.address});
    scene.cluster.preview("/diverts", &divert).await?["warnings"].mentions("AMQP")?;
    divert["exclusive"] = json!(true);
    scene.cluster.refusal("/diverts", &divert, "unsafe-change").await?;

    divert["routingType"] = json!("ANYCAST");
    scene.cluster.succeed("/diverts", &divert, 0).await?;
    for protocol in [Protocol::Core, Protocol::Amqp] {
        scene.broker.produce(protocol, &from, &Message::numbered(0..1)).await?;
    }
    scene.holds(&[(&from, 0), (&to, 2)]).await
}

#[tokio::test]
async fn capture_diverts_are_listed_but_never_created_or_deleted() -> Result<()> {
    let scene = Scene::start("reserved").await?;
    let (from, to) = (scene.queue("from", 0).await?, scene.queue("to", 0).await?);
    let (existing, new) = ("brokerdeck.capture.existing", "brokerdeck.capture.new");
    scene.broker.jolokia.divert(existing, &from.address, &to.address).await?;

    for name in [new.to_owned(), format!(" {new}")] {
        let divert = json!({"name": name, "address": from.address, "forwardingAddress": to.address});
        scene.cluster.refusal("/diverts", &divert, "reserved-name").await?;
    }
    scene.cluster.refusal("/diverts/delete", &json!({"name": existing}), "reserved-name").await?;
    let listed = scene.cluster.get("/diverts?q=brokerdeck.capture.existing").await?;
    listed.fits(&json!({"items": [{"name": existing, "reserved": true}]}))?;
    assert!(scene.broker.jolokia.lists("DivertNames", existing).await?);
    Ok(())
}
