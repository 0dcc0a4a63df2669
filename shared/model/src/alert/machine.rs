//! OK, pending, firing, resolved. All that it goes by is stored, so a new owner carries on where the last one stopped.

use std::collections::HashSet;

use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};

use super::judge::{Judge, Verdict};
use super::{Alert, AlertCondition, AlertEnding, AlertMatch, AlertState, Observed, RuleDefinition};
use crate::diagnosis::Severity;
use crate::id::{AlertId, AlertRuleId, ChannelId, ClusterId};
use crate::notification::NotifiedAlert;

/// A summary holds a figure that moves with every read, which is not worth a write each time.
const SUMMARY_LIFE: TimeDelta = TimeDelta::seconds(30);

#[derive(Debug, Clone, Copy, Default)]
pub struct AlertTiming {
    pub resolve_after: TimeDelta,
    pub group_wait: TimeDelta,
    pub group_gap: TimeDelta,
    /// Zero is never.
    pub repeat_after: TimeDelta,
    pub max_per_rule: usize,
}

/// The alerts of one rule in one cluster.
#[derive(Debug, Clone, PartialEq)]
pub struct Group {
    pub cluster_id: ClusterId,
    pub rule_id: AlertRuleId,
    pub state: GroupState,
    /// Those that are open, and those that this step has resolved.
    pub alerts: Vec<Tracked>,
}

/// Stored as JSON. It has the names, since a rule's or cluster's last notification comes after it is gone.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct GroupState {
    pub cluster_name: String,
    pub rule_name: String,
    /// Matches that have no alert, because the rule has its most.
    pub omitted: usize,
    /// Since when there has been something new to say.
    pub(super) news_since: Option<DateTime<Utc>>,
    pub(super) notified_at: Option<DateTime<Utc>>,
    /// Where the last notification went.
    pub channels: Vec<ChannelId>,
    /// Notified as firing, and not yet as resolved.
    pub(super) resolved: Vec<NotifiedAlert>,
}

/// An alert with what only its owner needs. Stored as JSON, so a field added later must have a default.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Tracked {
    pub alert: Alert,
    /// The rule's, when it last held.
    pub(super) condition: AlertCondition,
    pub(super) node_ids: Vec<String>,
    pub(super) described_at: DateTime<Utc>,
    /// The highest severity that the channels have been told of. A silence makes it news again.
    pub(super) announced: Option<Severity>,
}

impl Group {
    pub fn new(cluster_id: ClusterId, rule_id: AlertRuleId) -> Self {
        Self { cluster_id, rule_id, state: GroupState::default(), alerts: Vec::new() }
    }

    /// One step. `rule` is `None` if it has been deleted.
    pub fn evaluate(&mut self, rule: Option<&RuleDefinition>, observed: &Observed, now: DateTime<Utc>) {
        let Some(rule) = rule else { return self.end(AlertEnding::RuleDeleted, now) };
        (self.state.rule_name, self.state.cluster_name) = (rule.name.clone(), observed.facts.name.clone());
        if let Some(ending) = rule.exclusion(observed.facts) {
            return self.end(ending, now);
        }
        let (judge, timing) = (Judge::new(observed, rule), observed.facts.settings.alert_timing());
        let (survey, omitted) = (judge.survey(), self.state.omitted);
        self.advance(rule, survey.matches, |tracked| judge.verdict(tracked), &timing, now);
        if survey.doubt.is_some() && self.open().count() >= timing.max_per_rule {
            self.state.omitted = self.state.omitted.max(omitted);
        }
    }

    pub fn end(&mut self, ending: AlertEnding, now: DateTime<Utc>) {
        self.state.omitted = 0;
        self.alerts.retain_mut(|tracked| tracked.end(ending, now));
    }

    /// Nothing is left to remember of it, once its resolved alerts are stored.
    pub fn is_spent(&self, timing: &AlertTiming, now: DateTime<Utc>) -> bool {
        self.open().next().is_none()
            && self.state.resolved.is_empty()
            && self.state.notified_at.is_none_or(|at| now >= at + timing.group_gap)
    }

    pub(super) fn open(&self) -> impl Iterator<Item = &Tracked> {
        self.alerts.iter().filter(|tracked| tracked.alert.state != AlertState::Resolved)
    }

    pub(super) fn advance(
        &mut self,
        rule: &RuleDefinition,
        mut matches: Vec<AlertMatch>,
        verdict: impl Fn(&Tracked) -> Verdict,
        timing: &AlertTiming,
        now: DateTime<Utc>,
    ) {
        self.alerts.retain_mut(|tracked| tracked.step(verdict(tracked), rule, timing, now));
        let open = HashSet::<_>::from_iter(self.open().map(|tracked| &tracked.alert.subject.key));
        matches.retain(|found| !open.contains(&found.subject.key));
        let room = timing.max_per_rule.saturating_sub(open.len());
        self.state.omitted = matches.len().saturating_sub(room);
        for found in matches.into_iter().take(room) {
            let mut tracked = self.begin(&found, rule, now);
            tracked.hold(found, rule, now);
            self.alerts.push(tracked);
        }
        for Tracked { alert, .. } in &mut self.alerts {
            alert.rule_name.clone_from(&self.state.rule_name);
            alert.cluster_name.clone_from(&self.state.cluster_name);
        }
    }

    fn begin(&self, found: &AlertMatch, rule: &RuleDefinition, now: DateTime<Utc>) -> Tracked {
        let alert = Alert {
            id: AlertId::random(),
            cluster_id: self.cluster_id,
            cluster_name: String::new(),
            rule_id: self.rule_id,
            rule_name: String::new(),
            state: AlertState::Pending,
            severity: found.severity,
            subject: found.subject.clone(),
            summary: found.summary.clone(),
            message_count: found.message_count,
            since: now,
            fired_at: None,
            notified_at: None,
            clear_since: None,
            missing_data: None,
            resolved_at: None,
            ending: None,
            acknowledgement: None,
            silence: None,
        };
        let condition = rule.condition.clone();
        Tracked { alert, condition, node_ids: Vec::new(), described_at: now, announced: None }
    }
}

impl Tracked {
    /// Gives whether to keep it: one that never fired leaves no trace.
    fn step(
        &mut self,
        verdict: Verdict,
        rule: &RuleDefinition,
        timing: &AlertTiming,
        now: DateTime<Utc>,
    ) -> bool {
        let (is_firing, clear_since) =
            (self.alert.state == AlertState::Firing, self.alert.clear_since.take());
        self.alert.missing_data = None;
        match verdict {
            Verdict::Met(found) => self.hold(*found, rule, now),
            Verdict::Unknown(why) => self.alert.missing_data = Some(why),
            Verdict::Absorbed => return is_firing,
            Verdict::Clear(ending) => {
                let since = clear_since.unwrap_or(now);
                // A figure may cross back, and a client may create its queue again. A person's decision stands.
                let may_return = matches!(ending, AlertEnding::Recovered | AlertEnding::QueueDeleted);
                if !is_firing || !may_return || now >= since + timing.resolve_after {
                    return self.end(ending, now);
                }
                (self.alert.clear_since, self.condition) = (Some(since), rule.condition.clone());
            }
        }
        true
    }

    fn hold(&mut self, found: AlertMatch, rule: &RuleDefinition, now: DateTime<Utc>) {
        let alert = &mut self.alert;
        let fires = alert.state == AlertState::Pending
            && now >= alert.since + TimeDelta::seconds(rule.duration_seconds.into());
        if fires {
            (alert.state, alert.fired_at) = (AlertState::Firing, Some(now));
        }
        let is_news = fires || alert.severity != found.severity || self.condition != rule.condition;
        if alert.summary != found.summary && (is_news || now >= self.described_at + SUMMARY_LIFE) {
            (alert.summary, alert.message_count, self.described_at) =
                (found.summary, found.message_count, now);
        }
        (alert.severity, alert.subject) = (found.severity, found.subject);
        (self.condition, self.node_ids) = (rule.condition.clone(), found.node_ids);
    }

    fn end(&mut self, ending: AlertEnding, now: DateTime<Utc>) -> bool {
        let alert = &mut self.alert;
        (alert.state, alert.ending, alert.resolved_at) = (AlertState::Resolved, Some(ending), Some(now));
        (alert.clear_since, alert.missing_data) = (None, None);
        alert.fired_at.is_some()
    }
}
