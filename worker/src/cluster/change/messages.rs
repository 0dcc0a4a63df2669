//! Plans a move, deletion, expiry or purge on one node.

use brokerdeck_jolokia::BrokerClient;
use brokerdeck_model::change::hazard::{FoundQueue, Load, expiring_loses, moving_loses};
use brokerdeck_model::change::{Arrival, NodePlan, Precision, Transfer, Way};
use brokerdeck_model::fault::{Fault, Result};
use brokerdeck_model::message::{MessageAction, MessageChange, Pick};
use brokerdeck_model::text::grouped;
use brokerdeck_model::trash::is_trash;

use super::selection::{Picked, Source};
use super::{retry, subject};
use crate::cluster::OwnedCluster;

pub(super) async fn plan(
    cluster: &OwnedCluster,
    client: &BrokerClient,
    change: &MessageChange,
    plan: &mut NodePlan,
) -> Result<()> {
    let Some(queue) = subject(client, &change.queue, plan).await? else { return Ok(()) };
    let target = match &change.target {
        Some(name) => client.find_queue(name).await?,
        None => None,
    };
    let expiry =
        queue.properties.expiry_address.as_deref().filter(|_| change.action == MessageAction::Expire);
    let addresses =
        [Some(queue.key.address.as_str()), target.as_ref().map(|target| target.key.address.as_str()), expiry];
    let survey = client.survey(&Vec::from_iter(addresses.into_iter().flatten())).await?;
    let (node, budget) = (plan.result.node.clone(), cluster.settings().scan_budget());
    let source = Source { cluster, node: &node, client, queue: &queue, survey: &survey, budget };
    if change.action == MessageAction::Retry {
        return retry::plan(&source, &change.pick, plan).await;
    }

    if is_trash(&queue.key.name) {
        plan.warn("This is a holding queue of the trash. What leaves it can no longer be restored.");
    }
    let (pick, count, found) = match &change.pick {
        Pick::Ids(ids) => {
            let picked = source.find(ids, change.action, plan).await?;
            (Pick::Ids(picked.iter().map(|message| message.id).collect()), picked.len() as i64, Some(picked))
        }
        pick => (pick.clone(), source.count(pick.selector(), change.action, plan).await?, None),
    };
    let load =
        if plan.precision == Precision::MoreThan { Load::of(&queue) } else { Load::at_most(&queue, count) };
    let (way, arrival) = match route(&source, change, target.as_ref(), expiry, load) {
        Ok(route) => route,
        Err(fault) if count == 0 => {
            plan.skip("It has no such messages.");
            plan.result.fault = Some(fault);
            return Ok(());
        }
        Err(fault) => return Err(fault),
    };
    plan.result.affected_count = Some(count);
    if count == 0 {
        return Ok(());
    }
    if let Some(expiry) = expiry {
        source.check_created_expiry(&pick, survey.address(expiry)).await?;
    }
    // An expiry looks only at the messages in memory.
    if pick.selector().is_some() && way != Way::Expire {
        source.check_heap(count - source.tally().scheduled, plan)?;
    }
    if arrival.is_some() {
        note_origins(&source, &pick, found, plan).await?;
    }
    target.iter().for_each(|target| warn_of_target(target, plan));
    plan.transfers.push(Transfer { way, pick, arrival });
    Ok(())
}

/// The broker overwrites a message's origin when it moves it, so a dead letter's is noted first.
async fn note_origins(
    source: &Source<'_>,
    pick: &Pick,
    found: Option<Vec<Picked>>,
    plan: &mut NodePlan,
) -> Result<()> {
    let (mut picked, has_more) = match found {
        Some(picked) => (picked, plan.precision != Precision::Exact),
        None if source.has_origins(pick).await? => {
            let scan = source
                .matches(pick.selector())
                .scan(source.budget, usize::MAX, |_, row| Some(Picked::from(row)))
                .await?;
            (scan.found, scan.has_more)
        }
        None => return Ok(()),
    };
    source.recall_origins(&mut picked).await?;
    plan.origins = source.dead_letter_origins(&picked).await?;
    let name = &source.queue.key.name;
    match (&plan.origins, has_more) {
        (Some(_), false) => plan.warn(
            "The broker overwrites the origin that these messages record. Brokerdeck notes it first, so its own retry still finds it.",
        ),
        (Some(_), true) => plan.warn(format!(
            "The broker overwrites the origin that these messages record. Brokerdeck notes it for the first {}; a retry would return the rest to {name}. A run notes all.",
            grouped(source.budget as i64)
        )),
        (None, _) if picked.iter().any(|one| one.past.home().is_some()) => plan.warn(format!(
            "This overwrites the origin that these messages record. A retry would then return them to {name}, not to the queue that they name now."
        )),
        (None, _) => {}
    }
    Ok(())
}

/// Fails if it is missing, or could lose some of the load.
pub(super) fn check_target<'a>(
    source: &Source,
    name: &str,
    target: Option<&'a FoundQueue>,
    load: Load,
) -> Result<&'a FoundQueue> {
    let target = target.ok_or_else(|| {
        Fault::unsafe_change(format!("There is no queue {name} to move to."))
            .advise("Check the name, or create the queue on this node.")
    })?;
    match moving_loses(target, source.survey.address(&target.key.address), &source.survey.room, load) {
        Some(why) => Err(Fault::unsafe_change(why).advise("Choose another target.")),
        None => Ok(target),
    }
}

pub(super) fn warn_of_target(target: &FoundQueue, plan: &mut NodePlan) {
    let name = &target.key.name;
    if !target.properties.reading.durable {
        plan.warn(format!("{name} is not durable, so it loses its messages when the broker stops."));
    }
    if target.properties.filter.is_some() {
        plan.warn(format!("{name} has a filter, which a move passes by. Consumers will get messages that it would have kept out."));
    }
}

/// Fails if messages could be lost on the way.
fn route(
    source: &Source,
    change: &MessageChange,
    target: Option<&FoundQueue>,
    expiry: Option<&str>,
    load: Load,
) -> Result<(Way, Option<Arrival>)> {
    let survey = source.survey;
    match (change.action, &change.target) {
        (_, Some(name)) => {
            let target = check_target(source, name, target, load)?;
            Ok((Way::MoveTo(name.clone()), Some(Arrival::Queue(target.key.clone()))))
        }
        (MessageAction::Expire, _) => match expiring_loses(
            source.address(),
            expiry.map(|name| survey.address(name)),
            &survey.room,
            load,
        ) {
            Some(why) => {
                Err(Fault::unsafe_change(why).advise("Move them to a queue, or delete them, instead."))
            }
            None => Ok((Way::Expire, expiry.map(|name| Arrival::Address(name.to_owned())))),
        },
        _ => Ok((Way::Delete, None)),
    }
}
