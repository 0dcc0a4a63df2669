//! Viewers share the answer to a live read, so a hundred cost the broker what one does.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use brokerdeck_model::client::{ClientConnection, ClientSession, Consumer, Producer};
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::live::LivePage;
use brokerdeck_model::message::{DeadLetterQuery, DeadLetters};
use brokerdeck_model::queue::{LiveQueue, QueueKey};
use brokerdeck_model::readiness::{CheckKind, Readiness};
use brokerdeck_model::routing::{Address, Divert};
use brokerdeck_model::search::ScanPlan;
use tokio::sync::OnceCell;
use tokio::time::Instant;

const MAX_SHARED_READS: usize = 256;

#[derive(Default)]
pub(super) struct LiveReads {
    pub queues: Shared<QueueKey, LiveQueue>,
    pub dead_letters: Shared<DeadLetterQuery, DeadLetters>,
    /// By the queue patterns.
    pub scan_plans: Shared<String, ScanPlan>,
    pub addresses: SharedList<Address>,
    pub diverts: SharedList<Divert>,
    pub connections: SharedList<ClientConnection>,
    pub sessions: SharedList<ClientSession>,
    /// By the queue that they are of, or `None` for all.
    pub consumers: Shared<Option<String>, Arc<LivePage<Consumer>>>,
    pub producers: SharedList<Producer>,
    /// By the node or broker, as it was named. A pipeline acts on a yes, so only those who ask together share it.
    pub checks: Shared<(CheckKind, String), Readiness, 0>,
}

type SharedList<T> = Shared<(), Arc<LivePage<T>>>;

impl LiveReads {
    /// Whoever has changed something must not be shown what was read before.
    pub fn forget(&self) {
        self.queues.reads().clear();
        self.dead_letters.reads().clear();
        self.scan_plans.reads().clear();
        self.addresses.reads().clear();
        self.diverts.reads().clear();
        self.connections.reads().clear();
        self.sessions.reads().clear();
        self.consumers.reads().clear();
        self.producers.reads().clear();
    }
}

type Read<V> = Arc<OnceCell<(Instant, V)>>;

/// An answer is reused for `SECONDS`.
pub(super) struct Shared<K, V, const SECONDS: u64 = 5>(Mutex<HashMap<K, Read<V>>>);

impl<K, V, const SECONDS: u64> Default for Shared<K, V, SECONDS> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Eq + Hash + Clone, V: Clone, const SECONDS: u64> Shared<K, V, SECONDS> {
    pub async fn get(&self, key: &K, read: impl Future<Output = Result<V>>) -> Result<V> {
        let shared = self.share(key)?;
        Ok(shared
            .get_or_try_init(|| async { read.await.map(|value| (Instant::now(), value)) })
            .await?
            .1
            .clone())
    }

    fn share(&self, key: &K) -> Result<Read<V>> {
        let mut reads = self.reads();
        reads.retain(|_, read| match read.get() {
            Some((finished, _)) => finished.elapsed() < Duration::from_secs(SECONDS),
            None => Arc::strong_count(read) > 1,
        });
        if reads.len() >= MAX_SHARED_READS && !reads.contains_key(key) {
            return Err(Fault::new(ErrorCode::BrokerBusy, "Too many queues are being read live.")
                .advise("Try again shortly."));
        }
        Ok(reads.entry(key.clone()).or_default().clone())
    }

    fn reads(&self) -> MutexGuard<'_, HashMap<K, Read<V>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
