//! Closing a connection, session or consumer, and who else that affects.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{ClientSession, Consumer, Producer};
use crate::change::hazard::FoundQueue;
use crate::change::{BrokerChange, ChangeRequest};
use crate::fault::Result;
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

    /// How many messages the broker will discard, and the sentences for a preview.
    pub fn assess(&self, kind: ClientKind, queues: &[FoundQueue]) -> (i64, Vec<String>) {
        let mut warnings = Vec::from_iter(self.others(kind));
        let in_flight: i64 = self.consumers.iter().map(|consumer| consumer.in_flight_count).sum();
        if in_flight > 0 {
            warnings.push(format!(
                "{} in flight will be delivered again, or dead-lettered if out of attempts.",
                count(in_flight, "message")
            ));
        }
        let is_deserted = |queue: &&FoundQueue| {
            self.consumers.iter().filter(|consumer| consumer.queue == queue.key.name).count() as i64
                >= queue.properties.reading.consumer_count
        };
        let is_emptied = |queue: &&FoundQueue| {
            queue.properties.reading.temporary || queue.properties.purge_on_no_consumers == Some(true)
        };
        let (emptied, kept): (Vec<_>, Vec<_>) = queues.iter().filter(is_deserted).partition(is_emptied);
        let names = |queues: &[&FoundQueue]| some_of(queues.iter().map(|queue| queue.key.name.as_str()));
        if !kept.is_empty() {
            warnings.push(format!("No consumer will be left on this node for {}.", names(&kept)));
        }
        if !emptied.is_empty() {
            warnings.push(format!("Without a consumer, the broker may empty or delete {}.", names(&emptied)));
        }
        (emptied.iter().map(|queue| queue.properties.reading.message_count).sum(), warnings)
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
