//! Works losses out from the broker's counters, and from what a node holds when it comes back.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use chrono::{DateTime, Utc};

use super::evidence::{AddressPolicy, NodeEvidence, is_housekeeping};
use super::loss::{Loss, LossKind};
use crate::id::SourceId;
use crate::queue::{Grid, QueueKey, QueueReading, Scrape, Source};

const MAX_QUEUES_PER_RESTART: usize = 20;

/// The counters of one run of a broker, as far as they have been accounted for.
#[derive(Debug, Default)]
pub(super) struct Ledger {
    /// With when each had that value.
    marks: HashMap<(LossKind, String), (i64, DateTime<Utc>)>,
    counted_at: Option<DateTime<Utc>>,
}

impl Ledger {
    /// Goes on from an entry that an earlier owner made in this run.
    pub fn resume(&mut self, loss: &Loss) {
        self.marks
            .extend(loss.counter.map(|counter| ((loss.kind, loss.subject().to_owned()), (counter, loss.to))));
    }

    pub fn has_moved(&self, key: &QueueKey, reading: &QueueReading) -> bool {
        exits(reading).any(|(kind, counter)| {
            self.marks.get(&(kind, key.name.clone())).is_none_or(|(mark, _)| *mark != counter)
        })
    }

    /// `names` are all of the broker's addresses.
    pub fn count<'a>(
        &mut self,
        evidence: &NodeEvidence,
        names: &HashSet<String>,
        policy: &dyn Fn(&str) -> Option<&'a AddressPolicy>,
        grid: &Grid,
        source: SourceId,
    ) -> Vec<Loss> {
        let (setup, served) = (&evidence.setup, grid.addresses());
        let has_queue =
            |address: &Option<String>| address.as_deref().is_some_and(|address| served.contains(address));
        // What a counter holds when it is first seen dates from the last count, or from the broker's start.
        let unseen = (0, self.counted_at.or(setup.up_since).unwrap_or(setup.taken_at));
        let (mut earlier, mut losses) = (std::mem::take(&mut self.marks), Vec::new());
        // `verdict` is whether they are lost and whether that is an estimate, once both are known.
        let mut account = |kind,
                           address: &str,
                           queue: Option<&str>,
                           counter: Option<i64>,
                           verdict: Option<(bool, bool)>| {
            let key = (kind, queue.unwrap_or(address).to_owned());
            let (mark, from) = earlier.remove(&key).unwrap_or(unseen);
            let Some((counter, (is_lost, estimated))) =
                counter.zip(verdict.or((counter == Some(mark)).then_some((false, false))))
            else {
                self.marks.insert(key, (mark, from));
                return;
            };
            // A counter that fell was reset, or belongs to a new queue of that name.
            let count = if counter < mark { counter } else { counter - mark };
            losses.extend((is_lost && count > 0).then(|| Loss {
                kind,
                node_id: String::new(),
                node_name: String::new(),
                address: Some(address.to_owned()),
                queue: queue.map(str::to_owned),
                count,
                estimated,
                from,
                to: setup.taken_at,
                broker_started_at: Some(setup.started_at),
                counter: Some(counter),
            }));
            self.marks.insert(key, (counter, setup.taken_at));
        };

        for address in names.iter().filter(|name| !served.contains(name.as_str()) && !is_housekeeping(name)) {
            let is_kept = |policy: &AddressPolicy| {
                policy.dead_letters_unrouted && has_queue(&policy.dead_letter_address)
            };
            let counter = evidence.addresses.get(address).map(|state| state.unrouted_count);
            account(
                LossKind::Unrouted,
                address,
                None,
                counter,
                policy(address).map(|policy| (!is_kept(policy), false)),
            );
        }
        for (key, cell) in grid.cells(source).filter(|(key, _)| !is_housekeeping(&key.name)) {
            for (kind, counter) in exits(&cell.reading) {
                let verdict = policy(&key.address).map(|policy| {
                    let (target, creates_it) = match kind {
                        LossKind::Expired => (&policy.expiry_address, policy.creates_expiry_queues),
                        _ => (&policy.dead_letter_address, policy.creates_dead_letter_queues),
                    };
                    // The count of killed includes an operator's removals, and a target with no queue may have a divert.
                    (
                        !(has_queue(target) || (target.is_some() && creates_it)),
                        kind == LossKind::Killed || target.is_some(),
                    )
                });
                account(kind, &key.address, Some(&key.name), Some(counter), verdict);
            }
        }
        // An address that has a queue now keeps its count, which goes on if the queue is deleted.
        self.marks.extend(
            earlier
                .into_iter()
                .filter(|((kind, name), _)| *kind == LossKind::Unrouted && names.contains(name)),
        );
        self.counted_at = Some(setup.taken_at);
        losses
    }
}

fn exits(reading: &QueueReading) -> impl Iterator<Item = (LossKind, i64)> {
    let counters =
        [(LossKind::Expired, reading.messages_expired), (LossKind::Killed, reading.messages_killed)];
    counters.into_iter().filter(|(_, counter)| *counter > 0)
}

/// Compares the first `sweep` after a restart or a failover with what the node held `before`.
///
/// Consumers went on until it stopped, which may have been any time before it came back. What they could have taken
/// by `stopped_by` is not counted.
pub fn came_back_short(
    grid: &Grid,
    before: &Source,
    sweep: &Scrape,
    stopped_by: DateTime<Utc>,
    now: DateTime<Utc>,
) -> Vec<Loss> {
    let unseen_seconds = (stopped_by - before.read_at).as_seconds_f64().max(0.0);
    let loss = |key: Option<&QueueKey>, count| Loss {
        kind: LossKind::Restart,
        node_id: before.node_id.clone(),
        node_name: before.broker_name.clone(),
        address: key.map(|key| key.address.clone()),
        queue: key.map(|key| key.name.clone()),
        count,
        estimated: true,
        from: before.read_at,
        to: now,
        broker_started_at: None,
        counter: None,
    };
    let kept =
        grid.cells(before.id).filter(|(key, cell)| !cell.reading.temporary && !is_housekeeping(&key.name));
    let mut losses = Vec::from_iter(kept.filter_map(|(key, cell)| {
        let taken = match cell.rates {
            _ if cell.reading.consumer_count == 0 => 0,
            Some(rates) => (f64::from(rates.outgoing) * unseen_seconds).ceil() as i64,
            None => return None,
        };
        // The messages that a broker loads count as added.
        let back = sweep
            .queues
            .get(key)
            .map_or(0, |sample| sample.reading.messages_added.max(sample.reading.message_count));
        let missing = cell.reading.message_count.saturating_sub(taken).saturating_sub(back);
        (missing > 0).then(|| loss(Some(key), missing))
    }));
    losses.sort_by_key(|loss| Reverse(loss.count));
    let rest = losses.split_off(losses.len().min(MAX_QUEUES_PER_RESTART));
    losses.extend(
        rest.iter().map(|loss| loss.count).reduce(i64::saturating_add).map(|count| loss(None, count)),
    );
    losses
}
