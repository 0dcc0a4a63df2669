//! Rates from a queue's counters. Where the counters cannot be trusted the rate is unknown, not zero.

use std::time::Duration;

use super::QueueReading;

/// Messages a second.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Rates {
    pub incoming: f32,
    pub outgoing: f32,
}

impl Rates {
    pub const IDLE: Self = Self { incoming: 0.0, outgoing: 0.0 };

    /// `elapsed` is `None` when the readings are not known to be from one run of the broker.
    pub fn between(
        previous: Option<&QueueReading>,
        current: &QueueReading,
        elapsed: Option<Duration>,
    ) -> Option<Self> {
        // Counters that stand still, or at zero, mean no traffic over any interval.
        let counters = |reading: &QueueReading| (reading.messages_added, reading.messages_left());
        let (added, left) = counters(current);
        let (added_before, left_before) = previous.map_or((0, 0), counters);
        if (added, left) == (added_before, left_before) {
            return Some(Self::IDLE);
        }
        let seconds = previous.and(elapsed).filter(|elapsed| !elapsed.is_zero())?.as_secs_f64();
        let per_second = |now: i64, before: i64| {
            let delta = now.checked_sub(before).filter(|delta| *delta >= 0)?;
            Some(rounded(delta as f64 / seconds))
        };
        Some(Self { incoming: per_second(added, added_before)?, outgoing: per_second(left, left_before)? })
    }

    pub fn plus(self, other: Self) -> Self {
        let sum = |ours: f32, theirs: f32| rounded(f64::from(ours) + f64::from(theirs));
        Self { incoming: sum(self.incoming, other.incoming), outgoing: sum(self.outgoing, other.outgoing) }
    }
}

/// Three decimals still show one message in a sweep's interval.
fn rounded(rate: f64) -> f32 {
    ((rate * 1000.0).round() / 1000.0) as f32
}

impl QueueReading {
    fn messages_left(&self) -> i64 {
        self.messages_acknowledged.saturating_add(self.messages_expired).saturating_add(self.messages_killed)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::fixtures::seeded;

    const TEN_SECONDS: Option<Duration> = Some(Duration::from_secs(10));

    fn counted(messages_added: i64, messages_acknowledged: i64) -> QueueReading {
        QueueReading { messages_added, messages_acknowledged, ..QueueReading::default() }
    }

    #[test]
    fn every_way_of_leaving_counts_as_outgoing() {
        let now = QueueReading { messages_expired: 3, messages_killed: 2, ..counted(150, 30) };
        let rates = Rates::between(Some(&counted(100, 10)), &now, TEN_SECONDS);
        assert_eq!(rates, Some(Rates { incoming: 5.0, outgoing: 2.5 }));
    }

    #[test]
    fn a_first_reading_a_restart_and_a_reset_are_unknown() {
        assert_eq!(Rates::between(None, &counted(5, 0), TEN_SECONDS), None);
        assert_eq!(Rates::between(Some(&counted(1, 0)), &counted(9000, 0), None), None);
        assert_eq!(Rates::between(Some(&counted(100, 50)), &counted(120, 2), TEN_SECONDS), None);
    }

    #[test]
    fn a_sum_has_no_rounding_noise() {
        let rates = |rate| Rates { incoming: rate, outgoing: rate };
        assert_eq!(rates(0.1).plus(rates(0.6)), rates(0.7));
    }

    #[test]
    fn still_counters_are_idle_whatever_the_interval() {
        assert_eq!(Rates::between(None, &counted(0, 0), None), Some(Rates::IDLE));
        assert_eq!(Rates::between(Some(&counted(7, 2)), &counted(7, 2), None), Some(Rates::IDLE));
    }

    proptest! {
        #![proptest_config(seeded())]
        #[test]
        fn a_rate_is_never_negative_or_infinite(counts: [i64; 4], millis in 0..100_000u64) {
            let (before, now) = (counted(counts[0], counts[1]), counted(counts[2], counts[3]));
            if let Some(rates) = Rates::between(Some(&before), &now, Some(Duration::from_millis(millis))) {
                prop_assert!([rates.incoming, rates.outgoing].iter().all(|rate| rate.is_finite() && *rate >= 0.0));
            }
        }
    }
}
