//! Plans a move, deletion, expiry or purge on one node.

use brokerdeck_jolokia::BrokerClient;
use brokerdeck_model::change::hazard::{FoundQueue, Load, expiring_loses, moving_loses};
use brokerdeck_model::change::{Arrival, NodePlan, Precision, Transfer, Way};
use brokerdeck_model::fault::{Fault, Result};
use brokerdeck_model::message::{MessageAction, MessageChange, Pick};

use super::selection::Source;
use super::{retry, subject};

pub(super) async fn plan(
    client: &BrokerClient,
    change: &MessageChange,
    budget: usize,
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
    let source = Source { client, queue: &queue, survey: &survey, budget };
    if change.action == MessageAction::Retry {
        return retry::plan(&source, &change.pick, plan).await;
    }

    let (pick, count, has_origins) = match &change.pick {
        Pick::Ids(ids) => {
            let picked = source.find(ids, change.action, plan).await?;
            let has_origins = picked.iter().any(|message| message.origin.is_some());
            (Pick::Ids(picked.iter().map(|message| message.id).collect()), picked.len() as i64, has_origins)
        }
        pick => {
            let count = source.count(pick.selector(), change.action, plan).await?;
            let keeps_them = matches!(change.action, MessageAction::Move | MessageAction::Expire);
            (pick.clone(), count, keeps_them && count > 0 && source.has_origins(pick).await?)
        }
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
    if has_origins && arrival.is_some() {
        plan.warn(format!(
            "This overwrites the origin that these messages record. A retry would then return them to {}, not to the queue that they name now.",
            change.queue
        ));
    }
    if let Some(target) = target.as_ref().filter(|target| !target.properties.reading.durable) {
        plan.warn(format!(
            "{} is not durable, so it loses its messages when the broker stops.",
            target.key.name
        ));
    }
    if let Some(target) = target.filter(|target| target.properties.filter.is_some()) {
        plan.warn(format!("{} has a filter, which a move passes by. Consumers will get messages that it would have kept out.", target.key.name));
    }
    plan.transfers.push(Transfer { way, pick, arrival });
    Ok(())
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
            let target = target.ok_or_else(|| {
                Fault::unsafe_change(format!("There is no queue {name} to move to."))
                    .advise("Check the name, or create the queue on this node.")
            })?;
            match moving_loses(target, survey.address(&target.key.address), &survey.room, load) {
                Some(why) => Err(Fault::unsafe_change(why).advise("Choose another target.")),
                None => Ok((Way::MoveTo(name.clone()), Some(Arrival::Queue(target.key.clone())))),
            }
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
