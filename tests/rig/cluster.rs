//! A cluster that is registered with Brokerdeck, as seen through the API.

use anyhow::Result;
use serde_json::{Value, json};

use crate::api::Api;
use crate::jolokia::Queue;
use crate::json::Json;
use crate::{broker, wait};

/// The body of `POST /clusters` for brokers of the rig.
pub fn registration(name: &str, urls: &[impl AsRef<str>]) -> Value {
    let urls: Vec<_> = urls.iter().map(AsRef::as_ref).collect();
    json!({"name": name, "urls": urls, "username": broker::USERNAME, "password": broker::PASSWORD})
}

#[derive(Clone)]
pub struct Cluster {
    pub api: Api,
    pub id: String,
}

impl Cluster {
    pub async fn register(api: &Api, registration: Value) -> Result<Self> {
        let id = api.post("/clusters", registration).await?["id"].text()?.to_owned();
        Ok(Self { api: api.clone(), id })
    }

    /// The API path of something under this cluster, such as `/topology`.
    pub fn path(&self, rest: &str) -> String {
        format!("/clusters/{}{rest}", self.id)
    }

    pub async fn get(&self, rest: &str) -> Result<Value> {
        self.api.get(&self.path(rest)).await
    }

    pub async fn grid(&self, parameters: &[(&str, &str)]) -> Result<Value> {
        self.api.query(&self.path("/queues"), parameters).await
    }

    /// The stored row of one queue.
    pub async fn row(&self, queue: &Queue) -> Result<Value> {
        Ok(self.about("/queues/detail", queue).await?["queue"].take())
    }

    /// One queue, read from the brokers now.
    pub async fn live(&self, queue: &Queue) -> Result<Value> {
        self.about("/queues/live", queue).await
    }

    /// Waits until what is at `rest` fits `pattern`, and returns it.
    pub async fn await_fit(&self, rest: &str, pattern: Value) -> Result<Value> {
        fitting(&self.path(rest), &pattern, async || self.get(rest).await).await
    }

    pub async fn await_row(&self, queue: &Queue, pattern: Value) -> Result<Value> {
        fitting(&queue.name, &pattern, async || self.row(queue).await).await
    }

    /// Waits until every node has been swept and none is stale.
    pub async fn await_complete(&self) -> Result<()> {
        self.await_fit("/queues?limit=1", json!({"coverage": {"complete": true}})).await.map(drop)
    }

    async fn about(&self, rest: &str, queue: &Queue) -> Result<Value> {
        let key = [("name", &*queue.name), ("address", &queue.address), ("routingType", queue.routing_type)];
        self.api.query(&self.path(rest), &key).await
    }
}

async fn fitting(what: &str, pattern: &Value, fetch: impl AsyncFn() -> Result<Value>) -> Result<Value> {
    wait::until(what, async || {
        let value = fetch().await?;
        value.fits(pattern)?;
        Ok(value)
    })
    .await
}
