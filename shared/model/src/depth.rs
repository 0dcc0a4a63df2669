//! One queue's cluster-wide depth, for autoscalers. They act on a number without reading the rest, so one that is
//! stale or partial is an error unless it was asked for.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::fault::{ErrorCode, Fault, Result};
use crate::queue::QueueRow;
use crate::text::some_of;
use crate::topology::Coverage;

#[derive(Debug, Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct DepthQuery {
    /// A cluster's name or id.
    pub cluster: String,
    pub queue: String,
    /// Answer with the last known figures of nodes that are not being read.
    #[serde(default)]
    pub allow_stale: bool,
    /// Answer 0 for a queue that no node has, as suits one that the broker deletes when it is empty.
    #[serde(default)]
    pub allow_missing: bool,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct QueueDepth {
    /// Includes messages in flight and scheduled.
    pub message_count: i64,
    /// Those that a new consumer could take now.
    pub ready_count: i64,
    pub consumer_count: i64,
    /// Every node was read lately.
    pub complete: bool,
}

impl DepthQuery {
    pub fn answer(&self, queue: Option<QueueRow>, coverage: &Coverage) -> Result<QueueDepth> {
        let complete = coverage.complete && queue.as_ref().is_none_or(|queue| !queue.stale);
        if !complete && (!self.allow_stale || coverage.nodes.iter().all(|node| node.read_at.is_none())) {
            let stale =
                some_of(coverage.nodes.iter().filter(|node| node.stale).map(|node| node.name.as_str()));
            let place = if stale.is_empty() { "every node".into() } else { stale };
            return Err(Fault::new(
                ErrorCode::FiguresStale,
                format!("There is no fresh figure from {place}."),
            )
            .advise("Add allowStale=true to count what was last seen."));
        }
        match queue.map(|queue| queue.totals) {
            Some(totals) => {
                let held = totals.delivering_count.saturating_add(totals.scheduled_count);
                Ok(QueueDepth {
                    message_count: totals.message_count,
                    ready_count: totals.message_count.saturating_sub(held).max(0),
                    consumer_count: totals.consumer_count,
                    complete,
                })
            }
            None if self.allow_missing => {
                Ok(QueueDepth { message_count: 0, ready_count: 0, consumer_count: 0, complete })
            }
            None => Err(Fault::missing(&format!("queue {}", self.queue))
                .advise("Check the name, or add allowMissing=true to get 0.")),
        }
    }
}
