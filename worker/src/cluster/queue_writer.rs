//! The one writer of a cluster's queues. Totals span nodes, so writes must not interleave.

use std::sync::Arc;

use brokerdeck_jolokia::BrokerRun;
use brokerdeck_model::id::{BrokerId, SourceId};
use brokerdeck_model::queue::{Grid, QueueKey, Scrape, ScrapeKind, Source};
use brokerdeck_model::topology::serving_brokers;
use brokerdeck_store::{Result, SourceRead};
use chrono::Utc;
use tokio::sync::RwLock;

use super::OwnedCluster;

/// Metrics read the queues too, so it locks them for writing only while it applies a read in memory.
pub(super) struct QueueWriter(Arc<RwLock<Queues>>);

pub(super) struct Queues {
    pub grid: Grid,
    pub sources: Vec<Source>,
}

impl QueueWriter {
    /// Reads what is stored, and finishes removing the nodes that were dismissed.
    pub async fn load(cluster: &OwnedCluster) -> Result<Self> {
        if let Err(error) = cluster.context.store.history_prepare().await {
            tracing::warn!(cluster = %cluster.id(), %error, "cannot make room for history");
        }
        let stored = cluster.context.store.grid_load(cluster.id()).await?;
        let node_ids = stored.sources.iter().map(|source| (source.id, source.node_id.clone())).collect();
        let mut queues =
            Queues { grid: Grid::new(node_ids, stored.queues, stored.last_id), sources: stored.sources };
        if !stored.dismissed.is_empty() {
            queues.sources.retain(|source| !stored.dismissed.contains(&source.id));
            let changes = queues.grid.remove_sources(&stored.dismissed);
            let write = cluster.fenced().await?;
            write.source_delete(&stored.dismissed).await?;
            write.grid_write(&queues.grid, &changes).await?;
            write.commit().await?;
            cluster.announcer.queues_written();
        }
        Ok(Self(cluster.queues.get_or_init(|| Arc::new(RwLock::new(queues))).clone()))
    }

    /// `None` if nothing is stored from this broker, so that it must be swept.
    pub async fn busy_queues(&self, broker: BrokerId, node_id: &str, limit: usize) -> Option<Vec<QueueKey>> {
        let queues = self.0.read().await;
        queues.source(broker, node_id).map(|source| queues.grid.busy_queues(source.id, limit))
    }

    /// Commits a read together with its time. Returns whether it found that a backlog's queue is gone.
    pub async fn write(
        &mut self,
        cluster: &OwnedCluster,
        broker: BrokerId,
        run: &BrokerRun,
        scrape: Scrape,
        is_new_run: bool,
    ) -> Result<bool> {
        let records = cluster.records.borrow().clone();
        let serving = serving_brokers(&records);
        // A slow read may arrive after its broker has been replaced, and must not undo that.
        let Some(record) = records.iter().find(|record| record.id == broker && serving.contains(&broker))
        else {
            return Ok(false);
        };
        let (now, node_id, kind) = (Utc::now(), run.node_id.clone(), scrape.kind);
        let known = self.0.read().await.source(broker, &node_id).cloned();
        let (id, swept_at) = match (known, kind) {
            (Some(known), ScrapeKind::Busy) => (known.id, known.swept_at),
            (Some(known), ScrapeKind::Sweep) => (known.id, now),
            (None, ScrapeKind::Sweep) => (cluster.context.store.source_next_id().await?, now),
            (None, ScrapeKind::Busy) => return Ok(false),
        };
        let mut queues = self.0.write().await;
        let replaced: Vec<SourceId> = (queues.sources.iter())
            .filter(|other| other.id != id && is_replaced(other, broker, &node_id, &serving))
            .map(|other| other.id)
            .collect();

        let losses = if is_new_run {
            queues.missing_since(broker, run, id, &replaced, &scrape, cluster)
        } else {
            Vec::new()
        };
        if is_new_run {
            queues.grid.start_run(id);
        }
        let changes = queues.grid.apply(id, &node_id, scrape, &replaced);
        let totals = queues.grid.totals(id);
        let source = Source {
            id,
            broker_id: Some(broker),
            broker_name: record.name(),
            node_id,
            read_at: now,
            swept_at,
            totals,
        };
        queues.sources.retain(|known| known.id != id && !replaced.contains(&known.id));
        queues.sources.push(source.clone());
        let queues = queues.downgrade();

        let write = cluster.fenced().await?;
        write.source_put(&source).await?;
        write.source_delete(&replaced).await?;
        let departed = write.history_departed(&changes).await?;
        write.grid_write(&queues.grid, &changes).await?;
        write.loss_append(&losses).await?;
        let settings = &cluster.settings();
        let read = SourceRead { source: &source, broker, kind, run_started_at: run.started_at, settings };
        write.history_write(&read, &changes, &departed).await?;
        write.broker_listing_fault_put(broker, None).await?;
        write.commit().await?;
        if !losses.is_empty() {
            cluster.ledger_news.grew();
        }

        if changes.is_empty() {
            cluster.announcer.state_written();
        } else {
            cluster.announcer.queues_written();
        }
        Ok(queues.grid.has_vanished_backlog(id))
    }
}

impl Queues {
    fn source(&self, broker: BrokerId, node_id: &str) -> Option<&Source> {
        self.sources.iter().find(|source| source.broker_id == Some(broker) && source.node_id == node_id)
    }
}

/// A node's figures come from the brokers that serve it. A node whose URL now answers as another
/// stays listed, unless it held nothing.
fn is_replaced(source: &Source, broker: BrokerId, node_id: &str, serving: &[BrokerId]) -> bool {
    if source.node_id == node_id {
        source.broker_id.is_none_or(|its_broker| !serving.contains(&its_broker))
    } else {
        source.broker_id == Some(broker) && source.totals.message_count == 0
    }
}
