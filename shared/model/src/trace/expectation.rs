//! What is to be traced.

use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Outlook, TraceFigures};
use crate::capture::{AddressPatterns, Capture, NewCapture, RingWishes, within};
use crate::fault::{Fault, Result};
use crate::id::CaptureId;
use crate::routing::is_matched_by;
use crate::settings::Settings;
use crate::text::{excerpt, label};

#[derive(Debug, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct NewExpectation {
    /// The request address by default.
    pub name: Option<String>,
    /// It may be a pattern, or several separated by commas.
    pub request_address: String,
    /// A shared reply address, or a pattern. Left out, replies go to each requester's temporary queue.
    pub reply_address: Option<String>,
    /// For requests that have no expiry: 30,000 by default, and at most an hour.
    pub deadline_millis: Option<u32>,
    /// How much of a body is kept, for the latest 20 flows in each state: 1,024 by default, and at most 16,384.
    pub sample_bytes: Option<u32>,
    /// True by default. With false, nothing is put on the brokers, and there is only a sample from browsing.
    pub taps: Option<bool>,
    /// The most memory that each tap takes on the broker. Left out, it is sized to fit.
    pub ring_bytes: Option<u32>,
}

/// It is stored as JSON, so a field added later must have a default.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ExpectationDefinition {
    pub name: String,
    pub request_address: String,
    /// Null for temporary queues.
    pub reply_address: Option<String>,
    pub deadline_millis: u32,
    pub sample_bytes: u32,
    pub taps: bool,
}

/// Its taps are a capture with the same id.
#[derive(Debug, Clone, PartialEq)]
pub struct ExpectationRecord {
    pub id: CaptureId,
    pub definition: ExpectationDefinition,
    pub created_at: DateTime<Utc>,
    pub created_by: String,
    pub progress: TraceProgress,
}

/// How far the correlator has come. It commits with the flows, so a takeover goes on from there.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct TraceProgress {
    pub last_copy: i64,
    pub last_event: i64,
    pub last_flow: i64,
    /// When events, or stored copies, last went missing before they were read.
    pub events_lost_at: Option<DateTime<Utc>>,
    pub copies_lost_at: Option<DateTime<Utc>>,
    /// Messages that ask for no reply, and replies with no correlation id.
    pub ignored_count: i64,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Expectation {
    pub id: CaptureId,
    #[serde(flatten)]
    pub definition: ExpectationDefinition,
    pub created_at: DateTime<Utc>,
    pub created_by: String,
    /// Its taps and their health. Null without taps.
    pub capture: Option<Capture>,
    /// Why flows are missing or `UNKNOWN` now, with the `broker.xml` that helps.
    pub obstacles: Vec<Fault>,
    /// Messages that ask for no reply, and replies with no correlation id.
    pub ignored_count: i64,
    pub recent: TraceFigures,
}

impl NewExpectation {
    /// With the taps that it needs.
    pub fn check(&self, settings: &Settings) -> Result<(ExpectationDefinition, Option<RingWishes>)> {
        let requests = AddressPatterns::parse("requestAddress", &self.request_address)?;
        let replies = self.reply_address.as_deref().filter(|typed| !typed.trim().is_empty());
        let replies = replies.map(|typed| AddressPatterns::parse("replyAddress", typed)).transpose()?;
        if replies
            .iter()
            .flat_map(AddressPatterns::iter)
            .any(|reply| requests.iter().any(|request| is_matched_by(reply, request)))
        {
            return Err(Fault::invalid(
                "`requestAddress` also matches `replyAddress`, so replies would be taken for requests.",
            ));
        }
        let name = self.name.as_deref().filter(|typed| !typed.trim().is_empty());
        let definition = ExpectationDefinition {
            name: name.map_or_else(|| Ok(excerpt(&requests.to_string(), 99)), |name| label("name", name))?,
            request_address: requests.to_string(),
            reply_address: replies.as_ref().map(ToString::to_string),
            deadline_millis: within("deadlineMillis", self.deadline_millis.unwrap_or(30_000), 1..=3_600_000)?,
            sample_bytes: within("sampleBytes", self.sample_bytes.unwrap_or(1024), 0..=16_384)?,
            taps: self.taps.unwrap_or(true),
        };
        let capture = NewCapture {
            pattern: replies.map_or(requests.to_string(), |replies| format!("{requests}, {replies}")),
            ring_bytes: self.ring_bytes,
            max_body_bytes: Some(definition.sample_bytes),
            ..NewCapture::default()
        };
        let wishes = definition.taps.then(|| capture.check(settings)).transpose()?;
        Ok((definition, wishes))
    }
}

impl ExpectationDefinition {
    pub fn deadline(&self) -> TimeDelta {
        TimeDelta::milliseconds(self.deadline_millis.into())
    }

    pub fn requests(&self) -> AddressPatterns {
        AddressPatterns::stored(&self.request_address)
    }

    pub fn replies(&self) -> AddressPatterns {
        AddressPatterns::stored(self.reply_address.as_deref().unwrap_or_default())
    }
}

impl ExpectationRecord {
    pub fn view(
        self,
        capture: Option<Capture>,
        outlook: Option<&Outlook>,
        recent: TraceFigures,
    ) -> Expectation {
        Expectation {
            id: self.id,
            obstacles: outlook.map(Outlook::obstacles).unwrap_or_default(),
            definition: self.definition,
            created_at: self.created_at,
            created_by: self.created_by,
            capture,
            ignored_count: self.progress.ignored_count,
            recent,
        }
    }
}
