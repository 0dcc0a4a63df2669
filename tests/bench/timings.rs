//! Timing one HTTP request many times over.

use std::fmt;
use std::time::{Duration, Instant};

use anyhow::Result;
use reqwest::RequestBuilder;

#[derive(Default)]
pub struct Timings(Vec<Duration>);

impl Timings {
    /// Times a request from sending it to the last byte of its reply, and returns the reply.
    pub async fn take(&mut self, request: RequestBuilder) -> Result<Vec<u8>> {
        let (client, request) = request.build_split();
        let start = Instant::now();
        let body = client.execute(request?).await?.error_for_status()?.bytes().await?;
        self.0.push(start.elapsed());
        Ok(body.into())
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
