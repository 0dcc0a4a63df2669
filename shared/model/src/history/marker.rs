//! What happened during a chart. Restarts and failovers are read off the coverage, so the two cannot disagree.

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use serde::Serialize;
use utoipa::ToSchema;

use super::{Axis, Span, Spans};
use crate::audit::{AuditEntry, AuditOutcome};
use crate::broker::is_same_start;
use crate::topology::Topology;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum MarkerKind {
    Restart,
    Failover,
    SplitBrain,
    /// From the audit trail, and only for a caller who may read that.
    Action,
}

#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Marker {
    /// For a broker, when it was first read afterwards.
    pub at: DateTime<Utc>,
    pub kind: MarkerKind,
    pub summary: String,
    /// The node's id. Null for an action.
    pub node: Option<String>,
    /// Who took an action.
    pub actor: Option<String>,
    /// What an action was done to, as in the audit trail.
    pub target: Option<String>,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Markers {
    /// Oldest first.
    pub markers: Vec<Marker>,
    /// There were more than 100 actions, or 100 of the other kinds, and only the latest are given.
    pub markers_truncated: bool,
}

impl Markers {
    /// Of actions, and of the rest.
    pub const LIMIT: usize = 100;

    /// `actions` are newest first.
    pub fn new(spans: &Spans, actions: Vec<AuditEntry>, axis: &Axis) -> Self {
        let mut markers = spans.markers();
        markers.retain(|marker| (axis.from..axis.to).contains(&marker.at));
        let markers_truncated = markers.len().max(actions.len()) > Self::LIMIT;
        markers.drain(..markers.len().saturating_sub(Self::LIMIT));
        markers.extend(actions.into_iter().take(Self::LIMIT).map(Marker::from));
        markers.sort_by_key(|marker| marker.at);
        Self { markers, markers_truncated }
    }
}

impl From<AuditEntry> for Marker {
    fn from(AuditEntry { started_at, intent, result, .. }: AuditEntry) -> Self {
        let summary = match result.summary {
            Some(summary) if result.outcome != AuditOutcome::Unknown => summary,
            _ => format!("{} of {}, with an unknown outcome.", intent.action, intent.target),
        };
        Self {
            at: started_at,
            kind: MarkerKind::Action,
            summary,
            node: None,
            actor: Some(intent.actor),
            target: Some(intent.target),
        }
    }
}

impl Spans {
    /// A node that has been dismissed goes by the name of its first broker.
    pub(super) fn node_name(&self, id: &str, topology: &Topology) -> String {
        let listed = topology.nodes.iter().find(|node| node.id == id).map(|node| &node.name);
        let mut reads = self.tracks.values().flat_map(|track| &track.reads);
        let stored = || reads.find(|span| span.node_id == id).map(|span| &span.broker_name);
        listed.or_else(stored).map_or(id, String::as_str).to_owned()
    }

    /// Oldest first.
    fn markers(&self) -> Vec<Marker> {
        let mut reads = Vec::from_iter(self.tracks.values().flat_map(|track| &track.reads));
        reads.sort_by_key(|span| span.first_at);
        let mut latest = BTreeMap::<_, &Span>::new();
        let mut markers = Vec::new();
        for span in reads {
            let own = latest.get(&span.broker_id).copied();
            let rivals = latest.values().filter(|other| other.broker_id != span.broker_id);
            let rival =
                rivals.filter(|other| other.node_id == span.node_id).max_by_key(|other| other.last_at);
            markers.extend(change_of_hands(span, own, rival.copied()).map(|(kind, summary)| Marker {
                at: span.first_at,
                kind,
                summary,
                node: Some(span.node_id.clone()),
                actor: None,
                target: None,
            }));
            latest.insert(span.broker_id, span);
        }
        markers
    }
}

/// `own` is the broker's previous span, and `rival` the latest of the node's other brokers.
fn change_of_hands(span: &Span, own: Option<&Span>, rival: Option<&Span>) -> Option<(MarkerKind, String)> {
    let name = &span.broker_name;
    // A broker that is registered again, or read through another URL, is still the same run.
    let is_same_run =
        |other: &Span| other.broker_name == *name && is_same_start(other.run_started_at, span.run_started_at);
    if own.into_iter().chain(rival).any(is_same_run) {
        return None;
    }
    let is_more_recent = |rival: &&Span| own.is_none_or(|own| rival.last_at > own.last_at);
    Some(match (rival.filter(is_more_recent), own) {
        (Some(rival), _) if rival.last_at > span.first_at => {
            (MarkerKind::SplitBrain, format!("{name} became active beside {}.", rival.broker_name))
        }
        (Some(rival), _) => (MarkerKind::Failover, format!("{name} took over from {}.", rival.broker_name)),
        (None, Some(own)) if own.node_id != span.node_id => {
            (MarkerKind::Restart, format!("{name} restarted as a new node."))
        }
        (None, Some(_)) => (MarkerKind::Restart, format!("{name} restarted.")),
        (None, None) => return None,
    })
}
