//! Clusters: what is known of them, and the commands that register and edit them.

mod brokers;
mod connection;
mod edit;
mod register;
mod remove;

use std::collections::BTreeMap;

use brokerdeck_model::access::{Permission, Scope};
use brokerdeck_model::cluster::{Cluster, ClusterFacts, ClusterRecord};
use brokerdeck_model::diagnosis::current;
use brokerdeck_model::fault::{Fault, Result};
use brokerdeck_model::id::ClusterId;
use brokerdeck_model::page::Page;
use brokerdeck_model::queue::QueueRow;
use brokerdeck_model::text::named;
use brokerdeck_model::topology::{Capability, ClusterSummary, Topology, capabilities};
use brokerdeck_store::Change;
use chrono::Utc;

pub(crate) use self::brokers::{AddBroker, EditBroker};
pub(crate) use self::edit::{EditCluster, RetryCluster};
pub(crate) use self::register::RegisterCluster;
pub(crate) use self::remove::{DismissNode, RemoveBroker, RemoveCluster};
use super::{OpContext, Services};

const DEEPEST_QUEUES: usize = 5;
const WORST_INCIDENTS: usize = 5;

impl Services {
    pub async fn cluster_list(&self, context: &OpContext) -> Result<Page<ClusterSummary>> {
        let mut clusters = self.store.queue_deepest_by_cluster(DEEPEST_QUEUES).await?;
        clusters.retain(|(facts, _)| context.may_read(facts.id));
        let (mut incidents, now) = (self.store.incident_list_by_cluster(WORST_INCIDENTS).await?, Utc::now());
        let mut summaries = Vec::from_iter(clusters.into_iter().map(|(facts, queues)| {
            let topology = Topology::assemble(&facts, now);
            let deepest = queues.into_iter().filter_map(|queue| QueueRow::new(queue, &topology)).collect();
            let permissions = context.principal.rights.within(Scope::Cluster(facts.id));
            let diagnosed = incidents.contains_key(&facts.id);
            let (stored, total) = incidents.remove(&facts.id).unwrap_or_default();
            let unread = total - stored.len();
            let mut incidents = current(stored, &facts, now);
            let incident_count = if incidents.is_empty() { 0 } else { incidents.len() + unread };
            incidents.truncate(WORST_INCIDENTS);
            ClusterSummary {
                permissions,
                incidents,
                incident_count,
                diagnosed,
                ..ClusterSummary::new(&facts, &topology, deepest, now)
            }
        }));
        ClusterSummary::sort_worst_first(&mut summaries);
        Ok(Page::whole(summaries))
    }

    pub async fn cluster_names(&self, context: &OpContext) -> Result<BTreeMap<ClusterId, String>> {
        let mut names = self.store.cluster_names().await?;
        names.retain(|id, _| context.may_read(*id));
        Ok(names)
    }

    /// For edges that take a name as well as an id.
    pub async fn cluster_resolve(&self, context: &OpContext, id_or_name: &str) -> Result<ClusterId> {
        let id_or_name = &named("cluster", id_or_name.trim().to_owned())?;
        let id =
            self.store.cluster_id_find(id_or_name).await?.filter(|id| context.principal.rights.knows_of(*id));
        id.ok_or_else(|| Fault::not_found("cluster").advise("Give a cluster's name or id."))
    }

    pub async fn cluster_get(&self, context: &OpContext, id: ClusterId) -> Result<Cluster> {
        self.cluster_record(context, id).await.map(Cluster::from)
    }

    pub async fn topology(&self, context: &OpContext, id: ClusterId) -> Result<Topology> {
        Ok(Topology::assemble(&self.cluster_facts(context, id).await?, Utc::now()))
    }

    pub async fn capability_list(&self, context: &OpContext, id: ClusterId) -> Result<Page<Capability>> {
        Ok(Page::whole(capabilities(&self.cluster_facts(context, id).await?, Utc::now())))
    }

    pub(super) async fn cluster_record(&self, context: &OpContext, id: ClusterId) -> Result<ClusterRecord> {
        context.require(Permission::Read, id)?;
        self.store.cluster_find(id).await?.ok_or_else(|| Fault::not_found("cluster"))
    }

    pub(super) async fn cluster_facts(&self, context: &OpContext, id: ClusterId) -> Result<ClusterFacts> {
        context.require(Permission::Read, id)?;
        self.store.facts_find(id).await?.ok_or_else(|| Fault::not_found("cluster"))
    }
}

async fn read_back(change: &Change, id: ClusterId) -> Result<Cluster> {
    change.cluster_find(id).await?.map(Cluster::from).ok_or_else(|| Fault::not_found("cluster"))
}
