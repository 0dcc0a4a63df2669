//! Follows each expectation's calls across all nodes.
//!
//! It remembers nothing. Each round reads the copies and events that are stored past its place, and commits the flows with
//! its new place. So a takeover loses no open flow, and counts none twice.

mod trail;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use brokerdeck_model::capture::CaptureRecord;
use brokerdeck_model::cluster::ClusterFacts;
use brokerdeck_model::trace::{
    BodySample, Correlator, ExpectationRecord, Hint, Leg, Outlook, TraceProgress, TraceState, TracedFlow,
    Wanted,
};
use brokerdeck_store::{Error, Result};
use chrono::{DateTime, TimeDelta, Utc};
use tokio::time::{Instant, timeout};

use super::OwnedCluster;
use super::capture::IDLE_INTERVAL;

const INTERVAL: Duration = Duration::from_secs(1);
const MAX_COPIES: usize = 2000;
const MAX_EVENTS: i64 = 5000;
const MAX_VERDICTS: usize = 1000;
/// For each state.
const SAMPLED_FLOWS: usize = 20;
const TRIM_INTERVAL: Duration = Duration::from_secs(10);
/// How long past the deadline a verdict may still want a copy's body.
const SAMPLE_WAIT: TimeDelta = TimeDelta::minutes(2);
/// A new owner gives its drains this long to report, before it takes their silence for a gap.
const WARM_UP: TimeDelta = TimeDelta::seconds(30);

struct Round<'a> {
    cluster: &'a OwnedCluster,
    facts: &'a ClusterFacts,
    capture: &'a CaptureRecord,
    expectation: ExpectationRecord,
}

pub(super) async fn run(cluster: Arc<OwnedCluster>) -> Result<()> {
    let (store, mut wakes) = (&cluster.context.store, cluster.context.wakes.subscribe());
    let (started, mut trimmed_at, mut judged_at) = (Utc::now(), Instant::now(), BTreeMap::new());
    loop {
        let mut expectations = store.expectation_list(cluster.id()).await?;
        expectations.retain(|expectation| expectation.definition.taps);
        judged_at.retain(|id, _| expectations.iter().any(|expectation| expectation.id == *id));
        if expectations.is_empty() {
            let _ = timeout(IDLE_INTERVAL, wakes.changed()).await;
            continue;
        }
        let (facts, captures) = (
            store.facts_find(cluster.id()).await?.ok_or(Error::Fenced)?,
            store.capture_list(cluster.id()).await?,
        );
        let (must_trim, mut is_behind) = (trimmed_at.elapsed() >= TRIM_INTERVAL, false);
        for expectation in expectations {
            let Some(capture) = captures.iter().find(|capture| capture.id == expectation.id) else {
                continue;
            };
            let now = Utc::now();
            let is_warm = now - started > WARM_UP
                || capture.reports.iter().all(|report| report.looked_at > Some(started));
            // The horizon is read before the copies, so all that lies before it is among them.
            let horizon = Outlook::new(&expectation, capture, &facts, now).horizon.filter(|_| is_warm);
            let mut round = Round { cluster: &cluster, facts: &facts, capture, expectation };
            if !round.correlate(horizon).await? {
                is_behind = true;
            } else if let Some(horizon) = horizon
                && judged_at.get(&capture.id).is_none_or(|last| now - *last >= facts.settings.tap_interval())
            {
                // Verdicts call the brokers, so they are given together.
                judged_at.insert(capture.id, now);
                round.judge(horizon).await?;
            }
            if must_trim {
                round.trim().await?;
                trimmed_at = Instant::now();
            }
        }
        if !is_behind {
            tokio::time::sleep(INTERVAL).await;
        }
    }
}

impl Round<'_> {
    /// Gives whether it has caught up.
    async fn correlate(&mut self, horizon: Option<DateTime<Utc>>) -> Result<bool> {
        let (store, ExpectationRecord { id, definition, progress: stored, .. }) =
            (&self.cluster.context.store, &self.expectation);
        let mut progress = stored.clone();
        let specimens = store.captured_after(*id, progress.last_copy, MAX_COPIES).await?;
        let (hints, has_all) = match horizon {
            _ if specimens.len() == MAX_COPIES => (Vec::new(), false),
            Some(horizon) => self.hints(&mut progress, horizon).await?,
            None => (Vec::new(), true),
        };
        let mut flows = Vec::new();
        if !specimens.is_empty() || !hints.is_empty() {
            let known = store.trace_flow_candidates(*id, &Wanted::by(definition, &specimens, &hints)).await?;
            let mut correlator = Correlator::new(definition, &mut progress, known);
            specimens.iter().for_each(|specimen| correlator.see(specimen));
            hints.iter().for_each(|hint| correlator.hear(hint));
            flows = correlator.finish();
        }
        if progress != *stored {
            self.expectation.progress = progress;
            self.commit(&flows).await?;
        }
        Ok(has_all)
    }

    /// The events up to the horizon, since only then is every request that they are about known. With whether that is all.
    async fn hints(&self, progress: &mut TraceProgress, horizon: DateTime<Utc>) -> Result<(Vec<Hint>, bool)> {
        let (store, now) = (&self.cluster.context.store, Utc::now());
        let (log, oldest) = store.event_log(self.cluster.id()).await?;
        if oldest > progress.last_event + 1 {
            (progress.last_event, progress.events_lost_at) = (oldest - 1, Some(now));
        }
        let (last, mut hints) = (log.last_id.min(progress.last_event + MAX_EVENTS), Vec::new());
        for event in store.trace_events(self.cluster.id(), progress.last_event + 1..last + 1).await? {
            let report = event.node.as_ref().and_then(|node| self.capture.report(node));
            let at = event.at - report.map(|report| report.clock_skew()).unwrap_or_default();
            // One from a clock whose skew is not known must not hold up the rest.
            if at > horizon && at < now + TimeDelta::seconds(5) {
                progress.last_event = event.id - 1;
                return Ok((hints, true));
            }
            hints.push(Hint { at, event });
        }
        progress.last_event = progress.last_event.max(last);
        Ok((hints, last == log.last_id))
    }

    async fn judge(&self, horizon: DateTime<Utc>) -> Result<()> {
        let (store, outlook) = (
            &self.cluster.context.store,
            Outlook::new(&self.expectation, self.capture, self.facts, Utc::now()),
        );
        loop {
            let mut flows = store.trace_flow_due(self.capture.id, horizon, MAX_VERDICTS).await?;
            if flows.is_empty() {
                return Ok(());
            }
            let trail =
                Box::pin(trail::follow(self.cluster, &self.facts.node_sites(Utc::now()), &outlook, &flows))
                    .await;
            flows.iter_mut().for_each(|flow| outlook.settle(flow, &trail));
            if !self.commit(&flows).await? || flows.len() < MAX_VERDICTS {
                return Ok(());
            }
        }
    }

    /// False if the expectation has been deleted.
    async fn commit(&self, flows: &[TracedFlow]) -> Result<bool> {
        let (id, samples) = (self.capture.id, self.samples(flows).await?);
        let write = self.cluster.fenced().await?;
        let exists = write.trace_progress_put(id, &self.expectation.progress).await?;
        if exists && !flows.is_empty() {
            write.trace_flow_put(id, flows, self.facts.settings.trace_grace()).await?;
        }
        if exists && !samples.is_empty() {
            write.trace_sample_put(id, &samples, SAMPLED_FLOWS).await?;
        }
        write.commit().await.map(|()| exists)
    }

    async fn samples<'f>(
        &self,
        flows: &'f [TracedFlow],
    ) -> Result<Vec<(&'f TracedFlow, [Option<BodySample>; 2])>> {
        let mut taken = BTreeMap::<TraceState, usize>::new();
        let chosen = Vec::from_iter(flows.iter().rev().filter(|flow| {
            let count = taken.entry(flow.state).or_default();
            *count += 1;
            flow.state != TraceState::AwaitingReply && *count <= SAMPLED_FLOWS
        }));
        if chosen.is_empty() || self.expectation.definition.sample_bytes == 0 {
            return Ok(Vec::new());
        }
        let copies = |flow: &TracedFlow| {
            [&flow.request, &flow.reply].map(|leg| leg.as_ref().and_then(|leg: &Leg| leg.copy))
        };
        let ids = Vec::from_iter(chosen.iter().flat_map(|flow| copies(flow)).flatten());
        let specimens = self.cluster.context.store.captured_by_ids(self.capture.id, &ids).await?;
        let mut bodies = BTreeMap::from_iter(
            specimens.into_iter().map(|specimen| (specimen.id, BodySample::from(specimen))),
        );
        Ok(chosen.into_iter().map(|flow| (flow, copies(flow).map(|id| bodies.remove(&id?)))).collect())
    }

    async fn trim(&self) -> Result<()> {
        let ExpectationRecord { id, definition, progress, .. } = &self.expectation;
        let write = self.cluster.fenced().await?;
        write.trace_flow_trim(*id, progress.last_flow - self.facts.settings.max_flows()).await?;
        write
            .captured_release(*id, progress.last_copy, Utc::now() - definition.deadline() - SAMPLE_WAIT)
            .await?;
        write.commit().await
    }
}
