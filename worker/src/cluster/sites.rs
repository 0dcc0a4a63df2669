//! Finds the brokers that a request is for.

use brokerdeck_model::cluster::ClusterFacts;
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::id::BrokerId;
use brokerdeck_model::topology::{Site, Topology, serving_brokers};
use chrono::Utc;

use super::{OwnedBroker, OwnedCluster};

impl OwnedCluster {
    pub(super) async fn stored_facts(&self) -> Result<ClusterFacts> {
        self.context.store.facts_find(self.id()).await?.ok_or_else(|| Fault::not_found("cluster"))
    }

    /// With the brokers that serve now.
    pub(super) async fn topology(&self) -> Result<(Topology, Vec<BrokerId>)> {
        let facts = self.stored_facts().await?;
        Ok((Topology::assemble(&facts, Utc::now()), serving_brokers(&facts.brokers)))
    }

    pub(super) async fn sites(&self, node: Option<&str>) -> Result<Vec<Site>> {
        let (topology, serving) = self.topology().await?;
        topology.sites(&serving, node)
    }

    pub(super) fn broker_at(&self, site: &Site) -> Result<&OwnedBroker> {
        self.broker(site.broker.clone()?)
    }

    pub(super) fn broker(&self, id: BrokerId) -> Result<&OwnedBroker> {
        let broker = self.brokers.iter().find(|broker| broker.id == id);
        broker.ok_or_else(|| {
            Fault::new(ErrorCode::BrokerNotActive, "The cluster's brokers have just been edited.")
                .advise("Try again.")
        })
    }
}
