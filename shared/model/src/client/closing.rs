//! Closing a connection, session or consumer, and who else that affects.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::peers::peer_name;
use super::{ClientSession, Consumer, Producer};
use crate::change::hazard::FoundQueue;
use crate::change::{BrokerChange, ChangeRequest};
use crate::fault::Result;
use crate::queue::{QueueProperties, RoutingType};
use crate::text::{count, named, some_of};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum ClientKind {
    Connection,
    Session,
    Consumer,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CloseClient {
    /// The node's id or name, since an id is local to one.
    pub node: String,
    pub id: String,
}

/// All that goes when one thing is closed, itself included.
#[derive(Debug, Default)]
pub struct Casualties {
    pub sessions: Vec<ClientSession>,
    pub consumers: Vec<Consumer>,
    pub producers: Vec<Producer>,
    /// There are more than these.
    pub is_partial: bool,
}

impl ClientKind {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Connection => "connection",
            Self::Session => "session",
            Self::Consumer => "consumer",
        }
    }
}

impl CloseClient {
    pub fn check(self, kind: ClientKind) -> Result<ChangeRequest> {
        ChangeRequest::new(
            Some(self.node),
            BrokerChange::Close { kind, id: named("id", self.id.trim().to_owned())? },
        )
    }
}

impl Casualties {
    pub fn queue_names(&self) -> Vec<&str> {
        Vec::from_iter(BTreeSet::from_iter(self.consumers.iter().map(|consumer| consumer.queue.as_str())))
    }

    /// The queues whose messages may go too, with their depths, and the sentences for a preview. `unattended` are
    /// the node's temporary queues that hold messages and have no consumer.
    pub fn assess(
        &self,
        kind: ClientKind,
        queues: &[FoundQueue],
        unattended: Vec<(String, i64)>,
    ) -> (Vec<(String, i64)>, Vec<String>) {
        if let Some(peer) = self.consumers.iter().find_map(|consumer| peer_name(&consumer.queue)) {
            return (
                Vec::new(),
                vec![format!(
                    "This is {peer}'s cluster link. It forwards nothing to this node until it has reconnected."
                )],
            );
        }
        let consumers_of = |queue: &FoundQueue| {
            Vec::from_iter(self.consumers.iter().filter(|consumer| consumer.queue == queue.key.name))
        };
        let is_deserted = |queue: &&FoundQueue| {
            (1..=consumers_of(queue).len() as i64).contains(&queue.properties.reading.consumer_count)
        };
        // The broker does not say whether an MQTT session is clean, or a subscription that is not durable is shared.
        let is_emptied = |queue: &&FoundQueue| {
            let QueueProperties { reading, purge_on_no_consumers, .. } = &queue.properties;
            reading.temporary
                || *purge_on_no_consumers == Some(true)
                || (!reading.durable && queue.key.routing_type == RoutingType::Multicast)
                || consumers_of(queue).iter().any(|consumer| consumer.protocol.as_deref() == Some("MQTT"))
        };
        let (emptied, kept): (Vec<_>, Vec<_>) = queues.iter().filter(is_deserted).partition(is_emptied);
        let mut at_risk = Vec::from_iter(
            emptied.iter().map(|queue| (queue.key.name.clone(), queue.properties.reading.message_count)),
        );
        let names = |queues: &[(String, i64)]| some_of(queues.iter().map(|(name, _)| name.as_str()));

        let mut warnings = Vec::from_iter(self.others(kind));
        if kind == ClientKind::Connection && self.sessions.is_empty() {
            warnings.push("It has no session. Cluster nodes keep such connections to each other.".into());
        }
        let surviving =
            self.consumers.iter().filter(|consumer| at_risk.iter().all(|(name, _)| *name != consumer.queue));
        let in_flight: i64 = surviving.map(|consumer| consumer.in_flight_count).sum();
        if in_flight > 0 {
            warnings.push(format!(
                "{} in flight will be delivered again, or dead-lettered if out of attempts.",
                count(in_flight, "message")
            ));
        }
        if !kept.is_empty() {
            warnings.push(format!(
                "No consumer will be left on this node for {}.",
                some_of(kept.iter().map(|queue| &*queue.key.name))
            ));
        }
        if !at_risk.is_empty() {
            warnings.push(format!(
                "Without its consumer, the broker may empty or delete {}, in flight messages included.",
                names(&at_risk)
            ));
        }
        if !unattended.is_empty() && !self.sessions.is_empty() {
            warnings.push(format!(
                "Any temporary queue that it made goes too. The broker does not say who made {}.",
                names(&unattended)
            ));
            at_risk.extend(unattended);
        }
        (at_risk, warnings)
    }

    fn others(&self, kind: ClientKind) -> Option<String> {
        let addresses =
            self.producers.iter().map(|producer| producer.address.as_deref().unwrap_or("any address"));
        let parts = [
            (self.sessions.len(), "session", String::new(), kind == ClientKind::Connection),
            (
                self.consumers.len(),
                "consumer",
                format!(" (of {})", some_of(self.queue_names())),
                kind != ClientKind::Consumer,
            ),
            (self.producers.len(), "producer", format!(" (to {})", some_of(addresses)), true),
        ];
        let parts = parts.into_iter().filter(|(number, _, _, is_other)| *number > 0 && *is_other);
        let parts = Vec::from_iter(parts.map(|(number, noun, which, _)| count(number as i64, noun) + &which));
        let at_least = if self.is_partial { "at least " } else { "" };
        (!parts.is_empty()).then(|| format!("This also closes {at_least}{}.", parts.join(", ")))
    }
}
