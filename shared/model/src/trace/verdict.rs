//! What became of a flow whose time is up.

use std::collections::BTreeSet;

use chrono::{DateTime, TimeDelta, Utc};

use super::{
    ExpectationDefinition, ExpectationRecord, Leg, ReplyPath, TraceProgress, TraceState, TracedFlow,
};
use crate::broker::fixes;
use crate::capture::{AddressPatterns, CaptureGap, CaptureRecord, TapState};
use crate::cluster::ClusterFacts;
use crate::event::Subscription;
use crate::fault::{ErrorCode, Fault};
use crate::message::{Message, match_key};
use crate::text::some_of;

/// A requester that gives up at its deadline leaves at about that time, and has timed out.
const PUNCTUAL: TimeDelta = TimeDelta::milliseconds(200);
pub(super) const NO_PLUGIN: &str =
    "does not announce deliveries, so a reply on a temporary queue cannot be seen.";

/// What could be seen, and when.
#[derive(Debug)]
pub struct Outlook {
    pub(super) definition: ExpectationDefinition,
    pub(super) progress: TraceProgress,
    pub(super) gaps: Vec<CaptureGap>,
    /// The addresses that are being captured now.
    pub(super) tapped: BTreeSet<String>,
    pub(super) hearings: Vec<Hearing>,
    pub(super) grace: TimeDelta,
    /// Outside the gaps, every request and reply up to then is stored.
    pub horizon: Option<DateTime<Utc>>,
}

/// How one node's notifications are arriving.
#[derive(Debug)]
pub struct Hearing {
    pub node: String,
    pub node_name: String,
    pub subscription: Option<Subscription>,
    /// It has delivered something to us, and so would have announced that if it could.
    pub has_delivered: bool,
}

/// Where overdue requests were looked for.
#[derive(Debug, Default)]
pub struct Trail {
    /// With what it means to be found there.
    pub found: Vec<(Message, String)>,
    /// Why a request that is not among them may not have been consumed all the same.
    pub doubt: Option<String>,
    /// The same, for those that expire.
    pub expiry_doubt: Option<String>,
    /// Temporary queues that are still there, and have never been sent anything.
    pub untouched_queues: BTreeSet<String>,
}

impl Outlook {
    pub fn new(
        expectation: &ExpectationRecord,
        capture: &CaptureRecord,
        facts: &ClusterFacts,
        now: DateTime<Utc>,
    ) -> Self {
        let sites = facts.node_sites(now);
        let coverage = capture.coverage(&sites, &facts.settings, now);
        let taps = sites.iter().filter_map(|site| capture.report(&site.node)).flat_map(|report| &report.taps);
        let hearings = sites.iter().map(|site| {
            let broker = facts.brokers.iter().find(|broker| site.broker.as_ref() == Ok(&broker.id));
            let subscription = broker.and_then(|broker| broker.subscription.clone());
            let has_delivered = capture
                .report(&site.node)
                .is_some_and(|report| report.taps.iter().any(|tap| tap.ledger.has_copied()));
            Hearing {
                node: site.node.clone(),
                node_name: site.node_name.clone(),
                subscription,
                has_delivered,
            }
        });
        Self {
            definition: expectation.definition.clone(),
            progress: expectation.progress.clone(),
            tapped: taps
                .filter(|tap| tap.state == TapState::Capturing)
                .map(|tap| tap.address.clone())
                .collect(),
            hearings: hearings.collect(),
            grace: facts.settings.trace_grace(),
            gaps: coverage.gaps,
            horizon: coverage.horizon,
        }
    }

    /// Why its reply, or for a reply its request, would not have been seen.
    pub fn blindness(&self, flow: &TracedFlow) -> Option<String> {
        let (from, to) = (flow.started_at, flow.waited_until() + self.grace);
        let Some(request) = &flow.request else {
            let gap = self.gap(&self.definition.requests(), from - self.definition.deadline(), from)?;
            return Some(format!("No request was seen for this reply, but one may have been missed: {gap}."));
        };
        let reply_to = flow.reply_to.as_deref();
        match flow.reply_path {
            ReplyPath::Elsewhere => {
                Some(format!("It asks for its reply on {}, which this expectation does not tap.", reply_to?))
            }
            ReplyPath::Temporary => self.deafness(request, from),
            ReplyPath::Shared => {
                let replies = reply_to.map_or_else(|| self.definition.replies(), AddressPatterns::stored);
                if !self.tapped.iter().any(|address| replies.admits(address)) {
                    return Some(format!(
                        "No node has a working tap on {replies}, so its reply cannot be seen."
                    ));
                }
                Some(format!("Its reply may have been missed: {}.", self.gap(&replies, from, to)?))
            }
        }
    }

    pub fn settle(&self, flow: &mut TracedFlow, trail: &Trail) {
        let is_untouched = flow.temporary_queue().is_some_and(|queue| trail.untouched_queues.contains(queue));
        let has_left =
            flow.left_at.zip(flow.deadline_at).is_some_and(|(left, deadline)| left + PUNCTUAL < deadline);
        let (state, is_inferred, reason) = match (self.blindness(flow).filter(|_| !is_untouched), &flow.request) {
            (Some(why), _) => (TraceState::Unknown, false, why),
            (_, None) => (
                TraceState::OrphanedReply,
                true,
                "No open request has its correlation id. It may be a second reply, or its request may be a large message or from before the tracing.".into(),
            ),
            _ if has_left => (TraceState::Orphaned, true, "The requester stopped listening before the deadline, with no reply.".into()),
            (_, Some(request)) => match trail.locate(request, flow.delivered_at.is_some()) {
                Some(place) => (TraceState::TimedOut, false, format!("No reply came by the deadline. {place}")),
                None => (TraceState::ResponderDropped, true, why_dropped(flow)),
            },
        };
        (flow.state, flow.inferred, flow.reason) = (state, is_inferred, Some(reason));
    }

    /// What keeps flows from being seen now, apart from the health of the taps.
    pub fn obstacles(&self) -> Vec<Fault> {
        let mut obstacles = Vec::new();
        for pattern in self.definition.requests().iter().chain(self.definition.replies().iter()) {
            if self.horizon.is_some()
                && !self.tapped.iter().any(|address| AddressPatterns::stored(pattern).admits(address))
            {
                obstacles.push(
                    Fault::new(ErrorCode::NotFound, format!("No node has a working tap on {pattern}."))
                        .advise("An address is tapped once it has a queue. Check the name."),
                );
            }
        }
        if self.definition.reply_address.is_some() {
            return obstacles;
        }
        let mut mute = Vec::new();
        for Hearing { node_name, subscription, has_delivered, .. } in &self.hearings {
            match subscription {
                Some(Subscription { fault: Some(fault), .. }) => {
                    obstacles.push(fault.clone().about(format!("No notifications from {node_name}")))
                }
                Some(subscription) if *has_delivered && !subscription.announces_deliveries => {
                    mute.push(node_name.as_str())
                }
                _ => {}
            }
        }
        obstacles.extend((!mute.is_empty()).then(|| needs_plugin(&some_of(mute))));
        obstacles
    }

    fn gap(&self, addresses: &AddressPatterns, from: DateTime<Utc>, to: DateTime<Utc>) -> Option<String> {
        if self.progress.copies_lost_at.is_some_and(|lost| lost >= from) {
            return Some("copies came faster than they could be correlated".into());
        }
        let mut gaps = self.gaps.iter().filter(|gap| gap.address == "#" || addresses.admits(&gap.address));
        gaps.find(|gap| gap.overlaps(from, to)).map(CaptureGap::in_words)
    }

    /// A temporary queue is on its requester's node, which is where the request came in.
    fn deafness(&self, request: &Leg, since: DateTime<Utc>) -> Option<String> {
        let hearing = self.hearings.iter().find(|hearing| hearing.node == request.node);
        let subscription = hearing.and_then(|hearing| hearing.subscription.as_ref());
        let is_whole = |heard: &&Subscription| {
            heard.fault.is_none()
                && heard.since <= since
                && self.progress.events_lost_at.is_none_or(|lost| lost < since)
        };
        match subscription.filter(is_whole) {
            None => Some(format!(
                "Notifications from {} were missed while it waited, so its reply may have been.",
                request.node_name
            )),
            Some(heard) => {
                (!heard.announces_deliveries).then(|| format!("{} {NO_PLUGIN}", request.node_name))
            }
        }
    }
}

fn why_dropped(flow: &TracedFlow) -> String {
    let reply = match flow.reply_path {
        _ if flow.ambiguous => {
            "One of the requests that waited together got no reply, and it may have been another."
        }
        ReplyPath::Shared => "No reply came, unless as a large message, which no tap sees.",
        _ => "No reply came.",
    };
    format!("The request is not queued, in flight, expired or dead-lettered, so it was consumed. {reply}")
}

pub(super) fn needs_plugin(nodes: &str) -> Fault {
    Fault::new(ErrorCode::FeatureOff, format!("{nodes} {NO_PLUGIN}"))
        .advise(
            "Use a shared reply queue, or add the notification plugin and restart the broker. It then sends a notification, \
             under one broker-wide lock, for every delivery from every queue, which slows a busy broker.",
        )
        .with_fix(fixes::announce_deliveries())
}

impl Trail {
    /// `None` if it can only have been consumed.
    fn locate(&self, request: &Leg, was_delivered: bool) -> Option<String> {
        let is_it = |message: &Message| match request.message_key() {
            Some(key) => message.message_id().is_some_and(|id| match_key(&id) == key),
            None => message.sent_at == request.sent_at && message.correlation_id() == request.correlation_id,
        };
        let found = self.found.iter().find(|(message, _)| is_it(message)).map(|(_, place)| place);
        found
            .or(self.doubt.as_ref())
            .or(self.expiry_doubt.as_ref().filter(|_| request.expires && !was_delivered))
            .cloned()
    }
}
