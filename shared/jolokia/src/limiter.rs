//! The ceiling on calls to one broker.
//!
//! Calls are given evenly spaced slots. An HA poll books the next free slot at once. All others queue
//! up and book one at a time, so the poll waits behind at most one of them.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use brokerdeck_model::broker::BrokerUrl;
use tokio::time::{Instant, sleep_until};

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
}

impl Limiter {
    fn new() -> Self {
        Self { next_slot: Mutex::new(Instant::now()), turn: tokio::sync::Mutex::default() }
    }

    pub async fn wait(&self, priority: Priority, spacing: Duration) {
        let _turn = if priority == Priority::HaPoll { None } else { Some(self.turn.lock().await) };
        let slot = {
            let mut next_slot = self.next_slot.lock().unwrap_or_else(PoisonError::into_inner);
            let slot = (*next_slot).max(Instant::now());
            *next_slot = slot + spacing;
            slot
        };
        sleep_until(slot).await;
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
    async fn a_new_client_inherits_the_slots_of_the_last() {
        let (limiters, url) = (Limiters::default(), BrokerUrl::parse("broker").unwrap());
        let start = Instant::now();
        for _ in 0..3 {
            limiters.of(&url).wait(Priority::Scrape, SPACING).await;
        }
        assert_eq!(start.elapsed(), SPACING * 2);
    }
}
