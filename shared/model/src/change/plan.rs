//! What a worker found on each node, and the calls that it would make there.
//!
//! Applying follows the plan and does not look for more, so a node that was not counted is not changed.

use serde::{Deserialize, Serialize};

use super::report::{describe_left, describe_nodes, total_left};
use super::{BrokerChange, Impact, NodeResult, NodeStatus, Precision};
use crate::fault::{Fault, Result};
use crate::id::BrokerId;
use crate::message::{MessageAction, OriginNotes, Pick};
use crate::queue::QueueKey;
use crate::text::some_of;
use crate::topology::Site;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ChangePlan {
    pub nodes: Vec<NodePlan>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct NodePlan {
    /// `None` if the node has no serving broker.
    pub broker: Option<BrokerId>,
    pub result: NodeResult,
    pub precision: Precision,
    pub warnings: Vec<String>,
    /// The queue that is changed, as this node has it.
    pub queue: Option<QueueKey>,
    pub transfers: Vec<Transfer>,
    /// To be stored before any transfer.
    #[serde(default)]
    pub origins: Option<OriginNotes>,
}

/// One way out of a queue for some of its messages.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Transfer {
    pub way: Way,
    pub pick: Pick,
    /// Where they must then be seen to arrive.
    pub arrival: Option<Arrival>,
}

/// A run stores it, so a variant never changes its name.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Way {
    /// Straight into that queue, past filters, diverts and its siblings.
    MoveTo(String),
    /// The broker's own retry. It alone restores the address of a message for a wildcard subscription.
    RetryById,
    Delete,
    Expire,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Arrival {
    Queue(QueueKey),
    /// Any of its queues.
    Address(String),
}

impl NodePlan {
    pub fn new(site: &Site) -> Self {
        let result = NodeResult {
            node: site.node.clone(),
            node_name: site.node_name.clone(),
            status: NodeStatus::Planned,
            affected_count: Some(0),
            left: Vec::new(),
            note: None,
            fault: None,
        };
        let broker = site.broker.clone().ok();
        Self {
            broker,
            result,
            precision: Precision::Exact,
            warnings: Vec::new(),
            queue: None,
            transfers: Vec::new(),
            origins: None,
        }
    }

    pub fn skip(&mut self, why: impl Into<String>) {
        (self.result.status, self.result.note) = (NodeStatus::Skipped, Some(why.into()));
    }

    pub fn warn(&mut self, warning: impl Into<String>) {
        self.warnings.push(warning.into());
    }

    /// Nothing will be done on this node.
    pub fn refuse(&mut self, fault: Fault) {
        (self.result.affected_count, self.result.left, self.warnings) = (None, Vec::new(), Vec::new());
        self.result.fail(fault);
    }
}

impl ChangePlan {
    /// A refusal on a node that had no messages to change matters only if no other node can go ahead.
    pub fn new(mut nodes: Vec<NodePlan>) -> Self {
        if nodes.iter().any(|node| node.result.status == NodeStatus::Planned) {
            for node in nodes.iter_mut().filter(|node| node.result.status == NodeStatus::Skipped) {
                node.result.fault = None;
            }
        }
        Self { nodes }
    }

    /// Fails if no node can be changed.
    pub fn check(&self, change: &BrokerChange) -> Result<()> {
        self.check_or(|| change.needless())
    }

    /// `needless` says why no node has anything to do.
    pub(crate) fn check_or(&self, needless: impl FnOnce() -> Fault) -> Result<()> {
        if self.planned().next().is_some() {
            return Ok(());
        }
        let faults = self.nodes.iter().filter(|node| node.result.fault.is_some());
        let telling = faults.min_by_key(|node| node.result.status == NodeStatus::Unreachable);
        Err(telling.and_then(|node| node.result.named_fault()).unwrap_or_else(needless))
    }

    pub fn impact(&self) -> Impact {
        let nodes = Vec::from_iter(self.nodes.iter().map(|node| node.result.clone()));
        let mut warnings = Vec::new();
        for warning in self.nodes.iter().flat_map(|node| &node.warnings) {
            if !warnings.contains(warning) {
                warnings.push(warning.clone());
            }
        }
        Impact {
            affected_count: nodes.iter().filter_map(|node| node.affected_count).sum(),
            precision: self.planned().map(|node| node.precision).max().unwrap_or_default(),
            left: total_left(&nodes),
            warnings,
            nodes,
        }
    }

    pub fn summary(&self, change: &BrokerChange) -> String {
        let impact = self.impact();
        let mut intention = change.intention(&impact, self.planned().count());
        if matches!(change, BrokerChange::Messages(change) if change.action == MessageAction::Retry) {
            let targets = Vec::from_iter(self.targets().map(|key| key.name.as_str()));
            intention.extend((!targets.is_empty()).then(|| format!(" to {}", some_of(targets))));
        }
        format!("{intention}{}.{}", describe_left(&impact.left), describe_nodes(&impact.nodes))
    }

    /// The queues that messages must be seen to arrive on.
    pub fn targets(&self) -> impl Iterator<Item = &QueueKey> {
        self.planned().flat_map(|node| &node.transfers).filter_map(|transfer| match &transfer.arrival {
            Some(Arrival::Queue(key)) => Some(key),
            _ => None,
        })
    }

    fn planned(&self) -> impl Iterator<Item = &NodePlan> {
        self.nodes.iter().filter(|node| node.result.status == NodeStatus::Planned)
    }
}
