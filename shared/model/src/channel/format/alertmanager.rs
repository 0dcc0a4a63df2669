//! The body of `POST /api/v2/alerts`. Alertmanager knows an alert by its labels, ends it at `endsAt` and
//! forgets it in a restart, so what fires is sent again and again, and what no longer does is ended by name.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use chrono::{DateTime, Utc};
use serde_json::{Value, json};

use super::{Dispatch, severity_name, timestamp};
use crate::notification::{Notification, NotifiedAlert};

pub const REMINDER_INTERVAL: Duration = Duration::from_mins(1);
/// So long may every worker be down before Alertmanager takes the silence for a resolution.
const LIFETIME: Duration = Duration::from_hours(1);
/// Past the usual `group_wait`, so that a test is passed on.
const TEST_LIFETIME: Duration = Duration::from_mins(2);

pub fn alerts(dispatch: &Dispatch, now: DateTime<Utc>) -> Value {
    let current = &dispatch.notification;
    let expiry = now + if dispatch.is_test { TEST_LIFETIME } else { LIFETIME };
    let firing = current.firing.iter().map(|alert| (current, alert, expiry));
    let resolved = current.resolved.iter().map(|alert| (current, alert, alert.resolved_at.unwrap_or(now)));
    // Silenced since, or relabelled by an edit.
    let withdrawn = (dispatch.previous.iter())
        .flat_map(|previous| previous.firing.iter().map(move |alert| (previous, alert, now)));
    let mut seen = BTreeSet::new();
    let posted = firing.chain(resolved).chain(withdrawn).filter_map(|(notification, alert, ends_at)| {
        let labels = labels(notification, alert);
        let mut posted = json!({
            "labels": labels,
            "annotations": {"summary": alert.summary},
            "startsAt": timestamp(alert.since.min(ends_at)),
            "endsAt": timestamp(ends_at),
        });
        if let Some(link) = dispatch.link(&alert.path) {
            posted["generatorURL"] = json!(link);
        }
        seen.insert(labels).then_some(posted)
    });
    posted.collect()
}

fn labels<'a>(notification: &'a Notification, alert: &'a NotifiedAlert) -> BTreeMap<&'static str, &'a str> {
    let labels = [
        ("alertname", Some(notification.rule_name.as_str())),
        ("source", Some("brokerdeck")),
        ("cluster", Some(&notification.cluster_name)),
        ("severity", Some(severity_name(alert.severity))),
        ("queue", alert.queue.as_deref()),
        ("node", alert.node.as_deref()),
        ("alert_id", Some(&alert.id)),
    ];
    labels.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}
