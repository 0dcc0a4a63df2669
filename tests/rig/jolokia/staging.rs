//! Putting queues, settings and messages on a broker.

use anyhow::Result;
use serde_json::{Value, json};

use super::{Jolokia, Queue, STRING};
use crate::broker::{PASSWORD, USERNAME};

impl Jolokia {
    /// Creates each queue and puts the given number of messages on it.
    pub async fn stage(&self, queues: impl IntoIterator<Item = (Queue, usize)>) -> Result<()> {
        let requests = queues.into_iter().flat_map(|(queue, depth)| {
            std::iter::once(self.creation(&queue, json!({})))
                .chain(std::iter::repeat_n(self.message(&queue), depth))
        });
        self.call_all(requests.collect()).await.map(drop)
    }

    /// Like [`Self::stage`], for names to which recent releases refuse a send, such as `a*`.
    pub async fn stage_through(
        &self,
        feeder: &Queue,
        queues: impl IntoIterator<Item = (Queue, usize)>,
    ) -> Result<()> {
        self.create(feeder, json!({})).await?;
        for (queue, depth) in queues {
            self.create(&queue, json!({})).await?;
            self.send(feeder, depth).await?;
            self.await_depths(&[(feeder, depth as u64)]).await?;
            self.invoke_on(feeder, &format!("moveMessages({STRING},{STRING})"), json!(["", queue.name]))
                .await?;
            self.await_depths(&[(&queue, depth as u64)]).await?;
        }
        Ok(())
    }

    pub async fn send(&self, queue: &Queue, count: usize) -> Result<()> {
        self.call_all(vec![self.message(queue); count]).await.map(drop)
    }

    /// Removes every message, which the broker counts as acknowledging them.
    pub async fn drain(&self, queue: &Queue) -> Result<()> {
        self.invoke_on(queue, "removeAllMessages()", json!([])).await.map(drop)
    }

    /// The pause is stored, so it outlasts a failover.
    pub async fn pause(&self, queue: &Queue) -> Result<()> {
        self.invoke_on(queue, "pause(boolean)", json!([true])).await.map(drop)
    }

    pub async fn destroy(&self, queue: &Queue) -> Result<()> {
        let signature = format!("destroyQueue({STRING})");
        self.invoke(&signature, json!([queue.name])).await.map(drop)
    }

    /// Creates a queue with options under the broker's own names, such as `ring-size`.
    pub async fn create(&self, queue: &Queue, options: Value) -> Result<()> {
        self.call(self.creation(queue, options)).await.map(drop)
    }

    pub async fn update(&self, queue: &Queue, mut options: Value) -> Result<()> {
        options["name"] = json!(queue.name);
        self.invoke(&format!("updateQueue({STRING})"), json!([options.to_string()])).await.map(drop)
    }

    /// Sets the address settings of `pattern`. What they leave out comes from wider patterns.
    pub async fn configure(&self, pattern: &str, settings: Value) -> Result<()> {
        let signature = format!("addAddressSettings({STRING},{STRING})");
        self.invoke(&signature, json!([pattern, settings.to_string()])).await.map(drop)
    }

    /// Creates a divert that copies every message.
    pub async fn divert(&self, name: &str, from: &str, to: &str) -> Result<()> {
        let signature = format!("createDivert({0},{0},{0},{0},boolean,{0},{0},{0})", STRING);
        self.invoke(&signature, json!([name, name, from, to, false, null, null, "STRIP"])).await.map(drop)
    }

    fn creation(&self, queue: &Queue, mut options: Value) -> Value {
        options["name"] = json!(queue.name);
        options["address"] = json!(queue.address);
        options["routing-type"] = json!(queue.routing_type);
        options["auto-create-address"] = json!(true);
        self.broker_operation(&format!("createQueue({STRING})"), json!([options.to_string()]))
    }

    fn message(&self, queue: &Queue) -> Value {
        const TEXT_MESSAGE: u8 = 3;
        let signature = format!("sendMessage(java.util.Map,int,{STRING},boolean,{STRING},{STRING})");
        self.queue_operation(queue, &signature, json!([{}, TEXT_MESSAGE, "staged", true, USERNAME, PASSWORD]))
    }
}
