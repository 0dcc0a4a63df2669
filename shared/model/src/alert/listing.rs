//! What callers ask about alerts, and are told.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::judge::Judge;
use super::silence::MAX_NOTE_CHARS;
use super::{Acknowledgement, Alert, AlertMatch, AlertState, Observed, RuleDefinition};
use crate::diagnosis::Severity;
use crate::fault::{Fault, Result};
use crate::id::{AlertId, AlertRuleId, ClusterId};
use crate::page::{Page, parse_cursor, parse_limit};
use crate::text::{excerpt, label_up_to};

const MAX_SHOWN_MATCHES: usize = 20;

#[derive(Debug, Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct AlertQuery {
    pub cluster_id: Option<ClusterId>,
    pub rule_id: Option<AlertRuleId>,
    /// From 1 to 1,000; 100 by default.
    pub limit: Option<u32>,
    pub cursor: Option<String>,
}

#[derive(Debug, Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct AlertHistoryQuery {
    pub cluster_id: Option<ClusterId>,
    pub rule_id: Option<AlertRuleId>,
    /// Part of the name of the queue or node, in any case.
    pub q: Option<String>,
    /// Alerts that ended at or after this time.
    #[serde(default, deserialize_with = "crate::time::optional")]
    pub from: Option<DateTime<Utc>>,
    /// Alerts that ended before this time.
    #[serde(default, deserialize_with = "crate::time::optional")]
    pub to: Option<DateTime<Utc>>,
    /// From 1 to 1,000; 100 by default.
    pub limit: Option<u32>,
    pub cursor: Option<String>,
}

/// The counts are over all pages.
#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct AlertPage {
    /// Firing before pending, then the most severe, then the backlog with more digits, then the oldest.
    pub items: Vec<Alert>,
    #[schema(required)]
    pub next_cursor: Option<String>,
    pub firing_count: usize,
    pub pending_count: usize,
    /// The worst severity among those that fire and are neither silenced nor acknowledged.
    pub unattended: Option<Severity>,
    pub overflows: Vec<AlertOverflow>,
    /// The names of the clusters that no worker is watching, where no alert can start or end.
    pub unwatched_clusters: Vec<String>,
}

/// Matches that have no alert, because the rule has as many in the cluster as `alerts.max-per-rule` allows.
#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct AlertOverflow {
    pub cluster_id: ClusterId,
    pub rule_id: AlertRuleId,
    pub omitted_count: usize,
}

#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct AlertSelection {
    /// Any that have ended meanwhile are passed over.
    pub ids: Vec<AlertId>,
    /// Only for acknowledging.
    pub note: Option<String>,
}

/// Give exactly one.
#[derive(Debug, Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct RulePreviewQuery {
    pub rule_id: Option<AlertRuleId>,
    /// A `RuleDefinition` as JSON.
    pub definition: Option<String>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct RulePreview {
    /// Those in the rule's scope that the caller may read.
    pub clusters: Vec<ClusterMatches>,
}

/// Where the condition holds now, for however short a time.
#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ClusterMatches {
    pub cluster_id: ClusterId,
    pub cluster_name: String,
    pub match_count: usize,
    /// The worst 20.
    pub matches: Vec<AlertMatch>,
    /// Why some or all of the cluster could not be judged.
    pub missing_data: Option<String>,
}

impl AlertPage {
    pub fn new(mut alerts: Vec<Alert>, query: &AlertQuery) -> Result<Self> {
        let (limit, after) = (parse_limit(query.limit)?, parse_cursor(query.cursor.as_deref())?);
        let firing = || alerts.iter().filter(|alert| alert.state == AlertState::Firing);
        let unattended = firing().filter(|alert| alert.silence.is_none() && alert.acknowledgement.is_none());
        let unattended = unattended.map(|alert| alert.severity).max();
        let (firing_count, pending_count) = (firing().count(), alerts.len() - firing().count());
        let place = |alert: &Alert| {
            let name = excerpt(&alert.subject.name, 100);
            (alert.state, alert.rank(), name, alert.id)
        };
        alerts.retain(|alert| after.as_ref().is_none_or(|after| place(alert) > *after));
        alerts.sort_by_cached_key(place);
        let Page { items, next_cursor } = Page::cut(alerts, limit, place);
        let (overflows, unwatched_clusters) = Default::default();
        Ok(Self {
            items,
            next_cursor,
            firing_count,
            pending_count,
            unattended,
            overflows,
            unwatched_clusters,
        })
    }
}

impl AlertSelection {
    pub fn acknowledgement(&self, by: &str, at: DateTime<Utc>) -> Result<Acknowledgement> {
        let note = self.note.as_deref().filter(|note| !note.trim().is_empty());
        let note = note.map(|note| label_up_to(MAX_NOTE_CHARS, "note", note)).transpose()?;
        Ok(Acknowledgement { by: by.into(), at, note })
    }
}

impl RulePreviewQuery {
    pub fn parse_definition(&self) -> Result<Option<RuleDefinition>> {
        let json = match (&self.definition, self.rule_id) {
            (Some(json), None) => json,
            (None, Some(_)) => return Ok(None),
            _ => return Err(Fault::invalid("Give exactly one of `ruleId` and `definition`.")),
        };
        let definition: RuleDefinition = serde_json::from_str(json).map_err(|error| {
            Fault::invalid(format!("`definition` is not valid: {}.", excerpt(&error.to_string(), 300)))
        })?;
        definition.check().map(Some)
    }
}

impl Observed<'_> {
    pub fn preview(&self, rule: &RuleDefinition) -> ClusterMatches {
        let mut survey = Judge::new(self, rule).survey();
        let match_count = survey.matches.len();
        survey.matches.truncate(MAX_SHOWN_MATCHES);
        ClusterMatches {
            cluster_id: self.facts.id,
            cluster_name: self.facts.name.clone(),
            match_count,
            matches: survey.matches,
            missing_data: survey.doubt,
        }
    }
}
