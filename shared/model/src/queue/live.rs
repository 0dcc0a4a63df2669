//! A queue read from its brokers on request, with what listings leave out.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{QueueKey, QueueReading};
use crate::fault::Fault;

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct LiveQueue {
    /// One for each serving broker, and one with a `fault` for each node that has none.
    pub nodes: Vec<LiveQueueNode>,
    /// An answer is shared by all viewers for a few seconds.
    pub read_at: DateTime<Utc>,
}

/// With neither `queue` nor `fault`, the node answered and has no such queue.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct LiveQueueNode {
    pub node: String,
    pub node_name: String,
    pub broker_name: Option<String>,
    pub queue: Option<QueueProperties>,
    pub fault: Option<Fault>,
}

/// A null field is not set, or has no limit.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct QueueProperties {
    #[serde(flatten)]
    pub reading: QueueReading,
    pub size_bytes: Option<i64>,
    /// Null when no message is waiting in memory.
    pub oldest_message_age_ms: Option<i64>,
    pub filter: Option<String>,
    pub dead_letter_address: Option<String>,
    pub expiry_address: Option<String>,
    pub max_consumers: Option<i64>,
    pub ring_size: Option<i64>,
    pub last_value_key: Option<String>,
    pub enabled: Option<bool>,
    pub exclusive: Option<bool>,
    pub purge_on_no_consumers: Option<bool>,
    /// Declared in `broker.xml`.
    pub configuration_managed: Option<bool>,
}

/// Asks for the next read to happen now. Requests that arrive together share one read.
#[derive(Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct QueueRefresh {
    /// Queues to read even if they are not busy. With none, every queue is swept.
    #[serde(default)]
    pub queues: Vec<QueueKey>,
}
