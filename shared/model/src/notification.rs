//! What one rule has to say about one cluster. It waits in the outbox as JSON, so a field added later must have a
//! default.

use std::cmp::Reverse;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use uuid::Uuid;

use crate::diagnosis::Severity;
use crate::id::ClusterId;

/// Of the firing alerts, and again of the resolved, a delivery keeps this many.
pub const MAX_KEPT_ALERTS: usize = 1000;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Notification {
    pub cluster_id: ClusterId,
    pub cluster_name: String,
    pub rule_id: Uuid,
    pub rule_name: String,
    /// Stable for a rule and cluster. A channel gets one group's notifications in order.
    pub group_key: String,
    pub severity: Severity,
    /// All that fire now and are not silenced, worst first. With none, the group is closed in every channel.
    pub firing: Vec<NotifiedAlert>,
    /// Since the last notification.
    pub resolved: Vec<NotifiedAlert>,
    /// The console's path to the evidence, already escaped. The public URL is put in front at delivery.
    pub path: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct NotifiedAlert {
    /// The same from firing to resolution.
    pub id: String,
    /// The name of the queue or node.
    pub subject: String,
    pub queue: Option<String>,
    pub node: Option<String>,
    pub summary: String,
    pub severity: Severity,
    pub since: DateTime<Utc>,
    pub resolved_at: Option<DateTime<Utc>>,
    pub path: String,
}

impl Notification {
    /// The most severe alerts of each list, otherwise in the order given.
    pub fn bounded(&self) -> Self {
        let mut bounded = self.clone();
        for alerts in [&mut bounded.firing, &mut bounded.resolved] {
            alerts.sort_by_key(|alert| Reverse(alert.severity));
            alerts.truncate(MAX_KEPT_ALERTS);
        }
        bounded
    }
}
