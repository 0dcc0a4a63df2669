//! What is shown of flows: their figures, and each one's story.

use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::verdict::{NO_PLUGIN, needs_plugin};
use super::{ExpectationDefinition, TraceState, TracedFlow};
use crate::capture::Specimen;
use crate::fault::Fault;
use crate::history::Axis;
use crate::id::CaptureId;
use crate::message::{BodyEncoding, Message};

/// What `recent` figures, and so alerts, are taken over.
const RECENT: TimeDelta = TimeDelta::minutes(5);

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct OutcomeCounts {
    pub awaiting_reply: i64,
    pub completed: i64,
    /// Of the completed, those whose reply came after the deadline.
    pub late: i64,
    pub timed_out: i64,
    pub orphaned: i64,
    pub responder_dropped: i64,
    pub orphaned_reply: i64,
    pub unknown: i64,
}

/// Of completed flows, in milliseconds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, ToSchema)]
#[schema(as = LatencyPercentiles)]
pub struct Percentiles {
    pub p50: i64,
    pub p95: i64,
    pub p99: i64,
    pub max: i64,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct StepFigures {
    pub counts: OutcomeCounts,
    /// Null if none was completed.
    pub latency: Option<Percentiles>,
    /// Of the calls that were answered or timed out, those with no reply by the deadline. Null if there were none.
    pub timeout_percent: Option<f64>,
}

/// Of the flows that began in the last five minutes, and one deadline before those.
#[derive(Debug, Clone, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct TraceFigures {
    #[serde(skip)]
    pub id: CaptureId,
    #[serde(skip)]
    pub definition: ExpectationDefinition,
    pub since: DateTime<Utc>,
    #[serde(flatten)]
    pub figures: StepFigures,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct TraceSummary {
    pub axis: Axis,
    pub total: StepFigures,
    /// One for each step of the axis, by when flows began.
    pub steps: Vec<StepFigures>,
    /// When the oldest flow that is kept began. Steps before that say nothing.
    pub kept_since: Option<DateTime<Utc>>,
}

#[derive(Debug, Default, Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct FlowListQuery {
    #[param(inline)]
    pub state: Option<TraceState>,
    /// A request's message id or correlation id.
    pub q: Option<String>,
    pub min_latency_millis: Option<u32>,
    /// Only those that `timeoutPercent` counts: timed out, dropped or late.
    #[serde(default)]
    pub missed_deadline: bool,
    #[serde(default, deserialize_with = "crate::time::optional")]
    pub from: Option<DateTime<Utc>>,
    #[serde(default, deserialize_with = "crate::time::optional")]
    pub to: Option<DateTime<Utc>>,
    /// From 1 to 1,000; 100 by default.
    pub limit: Option<u32>,
    pub cursor: Option<String>,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct FlowDetail {
    #[serde(flatten)]
    pub flow: TracedFlow,
    /// Oldest first.
    pub timeline: Vec<TimelineStep>,
    /// What would make it visible.
    pub remedy: Option<Fault>,
    /// Null unless it is in the sample.
    pub request_body: Option<BodySample>,
    pub reply_body: Option<BodySample>,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct TimelineStep {
    pub at: DateTime<Utc>,
    pub kind: TimelineKind,
    pub summary: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum TimelineKind {
    Requested,
    Delivered,
    Replied,
    RequesterLeft,
    Deadline,
}

/// It is stored as JSON, so a field added later must have a default.
#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct BodySample {
    pub body: Option<String>,
    pub body_encoding: BodyEncoding,
    pub body_truncated: bool,
}

/// The requests that happen to be waiting now. Whatever is consumed promptly is not in it.
#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct TraceSample {
    /// Says what such a sample cannot show.
    pub notice: &'static str,
    /// The first in each queue.
    pub items: Vec<SampledRequest>,
    pub waiting_count: i64,
    pub in_flight_count: i64,
    /// Why some queues or nodes are missing.
    pub faults: Vec<Fault>,
    pub read_at: DateTime<Utc>,
}

#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct SampledRequest {
    pub queue: String,
    pub node_name: String,
    pub message_id: Option<String>,
    pub correlation_id: Option<String>,
    pub reply_to: Option<String>,
    /// By the sender's clock.
    pub sent_at: Option<DateTime<Utc>>,
    pub overdue: bool,
}

impl StepFigures {
    pub fn new(counts: OutcomeCounts, latency: Option<Percentiles>) -> Self {
        let unanswered = counts.timed_out + counts.responder_dropped;
        let judged = counts.completed + unanswered;
        let timeout_percent = (judged > 0).then(|| 100.0 * (unanswered + counts.late) as f64 / judged as f64);
        Self { counts, latency, timeout_percent }
    }
}

impl TraceFigures {
    pub fn start(definition: &ExpectationDefinition, now: DateTime<Utc>) -> DateTime<Utc> {
        now - RECENT - definition.deadline()
    }
}

impl From<Specimen> for BodySample {
    fn from(specimen: Specimen) -> Self {
        let Message { body, body_encoding, body_truncated, .. } = specimen.view(usize::MAX).message;
        Self { body, body_encoding, body_truncated }
    }
}

impl FlowDetail {
    pub fn new(flow: TracedFlow, [request_body, reply_body]: [Option<BodySample>; 2]) -> Self {
        let (request, reply) = (flow.request.as_ref(), flow.reply.as_ref());
        let is_overdue = flow.late || (reply.is_none() && flow.state != TraceState::Orphaned);
        let whose = if request.is_some_and(|request| request.expires) {
            "the request's own expiry"
        } else {
            "the expectation's"
        };
        let left = if flow.reply_queue_removed {
            "The requester left, and its queue was removed."
        } else {
            "The requester stopped listening."
        };
        let steps = [
            request.map(|leg| {
                (
                    leg.at,
                    TimelineKind::Requested,
                    format!("The request reached {} on {}.", leg.address, leg.node_name),
                )
            }),
            flow.delivered_at
                .map(|at| (at, TimelineKind::Delivered, "It was handed to a responder.".to_owned())),
            reply.map(|leg| {
                let verb = if leg.copy.is_some() { "reached" } else { "was delivered from" };
                (
                    leg.at.max(flow.started_at),
                    TimelineKind::Replied,
                    format!("A reply {verb} {} on {}.", leg.address, leg.node_name),
                )
            }),
            flow.left_at.map(|at| (at, TimelineKind::RequesterLeft, left.to_owned())),
            flow.deadline_at
                .filter(|_| is_overdue)
                .map(|at| (at, TimelineKind::Deadline, format!("The deadline, which is {whose}."))),
        ];
        let mut timeline =
            Vec::from_iter(steps.into_iter().flatten().map(|(at, kind, summary)| TimelineStep {
                at,
                kind,
                summary,
            }));
        timeline.sort_by_key(|step| (step.at, step.kind));
        let lacks_plugin = flow.reason.as_ref().is_some_and(|reason| reason.ends_with(NO_PLUGIN));
        let remedy = request.filter(|_| lacks_plugin).map(|request| needs_plugin(&request.node_name));
        Self { flow, timeline, remedy, request_body, reply_body }
    }
}

impl TraceSample {
    pub fn new(read_at: DateTime<Utc>) -> Self {
        let notice = "This is a sample from browsing: only requests that are waiting now. It misses whatever is consumed \
                      promptly, and says nothing of replies or latency.";
        Self { notice, items: Vec::new(), waiting_count: 0, in_flight_count: 0, faults: Vec::new(), read_at }
    }

    pub fn add(&mut self, queue: &str, message: &Message, definition: &ExpectationDefinition) {
        let deadline = message.expires_at.or(message.sent_at.map(|sent| sent + definition.deadline()));
        self.items.push(SampledRequest {
            queue: queue.to_owned(),
            node_name: message.node_name.clone(),
            message_id: message.message_id(),
            correlation_id: message.correlation_id(),
            reply_to: message.reply_to().map(|to| to.name),
            sent_at: message.sent_at,
            overdue: deadline.is_some_and(|deadline| deadline < self.read_at),
        });
    }
}
