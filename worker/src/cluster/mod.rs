//! The jobs that run while this worker owns a cluster.
//!
//! They hold state that mirrors the database. So when a write fails, they all stop and start again
//! from what is stored, instead of guessing whether it committed.

mod alerts;
mod announce;
mod browse;
mod capture;
mod change;
mod core_link;
mod dead_letters;
mod diagnosis;
mod events;
mod ha;
mod inspect;
mod live;
mod origins;
mod pods;
mod queue_writer;
mod readiness;
mod sampling;
mod schedule;
mod scrape;
mod search;
mod shared_reads;
mod sites;
mod trace;

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use brokerdeck_jolokia::{BrokerClient, Transport};
use brokerdeck_model::broker::BrokerRecord;
use brokerdeck_model::cluster::{ClusterFacts, ClusterRecord};
use brokerdeck_model::diagnosis::Finding;
use brokerdeck_model::id::{BrokerId, ClusterId};
use brokerdeck_model::queue::QueueKey;
use brokerdeck_model::sampling::Sampler;
use brokerdeck_model::settings::Settings;
use brokerdeck_runtime::backoff::Backoff;
use brokerdeck_store::{Claim, Error, Fenced, Result};
use tokio::sync::{Mutex, RwLock, Semaphore, watch};
use tokio::task::JoinSet;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

use self::announce::Announcer;
use self::core_link::CoreLink;
use self::inspect::Tally;
use self::queue_writer::{QueueWriter, Queues};
use self::schedule::Requests;
use self::shared_reads::LiveReads;
use crate::context::Context;

const RESTART: Backoff = Backoff::new(Duration::from_secs(1), Duration::from_secs(30));
/// Jobs that ran for this long were healthy, so their next failure starts the back-off afresh.
const HEALTHY_RUN: Duration = Duration::from_secs(60);

pub(crate) struct OwnedCluster {
    context: Arc<Context>,
    claim: Claim,
    brokers: Vec<OwnedBroker>,
    /// The committed results of the HA poll, in the order of `brokers`.
    records: watch::Sender<Vec<BrokerRecord>>,
    /// As stored. The announcer reads them again after each write.
    facts: watch::Sender<Option<ClusterFacts>>,
    /// Only the `QueueWriter` changes them.
    queues: OnceLock<Arc<RwLock<Queues>>>,
    /// As stored, with their acceptances. `None` until this owner has diagnosed the cluster.
    findings: watch::Sender<Option<Arc<Vec<Finding>>>>,
    ledger_news: diagnosis::LedgerNews,
    pub tally: Tally,
    announcer: Announcer,
    live_reads: LiveReads,
    browse_slots: Semaphore,
    stopped: CancellationToken,
}

struct OwnedBroker {
    id: BrokerId,
    client: BrokerClient,
    core: CoreLink,
    requests: Requests,
}

/// Returns only when the claim is no longer current.
pub(crate) async fn run(context: Arc<Context>, claim: Claim) {
    let mut backoff = RESTART;
    loop {
        let started = Instant::now();
        match run_jobs(&context, claim).await {
            Ok(()) | Err(Error::Fenced) => return,
            Err(error) => tracing::warn!(cluster = %claim.cluster, %error, "restarting the cluster's jobs"),
        }
        if started.elapsed() > HEALTHY_RUN {
            backoff = RESTART;
        }
        backoff.wait().await;
    }
}

async fn run_jobs(context: &Arc<Context>, claim: Claim) -> Result<()> {
    let record = context.store.cluster_find(claim.cluster).await?.ok_or(Error::Fenced)?;
    let cluster = Arc::new(OwnedCluster::new(context, claim, record)?);
    let _mark_stopped = cluster.stopped.clone().drop_guard();
    cluster.facts.send_replace(context.store.facts_find(claim.cluster).await?);
    context.publish(&cluster);

    let mut jobs = JoinSet::new();
    jobs.spawn(ha::run(cluster.clone()));
    jobs.spawn(announce::run(cluster.clone()));
    jobs.spawn(alerts::run(cluster.clone()));
    let (event_sink, event_writer) = events::buffer();
    jobs.spawn(event_writer.run(cluster.clone()));
    jobs.spawn(events::expire(cluster.clone()));
    jobs.spawn(capture::tidy(cluster.clone()));
    jobs.spawn(trace::run(cluster.clone()));
    jobs.spawn(change::run(cluster.clone()));
    for sampler in Sampler::ALL {
        jobs.spawn(sampling::run(cluster.clone(), sampler));
    }
    let writer = Arc::new(Mutex::new(QueueWriter::load(&cluster).await?));
    jobs.spawn(diagnosis::run(cluster.clone()));
    for index in 0..cluster.brokers.len() {
        jobs.spawn(scrape::run(cluster.clone(), index, writer.clone()));
        jobs.spawn(core_link::run(cluster.clone(), index));
        jobs.spawn(capture::run(cluster.clone(), index));
        jobs.spawn(events::subscribe(cluster.clone(), index, event_sink.clone()));
    }
    let ended = jobs.join_next().await;
    jobs.shutdown().await;
    ended.unwrap_or(Ok(Ok(())))?
}

impl OwnedCluster {
    fn new(context: &Arc<Context>, claim: Claim, record: ClusterRecord) -> Result<Self> {
        // Credentials that cannot be opened are shown as each broker's fault.
        let (transport, unusable) = match context.transport(record.id, &record.connection) {
            Ok(transport) => (transport, None),
            Err(fault) => {
                (Transport::anonymous(&context.dns).map_err(|fault| Error::Other(fault.detail))?, Some(fault))
            }
        };
        let own = |broker: &BrokerRecord| {
            let client = context.client(
                &transport,
                &broker.url,
                broker.origin.as_ref().or(record.connection.origin.as_ref()),
            );
            if let Some(report) = &broker.state.report {
                client.prefer_origin(&report.origin);
            }
            if let Some(fault) = unusable.as_ref().or(broker.state.refusal()) {
                client.stop(fault.clone());
            }
            OwnedBroker {
                id: broker.id,
                client,
                core: CoreLink::new(context, &record, broker),
                requests: Requests::default(),
            }
        };
        Ok(Self {
            context: context.clone(),
            claim,
            brokers: record.brokers.iter().map(own).collect(),
            records: watch::Sender::new(record.brokers),
            facts: watch::Sender::default(),
            queues: OnceLock::new(),
            tally: Tally::default(),
            findings: watch::Sender::default(),
            ledger_news: diagnosis::LedgerNews::default(),
            announcer: Announcer::default(),
            live_reads: LiveReads::default(),
            browse_slots: Semaphore::new(browse::MAX_AT_ONCE),
            stopped: CancellationToken::new(),
        })
    }

    pub fn id(&self) -> ClusterId {
        self.claim.cluster
    }

    pub fn is_running(&self) -> bool {
        !self.stopped.is_cancelled()
    }

    pub async fn is_current(&self) -> bool {
        self.context.store.claim_is_current(self.claim).await.unwrap_or(false)
    }

    pub fn refresh_queues(&self, queues: &[QueueKey]) {
        self.brokers.iter().for_each(|broker| broker.requests.add(queues));
    }

    fn settings(&self) -> Settings {
        self.context.settings.borrow().clone()
    }

    async fn fenced(&self) -> Result<Fenced> {
        self.context.store.fenced(self.claim).await
    }
}
