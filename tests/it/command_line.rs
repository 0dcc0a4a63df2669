//! The binary as a client.

use std::fs;

use anyhow::{Result, ensure};
use brokerdeck_tests::clients::{Message, Protocol};
use brokerdeck_tests::guardian::scratch_dir;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::proxy::{Fault, Proxy};
use brokerdeck_tests::server::{Finished, Launch, binary};
use brokerdeck_tests::wait;
use nix::sys::signal::Signal;
use serde_json::{Value, json};

use crate::deck::{BULK_CAP, Deck, await_listening};
use crate::scene::Scene;
use crate::shared_brokers::pair;

pub struct Shell {
    url: String,
    token: String,
}

impl Shell {
    pub async fn of(deck: &Deck, grants: Value) -> Result<Self> {
        Ok(Self { url: format!("{}/settings", deck.server.url), token: deck.token(grants).await? })
    }

    fn launch(&self, command: &str) -> Result<Launch> {
        Ok(Launch::new(&binary()?, command)
            .env("BROKERDECK_URL", &self.url)
            .env("BROKERDECK_TOKEN", &self.token))
    }

    /// `line` is split at its spaces.
    pub async fn answer(&self, line: &str, input: &str) -> Result<Finished> {
        let words = Vec::from_iter(line.split(' '));
        self.launch(words[0])?.run(&words[1..], input).await
    }

    pub async fn run(&self, line: &str) -> Result<Finished> {
        self.answer(line, "").await
    }
}

#[tokio::test]
async fn a_change_is_previewed_and_confirmed_and_its_exit_code_says_how_it_ended() -> Result<()> {
    let scene = Scene::start("shell").await?;
    let (shell, dead) = (Shell::of(&scene.deck, Value::Null).await?, scene.dead_letter_queue().await?);
    let (orders, parked) = (
        scene.failed("orders", Protocol::Core, &Message::numbered(0..6)).await?,
        scene.queue("parked", 0).await?,
    );
    scene.deck.api.patch(&scene.cluster.path(""), json!({"environment": "prod"})).await?;

    shell.run("retry shell.dead").await?.with(2, "--all")?;
    shell.run("retry shell.dead --all --dry-run").await?.with(0, "(PROD): Retries 6 messages")?;
    shell.run("retry shell.dead --all").await?.with(5, "--yes")?;
    shell.answer("retry shell.dead --all", "n\n").await?.with(5, "Nothing was changed")?;
    scene.holds(&[(&dead, 6)]).await?;
    shell.answer("retry shell.dead --all", " Y\r\n").await?.with(0, "6 retried")?;
    shell
        .run("move shell.orders --filter n<2 --to shell.absent -y")
        .await?
        .with(5, "no queue shell.absent")?;
    let moved = shell.run("move shell.orders --filter n<2 --to shell.parked -y --json").await?.with(0, "")?;
    moved.stdout.parse::<Value>()?.fits(&json!({"outcome": "succeeded", "affectedCount": 2}))?;

    scene.deck.api.set(BULK_CAP, 3).await?;
    shell
        .run("purge shell.orders --dry-run")
        .await?
        .with(0, "over the cap of 3")?
        .with(0, "cannot be undone")?;
    shell.run(&format!("browse shell.orders --filter {}", "n".repeat(70_000))).await?.with(2, "64 KiB")?;
    shell.run("purge shell.orders --override --json").await?.with(5, r#""code":"confirmation-required""#)?;
    shell.run("purge shell.orders --yes").await?.with(5, "--override")?;
    shell.answer("purge shell.orders --override", "y\n").await?.with(5, "Type shell.orders")?;
    Shell::of(&scene.deck, json!([{"role": "viewer"}]))
        .await?
        .run("purge shell.orders -y")
        .await?
        .with(3, "messages.change")?;
    shell.run("purge shell.absent -y").await?.with(4, "no queue shell.absent")?;
    scene.broker.hold("shell-client", &orders, 1).await?;
    shell.answer("purge shell.orders --override", "shell.orders\n").await?.with(6, "1 left: in flight")?;
    scene.holds(&[(&orders, 1), (&parked, 2)]).await?;
    shell.run("clients shell-").await?.with(0, "shell-client")?;
    scene.broker.release("shell-client").await
}

#[tokio::test]
async fn messages_are_sent_listed_exported_and_imported_exactly() -> Result<()> {
    let scene = Scene::start("piped").await?;
    let (shell, dir) = (Shell::of(&scene.deck, Value::Null).await?, scratch_dir("piped")?);
    let (_, copy) = (scene.queue("orders", 0).await?, scene.queue("copy", 0).await?);
    fs::write(dir.join("blob"), [0xff, 0, 1])?;
    shell.run("send piped.orders hello -p region=a=b -p n:=9007199254740993 -y").await?.with(0, "1 sent")?;
    shell.answer("send piped.orders --file - -y", "\u{1b}[2J注").await?.with(0, "1 sent")?;
    shell.run(&format!("send piped.orders --file {}/blob -y", dir.display())).await?.with(0, "1 sent")?;

    assert!(!shell.run("browse piped.orders").await?.with(0, r"\u{1b}[2J注")?.stdout.contains('\u{1b}'));
    shell
        .run(&format!("export piped.orders -o {}/saved", dir.display()))
        .await?
        .with(0, "Exported 3 messages")?;
    shell
        .answer("import piped.copy - -y", &fs::read_to_string(dir.join("saved"))?)
        .await?
        .with(0, "3 sent")?;
    let listed: Value = shell.run("browse piped.copy --json -n 0").await?.stdout.parse()?;
    let first = json!({"body": "hello", "properties": {"region": "a=b", "n": "9007199254740993"}});
    listed["items"].fits(&json!([first, {"body": "\u{1b}[2J注"}, {"body": "/wAB", "type": "bytes"}]))?;
    shell.run("browse piped.copy --state In-Flight").await?.with(0, "3 ready")?;
    assert_eq!(shell.run("export piped.copy -o -").await?.stdout.lines().count(), 3);
    scene.holds(&[(&copy, 3)]).await?;
    shell.run("completions bash").await?.with(0, "--dry-run").map(drop)
}

#[tokio::test]
async fn a_list_that_lacks_a_node_is_printed_and_fails() -> Result<()> {
    let (east, west, deck) =
        (&pair().await?.east, Proxy::to(&pair().await?.west).await?, Deck::start().await?);
    let (cluster, shell) = (deck.watch(&[&east.url, &west.url]).await?, Shell::of(&deck, Value::Null).await?);
    shell.run("clusters").await?.with(0, "HEALTH")?;
    shell.run("queues ExpiryQ --sort -name").await?.with(0, "ExpiryQueue")?;
    shell.run("queues -c elsewhere").await?.with(4, &east.url)?;
    west.inject(Fault::Disconnect);
    cluster.await_fit("/queues", json!({"coverage": {"complete": false}})).await?;
    assert!(shell.run("queues ExpiryQ").await?.with(6, "west:")?.stdout.contains("ExpiryQueue"));
    Shell { token: "bd_made-up".into(), ..shell }
        .run("clusters --json")
        .await?
        .with(3, r#""code":"unauthenticated""#)
        .map(drop)
}

#[tokio::test]
async fn following_events_outlasts_a_restart_of_the_api_node() -> Result<()> {
    let scene = Scene::start("tailed").await?;
    await_listening(&scene.cluster).await?;
    let (mut node, _) = scene.deck.another_api_node().await?;
    let shell = Shell { url: node.url.clone(), ..Shell::of(&scene.deck, Value::Null).await? };
    let queue = scene.queue("orders", 0).await?;
    let tail = shell.launch("events")?.flag("--queue", &queue.name).flag("--follow", "--json").spawn()?;
    let printed = async |kinds: &[&str]| {
        wait::until("the events", async || {
            let lines = tail.stdout().lines().map(str::parse).collect::<Result<Vec<Value>, _>>()?;
            ensure!(json!(lines).column("type")? == json!(kinds), "{lines:?}");
            Ok(())
        })
        .await
    };
    printed(&["BINDING_ADDED"]).await?;
    shell.run("events --limit 0").await?.with(0, "BINDING_ADDED")?;
    node.process.end(Signal::SIGKILL).await?;
    shell.run("clusters").await?.with(8, &node.url)?;
    scene.broker.jolokia.destroy(&queue).await?;
    let _node = Launch::on(&scene.deck.database, "api")?.flag("--listen", &node.url).start().await?;
    printed(&["BINDING_ADDED", "BINDING_REMOVED"]).await
}
