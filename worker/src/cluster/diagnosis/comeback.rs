//! Notices a node that has come back with fewer messages than it had.

use brokerdeck_jolokia::BrokerRun;
use brokerdeck_model::diagnosis::{Loss, came_back_short};
use brokerdeck_model::id::{BrokerId, SourceId};
use brokerdeck_model::queue::{Scrape, Source};
use chrono::{TimeDelta, Utc};

use crate::cluster::OwnedCluster;
use crate::cluster::queue_writer::Queues;

impl Queues {
    /// Takes the first `sweep` of `source` that this owner makes in a run, before it is applied.
    pub(in crate::cluster) fn missing_since(
        &self,
        broker: BrokerId,
        run: &BrokerRun,
        source: SourceId,
        replaced: &[SourceId],
        sweep: &Scrape,
        cluster: &OwnedCluster,
    ) -> Vec<Loss> {
        let now = Utc::now();
        let started_at = run.up_since(now);
        let has_restarted =
            |before: &&Source| before.broker_id == Some(broker) && Some(before.read_at) < started_at;
        let before = match self.sources.iter().find(|known| known.id == source) {
            Some(own) => Some(own).filter(has_restarted),
            // A failover, or a broker that has lost its data, and with that its node id.
            None => {
                (self.sources.iter().filter(|other| replaced.contains(&other.id) || has_restarted(other)))
                    .max_by_key(|other| other.read_at)
            }
        };
        let Some(before) = before else { return Vec::new() };
        // Its next read was due within two ticks. After a longer silence of our own, it may have run until it restarted.
        let ticks = TimeDelta::from_std(cluster.settings().busy_interval() * 2).unwrap_or_default();
        came_back_short(&self.grid, before, sweep, started_at.unwrap_or(now).max(before.read_at + ticks), now)
    }
}
