//! Turns one broker's notifications into events, leaving out cluster echoes and Brokerdeck's own activity.

use std::collections::{HashMap, VecDeque};

use chrono::{DateTime, Datelike, Utc};

use super::{BrokerEvent, MESSAGE_DELIVERED};
use crate::client::OWN_SESSION_PREFIX;
use crate::message::{Properties, Value};
use crate::routing::address_part;
use crate::routing::is_reserved;
use crate::text::excerpt;

/// The names of the queues that Brokerdeck subscribes with start with this.
pub const OWN_QUEUE_PREFIX: &str = "brokerdeck.events.";

const MAX_TEXT_CHARS: usize = 2000;
const MAX_PROPERTIES: usize = 64;
const MAX_SESSIONS: usize = 100_000;
const MAX_OWN_CONNECTIONS: usize = 256;

#[derive(Debug, Default)]
pub struct Interpreter {
    /// By session. A consumer's notification does not name its connection.
    connections: HashMap<String, String>,
    own_connections: VecDeque<String>,
    /// It has announced a delivery, if only one to us.
    pub has_heard_delivery: bool,
}

impl Interpreter {
    pub fn event(&mut self, properties: &Properties, now: DateTime<Utc>) -> Option<BrokerEvent> {
        let text = |name: &str| match properties.get(name)? {
            Value::String(text) => Some(excerpt(text, MAX_TEXT_CHARS)).filter(|text| !text.is_empty()),
            Value::Long(number) => Some(number.to_string()),
            _ => None,
        };
        if matches!(properties.get("_AMQ_Distance"), Some(Value::Int(1..))) {
            return None;
        }
        let kind = text("_AMQ_NotifType")?;
        self.has_heard_delivery |= kind == MESSAGE_DELIVERED;
        let at = text("_AMQ_NotifTimestamp")
            .and_then(|millis| DateTime::from_timestamp_millis(millis.parse().ok()?));
        let json = |value: &Value| match value.to_json() {
            serde_json::Value::String(text) => excerpt(&text, MAX_TEXT_CHARS).into(),
            other => other,
        };
        // A session's address is that of the notifications, and a consumer's may be `address::queue`.
        let address = text("_AMQ_Address").filter(|_| !kind.starts_with("SESSION_"));
        let is_divert = properties.get("_AMQ_Binding_Type") == Some(&Value::Int(2));
        let mut event = BrokerEvent {
            at: at.filter(|at| (1970..=9999).contains(&at.year())).unwrap_or(now),
            address: address.map(|name| address_part(&name).to_owned()),
            queue: text("_AMQ_RoutingName").filter(|_| !is_divert),
            name: text("name").or_else(|| text("_AMQ_RoutingName").filter(|_| is_divert)),
            consumer: text("_AMQ_ConsumerName"),
            session_id: text("_AMQ_SessionName"),
            connection_id: text("_AMQ_ConnectionName"),
            client_id: text("_AMQ_Client_ID"),
            user: text("_AMQ_ValidatedUser").or_else(|| text("_AMQ_User")),
            remote_address: text("_AMQ_RemoteAddress")
                .map(|address| address.trim_start_matches('/').to_owned()),
            properties: properties
                .iter()
                .take(MAX_PROPERTIES)
                .map(|(name, value)| (excerpt(name, 200), json(value)))
                .collect(),
            kind,
            ..BrokerEvent::default()
        };
        self.follow_session(&mut event);
        (!self.is_own(&event)).then_some(event)
    }

    /// A connection is known to be ours only from its session, which is announced after it. So ask again
    /// about a `CONNECTION_CREATED` once a moment has passed.
    pub fn is_own(&self, event: &BrokerEvent) -> bool {
        let starts =
            |name: &Option<String>, prefix| name.as_ref().is_some_and(|name| name.starts_with(prefix));
        starts(&event.session_id, OWN_SESSION_PREFIX)
            || starts(&event.queue, OWN_QUEUE_PREFIX)
            || event.address.as_deref().is_some_and(is_reserved)
            || event.connection_id.as_ref().is_some_and(|id| self.own_connections.contains(id))
    }

    fn follow_session(&mut self, event: &mut BrokerEvent) {
        let Some(session) = &event.session_id else { return };
        match (event.kind.as_str(), event.connection_id.clone()) {
            (_, Some(connection)) if session.starts_with(OWN_SESSION_PREFIX) => {
                self.own_connections.push_front(connection);
                self.own_connections.truncate(MAX_OWN_CONNECTIONS);
            }
            ("SESSION_CREATED", Some(connection)) if self.connections.len() < MAX_SESSIONS => {
                drop(self.connections.insert(session.clone(), connection))
            }
            ("SESSION_CLOSED", _) => drop(self.connections.remove(session)),
            (_, None) => event.connection_id = self.connections.get(session).cloned(),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hear(
        interpreter: &mut Interpreter,
        kind: &str,
        texts: &[(&str, &str)],
        distance: i32,
    ) -> Option<BrokerEvent> {
        let texts = texts.iter().copied().chain([("NotifType", kind)]);
        let mut properties: Properties =
            texts.map(|(name, text)| (format!("_AMQ_{name}"), Value::String(text.into()))).collect();
        properties.insert("_AMQ_Distance".into(), Value::Int(distance));
        properties.insert("_AMQ_NotifTimestamp".into(), Value::Long(i64::MAX));
        interpreter.event(&properties, DateTime::UNIX_EPOCH)
    }

    #[test]
    fn a_consumer_gets_its_sessions_connection_and_text_that_can_be_stored() {
        let interpreter = &mut Interpreter::default();
        hear(interpreter, "SESSION_CREATED", &[("SessionName", "s"), ("ConnectionName", "c")], 0);
        let event = hear(
            interpreter,
            "CONSUMER_CREATED",
            &[("SessionName", "s"), ("Address", "a::q"), ("User", "x\0")],
            0,
        )
        .unwrap();
        assert_eq!(
            (event.connection_id.as_deref(), event.address.as_deref(), event.at),
            (Some("c"), Some("a"), DateTime::UNIX_EPOCH)
        );
        assert_eq!(event.properties["_AMQ_User"], "x\u{2400}");
    }

    #[test]
    fn echoes_and_our_own_activity_are_left_out() {
        let interpreter = &mut Interpreter::default();
        assert_eq!(hear(interpreter, "BINDING_ADDED", &[("RoutingName", "q")], 1), None);
        assert_eq!(hear(interpreter, "BINDING_ADDED", &[("RoutingName", "brokerdeck.events.1")], 0), None);
        let opened = hear(interpreter, "CONNECTION_CREATED", &[("ConnectionName", "c")], 0).unwrap();
        assert_eq!(
            hear(
                interpreter,
                "SESSION_CREATED",
                &[("SessionName", "brokerdeck-1"), ("ConnectionName", "c")],
                0
            ),
            None
        );
        assert!(interpreter.is_own(&opened));
        assert_eq!(hear(interpreter, "CONNECTION_DESTROYED", &[("ConnectionName", "c")], 0), None);
    }
}
