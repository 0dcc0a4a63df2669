//! Every change that can be made on brokers, checked, and the words for each.

use serde::{Deserialize, Serialize};

use super::Impact;
use crate::client::ClientKind;
use crate::fault::{Fault, Result};
use crate::message::{MessageAction, MessageChange, NewMessage};
use crate::queue::{QueueDefinition, QueueOptions, RoutingType};
use crate::routing::NewDivert;
use crate::text::{count, grouped, named};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ChangeRequest {
    /// `None` is every node.
    pub node: Option<String>,
    pub change: BrokerChange,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum BrokerChange {
    Messages(MessageChange),
    Send { queue: String, messages: Vec<NewMessage> },
    CreateQueue(QueueDefinition),
    UpdateQueue { queue: String, options: QueueOptions },
    PauseQueue { queue: String, paused: bool },
    DeleteQueue { queue: String, disconnect_consumers: bool },
    CreateAddress { name: String, routing_types: Vec<RoutingType> },
    DeleteAddress { name: String },
    CreateDivert(NewDivert),
    DeleteDivert { name: String },
    Close { kind: ClientKind, id: String },
}

impl ChangeRequest {
    pub fn new(node: Option<String>, change: BrokerChange) -> Result<Self> {
        // A script's unset variable must not widen a change from one node to all.
        if node.as_ref().is_some_and(|node| node.trim().is_empty()) {
            return Err(Fault::invalid("`node` is empty.").advise("Leave it out to mean every node."));
        }
        Ok(Self { node, change })
    }

    pub fn send(queue: String, node: Option<String>, messages: Vec<NewMessage>) -> Result<Self> {
        Self::new(node, BrokerChange::Send { queue: named("queue", queue)?, messages })
    }
}

impl BrokerChange {
    /// Whether it takes messages off a queue, so that the cap applies.
    pub fn is_destructive(&self) -> bool {
        matches!(
            self,
            Self::Messages(_) | Self::UpdateQueue { .. } | Self::DeleteQueue { .. } | Self::Close { .. }
        )
    }

    /// The name that an agent must repeat for it to be carried out. `None` if it only adds something.
    pub fn name_to_confirm(&self) -> Option<&str> {
        match self {
            Self::Send { .. }
            | Self::CreateQueue(_)
            | Self::CreateAddress { .. }
            | Self::PauseQueue { paused: false, .. } => None,
            Self::CreateDivert(divert) => divert.exclusive.then_some(&divert.name),
            Self::Messages(MessageChange { queue: name, .. })
            | Self::UpdateQueue { queue: name, .. }
            | Self::PauseQueue { queue: name, .. }
            | Self::DeleteQueue { queue: name, .. }
            | Self::DeleteAddress { name }
            | Self::DeleteDivert { name }
            | Self::Close { id: name, .. } => Some(name),
        }
    }

    /// What it is made to, such as "queue orders".
    pub fn subject(&self) -> String {
        match self {
            Self::Messages(MessageChange { queue, .. })
            | Self::Send { queue, .. }
            | Self::UpdateQueue { queue, .. }
            | Self::PauseQueue { queue, .. }
            | Self::DeleteQueue { queue, .. } => format!("queue {queue}"),
            Self::CreateQueue(queue) => format!("queue {}", queue.key.name),
            Self::Close { kind, id } => format!("{} {id}", kind.noun()),
            Self::CreateAddress { name, .. } | Self::DeleteAddress { name } => format!("address {name}"),
            Self::CreateDivert(NewDivert { name, .. }) | Self::DeleteDivert { name } => {
                format!("divert {name}")
            }
        }
    }

    /// What it would do, without a full stop.
    pub(super) fn intention(&self, impact: &Impact, nodes: usize) -> String {
        let (messages, subject, nodes) = (impact.messages(), self.subject(), count(nodes as i64, "node"));
        match self {
            Self::Messages(MessageChange { action, queue, target, .. }) => match action {
                MessageAction::Move => {
                    format!("Moves {messages} from {queue} to {}", target.as_deref().unwrap_or_default())
                }
                MessageAction::Retry => format!("Retries {messages} from {queue}"),
                MessageAction::Delete => format!("Deletes {messages} from {queue}"),
                MessageAction::Expire => format!("Expires {messages} from {queue}"),
                MessageAction::Purge => format!("Purges {messages} from {queue}"),
            },
            Self::Send { queue, .. } => format!("Sends {messages} to {queue}"),
            Self::Close { .. } if impact.affected_count > 0 => {
                format!("Closes the {subject}, which may discard {messages}")
            }
            Self::Close { .. } => format!("Closes the {subject}"),
            Self::UpdateQueue { .. } if impact.affected_count > 0 => {
                format!("Updates the {subject} on {nodes}, which may later discard {messages}")
            }
            Self::UpdateQueue { .. } => format!("Updates the {subject} on {nodes}"),
            Self::PauseQueue { paused: true, .. } => {
                format!("Pauses the {subject} on {nodes}, holding back {messages}")
            }
            Self::PauseQueue { paused: false, .. } => {
                format!("Resumes the {subject} on {nodes}, releasing {messages}")
            }
            Self::DeleteQueue { .. } => format!("Deletes the {subject} on {nodes}, with {messages}"),
            Self::CreateQueue(_) | Self::CreateAddress { .. } => format!("Creates the {subject} on {nodes}"),
            Self::CreateDivert(divert) => format!(
                "Creates the {subject} on {nodes}, which {} messages from {} to {}",
                if divert.exclusive { "takes" } else { "copies" },
                divert.address,
                divert.forwarding_address
            ),
            Self::DeleteAddress { .. } | Self::DeleteDivert { .. } => {
                format!("Deletes the {subject} on {nodes}")
            }
        }
    }

    /// What it did, without a full stop.
    pub(super) fn deed(&self, affected: i64) -> String {
        let subject = self.subject();
        let participle = match self {
            Self::Messages(MessageChange { action, .. }) => match action {
                MessageAction::Move => "moved",
                MessageAction::Retry => "retried",
                MessageAction::Delete => "deleted",
                MessageAction::Expire => "expired",
                MessageAction::Purge => "purged",
            },
            Self::Send { .. } => "sent",
            Self::Close { .. } if affected > 0 => {
                return format!("Closed the {subject}, which discarded {}", count(affected, "message"));
            }
            Self::Close { .. } => return format!("Closed the {subject}"),
            Self::CreateQueue(_) | Self::CreateAddress { .. } | Self::CreateDivert(_) => {
                return format!("Created the {subject}");
            }
            Self::UpdateQueue { .. } => return format!("Updated the {subject}"),
            Self::PauseQueue { paused: true, .. } => return format!("Paused the {subject}"),
            Self::PauseQueue { paused: false, .. } => return format!("Resumed the {subject}"),
            Self::DeleteQueue { .. } => {
                return format!("Deleted the {subject}, with {}", count(affected, "message"));
            }
            Self::DeleteAddress { .. } | Self::DeleteDivert { .. } => {
                return format!("Deleted the {subject}");
            }
        };
        format!("{} {participle}", grouped(affected))
    }

    /// Why no node has anything to do.
    pub(super) fn needless(&self) -> Fault {
        match self {
            Self::CreateQueue(_) | Self::CreateAddress { .. } | Self::CreateDivert(_) => Fault::new(
                crate::fault::ErrorCode::Conflict,
                format!("The {} already exists.", self.subject()),
            ),
            Self::Close { .. } => Fault::missing(&self.subject()).advise("It may have closed by itself."),
            _ => Fault::missing(&self.subject()),
        }
    }
}
