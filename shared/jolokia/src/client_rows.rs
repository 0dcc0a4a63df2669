//! The rows of the broker's listings of clients. They come without their node.

use std::collections::HashMap;

use brokerdeck_model::client::{
    ClientConnection, ClientFacts, ClientSession, Consumer, OWN_CLIENT_ID, Producer,
};
use brokerdeck_model::fault::Result;
use brokerdeck_model::live::Listed;
use brokerdeck_model::message::header_time;
use chrono_tz::Tz;
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::java_date;
use crate::reply::{Entry, Figure, Text};

/// What a consumer holds. A message that is acknowledged in an open transaction is in the second count alone.
pub(crate) const HELD: [&str; 2] = ["messagesInTransit", "messagesAcknowledgedAwaitingCommit"];

/// What else was read in the same call, which fills in what a row lacks.
#[derive(Default)]
pub(crate) struct Rows {
    zone: Option<Tz>,
    /// By session.
    connections: HashMap<String, String>,
}

#[derive(Deserialize)]
struct Listing {
    data: Vec<Row>,
    count: usize,
}

/// Fields come and go between versions, and a number may be a string.
#[derive(Deserialize)]
struct Row(HashMap<String, Box<RawValue>>);

impl Row {
    /// The broker writes an empty string for none.
    fn text(&self, name: &str) -> Option<String> {
        Some(serde_json::from_str::<Text>(self.0.get(name)?.get()).ok()?.0).filter(|text| !text.is_empty())
    }

    fn name(&self, name: &str) -> String {
        self.text(name).unwrap_or_default()
    }

    fn number(&self, name: &str) -> Option<i64> {
        Some(serde_json::from_str::<Figure>(self.0.get(name)?.get()).ok()?.count())
    }

    fn count(&self, name: &str) -> i64 {
        self.number(name).unwrap_or(0)
    }

    fn remote_address(&self) -> Option<String> {
        self.text("remoteAddress").map(|address| address.trim_start_matches('/').to_owned())
    }
}

impl Rows {
    pub fn new(zone: &Entry, sessions: Option<&Entry>) -> Self {
        let mut rows =
            Self { zone: zone.value::<String>().ok().and_then(|zone| zone.parse().ok()), ..Self::default() };
        let sessions = sessions
            .and_then(|sessions| rows.sessions(sessions).ok())
            .into_iter()
            .flat_map(|listed| listed.rows);
        rows.connections = sessions.map(|session| (session.client.id, session.connection_id)).collect();
        rows
    }

    pub fn connections(&self, entry: &Entry) -> Result<Listed<ClientConnection>> {
        listed(entry, |row| ClientConnection {
            client: self.facts(row, "connectionID"),
            protocol: row.text("protocol"),
            remote_address: row.remote_address(),
            session_count: row.count("sessionCount"),
        })
    }

    pub fn sessions(&self, entry: &Entry) -> Result<Listed<ClientSession>> {
        listed(entry, |row| ClientSession {
            client: self.facts(row, "id"),
            connection_id: row.name("connectionID"),
            consumer_count: row.count("consumerCount"),
            producer_count: row.count("producerCount"),
        })
    }

    pub fn consumers(&self, entry: &Entry) -> Result<Listed<Consumer>> {
        listed(entry, |row| Consumer {
            client: self.facts(row, "id"),
            session_id: row.name("session"),
            connection_id: self.connections.get(&row.name("session")).cloned(),
            protocol: row.text("protocol"),
            remote_address: row.remote_address(),
            queue: row.name("queue"),
            address: row.name("address"),
            routing_type: serde_json::from_value(row.name("queueType").into()).ok(),
            filter: row.text("filter"),
            in_flight_count: HELD.iter().map(|field| row.count(field)).fold(0, i64::saturating_add),
            delivered_count: row.count("messagesDelivered"),
            acknowledged_count: row.count("messagesAcknowledged"),
            last_delivered_at: header_time(row.count("lastDeliveredTime")),
            last_acknowledged_at: header_time(row.count("lastAcknowledgedTime")),
            orphaned: row.name("status") == "Orphaned",
        })
    }

    pub fn producers(&self, entry: &Entry) -> Result<Listed<Producer>> {
        listed(entry, |row| Producer {
            client: self.facts(row, "id"),
            session_id: row.name("session"),
            connection_id: self.connections.get(&row.name("session")).cloned(),
            protocol: row.text("protocol"),
            remote_address: row.remote_address(),
            address: row.text("address").filter(|address| address != "ANONYMOUS"),
            sent_count: row.count("msgSent"),
            sent_bytes: row.count("msgSizeSent"),
        })
    }

    fn facts(&self, row: &Row, id: &str) -> ClientFacts {
        let client_id = row.text("clientID");
        ClientFacts {
            pod: None,
            id: row.name(id),
            own: client_id.as_deref() == Some(OWN_CLIENT_ID),
            client_id,
            user: ["validatedUser", "user", "users"].into_iter().find_map(|name| row.text(name)),
            created_at: row
                .number("creationTime")
                .map_or_else(|| java_date::parse(&row.name("creationTime"), self.zone), header_time),
            ..ClientFacts::default()
        }
    }
}

fn listed<T>(entry: &Entry, parse: impl Fn(&Row) -> T) -> Result<Listed<T>> {
    let Listing { data, count } = entry.embedded()?;
    Ok(Listed { rows: data.iter().map(parse).collect(), total: count })
}
