//! Message capture.
//!
//! A *tap* is a divert that copies one address on one node into a bounded *ring*, which the cluster's owner drains. The
//! copy is made inside the producer's send, so nothing about a tap may block, throw or take a message.

mod arrival;
mod ledger;
mod message;
mod names;
mod plan;
mod report;
mod request;
mod survey;
mod view;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub use self::arrival::{Arrival, Receipt};
pub use self::ledger::{GapCause, Ledger, TapLoss};
pub use self::message::{CapturedMessage, CapturedPage, CapturedQuery, Envelope, Resend, Specimen};
pub use self::names::{AddressPatterns, Instance, TAP_PREFIX, TapName, is_tap};
pub use self::plan::{Budget, CapturePlan, MAX_TAPS, NodeTaps, PlannedNode, require_role};
pub use self::report::{Gap, NodeReport, TapRecord, TapState};
pub(crate) use self::request::within;
pub use self::request::{NewCapture, RingWishes};
pub use self::survey::{NodeSurvey, RingReading, Source, TapReading, TapSetup};
pub use self::view::{Capture, CaptureGap, CaptureList, CaptureState, Coverage, TapLeftover, TapLeftovers};
use crate::id::CaptureId;
use crate::message::Selector;

/// A larger body would be copied into a file on the producer's thread, and would escape the ring's limit.
pub const MAX_COPY_BYTES: usize = 512 << 10;

/// A copy that Core cannot express closes its consumer, so the broker must give up on it.
pub const MAX_ATTEMPTS: i32 = 5;

/// It is stored as JSON, so a field added later must have a default.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct CaptureDefinition {
    /// Addresses, separated by commas, in which `*` is one word and `#` any number.
    pub pattern: String,
    pub filter: Option<String>,
    /// The most copies that each tap holds on the broker.
    pub ring_size: u32,
    /// The most memory that each tap takes on the broker.
    pub ring_bytes: u32,
    /// How long a copy may wait on the broker.
    pub ring_seconds: u32,
    /// A longer body is stored cut.
    pub max_body_bytes: u32,
    pub retention_hours: u32,
    /// Past this, the oldest stored messages are removed.
    pub quota_megabytes: u32,
}

/// A capture with all that is stored about it.
#[derive(Debug, Clone, PartialEq)]
pub struct CaptureRecord {
    pub id: CaptureId,
    pub definition: CaptureDefinition,
    pub created_at: DateTime<Utc>,
    pub created_by: String,
    /// `None` for an expectation's, which lasts as long as that does.
    pub ends_at: Option<DateTime<Utc>>,
    /// It feeds the expectation with the same id.
    pub is_traced: bool,
    /// It is kept only until its taps are gone.
    pub is_deleted: bool,
    pub stock: Stock,
    pub reports: Vec<NodeReport>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = CaptureStock)]
pub struct Stock {
    /// All that it has ever stored.
    pub captured_count: i64,
    pub stored_count: i64,
    pub stored_bytes: i64,
    /// Removed early, to keep within the quota.
    pub evicted_count: i64,
    /// The oldest that is still stored.
    pub oldest_at: Option<DateTime<Utc>>,
}

impl CaptureDefinition {
    pub fn patterns(&self) -> AddressPatterns {
        AddressPatterns::stored(&self.pattern)
    }

    /// What its diverts copy.
    pub fn selector(&self) -> Selector {
        let own = Selector::parse(self.filter.as_deref().unwrap_or_default()).ok().flatten();
        // A large AMQP message has the size 0.
        Selector::own(format!("_AMQ_LARGE_SIZE IS NULL AND AMQSize BETWEEN 1 AND {MAX_COPY_BYTES}"))
            .within(own.as_ref())
    }
}

impl CaptureRecord {
    /// With no end, it is an expectation's.
    pub fn new(
        definition: CaptureDefinition,
        created_by: &str,
        now: DateTime<Utc>,
        ends_at: Option<DateTime<Utc>>,
    ) -> Self {
        Self {
            id: CaptureId::random(),
            definition,
            created_at: now,
            created_by: created_by.to_owned(),
            ends_at,
            is_traced: ends_at.is_none(),
            is_deleted: false,
            stock: Stock::default(),
            reports: Vec::new(),
        }
    }

    pub fn is_running(&self, now: DateTime<Utc>) -> bool {
        self.ends_at.is_none_or(|end| now < end)
    }

    /// Whether it has, or is about to have, anything on the node.
    pub fn has_taps_on(&self, node: &str, now: DateTime<Utc>) -> bool {
        self.is_running(now) || self.report(node).is_some_and(|report| !report.is_clean)
    }

    pub fn report(&self, node: &str) -> Option<&NodeReport> {
        self.reports.iter().find(|report| report.node == node)
    }
}
