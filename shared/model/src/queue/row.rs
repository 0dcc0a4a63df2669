//! A row of the grid: stored cells, joined with what the topology says of their freshness.

use chrono::{DateTime, Utc};
use serde::Serialize;
use utoipa::ToSchema;

use super::rollup::is_counted;
use super::{Cell, Freshness, QueueKey, QueueReading, Rollup, RoutingType};
use crate::id::SourceId;
use crate::topology::{Coverage, Topology};

#[derive(Debug, Clone)]
pub struct StoredQueue {
    pub key: QueueKey,
    pub cells: Vec<(SourceId, Cell)>,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct QueueRow {
    pub name: String,
    pub address: String,
    pub routing_type: RoutingType,
    #[serde(flatten)]
    pub totals: Rollup,
    /// The part of `messageCount` that comes from stale cells.
    pub stale_message_count: i64,
    /// Some cell is stale.
    pub stale: bool,
    pub nodes_present: usize,
    /// Includes nodes that have not been read or registered; `coverage` names them.
    pub nodes_total: usize,
    /// A cell for each node that has the queue; two for a node with a split brain.
    pub nodes: Vec<QueueCell>,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct QueueCell {
    /// The node's id.
    pub node: String,
    pub node_name: String,
    /// The broker that the figures were read from.
    pub broker_name: String,
    #[serde(flatten)]
    pub reading: QueueReading,
    pub in_rate: Option<f32>,
    pub out_rate: Option<f32>,
    pub stale: bool,
    /// False for the shallower side of a split brain, which totals leave out.
    pub counted: bool,
    /// The figures are at least this recent.
    pub as_of: DateTime<Utc>,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct QueuePage {
    pub items: Vec<QueueRow>,
    #[schema(required)]
    pub next_cursor: Option<String>,
    /// How many rows match, over all pages.
    pub total: i64,
    pub coverage: Coverage,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct QueueDetail {
    pub queue: QueueRow,
    pub coverage: Coverage,
}

impl QueueRow {
    /// `None` if the queue was only on nodes that have been dismissed.
    pub fn new(stored: StoredQueue, topology: &Topology) -> Option<Self> {
        let depths =
            topology.nodes.iter().flat_map(|node| node.depths.iter().map(move |depth| (node, depth)));
        let placed: Vec<_> = depths
            .filter_map(|(node, depth)| {
                let (_, cell) = stored.cells.iter().find(|(source, _)| *source == depth.source)?;
                Some((node, depth, cell))
            })
            .collect();
        if placed.is_empty() {
            return None;
        }
        let by_node: Vec<_> = placed.iter().map(|(node, _, cell)| (node.id.as_str(), *cell)).collect();
        let nodes: Vec<_> = (placed.iter().enumerate())
            .map(|(index, (node, depth, cell))| {
                let (as_of, is_behind) = match cell.freshness {
                    Freshness::Watched => (depth.read_at, false),
                    Freshness::Swept => (depth.swept_at, depth.sweep_overdue),
                    Freshness::Missing => (depth.swept_at, true),
                };
                QueueCell {
                    node: node.id.clone(),
                    node_name: node.name.clone(),
                    broker_name: depth.broker_name.clone(),
                    reading: cell.reading,
                    in_rate: cell.rates.map(|rates| rates.incoming),
                    out_rate: cell.rates.map(|rates| rates.outgoing),
                    stale: depth.stale || is_behind,
                    counted: is_counted(&by_node, index),
                    as_of,
                }
            })
            .collect();
        let stale =
            nodes.iter().filter(|cell| cell.stale && cell.counted).map(|cell| cell.reading.message_count);
        // A stale node's messages are still there, but its traffic is not known to be.
        let fresh: Vec<_> =
            by_node.iter().zip(&nodes).filter(|(_, cell)| !cell.stale).map(|(cell, _)| *cell).collect();
        let current = (!fresh.is_empty()).then(|| Rollup::of(&fresh));
        let (in_rate, out_rate) = current.map_or((None, None), |current| (current.in_rate, current.out_rate));
        Some(Self {
            totals: Rollup { in_rate, out_rate, ..Rollup::of(&by_node) },
            stale_message_count: stale.fold(0, i64::saturating_add),
            stale: nodes.iter().any(|cell| cell.stale),
            nodes_present: nodes.iter().filter(|cell| cell.counted).count(),
            nodes_total: topology.nodes_total(),
            nodes,
            name: stored.key.name,
            address: stored.key.address,
            routing_type: stored.key.routing_type,
        })
    }
}
