//! A deck that watches a shared broker, and queues there under a prefix of one test's own.

use anyhow::Result;
use brokerdeck_tests::broker::Broker;
use brokerdeck_tests::clients::{Message, Protocol};
use brokerdeck_tests::cluster::Cluster;
use brokerdeck_tests::jolokia::Queue;
use serde_json::{Value, json};

use crate::deck::{BUSY_INTERVAL, CALLS_PER_SECOND, Deck, HA_INTERVAL};
use crate::shared_brokers::{pair, sandbox};

pub struct Scene {
    pub broker: &'static Broker,
    pub cluster: Cluster,
    pub deck: Deck,
    prefix: &'static str,
}

impl Scene {
    pub async fn start(prefix: &'static str) -> Result<Self> {
        let broker = sandbox().await?;
        Self::watching(prefix, broker, &[&broker.url]).await
    }

    /// Watches both nodes of the pair, and stages on the first. The second is given too.
    pub async fn on_pair(prefix: &'static str) -> Result<(Self, &'static Broker)> {
        let (east, west) = (&pair().await?.east, &pair().await?.west);
        Ok((Self::watching(prefix, east, &[&east.url, &west.url]).await?, west))
    }

    pub async fn watching(prefix: &'static str, broker: &'static Broker, urls: &[&str]) -> Result<Self> {
        // Messages are read live, so fast polling would only load the shared brokers.
        let deck = Deck::with(&[(HA_INTERVAL, 5), (BUSY_INTERVAL, 60), (CALLS_PER_SECOND, 100)]).await?;
        Ok(Self { broker, cluster: deck.watch(urls).await?, deck, prefix })
    }

    /// Starts a new process on the same database.
    pub async fn restart(&mut self) -> Result<()> {
        self.deck.restart().await?;
        self.cluster.api = self.deck.api.clone();
        Ok(())
    }

    pub fn name(&self, name: &str) -> String {
        format!("{}.{name}", self.prefix)
    }

    /// An anycast queue that holds [`Message::numbered`] from 0.
    pub async fn queue(&self, name: &str, depth: usize) -> Result<Queue> {
        self.queue_of(name, Protocol::Core, &Message::numbered(0..depth)).await
    }

    pub async fn queue_of(&self, name: &str, protocol: Protocol, messages: &[Message]) -> Result<Queue> {
        let queue = self.queue_with(name, json!({})).await?;
        if !messages.is_empty() {
            self.broker.produce(protocol, &queue, messages).await?;
        }
        Ok(queue)
    }

    pub async fn queue_with(&self, name: &str, options: Value) -> Result<Queue> {
        let queue = Queue::anycast(self.name(name));
        self.broker.jolokia.create(&queue, options).await?;
        Ok(queue)
    }

    pub async fn subscription(&self, address: &str, name: &str) -> Result<Queue> {
        let queue = Queue::subscription(&self.name(address), &self.name(name));
        self.broker.jolokia.create(&queue, json!({})).await?;
        Ok(queue)
    }

    pub async fn configure(&self, address: &str, settings: Value) -> Result<()> {
        self.broker.jolokia.configure(&self.name(address), settings).await
    }

    /// The queue on which every message under the prefix ends up when it is rejected once.
    pub async fn dead_letter_queue(&self) -> Result<Queue> {
        self.configure("#", json!({"deadLetterAddress": self.name("dead"), "maxDeliveryAttempts": 1}))
            .await?;
        self.queue("dead", 0).await
    }

    /// A queue whose messages have all been rejected.
    pub async fn failed(&self, name: &str, protocol: Protocol, messages: &[Message]) -> Result<Queue> {
        let queue = self.queue_of(name, protocol, messages).await?;
        self.reject(&queue, messages.len()).await?;
        Ok(queue)
    }

    /// Rejects all `count` messages of the queue, and waits for them to leave it.
    pub async fn reject(&self, queue: &Queue, count: usize) -> Result<()> {
        self.broker.reject(queue, count).await?;
        self.holds(&[(queue, 0)]).await
    }

    /// Checks depths on the broker itself.
    pub async fn holds(&self, depths: &[(&Queue, u64)]) -> Result<()> {
        self.broker.jolokia.await_depths(depths).await
    }

    pub async fn numbers(&self, queue: &Queue) -> Result<Vec<usize>> {
        self.broker.jolokia.numbers(queue).await
    }

    /// Selects the ready messages at these places in the queue, by their ids.
    pub async fn pick(&self, queue: &Queue, places: &[usize]) -> Result<Value> {
        let ids = self.broker.jolokia.ids(queue).await?;
        let ids: Value = places.iter().map(|&place| ids[place].clone()).collect();
        Ok(json!({"queue": queue.name, "node": self.broker.name, "ids": ids}))
    }
}

pub fn all(queue: &Queue) -> Value {
    json!({"queue": queue.name, "all": true})
}

pub fn matching(queue: &Queue, filter: &str) -> Value {
    json!({"queue": queue.name, "filter": filter})
}

/// A selection, as a move to `target`.
pub fn to(target: &Queue, mut selection: Value) -> Value {
    selection["target"] = json!(target.name);
    selection
}
