//! An installation that has stored something with every feature.

use anyhow::{Result, ensure};
use brokerdeck_tests::clients::{Message, Protocol};
use brokerdeck_tests::inbox::Inbox;
use brokerdeck_tests::jolokia::Queue;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::wait;
use chrono::{TimeDelta, Utc};
use nix::sys::signal::Signal;
use reqwest::Method;
use serde_json::{Map, Value, json};

use crate::capture::{Capture, scene};
use crate::deck::{BUSY_INTERVAL, EVIDENCE_INTERVAL, await_listening};
use crate::history::{await_count, peak, stage_old_hour};
use crate::scene::Scene;

pub const USER: &str = "zoë";

/// What the API must go on answering, by path.
struct Answers<'a> {
    scene: &'a Scene,
    by_path: Map<String, Value>,
}

/// Gives its dump, and the facts to check that against.
pub async fn use_every_feature() -> Result<(String, Value)> {
    let (mut scene, inbox) = (scene("released").await?, Inbox::start([]).await?);
    let api = scene.deck.api.clone();
    for (key, value) in [
        (BUSY_INTERVAL, 1),
        (EVIDENCE_INTERVAL, 5),
        ("diagnosis.window-seconds", 5),
        ("alerts.group-wait-seconds", 0),
        ("alerts.settle-seconds", 0),
    ] {
        api.set(key, value).await?;
    }
    let mut answers = Answers { scene: &scene, by_path: Map::new() };
    let token = answers.of_access().await?;
    let channel = answers.of_alerts(&inbox).await?;
    let expectation = answers.of_messages().await?;
    answers.of_recovery().await?;
    answers.of_history().await?;
    answers.of_packed_history().await?;
    answers.keep_whole("/audit?action=capture").await?;
    let facts = json!({
        "recordedAt": Utc::now().to_rfc3339(), "brokerUrl": scene.broker.url, "clusterId": scene.cluster.id, "token": token,
        "removeFirst": [expectation, channel], "answers": answers.by_path,
    });
    let dump = scene.deck.database.backup().await?;
    api.delete(&expectation).await?;
    let taps = "SELECT FROM capture WHERE ends_at IS NULL";
    wait::until("the taps to go", async || {
        ensure!(scene.deck.database.sql.query(taps, &[]).await?.is_empty());
        Ok(())
    })
    .await?;
    scene.deck.server.process.end(Signal::SIGTERM).await?;
    Ok((dump, facts))
}

impl Answers<'_> {
    /// Waits for an answer to fit, and keeps the pattern.
    async fn keep(&mut self, path: &str, pattern: Value) -> Result<Value> {
        let answer = wait::until(path, async || {
            let answer = self.scene.deck.api.get(path).await?;
            answer.fits(&pattern).map(|()| answer)
        });
        let answer = answer.await?;
        self.by_path.insert(path.into(), pattern);
        Ok(answer)
    }

    /// For a list that nothing changes by itself.
    async fn keep_whole(&mut self, path: &str) -> Result<()> {
        let items = self.scene.deck.api.get(path).await?["items"].take();
        ensure!(!items.list()?.is_empty(), "{path} is empty");
        self.keep(path, json!({"items": items})).await.map(drop)
    }

    /// Gives its path.
    async fn create(&self, list: &str, request: Value) -> Result<String> {
        Ok(format!("{list}/{}", self.scene.deck.api.post(list, request).await?["id"].text()?))
    }

    async fn of_access(&mut self) -> Result<String> {
        let Scene { deck, cluster, .. } = self.scene;
        deck.api
            .post("/roles", json!({"name": "replayer", "permissions": ["cluster.read", "messages.change"]}))
            .await?;
        let grants = json!([{"role": "replayer", "clusterId": cluster.id}]);
        deck.user(USER, grants.clone()).await?;
        deck.api.post("/groups", json!({"name": "on-call", "grants": grants})).await?;
        self.keep("/users", json!({"items": [{"username": "admin"}, {"username": USER, "grants": grants}]}))
            .await?;
        self.keep_whole("/groups").await?;
        self.keep(
            "/audit?action=setting&limit=1",
            json!({"items": [{"actor": "admin", "outcome": "succeeded"}]}),
        )
        .await?;
        deck.token(grants).await
    }

    /// Gives the channel's path.
    async fn of_alerts(&mut self, inbox: &Inbox) -> Result<String> {
        let Scene { deck, cluster, .. } = self.scene;
        self.scene.configure("注文", json!({"maxDeliveryAttempts": -1})).await?;
        let queue = self.scene.queue("注文", 7).await?;
        let name = format!("queue={}", queue.name);
        self.keep(
            &cluster.path(&format!("/queues?q={}", queue.name)),
            json!({"items": [{"messageCount": 7}]}),
        )
        .await?;
        let findings = cluster.path(&format!("/findings?{name}&category=queue"));
        self.keep(&findings, json!({"items": [{"kind": "noConsumer"}]})).await?;
        let risks =
            async || Ok(cluster.get("/findings?category=risk").await?["items"][0]["id"].text()?.to_owned());
        let risk = wait::until("a risk", risks).await?;
        let acceptance = cluster.path(&format!("/findings/{risk}/acceptance"));
        deck.api.send(Method::PUT, &acceptance, json!({"reason": "Known"})).await?.success()?;

        let channel = self
            .create(
                "/channels",
                json!({"name": "Pager", "kind": "webhook", "url": inbox.url, "default": true}),
            )
            .await?;
        let condition = json!({"type": "threshold", "metric": "depth", "comparison": "above", "value": 5});
        let rule = self
            .create("/alerts/rules", json!({"name": "Deep", "condition": condition, "queues": queue.name}))
            .await?;
        let rule = rule.trim_start_matches("/alerts/rules/");
        self.keep(
            &format!("/alerts?ruleId={rule}"),
            json!({"items": [{"state": "firing", "ruleName": "Deep"}]}),
        )
        .await?;
        self.keep("/deliveries?state=delivered&limit=1", json!({"items": [{"channelName": "Pager"}]}))
            .await?;
        self.keep("/channels", json!({"items": [{"name": "Pager", "kind": "webhook", "default": true}]}))
            .await?;
        self.create(
            "/alerts/silences",
            json!({"durationSeconds": 30 * 86_400, "reason": "Moving house", "queues": "x*"}),
        )
        .await?;
        self.keep_whole("/alerts/silences").await?;
        Ok(channel)
    }

    /// Gives the expectation's path.
    async fn of_messages(&mut self) -> Result<String> {
        let Scene { broker, cluster, .. } = self.scene;
        let (ask, answer) = (self.scene.queue("ask", 0).await?, self.scene.queue("answer", 0).await?);
        await_listening(cluster).await?;
        let capture = Capture::start(cluster, json!({"pattern": answer.name, "retentionHours": 720})).await?;
        let request = json!({"requestAddress": ask.name, "replyAddress": answer.name});
        let expectation = self.create(&cluster.path("/expectations"), request).await?;
        self.keep(&expectation, json!({"capture": {"state": "running"}})).await?;
        self.by_path.insert(expectation.clone(), json!({"requestAddress": ask.name}));
        broker.respond(Protocol::Core, "released", &ask).await?;
        broker.call(Protocol::Core, &ask, 2, json!({"replyQueue": answer.name})).await?;
        broker.release("released").await?;
        broker.produce(Protocol::Amqp, &answer, &Message::numbered([1])).await?;
        let flows = format!("{expectation}/flows?state=COMPLETED");
        self.keep(&flows, json!({"items": [{}, {}]})).await?;
        self.keep_whole(&flows).await?;
        capture.shows(json!({"storedCount": 3})).await?;
        capture.stop().await?;
        self.keep(&cluster.path(&capture.path), json!({"state": "ended", "storedCount": 3})).await?;
        self.keep_whole(&cluster.path(&format!("{}/messages", capture.path))).await?;
        self.keep_whole(&cluster.path(&format!("/events?queue={}&type=CONSUMER_CREATED", ask.name))).await?;
        Ok(expectation)
    }

    async fn of_history(&mut self) -> Result<()> {
        let Scene { broker, cluster, .. } = self.scene;
        let [from, to] = [3600, 5].map(|ago| (Utc::now() - TimeDelta::seconds(ago)).format("%FT%TZ"));
        let chart = format!("/history/queue?queue={}&from={from}&to={to}&points=2", self.scene.name("注文"));
        let depths = cluster.get(&chart).await?["total"]["messageCount"]["max"].take();
        depths.mentions("7")?;
        self.keep(&cluster.path(&chart), json!({"total": {"messageCount": {"max": depths}}})).await?;

        let topic = Queue::subscription(&self.scene.name("unheard"), "absent");
        let create = "createAddress(java.lang.String,java.lang.String)";
        broker.jolokia.invoke(create, json!([topic.address, "MULTICAST"])).await?;
        broker.produce(Protocol::Core, &topic, &Message::numbered(0..3)).await?;
        self.keep(&cluster.path("/losses?kind=unrouted&limit=1"), json!({"items": [{"kind": "unrouted"}]}))
            .await
            .map(drop)
    }

    async fn of_packed_history(&mut self) -> Result<()> {
        let Scene { deck, cluster, .. } = self.scene;
        let day = stage_old_hour(&deck.database.sql, 1).await?;
        // A change of setting starts the pass that packs.
        deck.api.set("history.retention-days", 30).await?;
        let unpacked = format!("relname = 'metric_sample_{}'", day.format("%Y%m%d_1200"));
        await_count(&deck.database.sql, "pg_class", &unpacked, 0).await?;
        let chart = format!("/history/queue?queue=old&from={day}T12:00:00Z&to={day}T13:00:00Z&points=6");
        let total = cluster.get(&chart).await?["total"].take();
        ensure!(peak(&total["messageCount"])? == 9000.0, "{total}");
        self.keep(&cluster.path(&chart), json!({"total": total})).await.map(drop)
    }

    async fn of_recovery(&mut self) -> Result<()> {
        let (cluster, queue) = (&self.scene.cluster, self.scene.dead_letter_queue().await?);
        self.scene.failed("unwanted", Protocol::Core, &Message::numbered(0..4)).await?;
        let run = self
            .create(
                &cluster.path("/runs"),
                json!({"kind": "park", "queue": queue.name, "all": true, "keepHours": 720}),
            )
            .await?;
        self.keep(&run, json!({"state": "completed", "counts": {"done": 4}})).await?;
        self.keep_whole(&cluster.path("/runs")).await?;
        self.keep(&cluster.path("/trash"), json!({"items": [{"messageCount": 4}]})).await.map(drop)
    }
}
