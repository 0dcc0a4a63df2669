//! What a search has looked at, and what it has not.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::ScanTarget;
use crate::fault::Fault;
use crate::id::CaptureId;
use crate::live::NodeRead;
use crate::text::{count, grouped, some_of};

#[derive(Debug, Clone, Default, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct SearchCoverage {
    /// What was searched and what was not, in one line.
    pub summary: String,
    /// All that was asked for was searched whole, so what is not among the hits is not there.
    pub complete: bool,
    /// It ended at `limit` hits.
    pub limit_reached: bool,
    /// Null if they were not asked for.
    pub captures: Option<Vec<CaptureCoverage>>,
    /// Those that hold messages, once for each node. Null if they were not asked for.
    pub queues: Option<Vec<QueueCoverage>>,
    pub empty_queue_count: usize,
    /// Those that hold messages and have not been reached.
    pub unsearched_queue_count: usize,
    pub nodes: Vec<NodeRead>,
    /// Why no queue could be searched.
    pub fault: Option<Fault>,
}

#[derive(Debug, Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct CaptureCoverage {
    pub id: CaptureId,
    pub pattern: String,
    pub filter: Option<String>,
    /// The stretch of time that it has messages from.
    pub from: DateTime<Utc>,
    pub to: DateTime<Utc>,
    pub stored_count: i64,
    pub searched_count: i64,
    /// Their bodies were stored cut, and the rest may have matched.
    pub cut_count: i64,
    /// Within the time that was asked for.
    pub gap_count: usize,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct QueueCoverage {
    pub node_name: String,
    pub queue: String,
    pub held_count: i64,
    pub searched_count: i64,
    /// Of those, the ones whose bodies could not be read whole, such as messages in flight.
    pub cut_count: i64,
    /// What the broker was asked to filter by.
    pub selector: Option<String>,
    /// Why not all were searched.
    pub note: Option<String>,
}

impl QueueCoverage {
    pub fn new(target: &ScanTarget) -> Self {
        let (node_name, queue) = (target.node_name.clone(), target.key.name.clone());
        Self {
            node_name,
            queue,
            held_count: target.depth,
            searched_count: 0,
            cut_count: 0,
            selector: None,
            note: None,
        }
    }
}

impl SearchCoverage {
    /// Fills in `summary` and `complete`.
    #[must_use]
    pub fn summed_up(mut self, is_done: bool) -> Self {
        let (searched, missed) = (self.searched(), self.missed());
        self.complete = is_done && missed.is_empty();
        self.summary =
            format!("{} {}.", if is_done { "Searched" } else { "So far, searched" }, searched.join(" and "));
        if is_done && !missed.is_empty() {
            self.summary += &format!(" Not searched: {}.", missed.join("; "));
        }
        if self.captures.as_ref().is_some_and(Vec::is_empty) {
            self.summary +=
                " Nothing is captured for that time, so a message that has been consumed cannot be found.";
        } else if is_done && self.captures.is_some() {
            self.summary += " Captures hold no large messages.";
        }
        self
    }

    fn searched(&self) -> Vec<String> {
        let captures =
            self.captures.as_ref().filter(|all| !all.is_empty() || self.queues.is_none()).map(|all| {
                let messages =
                    count(all.iter().map(|capture| capture.searched_count).sum(), "captured message");
                if all.is_empty() {
                    messages
                } else {
                    format!("{messages} of {}", some_of(all.iter().map(|one| one.pattern.as_str())))
                }
            });
        // With no node asked, it is among what was not searched.
        let queues =
            self.queues.as_ref().filter(|_| captures.is_none() || !self.nodes.is_empty()).map(|all| {
                let answered = self.nodes.iter().filter(|node| node.fault.is_none()).count();
                format!(
                    "{} in {} on {}",
                    count(all.iter().map(|queue| queue.searched_count).sum(), "message"),
                    count((all.len() + self.empty_queue_count) as i64, "queue"),
                    count(answered as i64, "node")
                )
            });
        captures.into_iter().chain(queues).collect()
    }

    fn missed(&self) -> Vec<String> {
        let (captures, queues) =
            (self.captures.as_deref().unwrap_or_default(), self.queues.as_deref().unwrap_or_default());
        let silent = Vec::from_iter(
            self.nodes.iter().filter(|node| node.fault.is_some()).map(|node| node.node_name.as_str()),
        );
        let partial = Vec::from_iter(queues.iter().filter(|queue| queue.searched_count < queue.held_count));
        let unread: i64 = partial.iter().map(|queue| queue.held_count - queue.searched_count).sum();
        let older: i64 = captures.iter().map(|capture| capture.stored_count - capture.searched_count).sum();
        let cut: i64 =
            captures.iter().map(|one| one.cut_count).chain(queues.iter().map(|one| one.cut_count)).sum();
        let gaps: usize = captures.iter().map(|capture| capture.gap_count).sum();
        let parts = [
            self.limit_reached.then(|| match self.queues.is_some() && self.nodes.is_empty() {
                true => "any queue, or whatever else lies past the limit of hits".to_owned(),
                false => "whatever lies past the limit of hits".to_owned(),
            }),
            self.fault.as_ref().map(|fault| format!("any queue ({})", fault.detail.trim_end_matches('.'))),
            (silent.len() < self.nodes.len()
                && queues.len() + self.empty_queue_count + self.unsearched_queue_count == 0)
                .then(|| "any queue, since none matches".to_owned()),
            (!silent.is_empty()).then(|| format!("{}, which did not answer", some_of(silent))),
            (self.unsearched_queue_count > 0)
                .then(|| count(self.unsearched_queue_count as i64, "more queue")),
            (unread > 0).then(|| {
                format!(
                    "{} in {}",
                    count(unread, "message"),
                    some_of(partial.iter().map(|one| one.queue.as_str()))
                )
            }),
            (older > 0).then(|| count(older, "older captured message")),
            (cut > 0).then(|| {
                format!(
                    "{} {} that could not be read whole, as happens in flight",
                    grouped(cut),
                    if cut == 1 { "body" } else { "bodies" }
                )
            }),
            (gaps > 0).then(|| format!("what was missed in {} of capture", count(gaps as i64, "gap"))),
        ];
        parts.into_iter().flatten().collect()
    }
}
