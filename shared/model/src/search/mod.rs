//! One search over captured messages and live queues. Every answer says what was searched, since "not found" and
//! "not searched" are different.

mod coverage;
mod criteria;
mod json_path;

use std::collections::BTreeSet;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

pub use self::coverage::{CaptureCoverage, QueueCoverage, SearchCoverage};
pub use self::criteria::{Criteria, Found, Verdict};
use crate::capture::CapturedMessage;
use crate::id::CaptureId;
use crate::live::NodeRead;
use crate::message::{Message, MessageState, header_time, match_key};
use crate::queue::{QueueKey, QueuePatterns};

/// Of a body in a hit.
pub const SHOWN_BODY_BYTES: usize = 4096;

/// All that is given must hold. Give at least one of the first five, or a time.
#[derive(Debug, Default, Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct SearchQuery {
    /// Part of an id, a property's value or the body, in any case.
    pub text: Option<String>,
    /// The producer's id, with or without `ID:`.
    pub message_id: Option<String>,
    pub correlation_id: Option<String>,
    /// `name=value`, or a name alone.
    pub property: Option<String>,
    /// `path=value` in a JSON or map body, such as `order.items[0].sku=A1`, or a path alone.
    pub json_field: Option<String>,
    /// By when a captured message arrived, and when a queued one was sent.
    #[serde(default, deserialize_with = "crate::time::optional")]
    pub from: Option<DateTime<Utc>>,
    #[serde(default, deserialize_with = "crate::time::optional")]
    pub to: Option<DateTime<Utc>>,
    /// Names separated by commas, in which `*` is any text and a leading `!` excludes. Their dead-letter and expiry queues
    /// are searched too. Left out, every queue.
    pub queues: Option<String>,
    /// Left out, both.
    #[param(inline)]
    pub source: Option<SearchSource>,
    /// The search ends at this many hits: from 1 to 1,000; 100 by default.
    pub limit: Option<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum SearchSource {
    Captures,
    Queues,
}

#[derive(Debug, Clone, Default, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct SearchResult {
    /// In a stream, only those that are new or have a new sighting. Each replaces the last with its `key`.
    pub items: Vec<SearchHit>,
    pub coverage: SearchCoverage,
    /// False on all but the last line of a stream.
    pub done: bool,
}

/// One message, wherever it was seen.
#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct SearchHit {
    pub key: String,
    pub message_id: Option<String>,
    pub correlation_id: Option<String>,
    /// Where the text or field was found.
    pub found: Option<Found>,
    /// Oldest first, and where it is now last.
    pub sightings: Vec<Sighting>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Sighting {
    pub kind: SightingKind,
    /// When it was captured or expired, or else when it was read.
    pub at: DateTime<Utc>,
    /// Null for a captured one, which was seen on its way to `message.address`.
    pub queue: Option<QueueKey>,
    pub capture_id: Option<CaptureId>,
    /// Its id in that capture.
    pub captured_id: Option<String>,
    /// With at most 4 KiB of its body.
    pub message: Message,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum SightingKind {
    Captured,
    Scheduled,
    Waiting,
    InFlight,
    DeadLettered,
    Expired,
}

/// A queue that holds messages, on one node.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScanTarget {
    pub node: String,
    pub node_name: String,
    pub key: QueueKey,
    pub depth: i64,
    pub takes_dead_letters: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ScanPlan {
    /// Shallowest first, so that a search which is stopped has covered the most queues.
    pub targets: Vec<ScanTarget>,
    pub empty_count: usize,
    pub nodes: Vec<NodeRead>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ScanRequest {
    pub target: ScanTarget,
    pub criteria: Criteria,
    pub max_hits: usize,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ScanReport {
    pub sightings: Vec<(Sighting, Option<Found>)>,
    pub coverage: QueueCoverage,
}

/// A queue as its broker lists it, with where its messages go when they fail.
#[derive(Debug, Clone)]
pub struct ListedQueue {
    pub key: QueueKey,
    pub depth: i64,
    pub dead_letter_address: Option<String>,
    pub expiry_address: Option<String>,
}

/// Gathers sightings into hits.
#[derive(Debug, Default)]
pub struct Hits {
    all: Vec<SearchHit>,
    changed: BTreeSet<usize>,
}

impl ScanPlan {
    /// Adds the queues that the patterns ask for, and those that take what fails on them.
    pub fn add(&mut self, node: &NodeRead, queues: &[ListedQueue], patterns: &QueuePatterns) {
        let queues = || queues.iter().filter(|queue| !is_plumbing(&queue.key));
        let asked = || queues().filter(|queue| patterns.admits(&queue.key.name, false));
        let exits = BTreeSet::from_iter(
            asked().flat_map(|queue| [&queue.dead_letter_address, &queue.expiry_address]).flatten(),
        );
        let graveyards = BTreeSet::from_iter(queues().filter_map(|queue| queue.dead_letter_address.as_ref()));
        for queue in queues()
            .filter(|queue| patterns.admits(&queue.key.name, false) || exits.contains(&queue.key.address))
        {
            if queue.depth == 0 {
                self.empty_count += 1;
                continue;
            }
            self.targets.push(ScanTarget {
                node: node.node.clone(),
                node_name: node.node_name.clone(),
                key: queue.key.clone(),
                depth: queue.depth,
                takes_dead_letters: graveyards.contains(&queue.key.address),
            });
        }
        self.targets.sort_by_key(|target| target.depth);
    }
}

/// A store-and-forward queue and the trash hold applications' messages, so they are searched.
fn is_plumbing(key: &QueueKey) -> bool {
    crate::capture::is_tap(&key.name)
        || (crate::client::is_plumbing(&key.name)
            && !key.name.starts_with("$.artemis.internal.")
            && !crate::trash::is_trash(&key.name))
}

impl Sighting {
    pub fn captured(
        capture: CaptureId,
        CapturedMessage { id, arrived_at, message, .. }: CapturedMessage,
    ) -> Self {
        let (kind, capture_id, captured_id) = (SightingKind::Captured, Some(capture), Some(id));
        Self { kind, at: arrived_at, queue: None, capture_id, captured_id, message }
    }

    pub fn queued(target: &ScanTarget, mut message: Message, now: DateTime<Utc>) -> Self {
        (message.node, message.node_name) = (target.node.clone(), target.node_name.clone());
        let expiry = message.properties.get("_AMQ_ACTUAL_EXPIRY");
        let expired_at = expiry.and_then(|millis| header_time(millis.as_str()?.parse().ok()?));
        let kind = match message.state {
            MessageState::InFlight => SightingKind::InFlight,
            MessageState::Scheduled => SightingKind::Scheduled,
            MessageState::Ready if expired_at.is_some() && message.origin.is_some() => SightingKind::Expired,
            MessageState::Ready if target.takes_dead_letters => SightingKind::DeadLettered,
            MessageState::Ready => SightingKind::Waiting,
        };
        let at = expired_at.filter(|_| kind == SightingKind::Expired).unwrap_or(now);
        Self { kind, at, queue: Some(target.key.clone()), capture_id: None, captured_id: None, message }
    }

    /// Without an id of the producer's, the broker's own still joins a capture to the queue on the same node.
    fn key(&self) -> String {
        let message = &self.message;
        let first_id =
            message.properties.get("_AMQ_ORIG_MESSAGE_ID").and_then(|id| id.as_str()).unwrap_or(&message.id);
        message.message_id().map_or_else(|| format!("{}/{first_id}", message.node), |id| match_key(&id))
    }

    fn is_same(&self, other: &Self) -> bool {
        // Two captures of one address each have a copy of the one event.
        let place = |sighting: &Self| {
            (sighting.queue.clone(), sighting.message.node.clone(), sighting.message.id.clone())
        };
        place(self) == place(other)
    }
}

impl Hits {
    pub fn count(&self) -> usize {
        self.all.len()
    }

    /// False if it would have been one hit more than `limit`.
    pub fn add(&mut self, sighting: Sighting, found: Option<Found>, limit: usize) -> bool {
        let key = sighting.key();
        let index = match self.all.iter().position(|hit| hit.key == key) {
            Some(index) => index,
            None if self.all.len() >= limit => return false,
            None => {
                let (message_id, correlation_id) =
                    (sighting.message.message_id(), sighting.message.correlation_id());
                self.all.push(SearchHit { key, message_id, correlation_id, found, sightings: Vec::new() });
                self.all.len() - 1
            }
        };
        let sightings = &mut self.all[index].sightings;
        if sightings.len() < 50 && !sightings.iter().any(|known| known.is_same(&sighting)) {
            sightings.push(sighting);
            sightings.sort_by_key(|sighting| (sighting.queue.is_some(), sighting.at));
            self.changed.insert(index);
        }
        true
    }

    pub fn keys(&self) -> Vec<String> {
        self.all.iter().map(|hit| hit.key.clone()).collect()
    }

    pub fn take_changed(&mut self) -> Vec<SearchHit> {
        std::mem::take(&mut self.changed).into_iter().map(|index| self.all[index].clone()).collect()
    }
}

impl SearchResult {
    /// Adds the next line of a stream.
    pub fn merge(&mut self, next: Self) {
        for hit in next.items {
            match self.items.iter_mut().find(|known| known.key == hit.key) {
                Some(known) => *known = hit,
                None => self.items.push(hit),
            }
        }
        (self.coverage, self.done) = (next.coverage, next.done);
    }
}
