//! What diagnosis asks a broker, beyond the polls. None of it takes the broker's management lock.

use std::collections::HashMap;

use chrono::{DateTime, TimeDelta, Utc};

use crate::client::Consumer;
use crate::queue::QueueKey;

/// Before the name of its broker connection.
pub const MIRROR_QUEUE: &str = "$ACTIVEMQ_ARTEMIS_MIRROR_";

/// The first call: the broker as a whole. A field is `None` if the broker would not say.
#[derive(Debug, Clone, Default)]
pub struct BrokerSetup {
    pub taken_at: DateTime<Utc>,
    /// By the broker's clock.
    pub started_at: DateTime<Utc>,
    /// The same by ours, if that can be told.
    pub up_since: Option<DateTime<Utc>>,
    /// How far its clock is at least ahead of ours.
    pub clock_skew: TimeDelta,
    pub is_persistent: Option<bool>,
    pub is_secured: Option<bool>,
    /// Of each cluster connection, such as `ON_DEMAND`, with its most hops.
    pub load_balancing: Option<Vec<(String, i64)>>,
    pub bridges: Vec<BridgeState>,
    pub address_names: Vec<String>,
}

/// A Core bridge, or an AMQP broker connection such as a mirror.
#[derive(Debug, Clone)]
pub struct BridgeState {
    pub name: String,
    /// The queue that it drains.
    pub queue: String,
    pub is_started: bool,
    /// Older brokers do not say of a Core bridge.
    pub is_connected: Option<bool>,
}

/// What the second call reads by name.
#[derive(Debug, Default)]
pub struct Inquiry {
    pub queues: Vec<QueueKey>,
    pub addresses: Vec<String>,
    pub policies: Vec<String>,
    /// Queues whose every consumer is wanted.
    pub consumers_of: Vec<String>,
    /// Whether to list the consumers that hold messages.
    pub wants_holders: bool,
}

#[derive(Debug, Default)]
pub struct NodeEvidence {
    pub setup: BrokerSetup,
    pub queues: HashMap<String, QueueEvidence>,
    pub addresses: HashMap<String, AddressState>,
    pub policies: Vec<(String, AddressPolicy)>,
    /// By queue, each list whole.
    pub consumers: HashMap<String, Vec<Consumer>>,
    pub holders: Vec<Consumer>,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct QueueEvidence {
    /// `None` when no message waits in memory.
    pub oldest_age: Option<TimeDelta>,
    pub size_bytes: Option<i64>,
    /// A ring or last-value queue, which is meant to hold messages and cannot grow without end.
    pub is_bounded: bool,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct AddressState {
    pub size_bytes: i64,
    pub is_paging: bool,
    pub page_count: i64,
    pub unrouted_count: i64,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum FullPolicy {
    #[default]
    Page,
    Block,
    Fail,
    Drop,
}

/// An address's settings, with the broker's defaults filled in. A limit that is off is `None`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct AddressPolicy {
    pub when_full: FullPolicy,
    pub max_bytes: Option<i64>,
    pub max_messages: Option<i64>,
    /// `None` if paging has no limit.
    pub when_pages_full: Option<FullPolicy>,
    pub page_limit_bytes: Option<i64>,
    pub page_limit_messages: Option<i64>,
    pub page_bytes: i64,
    pub dead_letter_address: Option<String>,
    pub creates_dead_letter_queues: bool,
    pub expiry_address: Option<String>,
    pub creates_expiry_queues: bool,
    pub dead_letters_unrouted: bool,
    pub max_delivery_attempts: Option<i64>,
    pub redistribution_delay_ms: Option<i64>,
}

impl AddressPolicy {
    /// The `broker.xml` names of the settings in which the two differ.
    pub(super) fn differences(&self, other: &Self) -> impl Iterator<Item = &'static str> {
        let differing = [
            ("address-full-policy", self.when_full != other.when_full),
            ("max-size-bytes", self.max_bytes != other.max_bytes),
            ("max-size-messages", self.max_messages != other.max_messages),
            ("page-full-policy", self.when_pages_full != other.when_pages_full),
            ("page-limit-bytes", self.page_limit_bytes != other.page_limit_bytes),
            ("page-limit-messages", self.page_limit_messages != other.page_limit_messages),
            ("dead-letter-address", self.dead_letter_address != other.dead_letter_address),
            ("expiry-address", self.expiry_address != other.expiry_address),
            ("max-delivery-attempts", self.max_delivery_attempts != other.max_delivery_attempts),
            ("redistribution-delay", self.redistribution_delay_ms != other.redistribution_delay_ms),
        ];
        differing.into_iter().filter_map(|(name, differs)| differs.then_some(name))
    }
}

/// The broker's own addresses and queues, and ours. Nobody is meant to consume from most of them.
pub(crate) fn is_housekeeping(name: &str) -> bool {
    ["$", "activemq.notifications", "activemq.management", "ActiveMQ.Advisory.", "brokerdeck."]
        .iter()
        .any(|prefix| name.starts_with(prefix))
        || crate::client::is_plumbing(name)
        || crate::capture::is_tap(name)
}
