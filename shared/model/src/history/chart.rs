//! Adds timelines up, and keeps the lowest and highest of each step. Totals are taken before that, so that peaks
//! which two nodes had at different times are not added together.

use std::collections::BTreeMap;
use std::ops::Range;

use chrono::{DateTime, Utc};
use serde::Serialize;
use utoipa::ToSchema;

use super::timeline::{State, Timeline, timeline};
use super::{Axis, Changes, Figures, Millis, QueueNodeSeries, Spans};
use crate::topology::Topology;

/// The lowest and highest value in each step. Both are null where nothing is known.
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
#[schema(as = HistoryBand)]
pub struct Band {
    pub min: Vec<Option<f64>>,
    pub max: Vec<Option<f64>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct QueueSeries {
    pub message_count: Band,
    pub delivering_count: Band,
    pub consumer_count: Band,
    /// Messages a second. Unknown after a restart or a takeover, until the second read.
    pub in_rate: Band,
    pub out_rate: Band,
    /// In this step, a node that had the queue was not sampled for some or all of the time.
    pub partial: Vec<bool>,
}

/// One queue's series, built up a window at a time.
#[derive(Debug)]
pub struct QueueChart {
    axis: Axis,
    pub total: QueueSeries,
    /// By node id.
    nodes: Option<BTreeMap<String, QueueSeries>>,
}

impl QueueChart {
    pub fn new(axis: Axis, by_node: bool) -> Self {
        Self { axis, total: QueueSeries::new(&axis), nodes: by_node.then(BTreeMap::new) }
    }

    /// `changes` include, for each source, the last one before the window.
    pub fn add(&mut self, spans: &Spans, window: &Range<DateTime<Utc>>, changes: &Changes) {
        let mut by_node = BTreeMap::<&str, Vec<Timeline>>::new();
        for (source, changes) in changes {
            let Some(track) = spans.tracks.get(source) else { continue };
            by_node.entry(&track.node_id).or_default().push(timeline(track, changes, window));
        }
        let window = window.start.timestamp_millis()..window.end.timestamp_millis();
        let all = Vec::from_iter(by_node.values().map(Vec::as_slice));
        self.total.add(&self.axis, &all, &window);
        let Some(nodes) = &mut self.nodes else { return };
        for (node, sources) in &by_node {
            let series = nodes.entry((*node).to_owned()).or_insert_with(|| QueueSeries::new(&self.axis));
            series.add(&self.axis, &[sources], &window);
        }
    }

    /// The nodes that had the queue, by name.
    pub fn take_nodes(&mut self, spans: &Spans, topology: &Topology) -> Vec<QueueNodeSeries> {
        let empty = QueueSeries::new(&self.axis);
        let nodes = self.nodes.take().into_iter().flatten().filter(|(_, series)| *series != empty);
        let mut nodes = Vec::from_iter(nodes.map(|(node, series)| QueueNodeSeries {
            node_name: spans.node_name(&node, topology),
            node,
            series,
        }));
        nodes.sort_by(|one, other| one.node_name.cmp(&other.node_name));
        nodes
    }
}

impl QueueSeries {
    fn new(axis: &Axis) -> Self {
        let band = || Band { min: vec![None; axis.points], max: vec![None; axis.points] };
        Self {
            message_count: band(),
            delivering_count: band(),
            consumer_count: band(),
            in_rate: band(),
            out_rate: band(),
            partial: vec![false; axis.points],
        }
    }

    /// Walks all timelines together, from one change to the next.
    fn add(&mut self, axis: &Axis, nodes: &[&[Timeline]], window: &Range<Millis>) {
        let mut nodes = Vec::from_iter(nodes.iter().map(|sources| {
            Vec::from_iter(sources.iter().map(|timeline| (State::Absent, timeline.as_slice())))
        }));
        let mut at = window.start;
        while at < window.end {
            let (mut until, mut total, mut is_partial) = (window.end, None, false);
            for sources in &mut nodes {
                let mut node = State::Absent;
                for (state, ahead) in sources {
                    while let [(since, next), rest @ ..] = *ahead {
                        if *since > at {
                            until = until.min(*since);
                            break;
                        }
                        (*state, *ahead) = (*next, rest);
                    }
                    node = counted(node, *state);
                }
                match node {
                    State::Absent => {}
                    State::Unsampled => is_partial = true,
                    State::Read(figures) => total = Some(total.map_or(figures, |total| sum(total, figures))),
                }
            }
            for step in axis.steps(at, until) {
                self.partial[step] |= is_partial;
                total.inspect(|total| self.include(step, total));
            }
            at = until;
        }
    }

    fn include(&mut self, step: usize, figures: &Figures) {
        self.message_count.include(step, figures.message_count as f64);
        self.delivering_count.include(step, figures.delivering_count as f64);
        self.consumer_count.include(step, figures.consumer_count as f64);
        if let Some(rates) = figures.rates {
            let widened = |rate: f32| (f64::from(rate) * 1000.0).round() / 1000.0;
            self.in_rate.include(step, widened(rates.incoming));
            self.out_rate.include(step, widened(rates.outgoing));
        }
    }
}

impl Band {
    fn include(&mut self, step: usize, value: f64) {
        self.min[step] = Some(self.min[step].map_or(value, |min| min.min(value)));
        self.max[step] = Some(self.max[step].map_or(value, |max| max.max(value)));
    }
}

/// Which of two sources stands for their node. The sides of a split brain start as copies, so it is the deeper.
fn counted(one: State, other: State) -> State {
    let rank = |state| match state {
        State::Absent => (0, 0, 0),
        State::Unsampled => (1, 0, 0),
        State::Read(Figures { message_count, consumer_count, .. }) => (2, message_count, consumer_count),
    };
    if rank(other) >= rank(one) { other } else { one }
}

fn sum(one: Figures, other: Figures) -> Figures {
    Figures {
        message_count: one.message_count.saturating_add(other.message_count),
        delivering_count: one.delivering_count.saturating_add(other.delivering_count),
        consumer_count: one.consumer_count.saturating_add(other.consumer_count),
        rates: one.rates.zip(other.rates).map(|(one, other)| one.plus(other)),
    }
}
