//! Creating and deleting an address or a divert on one node.

use brokerdeck_jolokia::BrokerClient;
use brokerdeck_model::change::NodePlan;
use brokerdeck_model::change::hazard::queue_drops;
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::message::Selector;
use brokerdeck_model::queue::RoutingType;
use brokerdeck_model::routing::{Divert, DivertRouting, NewDivert, closes_loop};
use brokerdeck_model::text::count;

use super::{confirm, unverified};

pub(super) async fn plan_new_address(
    client: &BrokerClient,
    name: &str,
    routing_types: &[RoutingType],
    plan: &mut NodePlan,
) -> Result<()> {
    let survey = client.survey(&[name]).await?;
    let address = survey.address(name);
    if !address.exists {
        plan.warn(format!("Until {name} has a queue, what is sent to it may be discarded."));
    } else if routing_types.iter().all(|kind| address.routing_types.contains(kind)) {
        plan.skip("It has that address already.");
    } else {
        return Err(conflict(format!("The address {name} exists, with other routing types.")));
    }
    Ok(())
}

pub(super) async fn create_address(
    client: &BrokerClient,
    name: &str,
    routing_types: &[RoutingType],
) -> Result<()> {
    client.create_address(name, routing_types).await?;
    confirm(
        client.survey(&[name]).await.map_err(unverified)?.address(name).exists,
        "the address is not there",
    )
}

pub(super) async fn plan_address_deletion(
    client: &BrokerClient,
    name: &str,
    plan: &mut NodePlan,
) -> Result<()> {
    let survey = client.survey(&[name]).await?;
    let address = survey.address(name);
    if !address.exists {
        plan.skip("It has no such address.");
    } else if let Some(queue) = address.queues.first() {
        let queues = count(address.queues.len() as i64, "queue");
        return Err(conflict(format!("{name} has {queues}, such as {}.", queue.key.name))
            .advise("Delete its queues first."));
    } else if let Some(divert) = client
        .diverts()
        .await?
        .iter()
        .find(|divert| [&divert.address, &divert.forwarding_address].contains(&&address.name))
    {
        return Err(
            conflict(format!("The divert {} uses {name}.", divert.name)).advise("Delete the divert first.")
        );
    }
    Ok(())
}

pub(super) async fn delete_address(client: &BrokerClient, name: &str) -> Result<()> {
    client.delete_address(name).await?;
    confirm(
        !client.survey(&[name]).await.map_err(unverified)?.address(name).exists,
        "the address is still there",
    )
}

pub(super) async fn plan_new_divert(
    client: &BrokerClient,
    divert: &NewDivert,
    plan: &mut NodePlan,
) -> Result<()> {
    let (name, diverts) = (&divert.name, client.diverts().await?);
    match diverts.iter().find(|known| known.name == *name) {
        Some(known) if is_as_asked(known, divert) => {
            plan.skip("It has that divert already.");
            return Ok(());
        }
        Some(_) => return Err(conflict(format!("Another divert is named {name}."))),
        None if client.find_queue(name).await?.is_some() => {
            return Err(conflict(format!("A queue is named {name}, and a divert cannot share its name.")));
        }
        None if closes_loop(&diverts, divert) => {
            return Err(Fault::unsafe_change(
                "Other diverts lead back to its address, so messages would go round for ever.",
            ));
        }
        None => {}
    }
    let survey = client.survey(&[&divert.address, &divert.forwarding_address]).await?;
    let (source, target) = (survey.address(&divert.address), survey.address(&divert.forwarding_address));
    let takes = |kind| match divert.routing_type {
        DivertRouting::Anycast => kind == RoutingType::Anycast,
        DivertRouting::Multicast => kind == RoutingType::Multicast,
        DivertRouting::Pass => source.routing_types.iter().all(|own| *own == kind),
        DivertRouting::Strip => true,
    };
    let keeper =
        target.queues.iter().find(|queue| takes(queue.key.routing_type) && queue_drops(queue).is_none());
    if keeper.is_none() && target.diverts.is_empty() {
        let detail = format!("{} has no queue that would keep the diverted messages.", target.name);
        return Err(Fault::unsafe_change(detail)
            .advise("Create one first, with a routing type that the divert gives."));
    }
    if let (Some(queue), Some(selector)) =
        (keeper, Selector::parse(divert.filter.as_deref().unwrap_or_default())?)
    {
        client.check_selector(&queue.key, &selector).await?;
    }
    if divert.routing_type == DivertRouting::Strip
        && !source.routing_types.iter().all(|kind| target.routing_types.contains(kind))
    {
        let why = format!(
            "AMQP messages can keep their routing type, which {} does not have, and are then discarded.",
            target.name
        );
        if divert.exclusive {
            return Err(Fault::unsafe_change(why).advise("Give the divert the routing type of that address."));
        }
        plan.warn(why);
    }
    if !source.exists {
        plan.warn(format!("There is no address {} yet.", source.name));
    } else if divert.exclusive {
        plan.warn(format!(
            "The queues of {} will no longer get the messages that this divert takes.",
            source.name
        ));
    }
    if divert.exclusive && target.queues.iter().all(|queue| queue.properties.filter.is_some()) {
        plan.warn(format!("A message that matches no filter on {} will be discarded.", target.name));
    }
    Ok(())
}

pub(super) async fn create_divert(client: &BrokerClient, divert: &NewDivert) -> Result<()> {
    client.create_divert(divert).await?;
    let diverts = client.diverts().await.map_err(unverified)?;
    confirm(
        diverts.iter().any(|known| known.name == divert.name && is_as_asked(known, divert)),
        "the divert is not there",
    )
}

pub(super) async fn plan_divert_deletion(
    client: &BrokerClient,
    name: &str,
    plan: &mut NodePlan,
) -> Result<()> {
    let Some(divert) = client.diverts().await?.into_iter().find(|divert| divert.name == name) else {
        plan.skip("It has no such divert.");
        return Ok(());
    };
    let survey = client.survey(&[&divert.address]).await?;
    let source = survey.address(&divert.address);
    if source.queues.is_empty() && source.diverts.len() <= 1 {
        plan.warn(format!("{} has no queue, so what is sent to it may then be discarded.", source.name));
    }
    Ok(())
}

pub(super) async fn delete_divert(client: &BrokerClient, name: &str) -> Result<()> {
    client.delete_divert(name).await?;
    confirm(
        client.diverts().await.map_err(unverified)?.iter().all(|divert| divert.name != name),
        "the divert is still there",
    )
}

fn is_as_asked(known: &Divert, asked: &NewDivert) -> bool {
    (&known.address, &known.forwarding_address, known.exclusive, &known.filter)
        == (&asked.address, &asked.forwarding_address, asked.exclusive, &asked.filter)
}

fn conflict(detail: String) -> Fault {
    Fault::new(ErrorCode::Conflict, detail)
}
