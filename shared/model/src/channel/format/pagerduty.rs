//! Events API v2. A rule and cluster are one incident, which is resolved when nothing fires.

use serde_json::{Map, Value, json};

use super::{Dispatch, LINK_TEXT, Line, MAX_NAME_CHARS, one_line, severity_name, timestamp};
use crate::secret::Secret;

/// In the order to send them. A test resolves itself.
pub fn events(dispatch: &Dispatch, routing_key: &Secret) -> Vec<Value> {
    let notification = &dispatch.notification;
    let dedup_key = format!("brokerdeck/{}/{}", notification.cluster_id, notification.rule_id);
    let event =
        |action| json!({"routing_key": routing_key.expose(), "event_action": action, "dedup_key": dedup_key});
    let Some(worst) = notification.firing.first().map(Line::of) else { return vec![event("resolve")] };
    let details = dispatch
        .sections()
        .into_iter()
        .map(|section| (section.heading.clone(), json!(section.plain_lines())));
    let mut trigger = event("trigger");
    trigger["client"] = json!("Brokerdeck");
    trigger["payload"] = json!({
        "summary": format!("{}. {}{}", dispatch.title(), worst.subject, worst.rest),
        "source": one_line(&notification.cluster_name, MAX_NAME_CHARS),
        "severity": severity_name(notification.severity),
        "timestamp": timestamp(dispatch.created_at),
        "component": worst.subject,
        "class": one_line(&notification.rule_name, MAX_NAME_CHARS),
        "custom_details": Map::from_iter(details),
    });
    if let Some(link) = dispatch.evidence() {
        trigger["client_url"] = json!(link);
        trigger["links"] = json!([{"href": link, "text": LINK_TEXT}]);
    }
    [trigger].into_iter().chain(dispatch.is_test.then(|| event("resolve"))).collect()
}
