//! Which nodes a cross-node answer rests on, so that partial is never taken for complete.

use chrono::{DateTime, Utc};
use serde::Serialize;
use utoipa::ToSchema;

use super::{NodeState, SplitBrain, Topology};
use crate::fault::Fault;

#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Coverage {
    /// Every node is registered and freshly read.
    pub complete: bool,
    pub nodes: Vec<NodeCoverage>,
    /// Live nodes that are not registered, whose queues are missing.
    pub unregistered_nodes: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct NodeCoverage {
    pub id: String,
    pub name: String,
    pub state: NodeState,
    pub split_brain: SplitBrain,
    /// Its figures are old, or with `readAt` null, absent.
    pub stale: bool,
    /// The latest read of its busy queues.
    pub read_at: Option<DateTime<Utc>>,
    /// The latest complete read of all its queues.
    pub swept_at: Option<DateTime<Utc>>,
    pub fault: Option<Fault>,
}

impl Coverage {
    pub fn of(topology: &Topology) -> Self {
        let nodes: Vec<_> = (topology.queue_nodes())
            .map(|node| NodeCoverage {
                id: node.id.clone(),
                name: node.name.clone(),
                state: node.state,
                split_brain: node.split_brain,
                stale: node.depths.is_empty()
                    || node.depths.iter().any(|depth| depth.stale || depth.sweep_overdue),
                read_at: node.depths.iter().map(|depth| depth.read_at).min(),
                swept_at: node.depths.iter().map(|depth| depth.swept_at).min(),
                fault: node.fault().cloned(),
            })
            .collect();
        let unregistered_nodes = topology.unregistered.iter().filter(|broker| broker.live).count();
        let complete = !nodes.is_empty() && unregistered_nodes == 0 && nodes.iter().all(|node| !node.stale);
        Self { complete, nodes, unregistered_nodes }
    }
}
