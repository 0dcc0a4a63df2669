//! Dead-letter queues across nodes, and their messages grouped by where they came from.

use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{Origin, Selector};
use crate::live::NodeRead;
use crate::queue::{QueueKey, RoutingType};

const MAX_NAMED_HOMES: usize = 100;

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct DeadLetterQuery {
    /// Lists this queue alone, and spends the whole scan budget on its groups.
    pub queue: Option<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct DeadLetters {
    /// Deepest first.
    pub items: Vec<DeadLetterQueue>,
    #[schema(required)]
    pub next_cursor: Option<String>,
    /// A node with a fault adds nothing: its dead-letter queues are not guessed.
    pub nodes: Vec<NodeRead>,
    pub complete: bool,
    /// An answer is shared by all viewers for a few seconds.
    pub read_at: DateTime<Utc>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct DeadLetterQueue {
    pub name: String,
    pub address: String,
    pub routing_type: RoutingType,
    pub message_count: i64,
    /// How many of them `groups` covers. The rest are in flight, scheduled, or past the scan budget.
    pub grouped_count: i64,
    pub nodes: Vec<DeadLetterNode>,
    /// Largest first.
    pub groups: Vec<DeadLetterGroup>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct DeadLetterNode {
    pub node: String,
    pub node_name: String,
    pub message_count: i64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct DeadLetterGroup {
    /// Null for messages that record none, which cannot be retried.
    pub origin: Option<Origin>,
    /// The queues that a retry returns them to. They differ from `origin` for those that Brokerdeck has moved or restored.
    #[serde(default)]
    pub returns_to: Vec<String>,
    /// Selects the group, in a browse or a change.
    pub filter: String,
    pub message_count: i64,
    pub oldest_sent_at: Option<DateTime<Utc>>,
    pub newest_sent_at: Option<DateTime<Utc>>,
}

/// One dead-letter queue as read from one node.
pub struct NodeDeadLetters {
    pub key: QueueKey,
    pub node: DeadLetterNode,
    pub messages: Vec<DeadLetter>,
}

#[derive(Clone)]
pub struct DeadLetter {
    pub origin: Option<Origin>,
    /// The queue that a retry returns it to.
    pub home: Option<String>,
    pub sent_at: Option<DateTime<Utc>>,
}

impl DeadLetterQueue {
    pub fn merge(parts: Vec<NodeDeadLetters>) -> Vec<Self> {
        let mut by_name = BTreeMap::<_, (QueueKey, Vec<_>, Vec<_>)>::new();
        for NodeDeadLetters { key, node, messages } in parts {
            let (_, nodes, all) = by_name.entry(key.name.clone()).or_insert((key, Vec::new(), Vec::new()));
            nodes.push(node);
            all.extend(messages);
        }
        let mut queues = Vec::from_iter(by_name.into_values().map(|(key, nodes, messages)| Self {
            name: key.name,
            address: key.address,
            routing_type: key.routing_type,
            message_count: nodes.iter().map(|node| node.message_count).sum(),
            grouped_count: messages.len() as i64,
            nodes,
            groups: group(messages),
        }));
        queues.sort_by_key(|queue| -queue.message_count);
        queues
    }
}

fn group(messages: Vec<DeadLetter>) -> Vec<DeadLetterGroup> {
    let mut groups = BTreeMap::new();
    for DeadLetter { origin, home, sent_at } in messages {
        let queue = origin.as_ref().map(|origin| origin.queue.clone());
        let group = groups.entry(queue).or_insert_with_key(|queue| DeadLetterGroup {
            origin,
            returns_to: Vec::new(),
            filter: queue
                .as_deref()
                .map_or("_AMQ_ORIG_QUEUE IS NULL".into(), |queue| Selector::from_queue(queue).to_string()),
            message_count: 0,
            oldest_sent_at: None,
            newest_sent_at: None,
        });
        group.message_count += 1;
        if let Some(home) = home.filter(|_| group.returns_to.len() < MAX_NAMED_HOMES)
            && let Err(place) = group.returns_to.binary_search(&home)
        {
            group.returns_to.insert(place, home);
        }
        group.oldest_sent_at = group.oldest_sent_at.into_iter().chain(sent_at).min();
        group.newest_sent_at = group.newest_sent_at.max(sent_at);
    }
    let mut groups = Vec::from_iter(groups.into_values());
    groups.sort_by_key(|group| -group.message_count);
    groups
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_without_a_time_is_counted_but_is_not_the_oldest() {
        let from = Some(Origin { address: "a".into(), queue: "it's".into() });
        let at = |seconds| DateTime::from_timestamp(seconds, 0);
        let letters = [(None, None), (from.clone(), at(9)), (from.clone(), None), (from.clone(), at(2))];
        let letter = |(origin, sent_at): (Option<Origin>, _)| DeadLetter {
            home: origin.is_some().then(|| "q".into()),
            origin,
            sent_at,
        };
        let groups = group(letters.map(letter).into());
        let expected = DeadLetterGroup {
            origin: from,
            returns_to: vec!["q".into()],
            filter: "_AMQ_ORIG_QUEUE = 'it''s'".into(),
            message_count: 3,
            oldest_sent_at: at(2),
            newest_sent_at: at(9),
        };
        assert_eq!((&groups[0], groups[1].filter.as_str()), (&expected, "_AMQ_ORIG_QUEUE IS NULL"));
    }
}
