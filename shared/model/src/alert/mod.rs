//! Alerts: rules, what they match, and what is remembered and said about it.
//!
//! An alert changes state only on figures that are known. Anything else leaves it as it is, and marks it.

mod figures;
mod judge;
mod listing;
mod machine;
mod notify;
mod rule;
mod silence;
#[cfg(test)]
mod tests;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use url::form_urlencoded::Serializer;
use utoipa::ToSchema;

pub use self::judge::{AlertMatch, Observed};
pub use self::listing::{
    AlertHistoryQuery, AlertOverflow, AlertPage, AlertQuery, AlertSelection, ClusterMatches, RulePreview,
    RulePreviewQuery,
};
pub use self::machine::{AlertTiming, Group, GroupState, Tracked};
pub use self::notify::Audience;
pub use self::rule::{AlertCondition, AlertMetric, AlertRule, AlertScope, Comparison, RuleDefinition};
pub use self::silence::{NewSilence, Silence};
use crate::diagnosis::{FindingKind, Severity};
use crate::id::{AlertId, AlertRuleId, CaptureId, ClusterId, SilenceId};
use crate::queue::{QueueKey, RoutingType};

/// It is stored as JSON, so a field added later must have a default.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Alert {
    pub id: AlertId,
    pub cluster_id: ClusterId,
    pub cluster_name: String,
    pub rule_id: AlertRuleId,
    pub rule_name: String,
    pub state: AlertState,
    pub severity: Severity,
    pub subject: AlertSubject,
    /// One sentence, from when the condition was last seen to hold.
    pub summary: String,
    /// How many messages its queue held then.
    pub message_count: Option<i64>,
    /// When the condition was first seen.
    pub since: DateTime<Utc>,
    pub fired_at: Option<DateTime<Utc>>,
    /// When it was first handed to a channel.
    pub notified_at: Option<DateTime<Utc>>,
    /// The condition stopped holding then. The alert resolves if that lasts.
    pub clear_since: Option<DateTime<Utc>>,
    /// Why it cannot be judged now. Until it can, it neither fires nor resolves.
    pub missing_data: Option<String>,
    pub resolved_at: Option<DateTime<Utc>>,
    pub ending: Option<AlertEnding>,
    pub acknowledgement: Option<Acknowledgement>,
    /// Of the silences that cover it, the one that lasts longest.
    pub silence: Option<SilenceMark>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum AlertState {
    Firing,
    Pending,
    Resolved,
}

/// Why an alert ended. Only `recovered` says that the condition stopped holding by itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum AlertEnding {
    Recovered,
    QueueDeleted,
    NodeRemoved,
    FindingAccepted,
    ExpectationDeleted,
    RuleEdited,
    RuleDisabled,
    RuleDeleted,
    /// The cluster has moved to an environment that the rule is not for.
    OutOfScope,
    ClusterRemoved,
    ClusterRetired,
}

/// What an alert is about.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct AlertSubject {
    /// Opaque. A rule has one open alert for each key in a cluster.
    pub key: String,
    /// Of the queue, address, node or cluster.
    pub name: String,
    pub queue: Option<QueueKey>,
    pub address: Option<String>,
    pub node_id: Option<String>,
    pub node_name: Option<String>,
    pub finding_kind: Option<FindingKind>,
    pub expectation_id: Option<CaptureId>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Acknowledgement {
    pub by: String,
    pub at: DateTime<Utc>,
    pub note: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct SilenceMark {
    pub id: SilenceId,
    pub ends_at: DateTime<Utc>,
    pub by: String,
    pub reason: String,
}

impl Alert {
    /// Lowest is worst: by severity, then by the digits of its backlog, which change seldom enough for a list to stay still.
    fn rank(&self) -> (i8, i64, DateTime<Utc>) {
        let digits = self.message_count.and_then(i64::checked_ilog10).unwrap_or(0);
        (-(self.severity as i8), -i64::from(digits), self.since)
    }
}

impl AlertEnding {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::Recovered => "It recovered.",
            Self::QueueDeleted => "The queue was deleted.",
            Self::NodeRemoved => "The node was dismissed or removed.",
            Self::FindingAccepted => "The finding was accepted.",
            Self::ExpectationDeleted => "The expectation was deleted.",
            Self::RuleEdited => "The rule was edited, and no longer matches.",
            Self::RuleDisabled => "The rule was turned off.",
            Self::RuleDeleted => "The rule was deleted.",
            Self::OutOfScope => "The cluster left the rule's environment.",
            Self::ClusterRemoved => "The cluster was removed.",
            Self::ClusterRetired => "The cluster left the clusters file.",
        }
    }
}

impl AlertSubject {
    /// What queue patterns are tried on.
    fn queue_name(&self) -> Option<&str> {
        self.queue.as_ref().map(|queue| queue.name.as_str()).or(self.address.as_deref())
    }

    /// The console's page with the evidence.
    fn path(&self, cluster: ClusterId) -> String {
        let query = |pairs: &[(&str, &str)]| Serializer::new(String::new()).extend_pairs(pairs).finish();
        match (&self.queue, &self.node_id) {
            (Some(QueueKey { name, address, routing_type }), _) => {
                let routing = if *routing_type == RoutingType::Anycast { "ANYCAST" } else { "MULTICAST" };
                let key = query(&[("name", name), ("address", address), ("routingType", routing)]);
                format!("/clusters/{cluster}/queues/detail?{key}")
            }
            _ if let Some(id) = self.expectation_id => format!("/clusters/{cluster}/tracing/{id}"),
            _ if self.finding_kind.is_some() => {
                format!("/clusters/{cluster}/findings?{}", query(&[("open", &self.key)]))
            }
            (_, Some(node)) => format!("/clusters/{cluster}/topology?{}", query(&[("node", node)])),
            _ => format!("/clusters/{cluster}"),
        }
    }
}
