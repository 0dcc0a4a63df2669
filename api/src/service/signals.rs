//! Fans the database's notifications out to this node's streams.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use brokerdeck_model::access::Permission;
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::id::ClusterId;
use brokerdeck_model::signal::{Signal, Topic};
use brokerdeck_model::topology::is_monitored;
use brokerdeck_runtime::telemetry::figures::{Figure, Observation, observe};
use brokerdeck_store::{Channel, Heard};
use chrono::Utc;
use tokio::sync::mpsc::error::TrySendError;
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, sleep, sleep_until};
use tokio_util::sync::CancellationToken;

use super::{OpContext, Services};

const MIN_GAP: Duration = Duration::from_secs(1);
/// Holds every topic of a few hundred clusters at once, as after a reconnect.
const SUBSCRIBER_BUFFER: usize = 1024;
const SILENCE_CHECK_INTERVAL: Duration = Duration::from_secs(5);
const MAX_SUBSCRIBERS: usize = 10_000;

const OPEN: Figure = Figure::gauge("brokerdeck.streams.open", "Open event streams");
const DROPPED: Figure =
    Figure::counter("brokerdeck.streams.dropped", "Event streams refused, or ended as too slow");

impl Services {
    /// No topics means those that polling changes. The receiver ends if it falls behind, or when this node stops.
    pub async fn signals_subscribe(
        &self,
        context: &OpContext,
        cluster: Option<ClusterId>,
        topics: Vec<Topic>,
    ) -> Result<mpsc::Receiver<Signal>> {
        if let Some(cluster) = cluster {
            self.cluster_record(context, cluster).await?;
        } else if !context.principal.rights.allows_somewhere(Permission::Read) {
            context.require_everywhere(Permission::Read)?;
        }
        self.subscribers.add(cluster, topics)
    }

    /// Fires when anyone's rights may have changed, on whichever API node.
    pub fn access_watch(&self) -> watch::Receiver<()> {
        self.access_changes.subscribe()
    }

    pub async fn relay_signals(&self, shutdown: &CancellationToken) {
        let _figures = self.subscribers.export();
        let (sender, receiver) = mpsc::channel(SUBSCRIBER_BUFFER);
        let relay = async {
            tokio::join!(self.listen(&sender), self.watch_for_silence(&sender), self.fan_out(receiver))
        };
        shutdown.run_until_cancelled(relay).await;
        self.subscribers.list().clear();
    }

    async fn listen(&self, sender: &mpsc::Sender<Signal>) {
        let mut listener = self.store.listener(Channel::Signals);
        loop {
            match listener.next().await {
                Heard::Signal(signal) => drop(sender.send(signal).await),
                // Whatever was sent while this node was not listening is lost.
                Heard::Connected => {
                    self.access_changes.send_replace(());
                    let clusters = self.store.facts_list().await.unwrap_or_default();
                    send_every_topic(sender, clusters.iter().map(|facts| facts.id)).await;
                }
                Heard::Wake => self.access_changes.send_replace(()),
            }
        }
    }

    /// When the last worker dies, none is left to announce that its clusters have turned stale.
    async fn watch_for_silence(&self, sender: &mpsc::Sender<Signal>) {
        let mut announced = HashSet::new();
        loop {
            sleep(SILENCE_CHECK_INTERVAL).await;
            if self.subscribers.list().is_empty() {
                continue;
            }
            let Ok(clusters) = self.store.facts_list().await else { continue };
            let silent = clusters.iter().filter(|facts| !is_monitored(facts, Utc::now()));
            let silent: HashSet<_> = silent.map(|facts| facts.id).collect();
            send_every_topic(sender, silent.difference(&announced).copied()).await;
            announced = silent;
        }
    }

    async fn fan_out(&self, mut receiver: mpsc::Receiver<Signal>) {
        let mut throttle = Throttle::default();
        loop {
            let next_due = throttle.next_due();
            tokio::select! {
                () = sleep_until(next_due.unwrap_or_else(Instant::now)), if next_due.is_some() => {
                    throttle.take_due(Instant::now()).iter().for_each(|signal| self.subscribers.send(signal));
                }
                Some(signal) = receiver.recv() => match signal.topic {
                    // These only wake streams to read the events, and the owner paces them.
                    Topic::Events => self.subscribers.send(&signal),
                    _ => throttle.offer(signal),
                },
                else => return,
            }
        }
    }
}

async fn send_every_topic(sender: &mpsc::Sender<Signal>, clusters: impl Iterator<Item = ClusterId>) {
    for signal in clusters.flat_map(|cluster| Signal::every_topic(cluster, Utc::now())) {
        sender.send(signal).await.ok();
    }
}

#[derive(Clone, Default)]
pub(super) struct Subscribers {
    list: Arc<Mutex<Vec<Subscriber>>>,
    refused: Arc<AtomicU64>,
    too_slow: Arc<AtomicU64>,
}

struct Subscriber {
    cluster: Option<ClusterId>,
    topics: Vec<Topic>,
    sender: mpsc::Sender<Signal>,
}

impl Subscribers {
    fn add(&self, cluster: Option<ClusterId>, topics: Vec<Topic>) -> Result<mpsc::Receiver<Signal>> {
        let mut list = self.list();
        list.retain(|subscriber| !subscriber.sender.is_closed());
        if list.len() >= MAX_SUBSCRIBERS {
            self.refused.fetch_add(1, Ordering::Relaxed);
            return Err(Fault::new(
                ErrorCode::TooManyStreams,
                "This API node has no room for another stream.",
            )
            .advise("Poll instead, or add API nodes."));
        }
        let (sender, receiver) = mpsc::channel(SUBSCRIBER_BUFFER);
        let topics = if topics.is_empty() { Topic::POLLED.into() } else { topics };
        list.push(Subscriber { cluster, topics, sender });
        Ok(receiver)
    }

    /// A subscriber whose buffer is full is dropped. It reconnects and reads everything again.
    fn send(&self, signal: &Signal) {
        self.list().retain(|subscriber| {
            let sent = if subscriber.wants(signal) { subscriber.sender.try_send(*signal) } else { Ok(()) };
            if let Err(TrySendError::Full(_)) = sent {
                self.too_slow.fetch_add(1, Ordering::Relaxed);
            }
            sent.is_ok()
        });
    }

    fn export(&self) -> Observation {
        let subscribers = self.clone();
        observe(&[OPEN, DROPPED], move |sheet| {
            let open = subscribers.list().iter().filter(|subscriber| !subscriber.sender.is_closed()).count();
            sheet.put(&OPEN, &[], open as f64);
            for (reason, count) in [("refused", &subscribers.refused), ("slow", &subscribers.too_slow)] {
                sheet.put(&DROPPED, &[("reason", reason)], count.load(Ordering::Relaxed) as f64);
            }
        })
    }

    fn list(&self) -> MutexGuard<'_, Vec<Subscriber>> {
        self.list.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Subscriber {
    fn wants(&self, signal: &Signal) -> bool {
        self.cluster.is_none_or(|cluster| cluster == signal.cluster_id) && self.topics.contains(&signal.topic)
    }
}

/// Lets the first signal of a topic and cluster through at once, and the latest of the rest a second later.
#[derive(Default)]
struct Throttle(HashMap<(ClusterId, Topic), Slot>);

struct Slot {
    opens_at: Instant,
    waiting: Option<Signal>,
}

impl Throttle {
    fn offer(&mut self, signal: Signal) {
        let slot = self.0.entry((signal.cluster_id, signal.topic));
        slot.or_insert_with(|| Slot { opens_at: Instant::now(), waiting: None }).waiting = Some(signal);
    }

    fn next_due(&self) -> Option<Instant> {
        self.0.values().filter(|slot| slot.waiting.is_some()).map(|slot| slot.opens_at).min()
    }

    fn take_due(&mut self, now: Instant) -> Vec<Signal> {
        self.0.retain(|_, slot| slot.waiting.is_some() || slot.opens_at > now);
        let open = self.0.values_mut().filter(|slot| slot.opens_at <= now);
        open.filter_map(|slot| {
            std::mem::replace(slot, Slot { opens_at: now + MIN_GAP, waiting: None }).waiting
        })
        .collect()
    }
}

#[cfg(test)]
mod tests {
    use chrono::DateTime;

    use super::*;

    fn signal(cluster_id: ClusterId, second: i64) -> Signal {
        Signal { topic: Topic::Queues, cluster_id, ts: DateTime::from_timestamp(second, 0).unwrap() }
    }

    #[tokio::test(start_paused = true)]
    async fn a_burst_becomes_its_first_signal_and_its_last() {
        let (mut throttle, cluster, start) = (Throttle::default(), ClusterId::random(), Instant::now());
        throttle.offer(signal(cluster, 1));
        assert_eq!(throttle.take_due(start), [signal(cluster, 1)]);
        throttle.offer(signal(cluster, 2));
        throttle.offer(signal(cluster, 3));
        assert_eq!(throttle.take_due(start + MIN_GAP / 2), []);
        assert_eq!(throttle.next_due(), Some(start + MIN_GAP));
        assert_eq!(throttle.take_due(start + MIN_GAP), [signal(cluster, 3)]);
        assert_eq!(throttle.next_due(), None);
    }

    #[test]
    fn a_stream_past_the_limit_is_refused_until_another_ends() {
        let subscribers = Subscribers::default();
        let mut open = Vec::from_iter((0..10_000).map(|_| subscribers.add(None, Vec::new()).unwrap()));
        assert_eq!(subscribers.add(None, Vec::new()).unwrap_err().code, ErrorCode::TooManyStreams);
        open.pop();
        assert!(subscribers.add(None, Vec::new()).is_ok());
    }

    #[test]
    fn a_subscriber_that_never_reads_is_dropped_and_holds_up_no_other() {
        let (subscribers, cluster) = (Subscribers::default(), ClusterId::random());
        let stalled = subscribers.add(None, Vec::new()).unwrap();
        let elsewhere = subscribers.add(Some(ClusterId::random()), Vec::new()).unwrap();
        let mut reader = subscribers.add(Some(cluster), vec![Topic::Queues]).unwrap();
        for second in 0..=SUBSCRIBER_BUFFER as i64 {
            subscribers.send(&signal(cluster, second));
            assert_eq!(reader.try_recv(), Ok(signal(cluster, second)));
        }
        assert_eq!((stalled.len(), stalled.is_closed()), (SUBSCRIBER_BUFFER, true));
        assert_eq!((elsewhere.len(), elsewhere.is_closed()), (0, false));
        assert_eq!(subscribers.too_slow.load(Ordering::Relaxed), 1);
    }
}
