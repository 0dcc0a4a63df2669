//! The nodes themselves. What the topology says is wrong is taken over word for word, so the two cannot disagree.

use chrono::{DateTime, TimeDelta, Utc};

use crate::diagnosis::case::Case;
use crate::diagnosis::finding::FindingKind::*;
use crate::diagnosis::finding::{Finding, RemedyAction, Severity};
use crate::diagnosis::node_watch::NodeWatch;
use crate::text::span;
use crate::topology::{Health, Node, Problem, ProblemKind, Topology, problems};

const TOLERATED_SKEW: TimeDelta = TimeDelta::seconds(5);
/// In percentage points. The broker's figure has tenths.
const LEAST_DISK_RISE: f32 = 0.5;
const DISK_MARGIN: f32 = 2.0;
/// A rise is projected this many times as far as it was watched: an hour's for a day.
const DISK_FORESIGHT: i32 = 24;

pub(super) fn judge(case: &Case) -> Vec<Finding> {
    let problems = problems(case.facts, case.topology, case.now);
    let mut findings = Vec::<Finding>::new();
    for finding in problems.into_iter().filter_map(|problem| from_problem(problem, case.topology, case.now)) {
        match findings.iter_mut().find(|first| first.id == finding.id) {
            Some(first) => *first = first.clone().showing("Also", finding.summary),
            None => findings.push(finding),
        }
    }
    for (node, watch) in case.watched_nodes() {
        let own = [disk_filling(case, node, watch), clock_skew(case, node, watch)];
        findings.extend(own.into_iter().flatten().map(|finding| finding.on_node(&node.id, &node.name)));
    }
    findings
}

pub(in crate::diagnosis) fn from_problem(
    problem: Problem,
    topology: &Topology,
    now: DateTime<Utc>,
) -> Option<Finding> {
    let (kind, remedy) = match problem.kind {
        ProblemKind::SplitBrain => {
            (SplitBrain, "Stop one of the two. Their journals have parted, so save its messages first.")
        }
        ProblemKind::NodeDown => {
            (NodeDown, "Start it again with its data, or dismiss it if it is gone for good.")
        }
        ProblemKind::NodeGone => {
            (NodeGone, "Start it with its old data to get its messages back, or dismiss it.")
        }
        ProblemKind::NodeStarting => (NodeStarting, "Wait for it to load its journal or to get its lock."),
        ProblemKind::NodeUnseen | ProblemKind::QueuesStale => {
            (NodeUnseen, "Restore Brokerdeck's access to it.")
        }
        ProblemKind::BrokerFault => (BrokerFault, "Bring it back, so that the node can fail over."),
        ProblemKind::ReplicaNotInSync | ProblemKind::BackupUnpaired => {
            (ReplicaOutOfSync, "Check the backup's log, and restart neither until it is in sync.")
        }
        ProblemKind::UnregisteredBrokers | ProblemKind::DiscoveryFailed => {
            (BrokersMissing, "Add them, or their queues are left out.")
        }
        ProblemKind::NotMonitored => (NotMonitored, "Start a worker."),
        ProblemKind::FirstPollPending | ProblemKind::Retired => return None,
    };
    let severity = if problem.severity == Health::Critical { Severity::Critical } else { Severity::Warning };
    let node = topology.nodes.iter().find(|node| Some(&node.id) == problem.node_id.as_ref());
    let since = node.filter(|_| kind == NodeDown).and_then(|node| node.last_seen_at).unwrap_or(now);
    let (cause, advice, config) =
        problem.fault.map_or((None, None, None), |fault| (Some(fault.detail), fault.advice, fault.fix));
    let finding = Finding::new(
        kind,
        &[problem.node_id.as_deref().unwrap_or_default()],
        severity,
        problem.summary,
        since,
    )
    .showing("Cause", cause)
    .fixed_by(
        advice.as_deref().filter(|_| kind != NodeDown).unwrap_or(remedy),
        RemedyAction::OpenTopology,
        config.map(|fix| *fix),
    );
    Some(node.into_iter().fold(finding, |finding, node| finding.on_node(&node.id, &node.name)))
}

fn disk_filling(case: &Case, node: &Node, watch: &NodeWatch) -> Option<Finding> {
    let gauges = node.serving_gauges()?;
    let (used, limit) = (gauges.disk_used_percent?, gauges.disk_limit_percent.unwrap_or(100.0));
    let ((first_at, first), (last_at, last)) = (*watch.disk.front()?, *watch.disk.back()?);
    let (rise, over) = (last - first, last_at - first_at);
    // Both halves must rise, or one large file would pass for a trend.
    let is_steady =
        watch.disk.get(watch.disk.len() / 2).is_some_and(|(_, middle)| first < *middle && *middle < last);
    let left = (rise >= LEAST_DISK_RISE && watch.knows_disk_trend(case.window) && is_steady)
        .then(|| TimeDelta::seconds(((limit - used) / rise * over.as_seconds_f32()) as i64))
        .filter(|left| *left < over * DISK_FORESIGHT);
    let (severity, outlook) = match left {
        _ if used >= limit => return None,
        Some(left) if left < TimeDelta::hours(1) => {
            (Severity::Critical, format!("will reach its limit of {limit}% in about {}", span(left)))
        }
        Some(left) => {
            (Severity::Warning, format!("will reach its limit of {limit}% in about {}", span(left)))
        }
        None if limit - used <= DISK_MARGIN => {
            (Severity::Warning, format!("is close to its limit of {limit}%"))
        }
        None => return None,
    };
    let summary =
        format!("The disk of {} is {used}% full and {outlook}, where producers are blocked.", node.name);
    let finding = (case.finding(DiskFilling, &[&node.id], severity, summary))
        .showing("Rise", left.map(|_| format!("{rise:.1} points in {}", span(over))));
    Some(finding.fixed_by("Drain the queues that page, or add disk space.", RemedyAction::OpenTopology, None))
}

fn clock_skew(case: &Case, node: &Node, watch: &NodeWatch) -> Option<Finding> {
    let skew = Some(watch.evidence.setup.clock_skew).filter(|skew| skew.abs() > TOLERATED_SKEW)?;
    let way = if skew > TimeDelta::zero() { "ahead of" } else { "behind" };
    let summary = format!(
        "The clock of {} is {} {way} Brokerdeck's, so messages may expire early or late.",
        node.name,
        span(skew.abs())
    );
    let remedy = "Check time synchronisation on its host. If every node is off alike, check the worker's.";
    Some(case.finding(ClockSkew, &[&node.id], Severity::Warning, summary).fixed_by(remedy, None, None))
}
