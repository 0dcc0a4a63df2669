//! What a worker exports: its claims, and the clusters that it owns now, all from memory.
//!
//! A worker that thaws still believes in its claims. So it speaks for a cluster only while its lock
//! session was confirmed lately, which is well before the database would give that cluster to another.

mod nodes;
mod queues;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use brokerdeck_model::id::ClusterId;
use brokerdeck_model::queue::QueueExport;
use brokerdeck_runtime::telemetry::figures::{Figure, Observation, Sheet, observe};
use brokerdeck_store::{LOCK_SESSION_TIMEOUT, Reader};
use tokio::time::{Instant, sleep};

use crate::cluster::OwnedCluster;
use crate::context::Context;

const TRUSTED_FOR: Duration = Duration::from_secs(LOCK_SESSION_TIMEOUT.as_secs() / 2);
const DATABASE_CHECK_INTERVAL: Duration = Duration::from_secs(30);

const SESSION_UP: Figure =
    Figure::gauge("brokerdeck.lock_session.up", "1 while this worker's lock session answers");
const OWNED: Figure = Figure::gauge("brokerdeck.clusters.owned", "Clusters this worker owns");
const REGISTERED: Figure = Figure::gauge("brokerdeck.clusters.registered", "Clusters that all workers share");
const CLAIMS: Figure =
    Figure::counter("brokerdeck.claims", "Clusters that this worker claimed, released or lost");
const NOTIFICATION_QUEUE: Figure =
    Figure::gauge("brokerdeck.database.notification_queue.ratio", "How full PostgreSQL's NOTIFY queue is");

/// Written by the claims loop, and read by scrapes.
#[derive(Clone, Default)]
pub(crate) struct Standing(Arc<Mutex<Record>>);

#[derive(Clone, Default)]
pub(crate) struct Record {
    pub round: Option<Round>,
    pub claimed: u64,
    pub released: u64,
    lost: u64,
    notification_queue: Option<f64>,
}

#[derive(Clone)]
pub(crate) struct Round {
    /// From before the session was asked, since an answer may have waited out a freeze.
    pub began_at: Instant,
    pub owned: Vec<ClusterId>,
    pub registered: usize,
}

impl Record {
    pub fn lose_all(&mut self) {
        self.lost += self.round.take().map_or(0, |round| round.owned.len() as u64);
    }
}

impl Standing {
    pub fn record(&self) -> MutexGuard<'_, Record> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The figures are exported until the result is dropped.
    pub fn export(&self, context: &Arc<Context>, export: QueueExport) -> [Observation; 3] {
        let owned = {
            let (standing, context) = (self.clone(), context.clone());
            move || -> Vec<Arc<OwnedCluster>> {
                let ids = standing.trusted_round().into_iter().flat_map(|round| round.owned);
                ids.filter_map(|id| context.owned(id)).collect()
            }
        };
        let (standing, also_owned) = (self.clone(), owned.clone());
        [
            observe(&[SESSION_UP, OWNED, REGISTERED, CLAIMS, NOTIFICATION_QUEUE], move |sheet| {
                standing.write(sheet)
            }),
            observe(nodes::FIGURES, move |sheet| {
                owned().iter().for_each(|cluster| nodes::write(sheet, cluster))
            }),
            observe(queues::FIGURES, move |sheet| queues::write(sheet, &also_owned(), &export)),
        ]
    }

    /// Never returns. It spares scrapes a query.
    pub async fn watch_database(&self, store: &Reader) {
        loop {
            let usage = store.notification_queue_usage().await.ok();
            self.record().notification_queue = usage;
            sleep(DATABASE_CHECK_INTERVAL).await;
        }
    }

    fn trusted_round(&self) -> Option<Round> {
        self.record().round.clone().filter(|round| round.began_at.elapsed() < TRUSTED_FOR)
    }

    fn write(&self, sheet: &mut Sheet) {
        let round = self.trusted_round();
        let record = self.record().clone();
        sheet.put(&SESSION_UP, &[], f64::from(round.is_some()));
        sheet.put(&OWNED, &[], round.as_ref().map_or(0, |round| round.owned.len()) as f64);
        sheet.put(&REGISTERED, &[], round.as_ref().map(|round| round.registered as f64));
        sheet.put(&NOTIFICATION_QUEUE, &[], round.and(record.notification_queue));
        for (change, count) in
            [("claimed", record.claimed), ("released", record.released), ("lost", record.lost)]
        {
            sheet.put(&CLAIMS, &[("change", change)], count as f64);
        }
    }
}

fn unix_seconds(time: chrono::DateTime<chrono::Utc>) -> f64 {
    time.timestamp_millis() as f64 / 1000.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_round_from_before_a_freeze_is_not_trusted() {
        let standing = Standing::default();
        for (age, is_trusted) in [(Duration::ZERO, true), (LOCK_SESSION_TIMEOUT / 2, false)] {
            standing.record().round =
                Some(Round { began_at: Instant::now() - age, owned: vec![], registered: 1 });
            assert_eq!(standing.trusted_round().is_some(), is_trusted);
        }
    }
}
