//! Reads of one queue on request. Viewers share an answer, so a hundred cost the broker what one does.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::id::BrokerId;
use brokerdeck_model::queue::{LiveQueue, LiveQueueNode, QueueKey};
use brokerdeck_model::topology::{Node, Topology, serving_brokers};
use chrono::Utc;
use futures_util::future::join_all;
use tokio::sync::OnceCell;
use tokio::time::Instant;

use super::OwnedCluster;

const REUSE_FOR: Duration = Duration::from_secs(5);
const MAX_SHARED_READS: usize = 256;

type SharedRead = Arc<OnceCell<(Instant, LiveQueue)>>;

#[derive(Debug, Default)]
pub(super) struct LiveReads(Mutex<HashMap<QueueKey, SharedRead>>);

impl LiveReads {
    fn share(&self, key: &QueueKey) -> Result<SharedRead> {
        let mut reads = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        reads.retain(|_, read| match read.get() {
            Some((finished, _)) => finished.elapsed() < REUSE_FOR,
            None => Arc::strong_count(read) > 1,
        });
        if reads.len() >= MAX_SHARED_READS && !reads.contains_key(key) {
            return Err(Fault::new(ErrorCode::BrokerBusy, "Too many queues are being read live.")
                .advise("Try again shortly."));
        }
        Ok(reads.entry(key.clone()).or_default().clone())
    }
}

impl OwnedCluster {
    pub async fn read_queue(&self, key: QueueKey) -> Result<LiveQueue> {
        let shared = self.live_reads.share(&key)?;
        let read = async || self.read_from_nodes(&key).await.map(|live| (Instant::now(), live));
        Ok(shared.get_or_try_init(read).await?.1.clone())
    }

    async fn read_from_nodes(&self, key: &QueueKey) -> Result<LiveQueue> {
        let facts =
            self.context.store.facts_find(self.id()).await?.ok_or_else(|| Fault::not_found("cluster"))?;
        let topology = Topology::assemble(&facts, Utc::now());
        let serving = serving_brokers(&facts.brokers);
        let nodes =
            join_all(topology.queue_nodes().map(|node| self.read_from_node(node, &serving, key))).await;
        Ok(LiveQueue { nodes: nodes.concat(), read_at: Utc::now() })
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
            let broker = self.brokers.iter().find(|broker| broker.id == status.id)?;
            Some(async { answer(Some(status.name.clone()), broker.client.queue_properties(key).await) })
        });
        let mut answers = join_all(reads).await;
        if answers.is_empty() {
            let not_serving =
                || Fault::new(ErrorCode::BrokerNotActive, "None of this node's brokers is active.");
            answers.push(answer(None, Err(node.fault().cloned().unwrap_or_else(not_serving))));
        }
        answers
    }
}
