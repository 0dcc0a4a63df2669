//! The broker's `listQueues`, filtered and sorted on the broker.

use brokerdeck_model::queue::{QueueKey, QueueReading, RoutingType};
use serde::Deserialize;
use serde_json::json;

use crate::reply::{Figure, Text};
use crate::request::Request;

const QUEUES: &str = "listQueues(java.lang.String,int,int)";

#[derive(Debug, Deserialize)]
pub(crate) struct Listing {
    pub data: Vec<ListedQueue>,
    /// All that match the filter, on this page or not.
    pub count: usize,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ListedQueue {
    pub id: Figure,
    name: Text,
    address: Text,
    routing_type: RoutingType,
    filter: Option<Text>,
    message_count: Figure,
    delivering_count: Figure,
    scheduled_count: Figure,
    consumer_count: Figure,
    messages_added: Figure,
    messages_acked: Figure,
    #[serde(default)]
    messages_expired: Figure,
    messages_killed: Figure,
    durable: Figure,
    paused: Figure,
    temporary: Figure,
    #[serde(default)]
    internal_queue: Figure,
}

/// The queues with most of `field`, leaving out those with none.
pub(crate) fn top_by(broker: &str, field: &str, limit: usize) -> Request {
    most_by(broker, QUEUES, field, limit)
}

/// The same for any of the broker's listings.
pub(crate) fn most_by(broker: &str, listing: &'static str, field: &str, limit: usize) -> Request {
    list(broker, listing, [field, "GREATER_THAN", "0"], field, limit)
}

pub(crate) fn deepest_where(broker: &str, filter: [&str; 3], limit: usize) -> Request {
    list(broker, QUEUES, filter, "messageCount", limit)
}

/// Pages by id, so that no queue slips between pages when others come and go. Newest come first,
/// which leaves short-lived queues the least time to vanish and fail the listing.
pub(crate) fn newest_below(broker: &str, id: Option<i64>, limit: usize) -> Request {
    match id {
        Some(id) => list(broker, QUEUES, ["id", "LESS_THAN", &id.to_string()], "id", limit),
        None => list(broker, QUEUES, ["", "", ""], "id", limit),
    }
}

/// Any of the broker's listings, such as `listConsumers`: all of it, or where a field has exactly a value.
pub(crate) fn first_of(
    broker: &str,
    operation: &'static str,
    only: Option<(&str, &str)>,
    limit: usize,
) -> Request {
    let (field, value) = only.unwrap_or_default();
    let options =
        json!({"field": field, "operation": if only.is_some() { "EQUALS" } else { "" }, "value": value});
    Request::exec(broker, operation, [options.to_string().into(), 1.into(), limit.into()])
}

/// The broker needs all three filter keys, even when they are empty.
fn list(
    broker: &str,
    listing: &'static str,
    [field, operation, value]: [&str; 3],
    sort: &str,
    limit: usize,
) -> Request {
    let options = json!({"field": field, "operation": operation, "value": value, "sortColumn": sort, "sortOrder": "desc"});
    Request::exec(broker, listing, [options.to_string().into(), 1.into(), limit.into()])
}

impl ListedQueue {
    pub fn is_temporary(&self) -> bool {
        self.temporary.is_set()
    }

    pub fn take_filter(&mut self) -> Option<String> {
        self.filter.take().map(|filter| filter.0).filter(|filter| !filter.is_empty())
    }

    pub fn into_reading(self) -> (QueueKey, QueueReading) {
        let reading = QueueReading {
            message_count: self.message_count.count(),
            delivering_count: self.delivering_count.count(),
            scheduled_count: self.scheduled_count.count(),
            consumer_count: self.consumer_count.count(),
            messages_added: self.messages_added.count(),
            messages_acknowledged: self.messages_acked.count(),
            messages_expired: self.messages_expired.count(),
            messages_killed: self.messages_killed.count(),
            durable: self.durable.is_set(),
            paused: self.paused.is_set(),
            temporary: self.temporary.is_set(),
            internal: self.internal_queue.is_set(),
        };
        (QueueKey { name: self.name.0, address: self.address.0, routing_type: self.routing_type }, reading)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ROW: &str = r#"{"id":"3","name":"注文","address":"a","routingType":"ANYCAST","messageCount":"12",
        "deliveringCount":2,"scheduledCount":"0","consumerCount":"1","messagesAdded":"20","messagesAcked":"8",
        "messagesKilled":"0","durable":"true","paused":true,"temporary":"false"}"#;

    #[test]
    fn figures_may_be_strings_or_numbers() {
        let (key, reading) = serde_json::from_str::<ListedQueue>(ROW).unwrap().into_reading();
        assert_eq!(key.name, "注文");
        assert_eq!(
            (reading.message_count, reading.delivering_count, reading.messages_acknowledged),
            (12, 2, 8)
        );
        assert_eq!((reading.durable, reading.paused, reading.temporary), (true, true, false));
    }

    #[test]
    fn an_unreadable_depth_is_an_error_not_zero() {
        assert!(serde_json::from_str::<ListedQueue>(&ROW.replace(r#""12""#, r#""n/a""#)).is_err());
    }
}
