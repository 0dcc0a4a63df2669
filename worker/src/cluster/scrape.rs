//! One loop for each broker, which reads its queues while it serves its node. Reads never overlap,
//! and the broker is never called while a transaction or the cluster's writer is held.

use std::sync::atomic::Ordering;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use brokerdeck_jolokia::{BrokerRun, QueueRead};
use brokerdeck_model::fault::{ErrorCode, Fault};
use brokerdeck_model::queue::{QueueKey, ScrapeKind};
use brokerdeck_model::topology::serving_brokers;
use brokerdeck_store::Result;
use chrono::{DateTime, Utc};
use opentelemetry::KeyValue;
use opentelemetry::metrics::Histogram;
use tokio::sync::Mutex;
use tokio::time::{Instant, sleep_until};

use super::queue_writer::QueueWriter;
use super::schedule::{SweepPlan, next_tick};
use super::{OwnedBroker, OwnedCluster};

/// However often a read is asked for, the broker rests this long after each.
const MIN_REST: Duration = Duration::from_secs(1);

static DURATION: LazyLock<Histogram<f64>> = LazyLock::new(|| {
    (opentelemetry::global::meter("brokerdeck").f64_histogram("brokerdeck.scrape.duration"))
        .with_description("Time to read a broker's queues")
        .with_unit("s")
        .with_boundaries(vec![0.05, 0.25, 1.0, 5.0, 30.0])
        .build()
});

struct Scraper<'a> {
    cluster: &'a OwnedCluster,
    broker: &'a OwnedBroker,
    writer: &'a Mutex<QueueWriter>,
    plan: SweepPlan,
    last_run: Option<BrokerRun>,
}

pub(super) async fn run(
    cluster: Arc<OwnedCluster>,
    index: usize,
    writer: Arc<Mutex<QueueWriter>>,
) -> Result<()> {
    let broker = &cluster.brokers[index];
    let mut scraper =
        Scraper { cluster: &cluster, broker, writer: &writer, plan: SweepPlan::default(), last_run: None };
    let (mut records, mut settings) = (cluster.records.subscribe(), cluster.context.settings.subscribe());
    let mut last_read: Option<(DateTime<Utc>, Instant)> = None;
    let mut rested_at = Instant::now();
    loop {
        let serving_since = {
            let records = records.borrow_and_update();
            records[index]
                .state
                .active
                .filter(|_| serving_brokers(&records).contains(&broker.id))
                .map(|spell| spell.since)
        };
        let interval = settings.borrow_and_update().busy_interval();
        // A broker that has just become active, or has been asked for, is read at once.
        let due = match last_read {
            Some((since, started)) if Some(since) == serving_since && !broker.requests.is_pending() => {
                next_tick(cluster.id(), started, interval)
            }
            _ => rested_at,
        };
        tokio::select! {
            () = sleep_until(due), if serving_since.is_some() => {
                last_read = serving_since.map(|since| (since, Instant::now()));
                scraper.tick().await?;
                rested_at = Instant::now() + MIN_REST;
            }
            _ = records.changed() => {}
            _ = settings.changed() => {}
            () = broker.requests.arrival() => {}
        }
    }
}

impl Scraper<'_> {
    async fn tick(&mut self) -> Result<()> {
        let read = match self.read().await {
            Ok(read) => read,
            Err(fault) => return self.record_failure(&fault).await,
        };
        let is_new_run = self.last_run.as_ref().is_none_or(|last| !read.run.continues(last));
        let has_vanished_backlog = self
            .writer
            .lock()
            .await
            .write(self.cluster, self.broker.id, &read.run, read.scrape, is_new_run)
            .await?;
        self.last_run = Some(read.run);
        if has_vanished_backlog {
            self.plan.want_early();
        }
        Ok(())
    }

    async fn read(&mut self) -> std::result::Result<QueueRead, Fault> {
        let settings = self.cluster.context.settings.borrow().clone();
        let requested = self.broker.requests.take();
        // Room for both listings of the last tick.
        let limit = settings.busy_queue_limit() * 2;
        if let Some(last_run) = &self.last_run
            && !requested.everything
            && self.plan.kind(Instant::now(), &settings) == ScrapeKind::Busy
            && let Some(busy) = self.busy_queues(last_run, limit).await
        {
            let mut named = requested.queues;
            named.extend(busy);
            let read = timed("busy", self.broker.client.read_busy(&Vec::from_iter(named))).await?;
            // After a restart any queue may have changed, so a partial read will not do.
            if read.run.continues(last_run) {
                return Ok(read);
            }
        }
        let started = Instant::now();
        let sweep = timed("sweep", self.broker.client.sweep()).await;
        self.plan.swept(started, sweep.as_ref().ok().map(|read| read.scrape.queues.len()));
        sweep
    }

    async fn busy_queues(&self, run: &BrokerRun, limit: usize) -> Option<Vec<QueueKey>> {
        self.writer.lock().await.busy_queues(self.broker.id, &run.node_id, limit).await
    }

    async fn record_failure(&self, fault: &Fault) -> Result<()> {
        // These mean that the broker is changing state, which the HA poll reports.
        if matches!(fault.code, ErrorCode::BrokerNotActive | ErrorCode::BrokerStarting) {
            return Ok(());
        }
        tracing::debug!(cluster = %self.cluster.id(), broker = %self.broker.id, %fault, "cannot read the queues");
        self.cluster.tally.failed_reads.fetch_add(1, Ordering::Relaxed);
        let write = self.cluster.fenced().await?;
        write.broker_listing_fault_put(self.broker.id, Some(fault)).await?;
        write.commit().await?;
        self.cluster.announcer.state_written();
        Ok(())
    }
}

async fn timed<T>(tier: &'static str, read: impl Future<Output = T>) -> T {
    let started = Instant::now();
    let result = read.await;
    DURATION.record(started.elapsed().as_secs_f64(), &[KeyValue::new("tier", tier)]);
    result
}
