//! The gRPC contracts: the public client API, and the link between API nodes and workers with its conversions.

mod server;

use brokerdeck_model::broker::BrokerUrl;
use brokerdeck_model::cluster::{Connection, ProbeTarget};
use brokerdeck_model::fault::{Fault, Result};
use brokerdeck_model::id::ClusterId;
use brokerdeck_model::queue::{QueueKey, RoutingType};
use brokerdeck_model::secret::Sealed;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use self::server::{GrpcPort, TlsIdentity};
use self::worker::answer::Result as Json;

pub mod clients {
    tonic::include_proto!("brokerdeck.clients.v1");

    /// For reflection.
    pub const DESCRIPTORS: &[u8] = tonic::include_file_descriptor_set!("clients");
}

pub mod worker {
    tonic::include_proto!("brokerdeck.worker.v1");
}

/// Above the largest import, and the largest body once it is escaped as JSON.
pub const MAX_MESSAGE_BYTES: usize = 256 << 20;

impl worker::Question {
    pub fn new(cluster: ClusterId, request: &impl Serialize) -> Result<Self> {
        let request_json = serde_json::to_vec(request).map_err(Fault::internal)?;
        Ok(Self { cluster_id: cluster.to_string(), request_json })
    }

    pub fn into_request<T: DeserializeOwned>(self) -> Result<T> {
        serde_json::from_slice(&self.request_json).map_err(Fault::internal)
    }
}

impl worker::Answer {
    pub fn new<T: Serialize>(result: &Result<T>) -> Self {
        let json = match result {
            Ok(value) => serde_json::to_vec(value).map(Json::ValueJson),
            Err(fault) => serde_json::to_vec(fault).map(Json::FaultJson),
        };
        Self { result: json.ok() }
    }

    pub fn into_result<T: DeserializeOwned>(self) -> Result<T> {
        match self.result {
            Some(Json::ValueJson(json)) => serde_json::from_slice(&json).map_err(Fault::internal),
            Some(Json::FaultJson(json)) => Err(serde_json::from_slice(&json).unwrap_or_else(Fault::internal)),
            None => Err(Fault::internal("the worker's answer is empty")),
        }
    }
}

impl From<Connection> for worker::Connection {
    fn from(connection: Connection) -> Self {
        Self {
            username: connection.username,
            sealed_password: connection.password.0,
            origin: connection.origin,
            ca_certificate: connection.ca_certificate,
            client_certificate: connection.client_certificate,
            sealed_client_key: connection.client_key.map(|key| key.0),
            server_name: connection.server_name,
        }
    }
}

impl From<worker::Connection> for Connection {
    fn from(connection: worker::Connection) -> Self {
        Self {
            username: connection.username,
            password: Sealed(connection.sealed_password),
            origin: connection.origin,
            ca_certificate: connection.ca_certificate,
            client_certificate: connection.client_certificate,
            client_key: connection.sealed_client_key.map(Sealed),
            server_name: connection.server_name,
        }
    }
}

impl From<ProbeTarget> for worker::ProbeTarget {
    fn from(target: ProbeTarget) -> Self {
        Self { url: target.url.to_string(), origin: target.origin }
    }
}

impl TryFrom<worker::ProbeTarget> for ProbeTarget {
    type Error = Fault;

    fn try_from(target: worker::ProbeTarget) -> Result<Self> {
        Ok(Self { url: BrokerUrl::parse(&target.url)?, origin: target.origin })
    }
}

impl From<QueueKey> for worker::Queue {
    fn from(key: QueueKey) -> Self {
        Self { name: key.name, address: key.address, multicast: key.routing_type == RoutingType::Multicast }
    }
}

impl From<worker::Queue> for QueueKey {
    fn from(queue: worker::Queue) -> Self {
        let routing_type = if queue.multicast { RoutingType::Multicast } else { RoutingType::Anycast };
        Self { name: queue.name, address: queue.address, routing_type }
    }
}
