//! Tells API nodes when something that viewers see has changed.
//!
//! It compares the same derived view that the API serves, so it cannot disagree with it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use brokerdeck_model::signal::{Signal, Topic};
use brokerdeck_model::topology::{Coverage, Problem, Topology, problems};
use brokerdeck_store::{Error, Result};
use chrono::Utc;
use tokio::sync::Notify;

use super::OwnedCluster;

#[derive(Debug, Default)]
pub(super) struct Announcer {
    written: Notify,
    queues_changed: AtomicBool,
}

impl Announcer {
    pub fn state_written(&self) {
        self.written.notify_one();
    }

    pub fn queues_written(&self) {
        self.queues_changed.store(true, Ordering::SeqCst);
        self.written.notify_one();
    }
}

#[derive(PartialEq)]
struct View {
    topology: Topology,
    problems: Vec<Problem>,
    coverage: Coverage,
}

pub(super) async fn run(cluster: Arc<OwnedCluster>) -> Result<()> {
    let (store, announcer) = (&cluster.context.store, &cluster.announcer);
    // The last owner may have died between a commit and its signal, so the first view is news.
    let mut last: Option<View> = None;
    loop {
        announcer.written.notified().await;
        let queues_changed = announcer.queues_changed.swap(false, Ordering::SeqCst);
        let facts = store.facts_find(cluster.id()).await?.ok_or(Error::Fenced)?;
        cluster.facts.send_replace(Some(facts.clone()));
        let ts = Utc::now();
        let topology = Topology::assemble(&facts, ts);
        let shape = topology.shape();
        let view = View {
            problems: problems(&facts, &topology, ts),
            coverage: Coverage::of(&shape),
            topology: shape,
        };

        let has_changed = |topic: &Topic| match (&last, topic) {
            (None, _) => true,
            (Some(last), Topic::Topology) => last.topology != view.topology,
            (Some(last), Topic::Health) => last.problems != view.problems,
            (Some(last), _) => queues_changed || last.coverage != view.coverage,
        };
        let topics = Topic::POLLED.into_iter().filter(has_changed);
        let signals: Vec<_> = topics.map(|topic| Signal { topic, cluster_id: cluster.id(), ts }).collect();
        if !signals.is_empty() {
            store.signal_send(&signals).await?;
        }
        last = Some(view);
    }
}
