//! Requests to move, retry, delete, expire or purge messages.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Selector;
use crate::change::{BrokerChange, ChangeRequest};
use crate::fault::{Fault, Result};
use crate::text::{count, excerpt, named, some_of};

const MAX_IDS: usize = 10_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum MessageAction {
    Move,
    Retry,
    Delete,
    Expire,
    Purge,
}

/// Give exactly one of `ids`, `filter` and `all`. A purge needs none.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MessageSelection {
    pub queue: String,
    /// A node's id or name. Left out, every node. `ids` needs it.
    pub node: Option<String>,
    /// At most 10,000.
    #[schema(value_type = Option<Vec<String>>)]
    pub ids: Option<Vec<serde_json::Value>>,
    /// A message selector. It may not be blank.
    pub filter: Option<String>,
    pub all: Option<bool>,
    /// The queue to move to, on the same node.
    pub target: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pick {
    Ids(Vec<i64>),
    Matching(Selector),
    All,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct MessageChange {
    pub action: MessageAction,
    pub queue: String,
    pub pick: Pick,
    /// Set for a move, and for nothing else.
    pub target: Option<String>,
}

impl Pick {
    pub fn selector(&self) -> Option<&Selector> {
        match self {
            Self::Matching(selector) => Some(selector),
            Self::Ids(_) | Self::All => None,
        }
    }
}

impl MessageSelection {
    /// For the audit trail. Charts find a queue's actions by this form, in old rows too, so it never changes.
    pub fn describe(&self) -> String {
        let target = self.target.as_ref().map(|target| format!(" to {target}")).unwrap_or_default();
        let pick = match (&self.ids, &self.filter) {
            (Some(ids), _) => {
                let ids = Vec::from_iter(ids.iter().map(|id| id.to_string()));
                format!(
                    ", {} ({})",
                    count(ids.len() as i64, "id"),
                    some_of(ids.iter().map(|id| id.trim_matches('"')))
                )
            }
            (_, Some(filter)) => format!(", where {filter}"),
            _ => String::new(),
        };
        let node = self.node.as_ref().map(|node| format!(", on {node}")).unwrap_or_default();
        format!("{}{target}{pick}{node}", self.queue)
    }

    pub fn check(self, action: MessageAction) -> Result<ChangeRequest> {
        let pick = match (self.ids, self.filter, self.all == Some(true)) {
            (Some(ids), None, false) => Pick::Ids(parse_ids(&ids, self.node.is_some())?),
            (None, Some(filter), false) => Pick::Matching(Selector::parse(&filter)?.ok_or_else(|| {
                Fault::invalid("`filter` is blank, which to the broker means every message.")
                    .advise("If that is what you want, give `all: true` instead.")
            })?),
            (None, None, true) => Pick::All,
            (None, None, false) if action == MessageAction::Purge && self.all.is_none() => Pick::All,
            _ => return Err(Fault::invalid("Give exactly one of `ids`, `filter` and `all: true`.")),
        };
        let queue = named("queue", self.queue)?;
        let target = match (action, self.target) {
            (MessageAction::Move, Some(target)) => Some(named("target", target)?),
            (MessageAction::Move, None) => return Err(Fault::invalid("A move needs a `target` queue.")),
            (_, Some(_)) => return Err(Fault::invalid("Only a move takes a `target`.")),
            (_, None) => None,
        };
        if target.as_ref() == Some(&queue) {
            return Err(Fault::invalid("`target` is the queue that the messages are already on."));
        }
        ChangeRequest::new(self.node, BrokerChange::Messages(MessageChange { action, queue, pick, target }))
    }
}

pub(crate) fn parse_id(text: &str) -> Result<i64> {
    text.trim().parse().map_err(|_| {
        Fault::invalid(format!("{} is not a message id.", excerpt(text, 100)))
            .advise("Give the `id` of a listed message, which is a whole number, not its `userId`.")
    })
}

fn parse_ids(given: &[serde_json::Value], has_node: bool) -> Result<Vec<i64>> {
    if !has_node {
        return Err(Fault::invalid("`ids` needs `node`, because an id is local to one node."));
    }
    if given.is_empty() || given.len() > MAX_IDS {
        return Err(Fault::invalid("`ids` must hold from 1 to 10,000 ids."));
    }
    let parse = |id: &serde_json::Value| id.as_str().map_or_else(|| parse_id(&id.to_string()), parse_id);
    let (mut ids, mut seen) = (given.iter().map(parse).collect::<Result<Vec<_>>>()?, HashSet::new());
    ids.retain(|id| seen.insert(*id));
    Ok(ids)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::MessageAction::*;
    use super::*;

    fn pick(action: MessageAction, mut request: serde_json::Value) -> Result<Pick> {
        request["queue"] = json!("q");
        match serde_json::from_value::<MessageSelection>(request).unwrap().check(action)?.change {
            BrokerChange::Messages(change) => Ok(change.pick),
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn only_a_purge_or_all_true_selects_everything() {
        assert_eq!(pick(Purge, json!({})), Ok(Pick::All));
        assert_eq!(pick(Delete, json!({"all": true})), Ok(Pick::All));
        for (action, request) in [
            (Delete, json!({})),
            (Delete, json!({"filter": " "})),
            (Purge, json!({"filter": ""})),
            (Purge, json!({"all": false})),
            (Purge, json!({"ids": [], "node": "n"})),
            (Purge, json!({"node": " "})),
            (Delete, json!({"filter": "a = 1", "all": true})),
        ] {
            assert!(pick(action, request.clone()).is_err(), "{request}");
        }
    }

    #[test]
    fn ids_are_exact_and_need_their_node() {
        let ids = json!(["9007199254740993", 7, " 7"]);
        assert_eq!(
            pick(Delete, json!({"ids": ids, "node": "n"})),
            Ok(Pick::Ids(vec![9_007_199_254_740_993, 7]))
        );
        assert!(pick(Delete, json!({"ids": ids})).unwrap_err().detail.contains("`node`"));
        assert!(pick(Delete, json!({"ids": [9.007e15], "node": "n"})).is_err());
    }

    #[test]
    fn a_target_belongs_to_a_move_and_is_another_queue() {
        assert!(pick(Move, json!({"all": true, "target": "r"})).is_ok());
        for (action, target) in [(Move, json!(null)), (Move, json!("q")), (Retry, json!("r"))] {
            assert!(
                pick(action, json!({"all": true, "target": target})).unwrap_err().detail.contains("`target`")
            );
        }
    }

    #[test]
    fn an_audit_target_keeps_the_form_that_charts_find_it_by() {
        for (request, target) in [
            (json!({"queue": "q"}), "q"),
            (json!({"queue": "q", "ids": [7], "node": "n"}), "q, 1 id (7), on n"),
            (json!({"queue": "q", "target": "r", "filter": "a = 1"}), "q to r, where a = 1"),
        ] {
            assert_eq!(serde_json::from_value::<MessageSelection>(request).unwrap().describe(), target);
        }
    }
}
