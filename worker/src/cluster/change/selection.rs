//! Finds out which of a queue's messages a request selects, and which of those are out of its reach.

use std::collections::{BTreeSet, HashSet};

use brokerdeck_jolokia::{BrokerClient, ListedMessage, Matches, Survey};
use brokerdeck_model::change::hazard::{FoundAddress, FoundQueue, HeapRisk, filtering_fills_heap};
use brokerdeck_model::change::{LeftReason, NodePlan, Precision};
use brokerdeck_model::fault::{Fault, Result};
use brokerdeck_model::message::{MessageAction, OriginNotes, Pick, Selector, Tally};
use brokerdeck_model::text::grouped;

use crate::cluster::OwnedCluster;
use crate::cluster::origins::Provenance;

/// Each costs the broker a look at its settings.
const MAX_ORIGIN_ADDRESSES: usize = 1000;
const IN_FLIGHT: &str =
    "Consumers hold them unacknowledged. They return to the queue if those consumers close.";

/// The queue that messages are taken from.
pub(super) struct Source<'a> {
    pub cluster: &'a OwnedCluster,
    pub node: &'a str,
    pub client: &'a BrokerClient,
    pub queue: &'a FoundQueue,
    pub survey: &'a Survey,
    pub budget: usize,
}

/// A selected message.
pub(super) struct Picked {
    pub id: i64,
    pub mark: i64,
    pub past: Provenance,
}

impl From<ListedMessage> for Picked {
    fn from(row: ListedMessage) -> Self {
        Self { id: row.id, mark: row.mark(), past: Provenance::of(&row.message) }
    }
}

impl Source<'_> {
    pub fn address(&self) -> &FoundAddress {
        self.survey.address(&self.queue.key.address)
    }

    pub fn tally(&self) -> Tally {
        Tally::of(&self.queue.properties.reading)
    }

    pub fn matches<'a>(&'a self, selector: Option<&'a Selector>) -> Matches<'a> {
        self.client.matches(self.queue, &self.address().settings, selector)
    }

    /// How many a filter, or none, selects. Sets the plan's precision and leftovers.
    pub async fn count(
        &self,
        selector: Option<&Selector>,
        action: MessageAction,
        plan: &mut NodePlan,
    ) -> Result<i64> {
        let tally = self.tally();
        let mut ready = tally.ready;
        if selector.is_some() {
            let counted = self.matches(selector).count(ready as usize, self.budget).await?;
            ready = counted.unwrap_or(self.budget) as i64;
            plan.precision = if counted.is_some() { Precision::Exact } else { Precision::MoreThan };
        }
        self.leave_in_flight(selector, plan).await?;
        if action == MessageAction::Expire {
            let scheduled = if selector.is_none() { tally.scheduled } else { 0 };
            plan.result.leave(
                scheduled,
                LeftReason::Scheduled,
                "The broker cannot expire a message before it is due.",
            );
            return Ok(ready);
        }
        Ok(ready + self.scheduled_in_reach(selector, plan))
    }

    pub async fn leave_in_flight(&self, selector: Option<&Selector>, plan: &mut NodePlan) -> Result<()> {
        let in_flight = match (self.tally().in_flight, selector) {
            (1.., Some(selector)) => self.client.count_in_flight(&self.queue.key, selector).await?,
            (all, _) => all,
        };
        plan.result.leave(in_flight, LeftReason::InFlight, IN_FLIGHT);
        Ok(())
    }

    pub fn leave_all_in_flight(&self, plan: &mut NodePlan) {
        plan.result.leave(self.tally().in_flight, LeftReason::InFlight, IN_FLIGHT);
    }

    /// A filter reaches scheduled messages, but the broker cannot test them beforehand.
    pub fn scheduled_in_reach(&self, selector: Option<&Selector>, plan: &mut NodePlan) -> i64 {
        let scheduled = self.tally().scheduled;
        if scheduled > 0 && selector.is_some() {
            plan.precision = plan.precision.max(Precision::AtMost);
        }
        scheduled
    }

    /// Those that the action can reach. The rest go to the plan's leftovers.
    pub async fn find(&self, ids: &[i64], action: MessageAction, plan: &mut NodePlan) -> Result<Vec<Picked>> {
        let (mut missing, tally, key) =
            (HashSet::<i64>::from_iter(ids.iter().copied()), self.tally(), &self.queue.key);
        let scan = self
            .matches(None)
            .scan(self.budget, ids.len(), |_, row| missing.contains(&row.id).then(|| row.into()))
            .await?;
        let mut picked: Vec<Picked> = scan.found;
        picked.retain(|message| missing.remove(&message.id));
        let is_worth_listing = |held: i64, missing: &HashSet<i64>| {
            !missing.is_empty() && (1..=self.budget as i64).contains(&held)
        };
        if is_worth_listing(tally.in_flight, &missing) {
            let held = self.client.in_flight(key).await?.into_iter().filter(|row| missing.remove(&row.id));
            plan.result.leave(held.count() as i64, LeftReason::InFlight, IN_FLIGHT);
        }
        if is_worth_listing(tally.scheduled, &missing) {
            let held = self.client.scheduled(key).await?.into_iter().filter(|row| missing.remove(&row.id));
            if matches!(action, MessageAction::Delete | MessageAction::Purge) {
                picked.extend(held.map(Picked::from));
            } else {
                plan.result.leave(
                    held.count() as i64,
                    LeftReason::Scheduled,
                    "The broker can only delete a scheduled message by its id.",
                );
            }
        }
        if !scan.has_more {
            plan.result.leave(
                missing.len() as i64,
                LeftReason::NotFound,
                "They are no longer on the queue, or never were.",
            );
        } else if action == MessageAction::Retry {
            let detail = format!(
                "They are not among the first {} messages. Select them with a filter.",
                grouped(self.budget as i64)
            );
            plan.result.leave(missing.len() as i64, LeftReason::NotFound, detail);
        } else if !missing.is_empty() {
            plan.precision = Precision::AtMost;
            picked.extend(missing.into_iter().map(|id| Picked { id, mark: 0, past: Provenance::default() }));
        }
        if self.address().paging && !picked.is_empty() {
            plan.warn(format!(
                "{} is paging, and by id the broker may reach only the messages in its memory.",
                key.name
            ));
        }
        Ok(picked)
    }

    pub async fn recall_origins(&self, picked: &mut [Picked]) -> Result<()> {
        self.cluster
            .recall_origins(self.node, &self.queue.key.name, picked.iter_mut().map(|one| &mut one.past))
            .await
    }

    /// The origins that a move must keep. Any other message comes from wherever it was last.
    pub async fn dead_letter_origins(&self, picked: &[Picked]) -> Result<Option<OriginNotes>> {
        let key = &self.queue.key;
        let addresses = BTreeSet::from_iter(picked.iter().filter_map(|one| Some(&*one.past.home()?.address)));
        if addresses.is_empty() {
            return Ok(None);
        }
        let addresses = Vec::from_iter(addresses.into_iter().take(MAX_ORIGIN_ADDRESSES));
        let failed =
            HashSet::<&str>::from_iter(self.client.addresses_that_fail_to(&key.address, &addresses).await?);
        let dead_letters = picked.iter().filter_map(|one| {
            let home =
                one.past.home().filter(|home| one.past.recorded.is_some() || failed.contains(&*home.address));
            Some((one.id, home?))
        });
        Ok(OriginNotes::new(self.node, &key.name, dead_letters))
    }

    /// Whether any of the selected messages records where it came from.
    pub async fn has_origins(&self, pick: &Pick) -> Result<bool> {
        // Finding that none does takes a walk of the whole queue, so a deep one is only sampled.
        if self.tally().ready > self.budget as i64 {
            return Ok(self
                .matches(pick.selector())
                .range(0..100)
                .await?
                .iter()
                .any(|row| row.message.origin.is_some()));
        }
        self.has_any(pick, "_AMQ_ORIG_QUEUE IS NOT NULL".into()).await
    }

    /// An expiry queue that the broker creates takes only messages that carry the source's own address.
    pub async fn check_created_expiry(&self, pick: &Pick, expiry: &FoundAddress) -> Result<()> {
        let (address, takes_all) =
            (self.address(), expiry.queues.iter().any(|queue| queue.properties.filter.is_none()));
        if !takes_all
            && self.has_any(pick, format!("AMQAddress <> {}", Selector::literal(&address.name))).await?
        {
            let detail = format!(
                "Some messages were sent to another address than {}, so its expiry queue would not take them.",
                address.name
            );
            return Err(Fault::unsafe_change(detail).advise("Move them to a queue, or delete them, instead."));
        }
        Ok(())
    }

    async fn has_any(&self, pick: &Pick, condition: String) -> Result<bool> {
        let selector = Selector::own(condition).within(pick.selector());
        Ok(!self.matches(Some(&selector)).range(0..1).await?.is_empty())
    }

    /// For a filtered pass that is sure to take `selected` messages.
    pub fn check_heap(&self, selected: i64, plan: &mut NodePlan) -> Result<()> {
        match filtering_fills_heap(self.queue, self.address(), &self.survey.room, selected) {
            Some(HeapRisk::Refuse(why)) => {
                return Err(Fault::unsafe_change(why).advise(
                    "Move or purge all of its messages, which loads none, or wait until it is shorter.",
                ));
            }
            Some(HeapRisk::Warn(why)) => plan.warn(why),
            None => {}
        }
        Ok(())
    }
}
