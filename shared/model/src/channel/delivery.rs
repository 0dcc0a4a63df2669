//! One notification on its way to one channel, and when to try it again.

use std::time::Duration;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use crate::diagnosis::Severity;
use crate::id::{ChannelId, ClusterId};
use crate::notification::{Notification, NotifiedAlert};

const FIRST_DELAY: Duration = Duration::from_secs(2);
const LONGEST_DELAY: Duration = Duration::from_mins(5);
const LONGEST_RETRY_AFTER: Duration = Duration::from_hours(1);
const GIVE_UP_AFTER: Duration = Duration::from_hours(24);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum DeliveryState {
    Pending,
    Delivered,
    /// Refused for good, or tried for a day.
    Failed,
    /// Its channel was disabled or deleted first.
    Cancelled,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Delivery {
    pub id: i64,
    /// Null once the channel is deleted.
    pub channel_id: Option<ChannelId>,
    pub channel_name: String,
    #[serde(flatten)]
    pub heading: DeliveryHeading,
    pub firing_count: i32,
    pub resolved_count: i32,
    pub state: DeliveryState,
    pub attempts: i32,
    /// Null once it has got through.
    pub last_error: Option<String>,
    pub created_at: DateTime<Utc>,
    /// Null while it waits for an earlier one of its rule and cluster.
    pub next_attempt_at: Option<DateTime<Utc>>,
    pub finished_at: Option<DateTime<Utc>>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct DeliveryHeading {
    pub cluster_id: ClusterId,
    pub cluster_name: String,
    pub rule_id: Uuid,
    pub rule_name: String,
    pub severity: Severity,
    /// The console's path to the evidence.
    pub path: String,
}

#[derive(Debug, Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct DeliveryQuery {
    pub channel_id: Option<ChannelId>,
    pub cluster_id: Option<ClusterId>,
    pub state: Option<DeliveryState>,
    /// From 1 to 1,000; 100 by default.
    pub limit: Option<u32>,
    pub cursor: Option<String>,
}

/// All that a message is made from.
#[derive(Debug, Clone)]
pub struct Dispatch {
    /// The same on every attempt.
    pub id: Uuid,
    pub created_at: DateTime<Utc>,
    pub notification: Notification,
    /// These two may exceed the lists, which are bounded.
    pub firing_count: i32,
    pub resolved_count: i32,
    /// For Alertmanager: what it last heard of the group.
    pub previous: Option<Notification>,
    pub public_url: Option<String>,
    pub is_test: bool,
}

impl Dispatch {
    pub fn test(id: Uuid, public_url: Option<String>, now: DateTime<Utc>) -> Self {
        let path = "/alerts/channels".to_owned();
        let alert = NotifiedAlert {
            id: id.to_string(),
            subject: "Test".into(),
            queue: None,
            node: None,
            summary: "Someone is testing this channel. Nothing is wrong.".into(),
            severity: Severity::Info,
            since: now,
            resolved_at: None,
            path: path.clone(),
        };
        let notification = Notification {
            cluster_id: ClusterId(Uuid::nil()),
            cluster_name: "Brokerdeck".into(),
            rule_id: id,
            rule_name: "Test notification".into(),
            group_key: format!("test/{id}"),
            severity: Severity::Info,
            firing: vec![alert],
            resolved: vec![],
            path,
        };
        let (firing_count, resolved_count, previous) = (1, 0, None);
        Self {
            id,
            created_at: now,
            notification,
            firing_count,
            resolved_count,
            previous,
            public_url,
            is_test: true,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct DeliveryFailure {
    pub reason: String,
    /// Sending the same again would not help.
    pub is_permanent: bool,
    pub retry_after: Option<Duration>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum AttemptEnd {
    Delivered,
    /// `rests_channel` when the receiver asked for the wait, which then holds for all that it is sent.
    Retry {
        reason: String,
        after: Duration,
        rests_channel: bool,
    },
    Failed {
        reason: String,
    },
}

impl DeliveryFailure {
    pub fn passing(reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), is_permanent: false, retry_after: None }
    }

    pub fn permanent(reason: impl Into<String>) -> Self {
        Self { is_permanent: true, ..Self::passing(reason) }
    }

    pub fn of_http(status: u16, retry_after: Option<&str>, reply: &str, now: DateTime<Utc>) -> Self {
        let reason = match (status, reply.trim()) {
            (300..400, _) => format!("The receiver answered {status}, a redirect, which is never followed."),
            (_, "") => format!("The receiver answered {status}."),
            (_, reply) => format!("The receiver answered {status}: {reply}"),
        };
        let retry_after = retry_after.map(str::trim).and_then(|text| match text.parse() {
            Ok(seconds) => Some(Duration::from_secs(seconds)),
            Err(_) => (DateTime::parse_from_rfc2822(text).ok()?.to_utc() - now).to_std().ok(),
        });
        Self { reason, is_permanent: status < 500 && ![408, 425, 429].contains(&status), retry_after }
    }

    /// `attempts` counts this one.
    pub fn end(self, attempts: i32, age: Duration) -> AttemptEnd {
        let Self { reason, is_permanent, retry_after } = self;
        if is_permanent || age >= GIVE_UP_AFTER {
            return AttemptEnd::Failed { reason };
        }
        let doubled = (FIRST_DELAY * (1 << (attempts - 1).clamp(0, 16))).min(LONGEST_DELAY);
        let after = doubled.max(retry_after.unwrap_or_default().min(LONGEST_RETRY_AFTER));
        AttemptEnd::Retry { reason, after, rests_channel: retry_after.is_some() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wait(status: u16, retry_after: Option<&str>, attempts: i32, hours: u64) -> Option<u64> {
        let now = "2026-03-02T10:00:00Z".parse().unwrap();
        match DeliveryFailure::of_http(status, retry_after, "", now)
            .end(attempts, Duration::from_hours(hours))
        {
            AttemptEnd::Retry { after, .. } => Some(after.as_secs()),
            _ => None,
        }
    }

    #[test]
    fn waits_double_up_to_five_minutes_and_end_after_a_day() {
        assert_eq!([1, 2, 3, 8, 9, 500].map(|n| wait(503, None, n, 23)), [2, 4, 8, 256, 300, 300].map(Some));
        assert_eq!(wait(503, None, 1, 24), None);
    }

    #[test]
    fn retry_after_is_honoured_in_both_forms_up_to_an_hour() {
        let asked = ["30", "Mon, 02 Mar 2026 10:02:00 GMT", "99999999999", "0", "soon"];
        assert_eq!(asked.map(|text| wait(429, Some(text), 1, 0)), [30, 120, 3600, 2, 2].map(Some));
    }

    #[test]
    fn a_refusal_or_a_redirect_is_final() {
        assert_eq!([301, 307, 400, 401, 404, 410].map(|status| wait(status, None, 1, 0)), [None; 6]);
        assert_eq!([408, 429, 500].map(|status| wait(status, None, 1, 0)), [Some(2); 3]);
    }
}
