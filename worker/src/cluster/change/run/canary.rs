//! Looks for a replayed step on its target, and on the queues that take what fails there.
//!
//! The broker's counters mix it with all other traffic, so the messages themselves are looked for.

use std::collections::HashSet;

use brokerdeck_jolokia::{BrokerClient, Survey};
use brokerdeck_model::change::hazard::FoundQueue;
use brokerdeck_model::fault::Result;
use brokerdeck_model::message::{Selector, Tally};
use brokerdeck_model::run::{CanaryLook, HaltReason, Lane, LaneAction, RunDefinition, Selection};
use chrono::Utc;

use super::batch::{counters, survey_node};

const MAX_EXIT_QUEUES: usize = 5;

struct Step<'a> {
    client: &'a BrokerClient,
    target: &'a FoundQueue,
    ids: &'a [i64],
    budget: usize,
}

/// With `is_last`, what has not been consumed yet is not waited for.
pub(super) async fn look(
    client: &BrokerClient,
    lane: &mut Lane,
    selection: &Selection,
    run: &RunDefinition,
    budget: usize,
    is_last: bool,
) -> Result<()> {
    let (Some(canary), LaneAction::Take { target: Some(key), .. }) =
        (lane.canary.clone(), lane.action.clone())
    else {
        return Ok(());
    };
    let survey = survey_node(client, &lane.report.node, &[&key.address]).await?;
    let Some(target) = survey.queue(&key) else {
        lane.canary = None;
        lane.halt(
            HaltReason::UnsafeTarget,
            format!("{}: There is no queue {} any more.", lane.report.node_name, key.name),
        );
        return Ok(());
    };
    let step =
        Step { client, target, ids: selection.ids.get(canary.places.clone()).unwrap_or_default(), budget };
    let rise = counters(&survey, &key).zip(canary.before).and_then(|(now, before)| now.since(before));
    let returned = match rise.map(|rise| rise.failed) {
        Some(0) => 0,
        failed => {
            let marks = HashSet::from_iter(selection.marks.get(canary.places.clone()).unwrap_or_default());
            let newest = selection.ids.iter().copied().max().unwrap_or(0);
            step.returned(&marks, newest).await?.or(failed).unwrap_or(0)
        }
    };
    let reading = &target.properties.reading;
    let remaining = step.remaining(&lane.source.name, &survey).await?;
    lane.report.target_depth = Some(reading.message_count);
    let address = survey.address(&key.address);
    let can_leave = address.settings.redistributes && address.reached_queue_count > address.queues.len();
    let mut look = CanaryLook {
        remaining,
        returned,
        rise,
        consumer_count: reading.consumer_count,
        may_be_redistributed: false,
    };
    let now = Utc::now();
    // It costs a call, and only the verdict needs it.
    if let Some(sent_at) = canary.sent_at
        && can_leave
        && remaining < canary.sent
        && canary.is_settled_by(look, run, is_last, now)
    {
        look.may_be_redistributed = !client.has_consumer_since(&key, sent_at).await?;
    }
    lane.judge(look, run, is_last, now);
    Ok(())
}

impl Step<'_> {
    async fn remaining(&self, source: &str, survey: &Survey) -> Result<i64> {
        let (key, tally) = (&self.target.key, Tally::of(&self.target.properties.reading));
        let (low, high) = (self.ids.iter().min().unwrap_or(&0), self.ids.iter().max().unwrap_or(&0));
        let range = Selector::own(format!("_AMQ_ORIG_MESSAGE_ID BETWEEN {low} AND {high}"));
        let (selector, mut remaining) = (Selector::from_queue(source).within(Some(&range)), 0);
        if tally.ready > 0 {
            let matches =
                self.client.matches(self.target, &survey.address(&key.address).settings, Some(&selector));
            remaining += matches.scan(self.ids.len(), usize::MAX, |_, _| Some(())).await?.found.len() as i64;
        }
        if tally.in_flight > 0 {
            remaining += self.client.count_in_flight(key, &selector).await?;
        }
        // A message that waits to be redelivered is scheduled. The broker lists those only whole.
        if tally.scheduled > self.budget as i64 {
            remaining += tally.scheduled;
        } else if tally.scheduled > 0 {
            let scheduled = self.client.scheduled(key).await?.into_iter();
            remaining += scheduled
                .filter(|row| row.message.former_id().is_some_and(|id| self.ids.contains(&id)))
                .count() as i64;
        }
        Ok(remaining)
    }

    /// `None` if they might have gone where they cannot be seen. Ids only rise, so theirs on the target were above `newest`.
    async fn returned(&self, marks: &HashSet<&i64>, newest: i64) -> Result<Option<i64>> {
        let (key, properties) = (&self.target.key, &self.target.properties);
        let mut exits = Vec::from_iter(
            [&properties.dead_letter_address, &properties.expiry_address]
                .into_iter()
                .flatten()
                .map(String::as_str),
        );
        exits.dedup();
        let survey = self.client.survey(&exits).await?;
        // A queue that the broker makes for one address's dead letters has that address in its filter.
        let may_take = |queue: &&FoundQueue| {
            queue.properties.filter.as_ref().is_none_or(|filter| filter.contains(&key.address))
        };
        let queues =
            Vec::from_iter(exits.iter().flat_map(|exit| &survey.address(exit).queues).filter(may_take));
        let is_consumed = |queue: &&FoundQueue| queue.properties.reading.consumer_count > 0;
        let has_dead_letter_queue =
            queues.iter().any(|queue| properties.dead_letter_address.as_ref() == Some(&queue.key.address));
        if !has_dead_letter_queue || queues.len() > MAX_EXIT_QUEUES || queues.iter().any(is_consumed) {
            return Ok(None);
        }
        let newer = Selector::own(format!("_AMQ_ORIG_MESSAGE_ID > {newest}"));
        let (selector, mut returned) = (Selector::from_queue(&key.name).within(Some(&newer)), HashSet::new());
        for queue in queues.into_iter().filter(|queue| queue.properties.reading.message_count > 0) {
            let matches =
                self.client.matches(queue, &survey.address(&queue.key.address).settings, Some(&selector));
            let ours = |_, row: brokerdeck_jolokia::ListedMessage| {
                marks.contains(&row.mark()).then(|| row.message.former_id())
            };
            let scan = matches.scan(self.budget, usize::MAX, ours).await?;
            if scan.has_more {
                return Ok(None);
            }
            returned.extend(scan.found);
        }
        Ok(Some(returned.len() as i64))
    }
}
