//! Just enough Jolokia to stage queues and messages, and to ask a broker for the truth.
//!
//! It shares no code with the product's client, so a mistake there cannot hide itself here.

mod staging;
mod truth;

use anyhow::{Context, Result, ensure};
use reqwest::RequestBuilder;
use reqwest::header::{CONTENT_TYPE, ORIGIN};
use serde_json::{Value, json};

use crate::broker::{PASSWORD, USERNAME};
use crate::http;
use crate::json::Json;

const BULK_SIZE: usize = 1_000;
pub const STRING: &str = "java.lang.String";

#[derive(Clone)]
pub struct Queue {
    pub name: String,
    pub address: String,
    pub routing_type: &'static str,
}

impl Queue {
    /// The usual kind: alone on an address of the same name.
    pub fn anycast(name: impl Into<String>) -> Self {
        let name = name.into();
        Self { address: name.clone(), name, routing_type: "ANYCAST" }
    }

    pub fn subscription(address: &str, name: &str) -> Self {
        Self { name: name.to_owned(), address: address.to_owned(), routing_type: "MULTICAST" }
    }
}

pub struct Jolokia {
    http: reqwest::Client,
    url: String,
    broker_mbean: String,
    pub(crate) origin: String,
}

impl Jolokia {
    pub(crate) fn new(url: &str, broker_name: &str) -> Result<Self> {
        Ok(Self {
            // Tests share brokers but not runtimes, and a pooled connection dies with its runtime.
            http: http::client().pool_max_idle_per_host(0).build()?,
            url: url.to_owned(),
            broker_mbean: format!("org.apache.activemq.artemis:broker={}", quoted(broker_name)),
            origin: "http://127.0.0.1".to_owned(),
        })
    }

    pub async fn attribute(&self, attribute: &str) -> Result<Value> {
        self.call(json!({"type": "read", "mbean": self.broker_mbean, "attribute": attribute})).await
    }

    pub(crate) async fn require_flag(&self, attribute: &str) -> Result<()> {
        ensure!(self.attribute(attribute).await? == true, "{attribute} is false");
        Ok(())
    }

    /// The nodes that this broker knows of, itself included.
    pub async fn topology(&self) -> Result<Vec<Value>> {
        let reply = self.invoke("listNetworkTopology()", json!([])).await?;
        Ok(serde_json::from_str(reply.text()?)?)
    }

    /// Runs an operation of the broker's MBean, and gives its value.
    pub async fn invoke(&self, signature: &str, arguments: Value) -> Result<Value> {
        self.call(self.broker_operation(signature, arguments)).await
    }

    /// The same, for a queue's MBean.
    pub async fn invoke_on(&self, queue: &Queue, signature: &str, arguments: Value) -> Result<Value> {
        self.call(self.queue_operation(queue, signature, arguments)).await
    }

    pub fn broker_operation(&self, signature: &str, arguments: Value) -> Value {
        operation(&self.broker_mbean, signature, arguments)
    }

    /// A POST of `body` that the broker will accept.
    pub fn request(&self, body: &Value) -> RequestBuilder {
        self.http
            .post(&self.url)
            .basic_auth(USERNAME, Some(PASSWORD))
            .header(ORIGIN, &self.origin)
            .header(CONTENT_TYPE, "application/json; charset=utf-8")
            .body(body.to_string())
    }

    async fn call(&self, request: Value) -> Result<Value> {
        self.call_all(vec![request]).await?.pop().context("an empty reply")
    }

    async fn call_all(&self, requests: Vec<Value>) -> Result<Vec<Value>> {
        let mut values = Vec::with_capacity(requests.len());
        for bulk in requests.chunks(BULK_SIZE) {
            let request = self.request(&json!(bulk)).query(&[("includeRequest", "false")]);
            let replies: Value = request.send().await?.error_for_status()?.json().await?;
            for (reply, request) in replies.list()?.iter().zip(bulk) {
                ensure!(reply["status"] == 200, "{request} failed: {}", reply["error"]);
                values.push(reply["value"].clone());
            }
        }
        Ok(values)
    }

    fn queue_operation(&self, queue: &Queue, signature: &str, arguments: Value) -> Value {
        operation(&self.queue_mbean(queue), signature, arguments)
    }

    fn queue_mbean(&self, queue: &Queue) -> String {
        format!(
            "{},component=addresses,address={},subcomponent=queues,routing-type={},queue={}",
            self.broker_mbean,
            quoted(&queue.address),
            quoted(&queue.routing_type.to_lowercase()),
            quoted(&queue.name),
        )
    }
}

fn operation(mbean: &str, signature: &str, arguments: Value) -> Value {
    json!({"type": "exec", "mbean": mbean, "operation": signature, "arguments": arguments})
}

/// A value inside an ObjectName. Left unescaped, `*` and `?` would make the name a pattern.
fn quoted(value: &str) -> String {
    let escaped = ['\\', '"', '*', '?']
        .iter()
        .fold(value.to_owned(), |text, &special| text.replace(special, &format!("\\{special}")));
    format!("\"{escaped}\"")
}
