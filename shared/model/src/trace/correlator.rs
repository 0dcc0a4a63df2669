//! Joins requests to replies. It holds only the flows that new evidence may touch, which are loaded for each round.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use chrono::{DateTime, TimeDelta, Utc};

use super::{ExpectationDefinition, Leg, ReplyPath, TraceProgress, TraceState, TracedFlow};
use crate::capture::{AddressPatterns, Specimen};
use crate::event::{BrokerEvent, EVENTS_DROPPED, MESSAGE_DELIVERED};
use crate::message::{Message, match_key};
use crate::text::excerpt;

pub const HINT_KINDS: [&str; 5] =
    [MESSAGE_DELIVERED, "CONSUMER_CREATED", "CONSUMER_CLOSED", "BINDING_REMOVED", EVENTS_DROPPED];
/// How far out two of our times may be from each other.
const TOLERANCE: TimeDelta = TimeDelta::seconds(1);
const SHARED_WAIT: &str = "It waited together with other requests, and this reply may be one of theirs.";

/// A broker's event, timed by our clock.
#[derive(Debug, Clone)]
pub struct Hint {
    pub at: DateTime<Utc>,
    pub event: BrokerEvent,
}

/// What the flows that a round may touch are found by.
#[derive(Debug, Default)]
pub struct Wanted {
    pub keys: Vec<String>,
    pub queues: Vec<String>,
    /// Of requests that were delivered, none of which began before `since`.
    pub broker_ids: Vec<i64>,
    pub since: Option<DateTime<Utc>>,
}

pub struct Correlator<'a> {
    definition: &'a ExpectationDefinition,
    requests: AddressPatterns,
    replies: AddressPatterns,
    progress: &'a mut TraceProgress,
    flows: BTreeMap<i64, TracedFlow>,
    /// By message key, correlation key, temporary queue and the request's id on its broker.
    index: HashMap<String, BTreeSet<i64>>,
    changed: BTreeSet<i64>,
}

impl Hint {
    fn message_id(&self) -> Option<&str> {
        self.event.properties.get("_AMQ_Message_ID")?.as_str()
    }
}

impl Wanted {
    pub fn by(definition: &ExpectationDefinition, specimens: &[Specimen], hints: &[Hint]) -> Self {
        let ids =
            specimens.iter().map(Specimen::head).flat_map(|head| [head.message_id(), head.correlation_id()]);
        let requests = definition.requests();
        let (of_requests, others): (Vec<_>, Vec<_>) = hints
            .iter()
            .partition(|hint| hint.event.address.as_ref().is_some_and(|address| requests.admits(address)));
        Self {
            keys: BTreeSet::from_iter(ids.flatten().map(|id| match_key(&id))).into_iter().collect(),
            queues: BTreeSet::from_iter(others.iter().filter_map(|hint| hint.event.queue.clone()))
                .into_iter()
                .collect(),
            broker_ids: of_requests.iter().filter_map(|hint| hint.message_id()?.parse().ok()).collect(),
            since: of_requests.iter().map(|hint| hint.at - definition.deadline() - TOLERANCE).min(),
        }
    }
}

impl<'a> Correlator<'a> {
    pub fn new(
        definition: &'a ExpectationDefinition,
        progress: &'a mut TraceProgress,
        known: Vec<TracedFlow>,
    ) -> Self {
        let (requests, replies) = (definition.requests(), definition.replies());
        let mut correlator = Self {
            definition,
            requests,
            replies,
            progress,
            flows: BTreeMap::new(),
            index: HashMap::new(),
            changed: BTreeSet::new(),
        };
        known.into_iter().for_each(|flow| correlator.hold(flow));
        correlator.changed.clear();
        correlator
    }

    /// Gives the flows that are new or have changed.
    pub fn finish(mut self) -> Vec<TracedFlow> {
        self.changed.iter().filter_map(|id| self.flows.remove(id)).collect()
    }

    pub fn see(&mut self, specimen: &Specimen) {
        if std::mem::replace(&mut self.progress.last_copy, specimen.id) + 1 != specimen.id {
            self.progress.copies_lost_at = Some(specimen.arrived_at);
        }
        let head = specimen.head();
        let short = |id: Option<String>| id.map(|id| excerpt(&id, 400));
        let leg = Leg {
            at: specimen.arrived_at,
            estimated: !specimen.envelope.is_timed_exactly,
            node: specimen.node.clone(),
            node_name: head.node_name.clone(),
            address: specimen.address.clone(),
            message_id: short(head.message_id()),
            correlation_id: short(head.correlation_id()),
            broker_id: specimen.envelope.source_id.map(|id| id.to_string()),
            sent_at: head.sent_at,
            expires: head.expires_at.is_some(),
            copy: Some(specimen.id),
        };
        if self.requests.admits(&specimen.address) {
            self.see_request(leg, &head)
        } else {
            self.see_reply(leg)
        }
    }

    /// Every request that came before the hint must have been seen.
    pub fn hear(&mut self, hint: &Hint) {
        let (event, at) = (&hint.event, hint.at);
        let waiting = self.unanswered(event.queue.as_deref(), |flow| {
            flow.temporary_queue() == event.queue.as_deref() && flow.started_at <= at + TOLERANCE
        });
        let is_unattended = event.properties.get("_AMQ_ConsumerCount").is_none_or(|count| count == 0);
        match event.kind.as_str() {
            EVENTS_DROPPED => self.progress.events_lost_at = Some(at),
            MESSAGE_DELIVERED if waiting.is_empty() => self.hear_request_delivered(hint),
            MESSAGE_DELIVERED => self.hear_reply_delivered(hint, &waiting),
            "CONSUMER_CREATED" => {
                self.update(&waiting, |flow| flow.left_at = flow.left_at.filter(|_| flow.reply_queue_removed))
            }
            "CONSUMER_CLOSED" if is_unattended => {
                self.update(&waiting, |flow| _ = flow.left_at.get_or_insert(at.max(flow.started_at)))
            }
            "BINDING_REMOVED" => self.update(&waiting, |flow| {
                flow.left_at.get_or_insert(at.max(flow.started_at));
                flow.reply_queue_removed = true;
            }),
            _ => {}
        }
    }

    fn see_request(&mut self, request: Leg, head: &Message) {
        let (reply_to, is_shared) = (head.reply_to(), self.definition.reply_address.is_some());
        let reply_path = match &reply_to {
            None if is_shared => ReplyPath::Shared,
            None => return self.progress.ignored_count += 1,
            Some(to) if to.is_marked_temporary || !is_shared => ReplyPath::Temporary,
            Some(to) if self.replies.admits(&to.name) => ReplyPath::Shared,
            Some(_) => ReplyPath::Elsewhere,
        };
        // Its expiry and its time of sending are by the same clock, so their difference has no skew.
        let lifetime = head
            .expires_at
            .map(|expiry| (expiry - head.sent_at.unwrap_or(request.at)).max(TimeDelta::zero()));
        let mut flow = TracedFlow {
            deadline_at: Some(request.at + lifetime.unwrap_or(self.definition.deadline())),
            reply_to: reply_to.map(|to| to.name),
            reply_path,
            request: Some(request.clone()),
            ..blank(request.at)
        };
        let early =
            [request.message_key(), request.correlation_key()].into_iter().flatten().find_map(|key| {
                let mut others = self.index.get(&key)?.iter().filter_map(|id| self.flows.get(id));
                others.find(|other| {
                    other.request.is_none() && other.reply.as_ref().is_some_and(|reply| answers(reply, &flow))
                })
            });
        match early.cloned() {
            Some(TracedFlow { id, state, reply: Some(reply), .. }) => {
                (flow.id, flow.state) = (id, state);
                complete(&mut flow, reply, None);
            }
            _ => flow.id = self.next_id(),
        }
        self.hold(flow);
    }

    fn see_reply(&mut self, reply: Leg) {
        let Some(key) = reply.correlation_key() else { return self.progress.ignored_count += 1 };
        let candidates = self.unanswered(Some(&key), |flow| answers(&reply, flow));
        // An application may use one correlation id for many requests, but never one message id.
        let by_id = candidates.iter().find(|id| self.flows[id].message_key().as_ref() == Some(&key));
        match by_id.copied().map(|id| (id, 1)).or_else(|| self.likeliest(&candidates, reply.at)) {
            Some((id, rivals)) => {
                let guess = (rivals > 1).then(|| {
                    format!(
                        "{rivals} open requests had this correlation id, so it is credited to the oldest."
                    )
                });
                self.update(&[id], |flow| complete(flow, reply.clone(), guess.clone()));
            }
            None => {
                let flow = TracedFlow {
                    id: self.next_id(),
                    reply_to: Some(reply.address.clone()),
                    ..blank(reply.at)
                };
                self.hold(TracedFlow { reply: Some(reply), ..flow });
            }
        }
    }

    fn hear_reply_delivered(&mut self, hint: &Hint, waiting: &[i64]) {
        let event = &hint.event;
        let reply = Leg {
            at: hint.at,
            node: event.node.clone().unwrap_or_default(),
            node_name: event.broker_name.clone().unwrap_or_default(),
            address: event.queue.clone().unwrap_or_default(),
            broker_id: hint.message_id().map(str::to_owned),
            ..Leg::default()
        };
        let siblings = self
            .index
            .get(&reply.address)
            .into_iter()
            .flatten()
            .filter_map(|id| self.flows[id].reply.as_ref());
        let is_redelivery =
            { siblings }.any(|known| known.broker_id.is_some() && known.broker_id == reply.broker_id);
        if is_redelivery {
            return;
        }
        let Some((id, rivals)) = self.likeliest(waiting, hint.at) else { return };
        let reason = match rivals {
            1 => "A message was delivered from its reply queue.".to_owned(),
            _ => format!(
                "A message was delivered from its reply queue while {rivals} requests waited there, so it is credited to the oldest."
            ),
        };
        // The last of several that waited together has a reason of its own.
        let guess = (rivals > 1 || !self.flows[&id].ambiguous).then_some(reason);
        self.update(&[id], |flow| complete(flow, reply.clone(), guess.clone()));
    }

    fn hear_request_delivered(&mut self, hint: &Hint) {
        let ids = hint.message_id().and_then(|id| self.index.get(id)).into_iter().flatten().copied();
        let is_it = |request: &Leg| {
            request.broker_id.as_deref() == hint.message_id()
                && Some(&request.node) == hint.event.node.as_ref()
        };
        let ids = Vec::from_iter(ids.filter(|id| self.flows[id].request.as_ref().is_some_and(is_it)));
        self.update(&ids, |flow| _ = flow.delivered_at.get_or_insert(hint.at.max(flow.started_at)));
    }

    /// The oldest that was still waited for, or else the oldest at all; and how many it was chosen from. If several,
    /// all of them become ambiguous.
    fn likeliest(&mut self, ids: &[i64], at: DateTime<Utc>) -> Option<(i64, usize)> {
        let rank = |id: &i64| {
            let flow = &self.flows[id];
            let is_estimated = flow.request.as_ref().is_some_and(|request| request.estimated);
            (flow.started_at > at && !is_estimated, flow.deadline_at < Some(at))
        };
        let best = ids.iter().min_by_key(|id| (rank(id), self.flows[id].started_at))?;
        let is_rival = |id: &&i64| *id == best || (rank(id) == rank(best) && self.flows[*id].started_at < at);
        let rivals = Vec::from_iter(ids.iter().filter(is_rival).copied());
        let unmarked = Vec::from_iter(rivals.iter().filter(|id| !self.flows[*id].ambiguous).copied());
        if rivals.len() > 1 {
            self.update(&unmarked, |flow| flow.ambiguous = true);
        }
        Some((*best, rivals.len()))
    }

    fn unanswered(&self, key: Option<&str>, fits: impl Fn(&TracedFlow) -> bool) -> Vec<i64> {
        let ids = key.and_then(|key| self.index.get(key)).into_iter().flatten().copied();
        ids.filter(|id| self.flows.get(id).is_some_and(|flow| flow.reply.is_none() && fits(flow))).collect()
    }

    fn update(&mut self, ids: &[i64], change: impl Fn(&mut TracedFlow)) {
        for id in ids {
            self.flows.entry(*id).and_modify(&change);
            self.changed.insert(*id);
        }
    }

    fn hold(&mut self, flow: TracedFlow) {
        let broker_id = flow.request_broker_id().map(|id| id.to_string());
        let keys = [
            flow.message_key(),
            flow.correlation_key(),
            flow.temporary_queue().map(str::to_owned),
            broker_id,
        ];
        for key in keys.into_iter().flatten() {
            self.index.entry(key).or_default().insert(flow.id);
        }
        self.changed.insert(flow.id);
        self.flows.insert(flow.id, flow);
    }

    fn next_id(&mut self) -> i64 {
        self.progress.last_flow += 1;
        self.progress.last_flow
    }
}

fn blank(started_at: DateTime<Utc>) -> TracedFlow {
    TracedFlow {
        id: 0,
        state: TraceState::AwaitingReply,
        inferred: false,
        late: false,
        ambiguous: false,
        revised_from: None,
        reason: None,
        started_at,
        deadline_at: None,
        latency_millis: None,
        request: None,
        reply: None,
        reply_to: None,
        reply_path: ReplyPath::Shared,
        delivered_at: None,
        left_at: None,
        reply_queue_removed: false,
    }
}

fn answers(reply: &Leg, flow: &TracedFlow) -> bool {
    let key = reply.correlation_key();
    flow.reply_to.as_ref().is_none_or(|to| *to == reply.address)
        && (flow.message_key() == key
            || (flow.correlation_key() == key && flow.started_at <= reply.at + TOLERANCE))
}

/// With a `guess`, it is not certain that this is the reply.
fn complete(flow: &mut TracedFlow, reply: Leg, guess: Option<String>) {
    let guess = guess.or_else(|| flow.ambiguous.then(|| SHARED_WAIT.to_owned()));
    flow.revised_from = Some(flow.state).filter(|state| *state != TraceState::AwaitingReply);
    flow.late = !flow.ambiguous && flow.deadline_at.is_some_and(|deadline| reply.at > deadline);
    flow.latency_millis = Some((reply.at - flow.started_at).num_milliseconds().max(0));
    (flow.state, flow.inferred, flow.reason, flow.reply) =
        (TraceState::Completed, guess.is_some(), guess, Some(reply));
}
