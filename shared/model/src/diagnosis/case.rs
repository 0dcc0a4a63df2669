//! All that the rules may look at, and the means to write a finding.

use std::collections::{HashMap, HashSet};

use chrono::{DateTime, TimeDelta, Utc};

use super::finding::{Evidence, Finding, FindingKind, Remedy, RemedyAction, Severity};
use super::loss::Loss;
use super::node_watch::NodeWatch;
use super::track::Track;
use crate::cluster::ClusterFacts;
use crate::fault::Fix;
use crate::queue::{QueueCell, QueueKey, QueueRow};
use crate::text::fingerprint;
use crate::topology::{Node, Topology};

pub(super) struct Case<'a> {
    pub now: DateTime<Utc>,
    /// How long something must last to count.
    pub window: TimeDelta,
    pub facts: &'a ClusterFacts,
    pub topology: &'a Topology,
    /// Those that hold messages, deepest first.
    pub queues: Vec<Backlog<'a>>,
    /// By node id, for the nodes whose evidence is fresh.
    pub watches: HashMap<&'a str, &'a NodeWatch>,
    /// Evidence is on its way from a node that has none yet.
    pub expects_evidence: bool,
    /// Addresses that receive dead or expired messages.
    pub graveyards: HashSet<&'a str>,
    pub losses: &'a [Loss],
    /// By id.
    pub previous: HashMap<&'a str, &'a Finding>,
}

pub(super) struct Backlog<'a> {
    pub key: &'a QueueKey,
    pub row: &'a QueueRow,
    pub track: &'a Track,
}

impl<'a> Case<'a> {
    pub fn watched_nodes(&self) -> impl Iterator<Item = (&'a Node, &'a NodeWatch)> {
        self.topology.nodes.iter().filter_map(|node| Some((node, *self.watches.get(node.id.as_str())?)))
    }

    pub fn watch_of(&self, cell: &QueueCell) -> Option<&'a NodeWatch> {
        self.watches.get(cell.node.as_str()).copied()
    }

    pub fn had(&self, kind: FindingKind, subject: &[&str]) -> bool {
        self.previous.contains_key(finding_id(kind, subject).as_str())
    }

    pub fn finding(
        &self,
        kind: FindingKind,
        subject: &[&str],
        severity: Severity,
        summary: String,
    ) -> Finding {
        Finding::new(kind, subject, severity, summary, self.now)
    }
}

pub(super) fn finding_id(kind: FindingKind, subject: &[&str]) -> String {
    let parts = String::from_iter(subject.iter().flat_map(|part| [part, "\0"]));
    format!("{}-{:016x}", kind.name(), fingerprint(&parts))
}

impl Finding {
    pub(super) fn new(
        kind: FindingKind,
        subject: &[&str],
        severity: Severity,
        summary: String,
        since: DateTime<Utc>,
    ) -> Self {
        Self {
            id: finding_id(kind, subject),
            kind,
            category: kind.category(),
            severity,
            summary,
            evidence: Vec::new(),
            since,
            stale: false,
            node_id: None,
            node_name: None,
            address: None,
            queue: None,
            message_count: None,
            part_of: None,
            remedy: None,
            accepted: None,
        }
    }

    pub(super) fn since(self, since: DateTime<Utc>) -> Self {
        Self { since, ..self }
    }

    pub(super) fn on_node(self, id: &str, name: &str) -> Self {
        Self { node_id: Some(id.to_owned()), node_name: Some(name.to_owned()), ..self }
    }

    pub(super) fn on_cell(self, cell: &QueueCell) -> Self {
        self.on_node(&cell.node, &cell.node_name)
    }

    pub(super) fn of_queue(self, key: &QueueKey) -> Self {
        Self { address: Some(key.address.clone()), queue: Some(key.clone()), ..self }
    }

    pub(super) fn showing(mut self, label: &str, value: impl Into<Option<String>>) -> Self {
        self.evidence.extend(value.into().map(|value| Evidence { label: label.to_owned(), value }));
        self
    }

    pub(super) fn fixed_by(
        self,
        text: &str,
        action: impl Into<Option<RemedyAction>>,
        config: impl Into<Option<Fix>>,
    ) -> Self {
        Self {
            remedy: Some(Remedy { text: text.to_owned(), action: action.into(), config: config.into() }),
            ..self
        }
    }
}
