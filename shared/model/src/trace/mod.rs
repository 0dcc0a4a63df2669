//! Request-reply tracing. An *expectation* says where requests and replies go, and a *flow* is one call.
//!
//! A flow reads as a failure only if its reply would have been seen. Wherever it would not, it is `UNKNOWN`.

mod correlator;
mod expectation;
mod report;
#[cfg(test)]
mod tests;
mod verdict;

use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub use self::correlator::{Correlator, HINT_KINDS, Hint, Wanted};
pub use self::expectation::{
    Expectation, ExpectationDefinition, ExpectationRecord, NewExpectation, TraceProgress,
};
pub use self::report::{
    BodySample, FlowDetail, FlowListQuery, OutcomeCounts, Percentiles, SampledRequest, StepFigures,
    TraceFigures, TraceSample, TraceSummary,
};
pub use self::verdict::{Hearing, Outlook, Trail};
use crate::message::match_key;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum TraceState {
    AwaitingReply,
    Completed,
    /// No reply came by the deadline.
    TimedOut,
    /// The requester left before a reply came.
    Orphaned,
    /// The request was consumed, and never answered.
    ResponderDropped,
    /// A reply that answers no request.
    OrphanedReply,
    /// Its reply could not have been seen.
    Unknown,
}

/// How a request's reply is watched for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum ReplyPath {
    /// By a tap on the reply address.
    Shared,
    /// By the broker's notifications about the requester's own queue.
    Temporary,
    /// It is not: the request names an address that the expectation does not.
    Elsewhere,
}

/// One call. It is stored as JSON, so a field added later must have a default.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct TracedFlow {
    pub id: i64,
    pub state: TraceState,
    /// The state is a deduction, and was not seen directly.
    pub inferred: bool,
    /// The reply came after the deadline.
    pub late: bool,
    /// It waited together with requests whose replies cannot be told from its own. Its outcome may be another's, so it
    /// counts towards no percentile and is never `late`.
    #[serde(default)]
    #[schema(required)]
    pub ambiguous: bool,
    /// What it read before later evidence came.
    pub revised_from: Option<TraceState>,
    /// Why it has this state. For `UNKNOWN`, why it is not visible.
    pub reason: Option<String>,
    pub started_at: DateTime<Utc>,
    pub deadline_at: Option<DateTime<Utc>>,
    pub latency_millis: Option<i64>,
    /// Null for an orphaned reply.
    pub request: Option<Leg>,
    pub reply: Option<Leg>,
    pub reply_to: Option<String>,
    pub reply_path: ReplyPath,
    /// When the request was handed to a responder, if the broker said.
    pub delivered_at: Option<DateTime<Utc>>,
    /// When the requester stopped listening on its temporary queue.
    pub left_at: Option<DateTime<Utc>>,
    pub reply_queue_removed: bool,
}

/// A request or a reply. Times are corrected for the broker's clock.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = FlowLeg)]
pub struct Leg {
    pub at: DateTime<Utc>,
    /// `at` is not from the broker's clock.
    pub estimated: bool,
    pub node: String,
    pub node_name: String,
    pub address: String,
    pub message_id: Option<String>,
    pub correlation_id: Option<String>,
    /// Its id on that node.
    pub broker_id: Option<String>,
    /// By the sender's clock.
    pub sent_at: Option<DateTime<Utc>>,
    pub expires: bool,
    /// Which copy it was. Null for a reply that is known only from its delivery.
    pub copy: Option<i64>,
}

impl TraceState {
    pub fn name(self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().to_owned()
    }
}

impl Leg {
    fn message_key(&self) -> Option<String> {
        self.message_id.as_deref().map(match_key)
    }

    fn correlation_key(&self) -> Option<String> {
        self.correlation_id.as_deref().map(match_key)
    }
}

impl TracedFlow {
    /// A reply that may have overtaken its request on the way to us is not shown yet.
    pub fn is_shown(&self) -> bool {
        self.request.is_some() || self.state != TraceState::AwaitingReply
    }

    pub fn message_key(&self) -> Option<String> {
        self.request.as_ref()?.message_key()
    }

    pub fn correlation_key(&self) -> Option<String> {
        self.request.as_ref().or(self.reply.as_ref())?.correlation_key()
    }

    pub fn temporary_queue(&self) -> Option<&str> {
        self.reply_to.as_deref().filter(|_| self.reply_path == ReplyPath::Temporary)
    }

    pub fn request_broker_id(&self) -> Option<i64> {
        self.request.as_ref()?.broker_id.as_ref()?.parse().ok()
    }

    /// When it gets a verdict if nothing more is seen. `None` once it has one.
    pub fn due_at(&self, grace: TimeDelta) -> Option<DateTime<Utc>> {
        (self.state == TraceState::AwaitingReply).then(|| self.waited_until() + grace)
    }

    fn waited_until(&self) -> DateTime<Utc> {
        [self.deadline_at, self.left_at].into_iter().flatten().min().unwrap_or(self.started_at)
    }
}
