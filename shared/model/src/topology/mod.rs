//! A cluster as the operator sees it, derived from stored facts and the time of asking.
//!
//! Nothing derived is stored, so when polling stops the picture turns stale by itself.

mod assemble;
mod capability;
mod coverage;
mod discovery;
mod health;
mod serving;
mod sites;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub(crate) use self::assemble::is_overdue;
pub use self::capability::{BrokerCapability, Capability, CapabilityName, CapabilityState, capabilities};
pub use self::coverage::{Coverage, NodeCoverage};
pub use self::discovery::{Sighting, UnregisteredBroker, unregistered_brokers};
pub use self::health::{ClusterSummary, Health, Problem, ProblemKind, is_monitored, problems};
pub use self::serving::serving_brokers;
pub use self::sites::Site;
use crate::broker::{BrokerUrl, Gauges, Phase, Role};
use crate::fault::Fault;
use crate::id::{BrokerId, SourceId};
use crate::queue::SourceTotals;

/// With fewer, a backup cannot tell a dead primary from a broken network.
pub(crate) const PRIMARIES_FOR_A_VOTE: usize = 3;

#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Topology {
    pub nodes: Vec<Node>,
    /// The worst of the nodes'.
    pub split_brain: SplitBrain,
    /// Members that the brokers report but nobody has confirmed. They are never contacted.
    pub unregistered: Vec<UnregisteredBroker>,
    /// The latest poll. Null until the first.
    pub polled_at: Option<DateTime<Utc>>,
}

/// Two brokers of one node active in one poll cycle is suspected; in two running, critical.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum SplitBrain {
    None,
    Suspected,
    Critical,
}

/// A primary and its backups.
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Node {
    /// The brokers' node id, or the broker's id until it has reported one.
    pub id: String,
    /// Unique within the cluster.
    pub name: String,
    pub state: NodeState,
    pub split_brain: SplitBrain,
    pub replication: Replication,
    pub brokers: Vec<BrokerStatus>,
    /// Queue totals: none before the first sweep, and one for each side in a split brain.
    pub depths: Vec<NodeDepth>,
    /// When it was last seen serving.
    pub last_seen_at: Option<DateTime<Utc>>,
    /// Whether `DELETE …/nodes/{nodeId}` may forget it: none of its brokers answers, or is still declared.
    pub dismissable: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum NodeState {
    Live,
    Starting,
    /// None of its brokers is active or can be reached.
    Down,
    /// Its URL now answers as another node, or is no longer declared. It is listed as last seen until dismissed.
    Gone,
    /// A backup that has not found a primary. It holds no queues.
    Unpaired,
    /// It may be live, but Brokerdeck cannot see it.
    Unknown,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Replication {
    /// No HA policy.
    None,
    InSync,
    NotInSync,
    SharedStore,
    Unknown,
}

#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct BrokerStatus {
    pub id: BrokerId,
    pub url: BrokerUrl,
    /// The broker's own name, or its address until it has answered.
    pub name: String,
    pub state: BrokerCondition,
    pub role: Role,
    pub ha_policy: Option<String>,
    pub version: Option<String>,
    pub started_at: Option<DateTime<Utc>>,
    pub answered_at: Option<DateTime<Utc>>,
    /// Why it does not answer.
    pub fault: Option<Fault>,
    /// Why its queues cannot be read although it answers.
    pub listing_fault: Option<Fault>,
    /// Another URL of this same broker, through which its queues are read.
    pub duplicate_of: Option<BrokerId>,
    /// The `Origin` header that it last accepted.
    pub origin: Option<String>,
    /// Null unless it is answering.
    pub gauges: Option<Gauges>,
    /// When discovery stopped listing it.
    pub absent_since: Option<DateTime<Utc>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum BrokerCondition {
    Active,
    Standby,
    Starting,
    Unreachable,
    /// It turned down our credentials, Origin or role.
    Refused,
    /// Not polled yet, or not lately.
    Unknown,
}

impl From<Phase> for BrokerCondition {
    fn from(phase: Phase) -> Self {
        match phase {
            Phase::Active => Self::Active,
            Phase::Standby => Self::Standby,
            Phase::Activating => Self::Starting,
        }
    }
}

/// What one broker of a node held when its queues were last read.
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct NodeDepth {
    #[serde(skip)]
    pub source: SourceId,
    pub broker_id: Option<BrokerId>,
    pub broker_name: String,
    #[serde(flatten)]
    pub totals: SourceTotals,
    pub stale: bool,
    /// The latest read of its busy queues.
    pub read_at: DateTime<Utc>,
    /// The latest complete read of all its queues.
    pub swept_at: DateTime<Utc>,
    /// Sweeps have stopped succeeding, so its quiet queues are stale even if the busy ones are not.
    pub sweep_overdue: bool,
}

impl Topology {
    /// The nodes that can hold queues.
    pub fn queue_nodes(&self) -> impl Iterator<Item = &Node> {
        self.nodes.iter().filter(|node| node.state != NodeState::Unpaired)
    }

    /// Includes live nodes that nobody has registered, so that "1 of 1" never hides a second.
    pub fn nodes_total(&self) -> usize {
        let unregistered =
            self.unregistered.iter().filter(|broker| broker.live).map(|broker| &broker.node_id);
        self.queue_nodes().map(|node| &node.id).chain(unregistered).collect::<BTreeSet<_>>().len()
    }

    pub fn brokers(&self) -> impl Iterator<Item = &BrokerStatus> {
        self.nodes.iter().flat_map(|node| &node.brokers)
    }

    /// The same picture without the figures and times that move on every poll.
    pub fn shape(&self) -> Self {
        let mut shape = Self { polled_at: None, ..self.clone() };
        for node in &mut shape.nodes {
            node.last_seen_at = None;
            for broker in &mut node.brokers {
                (broker.started_at, broker.answered_at, broker.gauges) = (None, None, None);
            }
            for depth in &mut node.depths {
                depth.totals = SourceTotals::default();
                (depth.read_at, depth.swept_at) = Default::default();
            }
        }
        shape
    }
}

impl Node {
    pub fn fails_over_by_vote(&self) -> bool {
        let votes =
            |policy: &str| policy.contains("quorum voting") || matches!(policy, "Replicated" | "Replica");
        self.brokers.iter().any(|broker| broker.ha_policy.as_deref().is_some_and(votes))
    }

    /// The sides of a split brain start as copies, so only the deeper one counts towards totals.
    pub fn counted_depth(&self) -> Option<&NodeDepth> {
        self.depths.iter().max_by_key(|depth| depth.totals.message_count)
    }

    pub fn serving_gauges(&self) -> Option<Gauges> {
        let counted = self.counted_depth().and_then(|depth| depth.broker_id);
        let active = self.brokers.iter().filter(|broker| broker.state == BrokerCondition::Active);
        active.min_by_key(|broker| Some(broker.id) != counted)?.gauges
    }

    /// The fault that best explains why this node is not read.
    pub fn fault(&self) -> Option<&Fault> {
        let listing = self.brokers.iter().find_map(|broker| broker.listing_fault.as_ref());
        let polling = self.brokers.iter().find_map(|broker| broker.fault.as_ref());
        if self.state == NodeState::Live { listing } else { polling }
    }
}
