//! Reads on request: one queue, and the lists of addresses and diverts.

use std::sync::Arc;

use brokerdeck_jolokia::BrokerClient;
use brokerdeck_model::fault::Result;
use brokerdeck_model::id::BrokerId;
use brokerdeck_model::live::{LivePage, LiveRow, NodeRead};
use brokerdeck_model::queue::{LiveQueue, LiveQueueNode, QueueKey};
use brokerdeck_model::routing::{Address, Divert};
use brokerdeck_model::topology::Node;
use chrono::Utc;
use futures_util::future::join_all;

use super::OwnedCluster;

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

    pub async fn addresses(&self) -> Result<Arc<LivePage<Address>>> {
        self.live_reads.addresses.get(&(), self.list(BrokerClient::addresses)).await
    }

    pub async fn diverts(&self) -> Result<Arc<LivePage<Divert>>> {
        self.live_reads.diverts.get(&(), self.list(BrokerClient::diverts)).await
    }

    async fn list<'a, T: LiveRow, F: Future<Output = Result<Vec<T>>>>(
        &'a self,
        read: fn(&'a BrokerClient) -> F,
    ) -> Result<Arc<LivePage<T>>> {
        let sites = self.sites(None).await?;
        let answers =
            join_all(sites.iter().map(|site| async { read(&self.broker_at(site)?.client).await })).await;
        let (mut rows, mut nodes) = (Vec::new(), Vec::new());
        for (site, answer) in sites.iter().zip(answers) {
            nodes.push(NodeRead::of(
                site,
                &answer,
                answer.as_ref().is_ok_and(|rows| rows.len() > MAX_ROWS_PER_NODE),
            ));
            rows.extend(answer.into_iter().flatten().take(MAX_ROWS_PER_NODE).map(|row| row.at(site)));
        }
        NodeRead::require_any(&nodes)?;
        Ok(Arc::new(LivePage::whole(rows, nodes, Utc::now())))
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
