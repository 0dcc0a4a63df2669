//! The restart gate: whether a broker may be restarted, or a node removed, without losing a message. Unknown is not safe.

mod conditions;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use self::conditions::{NO_BACKUP, Subject};
use crate::fault::{ErrorCode, Fault, Result};
use crate::text::{excerpt, named, some_of};
use crate::topology::{BrokerCondition, BrokerStatus, Node, Topology};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum CheckKind {
    Restart,
    ScaleDown,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum ConditionName {
    Broker,
    Replica,
    Peers,
    Quorum,
    Forwarding,
    Mirrors,
    NonDurable,
    Transactions,
    Persistence,
    Messages,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum ConditionState {
    Passed,
    Failed,
    /// It could not be checked, which is not safe.
    Unknown,
    /// It did not pass, and the caller named it in `accept`.
    Accepted,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct CheckCondition {
    pub name: ConditionName,
    pub state: ConditionState,
    /// One or two sentences.
    pub summary: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Readiness {
    pub check: CheckKind,
    /// Every condition has passed or is accepted.
    pub safe: bool,
    pub summary: String,
    pub node: String,
    pub node_name: String,
    /// The broker whose restart was judged.
    pub broker_name: String,
    pub conditions: Vec<CheckCondition>,
    /// When the brokers were asked.
    pub checked_at: DateTime<Utc>,
}

#[derive(Debug, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct CheckQuery {
    /// A broker's name, id, host or pod, or a node's name or id, which stands for its active broker.
    pub node: String,
    /// Conditions to pass over, separated by commas, such as `nonDurable`.
    pub accept: Option<String>,
}

/// What an active broker holds.
#[derive(Debug, Clone, Default)]
pub struct Holdings {
    pub queues: Vec<HeldQueue>,
    pub prepared_transactions: usize,
    pub is_persistent: bool,
}

#[derive(Debug, Clone, Default)]
pub struct HeldQueue {
    pub name: String,
    pub message_count: i64,
    pub delivering_count: i64,
    /// Those that a restart keeps.
    pub durable_count: i64,
    pub is_paging: bool,
}

/// By node id. Of the other nodes, only the store-and-forward queues are needed, and only for a scale-down.
pub type HoldingsByNode = HashMap<String, Result<Holdings>>;

impl CheckQuery {
    pub fn check(self) -> Result<(String, Vec<ConditionName>)> {
        use ConditionName::*;
        let all = [
            Broker,
            Replica,
            Peers,
            Quorum,
            Forwarding,
            Mirrors,
            NonDurable,
            Transactions,
            Persistence,
            Messages,
        ];
        let name = |condition| serde_json::json!(condition).as_str().unwrap_or_default().to_owned();
        let parse = |typed: &str| {
            all.into_iter()
                .find(|one| name(*one).eq_ignore_ascii_case(&typed.replace(['-', '_'], "")))
                .ok_or_else(|| {
                    Fault::invalid(format!("There is no condition `{}`.", excerpt(typed, 100)))
                        .advise(format!("They are {}.", all.map(name).join(", ")))
                })
        };
        let typed =
            self.accept.iter().flat_map(|list| list.split(',')).map(str::trim).filter(|one| !one.is_empty());
        Ok((named("node", self.node.trim().to_owned())?, typed.map(parse).collect::<Result<_>>()?))
    }
}

impl Topology {
    /// A broker's own name comes before its node's, which is the same as its primary's.
    pub fn broker_named(&self, wanted: &str) -> Result<(&Node, Option<&BrokerStatus>)> {
        let answers_to = |broker: &BrokerStatus| {
            let host = broker.url.host();
            let names =
                [&broker.id.to_string(), &broker.name, &broker.url.authority(), &broker.url.to_string()];
            names.iter().any(|name| *name == wanted)
                || host == wanted
                || host.split('.').next() == Some(wanted)
        };
        let all = self.nodes.iter().flat_map(|node| node.brokers.iter().map(move |broker| (node, broker)));
        let found =
            Vec::from_iter(all.filter(|(_, broker)| broker.duplicate_of.is_none() && answers_to(broker)));
        let node = self.nodes.iter().find(|node| node.id == wanted || node.name == wanted);
        match (&found[..], node) {
            ([(node, broker)], _) => Ok((node, Some(broker))),
            (_, Some(node)) => {
                let active = node.brokers.iter().min_by_key(|broker| broker.state != BrokerCondition::Active);
                Ok((node, active))
            }
            ([], None) => Err(Fault::new(
                ErrorCode::NotFound,
                format!("There is no node or broker {}.", excerpt(wanted, 100)),
            )
            .advise(format!(
                "The brokers are: {}.",
                some_of(self.brokers().map(|broker| broker.name.as_str()))
            ))),
            (several, None) => {
                let addresses = Vec::from_iter(several.iter().map(|(_, broker)| broker.url.authority()));
                Err(Fault::invalid(format!("Several brokers go by {}.", excerpt(wanted, 100)))
                    .advise(format!("Give one of {}.", some_of(addresses.iter().map(String::as_str)))))
            }
        }
    }
}

impl Readiness {
    /// `topology` must come from polls that were made just now.
    pub fn judge(
        check: CheckKind,
        topology: &Topology,
        (node, broker): (&Node, Option<&BrokerStatus>),
        holdings: &HoldingsByNode,
        now: DateTime<Utc>,
    ) -> Self {
        let readiness = Self {
            check,
            safe: false,
            summary: String::new(),
            node: node.id.clone(),
            node_name: node.name.clone(),
            broker_name: broker.map_or(&node.name, |broker| &broker.name).clone(),
            conditions: Subject { check, topology, node, broker, holdings }.conditions(),
            checked_at: now,
        };
        readiness.accepting(&[])
    }

    #[must_use]
    pub fn accepting(mut self, accepted: &[ConditionName]) -> Self {
        for condition in &mut self.conditions {
            if condition.state != ConditionState::Passed && accepted.contains(&condition.name) {
                condition.state = ConditionState::Accepted;
            }
        }
        let first = |state| self.conditions.iter().find(|condition| condition.state == state);
        let deed = match self.check {
            CheckKind::Restart => format!("restart {}", self.broker_name),
            CheckKind::ScaleDown => format!("remove {}", self.node_name),
        };
        (self.safe, self.summary) = match (first(ConditionState::Failed), first(ConditionState::Unknown)) {
            (Some(failed), _) => (false, format!("It is not safe to {deed}. {}", failed.summary)),
            (_, Some(unknown)) => {
                (false, format!("It is not known to be safe to {deed}. {}", unknown.summary))
            }
            _ if first(ConditionState::Accepted).is_some() => {
                (true, format!("It is safe to {deed}, apart from what you have accepted."))
            }
            _ => (true, format!("It is safe to {deed}.")),
        };
        if self.safe && self.conditions.iter().any(|condition| condition.summary == NO_BACKUP) {
            self.summary = format!("{} {NO_BACKUP}", self.summary);
        }
        self
    }
}
