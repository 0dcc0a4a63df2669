//! When a group speaks. Each notification says all that fires, so the latest alone tells a channel how things stand.

use chrono::{DateTime, Utc};

use super::{Alert, AlertState, AlertTiming, Group, Silence, Tracked};
use crate::id::ChannelId;
use crate::notification::{Notification, NotifiedAlert};

/// Who listens to a group, and what they have asked not to hear.
#[derive(Debug, Clone, Copy, Default)]
pub struct Audience<'a> {
    pub channels: &'a [ChannelId],
    pub silences: &'a [Silence],
    /// The cluster's.
    pub environment: Option<&'a str>,
}

impl Group {
    /// Follows each step. What it gives must be enqueued in the transaction that stores the group.
    pub fn notify(
        &mut self,
        audience: Audience,
        timing: &AlertTiming,
        now: DateTime<Utc>,
    ) -> Option<Notification> {
        for Tracked { alert, announced, .. } in &mut self.alerts {
            alert.mark_silence(audience.silences, audience.environment, now);
            if alert.silence.is_some() {
                *announced = None;
            }
            if alert.state == AlertState::Resolved && alert.notified_at.is_some() {
                self.state.resolved.push(notified(alert));
            }
        }
        if !self.is_due(audience.channels, timing, now) {
            return None;
        }
        let mut firing = Vec::new();
        for tracked in self.alerts.iter_mut().filter(|tracked| tracked.is_audible()) {
            tracked.announced = tracked.announced.max(Some(tracked.alert.severity));
            tracked.alert.notified_at.get_or_insert(now);
            firing.push(&tracked.alert);
        }
        firing.sort_by_key(|alert| (alert.rank(), &alert.subject.name));
        let firing = Vec::from_iter(firing.into_iter().map(notified));
        let state = &mut self.state;
        let resolved = std::mem::take(&mut state.resolved);
        (state.news_since, state.notified_at, state.channels) = (None, Some(now), audience.channels.to_vec());
        let (cluster, rule) = (self.cluster_id, self.rule_id);
        let (told, path) = match &firing[..] {
            [] => (&resolved, format!("/alerts/history?cluster={cluster}&rule={rule}")),
            [only] => (&firing, only.path.clone()),
            _ => (&firing, format!("/alerts?cluster={cluster}&rule={rule}")),
        };
        Some(Notification {
            cluster_id: cluster,
            cluster_name: state.cluster_name.clone(),
            rule_id: rule.0,
            rule_name: match state.omitted {
                0 => state.rule_name.clone(),
                more => format!("{} ({more} more not listed)", state.rule_name),
            },
            group_key: format!("{rule}/{cluster}"),
            severity: told.iter().map(|alert| alert.severity).max()?,
            firing,
            resolved,
            path,
        })
    }

    fn is_due(&mut self, channels: &[ChannelId], timing: &AlertTiming, now: DateTime<Utc>) -> bool {
        let state = &mut self.state;
        let audible = || self.alerts.iter().filter(|tracked| tracked.is_audible() && !channels.is_empty());
        let has_new_channel = channels.iter().any(|channel| !state.channels.contains(channel));
        let has_news = !state.resolved.is_empty()
            || audible().any(|tracked| has_new_channel || tracked.announced < Some(tracked.alert.severity));
        state.news_since = has_news.then(|| state.news_since.unwrap_or(now));
        let has_been_quiet_for = |time| state.notified_at.is_none_or(|at| now >= at + time);
        has_been_quiet_for(timing.group_gap)
            && match state.news_since {
                Some(since) => now >= since + timing.group_wait,
                None => {
                    !timing.repeat_after.is_zero()
                        && has_been_quiet_for(timing.repeat_after)
                        && audible().any(|tracked| tracked.alert.acknowledgement.is_none())
                }
            }
    }
}

impl Tracked {
    fn is_audible(&self) -> bool {
        self.alert.state == AlertState::Firing && self.alert.silence.is_none()
    }
}

fn notified(alert: &Alert) -> NotifiedAlert {
    let summary = match (alert.ending, &alert.missing_data) {
        (None, None) => alert.summary.clone(),
        (Some(ending), _) => format!("{} Until then: {}", ending.in_words(), alert.summary),
        (None, Some(why)) => format!("{} That was when last seen. {why}", alert.summary),
    };
    NotifiedAlert {
        id: alert.id.to_string(),
        subject: alert.subject.name.clone(),
        queue: alert.subject.queue.as_ref().map(|queue| queue.name.clone()),
        node: alert.subject.node_name.clone(),
        summary,
        severity: alert.severity,
        since: alert.since,
        resolved_at: alert.resolved_at,
        path: alert.subject.path(alert.cluster_id),
    }
}
