//! The figures that thresholds are compared with, and how far each can be trusted.

use chrono::{DateTime, TimeDelta, Utc};

use super::{AlertMetric, Observed};
use crate::broker::Role;
use crate::id::BrokerId;
use crate::queue::{QueueCell, QueueRow, Rollup};
use crate::topology::{BrokerCondition, Node, NodeState};

/// Far more than a journal takes to load, or than clocks differ by.
const LONG_RUNNING: TimeDelta = TimeDelta::hours(1);

/// No figure is negative, so with a doubt the true one is at least `known`.
#[derive(Debug, Default)]
pub(super) struct Figure {
    pub known: f64,
    pub doubt: Option<String>,
}

impl Figure {
    fn add(&mut self, part: Result<f64, String>) {
        match part {
            Ok(part) => self.known += part,
            Err(doubt) => _ = self.doubt.get_or_insert(doubt),
        }
    }
}

impl AlertMetric {
    /// Over every node, stale or not.
    pub(super) fn of_totals(self, totals: &Rollup) -> Option<f64> {
        let counts = [totals.message_count, totals.delivering_count, totals.scheduled_count];
        self.pick(counts, totals.consumer_count, [totals.in_rate, totals.out_rate])
    }

    fn of_cell(self, QueueCell { reading, in_rate, out_rate, .. }: &QueueCell) -> Option<f64> {
        let counts = [reading.message_count, reading.delivering_count, reading.scheduled_count];
        self.pick(counts, reading.consumer_count, [*in_rate, *out_rate])
    }

    fn pick(self, counts: [i64; 3], consumers: i64, [incoming, outgoing]: [Option<f32>; 2]) -> Option<f64> {
        let [depth, in_flight, scheduled] = counts.map(|count| count as f64);
        // Rates have three decimals. Widened as it is, 0.1 would be above a threshold of 0.1.
        let exact = |rate: f32| (f64::from(rate) * 1000.0).round() / 1000.0;
        let figure = match self {
            Self::Depth => depth,
            Self::Ready => depth - in_flight - scheduled,
            Self::InFlight => in_flight,
            Self::Consumers => consumers as f64,
            Self::InRate => exact(incoming?),
            Self::OutRate => exact(outgoing?),
            Self::MemoryPercent | Self::DiskPercent | Self::TimeoutPercent | Self::ReplyLatency => {
                return None;
            }
        };
        Some(figure.max(0.0))
    }
}

impl Observed<'_> {
    pub(super) fn queue_figure(&self, metric: AlertMetric, row: &QueueRow) -> Figure {
        let mut figure = Figure { known: 0.0, doubt: self.unregistered_doubt() };
        for node in self.topology.queue_nodes() {
            figure.add(match row.nodes.iter().find(|cell| cell.counted && cell.node == node.id) {
                Some(cell) if cell.stale => Err(stale(node)),
                Some(cell) => self.check_read(node, cell.as_of).and_then(|()| {
                    metric.of_cell(cell).ok_or_else(|| format!("The rate on {} is not known yet.", node.name))
                }),
                None => self.check_absence(node).map(|()| 0.0),
            });
        }
        figure
    }

    /// Why a queue that is not in the grid may exist all the same.
    pub(super) fn absence_doubt(&self) -> Option<String> {
        self.topology
            .queue_nodes()
            .find_map(|node| self.check_absence(node).err())
            .or(self.unregistered_doubt())
    }

    /// Why some of the cluster's queues may not be judged.
    pub(super) fn queues_doubt(&self) -> Option<String> {
        let unread = self.topology.queue_nodes().find(|node| node.depths.iter().any(|depth| depth.stale));
        unread.map(stale).or_else(|| self.absence_doubt())
    }

    pub(super) fn node_figure(&self, metric: AlertMetric, node: &Node) -> Figure {
        let read = || {
            let active = node.brokers.iter().filter(|broker| broker.state == BrokerCondition::Active);
            let answered_at = active.clone().filter_map(|broker| broker.answered_at).min();
            let answered_at = answered_at.ok_or_else(|| format!("{} is not answering.", node.name))?;
            self.check_owner(node, answered_at)?;
            active.clone().try_for_each(|broker| self.check_settled(node, broker.id, answered_at))?;
            let percents = active.filter_map(|broker| match (metric, broker.gauges?) {
                (AlertMetric::DiskPercent, gauges) => gauges.disk_used_percent.map(f64::from),
                (_, gauges) => {
                    let limit = gauges.memory_limit_bytes.filter(|limit| *limit > 0)?;
                    Some(100.0 * gauges.memory_used_bytes? as f64 / limit as f64)
                }
            });
            percents
                .reduce(f64::max)
                .ok_or_else(|| format!("{} does not give its {}.", node.name, metric.name()))
        };
        let mut figure = Figure::default();
        figure.add(read());
        figure
    }

    fn unregistered_doubt(&self) -> Option<String> {
        let is_partial = self.topology.unregistered.iter().any(|broker| broker.live);
        is_partial.then(|| "The cluster has a live node that is not registered.".into())
    }

    /// Whether a node that did not have a queue at its last sweep can be taken not to have it now.
    fn check_absence(&self, node: &Node) -> Result<(), String> {
        let Some(swept_at) = node.depths.iter().map(|depth| depth.swept_at).min() else {
            return Err(unread(node));
        };
        match node.state {
            NodeState::Down | NodeState::Gone => Ok(()),
            _ if node.depths.iter().any(|depth| depth.stale || depth.sweep_overdue) => Err(stale(node)),
            _ => self.check_read(node, swept_at),
        }
    }

    fn check_read(&self, node: &Node, as_of: DateTime<Utc>) -> Result<(), String> {
        node.depths.iter().try_for_each(|depth| {
            self.check_owner(node, depth.read_at)?;
            depth.broker_id.map_or(Ok(()), |broker| self.check_settled(node, broker, as_of))
        })
    }

    fn check_owner(&self, node: &Node, read_at: DateTime<Utc>) -> Result<(), String> {
        if self.watched_since.is_some_and(|since| read_at < since) { Err(unread(node)) } else { Ok(()) }
    }

    /// A broker that has just become active has no clients yet, nothing in flight and counters at zero.
    fn check_settled(&self, node: &Node, broker: BrokerId, as_of: DateTime<Utc>) -> Result<(), String> {
        let state = self.facts.brokers.iter().find(|record| record.id == broker).map(|record| &record.state);
        let Some((spell, report)) = state.and_then(|state| state.active.zip(state.report.as_ref())) else {
            return Err(stale(node));
        };
        // A lost poll starts a new spell too. Only a lone broker's uptime shows that it was active all along.
        let ran_on = report.role == Role::Standalone
            && report.started_at.is_some_and(|started| spell.since - started > LONG_RUNNING);
        if ran_on || as_of >= spell.since + self.facts.settings.alert_settling() {
            return Ok(());
        }
        Err(format!("{} has only just started, or come into view.", node.name))
    }
}

fn stale(node: &Node) -> String {
    format!("The figures of {} are stale.", node.name)
}

fn unread(node: &Node) -> String {
    format!("{} has not been read yet.", node.name)
}
