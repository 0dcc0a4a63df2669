//! Evaluates the cluster's alerts, from what the other jobs have read. It calls no broker.
//!
//! Each round starts from what is stored, and a notification commits with the state that records it. So a takeover
//! neither loses one nor sends it twice.

use std::sync::Arc;

use brokerdeck_model::alert::{Audience, Group, Observed};
use brokerdeck_model::id::ChannelId;
use brokerdeck_model::notification::Notification;
use brokerdeck_model::signal::{Signal, Topic};
use brokerdeck_model::topology::Topology;
use brokerdeck_model::trace::TraceFigures;
use brokerdeck_store::{AlertInputs, Result};
use chrono::{DateTime, Utc};
use tokio::task::spawn_blocking;
use tokio::time::{Duration, sleep};

use super::OwnedCluster;

/// However slowly brokers are polled, silences end and notifications fall due on time.
const MAX_INTERVAL: Duration = Duration::from_secs(5);

struct Update {
    stored: Group,
    group: Group,
    is_spent: bool,
    notification: Option<(Vec<ChannelId>, Notification)>,
}

pub(super) async fn run(cluster: Arc<OwnedCluster>) -> Result<()> {
    let (store, started) = (&cluster.context.store, Utc::now());
    loop {
        sleep(cluster.settings().ha_interval().min(MAX_INTERVAL)).await;
        let (inputs, owned) = (store.alert_inputs(cluster.id()).await?, cluster.clone());
        let mut traces = Vec::new();
        if inputs.rules.iter().any(|rule| rule.definition.enabled && rule.definition.condition.is_of_calls())
        {
            traces = store.trace_recent_list(cluster.id(), Utc::now()).await?;
        }
        let updates =
            spawn_blocking(move || evaluate(&owned, inputs, &traces, started)).await?.unwrap_or_default();
        if updates.is_empty() {
            continue;
        }
        let write = cluster.fenced().await?;
        for Update { stored, group, is_spent, notification } in &updates {
            write.alert_group_put(stored, group).await?;
            if let Some((channels, notification)) = notification {
                write.delivery_enqueue(channels, notification).await?;
            }
            if *is_spent {
                write.alert_group_delete(group.rule_id).await?;
            }
        }
        write.commit().await?;
        store
            .signal_send(&[Signal { topic: Topic::Alerts, cluster_id: cluster.id(), ts: Utc::now() }])
            .await?;
    }
}

/// Gives only the groups that changed.
fn evaluate(
    cluster: &OwnedCluster,
    inputs: AlertInputs,
    traces: &[TraceFigures],
    started: DateTime<Utc>,
) -> Option<Vec<Update>> {
    let AlertInputs { mut groups, rules, silences, channels } = inputs;
    let findings = cluster.findings.borrow().clone();
    for rule in &rules {
        groups.entry(rule.id).or_insert_with(|| Group::new(cluster.id(), rule.id));
    }
    cluster.inspect(|facts, grid| {
        let (now, timing) = (Utc::now(), facts.settings.alert_timing());
        let observed = Observed {
            facts: &facts,
            topology: &Topology::assemble(&facts, now),
            grid,
            findings: findings.as_deref().map(Vec::as_slice),
            traces,
            watched_since: Some(started),
        };
        let update = |stored: Group| {
            let rule = rules.iter().find(|rule| rule.id == stored.rule_id).map(|rule| &rule.definition);
            let mut group = stored.clone();
            group.evaluate(rule, &observed, now);
            let channels = rule.map_or(stored.state.channels.clone(), |rule| rule.recipients(&channels));
            let audience = Audience {
                channels: &channels,
                silences: &silences,
                environment: facts.environment.as_deref(),
            };
            let notification =
                group.notify(audience, &timing, now).map(|notification| (channels, notification));
            let is_spent = group.is_spent(&timing, now);
            let has_changed =
                if is_spent { stored != Group::new(facts.id, group.rule_id) } else { group != stored };
            has_changed.then_some(Update { stored, group, is_spent, notification })
        };
        groups.into_values().filter_map(update).collect()
    })
}
