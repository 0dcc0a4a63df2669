//! A dry run counts, and changes nothing.

use anyhow::Result;
use brokerdeck_tests::clients::{Message, Protocol};
use brokerdeck_tests::json::Json;
use brokerdeck_tests::proxy::Proxy;
use serde_json::{Value, json};

use crate::scene::{Scene, all, matching, to};
use crate::shared_brokers::sandbox;

#[tokio::test]
async fn no_route_changes_a_broker_in_a_dry_run() -> Result<()> {
    let proxy = Proxy::to(sandbox().await?).await?;
    let scene = Scene::watching("dry", sandbox().await?, &[&proxy.url]).await?;
    let (jolokia, new) = (&scene.broker.jolokia, scene.name("new"));
    let (dead, queue) = (scene.dead_letter_queue().await?, scene.queue("orders", 5).await?);
    let failed = scene.failed("failed", Protocol::Core, &Message::numbered(0..2)).await?;
    let (paused, bare) = (scene.queue("paused", 1).await?, scene.subscription("bare", "gone").await?);
    jolokia.pause(&paused).await?;
    jolokia.destroy(&bare).await?;
    jolokia.divert(&scene.name("divert"), &paused.address, &failed.address).await?;
    let attended = scene.queue("attended", 0).await?;
    scene.broker.hold("rehearsed-client", &attended, 0).await?;
    let consumer =
        scene.cluster.get(&format!("/consumers?queue={}", attended.name)).await?["items"][0].take();
    let client = |id: &str| json!({"node": consumer["node"], "id": consumer[id]});
    let state = async || {
        let mut state = Vec::new();
        for queue in [&dead, &queue, &failed, &paused] {
            let mut attributes = jolokia.describe(queue).await?;
            attributes["FirstMessageAge"].take();
            state.push(attributes);
        }
        for list in ["QueueNames", "AddressNames", "DivertNames"] {
            let names = jolokia.attribute(list).await?;
            let mut ours: Vec<_> = names.list()?.iter().filter_map(Value::as_str).collect();
            ours.retain(|name| name.starts_with(&scene.name("")));
            ours.sort_unstable();
            state.push(json!(ours));
        }
        anyhow::Ok(json!(state))
    };
    let before = state().await?;

    let changes = [
        ("/messages/move", to(&failed, matching(&queue, "n < 3")), 3),
        ("/messages/retry", all(&dead), 2),
        ("/messages/delete", scene.pick(&queue, &[0]).await?, 1),
        ("/messages/expire", all(&queue), 5),
        ("/messages/purge", json!({"queue": queue.name}), 5),
        ("/messages/send", json!({"queue": queue.name, "message": {"body": "hello"}}), 1),
        ("/queues", json!({"name": new}), 0),
        ("PATCH /queues", json!({"queue": queue.name, "options": {"ringSize": 1}}), 4),
        ("/queues/pause", json!({"queue": queue.name}), 5),
        ("/queues/resume", json!({"queue": paused.name}), 1),
        ("/queues/delete", json!({"queue": queue.name}), 5),
        ("/addresses", json!({"name": new}), 0),
        ("/addresses/delete", json!({"name": bare.address}), 0),
        ("/diverts", json!({"name": new, "address": queue.address, "forwardingAddress": failed.address}), 0),
        ("/diverts/delete", json!({"name": scene.name("divert")}), 0),
    ];
    let preview = |count| json!({"dryRun": true, "pointInTime": true, "affectedCount": count, "nodes": [{"status": "planned"}]});
    for (route, request, count) in &changes {
        scene.cluster.preview(route, request).await?.fits(&preview(*count))?;
    }
    scene
        .cluster
        .import(&queue, "{\"body\": \"a\"}\n{\"body\": \"b\"}", true)
        .await?
        .success()?
        .fits(&preview(2))?;
    // Their counts depend on other tests' temporary queues.
    let closings = [
        ("/connections/close", "connectionId"),
        ("/sessions/close", "sessionId"),
        ("/consumers/close", "id"),
    ];
    for (route, id) in closings {
        scene.cluster.preview(route, &client(id)).await?.fits(&json!({"dryRun": true}))?;
    }
    state().await?.fits(&before)?;

    for call in proxy.calls() {
        for operation in
            call.body.parse::<Value>()?.column("operation")?.list()?.iter().filter_map(Value::as_str)
        {
            let verbs = ["list", "get", "browse", "count", "canInvoke"];
            assert!(verbs.iter().any(|verb| operation.starts_with(verb)), "{operation} was called");
        }
    }
    scene.broker.release("rehearsed-client").await?;
    covers_every_route(
        &scene,
        &[&changes.map(|(route, ..)| route)[..], &closings.map(|(route, _)| route)].concat(),
    )
    .await
}

/// A new route that changes brokers fails here until it is in the list above.
async fn covers_every_route(scene: &Scene, tested: &[&str]) -> Result<()> {
    let description = scene.deck.api.get("/openapi.json").await?;
    let mut routes = Vec::new();
    for (path, methods) in description["paths"].as_object().into_iter().flatten() {
        for (method, operation) in methods.as_object().into_iter().flatten() {
            if operation["responses"].mentions("ChangeReport").is_ok() {
                let route =
                    format!("{} {}", method.to_uppercase(), path.replace("/api/v1/clusters/{id}", ""));
                routes.push(route.replace("POST ", ""));
            }
        }
    }
    routes.retain(|route| !tested.contains(&route.as_str()));
    // A resend needs a capture, so its dry run is among their tests.
    assert_eq!(routes, ["/captures/{captureId}/resend", "/messages/import"]);
    Ok(())
}
