//! Reads of a queue's own MBean. They cost the same however many queues the broker has.

use brokerdeck_model::change::hazard::FoundQueue;
use brokerdeck_model::fault::Result;
use brokerdeck_model::queue::{QueueKey, QueueProperties, QueueReading, RoutingType};

use crate::client::BrokerClient;
use crate::limiter::Priority;
use crate::reply::{Attributes, Entry};
use crate::request::Request;
use crate::{faults, object_name};

pub(crate) const KEY: [&str; 3] = ["Name", "Address", "RoutingType"];
const FIGURES: [&str; 12] = [
    "MessageCount",
    "DeliveringCount",
    "ScheduledCount",
    "ConsumerCount",
    "MessagesAdded",
    "MessagesAcknowledged",
    "MessagesExpired",
    "MessagesKilled",
    "Durable",
    "Paused",
    "Temporary",
    "InternalQueue",
];
const PROPERTIES: [&str; 12] = [
    "PersistentSize",
    "FirstMessageAge",
    "Filter",
    "DeadLetterAddress",
    "ExpiryAddress",
    "MaxConsumers",
    "RingSize",
    "LastValueKey",
    "Enabled",
    "Exclusive",
    "PurgeOnNoConsumers",
    "ConfigurationManaged",
];

impl BrokerClient {
    /// How many messages a ring queue has pushed out, at least. `None` if there is no such queue.
    pub async fn ring_discards(&self, name: &str) -> Result<Option<i64>> {
        // In this order, traffic during the read makes the figure smaller and never larger.
        let counters = ["MessagesAdded", "MessageCount", "MessagesAcknowledged"];
        let queue = object_name::queue_named(&self.broker().await?, name);
        let [entry] = self.inspect([Request::read(queue, &counters)]).await?;
        let discards = |queue: &Attributes| {
            let [added, held, taken] = counters.map(|name| queue.require(name, Attributes::count));
            Ok(added? - held? - taken?)
        };
        Ok(entry.rows(discards)?.pop())
    }

    /// `None` if the broker is active and has no such queue.
    pub async fn queue_properties(&self, key: &QueueKey) -> Result<Option<QueueProperties>> {
        let mbean = self.mbean(Priority::Interactive).await?;
        let request = Request::read(object_name::queue(&mbean, key), &[&FIGURES[..], &PROPERTIES].concat());
        let (_, entries) = self.call_while_active(Priority::Interactive, &mbean, vec![request]).await?;
        let Some(entry) = entries.first().filter(|entry| !entry.is_missing()) else { return Ok(None) };
        properties(&entry.value()?).map(Some)
    }
}

/// Reads what `found` needs from every queue that the pattern matches.
pub(crate) fn read_matching(pattern: String) -> Request {
    Request::read(pattern, &[&KEY[..], &FIGURES, &PROPERTIES, &["ID", "LastValue"]].concat())
}

pub(crate) fn found(entry: &Entry) -> Result<Vec<FoundQueue>> {
    entry.rows(|queue| {
        let properties = properties(queue)?;
        // The rules take a missing value for a harmless one, so one that failed must not pass.
        if let Some(error) =
            PROPERTIES.iter().filter(|name| **name != "FirstMessageAge").find_map(|name| queue.error(name))
        {
            return Err(faults::from_broker(error));
        }
        Ok(FoundQueue {
            id: queue.require("ID", Attributes::parsed)?,
            key: key(queue).ok_or_else(|| faults::malformed("a queue has no name"))?,
            last_value: queue.flag("LastValue") == Some(true) || properties.last_value_key.is_some(),
            properties,
        })
    })
}

fn properties(queue: &Attributes) -> Result<QueueProperties> {
    let limit = |name| queue.count(name).filter(|limit| *limit >= 0);
    Ok(QueueProperties {
        reading: reading(queue)?,
        size_bytes: queue.count("PersistentSize"),
        oldest_message_age_ms: queue.count("FirstMessageAge"),
        filter: queue.setting("Filter"),
        dead_letter_address: queue.setting("DeadLetterAddress"),
        expiry_address: queue.setting("ExpiryAddress"),
        max_consumers: limit("MaxConsumers"),
        ring_size: limit("RingSize"),
        last_value_key: queue.setting("LastValueKey"),
        enabled: queue.flag("Enabled"),
        exclusive: queue.flag("Exclusive"),
        purge_on_no_consumers: queue.flag("PurgeOnNoConsumers"),
        configuration_managed: queue.flag("ConfigurationManaged"),
    })
}

pub(crate) fn read_one(broker: &str, key: &QueueKey) -> Request {
    Request::read(object_name::queue(broker, key), &FIGURES)
}

pub(crate) fn read_all(broker: &str) -> Request {
    Request::read(object_name::every_queue(broker), &[&KEY[..], &FIGURES].concat())
}

pub(crate) fn key(queue: &Attributes) -> Option<QueueKey> {
    let routing_type = match queue.text("RoutingType")?.as_str() {
        "ANYCAST" => RoutingType::Anycast,
        "MULTICAST" => RoutingType::Multicast,
        _ => return None,
    };
    Some(QueueKey { name: queue.name("Name")?, address: queue.name("Address")?, routing_type })
}

pub(crate) fn reading(queue: &Attributes) -> Result<QueueReading> {
    let count = |name| queue.require(name, Attributes::count);
    let flag = |name| queue.require(name, Attributes::flag);
    Ok(QueueReading {
        message_count: count("MessageCount")?,
        delivering_count: count("DeliveringCount")?,
        scheduled_count: count("ScheduledCount")?,
        consumer_count: count("ConsumerCount")?,
        messages_added: count("MessagesAdded")?,
        messages_acknowledged: count("MessagesAcknowledged")?,
        messages_expired: count("MessagesExpired")?,
        messages_killed: count("MessagesKilled")?,
        durable: flag("Durable")?,
        paused: flag("Paused")?,
        temporary: flag("Temporary")?,
        // Older brokers do not have this attribute.
        internal: queue.flag("InternalQueue") == Some(true),
    })
}
