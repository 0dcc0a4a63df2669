//! Applies the retention rules: at start-up, when a setting changes, and every ten minutes. Every worker tries, and
//! whichever gets the lock does it.

use std::time::Duration;

use brokerdeck_store::Result;
use brokerdeck_store::retention::RULES;
use tokio::time::sleep;

use crate::context::Context;

const INTERVAL: Duration = Duration::from_secs(600);
const RETRY: Duration = Duration::from_secs(5);

pub(crate) async fn run(context: &Context) {
    let mut settings = context.settings.subscribe();
    loop {
        settings.mark_unchanged();
        let pause = pass(context).await.unwrap_or_else(|error| {
            tracing::warn!(%error, "cannot apply the retention rules");
            INTERVAL / 10
        });
        tokio::select! {
            () = sleep(pause) => {}
            _ = settings.changed() => {}
        }
    }
}

/// Gives how long to wait before the next.
async fn pass(context: &Context) -> Result<Duration> {
    // The holder may die halfway, or have read the settings before they changed.
    let Some(janitor) = context.store.retention_begin().await? else { return Ok(RETRY) };
    // As stored now: a worker that was cut off may remember a shorter retention.
    let settings = context.store.settings().await?;
    for rule in RULES {
        match janitor.apply(rule, &settings).await {
            Ok(0) => {}
            Ok(removed) => tracing::debug!(table = rule.table, removed, "applied a retention rule"),
            Err(error) => tracing::warn!(table = rule.table, %error, "cannot apply a retention rule"),
        }
    }
    Ok(INTERVAL)
}
