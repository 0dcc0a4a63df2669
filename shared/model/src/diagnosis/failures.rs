//! What one node's queues have lately given up on. Such a queue may be empty at every reading, so only its counters tell.

use std::collections::{HashMap, VecDeque};

use chrono::{DateTime, Utc};

use super::evidence::{AddressPolicy, is_housekeeping};
use crate::id::SourceId;
use crate::queue::{Grid, QueueKey};

/// How many rounds of evidence a failure is remembered for.
const ROUNDS: usize = 10;

#[derive(Debug, Default)]
pub(super) struct Failures {
    rounds: usize,
    /// Only queues that have ever failed a message.
    queues: HashMap<QueueKey, History>,
}

#[derive(Debug)]
struct History {
    last: Counts,
    read_at: DateTime<Utc>,
    /// Each round's increase, with when it began. Empty while none has a failure.
    steps: VecDeque<(DateTime<Utc>, Counts)>,
}

#[derive(Debug, Clone, Copy, Default)]
struct Counts {
    killed: i64,
    acknowledged: i64,
    /// What its dead-letter address received, from any queue.
    buried: i64,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Spell {
    pub since: DateTime<Utc>,
    pub failed: i64,
    pub acknowledged: i64,
    /// In how many rounds some failed.
    pub rounds: usize,
}

impl Failures {
    pub fn observe<'a>(
        &mut self,
        policy: &dyn Fn(&str) -> Option<&'a AddressPolicy>,
        grid: &Grid,
        source: SourceId,
        now: DateTime<Utc>,
    ) {
        let failing = Vec::from_iter(grid.cells(source).filter_map(|(key, cell)| {
            let graveyard = (cell.reading.messages_killed > 0 && !is_housekeeping(&key.name))
                .then(|| policy(&key.address)?.dead_letter_address.as_deref())??;
            Some((key, cell.reading, graveyard))
        }));
        let mut buried = HashMap::<_, i64>::from_iter(failing.iter().map(|(.., graveyard)| (*graveyard, 0)));
        for (key, cell) in grid.cells(source) {
            if let Some(total) = buried.get_mut(key.address.as_str()) {
                *total = total.saturating_add(cell.reading.messages_added);
            }
        }
        let mut earlier = std::mem::take(&mut self.queues);
        for (key, reading, graveyard) in failing {
            let counts = Counts {
                killed: reading.messages_killed,
                acknowledged: reading.messages_acknowledged,
                buried: buried.get(graveyard).copied().unwrap_or(0),
            };
            let steps = earlier.remove(key).map(|history| history.steps_up_to(counts)).unwrap_or_default();
            self.queues.insert(key.clone(), History { last: counts, read_at: now, steps });
        }
        self.rounds = self.rounds.saturating_add(1);
    }

    /// It has watched for long enough that no spell means that a queue is well.
    pub fn is_settled(&self) -> bool {
        self.rounds > ROUNDS
    }

    pub fn spells(&self) -> impl Iterator<Item = (&QueueKey, Spell)> {
        self.queues.iter().filter_map(|(key, history)| Some((key, history.spell()?)))
    }
}

impl History {
    fn steps_up_to(mut self, now: Counts) -> VecDeque<(DateTime<Utc>, Counts)> {
        // A counter that fell was reset.
        let rise = |figure: fn(&Counts) -> i64| figure(&now).saturating_sub(figure(&self.last)).max(0);
        let step = Counts {
            killed: rise(|counts| counts.killed),
            acknowledged: rise(|counts| counts.acknowledged),
            buried: rise(|counts| counts.buried),
        };
        self.steps.push_back((self.read_at, step));
        while self.steps.len() > ROUNDS || self.steps.front().is_some_and(|(_, step)| step.killed == 0) {
            self.steps.pop_front();
        }
        self.steps
    }

    fn spell(&self) -> Option<Spell> {
        let sum = |figure: fn(&Counts) -> i64| {
            self.steps.iter().map(|(_, step)| figure(step)).fold(0, i64::saturating_add)
        };
        Some(Spell {
            since: self.steps.front()?.0,
            // The broker's count of killed includes an operator's removals, which reach no dead-letter queue.
            failed: sum(|step| step.killed).min(sum(|step| step.buried)),
            acknowledged: sum(|step| step.acknowledged),
            rounds: self.steps.iter().filter(|(_, step)| step.killed > 0).count(),
        })
    }
}
