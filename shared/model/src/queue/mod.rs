//! Queues: what brokers report, what is stored, and the rows that the grid shows.

mod definition;
mod export;
mod grid;
mod live;
mod query;
mod rate;
mod rollup;
mod row;
#[cfg(test)]
mod tests;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

pub use self::definition::{NewQueue, QueueDefinition, QueueDeletion, QueueOptions, QueuePatch, QueueTarget};
pub use self::export::{ExportedQueues, QueueExport, QueuePatterns};
pub use self::grid::{Grid, GridChanges, Sample, Scrape, ScrapeKind};
pub use self::live::{LiveQueue, LiveQueueNode, QueueProperties, QueueRefresh};
pub use self::query::{QueueCursor, QueueFilter, QueueQuery, QueueSearch, QueueSort, SortField};
pub use self::rate::Rates;
pub use self::rollup::Rollup;
pub use self::row::{QueueCell, QueueDetail, QueuePage, QueueRow, StoredQueue};
use crate::id::{BrokerId, SourceId};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "UPPERCASE")]
pub enum RoutingType {
    #[serde(alias = "anycast")]
    Anycast,
    #[serde(alias = "multicast")]
    Multicast,
}

/// What makes queues on different nodes the same row.
#[derive(
    Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema, IntoParams,
)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct QueueKey {
    pub name: String,
    pub address: String,
    pub routing_type: RoutingType,
}

/// One queue on one broker, as the broker reported it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct QueueReading {
    /// Includes messages in flight, scheduled and paged.
    pub message_count: i64,
    pub delivering_count: i64,
    pub scheduled_count: i64,
    pub consumer_count: i64,
    /// This and the next three count from the broker's start.
    pub messages_added: i64,
    pub messages_acknowledged: i64,
    pub messages_expired: i64,
    /// Dead-lettered or removed by an operator.
    pub messages_killed: i64,
    pub durable: bool,
    pub paused: bool,
    pub temporary: bool,
    /// The broker's own, such as a store-and-forward queue.
    pub internal: bool,
}

/// Which of its source's times a cell is as fresh as. It spares stamping every row on every read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Freshness {
    /// Read by the last sweep.
    Swept,
    /// Also read by the last busy tick.
    Watched,
    /// The broker no longer knows it; the next sweep will remove it.
    Missing,
}

/// One queue on one broker, as stored.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Cell {
    pub reading: QueueReading,
    pub rates: Option<Rates>,
    pub freshness: Freshness,
}

/// The queues read from one broker while it served one node. They outlive the broker's answers,
/// until another broker of that node is swept or the operator dismisses the node.
#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Source {
    pub id: SourceId,
    /// `None` once the broker has been removed.
    pub broker_id: Option<BrokerId>,
    pub broker_name: String,
    pub node_id: String,
    pub read_at: DateTime<Utc>,
    pub swept_at: DateTime<Utc>,
    pub totals: SourceTotals,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct SourceTotals {
    pub queue_count: i64,
    pub message_count: i64,
    pub consumer_count: i64,
}
