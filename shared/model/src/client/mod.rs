//! What clients have open on brokers: connections, their sessions, and those sessions' consumers and producers.

mod closing;
mod directory;
mod peers;
mod pod;
mod search;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub use self::closing::{Casualties, ClientKind, CloseClient};
pub use self::directory::{
    Client, ClientDescription, ClientDescriptions, ClientNode, ClientOrigin, ClientPage, ClientProfile,
    ClientRole, ClientSubscription, OpenOnNode, Publication, StoredClient,
};
pub use self::peers::{Peers, host_of, is_plumbing};
pub use self::pod::{Pod, Remote, Workload};
pub use self::search::{ClientLookup, ClientPlace, ClientQuery, ClientSearch, MAX_KEY_CHARS};
use crate::live::{Cell, Column, LiveRow};
use crate::queue::RoutingType;
use crate::topology::Site;

/// The client id of Brokerdeck's own connections.
pub const OWN_CLIENT_ID: &str = "Brokerdeck";
/// The names of its sessions start with this.
pub const OWN_SESSION_PREFIX: &str = "brokerdeck-";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ClientFacts {
    /// Local to its node.
    pub id: String,
    pub node: String,
    pub node_name: String,
    pub client_id: Option<String>,
    pub user: Option<String>,
    /// By the broker's clock. Null if its time zone cannot be read.
    pub created_at: Option<DateTime<Utc>>,
    /// It is Brokerdeck's own.
    pub own: bool,
    /// Known where pods are watched, and never for a session.
    pub pod: Option<Pod>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ClientConnection {
    #[serde(flatten)]
    pub client: ClientFacts,
    pub protocol: Option<String>,
    pub remote_address: Option<String>,
    pub session_count: i64,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ClientSession {
    #[serde(flatten)]
    pub client: ClientFacts,
    pub connection_id: String,
    pub consumer_count: i64,
    pub producer_count: i64,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Consumer {
    #[serde(flatten)]
    pub client: ClientFacts,
    pub session_id: String,
    /// Null if its session is not among those that were read.
    pub connection_id: Option<String>,
    pub protocol: Option<String>,
    pub remote_address: Option<String>,
    pub queue: String,
    pub address: String,
    pub routing_type: Option<RoutingType>,
    pub filter: Option<String>,
    /// Delivered to it, and not yet acknowledged or committed.
    pub in_flight_count: i64,
    pub delivered_count: i64,
    pub acknowledged_count: i64,
    pub last_delivered_at: Option<DateTime<Utc>>,
    pub last_acknowledged_at: Option<DateTime<Utc>>,
    /// Its connection has gone, and the broker has not removed it.
    pub orphaned: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Producer {
    #[serde(flatten)]
    pub client: ClientFacts,
    pub session_id: String,
    /// Null if its session is not among those that were read.
    pub connection_id: Option<String>,
    pub protocol: Option<String>,
    pub remote_address: Option<String>,
    /// Null for a producer that names an address with each message.
    pub address: Option<String>,
    pub sent_count: i64,
    pub sent_bytes: i64,
}

impl ClientFacts {
    fn pod_cell(&self) -> Cell<'_> {
        self.pod.as_ref().map_or(Cell::given(&None), |pod| Cell::text(&pod.name))
    }

    fn place(&self) -> (&str, &str) {
        (&self.id, &self.node)
    }

    fn at(self, site: &Site) -> Self {
        Self { node: site.node.clone(), node_name: site.node_name.clone(), ..self }
    }
}

impl LiveRow for ClientConnection {
    const COLUMNS: &[Column<Self>] = &[
        ("remoteAddress", |row| Cell::given(&row.remote_address)),
        ("pod", |row| row.client.pod_cell()),
        ("protocol", |row| Cell::given(&row.protocol)),
        ("clientId", |row| Cell::given(&row.client.client_id)),
        ("user", |row| Cell::given(&row.client.user)),
        ("createdAt", |row| Cell::time(row.client.created_at)),
        ("connectionId", |row| Cell::text(&row.client.id)),
        ("sessionCount", |row| Cell::Number(row.session_count)),
    ];

    fn place(&self) -> (&str, &str) {
        self.client.place()
    }

    fn at(self, site: &Site) -> Self {
        Self { client: self.client.at(site), ..self }
    }
}

impl LiveRow for ClientSession {
    const COLUMNS: &[Column<Self>] = &[
        ("connectionId", |row| Cell::text(&row.connection_id)),
        ("clientId", |row| Cell::given(&row.client.client_id)),
        ("user", |row| Cell::given(&row.client.user)),
        ("createdAt", |row| Cell::time(row.client.created_at)),
        ("sessionId", |row| Cell::text(&row.client.id)),
        ("consumerCount", |row| Cell::Number(row.consumer_count)),
        ("producerCount", |row| Cell::Number(row.producer_count)),
    ];

    fn place(&self) -> (&str, &str) {
        self.client.place()
    }

    fn at(self, site: &Site) -> Self {
        Self { client: self.client.at(site), ..self }
    }
}

impl LiveRow for Consumer {
    const COLUMNS: &[Column<Self>] = &[
        ("queue", |row| Cell::text(&row.queue)),
        ("address", |row| Cell::text(&row.address)),
        ("filter", |row| Cell::given(&row.filter)),
        ("clientId", |row| Cell::given(&row.client.client_id)),
        ("user", |row| Cell::given(&row.client.user)),
        ("createdAt", |row| Cell::time(row.client.created_at)),
        ("protocol", |row| Cell::given(&row.protocol)),
        ("remoteAddress", |row| Cell::given(&row.remote_address)),
        ("pod", |row| row.client.pod_cell()),
        ("sessionId", |row| Cell::text(&row.session_id)),
        ("connectionId", |row| Cell::given(&row.connection_id)),
        ("inFlightCount", |row| Cell::Number(row.in_flight_count)),
        ("deliveredCount", |row| Cell::Number(row.delivered_count)),
        ("acknowledgedCount", |row| Cell::Number(row.acknowledged_count)),
        ("lastDeliveredAt", |row| Cell::time(row.last_delivered_at)),
        ("lastAcknowledgedAt", |row| Cell::time(row.last_acknowledged_at)),
    ];

    fn place(&self) -> (&str, &str) {
        self.client.place()
    }

    fn at(self, site: &Site) -> Self {
        Self { client: self.client.at(site), ..self }
    }
}

impl LiveRow for Producer {
    const COLUMNS: &[Column<Self>] = &[
        ("address", |row| Cell::given(&row.address)),
        ("clientId", |row| Cell::given(&row.client.client_id)),
        ("user", |row| Cell::given(&row.client.user)),
        ("createdAt", |row| Cell::time(row.client.created_at)),
        ("protocol", |row| Cell::given(&row.protocol)),
        ("remoteAddress", |row| Cell::given(&row.remote_address)),
        ("pod", |row| row.client.pod_cell()),
        ("sessionId", |row| Cell::text(&row.session_id)),
        ("connectionId", |row| Cell::given(&row.connection_id)),
        ("sentCount", |row| Cell::Number(row.sent_count)),
        ("sentBytes", |row| Cell::Number(row.sent_bytes)),
    ];

    fn place(&self) -> (&str, &str) {
        self.client.place()
    }

    fn at(self, site: &Site) -> Self {
        Self { client: self.client.at(site), ..self }
    }
}
