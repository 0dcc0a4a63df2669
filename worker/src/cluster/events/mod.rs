//! Stores a cluster's broker events. Subscriptions never wait for the database: what does not fit in
//! the buffer is counted, since a backlog on the broker would take its memory.

mod subscription;

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Duration;

use brokerdeck_model::event::{BrokerEvent, EVENTS_DROPPED};
use brokerdeck_model::signal::{Signal, Topic};
use brokerdeck_store::Result;
use chrono::Utc;
use tokio::sync::{Notify, mpsc};
use tokio::time::{sleep, timeout};

pub(super) use self::subscription::subscribe;
use super::OwnedCluster;

const BUFFERED_EVENTS: usize = 10_000;
const MAX_BATCH: usize = 2000;
/// Bounds the commits and signals of a trickle of events.
const REST: Duration = Duration::from_millis(100);
const EXPIRY_INTERVAL: Duration = Duration::from_secs(60);

#[derive(Clone)]
pub(super) struct EventSink {
    sender: mpsc::Sender<BrokerEvent>,
    dropped: Arc<Dropped>,
}

pub(super) struct EventWriter {
    receiver: mpsc::Receiver<BrokerEvent>,
    dropped: Arc<Dropped>,
}

#[derive(Default)]
struct Dropped {
    count: AtomicI64,
    has_risen: Notify,
}

pub(super) fn buffer() -> (EventSink, EventWriter) {
    let ((sender, receiver), dropped) = (mpsc::channel(BUFFERED_EVENTS), Arc::<Dropped>::default());
    (EventSink { sender, dropped: dropped.clone() }, EventWriter { receiver, dropped })
}

impl EventSink {
    fn offer(&self, event: BrokerEvent) {
        if self.sender.try_send(event).is_err() {
            self.count_dropped(1);
        }
    }

    fn count_dropped(&self, count: i64) {
        self.dropped.count.fetch_add(count, Ordering::Relaxed);
        self.dropped.has_risen.notify_one();
    }

    /// For the marks that show where events are missing, which must not be missing themselves.
    async fn insist(&self, event: BrokerEvent) {
        // It fails only while all the jobs are stopping.
        let _ = self.sender.send(event).await;
    }
}

impl EventWriter {
    pub async fn run(mut self, cluster: Arc<OwnedCluster>) -> Result<()> {
        while let Some((events, dropped)) = self.next_batch().await {
            if events.is_empty() {
                continue;
            }
            cluster.tally.dropped_events.fetch_add(dropped.unsigned_abs(), Ordering::Relaxed);
            let write = cluster.fenced().await?;
            write.event_append(&events, dropped).await?;
            write.commit().await?;
            cluster.tally.stored_events.fetch_add(events.len() as u64, Ordering::Relaxed);
            let topics = HashSet::<Topic>::from_iter(
                events.iter().flat_map(BrokerEvent::topics).copied().chain([Topic::Events]),
            );
            let signals =
                topics.into_iter().map(|topic| Signal { topic, cluster_id: cluster.id(), ts: Utc::now() });
            cluster.context.store.signal_send(&Vec::from_iter(signals)).await?;
            if events.len() < MAX_BATCH {
                sleep(REST).await;
            }
        }
        Ok(())
    }

    /// With how many were dropped since the last.
    async fn next_batch(&mut self) -> Option<(Vec<BrokerEvent>, i64)> {
        let mut events = Vec::new();
        tokio::select! {
            biased;
            received = self.receiver.recv_many(&mut events, MAX_BATCH) => if received == 0 { return None },
            () = self.dropped.has_risen.notified() => {}
        }
        let dropped = self.dropped.count.swap(0, Ordering::Relaxed);
        if dropped > 0 {
            events.push(BrokerEvent::mark(EVENTS_DROPPED, Utc::now(), Some(("count", dropped.into()))));
        }
        Some((events, dropped))
    }
}

pub(super) async fn expire(cluster: Arc<OwnedCluster>) -> Result<()> {
    let mut settings = cluster.context.settings.subscribe();
    loop {
        let write = cluster.fenced().await?;
        let has_more = write.event_expire(&cluster.settings()).await?;
        write.commit().await?;
        let _ = timeout(if has_more { REST } else { EXPIRY_INTERVAL }, settings.changed()).await;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn what_overflows_is_counted_and_marked() {
        let (sink, mut writer) = buffer();
        (0..BUFFERED_EVENTS + 7).for_each(|_| sink.offer(BrokerEvent::default()));
        let (events, dropped) = writer.next_batch().await.unwrap();
        assert_eq!((events.len(), dropped), (MAX_BATCH + 1, 7));
        assert_eq!(
            (events[MAX_BATCH].kind.as_str(), &events[MAX_BATCH].properties["count"]),
            (EVENTS_DROPPED, &7.into())
        );
        assert_eq!(writer.next_batch().await.unwrap().1, 0);
    }
}
