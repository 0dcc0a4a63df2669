//! One look at a node: it reads the taps, does the next step for each, and stores what it saw.
//!
//! Each step follows from what the broker has, and not from what was done before. So a look that is cut short, by a
//! takeover or a restart, is finished by the next.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::time::Duration;

use brokerdeck_model::capture::{
    Budget, CaptureRecord, Instance, MAX_TAPS, NodeReport, NodeSurvey, TapName, TapReading, TapSetup,
    TapState, require_role,
};
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::settings::Settings;
use brokerdeck_model::topology::Site;
use chrono::Utc;
use tokio::time::Instant;

use super::drain::{Attachment, Drain};
use super::spout::Spout;
use crate::cluster::{OwnedBroker, OwnedCluster};

/// So that a look ends, and reports, while many taps are still to be made.
const MAX_STEPS: usize = 8;
/// How long an ended capture's ring is given to empty.
const LAST_DRAIN: Duration = Duration::from_secs(120);

pub(super) struct Keeper<'a> {
    cluster: &'a OwnedCluster,
    broker: &'a OwnedBroker,
    drain: &'a Drain,
    instance: Instance,
    removing_since: HashMap<TapName, Instant>,
}

/// What one look knows, and may still do.
struct Look<'a> {
    survey: NodeSurvey,
    settings: &'a Settings,
    budget: Budget,
    steps: usize,
}

impl<'a> Keeper<'a> {
    pub fn new(
        cluster: &'a OwnedCluster,
        broker: &'a OwnedBroker,
        drain: &'a Drain,
        instance: Instance,
    ) -> Self {
        Self { cluster, broker, drain, instance, removing_since: HashMap::new() }
    }

    /// Gives whether it changed anything on the broker.
    pub async fn look(
        &mut self,
        site: &Site,
        all: &[CaptureRecord],
        settings: &Settings,
    ) -> brokerdeck_store::Result<bool> {
        let captures =
            Vec::from_iter(all.iter().filter(|capture| capture.has_taps_on(&site.node, Utc::now())));
        self.drain.retain(|spout| {
            spout.node == site.node && captures.iter().any(|capture| capture.id == spout.capture)
        });
        if captures.is_empty() {
            return Ok(false);
        }
        let mut reports = Vec::from_iter(captures.iter().map(|capture| NodeReport {
            node: site.node.clone(),
            node_name: site.node_name.clone(),
            ..capture.report(&site.node).cloned().unwrap_or_default()
        }));
        if captures.iter().any(|capture| capture.report(&site.node).is_none()) {
            self.store(&captures, &reports).await?;
        }
        let mut has_changed = false;
        match self.survey(site, &captures).await {
            Err(fault) => reports.iter_mut().for_each(|report| report.fault = Some(fault.clone())),
            Ok(survey) => {
                let mut look =
                    Look { budget: Budget::of(&survey, all, settings), survey, settings, steps: 0 };
                for (capture, report) in captures.iter().zip(&mut reports) {
                    has_changed |= self.tend(capture, report, &mut look).await;
                }
            }
        }
        self.store(&captures, &reports).await.map(|()| has_changed)
    }

    async fn survey(&self, site: &Site, captures: &[&CaptureRecord]) -> Result<NodeSurvey> {
        let running = captures.iter().filter(|capture| capture.is_running(Utc::now()));
        let patterns = Vec::from_iter(running.map(|capture| capture.definition.patterns()));
        let taps =
            captures.iter().filter_map(|capture| capture.report(&site.node)).flat_map(|report| &report.taps);
        let tapped = Vec::from_iter(BTreeSet::from_iter(taps.map(|tap| tap.address.as_str())));
        match self.broker.client.survey_taps(&self.instance, &patterns, &tapped).await? {
            (node, survey) if node == site.node => Ok(survey),
            _ => {
                Err(Fault::new(ErrorCode::BrokerNotActive, "Its broker has just come back as another node."))
            }
        }
    }

    async fn store(
        &self,
        captures: &[&CaptureRecord],
        reports: &[NodeReport],
    ) -> brokerdeck_store::Result<()> {
        let write = self.cluster.fenced().await?;
        for (capture, report) in captures.iter().zip(reports) {
            write.capture_report_put(capture.id, report).await?;
        }
        write.commit().await
    }

    async fn tend(&mut self, capture: &CaptureRecord, report: &mut NodeReport, look: &mut Look<'_>) -> bool {
        let (now, patterns, node) =
            (look.survey.asked_at, capture.definition.patterns(), report.node.clone());
        let name_of = |address: &str| self.instance.tap(&node, capture.id, address);
        let is_running = capture.is_running(Utc::now());
        let mut wanted =
            Vec::from_iter(look.survey.matching(&patterns).filter(|_| is_running).map(str::to_owned));
        wanted.sort_by_key(|address| !report.taps.iter().any(|tap| tap.address == *address));
        report.skipped_count = wanted.split_off(wanted.len().min(MAX_TAPS)).len();
        let wanted = BTreeMap::from_iter(wanted.into_iter().map(|address| (name_of(&address), address)));

        // A tap that was made just before a takeover may have no record, and so no known address.
        let mut unwanted = BTreeMap::from_iter(
            look.survey.taps.keys().filter(|name| name.is_of(capture.id)).map(|name| (name.clone(), None)),
        );
        unwanted.extend(report.taps.iter().map(|tap| (name_of(&tap.address), Some(tap.address.clone()))));
        unwanted.retain(|name, _| !wanted.contains_key(name));

        (report.fault, report.clock_skew_millis) =
            (None, look.survey.clock_skew(report.clock_skew()).num_milliseconds());
        let mut has_changed = false;
        for (name, address) in &unwanted {
            has_changed |= self.retire(name, address.as_deref(), capture, report, look).await;
        }
        for (name, address) in &wanted {
            has_changed |= self.maintain(name, address, capture, report, look).await;
        }
        report.is_clean = !is_running && !look.survey.taps.keys().any(|name| name.is_of(capture.id));
        report.looked_at = Some(now);
        has_changed
    }

    async fn maintain(
        &self,
        name: &TapName,
        address: &str,
        capture: &CaptureRecord,
        report: &mut NodeReport,
        look: &mut Look<'_>,
    ) -> bool {
        let reading = look.survey.taps.get(name).cloned().unwrap_or_default();
        report.tap(address, capture.created_at).ledger.note_salvaged(self.drain.take_salvaged(name));
        observe(report, address, capture, &reading, &look.survey);
        let (is_whole, spout) =
            (reading.source.is_some() && reading.ring.is_some(), Spout::new(capture, report, address));
        self.drain.update(name, &spout);
        let mut has_changed = false;
        let outcome = match (look.survey.check_copying(address, &self.instance), self.drain.attachment(name))
        {
            (Err(fault), _) => {
                has_changed = reading.source.is_some() && self.broker.client.stop_copying(name).await.is_ok();
                Err(fault)
            }
            (_, Some(Attachment::Attached)) if is_whole => Ok(TapState::Capturing),
            (_, Some(Attachment::Failed { fault, retry_at })) if Instant::now() < retry_at => Err(fault),
            _ if look.steps >= MAX_STEPS => {
                Ok(if is_whole { TapState::Stalled } else { TapState::Installing })
            }
            _ => {
                look.steps += 1;
                let installed = self
                    .install(name, spout, &reading, look)
                    .await
                    .inspect_err(|fault| self.drain.fail(name, fault));
                has_changed = installed.is_ok() || look.steps == MAX_STEPS;
                installed.map(|()| if is_whole { TapState::Capturing } else { TapState::Installing })
            }
        };
        let tap = report.tap(address, capture.created_at);
        tap.state = outcome.clone().unwrap_or(if is_whole { TapState::Stalled } else { TapState::Failed });
        tap.fault = outcome.err();
        has_changed
    }

    async fn install(
        &self,
        name: &TapName,
        spout: Spout,
        reading: &TapReading,
        look: &mut Look<'_>,
    ) -> Result<()> {
        let OwnedBroker { client, core, .. } = self.broker;
        let setup = TapSetup {
            name,
            source: &spout.address,
            definition: &spout.definition,
            role: require_role(look.settings)?,
        };
        core.check(client).await?;
        if reading.ring.is_none() {
            look.budget.take(1, spout.definition.ring_bytes)?;
        }
        client.prepare_tap(&setup, reading).await?;
        self.drain.attach(name, spout.clone()).await?;
        if reading.source.is_none() { client.start_copying(&setup).await } else { Ok(()) }
    }

    async fn retire(
        &mut self,
        name: &TapName,
        address: Option<&str>,
        capture: &CaptureRecord,
        report: &mut NodeReport,
        look: &mut Look<'_>,
    ) -> bool {
        let reading = look.survey.taps.get(name).cloned();
        if let Some(address) = address {
            let was_removing =
                std::mem::replace(&mut report.tap(address, capture.created_at).state, TapState::Removing)
                    == TapState::Removing;
            let reading = reading.clone().unwrap_or_default();
            // What we have taken away ourselves is no interruption.
            if reading.ring.is_some() || !was_removing {
                let source = reading.source.clone().or(was_removing.then(|| address.to_owned()));
                observe(report, address, capture, &TapReading { source, ..reading }, &look.survey);
            }
        }
        let Some(reading) = reading else {
            self.drain.detach(name);
            self.removing_since.remove(name);
            address.inspect(|address| {
                report.forget(
                    address,
                    capture.ends_at.unwrap_or(look.survey.asked_at).min(look.survey.asked_at),
                )
            });
            return false;
        };
        if look.steps >= MAX_STEPS {
            return false;
        }
        let spout =
            address.filter(|_| !capture.is_deleted).map(|address| Spout::new(capture, report, address));
        let removed = self.dismantle(name, &reading, spout).await;
        look.steps += usize::from(removed != Ok(false));
        match address {
            Some(address) => report.tap(address, capture.created_at).fault = removed.clone().err(),
            None => report.fault = removed.clone().err(),
        }
        removed.unwrap_or(false)
    }

    /// With a spout, what the ring holds is stored first. Gives whether it changed anything.
    async fn dismantle(
        &mut self,
        name: &TapName,
        reading: &TapReading,
        spout: Option<Spout>,
    ) -> Result<bool> {
        let client = &self.broker.client;
        if let (Some(spout), Some(ring)) = (spout, reading.ring) {
            self.drain.update(name, &spout);
            if reading.source.is_some() {
                return client.stop_copying(name).await.map(|()| true);
            }
            let since = *self.removing_since.entry(name.clone()).or_insert_with(Instant::now);
            if ring.waiting() > 0
                && since.elapsed() < LAST_DRAIN
                && self.drain.attach(name, spout).await.is_ok()
            {
                return Ok(false);
            }
        }
        self.drain.detach(name);
        client.remove_tap(name, reading).await.map(|()| true)
    }
}

fn observe(
    report: &mut NodeReport,
    address: &str,
    capture: &CaptureRecord,
    reading: &TapReading,
    survey: &NodeSurvey,
) {
    let tap = report.tap(address, capture.created_at);
    (tap.waiting_count, tap.blind_spot) =
        (reading.ring.map_or(0, |ring| ring.waiting()), survey.blind_spot(address));
    if let Some(gap) = tap.ledger.observe(address, reading, survey.asked_at) {
        report.add_gap(gap);
    }
}
