//! When a replay may go on: only after all of its last step has been consumed.

use std::ops::Range;

use chrono::{DateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};

use super::{Counters, HaltReason, Lane, MAX_BATCH, RunDefinition, RunHalt};
use crate::message::Tally;
use crate::queue::QueueReading;
use crate::text::{count, grouped, span};

/// A consumer that is only reconnecting is back by then.
const CONSUMER_GRACE: TimeDelta = TimeDelta::seconds(5);

/// A step that is on its target.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Canary {
    /// Its place in the lane's selection.
    pub places: Range<usize>,
    pub sent: i64,
    /// The target's, before it was sent.
    pub before: Option<Counters>,
    /// Just before it was sent, by the broker's clock.
    #[serde(default)]
    pub sent_at: Option<DateTime<Utc>>,
    /// The fewest that were seen to remain, and when. A new owner starts its patience afresh.
    #[serde(skip)]
    fewest: Option<(i64, DateTime<Utc>)>,
    #[serde(skip)]
    was_clear: bool,
}

/// One look at the target.
#[derive(Debug, Clone, Copy, Default)]
pub struct CanaryLook {
    /// Of the step's messages, those that are ready, in flight or scheduled.
    pub remaining: i64,
    /// Those that are on a dead-letter or expiry queue again.
    pub returned: i64,
    /// The rise of its counters since the step was sent.
    pub rise: Option<Counters>,
    pub consumer_count: i64,
    /// No consumer was there throughout, so the cluster may have passed the step to another node.
    pub may_be_redistributed: bool,
}

/// How a step stood at the look that settled it.
struct Ending {
    remaining: i64,
    is_overdue: bool,
}

/// 1, 10, 100, and then the rest in batches.
pub(super) fn step_size(done: i64) -> usize {
    match done {
        ..1 => 1,
        1..11 => 10,
        11..111 => 100,
        _ => MAX_BATCH,
    }
}

/// Why a step must not be sent to this queue now.
pub fn obstacle(name: &str, node: &str, target: &QueueReading, max_backlog: u32) -> Option<RunHalt> {
    let backlog = Tally::of(target).ready;
    let (reason, detail) = if target.consumer_count == 0 {
        return Some(no_consumer(name, node));
    } else if target.paused {
        (HaltReason::BackedUp, format!("{name} is paused on {node}. Resume it, and replay again."))
    } else if backlog > i64::from(max_backlog) {
        let (backlog, most) = (count(backlog, "message"), grouped(max_backlog.into()));
        (
            HaltReason::BackedUp,
            format!(
                "{name} has {backlog} waiting on {node}, which is over {most}. Let it drain, and replay again."
            ),
        )
    } else {
        return None;
    };
    Some(RunHalt { reason, detail })
}

fn no_consumer(name: &str, node: &str) -> RunHalt {
    let detail = format!(
        "{name} has no consumer on {node}. Start one and replay again, or use a retry if its consumers are on another node."
    );
    RunHalt { reason: HaltReason::NoConsumer, detail }
}

impl Canary {
    pub fn new(
        places: Range<usize>,
        sent: i64,
        before: Option<Counters>,
        sent_at: Option<DateTime<Utc>>,
    ) -> Self {
        Self { places, sent, before, sent_at, fewest: None, was_clear: false }
    }

    /// Time in which it could not be looked at does not count against it.
    pub fn forgive(&mut self) {
        (self.fewest, self.was_clear) = (None, false);
    }

    /// Whether `Lane::judge` would end it. That does not depend on `may_be_redistributed`.
    pub fn is_settled_by(
        &self,
        look: CanaryLook,
        run: &RunDefinition,
        is_last: bool,
        now: DateTime<Utc>,
    ) -> bool {
        self.clone().observe(look, run, is_last, now).is_some()
    }

    fn observe(
        &mut self,
        look: CanaryLook,
        run: &RunDefinition,
        is_last: bool,
        now: DateTime<Utc>,
    ) -> Option<Ending> {
        let sent = self.sent;
        // A message that is between two states is in neither listing, but no counter has risen for it.
        let uncounted = look.rise.map_or(0, |rise| sent - rise.acknowledged - rise.failed);
        let remaining = look.remaining.max(uncounted).clamp(0, sent);
        if self.fewest.is_none_or(|(fewest, _)| remaining < fewest) {
            self.fewest = Some((remaining, now));
        }
        let wait = TimeDelta::seconds(run.wait_seconds.into());
        let patience = if look.consumer_count == 0 { wait.min(CONSUMER_GRACE) } else { wait };
        let is_overdue = remaining > 0 && self.fewest.is_some_and(|(_, since)| now - since >= patience);
        // A dead letter shows on its queue a moment after it has left the target, so it takes two looks.
        let is_clear = std::mem::replace(&mut self.was_clear, remaining == 0) && remaining == 0;
        (is_clear || is_overdue || (is_last && remaining > 0)).then_some(Ending { remaining, is_overdue })
    }
}

impl Lane {
    /// Ends the canary if this look settles it, and halts the lane unless all of it was consumed.
    pub fn judge(&mut self, look: CanaryLook, run: &RunDefinition, is_last: bool, now: DateTime<Utc>) {
        let Some(canary) = &mut self.canary else { return };
        let Some(Ending { remaining, is_overdue }) = canary.observe(look, run, is_last, now) else { return };
        let sent = canary.sent;
        let gone = sent - remaining;
        let unacknowledged = look.rise.map_or(0, |rise| gone - rise.acknowledged);
        let bounced = look.returned.max(unacknowledged).clamp(0, gone);
        self.canary = None;
        self.report.counts.bounced += bounced;
        let unfollowed = if look.may_be_redistributed { gone - bounced } else { 0 };
        self.report.counts.delivered += gone - bounced - unfollowed;
        let (name, node) = (self.report.target.clone().unwrap_or_default(), self.report.node_name.clone());
        if bounced > 0 {
            let share = format!("{} of {}", grouped(bounced), count(sent, "message"));
            let detail = match look.returned {
                0 => format!("{share} left {name} without being acknowledged."),
                _ => format!("{share} failed again on {name}. Mend its consumer, and replay again."),
            };
            self.halt(HaltReason::Bounced, detail);
        } else if unfollowed > 0 {
            let detail = format!(
                "No consumer stayed on {name} on {node}, so the cluster may have passed {} to another node, where a replay \
                 cannot follow. Replay again with a steady consumer, or use a retry.",
                count(unfollowed, "replayed message")
            );
            self.halt(HaltReason::NoConsumer, detail);
        } else if is_overdue && look.consumer_count == 0 {
            self.report.halt.get_or_insert(no_consumer(&name, &node));
        } else if is_overdue {
            let (left, waited) =
                (count(remaining, "replayed message"), span(TimeDelta::seconds(run.wait_seconds.into())));
            let detail = format!(
                "{name} still holds {left} on {node}, and consumed none of them in {waited}. Its consumer is slow, stuck or failing."
            );
            self.halt(HaltReason::BackedUp, detail);
        }
    }
}
