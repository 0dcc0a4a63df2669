//! A finding. It is stored as JSON, so a field added later must have a default, and a kind never changes its name.

use std::cmp::Reverse;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::fault::Fix;
use crate::queue::QueueKey;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Severity {
    Info,
    Warning,
    Critical,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Category {
    Cluster,
    Producers,
    Queue,
    Loss,
    /// Nothing is wrong yet, but the set-up allows it.
    Risk,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum FindingKind {
    SplitBrain,
    NodeDown,
    /// Brokerdeck cannot read a node or its queues.
    NodeUnseen,
    NodeStarting,
    NodeGone,
    BrokerFault,
    ReplicaOutOfSync,
    /// Some of the cluster's brokers are not registered, or cannot be found.
    BrokersMissing,
    NotMonitored,
    BridgeDown,
    ForwardBacklog,
    MirrorBacklog,
    DiskFilling,
    ClockSkew,
    DiskFull,
    GlobalLimit,
    AddressLimit,
    PageLimit,
    Paging,
    NoConsumer,
    Paused,
    Stranded,
    SelectorMismatch,
    StalledConsumer,
    /// It has consumers, and none is given its messages.
    NotDelivering,
    /// Many of its messages go to the dead-letter queue.
    DeadLettering,
    FallingBehind,
    Draining,
    DeadLetters,
    TooLittleData,
    MessagesLost,
    NoDeadLetterAddress,
    EndlessRedelivery,
    RedistributionOff,
    LonePair,
    PersistenceOff,
    SecurityOff,
    VersionsDiffer,
    SettingsDiffer,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    /// The same for as long as its kind and subject are, within one cluster.
    pub id: String,
    pub kind: FindingKind,
    pub category: Category,
    pub severity: Severity,
    /// One sentence.
    pub summary: String,
    pub evidence: Vec<Evidence>,
    /// It has been so at least since then.
    pub since: DateTime<Utc>,
    /// It cannot be checked now, so this is what was last seen.
    pub stale: bool,
    pub node_id: Option<String>,
    pub node_name: Option<String>,
    pub address: Option<String>,
    pub queue: Option<QueueKey>,
    /// How many messages its queue holds.
    pub message_count: Option<i64>,
    /// The finding that tells this one's story too. It is then no incident of its own.
    pub part_of: Option<String>,
    pub remedy: Option<Remedy>,
    pub accepted: Option<Acceptance>,
}

/// One fact behind a finding, as text.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Evidence {
    pub label: String,
    pub value: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Remedy {
    pub text: String,
    pub action: Option<RemedyAction>,
    pub config: Option<Fix>,
}

/// Something that Brokerdeck can do, on the finding's queue and node.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum RemedyAction {
    ResumeQueue,
    BrowseMessages,
    /// Closing only a Core consumer would leave its messages in flight.
    CloseSession {
        #[serde(rename = "sessionId")]
        session_id: String,
    },
    OpenConsumers,
    OpenDeadLetters,
    OpenTopology,
    OpenLosses,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Acceptance {
    pub reason: String,
    pub by: String,
    pub at: DateTime<Utc>,
}

impl FindingKind {
    /// Such as `noConsumer`.
    pub fn name(self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().to_owned()
    }

    pub fn category(self) -> Category {
        use FindingKind::*;
        match self {
            SplitBrain | NodeDown | NodeUnseen | NodeStarting | NodeGone | BrokerFault | ReplicaOutOfSync
            | BrokersMissing | NotMonitored | BridgeDown | ForwardBacklog | MirrorBacklog | DiskFilling
            | ClockSkew => Category::Cluster,
            DiskFull | GlobalLimit | AddressLimit | PageLimit | Paging => Category::Producers,
            NoConsumer | Paused | Stranded | SelectorMismatch | StalledConsumer | NotDelivering
            | DeadLettering | FallingBehind | Draining | DeadLetters | TooLittleData => Category::Queue,
            MessagesLost => Category::Loss,
            NoDeadLetterAddress | EndlessRedelivery | RedistributionOff | LonePair | PersistenceOff
            | SecurityOff | VersionsDiffer | SettingsDiffer => Category::Risk,
        }
    }
}

impl Finding {
    /// Worst first: incidents, then the rest. Of equal weight, the oldest first.
    pub(super) fn rank(&self) -> (bool, Reverse<i16>, DateTime<Utc>, &str) {
        (!self.is_incident(), Reverse(self.weight()), self.since, &self.id)
    }

    /// By severity, then whether it is fresh, then how much it reaches, then the digits of its backlog, which change seldom enough for a list to stay still.
    pub fn weight(&self) -> i16 {
        let digits = self.message_count.and_then(i64::checked_ilog10).unwrap_or(0);
        self.severity as i16 * 1000 - i16::from(self.stale) * 500 - self.category as i16 * 100 + digits as i16
    }

    /// Someone should act on it now.
    pub fn is_incident(&self) -> bool {
        self.severity > Severity::Info
            && self.category != Category::Risk
            && self.part_of.is_none()
            && self.accepted.is_none()
    }
}
