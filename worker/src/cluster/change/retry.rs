//! Plans a retry on one node, as a move of each origin's messages straight to that queue.
//!
//! The broker's own retry counts what it skipped, routes some messages afresh to sibling queues or to
//! none, and before 2.50 has no filter and walks the whole queue for each id.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};

use brokerdeck_model::change::hazard::{FoundQueue, Load, is_wildcard, moving_loses};
use brokerdeck_model::change::{Arrival, LeftReason, NodePlan, Precision, Transfer, Way};
use brokerdeck_model::fault::Result;
use brokerdeck_model::message::{MessageAction, Pick, Selector};
use brokerdeck_model::run::MAX_BATCH;

use super::selection::{Picked, Source};

/// Each origin costs the broker a pass over the queue.
const MAX_ORIGINS: usize = 100;
/// With more origins than this, one list of all names is cheaper than looking for each.
const MAX_LOOKUPS: usize = 20;
const MAX_BROKER_RETRIES: usize = 1000;

struct Group {
    queue: String,
    ids: Vec<i64>,
}

pub(super) async fn plan(source: &Source<'_>, pick: &Pick, plan: &mut NodePlan) -> Result<()> {
    let mut picked = select(source, pick, plan).await?;
    source.recall_origins(&mut picked).await?;
    // A selector knows only the origin that the broker gives.
    let by_selector = !matches!(pick, Pick::Ids(_)) && picked.iter().all(|one| one.past.recorded.is_none());
    route(source, picked, by_selector.then_some(pick), false, plan).await.map(drop)
}

/// Adds a transfer for each origin: by a selector within `pick`, or else by ids. Gives the origins' queues.
///
/// With `is_stepwise`, a target needs room for only one batch at a time.
pub(super) async fn route(
    source: &Source<'_>,
    picked: Vec<Picked>,
    pick: Option<&Pick>,
    is_stepwise: bool,
    plan: &mut NodePlan,
) -> Result<Vec<FoundQueue>> {
    let relocated =
        HashSet::<i64>::from_iter(picked.iter().filter(|one| one.past.recorded.is_some()).map(|one| one.id));
    let groups = group(source, picked, plan).await?;
    let targets =
        source.client.find_queues(&Vec::from_iter(groups.iter().map(|group| group.queue.as_str()))).await?;
    let survey = source
        .client
        .survey(&Vec::from_iter(targets.iter().map(|target| target.key.address.as_str())))
        .await?;

    let (mut total, mut first_pass, mut broker_retries) = (0, None, MAX_BROKER_RETRIES);
    // Subscriptions of one address fill it together.
    let mut loads = HashMap::<&str, Load>::new();
    for Group { queue, mut ids } in groups {
        let count = ids.len() as i64;
        let Some(target) = targets.iter().find(|target| target.key.name == queue) else {
            leave_gone(&queue, count, plan);
            continue;
        };
        let own = if plan.precision == Precision::MoreThan {
            Load::of(source.queue)
        } else {
            Load::at_most(source.queue, if is_stepwise { count.min(MAX_BATCH as i64) } else { count })
        };
        let load = loads.entry(&target.key.address).or_default();
        if let Some(why) =
            moving_loses(target, survey.address(&target.key.address), &survey.room, load.plus(own))
        {
            plan.result.leave(count, LeftReason::UnsafeTarget, why);
            continue;
        }
        *load = load.plus(own);
        let own_exits =
            [&source.queue.properties.dead_letter_address, &source.queue.properties.expiry_address];
        if own_exits.iter().any(|address| address.as_ref() == Some(&target.key.address)) {
            plan.warn(format!(
                "Some of these last came from {queue}, where this queue's dead or expired messages go. A retry puts them back there."
            ));
        }
        let (way, pick) = if is_wildcard(&target.key.address) {
            let relocated = ids.extract_if(.., |id| relocated.contains(id)).count() as i64;
            let detail = format!(
                "{queue} is a wildcard subscription, and these have lost their own address by being moved. Move them to it instead."
            );
            plan.result.leave(relocated, LeftReason::UnsafeTarget, detail);
            limit_broker_retry(source, target, &mut ids, &mut broker_retries, plan);
            (Way::RetryById, Pick::Ids(ids.clone()))
        } else if let Some(pick) = pick {
            first_pass.get_or_insert(count);
            let selector = Selector::from_queue(&queue).within(pick.selector());
            (Way::MoveTo(queue), Pick::Matching(selector))
        } else {
            (Way::MoveTo(queue), Pick::Ids(ids.clone()))
        };
        total += ids.len() as i64;
        plan.transfers.extend((!ids.is_empty()).then(|| Transfer {
            way,
            pick,
            arrival: Some(Arrival::Queue(target.key.clone())),
        }));
    }
    plan.result.affected_count = Some(total);
    first_pass.map_or(Ok(()), |selected| source.check_heap(selected, plan)).map(|()| targets)
}

async fn select(source: &Source<'_>, pick: &Pick, plan: &mut NodePlan) -> Result<Vec<Picked>> {
    if let Pick::Ids(ids) = pick {
        return source.find(ids, MessageAction::Retry, plan).await;
    }
    let mut scan = source
        .matches(pick.selector())
        .scan(source.budget, usize::MAX, |_, row| Some(Picked::from(row)))
        .await?;
    source.leave_in_flight(pick.selector(), plan).await?;
    match source.scheduled_in_reach(pick.selector(), plan) {
        0 => {}
        scheduled if scheduled > source.budget as i64 => scan.has_more = true,
        _ => {
            scan.found.extend(source.client.scheduled(&source.queue.key).await?.into_iter().map(Picked::from))
        }
    }
    if scan.has_more {
        plan.precision = Precision::MoreThan;
        plan.warn("There are more messages than the scan budget. All from the origins that were seen are retried; repeat the request for any others.");
    }
    Ok(scan.found)
}

/// Largest first, so that later passes have less to walk.
async fn group(source: &Source<'_>, picked: Vec<Picked>, plan: &mut NodePlan) -> Result<Vec<Group>> {
    let mut by_origin = BTreeMap::<_, Vec<_>>::new();
    for Picked { id, past, .. } in picked {
        match past.home().filter(|origin| origin.queue != source.queue.key.name) {
            Some(origin) => by_origin.entry(origin.queue.clone()).or_default().push(id),
            None => plan.result.leave(
                1,
                LeftReason::NoOrigin,
                "They record no queue to return to. Move them instead.",
            ),
        }
    }
    let mut groups = Vec::from_iter(by_origin.into_iter().map(|(queue, ids)| Group { queue, ids }));
    groups.sort_by_key(|group| Reverse(group.ids.len()));
    if groups.len() > MAX_LOOKUPS {
        let names = HashSet::<String>::from_iter(source.client.queue_names().await?);
        let gone =
            groups.extract_if(.., |group| !names.contains(&group.queue)).map(|group| group.ids.len() as i64);
        plan.result.leave(
            gone.sum(),
            LeftReason::QueueGone,
            "Their queues no longer exist on this node. Create them, or move the messages.",
        );
    }
    for group in groups.split_off(groups.len().min(MAX_ORIGINS)) {
        plan.result.leave(
            group.ids.len() as i64,
            LeftReason::TooMany,
            "One request retries to 100 queues. Repeat it for the rest.",
        );
    }
    Ok(groups)
}

fn leave_gone(queue: &str, count: i64, plan: &mut NodePlan) {
    plan.result.leave(
        count,
        LeftReason::QueueGone,
        format!("There is no queue {queue} on this node, and a retry stays on its node. Create it, or move the messages."),
    );
}

fn limit_broker_retry(
    source: &Source,
    target: &FoundQueue,
    ids: &mut Vec<i64>,
    allowance: &mut usize,
    plan: &mut NodePlan,
) {
    let name = &target.key.name;
    if source.address().paging {
        let detail = format!(
            "{name} is a wildcard subscription, and retrying to one would load this paging queue into the heap. Move them instead."
        );
        return plan.result.leave(std::mem::take(ids).len() as i64, LeftReason::Paged, detail);
    }
    let rest = ids.split_off(ids.len().min(*allowance));
    *allowance -= ids.len();
    plan.result.leave(
        rest.len() as i64,
        LeftReason::TooMany,
        "One request retries 1,000 messages to wildcard subscriptions. Repeat it for the rest.",
    );
}
