//! Reading a sampled answer is what keeps it being sampled.

use std::time::Duration;

use brokerdeck_model::cluster::ClusterFacts;
use brokerdeck_model::fault::Result;
use brokerdeck_model::sampling::Sampler;
use brokerdeck_store::{DemandAges, Store};
use tokio::time::sleep;

/// How long after demand begins a call waits for a sample, before it answers with what there is.
const PATIENCE: Duration = Duration::from_secs(5);
const POLL: Duration = Duration::from_millis(50);
/// A lease that was renewed this lately is left alone, so that a busy reader causes few writes.
const RENEWAL_GAP: Duration = Duration::from_secs(1);

/// A lease is no change to audit, so this holds the store that can write, out of the features' reach.
pub(super) struct Demand(Store);

impl Demand {
    pub fn new(store: Store) -> Self {
        Self(store)
    }

    pub async fn await_sample(
        &self,
        ClusterFacts { id, settings, .. }: &ClusterFacts,
        sampler: Sampler,
    ) -> Result<()> {
        let (lease, mut ages) = (settings.sample_lease(sampler), self.0.demand_ages(*id, sampler).await?);
        let lease_left = ages.map_or(Duration::ZERO, |ages| ages.lease_left);
        if lease_left + RENEWAL_GAP < lease || lease_left > lease {
            self.0.demand_renew(*id, sampler, lease).await?;
        }
        if lease_left.is_zero() {
            self.0.workers_wake().await?;
            ages = self.0.demand_ages(*id, sampler).await?;
        }
        let must_wait =
            |ages: DemandAges| ages.since < PATIENCE && ages.last_sweep > settings.sample_interval(sampler);
        while ages.is_some_and(must_wait) {
            sleep(POLL).await;
            ages = self.0.demand_ages(*id, sampler).await?;
        }
        Ok(())
    }
}
