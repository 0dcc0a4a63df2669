//! The figures of each queue on each node. They are the cells that the grid counts, so their sum is its total.

use std::sync::Arc;

use brokerdeck_model::queue::{QueueExport, QueueRow, RoutingType};
use brokerdeck_model::topology::Topology;
use brokerdeck_runtime::telemetry::figures::{Figure, Sheet};
use chrono::Utc;

use super::unix_seconds;
use crate::cluster::OwnedCluster;

/// For each figure, over all of a worker's clusters. It keeps an export within a collector's usual 4 MiB.
const MAX_PUSHED_SERIES: usize = 500;

const OMITTED: Figure = Figure::gauge("brokerdeck.queues.omitted", "Queues that have no series of their own");
const STALE: Figure =
    Figure::gauge("brokerdeck.queue.stale", "1 if the queue's figures are withheld as stale");
const LAST_READ: Figure =
    Figure::gauge("brokerdeck.queue.last_read.timestamp_seconds", "When a stale queue was last read");
const MESSAGES: Figure =
    Figure::gauge("brokerdeck.queue.messages", "Depth, with messages in flight and scheduled");
const DELIVERING: Figure = Figure::gauge("brokerdeck.queue.delivering_messages", "Messages in flight");
const SCHEDULED: Figure =
    Figure::gauge("brokerdeck.queue.scheduled_messages", "Messages that are not due yet");
const CONSUMERS: Figure = Figure::gauge("brokerdeck.queue.consumers", "Consumers on the queue");
const PAUSED: Figure = Figure::gauge("brokerdeck.queue.paused", "1 if the queue is paused");
const ADDED: Figure = Figure::counter("brokerdeck.queue.messages_added", "Messages added");
const ACKNOWLEDGED: Figure =
    Figure::counter("brokerdeck.queue.messages_acknowledged", "Messages acknowledged");
const EXPIRED: Figure = Figure::counter("brokerdeck.queue.messages_expired", "Messages expired");
const KILLED: Figure =
    Figure::counter("brokerdeck.queue.messages_killed", "Messages dead-lettered or removed");

#[rustfmt::skip]
pub(super) const FIGURES: &[Figure] = &[
    OMITTED, STALE, LAST_READ, MESSAGES, DELIVERING, SCHEDULED, CONSUMERS, PAUSED, ADDED, ACKNOWLEDGED, EXPIRED, KILLED,
];

pub(super) fn write(sheet: &mut Sheet, clusters: &[Arc<OwnedCluster>], export: &QueueExport) {
    for cluster in clusters {
        cluster.inspect(|facts, grid| {
            let topology = Topology::assemble(&facts, Utc::now());
            let mut cap = export.max_queues;
            if sheet.is_pushed() {
                cap = cap.min(MAX_PUSHED_SERIES / clusters.len() / topology.queue_nodes().count().max(1));
            }
            let selected = export.patterns.select(grid, cap);
            for (reason, count) in [("filter", selected.filtered_out), ("cap", selected.over_cap)] {
                sheet.put(&OMITTED, &[("cluster", &facts.name), ("reason", reason)], count as f64);
            }
            let rows =
                selected.keys.into_iter().filter_map(|key| QueueRow::new(grid.stored(key)?, &topology));
            rows.for_each(|row| write_row(sheet, &facts.name, &row));
        });
    }
}

fn write_row(sheet: &mut Sheet, cluster: &str, row: &QueueRow) {
    let routing_type = match row.routing_type {
        RoutingType::Anycast => "anycast",
        RoutingType::Multicast => "multicast",
    };
    for cell in row.nodes.iter().filter(|cell| cell.counted) {
        let labels = [
            ("cluster", cluster),
            ("node", &cell.node_name),
            ("queue", &row.name),
            ("address", &row.address),
            ("routing_type", routing_type),
        ];
        sheet.put(&STALE, &labels, f64::from(cell.stale));
        if cell.stale {
            sheet.put(&LAST_READ, &labels, unix_seconds(cell.as_of));
            continue;
        }
        let mut put = |figure, value: i64| sheet.put(figure, &labels, value as f64);
        let reading = cell.reading;
        put(&MESSAGES, reading.message_count);
        put(&DELIVERING, reading.delivering_count);
        put(&SCHEDULED, reading.scheduled_count);
        put(&CONSUMERS, reading.consumer_count);
        put(&PAUSED, reading.paused.into());
        // In a split brain the counted side may change between scrapes, which would read as a burst of traffic.
        if row.nodes.iter().all(|other| other.counted || other.node != cell.node) {
            put(&ADDED, reading.messages_added);
            put(&ACKNOWLEDGED, reading.messages_acknowledged);
            put(&EXPIRED, reading.messages_expired);
            put(&KILLED, reading.messages_killed);
        }
    }
}
