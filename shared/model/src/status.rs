//! Brokerdeck's own state: its processes, who owns what, and how hard each broker is asked.

use chrono::{DateTime, Utc};
use serde::Serialize;
use utoipa::ToSchema;

use crate::broker::{BrokerUrl, CallUse};
use crate::cluster::ClusterFacts;
use crate::declared::ClustersFile;
use crate::id::{BrokerId, ClusterId, WorkerId};
use crate::process::Process;
use crate::settings::Setting;
use crate::topology::{Topology, is_monitored};

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    /// The API node that gave this answer.
    pub api_node: Process,
    pub workers: Vec<WorkerStatus>,
    /// Those that the caller may read.
    pub clusters: Vec<ClusterStatus>,
    /// The most calls a second that any broker gets.
    pub call_ceiling: u32,
    pub settings: Vec<Setting>,
    pub database: DatabaseStatus,
    /// Null if no worker has been given one, or if the caller may not read every cluster.
    pub clusters_file: Option<ClustersFile>,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct WorkerStatus {
    pub id: WorkerId,
    pub address: String,
    pub process: Option<Process>,
    /// Those whose lock it holds, of the clusters that the caller may read.
    pub cluster_ids: Vec<ClusterId>,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct DatabaseStatus {
    pub server_version: String,
    pub schema_version: i32,
    /// `--database-url` is a transaction-mode pooler, so this node uses the direct URL alone.
    pub bypasses_pooler: bool,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ClusterStatus {
    pub id: ClusterId,
    pub name: String,
    /// Null while no worker holds it.
    pub owner_id: Option<WorkerId>,
    /// It has left the clusters file, so it is meant to have no owner.
    pub retired: bool,
    pub polled_at: Option<DateTime<Utc>>,
    pub brokers: Vec<BrokerLoad>,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct BrokerLoad {
    pub id: BrokerId,
    pub node_name: String,
    /// A backup's differs from its node's.
    pub broker_name: String,
    pub url: BrokerUrl,
    /// Null unless it was polled lately.
    pub calls: Option<CallUse>,
}

impl ClusterStatus {
    pub fn new(facts: &ClusterFacts, workers: &[WorkerStatus], now: DateTime<Utc>) -> Self {
        let (topology, is_polled) = (Topology::assemble(facts, now), is_monitored(facts, now));
        let calls = |id| facts.brokers.iter().find(|broker| is_polled && broker.id == id)?.state.calls;
        let brokers = topology.nodes.iter().flat_map(|node| {
            node.brokers.iter().map(|broker| BrokerLoad {
                id: broker.id,
                node_name: node.name.clone(),
                broker_name: broker.name.clone(),
                url: broker.url.clone(),
                calls: calls(broker.id),
            })
        });
        Self {
            id: facts.id,
            name: facts.name.clone(),
            owner_id: workers
                .iter()
                .find(|worker| worker.cluster_ids.contains(&facts.id))
                .map(|worker| worker.id),
            retired: facts.retired_at().is_some(),
            polled_at: topology.polled_at,
            brokers: brokers.collect(),
        }
    }
}
