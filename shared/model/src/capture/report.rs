//! What the owner last saw of one capture on one node. It is stored as JSON, so a field added later must have a default.

use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{GapCause, Ledger, TapLoss};
use crate::fault::Fault;

const MAX_GAPS: usize = 100;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct NodeReport {
    pub node: String,
    pub node_name: String,
    /// When the broker last answered.
    pub looked_at: Option<DateTime<Utc>>,
    /// Why it did not, the last time.
    pub fault: Option<Fault>,
    pub clock_skew_millis: i64,
    pub taps: Vec<TapRecord>,
    /// Matching addresses past the most that a capture may tap.
    pub skipped_count: usize,
    /// Oldest first.
    pub gaps: Vec<Gap>,
    /// By taps that are gone.
    pub lost: TapLoss,
    /// The capture has ended, and nothing of it is left here.
    pub is_clean: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TapRecord {
    pub address: String,
    pub state: TapState,
    pub fault: Option<Fault>,
    pub blind_spot: Option<String>,
    pub waiting_count: i64,
    pub ledger: Ledger,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum TapState {
    Installing,
    /// It is whole, and is being drained.
    Capturing,
    /// It copies, and nothing drains it. Its ring keeps what fits.
    Stalled,
    /// It could not be installed, or would not be safe.
    Failed,
    Removing,
}

/// A stretch of time of which messages may be missing.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gap {
    pub address: String,
    pub from: DateTime<Utc>,
    pub to: DateTime<Utc>,
    pub cause: GapCause,
}

impl NodeReport {
    pub fn clock_skew(&self) -> TimeDelta {
        TimeDelta::try_milliseconds(self.clock_skew_millis).unwrap_or_default()
    }

    /// The record of the tap on this address, which is made if there is none.
    pub fn tap(&mut self, address: &str, capture_start: DateTime<Utc>) -> &mut TapRecord {
        let index = self.taps.iter().position(|tap| tap.address == address).unwrap_or_else(|| {
            let ledger = match self.looked_at {
                Some(last) => Ledger::new(last, GapCause::NewAddress),
                None => Ledger::new(capture_start, GapCause::Starting),
            };
            let (address, state) = (address.to_owned(), TapState::Installing);
            self.taps.push(TapRecord {
                address,
                state,
                fault: None,
                blind_spot: None,
                waiting_count: 0,
                ledger,
            });
            self.taps.len() - 1
        });
        &mut self.taps[index]
    }

    /// Drops the record of a tap that is gone, and keeps what it missed.
    pub fn forget(&mut self, address: &str, end: DateTime<Utc>) {
        let Some(tap) = self.taps.extract_if(.., |tap| tap.address == address).next() else { return };
        self.lost = self.lost.plus(tap.ledger.lost_at_most());
        let cause = tap.ledger.interruption.or((tap.waiting_count > 0).then_some(GapCause::NotDrained));
        if let Some(cause) = cause.filter(|_| tap.ledger.complete_until < end) {
            self.add_gap(Gap { address: tap.address, from: tap.ledger.complete_until, to: end, cause });
        }
    }

    pub fn add_gap(&mut self, gap: Gap) {
        let goes_on = |known: &&mut Gap| {
            (&known.address, known.cause) == (&gap.address, gap.cause) && known.to >= gap.from
        };
        match self.gaps.iter_mut().rev().find(goes_on) {
            Some(known) => known.to = gap.to,
            None => self.gaps.push(gap),
        }
        // Merging claims less than was seen, which forgetting would not.
        if self.gaps.len() > MAX_GAPS {
            let oldest = self.gaps.remove(0);
            let next = &mut self.gaps[0];
            (next.from, next.to) = (next.from.min(oldest.from), next.to.max(oldest.to));
            if next.address != oldest.address {
                next.address = "#".into();
            }
        }
    }
}
