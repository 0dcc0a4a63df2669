//! How long something took, each time it was done.

use std::fmt;
use std::time::{Duration, Instant};

#[derive(Default)]
pub struct Timings(Vec<Duration>);

impl Timings {
    pub fn take<T>(&mut self, action: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let outcome = action();
        self.0.push(start.elapsed());
        outcome
    }

    pub fn add(&mut self, time: Duration) {
        self.0.push(time);
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// By nearest rank, in milliseconds.
    pub fn percentile(&self, percent: usize) -> f64 {
        let mut sorted = self.0.clone();
        sorted.sort_unstable();
        let rank = (sorted.len() * percent).div_ceil(100);
        sorted.get(rank.saturating_sub(1)).map_or(f64::NAN, |time| time.as_secs_f64() * 1000.0)
    }
}

impl fmt::Display for Timings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "median {:7.2} ms   p95 {:7.2} ms", self.percentile(50), self.percentile(95))
    }
}
