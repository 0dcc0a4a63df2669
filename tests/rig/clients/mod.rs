//! Producers and consumers, as applications would run them, over every protocol that a broker speaks.
//!
//! The Java clients share one JVM, which starts when it is first needed.

mod message;
mod mqtt;
mod stomp;

use std::ops::Range;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio::sync::OnceCell;
use tokio::time::timeout;

pub use self::message::{Message, Typed, noise};
use crate::broker::{Broker, PASSWORD, USERNAME};
use crate::jolokia::Queue;
use crate::process::Process;
use crate::wait::PATIENCE;
use crate::{http, java};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Core,
    /// Core, from a client that compresses large messages.
    CompressedCore,
    Amqp,
    OpenWire,
    Stomp,
    Mqtt,
}

impl Protocol {
    pub const ALL: [Self; 5] = [Self::Core, Self::Amqp, Self::OpenWire, Self::Stomp, Self::Mqtt];
}

impl Broker {
    /// Sends to the queue's address, and returns once the broker has them all.
    pub async fn produce(&self, protocol: Protocol, queue: &Queue, messages: &[Message]) -> Result<()> {
        let socket = TcpStream::connect(("127.0.0.1", self.ports().messaging.number));
        let sent = match protocol {
            Protocol::Stomp => timeout(PATIENCE, stomp::send(socket.await?, queue, messages)).await?,
            Protocol::Mqtt => timeout(PATIENCE, mqtt::send(socket.await?, queue, messages)).await?,
            _ => {
                let messages: Value = messages.iter().map(Message::to_json).collect();
                let multicast = queue.routing_type == "MULTICAST";
                let order = json!({"address": queue.address, "multicast": multicast, "messages": messages});
                self.order("send", protocol, order).await.map(drop)
            }
        };
        sent.with_context(|| format!("sending to {} over {protocol:?}", queue.address))
    }

    /// Consumes messages. Each is `{text or bytes, priority, properties}`, with properties like `Long:1`.
    pub async fn receive(&self, protocol: Protocol, queue: &Queue, count: usize) -> Result<Value> {
        self.order("receive", protocol, json!({"queue": queue.name, "count": count})).await
    }

    /// Attaches a consumer that takes `count` messages and acknowledges none, until it is released.
    pub async fn hold(&self, client_id: &str, queue: &Queue, count: usize) -> Result<()> {
        let order = json!({"clientId": client_id, "queue": queue.name, "count": count});
        self.order("hold", Protocol::Core, order).await.map(drop)
    }

    /// Attaches a consumer that acknowledges all that it gets, until it is released.
    pub async fn subscribe(
        &self,
        protocol: Protocol,
        client_id: &str,
        queue: &Queue,
        selector: &str,
    ) -> Result<()> {
        let order = json!({"clientId": client_id, "queue": queue.name, "selector": selector});
        self.order("subscribe", protocol, order).await.map(drop)
    }

    /// Attaches a consumer of numbered messages, until it is released. It rolls back those that are `failing`.
    pub async fn work(&self, client_id: &str, queue: &Queue, failing: Range<usize>) -> Result<()> {
        let name = format!("{}::{}", queue.address, queue.name);
        let order = json!({
            "clientId": client_id, "queue": name, "multicast": queue.routing_type == "MULTICAST",
            "failsFrom": failing.start, "failsBelow": failing.end,
        });
        self.order("work", Protocol::Core, order).await.map(drop)
    }

    /// The numbers that such a consumer has kept, in order.
    pub async fn worked(&self, client_id: &str) -> Result<Vec<usize>> {
        Ok(serde_json::from_value(
            self.order("worked", Protocol::Core, json!({"clientId": client_id})).await?,
        )?)
    }

    /// Leaves an XA transaction with one message prepared.
    pub async fn prepare(&self, queue: &Queue) -> Result<()> {
        self.order("prepare", Protocol::Core, json!({"address": queue.address})).await.map(drop)
    }

    /// Sends durable messages as fast as it can, in transactions of `batch`. Gives how long that took.
    pub async fn flood(&self, address: &str, count: u32, bytes: u32, batch: u32) -> Result<Duration> {
        let order = json!({"address": address, "count": count, "bytes": bytes, "batch": batch});
        Ok(Duration::from_nanos(
            self.order("flood", Protocol::Core, order).await?.as_u64().context("no time")?,
        ))
    }

    /// Sends notifications such as the broker's own, which it cannot be made to give as fast. Gives how long that took.
    pub async fn announce(&self, count: u32, per_second: u32) -> Result<Duration> {
        let took =
            self.order("announce", Protocol::Core, json!({"count": count, "perSecond": per_second})).await?;
        Ok(Duration::from_nanos(took.as_u64().context("no time")?))
    }

    /// Attaches a JMS responder, until it is released.
    pub async fn respond(&self, protocol: Protocol, client_id: &str, queue: &Queue) -> Result<()> {
        self.order("respond", protocol, json!({"clientId": client_id, "queue": queue.name})).await.map(drop)
    }

    /// Makes `count` JMS calls, and gives how many were answered. The options are:
    /// - `replyQueue`, or without it a temporary queue for each `perQueue` calls;
    /// - `correlate`, to give each request a correlation id;
    /// - `ttl`, `wait` and the responder's `delay`, in milliseconds. With a negative delay, it never answers.
    pub async fn call(
        &self,
        protocol: Protocol,
        queue: &Queue,
        count: usize,
        mut options: Value,
    ) -> Result<Value> {
        (options["address"], options["count"]) = (json!(queue.address), json!(count));
        self.order("call", protocol, options).await
    }

    /// An MQTT subscriber, which lasts as long as the socket.
    pub async fn subscribe_mqtt(&self, client_id: &str, address: &str) -> Result<TcpStream> {
        let socket = TcpStream::connect(("127.0.0.1", self.ports().messaging.number)).await?;
        timeout(PATIENCE, mqtt::subscribe(socket, client_id, address)).await?
    }

    /// Attaches a producer that keeps up a rate, until it is released.
    pub async fn pace(
        &self,
        protocol: Protocol,
        client_id: &str,
        address: &str,
        per_second: u32,
    ) -> Result<()> {
        let order = json!({"clientId": client_id, "address": address, "perSecond": per_second});
        self.order("pace", protocol, order).await.map(drop)
    }

    pub async fn release(&self, client_id: &str) -> Result<()> {
        self.order("release", Protocol::Core, json!({"clientId": client_id})).await.map(drop)
    }

    /// Consumes messages and rolls back. Where one delivery attempt is the limit, that dead-letters them.
    pub async fn reject(&self, queue: &Queue, count: usize) -> Result<()> {
        self.order("reject", Protocol::Core, json!({"queue": queue.name, "count": count})).await.map(drop)
    }

    async fn order(&self, task: &str, protocol: Protocol, mut order: Value) -> Result<Value> {
        order["task"] = task.into();
        order["protocol"] = format!("{protocol:?}").into();
        order["port"] = self.ports().messaging.number.into();
        let url = format!("http://127.0.0.1:{}/", java_port().await?);
        let response = http::client().build()?.post(url).json(&order).send().await?;
        ensure!(response.status().is_success(), "a client failed to {task}: {}", response.text().await?);
        Ok(response.json().await?)
    }
}

async fn java_port() -> Result<u16> {
    static JVM: OnceCell<(u16, Process)> = OnceCell::const_new();
    let start = async || {
        let mut jvm = java::spawn("Clients", include_str!("Clients.java"), [USERNAME, PASSWORD]).await?;
        let port = jvm.ready(async |jvm| Ok(jvm.stdout().trim().parse()?)).await?;
        anyhow::Ok((port, jvm))
    };
    Ok(JVM.get_or_try_init(start).await?.0)
}
