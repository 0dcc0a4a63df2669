//! Keeps each node's taps as the captures want them, and drains them. A broker is not called unless a capture needs it.

mod drain;
mod keeper;
mod requests;
mod spout;

use std::sync::Arc;
use std::time::Duration;

use brokerdeck_model::capture::CaptureRecord;
use brokerdeck_model::topology::serving_brokers;
use brokerdeck_store::Result;
use chrono::{TimeDelta, Utc};
use tokio::time::{sleep, timeout};

use self::drain::Drain;
use self::keeper::Keeper;
use super::OwnedCluster;

/// Repairs a lost wake-up.
pub(super) const IDLE_INTERVAL: Duration = Duration::from_secs(30);
/// After a change on the broker, which the next look confirms.
const SETTLE: Duration = Duration::from_millis(200);
/// How long an ended capture stays listed once its messages have passed their retention.
const EPILOGUE: TimeDelta = TimeDelta::hours(24);

pub(super) async fn run(cluster: Arc<OwnedCluster>, index: usize) -> Result<()> {
    let (broker, drain) = (&cluster.brokers[index], Drain::default());
    tokio::try_join!(Box::pin(drain.run(&cluster, broker)), Box::pin(keep(&cluster, index, &drain))).map(drop)
}

async fn keep(cluster: &OwnedCluster, index: usize, drain: &Drain) -> Result<()> {
    let (broker, store) = (&cluster.brokers[index], &cluster.context.store);
    let (mut records, mut wakes) = (cluster.records.subscribe(), cluster.context.wakes.subscribe());
    let (mut keeper, mut last_settings) =
        (Keeper::new(cluster, broker, drain, store.installation_instance().await?), cluster.settings());
    loop {
        if !serving_brokers(&records.borrow_and_update()).contains(&broker.id) {
            let _ = records.changed().await;
            continue;
        }
        wakes.mark_unchanged();
        let captures = store.capture_list(cluster.id()).await?;
        let mut pause = IDLE_INTERVAL;
        if captures.iter().any(has_taps) {
            // As stored now: whoever has just named a role expects the next capture to use it.
            let facts = store.facts_find(cluster.id()).await?.ok_or(brokerdeck_store::Error::Fenced)?;
            if std::mem::replace(&mut last_settings, facts.settings.clone()) != facts.settings {
                drain.forgive();
            }
            pause = facts.settings.tap_interval().to_std().unwrap_or(IDLE_INTERVAL);
            let site =
                facts.node_sites(Utc::now()).into_iter().find(|site| site.broker.as_ref() == Ok(&broker.id));
            if let Some(site) = site
                && keeper.look(&site, &captures, &facts.settings).await?
            {
                pause = SETTLE;
            }
        } else {
            drain.retain(|_| false);
        }
        let _ = timeout(pause, wakes.changed()).await;
        sleep(SETTLE).await;
    }
}

fn has_taps(capture: &CaptureRecord) -> bool {
    capture.is_running(Utc::now()) || capture.reports.iter().any(|report| !report.is_clean)
}

/// Removes what deleted captures have stored, and then the captures themselves once their taps are gone.
pub(super) async fn tidy(cluster: Arc<OwnedCluster>) -> Result<()> {
    let (store, mut wakes) = (&cluster.context.store, cluster.context.wakes.subscribe());
    loop {
        let is_spent = |capture: &CaptureRecord| {
            let kept = TimeDelta::hours(capture.definition.retention_hours.into()) + EPILOGUE;
            capture.is_deleted || !capture.is_running(Utc::now() - kept)
        };
        for capture in store.capture_list(cluster.id()).await?.into_iter().filter(is_spent) {
            let sites = store.facts_find(cluster.id()).await?.map(|facts| facts.node_sites(Utc::now()));
            // A look that began before the end may not have stored its first report yet.
            let may_go = !capture.is_running(Utc::now() - TimeDelta::seconds(20))
                && sites.is_some_and(|sites| {
                    !sites.iter().any(|site| capture.has_taps_on(&site.node, Utc::now()))
                });
            let mut has_more = true;
            while has_more {
                let write = cluster.fenced().await?;
                has_more = write.capture_purge(capture.id, may_go).await?;
                write.commit().await?;
            }
        }
        let _ = timeout(IDLE_INTERVAL, wakes.changed()).await;
        sleep(SETTLE).await;
    }
}
