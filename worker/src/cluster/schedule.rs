//! When to read a broker's queues next, and how many of them.

use std::collections::HashSet;
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::Duration;

use brokerdeck_model::id::ClusterId;
use brokerdeck_model::queue::{QueueKey, ScrapeKind};
use brokerdeck_model::settings::Settings;
use tokio::sync::Notify;
use tokio::time::Instant;

/// A sweep that is wanted early, because one failed or a backlog vanished, still waits this long.
const EARLY_SWEEP_GAP: Duration = Duration::from_secs(60);
/// More named queues than this are cheaper to sweep.
const MAX_REQUESTED_QUEUES: usize = 1000;

static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);

/// The next tick on a grid that the cluster's id shifts, so that clusters which were claimed
/// together do not stay in step. Missed ticks are skipped.
pub(super) fn next_tick(cluster: ClusterId, last: Instant, interval: Duration) -> Instant {
    let period = interval.as_nanos().max(1);
    let since_epoch = last.saturating_duration_since(*EPOCH).as_nanos();
    let past_grid = Duration::from_nanos(((since_epoch + cluster.0.as_u128() % period) % period) as u64);
    // Joining the grid may bring one tick forward, but never by more than half an interval.
    last + interval - if past_grid <= interval / 2 { past_grid } else { interval / 2 }
}

/// What a broker's scrape loop remembers between ticks.
#[derive(Debug, Default)]
pub(super) struct SweepPlan {
    /// `None` until this run of the broker has been swept.
    queue_count: Option<usize>,
    last_attempt: Option<Instant>,
    is_wanted_early: bool,
}

impl SweepPlan {
    pub fn kind(&self, now: Instant, settings: &Settings) -> ScrapeKind {
        let (Some(queue_count), Some(last_attempt)) = (self.queue_count, self.last_attempt) else {
            return ScrapeKind::Sweep;
        };
        let interval = settings.sweep_interval();
        let gap = if self.is_wanted_early { interval.min(EARLY_SWEEP_GAP) } else { interval };
        // Sweeps happen on ticks, so the nearest one is taken.
        let is_due = now - last_attempt + settings.busy_interval() / 2 >= gap;
        if is_due || queue_count <= settings.small_node_queues() {
            ScrapeKind::Sweep
        } else {
            ScrapeKind::Busy
        }
    }

    /// `queue_count` is `None` if the sweep failed.
    pub fn swept(&mut self, now: Instant, queue_count: Option<usize>) {
        self.last_attempt = Some(now);
        self.is_wanted_early = queue_count.is_none();
        self.queue_count = queue_count.or(self.queue_count);
    }

    pub fn want_early(&mut self) {
        self.is_wanted_early = true;
    }
}

/// Queues that were just changed or asked for, to be read without waiting for the next tick.
#[derive(Debug, Default)]
pub(super) struct Requests {
    pending: Mutex<Requested>,
    arrived: Notify,
}

#[derive(Debug, Default)]
pub(super) struct Requested {
    pub everything: bool,
    pub queues: HashSet<QueueKey>,
}

impl Requests {
    /// No queues means all of them.
    pub fn add(&self, queues: &[QueueKey]) {
        let mut pending = self.pending.lock().unwrap_or_else(PoisonError::into_inner);
        pending.queues.extend(queues.iter().cloned());
        if queues.is_empty() || pending.queues.len() > MAX_REQUESTED_QUEUES {
            *pending = Requested { everything: true, queues: HashSet::new() };
        }
        self.arrived.notify_one();
    }

    pub async fn arrival(&self) {
        self.arrived.notified().await;
    }

    pub fn is_pending(&self) -> bool {
        let pending = self.pending.lock().unwrap_or_else(PoisonError::into_inner);
        pending.everything || !pending.queues.is_empty()
    }

    pub fn take(&self) -> Requested {
        std::mem::take(&mut self.pending.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kinds(plan: &SweepPlan, start: Instant, seconds: [u64; 2]) -> [ScrapeKind; 2] {
        seconds.map(|second| plan.kind(start + Duration::from_secs(second), &Settings::default()))
    }

    #[test]
    fn a_large_node_is_swept_first_and_then_every_five_minutes() {
        let (mut plan, start) = (SweepPlan::default(), Instant::now());
        assert_eq!(kinds(&plan, start, [0, 15]), [ScrapeKind::Sweep; 2]);
        plan.swept(start, Some(10_000));
        assert_eq!(kinds(&plan, start, [285, 299]), [ScrapeKind::Busy, ScrapeKind::Sweep]);
    }

    #[test]
    fn a_small_node_is_always_swept() {
        let (mut plan, start) = (SweepPlan::default(), Instant::now());
        plan.swept(start, Some(500));
        assert_eq!(kinds(&plan, start, [1, 15]), [ScrapeKind::Sweep; 2]);
    }

    #[test]
    fn a_failed_sweep_leaves_the_busy_ticks_running() {
        let (mut plan, start) = (SweepPlan::default(), Instant::now());
        plan.swept(start, Some(10_000));
        plan.swept(start, None);
        assert_eq!(kinds(&plan, start, [45, 60]), [ScrapeKind::Busy, ScrapeKind::Sweep]);
    }

    #[test]
    fn ticks_settle_on_a_phase_of_their_own() {
        let interval = Duration::from_secs(15);
        let settled = [0, 4_000_000_000, 11_000_000_000].map(|id| {
            let cluster = ClusterId(uuid::Uuid::from_u128(id));
            let ticks: Vec<_> =
                std::iter::successors(Some(*EPOCH), |last| Some(next_tick(cluster, *last, interval)))
                    .take(5)
                    .collect();
            assert!(ticks.windows(2).all(|pair| (interval / 2..=interval).contains(&(pair[1] - pair[0]))));
            assert_eq!(ticks[4] - ticks[3], interval);
            ticks[4]
        });
        assert_eq!(HashSet::from(settled).len(), 3);
    }
}
