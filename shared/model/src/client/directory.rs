//! The client API's view: one entry for each connection, with all that it has open.

use std::collections::{BTreeSet, HashMap};

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{ClientConnection, ClientSession, Consumer, Peers, Pod, Producer};
use crate::event::BrokerEvent;
use crate::routing::address_part;
use crate::sampling::NodeSample;

/// Bounds the queues and the addresses in a row of the list.
const MAX_NAMES: usize = 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum ClientRole {
    #[serde(alias = "PRODUCER")]
    Producer,
    #[serde(alias = "CONSUMER")]
    Consumer,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum ClientOrigin {
    #[default]
    Application,
    /// Another node of the cluster.
    Peer,
    Brokerdeck,
    /// It has no session, so it has not said who it is. Cluster nodes keep such connections to each other.
    Unidentified,
}

/// What one node listed in one call.
#[derive(Debug, Default)]
pub struct OpenOnNode {
    pub connections: Vec<ClientConnection>,
    pub sessions: Vec<ClientSession>,
    pub consumers: Vec<Consumer>,
    pub producers: Vec<Producer>,
}

/// It is stored as JSON, so a field added later must have a default.
#[derive(Debug, Clone, Default, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct ClientProfile {
    pub connection_id: String,
    pub client_id: Option<String>,
    pub protocol: Option<String>,
    pub user: Option<String>,
    pub remote_address: Option<String>,
    /// Known where pods are watched.
    pub pod: Option<Pod>,
    pub connected_at: Option<DateTime<Utc>>,
    pub origin: ClientOrigin,
    pub session_count: i64,
    pub subscriptions: Vec<ClientSubscription>,
    pub publications: Vec<Publication>,
}

#[derive(Debug, Clone, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ClientSubscription {
    pub consumer_id: String,
    pub queue: String,
    pub address: String,
    pub selector: Option<String>,
    pub in_flight_count: i64,
    pub delivered_count: i64,
    pub acknowledged_count: i64,
    pub last_delivered_at: Option<DateTime<Utc>>,
    pub last_acknowledged_at: Option<DateTime<Utc>>,
}

#[derive(Debug, Clone, Hash, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Publication {
    /// Null for a producer that names an address with each message.
    pub address: Option<String>,
    pub sent_count: i64,
    pub sent_bytes: i64,
}

#[derive(Debug)]
pub struct StoredClient {
    /// The `number` of its `ClientNode`.
    pub node: i32,
    pub profile: ClientProfile,
    /// The latest sample in which its count of sent messages had grown.
    pub sent_at: Option<DateTime<Utc>>,
}

/// A connection. Its node, epoch and connection id are unique together; its client id need not be.
#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Client {
    pub node: String,
    pub node_name: String,
    pub epoch: i64,
    pub connection_id: String,
    pub client_id: Option<String>,
    pub protocol: Option<String>,
    /// As the broker authenticated it.
    pub user: Option<String>,
    pub remote_address: Option<String>,
    /// Known where pods are watched.
    pub pod: Option<Pod>,
    pub connected_at: Option<DateTime<Utc>>,
    /// Its latest delivery or acknowledgement, or the latest sample that found it had sent more.
    pub last_active_at: Option<DateTime<Utc>>,
    pub origin: ClientOrigin,
    pub roles: Vec<ClientRole>,
    /// The first 20 that it consumes from.
    pub queues: Vec<String>,
    /// The first 20 that it sends to or consumes from.
    pub addresses: Vec<String>,
    /// Its node has not been sampled lately, so it may have gone.
    pub stale: bool,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ClientDescription {
    #[serde(flatten)]
    pub client: Client,
    pub session_count: i64,
    pub subscriptions: Vec<ClientSubscription>,
    pub publications: Vec<Publication>,
    /// The latest broker events of this connection, newest first.
    pub recent_events: Vec<BrokerEvent>,
}

#[derive(Debug, Clone, Default, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ClientNode {
    #[serde(skip)]
    pub number: i32,
    #[serde(flatten)]
    pub sample: NodeSample,
    /// The `host:port` of its messaging acceptor, if known.
    pub endpoint: Option<String>,
    /// Counts its restarts and failovers, as far as samples saw them. 0 before the first sample.
    pub epoch: i64,
    /// How many of its connections are listed, and how many it had.
    pub rows_held: i64,
    pub rows_total: i64,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ClientPage {
    /// By client id, then node and connection id.
    pub items: Vec<Client>,
    #[schema(required)]
    pub next_cursor: Option<String>,
    pub nodes: Vec<ClientNode>,
    /// Every node was sampled lately, and in full.
    pub complete: bool,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ClientDescriptions {
    /// Several, if they share the client id.
    pub connections: Vec<ClientDescription>,
    /// More than these 100 share it.
    pub truncated: bool,
    pub nodes: Vec<ClientNode>,
    pub complete: bool,
}

impl OpenOnNode {
    pub fn profiles(self) -> Vec<ClientProfile> {
        let peers = Peers::among(&self.consumers);
        let mut profiles = HashMap::new();
        for ClientConnection { client, protocol, remote_address, session_count } in self.connections {
            let origin = match (client.own, peers.has(&remote_address)) {
                (true, _) => ClientOrigin::Brokerdeck,
                (_, true) => ClientOrigin::Peer,
                _ if session_count == 0 && client.client_id.is_none() => ClientOrigin::Unidentified,
                _ => ClientOrigin::Application,
            };
            let profile = ClientProfile {
                connection_id: client.id.clone(),
                client_id: client.client_id,
                user: client.user,
                connected_at: client.created_at,
                pod: client.pod,
                protocol,
                remote_address,
                origin,
                session_count,
                ..ClientProfile::default()
            };
            profiles.insert(client.id, profile);
        }
        // A connection gives the name that was typed; only its sessions give the one that was authenticated.
        for ClientSession { client, connection_id, .. } in self.sessions {
            if let Some(profile) = profiles.get_mut(&connection_id) {
                profile.user = client.user.or(profile.user.take());
                profile.client_id = profile.client_id.take().or(client.client_id);
            }
        }
        for consumer in self.consumers {
            if let Some(profile) = consumer.connection_id.as_ref().and_then(|id| profiles.get_mut(id)) {
                profile.subscriptions.push(consumer.into());
            }
        }
        for Producer { connection_id, address, sent_count, sent_bytes, .. } in self.producers {
            if let Some(profile) = connection_id.and_then(|id| profiles.get_mut(&id)) {
                profile.publications.push(Publication { address, sent_count, sent_bytes });
            }
        }
        profiles.into_values().collect()
    }
}

impl From<Consumer> for ClientSubscription {
    fn from(consumer: Consumer) -> Self {
        Self {
            consumer_id: consumer.client.id,
            queue: consumer.queue,
            address: consumer.address,
            selector: consumer.filter,
            in_flight_count: consumer.in_flight_count,
            delivered_count: consumer.delivered_count,
            acknowledged_count: consumer.acknowledged_count,
            last_delivered_at: consumer.last_delivered_at,
            last_acknowledged_at: consumer.last_acknowledged_at,
        }
    }
}

impl ClientProfile {
    pub fn sent_count(&self) -> i64 {
        self.publications.iter().map(|publication| publication.sent_count).fold(0, i64::saturating_add)
    }

    pub(super) fn roles(&self) -> Vec<ClientRole> {
        let roles = [
            (ClientRole::Producer, self.publications.len()),
            (ClientRole::Consumer, self.subscriptions.len()),
        ];
        roles.into_iter().filter(|(_, count)| *count > 0).map(|(role, _)| role).collect()
    }

    pub(super) fn queues(&self) -> BTreeSet<&str> {
        self.subscriptions.iter().map(|subscription| subscription.queue.as_str()).collect()
    }

    pub(super) fn addresses(&self) -> BTreeSet<&str> {
        let sent_to = self.publications.iter().filter_map(|publication| publication.address.as_deref());
        sent_to
            .chain(self.subscriptions.iter().map(|subscription| &*subscription.address))
            .map(address_part)
            .collect()
    }
}

impl StoredClient {
    pub fn summary(&self, node: &ClientNode) -> Client {
        let Self { profile, sent_at, .. } = self;
        let first = |names: BTreeSet<&str>| names.into_iter().take(MAX_NAMES).map(str::to_owned).collect();
        let consumed =
            profile.subscriptions.iter().flat_map(|each| [each.last_delivered_at, each.last_acknowledged_at]);
        Client {
            node: node.sample.node.clone(),
            node_name: node.sample.node_name.clone(),
            epoch: node.epoch,
            connection_id: profile.connection_id.clone(),
            client_id: profile.client_id.clone(),
            protocol: profile.protocol.clone(),
            user: profile.user.clone(),
            remote_address: profile.remote_address.clone(),
            pod: profile.pod.clone(),
            connected_at: profile.connected_at,
            last_active_at: consumed.chain([*sent_at]).max().flatten(),
            origin: profile.origin,
            roles: profile.roles(),
            queues: first(profile.queues()),
            addresses: first(profile.addresses()),
            stale: node.sample.stale,
        }
    }

    pub fn describe(self, node: &ClientNode, recent_events: Vec<BrokerEvent>) -> ClientDescription {
        let (client, ClientProfile { session_count, subscriptions, publications, .. }) =
            (self.summary(node), self.profile);
        ClientDescription { client, session_count, subscriptions, publications, recent_events }
    }
}
