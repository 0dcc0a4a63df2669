//! What one broker says of our taps, and of the addresses that they are for.

use std::collections::BTreeMap;

use chrono::{DateTime, TimeDelta, Utc};

use super::{AddressPatterns, CaptureDefinition, Instance, TapName};
use crate::fault::{Fault, Result};
use crate::message::Selector;
use crate::routing::{Divert, is_matched_by};

#[derive(Debug, Clone, Default)]
pub struct NodeSurvey {
    pub asked_at: DateTime<Utc>,
    pub answered_at: DateTime<Utc>,
    /// Its clock at some moment between those two.
    pub broker_time: DateTime<Utc>,
    /// `global-max-size`, or without one, half of the heap.
    pub memory_limit: Option<i64>,
    pub sources: Vec<Source>,
    /// The wildcard addresses that have a queue.
    pub wildcards: Vec<String>,
    pub diverts: Vec<Divert>,
    /// Those of which any part is there.
    pub taps: BTreeMap<TapName, TapReading>,
    /// Why an address that has a tap may have none now.
    pub unsafe_sources: BTreeMap<String, Fault>,
}

/// An address that a pattern may match.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Source {
    pub address: String,
    /// It is not temporary, and has a queue here or on a peer. A divert would keep any other from being removed.
    pub is_tappable: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct TapReading {
    /// The address that its divert copies, if it has one.
    pub source: Option<String>,
    pub has_address: bool,
    pub routed: i64,
    pub unrouted: i64,
    pub ring: Option<RingReading>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct RingReading {
    pub id: i64,
    pub added: i64,
    pub held: i64,
    pub scheduled: i64,
    pub acknowledged: i64,
    pub expired: i64,
    pub killed: i64,
}

/// All that is needed to install one tap.
#[derive(Debug, Clone)]
pub struct TapSetup<'a> {
    pub name: &'a TapName,
    pub source: &'a str,
    pub definition: &'a CaptureDefinition,
    pub role: &'a str,
}

impl TapSetup<'_> {
    pub fn selector(&self) -> Selector {
        self.definition.selector()
    }
}

impl RingReading {
    /// Those that a drain can take, or holds.
    pub fn waiting(&self) -> i64 {
        (self.held - self.scheduled).max(0)
    }
}

impl NodeSurvey {
    pub fn matching<'a>(&'a self, patterns: &'a AddressPatterns) -> impl Iterator<Item = &'a str> {
        let tappable = self.sources.iter().filter(|source| source.is_tappable);
        tappable.map(|source| source.address.as_str()).filter(|address| patterns.admits(address))
    }

    /// Fails if something else on the broker would be handed our copies.
    pub fn check_isolation(&self, instance: &Instance) -> Result<()> {
        let tap = format!("{}node.capture.address", instance.tap_prefix());
        let mut listeners = self.wildcards.iter().chain(self.diverts.iter().map(|divert| &divert.address));
        let Some(wildcard) = listeners.find(|pattern| is_matched_by(&tap, pattern)) else { return Ok(()) };
        Err(Fault::unsafe_change(format!(
            "A queue or divert on the wildcard address {wildcard} would get every copy too, as a second message."
        ))
        .advise("Narrow that subscription, so that it does not cover brokerdeck.capture."))
    }

    /// Fails if copying from this address could cost a message.
    pub fn check_copying(&self, address: &str, instance: &Instance) -> Result<()> {
        self.check_isolation(instance)?;
        self.unsafe_sources.get(address).cloned().map_or(Ok(()), Err)
    }

    /// What a tap on this address does not see, beyond what no tap does.
    pub fn blind_spot(&self, address: &str) -> Option<String> {
        let divert =
            self.diverts.iter().find(|divert| divert.exclusive && is_matched_by(address, &divert.address))?;
        Some(format!(
            "The exclusive divert {} takes messages from {address} before a tap sees them.",
            divert.name
        ))
    }

    /// How far the broker's clock is ahead of ours. The last figure is kept for as long as it may still be true.
    pub fn clock_skew(&self, last: TimeDelta) -> TimeDelta {
        let least = self.broker_time - self.answered_at;
        last.clamp(least, least.max(self.broker_time - self.asked_at))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn skew_moves_only_as_far_as_a_reading_proves() {
        let at = |millis| DateTime::from_timestamp_millis(millis).unwrap();
        let skew = |broker, last| {
            let survey = NodeSurvey {
                asked_at: at(1000),
                answered_at: at(1200),
                broker_time: at(broker),
                ..Default::default()
            };
            survey.clock_skew(TimeDelta::milliseconds(last)).num_milliseconds()
        };
        assert_eq!(
            [skew(1100, 0), skew(61_100, 0), skew(61_100, 60_000), skew(100, 0)],
            [0, 59_900, 60_000, -900]
        );
    }
}
