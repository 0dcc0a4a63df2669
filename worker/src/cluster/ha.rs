//! The HA poll: all of a cluster's brokers at the same moment, apart from any listing.
//!
//! Answers are committed as they come, so a slow broker holds up no other. It just misses cycles.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use brokerdeck_model::broker::BrokerReport;
use brokerdeck_model::fault::Fault;
use brokerdeck_store::Result;
use chrono::Utc;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until, timeout_at};

use super::OwnedCluster;
use super::schedule::next_tick;

/// How long an answer waits for the rest of its cycle, so that they are judged and written together.
const GATHER_WINDOW: Duration = Duration::from_millis(450);

struct Answer {
    index: usize,
    cycle: u64,
    result: std::result::Result<BrokerReport, Fault>,
}

pub(super) async fn run(cluster: Arc<OwnedCluster>) -> Result<()> {
    let mut settings = cluster.context.settings.subscribe();
    // Numbering goes on from the last owner's, so that a takeover does not reset a split brain.
    let mut cycle = cluster
        .records
        .borrow()
        .iter()
        .filter_map(|broker| Some(broker.state.active?.last_cycle))
        .max()
        .unwrap_or(0);
    let mut is_polling = vec![false; cluster.brokers.len()];
    let mut polls = JoinSet::new();
    let mut last_start = None;
    loop {
        let interval = settings.borrow_and_update().ha_interval();
        let due = last_start.map_or_else(Instant::now, |last| next_tick(cluster.id(), last, interval));
        tokio::select! {
            () = sleep_until(due) => {
                last_start = Some(Instant::now());
                cycle += 1;
                for (index, is_polling) in is_polling.iter_mut().enumerate() {
                    if !std::mem::replace(is_polling, true) {
                        let cluster = cluster.clone();
                        polls.spawn(async move { Answer { index, cycle, result: cluster.brokers[index].client.poll().await } });
                    }
                }
            }
            Some(first) = polls.join_next() => {
                let mut answers = vec![first];
                let deadline = Instant::now() + GATHER_WINDOW;
                while let Ok(Some(next)) = timeout_at(deadline, polls.join_next()).await {
                    answers.push(next);
                }
                let answers = answers.into_iter().collect::<std::result::Result<Vec<_>, _>>()?;
                answers.iter().for_each(|answer| is_polling[answer.index] = false);
                commit(&cluster, answers).await?;
            }
            _ = settings.changed() => {}
        }
    }
}

async fn commit(cluster: &OwnedCluster, answers: Vec<Answer>) -> Result<()> {
    let mut records = cluster.records.borrow().clone();
    let write = cluster.fenced().await?;
    for Answer { index, cycle, result } in answers {
        let broker = &mut records[index];
        match (&result, &broker.state.fault) {
            (Err(fault), known) if known.as_ref().is_none_or(|known| known.code != fault.code) => {
                tracing::warn!(cluster = %cluster.id(), broker = %broker.url, "{}", fault.detail);
            }
            (Ok(_), Some(_)) => {
                tracing::info!(cluster = %cluster.id(), broker = %broker.url, "the broker answers again")
            }
            _ => {}
        }
        cluster.tally.failed_polls.fetch_add(result.is_err().into(), Ordering::Relaxed);
        broker.state.record(cycle, Utc::now(), result);
        broker.state.calls = Some(cluster.brokers[index].client.call_use());
        write.broker_state_put(broker.id, &broker.state).await?;
        if let (Some(_), Some(BrokerReport { node_id: Some(node_id), gauges, .. })) =
            (broker.state.active, &broker.state.report)
        {
            write.node_sample_put(node_id, gauges, &cluster.settings()).await?;
        }
    }
    write.commit().await?;
    cluster.records.send_replace(records);
    cluster.announcer.state_written();
    Ok(())
}
