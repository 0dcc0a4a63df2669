//! Searches live queues, one queue on one node at a time. The broker filters by what it can. Bodies are read over Core,
//! and whatever Core does not deliver is searched in the broker's previews.

use std::collections::HashSet;
use std::time::Duration;

use brokerdeck_core_client::{Delivery, Error, Limits, Mode, Session};
use brokerdeck_jolokia::{BrokerClient, ListedMessage};
use brokerdeck_model::change::hazard::FoundQueue;
use brokerdeck_model::fault::{Fault, Result};
use brokerdeck_model::live::NodeRead;
use brokerdeck_model::message::{Channel, Message, MessageState, Selector, Tally, header_time};
use brokerdeck_model::queue::QueuePatterns;
use brokerdeck_model::search::{
    QueueCoverage, SHOWN_BODY_BYTES, ScanPlan, ScanReport, ScanRequest, Sighting, Verdict,
};
use brokerdeck_model::text::grouped;
use chrono::Utc;
use futures_util::future::join_all;
use tokio::time::Instant;

use super::{OwnedBroker, OwnedCluster};

/// A selector that matches nothing makes the broker walk the whole queue, and holds up its consumers meanwhile.
const MAX_FILTERED_DEPTH: i64 = 100_000;
const MAX_BODY_BYTES: usize = 2 << 20;
const MAX_READ_BYTES: usize = 256 << 20;
const MAX_TIME: Duration = Duration::from_secs(20);

struct Scan<'a> {
    request: &'a ScanRequest,
    selector: Option<Selector>,
    budget: usize,
    seen: HashSet<i64>,
    report: ScanReport,
}

impl OwnedCluster {
    pub async fn plan_search(&self, queues: String) -> Result<ScanPlan> {
        let patterns: QueuePatterns = queues.parse().map_err(Fault::invalid)?;
        let read = async {
            let sites = self.sites(None).await?;
            let answers = join_all(
                sites.iter().map(|site| async { self.broker_at(site)?.client.queues_with_exits().await }),
            )
            .await;
            let mut plan = ScanPlan { targets: Vec::new(), empty_count: 0, nodes: Vec::new() };
            for (site, answer) in sites.iter().zip(&answers) {
                let node = NodeRead::of(site, answer);
                plan.add(&node, answer.as_deref().unwrap_or_default(), &patterns);
                plan.nodes.push(node);
            }
            Ok(plan)
        };
        self.live_reads.scan_plans.get(&queues, read).await
    }

    /// A fault part of the way through is told in the coverage, beside what was found until then.
    pub async fn scan_queue(&self, request: &ScanRequest) -> Result<ScanReport> {
        let _slot = self.browse_slot().await?;
        let site = self.sites(Some(&request.target.node)).await?.swap_remove(0);
        let report = ScanReport { sightings: Vec::new(), coverage: QueueCoverage::new(&request.target) };
        let mut scan = Scan {
            request,
            selector: None,
            budget: self.settings().scan_budget(),
            seen: HashSet::new(),
            report,
        };
        if let Err(fault) = scan.run(self.broker_at(&site)?).await {
            scan.report.coverage.note = Some(fault.detail);
        }
        Ok(scan.report)
    }
}

impl Scan<'_> {
    async fn run(&mut self, broker: &OwnedBroker) -> Result<()> {
        let (client, criteria) = (&broker.client, &self.request.criteria);
        let queue = client.find_queue(&self.request.target.key.name).await?;
        let tally = queue.as_ref().map(|queue| Tally::of(&queue.properties.reading)).unwrap_or_default();
        self.report.coverage.held_count = tally.ready + tally.in_flight + tally.scheduled;
        let Some(queue) = queue else { return Ok(()) };
        self.selector = criteria.selector().filter(|_| tally.ready <= MAX_FILTERED_DEPTH);
        self.report.coverage.selector = self.selector.as_ref().map(ToString::to_string);

        let mut is_whole = tally.ready == 0;
        if !is_whole && criteria.needs_body() {
            // Without Core, the previews still find what is near the start of a body.
            let has_ended = self.read_bodies(broker, &queue).await.unwrap_or(true);
            is_whole = self.selector.is_none() && self.seen.len() as i64 >= tally.ready;
            is_whole = is_whole || (has_ended && self.read_previews(client, &queue).await?);
        } else if !is_whole {
            is_whole = self.read_previews(client, &queue).await?;
        }
        self.report.coverage.searched_count =
            if is_whole { tally.ready } else { tally.ready.min(self.seen.len() as i64) };
        if !is_whole && !self.is_full() {
            let most = grouped(self.budget as i64);
            self.report.coverage.note = Some(format!(
                "One search reads at most {most} messages of a queue (safety.scan-budget), 256 MiB, and for 20 s."
            ));
        }
        for (state, count) in
            [(MessageState::InFlight, tally.in_flight), (MessageState::Scheduled, tally.scheduled)]
        {
            if (1..=self.budget as i64).contains(&count) && !self.is_full() {
                let rows = if state == MessageState::InFlight {
                    client.in_flight(&queue.key).await?
                } else {
                    client.scheduled(&queue.key).await?
                };
                rows.into_iter().for_each(|row| self.consider(row.id, row.message, |_| {}));
                self.report.coverage.searched_count += count;
            }
        }
        Ok(())
    }

    /// Gives whether it reached the end. `None` if Core could not.
    async fn read_bodies(&mut self, broker: &OwnedBroker, queue: &FoundQueue) -> Option<bool> {
        let limits = Limits { max_body_bytes: MAX_BODY_BYTES, ..Limits::default() };
        let mut session = broker.core.open(&broker.client, Mode::AutoCommit, limits).await.ok()?;
        let result = self.browse(&mut session, queue).await;
        if !matches!(result, Err(Error::Timeout)) {
            // A browser changes nothing, so a failure to end it politely loses nothing.
            let _ = session.close().await;
        }
        result.ok()
    }

    async fn browse(&mut self, session: &mut Session, queue: &FoundQueue) -> Result<bool, Error> {
        let readable = Selector::readable_up_to(MAX_BODY_BYTES);
        let mut browser = session
            .browse(&queue.key.name, Some(&readable.within(self.selector.as_ref()).to_string()))
            .await?;
        let (started, mut bytes) = (Instant::now(), 0);
        while self.seen.len() < self.budget
            && bytes < MAX_READ_BYTES
            && started.elapsed() < MAX_TIME
            && !self.is_full()
        {
            let Some(delivery) = browser.next().await? else { return browser.close().await.map(|()| true) };
            bytes += delivery.message.body.len();
            let content = delivery.message.content();
            let mut message = head(&delivery);
            message.kind = Some(content.kind());
            message.set_body(&content, usize::MAX);
            message.body_truncated |= delivery.is_truncated;
            self.consider(delivery.message.id, message, |message| {
                message.set_body(&content, SHOWN_BODY_BYTES)
            });
        }
        browser.close().await.map(|()| false)
    }

    /// Gives whether it reached the end.
    async fn read_previews(&mut self, client: &BrokerClient, queue: &FoundQueue) -> Result<bool> {
        let (survey, selector) = (client.survey(&[&queue.key.address]).await?, self.selector.clone());
        let matches = client.matches(queue, &survey.address(&queue.key.address).settings, selector.as_ref());
        let (size, started) = (matches.max_rows.min(self.budget), Instant::now());
        for start in (0..self.budget).step_by(size) {
            let rows = matches.range(start..start + size).await?;
            let is_last = rows.len() < size;
            rows.into_iter().for_each(|ListedMessage { id, message, .. }| self.consider(id, message, |_| {}));
            if is_last || self.is_full() || started.elapsed() > MAX_TIME {
                return Ok(is_last && !self.is_full());
            }
        }
        Ok(false)
    }

    fn consider(&mut self, id: i64, mut message: Message, shorten: impl FnOnce(&mut Message)) {
        if self.is_full() || !self.seen.insert(id) {
            return;
        }
        match self.request.criteria.test(&message, message.sent_at) {
            Verdict::Hit(found) => {
                shorten(&mut message);
                self.report
                    .sightings
                    .push((Sighting::queued(&self.request.target, message, Utc::now()), found));
            }
            Verdict::Unsure => self.report.coverage.cut_count += 1,
            Verdict::Miss => {}
        }
    }

    fn is_full(&self) -> bool {
        self.report.sightings.len() >= self.request.max_hits
    }
}

fn head(Delivery { message, body_bytes, .. }: &Delivery) -> Message {
    Message {
        channel: Channel::Core,
        address: message.address.clone(),
        user_id: message.user_id.map(|id| format!("ID:{id}")),
        sent_at: header_time(message.timestamp),
        expires_at: header_time(message.expiration),
        durable: message.durable,
        priority: message.priority,
        size_bytes: body_bytes.and_then(|bytes| bytes.try_into().ok()),
        ..Message::bare(message.id, MessageState::Ready, &message.properties)
    }
}
