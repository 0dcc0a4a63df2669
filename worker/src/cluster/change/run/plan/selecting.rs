//! Which of a queue's messages a run can take by id, and why it leaves the rest.

use std::collections::HashSet;

use brokerdeck_model::change::LeftReason;
use brokerdeck_model::fault::Result;
use brokerdeck_model::message::{MessageAction, Pick, Tally};

use super::Planner;
use crate::cluster::change::selection::{Picked, Source};

impl Planner<'_> {
    /// In delivery order. What cannot be reached by id goes to the plan's leftovers.
    pub(super) async fn select(&mut self, source: &Source<'_>) -> Result<Vec<Picked>> {
        let pick = &self.request.pick;
        if let Pick::Ids(ids) = pick {
            let action = if self.deletes() { MessageAction::Delete } else { MessageAction::Retry };
            return source.find(ids, action, &mut self.node.plan).await;
        }
        let (tally, selector) = (source.tally(), pick.selector());
        let scan = source
            .matches(selector)
            .scan(self.room, usize::MAX, |_, row| row.has_id().then(|| Picked::from(row)))
            .await?;
        let mut picked = scan.found;
        // A consumer or an expiry shifts the pages, so that one may be listed twice.
        let mut seen = HashSet::new();
        picked.retain(|one| seen.insert(one.id));
        source.leave_in_flight(selector, &mut self.node.plan).await?;
        if selector.is_none() && self.reaches_scheduled(tally, picked.len()) {
            picked.extend(source.client.scheduled(&source.queue.key).await?.into_iter().map(Picked::from));
        } else if selector.is_none() {
            self.leave_scheduled(tally.scheduled);
        } else if tally.scheduled > 0 {
            self.node
                .plan
                .warn(format!("A run does not reach the scheduled messages of {}.", source.queue.key.name));
        }
        if scan.has_more {
            self.leave_excess(if selector.is_none() {
                (tally.ready - picked.len() as i64).max(1)
            } else {
                1
            });
        }
        Ok(picked)
    }

    /// What `select` would give for every message, from the queue's counters.
    pub(super) fn count_all(&mut self, source: &Source<'_>) -> usize {
        let tally = source.tally();
        let ready = (tally.ready as usize).min(self.room);
        source.leave_all_in_flight(&mut self.node.plan);
        self.leave_excess(tally.ready - ready as i64);
        if self.reaches_scheduled(tally, ready) {
            return ready + tally.scheduled as usize;
        }
        self.leave_scheduled(tally.scheduled);
        ready
    }

    fn reaches_scheduled(&self, tally: Tally, ready: usize) -> bool {
        self.deletes() && tally.scheduled > 0 && ready + tally.scheduled as usize <= self.room
    }

    fn leave_scheduled(&mut self, count: i64) {
        let detail = "A run cannot move a message before it is due. A permanent purge, or a move without a run, takes them.";
        self.node.plan.result.leave(count, LeftReason::Scheduled, detail);
    }

    fn leave_excess(&mut self, count: i64) {
        let detail = "At least these are past `safety.max-run-messages`. Start another run for them.";
        self.node.plan.result.leave(count, LeftReason::TooMany, detail);
    }
}
