//! One search, as a stream of steps: the captures first, and then the live queues. Dropping the stream stops it.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use brokerdeck_model::access::Permission;
use brokerdeck_model::capture::CaptureRecord;
use brokerdeck_model::cluster::ClusterFacts;
use brokerdeck_model::fault::{Fault, Result};
use brokerdeck_model::id::ClusterId;
use brokerdeck_model::page::parse_limit;
use brokerdeck_model::queue::QueuePatterns;
use brokerdeck_model::search::{
    CaptureCoverage, Criteria, Hits, QueueCoverage, SHOWN_BODY_BYTES, ScanRequest, ScanTarget,
    SearchCoverage, SearchQuery, SearchResult, SearchSource, Sighting, Verdict,
};
use chrono::Utc;
use futures_util::future::join_all;
use futures_util::{Stream, TryStreamExt, stream};
use tokio::time::Instant;

use super::{OpContext, Services, captures};

/// For the captures, and again for the queues.
const MAX_TIME: Duration = Duration::from_secs(45);
const LINE_INTERVAL: Duration = Duration::from_millis(250);
/// How many captured messages one statement reads through.
const WINDOW: i64 = 5000;
const MAX_CANDIDATES: usize = 500;
const QUEUES_AT_ONCE: usize = 2;

struct Search {
    services: Arc<Services>,
    context: OpContext,
    cluster: ClusterId,
    criteria: Criteria,
    limit: usize,
    /// Each capture's place in the coverage, with the ids that are still to be read.
    windows: VecDeque<(usize, Range<i64>)>,
    /// Taken when the queues are planned.
    queue_patterns: Option<String>,
    targets: VecDeque<ScanTarget>,
    deadline: Instant,
    hits: Hits,
    coverage: SearchCoverage,
}

impl Services {
    /// Its last line has `done`.
    pub async fn search_stream(
        self: Arc<Self>,
        context: OpContext,
        cluster: ClusterId,
        query: SearchQuery,
    ) -> Result<impl Stream<Item = Result<SearchResult>>> {
        context.require(Permission::ReadMessages, cluster)?;
        let facts = self.cluster_facts(&context, cluster).await?;
        let (criteria, limit, queues) =
            (query.criteria()?, parse_limit(query.limit)?, query.queues.unwrap_or_default());
        queues
            .parse::<QueuePatterns>()
            .map_err(|why| Fault::invalid(format!("`queues` is not valid: {why}.")))?;
        let (mut coverage, mut windows) = (SearchCoverage::default(), VecDeque::new());
        if query.source != Some(SearchSource::Queues) {
            let captures = self.listed_captures(cluster).await?;
            let (parts, ids): (_, Vec<_>) =
                captures.iter().rev().filter_map(|capture| part_of(capture, &facts, &criteria)).unzip();
            (coverage.captures, windows) = (Some(parts), ids.into_iter().enumerate().collect());
        }
        let queue_patterns = (query.source != Some(SearchSource::Captures)).then_some(queues);
        coverage.queues = queue_patterns.is_some().then(Vec::new);
        let (targets, deadline, hits) = (VecDeque::new(), Instant::now() + MAX_TIME, Hits::default());
        let search = Search {
            services: self,
            context,
            cluster,
            criteria,
            limit,
            windows,
            queue_patterns,
            targets,
            deadline,
            hits,
            coverage,
        };
        Ok(stream::try_unfold(Some(search), async |search| {
            let Some(mut search) = search else { return Ok(None) };
            let line = Box::pin(search.next_line()).await?;
            let rest = (!line.done).then_some(search);
            Ok(Some((line, rest)))
        }))
    }

    pub async fn search(
        self: Arc<Self>,
        context: OpContext,
        cluster: ClusterId,
        query: SearchQuery,
    ) -> Result<SearchResult> {
        let lines = self.search_stream(context, cluster, query).await?;
        lines
            .try_fold(SearchResult::default(), async |mut all, line| {
                all.merge(line);
                Ok(all)
            })
            .await
    }
}

/// `None` if it has nothing from the time that is asked for.
fn part_of(
    capture: &CaptureRecord,
    facts: &ClusterFacts,
    criteria: &Criteria,
) -> Option<(CaptureCoverage, Range<i64>)> {
    let (now, stock) = (Utc::now(), capture.stock);
    let from =
        if stock.stored_count == stock.captured_count { capture.created_at } else { stock.oldest_at? };
    let to = capture.ends_at.map_or(now, |end| end.min(now));
    let (wanted_from, wanted_to) = (
        criteria.from.map_or(from, |wanted| wanted.max(from)),
        criteria.to.map_or(to, |wanted| wanted.min(to)),
    );
    let coverage = CaptureCoverage {
        id: capture.id,
        pattern: capture.definition.pattern.clone(),
        filter: capture.definition.filter.clone(),
        from,
        to,
        stored_count: stock.stored_count,
        searched_count: 0,
        cut_count: 0,
        gap_count: captures::view(capture, facts)
            .gaps
            .iter()
            .filter(|gap| gap.overlaps(wanted_from, wanted_to))
            .count(),
    };
    (wanted_from <= wanted_to)
        .then(|| (coverage, stock.captured_count - stock.stored_count + 1..stock.captured_count + 1))
}

impl Search {
    async fn next_line(&mut self) -> Result<SearchResult> {
        self.context = self.services.auth.refreshed(&self.context).await?;
        self.context.require(Permission::ReadMessages, self.cluster)?;
        let (started, known, mut is_done) = (Instant::now(), self.hits.count(), false);
        while !is_done && self.hits.count() == known && started.elapsed() < LINE_INTERVAL {
            is_done = !self.step().await?;
        }
        if is_done {
            self.add_captured_sightings().await?;
        }
        self.coverage.unsearched_queue_count = self.targets.len();
        Ok(SearchResult {
            items: self.hits.take_changed(),
            coverage: self.coverage.clone().summed_up(is_done),
            done: is_done,
        })
    }

    /// False if there is none left.
    async fn step(&mut self) -> Result<bool> {
        let has_time = Instant::now() < self.deadline;
        if self.coverage.limit_reached {
            return Ok(false);
        } else if let Some((index, ids)) = self.windows.pop_front().filter(|_| has_time) {
            self.search_capture(index, ids).await?;
        } else if let Some(patterns) = self.queue_patterns.take() {
            (self.windows, self.deadline) = (VecDeque::new(), Instant::now() + MAX_TIME);
            match self.services.workers.plan_search(self.cluster, &patterns).await {
                Ok(plan) => {
                    (self.targets, self.coverage.empty_queue_count, self.coverage.nodes) =
                        (plan.targets.into(), plan.empty_count, plan.nodes)
                }
                Err(fault) => self.coverage.fault = Some(fault),
            }
        } else if has_time && !self.targets.is_empty() {
            self.search_queues().await;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    async fn search_capture(&mut self, index: usize, ids: Range<i64>) -> Result<()> {
        let Some(part) = self.coverage.captures.as_mut().and_then(|all| all.get_mut(index)) else {
            return Ok(());
        };
        let is_indexed = self.criteria.message_key.is_some() || self.criteria.correlation_key.is_some();
        let start = if is_indexed { ids.start } else { ids.start.max(ids.end - WINDOW) };
        let window = self
            .services
            .store
            .captured_search(part.id, &self.criteria, start..ids.end, MAX_CANDIDATES)
            .await?;
        let mut reached = window.reached;
        part.cut_count += window.cut_count;
        for specimen in window.candidates {
            match self.criteria.test(&specimen.clone().view(usize::MAX).message, Some(specimen.arrived_at)) {
                Verdict::Hit(found) => {
                    let id = specimen.id;
                    if !self.hits.add(
                        Sighting::captured(part.id, specimen.view(SHOWN_BODY_BYTES)),
                        found,
                        self.limit,
                    ) {
                        (self.coverage.limit_reached, reached) = (true, id + 1);
                        break;
                    }
                }
                Verdict::Unsure => part.cut_count += 1,
                Verdict::Miss => {}
            }
        }
        part.searched_count += ids.end - reached;
        if reached > ids.start {
            self.windows.push_front((index, ids.start..reached));
        }
        Ok(())
    }

    async fn search_queues(&mut self) {
        let targets = self.targets.drain(..self.targets.len().min(QUEUES_AT_ONCE));
        // One more than the limit shows that there are more.
        let requests = Vec::from_iter(targets.map(|target| ScanRequest {
            target,
            criteria: self.criteria.clone(),
            max_hits: self.limit + 1,
        }));
        let reports =
            join_all(requests.iter().map(|request| self.services.workers.scan_queue(self.cluster, request)))
                .await;
        for (request, report) in requests.iter().zip(reports) {
            let (sightings, coverage) = match report {
                Ok(report) => (report.sightings, report.coverage),
                Err(fault) => (
                    Vec::new(),
                    QueueCoverage { note: Some(fault.detail), ..QueueCoverage::new(&request.target) },
                ),
            };
            for (sighting, found) in sightings {
                self.coverage.limit_reached |= !self.hits.add(sighting, found, self.limit);
            }
            self.coverage.queues.get_or_insert_default().push(coverage);
        }
    }

    /// A hit's other sightings need not match: they may be from another time, or have a cut body.
    async fn add_captured_sightings(&mut self) -> Result<()> {
        let keys = self.hits.keys();
        for capture in self.services.listed_captures(self.cluster).await?.iter().filter(|_| !keys.is_empty())
        {
            for specimen in self.services.store.captured_by_keys(capture.id, &keys, 5 * keys.len()).await? {
                self.hits.add(Sighting::captured(capture.id, specimen.view(SHOWN_BODY_BYTES)), None, 0);
            }
        }
        Ok(())
    }
}
