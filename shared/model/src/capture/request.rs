//! A request for a capture.

use std::ops::RangeInclusive;

use chrono::{DateTime, TimeDelta, Utc};
use serde::Deserialize;
use utoipa::ToSchema;

use super::{AddressPatterns, CaptureDefinition, MAX_COPY_BYTES};
use crate::fault::{Fault, Result};
use crate::message::Selector;
use crate::settings::Settings;
use crate::text::grouped;

pub(super) const MIN_RING_BYTES: u32 = 64 << 10;
const MAX_SECONDS: u32 = 30 * 86_400;

#[derive(Debug, Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct NewCapture {
    /// Addresses, separated by commas, in which `*` is one word and `#` any number.
    pub pattern: String,
    /// A message selector.
    pub filter: Option<String>,
    /// 3,600 by default, and at most 30 days.
    pub duration_seconds: Option<u32>,
    /// In place of `durationSeconds`.
    #[serde(default, deserialize_with = "crate::time::optional")]
    pub ends_at: Option<DateTime<Utc>>,
    /// The most copies that each tap holds on the broker: 100,000 by default, and at most 1,000,000.
    pub ring_size: Option<u32>,
    /// The most memory that each tap takes on the broker. Left out, the taps share half of what is free of the budget.
    pub ring_bytes: Option<u32>,
    /// How long a copy may wait on the broker: 3,600 by default, and at most a day.
    pub ring_seconds: Option<u32>,
    /// 65,536 by default, and at most 524,288. With 0, only headers and properties are stored.
    pub max_body_bytes: Option<u32>,
    /// 24 by default, and at most 720.
    pub retention_hours: Option<u32>,
    /// 256 by default, and at most `capture.max-quota-megabytes`.
    pub quota_megabytes: Option<u32>,
}

/// A checked definition, whose rings may still have to be sized.
#[derive(Debug, Clone, serde::Serialize, Deserialize)]
pub struct RingWishes {
    pub definition: CaptureDefinition,
    /// `definition.ring_bytes` is only the most that it may be.
    pub is_unsized: bool,
}

impl NewCapture {
    pub fn check(&self, settings: &Settings) -> Result<RingWishes> {
        let filter = self.filter.as_deref().map(str::trim).unwrap_or_default();
        let (max_ring, max_quota) = (settings.max_ring_bytes(), settings.max_quota_megabytes());
        let raise =
            |key: &'static str| move |fault: Fault| fault.advise(format!("The most is set by {key}."));
        let definition = CaptureDefinition {
            pattern: AddressPatterns::parse("pattern", &self.pattern)?.to_string(),
            filter: Selector::parse(filter)?.map(|_| crate::text::storable(filter)),
            ring_size: within("ringSize", self.ring_size.unwrap_or(100_000), 1..=1_000_000)?,
            ring_bytes: within("ringBytes", self.ring_bytes.unwrap_or(max_ring), MIN_RING_BYTES..=max_ring)
                .map_err(raise("capture.max-ring-bytes"))?,
            ring_seconds: within("ringSeconds", self.ring_seconds.unwrap_or(3600), 5..=86_400)?,
            max_body_bytes: within(
                "maxBodyBytes",
                self.max_body_bytes.unwrap_or(64 << 10),
                0..=MAX_COPY_BYTES as u32,
            )?,
            retention_hours: within("retentionHours", self.retention_hours.unwrap_or(24), 1..=720)?,
            quota_megabytes: within(
                "quotaMegabytes",
                self.quota_megabytes.unwrap_or(max_quota.min(256)),
                1..=max_quota,
            )
            .map_err(raise("capture.max-quota-megabytes"))?,
        };
        Ok(RingWishes { definition, is_unsized: self.ring_bytes.is_none() })
    }

    pub fn end(&self, now: DateTime<Utc>) -> Result<DateTime<Utc>> {
        let after = |seconds: u32| now + TimeDelta::seconds(seconds.into());
        match (self.ends_at, self.duration_seconds) {
            (Some(_), Some(_)) => Err(Fault::invalid("Give `endsAt` or `durationSeconds`, not both.")),
            (Some(end), _) if end <= now || end > after(MAX_SECONDS) => {
                Err(Fault::invalid("`endsAt` must lie within the next 30 days."))
            }
            (Some(end), _) => Ok(end),
            (_, seconds) => within("durationSeconds", seconds.unwrap_or(3600), 1..=MAX_SECONDS).map(after),
        }
    }
}

pub(crate) fn within(field: &str, value: u32, range: RangeInclusive<u32>) -> Result<u32> {
    if range.contains(&value) {
        return Ok(value);
    }
    let [value, least, most] = [value, *range.start(), *range.end()].map(|number| grouped(number.into()));
    Err(Fault::invalid(format!("`{field}` is {value}, but must be from {least} to {most}.")))
}
