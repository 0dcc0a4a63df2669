//! Creating, updating, pausing and deleting a queue on one node.

use brokerdeck_jolokia::BrokerClient;
use brokerdeck_model::change::hazard::{FoundQueue, is_wildcard};
use brokerdeck_model::change::{NodePlan, NodeResult};
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::message::{Selector, Tally};
use brokerdeck_model::queue::{QueueDefinition, QueueKey, QueueOptions, RoutingType};
use brokerdeck_model::text::count;

use super::{confirm, still_there, subject, unverified};

pub(super) async fn plan_creation(
    client: &BrokerClient,
    queue: &QueueDefinition,
    plan: &mut NodePlan,
) -> Result<()> {
    let key = &queue.key;
    match client.find_queue(&key.name).await? {
        Some(found) if found.key == *key => plan.skip("It has that queue already."),
        Some(found) => {
            let detail = format!(
                "A queue named {} exists, on the address {} or with another routing type.",
                key.name, found.key.address
            );
            return Err(Fault::new(ErrorCode::Conflict, detail));
        }
        None => {
            let survey = client.survey(&[&key.address]).await?;
            let address = survey.address(&key.address);
            check_filter(client, address.queues.first(), &queue.options).await?;
            if key.routing_type == RoutingType::Anycast
                && address.queues.iter().any(|other| other.key.routing_type == RoutingType::Anycast)
            {
                plan.warn(format!(
                    "{} has an anycast queue already, and its messages will be shared out between them.",
                    key.address
                ));
            }
            if key.address.contains(['*', '#']) && !is_wildcard(&key.address) {
                plan.warn("The broker takes an address with * or # for a wildcard, and may then fail to delete the queue.");
            }
            warn_of_losses(&key.name, &queue.options, plan);
        }
    }
    Ok(())
}

pub(super) async fn create(client: &BrokerClient, queue: &QueueDefinition) -> Result<()> {
    client.create_queue(queue).await?;
    let found = client.find_queue(&queue.key.name).await.map_err(unverified)?;
    confirm(found.as_ref().is_some_and(|found| found.key == queue.key), "the queue is not there")?;
    found.map_or(Ok(()), |found| confirm_options(&found, &queue.options))
}

pub(super) async fn plan_update(
    client: &BrokerClient,
    name: &str,
    options: &QueueOptions,
    plan: &mut NodePlan,
) -> Result<()> {
    let Some(queue) = subject(client, name, plan).await? else { return Ok(()) };
    check_ownership(&queue, plan)?;
    check_filter(client, Some(&queue), options).await?;
    warn_of_losses(name, options, plan);
    plan.result.affected_count = Some(options.discards(&queue.properties));
    Ok(())
}

pub(super) async fn update(client: &BrokerClient, name: &str, options: &QueueOptions) -> Result<()> {
    let before = still_there(client, name).await?;
    client.update_queue(&before, options).await?;
    let filter = options.filter.clone().or(before.properties.filter);
    confirm_options(
        &still_there(client, name).await.map_err(unverified)?,
        &QueueOptions { filter, ..options.clone() },
    )
}

pub(super) async fn plan_pause(client: &BrokerClient, name: &str, plan: &mut NodePlan) -> Result<()> {
    let Some(queue) = subject(client, name, plan).await? else { return Ok(()) };
    plan.result.affected_count = Some(Tally::of(&queue.properties.reading).ready);
    Ok(())
}

pub(super) async fn pause(client: &BrokerClient, name: &str, paused: bool) -> Result<()> {
    client.set_paused(&still_there(client, name).await?, paused).await?;
    let after = still_there(client, name).await.map_err(unverified)?;
    let complaint = if paused {
        "the queue is not paused"
    } else {
        "the queue is still paused, as it is while its address is"
    };
    confirm(after.properties.reading.paused == paused, complaint)
}

pub(super) async fn plan_deletion(
    client: &BrokerClient,
    name: &str,
    disconnect_consumers: bool,
    plan: &mut NodePlan,
) -> Result<()> {
    let Some(queue) = subject(client, name, plan).await? else { return Ok(()) };
    check_ownership(&queue, plan)?;
    let properties = &queue.properties;
    if properties.reading.consumer_count > 0 {
        let consumers = count(properties.reading.consumer_count, "consumer");
        if !disconnect_consumers {
            return Err(Fault::new(ErrorCode::Conflict, format!("{name} has {consumers}."))
                .advise("Stop them first, or have them disconnected."));
        }
        plan.warn(format!(
            "{consumers} on {} will be disconnected, and may create the queue again.",
            plan.result.node_name
        ));
    }
    check_dependants(client, &queue, plan).await?;
    plan.result.affected_count = Some(properties.reading.message_count);
    Ok(())
}

/// The broker discards what it routes to an address that has no queue.
async fn check_dependants(client: &BrokerClient, queue: &FoundQueue, plan: &mut NodePlan) -> Result<()> {
    let QueueKey { name, address, .. } = &queue.key;
    let is_last = client.survey(&[address]).await?.address(address).queues.len() <= 1;
    for divert in client
        .diverts()
        .await?
        .iter()
        .filter(|divert| is_last && divert.targets().any(|target| target == address))
    {
        let cause =
            format!("The divert {} forwards to {address}, which would be left with no queue", divert.name);
        if divert.exclusive {
            let detail = format!("{cause}, so what it takes from {} would be discarded.", divert.address);
            return Err(Fault::unsafe_change(detail).advise("Delete the divert first."));
        }
        plan.warn(format!("{cause}, so its copies will be discarded."));
    }
    if client.takes_leftovers(address).await? {
        plan.warn(format!("{name} takes dead letters or expired messages. With no queue on its address, the broker discards them."));
    }
    Ok(())
}

pub(super) async fn delete(
    client: &BrokerClient,
    name: &str,
    disconnect_consumers: bool,
    result: &mut NodeResult,
) -> Result<()> {
    let before = still_there(client, name).await?;
    // The broker's own refusals have a code. Without one it has failed midway, as it does on an address such as `a*`.
    client.delete_queue(name, disconnect_consumers).await.map_err(|fault| match fault.code {
        ErrorCode::BrokerError if !fault.detail.contains("AMQ2") => {
            Fault { code: ErrorCode::OutcomeUnknown, ..fault }.advise(
                "The queue may be half deleted. Look at it, and at the broker's log, before you repeat this.",
            )
        }
        _ => fault,
    })?;
    let after = client.find_queue(name).await.map_err(unverified)?;
    confirm(after.as_ref().is_none_or(|after| after.id != before.id), "the queue is still there")?;
    result.note = after.map(|_| "A client has already created it again.".into());
    result.affected_count = Some(before.properties.reading.message_count);
    Ok(())
}

fn check_ownership(queue: &FoundQueue, plan: &mut NodePlan) -> Result<()> {
    let name = &queue.key.name;
    if queue.is_internal() {
        return Err(Fault::unsafe_change(format!(
            "{name} is one of the broker's own queues, which it needs as it is."
        )));
    }
    if queue.properties.configuration_managed == Some(true) {
        plan.warn(format!("{name} is declared in broker.xml, so a restart or reload may undo this."));
    }
    Ok(())
}

/// The broker parses a selector only on a queue, so without one it is checked when the change is made.
async fn check_filter(client: &BrokerClient, on: Option<&FoundQueue>, options: &QueueOptions) -> Result<()> {
    match (on, Selector::parse(options.filter.as_deref().unwrap_or_default())?) {
        (Some(queue), Some(selector)) => client.check_selector(&queue.key, &selector).await,
        _ => Ok(()),
    }
}

fn warn_of_losses(name: &str, options: &QueueOptions, plan: &mut NodePlan) {
    let losses = [
        (options.enabled == Some(false), "whatever is sent to it while it is disabled"),
        (
            options.purge_on_no_consumers == Some(true),
            "all its messages each time that its last consumer leaves, and new ones while it has none",
        ),
        (
            options.ring_size.is_some_and(|size| size > 0),
            "its oldest messages when another arrives and its ring is full",
        ),
        (
            options.filter.as_ref().is_some_and(|filter| !filter.is_empty()),
            "new messages that do not match its filter",
        ),
    ];
    for (_, what) in losses.into_iter().filter(|(applies, _)| *applies) {
        plan.warn(format!("{name} will drop {what}."));
    }
}

fn confirm_options(queue: &FoundQueue, options: &QueueOptions) -> Result<()> {
    let differences = options.differences(&queue.properties);
    confirm(
        differences.is_empty(),
        &format!("the queue does not have the {} that was asked for", differences.join(" and ")),
    )
}
