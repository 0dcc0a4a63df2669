//! One loop for each broker, which asks it for evidence while its queues are being read.

use brokerdeck_model::cluster::ClusterFacts;
use brokerdeck_model::diagnosis::{Diagnostician, Loss};
use brokerdeck_model::fault::Fault;
use brokerdeck_model::topology::{Node, Topology};
use brokerdeck_store::Result;
use chrono::{DateTime, Utc};
use tokio::sync::Mutex;

use crate::cluster::{OwnedBroker, OwnedCluster};

pub(super) async fn gather(
    cluster: &OwnedCluster,
    broker: &OwnedBroker,
    diagnostician: &Mutex<Diagnostician>,
) -> Result<()> {
    // The facts are read again after every poll, so they also serve as the clock.
    let mut facts = cluster.facts.subscribe();
    let mut last: Option<(DateTime<Utc>, DateTime<Utc>)> = None;
    while facts.changed().await.is_ok() {
        let spell = cluster
            .records
            .borrow()
            .iter()
            .find(|record| record.id == broker.id)
            .and_then(|record| record.state.active);
        let (Some(spell), Some(interval)) = (spell, cluster.settings().evidence_interval()) else { continue };
        let is_due =
            last.is_none_or(|(since, asked_at)| since != spell.since || Utc::now() - asked_at >= interval);
        if !is_due {
            continue;
        }
        let Some(node) = cluster.examine(diagnostician, |_, facts, _| node_of(broker, facts)).await else {
            continue;
        };
        last = Some((spell.since, Utc::now()));
        match ask(cluster, broker, diagnostician).await {
            Ok(losses) if losses.is_empty() => {}
            Ok(losses) => {
                let write = cluster.fenced().await?;
                write.loss_append(&losses).await?;
                write.commit().await?;
                cluster.ledger_news.grew();
            }
            Err(fault) => diagnostician.lock().await.record_fault(&node, fault),
        }
    }
    Ok(())
}

async fn ask(
    cluster: &OwnedCluster,
    broker: &OwnedBroker,
    diagnostician: &Mutex<Diagnostician>,
) -> std::result::Result<Vec<Loss>, Fault> {
    let setup = broker.client.read_setup().await?;
    let inquiry = cluster.examine(diagnostician, |diagnostician, facts, grid| {
        // The grid's counters must be those of this run.
        let is_current =
            |node: &Node| node.counted_depth().is_some_and(|depth| Some(depth.swept_at) >= setup.up_since);
        node_of(broker, facts).filter(is_current).map(|node| diagnostician.inquiry(&node, &setup, grid))
    });
    let Some(inquiry) = inquiry.await else { return Ok(Vec::new()) };
    let mut evidence = broker.client.read_evidence(setup, inquiry).await?;
    cluster.name_pods(&mut evidence.holders).await?;
    let losses = cluster.examine(diagnostician, |diagnostician, facts, grid| {
        Some(diagnostician.record(&node_of(broker, facts)?, evidence, grid))
    });
    Ok(losses.await.unwrap_or_default())
}

/// The node whose counted figures are this broker's, if they are fresh.
fn node_of(broker: &OwnedBroker, facts: &ClusterFacts) -> Option<Node> {
    let is_its = |node: &Node| {
        node.counted_depth().is_some_and(|depth| depth.broker_id == Some(broker.id) && !depth.stale)
    };
    Topology::assemble(facts, Utc::now()).nodes.into_iter().find(is_its)
}
