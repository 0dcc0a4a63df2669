//! When a message reached its broker, by our clock.
//!
//! A copy that waited in a ring must not be timed by when it was drained. The ring's age limit helps: the broker sets each
//! copy to expire exactly that long after it was made, unless the message itself expires sooner.

use chrono::{DateTime, TimeDelta, Utc};

/// How far a sender's clock is trusted, at most.
const MAX_SLACK: TimeDelta = TimeDelta::seconds(30);

#[derive(Debug, Clone, Copy)]
pub struct Receipt {
    pub received_at: DateTime<Utc>,
    /// When the drain last had nothing to take.
    pub idle_at: Option<DateTime<Utc>>,
    pub clock_skew: TimeDelta,
    pub ring_age: TimeDelta,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Arrival {
    pub at: DateTime<Utc>,
    /// It is from the broker's clock, and not an estimate.
    pub is_exact: bool,
    /// The message's own, as it has it.
    pub expires_at: Option<DateTime<Utc>>,
}

impl Receipt {
    /// `ingress` is there if the source address has `enable-ingress-timestamp`.
    pub fn arrival(
        &self,
        sent_at: Option<DateTime<Utc>>,
        expiry: Option<DateTime<Utc>>,
        ingress: Option<DateTime<Utc>>,
    ) -> Arrival {
        let ours = |broker_time: DateTime<Utc>| (broker_time - self.clock_skew).min(self.received_at);
        let earliest = [sent_at, self.idle_at]
            .into_iter()
            .flatten()
            .min()
            .unwrap_or(self.received_at - self.ring_age / 2);
        let slack = (self.ring_age / 10).min(MAX_SLACK);
        let copied_at =
            expiry.map(|expiry| ours(expiry - self.ring_age)).filter(|at| *at >= earliest - slack);
        let exact = ingress.map(ours).or(copied_at);
        let estimate = sent_at.max(self.idle_at).map_or(self.received_at, |at| at.min(self.received_at));
        Arrival {
            at: exact.unwrap_or(estimate),
            is_exact: exact.is_some(),
            expires_at: expiry.filter(|_| copied_at.is_none()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn arrival(idle: Option<i64>, skew: i64, sent: i64, expiry: i64) -> (i64, bool, Option<i64>) {
        let at = |second| DateTime::from_timestamp(second, 0);
        let receipt = Receipt {
            received_at: at(10_000).unwrap(),
            idle_at: idle.and_then(at),
            clock_skew: TimeDelta::seconds(skew),
            ring_age: TimeDelta::seconds(3600),
        };
        let arrival = receipt.arrival(at(sent), at(expiry), None);
        (arrival.at.timestamp(), arrival.is_exact, arrival.expires_at.map(|at| at.timestamp()))
    }

    #[test]
    fn a_copy_that_waited_is_timed_by_the_brokers_clock_less_its_skew() {
        assert_eq!(arrival(None, 0, 9000, 9001 + 3600), (9001, true, None));
        assert_eq!(arrival(None, 120, 9000, 9121 + 3600), (9001, true, None));
        assert_eq!(arrival(None, -120, 9000, 8881 + 3600), (9001, true, None));
    }

    #[test]
    fn a_message_with_its_own_expiry_keeps_it_and_is_timed_by_what_is_plausible() {
        assert_eq!(arrival(None, 0, 9000, 9030), (9000, false, Some(9030)));
        assert_eq!(
            arrival(Some(10_000), 0, 9000, 9030),
            (10_000, false, Some(9030)),
            "a slow sender's clock"
        );
        assert_eq!(arrival(Some(9990), 0, 10_500, 10_530), (10_000, false, Some(10_530)), "a fast one");
    }
}
