//! An API node or a worker is killed while a broker's call is on its way.

use anyhow::{Result, ensure};
use brokerdeck_tests::api::Api;
use brokerdeck_tests::clients::{Message, Protocol};
use brokerdeck_tests::cluster::{Cluster, registration};
use brokerdeck_tests::json::Json;
use brokerdeck_tests::postgres::Database;
use brokerdeck_tests::proxy::{Fault, Proxy};
use brokerdeck_tests::server::{ADMIN_PASSWORD, Launch};
use brokerdeck_tests::wait::{self, PATIENCE};
use nix::sys::signal::Signal;
use serde_json::json;

use crate::deck::{HA_POLL, poll_fast, watch};
use crate::scene::{Scene, all, to};
use crate::shared_brokers::{sandbox, sandbox_queue};

/// Found in the call that moves messages, and in no other.
const MOVE: &str = "moveMessages(";

async fn dies_in_a_move(role: &str, has_reached_broker: bool) -> Result<()> {
    let name = format!("crash.{role}.{has_reached_broker}");
    let (broker, queue) = sandbox_queue(&name, 0).await?;
    let (_, target) = sandbox_queue(&format!("{name}.target"), 0).await?;
    broker.produce(Protocol::Core, &queue, &Message::numbered(0..40)).await?;
    let (database, proxy) = (Database::create().await?, Proxy::to(broker).await?);
    let start = async |role| Launch::on(&database, role)?.start().await;
    let (mut api_node, mut worker) = (start("api").await?, start("worker").await?);
    let api = Api::sign_in(&api_node.url, ADMIN_PASSWORD).await?;
    poll_fast(&api).await?;
    let cluster = watch(&api, registration(&name, &[&proxy.url])).await?;

    proxy.inject_on(MOVE, if has_reached_broker { Fault::Delay(PATIENCE) } else { Fault::Hang });
    let (full, empty) = if has_reached_broker { (&target, &queue) } else { (&queue, &target) };
    let victim = if role == "api" { &mut api_node } else { &mut worker };
    let kill = async {
        wait::until("the move to be sent", async || {
            ensure!(proxy.count(MOVE) > 0);
            Ok(())
        })
        .await?;
        broker.jolokia.await_depths(&[(full, 40), (empty, 0)]).await?;
        victim.process.end(Signal::SIGKILL).await
    };
    let selection = to(&target, all(&queue));
    let (reply, killed) = tokio::join!(cluster.try_change("/messages/move", &selection), kill);
    killed?;
    match reply {
        Ok(reply) => drop(reply.problem("outcome-unknown")?),
        Err(error) => assert_eq!(role, "api", "the API node did not answer: {error}"),
    }

    proxy.heal();
    *victim = start(role).await?;
    let cluster = Cluster { api: api.at(&api_node.url), ..cluster };
    proxy.await_calls(HA_POLL, 2).await?;
    assert_eq!(proxy.count(MOVE), 1, "the move was repeated");
    assert_eq!(broker.jolokia.numbers(full).await?, Vec::from_iter(0..40));
    for (queue, ready) in [(full, 40), (empty, 0)] {
        assert_eq!(cluster.browse(queue, &[("limit", "1")]).await?["tally"]["ready"], ready);
    }
    let entry =
        json!({"outcome": "unknown", "affectedCount": 40, "target": format!("{name} to {}", target.name)});
    cluster.audit("messages.move").await?.fits(&json!([entry]))?;

    cluster.succeed("/messages/move", &selection, if has_reached_broker { 0 } else { 40 }).await?;
    broker.jolokia.await_depths(&[(&queue, 0), (&target, 40)]).await
}

#[tokio::test]
async fn the_api_node_dies_before_the_broker_hears() -> Result<()> {
    dies_in_a_move("api", false).await
}

#[tokio::test]
async fn the_api_node_dies_after_the_broker_has_acted() -> Result<()> {
    dies_in_a_move("api", true).await
}

#[tokio::test]
async fn the_worker_dies_before_the_broker_hears() -> Result<()> {
    dies_in_a_move("worker", false).await
}

#[tokio::test]
async fn the_worker_dies_after_the_broker_has_acted() -> Result<()> {
    dies_in_a_move("worker", true).await
}

#[tokio::test]
async fn a_call_that_the_broker_cuts_off_is_unknown_and_not_repeated() -> Result<()> {
    let proxy = Proxy::to(sandbox().await?).await?;
    let scene = Scene::watching("cut-off", sandbox().await?, &[&proxy.url]).await?;
    let (queue, target) = (scene.queue("orders", 3).await?, scene.queue("target", 0).await?);
    proxy.inject_on(MOVE, Fault::Disconnect);

    let report = scene.cluster.change("/messages/move", &to(&target, all(&queue))).await?;
    report.fits(&json!({"outcome": "unknown", "nodes": [{"status": "unknown"}]}))?;
    assert_eq!(proxy.count(MOVE), 1);
    scene.cluster.audit("messages.move").await?.fits(&json!([{"outcome": "unknown", "affectedCount": 3}]))?;
    scene.holds(&[(&queue, 3), (&target, 0)]).await
}
