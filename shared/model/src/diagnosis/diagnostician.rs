//! What a cluster's owner remembers between diagnoses.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use chrono::{DateTime, TimeDelta, Utc};

use super::case::{Backlog, Case};
use super::evidence::{BrokerSetup, Inquiry, NodeEvidence};
use super::finding::{Category, Finding, FindingKind, Severity};
use super::loss::Loss;
use super::node_watch::NodeWatch;
use super::report::{DiagnosisState, NodeInquiry};
use super::rules::{self, Judgement};
use super::track::Track;
use crate::broker::is_same_start;
use crate::cluster::ClusterFacts;
use crate::fault::Fault;
use crate::queue::{Grid, QueueKey, QueueRow};
use crate::topology::{BrokerCondition, Node, NodeState, Topology, is_monitored};

/// The deepest this many queues are judged.
const MAX_QUEUES: usize = 1000;
/// For a slow answer, on top of two missed rounds.
const EVIDENCE_GRACE: TimeDelta = TimeDelta::seconds(30);

#[derive(Debug, Default)]
pub struct Diagnostician {
    findings: Vec<Finding>,
    tracks: HashMap<QueueKey, Track>,
    /// By node id.
    watches: HashMap<String, NodeWatch>,
    faults: HashMap<String, Fault>,
    /// The ledger's latest entry for each counter, oldest first, until its node has been asked.
    unresumed: Vec<Loss>,
}

impl Diagnostician {
    /// Goes on from what the last owner stored.
    pub fn new(findings: Vec<Finding>, counted: Vec<Loss>) -> Self {
        Self { findings, unresumed: counted, ..Self::default() }
    }

    pub fn inquiry(&mut self, node: &Node, setup: &BrokerSetup, grid: &Grid) -> Inquiry {
        self.watches.retain(|id, watch| {
            *id != node.id || is_same_start(watch.evidence.setup.started_at, setup.started_at)
        });
        let watch = self.watches.entry(node.id.clone()).or_default();
        for loss in self.unresumed.extract_if(.., |loss| loss.node_id == node.id) {
            if loss.broker_started_at.is_some_and(|started_at| is_same_start(started_at, setup.started_at)) {
                watch.ledger.resume(&loss);
            }
        }
        watch.evidence.setup.started_at = setup.started_at;
        node.counted_depth().map(|depth| watch.inquiry(setup, grid, depth.source)).unwrap_or_default()
    }

    /// Takes the answer to `inquiry`, and gives the losses that it reveals.
    pub fn record(&mut self, node: &Node, evidence: NodeEvidence, grid: &Grid) -> Vec<Loss> {
        self.faults.remove(&node.id);
        let (Some(watch), Some(depth)) = (self.watches.get_mut(&node.id), node.counted_depth()) else {
            return Vec::new();
        };
        let disk = node.serving_gauges().and_then(|gauges| gauges.disk_used_percent);
        let placed = |loss| Loss { node_id: node.id.clone(), node_name: node.name.clone(), ..loss };
        watch.record(evidence, disk, grid, depth.source).into_iter().map(placed).collect()
    }

    pub fn record_fault(&mut self, node: &Node, fault: Fault) {
        self.faults.insert(node.id.clone(), fault);
    }

    /// Worst first. `losses` are the ledger's recent entries.
    pub fn diagnose(
        &mut self,
        facts: &ClusterFacts,
        grid: &Grid,
        losses: &[Loss],
        now: DateTime<Utc>,
    ) -> (&[Finding], DiagnosisState) {
        let (topology, window) = (Topology::assemble(facts, now), facts.settings.diagnosis_window());
        let (rows, unjudged) = deepest(grid, &topology);
        let mut earlier = std::mem::take(&mut self.tracks);
        for (key, row) in &rows {
            let mut track = earlier.remove(*key).unwrap_or_default();
            track.observe(row, window);
            self.tracks.insert((*key).clone(), track);
        }
        self.watches.retain(|id, _| topology.nodes.iter().any(|node| node.id == *id));

        let interval = facts.settings.evidence_interval();
        let fresh = |node: &Node| {
            self.watches
                .get(&node.id)
                .filter(|watch| interval.is_some_and(|interval| is_fresh(watch, node, interval, now)))
        };
        let graveyards = self.watches.values().flat_map(NodeWatch::policies);
        let graveyards = graveyards
            .flat_map(|(_, policy)| [&policy.dead_letter_address, &policy.expiry_address])
            .flatten();
        let case = Case {
            now,
            window,
            facts,
            topology: &topology,
            queues: rows
                .iter()
                .filter_map(|(key, row)| Some(Backlog { key, row, track: self.tracks.get(*key)? }))
                .collect(),
            watches: topology
                .nodes
                .iter()
                .filter_map(|node| Some((node.id.as_str(), fresh(node)?)))
                .collect(),
            expects_evidence: interval.is_some()
                && topology
                    .nodes
                    .iter()
                    .all(|node| node.state != NodeState::Live || !self.faults.contains_key(&node.id)),
            graveyards: graveyards.map(String::as_str).collect(),
            losses,
            previous: self.findings.iter().map(|finding| (finding.id.as_str(), finding)).collect(),
        };
        let mut judgement = rules::judge(&case);
        judgement.undecided.extend(&unjudged);
        let findings = carry_over(&case, judgement);

        let inquiry = |node: &Node| NodeInquiry {
            node_id: node.id.clone(),
            node_name: node.name.clone(),
            taken_at: fresh(node).map(|watch| watch.evidence.setup.taken_at),
            scanning: fresh(node).is_some_and(|watch| watch.is_scanning),
            fault: self.faults.get(&node.id).cloned(),
        };
        let state = DiagnosisState {
            nodes: topology.queue_nodes().map(inquiry).collect(),
            unjudged_queue_count: unjudged.len(),
        };
        self.findings = findings;
        (&self.findings, state)
    }
}

/// Also gives those that hold messages and are past the cap.
fn deepest<'a>(grid: &'a Grid, topology: &Topology) -> (Vec<(&'a QueueKey, QueueRow)>, Vec<&'a QueueKey>) {
    let holding = grid.rollups().filter(|(_, totals)| totals.message_count > 0);
    let mut ranked = Vec::from_iter(holding.map(|(key, totals)| (Reverse(totals.message_count), key)));
    ranked.sort_unstable();
    let mut keys = ranked.into_iter().map(|(_, key)| key);
    let rows = keys
        .by_ref()
        .take(MAX_QUEUES)
        .filter_map(|key| Some((key, QueueRow::new(grid.stored(key)?, topology)?)));
    (rows.collect(), keys.collect())
}

fn is_fresh(watch: &NodeWatch, node: &Node, interval: TimeDelta, now: DateTime<Utc>) -> bool {
    let setup = &watch.evidence.setup;
    let mut active = node.brokers.iter().filter(|broker| broker.state == BrokerCondition::Active);
    watch.has_evidence()
        && now - setup.taken_at <= interval * 2 + EVIDENCE_GRACE
        && node.counted_depth().is_some_and(|depth| !depth.stale)
        && active.any(|broker| {
            broker.started_at.is_some_and(|started_at| is_same_start(started_at, setup.started_at))
        })
}

/// A finding ends only when its subject has been seen to be well.
fn carry_over(case: &Case, Judgement { mut findings, undecided }: Judgement) -> Vec<Finding> {
    for finding in &mut findings {
        if let Some(previous) = case.previous.get(finding.id.as_str()) {
            finding.since = previous.since;
        }
    }
    let found = HashSet::<String>::from_iter(findings.iter().map(|finding| finding.id.clone()));
    let explains = |finding: &&Finding| {
        finding.category == Category::Queue && finding.kind != FindingKind::TooLittleData
    };
    let explained = HashSet::<QueueKey>::from_iter(
        findings.iter().filter(explains).filter_map(|finding| finding.queue.clone()),
    );
    let is_unchecked = |finding: &Finding| match (finding.category, finding.kind, &finding.queue) {
        _ if finding.severity == Severity::Info || finding.kind == FindingKind::NotMonitored => false,
        _ if !is_monitored(case.facts, case.now) => true,
        (Category::Queue, _, Some(key))
        | (_, FindingKind::ForwardBacklog | FindingKind::MirrorBacklog, Some(key)) => {
            let is_on_a_silent_node = finding.node_id.is_some() && is_node_unchecked(case, finding);
            undecided.contains(key) && (is_on_a_silent_node || !explained.contains(key))
        }
        _ => is_node_unchecked(case, finding),
    };
    let kept =
        case.previous.values().filter(|previous| !found.contains(&previous.id) && is_unchecked(previous));
    let kept = Vec::from_iter(kept.map(|previous| Finding { stale: true, ..(*previous).clone() }));
    findings.retain(|finding| {
        finding.kind != FindingKind::TooLittleData || kept.iter().all(|kept| kept.queue != finding.queue)
    });
    findings.extend(kept);

    let ids = HashSet::<String>::from_iter(findings.iter().map(|finding| finding.id.clone()));
    for finding in &mut findings {
        finding.part_of.take_if(|whole| !ids.contains(whole));
    }
    findings.sort_by(|one, other| one.rank().cmp(&other.rank()));
    findings
}

fn is_node_unchecked(case: &Case, finding: &Finding) -> bool {
    use FindingKind::*;
    let has_evidence = case.facts.settings.evidence_interval().is_some();
    let mut nodes =
        case.topology.queue_nodes().filter(|node| finding.node_id.as_ref().is_none_or(|id| node.id == *id));
    nodes.any(|node| {
        let watch = case.watches.get(node.id.as_str());
        match finding.kind {
            MessagesLost | BrokersMissing | NodeStarting | NodeGone | NodeUnseen | VersionsDiffer
            | LonePair => false,
            _ if node.state == NodeState::Gone => finding.category == Category::Queue,
            NodeDown | BrokerFault => node.state != NodeState::Live,
            SplitBrain | ReplicaOutOfSync => node
                .brokers
                .iter()
                .any(|broker| !matches!(broker.state, BrokerCondition::Active | BrokerCondition::Standby)),
            DiskFull => node.serving_gauges().is_none_or(|gauges| gauges.disk_used_percent.is_none()),
            DiskFilling => has_evidence && watch.is_none_or(|watch| !watch.knows_disk_trend(case.window)),
            _ if finding.category == Category::Queue => node.counted_depth().is_none_or(|depth| depth.stale),
            _ => {
                has_evidence
                    && watch.is_none_or(|watch| watch.is_scanning && finding.category == Category::Risk)
            }
        }
    })
}
