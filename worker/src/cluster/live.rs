//! Reads on request: one queue, and the lists of addresses, diverts and what clients have open.

use std::sync::Arc;

use brokerdeck_jolokia::BrokerClient;
use brokerdeck_model::client::{ClientConnection, ClientSession, Consumer, Producer};
use brokerdeck_model::fault::Result;
use brokerdeck_model::id::BrokerId;
use brokerdeck_model::live::{Listed, LivePage, LiveQuery, LiveRow};
use brokerdeck_model::queue::{LiveQueue, LiveQueueNode, QueueKey};
use brokerdeck_model::routing::{Address, Divert};
use brokerdeck_model::topology::Node;
use chrono::Utc;
use futures_util::future::join_all;

use super::OwnedCluster;

/// For addresses and diverts, which the broker gives whole.
const MAX_ROWS_PER_NODE: usize = 50_000;

impl OwnedCluster {
    pub async fn read_queue(&self, key: QueueKey) -> Result<LiveQueue> {
        let read = async {
            let (topology, serving) = self.topology().await?;
            let nodes =
                join_all(topology.queue_nodes().map(|node| self.read_from_node(node, &serving, &key))).await;
            Ok(LiveQueue { nodes: nodes.concat(), read_at: Utc::now() })
        };
        self.live_reads.queues.get(&key, read).await
    }

    pub async fn addresses(&self, query: &LiveQuery) -> Result<LivePage<Address>> {
        let read = self.list(async |client| Ok(Listed::first(client.addresses().await?, MAX_ROWS_PER_NODE)));
        self.live_reads.addresses.get(&(), read).await?.page(query)
    }

    pub async fn diverts(&self, query: &LiveQuery) -> Result<LivePage<Divert>> {
        let read = self.list(async |client| Ok(Listed::first(client.diverts().await?, MAX_ROWS_PER_NODE)));
        self.live_reads.diverts.get(&(), read).await?.page(query)
    }

    pub async fn connections(&self, query: &LiveQuery) -> Result<LivePage<ClientConnection>> {
        self.live_reads
            .connections
            .get(&(), self.list(|client| self.with_pods(client.connections(None))))
            .await?
            .page(query)
    }

    pub async fn sessions(&self, query: &LiveQuery) -> Result<LivePage<ClientSession>> {
        self.live_reads.sessions.get(&(), self.list(|client| client.sessions(None))).await?.page(query)
    }

    pub async fn producers(&self, query: &LiveQuery) -> Result<LivePage<Producer>> {
        self.live_reads
            .producers
            .get(&(), self.list(|client| self.with_pods(client.producers(None))))
            .await?
            .page(query)
    }

    pub async fn consumers(&self, query: &LiveQuery) -> Result<LivePage<Consumer>> {
        let mut all = self
            .live_reads
            .consumers
            .get(&None, self.list(|client| self.with_pods(client.consumers(None))))
            .await?;
        // A queue's consumers may lie past the cap, so then the brokers are asked for those alone.
        if let Some(queue) =
            query.queue.as_ref().filter(|queue| !queue.is_empty() && all.nodes.iter().any(|node| node.capped))
        {
            all = self
                .live_reads
                .consumers
                .get(
                    &query.queue,
                    self.list(|client| self.with_pods(client.consumers(Some(("queue", queue))))),
                )
                .await?;
        }
        all.page(query)
    }

    async fn list<'a, T: LiveRow, F: Future<Output = Result<Listed<T>>>>(
        &'a self,
        read: impl Fn(&'a BrokerClient) -> F,
    ) -> Result<Arc<LivePage<T>>> {
        let sites = self.sites(None).await?;
        let answers =
            join_all(sites.iter().map(|site| async { read(&self.broker_at(site)?.client).await })).await;
        LivePage::merge(&sites, answers, Utc::now()).map(Arc::new)
    }

    async fn read_from_node(&self, node: &Node, serving: &[BrokerId], key: &QueueKey) -> Vec<LiveQueueNode> {
        let answer = |broker_name, result: Result<_>| LiveQueueNode {
            node: node.id.clone(),
            node_name: node.name.clone(),
            broker_name,
            fault: result.as_ref().err().cloned(),
            queue: result.ok().flatten(),
        };
        let reads = node.brokers.iter().filter(|status| serving.contains(&status.id)).filter_map(|status| {
            let broker = self.broker(status.id).ok()?;
            Some(async { answer(Some(status.name.clone()), broker.client.queue_properties(key).await) })
        });
        let mut answers = join_all(reads).await;
        if answers.is_empty() {
            answers.push(answer(None, Err(node.silence())));
        }
        answers
    }
}
