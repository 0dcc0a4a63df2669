//! What this worker has sent, and what waits for any worker.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use brokerdeck_model::channel::AttemptEnd;
use brokerdeck_runtime::telemetry::figures::{Figure, Observation, observe};
use brokerdeck_store::{Backlog, Reader};
use tokio::time::sleep;

const BACKLOG_INTERVAL: Duration = Duration::from_secs(5);

const ATTEMPTS: Figure =
    Figure::counter("brokerdeck.delivery.attempts", "This worker's attempts to send a notification");
const PENDING: Figure =
    Figure::gauge("brokerdeck.deliveries.pending", "Notifications that wait, for any worker");
const OLDEST: Figure =
    Figure::gauge("brokerdeck.deliveries.oldest_pending.seconds", "How long the oldest of them has waited");

#[derive(Clone, Default)]
pub(super) struct Tally(Arc<Mutex<Counts>>);

#[derive(Clone, Copy, Default)]
struct Counts {
    delivered: u32,
    retried: u32,
    failed: u32,
    backlog: Option<Backlog>,
}

impl Tally {
    pub fn count(&self, end: &AttemptEnd) {
        let mut counts = self.counts();
        match end {
            AttemptEnd::Delivered => counts.delivered += 1,
            AttemptEnd::Retry { .. } => counts.retried += 1,
            AttemptEnd::Failed { .. } => counts.failed += 1,
        }
    }

    pub fn export(&self) -> Observation {
        let tally = self.clone();
        observe(&[ATTEMPTS, PENDING, OLDEST], move |sheet| {
            let Counts { delivered, retried, failed, backlog } = *tally.counts();
            for (outcome, count) in [("delivered", delivered), ("retried", retried), ("failed", failed)] {
                sheet.put(&ATTEMPTS, &[("outcome", outcome)], f64::from(count));
            }
            sheet.put(&PENDING, &[], backlog.map(|backlog| backlog.pending as f64));
            sheet.put(&OLDEST, &[], backlog.map(|backlog| backlog.oldest_seconds));
        })
    }

    /// Never returns. It spares scrapes a query.
    pub async fn watch_backlog(&self, store: &Reader) {
        loop {
            let backlog = store.delivery_backlog().await.ok();
            self.counts().backlog = backlog;
            sleep(BACKLOG_INTERVAL).await;
        }
    }

    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
