//! Carries out the cluster's open runs, each in a task of its own, and keeps its trash.

mod batch;
mod canary;
mod driver;
mod plan;
mod trash;

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use brokerdeck_model::signal::{Signal, Topic};
use brokerdeck_store::Result;
use chrono::Utc;
use tokio::sync::Notify;
use tokio::task::JoinSet;
use tokio::time::timeout;

use crate::cluster::OwnedCluster;

/// Repairs a lost wake-up.
const IDLE_INTERVAL: Duration = Duration::from_secs(30);

pub(in crate::cluster) async fn run(cluster: Arc<OwnedCluster>) -> Result<()> {
    let ended = Notify::new();
    tokio::try_join!(drive_all(&cluster, &ended), Box::pin(trash::keep(&cluster, &ended))).map(drop)
}

async fn drive_all(cluster: &Arc<OwnedCluster>, ended: &Notify) -> Result<()> {
    let (mut drivers, mut driven) = (JoinSet::new(), HashSet::new());
    let mut wakes = cluster.context.wakes.subscribe();
    loop {
        for id in cluster.context.store.run_list_open(cluster.id()).await?.into_iter().map(|run| run.id) {
            if driven.insert(id) {
                let cluster = cluster.clone();
                drivers.spawn(async move { driver::drive(&cluster, id).await.map(|()| id) });
            }
        }
        tokio::select! {
            Some(driver) = drivers.join_next() => {
                driven.remove(&driver??);
                ended.notify_one();
            }
            _ = timeout(IDLE_INTERVAL, wakes.changed()) => {}
        }
    }
}

async fn announce(cluster: &OwnedCluster) -> Result<()> {
    cluster
        .context
        .store
        .signal_send(&[Signal { topic: Topic::Runs, cluster_id: cluster.id(), ts: Utc::now() }])
        .await
}
