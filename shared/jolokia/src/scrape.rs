//! Sweeps and busy ticks.
//!
//! A broker that is not active lists no queues, and reports no error. So each POST reads `Active`
//! before and after its listings, or a failover could pass for every queue being deleted.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use brokerdeck_model::broker::is_same_start;
use brokerdeck_model::event::OWN_QUEUE_PREFIX;
use brokerdeck_model::fault::{ErrorCode, Result};
use brokerdeck_model::queue::{QueueKey, QueueReading, Sample, Scrape, ScrapeKind};
use brokerdeck_model::routing::is_reserved;
use chrono::{DateTime, Utc};

use crate::client::BrokerClient;
use crate::limiter::Priority;
use crate::listing::{self, ListedQueue, Listing};
use crate::reply::{Attributes, Entry};
use crate::request::Request;
use crate::{faults, ha, queue};

const RUN_ATTRIBUTES: [&str; 4] = ["UptimeMillis", "CurrentTimeMillis", "Active", "NodeID"];
const MAX_QUEUES: usize = 1_000_000;

/// The run of an active broker that a reply came from.
#[derive(Debug, Clone)]
pub struct BrokerRun {
    pub node_id: String,
    /// By the broker's clock as it was then. Setting the clock moves the uptime, and not this.
    pub started_at: DateTime<Utc>,
    /// The broker's clock when it answered.
    pub time: DateTime<Utc>,
}

#[derive(Debug)]
pub struct QueueRead {
    pub run: BrokerRun,
    pub scrape: Scrape,
}

impl BrokerRun {
    /// When it started by our clock, which reads `now`. `None` if its own has been set back to before that.
    pub fn up_since(&self, now: DateTime<Utc>) -> Option<DateTime<Utc>> {
        (self.time >= self.started_at)
            .then(|| (now - (self.time - self.started_at)).max(DateTime::UNIX_EPOCH))
    }

    pub fn continues(&self, earlier: &Self) -> bool {
        self.node_id == earlier.node_id && is_same_start(self.started_at, earlier.started_at)
    }

    pub(crate) fn clock(&self) -> Duration {
        Duration::from_millis(self.time.timestamp_millis().unsigned_abs())
    }

    fn parse(entry: &Entry) -> Result<Self> {
        let broker: Attributes = entry.value()?;
        if !broker.require("Active", Attributes::flag)? {
            return Err(faults::not_active());
        }
        Ok(Self {
            node_id: broker.require("NodeID", Attributes::text)?,
            time: ha::current_time(&broker).ok_or_else(|| faults::malformed("it has no time of day"))?,
            started_at: ha::started_at(&broker).ok_or_else(|| faults::malformed("it has no start time"))?,
        })
    }
}

impl QueueRead {
    fn new(run: BrokerRun, kind: ScrapeKind) -> Self {
        Self { run, scrape: Scrape { kind, queues: HashMap::new(), missing: HashSet::new() } }
    }

    fn add(&mut self, (key, reading): (QueueKey, QueueReading)) {
        if !key.name.starts_with(OWN_QUEUE_PREFIX) && !is_reserved(&key.name) {
            self.scrape.queues.insert(key, Sample { reading, clock: self.run.clock() });
        }
    }

    fn add_listing(&mut self, listing: Listing) {
        listing.data.into_iter().map(ListedQueue::into_reading).for_each(|queue| self.add(queue));
    }
}

impl BrokerClient {
    /// Every queue, or an error: never a part.
    pub async fn sweep(&self) -> Result<QueueRead> {
        let mbean = self.mbean(Priority::Scrape).await?;
        let page_size = self.settings().sweep_page_size();
        let mut sweep: Option<QueueRead> = None;
        let mut below = None;
        loop {
            let (run, entries) =
                self.list(&mbean, 1, || vec![listing::newest_below(&mbean, below, page_size)]).await?;
            let Some(entry) = entries.into_iter().find(|entry| !entry.lost_a_race()) else {
                return self.sweep_mbeans(&mbean).await;
            };
            let page: Listing = entry.embedded()?;
            drop(entry);
            let is_last = page.data.len() >= page.count;
            let lowest = page.data.iter().map(|queue| queue.id.0).min();

            let mut read = match sweep {
                None => QueueRead::new(run, ScrapeKind::Sweep),
                Some(read) if run.continues(&read.run) => QueueRead { run, ..read },
                Some(_) => return Err(faults::not_active()),
            };
            read.add_listing(page);
            if is_last {
                return Ok(read);
            }
            let has_advanced = lowest.is_some_and(|lowest| below.is_none_or(|below| lowest < below));
            if !has_advanced || read.scrape.queues.len() > MAX_QUEUES {
                return Err(faults::malformed("its list of queues does not end"));
            }
            (sweep, below) = (Some(read), lowest);
        }
    }

    /// The deepest queues, the most consumed, and the named ones, in one POST.
    pub async fn read_busy(&self, named: &[QueueKey]) -> Result<QueueRead> {
        let mbean = self.mbean(Priority::Scrape).await?;
        let limit = self.settings().busy_queue_limit();
        let requests = || {
            let listings =
                ["messageCount", "consumerCount"].map(|field| listing::top_by(&mbean, field, limit));
            listings.into_iter().chain(named.iter().map(|key| queue::read_one(&mbean, key))).collect()
        };
        let (run, entries) = self.list(&mbean, usize::MAX, requests).await?;
        let (listings, reads) = entries.split_at(entries.len() - named.len());

        let mut read = QueueRead::new(run, ScrapeKind::Busy);
        // A tick is partial anyway, and each cell says when it was read, so what did answer is kept.
        for listing in listings.iter().filter(|listing| !listing.lost_a_race()) {
            read.add_listing(listing.embedded()?);
        }
        for (key, entry) in named.iter().zip(reads) {
            if entry.is_missing() {
                read.scrape.missing.insert(key.clone());
            } else if let Ok(reading) = entry.value().and_then(|attributes| queue::reading(&attributes)) {
                read.add((key.clone(), reading));
            }
        }
        Ok(read)
    }

    /// Costs the broker several times a listing, but does not fail when queues vanish under it.
    async fn sweep_mbeans(&self, mbean: &str) -> Result<QueueRead> {
        let (run, entries) =
            self.call_while_active(Priority::Scrape, mbean, vec![queue::read_all(mbean)]).await?;
        let mut read = QueueRead::new(run, ScrapeKind::Sweep);
        for entry in entries.iter().filter(|entry| !entry.is_missing()) {
            for attributes in entry.value::<HashMap<String, Attributes>>()?.into_values() {
                match (queue::key(&attributes), queue::reading(&attributes)) {
                    (Some(key), Ok(reading)) => read.add((key, reading)),
                    (_, Err(fault)) if fault.code == ErrorCode::BrokerAccessDenied => return Err(fault),
                    // It was deleted between two of its attributes.
                    _ => {}
                }
            }
        }
        Ok(read)
    }

    /// Asks once more if a queue or client went away while one of the first `essential` listings was being built.
    pub(crate) async fn list(
        &self,
        mbean: &str,
        essential: usize,
        requests: impl Fn() -> Vec<Request>,
    ) -> Result<(BrokerRun, Vec<Entry>)> {
        let (run, entries) = self.call_while_active(Priority::Scrape, mbean, requests()).await?;
        if entries.iter().take(essential).any(Entry::lost_a_race) {
            return self.call_while_active(Priority::Scrape, mbean, requests()).await;
        }
        Ok((run, entries))
    }

    pub(crate) async fn call_while_active(
        &self,
        priority: Priority,
        mbean: &str,
        mut requests: Vec<Request>,
    ) -> Result<(BrokerRun, Vec<Entry>)> {
        requests.insert(0, Request::read(mbean, &RUN_ATTRIBUTES));
        requests.push(Request::read(mbean, &RUN_ATTRIBUTES));
        // A reply has been checked to hold one entry for each request.
        let mut entries = self.call_many(priority, &requests).await?;
        let before = BrokerRun::parse(&entries.remove(0))?;
        let after = BrokerRun::parse(&entries.remove(entries.len() - 1))?;
        if after.continues(&before) { Ok((after, entries)) } else { Err(faults::not_active()) }
    }
}
