//! One node's reading, and the sample that two readings make. Samples are stored as JSON.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{EdgeKind, FlowClient, FlowRate, VertexKind};
use crate::client::{ClientFacts, Consumer, Peers, Producer, host_of};
use crate::queue::QueueKey;
use crate::routing::Divert;
use crate::sampling::NodeSample;

/// The names of the queues that hold messages for other nodes start with this, and end with that node's id.
pub const STORE_AND_FORWARD: &str = "$.artemis.internal.sf.";

#[derive(Debug, Default)]
pub struct FlowReading {
    /// The broker's own, from any origin, which a slow reply does not skew.
    pub clock: Duration,
    pub producers: Vec<Producer>,
    pub consumers: Vec<Consumer>,
    pub routes: Routes,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Routes {
    pub diverts: Vec<Divert>,
    pub bridges: Vec<Bridge>,
    pub links: Vec<Link>,
    pub queues: Vec<NotedQueue>,
    pub exits: Vec<Exit>,
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Counter {
    pub count: i64,
    pub per_second: Option<f64>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Bridge {
    pub name: String,
    pub queue: String,
    pub forwarding_address: Option<String>,
    pub filter: Option<String>,
    /// Older brokers do not say.
    pub is_connected: Option<bool>,
    pub forwarded: Counter,
}

/// A store-and-forward queue.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Link {
    pub queue: String,
    pub waiting: i64,
    pub is_connected: bool,
    pub forwarded: Counter,
}

/// A temporary or filtered queue.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct NotedQueue {
    pub key: QueueKey,
    pub filter: Option<String>,
    pub is_temporary: bool,
    pub message_count: i64,
}

/// Messages that left a queue as dead letters, or expired.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Exit {
    pub queue: String,
    pub kind: EdgeKind,
    pub address: Option<String>,
    pub left: Counter,
}

/// One client's producers on an address, or its consumers on a queue.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ClientEdge {
    pub kind: VertexKind,
    pub client: FlowClient,
    pub address: Option<String>,
    pub queue: Option<String>,
    pub member_count: i64,
    pub in_flight_count: i64,
    pub is_orphaned: bool,
    pub rate: FlowRate,
}

#[derive(Debug, Clone, Default)]
pub struct FlowSample {
    pub node: NodeSample,
    pub clients: Vec<ClientEdge>,
    pub routes: Routes,
}

/// The last counters of one run of one broker.
#[derive(Debug, Default)]
pub struct Meter {
    clock: Duration,
    counts: HashMap<(&'static str, String), i64>,
}

impl Meter {
    /// Readings more than `max_gap` apart give no rates: that would be an average, shown as the present.
    pub fn measure(&mut self, reading: FlowReading, max_gap: Duration) -> (Vec<ClientEdge>, Routes) {
        let FlowReading { clock, producers, consumers, mut routes } = reading;
        let earlier = std::mem::replace(self, Self { clock, counts: HashMap::new() });
        let elapsed = clock.checked_sub(earlier.clock).filter(|gap| !gap.is_zero() && *gap <= max_gap);
        let mut rate = |kind, id: String, count: i64| {
            let key = (kind, id);
            let before = earlier.counts.get(&key).copied();
            self.counts.insert(key, count);
            Some(count.checked_sub(before?).filter(|more| *more >= 0)? as f64 / elapsed?.as_secs_f64())
        };

        for Bridge { name, forwarded, .. } in &mut routes.bridges {
            forwarded.per_second = rate("bridge", name.clone(), forwarded.count);
        }
        for Link { queue, forwarded, .. } in &mut routes.links {
            forwarded.per_second = rate("link", queue.clone(), forwarded.count);
        }
        for Exit { queue, kind, left, .. } in &mut routes.exits {
            left.per_second =
                rate(if *kind == EdgeKind::Expiry { "expired" } else { "killed" }, queue.clone(), left.count);
        }

        let peers = Peers::among(&consumers);
        let is_application =
            |client: &ClientFacts, remote: &Option<String>| !client.own && !peers.has(remote);
        let mut members = Vec::new();
        for row in producers.into_iter().filter(|row| is_application(&row.client, &row.remote_address)) {
            let rate = rate("producer", format!("{} {}", row.session_id, row.client.id), row.sent_count);
            let client = identity(row.client, row.protocol, row.remote_address);
            members.push(ClientEdge::member(VertexKind::Producer, client, row.address, rate));
        }
        for row in consumers.into_iter().filter(|row| is_application(&row.client, &row.remote_address)) {
            let rate =
                rate("consumer", format!("{} {}", row.session_id, row.client.id), row.acknowledged_count);
            let client = identity(row.client, row.protocol, row.remote_address);
            members.push(ClientEdge {
                queue: Some(row.queue),
                in_flight_count: row.in_flight_count,
                is_orphaned: row.orphaned,
                ..ClientEdge::member(VertexKind::Consumer, client, Some(row.address), rate)
            });
        }
        (merged(members), routes)
    }
}

impl ClientEdge {
    fn member(kind: VertexKind, client: FlowClient, address: Option<String>, rate: Option<f64>) -> Self {
        let rate = FlowRate::of(rate);
        Self {
            kind,
            client,
            address,
            queue: None,
            member_count: 1,
            in_flight_count: 0,
            is_orphaned: false,
            rate,
        }
    }
}

fn identity(client: ClientFacts, protocol: Option<String>, remote_address: Option<String>) -> FlowClient {
    let host = remote_address.as_deref().map(|address| host_of(address).to_owned());
    FlowClient { client_id: client.client_id, user: client.user, protocol, host, pod: client.pod }
}

fn merged(members: Vec<ClientEdge>) -> Vec<ClientEdge> {
    let mut edges = BTreeMap::<_, ClientEdge>::new();
    for member in members {
        let key = (member.kind, member.client.clone(), member.address.clone(), member.queue.clone());
        let add = |edge: &mut ClientEdge| {
            edge.member_count += 1;
            edge.in_flight_count = edge.in_flight_count.saturating_add(member.in_flight_count);
            edge.is_orphaned |= member.is_orphaned;
            edge.rate = edge.rate.plus(member.rate);
        };
        edges.entry(key).and_modify(add).or_insert(member);
    }
    edges.into_values().collect()
}
