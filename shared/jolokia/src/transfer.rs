//! The operations that put messages on a queue or take them off it. Nothing here checks that they are safe.

use std::collections::BTreeMap;

use brokerdeck_model::change::Way;
use brokerdeck_model::fault::{Fault, Result};
use brokerdeck_model::message::{Content, Draft, Pick, Value};
use brokerdeck_model::queue::QueueKey;
use serde_json::Value as Json;

use crate::client::BrokerClient;
use crate::object_name;
use crate::reply::Entry;
use crate::request::Request;

impl BrokerClient {
    /// Gives how many the broker says that it took, and the first fault. It goes on after a fault.
    pub async fn take_messages(
        &self,
        source: &QueueKey,
        way: &Way,
        pick: &Pick,
    ) -> Result<(i64, Option<Fault>)> {
        Ok(tally(&self.take(source, way, pick).await?, |answer| {
            answer.as_i64().unwrap_or((answer == true).into())
        }))
    }

    /// Whether the broker took each. Every id is an operation of its own, so others get the management lock in between.
    pub async fn take_each(&self, source: &QueueKey, way: &Way, ids: &[i64]) -> Result<Vec<Result<bool>>> {
        Ok(self.take(source, way, &Pick::Ids(ids.to_vec())).await?.iter().map(Entry::changed).collect())
    }

    async fn take(&self, source: &QueueKey, way: &Way, pick: &Pick) -> Result<Vec<Entry>> {
        let queue = object_name::queue(&self.broker().await?, source);
        let (by_id, by_filter, rest): (_, _, Vec<Json>) = match way {
            // With true, the broker would discard a message whose duplicate id the target has seen.
            Way::MoveTo(target) => (
                "moveMessage(long,java.lang.String,boolean)",
                Some("moveMessages(java.lang.String,java.lang.String,boolean)"),
                vec![target.as_str().into(), false.into()],
            ),
            Way::RetryById => ("retryMessage(long)", None, Vec::new()),
            Way::Delete => ("removeMessage(long)", Some("removeMessages(java.lang.String)"), Vec::new()),
            Way::Expire => ("expireMessage(long)", Some("expireMessages(java.lang.String)"), Vec::new()),
        };
        let call = |operation, first: Json| Request::exec(&queue, operation, [&[first], &rest[..]].concat());
        let requests = match (pick, by_filter) {
            (Pick::Ids(ids), _) => ids.iter().map(|id| call(by_id, id.to_string().into())).collect(),
            (_, Some(operation)) => vec![call(operation, pick.selector().map(ToString::to_string).into())],
            (_, None) => return Err(Fault::internal("the broker's own retry needs ids")),
        };
        self.change_many(&requests).await
    }

    /// Gives how many the broker accepted, and the first fault. Each draft must be plain.
    ///
    /// Unless they are sent `by_address`, the messages keep `address::queue` as their address.
    pub async fn send_plain(
        &self,
        target: &QueueKey,
        by_address: bool,
        drafts: &[Draft],
    ) -> Result<(i64, Option<Fault>)> {
        let broker = self.broker().await?;
        let queue = if by_address {
            object_name::address(&broker, Some(&target.address))
        } else {
            object_name::queue(&broker, target)
        };
        // Behind a standalone agent, the broker does not know who is calling.
        let (username, password) = self.transport.credentials().unzip();
        let send = |draft: &Draft| {
            let kind = if matches!(draft.content, Content::Text(_)) { 3 } else { 4 };
            let headers = BTreeMap::from_iter(
                draft.properties.iter().map(|(name, value)| (name, Value::to_json(value))),
            );
            let headers = serde_json::to_value(headers).unwrap_or_default();
            let arguments = [
                headers,
                kind.into(),
                draft.content.show(usize::MAX).0.into(),
                draft.durable.into(),
                username.into(),
                password.into(),
                true.into(),
            ];
            Request::exec(
                &queue,
                "sendMessage(java.util.Map,int,java.lang.String,boolean,java.lang.String,java.lang.String,boolean)",
                arguments,
            )
        };
        Ok(tally(&self.change_many(&Vec::from_iter(drafts.iter().map(send))).await?, |_| 1))
    }
}

fn tally(entries: &[Entry], count: fn(Json) -> i64) -> (i64, Option<Fault>) {
    let (mut total, mut first_fault) = (0, None);
    for entry in entries {
        match entry.changed() {
            Ok(answer) => total += count(answer),
            Err(fault) => first_fault = first_fault.or(Some(fault)),
        }
    }
    (total, first_fault)
}
