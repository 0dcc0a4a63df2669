//! Takes the planned messages off a queue, and then checks where they are.
//!
//! The broker counts what it matched, whether or not the target kept it. So a message is reported as
//! moved only if the target's own counter rose for it.

use brokerdeck_jolokia::{BrokerClient, Survey};
use brokerdeck_model::change::{Arrival, LeftReason, NodePlan, NodeResult, Precision, Transfer, Way};
use brokerdeck_model::fault::{ErrorCode, Fault, Result};
use brokerdeck_model::message::{MessageAction, MessageChange, Pick};
use brokerdeck_model::queue::{QueueKey, QueueReading};

use super::unverified;

/// Each call holds the broker's management lock, and others may be waiting for it.
const IDS_PER_CALL: usize = 500;
/// The counters of a paging queue settle a moment after the operation returns.
const MAX_READ_BACKS: usize = 4;
const MAX_EXPIRY_ROUNDS: usize = 1000;

pub(super) async fn apply(
    client: &BrokerClient,
    change: &MessageChange,
    plan: &mut NodePlan,
    planned: i64,
) -> Result<()> {
    let (Some(source), false) = (plan.queue.clone(), plan.transfers.is_empty()) else {
        plan.result.affected_count = Some(0);
        return Ok(());
    };
    let arrivals = plan.transfers.iter().filter_map(|transfer| Some(address_of(transfer.arrival.as_ref()?)));
    let addresses = Vec::from_iter(arrivals.chain([source.address.as_str()]));
    let before = client.survey(&addresses).await?;
    let is_paging = before.address(&source.address).paging;

    let (mut taken, mut fault) = (vec![0; plan.transfers.len()], None);
    for (transfer, taken) in plan.transfers.iter().zip(&mut taken) {
        let goal = if plan.precision == Precision::MoreThan { i64::MAX } else { planned };
        fault = take(client, &source, transfer, is_paging.then_some(goal), taken).await.err();
        if fault.is_some() {
            break;
        }
    }
    let result = &mut plan.result;
    result.affected_count = Some(taken.iter().sum());
    if let Some(fault) = fault.take_if(|fault| fault.code == ErrorCode::OutcomeUnknown) {
        result.affected_count.take_if(|count| *count == 0);
        return Err(fault);
    }

    let is_for_all = change.pick == Pick::All;
    let staying =
        result.left.iter().filter(|left| left.reason != LeftReason::InFlight).map(|left| left.count).sum();
    let mut check = Check {
        before: &before,
        source: &source,
        transfers: &plan.transfers,
        taken: &taken,
        planned,
        staying: is_for_all.then_some(staying),
    };
    let mut after = client.survey(&addresses).await.map_err(unverified)?;
    for _ in 1..MAX_READ_BACKS {
        if fault.is_some() || (check.not_arrived(&after) == 0 && check.residue(&after) == 0) {
            break;
        }
        after = client.survey(&addresses).await.map_err(unverified)?;
    }
    if let Some(fault) = fault {
        // An operation that failed half-way gives no count, but what it did until then stands.
        result.affected_count = result.affected_count.max(Some(check.departed(&after)));
        check.staying = None;
        check.report(&after, is_paging, result);
        return Err(if result.affected_count > Some(0) {
            Fault { code: ErrorCode::BrokerError, ..fault }
        } else {
            fault
        });
    }
    check.report(&after, is_paging, result);
    if let (MessageAction::Retry, Pick::Matching(selector), Precision::MoreThan) =
        (change.action, &change.pick, plan.precision)
        && let Some(queue) = after.queue(&source)
    {
        let matches = client.matches(queue, &after.address(&source.address).settings, Some(selector));
        let unseen = matches.range(staying as usize..staying as usize + 100).await.map_err(unverified)?.len();
        result.leave(
            unseen as i64,
            LeftReason::TooMany,
            "At least these are from origins past the scan budget. Repeat the request.",
        );
    }
    Ok(())
}

/// Adds to `taken` as it goes. With a `goal`, an expiry is repeated as the broker reads more pages in.
async fn take(
    client: &BrokerClient,
    source: &QueueKey,
    Transfer { way, pick, .. }: &Transfer,
    goal: Option<i64>,
    taken: &mut i64,
) -> Result<()> {
    let picks = match pick {
        Pick::Ids(ids) => ids.chunks(IDS_PER_CALL).map(|ids| Pick::Ids(ids.to_vec())).collect(),
        _ if *way == Way::Expire && goal.is_some() => vec![pick.clone(); MAX_EXPIRY_ROUNDS],
        _ => vec![pick.clone()],
    };
    for pick in picks {
        let (count, fault) = client.take_messages(source, way, &pick).await?;
        *taken += count;
        fault.map_or(Ok(()), Err)?;
        if !matches!(pick, Pick::Ids(_)) && (count == 0 || goal.is_some_and(|goal| *taken >= goal)) {
            break;
        }
    }
    Ok(())
}

/// What the broker said that it did, held against its counters.
struct Check<'a> {
    before: &'a Survey,
    source: &'a QueueKey,
    transfers: &'a [Transfer],
    taken: &'a [i64],
    planned: i64,
    /// For a change of all messages: how many that are not in flight were meant to stay.
    staying: Option<i64>,
}

impl Check<'_> {
    fn report(&self, after: &Survey, is_paging: bool, result: &mut NodeResult) {
        let not_arrived = self.not_arrived(after);
        result.affected_count = result.affected_count.map(|count| count - not_arrived);
        result.leave(not_arrived, LeftReason::NotArrived, "They left the queue, but the target did not count them. A divert may have taken them, or they were dropped.");
        let by_id = self.transfers.iter().zip(self.taken).map(|(transfer, taken)| match &transfer.pick {
            Pick::Ids(ids) => ids.len() as i64 - taken,
            _ => 0,
        });
        let missed = match (self.staying, self.transfers) {
            (Some(_), _) => self.residue(after),
            (None, [Transfer { way: Way::Expire, pick: Pick::Matching(_), .. }]) if is_paging => {
                self.planned - self.taken.iter().sum::<i64>()
            }
            _ => by_id.sum(),
        };
        let is_expiry = self.transfers.iter().any(|transfer| transfer.way == Way::Expire);
        match (is_paging, self.staying) {
            (true, _) if is_expiry => result.leave(
                missed,
                LeftReason::Paged,
                "The broker expires only the messages in its memory. Repeat the request.",
            ),
            (true, None) => result.leave(
                missed,
                LeftReason::Paged,
                "The broker did not find them in its memory. Select paged messages with a filter.",
            ),
            (false, None) => result.leave(
                missed,
                LeftReason::NotFound,
                "The broker did not take them. A consumer may have been quicker.",
            ),
            (_, Some(_)) => result.leave(
                missed,
                LeftReason::TooMany,
                "They were still on the queue afterwards. Repeat the request.",
            ),
        }
    }

    fn not_arrived(&self, after: &Survey) -> i64 {
        let shortfall = |(transfer, taken): (&Transfer, &i64)| {
            let arrival = transfer.arrival.as_ref()?;
            Some((taken - (added(after, arrival) - added(self.before, arrival))).clamp(0, *taken))
        };
        self.transfers.iter().zip(self.taken).filter_map(shortfall).sum()
    }

    /// Messages that should have gone and are still waiting. Those that came since do not count.
    fn residue(&self, after: &Survey) -> i64 {
        let (old, new) = (reading(self.before, self.source), reading(after, self.source));
        let waiting = new.message_count
            - new.delivering_count.max(old.delivering_count)
            - (new.messages_added - old.messages_added);
        self.staying.map_or(0, |staying| (waiting - staying).max(0))
    }

    fn departed(&self, after: &Survey) -> i64 {
        let (old, new) = (reading(self.before, self.source), reading(after, self.source));
        if old.consumer_count > 0 {
            0
        } else {
            old.message_count + (new.messages_added - old.messages_added) - new.message_count
        }
    }
}

fn address_of(arrival: &Arrival) -> &str {
    match arrival {
        Arrival::Queue(key) => &key.address,
        Arrival::Address(name) => name,
    }
}

fn reading(survey: &Survey, key: &QueueKey) -> QueueReading {
    survey.queue(key).map(|queue| queue.properties.reading).unwrap_or_default()
}

fn added(survey: &Survey, arrival: &Arrival) -> i64 {
    match arrival {
        Arrival::Queue(key) => reading(survey, key).messages_added,
        Arrival::Address(name) => {
            survey.address(name).queues.iter().map(|queue| queue.properties.reading.messages_added).sum()
        }
    }
}
