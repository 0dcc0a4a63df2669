//! Runs and the trash from the command line and from an agent.

use anyhow::Result;
use brokerdeck_tests::clients::{Message, Protocol};
use brokerdeck_tests::json::Json;
use serde_json::{Value, json};

use super::await_end;
use crate::command_line::Shell;
use crate::scene::Scene;

#[tokio::test]
async fn a_shell_replays_parks_restores_and_steers_and_its_exit_code_says_how_it_ended() -> Result<()> {
    let scene = Scene::start("script").await?;
    let (shell, dead) = (Shell::of(&scene.deck, Value::Null).await?, scene.dead_letter_queue().await?);
    let orders = scene.failed("orders", Protocol::Core, &Message::numbered(0..12)).await?;

    shell.run("replay script.dead").await?.with(2, "--all")?;
    shell.run("replay script.dead --all -y").await?.with(6, "script.orders has no consumer")?;
    shell.run("park script.dead --dry-run").await?.with(0, "frees no disk")?;
    let parked = shell.run("park script.dead -y --json").await?.with(0, "")?.stdout.parse::<Value>()?;
    let entry = parked["trashId"].text()?;
    shell.run("trash list").await?.with(0, entry)?;
    shell.run(&format!("trash restore {entry} --filter n>0 -y")).await?.with(0, "11 messages restored.")?;
    shell.answer(&format!("trash empty {entry}"), "y\n").await?.with(5, "Nothing was changed")?;
    shell.answer(&format!("trash empty {entry}"), "empty\n").await?.with(0, "Deletes for good 1 message")?;

    let started =
        shell.run("run start retry script.dead --all --per-second 1 --detach -y").await?.with(0, "")?;
    let id = started.stdout.trim();
    shell.run(&format!("run pause {id}")).await?.with(0, "paus")?;
    shell.run(&format!("run stop {id}")).await?.with(0, "stopping")?;
    shell.run(&format!("run show {id} --follow")).await?.with(6, "untouched")?;
    shell.run("run list").await?.with(0, "stopped")?;

    scene.broker.work("script-worker", &orders, 0..0).await?;
    shell.run("replay script.dead --all -y").await?.with(0, "0 bounced")?;
    assert_eq!(scene.broker.worked("script-worker").await?, Vec::from_iter(1..12));
    scene.holds(&[(&dead, 0)]).await?;
    scene.cluster.await_fit("/trash", json!({"items": []})).await?;
    scene.broker.release("script-worker").await
}

#[tokio::test]
async fn an_agent_previews_first_and_must_name_what_it_takes_away() -> Result<()> {
    let scene = Scene::start("careful").await?;
    let (orders, agent) =
        (scene.queue("orders", 5).await?, scene.deck.api.with_token(&scene.deck.token(Value::Null).await?));
    let call = async |tool, mut arguments: Value| {
        arguments["cluster"] = json!(scene.cluster.id);
        agent.tool(tool, &arguments).await
    };
    let park = |is_dry_run: Value, confirm| json!({"action": "park", "queue": orders.name, "dryRun": is_dry_run, "confirm": confirm});

    call("run_action", park(Value::Null, "")).await?.fits(&json!({"dryRun": true, "affectedCount": 5}))?;
    call("run_action", park(json!(false), "yes")).await?["error"]
        .fits(&json!({"code": "confirmation-required"}))?;
    let id = call("run_action", park(json!(false), &orders.name)).await?["id"].take();
    await_end(&scene.cluster, &format!("/runs/{}", id.text()?)).await?;
    call("runs", json!({"id": id}))
        .await?
        .fits(&json!({"state": "completed", "summary": "5 messages parked."}))?;
    call("runs", json!({"trash": true})).await?["items"].fits(&json!([{"id": id, "messageCount": 5}]))?;

    let empty = json!({"action": "empty", "id": id, "dryRun": false});
    call("run_action", empty).await?["error"].fits(&json!({"code": "confirmation-required"}))?;
    let restore = json!({"action": "restore", "id": id, "dryRun": false});
    scene.deck.api.set("mcp.read-only", 1).await?;
    assert!(call("run_action", restore.clone()).await?["error"].is_object());
    scene.deck.api.set("mcp.read-only", 0).await?;
    call("run_action", restore).await?.fits(&json!({"kind": "restore"}))?;
    scene.holds(&[(&orders, 5)]).await?;
    scene.cluster.await_fit("/trash", json!({"items": []})).await?;
    call("check_node", json!({"node": "sandbox", "check": "scale-down"})).await?.fits(&json!({"safe": false}))
}
