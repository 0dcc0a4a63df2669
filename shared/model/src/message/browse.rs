//! Pages of a queue's messages, across its nodes.

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::action::parse_id;
use super::{Channel, Message, MessageState, Selector};
use crate::fault::{Fault, Result};
use crate::page::{parse_cursor, parse_limit};
use crate::queue::QueueReading;
use crate::text::named;

#[derive(Debug, Clone, Default, Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct MessageQuery {
    pub queue: String,
    /// A node's id or name. Left out, every node.
    pub node: Option<String>,
    /// A message selector. Only ready messages can be filtered.
    pub filter: Option<String>,
    /// `ready` by default.
    #[param(inline)]
    pub state: Option<MessageState>,
    /// Cuts longer bodies, for a light listing. Left out, bodies are whole.
    pub max_body_bytes: Option<u32>,
    /// From 1 to 1,000; 100 by default. A page of large messages ends sooner.
    pub limit: Option<u32>,
    pub cursor: Option<String>,
}

#[derive(Debug, Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct MessageLookup {
    pub queue: String,
    pub node: String,
    pub id: String,
    /// The message's `sentAt`, which finds it at once however deep it lies.
    #[serde(default, deserialize_with = "crate::time::optional")]
    pub sent_at: Option<DateTime<Utc>>,
}

#[derive(Debug, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct MessageExport {
    pub queue: String,
    /// A node's id or name. Left out, every node.
    pub node: Option<String>,
    pub filter: Option<String>,
}

/// A checked request for a page.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Browse {
    pub queue: String,
    pub node: Option<String>,
    pub selector: Option<Selector>,
    pub state: MessageState,
    pub max_body_bytes: Option<usize>,
    pub limit: usize,
    /// By node. It is what a cursor holds.
    pub places: BTreeMap<String, BrowsePlace>,
    /// Asks for this message alone.
    pub id: Option<i64>,
}

/// How far a node has been listed. The id shows whether the queue has moved since.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct BrowsePlace {
    pub offset: u32,
    pub last_id: i64,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct MessagePage {
    /// Each node's in delivery order, and the nodes interleaved by the time of sending.
    pub items: Vec<Message>,
    #[schema(required)]
    pub next_cursor: Option<String>,
    pub channel: Channel,
    /// Over the nodes that answered, whatever the filter.
    pub tally: Tally,
    /// Every node answered.
    pub complete: bool,
    pub nodes: Vec<NodeMessages>,
    pub read_at: DateTime<Utc>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Tally {
    pub ready: i64,
    pub in_flight: i64,
    pub scheduled: i64,
}

/// With neither `tally` nor `fault`, the node answered and has no such queue.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct NodeMessages {
    pub node: String,
    pub node_name: String,
    pub tally: Option<Tally>,
    /// Why its messages are missing from the page.
    pub fault: Option<Fault>,
    pub channel: Option<Channel>,
    /// Why ready messages were read over Jolokia, with the `broker.xml` that makes its previews longer.
    pub fallback: Option<Fault>,
    /// The queue changed since the last page, so messages may be repeated or missed.
    pub shifted: bool,
    /// The consumers that hold its messages in flight.
    pub holders: Vec<Holder>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Holder {
    /// Its session and its number.
    pub id: String,
    pub client_id: Option<String>,
    pub user: Option<String>,
    pub protocol: Option<String>,
    pub remote_address: Option<String>,
    pub message_count: i64,
    pub last_acknowledged_at: Option<DateTime<Utc>>,
}

impl Tally {
    pub fn of(reading: &QueueReading) -> Self {
        let (in_flight, scheduled) = (reading.delivering_count, reading.scheduled_count);
        // The three are read one after another, so they can disagree.
        Self { ready: (reading.message_count - in_flight - scheduled).max(0), in_flight, scheduled }
    }
}

impl std::iter::Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), |sum, next| Self {
            ready: sum.ready + next.ready,
            in_flight: sum.in_flight + next.in_flight,
            scheduled: sum.scheduled + next.scheduled,
        })
    }
}

impl MessageQuery {
    pub fn check(self) -> Result<Browse> {
        let selector = Selector::parse(self.filter.as_deref().unwrap_or_default())?;
        let state = self.state.unwrap_or_default();
        if selector.is_some() && state != MessageState::Ready {
            return Err(
                Fault::invalid("The broker can filter only ready messages.").advise("Leave `filter` out.")
            );
        }
        Ok(Browse {
            queue: named("queue", self.queue)?,
            node: self.node.filter(|node| !node.trim().is_empty()),
            selector,
            state,
            max_body_bytes: self.max_body_bytes.map(|bytes| bytes as usize),
            limit: parse_limit(self.limit)?,
            places: parse_cursor(self.cursor.as_deref())?.unwrap_or_default(),
            id: None,
        })
    }
}

impl MessageLookup {
    pub fn check(self) -> Result<Browse> {
        let node = Some(named("node", self.node)?);
        Ok(Browse {
            id: Some(parse_id(&self.id)?),
            // With no upper bound, the broker can stop at a full page instead of walking the whole queue.
            selector: self
                .sent_at
                .map(|at| Selector::own(format!("AMQTimestamp >= {}", at.timestamp_millis()))),
            ..MessageQuery { queue: self.queue, node, ..MessageQuery::default() }.check()?
        })
    }
}

/// Interleaves the nodes' rows, given as their time and size, without reordering any node's.
/// Gives the node of each row on the page. The first row is taken whatever its size.
pub fn oldest_first(nodes: &[Vec<(i64, usize)>], limit: usize, max_bytes: usize) -> Vec<usize> {
    let (mut taken, mut order, mut bytes) = (vec![0; nodes.len()], Vec::new(), 0_usize);
    while order.len() < limit {
        let heads = nodes.iter().enumerate().filter_map(|(node, rows)| Some((node, *rows.get(taken[node])?)));
        let Some((node, (_, size))) = heads.min_by_key(|(_, (time, _))| *time) else { break };
        bytes = bytes.saturating_add(size);
        if bytes > max_bytes && !order.is_empty() {
            break;
        }
        taken[node] += 1;
        order.push(node);
    }
    order
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nodes_interleave_by_time_and_keep_their_own_order() {
        let nodes = [vec![(5, 1), (1, 1), (9, 1)], vec![], vec![(3, 1), (7, 1)]];
        assert_eq!(oldest_first(&nodes, 10, 100), [2, 0, 0, 2, 0]);
        assert_eq!(oldest_first(&nodes, 2, 100), [2, 0]);
    }

    #[test]
    fn a_page_ends_at_its_size_but_is_never_empty() {
        assert_eq!(oldest_first(&[vec![(1, 60), (2, 40), (3, 1)]], 10, 100), [0, 0]);
        assert_eq!(oldest_first(&[vec![(1, 500), (2, 1)]], 10, 100), [0]);
    }
}
