//! Diagnoses the cluster after each poll, and stores the findings that changed.

mod comeback;
mod evidence;

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use brokerdeck_model::cluster::ClusterFacts;
use brokerdeck_model::diagnosis::{Diagnostician, Finding};
use brokerdeck_model::queue::Grid;
use brokerdeck_model::signal::{Signal, Topic};
use brokerdeck_store::Result;
use chrono::Utc;
use futures_util::future::try_join_all;
use tokio::sync::{Mutex, Notify};
use tokio::time::{sleep, timeout};

use super::OwnedCluster;

const MIN_GAP: Duration = Duration::from_millis(500);
/// A cluster with no broker has no polls.
const MAX_GAP: Duration = Duration::from_secs(5);

/// Tells diagnosis that the ledger has grown.
#[derive(Default)]
pub(super) struct LedgerNews {
    has_grown: AtomicBool,
    arrived: Notify,
}

impl LedgerNews {
    pub fn grew(&self) {
        self.has_grown.store(true, Ordering::SeqCst);
        self.arrived.notify_one();
    }
}

pub(super) async fn run(cluster: Arc<OwnedCluster>) -> Result<()> {
    let (store, id) = (&cluster.context.store, cluster.id());
    let stored = store.finding_list(id).await?;
    let diagnostician = Mutex::new(Diagnostician::new(stored.clone(), store.loss_list_counted(id).await?));
    let gathering = cluster.brokers.iter().map(|broker| evidence::gather(&cluster, broker, &diagnostician));
    tokio::try_join!(keep_diagnosing(&cluster, &diagnostician, stored), try_join_all(gathering)).map(drop)
}

async fn keep_diagnosing(
    cluster: &OwnedCluster,
    diagnostician: &Mutex<Diagnostician>,
    mut stored: Vec<Finding>,
) -> Result<()> {
    let (store, id, mut facts) = (&cluster.context.store, cluster.id(), cluster.facts.subscribe());
    let (mut losses, mut stored_state) = (store.loss_list_recent(id).await?, None);
    loop {
        tokio::select! {
            _ = timeout(MAX_GAP, facts.changed()) => {}
            () = cluster.ledger_news.arrived.notified() => {}
        }
        let has_losses = cluster.ledger_news.has_grown.swap(false, Ordering::SeqCst);
        if has_losses {
            losses = store.loss_list_recent(id).await?;
        }
        let diagnosis = cluster.examine(diagnostician, |diagnostician, facts, grid| {
            let (findings, state) = diagnostician.diagnose(facts, grid, &losses, Utc::now());
            Some((findings.to_vec(), state))
        });
        let Some((mut findings, state)) = diagnosis.await else { continue };
        if findings != stored || stored_state.as_ref() != Some(&state) || has_losses {
            let known = HashMap::<&str, &Finding>::from_iter(
                stored.iter().map(|finding| (finding.id.as_str(), finding)),
            );
            let changed = Vec::from_iter(
                findings.iter().filter(|finding| known.get(finding.id.as_str()) != Some(finding)),
            );
            let write = cluster.fenced().await?;
            write
                .diagnosis_put(
                    &state,
                    &Vec::from_iter(findings.iter().map(|finding| finding.id.as_str())),
                    &changed,
                )
                .await?;
            write.commit().await?;
            store.signal_send(&[Signal { topic: Topic::Findings, cluster_id: id, ts: Utc::now() }]).await?;
            (stored, stored_state) = (findings.clone(), Some(state));
        }
        if !findings.is_empty() {
            let mut acceptances = store.acceptance_list(id).await?;
            findings.iter_mut().for_each(|finding| finding.accepted = acceptances.remove(&finding.id));
        }
        cluster.findings.send_replace(Some(Arc::new(findings)));
        sleep(MIN_GAP).await;
    }
}

impl OwnedCluster {
    /// `None` also until the queues are loaded.
    async fn examine<T>(
        &self,
        diagnostician: &Mutex<Diagnostician>,
        look: impl FnOnce(&mut Diagnostician, &ClusterFacts, &Grid) -> Option<T>,
    ) -> Option<T> {
        let (mut diagnostician, queues) = (diagnostician.lock().await, self.queues.get()?.read().await);
        let facts = ClusterFacts {
            sources: queues.sources.clone(),
            settings: self.settings(),
            ..self.facts.borrow().clone()?
        };
        look(&mut diagnostician, &facts, &queues.grid)
    }
}
