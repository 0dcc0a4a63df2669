//! Sends messages to one queue on one node: over Core in one transaction, or plain ones over Jolokia.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use brokerdeck_core_client::{Error, Limits, Message, Mode, Session, Value};
use brokerdeck_model::change::hazard::{
    FoundAddress, FoundQueue, Load, address_sheds, queue_drops, queue_evicts,
};
use brokerdeck_model::change::{ChangePlan, LeftReason, NodePlan, NodeResult};
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::message::{Draft, NewMessage};
use brokerdeck_model::settings::Settings;
use brokerdeck_model::topology::Site;
use futures_util::future::join_all;

use super::{still_there, subject, unverified};
use crate::cluster::core_link::{session_fault, verify};
use crate::cluster::{OwnedBroker, OwnedCluster};

const PLAIN_SENDS_PER_CALL: usize = 100;
const MAX_READ_BACKS: usize = 4;

impl OwnedCluster {
    /// Plans for the one node that is chosen. The others are listed only if none has the queue.
    pub(super) async fn plan_send(
        &self,
        sites: &[Site],
        queue: &str,
        messages: &[NewMessage],
    ) -> Result<ChangePlan> {
        let mut plans = Vec::from_iter(sites.iter().map(NodePlan::new));
        let lookups = sites.iter().zip(&mut plans).enumerate().map(|(index, (site, plan))| async move {
            let found = async { subject(&self.changeable(site)?.client, queue, plan).await }.await;
            found.map_err(|fault| plan.refuse(fault)).ok().flatten().map(|queue| (index, queue))
        });
        let found = join_all(lookups).await.into_iter().flatten();
        let Some((index, queue)) =
            found.min_by_key(|(_, queue)| Reverse(queue.properties.reading.consumer_count > 0))
        else {
            return Ok(ChangePlan::new(plans));
        };
        let mut plan = plans.swap_remove(index);
        if let Err(fault) = check(self.broker_at(&sites[index])?, &queue, messages, &mut plan).await {
            plan.refuse(fault);
        }
        Ok(ChangePlan::new(vec![plan]))
    }
}

async fn check(
    broker: &OwnedBroker,
    queue: &FoundQueue,
    messages: &[NewMessage],
    plan: &mut NodePlan,
) -> Result<()> {
    let survey = broker.client.survey(&[&queue.key.address]).await?;
    let address = survey.address(&queue.key.address);
    let load = Load {
        messages: messages.len() as i64,
        stored_bytes: messages.iter().map(NewMessage::stored_bytes).sum::<usize>() as i64,
    };
    let is_attended = queue.properties.enabled != Some(false) && queue.properties.reading.consumer_count > 0;
    let overfills_ring = queue.properties.ring_size.is_some_and(|ring| load.messages > ring) && !is_attended;
    let drops = queue_drops(queue).filter(|_| !is_attended || queue.is_internal());
    let drops = drops.or_else(|| queue_evicts(queue, load.messages).filter(|_| overfills_ring));
    if let Some(why) = drops.or_else(|| address_sheds(address, &survey.room, load)) {
        return Err(Fault::unsafe_change(why));
    }
    // Replacing older messages is what such a queue is for, so this is no reason to refuse.
    plan.warnings.extend(queue_evicts(queue, load.messages));
    if let Some(divert) = address.diverts.iter().find(|divert| divert.exclusive) {
        plan.warn(format!(
            "The exclusive divert {} may take them to {} instead.",
            divert.name, divert.forwarding_address
        ));
    }
    if queue.properties.filter.is_some() {
        plan.warn(format!("{} has a filter, which this send passes by.", queue.key.name));
    }
    let (mut dropped, mut is_plain) = (BTreeSet::new(), true);
    for message in messages {
        let draft = message.check()?;
        is_plain &= draft.is_plain();
        dropped.extend(draft.dropped);
    }
    if !dropped.is_empty() {
        plan.warn(format!(
            "These belong to the earlier delivery, and are taken off: {}.",
            Vec::from_iter(dropped).join(", ")
        ));
    }
    match broker.core.check(&broker.client).await {
        Err(fault) if !is_plain => return Err(needs_core(fault)),
        Err(_) => {
            check_plain_route(address)?;
            if messages.len() > 1 {
                plan.warn("Without Core they are sent one by one, so a failure can leave some of them sent.");
            }
            if address.reached_queue_count > address.queues.len() {
                plan.warn("Without Core, a cluster may hand them to that queue on another node.");
            }
        }
        Ok(()) => {}
    }
    plan.result.affected_count = Some(load.messages);
    Ok(())
}

pub(super) async fn apply(
    broker: &OwnedBroker,
    queue: &str,
    messages: &[NewMessage],
    settings: &Settings,
    result: &mut NodeResult,
) -> Result<()> {
    let client = &broker.client;
    let drafts = messages.iter().map(NewMessage::check).collect::<Result<Vec<_>>>()?;
    let before = still_there(client, queue).await?;
    match broker
        .core
        .open(client, Mode::Transacted, Limits { timeout: settings.timeout(), ..Limits::default() })
        .await
    {
        Ok(session) => {
            verify(client, &session).await?;
            send_together(session, &before, drafts).await?;
        }
        Err(fault) if !drafts.iter().all(Draft::is_plain) => return Err(needs_core(fault)),
        Err(_) => {
            let by_address =
                check_plain_route(client.survey(&[&before.key.address]).await?.address(&before.key.address))?;
            for batch in drafts.chunks(PLAIN_SENDS_PER_CALL) {
                let (sent, fault) = client.send_plain(&before.key, by_address, batch).await?;
                *result.affected_count.get_or_insert(0) += sent;
                fault.map_or(Ok(()), Err)?;
            }
        }
    }
    let (sent, mut arrived) = (messages.len() as i64, 0);
    result.affected_count = Some(sent);
    for _ in 0..MAX_READ_BACKS {
        let after = still_there(client, queue).await.map_err(unverified)?;
        arrived = (after.properties.reading.messages_added - before.properties.reading.messages_added)
            .clamp(0, sent);
        if arrived == sent {
            break;
        }
    }
    result.affected_count = Some(arrived);
    result.leave(sent - arrived, LeftReason::NotArrived, "The broker took them, but the queue did not count them. A divert or another node may have taken them, or they were dropped.");
    Ok(())
}

async fn send_together(mut session: Session, queue: &FoundQueue, drafts: Vec<Draft>) -> Result<()> {
    let refused = |error: Error| session_fault(&error, &["send"], &queue.key.address);
    for draft in drafts {
        // Dropping the session rolls back what was sent before.
        session.send(&addressed(draft, queue)).await.map_err(refused)?;
    }
    session.commit().await.map_err(|error| match error.refusal() {
        Some(_) => refused(error),
        None => Fault::new(
            ErrorCode::OutcomeUnknown,
            "The broker did not confirm the send, so it has taken all of the messages or none.",
        )
        .advise("Look at the queue before you repeat it."),
    })?;
    // The messages are committed, whatever becomes of the session.
    let _ = session.close().await;
    Ok(())
}

fn addressed(draft: Draft, queue: &FoundQueue) -> Message {
    let mut message = Message::new(&queue.key.address, &draft.content);
    (message.properties, message.durable, message.priority) =
        (draft.properties, draft.durable, draft.priority);
    // `address::queue` would let a cluster hand it to another node, and would stay as its address.
    message.properties.insert("_AMQ_ROUTE_TO".into(), Value::Bytes(queue.id.to_be_bytes().into()));
    let due = draft.deliver_at.map(|at| at.timestamp_millis()).filter(|due| *due > message.timestamp);
    message.properties.extend(due.map(|due| ("_AMQ_SCHED_DELIVERY".into(), Value::Long(due))));
    if let Some(seconds) = draft.time_to_live_seconds {
        message.expiration = due.unwrap_or(message.timestamp) + i64::from(seconds) * 1000;
    }
    message
}

/// Gives whether Jolokia can send by the address. Otherwise it names the queue in each message's address.
fn check_plain_route(address: &FoundAddress) -> Result<bool> {
    if !address.has_one_outlet()
        && (address.settings.creates_dead_letter_queues || address.settings.creates_expiry_queues)
    {
        let detail = format!(
            "Without Core these would get an address that the dead-letter and expiry queues of {} do not take.",
            address.name
        );
        return Err(Fault::unsafe_change(detail).advise("Open the broker's Core port to Brokerdeck."));
    }
    Ok(address.has_one_outlet())
}

fn needs_core(fault: Fault) -> Fault {
    let detail = format!(
        "Without Core, only text or bytes with string properties and no other options can be sent. {}",
        fault.detail
    );
    Fault { code: ErrorCode::CoreUnavailable, detail, ..fault }
}
