//! Works out from a tap's counters what it has lost, and up to when it is known to have lost nothing more.
//!
//! The counters are not read at one instant, and an open transaction looks like a loss. So a loss counts only once two
//! readings in a row show it.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Gap, RingReading, TapReading};

/// Copies that were made, and never stored. The messages themselves are not affected.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct TapLoss {
    /// The oldest, pushed out of a ring that held `ringSize`.
    pub overwritten: i64,
    /// At most this many of the newest, dropped at `ringBytes` or by a full broker. Sends that were rolled back count too.
    pub dropped: i64,
    /// They waited for longer than `ringSeconds`, or than their own expiry.
    pub expired: i64,
    /// At most this many AMQP messages that Core cannot express.
    pub unreadable: i64,
    /// Made after a restart or failover, before the ring was there again.
    pub unrouted: i64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum GapCause {
    /// The capture had begun, and the tap was not there yet.
    Starting,
    /// The address had appeared, and the tap was not there yet.
    NewAddress,
    /// A restart, failover or deletion took the ring or its divert. What the ring held is lost, and is not counted.
    Restart,
    /// Copies were lost, and counted.
    Loss,
    /// It is not being drained. If its ring lasts, the gap closes without a trace.
    NotDrained,
}

/// It is stored as JSON, so a field added later must have a default.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Ledger {
    /// Every copy that was made before this is stored, or lies in a gap.
    pub complete_until: DateTime<Utc>,
    /// Why no copies are being kept since then.
    pub interruption: Option<GapCause>,
    earlier: TapLoss,
    routed: i64,
    unrouted: i64,
    run: Option<Run>,
}

/// The life of one ring.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Run {
    ring: i64,
    routed_before: i64,
    /// Stored, though the broker gave up on them together with an unreadable one.
    salvaged: i64,
    confirmed: TapLoss,
    suspected: TapLoss,
    /// A moment, and how many copies had been added by then.
    mark: (DateTime<Utc>, i64),
}

impl TapLoss {
    pub fn total(&self) -> i64 {
        self.overwritten + self.dropped + self.expired + self.unreadable + self.unrouted
    }

    #[must_use]
    pub fn plus(self, other: Self) -> Self {
        self.zip(other, i64::saturating_add)
    }

    fn zip(self, other: Self, join: fn(i64, i64) -> i64) -> Self {
        Self {
            overwritten: join(self.overwritten, other.overwritten),
            dropped: join(self.dropped, other.dropped),
            expired: join(self.expired, other.expired),
            unreadable: join(self.unreadable, other.unreadable),
            unrouted: join(self.unrouted, other.unrouted),
        }
    }
}

impl Ledger {
    pub fn new(since: DateTime<Utc>, cause: GapCause) -> Self {
        Self {
            complete_until: since,
            interruption: Some(cause),
            earlier: TapLoss::default(),
            routed: 0,
            unrouted: 0,
            run: None,
        }
    }

    pub fn lost(&self) -> TapLoss {
        self.run.iter().fold(self.earlier, |lost, run| lost.plus(run.confirmed))
    }

    pub fn note_salvaged(&mut self, copies: i64) {
        self.run.iter_mut().for_each(|run| run.salvaged += copies);
    }

    pub fn has_copied(&self) -> bool {
        self.run.as_ref().is_some_and(|run| run.mark.1 > 0)
    }

    /// For a tap that is being removed, and so will not be read again.
    pub fn lost_at_most(&self) -> TapLoss {
        self.run.iter().fold(self.earlier, |lost, run| lost.plus(run.confirmed.zip(run.suspected, i64::max)))
    }

    /// `at` is no later than the reading. Gives the gap that it closes, or reveals.
    pub fn observe(&mut self, address: &str, reading: &TapReading, at: DateTime<Utc>) -> Option<Gap> {
        if reading.routed < self.routed || reading.unrouted < self.unrouted {
            (self.routed, self.unrouted) = (0, 0);
        }
        self.earlier.unrouted += reading.unrouted - self.unrouted;
        let is_same =
            |run: &Run| reading.ring.is_some_and(|ring| ring.id == run.ring && ring.added >= run.mark.1);
        let routed_before = std::mem::replace(&mut self.routed, reading.routed);
        self.unrouted = reading.unrouted;
        if let Some(ended) = self.run.take_if(|run| !is_same(run)) {
            self.earlier = self.earlier.plus(ended.confirmed);
            self.interruption.get_or_insert(GapCause::Restart);
        }
        if reading.source.is_none() {
            self.interruption.get_or_insert(GapCause::Restart);
        }
        let ring = reading.ring?;
        let run = self.run.get_or_insert_with(|| Run {
            ring: ring.id,
            routed_before,
            salvaged: 0,
            confirmed: TapLoss::default(),
            suspected: TapLoss::default(),
            mark: (at, 0),
        });
        let (has_lost, complete_until) = run.observe(&ring, reading.routed, at);
        let from = self.complete_until;
        let gap = |cause| Some(Gap { address: address.to_owned(), from, to: at, cause });
        if let Some(cause) = self.interruption.take_if(|_| reading.source.is_some()) {
            self.complete_until = at;
            return gap(cause);
        }
        if self.interruption.is_none() {
            self.complete_until = self.complete_until.max(complete_until.unwrap_or(from));
        }
        if has_lost { gap(GapCause::Loss) } else { None }
    }
}

impl Run {
    /// Gives whether a loss has just been confirmed, and a moment up to which all is accounted for.
    fn observe(
        &mut self,
        ring: &RingReading,
        routed: i64,
        at: DateTime<Utc>,
    ) -> (bool, Option<DateTime<Utc>>) {
        let seen = TapLoss {
            overwritten: ring.added - ring.held - ring.acknowledged - ring.expired - ring.killed,
            dropped: routed - self.routed_before - ring.added,
            expired: ring.expired,
            unreadable: ring.killed - self.salvaged,
            unrouted: 0,
        };
        let confirmed = self.confirmed.zip(seen.zip(self.suspected, i64::min), i64::max);
        let has_lost = std::mem::replace(&mut self.confirmed, confirmed) != confirmed;
        let is_in_doubt = confirmed.zip(seen, i64::max) != confirmed;
        self.suspected = seen;
        // A copy is acknowledged only once it is stored, so those that have left the ring are accounted for.
        let (marked_at, marked) = self.mark;
        if ring.added - ring.waiting() < marked {
            return (has_lost, None);
        }
        self.mark = (at, ring.added);
        (has_lost, Some(if ring.waiting() == 0 && !is_in_doubt { at } else { marked_at }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(second: i64) -> DateTime<Utc> {
        DateTime::from_timestamp(second, 0).unwrap()
    }

    fn reading(id: i64, [routed, added, held, acknowledged]: [i64; 4]) -> TapReading {
        let ring = RingReading { id, added, held, acknowledged, ..RingReading::default() };
        TapReading { source: Some("a".into()), has_address: true, routed, unrouted: 0, ring: Some(ring) }
    }

    fn observe(ledger: &mut Ledger, reading: &TapReading, second: i64) -> Option<(i64, i64, GapCause)> {
        ledger
            .observe("a", reading, at(second))
            .map(|gap| (gap.from.timestamp(), gap.to.timestamp(), gap.cause))
    }

    fn started() -> Ledger {
        let mut ledger = Ledger::new(at(0), GapCause::Starting);
        assert_eq!(observe(&mut ledger, &TapReading::default(), 1), None);
        assert_eq!(observe(&mut ledger, &reading(1, [0; 4]), 2), Some((0, 2, GapCause::Starting)));
        ledger
    }

    #[test]
    fn it_is_complete_only_up_to_what_has_been_drained() {
        let mut ledger = started();
        for (second, counts, until) in [
            (10, [9, 9, 9, 0], 2),
            (20, [20, 20, 15, 5], 2),
            (30, [30, 30, 2, 28], 10),
            (40, [30, 30, 0, 30], 40),
        ] {
            assert_eq!(observe(&mut ledger, &reading(1, counts), second), None);
            assert_eq!((ledger.complete_until, ledger.lost().total()), (at(until), 0));
        }
    }

    #[test]
    fn an_open_transaction_is_no_loss_but_a_lasting_difference_is() {
        let mut ledger = started();
        assert_eq!(observe(&mut ledger, &reading(1, [5, 0, 0, 0]), 10), None);
        assert_eq!(ledger.complete_until, at(2));
        assert_eq!(observe(&mut ledger, &reading(1, [5, 5, 0, 5]), 20), None);
        assert_eq!(observe(&mut ledger, &reading(1, [105, 100, 0, 70]), 30), None);
        assert_eq!(observe(&mut ledger, &reading(1, [105, 100, 0, 70]), 40), Some((20, 40, GapCause::Loss)));
        assert_eq!(ledger.lost(), TapLoss { overwritten: 30, dropped: 5, ..TapLoss::default() });
    }

    #[test]
    fn copies_that_were_stored_before_the_broker_gave_up_on_them_are_not_lost() {
        let (mut ledger, mut killed) = (started(), reading(1, [7, 7, 0, 0]));
        killed.ring.as_mut().unwrap().killed = 7;
        observe(&mut ledger, &killed, 10);
        ledger.note_salvaged(6);
        observe(&mut ledger, &killed, 20);
        assert_eq!(ledger.lost(), TapLoss { unreadable: 1, ..TapLoss::default() });
    }

    #[test]
    fn a_restart_is_a_gap_with_what_found_no_ring() {
        let mut ledger = started();
        observe(&mut ledger, &reading(1, [50, 50, 0, 50]), 10);
        assert_eq!(
            observe(&mut ledger, &TapReading { unrouted: 7, ring: None, ..reading(1, [0; 4]) }, 60),
            None
        );
        let again = TapReading { unrouted: 8, ..reading(2, [3, 3, 0, 3]) };
        assert_eq!(observe(&mut ledger, &again, 61), Some((10, 61, GapCause::Restart)));
        assert_eq!(observe(&mut ledger, &again, 70), None);
        assert_eq!(ledger.lost(), TapLoss { unrouted: 8, ..TapLoss::default() });
    }
}
