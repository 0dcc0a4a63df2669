//! A silence holds back notifications for a while. The alerts that it covers go on changing state.

use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::rule::check_patterns;
use super::{Alert, AlertScope, AlertSubject, SilenceMark};
use crate::fault::{Fault, Result};
use crate::id::{AlertId, AlertRuleId, SilenceId};
use crate::queue::QueuePatterns;
use crate::text::label_up_to;

const MAX_SECONDS: u32 = 90 * 86_400;
pub(super) const MAX_NOTE_CHARS: usize = 500;

/// It covers the alerts that fit all that is given.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct NewSilence {
    #[serde(default)]
    pub scope: AlertScope,
    pub rule_id: Option<AlertRuleId>,
    /// Patterns, as in a rule.
    #[serde(default)]
    pub queues: String,
    /// Only this alert, and later ones of its rule and subject. It needs `scope.clusterId`.
    pub alert_id: Option<AlertId>,
    /// From now, and at most 90 days.
    pub duration_seconds: u32,
    pub reason: String,
}

/// It is stored as JSON, so a field added later must have a default.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Silence {
    pub id: SilenceId,
    pub scope: AlertScope,
    pub rule_id: Option<AlertRuleId>,
    /// As it was called when the silence began.
    pub rule_name: Option<String>,
    pub queues: String,
    pub subject: Option<AlertSubject>,
    pub reason: String,
    pub created_by: String,
    pub created_at: DateTime<Utc>,
    pub ends_at: DateTime<Utc>,
    /// Who ended it early.
    pub ended_by: Option<String>,
    /// Whether the caller may end it.
    pub manageable: bool,
}

impl NewSilence {
    /// The caller looks up the rule and the alert.
    pub fn check(self, by: &str, now: DateTime<Utc>) -> Result<Silence> {
        if !(1..=MAX_SECONDS).contains(&self.duration_seconds) {
            let detail = format!("`durationSeconds` must be from 1 to {MAX_SECONDS}, which is 90 days.");
            return Err(Fault::invalid(detail));
        }
        Ok(Silence {
            id: SilenceId::random(),
            scope: self.scope.check()?,
            rule_id: self.rule_id,
            rule_name: None,
            queues: check_patterns(&self.queues)?,
            subject: None,
            reason: label_up_to(MAX_NOTE_CHARS, "reason", &self.reason)?,
            created_by: by.into(),
            created_at: now,
            ends_at: now + TimeDelta::seconds(self.duration_seconds.into()),
            ended_by: None,
            manageable: true,
        })
    }
}

impl Silence {
    /// `environment` is that of the alert's cluster.
    pub fn covers(&self, alert: &Alert, environment: Option<&str>, now: DateTime<Utc>) -> bool {
        now < self.ends_at
            && self.scope.includes(alert.cluster_id, environment)
            && self.rule_id.is_none_or(|rule| rule == alert.rule_id)
            && self.subject.as_ref().is_none_or(|subject| subject.key == alert.subject.key)
            && self.queues.parse::<QueuePatterns>().is_ok_and(|own| own.covers(alert.subject.queue_name()))
    }

    /// "the alerts of Deep queues on orders.*".
    pub fn target(&self) -> String {
        let rule =
            self.rule_name.as_ref().map_or("all alerts".into(), |name| format!("the alerts of {name}"));
        match self.subject.as_ref().map_or(self.queues.as_str(), |subject| &subject.name) {
            "" => rule,
            subject => format!("{rule} on {subject}"),
        }
    }
}

impl Alert {
    pub fn mark_silence(&mut self, silences: &[Silence], environment: Option<&str>, now: DateTime<Utc>) {
        let covering = silences.iter().filter(|silence| silence.covers(self, environment, now));
        self.silence = covering.max_by_key(|silence| silence.ends_at).map(|silence| SilenceMark {
            id: silence.id,
            ends_at: silence.ends_at,
            by: silence.created_by.clone(),
            reason: silence.reason.clone(),
        });
    }
}
