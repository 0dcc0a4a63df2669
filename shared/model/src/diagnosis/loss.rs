//! Messages that left a broker without being processed.

use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::finding::Remedy;
use crate::broker::fixes;
use crate::text::count;

/// Losses are a finding for this long, and those of one subject share an entry for as long.
pub const RECENT_LOSS: TimeDelta = TimeDelta::hours(1);

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum LossKind {
    /// Sent to an address with no queue.
    Unrouted,
    /// Expired with no expiry queue.
    Expired,
    /// Given up on with no dead-letter queue.
    Killed,
    /// Missing when their node came back.
    Restart,
}

/// It is stored as JSON, so a field added later must have a default.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Loss {
    pub kind: LossKind,
    pub node_id: String,
    pub node_name: String,
    /// Null for the remainder of a restart that emptied many queues.
    pub address: Option<String>,
    pub queue: Option<String>,
    pub count: i64,
    pub estimated: bool,
    /// They were lost at some time between these two.
    pub from: DateTime<Utc>,
    pub to: DateTime<Utc>,
    /// When the broker started, by its own clock. With `counter`, it lets the next owner go on counting.
    pub broker_started_at: Option<DateTime<Utc>>,
    /// The broker's own count, up to and including these.
    pub counter: Option<i64>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct LossEntry {
    pub id: i64,
    #[serde(flatten)]
    pub loss: Loss,
    pub summary: String,
    pub remedy: Remedy,
}

#[derive(Debug, Default, Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct LossQuery {
    pub kind: Option<LossKind>,
    /// From 1 to 1,000; 100 by default.
    pub limit: Option<u32>,
    pub cursor: Option<String>,
}

impl Loss {
    pub fn entry(self, id: i64) -> LossEntry {
        LossEntry { id, summary: self.summary(), remedy: self.remedy(), loss: self }
    }

    /// What its counter counts: its queue, or else its address.
    pub fn subject(&self) -> &str {
        self.queue.as_deref().or(self.address.as_deref()).unwrap_or("other queues")
    }

    pub(super) fn summary(&self) -> String {
        let (subject, node) = (self.subject(), &self.node_name);
        let messages =
            format!("{}{}", if self.estimated { "About " } else { "" }, count(self.count, "message"));
        let were = if self.count == 1 { "was" } else { "were" };
        match self.kind {
            LossKind::Unrouted => format!(
                "{messages} sent to {subject} {were} discarded as unrouted on {node}, since it had no queue."
            ),
            LossKind::Expired => {
                format!("{messages} expired from {subject} on {node}, with no expiry queue to go to.")
            }
            LossKind::Killed => format!(
                "{messages} of {subject} on {node} {were} given up on with no dead-letter queue to go to, or removed by an operator."
            ),
            LossKind::Restart => format!("{messages} of {subject} {were} missing when {node} came back."),
        }
    }

    pub(super) fn remedy(&self) -> Remedy {
        let setting = |elements| fixes::address_setting(self.address.as_deref().unwrap_or("#"), elements);
        let (text, config) = match self.kind {
            LossKind::Unrouted => (
                "Create the queue or a durable subscription before producers send, or keep such messages as dead letters.",
                setting(&[("send-to-dla-on-no-route", "true"), ("dead-letter-address", "DLQ")]),
            ),
            LossKind::Expired => (
                "Give the address an expiry address that has a queue.",
                setting(&[("expiry-address", "ExpiryQueue"), ("auto-create-expiry-resources", "true")]),
            ),
            LossKind::Killed => (
                "Give the address a dead-letter address that has a queue. The audit trail shows removals made here.",
                setting(&[("dead-letter-address", "DLQ"), ("auto-create-dead-letter-resources", "true")]),
            ),
            LossKind::Restart => (
                "A message survives only if it is sent as durable, to a durable queue, on a broker that keeps its data directory.",
                fixes::core_setting("persistence-enabled", "true"),
            ),
        };
        Remedy { text: text.into(), action: None, config: Some(config) }
    }
}
