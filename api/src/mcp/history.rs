//! `metric_series`: a chart as a few short arrays.

use brokerdeck_model::access::Permission;
use brokerdeck_model::fault::Result;
use brokerdeck_model::history::{Axis, Markers, QueueSeries};
use serde_json::{Value, json};

use super::Call;
use super::arguments::Arguments;
use super::lean::{pick, pick_each};
use super::tool::Kind::*;
use super::tool::{CLUSTER, Effect, Tool, optional};

const DEFAULT_POINTS: u32 = 20;
const MAX_POINTS: u32 = 100;
const MAX_MARKERS: usize = 20;

pub(super) const METRIC_SERIES: Tool = Tool {
    name: "metric_series",
    title: "History",
    description: "Since when, and how fast: a queue's depth, rates, consumers and messages in flight over time, or \
        without `queue` each node's memory and disk. Value i covers `stepSeconds` from `from` + i steps. Null is \
        not sampled, never zero, and in `partialSteps` a node is missing. `markers` are restarts, failovers and \
        operators' actions.",
    effect: Effect::Reads,
    needs: &[Permission::Read],
    own_fields: &[
        CLUSTER,
        optional("queue", Text, "The queue's exact name."),
        optional("byNode", Flag, "With queue: also each node's series."),
        optional("lastSeconds", Number, "The length of the range, in place of from: 3,600 by default."),
        optional("from", Text, "RFC 3339, with a zone."),
        optional("to", Text, "RFC 3339, with a zone. Now by default."),
        optional("points", Number, "The most in a series: 20 by default, 100 at most."),
    ],
    run: |call, arguments| Box::pin(metric_series(call, arguments)),
};

async fn metric_series(call: &Call, mut arguments: Arguments) -> Result<Value> {
    let (Call { services, context }, cluster) = (call, arguments.cluster(call).await?);
    let points = arguments.take("points")?.unwrap_or(DEFAULT_POINTS).clamp(2, MAX_POINTS);
    arguments.put("points", points);
    if arguments.has("queue") {
        let history = services.queue_history(context, cluster, &arguments.into_request()?).await?;
        let mut reply = frame(history.axis, history.markers);
        reply["total"] = extremes(&history.total);
        reply["nodes"] = Value::from_iter(history.nodes.iter().map(|node| {
            let mut series = extremes(&node.series);
            series["nodeName"] = node.node_name.clone().into();
            series
        }));
        return Ok(reply);
    }
    let history = services.node_history(context, cluster, &arguments.into_request()?).await?;
    let mut reply = frame(history.axis, history.markers);
    reply["nodes"] = Value::from_iter(history.nodes.iter().map(|node| {
        let latest = |limits: &[Option<f64>]| limits.iter().rev().flatten().next().copied().map(number);
        json!({
            "nodeName": node.node_name,
            "memoryUsedBytes": numbers(&node.memory_used_bytes),
            "memoryLimitBytes": latest(&node.memory_limit_bytes),
            "diskUsedPercent": numbers(&node.disk_used_percent),
            "diskLimitPercent": latest(&node.disk_limit_percent),
        })
    }));
    Ok(reply)
}

fn frame(axis: Axis, Markers { markers, markers_truncated }: Markers) -> Value {
    let mut reply = pick(&json!(axis), &["from", "stepSeconds"]);
    let skipped = markers.len().saturating_sub(MAX_MARKERS);
    reply["markers"] = pick_each(&json!(markers[skipped..]), &["at", "kind", "actor", "summary"]);
    reply["markersTruncated"] = (markers_truncated || skipped > 0).then_some(true).into();
    reply
}

/// Of each figure, the end that means trouble.
fn extremes(series: &QueueSeries) -> Value {
    if series.message_count.max.iter().all(Option::is_none) {
        return json!({"note": "Nothing was sampled in this range. Check the name; a temporary queue has no history."});
    }
    let partial = series.partial.iter().enumerate().filter(|(_, is_partial)| **is_partial);
    json!({
        "maxMessageCount": numbers(&series.message_count.max),
        "maxDeliveringCount": numbers(&series.delivering_count.max),
        "minConsumerCount": numbers(&series.consumer_count.min),
        "maxInRate": numbers(&series.in_rate.max),
        "maxOutRate": numbers(&series.out_rate.max),
        "partialSteps": Vec::from_iter(partial.map(|(step, _)| step)),
    })
}

fn numbers(values: &[Option<f64>]) -> Value {
    values.iter().map(|value| value.map(number)).collect()
}

/// Without the `.0`.
fn number(value: f64) -> Value {
    if value.fract() == 0.0 { (value as i64).into() } else { value.into() }
}
