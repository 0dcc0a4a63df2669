//! What a rule matches in a cluster. The owner and the preview both ask here, so they cannot disagree.

use std::cmp::Reverse;

use chrono::{DateTime, Utc};
use serde::Serialize;
use serde_json::json;
use utoipa::ToSchema;

use super::figures::Figure;
use super::{AlertCondition, AlertEnding, AlertMetric, AlertSubject, Comparison, RuleDefinition, Tracked};
use crate::cluster::ClusterFacts;
use crate::diagnosis::{Category, Finding, Severity};
use crate::queue::{Grid, QueueKey, QueuePatterns, QueueRow, Rollup};
use crate::topology::{Node, Topology};
use crate::trace::TraceFigures;

const UNDIAGNOSED: &str = "The cluster has not been diagnosed yet.";
const STALE_FINDING: &str = "The finding cannot be checked now.";

/// All that is known of a cluster at one moment.
pub struct Observed<'a> {
    pub facts: &'a ClusterFacts,
    pub topology: &'a Topology,
    pub grid: &'a Grid,
    pub findings: Option<&'a [Finding]>,
    /// Needed only for rules on calls.
    pub traces: &'a [TraceFigures],
    /// When the owner took over. It does not act on what its predecessor read.
    pub watched_since: Option<DateTime<Utc>>,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
pub struct AlertMatch {
    pub subject: AlertSubject,
    pub severity: Severity,
    pub summary: String,
    #[serde(skip)]
    pub(super) message_count: Option<i64>,
    /// The nodes that it rests on.
    #[serde(skip)]
    pub(super) node_ids: Vec<String>,
    /// How far it is past the threshold.
    #[serde(skip)]
    pub(super) excess: f64,
}

#[derive(Debug, Clone)]
pub(super) enum Verdict {
    Met(Box<AlertMatch>),
    /// Still so, but now told as part of another finding: it keeps an alert firing, and starts none.
    Absorbed,
    Clear(AlertEnding),
    Unknown(String),
}

impl Verdict {
    /// Of several on one subject, the lowest stands.
    fn rank(&self) -> u8 {
        match self {
            Self::Met(_) => 0,
            Self::Unknown(_) => 1,
            Self::Absorbed => 2,
            Self::Clear(_) => 3,
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Survey {
    /// Worst first.
    pub matches: Vec<AlertMatch>,
    /// Why there may be more.
    pub doubt: Option<String>,
}

/// One rule, on one cluster.
pub(super) struct Judge<'a> {
    observed: &'a Observed<'a>,
    rule: &'a RuleDefinition,
    patterns: QueuePatterns,
}

#[derive(Clone, Copy)]
struct Threshold(AlertMetric, Comparison, f64);

impl<'a> Judge<'a> {
    pub fn new(observed: &'a Observed<'a>, rule: &'a RuleDefinition) -> Self {
        Self { observed, rule, patterns: rule.queues.parse().unwrap_or_default() }
    }

    pub fn survey(&self) -> Survey {
        let Observed { topology, grid, findings, .. } = self.observed;
        let (verdicts, mut doubt): (Vec<_>, _) = match self.threshold() {
            Some(threshold) if threshold.0.is_of_nodes() => {
                (topology.queue_nodes().map(|node| self.node(threshold, node)).collect(), None)
            }
            Some(threshold) if threshold.0.is_of_calls() => {
                let traces = self.observed.traces.iter();
                let watched =
                    traces.filter(|trace| self.patterns.covers(Some(&trace.definition.request_address)));
                (watched.map(|trace| self.calls(threshold, trace)).collect(), None)
            }
            Some(threshold @ Threshold(metric, comparison, value)) => {
                // Most queues are ruled out by their totals, without a look at each node.
                let candidates = grid.rollups().filter(|(key, totals)| {
                    metric.of_totals(totals).is_none_or(|total| comparison.holds(total, value))
                        && self.admits(key, totals)
                });
                (
                    candidates.map(|(key, _)| self.queue(threshold, key)).collect(),
                    self.observed.queues_doubt(),
                )
            }
            None => (
                findings.iter().copied().flatten().map(|finding| self.finding(finding)).collect(),
                findings.is_none().then(|| UNDIAGNOSED.to_owned()),
            ),
        };
        let mut matches = Vec::new();
        for verdict in verdicts {
            match verdict {
                Verdict::Met(found) => matches.push(*found),
                Verdict::Unknown(why) => _ = doubt.get_or_insert(why),
                Verdict::Absorbed | Verdict::Clear(_) => {}
            }
        }
        matches.sort_by(|a, b| {
            let by_severity = Reverse(a.severity).cmp(&Reverse(b.severity));
            by_severity.then(b.excess.total_cmp(&a.excess)).then_with(|| a.subject.key.cmp(&b.subject.key))
        });
        Survey { matches, doubt }
    }

    /// On an alert that is open.
    pub fn verdict(&self, tracked: &Tracked) -> Verdict {
        let (Observed { topology, findings, .. }, subject) = (self.observed, &tracked.alert.subject);
        if !self.rule.condition.watches_same(&tracked.condition)
            || !self.patterns.covers(subject.queue_name())
        {
            return Verdict::Clear(AlertEnding::RuleEdited);
        }
        let verdict = match (self.threshold(), &subject.queue, findings) {
            (Some(threshold), ..) if threshold.0.is_of_calls() => {
                let trace =
                    self.observed.traces.iter().find(|trace| Some(trace.id) == subject.expectation_id);
                trace.map_or(Verdict::Clear(AlertEnding::ExpectationDeleted), |trace| {
                    self.calls(threshold, trace)
                })
            }
            (Some(threshold), Some(queue), _) => self.queue(threshold, queue),
            (Some(threshold), None, _) => {
                let node = topology.nodes.iter().find(|node| Some(&node.id) == subject.node_id.as_ref());
                node.map_or(Verdict::Clear(AlertEnding::NodeRemoved), |node| self.node(threshold, node))
            }
            (None, _, None) => Verdict::Unknown(UNDIAGNOSED.into()),
            (None, _, Some(findings)) => {
                let same = findings.iter().filter(|finding| {
                    (subject.finding_kind == Some(finding.kind) || self.watches(finding))
                        && finding_key(finding) == subject.key
                });
                same.map(|finding| self.finding(finding)).min_by_key(Verdict::rank).unwrap_or_else(|| {
                    self.queue_doubt(subject).map_or(Verdict::Clear(AlertEnding::Recovered), Verdict::Unknown)
                })
            }
        };
        match verdict {
            Verdict::Clear(AlertEnding::Recovered | AlertEnding::QueueDeleted) => {
                Verdict::Clear(self.cause(tracked))
            }
            verdict => verdict,
        }
    }

    /// A finding about a queue also goes away while a node that has just started shows too little to say.
    fn queue_doubt(&self, subject: &AlertSubject) -> Option<String> {
        let row = QueueRow::new(self.observed.grid.stored(subject.queue.as_ref()?)?, self.observed.topology)?;
        self.observed.queue_figure(AlertMetric::Depth, &row).doubt
    }

    /// A condition that stopped holding has recovered only if nothing was taken away from under it.
    fn cause(&self, tracked: &Tracked) -> AlertEnding {
        let Observed { topology, grid, facts, .. } = self.observed;
        // A node goes by its broker's id until that has answered.
        let is_listed = |id: &String| {
            topology.nodes.iter().any(|node| node.id == *id)
                || facts.brokers.iter().any(|broker| broker.id.to_string() == *id)
        };
        if !tracked.node_ids.iter().all(is_listed) {
            AlertEnding::NodeRemoved
        } else if tracked.alert.subject.queue.as_ref().is_some_and(|queue| grid.stored(queue).is_none()) {
            AlertEnding::QueueDeleted
        } else if tracked.condition != self.rule.condition && tracked.alert.clear_since.is_none() {
            AlertEnding::RuleEdited
        } else {
            AlertEnding::Recovered
        }
    }

    fn threshold(&self) -> Option<Threshold> {
        let AlertCondition::Threshold { metric, comparison, value } = self.rule.condition else {
            return None;
        };
        Some(Threshold(metric, comparison, value))
    }

    fn admits(&self, key: &QueueKey, totals: &Rollup) -> bool {
        self.patterns.admits(&key.name, totals.temporary || totals.internal)
    }

    fn queue(&self, threshold: Threshold, key: &QueueKey) -> Verdict {
        let observed = self.observed;
        let Some(row) = observed.grid.stored(key).and_then(|stored| QueueRow::new(stored, observed.topology))
        else {
            return observed
                .absence_doubt()
                .map_or(Verdict::Clear(AlertEnding::QueueDeleted), Verdict::Unknown);
        };
        if !self.admits(key, &row.totals) {
            return Verdict::Clear(AlertEnding::RuleEdited);
        }
        let (name, queue) = (key.name.clone(), Some(key.clone()));
        let subject = AlertSubject { key: json!(key).to_string(), name, queue, ..AlertSubject::default() };
        let figure = observed.queue_figure(threshold.0, &row);
        self.compare(threshold, figure, subject, row.nodes.into_iter().map(|cell| cell.node).collect())
    }

    fn node(&self, threshold: Threshold, node: &Node) -> Verdict {
        let subject = AlertSubject {
            key: node.id.clone(),
            name: node.name.clone(),
            node_id: Some(node.id.clone()),
            node_name: Some(node.name.clone()),
            ..AlertSubject::default()
        };
        self.compare(threshold, self.observed.node_figure(threshold.0, node), subject, vec![node.id.clone()])
    }

    fn calls(
        &self,
        threshold: Threshold,
        TraceFigures { id, definition, figures, .. }: &TraceFigures,
    ) -> Verdict {
        let known = match threshold.0 {
            AlertMetric::TimeoutPercent => figures.timeout_percent,
            _ => figures.latency.map(|latency| latency.p95 as f64),
        };
        let Some(known) = known else {
            return Verdict::Unknown(format!(
                "No recent call of {} gives its {}.",
                definition.name,
                threshold.0.name()
            ));
        };
        let subject = AlertSubject {
            key: id.to_string(),
            name: definition.name.clone(),
            address: Some(definition.request_address.clone()),
            expectation_id: Some(*id),
            ..AlertSubject::default()
        };
        self.compare(threshold, Figure { known, doubt: None }, subject, Vec::new())
    }

    fn compare(
        &self,
        threshold: Threshold,
        figure: Figure,
        subject: AlertSubject,
        nodes: Vec<String>,
    ) -> Verdict {
        let Threshold(metric, comparison, value) = threshold;
        let holds = comparison.holds(figure.known, value);
        // What is missing can only add to a figure, so the known part may already settle the matter.
        let bound = match figure.doubt {
            Some(doubt) if holds != (comparison == Comparison::Above) => return Verdict::Unknown(doubt),
            Some(_) => "at least ",
            None => "",
        };
        if !holds {
            return Verdict::Clear(AlertEnding::Recovered);
        }
        let [known, limit] = [figure.known, value].map(|amount| metric.amount(amount));
        let (what, side) = (metric.name(), comparison.name());
        Verdict::Met(Box::new(AlertMatch {
            summary: format!("The {what} of {} is {bound}{known}, {side} {limit}.", subject.name),
            message_count: (subject.queue.as_ref().and_then(|key| self.observed.grid.stored(key)))
                .and_then(|stored| QueueRow::new(stored, self.observed.topology))
                .map(|row| row.totals.message_count),
            subject,
            severity: self.rule.severity.unwrap_or(Severity::Warning),
            node_ids: nodes,
            excess: (figure.known - value).abs(),
        }))
    }

    fn watches(&self, finding: &Finding) -> bool {
        match &self.rule.condition {
            AlertCondition::Incident { categories, .. } => {
                categories.is_empty() || categories.contains(&finding.category)
            }
            AlertCondition::Finding { kinds } => kinds.contains(&finding.kind),
            AlertCondition::Threshold { .. } => false,
        }
    }

    fn finding(&self, finding: &Finding) -> Verdict {
        let starts = match self.rule.condition {
            AlertCondition::Incident { at_least, .. } => {
                finding.is_incident() && finding.severity >= at_least
            }
            _ => true,
        };
        let names = [finding.queue.as_ref().map(|queue| &queue.name), finding.address.as_ref()];
        let name = names.into_iter().flatten().next().or(finding.node_name.as_ref());
        let subject = AlertSubject {
            key: finding_key(finding),
            name: name.unwrap_or(&self.observed.facts.name).clone(),
            queue: finding.queue.clone(),
            address: finding.address.clone(),
            node_id: finding.node_id.clone(),
            node_name: finding.node_name.clone(),
            finding_kind: Some(finding.kind),
            expectation_id: None,
        };
        if !self.watches(finding) || !self.patterns.covers(subject.queue_name()) {
            Verdict::Clear(AlertEnding::RuleEdited)
        } else if finding.accepted.is_some() {
            Verdict::Clear(AlertEnding::FindingAccepted)
        } else if finding.stale {
            Verdict::Unknown(STALE_FINDING.into())
        } else if starts {
            Verdict::Met(Box::new(AlertMatch {
                subject,
                severity: self.rule.severity.unwrap_or(finding.severity),
                summary: finding.summary.clone(),
                node_ids: finding.node_id.iter().cloned().collect(),
                message_count: finding.message_count,
                excess: finding.message_count.unwrap_or(0) as f64,
            }))
        } else if finding.part_of.is_some() {
            Verdict::Absorbed
        } else {
            Verdict::Clear(AlertEnding::Recovered)
        }
    }
}

/// A stuck queue is one alert, however often the reason changes: a consumer that keeps crashing is by turns stalled and absent.
fn finding_key(finding: &Finding) -> String {
    match (&finding.queue, finding.category) {
        (Some(queue), Category::Queue) => json!(queue).to_string(),
        _ => finding.id.clone(),
    }
}
