//! Our own document, in the envelope of Standard Webhooks.

use serde_json::{Value, json};

use super::{Dispatch, timestamp};
use crate::notification::NotifiedAlert;

const MAX_LISTED: usize = 100;

pub fn payload(dispatch: &Dispatch) -> Value {
    let notification = &dispatch.notification;
    let listed = |alerts: &[NotifiedAlert]| {
        Vec::from_iter(alerts.iter().take(MAX_LISTED).map(|alert| {
            json!({
                "id": alert.id,
                "subject": alert.subject,
                "queue": alert.queue,
                "node": alert.node,
                "summary": alert.summary,
                "severity": alert.severity,
                "since": timestamp(alert.since),
                "resolvedAt": alert.resolved_at.map(timestamp),
                "url": dispatch.link(&alert.path),
            })
        }))
    };
    json!({
        "type": match dispatch.firing_count {
            _ if dispatch.is_test => "channel.test",
            0 => "alert.resolved",
            _ => "alert.firing",
        },
        "timestamp": timestamp(dispatch.created_at),
        "data": {
            "title": dispatch.title(),
            "groupKey": notification.group_key,
            "cluster": {"id": notification.cluster_id, "name": notification.cluster_name},
            "rule": {"id": notification.rule_id, "name": notification.rule_name},
            "severity": notification.severity,
            "firingCount": dispatch.firing_count,
            "resolvedCount": dispatch.resolved_count,
            "firing": listed(&notification.firing),
            "resolved": listed(&notification.resolved),
            "url": dispatch.evidence(),
        },
    })
}
