//! Flow: who sends to what, and where it goes from there.
//!
//! The owner turns each node's reading into a sample with rates (`sample`). An API node joins the samples
//! and the stored queues into one graph (`graph`, `build`), and picks the paths to show (`paths`).

mod build;
mod graph;
mod paths;
mod sample;
#[cfg(test)]
mod tests;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

pub use self::build::FlowFacts;
pub use self::sample::{
    Bridge, ClientEdge, Counter, Exit, FlowReading, FlowSample, Link, Meter, NotedQueue, Routes,
    STORE_AND_FORWARD,
};
use crate::client::Pod;
use crate::queue::QueueKey;
use crate::sampling::NodeSample;

#[derive(Debug, Default, Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct FlowQuery {
    /// Give one of this, `queue` and `client` to see only the paths through it.
    pub address: Option<String>,
    pub queue: Option<String>,
    /// The `name` of a producer or consumer.
    pub client: Option<String>,
    /// How many paths, from 1 to 1,000; 100 by default.
    pub limit: Option<u32>,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Flow {
    /// Busiest first.
    pub paths: Vec<FlowPath>,
    /// How many there are without the limit.
    pub path_count: usize,
    /// All that the paths pass through.
    pub vertices: Vec<FlowVertex>,
    pub edges: Vec<FlowEdge>,
    /// The first 100, including those on paths past the limit.
    pub faults: Vec<FlowFault>,
    /// What each node forwards to each other node, for all addresses together.
    pub links: Vec<FlowLink>,
    /// A stale node's clients and routes are left out.
    pub nodes: Vec<NodeSample>,
    /// Every node was sampled lately and in full, and no queue was left out.
    pub complete: bool,
    /// The oldest of the samples that were used.
    pub sampled_at: Option<DateTime<Utc>>,
    pub interval_seconds: u64,
}

/// From an address to one of the places that it routes to. Its fields hold the ids of vertices.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct FlowPath {
    pub producers: Vec<String>,
    pub address: String,
    /// A divert, or cluster hops.
    pub via: Vec<String>,
    /// A queue, or another address. Null if the address routes nowhere.
    pub target: Option<String>,
    /// Consumers and bridges.
    pub consumers: Vec<String>,
    /// The dead-letter and expiry addresses that the queue has sent to.
    pub exits: Vec<String>,
    /// What arrives at the target, or without one, at the address.
    pub in_rate: Option<FlowRate>,
    /// What the consumers and bridges acknowledge.
    pub out_rate: Option<FlowRate>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum VertexKind {
    Producer,
    Address,
    /// Stands for the addresses of producers that name one with each message, which the broker does not list.
    AnyAddress,
    Divert,
    Hop,
    Queue,
    Bridge,
    Consumer,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct FlowVertex {
    /// Opaque, and the same in every answer.
    pub id: String,
    pub kind: VertexKind,
    /// For a client, its client id, or else `user@host`.
    pub name: String,
    /// Null on the vertex that stands for the clients that did not fit.
    pub client: Option<FlowClient>,
    pub queue: Option<QueueKey>,
    /// The names of the nodes that it is on.
    pub nodes: Vec<String>,
    /// Waiting on a queue or for a hop, or in flight to a consumer. Null if unknown.
    pub message_count: Option<i64>,
    /// Facts in a few words, such as a filter.
    pub notes: Vec<String>,
    /// What is wrong, in sentences.
    pub faults: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct FlowClient {
    pub client_id: Option<String>,
    pub user: Option<String>,
    pub protocol: Option<String>,
    pub host: Option<String>,
    /// Known where pods are watched.
    pub pod: Option<Pod>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum EdgeKind {
    Send,
    Route,
    Deliver,
    DeadLetter,
    Expiry,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct FlowEdge {
    pub from: String,
    pub to: String,
    pub kind: EdgeKind,
    /// Null where the broker counts nothing, or its count is stale.
    pub rate: Option<FlowRate>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct FlowRate {
    /// Null until something has been measured. It is never 0 while `measuring`.
    pub per_second: Option<f64>,
    /// Some part has no earlier reading yet, so `perSecond` is the least that it can be.
    pub measuring: bool,
    /// It is inferred from the counters around it.
    pub estimated: bool,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct FlowFault {
    pub kind: VertexKind,
    pub name: String,
    pub text: String,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct FlowLink {
    /// A node's name.
    pub from: String,
    /// A node's name, or its id if the cluster no longer has it.
    pub to: String,
    pub waiting_count: i64,
    pub connected: bool,
    pub rate: FlowRate,
}

impl FlowClient {
    pub fn name(&self) -> String {
        self.client_id.clone().unwrap_or_else(|| {
            format!(
                "{}@{}",
                self.user.as_deref().unwrap_or("anonymous"),
                self.pod
                    .as_ref()
                    .map(|pod| &pod.name)
                    .or(self.host.as_ref())
                    .map_or("unknown", String::as_str)
            )
        })
    }
}

impl FlowRate {
    /// `None` is a rate that cannot be told yet.
    pub fn of(per_second: Option<f64>) -> Self {
        let per_second = per_second.map(|rate| (rate * 1000.0).round() / 1000.0);
        Self { per_second, measuring: per_second.is_none(), estimated: false }
    }

    pub fn at_least(self) -> f64 {
        self.per_second.unwrap_or(0.0)
    }

    pub fn total(rates: impl IntoIterator<Item = Self>) -> Option<Self> {
        rates.into_iter().reduce(Self::plus)
    }

    #[must_use]
    pub fn plus(self, other: Self) -> Self {
        let (sum, measuring) = (self.at_least() + other.at_least(), self.measuring || other.measuring);
        let estimated = self.estimated || other.estimated;
        Self { measuring, estimated, ..Self::of(Some(sum).filter(|sum| *sum > 0.0 || !measuring)) }
    }

    fn as_estimate(self) -> Self {
        Self { estimated: true, ..self }
    }
}
