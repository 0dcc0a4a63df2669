//! Keeps this worker at its fair share of the clusters.
//!
//! Locks belong to one database session. When that is lost, or merely slow, every cluster is stopped
//! at once: another worker may already own them.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use brokerdeck_model::id::{ClusterId, WorkerId};
use brokerdeck_model::share::fair_share;
use brokerdeck_runtime::backoff::Backoff;
use brokerdeck_store::{Channel, Claim, ClaimSession, ClusterLock, LOCK_SESSION_TIMEOUT, Result, within};
use tokio::sync::Notify;
use tokio::time::{Instant, timeout};
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;

use crate::cluster;
use crate::context::Context;
use crate::metrics::{Round, Standing};

/// Well inside the session's timeout, since each round is also its keep-alive.
const ROUND_INTERVAL: Duration = Duration::from_secs(1);
const RECONNECT: Backoff = Backoff::new(Duration::from_millis(250), Duration::from_secs(3));

pub(crate) struct Claims {
    context: Arc<Context>,
    worker: WorkerId,
    address: String,
    session: ClaimSession,
    owned: BTreeMap<ClusterId, Ownership>,
    pub standing: Standing,
}

struct Ownership {
    lock_key: i32,
    claim: Claim,
    jobs: AbortOnDropHandle<()>,
}

impl Ownership {
    async fn stop(self) {
        self.jobs.abort();
        self.jobs.await.ok();
    }
}

impl Claims {
    pub async fn join(context: Arc<Context>, address: String) -> Result<Self> {
        let worker = WorkerId::random();
        let session = context.store.claim_session(worker, &address, &context.process).await?;
        context.settings.send_replace(context.store.settings().await?);
        context.store.workers_wake().await?;
        Ok(Self { context, worker, address, session, owned: BTreeMap::new(), standing: Standing::default() })
    }

    pub fn worker(&self) -> WorkerId {
        self.worker
    }

    pub async fn run(mut self, shutdown: &CancellationToken) {
        let (store, standing, wakes) =
            (self.context.store.clone(), self.standing.clone(), self.context.wakes.clone());
        let woken = Notify::new();
        let listening = async {
            let mut listener = store.listener(Channel::Work);
            loop {
                listener.next().await;
                woken.notify_one();
                wakes.send_replace(());
            }
        };
        tokio::select! {
            () = shutdown.cancelled() => {}
            () = listening => {}
            () = standing.watch_database(&store) => {}
            () = self.keep_balanced(&woken) => {}
        }

        self.stop_all().await;
        let handover = async {
            self.session.leave().await?;
            store.workers_wake().await
        };
        if !matches!(timeout(ROUND_INTERVAL * 2, handover).await, Ok(Ok(()))) {
            tracing::warn!("the database did not confirm the handover; the locks end with the connection");
        }
    }

    async fn keep_balanced(&mut self, woken: &Notify) {
        loop {
            if let Err(error) = self.balance().await {
                tracing::warn!(%error, "lost the lock session; giving up every cluster");
                self.standing.record().lose_all();
                self.stop_all().await;
                self.rejoin().await;
            }
            timeout(ROUND_INTERVAL, woken.notified()).await.ok();
        }
    }

    async fn rejoin(&mut self) {
        let mut backoff = RECONNECT;
        loop {
            match answered(self.context.store.claim_session(
                self.worker,
                &self.address,
                &self.context.process,
            ))
            .await
            {
                Ok(session) => return self.session = session,
                Err(error) => tracing::debug!(%error, "cannot open a lock session"),
            }
            backoff.wait().await;
        }
    }

    async fn balance(&mut self) -> Result<()> {
        let began_at = Instant::now();
        let view = answered(self.session.view()).await?;
        self.context
            .settings
            .send_if_modified(|settings| std::mem::replace(settings, view.settings) != *settings);
        self.context.demands.send_if_modified(|demands| std::mem::replace(demands, view.demands) != *demands);
        let share = fair_share(self.worker, &view.workers, view.clusters.len());

        for (id, ownership) in std::mem::take(&mut self.owned) {
            match view.clusters.iter().find(|lock| lock.cluster == id) {
                Some(lock) if self.owned.len() < share => self.keep(ownership, lock).await?,
                _ => self.release(ownership).await?,
            }
        }
        for lock in view.clusters.iter().filter(|lock| !lock.is_held) {
            if self.owned.len() < share
                && let Some(claim) = answered(self.session.acquire(*lock)).await?
            {
                tracing::info!(cluster = %claim.cluster, epoch = claim.epoch, "claimed a cluster");
                self.standing.record().claimed += 1;
                self.start(lock.key, claim);
            }
        }
        let owned = self.owned.keys().copied().collect();
        self.standing.record().round = Some(Round { began_at, owned, registered: view.clusters.len() });
        Ok(())
    }

    async fn keep(&mut self, ownership: Ownership, lock: &ClusterLock) -> Result<()> {
        if lock.revision != ownership.claim.revision {
            let claim = Claim { revision: lock.revision, ..ownership.claim };
            ownership.stop().await;
            self.start(lock.key, claim);
        } else if ownership.jobs.is_finished() {
            // It was fenced. Claiming it afresh gives a current epoch and revision.
            self.release(ownership).await?;
        } else {
            self.owned.insert(lock.cluster, ownership);
        }
        Ok(())
    }

    fn start(&mut self, lock_key: i32, claim: Claim) {
        let jobs = AbortOnDropHandle::new(tokio::spawn(cluster::run(self.context.clone(), claim)));
        self.owned.insert(claim.cluster, Ownership { lock_key, claim, jobs });
    }

    async fn release(&self, ownership: Ownership) -> Result<()> {
        let (cluster, lock_key) = (ownership.claim.cluster, ownership.lock_key);
        ownership.stop().await;
        tracing::info!(%cluster, "released a cluster");
        self.standing.record().released += 1;
        answered(self.session.release(lock_key)).await
    }

    async fn stop_all(&mut self) {
        self.standing.record().round = None;
        for ownership in std::mem::take(&mut self.owned).into_values() {
            ownership.stop().await;
        }
    }
}

/// Gives up on the lock session before the server would.
async fn answered<T>(call: impl Future<Output = Result<T>>) -> Result<T> {
    within(LOCK_SESSION_TIMEOUT / 2, call).await
}
