//! A registered cluster: the requests that change it, and what is stored and shown.

mod core;
mod edit;
mod probe;
mod request;

use chrono::{DateTime, Utc};
use serde::Serialize;
use utoipa::ToSchema;

pub use self::core::{CoreAddress, CoreInput, CoreSettings, CoreStatus, CoreSummary, CoreTransport};
pub use self::edit::{ConnectionEdit, Seal, check_broker_count, edit_core};
pub use self::probe::{BrokerProbe, ProbeReport, ProbeTarget, ProbedBroker};
pub use self::request::{BrokerPatch, ClusterPatch, MAX_BROKERS, NewBroker, NewCluster, TlsInput};
use crate::broker::{BrokerRecord, BrokerUrl};
use crate::declared::Declared;
use crate::id::{BrokerId, ClusterId};
use crate::queue::Source;
use crate::secret::Sealed;
use crate::settings::Settings;

/// How to authenticate to a cluster's brokers. The secrets are sealed to the cluster's id.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Connection {
    pub username: String,
    pub password: Sealed,
    pub origin: Option<String>,
    pub ca_certificate: Option<String>,
    pub client_certificate: Option<String>,
    pub client_key: Option<Sealed>,
    pub server_name: Option<String>,
}

#[derive(Debug, Clone)]
pub struct ClusterRecord {
    pub id: ClusterId,
    pub name: String,
    pub environment: Option<String>,
    pub declared: Option<Declared>,
    pub created_at: DateTime<Utc>,
    pub connection: Connection,
    pub core: CoreSettings,
    pub brokers: Vec<BrokerRecord>,
}

/// All that has been observed of a cluster, from which its topology and health are derived.
#[derive(Debug, Clone)]
pub struct ClusterFacts {
    pub id: ClusterId,
    pub name: String,
    pub environment: Option<String>,
    pub declared: Option<Declared>,
    pub created_at: DateTime<Utc>,
    pub brokers: Vec<BrokerRecord>,
    pub sources: Vec<Source>,
    pub queue_count: i64,
    pub settings: Settings,
}

/// A cluster's registration. Secrets are never returned.
#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Cluster {
    pub id: ClusterId,
    pub name: String,
    pub environment: Option<String>,
    /// Set if it comes from the clusters file, and so cannot be edited.
    pub declared: Option<Declared>,
    pub created_at: DateTime<Utc>,
    pub username: String,
    /// Null when Brokerdeck finds an accepted Origin by itself.
    pub origin: Option<String>,
    pub tls: TlsSummary,
    /// Defaults for its brokers.
    pub core: CoreSummary,
    pub brokers: Vec<Broker>,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct TlsSummary {
    pub ca_certificate: Option<String>,
    pub client_certificate: Option<String>,
    pub server_name: Option<String>,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Broker {
    pub id: BrokerId,
    pub url: BrokerUrl,
    /// Overrides the cluster's Origin for this broker.
    pub origin: Option<String>,
    /// Overrides the cluster's Core settings for this broker.
    pub core: CoreSummary,
    /// Null until it has been active, and after a change until that has been tried.
    pub core_status: Option<CoreStatus>,
}

/// What a user says of a broker.
#[derive(Debug, Clone)]
pub struct BrokerEntry {
    pub id: BrokerId,
    pub url: BrokerUrl,
    pub origin: Option<String>,
    pub core: CoreSettings,
}

impl ClusterFacts {
    pub fn retired_at(&self) -> Option<DateTime<Utc>> {
        self.declared.as_ref()?.retired_at
    }
}

impl From<BrokerRecord> for Broker {
    fn from(BrokerRecord { id, url, origin, core, core_status, .. }: BrokerRecord) -> Self {
        Self { id, url, origin, core: core.into(), core_status }
    }
}

impl From<ClusterRecord> for Cluster {
    fn from(
        ClusterRecord { id, name, environment, declared, created_at, connection, core, brokers }: ClusterRecord,
    ) -> Self {
        let Connection { username, origin, ca_certificate, client_certificate, server_name, .. } = connection;
        let tls = TlsSummary { ca_certificate, client_certificate, server_name };
        let brokers = brokers.into_iter().map(Broker::from).collect();
        Self {
            id,
            name,
            environment,
            declared,
            created_at,
            username,
            origin,
            tls,
            core: core.into(),
            brokers,
        }
    }
}
