//! Figures over time. Only changes are stored, so a chart is rebuilt from them and from when each broker was being read.

mod axis;
mod chart;
mod coverage;
mod marker;
mod query;
#[cfg(test)]
mod tests;
mod timeline;

use chrono::{DateTime, Utc};
use serde::Serialize;
use utoipa::ToSchema;

pub use self::axis::Axis;
pub use self::chart::{Band, QueueChart, QueueSeries};
pub use self::coverage::{Continuation, Span, Spans};
pub use self::marker::{Marker, MarkerKind, Markers};
pub use self::query::{QueueHistoryQuery, RangeQuery, SparklineQuery};
pub use self::timeline::{Change, Changes, Figures};

/// Milliseconds since 1970.
pub type Millis = i64;

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct QueueHistory {
    #[serde(flatten)]
    pub axis: Axis,
    /// Over the nodes that were sampled. Of a split brain, only the deeper side is counted.
    pub total: QueueSeries,
    /// Empty without `byNode`.
    pub nodes: Vec<QueueNodeSeries>,
    #[serde(flatten)]
    pub markers: Markers,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct QueueNodeSeries {
    pub node: String,
    pub node_name: String,
    #[serde(flatten)]
    pub series: QueueSeries,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct NodeHistory {
    #[serde(flatten)]
    pub axis: Axis,
    pub nodes: Vec<NodeSeries>,
    #[serde(flatten)]
    pub markers: Markers,
}

/// The highest value in each step, or null if the node did not answer or does not give it.
#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct NodeSeries {
    pub node: String,
    pub node_name: String,
    pub memory_used_bytes: Vec<Option<f64>>,
    pub memory_limit_bytes: Vec<Option<f64>>,
    pub disk_used_percent: Vec<Option<f64>>,
    pub disk_limit_percent: Vec<Option<f64>>,
}

/// A node's highest figures over a stretch of time, in the order of [`NodeSeries`].
#[derive(Debug)]
pub struct NodePeaks {
    pub node: String,
    pub from: DateTime<Utc>,
    pub until: DateTime<Utc>,
    pub values: [Option<f64>; 4],
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Sparklines {
    #[serde(flatten)]
    pub axis: Axis,
    /// In the order asked for.
    pub items: Vec<Sparkline>,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Sparkline {
    pub queue: String,
    /// The highest depth in each step; null where nothing is known.
    pub message_count: Vec<Option<f64>>,
    pub partial: Vec<bool>,
}

impl NodeSeries {
    pub fn new(node: &str, node_name: &str, axis: &Axis, peaks: &[NodePeaks]) -> Self {
        let mut columns: [_; 4] = std::array::from_fn(|_| vec![None; axis.points]);
        for peak in peaks.iter().filter(|peak| peak.node == node) {
            for step in axis.steps(peak.from.timestamp_millis(), peak.until.timestamp_millis()) {
                for (column, value) in columns.iter_mut().zip(peak.values) {
                    column[step] = value.into_iter().chain(column[step]).reduce(f64::max);
                }
            }
        }
        let [memory_used_bytes, memory_limit_bytes, disk_used_percent, disk_limit_percent] = columns;
        Self {
            node: node.to_owned(),
            node_name: node_name.to_owned(),
            memory_used_bytes,
            memory_limit_bytes,
            disk_used_percent,
            disk_limit_percent,
        }
    }
}
