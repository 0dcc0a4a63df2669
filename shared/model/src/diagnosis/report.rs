//! Stored findings as a caller gets them.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::finding::{Category, Finding};
use super::rules::from_problem;
use crate::cluster::ClusterFacts;
use crate::fault::{Fault, Result};
use crate::page::{Page, parse_cursor, parse_limit};
use crate::text::given;
use crate::topology::{Coverage, Topology, is_monitored, problems};

/// How much a diagnosis could see. It is stored as JSON, so a field added later must have a default.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct DiagnosisState {
    pub nodes: Vec<NodeInquiry>,
    /// Queues that hold messages, and are not among the 1,000 deepest.
    pub unjudged_queue_count: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct NodeInquiry {
    pub node_id: String,
    pub node_name: String,
    /// When it last gave evidence. Null if that was not lately: its limits, losses and risks are then unchecked.
    pub taken_at: Option<DateTime<Utc>>,
    /// The settings of some of its addresses have not been read yet.
    pub scanning: bool,
    pub fault: Option<Fault>,
}

#[derive(Debug, Default, Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct FindingQuery {
    /// A queue's exact name.
    pub queue: Option<String>,
    pub category: Option<Category>,
    /// Leave out what is only information, a risk, accepted, or part of another finding.
    #[serde(default)]
    pub incidents_only: bool,
    /// From 1 to 1,000; 100 by default.
    pub limit: Option<u32>,
    pub cursor: Option<String>,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct FindingPage {
    /// Incidents first, worst first.
    pub items: Vec<Finding>,
    #[schema(required)]
    pub next_cursor: Option<String>,
    /// How many match, over all pages.
    pub total: usize,
    /// Of the whole cluster, whatever the filter.
    pub incident_count: usize,
    /// Null until the cluster has been diagnosed, so that no findings does not pass for no trouble.
    pub diagnosis: Option<DiagnosisState>,
    pub coverage: Coverage,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct AcceptFinding {
    pub reason: String,
}

/// Worst first. When no worker polls, nobody can store that, so it is worked out here.
pub fn current(mut stored: Vec<Finding>, facts: &ClusterFacts, now: DateTime<Utc>) -> Vec<Finding> {
    if facts.retired_at().is_some() {
        return Vec::new();
    }
    if !is_monitored(facts, now) && !facts.brokers.is_empty() {
        let topology = Topology::assemble(facts, now);
        let since = topology.polled_at.unwrap_or(facts.created_at);
        let silence = Vec::from_iter(
            problems(facts, &topology, now)
                .into_iter()
                .filter_map(|problem| from_problem(problem, &topology, since)),
        );
        stored.retain(|finding| silence.iter().all(|other| other.id != finding.id));
        stored.iter_mut().for_each(|finding| finding.stale = true);
        stored.extend(silence);
    }
    stored.sort_by(|one, other| one.rank().cmp(&other.rank()));
    stored
}

impl FindingPage {
    /// Every node and every queue was judged, so no findings means no trouble.
    pub fn is_complete(&self) -> bool {
        let is_whole = |state: &DiagnosisState| {
            state.unjudged_queue_count == 0 && state.nodes.iter().all(|node| node.taken_at.is_some())
        };
        self.coverage.complete && self.diagnosis.as_ref().is_some_and(is_whole)
    }
}

impl FindingQuery {
    /// Takes them worst first.
    pub fn page(
        &self,
        mut findings: Vec<Finding>,
        diagnosis: Option<DiagnosisState>,
        coverage: Coverage,
    ) -> Result<FindingPage> {
        type Place = (bool, std::cmp::Reverse<i16>, DateTime<Utc>, String);
        let place = |finding: &Finding| {
            let (is_minor, weight, since, id) = finding.rank();
            (is_minor, weight, since, id.to_owned())
        };
        let (limit, after) = (parse_limit(self.limit)?, parse_cursor::<Place>(self.cursor.as_deref())?);
        let incident_count = findings.iter().filter(|finding| finding.is_incident()).count();
        findings.retain(|finding| {
            given(&self.queue)
                .is_none_or(|name| finding.queue.as_ref().is_some_and(|queue| queue.name == name))
                && self.category.is_none_or(|category| finding.category == category)
                && (!self.incidents_only || finding.is_incident())
        });
        let total = findings.len();
        findings.retain(|finding| after.as_ref().is_none_or(|after| place(finding) > *after));
        let Page { items, next_cursor } = Page::cut(findings, limit, place);
        Ok(FindingPage { items, next_cursor, total, incident_count, diagnosis, coverage })
    }
}
