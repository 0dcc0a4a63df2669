//! The figures of a cluster, its nodes and their brokers.

use std::sync::atomic::{AtomicU64, Ordering};

use brokerdeck_model::cluster::ClusterFacts;
use brokerdeck_model::topology::{
    BrokerCondition, BrokerStatus, Node, NodeState, Replication, SplitBrain, Topology,
};
use brokerdeck_runtime::telemetry::figures::{Figure, Sheet};
use chrono::{DateTime, Utc};

use super::unix_seconds;
use crate::cluster::OwnedCluster;

const INFO: Figure =
    Figure::gauge("brokerdeck.cluster.info", "Always 1; gives the cluster's id and environment");
const BROKERS: Figure =
    Figure::gauge("brokerdeck.cluster.brokers", "Broker URLs that are registered or discovered");
const LAG: Figure =
    Figure::gauge("brokerdeck.scrape.lag_seconds", "How overdue the latest read of a live node is");
const ERRORS: Figure =
    Figure::counter("brokerdeck.scrape.errors", "HA polls and reads of queues that failed");
const EVENTS_STORED: Figure = Figure::counter("brokerdeck.events.stored", "Broker events stored");
const EVENTS_DROPPED: Figure =
    Figure::counter("brokerdeck.events.dropped", "Broker events that found the buffer full");

const STATE: Figure = Figure::gauge("brokerdeck.node.state", "1 for the state that the node is in, else 0");
const SPLIT_BRAIN: Figure =
    Figure::gauge("brokerdeck.node.split_brain", "0 for none, 1 if suspected, 2 if critical");
const IN_SYNC: Figure =
    Figure::gauge("brokerdeck.node.replica_in_sync", "1 if a replicated node's backup is in sync");
const STALE: Figure = Figure::gauge("brokerdeck.node.stale", "1 if the node's queue figures are not current");
const LAST_READ: Figure = Figure::gauge(
    "brokerdeck.node.last_read.timestamp_seconds",
    "When the node's busy queues were last read",
);
const LAST_SWEEP: Figure = Figure::gauge(
    "brokerdeck.node.last_sweep.timestamp_seconds",
    "When all of the node's queues were last read",
);
const QUEUES: Figure = Figure::gauge("brokerdeck.node.queues", "Queues on the node");
const MESSAGES: Figure = Figure::gauge("brokerdeck.node.messages", "Messages on all of the node's queues");
const CONSUMERS: Figure = Figure::gauge("brokerdeck.node.consumers", "Consumers on all of the node's queues");

const UP: Figure = Figure::gauge("brokerdeck.broker.up", "1 if the broker answers its HA poll");
const ACTIVE: Figure =
    Figure::gauge("brokerdeck.broker.active", "1 if the broker is active, 0 if it stands by or starts");
const MEMORY_USED: Figure =
    Figure::gauge("brokerdeck.broker.memory.used_bytes", "Memory that addresses take");
const MEMORY_LIMIT: Figure =
    Figure::gauge("brokerdeck.broker.memory.limit_bytes", "The broker's global-max-size");
const DISK_USED: Figure = Figure::gauge("brokerdeck.broker.disk.used_ratio", "How full the broker's disk is");
const DISK_LIMIT: Figure = Figure::gauge("brokerdeck.broker.disk.limit_ratio", "The broker's max-disk-usage");
const CONNECTIONS: Figure = Figure::gauge("brokerdeck.broker.connections", "Connections to the broker");
const CEILING: Figure = Figure::gauge(
    "brokerdeck.broker.call_ceiling.ratio",
    "How much of its call ceiling the last minute used",
);

#[rustfmt::skip]
pub(super) const FIGURES: &[Figure] = &[
    INFO, BROKERS, LAG, ERRORS, EVENTS_STORED, EVENTS_DROPPED,
    STATE, SPLIT_BRAIN, IN_SYNC, STALE, LAST_READ, LAST_SWEEP, QUEUES, MESSAGES, CONSUMERS,
    UP, ACTIVE, MEMORY_USED, MEMORY_LIMIT, DISK_USED, DISK_LIMIT, CONNECTIONS, CEILING,
];

const STATES: [(NodeState, &str); 6] = [
    (NodeState::Live, "live"),
    (NodeState::Starting, "starting"),
    (NodeState::Down, "down"),
    (NodeState::Gone, "gone"),
    (NodeState::Unpaired, "unpaired"),
    (NodeState::Unknown, "unknown"),
];

pub(super) fn write(sheet: &mut Sheet, cluster: &OwnedCluster) {
    let Some(facts) = cluster.inspect(|facts, _| facts) else { return };
    let now = Utc::now();
    let topology = Topology::assemble(&facts, now);
    let of_cluster = ("cluster", facts.name.as_str());
    let (id, environment) = (facts.id.to_string(), facts.environment.as_deref().unwrap_or_default());
    sheet.put(&INFO, &[of_cluster, ("cluster_id", &id), ("environment", environment)], 1.0);
    sheet.put(&BROKERS, &[of_cluster], facts.brokers.len() as f64);
    sheet.put(&LAG, &[of_cluster], lag(&facts, &topology, now));

    let (tally, read) = (&cluster.tally, |count: &AtomicU64| count.load(Ordering::Relaxed) as f64);
    sheet.put(&ERRORS, &[of_cluster, ("tier", "ha")], read(&tally.failed_polls));
    sheet.put(&ERRORS, &[of_cluster, ("tier", "queues")], read(&tally.failed_reads));
    sheet.put(&EVENTS_STORED, &[of_cluster], read(&tally.stored_events));
    sheet.put(&EVENTS_DROPPED, &[of_cluster], read(&tally.dropped_events));

    for node in &topology.nodes {
        write_state(sheet, &facts, node);
        if node.state != NodeState::Unpaired {
            write_totals(sheet, &facts, node);
        }
        // A second URL of one broker would double its figures.
        for broker in node.brokers.iter().filter(|broker| broker.duplicate_of.is_none()) {
            write_broker(sheet, &facts, node, broker);
        }
    }
}

fn lag(facts: &ClusterFacts, topology: &Topology, now: DateTime<Utc>) -> Option<f64> {
    let live = topology.nodes.iter().filter(|node| node.state == NodeState::Live);
    let oldest = live.flat_map(|node| &node.depths).map(|depth| depth.read_at).min()?;
    Some(
        (now - oldest)
            .to_std()
            .unwrap_or_default()
            .saturating_sub(facts.settings.busy_interval())
            .as_secs_f64(),
    )
}

fn write_state(sheet: &mut Sheet, facts: &ClusterFacts, node: &Node) {
    let labels @ [of_cluster, of_node] = [("cluster", facts.name.as_str()), ("node", &node.name)];
    for (state, name) in STATES {
        sheet.put(&STATE, &[of_cluster, of_node, ("state", name)], f64::from(node.state == state));
    }
    let split_brain = match node.split_brain {
        SplitBrain::None => (node.state != NodeState::Unknown).then_some(0.0),
        SplitBrain::Suspected => Some(1.0),
        SplitBrain::Critical => Some(2.0),
    };
    sheet.put(&SPLIT_BRAIN, &labels, split_brain);
    if matches!(node.replication, Replication::InSync | Replication::NotInSync) {
        sheet.put(&IN_SYNC, &labels, f64::from(node.replication == Replication::InSync));
    }
}

fn write_totals(sheet: &mut Sheet, facts: &ClusterFacts, node: &Node) {
    let labels = [("cluster", facts.name.as_str()), ("node", &node.name)];
    let depth = node.counted_depth();
    let totals = depth.filter(|depth| !depth.stale && !depth.sweep_overdue).map(|depth| depth.totals);
    sheet.put(&STALE, &labels, f64::from(totals.is_none()));
    sheet.put(&LAST_READ, &labels, depth.map(|depth| unix_seconds(depth.read_at)));
    sheet.put(&LAST_SWEEP, &labels, depth.map(|depth| unix_seconds(depth.swept_at)));
    sheet.put(&QUEUES, &labels, totals.map(|totals| totals.queue_count as f64));
    sheet.put(&MESSAGES, &labels, totals.map(|totals| totals.message_count as f64));
    sheet.put(&CONSUMERS, &labels, totals.map(|totals| totals.consumer_count as f64));
}

fn write_broker(sheet: &mut Sheet, facts: &ClusterFacts, node: &Node, broker: &BrokerStatus) {
    // The brokers of a pair often share a name.
    let url = broker.url.to_string();
    let labels =
        [("cluster", facts.name.as_str()), ("node", &node.name), ("broker", &broker.name), ("url", &url)];
    if broker.state == BrokerCondition::Unknown {
        return;
    }
    let calls =
        facts.brokers.iter().find(|record| record.id == broker.id).and_then(|record| record.state.calls);
    let spacing = facts.settings.call_spacing().as_secs_f64();
    sheet.put(&CEILING, &labels, calls.map(|calls| rounded(f64::from(calls.per_second) * spacing)));
    sheet.put(&UP, &labels, f64::from(broker.gauges.is_some()));

    let Some(gauges) = broker.gauges else { return };
    let ratio = |percent: f32| rounded(f64::from(percent) / 100.0);
    sheet.put(&ACTIVE, &labels, f64::from(broker.state == BrokerCondition::Active));
    sheet.put(&MEMORY_USED, &labels, gauges.memory_used_bytes.map(|bytes| bytes as f64));
    sheet.put(&MEMORY_LIMIT, &labels, gauges.memory_limit_bytes.map(|bytes| bytes as f64));
    sheet.put(&DISK_USED, &labels, gauges.disk_used_percent.map(ratio));
    sheet.put(&DISK_LIMIT, &labels, gauges.disk_limit_percent.map(ratio));
    sheet.put(&CONNECTIONS, &labels, gauges.connection_count.map(|count| count as f64));
}

/// Drops the digits that widening an `f32` makes up.
fn rounded(ratio: f64) -> f64 {
    (ratio * 1e4).round() / 1e4
}
