//! Ends the alerts of clusters that were removed or retired. They have no owner, so any worker does it.

use std::time::Duration;

use brokerdeck_model::alert::{AlertEnding, AlertTiming, Audience};
use brokerdeck_model::signal::{Signal, Topic};
use brokerdeck_store::{Result, Store};
use chrono::Utc;
use tokio::time::sleep;

const INTERVAL: Duration = Duration::from_secs(2);

pub(crate) async fn run(store: &Store) {
    loop {
        sleep(INTERVAL).await;
        if let Err(error) = end_all(store).await {
            tracing::debug!(%error, "cannot end the alerts of removed clusters");
        }
    }
}

async fn end_all(store: &Store) -> Result<()> {
    while let Some((write, groups, is_retired)) = store.alert_orphans().await? {
        let ending = if is_retired { AlertEnding::ClusterRetired } else { AlertEnding::ClusterRemoved };
        let now = Utc::now();
        for stored in &groups {
            let mut group = stored.clone();
            group.end(ending, now);
            // Nothing more can happen there, so there is nothing to wait for.
            if let Some(notification) = group.notify(Audience::default(), &AlertTiming::default(), now) {
                write.delivery_enqueue(&stored.state.channels, &notification).await?;
            }
            write.alert_group_put(stored, &group).await?;
            write.alert_group_delete(group.rule_id).await?;
        }
        write.commit().await?;
        let signal = groups.first().map(|group| Signal {
            topic: Topic::Alerts,
            cluster_id: group.cluster_id,
            ts: now,
        });
        store.signal_send(signal.as_slice()).await?;
    }
    Ok(())
}
