//! The ceiling on calls to one broker.
//!
//! Calls are given evenly spaced slots. An HA poll books the next free slot at once. All others queue
//! up and book one at a time, so the poll waits behind at most one of them.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use brokerdeck_model::broker::{BrokerUrl, CallUse};
use tokio::time::{Instant, sleep_until};

const USE_WINDOW: Duration = Duration::from_secs(60);
/// Keeps the first few calls of a new limiter from reading as a high rate.
const MIN_USE_WINDOW: Duration = Duration::from_secs(5);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Priority {
    HaPoll,
    /// Someone is waiting. It queues with the scrapes, but gives up soon, so it cannot starve them.
    Interactive,
    Scrape,
    /// Someone is waiting, for a read that may take as long as a scrape.
    Inspection,
    /// Giving up cancels nothing on the broker, so it waits for as long as anyone could.
    Change,
}

#[derive(Debug)]
pub(crate) struct Limiter {
    next_slot: Mutex<Instant>,
    turn: tokio::sync::Mutex<()>,
    made_at: Instant,
    /// When each recent call got its slot, and how long it had waited.
    recent: Mutex<VecDeque<(Instant, Duration)>>,
}

impl Limiter {
    fn new() -> Self {
        Self {
            next_slot: Mutex::new(Instant::now()),
            turn: tokio::sync::Mutex::default(),
            made_at: Instant::now(),
            recent: Mutex::default(),
        }
    }

    pub async fn wait(&self, priority: Priority, spacing: Duration) {
        let asked_at = Instant::now();
        let _turn = if priority == Priority::HaPoll { None } else { Some(self.turn.lock().await) };
        let slot = {
            let mut next_slot = self.next_slot.lock().unwrap_or_else(PoisonError::into_inner);
            let slot = (*next_slot).max(Instant::now());
            *next_slot = slot + spacing;
            slot
        };
        sleep_until(slot).await;
        self.recent().push_back((slot, slot - asked_at));
    }

    pub fn usage(&self) -> CallUse {
        let recent = self.recent();
        let window = self.made_at.elapsed().clamp(MIN_USE_WINDOW, USE_WINDOW);
        let waited: Duration = recent.iter().map(|(_, wait)| wait).sum();
        CallUse {
            per_second: recent.len() as f32 / window.as_secs_f32(),
            mean_wait_seconds: waited.as_secs_f32() / recent.len().max(1) as f32,
        }
    }

    fn recent(&self) -> MutexGuard<'_, VecDeque<(Instant, Duration)>> {
        let mut recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        while recent.pop_front_if(|(slot, _)| slot.elapsed() >= USE_WINDOW).is_some() {}
        recent
    }

    fn is_idle(&self) -> bool {
        *self.next_slot.lock().unwrap_or_else(PoisonError::into_inner) <= Instant::now()
    }
}

/// One limiter for each URL, shared by every client of it in this process.
#[derive(Debug, Default)]
pub struct Limiters(Mutex<HashMap<BrokerUrl, Arc<Limiter>>>);

impl Limiters {
    pub(crate) fn of(&self, url: &BrokerUrl) -> Arc<Limiter> {
        let mut limiters = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        limiters.retain(|_, limiter| Arc::strong_count(limiter) > 1 || !limiter.is_idle());
        limiters.entry(url.clone()).or_insert_with(|| Arc::new(Limiter::new())).clone()
    }
}

#[cfg(test)]
mod tests {
    use tokio::task::JoinSet;

    use super::*;

    const SPACING: Duration = Duration::from_millis(200);

    fn flood(limiter: &Arc<Limiter>, calls: usize) -> JoinSet<Instant> {
        let call = |limiter: Arc<Limiter>| async move {
            limiter.wait(Priority::Scrape, SPACING).await;
            Instant::now()
        };
        (0..calls).map(|_| call(limiter.clone())).collect()
    }

    #[tokio::test(start_paused = true)]
    async fn an_ha_poll_overtakes_a_backlog_without_breaking_the_ceiling() {
        let limiter = Arc::new(Limiter::new());
        let backlog = flood(&limiter, 50);
        tokio::time::sleep(Duration::from_millis(1010)).await;

        let asked = Instant::now();
        limiter.wait(Priority::HaPoll, SPACING).await;
        let polled = Instant::now();
        assert!(polled - asked <= SPACING * 2);

        let mut calls = backlog.join_all().await;
        calls.push(polled);
        calls.sort();
        assert!(calls.windows(2).all(|pair| pair[1] - pair[0] >= SPACING));
    }

    #[tokio::test(start_paused = true)]
    async fn usage_covers_the_last_minute() {
        let limiter = Arc::new(Limiter::new());
        tokio::time::sleep(USE_WINDOW).await;
        flood(&limiter, 6).join_all().await;
        assert_eq!(limiter.usage(), CallUse { per_second: 0.1, mean_wait_seconds: 0.5 });
        tokio::time::sleep(USE_WINDOW).await;
        assert_eq!(limiter.usage(), CallUse { per_second: 0.0, mean_wait_seconds: 0.0 });
    }

    #[tokio::test(start_paused = true)]
    async fn a_new_client_inherits_the_slots_of_the_last() {
        let (limiters, url) = (Limiters::default(), BrokerUrl::parse("broker").unwrap());
        let start = Instant::now();
        for _ in 0..3 {
            limiters.of(&url).wait(Priority::Scrape, SPACING).await;
        }
        assert_eq!(start.elapsed(), SPACING * 2);
    }
}
