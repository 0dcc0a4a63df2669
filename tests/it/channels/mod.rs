//! Channels and the outbox. Every channel here leads to a receiver of the test's own, on loopback.

mod outbox;
mod receivers;
mod secrets;

use anyhow::Result;
use brokerdeck_model::channel::Dispatch;
use brokerdeck_model::diagnosis::Severity;
use brokerdeck_model::id::{ChannelId, ClusterId};
use brokerdeck_model::notification::{Notification, NotifiedAlert};
use brokerdeck_store::{Claim, Store};
use brokerdeck_tests::api::Api;
use brokerdeck_tests::inbox::Inbox;
use brokerdeck_tests::json::Json;
use brokerdeck_tests::postgres::Database;
use brokerdeck_tests::wait;
use chrono::Utc;
use serde_json::{Value, json};
use uuid::Uuid;

const ROUTING_KEY: &str = "R0123456789abcdef0123456789abcde";

/// Enqueues as a cluster's owner does, for a cluster that needs no broker.
struct Outbox<'a> {
    database: &'a Database,
    store: Store,
    cluster: ClusterId,
}

impl<'a> Outbox<'a> {
    async fn of(database: &'a Database, name: &str) -> Result<Self> {
        let sql = "WITH made AS (
                       INSERT INTO cluster (id, name, username, sealed_password) VALUES ($1, $2, '', '')
                   ), state AS (INSERT INTO cluster_state (cluster_id, last_queue_id) VALUES ($1, 0))
                   INSERT INTO cluster_claim (cluster_id) VALUES ($1)";
        let cluster = ClusterId::random();
        database.sql.execute(sql, &[&cluster.0, &name]).await?;
        Ok(Self { database, store: Store::new(&database.url)?, cluster })
    }

    /// Says that these queues fire and those have resolved. Gives how many channels will hear.
    async fn say(&self, channels: &[&Value], rule: &str, firing: &[&str], resolved: &[&str]) -> Result<u64> {
        let sample = Dispatch::test(Uuid::nil(), None, Utc::now()).notification;
        let alerts = |queues: &[&str]| {
            Vec::from_iter(queues.iter().map(|queue| NotifiedAlert {
                id: queue.to_string(),
                subject: queue.to_string(),
                queue: Some(queue.to_string()),
                summary: "Nobody consumes it.".into(),
                ..sample.firing[0].clone()
            }))
        };
        let notification = Notification {
            cluster_id: self.cluster,
            cluster_name: "shöp".into(),
            rule_name: rule.into(),
            group_key: rule.into(),
            severity: Severity::Critical,
            firing: alerts(firing),
            resolved: alerts(resolved),
            ..sample.clone()
        };
        let ids = channels.iter().map(|channel| Ok(ChannelId(channel["id"].text()?.parse()?)));
        let ids = ids.collect::<Result<Vec<_>>>()?;
        let write = wait::until("a current claim", async || {
            let sql = "SELECT epoch, revision FROM cluster_claim WHERE cluster_id = $1";
            let row = self.database.sql.query_one(sql, &[&self.cluster.0]).await?;
            anyhow::Ok(
                self.store
                    .fenced(Claim { cluster: self.cluster, epoch: row.get(0), revision: row.get(1) })
                    .await?,
            )
        })
        .await?;
        let count = write.delivery_enqueue(&ids, &notification).await?;
        write.commit().await?;
        Ok(count)
    }
}

async fn webhook(api: &Api, name: &str, inbox: &Inbox) -> Result<Value> {
    api.post("/channels", json!({"name": name, "kind": "webhook", "url": inbox.url})).await
}

fn path(channel: &Value) -> Result<String> {
    Ok(format!("/channels/{}", channel["id"].text()?))
}

async fn test(api: &Api, channel: &Value) -> Result<Value> {
    api.post(&format!("{}/test", path(channel)?), Value::Null).await
}

/// Waits for a channel's part of the log, newest first.
async fn await_log(api: &Api, channel: &Value, pattern: Value) -> Result<Value> {
    wait::until("the delivery log", async || {
        let log = api.query("/deliveries", &[("channelId", channel["id"].text()?)]).await?["items"].take();
        log.fits(&pattern).map(|()| log)
    })
    .await
}
