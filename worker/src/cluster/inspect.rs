//! What metrics read of an owned cluster: the same facts that the API reads, from the owner's memory.

use std::sync::atomic::AtomicU64;

use brokerdeck_model::cluster::ClusterFacts;
use brokerdeck_model::queue::Grid;

use super::OwnedCluster;

/// Counts since the cluster's jobs started.
#[derive(Default)]
pub(crate) struct Tally {
    pub failed_polls: AtomicU64,
    pub failed_reads: AtomicU64,
    pub stored_events: AtomicU64,
    pub dropped_events: AtomicU64,
}

impl OwnedCluster {
    /// `None` until its queues are loaded. It blocks while a read is applied, but never for the database.
    pub fn inspect<T>(&self, read: impl FnOnce(ClusterFacts, &Grid) -> T) -> Option<T> {
        let queues = self.queues.get()?.blocking_read();
        // The sources must be those of this very grid.
        let facts = ClusterFacts { sources: queues.sources.clone(), ..self.facts.borrow().clone()? };
        Some(read(facts, &queues.grid))
    }
}
