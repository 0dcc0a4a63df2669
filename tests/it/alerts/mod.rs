//! Alerts on real brokers.

mod delivering;
mod managing;
mod surviving;

use anyhow::{Result, ensure};
use brokerdeck_tests::api::Api;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::wait;
use serde_json::{Value, json};

use crate::deck::Deck;

const GROUP_WAIT: &str = "alerts.group-wait-seconds";
const SETTLE: &str = "alerts.settle-seconds";

/// With no waits, and a default channel that stays leased, so that its outbox is left as it was written.
async fn start() -> Result<Deck> {
    let waits = [GROUP_WAIT, SETTLE, "alerts.group-gap-seconds", "alerts.resolve-seconds"];
    let deck = Deck::with(&waits.map(|key| (key, 0))).await?;
    let sql = "INSERT INTO channel (id, lease_until, is_enabled, is_default, name, destination)
               VALUES (gen_random_uuid(), now() + interval '1 day', true, true, 'held', $1)";
    deck.database.sql.execute(sql, &[&json!({"kind": "webhook", "address": ""})]).await?;
    Ok(deck)
}

fn deeper_than(value: u64, queues: &str) -> Value {
    let condition = json!({"type": "threshold", "metric": "depth", "comparison": "above", "value": value});
    json!({"name": "Deep", "condition": condition, "queues": queues})
}

/// A rule, as its author sees it.
struct Rule {
    api: Api,
    id: String,
}

impl Rule {
    async fn create(api: &Api, definition: Value) -> Result<Self> {
        let id = api.post("/alerts/rules", definition).await?["id"].text()?.to_owned();
        Ok(Self { api: api.clone(), id })
    }

    fn path(&self) -> String {
        format!("/alerts/rules/{}", self.id)
    }

    async fn await_open(&self, pattern: Value) -> Result<Value> {
        self.await_at("/alerts", pattern).await
    }

    async fn await_ended(&self, endings: &[&str]) -> Result<Value> {
        let items = Vec::from_iter(endings.iter().map(|ending| json!({"ending": ending})));
        self.await_at("/alerts/history", json!({"items": items})).await
    }

    async fn await_at(&self, path: &str, pattern: Value) -> Result<Value> {
        wait::until(path, async || {
            let page = self.api.query(path, &[("ruleId", &self.id)]).await?;
            page.fits(&pattern).map(|()| page)
        })
        .await
    }

    /// Waits until the outbox has exactly these: how many fire, and how many resolved. Gives the last.
    async fn await_told(&self, deck: &Deck, expected: &[(i32, i32)]) -> Result<Value> {
        let sql = "SELECT firing_count, resolved_count, notification FROM delivery
                   WHERE starts_with(group_key, $1) ORDER BY id";
        wait::until("the outbox", async || {
            let rows = deck.database.sql.query(sql, &[&self.id]).await?;
            let told = Vec::<(i32, i32)>::from_iter(rows.iter().map(|row| (row.get(0), row.get(1))));
            ensure!(told == expected, "it has {told:?}");
            Ok(rows.last().map_or(Value::Null, |row| row.get(2)))
        })
        .await
    }
}
