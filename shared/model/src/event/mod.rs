//! Broker events: the notifications that brokers send, and Brokerdeck's own marks of where some are missing.

mod notification;

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

pub use self::notification::{Interpreter, OWN_QUEUE_PREFIX};
use crate::fault::Fault;
use crate::signal::Topic;

pub const SUBSCRIPTION_STARTED: &str = "SUBSCRIPTION_STARTED";
pub const SUBSCRIPTION_LOST: &str = "SUBSCRIPTION_LOST";
pub const EVENTS_DROPPED: &str = "EVENTS_DROPPED";
pub const MESSAGE_DELIVERED: &str = "MESSAGE_DELIVERED";

/// It is stored as JSON, so a field added later must be optional.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct BrokerEvent {
    /// Counts a cluster's events from 1, without gaps.
    pub id: i64,
    /// By the broker's clock.
    pub at: DateTime<Utc>,
    /// The broker's, such as `CONSUMER_CREATED`, or Brokerdeck's `SUBSCRIPTION_STARTED`, `SUBSCRIPTION_LOST` or `EVENTS_DROPPED`.
    #[serde(rename = "type")]
    pub kind: String,
    /// Null for `EVENTS_DROPPED`, which is of the whole cluster.
    pub node: Option<String>,
    /// The broker that served the node then.
    pub broker_name: Option<String>,
    pub address: Option<String>,
    pub queue: Option<String>,
    /// That of the bridge, divert, cluster connection or acceptor that it is about.
    pub name: Option<String>,
    /// Unique within its session.
    pub consumer: Option<String>,
    pub session_id: Option<String>,
    pub connection_id: Option<String>,
    pub client_id: Option<String>,
    pub user: Option<String>,
    pub remote_address: Option<String>,
    /// All that the broker sent. A long is a string of digits.
    #[schema(value_type = BTreeMap<String, Value>)]
    pub properties: BTreeMap<String, serde_json::Value>,
}

#[derive(Debug, Default, Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct EventQuery {
    /// Types such as `CONSUMER_SLOW`, or kinds of them such as `consumer`, separated by commas.
    #[serde(rename = "type")]
    #[param(rename = "type")]
    pub kind: Option<String>,
    /// A node's id or name.
    pub node: Option<String>,
    pub address: Option<String>,
    pub queue: Option<String>,
    /// Part of a name, an id, a user or a remote address, in any case.
    pub q: Option<String>,
    /// Events at or after this time.
    #[serde(default, deserialize_with = "crate::time::optional")]
    pub from: Option<DateTime<Utc>>,
    /// Events before this time.
    #[serde(default, deserialize_with = "crate::time::optional")]
    pub to: Option<DateTime<Utc>>,
    /// From 1 to 1,000; 100 by default.
    pub limit: Option<u32>,
    pub cursor: Option<String>,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct EventPage {
    /// Newest first.
    pub items: Vec<BrokerEvent>,
    /// One request searches 100,000 events, so a page can be short or empty and still have a cursor.
    #[schema(required)]
    pub next_cursor: Option<String>,
    #[serde(flatten)]
    pub log: EventLog,
    pub retention_hours: u32,
    pub nodes: Vec<NodeEvents>,
}

/// Counts since the cluster was registered.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct EventLog {
    /// The newest event, from which a stream can go on.
    pub last_id: i64,
    /// Events that came faster than they could be stored.
    pub dropped_count: i64,
    /// How often a node was subscribed to again. Its events in between are missing.
    pub outage_count: i64,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct NodeEvents {
    pub node: String,
    pub node_name: String,
    /// Null while its events are not arriving.
    pub listening_since: Option<DateTime<Utc>>,
    /// Why they are not. Null with no `listeningSince` if it has not been tried yet.
    pub fault: Option<Fault>,
}

/// The state of the subscription to one broker. It is stored as JSON.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Subscription {
    pub since: DateTime<Utc>,
    /// `None` while it works.
    pub fault: Option<Fault>,
    /// The broker has been heard to announce a delivery, which takes a plugin.
    #[serde(default)]
    pub announces_deliveries: bool,
}

impl BrokerEvent {
    /// One of Brokerdeck's own.
    pub fn mark(kind: &str, at: DateTime<Utc>, detail: Option<(&str, serde_json::Value)>) -> Self {
        let properties = detail.into_iter().map(|(name, value)| (name.to_owned(), value)).collect();
        Self { at, kind: kind.to_owned(), properties, ..Self::default() }
    }

    /// The lists that it may have changed.
    pub fn topics(&self) -> &'static [Topic] {
        match self.kind.as_str() {
            "CONSUMER_CREATED" | "CONSUMER_CLOSED" => &[Topic::Consumers],
            // A stock broker announces no connections, but they come and go with their sessions.
            "SESSION_CREATED" | "SESSION_CLOSED" => &[Topic::Sessions, Topic::Connections],
            "CONNECTION_CREATED" | "CONNECTION_DESTROYED" => &[Topic::Connections],
            "BINDING_ADDED" | "BINDING_REMOVED" | "BINDING_UPDATED" => &[Topic::Queues],
            _ => &[],
        }
    }
}

impl EventQuery {
    /// In capitals, as brokers write them.
    pub fn kinds(&self) -> Vec<String> {
        let typed = self.kind.as_deref().unwrap_or_default().split(',').map(str::trim);
        typed.filter(|kind| !kind.is_empty()).map(|kind| crate::text::storable(kind).to_uppercase()).collect()
    }

    /// Whether an event passes `type` and `queue`, as it would in the store's search. A stream takes no filters,
    /// so whoever follows one applies them.
    pub fn admits(&self, kind: &str, queue: Option<&str>) -> bool {
        let (kinds, family) = (self.kinds(), kind.split('_').next().unwrap_or(kind));
        (kinds.is_empty() || kinds.iter().any(|wanted| wanted == kind || wanted == family))
            && self.queue.as_deref().is_none_or(|wanted| wanted.is_empty() || Some(wanted) == queue)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_filter_takes_types_or_their_families_and_an_empty_one_takes_all() {
        for (kind, queue, is_admitted) in [
            (None, None, true),
            (Some("consumer_closed"), Some("orders"), true),
            (Some("session, consumer"), None, true),
            (Some(""), Some(""), true),
            (Some(" , "), None, true),
            (Some("closed"), None, false),
            (Some("consumer"), Some("Orders"), false),
        ] {
            let query = EventQuery {
                kind: kind.map(Into::into),
                queue: queue.map(Into::into),
                ..EventQuery::default()
            };
            assert_eq!(query.admits("CONSUMER_CLOSED", Some("orders")), is_admitted, "{query:?}");
        }
    }
}
