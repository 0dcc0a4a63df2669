//! Waiting on conditions, so that a slow machine makes a test slower and not red.

use std::time::Duration;

use anyhow::{Context, Result};
use tokio::time::{Instant, sleep};

/// How long anything that should happen "soon" may take.
pub const PATIENCE: Duration = Duration::from_secs(60);

const FIRST_PAUSE: Duration = Duration::from_millis(10);
const LONGEST_PAUSE: Duration = Duration::from_millis(200);

/// Retries `probe` until it succeeds. After [`PATIENCE`], fails with its last error.
pub async fn until<T>(what: &str, probe: impl AsyncFnMut() -> Result<T>) -> Result<T> {
    within(PATIENCE, what, probe).await
}

/// Like [`until`], for when the time limit is part of what is being checked.
pub async fn within<T>(limit: Duration, what: &str, mut probe: impl AsyncFnMut() -> Result<T>) -> Result<T> {
    let deadline = Instant::now() + limit;
    let mut pause = FIRST_PAUSE;
    loop {
        let outcome = probe().await;
        if outcome.is_ok() || Instant::now() >= deadline {
            return outcome.with_context(|| format!("waited {limit:?} for {what}"));
        }
        sleep(pause).await;
        pause = (pause * 2).min(LONGEST_PAUSE);
    }
}

/// Checks again and again that something stays true for `period`.
pub async fn throughout(
    period: Duration,
    what: &str,
    mut check: impl AsyncFnMut() -> Result<()>,
) -> Result<()> {
    let end = Instant::now() + period;
    loop {
        check().await.with_context(|| format!("expected that {what}"))?;
        if Instant::now() >= end {
            return Ok(());
        }
        sleep(LONGEST_PAUSE).await;
    }
}
